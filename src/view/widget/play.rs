//! The data of `play`: a game against the solver's moves, or one to watch if nobody has a choice.

use super::reach::Reach;
use super::{Badge, Figure, Layout, MoveNote, OnPage, Panel, REMARKS, Seat, Sheet, Still, folded};
use crate::base::Result;
use crate::contest::arena::Turn;
use crate::game::{Id, Outcome, Spectacle};
use crate::view::seam::Branch;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(tag = "view", rename = "play")]
struct Match {
    sides: Vec<Seat>,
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
    legend: Vec<Badge>,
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

/// Only what can arise against the machine's own moves, as a list.
pub(super) fn within_reach(game: &dyn OnPage, opening: String) -> Result<Panel> {
    let reach = Reach::new(game)?;
    let branches = |id| reach.branches(game, id);
    let sheet = Sheet::new(game, vec![game.opening().to], &branches)?;
    play(game, opening, &sheet, &Layout::List, &branches)
}

/// `opening` is the markup that stands in where no script runs.
pub(super) fn play(
    game: &dyn OnPage,
    opening: String,
    sheet: &Sheet,
    layout: &Layout,
    branches: &dyn Fn(Id) -> Result<Vec<Branch>>,
) -> Result<Panel> {
    let still = Still {
        opening: opening + &folded("Show the answer", &game.answer().join(" ")),
        steps: String::new(),
    };
    if let Some(Spectacle { introduction, unit }) = game.idiom().spectacle {
        let mark = |(name, outcome)| Badge { meaning: format!("{name} wins"), ..Badge::of(outcome) };
        let legend = game.player_names().into_iter().zip([Outcome::Win, Outcome::Loss]).map(mark).collect();
        return Panel::new(game, still, sheet, layout, &Watch { introduction, unit, legend });
    }
    let played = |(&id, moves): (&Id, &Vec<usize>)| match game.turn(id)? {
        Turn::Seat(_) if moves.len() > 1 => {
            let key = game.played(id)?.map(|branch| branch.key);
            Ok(branches(id)?.iter().position(|branch| Some(branch.key) == key))
        }
        _ => Ok((moves.len() == 1).then_some(0)),
    };
    let view = Match {
        played: sheet.ids.iter().zip(&sheet.moves).map(played).collect::<Result<_>>()?,
        sides: game.seats(),
        opening: MoveNote::bare(&game.opening()),
        verbs: game.idiom().reaching(),
        remarks: REMARKS.into(),
        repeat: game.repeat(),
        expected: Figure::all(&game.totals(game.opening().to)),
        legend: sheet.legend(),
    };
    Panel::new(game, still, sheet, layout, &view)
}
