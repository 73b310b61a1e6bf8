//! Whole games clicked through on saved pages.

use crate::browser::{Browser, ENTER, RIGHT, TAB};
use backsolve::prelude::*;
use serde_json::json;

/// Opens one page that holds all these widgets.
pub fn show(browser: &Browser, widgets: &[Widget]) -> tempfile::NamedTempFile {
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    let saved = |widget: &Widget| {
        widget.save(page.path()).unwrap();
        std::fs::read_to_string(page.path()).unwrap()
    };
    std::fs::write(page.path(), String::from_iter(widgets.iter().map(saved))).unwrap();
    browser.visit(&format!("file://{}", page.path().display()));
    page
}

#[track_caller]
pub fn assert_status(browser: &Browser, widget: usize, part: &str) {
    let status = browser.text(widget, ".status");
    assert!(status.contains(part), "{part:?} is missing from {status:?}");
}

#[track_caller]
pub fn assert_review(browser: &Browser, widget: usize, part: &str) {
    let review = browser.text(widget, ".review");
    assert!(review.contains(part), "{part:?} is missing from {review:?}");
}

#[test]
#[ignore = "needs Chromium"]
fn twenty_one_is_lost_explained_undone_and_won() -> Result<()> {
    let (browser, game) = (Browser::open(), race(21, 1..=3).solve()?);
    let _page = show(&browser, &[game.play()?, game.play()?]);
    assert_eq!((browser.count(0, ".line .win, .line .loss"), browser.count(0, ".offered")), (0, 3));
    for said in ["1", "9", "5", "7", "10", "14", "18"] {
        browser.press(0, said);
    }
    assert_status(&browser, 0, "The machine wins.");
    assert_review(&browser, 0, "Move 5 threw away the win: you went from 6 to 7, when you could say 9.");
    assert_eq!(
        browser.text(0, ".history"),
        "Moves: (1) 1 → (2) 2 → (3) 5 → (4) 6 → (5) 7 → (6) 9 → (7) 10 → (8) 13 → (9) 14 → (10) 17 → (11) 18 → (12) 21"
    );
    assert_status(&browser, 1, "The game starts at 0.");
    browser.screenshot("play-lost");
    for control in ["Undo", "Undo", "Undo", "Undo", "Hints"] {
        browser.press(0, control);
    }
    assert_status(&browser, 0, "Hint: say 9 to win.");
    assert_eq!(browser.count(0, ".line .loss"), 6);
    browser.screenshot("play-hints");
    for said in ["9", "13", "17", "21"] {
        browser.press(0, said);
    }
    assert_status(&browser, 0, "You win!");
    for control in ["Machine starts", "2", "6", "10", "14", "18"] {
        browser.press(1, control);
    }
    assert_status(&browser, 1, "lost from the start");
    browser.press(1, "Restart");
    assert_status(&browser, 1, "The machine says 1. Your move.");
    assert_eq!(browser.errors(), json!([]));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_whole_game_by_keyboard_alone() -> Result<()> {
    let browser = Browser::open();
    let _page = show(&browser, &[race(21, 1..=3).solve()?.play()?]);
    browser.keys(&[TAB; 8]);
    browser.keys(&[ENTER]);
    (0..5).for_each(|_| browser.keys(&[RIGHT, RIGHT, ENTER]));
    assert_status(&browser, 0, "You say 21. You win!");
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn reveal_gives_reasons_and_quizzes() -> Result<()> {
    let browser = Browser::open();
    let _page = show(&browser, &[race(50, 1..=10).solve()?.reveal()?]);
    assert_eq!(browser.count(0, ".line .win, .line .loss"), 0);
    browser.press(0, "Next");
    browser.press(0, "Next");
    assert_eq!(
        browser.text(0, ".status"),
        "From 40 to 49 you can say 50. From 39 every move lands on 40 to 49, so 39 is a station."
    );
    browser.press(0, "48");
    assert_eq!(browser.text(0, ".detail"), "At 48: the player to move wins. Moves: 49 (W), 50 (L).");
    for control in ["Quiz", "Next", "29"] {
        browser.press(0, control);
    }
    assert_status(&browser, 0, "is not 29");
    assert_eq!(browser.count(0, ".line .loss"), 2);
    browser.press(0, "28");
    assert_status(&browser, 0, "Right! From 29 to 38");
    browser.press(0, "Next");
    browser.keys(&["1", "7", ENTER]);
    assert_status(&browser, 0, "so 17 is a station");
    browser.screenshot("reveal");
    for control in ["Quiz", "Back"] {
        browser.press(0, control);
    }
    assert_status(&browser, 0, "so 28 is a station");
    browser.keys(&[TAB, TAB, TAB, TAB, RIGHT]);
    assert_status(&browser, 0, "so 17 is a station");
    browser.press(0, "Autoplay");
    browser.wait_for("widget(0).querySelector('.counter').textContent.includes('done')");
    assert_eq!(
        (browser.count(0, ".line .loss"), browser.count(0, ".line .win"), browser.errors()),
        (5, 46, json!([]))
    );
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn grids_are_played_revealed_and_duelled_on() -> Result<()> {
    let (browser, queen) = (Browser::open(), wythoff(8).solve()?);
    let _page = show(&browser, &[queen.play()?]);
    ["Change start", "Usual start"].into_iter().for_each(|control| browser.press(0, control));
    // The middle of the board is (4, 4), from which the machine takes everything.
    browser.point_at("widget(0).querySelector('path.blank')", "mouse", 1);
    assert_status(&browser, 0, "You move to (4, 4). The machine moves to (0, 0). The machine wins.");
    for control in ["Undo", "Hints"] {
        browser.press(0, control);
    }
    browser.screenshot("play-grid");
    browser.press(0, "(0, 0)");
    assert_status(&browser, 0, "You win!");

    let _page = show(&browser, &[queen.reveal()?]);
    browser.press(0, "Next");
    browser.press(0, "Next");
    assert_status(&browser, 0, "From (1, 2) and (2, 1) every move hands the other player a win");
    browser.screenshot("reveal-grid");

    let _page = show(&browser, &[attrition(9, 13).solve()?.play()?]);
    assert_eq!(browser.evaluate("widget(0).querySelector('path.win').getAttribute('d')"), "");
    browser.point_at("widget(0).querySelector('path.blank')", "mouse", 1);
    browser.wait_for("widget(0).querySelector('.status').textContent.includes('wins')");
    assert_eq!(
        browser.text(0, ".status"),
        "A has 5 and B has 7. B falls to 2. A falls to 3. B falls to −1. A wins."
    );
    browser.press(0, "Show who wins");
    browser.screenshot("duel");
    assert_eq!(browser.errors(), json!([]));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn labels_stay_text_and_numbers_stay_exact() -> Result<()> {
    const HOSTILE: &str =
        "</script><img src=x onerror=\"document.title='hacked'\"> <!-- $x$ EVCXR_END_CONTENT";
    let browser = Browser::open();
    let words = Game::new(String::from("start"), |word| {
        if word == "start" {
            vec![HOSTILE.to_owned(), "loop".to_owned()]
        } else {
            Vec::from_iter((word == "loop").then_some(word))
        }
    });
    let words = words.named(HOSTILE).solve()?;
    let huge = Game::new(u64::MAX, |n| (n > u64::MAX - 1).then(|| n - 1)).solve()?;
    let _page = show(&browser, &[words.play()?, huge.play()?, words.reveal()?]);
    assert_eq!(browser.text(0, "h3"), HOSTILE);
    browser.press(0, "loop");
    assert_status(&browser, 0, "endless play is a draw");
    browser.press(0, "Undo");
    browser.press(0, HOSTILE);
    assert_status(&browser, 0, "You win!");
    browser.press(1, "18446744073709551614");
    assert_status(&browser, 1, "You win!");
    (0..3).for_each(|_| browser.press(2, "Next"));
    assert_status(&browser, 2, "From loop no move wins");
    browser.screenshot("lists");
    assert_eq!(
        (browser.evaluate("document.title"), browser.count(0, "img"), browser.errors()),
        (json!(HOSTILE), 0, json!([]))
    );
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_dark_phone_needs_no_sideways_scrolling_and_no_script_spoils_nothing() -> Result<()> {
    let (browser, fifty) = (Browser::open(), race(50, 1..=10).solve()?);
    browser.emulate(360, "dark");
    let widgets = [fifty.reveal()?, attrition(69, 99).solve()?.play()?, fifty.play()?];
    let _page = show(&browser, &widgets);
    for (widget, control) in [(0, "Next"), (0, "Next"), (1, "Show who wins")] {
        browser.press(widget, control);
    }
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= 360"), true);
    browser.screenshot("dark-phone");

    browser.devtools("Emulation.setScriptExecutionDisabled", json!({ "value": true }));
    let _page = show(&browser, &widgets);
    let visible = browser
        .evaluate("document.body.innerText + [...document.images].map(image => image.alt)")
        .to_string();
    assert!(visible.contains("To get the controls") && visible.contains("Show the answer"), "{visible}");
    assert!(
        !visible.contains("station") && !visible.contains("39") && !visible.contains("A wins"),
        "{visible}"
    );
    Ok(())
}
