//! Noticing that a subtraction of unsigned columns has wrapped round below 0.

use crate::base::{Result, bail, clipped};
use polars::prelude::{ChunkAgg, Column, DataFrame};

/// Refuses a column with numbers just below the top of its unsigned type, where negative ones land.
pub(crate) fn refuse_wrapped(column: &Column) -> Result<()> {
    let Some(entry) = wrapped_entry(column) else { return Ok(()) };
    bail!(
        "The column \"{}\" has {entry}, which is what subtracting unsigned columns gives in place of a negative number; call signed() on the table before subtracting, or if the number is right, cast the column to Float64.",
        clipped(column.name(), 40)
    )
}

/// What to say with a table that is shown.
pub(crate) fn warning(table: &DataFrame) -> Option<String> {
    table.columns().iter().try_for_each(refuse_wrapped).err().map(|refusal| refusal.to_string())
}

fn wrapped_entry(column: &Column) -> Option<u64> {
    // polars counts and ranks in 32 bits.
    if let Ok(numbers) = column.u32() {
        return numbers.max().filter(|&most| i32::try_from(most).is_err()).map(u64::from);
    }
    // Our own columns are `u64` where their numbers are truly huge, and u64::MAX is the likeliest of those.
    const NEAR: u64 = 1 << 48;
    let numbers = column.u64().ok()?;
    let is_negative = |number: &u64| (u64::MAX - NEAR..u64::MAX).contains(number);
    numbers.iter().flatten().find(is_negative).filter(|_| numbers.min() < Some(NEAR))
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use crate::view::table::html::html;

    #[test]
    fn a_shown_table_warns_of_a_wrapped_subtraction_in_any_row() -> Result<()> {
        let lead = |table: DataFrame| table.lazy().select([(col("a") - col("b")).alias("<lead>")]).collect();
        let counts =
            df!("a" => Vec::from_iter((0..500).map(|row| u32::from(row != 250))), "b" => [1_u32; 500])?;
        let shown = html(&lead(counts.clone())?);
        assert!(shown.contains("4294967295") && shown.contains("&lt;lead&gt;") && !shown.contains("<lead>"));
        assert!(!html(&lead(counts.signed()?)?).contains("Warning"));
        Ok(())
    }
}
