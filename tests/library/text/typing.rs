//! Text as people type it.

use super::{ENTRY, payoffs, solved};
use crate::assert_mentions;
use backsolve::prelude::*;

#[test]
fn every_spelling_gives_the_same_contest() {
    let spellings = [
        "Players Entrant, Incumbent\r\nENTRANT CHOOSES:\r\n\tStay out: Pay 0, 2\r\n\tEnter:\r\n\t\tincumbent Chooses\r\n\t\t\tFight: PAY −1, –1\r\n\t\t\tShare: pay (+1, 1)",
        "\u{feff}Title: “Entry: a threat”\nplayers: “New firm” and Société Générale\n\nnew  firm chooses # first\n\u{a0}\u{a0}“stay out: for good”: pay 0, 2\n  \"see if it fights\": Socie\u{301}te\u{301} Générale chooses\n     don’t share: pay -1, -1\n     share: pay 2 × 0.5, 1",
        "players A, B\n    let my prize = 50%\n    go Second Round(2)\n    second round(head start):\n        B chooses k in {0, 1} if k ≠ 0\n        if k ≥ 1: pay my prize · head start, k²\n        otherwise: pay 0, 0",
        "players A, B\nchance n in {2}\nif n = 0: pay 0, 0\nelif n = 1: pay 0, 1\nElse If n = 2: pay 1, 1\nelse: pay 0, 2",
        "players A, B; chance x in {0, 0, 3}; pay x, 1",
        "players Pay, Chance\nlet win = 1\nChance chooses\n  title fight: pay 0, 0\n  players strike: Pay chooses\n    go: pay win, win",
    ];
    for spelling in spellings {
        assert_eq!(payoffs(&Rules::new(spelling)), "1, 1", "{spelling}");
    }
}

#[test]
fn the_numbers_of_a_move_may_have_spaces_and_accents_in_their_names() -> Result<()> {
    let rules = Rules::new(
        "Let most taken = 3
        left heap, café 2 → left heap − k, café 2 IF 1 ≤ k ≤ most taken
        Where café 2 = 0",
    );
    assert_eq!(rules.game([9, 0]).solve()?.losing()?, [[0, 0], [4, 0], [8, 0]]);
    let stored = serde_json::to_string(&rules.prove()?).unwrap();
    assert_mentions(serde_json::from_str::<Theorem>(&stored).unwrap(), &["4 divides left heap", "Proved"]);
    Ok(())
}

#[test]
fn numbers_are_exact() {
    let cases = [
        ("1/3 + 1/6", "1/2"),
        ("0.1 + 0.2 - .3", "0"),
        ("2^-2 - 2^2", "-15/4"),
        ("-2^2", "-4"),
        ("floor(-7/2) + 10 * ceil(7/2)", "36"),
        ("-7 % 3 + (7/2) % 1", "5/2"),
        ("sqrt(9/4) + floor(sqrt(17))", "11/2"),
        ("gcd(12, 18, 27) + abs(-1/2)", "7/2"),
        ("9223372036854775807 + 1 - 2^63", "0"),
        ("(7 is prime) + (8 is a power of 2) + (3 is a digit of 130) + (5 divides 12)", "3"),
    ];
    for (amount, value) in cases {
        assert_eq!(payoffs(&Rules::new(format!("player Me\npay {amount}"))), value, "{amount}");
    }
}

#[test]
fn a_branch_goes_on_with_the_lines_below_and_keeps_its_own_values() -> Result<()> {
    let rules = Rules::new(
        "players A
        let total = 1
        chance
            doubled: let total = total * 2
            topped up: gain 10; let total = total + 2
            never if 1 = 0: pay 1 / 0
        pay total",
    );
    assert_eq!(payoffs(&rules), "15/2");
    assert_eq!(payoffs(&Rules::new("players A\nchance\n  never (0): pay 1/0\n  always (1): pay 2")), "2");
    let tenths = Rules::new("players A; A chooses p from 0 to 1 by 0.1; pay p * (0.6 - p)");
    assert_eq!(solved(&tenths).best_choices(tenths.stage("start")?)?, ["0.3"]);
    Ok(())
}

#[test]
fn a_contest_is_said_in_words() {
    assert_eq!(
        Rules::new(ENTRY).to_string(),
        "Entrant chooses one of these (“stay out”: Entrant gets 0 and Incumbent gets 2; “enter”: Incumbent chooses one of \
         these (“fight”: Entrant gets −1 and Incumbent gets −1; “share”: Entrant gets 1 and Incumbent gets 1))."
    );
    assert_mentions(
        Rules::new(
            "players A\nchance n from 1 to 2\nchance\n x (50): gain 1\n y (40): gain 2\nchance\n z (n): pay 0",
        ),
        &["from 1 to 2, in steps of 1", "“x” with probability 5/9", "“z” with weight n"],
    );
    assert_mentions(
        Rules::new(super::PIG),
        &[
            "At turn(mine, yours, stake) (if mine + stake ≥ goal: Ann gets 1 and Bo gets 0; otherwise, Ann chooses",
            "Here goal is 40.",
        ],
    );
}
