//! The report: each part, where it begins, and what it does with a part that it cannot have.

use super::{ENTRY, PIG};
use crate::assert_mentions;
use backsolve::prelude::*;

const STICKS: &str = "n -> n - k if 1 <= k <= 3";
const REROLL: &str = "
    players Ann
    go roll(3)
    roll(left):
        chance face from 1 to 9
        Ann chooses
            keep: pay face
            again if left > 1: go roll(left - 1)";

fn said(text: &str) -> String {
    Rules::new(text).report().unwrap().to_string()
}

fn page(rules: &Rules) -> String {
    let folder = tempfile::tempdir().unwrap();
    rules.report().unwrap().save(folder.path().join("report.html")).unwrap();
    std::fs::read_to_string(folder.path().join("report.html")).unwrap()
}

fn headings(page: &str) -> Vec<&str> {
    page.split("<h3>").skip(1).map(|rest| rest.split_once("</h3>").unwrap().0).collect()
}

#[test]
fn a_report_has_every_part_and_one_script() {
    let page = page(&Rules::new(format!("title <b>Sticks</b>\n{STICKS}\nstart 21")));
    let parts = ["The rules", "The answer", "The picture", "The theorem", "Play it", "Work it backwards"];
    assert_eq!(headings(&page), parts);
    assert_mentions(
        &page,
        &["<title>&lt;b&gt;Sticks", "loses from 0, 4, 8, 12, 16, 20", "Why this is a proof"],
    );
    assert_eq!([page.matches("<script>").count(), page.matches("application/json\">").count()], [1, 2]);
    assert!(!page.contains("<b>Sticks") && !page.contains("Left out"));
}

#[test]
fn with_no_start_a_race_begins_at_its_beginning_and_any_other_game_in_play() {
    let starts = [
        (STICKS, "From 30 "),
        ("n -> n + k if 1 <= k <= 10; where n <= 50", "From 0 the first player wins"),
        ("n -> n + k if k in {1, 2}; lose if n >= 9", "From 0 the second player wins"),
        ("n -> n * k if 2 <= k <= 9; lose if n >= 1000", "From 1 "),
        ("n, t -> n + k, t if 1 <= k <= 10; where n <= t", "From (0, 20) "),
        ("n -> n - 1; n -> n + 1 if n is odd; n -> 0", "From 30 "),
        ("n -> n - 1; lose if n <= 100", "From 120 "),
        ("a, b, c -> a - 1, b, c", "From (3, 4, 5) "),
    ];
    for (text, start) in starts {
        assert_mentions(said(text), &[start, "To begin elsewhere"]);
    }
    assert_mentions(said("n -> n + 1; where n <= 9; start 9"), &["From 9 the second player wins"]);
}

#[test]
fn the_picture_suits_the_game() {
    let pictures = [
        (Rules::new("a, b -> max(b - a, 0), a if a >= 1"), "24 of 24 columns agree with floor(N·φ)"),
        (Rules::new("a, b -> a - k, b - k if k >= 1"), "a grid of b by a"),
        (Rules::new("a, b, c -> a - 1, b, c"), "alt=\"The lost and the won positions"),
        (Rules::new(ENTRY), "the whole tree"),
        (Rules::new(PIG).set("goal", 8), "the best choice"),
        (Rules::new(REROLL), "the first 2 moves"),
    ];
    for (rules, description) in pictures {
        assert_mentions(page(&rules), &[description]);
    }
}

#[test]
fn proved_observed_and_unknown_are_kept_apart() {
    let standings = [
        ("n -> n - k if k is a power of 2", "A pattern, observed but not proved", "exactly when 3 divides n"),
        (
            "n -> n * k if 2 <= k <= 9; lose if n >= 1000",
            "A pattern, observed but not proved",
            "4 to 6, 56 to 111",
        ),
        ("n -> n - k if k is a square", "No theorem", "no pattern was found"),
        ("n -> n - k if k <= 3", "No theorem", "<code>and k &gt;= 1</code>"),
    ];
    for (text, heading, finding) in standings {
        let page = page(&Rules::new(text));
        assert_eq!(headings(&page)[3], heading);
        assert_mentions(&page, &[finding, "Not proved"]);
        assert!(!page.contains("Proved"), "{text}");
    }
}

#[test]
fn what_is_too_large_says_so_and_the_rest_is_shown() {
    let far = page(&Rules::new("n -> n - k if k >= 1; start 10^18"));
    assert_mentions(
        &far,
        &["the first player wins, by moving to 0", "follows from the theorem", "here it is from 30"],
    );
    assert!(!far.contains("Left out"));
    let unproved = page(&Rules::new("n -> n - k if k is a power of 3; start 10^18"));
    assert_mentions(
        unproved,
        &["The answer</h3><p><em>Left out.", "exactly when n is even", "here it is from 30"],
    );
    let wide = page(&Rules::new("players A; A chooses q from 0 to 200; pay q * (100 - q)"));
    assert_mentions(&wide, &["A gets 2500", "Left out.", "120 branches", "Play as A"]);
    assert_mentions(said("players A\ngo t\nt: gain 1; go t"), &["The answer: left out.", "A gains 1"]);
}

#[test]
fn a_mistake_is_an_error() {
    let mistakes = [
        ("n -> n -", "Line 1"),
        ("n -> n - 1 if n % k = 0 and k < n; start 10", "divides by 0"),
        ("n -> n * k if n > 0", "bound it"),
        ("players A\ngo t(2)\nt(n): gain 1 / n; go t(n - 1)", "divides by 0"),
    ];
    for (text, cure) in mistakes {
        assert_mentions(Rules::new(text).report().expect_err(text), &[cure]);
    }
}

#[test]
#[ignore = "three games of a million positions"]
fn growing_for_ever_is_a_mistake_and_being_large_is_not() {
    let endless = Rules::new("players A\ngo t(0)\nt(n): gain 1; go t(n + 1)").report().unwrap_err();
    assert_mentions(endless, &["Line 3", "^^^", "end the game on an earlier line"]);
    assert_mentions(Rules::new("n -> n + 1").report().unwrap_err(), &["add a `where` line"]);
    assert_mentions(
        Rules::new(PIG).set("goal", 1000).report().unwrap(),
        &["Here goal is 1000", "outgrows a report"],
    );
}
