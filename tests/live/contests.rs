//! Contests played and revealed in the browser.

use crate::browser::{Browser, ENTER};
use crate::widgets::{assert_review, assert_status, show};
use backsolve::prelude::*;
use serde_json::json;

#[test]
#[ignore = "needs Chromium"]
fn a_tree_is_played_from_each_seat_and_rolled_up_with_a_quiz() -> Result<()> {
    let reply = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
    let entry = Contest::tree(choose(0, [("stay out", pay([0, 2])), ("enter", reply)]));
    let entry = entry.players(["Entrant", "Incumbent"]).solve()?;
    let browser = Browser::open();
    let _page = show(&browser, &[entry.play()?, entry.reveal()?]);
    browser.press(0, "enter");
    assert_status(
        &browser,
        0,
        "Incumbent plays \"share\". The game is over: you get 1 and Incumbent gets 1. Nothing",
    );
    for control in ["Play as Incumbent", "fight"] {
        browser.press(0, control);
    }
    assert_review(&browser, 0, "Move 2 cost 2: you played \"fight\", when you could play \"share\".");

    for control in ["Next", "Quiz", "Next"] {
        browser.press(1, control);
    }
    assert_status(&browser, 1, "What does Incumbent choose?");
    browser.screenshot("contest-quiz");
    browser.press(1, "fight");
    assert_status(&browser, 1, "No, fight is not a best choice.");
    assert_eq!(browser.count(1, ".tree .good"), 0);
    browser.press(1, "share");
    assert_status(&browser, 1, "Right! After \"enter\": Incumbent prefers \"share\": 1 against −1.");
    browser.press(1, "Next");
    browser.keys(&["E", "n", "t", "e", "r", ENTER]);
    assert_status(&browser, 1, "Right! Entrant prefers \"enter\": 1 against 0.");
    assert_eq!((browser.count(1, ".tree .good"), browser.errors()), (2, json!([])));
    Ok(())
}

#[test]
#[ignore = "needs Chromium"]
fn the_dice_are_rolled_by_their_odds_and_luck_is_told_apart() -> Result<()> {
    // The toss is worth 1 to the mover, so it costs 1 against taking 2.
    let game = Contest::new(2_u8, |left| {
        let toss = chance([(1, pay([4, 0]).called("heads")), (3, pay([0, 0]).called("tails"))]);
        if left == 0 {
            pay([0, 0])
        } else {
            choose(0, [("take", gain([2, 0], swap(left - 1))), ("toss", toss)])
        }
    });
    let game = game.solve()?;
    let browser = Browser::open();
    browser.emulate(360, "dark");
    let _page = show(&browser, &[game.play()?, game.reveal()?]);
    browser.press(0, "Play as B");
    assert_status(&browser, 0, "A plays \"take\". So far A gets 2 and you get 0. Your move, as B.");
    for (die, said, luck) in
        [(0.24, "heads (odds 1/4). The game is over: A gets 2 and you get 4.", "3"), (0.26, "tails", "−1")]
    {
        browser.evaluate(&format!("void (Math.random = () => {die})"));
        for control in ["Restart", "toss"] {
            browser.press(0, control);
        }
        assert_status(&browser, 0, said);
        assert_status(&browser, 0, &format!("worth 2 to you. Your choices cost 1, and luck added {luck}."));
    }
    (0..3).for_each(|_| browser.press(1, "Next"));
    browser.screenshot("contest-phone");
    assert_eq!(
        (browser.evaluate("document.documentElement.scrollWidth <= 360"), browser.errors()),
        (json!(true), json!([]))
    );
    Ok(())
}
