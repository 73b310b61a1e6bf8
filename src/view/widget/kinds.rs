//! How each kind of game is put on a page.

use super::{Actor, Badge, Farewell, Figure, PositionNote};
use crate::base::{Error, Result, clipped, error, grouped, listed};
use crate::contest::arena::Turn;
use crate::game::{Id, Idiom, Outcome, Solved};
use crate::view::seam::{Branch, Payoffs, Seating, SolvedGame};
use serde::Serialize;

/// One of the sides that the user can take.
#[derive(Serialize)]
pub(super) struct Seat {
    button: String,
    prompt: String,
    /// What this player is called when the machine moves for them.
    name: String,
}

pub(super) trait OnPage: SolvedGame {
    /// Adds to a position's note what it is worth.
    fn appraise(&self, id: Id, note: &mut PositionNote);
    /// What a move gives the seat that makes it.
    fn worth(&self, branch: &Branch, seat: usize) -> String;
    /// `has_turns` says whether each position settles who moves.
    fn seats(&self, has_turns: bool) -> Vec<Seat>;
    /// A sentence on what the first player may do.
    fn openings_in_words(&self) -> Result<Option<String>>;
    /// The error for a game that a page cannot hold, where `most` of its ids would fit.
    fn too_large_to_play(&self, most: usize) -> Error;

    fn idiom(&self) -> Idiom {
        Idiom::default()
    }

    fn targets(&self, id: Id) -> Result<Vec<Id>> {
        Ok(self.branches(id)?.into_iter().map(|branch| branch.to).collect())
    }

    fn first_to_play(&self) -> Id {
        self.opening().to
    }

    /// Whether the players always alternate, so that a position may settle whose turn it is.
    fn alternates(&self) -> bool {
        false
    }

    /// What the numbers of a label stand for, if they have names.
    fn coordinates(&self) -> String {
        String::new()
    }

    /// What the costs in a review measure.
    fn measure(&self) -> &'static str {
        ""
    }

    /// Said when a position comes round again.
    fn repeat(&self) -> &'static str {
        ""
    }

    /// For a game that is watched: what a move does, with `{mover}` and `{other}` for the players.
    fn commentary(&self, _from: Id, _to: Id) -> Option<String> {
        None
    }
}

fn prompt(name: &str, is_named: bool) -> String {
    if is_named { format!("Your move, as {name}.") } else { "Your move.".to_owned() }
}

/// The note on a position that is won or lost.
pub(super) fn appraised(outcome: Outcome, mover: Actor, idiom: Idiom) -> PositionNote {
    let [in_play, over] = idiom.details;
    let mark = Some(Badge::of(outcome));
    let note = PositionNote {
        mover,
        is_position: true,
        mark,
        winner: outcome.winning_seat(),
        ..PositionNote::default()
    };
    if mover == Actor::Nobody {
        let endings =
            vec![Farewell::of(outcome), Farewell::of(outcome.flipped()), Farewell::between_people(outcome)];
        let detail =
            if outcome == Outcome::Unknown { "At {position}: {meaning}. Not explored." } else { over };
        return PositionNote { endings, detail, ..note };
    }
    let hint = match outcome {
        Outcome::Win => "Hint: {good} to win.",
        Outcome::Draw => "Hint: {good} to draw.",
        Outcome::Loss => "Hint: every move loses against best play.",
        Outcome::Unknown => "Hint: no move is known to win.",
    };
    PositionNote { detail: in_play, hint, ..note }
}

impl OnPage for Solved {
    fn appraise(&self, id: Id, note: &mut PositionNote) {
        let reason = if note.mover == Actor::Nobody { self.why_stuck(id) } else { "" };
        *note = PositionNote { reason, ..appraised(self.outcome(id), note.mover, self.wording.idiom) };
    }

    fn worth(&self, branch: &Branch, _: usize) -> String {
        match self.outcome_of_moving_to(branch.to) {
            Outcome::Win => "wins",
            Outcome::Loss => "loses",
            Outcome::Draw => "draws",
            Outcome::Unknown => "unknown",
        }
        .to_owned()
    }

    fn first_to_play(&self) -> Id {
        self.start_worth_playing(self)
    }

    fn targets(&self, id: Id) -> Result<Vec<Id>> {
        self.moves(id)
    }

    fn alternates(&self) -> bool {
        true
    }

    fn seats(&self, has_turns: bool) -> Vec<Seat> {
        let is_named = has_turns || self.wording.named_players.is_some();
        let seat = |(name, button): (&str, &str)| Seat {
            button: if is_named { format!("Play as {name}") } else { button.to_owned() },
            prompt: prompt(name, is_named),
            name: "The machine".to_owned(),
        };
        self.wording.players().into_iter().zip(["I start", "Machine starts"]).map(seat).collect()
    }

    fn openings_in_words(&self) -> Result<Option<String>> {
        let openings = self.moves(self.start())?;
        Ok((openings.len() > 1)
            .then(|| format!("The first player may {}.", self.moving(self.start(), &openings))))
    }

    fn too_large_to_play(&self, most: usize) -> Error {
        error!(
            "Over {} positions can arise against best play, which is the limit for a widget; solve a smaller game.",
            grouped(most)
        )
    }

    fn idiom(&self) -> Idiom {
        self.wording.idiom
    }

    fn repeat(&self) -> &'static str {
        "Play has repeated itself; endless play is a draw."
    }

    fn commentary(&self, from: Id, to: Id) -> Option<String> {
        self.wording.idiom.spectacle.map(|_| self.narration(self, from, to, ["{mover}", "{other}"]))
    }
}

impl OnPage for Payoffs<'_> {
    fn appraise(&self, id: Id, note: &mut PositionNote) {
        if note.mover == Actor::Nobody {
            note.payoffs = Figure::all(&self.totals(id));
            note.endings = vec![Farewell::PAID; note.payoffs.len()];
            note.endings.push(Farewell::ALL_PAID);
        } else if self.solved.has_luck() {
            note.hint = "Hint: {good}. Each number is what the chooser can expect from here on.";
        } else {
            note.hint = "Hint: {good}. Each number is what the chooser gets from here on.";
        }
    }

    fn worth(&self, branch: &Branch, seat: usize) -> String {
        self.totals_by(branch)[seat].to_string()
    }

    fn coordinates(&self) -> String {
        let columns = &self.solved.columns;
        let label = self.label_of(self.opening().to).unwrap_or_default();
        let are_named = columns.len() > 1 && columns[0] != "x0" && label.split(',').count() == columns.len();
        if are_named { format!(" ({})", columns.join(", ")) } else { String::new() }
    }

    fn measure(&self) -> &'static str {
        if self.solved.has_luck() {
            "A cost is how much less the player could then expect in all, if everyone played best from there on."
        } else {
            "A cost is how much less the player gets in all, if everyone plays best from there on."
        }
    }

    fn seats(&self, _: bool) -> Vec<Seat> {
        let players = &self.solved.players;
        let seat = |name: &String| Seat {
            button: format!("Play as {name}"),
            prompt: prompt(name, players.len() > 1),
            name: name.clone(),
        };
        players.iter().map(seat).collect()
    }

    fn openings_in_words(&self) -> Result<Option<String>> {
        let opening = self.opening();
        let Turn::Seat(seat) = self.turn(opening.to)? else { return Ok(None) };
        let names = self.branches(opening.to)?.into_iter().filter_map(|branch| branch.name);
        let choices = listed(names.map(|name| format!("\"{}\"", clipped(&name, 80))), "or");
        let player = &self.solved.players[Seating::default().after(&opening).player(seat)];
        Ok(Some(format!("{player} may choose {choices}.")))
    }

    fn too_large_to_play(&self, most: usize) -> Error {
        let tops = self.solved.position_nodes();
        let nodes = tops.last().map_or(1, |&last| last as usize + 1);
        if nodes <= most {
            return error!(
                "This contest has over {} choices, throws and endings, which is the limit for a page; solve a smaller one.",
                grouped(most)
            );
        }
        error!(
            "This contest has {} positions, and about {} like them would fit in a page; solve a smaller one.",
            grouped(tops.len()),
            grouped((tops.len() * most / nodes).max(1))
        )
    }
}
