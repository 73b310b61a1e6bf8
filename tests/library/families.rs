//! The built-in games' theorems, against their own solutions.

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

#[test]
fn a_built_in_game_has_the_theorem_of_its_text() -> Result<()> {
    let pairs = [
        (race(50, 1..=10).prove()?, "n, t -> n + k, t if 1 <= k <= 10\nwhere n <= t"),
        (subtraction(9, [1, 3, 4]).misere().prove()?, "n -> n - k if k in {1, 3, 4}\nmisere"),
        (attrition(9, 9).multiplier(2).prove()?, "a, b -> max(b - 2a, 0), a if a >= 1"),
        (nim([3, 4]).prove()?, "a, b -> a - k, b if k >= 1\na, b -> a, b - k if k >= 1"),
    ];
    for (theorem, text) in pairs {
        assert!(theorem.is_proved());
        assert_eq!(theorem.to_string(), Rules::new(text).prove()?.to_string());
    }
    Ok(())
}

#[test]
fn a_take_away_theorem_respects_every_option() -> Result<()> {
    for overshoot in [Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins] {
        for steps in ["2, 5", "2-5, 9"] {
            let steps: Steps = steps.parse()?;
            let (up, down) =
                (race(40, &steps).overshoot(overshoot), subtraction(40, &steps).overshoot(overshoot));
            for (up, down) in [(up.misere(), down.misere()), (up, down)] {
                let theorems = [up.prove()?, down.game().prove()?];
                let solutions = [up.solve()?, down.solve()?];
                for n in 0..=40 {
                    assert_eq!(theorems[0].outcome([n, 40])?, solutions[0].outcome(n)?, "{up}");
                    assert_eq!(theorems[1].outcome([n])?, solutions[1].outcome(n)?, "{down}");
                }
            }
        }
    }
    Ok(())
}

#[test]
fn the_other_theorems_agree_with_their_solutions() -> Result<()> {
    let (queen, heaps, bar) = (wythoff(12).misere(), nim([12, 12]).misere(), chomp(2, 12));
    let theorems = [queen.prove()?, heaps.prove()?, bar.prove()?];
    let (queen, heaps, bar) = (queen.solve()?, heaps.solve()?, bar.solve()?);
    for (a, b) in (0..=12).flat_map(|a| (0..=a).map(move |b| (a, b))) {
        assert_eq!(theorems[0].outcome([a, b])?, queen.outcome((a, b))?);
        assert_eq!(theorems[1].outcome([a, b])?, heaps.outcome(vec![a, b])?);
        if a > 0 {
            assert_eq!(theorems[2].outcome([a, b])?, bar.outcome(vec![a as u8, b as u8])?);
        }
    }
    Ok(())
}

#[test]
fn code_is_not_proved() {
    assert_refused(
        nim([3, 4]).ending(|heaps| (heaps[0] == 1).then_some(Outcome::Win)).prove(),
        &["Rules::new"],
    );
    assert_refused(tic_tac_toe().prove(), &["Rules::new"]);
    assert_refused(race(9, Steps::from_fn(|k| 2 * k)).prove(), &["from_fn"]);
    assert_refused(race(9, [0, 1]).prove(), &["step of 0"]);
    assert_refused(nim([1; 9]).prove(), &["1 to 8 heaps"]);
}

#[test]
fn misere_is_stored_with_wythoffs_game() -> Result<()> {
    let loaded: Wythoff =
        serde_json::from_str(&serde_json::to_string(&wythoff(5).misere()).unwrap()).unwrap();
    assert_mentions(&loaded, &["last counter loses"]);
    assert_refused(loaded.solve()?.grundy((1, 1)), &["misère"]);
    Ok(())
}
