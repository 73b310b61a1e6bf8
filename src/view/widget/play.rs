//! The data of `play`: a game against the solver's moves, or one to watch if nobody has a choice.

use super::pins::Pins;
use super::reach::{Reach, fits_whole};
use super::{Badge, Figure, Layout, MoveNote, OnPage, Panel, REMARKS, Seat, Sheet, Still, folded};
use crate::base::{Result, wins};
use crate::contest::arena::Turn;
use crate::game::{Id, Outcome, Spectacle};
use crate::view::seam::Branch;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(tag = "view", rename = "play", rename_all = "camelCase")]
struct Match {
    sides: Vec<Seat>,
    /// Whether the data has every move, so that several people can play, and from any position.
    is_whole: bool,
    /// Where play begins until a person chooses. It may differ from the game's start.
    first_to_play: usize,
    opening: MoveNote,
    coordinates: String,
    measure: &'static str,
    /// For each position, which of its moves the machine makes.
    played: Vec<Option<usize>>,
    /// What comes before the position moved to, after "you" and after a name.
    verbs: [&'static str; 2],
    remarks: BTreeMap<&'static str, &'static str>,
    /// Said when a position comes round again.
    repeat: &'static str,
    /// What best play is worth to each seat after the opening. Empty in a game of wins and losses.
    expected: Vec<Figure>,
    legend: Vec<Badge>,
    /// Stands in for the sheet, which is then empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    pins: Option<Pins>,
}

#[derive(Serialize)]
#[serde(tag = "view", rename = "watch")]
struct Watch {
    /// Describes a start.
    introduction: &'static str,
    /// What the grid's numbers count.
    #[serde(rename = "holding")]
    unit: &'static str,
    legend: Vec<Badge>,
}

/// As a list of moves: the whole game if it fits, and otherwise what can arise against the machine.
pub(super) fn as_list(game: &dyn OnPage, opening: String) -> Result<Panel> {
    let reach = if fits_whole(game)? { None } else { Some(Reach::new(game)?) };
    let mut sheet = Sheet::new(game, vec![game.opening().to], &|id| branches(game, reach.as_ref(), id))?;
    if game.alternates() && reach.is_none() {
        sheet.settle_turns();
    }
    play(game, opening, &sheet, &Layout::List, reach.as_ref(), None)
}

fn branches(game: &dyn OnPage, reach: Option<&Reach>, id: Id) -> Result<Vec<Branch>> {
    reach.map_or_else(|| game.branches(id), |reach| reach.branches(game, id))
}

/// `opening` is the markup that stands in where no script runs.
pub(super) fn play(
    game: &dyn OnPage,
    opening: String,
    sheet: &Sheet,
    layout: &Layout,
    reach: Option<&Reach>,
    pins: Option<Pins>,
) -> Result<Panel> {
    let still = Still {
        opening: opening + &folded("Show the answer", &game.answer().join(" ")),
        steps: String::new(),
    };
    if let Some(Spectacle { introduction, unit }) = game.idiom().spectacle {
        let mark = |(name, outcome): (&String, _)| Badge { meaning: wins(name), ..Badge::of(outcome) };
        let legend = game.player_names().iter().zip([Outcome::Win, Outcome::Loss]).map(mark).collect();
        return Panel::new(game, still, sheet, layout, &Watch { introduction, unit, legend });
    }
    let played = |(&id, moves): (&Id, &Vec<usize>)| match game.turn(id)? {
        Turn::Seat(_) if moves.len() > 1 => {
            let key = game.played(id)?.map(|branch| branch.key);
            Ok(branches(game, reach, id)?.iter().position(|branch| Some(branch.key) == key))
        }
        _ => Ok((moves.len() == 1).then_some(0)),
    };
    let view = Match {
        played: sheet.ids.iter().zip(&sheet.moves).map(played).collect::<Result<_>>()?,
        sides: game.seats(!sheet.movers.is_empty()),
        is_whole: reach.is_none(),
        first_to_play: sheet.ids.get_index_of(&game.first_to_play()).unwrap_or(sheet.start),
        coordinates: game.coordinates(),
        measure: game.measure(),
        opening: MoveNote::bare(&game.opening()),
        verbs: game.idiom().reaching(),
        remarks: REMARKS.into(),
        repeat: game.repeat(),
        expected: Figure::all(&game.totals(game.opening().to)),
        legend: sheet.legend(),
        pins,
    };
    Panel::new(game, still, sheet, layout, &view)
}
