//! Whole outputs, so that any change to what users see shows as a difference.
//! After a change that is meant, `INSTA_UPDATE=always cargo test snapshots` stores them anew.

use crate::{svg, widget_data};
use backsolve::prelude::*;
use insta::assert_snapshot;

fn told(result: Result<impl ToString>) -> String {
    result.map_or_else(|error| format!("Error: {error}"), |value| value.to_string())
}

fn csv(table: DataFrame) -> String {
    let folder = tempfile::tempdir().unwrap();
    table.save_csv(folder.path().join("table.csv")).unwrap();
    std::fs::read_to_string(folder.path().join("table.csv")).unwrap()
}

/// Every view of a game, or the error that it gives. `slip` is a legal move from `start`.
fn snapshot<P: Clone>(name: &str, game: &Solution<P>, start: P, slip: P) {
    let review = game.review([start.clone(), slip.clone()]);
    let words = [
        ("summary", game.to_string()),
        ("replay", told(game.replay(start.clone()))),
        ("plays", told(game.plays(start.clone()))),
        ("sum", told(game.sum([start.clone(), slip.clone()]))),
        ("strategy", told(game.check_strategy(|_| slip.clone()))),
        ("rule", told(game.check_rule(|_| Outcome::Win))),
        ("pattern", told(game.pattern())),
        ("Grundy pattern", told(game.grundy_pattern())),
        ("Grundy values", told(game.grundy_values())),
        ("frontier", told(game.frontier())),
        (
            "losing pairs",
            told(game.losing_sequences().map(|(smaller, larger)| format!("{smaller}\n{larger}"))),
        ),
        ("review", told(review.clone())),
        ("review's table", told(review.clone().map(|review| csv(review.table())))),
        ("table", told(game.table().map(csv))),
        ("moves", told(game.moves_table(start).map(csv))),
        ("play", told(game.play().map(|widget| widget_data(&widget)))),
        ("reveal", told(game.reveal().map(|widget| widget_data(&widget)))),
    ];
    let charts = [
        ("ladder", game.ladder()),
        ("worksheet", game.worksheet()),
        ("staircase", game.staircase()),
        ("Grundy chart", game.grundy_chart()),
        ("tree", game.tree()),
        ("review", review.map(|review| review.chart())),
        ("pattern", game.pattern().and_then(|pattern| pattern.chart())),
    ];
    let section = |(heading, text): (&str, String)| format!("## {heading}\n{}\n\n", text.trim_end());
    assert_snapshot!(name, words.map(section).concat());
    let drawn = charts.map(|(heading, chart)| section((heading, told(chart.map(|chart| svg(&chart))))));
    assert_snapshot!(format!("{name}_charts"), drawn.concat());
}

#[test]
fn built_in_games() -> Result<()> {
    snapshot("race", &race(5, 1..=3).solve()?, 0, 2);
    snapshot("misere_heap", &subtraction(7, [2, 5]).misere().overshoot(Overshoot::Loses).solve()?, 7, 5);
    snapshot("attrition", &attrition(3, 4).solve()?, (3, 4), (1, 3));
    snapshot("wythoff", &wythoff(2).solve()?, (2, 2), (2, 0));
    Ok(())
}

#[test]
fn games_of_ones_own() -> Result<()> {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Word {
        letters: String,
        is_open: bool,
    }
    let word = |letters: &str| Word { letters: letters.to_owned(), is_open: !letters.is_empty() };
    let shorter =
        move |now: Word| Vec::from_iter((1..=now.letters.len().min(2)).map(|cut| word(&now.letters[cut..])));
    snapshot("words", &Game::new(word("<a&b"), shorter).named("Cut <b>").solve()?, word("<a&b"), word("&b"));
    let wander = Game::new(3_i8, |n| if n == 4 { vec![3, 4] } else { vec![n + 1, n - 1] });
    let wander = wander.ending(|n| (n == -1).then_some(Outcome::Loss)).starts([6]).within(|n| n < 7);
    snapshot("cycles_and_a_cut_off", &wander.solve()?, 3, 4);
    Ok(())
}

#[test]
fn figures() -> Result<()> {
    let plot = attrition(8, 12).solve()?.staircase()?;
    assert_snapshot!("overlay", svg(&plot.beside(&plot.overlay(&Sequence::beatty(Surd::PHI, 8)))));
    let pairs = (1..=4).flat_map(|target| (1..=2).map(move |most| (target, most)));
    let table =
        sweep(pairs, |(target, most)| Ok((target, most, race(target, 1..=most).solve()?.outcome(0)?)))?;
    assert_snapshot!("heat_map", svg(&table.heat_map("x0", "x1", "x2")?));
    Ok(())
}

#[test]
fn errors() {
    let errors = [
        told(race(50, 0..=3).solve()),
        told(subtraction(5, Vec::new()).solve()),
        told(subtraction(50, Steps::from_fn(|k| 9 / k)).solve()),
        told(subtraction(u64::MAX, Steps::squares()).solve()),
        told(attrition(0, 9).solve()),
        told(wythoff(u64::MAX).solve()),
        told(race(50, [1]).solve().and_then(|game| game.outcome(51))),
        told(Game::new((1, 2), |_| None).columns(["x"]).solve()),
        told(Game::new(10_i64, |n| [n - 1]).limit(100).solve()),
        told(Game::new(10_u32, |n| [n.strict_sub(3)]).solve()),
        told(Game::new(0_u64, |_| None).starts(0..).solve()),
        told("1, 3\n4, NA".parse::<Sequence>()),
        told("1 1\n2\n3 4".parse::<Sequence>()),
        told("1-1,500".parse::<Steps>()),
    ];
    assert_snapshot!(errors.join("\n"));
}
