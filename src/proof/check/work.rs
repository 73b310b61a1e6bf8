//! A limit on work that gives the same answer on every machine.

use crate::base::host::heed_stop;

/// An attempt ran out of work or of room. It says nothing about what was being attempted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhausted;

pub(crate) type Limited<T> = Result<T, Exhausted>;

/// Steps that may still be taken. A step takes about as long as writing one arrow of an automaton.
pub(crate) struct Work {
    left: u64,
}

impl Work {
    pub fn new(steps: u64) -> Self {
        Self { left: steps }
    }

    pub fn spend(&mut self, steps: usize) -> Limited<()> {
        heed_stop();
        let left = self.left.checked_sub(steps as u64);
        self.left = left.unwrap_or(0);
        left.map(|_| ()).ok_or(Exhausted)
    }

    /// Lets `task` take at most `most` of the steps that are left.
    pub fn within<T>(&mut self, most: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let lent = most.min(self.left);
        let mut share = Self::new(lent);
        let result = task(&mut share);
        self.left -= lent - share.left;
        result
    }
}
