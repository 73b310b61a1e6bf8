//! Writes the station ladder, the Riddler's staircase and their tables.
//!
//! `cargo run --example figures -- FOLDER`

use backsolve::prelude::*;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_else(|| "figures".into()));
    std::fs::create_dir_all(&folder)?;

    let fifty = race(50, 1..=10).solve()?;
    let duel = attrition(69, 99).solve()?;
    let plot = duel.staircase()?;
    let riddler = plot.beside(&plot.overlay(&Sequence::beatty(Surd::PHI, 69)));

    for (name, chart, table) in
        [("ladder", fifty.ladder()?, fifty.table()?), ("attrition", riddler, duel.table()?)]
    {
        let path = folder.join(name);
        chart.save(path.with_extension("svg"))?;
        chart.save(path.with_extension("png"))?;
        table.save_csv(path.with_extension("csv"))?;
    }
    println!("Wrote the ladder and attrition, as SVG, PNG and CSV, into {}.", folder.display());
    Ok(())
}
