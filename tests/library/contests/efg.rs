//! Gambit's format. The files here were written for these tests, and their answers worked out on paper.

use super::games::{entry, pig, texts};
use crate::fuzz::{mutated, rounds};
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

/// Staying home pays 1. Going out costs 1/2, and then pays 0.9 × 4 + 0.1 × 0, since Bo shares.
const OUTING: &str = r#"EFG 2 R "An \"outing\"" { "Ann" "Bo" }
"A comment
on two lines"

p "morning" 1 1 "" { "home" "out" } 0
t "" 1 "quiet" { 1, 1 }
c "" 1 "" { "sun" .90 "rain" 1/10 "snow" 0 } 2 "fare" { -1/2 0 }
p "" 2 1 "" { "" "" } 0
t "" 3 "" { 4, 2.5 }
t "" 1
t "" 0
t "" 3 "" { 4, 5/2 }
"#;

fn read(text: impl AsRef<[u8]>) -> Result<Contest<u32>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.efg"), text).unwrap();
    read_efg(folder.path().join("game.efg"))
}

fn saved<P>(contest: &Contest<P>) -> Result<String> {
    let folder = tempfile::tempdir().unwrap();
    let result = contest.save_efg(folder.path().join("game.efg"));
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), usize::from(result.is_ok()));
    result.map(|()| std::fs::read_to_string(folder.path().join("game.efg")).unwrap())
}

#[test]
fn every_form_is_read_however_the_file_was_saved() -> Result<()> {
    for text in
        [OUTING.to_owned(), format!("\u{feff}{}", OUTING.replace('\n', "\r\n")), OUTING.replace('\n', "\r")]
    {
        let solution = read(text)?.solve()?;
        assert_eq!(texts(solution.exact_payoffs()), ["31/10", "9/4"]);
        assert_mentions(solution, &["An \"outing\"", "Ann chooses \"out\""]);
    }
    Ok(())
}

#[test]
fn a_workbook_is_read_as_its_tree() -> Result<()> {
    let workbook = |tree: &str| {
        format!(
            "<?xml version=\"1.0\"?>\n<g:document xmlns:g=\"g\"><game><efgfile>\n{tree}</efgfile></game></g:document>"
        )
    };
    assert_eq!(texts(read(workbook(OUTING))?.solve()?.exact_payoffs()), ["31/10", "9/4"]);
    assert_refused(read(workbook(&OUTING.replace(".90", ".80"))), &["line 9"]);
    assert_refused(read(&workbook(OUTING)[..90]), &["not a whole workbook", "export"]);
    assert_refused(read("<document/>"), &["no game tree"]);
    Ok(())
}

#[test]
fn names_are_saved_as_gambit_wants_them_and_read_back() -> Result<()> {
    let twice =
        |at: u8| if at == 0 { choose(0, [("δ\\", goto(1)), ("&#65;", goto(1))]) } else { pay([1, 2]) };
    let text = saved(&Contest::new(0, twice).players(["Zoë", " Bo  Li "]).label(|_| "same".to_owned()))?;
    assert_mentions(&text, &["\"Zo&#235;\" \"Bo Li\"", "\"same\"", "\"same (2)\"", "\"same (3)\""]);
    let again = read(text)?.solve()?;
    assert_eq!(again.best_choices(0)?, ["δ\\", "&#65;"]);
    assert_mentions(again, &["Zoë gets 1"]);
    Ok(())
}

#[test]
fn hidden_information_is_refused_by_name() {
    let pennies = r#"EFG 2 R "" { "Ann" "Bo" }
        p "" 1 1 "" { "heads" "tails" } 0
        p "" 2 1 "blind" { "call" } 0
        t "" 1 "" { 1 0 }
        p "" 2 1 0
        t "" 2 "" { 0 1 }"#;
    assert_refused(read(pennies), &["hidden information", "\"Bo\"", "\"blind\"", "lines 3 and 5"]);
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    let edits = [
        ("EFG 2", "EFG 3", "line 1"),
        ("\"morning\" 1", "\"morning\" 3", "line 5"),
        ("{ 1, 1 }", "{ 1,5 1 }", "line 6 has 3 payoffs"),
        (".90", ".80", "line 7"),
        ("{ \"\" \"\" }", "{ }", "line 8"),
        ("t \"\" 1\n", "t \"\" 9\n", "line 10"),
        ("5/2", "3", "line 12"),
        ("5/2", "5/0", "line 12"),
        ("t \"\" 0\n", "", "see that the file is whole"),
        ("t \"\" 0\n", "t \"\" 0\nt \"\" 0\n", "line 13"),
    ];
    for (sound, unsound, complaint) in edits {
        assert_refused(read(OUTING.replace(sound, unsound)), &[complaint]);
    }
    assert_refused(read(b"EFG 2 R \"caf\xe9\""), &["UTF-8"]);
    assert_refused(read("NFG 1 R \"\""), &["table of strategies"]);
    assert_refused(read_efg("no such file.efg"), &["no such file.efg"]);
}

#[test]
fn a_deep_tree_needs_no_deep_stack() -> Result<()> {
    let nodes: String =
        (1..=30_000).map(|set| format!("p \"\" 1 {set} \"\" {{ \"on\" }} 1 \"\" {{ 1 }}\n")).collect();
    let contest = read(format!("EFG 2 R \"\" {{ \"A\" }}\n{nodes}t \"\" 0"))?;
    assert_eq!(read(saved(&contest)?)?.solve()?.payoffs(), [30_000.0]);
    Ok(())
}

#[test]
fn a_saved_contest_reads_back_with_the_same_payoffs() -> Result<()> {
    assert_mentions(
        saved(&entry())?,
        &["{ \"Entrant\" \"Incumbent\" }", "2 1 \"\" { \"fight\" \"share\" } 0", "{ -1, -1 }"],
    );
    let grab = Contest::new(3_u32, |left| {
        let luck = || chance([(1, gain([left, 0], swap(left - 1))), (2, swap(left - 1).called("\"no\" \\"))]);
        if left == 0 { pay([0.1, 0.0]) } else { choose(0, [("try", luck()), ("stop", pay([0.5, 0.0]))]) }
    });
    assert_eq!(read(saved(&grab)?)?.solve()?.exact_payoffs()?, grab.solve()?.exact_payoffs()?);
    assert_refused(saved(&pig(3)), &["finite tree"]);
    let doubling = Contest::new(0_u8, |depth| {
        if depth == 40 { pay([0]) } else { choose(0, [0, 1].map(|way| (way, goto(depth + 1)))) }
    });
    assert_refused(saved(&doubling), &["1,000,000 nodes"]);
    Ok(())
}

#[test]
fn a_fuzzed_file_is_refused_in_one_line_or_survives_saving() {
    let pieces = Vec::from_iter(
        "|\"|\\|{|}| |\n|,|0|1|2|-|/|.|e999999999|99999999999999999999999|p |c |t |é|\u{0}".split('|'),
    );
    let mut solved = 0;
    for seed in 0..rounds() / 4 {
        let text = mutated(&mut fastrand::Rng::with_seed(seed), OUTING, &pieces);
        match read(&text).and_then(|contest| Ok((contest.solve()?, contest))) {
            Ok((solution, contest)) => {
                let again = read(saved(&contest).unwrap()).unwrap().solve().unwrap();
                assert_eq!(again.exact_payoffs(), solution.exact_payoffs(), "{text}");
                solved += 1;
            }
            Err(error) => assert_refused::<()>(Err(error), &[]),
        }
    }
    assert!(solved > rounds() / 100);
}
