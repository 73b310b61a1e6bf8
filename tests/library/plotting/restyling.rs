use super::picture::Picture;
use crate::{assert_mentions, assert_refused, svg};
use backsolve::prelude::*;

/// Saves the chart, and checks that a refusal leaves no file.
pub fn drawn(chart: Chart) -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let result = chart.save(folder.path().join("chart.svg"));
    assert_eq!(folder.path().join("chart.svg").exists(), result.is_ok());
    result
}

/// Each with whether it has axes.
fn every_kind() -> Result<Vec<(Chart, bool)>> {
    let small = race(9, 1..=3).solve()?;
    let duel = attrition(12, 20).solve()?;
    let table = small.table()?;
    let grid = sweep(0..24, |n| Ok((n % 2, n % 3, n / 6, n)))?;
    Ok(vec![
        (small.ladder()?, false),
        (small.answer_key()?, false),
        (small.tree_to(2)?, false),
        (race(4, 1..=3).solve()?.tree()?, false),
        (small.pattern()?.chart()?, false),
        (duel.staircase()?, true),
        (duel.staircase()?.overlay(&duel.pattern()?), true),
        (duel.pattern()?.chart()?, true),
        (small.review([0, 2, 5, 6])?.chart(), true),
        (nim([1, 2]).solve()?.review([vec![1, 2], vec![1, 0]])?.chart(), true),
        (small.grundy_chart()?, true),
        (wythoff(4).solve()?.grundy_chart()?, true),
        (grid.heat_map("x0", "x1", "x3")?.by("x2"), true),
        (table.line_chart("position", "remoteness")?, true),
        (table.bar_chart("position", "remoteness")?.by("outcome"), true),
        (table.scatter_chart("position", "outcome")?, true),
        (small.ladder()?.beside(&duel.staircase()?), true),
    ])
}

#[test]
fn every_kind_takes_a_heading_a_size_and_colours() -> Result<()> {
    for (chart, has_axes) in every_kind()? {
        let before = svg(&chart);
        for (width, height) in [(1200, 630), (100, 100), (10_000, 100), (300, 4000)] {
            let restyled =
                chart.title("<Mine>").subtitle("A & B").size(width, height).colors(["#123456", "#ABC"]);
            let picture = Picture::of(&restyled);
            assert_eq!(picture.size(), (width.into(), height.into()), "{chart}");
            assert_mentions(&picture.0, &["\n&lt;Mine&gt;\n", "\nA &amp; B\n", "#123456"]);
            picture.assert_on_the_page();
        }
        let labelled = chart.x_label("across").y_label("upwards");
        if has_axes {
            assert_mentions(svg(&labelled), &["\nacross\n", "\nupwards\n"]);
        } else {
            assert_refused(drawn(labelled), &["no axes", "x_label"]);
        }
        assert_eq!(svg(&chart), before);
    }
    Ok(())
}

#[test]
fn a_heading_replaces_the_old_one_and_an_empty_one_takes_no_room() -> Result<()> {
    let ladder = race(9, 1..=3).solve()?.ladder()?;
    let titled = Picture::of(&ladder.title("First").title("Two\nlines"));
    assert_eq!(titled.texts()[..2], ["Two", "lines"]);
    assert!(!titled.texts().contains(&"Race to 9") && titled.texts()[2].starts_with("Two players"));
    assert!(Picture::of(&ladder.title("").subtitle("")).size().1 < Picture::of(&ladder).size().1 - 40.0);
    assert!(
        Picture::of(&ladder.title("word ".repeat(60) + "end"))
            .texts()
            .iter()
            .any(|line| line.ends_with("end"))
    );
    assert!(Picture::of(&ladder.title("word ".repeat(9999))).texts()[3].ends_with('…'));
    Ok(())
}

#[test]
fn colours_go_in_the_order_of_the_legend_and_writing_stays_readable() -> Result<()> {
    let plot = attrition(12, 20).solve()?.staircase()?;
    let swapped =
        svg(&plot).replace("#F8766D", "A").replace("#00BFC4", "#F8766D").replace("\"A\"", "\"#00BFC4\"");
    assert_eq!(svg(&plot.colors(["#00bfc4", " #f8766d"])), swapped);
    let dark = Picture::of(&plot.colors(["Navy"]));
    assert_eq!(Vec::from_iter(dark.coloured("text", "#FFFFFF").iter().map(|text| text.text())), ["A wins"]);
    assert_mentions(&dark.0, &["#000080", "#00BFC4"]);

    let overlaid =
        Picture::of(&plot.colors(["white", "light grey", "red"]).overlay(&Sequence::new(1, [1, 3, 4])));
    // Three terms, and the legend's key.
    assert_eq!(overlaid.dots("#FF0000").len(), 4);
    let ladder = Picture::of(&race(9, 1..=3).solve()?.ladder()?.colors(["red", "blue"].iter().cycle()));
    // Stations at 1, 5 and 9, and seven other positions.
    assert_eq!((ladder.coloured("rect", "#FF0000").len(), ladder.dots("#0000FF").len()), (3 + 1, 7 + 1));
    Ok(())
}

#[test]
fn a_cropped_staircase_is_the_staircase_of_the_smaller_game() -> Result<()> {
    let small = attrition(30, 60).solve()?.staircase()?;
    let cropped = attrition(700, 1200).solve()?.staircase()?.x_range(..31).y_range(-5.0..=60.5);
    assert_eq!(svg(&cropped), svg(&small));
    let golden = Sequence::beatty(Surd::PHI, 100);
    assert_eq!(svg(&cropped.overlay(&golden)), svg(&small.overlay(&golden)));
    assert_eq!(svg(&small.overlay(&golden).x_range(11..=20)), svg(&small.x_range(11..=20).overlay(&golden)));
    assert_mentions(small.x_range(11..=20).overlay(&golden), &["10 of 10 columns agree"]);

    let high = Game::new((u64::MAX, 9_u64), |(x, y)| (y > 0).then(|| (x - 1, y - 1))).solve()?.staircase()?;
    assert_eq!(Picture::of(&high.x_range(u64::MAX..=u64::MAX)).tick_labels(0), [u64::MAX.to_string()]);
    Ok(())
}

#[test]
fn ladders_and_points_crop_too() -> Result<()> {
    let fifty = race(50, 1..=10).solve()?;
    assert_mentions(fifty.ladder()?.x_range(10..=30), &["loses from 17, 28, among those shown"]);
    assert!(!Picture::of(&fifty.worksheet()?.x_range(..20)).texts().contains(&"20"));
    let stems = Picture::of(&subtraction(99, 1..=3).solve()?.grundy_chart()?.x_range(5..=7));
    // The legend's key is drawn last.
    stems.assert_reads(&stems.dots("#123F73")[..3], &[(5.0, 1.0), (6.0, 2.0), (7.0, 3.0)]);
    assert_eq!(stems.dots("#123F73").len(), 4);
    Ok(())
}

#[test]
fn a_figure_hands_options_to_the_charts_that_can_take_them() -> Result<()> {
    let ladder = race(9, 1..=3).solve()?.ladder()?;
    let plot = attrition(12, 20).solve()?.staircase()?;
    assert_eq!(svg(&ladder.beside(&plot).y_range(1..=9)), svg(&ladder.beside(&plot.y_range(1..=9))));
    assert_eq!(Picture::of(&plot.size(400, 300).above(&ladder.size(500, 200))).size(), (500.0, 500.0));
    let figure = ladder.above(&plot).title("Both").size(900, 900).overlay(&Sequence::beatty(Surd::PHI, 12));
    assert_mentions(svg(&figure), &["\nBoth\n", "\nRace to 9\n", "12 of 12 columns"]);
    assert_refused(drawn(ladder.beside(&ladder).y_label("up")), &["no axes"]);
    let nested = (0..40).fold(ladder.clone(), |figure, _| figure.beside(&ladder).size(2000, 600));
    assert_eq!(Picture::of(&nested).size(), (2000.0, 600.0));
    Ok(())
}

#[test]
#[expect(clippy::reversed_empty_ranges)]
fn a_mistaken_option_is_one_error_when_the_chart_is_saved() -> Result<()> {
    let game = race(9, 1..=3).solve()?;
    let plot = attrition(12, 20).solve()?.staircase()?;
    let line = game.table()?.line_chart("position", "outcome")?;
    for colour in ["", "#12345", "#+12345", "#ééé", "blurple", "a\nb"] {
        assert_refused(drawn(plot.colors(["red", colour])), &["not a known colour"]);
    }
    let mistakes = [
        (plot.colors([""; 0]), "colours is empty"),
        (plot.size(0, 600), "0 by 600"),
        (plot.size(u32::MAX, u32::MAX), "100 to 10,000"),
        (plot.x_range(9..=1), "x_range 9..=1 is empty"),
        (plot.y_range(3..3), "y_range 3..3 is empty"),
        (plot.x_range(0.0..=f64::NAN), "not a finite number"),
        (plot.x_range(f64::NEG_INFINITY..1.0), "not a finite number"),
        (plot.x_range(13..), "runs from 1 to 12"),
        (plot.x_range(1.2..=1.8), "holds none"),
        (plot.by("a"), "Only a table's chart"),
        (line.x_range(3..=3), "no length"),
        (line.y_range(0..=1), "\"outcome\" holds no numbers"),
        (line.overlay(&Sequence::new(1, [1])), "Only a staircase"),
        (game.ladder()?.y_range(0..=1), "no vertical axis"),
        (game.tree_to(1)?.x_range(0..=1), "no axis"),
        (game.worksheet()?.colors(["red"]), "no colours"),
        (game.review([0, 1])?.chart().y_range(0..=1), "y_range cannot"),
    ];
    for (chart, cause) in mistakes {
        assert_refused(drawn(plot.above(&chart.title("Later")).size(800, 800)), &[cause]);
        assert_refused(drawn(chart), &[cause]);
    }
    Ok(())
}

#[test]
fn a_chart_can_cross_threads() {
    fn check<T: Send + Sync>(value: T) -> T {
        value
    }
    let chart = check(sweep(0..3, |n| Ok((n, n))).unwrap().line_chart("x0", "x1").unwrap());
    assert_eq!(std::thread::spawn(move || chart.to_string()).join().unwrap(), "A line chart of x1 by x0.");
}
