//! The Grundy values of an octal game, by the sparse-space method.
//!
//! A mask parts the values into rare and common so that two common heaps always make a rare value. Every common value
//! among a heap's options therefore comes from a split with a rare part, and there are few of those. The mex is the
//! first common value that they miss, unless a smaller rare one is missing too, which [`Witnesses`] decide. The mask
//! affects only the speed: any mask gives the right values.

use super::code::Code;
use super::witnesses::Witnesses;
use crate::base::{Exhausted, Limited};

/// Every `u16` is an index, so the hot loop needs no test of that.
type Seen = [u8; 1 << 16];

/// Which values are rare. If the takes that split are all odd or all even, a heap's own parity can count as one more bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Mask {
    bits: u16,
    /// The parity of those takes, if the heap's counts.
    take_parity: Option<usize>,
}

impl Mask {
    #[inline]
    pub fn is_rare(self, value: u16, heap: usize) -> bool {
        let shift = self.take_parity.map_or(0, |parity| parity + heap);
        ((value & self.bits).count_ones() as usize + shift).is_multiple_of(2)
    }
}

pub(super) struct Sparse {
    pub values: Vec<u16>,
    /// Roughly how many pairs of heaps have been looked at.
    pub work: u64,
    /// The takes that leave no heap, one and two.
    takes: [Vec<usize>; 3],
    mask: Mask,
    /// A power of 2 above every value.
    span: usize,
    /// For each rare heap and each take that splits, their sum and the heap's value, ascending.
    rare: Vec<(u32, u16)>,
    witnesses: Witnesses,
    next_tuning: usize,
    seen: Box<Seen>,
}

impl Sparse {
    pub fn new(code: &Code) -> Self {
        Self {
            values: vec![0],
            work: 0,
            takes: [0, 1, 2].map(|left| code.takes(left).collect()),
            mask: Mask::default(),
            span: 8,
            rare: Vec::new(),
            witnesses: Witnesses::default(),
            next_tuning: 1,
            seen: Box::new([0; _]),
        }
    }

    /// Adds the next heap's value, unless that is too large to keep.
    pub fn advance(&mut self) -> Limited<()> {
        let heap = self.values.len();
        if heap >= self.next_tuning {
            self.tune();
        }
        let value = self.mex(heap);
        if value >= usize::from(u16::MAX / 2) {
            return Err(Exhausted);
        }
        self.values.push(value as u16);
        if value >= self.span {
            self.span *= 2;
            self.tune();
        } else if self.mask.is_rare(value as u16, heap) {
            for &take in &self.takes[2] {
                let entry = ((heap + take) as u32, value as u16);
                self.rare.insert(self.rare.partition_point(|other| *other < entry), entry);
            }
        }
        Ok(())
    }

    fn mex(&mut self, heap: usize) -> usize {
        let (values, seen) = (&self.values[..], &mut *self.seen);
        seen[..self.span].copy_from_slice(self.witnesses.known_for(heap));
        seen[0] |= u8::from(self.takes[0].contains(&heap));
        for &take in self.takes[1].iter().take_while(|&&take| take < heap) {
            seen[usize::from(values[heap - take])] = 1;
        }
        let beyond = self.rare.iter().rev().take_while(|entry| entry.0 as usize >= heap).count();
        for &(offset, value) in &self.rare[..self.rare.len() - beyond] {
            seen[usize::from(value ^ values[heap - offset as usize])] = 1;
        }
        self.work += self.rare.len() as u64 + 64;
        for (word, flags) in seen[..self.span].as_chunks::<8>().0.iter().enumerate() {
            let mut missing = u64::from_le_bytes(*flags) ^ u64::from_le_bytes([1; 8]);
            while missing != 0 {
                let value = (8 * word as u32 + missing.trailing_zeros() / 8) as u16;
                if !self.mask.is_rare(value, heap) || !self.witnesses.find(values, value, &mut self.work) {
                    return value.into();
                }
                missing &= missing - 1;
            }
        }
        self.span
    }

    /// Chooses the mask that leaves the fewest heaps rare.
    fn tune(&mut self) {
        let splits = &self.takes[2];
        let shared_parity = splits
            .first()
            .map(|take| take % 2)
            .filter(|parity| splits.iter().all(|take| take % 2 == *parity));
        let mut best = (i64::MAX, Mask::default());
        for take_parity in [None].into_iter().chain(shared_parity.map(Some)) {
            // The Walsh-Hadamard transform of these counts is, for each mask, the rare heaps less the common ones.
            let mut excess = vec![0_i64; self.span];
            for (heap, &value) in self.values.iter().enumerate().skip(1) {
                excess[usize::from(value)] +=
                    if (Mask { bits: 0, take_parity }).is_rare(0, heap) { 1 } else { -1 };
            }
            for bit in (0..self.span.ilog2()).map(|power| 1 << power) {
                for low in (0..self.span).filter(|low| low & bit == 0) {
                    (excess[low], excess[low | bit]) =
                        (excess[low] + excess[low | bit], excess[low] - excess[low | bit]);
                }
            }
            for (bits, excess) in (0..).zip(excess) {
                if excess < best.0 {
                    best = (excess, Mask { bits, take_parity });
                }
            }
        }
        self.mask = best.1;
        let rare =
            self.values.iter().enumerate().skip(1).filter(|&(heap, &value)| self.mask.is_rare(value, heap));
        self.rare = rare
            .flat_map(|(heap, &value)| splits.iter().map(move |take| ((heap + take) as u32, value)))
            .collect();
        self.rare.sort_unstable();
        self.witnesses = Witnesses::new(&self.values, splits, self.mask, self.span);
        self.next_tuning = 2 * self.values.len();
    }
}
