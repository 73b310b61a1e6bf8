//! One bit a heap: whether the player to move wins it.

use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Outcomes {
    pub(super) words: Vec<u64>,
    len: usize,
}

impl Outcomes {
    /// All lost, until marked.
    pub fn new(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], len }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_won(&self, heap: usize) -> bool {
        self.words[heap / 64] >> (heap % 64) & 1 == 1
    }

    pub fn mark(&mut self, heap: usize) {
        self.words[heap / 64] |= 1 << (heap % 64);
    }

    pub fn mark_all(&mut self, heaps: Range<usize>) {
        if heaps.is_empty() {
            return;
        }
        let (first, last) = (heaps.start / 64, (heaps.end - 1) / 64);
        let (head, tail) = (!0 << (heaps.start % 64), !0 >> (63 - (heaps.end - 1) % 64));
        if first == last {
            self.words[first] |= head & tail;
        } else {
            self.words[first] |= head;
            self.words[first + 1..last].fill(!0);
            self.words[last] |= tail;
        }
    }

    /// The least lost heap among `heaps`.
    pub fn first_lost(&self, heaps: Range<usize>) -> Option<usize> {
        let mut from = heaps.start;
        while from < heaps.end {
            let lost = !self.words[from / 64] >> (from % 64);
            if lost != 0 {
                return Some(from + lost.trailing_zeros() as usize).filter(|&heap| heap < heaps.end);
            }
            from = (from / 64 + 1) * 64;
        }
        None
    }

    /// The lost heaps below `end`, largest first.
    pub fn lost_below(&self, mut end: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            while end > 0 {
                let top = end - 1;
                let lost = !self.words[top / 64] << (63 - top % 64);
                if lost != 0 {
                    end = top - lost.leading_zeros() as usize;
                    return Some(end);
                }
                end = top / 64 * 64;
            }
            None
        })
    }
}
