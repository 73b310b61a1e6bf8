//! A two-number game laid out on a grid.

use super::{Id, Outcome, Solved, pack};
use crate::base::{Result, bail, grouped, heed_stop};

/// Room for 6,000 by 6,000.
const MOST_CELLS: u128 = 36_100_000;
const EMPTY: u32 = u32::MAX;

/// The smallest rectangle that holds every row of the table.
pub(crate) struct Plane<'a> {
    solved: &'a Solved,
    /// The coordinates of cell (0, 0).
    pub origin: [i128; 2],
    pub size: [usize; 2],
    /// Column by column; `None` where a position is its own id and every cell has one.
    ids: Option<Vec<u32>>,
}

impl<'a> Plane<'a> {
    pub fn new(solved: &'a Solved, subject: &str) -> Result<Self> {
        Self::of_rows(solved, subject, |_| true)
    }

    /// Leaves out what lies off a built-in game's own grid of starts.
    pub fn of_starts(solved: &'a Solved, subject: &str) -> Result<Self> {
        let is_on = |point: [i128; 2], corner: [u64; 2]| {
            (0..2).all(|axis| (1..=corner[axis].into()).contains(&point[axis]))
        };
        Self::of_rows(solved, subject, |point| solved.own_grid.is_none_or(|corner| is_on(point, corner)))
    }

    fn of_rows(solved: &'a Solved, subject: &str, is_kept: impl Fn([i128; 2]) -> bool) -> Result<Self> {
        solved.require_numbers::<2>(solved.start(), subject)?;
        let mut points = Vec::new();
        let (low, high) = match solved.rectangle() {
            Some([low, high]) => (low.map(i128::from), high.map(i128::from)),
            None => {
                let (mut low, mut high) = ([i128::MAX; 2], [i128::MIN; 2]);
                for id in solved.rows()? {
                    let point = solved.require_numbers::<2>(id, subject)?;
                    if !is_kept(point) {
                        continue;
                    }
                    (low, high) = (
                        [0, 1].map(|axis| low[axis].min(point[axis])),
                        [0, 1].map(|axis| high[axis].max(point[axis])),
                    );
                    points.push((point, id as u32));
                }
                (low, high)
            }
        };
        let [width, height] = [0, 1].map(|axis| high[axis].abs_diff(low[axis]) + 1);
        if width.saturating_mul(height) > MOST_CELLS {
            bail!(
                "{subject} of {} by {} cells is past the limit of {}; solve a smaller grid.",
                grouped(width),
                grouped(height),
                grouped(MOST_CELLS)
            );
        }
        let size = [width as usize, height as usize];
        let ids = (!points.is_empty()).then(|| {
            let mut ids = vec![EMPTY; size[0] * size[1]];
            points
                .iter()
                .for_each(|&([x, y], id)| ids[(x - low[0]) as usize * size[1] + (y - low[1]) as usize] = id);
            ids
        });
        Ok(Self { solved, origin: low, size, ids })
    }

    pub fn id(&self, column: usize, row: usize) -> Option<Id> {
        match &self.ids {
            Some(ids) => Some(ids[column * self.size[1] + row]).filter(|&id| id != EMPTY).map(Id::from),
            None => Some(pack((self.origin[0] as u64 + column as u64, self.origin[1] as u64 + row as u64))),
        }
    }

    pub fn outcome(&self, column: usize, row: usize) -> Option<Outcome> {
        heed_stop();
        self.id(column, row).map(|id| self.solved.outcome(id))
    }
}
