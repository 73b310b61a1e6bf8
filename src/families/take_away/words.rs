//! How a race or a subtraction game is told, and how it is written as text.

use super::{Counting, Heaps, Overshoot, TakeAway};
use crate::base::{Result, joined};
use crate::families::family::{Family, Names, text_of};
use crate::game::{Id, Idiom, Solved, Voice};

impl Family for TakeAway {
    fn names(&self) -> &Names {
        &self.names
    }

    fn usual_title(&self) -> String {
        let misere = if self.misere { ", misère" } else { "" };
        match self.game {
            Counting::Race => format!("Race to {}{misere}", self.size),
            Counting::Subtraction => format!("Subtraction from {}{misere}", self.size),
        }
    }

    fn usual_sentence(&self) -> String {
        let Self { size, steps, .. } = self;
        let result = if self.misere { "loses" } else { "wins" };
        let race = format!("Two players raise a shared count from 0 by {steps} each turn");
        let heap =
            format!("Two players take {steps} each turn from a heap of {size}; whoever empties it {result}");
        let rules = match (self.game, self.overshoot) {
            (Counting::Race, Overshoot::Forbidden) => {
                format!("{race}, never past {size}; whoever says {size} {result}")
            }
            (Counting::Race, Overshoot::Loses) => {
                format!("{race}; whoever says {size} {result}, and whoever passes it loses")
            }
            (Counting::Race, Overshoot::Wins) => format!("{race}; whoever reaches or passes {size} {result}"),
            (_, Overshoot::Forbidden) => heap,
            (_, Overshoot::Loses) => heap + ", and whoever asks for more than is left loses",
            (_, Overshoot::Wins) => heap + ", even by asking for more than is left",
        };
        let can_stick =
            self.overshoot == Overshoot::Forbidden && steps.runs(0).is_ok_and(|runs| runs[0].0 > 1);
        match (can_stick, self.misere) {
            (false, _) => rules + ".",
            (true, false) => rules + ", and a player with no move loses.",
            (true, true) => rules + ", and a player with no move wins.",
        }
    }

    fn idiom(&self) -> Idiom {
        let mut idiom = Idiom { verbs: ["leave", "leaves"], ..Idiom::default() };
        if self.game == Counting::Race {
            idiom.verbs = ["say", "says"];
            idiom.arrival = (self.overshoot == Overshoot::Wins).then_some(["reach", "reaches"]);
            idiom.lost_noun = Some("station");
        }
        if self.overshoot == Overshoot::Loses {
            idiom.move_noun = "move that does not overshoot";
            idiom.game_over = "there is no move that does not overshoot,";
            idiom.details[1] = "At {position}: {meaning}. No moves that do not overshoot.";
        }
        idiom
    }

    fn text(&self, misere: bool) -> Result<String> {
        let steps = self.steps.condition()?;
        let (rules, finish) = match (self.game, self.overshoot == Overshoot::Wins) {
            (Counting::Race, false) => (format!("n, t -> n + k, t if {steps}\nwhere n <= t"), "t"),
            (Counting::Race, true) => {
                (format!("n, t -> min(n + k, t), t if n < t and ({steps})\nwhere n <= t"), "t")
            }
            (_, false) => (format!("n -> n - k if {steps}"), "0"),
            (_, true) => (format!("n -> max(n - k, 0) if n > 0 and ({steps})"), "0"),
        };
        // Whoever has to overshoot loses under misère too, so only the finish changes its winner.
        if misere && self.overshoot == Overshoot::Loses {
            return Ok(format!("{rules}\nwin if n = {finish}"));
        }
        Ok(text_of([rules], misere))
    }

    fn under_misere(&self) -> Option<Self> {
        Some(Self { misere: true, ..self.clone() })
    }

    fn is_misere(&self) -> bool {
        self.misere
    }
}

impl Heaps {
    fn stations(&self) -> Option<String> {
        const SHOWN: usize = 16;
        let lost = self.lost_near_finish(SHOWN);
        let list = joined(&lost, ", ");
        Some(match (self.is_race(), self.lost_near_finish(SHOWN + 1).len() > SHOWN) {
            _ if lost.is_empty() => return None,
            (true, false) => format!("The stations, where the player to move loses, are {list}."),
            (true, true) => format!("The stations, where the player to move loses, are …, {list}."),
            (false, false) => format!("The player to move loses from heaps {list}."),
            (false, true) => format!("The player to move loses from heaps {list}, …"),
        })
    }
}

impl Voice for Heaps {
    fn cure_for_outsiders(&self) -> String {
        format!("ask about 0 to {}, or solve a larger one", self.rules.size)
    }

    fn details(&self, solved: &Solved) -> Vec<String> {
        let duration = solved.duration(solved.positions() * self.runs.len() as u128);
        duration.into_iter().chain(self.stations()).chain([solved.extent("position")]).collect()
    }

    /// In a race it is the number that is said, which may overshoot the target.
    fn spoken(&self, from: Id, to: Id) -> Id {
        if self.is_race() { (from as u64).saturating_add(self.step(from, to)).into() } else { to }
    }

    fn instruction(&self, solved: &Solved, from: Id, to: Id) -> String {
        if self.is_race() {
            solved.moving(from, &[to])
        } else {
            format!("take {}, leaving {to}", self.step(from, to))
        }
    }

    fn narration(&self, _: &Solved, from: Id, to: Id, [mover, _]: [&str; 2]) -> String {
        format!("{mover} {} {}", if self.is_race() { "says" } else { "moves to" }, self.spoken(from, to))
    }

    fn why_stuck(&self, id: Id) -> &'static str {
        match self.rules.overshoot {
            _ if self.rules.mirror(id as u64) == 0 => "",
            Overshoot::Loses => "From {position} every move overshoots, which loses.",
            _ => "From {position} every move would overshoot, so there is none.",
        }
    }

    fn forfeits(&self, from: Id, most: usize) -> Vec<String> {
        let left = self.rules.mirror(from as u64);
        if self.rules.overshoot != Overshoot::Loses || left == 0 {
            return Vec::new();
        }
        let words = |step: u64| match self.rules.game {
            Counting::Race => format!("say {} (overshoot)", from + Id::from(step)),
            Counting::Subtraction => format!("take {step} (overshoot)"),
        };
        let too_long = self.runs.iter().filter(|run| run.1 > left);
        too_long.flat_map(|run| run.0.max(left + 1)..=run.1).take(most).map(words).collect()
    }
}
