//! Whether some split of the next heap gives a certain rare value.
//!
//! Nearly always one does, and the art is to find it soon. A small part whose value leaves a frequent one for the large
//! part is a likely witness. Each such part is tried for a whole block of heaps at once, by comparing a run of values with
//! one number, which the compiler does with vector instructions. If none serves, every split is looked at.

use super::sparse::Mask;
use std::array::from_fn;
use std::cmp::Reverse;

/// The heaps in a block.
const LANES: usize = 64;
/// How many witnesses are tried between two looks at whether the block is done.
const BATCH: usize = 8;
/// How many more are tried for the rest of a block, once the heap in question is served.
const MOST_BATCHES_FOR_OTHERS: usize = 12;
/// The witnesses for a value come from this many values of the small part, and from this many heaps with each.
const BEST_PARTS: usize = 8;
const EXAMPLES: usize = 48;

/// A small part and what is taken, together; and the value that the large part must then have.
type Witness = (u32, u16);

#[derive(Clone)]
struct Search {
    /// The first heap of the block that `found` and `tried` are about.
    block: usize,
    found: [u16; LANES],
    tried: usize,
    /// The likeliest first.
    witnesses: Option<Vec<Witness>>,
}

#[derive(Default)]
pub(super) struct Witnesses {
    takes: Vec<usize>,
    mask: Mask,
    /// For each value, how often it has lately come, and the first heaps that have it and are large enough to serve a block.
    frequencies: Vec<u32>,
    examples: Vec<Vec<u32>>,
    searches: Vec<Search>,
    block: usize,
    /// For the block's even heaps and its odd ones, a 1 for each value that they are all known to reach.
    known: [Vec<u8>; 2],
}

impl Witnesses {
    pub fn new(values: &[u16], takes: &[usize], mask: Mask, span: usize) -> Self {
        let mut frequencies = vec![0; span];
        values[values.len() / 2..].iter().for_each(|&value| frequencies[usize::from(value)] += 1);
        let mut examples = vec![Vec::new(); span];
        for (heap, &value) in (0..).zip(&values[..values.len() / 2]).skip(LANES) {
            let heaps = &mut examples[usize::from(value)];
            if heaps.len() < EXAMPLES {
                heaps.push(heap);
            }
        }
        let search = Search { block: usize::MAX, found: [0; LANES], tried: 0, witnesses: None };
        let known = [vec![0; span], vec![0; span]];
        Self {
            takes: takes.to_vec(),
            mask,
            frequencies,
            examples,
            searches: vec![search; span],
            block: usize::MAX,
            known,
        }
    }

    /// A 1 for each value that a split of `heap` is already known to give.
    #[inline]
    pub fn known_for(&mut self, heap: usize) -> &[u8] {
        if self.block != heap / LANES * LANES {
            self.block = heap / LANES * LANES;
            self.known.iter_mut().for_each(|known| known.fill(0));
        }
        &self.known[heap % 2]
    }

    /// Whether a split of the heap that follows these `values` gives `wanted`.
    pub fn find(&mut self, values: &[u16], wanted: u16, work: &mut u64) -> bool {
        let (block, lane) = (self.block, values.len() - self.block);
        let index = usize::from(wanted);
        if self.searches[index].witnesses.is_none() {
            self.searches[index].witnesses = Some(self.likely(wanted, block));
        }
        let search = &mut self.searches[index];
        // Where the value is common it is never asked about, so those heaps count as served.
        let is_asked = [0, 1].map(|parity| self.mask.is_rare(wanted, parity));
        if search.block != block {
            (search.block, search.tried) = (block, 0);
            search.found = from_fn(|lane| if is_asked[lane % 2] { 0 } else { u16::MAX });
        }
        if search.found[lane] != 0 {
            return true;
        }
        let witnesses = search.witnesses.get_or_insert_default();
        let mut found = search.found;
        let mut batches_for_others = 0;
        for batch in witnesses[search.tried..].chunks(BATCH) {
            for &(offset, value) in batch {
                let large_parts = &values[block - offset as usize..][..LANES];
                found = from_fn(|lane| found[lane] | if large_parts[lane] == value { u16::MAX } else { 0 });
            }
            search.tried += batch.len();
            *work += 8 * BATCH as u64;
            if found.iter().fold(u16::MAX, |all, one| all & one) != 0 {
                (0..2).for_each(|parity| self.known[parity][index] = is_asked[parity].into());
                break;
            }
            batches_for_others += usize::from(found[lane] != 0);
            if batches_for_others > MOST_BATCHES_FOR_OTHERS {
                break;
            }
        }
        search.found = found;
        if found[lane] != 0 {
            return true;
        }
        let Some((part, take)) =
            self.takes.iter().find_map(|&take| Some((scan(values, take, wanted, work)?, take)))
        else {
            return false;
        };
        // What served this heap may serve others like it.
        if (LANES..block).contains(&(part + take)) && witnesses.len() < 8 * BEST_PARTS * EXAMPLES {
            witnesses.push(((part + take) as u32, wanted ^ values[part]));
        }
        true
    }

    fn likely(&self, wanted: u16, block: usize) -> Vec<Witness> {
        let frequency = |part: &u16| self.frequencies[usize::from(wanted ^ part)];
        let is_of_use = |part: &u16| frequency(part) > 0 && !self.examples[usize::from(*part)].is_empty();
        let mut parts = Vec::from_iter((0..self.examples.len() as u16).filter(is_of_use));
        parts.sort_by_key(|part| Reverse(frequency(part)));
        let mut witnesses = Vec::new();
        // The heaps of one value may all be alike, so the values take turns.
        for round in 0..EXAMPLES / BATCH {
            for &part in parts.iter().take(BEST_PARTS) {
                let heaps = self.examples[usize::from(part)].iter().skip(round * BATCH).take(BATCH);
                witnesses.extend(
                    heaps
                        .zip(self.takes.iter().cycle())
                        .map(|(&heap, &take)| (heap + take as u32, wanted ^ part)),
                );
            }
        }
        witnesses.retain(|witness| (witness.0 as usize) < block);
        witnesses
    }
}

/// The smaller part of some split that gives `wanted`, after `take` is taken from the heap that follows these `values`.
fn scan(values: &[u16], take: usize, wanted: u16, work: &mut u64) -> Option<usize> {
    const STRIDE: usize = 128;
    let rest = values.len().checked_sub(take)?;
    for first in (1..=rest / 2).step_by(STRIDE) {
        let last = (first + STRIDE - 1).min(rest / 2);
        let gives = || {
            values[first..=last]
                .iter()
                .zip(values[rest - last..=rest - first].iter().rev())
                .map(|(a, b)| a ^ b == wanted)
        };
        *work += STRIDE as u64 / 4;
        if gives().fold(false, |any, gives| any | gives) {
            return gives().position(|gives| gives).map(|index| first + index);
        }
    }
    None
}
