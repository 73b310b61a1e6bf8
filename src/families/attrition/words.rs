//! How a duel is told and drawn.

use super::duel::Duel;
use crate::game::{Engine, Id, Idiom, Outcome, Solved, Spectacle, Voice, WinnerGrid, unpack};
use crate::positions::Cell;
use dashu_int::IBig;

pub(super) fn idiom() -> Idiom {
    let usual = Idiom::default();
    Idiom {
        details: ["{mover} has {x} and {other} has {y}. {commentary}, and {winner} wins.", usual.details[1]],
        endings: Some("A player with no points left has lost. Those positions lie just off the grid."),
        winning_deed: Some("leave the other player in a lost position"),
        // The Riddler's plot, with the pair of colours that ggplot2 gave it.
        winner_grid: Some(WinnerGrid {
            axis: "Starting 'Power Points'",
            subtitle: "Who wins from each start, with {first} attacking first.",
            colours: [[0xf8, 0x76, 0x6d], [0x00, 0xbf, 0xc4]],
        }),
        spectacle: Some(Spectacle { introduction: "{mover} has {x} and {other} has {y}.", unit: "points" }),
        ..usual
    }
}

impl Duel {
    /// The other player's points after the attack from `id`, which may be negative.
    fn points_left(&self, id: Id) -> String {
        let (mover, other) = unpack(id);
        (IBig::from(other) - IBig::from(mover) * self.rules.multiplier).to_string().replace('-', "−")
    }
}

fn winner(solved: &Solved, id: Id) -> &str {
    solved.wording.players()[usize::from(solved.outcome(id) != Outcome::Win)]
}

impl Voice for Duel {
    fn cure_for_outsiders(&self) -> String {
        format!("ask about (1, 1) to ({}, {}), or solve a larger grid", self.rules.a, self.rules.b)
    }

    fn headline(&self, solved: &Solved) -> String {
        let ([first, second], winner) = (solved.wording.players(), winner(solved, self.start()));
        let (a, b) = unpack(self.start());
        format!("From the far corner of the grid, {first} with {a} and {second} with {b}, {winner} wins.")
    }

    fn details(&self, solved: &Solved) -> Vec<String> {
        let duel = solved.replay(self.start()).ok().filter(|replay| replay.moves() <= 12);
        duel.map(|replay| replay.to_string()).into_iter().chain([solved.extent("start")]).collect()
    }

    fn instruction(&self, _: &Solved, from: Id, _: Id) -> String {
        format!("attack, leaving {}", self.points_left(from))
    }

    fn scene_setting(&self, solved: &Solved, start: Id) -> String {
        let ([first, second], (a, b)) = (solved.wording.players(), unpack(start));
        format!("{first} has {a} and {second} has {b}.")
    }

    fn narration(&self, _: &Solved, from: Id, _: Id, [_, other]: [&str; 2]) -> String {
        format!("{other} falls to {}", self.points_left(from))
    }

    fn own_columns(&self, solved: &Solved, rows: &[Id]) -> Vec<(&'static str, Vec<Cell>)> {
        vec![("winner", rows.iter().map(|&id| Cell::Text(winner(solved, id).to_owned())).collect())]
    }
}
