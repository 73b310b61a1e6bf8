//! Games on two numbers.

use crate::measure::{Timed, best_of, compare};
use backsolve::prelude::*;
use igs::solver::def::DefSimpleGameSolver;
use igs::solver::{Solver, SolverForSimpleGame, StatsCollector};
use std::collections::HashMap;

type Square = (u64, u64);

fn moves((x, y): Square) -> impl Iterator<Item = Square> {
    let both = (1..=x.min(y)).map(move |k| (x - k, y - k));
    (1..=x).map(move |k| (x - k, y)).chain((1..=y).map(move |k| (x, y - k))).chain(both)
}

fn board(side: u64) -> impl Iterator<Item = Square> {
    (0..=side).flat_map(move |x| (0..=side).map(move |y| (x, y)))
}

pub fn run() {
    let work = "Wythoff's moves as a closure, 400 by 400";
    let ours = best_of(5, || Game::new((400, 400), moves).solve().unwrap().losing().unwrap());
    compare(work, &ours, "recursion over HashMap", &best_of(3, || by_recursion(400)));
    compare(work, &ours, "functools.cache", &by_python(400));

    let ours = best_of(9, || {
        let solution = Game::new((80, 80), moves).solve().unwrap();
        board(80).map(|square| solution.grundy(square).unwrap()).collect::<Vec<_>>()
    });
    let theirs = best_of(9, || {
        let mut solver = Solver::new(&Wythoff, HashMap::new(), (), (), ());
        board(80).map(|square| solver.nimber_def(square).into()).collect()
    });
    compare("its Grundy values, 80 by 80", &ours, "igs", &theirs);

    let ours = best_of(5, || attrition(10_000, 10_000).solve().unwrap().frontier().unwrap().terms());
    compare(
        "Attrition's frontier, 10,000 by 10,000",
        &ours,
        "playing out each start",
        &best_of(1, || by_playing_out(10_000)),
    );
}

/// It stops at the first winning move, as anyone would write it.
fn by_recursion(side: u64) -> Vec<Square> {
    fn wins(square: Square, known: &mut HashMap<Square, bool>) -> bool {
        if let Some(&answer) = known.get(&square) {
            return answer;
        }
        let answer = moves(square).any(|next| !wins(next, known));
        known.insert(square, answer);
        answer
    }
    let mut known = HashMap::new();
    board(side).filter(|&square| !wins(square, &mut known)).collect()
}

fn by_python(side: u64) -> Timed<Vec<Square>> {
    let output = std::process::Command::new("python3")
        .args(["-c", include_str!("wythoff.py"), &side.to_string()])
        .output()
        .expect("python3");
    let (seconds, answer) = serde_json::from_slice(&output.stdout).expect("the script's answer");
    Timed { seconds, answer }
}

fn by_playing_out(side: u64) -> Vec<u64> {
    let first_wins = |mut mover: u64, mut other: u64| {
        let mut is_first = true;
        while other > mover {
            (mover, other, is_first) = (other - mover, mover, !is_first);
        }
        is_first
    };
    let greatest: Vec<u64> =
        (1..=side).map(|a| (1..=side).filter(|&b| first_wins(a, b)).max().unwrap_or(0)).collect();
    greatest.into_iter().take_while(|&b| b < side).collect()
}

struct Wythoff;

impl igs::game::Game for Wythoff {
    type Position = Square;
    type NimberSet = [u64; 4];

    fn moves_count(&self, &(x, y): &Square) -> u16 {
        (x + y + x.min(y)) as u16
    }

    fn initial_position(&self) -> Square {
        (80, 80)
    }
}

impl igs::game::SimpleGame for Wythoff {
    type Successors<'s> = std::vec::IntoIter<Square>;
    type HeuristicallyOrderedSuccessors<'s> = std::vec::IntoIter<Square>;

    fn successors(&self, &square: &Square) -> Self::Successors<'_> {
        moves(square).collect::<Vec<_>>().into_iter()
    }

    fn successors_in_heuristic_ordered(&self, square: &Square) -> Self::Successors<'_> {
        self.successors(square)
    }

    fn solver_with_stats<'s, S: 's + StatsCollector>(
        &'s self,
        stats: S,
    ) -> Box<dyn SolverForSimpleGame<Game = Self, StatsCollector = S> + 's> {
        Box::new(igs::solver::dedicated::DefSolver {
            solver: Solver::new(self, HashMap::new(), (), (), stats),
        })
    }
}
