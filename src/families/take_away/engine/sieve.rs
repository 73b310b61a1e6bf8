//! Outcomes by sieving: every heap one step above a lost heap is won, and what is left is lost.
//!
//! Heaps are taken in rising order, so when one is reached, every lost heap that could mark it has done so. The
//! three methods differ only in how they make the marks.

use super::bits::Outcomes;
use crate::base::{Progress, cores, heed_stop, in_parallel};
use crate::families::take_away::{Overshoot, Run, TakeAway};

/// The most marks that one sieve may make: some tens of seconds.
pub(super) const MOST_MARKS: u64 = 1 << 36;
const MOST_STEPS_BY_WORDS: usize = 64;
/// Heaps in a block, at a byte each: small enough to stay in a core's own cache.
const BLOCK: usize = 1 << 18;

/// The first `len` heaps, or `None` if that is too much work.
pub(super) fn outcomes(rules: &TakeAway, runs: &[Run], len: usize) -> Option<Outcomes> {
    let mut bits = Outcomes::new(len);
    let clamp = |heap: u64| heap.min(len as u64) as usize;
    // The heaps that the rules make wins, whatever lies below them.
    bits.mark_all(match (rules.misere, rules.overshoot) {
        (true, Overshoot::Forbidden) => 0..clamp(runs[0].0),
        (true, _) => 0..1,
        (false, Overshoot::Wins) => 1..clamp(runs[runs.len() - 1].1),
        (false, _) => 0..0,
    });
    let runs: Vec<(usize, usize)> =
        runs.iter().filter(|run| run.0 < len as u64).map(|run| (clamp(run.0), clamp(run.1))).collect();
    let step_count: usize = runs.iter().map(|run| run.1 - run.0 + 1).sum();
    if step_count <= MOST_STEPS_BY_WORDS {
        let steps: Vec<usize> = runs.iter().flat_map(|run| run.0..=run.1).collect();
        bits.words = super::words::layers::<1>(&steps, bits.words.into_iter()).into_flattened();
        bits.words.iter_mut().for_each(|lost| *lost = !*lost);
        Some(bits)
    } else if runs.len() > 64 && step_count <= 2 * runs.len() {
        let steps: Vec<u32> = runs.iter().flat_map(|run| run.0 as u32..=run.1 as u32).collect();
        by_blocks(bits, &steps)
    } else {
        (len as u64 * runs.len() as u64 <= MOST_MARKS).then(|| by_runs(bits, &runs))
    }
}

/// For a few runs, however wide: each run marks each heap at most once, a word at a time.
fn by_runs(mut bits: Outcomes, runs: &[(usize, usize)]) -> Outcomes {
    let len = bits.len();
    let mut marked_to = vec![0; runs.len()];
    let (mut from, mut report_at, mut progress) = (0, BLOCK, Progress::new("heaps sieved"));
    while let Some(lost) = bits.first_lost(from..len) {
        heed_stop();
        for (&(first, last), marked_to) in runs.iter().zip(&mut marked_to) {
            if lost + first >= len {
                break;
            } else if first == last {
                bits.mark(lost + first);
            } else {
                let end = len.min(lost + last + 1);
                bits.mark_all((lost + first).max(*marked_to)..end);
                *marked_to = end;
            }
        }
        from = lost + 1;
        if from > report_at {
            report_at = from + BLOCK;
            progress.report(from as u64);
        }
    }
    bits
}

/// For many scattered steps, whose marks would each miss the cache if made in order.
fn by_blocks(mut bits: Outcomes, steps: &[u32]) -> Option<Outcomes> {
    let len = bits.len();
    let threads = if len > 4 * BLOCK { cores().min(8) } else { 1 };
    let mut markers: Vec<Sieve> =
        (0..threads).map(|share| Sieve::new(steps.iter().skip(share).step_by(threads))).collect();
    let (mut lost, mut marks, mut progress) = (Vec::new(), 0, Progress::new("heaps sieved"));
    for start in (0..len).step_by(BLOCK) {
        in_parallel(&mut markers, |marker| marker.mark_from_below(&lost, start));
        let (own, others) = markers.split_first_mut()?;
        let won = &mut own.won;
        for other in others {
            won.iter_mut().zip(other.won.iter()).for_each(|(own, other)| *own |= other);
        }
        let size = BLOCK.min(len - start);
        for base in (0..size).step_by(64) {
            let mut word = bits.words[(start + base) / 64] | packed(&won[base..base + 64]);
            let mut unmarked = !word;
            while unmarked != 0 {
                let offset = base + unmarked.trailing_zeros() as usize;
                unmarked &= unmarked - 1;
                if offset >= size || won[offset] != 0 {
                    word |= 1 << (offset % 64);
                    continue;
                }
                lost.push((start + offset) as u32);
                heed_stop();
                marks += steps.partition_point(|&step| (step as usize) < len - start - offset) as u64;
                if marks > MOST_MARKS {
                    return None;
                }
                steps
                    .iter()
                    .map(|&step| offset + step as usize)
                    .take_while(|&heap| heap < size)
                    .for_each(|heap| won[heap] = 1);
            }
            bits.words[(start + base) / 64] = word;
        }
        progress.report((start + size) as u64);
    }
    Some(bits)
}

/// Sixty-four bytes of 0 or 1 as the bits of a word.
fn packed(bytes: &[u8]) -> u64 {
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks::<8>().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}

/// One thread's share of the steps, and its own copy of the block.
struct Sieve {
    /// Each step, and the first lost heap that it has not yet been added to.
    steps: Vec<(u32, usize)>,
    won: Box<[u8; BLOCK]>,
}

impl Sieve {
    fn new<'a>(steps: impl Iterator<Item = &'a u32>) -> Self {
        let won = vec![0; BLOCK].try_into().expect("the length is BLOCK");
        Self { steps: steps.map(|&step| (step, 0)).collect(), won }
    }

    /// Marks the heaps of the block at `start` that are a step above a lost heap of an earlier block.
    fn mark_from_below(&mut self, lost: &[u32], start: usize) {
        let won = &mut *self.won;
        won.fill(0);
        let end = (start + BLOCK) as u32;
        for (step, next) in self.steps.iter_mut().take_while(|(step, _)| *step < end) {
            let (step, below) = (*step, end - *step);
            // Smaller heaps were added to this step inside their own block.
            *next += lost[*next..].iter().take_while(|&&heap| heap + step < start as u32).count();
            // Blocks are aligned, so the remainder is the offset, and needs no bounds check.
            let mut mark = |heap: &u32| won[heap.wrapping_add(step) as usize % BLOCK] = 1;
            for eight in lost[*next..].as_chunks::<8>().0.iter().take_while(|eight| eight[7] < below) {
                eight.iter().for_each(&mut mark);
                *next += 8;
            }
            *next += lost[*next..].iter().take_while(|&&heap| heap < below).map(mark).count();
        }
    }
}
