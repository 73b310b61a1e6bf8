//! A limit on work that gives the same answer on every machine.

use crate::base::heed_stop;

/// An attempt ran out of work or of room. It says nothing about what was being attempted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhausted;

pub(crate) type Limited<T> = Result<T, Exhausted>;

/// Steps that may still be taken. A step takes a few nanoseconds.
pub(crate) struct Work(pub u64);

impl Work {
    #[inline]
    pub fn spend(&mut self, steps: impl TryInto<u64>) -> Limited<()> {
        heed_stop();
        let left = self.0.checked_sub(steps.try_into().unwrap_or(u64::MAX));
        self.0 = left.unwrap_or(0);
        left.map(|_| ()).ok_or(Exhausted)
    }

    /// Lets `task` take at most `most` of the steps that are left.
    pub fn within<T>(&mut self, most: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let lent = most.min(self.0);
        let mut share = Self(lent);
        let result = task(&mut share);
        self.0 -= lent - share.0;
        result
    }
}
