//! The backward pass, cut into steps that each have a reason.

use super::board::{Board, Layout};
use crate::rules::Outcome;
use crate::solve::Solved;
use crate::solve::engine::Id;
use crate::text::counted;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Step {
    pub reason: String,
    pub decided: Vec<usize>,
}

/// First the finished games. Then, in each step, whatever can move to a newly lost position, and
/// whatever that leaves with no escape. Last, all that is neither won nor lost.
pub(super) fn steps(solved: &Solved, board: &Board) -> Vec<Step> {
    let teller = Teller { solved, board };
    let mut parents = vec![Vec::new(); board.ids.len()];
    board
        .moves
        .iter()
        .enumerate()
        .for_each(|(index, moves)| moves.iter().for_each(|&next| parents[next].push(index)));
    let mut escapes: Vec<usize> = board.moves.iter().map(Vec::len).collect();
    let mut shown: Vec<bool> = (0..escapes.len())
        .map(|index| escapes[index] == 0 && board.outcomes[index] != Outcome::Unknown)
        .collect();
    let endings: Vec<usize> = (0..shown.len()).filter(|&index| shown[index]).collect();
    let (mut lost, mut ended_won) =
        (teller.with(&endings, Outcome::Loss), teller.with(&endings, Outcome::Win));
    let mut steps = vec![Step { reason: teller.endings(&endings), decided: endings }];
    loop {
        let mut won: Vec<usize> = lost
            .iter()
            .flat_map(|&index| &parents[index])
            .copied()
            .filter(|&index| !std::mem::replace(&mut shown[index], true))
            .collect();
        won.sort_unstable();
        let mut trapped = Vec::new();
        for &parent in won.iter().chain(&std::mem::take(&mut ended_won)).flat_map(|&index| &parents[index]) {
            escapes[parent] -= 1;
            if escapes[parent] == 0 {
                shown[parent] = true;
                trapped.push(parent);
            }
        }
        if won.is_empty() && trapped.is_empty() {
            break;
        }
        trapped.sort_unstable();
        steps.push(Step {
            reason: teller.round(&lost, &won, &trapped),
            decided: [won, trapped.clone()].concat(),
        });
        lost = trapped;
    }
    let rest: Vec<usize> = (0..shown.len()).filter(|&index| !shown[index]).collect();
    steps.push(Step { reason: teller.leftovers(&rest), decided: rest });
    steps.retain(|step| !step.decided.is_empty() && !step.reason.is_empty());
    steps
}

struct Teller<'a> {
    solved: &'a Solved,
    board: &'a Board,
}

impl Teller<'_> {
    fn with(&self, indices: &[usize], outcome: Outcome) -> Vec<usize> {
        indices.iter().copied().filter(|&index| self.board.outcomes[index] == outcome).collect()
    }

    fn ids(&self, indices: &[usize]) -> Vec<Id> {
        indices.iter().map(|&index| self.board.ids[index]).collect()
    }

    fn is_nameable(&self, indices: &[usize]) -> bool {
        indices.len() <= 4 || matches!(self.board.layout, Layout::Line { .. })
    }

    /// The positions by name if that is short, and otherwise by number.
    fn these(&self, indices: &[usize]) -> String {
        if self.is_nameable(indices) {
            return self.solved.set(&self.ids(indices), "and");
        }
        format!(
            "{} such as {}",
            counted(indices.len(), "position"),
            self.solved.name(self.board.ids[indices[0]])
        )
    }

    fn are_lost(&self, indices: &[usize]) -> String {
        match (self.solved.wording.idiom.lost_noun, indices) {
            (Some(noun), [_]) => format!("{} is a {noun}", self.these(indices)),
            (Some(noun), _) => format!("they are {noun}s"),
            (None, _) => "the player to move there loses".to_owned(),
        }
    }

    /// Leaves out the positions that lie off the grid of starts.
    fn in_sight(&self, indices: &[usize]) -> Vec<usize> {
        indices.iter().copied().filter(|&index| index < self.board.rows).collect()
    }

    /// One sentence for each of the outcomes that any of the positions has.
    fn by_outcome(
        &self,
        indices: &[usize],
        outcomes: &[Outcome],
        tell: impl Fn(Outcome, &[usize]) -> String,
    ) -> String {
        let groups = outcomes
            .iter()
            .map(|&outcome| (outcome, self.with(indices, outcome)))
            .filter(|(_, group)| !group.is_empty());
        crate::text::joined(groups.map(|(outcome, group)| tell(outcome, &group)), " ")
    }

    fn endings(&self, endings: &[usize]) -> String {
        if let Some(holding) = self.solved.wording.idiom.holding {
            return format!(
                "A player with no {holding} left has lost. Those positions lie just off the grid."
            );
        }
        self.by_outcome(endings, &[Outcome::Loss, Outcome::Win, Outcome::Draw], |outcome, group| {
            let result = match outcome {
                Outcome::Loss if self.solved.wording.idiom.lost_noun.is_some() => {
                    format!("the player to move has lost, so {}", self.are_lost(group))
                }
                Outcome::Loss => "the player to move has lost".to_owned(),
                Outcome::Win => "the player to move has won".to_owned(),
                _ => "it is a tie".to_owned(),
            };
            format!("At {} the game is over and {result}.", self.these(group))
        })
    }

    fn round(&self, lost: &[usize], won: &[usize], trapped: &[usize]) -> String {
        let (all_won, won, trapped) = (won, &self.in_sight(won), &self.in_sight(trapped));
        let mut sentences = Vec::new();
        if !won.is_empty() {
            let mut targets: Vec<usize> = won
                .iter()
                .flat_map(|&index| &self.board.moves[index])
                .copied()
                .filter(|next| lost.binary_search(next).is_ok())
                .collect();
            targets.sort_unstable();
            targets.dedup();
            let action = if self.solved.wording.idiom.holding.is_some() {
                "leave the other player in a lost position".to_owned()
            } else if self.is_nameable(&targets) {
                self.solved.moving_to(&self.ids(&targets))
            } else {
                "move to a position just marked lost".to_owned()
            };
            sentences.push(format!("From {} you can {action}.", self.these(won)));
        }
        if !trapped.is_empty() {
            let all_there = trapped
                .iter()
                .flat_map(|&index| &self.board.moves[index])
                .all(|next| !won.is_empty() && all_won.binary_search(next).is_ok());
            let lands = if all_there { "lands there" } else { "hands the other player a win" };
            sentences.push(format!(
                "From {} every move {lands}, so {}.",
                self.these(trapped),
                self.are_lost(trapped)
            ));
        }
        sentences.join(" ")
    }

    fn leftovers(&self, rest: &[usize]) -> String {
        self.by_outcome(rest, &[Outcome::Draw, Outcome::Unknown], |outcome, group| match outcome {
            Outcome::Draw => {
                format!("From {} no move wins, but one always avoids losing: a draw.", self.these(group))
            }
            _ => format!("From {} the answer lies beyond the cut-off, so it is unknown.", self.these(group)),
        })
    }
}
