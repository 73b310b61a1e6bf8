//! Grundy values under a few steps, as a layer of bits for each value.
//!
//! With the heaps of all smaller values taken out, those of the next value are the lost heaps of the game that is
//! left. So each layer is one more sieve, and a heap's value is the first layer that holds it.

use super::bits::Outcomes;
use super::words;

/// How many layers are found in one pass, unless fewer will do.
const LANES: usize = 4;

#[derive(Clone)]
pub(crate) struct Layers {
    /// The heaps of value 0.
    zeros: Vec<u64>,
    /// By Ferguson's pairing, a heap has value 1 exactly when it is this far above a 0.
    least_step: usize,
    /// The layers from value 2 up, as [`words::layers`] lays them out, each pass with its number of lanes.
    passes: Vec<(Vec<u64>, usize)>,
    pub len: usize,
}

impl Layers {
    /// The first `len` heaps. Their `outcomes` save a pass.
    pub fn new(steps: &[usize], len: usize, outcomes: Option<&Outcomes>) -> Self {
        let indices = 0..len.div_ceil(64);
        let zeros = match outcomes {
            Some(outcomes) => outcomes.words.iter().map(|won| !won).collect(),
            None => words::layers::<1>(steps, indices.clone().map(|_| 0)).into_flattened(),
        };
        let mut layers =
            Self { zeros, least_step: steps.first().copied().unwrap_or(len), passes: Vec::new(), len };
        // No value exceeds the number of steps, so the heaps left over need no layer.
        let mut wanted = steps.len().saturating_sub(2);
        while wanted > 0 && indices.clone().any(|index| layers.taken(index) != !0) {
            let taken = indices.clone().map(|index| layers.taken(index));
            let pass = if wanted + 1 >= LANES {
                (words::layers::<LANES>(steps, taken).into_flattened(), LANES)
            } else {
                (words::layers::<1>(steps, taken).into_flattened(), 1)
            };
            wanted = wanted.saturating_sub(pass.1);
            layers.passes.push(pass);
        }
        layers
    }

    pub fn get(&self, heap: usize) -> u32 {
        self.words_at(heap / 64).take_while(|word| word >> (heap % 64) & 1 == 0).count() as u32
    }

    /// Those of the 64 heaps at `index` that are in some layer.
    #[inline]
    fn taken(&self, index: usize) -> u64 {
        self.words_at(index).fold(0, |taken, word| taken | word)
    }

    /// The word at `index` of each layer, from value 0 up.
    #[inline]
    fn words_at(&self, index: usize) -> impl Iterator<Item = u64> {
        let zeros_below = |back: usize| {
            index.checked_sub(self.least_step / 64 + back).map_or(0, |index| u128::from(self.zeros[index]))
        };
        let ones = ((zeros_below(0) << 64 | zeros_below(1)) << (self.least_step % 64) >> 64) as u64;
        let higher = self.passes.iter().flat_map(move |(words, lanes)| {
            (0..*lanes).map(move |lane| words[(index + lane) * lanes + lane])
        });
        [self.zeros[index], ones].into_iter().chain(higher)
    }
}
