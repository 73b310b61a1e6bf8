//! The data of `play`: a game against the solver's moves, or one to watch if nobody has a choice.

use super::layout::Layout;
use super::notes::{Figure, Mark, MoveNote, REMARKS};
use super::page::{Widget, folded};
use super::reach::Reach;
use super::sheet::Sheet;
use crate::base::error::Result;
use crate::game::engine::Id;
use crate::game::outcome::Outcome;
use crate::game::wording::Spectacle;
use crate::view::seam::{SolvedGame, Turn, Worth};
use serde::Serialize;
use std::collections::BTreeMap;

/// One of the sides that the user can take.
#[derive(Serialize)]
struct Side {
    button: String,
    prompt: String,
    /// What this player is called when the machine moves for them.
    name: String,
}

#[derive(Serialize)]
#[serde(tag = "view", rename = "play")]
struct Play {
    sides: Vec<Side>,
    opening: MoveNote,
    /// For each position, which of its moves the machine makes.
    played: Vec<Option<usize>>,
    /// What comes before the position moved to, after "you" and after a name.
    verbs: [&'static str; 2],
    remarks: BTreeMap<&'static str, &'static str>,
    /// Said when a position comes round again.
    repeat: &'static str,
    /// What best play is worth to each seat after the opening. Empty in a game of wins and losses.
    expected: Vec<Figure>,
    legend: Vec<Mark>,
}

#[derive(Serialize)]
#[serde(tag = "view", rename = "watch")]
struct Watch {
    /// Describes a start.
    introduction: &'static str,
    /// What the grid's numbers count.
    #[serde(rename = "holding")]
    unit: &'static str,
    legend: Vec<Mark>,
}

/// `static_view` makes the markup that stands in where no script runs.
pub(super) fn play(
    game: &dyn SolvedGame,
    static_view: &dyn Fn(&Sheet, &Layout) -> Result<String>,
) -> Result<Widget> {
    let reach = match game.point(game.opening().to) {
        Some(_) => None,
        None => Some(Reach::new(game)?),
    };
    let branches = |id| reach.as_ref().map_or_else(|| game.branches(id), |reach| reach.branches(game, id));
    let (sheet, layout) = if reach.is_some() {
        (Sheet::new(game, vec![game.opening().to], &branches)?, Layout::List)
    } else {
        let sheet = Sheet::whole(game)?;
        let layout = Layout::new(game, &sheet);
        (sheet, layout)
    };
    let fallback = static_view(&sheet, &layout)? + &folded("Show the answer", &game.answer().join(" "));
    if let Some(spectacle) = game.idiom().spectacle {
        return Widget::new(game, &fallback, &sheet, &layout, &watch(game, spectacle));
    }
    let played = |(&id, moves): (&Id, &Vec<usize>)| match game.turn(id)? {
        Turn::Seat(_) if moves.len() > 1 => {
            let key = game.played(id)?.map(|branch| branch.key);
            Ok(branches(id)?.iter().position(|branch| Some(branch.key) == key))
        }
        _ => Ok((moves.len() == 1).then_some(0)),
    };
    let played = sheet.ids.iter().zip(&sheet.moves).map(played).collect::<Result<_>>()?;
    Widget::new(game, &fallback, &sheet, &layout, &against_the_machine(game, &sheet, played)?)
}

fn against_the_machine(game: &dyn SolvedGame, sheet: &Sheet, played: Vec<Option<usize>>) -> Result<Play> {
    let opening = game.opening();
    let names = game.player_names();
    let prompt = |name: &String| {
        if game.has_named_players() { format!("Your move, as {name}.") } else { "Your move.".to_owned() }
    };
    let (sides, repeat, expected) = match game.worth(opening.to)? {
        Worth::Outcome(_) => {
            let side = |(name, button): (&String, &str)| Side {
                button: button.to_owned(),
                prompt: prompt(name),
                name: "The machine".to_owned(),
            };
            let sides = names.iter().zip(["I start", "Machine starts"]).map(side).collect();
            (sides, "Play has repeated itself; endless play is a draw.", Vec::new())
        }
        Worth::Payoffs(payoffs) => {
            let side = |name: &String| Side {
                button: format!("Play as {name}"),
                prompt: prompt(name),
                name: name.clone(),
            };
            (names.iter().map(side).collect(), "", Figure::all(&payoffs))
        }
    };
    Ok(Play {
        sides,
        opening: MoveNote::bare(&opening),
        played,
        verbs: game.idiom().reaching(),
        remarks: REMARKS.into(),
        repeat,
        expected,
        legend: sheet.legend(),
    })
}

fn watch(game: &dyn SolvedGame, Spectacle { introduction, unit }: Spectacle) -> Watch {
    let mark = |(name, outcome)| Mark { meaning: format!("{name} wins"), ..Mark::of(outcome) };
    let legend = game.player_names().into_iter().zip([Outcome::Win, Outcome::Loss]).map(mark).collect();
    Watch { introduction, unit, legend }
}
