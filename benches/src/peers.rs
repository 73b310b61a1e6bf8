//! Subtraction games and Pig, against other libraries.

use crate::heaps::{HEAP, STEP_SETS, grundy_value};
use crate::measure::{Timed, best_of, compare};
use crate::pig;
use cgt::short::impartial::games::subtraction::Sub;
use ogs::Solver;

/// OpenSpiel cannot finish a much larger game.
const PIG_GOAL: u32 = 20;

pub fn run() {
    for steps in STEP_SETS {
        let (work, ours) = grundy_value(steps);
        compare(&work, &ours, "cgt", &best_of(3, || by_cgt(steps)));
        compare(&work, &ours, "ogs", &best_of(3, || by_ogs(steps)));
    }
    let ours = best_of(3, || pig::solve(PIG_GOAL)).map(|solved| pig::chance_of(&solved));
    compare(&format!("Pig to {PIG_GOAL}"), &ours, "OpenSpiel", &by_open_spiel(PIG_GOAL));
}

fn by_cgt(steps: [u64; 5]) -> u64 {
    let game = Sub::new(steps.iter().map(|&step| step as u32).collect());
    game.grundy_sequence().nth(HEAP as usize).unwrap().value().into()
}

fn by_ogs(steps: [u64; 5]) -> u64 {
    let digits: String = (1..=steps[4]).map(|step| if steps.contains(&step) { '3' } else { '0' }).collect();
    let mut values = ogs::NaiveSolver::<()>::new(format!("0.{digits}").parse().unwrap());
    values.nth(HEAP as usize).unwrap().into()
}

fn by_open_spiel(goal: u32) -> Timed<u64> {
    let mut python = std::process::Command::new("python3");
    let output = python.args(["-c", include_str!("pig.py"), &goal.to_string()]).output().expect("python3");
    assert!(
        output.status.success(),
        "This needs `pip install open_spiel cvxpy`: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let (seconds, chance) = serde_json::from_slice(&output.stdout).expect("the script's answer");
    Timed { seconds, answer: pig::in_ten_millionths(&chance) }
}
