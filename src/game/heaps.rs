//! What more can be asked of a game whose positions are heaps that do not affect each other.

use super::Id;
use crate::base::{Result, listed};
use crate::sequence::Pattern;

pub(crate) trait SumOfHeaps {
    /// The id of any position, once enough is solved to answer for it.
    fn admit(&self, heaps: &[u64]) -> Result<Id>;
    /// Ascending, and with no heap of 0.
    fn heaps(&self, id: Id) -> Vec<u64>;
    /// What each move leaves of one heap, in the same form.
    fn options(&self, heap: u64) -> Result<Vec<Vec<u64>>>;
    /// Of the values of single heaps, or of only who wins them. `None` under misère.
    fn pattern(&self, of_outcomes: bool) -> Result<Option<Pattern>>;

    /// Such as "7 becomes 2 and 3". The script names its moves in the same way.
    fn move_name(&self, from: Id, to: Id) -> String {
        let mut parts = self.heaps(to);
        let mut split = 0;
        for heap in self.heaps(from) {
            match parts.iter().position(|&twin| twin == heap) {
                Some(twin) => drop(parts.remove(twin)),
                None => split = heap,
            }
        }
        format!("{split} becomes {}", if parts.is_empty() { "0".to_owned() } else { listed(parts, "and") })
    }
}
