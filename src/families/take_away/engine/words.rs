//! The sieve for a few steps, sixty-four heaps at a time.
//!
//! A layer is the heaps that are not taken and have no step to another heap of the layer. With nothing
//! taken these are the lost heaps. With the heaps of every smaller Grundy value taken, they are the
//! heaps of the next value.

use crate::base::heed_stop;
use std::array::from_fn;

/// Finds `LANES` layers in one pass, each taking its heaps from those that follow it.
///
/// Each lane runs a word behind the one before, so that all of them can make the same shifts at once.
/// So word `index` of a layer is at `[index + lane][lane]`.
pub(super) fn layers<const LANES: usize>(
    steps: &[usize],
    taken: impl ExactSizeIterator<Item = u64>,
) -> Vec<[u64; LANES]> {
    let (near, far) = steps.split_at(steps.partition_point(|&step| step < 64));
    match near.len() {
        0 => sweep([], far, taken),
        1..=4 => sweep(padded::<4>(near), far, taken),
        5..=6 => sweep(padded::<6>(near), far, taken),
        7..=16 => sweep(padded::<16>(near), far, taken),
        _ => sweep(padded::<63>(near), far, taken),
    }
}

/// Repeating a step changes nothing, and a fixed number of them lets the loops unroll.
fn padded<const N: usize>(near: &[usize]) -> [u32; N] {
    from_fn(|index| near[index.min(near.len() - 1)] as u32)
}

/// `near` steps can land in the word they start from, and `far` ones cannot.
fn sweep<const N: usize, const LANES: usize>(
    near: [u32; N],
    far: &[usize],
    mut taken: impl ExactSizeIterator<Item = u64>,
) -> Vec<[u64; LANES]> {
    let reach = near.iter().fold(1, |mask, step| mask | 1 << step);
    let least = near.first().copied().unwrap_or(64);
    // Each word holds its marks until its turn comes, and then its answer.
    let mut words = vec![[0; LANES]; taken.len() + LANES - 1];
    let mut carried = [0; LANES];
    let mut taken_by_lane = [!0; LANES];
    for index in 0..words.len() {
        if index.is_multiple_of(1 << 14) {
            heed_stop();
        }
        taken_by_lane[0] = taken.next().unwrap_or(!0);
        let open: [u64; LANES] = from_fn(|lane| !(words[index][lane] | carried[lane] | taken_by_lane[lane]));
        let found = if least < N as u32 {
            open.map(|open| one_by_one(open, reach))
        } else {
            by_strides(open, near, least)
        };
        words[index] = found;
        for lane in (1..LANES).rev() {
            taken_by_lane[lane] = taken_by_lane[lane - 1] | found[lane - 1];
        }
        carried = [0; LANES];
        for step in near {
            mark(&mut carried, found.map(|word| word.wrapping_shr(step.wrapping_neg())));
        }
        for &step in far {
            let (target, shift) = (index + step / 64, step % 64);
            if let Some(marks) = words.get_mut(target) {
                mark(marks, found.map(|word| word << shift));
            }
            if let Some(marks) = words.get_mut(target + 1) {
                mark(marks, found.map(|word| word >> 1 >> (63 - shift)));
            }
        }
    }
    words
}

#[inline(always)]
fn mark<const LANES: usize>(marks: &mut [u64; LANES], more: [u64; LANES]) {
    *marks = from_fn(|lane| marks[lane] | more[lane]);
}

fn one_by_one(mut open: u64, reach: u64) -> u64 {
    let mut found = 0;
    while open != 0 {
        let heap = open.trailing_zeros();
        found |= 1 << heap;
        // Rotating spares a negation here; the bits that wrap round fall on heaps already closed.
        open &= (!reach).rotate_left(heap);
    }
    found
}

/// Heaps closer together than the least step do not depend on each other.
#[inline(always)]
fn by_strides<const N: usize, const LANES: usize>(
    mut open: [u64; LANES],
    near: [u32; N],
    least: u32,
) -> [u64; LANES] {
    let mut settled = !0_u64 >> (64 - least);
    // The last stride has nothing above it in this word.
    while settled != !0 {
        let found = open.map(|word| word & settled);
        let mut marks = [0; LANES];
        for step in near {
            mark(&mut marks, found.map(|word| word.wrapping_shl(step)));
        }
        open = from_fn(|lane| open[lane] & !marks[lane]);
        settled |= settled.wrapping_shl(least);
    }
    open
}
