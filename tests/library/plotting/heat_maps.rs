use super::picture::Picture;
use super::restyling::drawn;
use crate::{assert_mentions, assert_refused, svg};
use backsolve::prelude::*;

/// Its value is 100 times the panel, 10 times the column, and the row.
fn cube() -> Result<DataFrame> {
    let places =
        [10, 2].into_iter().flat_map(|panel| (1..=3).flat_map(move |x| (1..=2).map(move |y| (x, y, panel))));
    sweep(places, |(x, y, panel)| Ok((x, y, panel, 100 * panel + 10 * x + y)))
}

#[test]
fn each_panel_holds_its_own_rows() -> Result<()> {
    let picture = Picture::of(&cube()?.heat_map("x0", "x1", "x3")?.by("x2"));
    let place = |words: &str| {
        let text = picture.all("text").into_iter().find(|text| text.text() == words).unwrap();
        (text.number("x"), text.number("y"))
    };
    assert!(place("x2 = 2").0 < place("x2 = 10").0);
    assert_eq!([place("221").0, place("1022").0], [place("x2 = 2").0, place("x2 = 10").0]);
    assert!(place("1012").0 < place("1032").0 && place("1012").1 < place("1011").1);
    Ok(())
}

#[test]
fn rows_that_share_a_cell_are_refused_until_they_are_parted() -> Result<()> {
    let table = cube()?;
    assert_refused(drawn(table.heat_map("x0", "x1", "x3")?), &["Several rows", ".by(\"x2\")"]);
    assert_refused(drawn(table.heat_map("x0", "x1", "x3")?.by("x1")), &["Several rows", "where x1 = 1"]);
    assert_refused(table.select(["x0", "x1", "x3"])?.heat_map("x0", "x1", "x3"), &["Several rows", "group"]);
    let long = sweep(0..37, |n| Ok((n, 0, n)))?.heat_map("x0", "x1", "x2")?;
    assert_refused(drawn(long.by("x2")), &["more than 36 values"]);
    Ok(())
}

#[test]
fn a_heat_map_crops_by_the_values_on_its_axes() -> Result<()> {
    let table = sweep(0..10, |n| Ok((f64::from(n) * 0.1, "row", 100 + n)))?;
    let chart = table.heat_map("x0", "x1", "x2")?;
    let picture = Picture::of(&chart.x_range(0.1..=0.3));
    assert_eq!(picture.tick_labels(0), ["0.1", "0.2", "0.3"]);
    assert!(picture.texts().contains(&"103") && !picture.texts().contains(&"107"));
    assert_refused(drawn(chart.y_range(0..=1)), &["holds no numbers"]);
    assert_mentions(svg(&chart.colors(["black", "red"])), &["#000000", "#FF0000", "#710000"]);
    Ok(())
}

#[test]
fn outcomes_have_the_staircases_colours_and_ticks_in_every_panel() -> Result<()> {
    let duel = attrition(69, 99).solve()?;
    let staircase = Picture::of(&duel.staircase()?);
    let heat = Picture::of(&duel.table()?.heat_map("a", "b", "outcome")?);
    assert_eq!([0, 1].map(|axis| heat.tick_labels(axis)), [0, 1].map(|axis| staircase.tick_labels(axis)));

    let rows = [(2, 0, 0, Some(Outcome::Win)), (2, 0, 1, Some(Outcome::Draw)), (4, 0, 1, None)];
    let panels = Picture::of(&sweep(rows, Ok)?.heat_map("x0", "x1", "x3")?.by("x2"));
    assert_mentions(&panels.0, &["#DCE8F5", "#F0B429", "no value"]);
    assert_eq!(panels.0.matches("win").count(), 1);
    let evens = sweep(1..=50, |n| Ok((2 * n, 0, n)))?.heat_map("x0", "x1", "x2")?;
    assert!(Picture::of(&evens).tick_labels(0).iter().all(|label| label.ends_with('0')));
    Ok(())
}
