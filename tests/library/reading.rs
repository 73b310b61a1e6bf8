//! A user's own words reach every view, as text.

use crate::{assert_mentions, svg, widget_data};
use backsolve::prelude::*;

#[test]
fn names_reach_sentences_tables_charts_and_widgets() -> Result<()> {
    let game = Game::new(3_u8, |left| (1..=left.min(2)).map(move |take| left - take))
        .named("Who wins?")
        .described("Eat <one> or two.")
        .players(["Cat", "<Dog>"])
        .label(|left| format!("{left} fish"))
        .move_names(|from, to| format!("eat {}", from - to))
        .solve()?;
    assert_mentions(&game, &["Who wins? From 3 fish <Dog> wins"]);
    assert_eq!(
        game.replay(3)?.to_string(),
        "Cat is to move from 3 fish. Cat plays \"eat 1\", <Dog> plays \"eat 2\": <Dog> wins."
    );
    let review = game.review([3, 2, 1, 0])?;
    assert_mentions(&review, &["<Dog> played \"eat 1\", but could play \"eat 2\" and win"]);
    assert_mentions(review.table(), &["<Dog>", "2 fish"]);
    assert_mentions(game.moves_table(3)?, &["eat 2", "1 fish"]);
    assert_mentions(svg(&game.tree()?), &["&lt;Dog&gt; to move", "eat 2", "3 fish"]);
    assert_mentions(svg(&game.worksheet()?), &["Eat &lt;one&gt; or two."]);
    for widget in [game.play()?, game.reveal()?] {
        assert_mentions(widget_data(&widget), &["Eat <one> or two.", "<Dog>", "3 fish", "eat 2"]);
    }
    Ok(())
}

#[test]
fn built_in_games_take_names_and_keep_them_when_stored() -> Result<()> {
    let duel = attrition(9, 9).players(["Rome", "Gaul"]).named("War");
    let game = duel.solve()?;
    assert_mentions(&duel, &["Rome starts with up to 9"]);
    assert_mentions(game.replay((5, 7))?, &["Gaul falls to 2", "Rome wins"]);
    assert_mentions(game.table()?, &["Rome"]);
    assert_mentions(svg(&game.staircase()?), &["War", "Gaul wins"]);
    let rules = race(21, 1..=3).named("Pontoon").described("Count up.");
    assert_eq!(rules.game().to_string(), "Pontoon. Count up.");
    assert_eq!(serde_json::from_str::<Race>(&serde_json::to_string(&rules).unwrap()).unwrap(), rules);
    assert_mentions(svg(&wythoff(5).named("Queen").solve()?.staircase()?), &["Queen", "first heap"]);
    Ok(())
}

#[test]
fn attrition_as_a_general_game_has_the_same_staircase() -> Result<()> {
    let rules = attrition(69, 99);
    assert_eq!(svg(&rules.game().solve()?.staircase()?), svg(&rules.solve()?.staircase()?));
    Ok(())
}

#[test]
fn a_heat_map_gives_an_outcome_the_same_colour_in_every_slice() -> Result<()> {
    let colours = |targets: [u64; 2]| -> Result<bool> {
        let table = sweep(targets, |target| Ok((target, 3, race(target, 1..=3).solve()?.outcome(0)?)))?;
        let picture = svg(&table.heat_map("x0", "x1", "x2")?);
        assert_eq!(picture.matches("win").count(), 1);
        Ok(picture.to_lowercase().contains("#dce8f5"))
    };
    assert!(colours([1, 2])? && colours([3, 4])?);
    Ok(())
}
