//! Theorems about random rules, against a solver that is given the same rules as closures.

use super::positions;
use backsolve::prelude::*;

/// A line of moves: take `fixed`, plus k times `scaled`, for each k in a range.
#[derive(Clone)]
struct Line {
    fixed: [i64; 2],
    scaled: [i64; 2],
    most: Option<i64>,
    swaps: bool,
    only_if_even: bool,
}

impl Line {
    fn random(random: &mut fastrand::Rng) -> Self {
        let scaled = random.choice([[1, 0], [0, 1], [1, 1], [2, 0], [2, -1]]).unwrap();
        let fixed = [random.i64(0..3), random.i64(0..2)];
        let most = (random.u8(..4) > 0).then(|| random.i64(1..4));
        Self { fixed, scaled, most, swaps: random.u8(..8) == 0, only_if_even: random.u8(..6) == 0 }
    }

    fn text(&self) -> String {
        let mut targets = [0, 1]
            .map(|axis| format!("{} - {} - {} * k", ["a", "b"][axis], self.fixed[axis], self.scaled[axis]));
        targets.rotate_left(self.swaps.into());
        let most = self.most.map_or(String::new(), |most| format!(" <= {most}"));
        let parity = if self.only_if_even { " and b % 2 = 0" } else { "" };
        format!("a, b -> {} if 1 <= k{most}{parity}\n", targets.join(", "))
    }

    fn moves(&self, from: [i64; 2]) -> impl Iterator<Item = [i64; 2]> {
        let most =
            if self.only_if_even && from[1] % 2 == 1 { 0 } else { self.most.unwrap_or(from[0] + from[1]) };
        let to = move |k| {
            let mut to = [0, 1].map(|axis| from[axis] - self.fixed[axis] - self.scaled[axis] * k);
            to.rotate_left(self.swaps.into());
            to
        };
        (1..=most).map(to).filter(|to| to[0] >= 0 && to[1] >= 0)
    }
}

/// Compares theorems with the solver below `side`, and returns how many were proved.
fn compare(seed: u64, rounds: usize, side: u64, most_lines: usize) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut proved = 0;
    for _ in 0..rounds {
        let lines = Vec::from_iter((0..random.usize(1..=most_lines)).map(|_| Line::random(&mut random)));
        let misere = random.u8(..4) == 0;
        let goal = random.bool().then(|| random.i64(1..6));
        let mut text: String = lines.iter().map(Line::text).collect();
        text += &goal.map_or(String::new(), |goal| format!("lose if a + b = {goal}\n"));
        text += if misere { "misere" } else { "" };

        let starts = positions(2, side).map(|position| [position[0] as i64, position[1] as i64]);
        let game =
            Game::new([0, 0], move |from| Vec::from_iter(lines.iter().flat_map(|line| line.moves(from))))
                .ending(move |[a, b]| (Some(a + b) == goal).then_some(Outcome::Loss))
                .starts(starts);
        let plain = if misere { game.misere() } else { game }.solve().unwrap();
        let truth = |position: &[u64]| plain.outcome([position[0] as i64, position[1] as i64]).unwrap();

        let rules = Rules::new(&text);
        let small = rules.game([11, 11]).solve().unwrap();
        for position in positions(2, 12) {
            assert_eq!(
                small.outcome([position[0], position[1]]).unwrap(),
                truth(&position),
                "{text} at {position:?}"
            );
        }
        let least_even_error = positions(2, side)
            .filter(|position| (truth(position) == Outcome::Loss) != (position[0] % 2 == 0))
            .min_by_key(|position| position[0].max(position[1]));
        assert_eq!(rules.prove_that("a is even").unwrap().counterexample(), least_even_error, "{text}");

        let theorem = rules.prove().unwrap();
        if !theorem.is_proved() {
            continue;
        }
        proved += 1;
        for position in positions(2, side) {
            assert_eq!(
                theorem.outcome(&position).unwrap(),
                truth(&position),
                "{text} at {position:?}: {theorem}"
            );
        }
    }
    proved
}

#[test]
fn theorems_about_random_rules_agree_with_the_solver() {
    assert_eq!(compare(1, 8, 100, 2), 8);
}

#[test]
#[ignore = "a minute or so"]
fn theorems_about_many_random_rules_agree_with_the_solver_far_out() {
    assert!(compare(2, 30, 300, 3) >= 22);
}
