//! A contest's table, its simulation and its policy chart.

use super::games::{entry, gambler, pig};
use crate::{assert_mentions, assert_refused, svg};
use backsolve::prelude::*;

#[test]
fn the_table_has_a_row_for_each_position_in_order() -> Result<(), Box<dyn std::error::Error>> {
    let table = gambler(1).solve()?.table()?;
    assert_eq!(table.get_column_names(), ["position", "chooser", "best_choices", "played", "payoff_A"]);
    assert_eq!(table.height(), 101);
    assert_eq!((table["chooser"].str()?.get(0), table["played"].str()?.get(64)), (None, Some("11")));
    assert!((table["payoff_A"].f64()?.get(25).unwrap() - 0.16).abs() < 1e-12);
    assert_eq!(entry().solve()?.table()?["payoff_Incumbent"].f64()?.get(0), Some(1.0));
    Ok(())
}

#[test]
fn a_simulation_is_seeded_and_pays_what_is_expected() -> Result<(), Box<dyn std::error::Error>> {
    let solution = pig(10).solve()?;
    let games = solution.simulate(20_000, 7)?;
    assert_eq!(games, solution.simulate(20_000, 7)?);
    assert_ne!(games, solution.simulate(20_000, 8)?);
    let wins: f64 = games["payoff_A"].f64()?.into_no_null_iter().sum();
    // Four standard errors.
    assert!((wins / 20_000.0 - solution.payoffs()[0]).abs() < 0.013, "{wins}");
    assert_refused(solution.simulate(u64::MAX, 7), &["5,000,000"]);
    Ok(())
}

#[test]
fn a_simulated_game_that_cannot_end_is_marked() -> Result<(), Box<dyn std::error::Error>> {
    let idle = Contest::new(0_u8, |at| {
        if at == 0 { gain([2], goto(1)) } else { choose(0, [("pay", pay([-1])), ("wait", goto(1))]) }
    });
    let games = idle.solve()?.simulate(1, 0)?;
    assert_eq!((games["payoff_A"].f64()?.get(0), games["ended"].bool()?.get(0)), (Some(2.0), Some(false)));
    Ok(())
}

#[test]
fn a_policy_is_charted_by_up_to_three_coordinates() -> Result<()> {
    assert_mentions(svg(&gambler(1).solve()?.policy_chart()?), &["position", "best choice"]);
    assert_mentions(svg(&pig(50).solve()?.policy_chart()?), &["roll", "hold", "of the 49 values of turn"]);
    assert_refused(entry().solve()?.policy_chart(), &["use tree()"]);
    let raise = |at: [u8; 4], axis: usize| {
        (axis, goto(std::array::from_fn(|other| at[other] + u8::from(other == axis))))
    };
    let four = Contest::new([0_u8; 4], move |at| {
        if at.contains(&2) { pay([1]) } else { choose(0, (0..4).map(|axis| raise(at, axis))) }
    });
    assert_refused(four.solve()?.policy_chart(), &["vary in 4"]);
    Ok(())
}

#[test]
fn a_policy_may_have_words_among_its_numbers() -> Result<()> {
    fn best_is<P>(bid: usize) -> Next<P> {
        let names = ["1", "2", "3", "pass"];
        choose(0, names.map(|name| (name, pay([u8::from(name == names[bid])]))))
    }
    let by_number = Contest::new(0, best_is).starts(1..4);
    let by_word = Contest::new("0", |bid| best_is(bid.parse().unwrap_or(3))).starts(["1", "2", "none"]);
    let by_both = Contest::new((0, false), |(bid, _)| best_is(bid)).starts([(1, true), (3, false)]);
    assert_mentions(svg(&by_number.solve()?.policy_chart()?), &["\npass\n"]);
    assert_mentions(svg(&by_word.solve()?.policy_chart()?), &["\npass\n", "\nnone\n"]);
    assert_mentions(svg(&by_both.solve()?.policy_chart()?), &["\npass\n", "\ntrue\n"]);
    Ok(())
}

#[test]
fn rows_are_in_the_order_of_their_numbers_however_those_are_wrapped() -> Result<()> {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    enum Stage {
        Offer(i32),
    }
    let texts =
        |table: DataFrame| Vec::from_iter(table[0].str().unwrap().iter().flatten().map(str::to_owned));
    let bids = Contest::new(None, |_: Option<u32>| pay([0])).starts([Some(10), Some(2), Some(1)]);
    assert_eq!(texts(bids.solve()?.table()?), ["None", "Some(1)", "Some(2)", "Some(10)"]);
    let offers = Contest::new(Stage::Offer(10), |_| pay([0])).starts([Stage::Offer(9), Stage::Offer(-1)]);
    assert_eq!(texts(offers.solve()?.table()?), ["Offer(-1)", "Offer(9)", "Offer(10)"]);
    Ok(())
}
