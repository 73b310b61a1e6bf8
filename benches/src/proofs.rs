//! Theorems from rules as text, and how long it takes to give up on an open problem.

use crate::known::{KNOWN, OPEN};
use crate::measure::{best_of, once, peak_megabytes};
use backsolve::prelude::*;

const FOR_EVERY_M: [(&str, &str); 6] = [
    ("Take 1 to m", "n, m -> n - k, m if 1 <= k <= m"),
    ("Take a to b, misère", "n, a, b -> n - k, a, b if a <= k <= b; where 1 <= a <= b; misere"),
    ("Take 1 to m except j", "n, m, j -> n - k, m, j if 1 <= k <= m and k != j; where 1 <= j <= m"),
    ("Race to t by 1 to s", "n, t, s -> n + k, t, s if 1 <= k <= s; where n <= t"),
    ("The same, misère", "n, t, s -> n + k, t, s if 1 <= k <= s; where n <= t; misere"),
    (
        "Take 1 to m from one of three heaps",
        "a, b, c, m -> a - k, b, c, m if 1 <= k <= m; a, b, c, m -> a, b - k, c, m if 1 <= k <= m
        a, b, c, m -> a, b, c - k, m if 1 <= k <= m",
    ),
];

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
    for (name, rules) in FOR_EVERY_M {
        let timed = best_of(3, || Rules::new(rules).prove().unwrap());
        assert!(timed.answer.formula().is_some(), "{}", timed.answer);
        println!("  {name}: {:.3} s", timed.seconds);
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
