//! Theorems from rules as text, and how long it takes to give up on an open problem.

use crate::known::{KNOWN, OPEN};
use crate::measure::{best_of, once, peak_megabytes};
use backsolve::prelude::*;

pub fn run() {
    for known in KNOWN {
        let timed = best_of(3, || Rules::new(known.rules).prove().unwrap());
        assert!(
            timed.answer.is_proved() && timed.answer.to_string().contains(known.sentence),
            "{}",
            timed.answer
        );
        println!("  {}: {:.3} s", known.name, timed.seconds);
    }
    for (name, rules) in OPEN {
        let timed = once(|| Rules::new(rules).prove().unwrap());
        assert!(!timed.answer.is_proved(), "{}", timed.answer);
        println!("  {name}, left open: {:.1} s", timed.seconds);
    }
    if let Some(megabytes) = peak_megabytes() {
        println!("  the peak of this process so far: {megabytes:.0} MB");
    }
}
