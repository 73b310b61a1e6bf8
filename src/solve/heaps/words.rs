//! The sieve for a few steps, sixty-four heaps at a time.

use crate::host::heed_stop;

/// Finds the heaps that are not `taken` and have no step to another heap so found.
///
/// With nothing taken these are the lost heaps. With the heaps of every smaller Grundy value
/// taken, they are the heaps of the next value.
pub(super) fn layer(steps: &[usize], taken: &[u64]) -> Vec<u64> {
    let (near, far) = steps.split_at(steps.partition_point(|&step| step < 64));
    match near.len() {
        0 => sweep([], far, taken),
        1..=4 => sweep::<4>(padded(near), far, taken),
        5..=16 => sweep::<16>(padded(near), far, taken),
        _ => sweep::<63>(padded(near), far, taken),
    }
}

/// Repeating a step changes nothing, and a fixed number of them lets the loops unroll.
fn padded<const N: usize>(near: &[usize]) -> [u32; N] {
    std::array::from_fn(|index| near[index.min(near.len() - 1)] as u32)
}

/// `near` steps can land in the word they start from, and `far` ones cannot.
fn sweep<const N: usize>(near: [u32; N], far: &[usize], taken: &[u64]) -> Vec<u64> {
    let reach = near.iter().fold(1, |mask, step| mask | 1 << step);
    let least = near.first().copied().unwrap_or(64);
    // Each word holds its marks until its turn comes, and then its answer.
    let mut words = taken.to_vec();
    let mut carried = 0;
    for index in 0..words.len() {
        if index.is_multiple_of(1 << 14) {
            heed_stop();
        }
        let open = !(words[index] | carried);
        let found =
            if least < 2 * N as u32 { one_by_one(open, reach) } else { by_strides(open, near, least) };
        words[index] = found;
        carried = near.iter().fold(0, |marks, &step| marks | found.wrapping_shr(step.wrapping_neg()));
        for &step in far {
            let (target, marks) = (index + step / 64, u128::from(found) << (step % 64));
            for (word, part) in [(target, marks as u64), (target + 1, (marks >> 64) as u64)] {
                words.get_mut(word).into_iter().for_each(|word| *word |= part);
            }
        }
    }
    words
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
fn by_strides<const N: usize>(mut open: u64, near: [u32; N], least: u32) -> u64 {
    let mut settled = !0 >> (64 - least);
    // The last stride has nothing above it in this word.
    while settled != !0 {
        open &= !near.iter().fold(0, |marks, &step| marks | (open & settled).wrapping_shl(step));
        settled |= settled.wrapping_shl(least);
    }
    open
}
