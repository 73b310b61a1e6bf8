//! Text as it is typed or pasted, and mistakes in it.

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

fn lost(rules: &str) -> Vec<[u64; 2]> {
    Rules::new(rules).game([7, 7]).solve().unwrap().losing().unwrap()
}

#[test]
fn every_spelling_gives_the_same_game() {
    let plain = lost("a, b -> a - 2 * k, b if k >= 1 and k != 2\na, b -> a, b - 1\nwhere a <= 6\nmisere");
    let spellings = [
        "\u{feff}a,b->a-2k,b if k>=1 and k!=2\r\na,b->a,b-1\r\nwhere a<=6\r\nmisere\r\n",
        "a, b → a − 2 × k, b\tif k\u{a0}≥\u{a0}1 and k ≠ 2\ra, b → a, b – 1\rwhere a ≤ 6\rmisère",
        "# heaps\nMisere\n\nWhere 6 >= a # no more\n(a, b) -> (a - k * 2, b) IF k > 0 && !(k == 2)\n(x, y) -> (x, y - 1)",
        "a, b -> a - 2(k + 1), b if k not in {1}; a, b -> (a), -(1 - b); where a < 7; misere;",
        "a, b -> a - take - take, b\u{200b} if take = 1 or 2 < take\u{2028}a, b -> a, k if k + 1 = b\nwhere a mod 100 < 7\nmisere",
    ];
    for spelling in spellings {
        assert_eq!(lost(spelling), plain, "{spelling}");
    }
}

#[test]
fn a_mistake_gets_its_line_a_mark_and_a_cure() {
    let error = Rules::new("\n    a, b -> b, a - 1\n\ta, b -> a, b - k*/a if k >= 1").prove().unwrap_err();
    let lines = Vec::from_iter(error.to_string().lines().map(str::to_owned));
    assert_mentions(&lines[0], &["Line 2: `/` is not expected", "put a number"]);
    assert_eq!(lines[1..], ["    a, b -> a, b - k*/a if k >= 1", "                     ^"]);
}

#[test]
fn what_could_be_misread_is_refused() {
    let mistakes = [
        ("n -> n / 0", "divide by 1 or more"),
        ("a, b -> a, b - ka if k >= 1", "`ka` is not part of the position"),
        ("n -> N - 1", "only in case"),
        ("n -> n - k if k in {1,000}", "no commas"),
        ("n -> n - 1e3", "plain digits"),
        ("n -> n - 0x10", "plain digits"),
        ("n -> n - 1 000", "`000`"),
        ("n -> n - 1.5", "whole numbers"),
        ("n -> 1/2 * n", "divide last"),
        ("n -> n - k if 1 <= k <= n * (1/2)", "divide last"),
        ("n -> n - 1; lose if n + 1 mod 4 = 0", "add brackets"),
        ("a, b -> a - 1, b; b, a -> b - 1, a", "write `a, b` before"),
        ("n -> n - k if k in 1..3", "1 <= k <= 10"),
        ("n -> n - k if k = 1 or 2", "k in {1, 2}"),
        ("n -> n - k where k > 0", "write `if`"),
        ("n -> n - k if k > 0, k < 3", "`and`"),
        ("n -> n - k if", "missing at the end"),
        ("n => n - 1", "write ->"),
        ("n - 1", "no `->`"),
        ("n ->", "each side"),
        ("n, 0 -> n, 0", "`0` is not a name"),
        ("n, n -> n, n", "named twice"),
        ("a, b -> a - 1", "a position has 2 (a, b)"),
        ("a, b -> a - 1, b\nn -> n - 1", "Line 2"),
        ("n -> n - 1\nwhere k > 0", "use n"),
        ("n -> n - 1\nwin n = 0", "put `if`"),
        ("n -> (n - 1", "put `)`"),
        ("n -> |n - 1|", "abs("),
        ("n -> log(n, 2)", "not a function"),
        ("n -> floor(phi * n)", "in a claim"),
        ("n -> n - 1 // one", "#"),
        ("# nothing\nmisere", "no move"),
    ];
    for (rules, cure) in mistakes {
        let rules = Rules::new(rules);
        let error = rules.prove().unwrap_err();
        assert_mentions(&error, &[cure]);
        assert_eq!(rules.game([3]).solve().unwrap_err(), error);
    }
}

#[test]
fn limits_are_named() {
    assert_refused(Rules::new("n -> n - 1\n".repeat(101)).prove(), &["limit is 100"]);
    assert_refused(Rules::new("#".repeat(20_001)).prove(), &["20,000 characters"]);
    let past_limits = [
        (format!("n -> {}n{}", "(".repeat(5000), ")".repeat(5000)), "20 deep"),
        (format!("n -> {}n", "-".repeat(5000)), "20 deep"),
        (format!("n -> n if {}n > 0", "not ".repeat(3000)), "20 deep"),
        (format!("n -> n{}", "/2".repeat(5000)), "at most 32"),
        ("a,b,c,d,e,f,g,h,i -> a,b,c,d,e,f,g,h,i".to_owned(), "limit of 8 numbers"),
        ("n -> a+b+c+d+e+f+g+h+i".to_owned(), "limit of 8 other letters"),
        ("n -> n - 18446744073709551616".to_owned(), "2^64"),
        ("n -> 9999 * (9999 * n)".to_owned(), "1,000,000"),
        ("n -> n - 99^99".to_owned(), "too large"),
    ];
    for (rules, limit) in past_limits {
        let error = Rules::new(rules).prove().unwrap_err().to_string();
        assert!(error.contains(limit) && error.len() < 600, "{error}");
    }
}

#[test]
fn the_rules_are_said_in_words() {
    assert_eq!(
        Rules::new("n, t -> n + k, t if 1 <= k <= 10\nwhere n <= t").to_string(),
        "A position is (n, t), in whole numbers from 0 up, where n ≤ t. From (n, t) you may move to (n + k, t), \
         for any k with 1 ≤ k ≤ 10. A player with no move loses."
    );
    assert_mentions(Rules::new("n -> n - k if 1 <= k <= n / 2"), &["Division rounds down."]);
}

#[test]
fn fuzzed_text_is_read_or_refused() {
    let pieces = Vec::from_iter(
        "a b k -> , , + - * / % ^ ( ) ( ) { } = < >= != 0 1 2 7 18446744073709551615 1000000 if where win lose misere and or not in \
         is even divides mod ≡ xor phi min( max( abs( floor( sqrt( lowest( power( columns( fibonacci ; # \n \r é φ ≤ \u{0} \u{301} 𝒳"
            .split(' '),
    );
    let seeds = [
        "a , b -> max( b - 2 * a , 0 ) , k / 2 if 1 <= k < a % 7 or not k in { 1 , 2 } ; where a >= 0",
        "a xor b = floor( phi * ( a - b ) ) or power( 2 , b )",
    ];
    let rounds = std::env::var("BACKSOLVE_FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(15);
    let mut readable = 0;
    for round in 0..rounds {
        let mut words = Vec::from_iter(seeds[round % 2].split(' '));
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..words.len());
            words.splice(
                at..at + random.usize(..2),
                random.choice(&pieces).copied().filter(|_| random.u8(..4) > 0),
            );
        }
        let text = words.join(if random.u8(..8) == 0 { "" } else { " " });
        // No position is allowed, so a claim is read and compiled, and little else is done.
        let message = match round % 2 {
            0 => Rules::new(&text).to_string(),
            _ if round % 200 == 1 => Rules::new("a, b -> b, a; where a < 0")
                .prove_that(&text)
                .map_or_else(|error| error.to_string(), |theorem| theorem.to_string()),
            _ => Rules::new("a, b -> b, a")
                .prove_that(format!("{} , ,", text.replace('#', "")))
                .unwrap_err()
                .to_string(),
        };
        assert!(message.len() < 1000 && !message.contains('\0'), "{text:?}: {message}");
        readable += usize::from(message.starts_with("A position"));
    }
    assert!(readable > rounds / 100);
}
