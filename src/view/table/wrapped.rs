//! Noticing that a subtraction of unsigned columns has wrapped round below 0.

use crate::base::words::{clipped, listed};
use polars::prelude::{ChunkAgg, Column, DataFrame};

/// What to say with a table in which an unsigned entry is in the top half of its type's range.
pub(crate) fn warning(table: &DataFrame) -> Option<String> {
    let suspects: Vec<(&Column, u64)> =
        table.columns().iter().filter_map(|column| Some((column, huge_entry(column)?))).collect();
    let (_, example) = suspects.first()?;
    let names =
        listed(suspects.iter().map(|(column, _)| format!("\"{}\"", clipped(column.name(), 40))), "and");
    Some(format!(
        "A huge number, such as {example} in {names}, is what subtracting unsigned columns gives in place of a negative one. If you subtracted, call signed() on the table first."
    ))
}

fn huge_entry(column: &Column) -> Option<u64> {
    // polars counts and ranks in 32 bits.
    if let Ok(numbers) = column.u32() {
        return numbers.max().filter(|&most| i32::try_from(most).is_err()).map(u64::from);
    }
    column.u64().ok()?.max().filter(|&most| i64::try_from(most).is_err())
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use crate::view::table::html::html;

    #[test]
    fn a_shown_table_warns_of_a_wrapped_subtraction_in_any_row() -> Result<()> {
        let lead = |table: DataFrame| table.lazy().select([(col("a") - col("b")).alias("<lead>")]).collect();
        let duels = attrition(20, 20).solve()?.table()?;
        let shown = html(&lead(duels.clone())?);
        assert!(shown.contains("signed()") && shown.contains("&lt;lead&gt;") && !shown.contains("<lead>"));
        assert!(!html(&lead(duels.signed()?)?).contains("Warning") && !html(&duels).contains("Warning"));
        let hidden =
            df!("a" => Vec::from_iter((0..500).map(|row| u32::from(row != 250))), "b" => [1_u32; 500])?;
        assert!(html(&lead(hidden)?).contains("4294967295"));
        Ok(())
    }
}
