//! A contest from text is an ordinary one.

use super::{ENTRY, PIG, solved};
use crate::{assert_mentions, svg, widget_data};
use backsolve::prelude::*;

#[test]
fn a_stages_arguments_are_the_columns() -> Result<()> {
    let pig = solved(&Rules::new(PIG).set("goal", 10));
    let table = pig.table()?;
    assert_eq!(table.get_column_names()[..4], ["mine", "yours", "stake", "chooser"]);
    assert_eq!(table.column("stake")?.dtype(), &DataType::Int64);
    assert_mentions(svg(&pig.policy_chart()?), &["mine", "roll"]);
    assert_mentions(widget_data(&pig.play()?), &["turn(0, 0, 0)", "Ann"]);
    Ok(())
}

#[test]
fn several_stages_share_a_table() -> Result<()> {
    let rules = Rules::new(
        "players A
        chance n in {2, 10}
        go halve(n, 1)
        halve(n, worth):
            A chooses
                stop: go last(n)
                on if n > 0: go halve(n - 1, worth / 2)
        last(n): pay n",
    );
    let solution = solved(&rules);
    let table = solution.table()?;
    assert_eq!(table.get_column_names()[..3], ["stage", "n", "worth"]);
    assert_eq!(
        [table.column("n")?.dtype(), table.column("worth")?.dtype()],
        [&DataType::Int64, &DataType::Float64]
    );
    assert_mentions(svg(&solution.policy_chart()?), &["worth"]);
    Ok(())
}

#[test]
fn a_tree_is_drawn_and_saved_with_its_names_as_text() -> Result<()> {
    let rules = Rules::new(format!("{ENTRY}\n    title <b>Entry</b>"));
    let tree = svg(&solved(&rules).tree()?);
    assert_mentions(&tree, &["stay out", "Incumbent", "&lt;b&gt;Entry"]);
    let folder = tempfile::tempdir().unwrap();
    rules.contest().save_efg(folder.path().join("entry.efg"))?;
    assert_eq!(read_efg(folder.path().join("entry.efg"))?.solve()?.payoffs(), [1.0, 1.0]);
    Ok(())
}
