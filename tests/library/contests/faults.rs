//! Unsound rules, each refused in a sentence that names the place.

use crate::assert_refused;
use backsolve::prelude::*;

type Rule = fn() -> Next<u32>;

/// A walk from 0 whose rule at 3 is `faulty`.
fn at_three(faulty: Rule) -> Result<ContestSolution<u32>> {
    let rule =
        move |at| if at == 3 { faulty() } else { choose(0, [("stop", pay([0, 0])), ("on", goto(at + 1))]) };
    Contest::new(0, rule).solve()
}

#[test]
fn an_unsound_rule_is_named_by_its_position() {
    let faults: [(Rule, &str); 10] = [
        (|| chance([(-1, pay([1, 0])), (2, pay([0, 1]))]), "weight of -1"),
        (|| chance([(f64::NAN, pay([1, 0]))]), "weight of NaN"),
        (|| chance([(0, pay([1, 0])), (0, pay([0, 1]))]), "add to 0"),
        (|| choose(0, (0..0).map(|name| (name, pay([1, 0])))), "nothing to choose"),
        (|| pay([1, 2, 3]), "one amount for each player"),
        (|| gain([1], pay([1, 2])), "one amount for each player"),
        (|| pay([f64::INFINITY, 0.0]), "an amount is inf"),
        (|| choose(2, [("go", pay([1, 0]))]), "player 2"),
        (|| choose(-1, [("go", pay([1, 0]))]), "player -1"),
        (|| choose(0, (0_u64..).map(|name| (name, pay([1, 0])))), "open range"),
    ];
    for (faulty, complaint) in faults {
        assert_refused(at_three(faulty), &[" 3", complaint]);
    }
    assert_refused(at_three(|| panic!("no such square")), &[" 3", "no such square"]);
}

#[test]
fn swap_needs_two_players() {
    let rule = |at| if at == 0 { swap(1) } else { pay([1, 2, 3]) };
    assert_refused(Contest::new(0_u8, rule).solve(), &["swap", "3 players"]);
}

#[test]
fn a_total_is_refused_only_if_best_play_makes_it_unbounded() {
    let wheel = |wage: i32| {
        Contest::new(0_u8, move |at| choose(0, [("quit", pay([5])), ("work", gain([wage], goto(1 - at)))]))
            .solve()
    };
    assert_refused(wheel(1), &["unbounded", "0 (\"work\") → 1 (\"work\") → 0"]);
    assert_eq!(wheel(-1).unwrap().payoffs(), [5.0]);
    assert_eq!(wheel(0).unwrap().payoffs(), [5.0]);
}

#[test]
fn runaway_rules_stop_at_the_limit() {
    let endless = Contest::new(0_u64, |at| choose(0, [("stop", pay([0])), ("on", goto(at + 1))]));
    assert_refused(endless.limit(1000).solve(), &["1,000 positions"]);
}

#[test]
fn the_bound_holds_on_a_chain_that_leaks_slowly() {
    let leak = Fraction::new(1, 1_000_000_000_000_u64);
    let rule =
        move |at: u32| chance([(leak.clone(), pay([at % 2])), (Fraction::from(1), goto((at + 1) % 50))]);
    let solution = Contest::new(0, rule).solve().unwrap();
    // Play stays with chance q = 1/(1 + leak), so it ends at an odd place with chance q/(1 + q) = 1/(2 + leak).
    super::games::assert_pays(&solution, &["1000000000000/2000000000001"]);
}

#[test]
fn floats_and_fractions_agree_when_a_tie_decides_whether_play_ends() {
    let standoff = Contest::new(0_u8, |at| match at {
        0 => choose(0, [("wait", goto(0)), ("resign", pay([0, 1])), ("pass", goto(1))]),
        _ => choose(1, [("pass", goto(0)), ("resign", pay([1, 0]))]),
    });
    super::games::assert_pays(&standoff.solve().unwrap(), &["0", "1"]);
}

#[test]
fn a_trap_that_best_play_avoids_does_not_call_for_fractions() {
    const LENGTH: u32 = 50_000;
    let walk = Contest::new(0_u32, |at| match at {
        0 => choose(0, [("trap", goto(1)), ("walk", goto(2))]),
        1 => gain([-1], goto(1)),
        LENGTH => pay([0]),
        _ => chance([(1, pay([1])), (1_000_002, goto(at + 1))]),
    });
    let never_paid = (1_000_002.0_f64 / 1_000_003.0).powi(LENGTH as i32 - 2);
    assert!((walk.solve().unwrap().payoffs()[0] - (1.0 - never_paid)).abs() < 1e-9);
}

#[test]
fn the_values_of_many_players_count_against_the_memory() {
    let crowd = Contest::new(0_u32, |at| choose(0, [("stop", pay([0; 1000])), ("on", goto(at + 1))]));
    assert_refused(crowd.solve(), &["memory"]);
}
