//! Sliders, people in every seat, chosen starts and records, in the browser; and trees in pdflatex.

use crate::browser::{Browser, DOWN, ENTER, LEFT, RIGHT, TAB};
use crate::widgets::{assert_review, assert_status, show};
use backsolve::prelude::*;
use serde_json::json;
use std::path::Path;
use std::process::Command;

fn record(browser: &Browser) -> String {
    browser.evaluate("widget(0).querySelector('.record input').value").as_str().unwrap().to_owned()
}

fn cell(marks: &DataFrame, column: &str) -> String {
    marks.column(column).unwrap().get(0).unwrap().str_value().into_owned()
}

/// By mouse on a wide light page, and by keyboard on a dark phone; then the other way about.
fn on_each_screen(name: &str, widget: &Widget, visit: impl Fn(&Browser, &dyn Fn(&str))) {
    let browser = Browser::open();
    for (width, theme, by_keyboard) in
        [(1280, "light", false), (390, "dark", true), (390, "light", false), (1280, "dark", true)]
    {
        browser.emulate(width, theme);
        let _page = show(&browser, std::slice::from_ref(widget));
        visit(&browser, &|label| {
            if by_keyboard { browser.press_by_key(0, label) } else { browser.press(0, label) }
        });
        assert_eq!(browser.evaluate(&format!("document.documentElement.scrollWidth <= {width}")), true);
        browser.screenshot(&format!("{name}-{width}-{theme}"));
    }
    assert_eq!(browser.errors(), json!([]));
}

#[test]
#[ignore = "needs Chromium"]
fn sliders_change_the_frame_show_a_failure_and_start_the_games_in_them() -> Result<()> {
    let sliders = slider("step <b>", 0..=4).at(2).and(slider("heap", [7, 12]));
    let view = interact(sliders, |(step, heap)| {
        let game = subtraction(heap, [1, step]).solve()?;
        Ok((game.clone(), game.ladder()?, game.play()?))
    })?;
    on_each_screen("sliders", &view, |browser, _| {
        let shows =
            |words: &str| browser.wait_for(&format!("hosts()[0].children[0].innerText.includes('{words}')"));
        shows("loses from heaps 0, 3, 6");
        browser.keys(&[TAB, LEFT, LEFT]);
        shows("A step of 0");
        browser.keys(&[RIGHT, RIGHT, RIGHT, TAB, RIGHT]);
        shows("loses from heaps 0, 2, 4, 6, 8, 10, 12");
        assert_eq!(browser.text(0, ".sliders").replace('\n', " "), "step <b> = 3 heap = 12");
        browser.point_at("widget(0).querySelector('input')", "mouse", 1);
        shows("loses from heaps 0, 3, 6, 9, 12");
        browser.press(1, "11");
        assert_status(browser, 1, "The machine leaves 9.");
    });
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn two_people_play_from_a_start_of_their_choice_and_the_record_is_marked() -> Result<()> {
    let coins = Game::new(vec![5_u8, 25, 10, 1, 7], |row: Vec<u8>| {
        (1..=row.len().min(2)).map(move |taken| row[taken..].to_vec())
    });
    let coins = coins.board(|row| row.iter().map(|coin| format!("{coin} ")).collect());
    let coins = coins.players(["Toads", "Frogs"]).solve()?;
    on_each_screen("two-people", &coins.play()?, |browser, press| {
        assert_eq!(browser.count(0, "[data-spot]"), 5);
        for control in ["Two people", "leave 25 10 1 7", "Change start", "Start", "leave 1 7"] {
            press(control);
        }
        assert_status(browser, 0, "Toads plays \"leave 1 7\". Your move, Frogs.");
        press("take all");
        assert_status(browser, 0, "The winner is Frogs.");
        assert_review(
            browser,
            0,
            "Move 1 threw away the win: Toads played \"leave 1 7\", when Toads could play \"leave 10 1 7\".",
        );
        press("Copy record");
        assert_eq!(record(browser), "from 25 10 1 7: leave 1 7; take all");
        let marks = coins.mark([record(browser)]).unwrap();
        assert_eq!([cell(&marks, "erred"), cell(&marks, "result")], ["Toads", "the winner is Frogs"]);
    });
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn any_of_three_seats_is_a_person_and_the_worst_mistake_comes_first() -> Result<()> {
    let last = choose(2, [("keep", pay([0, 0, 9])), ("give", pay([5, 5, 2]))]);
    let middle = choose(1, [("stop", pay([1, 1, 0])), ("pass", last)]);
    let game = Contest::tree(choose(0, [("stop", pay([3, 0, 0])), ("pass", middle)])).solve()?;
    on_each_screen("three-seats", &game.play()?, |browser, press| {
        ["Play as B", "pass", "pass"].into_iter().for_each(press);
        assert_status(browser, 0, "C plays \"keep\".");
        ["All people", "pass", "pass", "give"].into_iter().for_each(press);
        assert_review(
            browser,
            0,
            "Move 3 cost 7: C played \"give\", when C could play \"keep\".\nMove 1 cost 2",
        );
        assert_eq!(cell(&game.mark([record(browser)]).unwrap(), "cost"), "10.0");
    });
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn pig_to_forty_takes_quick_taps_keeps_one_seat_and_is_marked_as_it_was_reviewed() -> Result<()> {
    let pig = Rules::new(include_str!("../../src/playground/examples/10-pig.txt"))
        .set("goal", 40)
        .contest()
        .solve()?;
    let browser = Browser::open();
    browser.emulate(390, "light");
    let _page = show(&browser, &[pig.play()?]);
    browser.evaluate("void (Math.random = () => 0.4)");
    let roll =
        "[...widget(0).querySelectorAll('.list button')].find(button => button.textContent === 'roll')";
    browser.point_at(roll, "mouse", 3);
    assert_eq!(browser.text(0, ".history").matches("roll").count(), 3);
    browser.press(0, "hold");
    while browser.count(0, ".list .offered") > 0 {
        browser.press(0, "roll");
        browser.press(0, "hold");
    }
    assert!(
        browser.text(0, ".present").starts_with("Last position from the seat of Ann (mine, yours, stake)")
    );
    browser.screenshot("pig-lost");
    let remark = cell(&pig.mark([record(&browser)])?, "remark");
    let worst = remark.split(',').next().unwrap();
    assert!(browser.text(0, ".review li").contains(&format!("{worst} cost")), "{remark}");
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_boards_reveal_has_pictures_and_says_who_moves() -> Result<()> {
    // Each moves their own pawn forwards by one or two, and may not pass the other's.
    let pawns = Game::new((0_usize, 5_usize, true), |(white, black, is_white)| {
        let steps = (1..=2).filter(move |step| white + step < black);
        steps.map(
            move |step| if is_white { (white + step, black, false) } else { (white, black - step, true) },
        )
    });
    let square = |at, white, black| {
        if at == white {
            '♙'
        } else if at == black {
            '♟'
        } else {
            '.'
        }
    };
    let pawns = pawns.board(move |(white, black, _)| (0..6).map(|at| square(at, white, black)).collect());
    let pawns = pawns.players(["White", "Black"]).solve()?;
    on_each_screen("board-reveal", &pawns.reveal()?, |browser, press| {
        assert_eq!(browser.text(0, ".list small"), "White to move");
        ["Next", "Next"].into_iter().for_each(press);
        assert!(browser.count(0, ".status .thumbnail") > 0 && !browser.text(0, ".status").contains(".."));
        assert_status(browser, 0, "by playing \"square");
    });
    on_each_screen("board-play", &pawns.play()?, |browser, press| {
        press("Hints");
        // Four squares are empty, and whoever leaves a multiple of three wins.
        assert_eq!(browser.text(0, ".list .good").replace('\n', ""), "square 1 to square 2wins");
    });
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_tree_is_picked_by_keyboard_and_its_quiz_takes_what_was_meant() -> Result<()> {
    let reply = choose(1, [("0.5", pay([-1, 1])), ("fight", pay([0, -1])), ("share", pay([1, 1]))]);
    let game = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", reply)])).solve()?;
    let browser = Browser::open();
    browser.emulate(390, "dark");
    for (typed, said) in [
        ("shaer", "no such choice as shaer"),
        ("fight", "not a best choice"),
        ("\"share\"", "Right!"),
        (".5", "\"0.5\" is played. That matters to A, who would get 1 by \"share\" in place of −1."),
    ] {
        let _page = show(&browser, &[game.reveal()?]);
        ["Next", "Quiz", "Next"].into_iter().for_each(|control| browser.press(0, control));
        browser.screenshot("tree-quiz");
        browser.keys(&Vec::from_iter(typed.split_inclusive(|_| true).chain([ENTER])));
        assert_status(&browser, 0, said);
    }
    browser.evaluate("widget(0).querySelector('.tree [tabindex=\"0\"]').focus()");
    browser.keys(&[RIGHT, DOWN, ENTER]);
    assert_eq!(
        browser.text(0, ".detail"),
        "B: worth (−1, 1). Moves: 0.5 (−1, 1), fight (0, −1), share (1, 1)."
    );
    assert!(browser.text(0, ".legend").contains("just as good"));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn starts_are_worth_playing_and_endings_have_reasons() -> Result<()> {
    let browser = Browser::open();
    let queen = wythoff(10).solve()?;
    let stuck = race(12, [2, 3]).overshoot(Overshoot::Loses).solve()?;
    let _page = show(&browser, &[queen.play()?, stuck.play()?, attrition(5, 7).solve()?.play()?]);
    assert!(!browser.text(0, ".present").contains("(10, 10)"));
    browser.press(0, "Change start");
    browser.point_at("widget(0).querySelector('path.blank')", "mouse", 1);
    browser.press(0, "(0, 0)");
    assert_eq!(record(&browser), "from (5, 5): (0, 0)");
    assert_eq!(cell(&queen.mark([record(&browser)])?, "result"), "A wins");
    ["Change start", "7", "9"].into_iter().for_each(|control| browser.press(1, control));
    assert_status(&browser, 1, "From 11 every move overshoots, which loses. The machine wins.");
    assert_eq!(
        browser.evaluate("[...widget(2).querySelectorAll('input')].map(input => input.value)"),
        json!(["5", "7"])
    );
    Ok(())
}

/// The text of the PDF, which is kept beside the screenshots.
pub fn typeset(name: &str, save: impl Fn(&Path) -> Result<()>) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
    std::fs::create_dir_all(&folder).unwrap();
    save(&folder.join(format!("{name}.tex"))).unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().expect(program);
        let said = String::from_utf8_lossy(&output.stdout).into_owned();
        assert!(output.status.success(), "{said}");
        said
    };
    run("pdflatex", &["-halt-on-error", "-interaction=nonstopmode", name]);
    run("pdftotext", &[&format!("{name}.pdf"), "-"])
}

#[test]
#[ignore = "needs pdflatex with TikZ, and pdftotext"]
fn every_kind_of_tree_compiles_with_its_names_as_text() -> Result<()> {
    let toss = chance([(1, pay([-1, 2]).called("δ ≥ 王")), (2, pay([3, 0]).called("\\input{x} ]^~#"))]);
    let names = Contest::tree(choose(0, [("50% off", toss), ("$5 a_b", pay([0, 0]))]));
    let names = names.players(["R&D", "Zoë"]).named("Costs & 100% of $_x").solve()?;
    let text = typeset("names", |path| names.tree()?.save(path));
    for name in ["50% off", "R&D", "$5 a", "input{x}", "[U+738B]"] {
        assert!(text.contains(name), "{name} is missing from {text}");
    }
    assert!(!typeset("worksheet", |path| names.worksheet()?.save(path)).contains("5/3"));
    assert!(typeset("matrix", |path| names.normal_form()?.save(path)).contains("R&D picks a row"));
    let market =
        Rules::new(include_str!("../../src/playground/examples/09-stackelberg.txt")).contest().solve()?;
    assert!(typeset("fan", |path| market.tree()?.save(path)).contains("(18, 9)"));
    assert!(typeset("merged", |path| race(4, 1..=2).solve()?.tree()?.save(path)).contains("merged"));
    assert!(typeset("boards", |path| tic_tac_toe().solve()?.tree_to(1)?.save(path)).contains('X'));
    Ok(())
}
