//! A million rows drawn into an SVG, against the time that `table()` took to make them.

use crate::measure::best_of;
use backsolve::prelude::*;

const MOST_BYTES: u64 = 2_000_000;

type Plot = fn(&DataFrame) -> Result<Chart>;

pub fn run() {
    let race = race(999_999, 1..=10).solve().unwrap();
    let race_plots: [(&str, Plot); 3] = [
        ("line", |table| table.line_chart("position", "remoteness")),
        ("bars by outcome", |table| Ok(table.bar_chart("position", "remoteness")?.by("outcome"))),
        ("dots on a text axis", |table| table.scatter_chart("position", "outcome")),
    ];
    compare("race", || race.table(), &race_plots);

    let duel = attrition(1000, 1000).solve().unwrap();
    let duel_plots: [(&str, Plot); 2] = [
        ("dots by winner", |table| Ok(table.scatter_chart("a", "b")?.by("winner"))),
        ("line through unsorted rows", |table| table.line_chart("b", "remoteness")),
    ];
    compare("attrition", || duel.table(), &duel_plots);
}

fn compare(game: &str, tabulate: impl Fn() -> Result<DataFrame>, plots: &[(&str, Plot)]) {
    let table = best_of(3, || tabulate().unwrap());
    assert_eq!(table.answer.height(), 1_000_000);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plot.svg");
    for (name, plot) in plots {
        let drawn = best_of(3, || plot(&table.answer).unwrap().save(&path).unwrap());
        let bytes = std::fs::metadata(&path).unwrap().len();
        assert!(bytes < MOST_BYTES, "{name}: the SVG has {bytes} bytes");
        println!(
            "  {game}, {name}: {:.3} s, {} kB; table(): {:.3} s; {:.2}× the time",
            drawn.seconds,
            bytes / 1000,
            table.seconds,
            drawn.seconds / table.seconds
        );
    }
}
