//! Each mistake gets its line, a mark and a cure.

use super::{ENTRY, PIG};
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

/// Asserts the line, the text over the mark, and part of the sentence.
#[track_caller]
fn assert_marked(error: &Error, line: usize, marked: &str, cure: &str) {
    let error = error.to_string();
    let [sentence, excerpt, mark] = Vec::from_iter(error.lines())[..] else { panic!("{error}") };
    let over: String =
        excerpt.chars().zip(mark.chars()).filter(|pair| pair.1 == '^').map(|pair| pair.0).collect();
    assert!(
        sentence.starts_with(&format!("Line {line}: ")) && sentence.contains(cure) && over == marked,
        "{error}"
    );
}

#[test]
fn a_mistake_in_a_contest_is_marked() {
    let mistakes = [
        ("A chooses\n    l: pay 1, 0\n  r: pay 0, 1", 4, "r: pay 0, 1", "indent matches no line"),
        ("A chooses\nl: pay 1, 0", 2, "A chooses", "indented"),
        ("chance\nboom (2/3): pay 1, 0", 2, "chance", "indented"),
        ("A chooses\n  l: pay 1, 0\nr: pay 0, 1", 4, "r: pay 0, 1", "indent this line"),
        ("A chooses\n  l: pay 1, 0\n    r: pay 0, 1", 4, "r: pay 0, 1", "opens no block"),
        ("A chooses\n  l:\n  pay 1, 0", 3, "l:", "indent the lines"),
        ("A chooses\n  l: pay 1, 0\n  B chooses\n    r: pay 0, 1", 4, "B chooses", "an option"),
        ("A chooses\n  l pay 1, 0", 3, "l pay 1, 0", "a colon"),
        ("pay 1, 0\npay 0, 1", 3, "pay 0, 1", "check its indent"),
        ("pay 1", 2, "pay 1", "one for A and one for B"),
        ("pay", 2, "pay", "0 payoffs"),
        ("pay 1 2", 2, "2", "a comma"),
        ("pay 0,5, 1", 2, "pay 0,5, 1", "3 payoffs"),
        ("pay $5, 1", 2, "$", "remove it"),
        ("Cy chooses k in {1}\npay k, 0", 2, "Cy", "use A or B"),
        ("player(3) chooses k in {1}\npay k, 0", 2, "3", "from 1 to 2"),
        ("go trun(1)\nturn(n): pay n, 0", 2, "trun(1)", "use turn"),
        ("go turn(1, 2)\nturn(n): pay n, 0", 2, "turn(1, 2)", "each of turn(n)"),
        ("go turn(1)\nturn(n): pay N, 0", 3, "N", "write `n`"),
        ("go turn(1)\nturn(n)\n  pay n, 0", 2, "turn(1)", "`turn(n):`"),
        ("turn(n): pay n, 0", 1, "A, B", "go turn(0)"),
        ("A chooses\n  l: pay 1, 0\n  r: gain 0, 1", 4, "gain 0, 1", "has not ended"),
        ("go t(1)\nt(n):\n  if n = 0: pay 1, 0", 4, "if n = 0: pay 1, 0", "at t(1), play passes"),
        ("go t(1)\nt(n): swap t(n)", 3, "swap t(n)", "never ends"),
        ("go t(2)\nt(n):\n  gain 1 / n, 0\n  go t(n - 1)", 4, "1 / n", "at t(0), `1 / n` divides by 0"),
        ("pay 0^-1, 0", 2, "0^-1", "divides by 0"),
        ("pay sqrt(2), 0", 2, "sqrt(2)", "floor(sqrt"),
        ("A chooses q in {1}\npay q(3 - q), 0", 3, "q", "write * for a product"),
        ("A chooses q in {1}\npay 1/2q, 0", 3, "1/2q", "two ways"),
        ("A chooses q in {1-3}\npay q, 0", 2, "1-3", "{1 to 3}"),
        ("A chooses q from 3 to 1\npay q, 0", 2, "A chooses q from 3 to 1", "nothing to pick"),
        ("A chooses q from 1 to 3 by 0\npay q, 0", 2, "A chooses q from 1 to 3 by 0", "step of 0"),
        ("A chooses left or right\npay 1, 0", 2, "left or right", "on the lines below"),
        ("chance\n  x (0.4): pay 1, 0\n  y (0.06): pay 0, 1", 2, "chance", "add to 0.46"),
        ("chance\n  x (1/3): pay 1, 0\n  y: pay 0, 1", 4, "y: pay 0, 1", "no weight"),
        ("chance\n  boom 2/3: pay 1, 0\n  bust 1/3: pay 0, 1", 3, "boom 2/3: pay 1, 0", "no weight"),
        ("chance\n  30%: pay 1, 0\n  70%: pay 0, 1", 3, "30%: pay 1, 0", "no weight"),
        ("chance\n  p: pay 1, 0\n  1 - p: pay 0, 1", 3, "p: pay 1, 0", "no weight"),
        ("chance\n  1: pay 1, 0\n  2 to 6: pay 0, 1", 3, "1: pay 1, 0", "no weight"),
        ("Nature chooses k in {1}\npay k, 0", 2, "Nature", "`chance`"),
        ("chance\n  x (1): pay 1, 0\n  y (0.3): pay 0, 1", 2, "chance", "add to 1.3"),
        ("chance\n  x (2): pay 1, 0\n  y (-1): pay 0, 1", 4, "-1", "below 0"),
        ("chance c in {0, 1}\nif c = 1: let x = 2\npay x, 0", 4, "x", "without its `let`"),
        ("let q = 3\nA chooses q from 0 to 2\npay q, 0", 3, "A chooses q from 0 to 2", "is a parameter"),
        ("if 1: pay 1, 0", 2, "1", "a condition is needed"),
        ("pay 1, 0 if 2 > 1", 2, "if", "put the condition first"),
    ];
    for (body, line, marked, cure) in mistakes {
        let error = Rules::new(format!("players A, B\n{body}")).contest().solve().expect_err(body);
        assert_marked(&error, line, marked, cure);
    }
}

/// Each text has a mistake, whose message holds the cure's words; the replacement does what they say.
#[test]
fn a_cure_works_when_it_is_followed() {
    let cures = [
        ("chance w in {0, 10}\ngo end\nend: pay w, 0", "`end(w):`", ("end", "end(w)"), "5, 0"),
        (
            "let x = 2\npay sqrt(x), 0",
            "floor(sqrt(x * 10^12)) / 10^6",
            ("sqrt(x)", "floor(sqrt(x * 10^12)) / 10^6"),
            "1414213/1000000, 0",
        ),
        (
            "A chooses k from 0 to 9 if k = 1, 3, 4\npay k, 0",
            "`k in {1, 3, 4}`",
            ("= 1, 3, 4", "in {1, 3, 4}"),
            "4, 0",
        ),
        ("A chooses\n  l: gain 1, 0", "with `pay`", ("1, 0", "1, 0\n     pay 0, 0"), "1, 0"),
        ("A chooses\n    l: pay 1, 0\n  r: pay 0, 1", "line it up", ("\n  r", "\n    r"), "1, 0"),
        ("pay 1", "one for A and one for B", ("1", "1, 0"), "1, 0"),
        ("Cy chooses k in {1}\npay k, 0", "use A or B", ("Cy", "B"), "1, 0"),
        ("go trun(1)\nturn(n): pay n, 0", "use turn", ("trun", "turn"), "1, 0"),
        (
            "A chooses\n  l: pay 1, 0\n  r: gain 2, 1",
            "say what follows, with `pay`",
            ("2, 1", "2, 1; pay 0, 0"),
            "2, 1",
        ),
        (
            "go t(2)\nt(n):\n  gain 1 / n, 0\n  go t(n - 1)",
            "`if n = 0: …`",
            ("  gain", "  if n = 0: pay 0, 0\n  gain"),
            "3/2, 0",
        ),
        (
            "go t(0)\nt(round):\n  gain 1, 0\n  go t(round + 1)",
            "`if round = 20: pay 0, 0`",
            ("  gain", "  if round = 20: pay 0, 0\n  gain"),
            "20, 0",
        ),
        (
            "chance\n  hit: pay 1, 0\n  miss 2/3: pay 0, 1",
            "`miss (2/3): …`",
            ("hit: pay 1, 0\n  miss 2/3", "hit (1/3): pay 1, 0\n  miss (2/3)"),
            "1/3, 2/3",
        ),
    ];
    for (body, cure, (wrong, right), payoffs) in cures {
        let rules = |body: &str| Rules::new(format!("players A, B\n{body}"));
        assert_mentions(rules(body).contest().limit(1000).solve().expect_err(body), &["Line ", "^", cure]);
        assert_eq!(super::payoffs(&rules(&body.replace(wrong, right))), payoffs);
    }
}

#[test]
fn a_mistake_in_moves_is_marked() {
    let mistakes = [
        ("n -> n - 1 if n % k = 0 and k < n", 1, "n % k", "divides by 0"),
        ("n -> n - 1\nlose if floor(6 / n) = 2", 2, "6 / n", "divides by 0 at 0"),
        ("n -> n - 1 if n^(n^n) % 7 = 1", 1, "n -> n - 1 if n^(n^n) % 7 = 1", "past the limit"),
        ("n -> n - k if k is a power of b", 1, "b", "`let b = 3`"),
        ("let Most = 3\nn -> n - k if 1 <= k <= most", 2, "most", "only in case"),
        ("let a = 2; let b = 3\nn -> a/b * n", 2, "a/b * n", "floor"),
        ("let low = 1; let high = 3\nn -> n - k if k in {low-high}", 2, "low-high", "{1 to 3}"),
        ("let n = 21\nn -> n - 1", 2, "n", "`start`"),
        ("let m = 3 from 9 to 1\nn -> n - m", 1, "3 from 9 to 1", "smaller end first"),
        ("let m = 3\nlet m = 4\nn -> n - m", 2, "4", "has a value already"),
        ("n -> n - 1\nstart 1, 2", 2, "1, 2", "a position has 1"),
        ("n -> n - 1\nstart n = 21", 2, "n = 21", "only a number for each of n"),
        ("a b -> b a", 1, "a b", "commas between them"),
        ("n -> n - 1\nstart -1", 2, "-1", "whole numbers from 0"),
        ("A chooses\n  left: pay 1", 1, "A chooses", "`players Ann, Bo`"),
    ];
    for (text, line, marked, cure) in mistakes {
        assert_marked(&Rules::new(text).game([9]).solve().expect_err(text), line, marked, cure);
    }
    assert_refused(
        Rules::new("n -> n * k if n > 0").game([3]).solve(),
        &["Line 1", "choices of k", "k <= 10"],
    );
    assert_refused(Rules::new("n -> n + k; lose if n >= 30").game([3]).solve(), &["choices of k"]);
    assert_refused(Rules::new("n -> n + 2^k").game([3]).solve(), &["Line 1", "choices of k"]);
}

#[test]
fn the_wrong_kind_names_the_right_call() {
    assert_refused(Rules::new(ENTRY).game([3]).solve(), &[".contest()"]);
    assert_refused(Rules::new(ENTRY).prove(), &[".contest()"]);
    assert_refused(Rules::new("a, b -> b, a - 1").contest().solve(), &[".game([20, 20])"]);
    assert_mentions(Rules::new(PIG).stage("turn(1)").unwrap_err(), &["turn(mine, yours, stake)"]);
}

#[test]
fn what_grows_without_bound_is_refused() {
    let endless =
        Rules::new("players A\ngo t(0, 0)\nt(a, b):\n  A chooses\n    stop: pay a\n    on: go t(a + 1, b)");
    assert_marked(
        &endless.contest().limit(5000).solve().unwrap_err(),
        6,
        "go t(a + 1, b)",
        "end the game on an earlier line",
    );
    let nested =
        (1..=50).fold(String::new(), |text, depth| format!("{text}{}if 1 = 1:\n", " ".repeat(depth)));
    let explosions = [
        ("pay 9^9^9".to_owned(), "10,000 digits"),
        ("pay 10^300".to_owned(), "10^199"),
        ("go t(2)\nt(n): gain 0; go t(n * n)".to_owned(), "10,000 digits"),
        ("A chooses k from 0 to 10^18\npay k".to_owned(), "2,000,000 branches"),
        ("chance k from 1 to 6\n".repeat(30) + "pay k", "2,000,000 branches"),
        (format!("pay {}1{}", "(".repeat(5000), ")".repeat(5000)), "20 deep"),
        ("if 1 = 1: ".repeat(1500) + "pay 1", "40 deep"),
        (nested, "40 deep"),
        ("gain 1\n".repeat(600), "500 steps"),
    ];
    for (body, limit) in explosions {
        let error = Rules::new(format!("players A\n{body}")).contest().solve().unwrap_err().to_string();
        assert!(error.starts_with("Line ") && error.contains(limit) && error.len() < 700, "{error}");
    }
    assert_eq!(
        super::payoffs(&Rules::new(format!(
            "players A\n{}pay 0{}",
            "chance k in {1}\n".repeat(499),
            "+1".repeat(4000)
        ))),
        "4000"
    );
}
