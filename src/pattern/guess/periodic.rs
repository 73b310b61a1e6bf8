//! Guessing that items repeat from some point on.

const LEAST_PREDICTED: usize = 6;

/// The preperiod and period that assume the fewest items, if the rest bear them out.
pub(super) fn guess<T: PartialEq>(items: &[T]) -> Option<(usize, usize)> {
    let from_end = |offset: usize| &items[items.len() - 1 - offset];
    // The longest border of each suffix gives that suffix's least period.
    let mut borders = vec![0; items.len()];
    for offset in 1..items.len() {
        let mut border = borders[offset - 1];
        while border > 0 && from_end(border) != from_end(offset) {
            border = borders[border - 1];
        }
        borders[offset] = border + usize::from(from_end(border) == from_end(offset));
    }
    let (last, &predicted) = borders.iter().enumerate().max_by_key(|&(_, border)| border)?;
    let (preperiod, period) = (items.len() - 1 - last, last + 1 - predicted);
    // Ever rarer exceptions look just like a constant tail, so that needs a much longer silence.
    let margin = if period == 1 && preperiod > 1 { 10 } else { 2 };
    (predicted >= LEAST_PREDICTED.max(margin * (preperiod + period))).then_some((preperiod, period))
}
