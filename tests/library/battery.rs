//! Every view on every kind of game and of position. A view either works, or is among those that the
//! game is expected to refuse, with one sentence.

use crate::{assert_mentions, assert_refused, svg, widget_data};
use backsolve::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// The views that need a position to be one number, or two.
const ON_A_LINE: &str = "ladder worksheet answer_key";
const ON_A_GRID: &str = "staircase";

fn drawn(chart: Result<Chart>) -> Result<()> {
    let picture = svg(&chart?);
    assert!(picture.contains("<text") && !picture.contains("<b>"), "{picture:.500}");
    Ok(())
}

fn filled(table: Result<DataFrame>) -> Result<()> {
    assert!(table?.height() > 0);
    Ok(())
}

fn worded(text: Result<impl ToString>) -> Result<()> {
    let text = text?.to_string();
    assert!(text.ends_with('.') && !text.contains("1 positions") && !text.contains("1 moves"), "{text}");
    Ok(())
}

/// Checks that every index in the script's data points at something.
fn wired(widget: Result<Widget>) -> Result<()> {
    let data = widget_data(&widget?);
    if let Some(values) = data["pins"]["values"].as_array() {
        let options = data["pins"]["options"].as_array().unwrap();
        let parts = options.iter().flat_map(|moves| moves.as_array().unwrap());
        let largest =
            parts.flat_map(|heaps| heaps.as_array().unwrap()).filter_map(|heap| heap.as_u64()).max();
        assert!(options.len() == values.len() && largest < Some(values.len() as u64));
        return Ok(());
    }
    let list = |name: &str| data[name].as_array().unwrap();
    let is_below =
        |index: &serde_json::Value, name: &str| (index.as_u64().unwrap() as usize) < list(name).len();
    assert!(["moves", "notesAt", "notesOn"].iter().all(|name| list(name).len() == list("labels").len()));
    assert!(
        is_below(&data["start"], "labels") && list("notesAt").iter().all(|at| is_below(at, "positionNotes"))
    );
    for (name, target) in [("moves", "labels"), ("notesOn", "moveNotes")] {
        assert!(list(name).iter().flat_map(|each| each.as_array().unwrap()).all(|at| is_below(at, target)));
    }
    Ok(())
}

#[track_caller]
fn run<P: Clone>(game: Result<Solution<P>>, start: P, next: P, refused: &[&str]) {
    let game = game.unwrap();
    let line = [start.clone(), next];
    let views = [
        ("summary", worded(Ok(&game))),
        ("table", filled(game.table())),
        ("moves_table", filled(game.moves_table(start.clone()))),
        ("replay", worded(game.replay(start))),
        (
            "review",
            game.review(line.clone())
                .and_then(|review| filled(Ok(review.table())).and(drawn(Ok(review.chart())))),
        ),
        ("review_all", filled(game.review_all([line]))),
        (
            "counterexamples",
            filled(game.check_rule(|_| Outcome::Draw).and_then(|check| check.counterexamples())),
        ),
        ("ladder", drawn(game.ladder())),
        ("worksheet", drawn(game.worksheet())),
        ("answer_key", drawn(game.answer_key())),
        ("grundy_chart", drawn(game.grundy_chart())),
        ("staircase", drawn(game.staircase())),
        ("tree", drawn(game.tree())),
        ("tree_to", drawn(game.tree_to(1))),
        ("strategy_tree", drawn(game.strategy_tree())),
        ("play", wired(game.play())),
        ("reveal", wired(game.reveal())),
    ];
    let failed = BTreeSet::from_iter(views.iter().filter(|view| view.1.is_err()).map(|view| view.0));
    assert_eq!(failed, refused.iter().flat_map(|names| names.split(' ')).collect(), "{game:?}: {views:?}");
    for (_, result) in views.into_iter().filter(|view| view.1.is_err()) {
        assert_refused(result, &["; "]);
    }
}

/// A countdown from 4 by 1 or 2, with each number dressed as a position of another type.
#[track_caller]
fn countdown<P>(dress: fn(u8) -> P, refused: &[&str]) -> Solution<P>
where
    P: Clone + Eq + std::hash::Hash + Serialize + Send + Sync + 'static,
{
    let moves = move |position: P| {
        let left = (0..=4).find(|&left| dress(left) == position).unwrap();
        (left.saturating_sub(2)..left).map(dress)
    };
    let game = Game::new(dress(4), moves).solve();
    run(game.clone(), dress(4), dress(2), refused);
    game.unwrap()
}

#[test]
fn every_type_of_position() {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Heap(u8);
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Square {
        row: u8,
        column: i8,
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    enum Stage {
        Done,
        Left(u8),
    }
    let neither = [ON_A_LINE, ON_A_GRID, "grundy_chart"];
    countdown(|n| n, &[ON_A_GRID]);
    countdown(|n| i64::from(n) - 2, &[ON_A_GRID]);
    countdown(|n| u64::MAX - u64::from(n), &[ON_A_GRID]);
    countdown(|n| u128::MAX - u128::from(n), &neither);
    countdown(Heap, &[ON_A_GRID]);
    countdown(|n| [n], &[ON_A_GRID]);
    countdown(|n| (n, n / 2), &[ON_A_LINE]);
    countdown(|n| Square { row: n, column: -(n as i8) }, &[ON_A_LINE]);
    countdown(|n| (n, n % 2 == 0), &neither);
    countdown(|n| vec![1_u8; n.into()], &neither);
    countdown(|n| n.checked_sub(1), &neither);
    countdown(|n| "<b>".repeat(n.into()), &neither);
    countdown(|n| char::from(b'a' + n), &neither);
    countdown(|n| if n == 0 { Stage::Done } else { Stage::Left(n) }, &neither);
    countdown(|n| BTreeMap::from([("left".to_owned(), n)]), &neither);
    assert_mentions(countdown(|n| [[n, 0], [1, 2]], &neither), &["From [[4, 0], [1, 2]] the first player"]);
}

#[test]
fn every_kind_of_game() {
    let neither = [ON_A_LINE, ON_A_GRID, "grundy_chart"];
    let no_grundy = [ON_A_GRID, "grundy_chart"];
    for overshoot in [Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins] {
        run(race(9, [2, 5]).overshoot(overshoot).solve(), 0, 2, &[ON_A_GRID]);
        run(subtraction(9, [2, 5]).overshoot(overshoot).misere().solve(), 9, 4, &no_grundy);
    }
    run(race(9, [2, 5]).game().solve(), 0, 2, &[ON_A_GRID]);
    run(attrition(3, 4).solve(), (3, 4), (1, 3), &[ON_A_LINE, "grundy_chart"]);
    run(attrition(3, 4).game().solve(), (3, 4), (1, 3), &[ON_A_LINE]);
    run(wythoff(3).solve(), (3, 3), (1, 1), &[ON_A_LINE]);
    run(nim([1, 2, 2]).solve(), vec![1, 2, 2], vec![0, 2, 2], &neither);
    run(kayles([4]).solve(), vec![4], vec![1, 2], &[ON_A_LINE, ON_A_GRID]);
    run(chomp(2, 3).solve(), vec![3, 3], vec![3, 2], &neither);
    let corner = std::array::from_fn(|at| if at == 0 { 'X' } else { '.' });
    run(tic_tac_toe().solve(), ['.'; 9], corner, &[ON_A_LINE, ON_A_GRID, "grundy_chart tree"]);

    let ring = Game::new(0_u8, |n| if n == 3 { vec![] } else { vec![(n + 1) % 3] }).starts([3]);
    run(ring.solve(), 0, 1, &[ON_A_GRID, "grundy_chart tree"]);
    let climb = Game::new(0_u8, |n| [n + 1])
        .within(|n| n < 4)
        .starts([2])
        .ending(|n| (n == 9).then_some(Outcome::Win));
    run(
        climb.starts([9]).within(|n| n < 4 || n == 9).solve(),
        0,
        1,
        &[ON_A_GRID, "grundy_chart tree strategy_tree replay"],
    );
    let worded = Game::new(3_u8, |n| 0..n)
        .label(|n| format!("<b>{n}"))
        .move_names(|from, to| format!("<b>{}", from - to));
    run(worded.players(["<b>", "&"]).described("<b>").heaps(|n| vec![n.into()]).solve(), 3, 1, &[ON_A_GRID]);
}
