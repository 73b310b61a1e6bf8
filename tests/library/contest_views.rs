//! The tree, the table of moves and the widgets of a contest.

use crate::{assert_mentions, assert_refused, svg, widget_data};
use backsolve::prelude::*;

fn entry() -> Result<ContestSolution<()>> {
    let reply = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
    Contest::tree(choose(0, [("stay out", pay([0, 2])), ("enter", reply)]))
        .players(["Entrant", "<b>"])
        .solve()
}

fn reasons(widget: &Widget) -> Vec<String> {
    let data = widget_data(widget);
    data["steps"].as_array().unwrap().iter().map(|step| step["reason"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_tree_is_the_textbooks_and_rolls_up_with_reasons() -> Result<()> {
    let picture = svg(&entry()?.tree()?);
    assert_mentions(&picture, &["Entrant", "&lt;b&gt;", "stay out", "(0, 2)", "(−1, −1)", "chosen"]);
    assert!(!picture.contains("just as good"));
    assert_eq!(
        reasons(&entry()?.reveal()?)[1..],
        ["After \"enter\": <b> prefers \"share\": 1 against −1.", "Entrant prefers \"enter\": 1 against 0."]
    );
    Ok(())
}

#[test]
fn gains_swaps_odds_and_ties_reach_the_tree() -> Result<()> {
    // Each player in turn may take 1 and pass on, or toss for 3 with odds of a third.
    let game = Contest::new(2_u8, |left| {
        let toss = chance([(1, pay([3, 0]).called("heads")), (2, pay([0, 0]))]);
        if left == 0 {
            pay([0, 0])
        } else {
            choose(0, [("take", gain([1, 0], swap(left - 1))), ("toss", toss)])
        }
    });
    let game = game.solve()?;
    // B's heads come after A has taken 1.
    assert_mentions(svg(&game.tree()?), &["B at 1", "heads: 1/3", "2/3", "(1, 3)", "(1, 1)", "just as good"]);
    assert_mentions(
        reasons(&game.reveal()?).join(" "),
        &["the average by its odds is (1, 1)", "For B, \"take\" and \"toss\" tie, at 1; \"take\" is played."],
    );
    assert_mentions(game.tree_to(1)?, &["the first move"]);
    Ok(())
}

#[test]
fn a_table_of_moves_gives_each_its_cost() -> Result<()> {
    let table = entry()?.moves_table(())?;
    let costs: Vec<f64> = table["cost"].f64()?.into_no_null_iter().collect();
    assert_eq!(costs, [1.0, 0.0]);
    assert_mentions(table, &["stay out", "worse", "best", "payoff_Entrant"]);
    Ok(())
}

#[test]
fn a_contest_too_large_for_a_view_says_what_would_fit() -> Result<()> {
    let walk = |end: u32| {
        let rule = move |at| {
            if at == end { pay([1]) } else { choose(0, [("on", goto(at + 1)), ("stop", pay([0]))]) }
        };
        Contest::new(0_u32, rule).solve()
    };
    assert_refused(walk(50_000)?.play(), &["50,001 positions", "about 40,000"]);
    walk(39_000)?.play()?;
    assert_mentions(walk(500)?.tree()?, &["the first 10 moves"]);
    assert_mentions(walk(500)?.tree_to(119)?, &["the first 119 moves"]);
    let wide = Contest::tree(choose(0, (0..121).map(|bid| (format!("bid {bid}"), pay([bid]))))).solve()?;
    assert_refused(wide.tree(), &["more than 120 branches"]);
    assert_refused(wide.reveal(), &["more than 120 branches"]);
    Ok(())
}

#[test]
fn a_line_of_the_tree_stops_where_it_repeats() -> Result<()> {
    let deuce = Contest::new(0_i8, |lead| match lead {
        2 => pay([1, 0]),
        -2 => pay([0, 1]),
        _ => chance([(3, goto(lead + 1)), (2, goto(lead - 1))]),
    });
    let deuce = deuce.solve()?;
    assert_mentions(deuce.tree()?, &["until it repeats"]);
    // The leaves, the two advantages, and deuce.
    assert_eq!(reasons(&deuce.reveal()?).len(), 4);
    assert!(!deuce.to_string().contains("tie"));
    Ok(())
}
