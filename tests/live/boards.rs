//! Games played by picking squares and counters, and the quiz on games of one's own.

use crate::browser::{Browser, DOWN, ENTER, RIGHT, TAB, UP};
use crate::widgets::{assert_review, assert_status, show};
use backsolve::prelude::*;
use serde_json::json;

fn pick(browser: &Browser, widget: usize, spot: &str) {
    browser.click(&format!("widget({widget}).querySelector('[data-spot=\"{spot}\"]')"));
}

#[test]
#[ignore = "needs Chromium"]
fn boards_are_played_by_picking() -> Result<()> {
    let browser = Browser::open();
    let dominoes = Game::new(0_u8, |taken| {
        [3, 6, 12].into_iter().filter(move |pair| taken & pair == 0).map(move |pair| taken | pair)
    });
    let dominoes =
        dominoes.board(|taken| (0..4).map(|at| if (taken >> at) & 1 == 1 { '#' } else { '.' }).collect());
    let widgets = [nim([1, 3]).solve()?.play()?, chomp(2, 3).solve()?.play()?, dominoes.solve()?.play()?];
    let _page = show(&browser, &widgets);
    pick(&browser, 0, "1,1");
    assert_status(&browser, 0, "You play \"take 2 from heap 2\". The machine plays \"take 1 from heap 1\".");
    pick(&browser, 1, "1,2");
    assert_status(&browser, 1, "You play \"row 2, column 3\".");
    pick(&browser, 2, "0,1");
    assert_status(&browser, 2, "Which one?");
    assert_eq!(browser.count(2, ".list button"), 2);
    browser.screenshot("boards");
    pick(&browser, 2, "0,2");
    assert_status(&browser, 2, "You play \"square 2 and square 3\". You win!");
    pick(&browser, 0, "1,0");
    assert_status(&browser, 0, "You win!");
    assert_eq!(browser.errors(), json!([]));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_pick_takes_from_its_own_heap_though_heaps_split_and_are_sorted() -> Result<()> {
    let kayles = Game::new(vec![1_u64, 4], |heaps| {
        let mut moves = Vec::new();
        for (index, &heap) in heaps.iter().enumerate() {
            for (pins, left) in
                (1..=heap.min(2)).flat_map(|pins| (0..=heap - pins).map(move |left| (pins, left)))
            {
                let mut next = [&heaps[..index], &[left, heap - pins - left], &heaps[index + 1..]].concat();
                next.retain(|&heap| heap > 0);
                next.sort_unstable();
                moves.push(next);
            }
        }
        moves
    });
    let hop = Game::new(2_usize, |at| at.checked_sub(1))
        .board(|at| (0..3).map(|square| if square == at { 'F' } else { '.' }).collect());
    let browser = Browser::open();
    let _page = show(&browser, &[kayles.heaps(|heaps| heaps).solve()?.play()?, hop.solve()?.play()?]);
    for (spot, said) in
        [("0,0", "You play \"1 becomes 0\"."), ("1,3", "You play \"heap 2 to 3\"."), ("1,1", "Which one?")]
    {
        browser.press(0, "Restart");
        pick(&browser, 0, spot);
        assert_status(&browser, 0, said);
    }
    browser.screenshot("kayles");
    pick(&browser, 1, "0,1");
    assert_status(&browser, 1, "You play \"square 3 to square 2\".");
    assert_eq!(browser.errors(), json!([]));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn tic_tac_toe_is_played_by_keyboard_on_a_dark_phone() -> Result<()> {
    let browser = Browser::open();
    browser.emulate(360, "dark");
    let _page = show(&browser, &[tic_tac_toe().solve()?.play()?, chomp(4, 9).solve()?.play()?]);
    browser.keys(&[TAB; 8]);
    browser.keys(&[ENTER]);
    assert_status(&browser, 0, "You play \"top left\". The machine plays \"centre\". Your move, as X.");
    assert_eq!(browser.count(0, ".picture .last"), 1);
    browser.screenshot("boards-phone");
    browser.keys(&[RIGHT, ENTER, DOWN, RIGHT, ENTER, UP]);
    assert_status(&browser, 0, "You play \"right\". The machine plays \"bottom left\". The machine wins.");
    assert_review(&browser, 0, "Move 5 threw away the draw");
    assert_eq!(browser.evaluate("widget(0).activeElement.dataset.spot"), "0,2");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= 360"), true);
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn the_quiz_takes_answers_as_people_give_them() -> Result<()> {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Heap(u32);
    let browser = Browser::open();
    let steps = subtraction(20, 3..=5).solve()?.reveal()?;
    for (typed, verdict) in [
        ("8 and 9", "Right!"),
        ("8, 9", "Right!"),
        ("8 to 10", "Right!"),
        ("9.", "Right!"),
        ("7 to 9", "No,"),
    ] {
        let _page = show(&browser, std::slice::from_ref(&steps));
        ["Next", "Quiz", "Next"].into_iter().for_each(|control| browser.press(0, control));
        browser.keys(&Vec::from_iter(typed.split_inclusive(|_| true)));
        browser.press(0, "Next");
        assert_status(&browser, 0, verdict);
    }
    let heap = Game::new(Heap(3), |Heap(left)| (0..left).map(Heap)).within(|heap| heap.0 != 1).solve()?;
    let _page = show(&browser, &[heap.reveal()?, nim([2, 3]).solve()?.reveal()?]);
    (0..3).for_each(|_| browser.press(0, "Next"));
    assert_status(&browser, 0, "the first player wins");
    browser.press(0, "Heap(1)");
    assert!(browser.text(0, ".detail").ends_with("Not explored."));
    ["Next", "Quiz", "Next"].into_iter().for_each(|control| browser.press(1, control));
    browser.screenshot("quiz-boards");
    browser.click("widget(1).querySelector('[aria-label=\"[1, 1]\"]')");
    assert_status(&browser, 1, "Right!");
    assert_eq!((browser.count(1, ".list .loss"), browser.errors()), (2, json!([])));
    Ok(())
}

/// Picks the first square or counter on offer until the game ends, by mouse or by keyboard.
fn play_to_the_end(browser: &Browser, by_keyboard: bool) -> String {
    let on_offer = "widget(0).querySelector('.picture .offered, .list .offered')";
    for _ in 0..40 {
        if browser.evaluate(&format!("Boolean({on_offer})")) == false {
            break;
        }
        if by_keyboard {
            browser.evaluate(&format!("{on_offer}.focus()"));
            browser.keys(&[ENTER]);
        } else {
            browser.click(on_offer);
        }
    }
    browser.text(0, ".status")
}

#[test]
#[ignore = "needs Chromium"]
fn every_board_is_played_to_the_end_at_each_width_and_on_each_theme() -> Result<()> {
    let browser = Browser::open();
    let games = [
        ("nim", nim([3, 4, 5]).solve()?.play()?),
        ("chomp", chomp(3, 4).solve()?.play()?),
        ("tic-tac-toe", tic_tac_toe().solve()?.play()?),
        ("wythoff", wythoff(12).solve()?.play()?),
        ("connect-four", crate::connect_four::game().solve()?.play()?),
    ];
    for (name, widget) in games {
        let page = show(&browser, &[widget]);
        assert!(page.as_file().metadata().unwrap().len() < 5_000_000);
        for (width, theme, by_keyboard) in
            [(1000, "light", false), (360, "dark", true), (360, "light", false)]
        {
            browser.emulate(width, theme);
            browser.press(0, "Restart");
            let status = play_to_the_end(&browser, by_keyboard);
            assert!(
                ["The machine wins", "It is a tie"].iter().any(|ending| status.contains(ending)),
                "{name}: {status}"
            );
            assert_eq!(browser.evaluate(&format!("document.documentElement.scrollWidth <= {width}")), true);
            browser.screenshot(&format!("{name}-{width}-{theme}"));
        }
    }
    assert_eq!(browser.errors(), json!([]));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_click_is_one_move_and_a_tap_on_a_fine_grid_only_aims() -> Result<()> {
    let browser = Browser::open();
    let _page = show(&browser, &[nim([5, 6, 7]).solve()?.play()?]);
    browser.point_at("widget(0).querySelector('[data-spot=\"0,4\"]')", "mouse", 2);
    assert_eq!(browser.text(0, ".history").matches('(').count(), 2);
    browser.press(0, "Restart");
    browser.point_at("widget(0).querySelector('.list button')", "mouse", 2);
    assert_eq!(browser.text(0, ".history").matches('(').count(), 2);

    browser.emulate(360, "light");
    let _page = show(&browser, &[wythoff(30).solve()?.play()?]);
    ["Change start", "Usual start"].into_iter().for_each(|control| browser.press(0, control));
    browser.point_at("widget(0).querySelector('path.blank')", "touch", 1);
    browser.wait_for("!widget(0).querySelector('.pad').hidden");
    assert_eq!(
        (browser.text(0, ".readout"), browser.text(0, ".history")),
        ("(15, 15)".to_owned(), String::new())
    );
    for control in ["→", "Pick"] {
        browser.press(0, control);
    }
    assert_status(&browser, 0, "No move leads from (30, 30) to (16, 15).");
    for control in ["↑", "Pick"] {
        browser.press(0, control);
    }
    assert_status(&browser, 0, "You move to (16, 16).");
    browser.screenshot("grid-pad");
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn sixty_pins_are_picked_and_their_values_revealed_as_a_mex() -> Result<()> {
    let (browser, game) = (Browser::open(), kayles([60]).solve()?);
    browser.emulate(390, "dark");
    let _page = show(
        &browser,
        &[game.play()?, kayles([6]).solve()?.reveal()?, kayles([5]).misere().solve()?.play()?],
    );
    browser.press(0, "Two people");
    for (spots, said) in [(["0,29", "0,30"], "60 becomes 29 and 29"), (["0,3", "0,3"], "29 becomes 3 and 25")]
    {
        spots.iter().for_each(|spot| pick(&browser, 0, spot));
        assert_status(&browser, 0, said);
    }
    for control in ["Next", "Next", "Next", "Next", "Quiz", "Next"] {
        browser.press(1, control);
    }
    browser.keys(&["1", ENTER]);
    assert_status(
        &browser,
        1,
        "Right! From 4 you can leave these, with their values: 3 (3); 1 and 2 (1 ⊕ 2 = 3); 2 (2); 1 and 1 (1 ⊕ 1 = 0).",
    );
    browser.press(2, "5 becomes 4");
    browser.screenshot("pins");

    for control in ["Machine starts", "Change start"] {
        browser.press(0, control);
    }
    browser.evaluate("void (widget(0).querySelector('.start input').value = '9 and 14')");
    browser.press(0, "Start");
    while browser.count(0, ".list .offered") > 0 {
        browser.click("widget(0).querySelector('.list .offered')");
    }
    assert_status(&browser, 0, "The machine wins.");
    let record = browser.evaluate("widget(0).querySelector('.record input').value");
    let marks = game.mark([record.as_str().unwrap()])?;
    assert_eq!(marks.column("result")?.str()?.get(0), Some("A wins"));
    assert_eq!((marks.column("mistakes")?.i64()?.get(0), browser.errors()), (Some(0), json!([])));
    Ok(())
}
