use super::picture::{Picture, Point};
use super::restyling::drawn;
use crate::{assert_mentions, assert_refused};
use backsolve::polars::df;
use backsolve::prelude::*;

const RED: &str = "#FF0000";
const BLUE: &str = "#0000FF";

fn painted(chart: Chart) -> Picture {
    Picture::of(&chart.colors([RED, BLUE]))
}

fn all_three(table: &DataFrame, x: &str, y: &str) -> Result<[Chart; 3]> {
    Ok([table.line_chart(x, y)?, table.bar_chart(x, y)?, table.scatter_chart(x, y)?])
}

/// The middle of the top of each upright bar, and of its bottom.
fn bar_ends(picture: &Picture, colour: &str) -> (Vec<Point>, Vec<Point>) {
    let top = picture.frame().0.1;
    let bars = picture.coloured("rect", colour).into_iter().filter(|bar| bar.number("y") >= top);
    let ends = bars.map(|bar| {
        let middle = bar.number("x") + bar.number("width") / 2.0;
        ((middle, bar.number("y")), (middle, bar.number("y") + bar.number("height")))
    });
    ends.unzip()
}

#[test]
fn dots_stand_where_the_ticks_say_at_every_scale() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(13);
    for (centre, spread) in [(0.0, 1.0), (5e-9, 1e-9), (1e6, 0.01), (-4e4, 3e4), (1e15, 1e14), (0.0, 1e200)] {
        let mut value = || centre + spread * (2.0 * random.f64() - 1.0);
        let points = Vec::from_iter((0..12).map(|_| (value(), value())));
        let picture = painted(sweep(points.clone(), Ok)?.scatter_chart("x0", "x1")?);
        picture.assert_reads(&picture.dots(RED), &points);
        assert!([0, 1].iter().all(|&axis| (3..=12).contains(&picture.ticks(axis).len())), "{centre}");
    }
    Ok(())
}

#[test]
fn whole_numbers_get_whole_ticks_even_near_the_top_of_u64() -> Result<()> {
    let picture = painted(sweep(0..3_u64, |n| Ok((n, u64::MAX - n)))?.line_chart("x0", "x1")?);
    assert_eq!(picture.tick_labels(0), ["0", "1", "2"]);
    assert_eq!(picture.tick_labels(1), [2, 1, 0].map(|less| (u64::MAX - less).to_string()));
    assert_eq!(painted(sweep([(7, 2)], Ok)?.bar_chart("x0", "x1")?).tick_labels(0), ["7"]);
    Ok(())
}

#[test]
fn a_line_runs_in_order_and_breaks_where_a_value_is_missing() -> Result<()> {
    let table = df!(
        "n" => [Some(2), Some(1), Some(3), Some(5), Some(4), None, Some(6)],
        "v" => [Some(4.0), Some(1.0), None, Some(2.0), Some(3.0), Some(9.0), Some(f64::INFINITY)],
    )?;
    let chart = table.line_chart("n", "v")?;
    assert_mentions(&chart, &["3 rows where n or v is missing"]);
    let picture = painted(chart);
    let lines = picture.coloured("polyline", RED);
    assert_eq!(lines.len(), 2);
    picture.assert_reads(&lines[0].points(), &[(1.0, 1.0), (2.0, 4.0)]);
    picture.assert_reads(&lines[1].points(), &[(4.0, 3.0), (5.0, 2.0)]);
    Ok(())
}

#[test]
fn a_crop_cuts_a_line_at_the_frame() -> Result<()> {
    let line = sweep([(0, 0), (10, 10), (20, 0)], Ok)?.line_chart("x0", "x1")?;
    let picture = painted(line.x_range(2..=19).y_range(0.0..=5.0));
    let lines = picture.coloured("polyline", RED);
    picture.assert_reads(&lines[0].points(), &[(2.0, 2.0), (5.0, 5.0)]);
    picture.assert_reads(&lines[1].points(), &[(15.0, 5.0), (19.0, 1.0)]);
    assert!(picture.dots(RED).is_empty());
    let squares = sweep(0..1000, |n| Ok((n, n * n)))?.line_chart("x0", "x1")?;
    assert_eq!(painted(squares.x_range(0..=10)).tick_labels(1).last(), Some(&"100"));
    Ok(())
}

#[test]
fn bars_start_from_zero_and_add_up_repeated_rows() -> Result<()> {
    let chart = sweep([(3, 50), (1, 40), (3, 20), (2, -10)], Ok)?.bar_chart("x0", "x1")?;
    assert_mentions(&chart, &["added up"]);
    let picture = painted(chart);
    let (tops, bottoms) = bar_ends(&picture, RED);
    picture.assert_reads(&tops, &[(1.0, 40.0), (2.0, 0.0), (3.0, 70.0)]);
    picture.assert_reads(&bottoms, &[(1.0, 0.0), (2.0, -10.0), (3.0, 0.0)]);

    let paired = painted(sweep([(1, 5, "b"), (1, 3, "a"), (2, 4, "b")], Ok)?.bar_chart("x0", "x1")?.by("x2"));
    paired.assert_reads(&bar_ends(&paired, RED).0, &[(0.8, 3.0)]);
    paired.assert_reads(&bar_ends(&paired, BLUE).0, &[(1.2, 5.0), (2.2, 4.0)]);
    Ok(())
}

#[test]
fn texts_keep_the_tables_order_and_stay_text() -> Result<()> {
    let table = sweep([("Zoë", 3), ("<b>", 1), ("Al", 2)], Ok)?;
    for chart in all_three(&table, "x0", "x1")? {
        assert_eq!(Picture::of(&chart).tick_labels(0), ["Zoë", "&lt;b&gt;", "Al"]);
    }
    let sideways = painted(table.bar_chart("x1", "x0")?);
    let ticks = sideways.ticks(1);
    assert!(ticks[0].0 == "Zoë" && ticks[0].1 < ticks[2].1);
    let longest = sideways.coloured("rect", RED)[0];
    assert!((sideways.read(0, longest.number("x") + longest.number("width")) - 3.0).abs() < 0.01);

    let class = sweep(0..30, |n| Ok((format!("student number {n}"), n)))?;
    let turned = Picture::of(&class.bar_chart("x0", "x1")?);
    assert_eq!(turned.texts().iter().filter(|text| text.starts_with("student number")).count(), 30);
    turned.assert_on_the_page();
    Ok(())
}

#[test]
fn series_come_in_order_and_nulls_have_their_own() -> Result<()> {
    let rows = [(1, 1, Some("heap 10")), (2, 4, None), (3, 9, Some("heap 2")), (4, 16, Some("heap 10"))];
    let chart = sweep(rows, Ok)?.lazy().scatter_chart("x0", "x1")?.by("x2");
    assert_mentions(&chart, &["heap 2, heap 10 and no value"]);
    let picture = painted(chart);
    picture.assert_reads(&picture.dots(RED)[1..], &[(3.0, 9.0)]);
    picture.assert_reads(&picture.dots(BLUE)[1..], &[(1.0, 1.0), (4.0, 16.0)]);
    let floats =
        df!("x" => [1, 2], "rate" => [0.1_f32, 0.05], "sum" => [0.1 + 0.2, 2.0], "flag" => [true, false])?;
    for (column, labels) in [("rate", "0.05 and 0.1."), ("sum", "0.3 and 2."), ("flag", "false and true.")] {
        assert_mentions(floats.line_chart("x", "x")?.by(column), &[labels]);
    }
    Ok(())
}

#[test]
fn awkward_columns_all_draw() -> Result<()> {
    let table = df!(
        "plain" => [1, 2, 3],
        "same" => [0.0, -0.0, 0.0],
        "huge" => [f64::MAX, -1e300, 1e300],
        "tiny" => [5e-324, 0.0, 1e-310],
        "close" => [1.0, 1.0 + f64::EPSILON, 1.0],
        "wide" => [0, 1 << 63, u64::MAX],
        "signed" => [i64::MIN, i64::MIN + 1, i64::MIN],
        "none" => [None::<f64>, None, Some(f64::NAN)],
    )?;
    let names = ["plain", "same", "huge", "tiny", "close", "wide", "signed", "none"];
    for rows in [0, 1, 3].map(|count| table.head(Some(count))) {
        for (x, y) in names.iter().flat_map(|&name| [(name, name), (name, "plain"), ("plain", name)]) {
            for chart in all_three(&rows, x, y)? {
                Picture::of(&chart.by(y)).assert_on_the_page();
            }
        }
    }
    for chart in all_three(&table, "huge", "huge")? {
        Picture::of(&chart.x_range(0.0..=1e-200).y_range(-1e-200..=1e-200)).assert_on_the_page();
    }
    assert_mentions(table.head(Some(0)).line_chart("plain", "same")?, &["no rows"]);
    Ok(())
}

#[test]
fn what_cannot_be_plotted_is_refused_with_the_cure() -> Result<()> {
    let table = race(30, 1..=3).solve()?.table()?;
    assert_refused(
        table.line_chart("positon", "remoteness"),
        &["\"positon\"", "position, outcome, remoteness"],
    );
    assert_refused(DataFrame::empty().bar_chart("x", "y"), &["nor any other"]);
    assert_refused(table.scatter_chart("position", "winning_moves"), &["several values in each row"]);
    assert_refused(table.bar_chart("outcome", "outcome"), &["group_by"]);
    let line = table.line_chart("position", "remoteness")?;
    assert_refused(drawn(line.by("who")), &["\"who\"", "choose from"]);
    assert_refused(drawn(line.by("position")), &["more than 24 values"]);
    Ok(())
}

#[test]
fn many_rows_make_a_small_file_that_keeps_a_lone_spike() -> Result<()> {
    const ROWS: u32 = 100_000;
    let mut random = fastrand::Rng::with_seed(5);
    let heights = (0..ROWS).map(|n| if n == 61_803 { 3.0 } else { random.f64() });
    let table = df!(
        "n" => Vec::from_iter(0..ROWS),
        "v" => Vec::from_iter(heights),
        "group" => Vec::from_iter((0..ROWS).map(|n| n % 24)),
    )?;
    let charts = all_three(&table, "n", "v")?;
    for chart in &charts {
        assert!(Picture::of(&chart.by("group")).0.len() < 2_000_000, "{chart}");
    }
    let highest = |points: Vec<Point>| points.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    let line = painted(charts[0].clone());
    line.assert_reads(&[highest(line.coloured("polyline", RED)[0].points())], &[(61_803.0, 3.0)]);
    let bars = painted(charts[1].clone());
    bars.assert_reads(&[highest(bar_ends(&bars, RED).0)], &[(61_803.0, 3.0)]);
    let dots = painted(charts[2].y_range(2..=4));
    dots.assert_reads(&dots.dots(RED), &[(61_803.0, 3.0)]);
    Ok(())
}

#[test]
fn dates_run_forwards_and_a_crop_that_could_mislead_says_so() -> Result<()> {
    let marks = df!("day" => ["2026-09-10", "2026-09-03"], "week" => [2, 1], "mark" => [6, 17]).unwrap();
    let picture = crate::svg(&marks.line_chart("day", "mark")?);
    assert!(picture.find("2026-09-03").unwrap() < picture.find("2026-09-10").unwrap());
    let bars = marks.bar_chart("day", "mark")?;
    assert!(bars.y_range(0..=10).to_string().contains("Some bars end outside"));
    assert!(!bars.y_range(0..=20).to_string().contains("Some bars end outside"));
    assert!(marks.scatter_chart("week", "mark")?.x_range(100..200).to_string().contains("No row lies"));
    Ok(())
}
