//! Every equilibrium of a file, against Gambit; and perfect outcomes against solving alone.

use crate::measure::{Timed, best_of, compare};
use backsolve::prelude::*;
use std::collections::BTreeSet;
use std::process::Command;

/// The taker decides once for each offer, so every plan is a strategy of its own in Gambit too.
fn ultimatum(coins: i32) -> Contest<()> {
    let reply = |given| choose(1, [("no", pay([0, 0])), ("yes", pay([coins - given, given]))]);
    Contest::tree(choose(0, (0..=coins).map(|given| (given, reply(given)))))
}

fn tic_tac_toe_as_a_contest() -> Contest<[char; 9]> {
    let solved = tic_tac_toe().solve().unwrap();
    Contest::new(['.'; 9], move |board| {
        let empty = Vec::from_iter((0..9).filter(|&square| board[square] == '.'));
        let mover = 1 - empty.len() % 2;
        match (
            solved.plays(board).unwrap() == 1 && solved.best_line(board).unwrap().len() == 1,
            solved.outcome(board).unwrap(),
        ) {
            (true, Outcome::Draw) => pay([0, 0]),
            (true, _) => pay(if mover == 0 { [-1, 1] } else { [1, -1] }),
            _ => choose(
                mover,
                empty.into_iter().map(|square| {
                    let mut next = board;
                    next[square] = ['X', 'O'][mover];
                    (square, goto(next))
                }),
            ),
        }
    })
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let python = folder.path().join("bin/python");
    assert!(Command::new("python3").args(["-m", "venv"]).arg(folder.path()).status().unwrap().success());
    assert!(
        Command::new(&python)
            .args(["-m", "pip", "install", "--quiet", "pygambit==17.0.0b2"])
            .status()
            .unwrap()
            .success()
    );
    let file = folder.path().join("game.efg");
    for coins in [6, 9] {
        ultimatum(coins).save_efg(&file).unwrap();
        let ours = best_of(3, || read_efg(&file).unwrap().solve().unwrap().equilibria().unwrap().height());
        let output =
            Command::new(&python).args(["-c", include_str!("equilibria.py")]).arg(&file).output().unwrap();
        let (seconds, answer) = serde_json::from_slice(&output.stdout).unwrap();
        compare(
            &format!("The equilibria of an ultimatum over {coins} coins"),
            &ours,
            "pygambit",
            &Timed { seconds, answer },
        );
    }

    tic_tac_toe_as_a_contest().save_efg(&file).unwrap();
    against_solving("an ultimatum over 10,000 coins", &ultimatum(10_000), &[10_000, 9_999]);
    against_solving("tic-tac-toe's whole tree", &read_efg(&file).unwrap(), &[0]);
}

fn against_solving<P>(name: &str, contest: &Contest<P>, first_payoffs: &[i64]) {
    let solving = best_of(3, || contest.solve().unwrap());
    let listing = best_of(3, || solving.answer.perfect_outcomes().unwrap());
    let found = listing.answer.columns()[0].f64().unwrap().iter().flatten().map(|payoff| payoff as i64);
    assert_eq!(BTreeSet::from_iter(found), first_payoffs.iter().copied().collect());
    println!(
        "  The perfect outcomes of {name}: {:.4} s, {:.1} times solving it",
        listing.seconds,
        listing.seconds / solving.seconds
    );
}
