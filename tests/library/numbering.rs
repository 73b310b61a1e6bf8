//! The packed index and the table of ids, on positions of every shape, against a plain recursion.

use backsolve::prelude::*;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};

/// Positions that differ only in `hidden` have the same hash, and so the same packed index.
#[derive(Clone, PartialEq, Eq, Serialize)]
struct Colliding {
    shown: u64,
    hidden: u64,
}

impl Hash for Colliding {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.shown.hash(hasher);
    }
}

/// Its variants feed a hasher different numbers of fields.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
enum Mixed {
    Level(u64),
    Apart(u64, u64),
}

type Pair = (u64, u64);

fn wins(from: Pair, moves: &impl Fn(Pair) -> Vec<Pair>, known: &mut HashMap<Pair, bool>) -> bool {
    if let Some(&answer) = known.get(&from) {
        return answer;
    }
    let lost_successors = moves(from).into_iter().filter(|&next| !wins(next, moves, known)).count();
    known.insert(from, lost_successors > 0);
    lost_successors > 0
}

/// Solves seeded games on pairs, with each pair disguised as a `P`.
fn assert_agrees<P: Clone + Eq + Hash + Serialize + Send + Sync + 'static>(disguise: fn(Pair) -> P) {
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = (random.u64(20..70), random.u64(20..70));
        let steps = Vec::from_iter(
            (0..random.usize(3..50))
                .map(|index| (index as u64 % 2 + random.u64(..4), 1 - index as u64 % 2 + random.u64(..4))),
        );
        let moves = move |(x, y): Pair| {
            Vec::from_iter(steps.iter().filter_map(|step| x.checked_sub(step.0).zip(y.checked_sub(step.1))))
        };
        let mut known = HashMap::new();
        wins(start, &moves, &mut known);

        let pairs: HashMap<P, Pair> = known.keys().map(|&pair| (disguise(pair), pair)).collect();
        let game = Game::new(disguise(start), move |from| moves(pairs[&from]).into_iter().map(disguise));
        let solution = game.solve().unwrap();
        assert_eq!(solution.positions(), known.len() as u128);
        for (pair, is_won) in known {
            assert_eq!(
                solution.outcome(disguise(pair)).unwrap() == Outcome::Win,
                is_won,
                "seed {seed}, at {pair:?}"
            );
        }
        assert!(solution.outcome(disguise((start.0 + 1, 0))).is_err());
    }
}

#[test]
fn every_shape_of_position_gets_the_same_answers() {
    assert_agrees(|(x, y)| [x as u8, y as u8]);
    assert_agrees(|(x, y)| (30 - x as i32, -(y as i8)));
    assert_agrees(|(x, y)| (u64::MAX - x, (1 << 63) + 30 - y));
    assert_agrees(|(x, y)| x << 40 | y);
    assert_agrees(|(x, y)| Colliding { shown: x, hidden: y });
    assert_agrees(|(x, y)| if x == y { Mixed::Level(x) } else { Mixed::Apart(x, y) });
    assert_agrees(|(x, y)| [vec![x as u16], vec![1; y as usize]].concat());
    assert_agrees(|(x, y)| format!("{x} {y}"));
}
