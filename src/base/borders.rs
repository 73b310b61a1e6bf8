//! The table of Knuth, Morris and Pratt, from which periods are read.
//!
//! A border of a list is a beginning of it that is also its end. A border of a longer list is a border of
//! the list before it, plus one item; so the borders already found are the only ones to try.

use super::host::heed_stop;

/// For the first two items, the first three and so on, the length of the longest border that is shorter
/// than they are. It ends once that reaches `most`, which must not be 0, and remembers no more items.
pub(crate) fn borders<T: PartialEq>(
    items: impl Iterator<Item = T> + Clone,
    most: usize,
) -> impl Iterator<Item = usize> {
    let beginning: Vec<T> = items.clone().take(most).collect();
    let mut known = vec![0_u32];
    let mut border = 0;
    items.skip(1).map_while(move |item| {
        heed_stop();
        if border == most {
            return None;
        }
        while border > 0 && beginning[border] != item {
            border = known[border - 1] as usize;
        }
        border += usize::from(beginning[border] == item);
        if known.len() < most {
            known.push(border as u32);
        }
        Some(border)
    })
}
