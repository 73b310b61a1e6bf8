//! The backward pass, cut into steps that each have a reason.

use super::{Layout, Lesson, LessonStep, PICTURED, Pick, Quiz, Sheet};
use crate::base::{Result, counted, listed};
use crate::game::{Id, Outcome, Solved};

const MOST_CANDIDATES: usize = 8;

pub(super) fn lesson(solved: &Solved) -> Result<Lesson> {
    let mut sheet = Sheet::whole(solved)?;
    let layout = Layout::new(solved, &sheet);
    if matches!(layout, Layout::List) {
        sheet.settle_turns();
    }
    let outcomes = sheet.ids.iter().map(|&id| solved.outcome(id)).collect();
    let pass = BackwardPass { solved, sheet: &sheet, layout: &layout, outcomes };
    let mut steps = steps(&pass);
    for index in 1..steps.len() {
        steps[index].quiz = pass.quiz(&steps[index..]);
    }
    Ok(Lesson { sheet, layout, steps, conclusion: solved.verdict() })
}

/// First the finished games. Then, in each step, whatever can move to a newly lost position, and
/// whatever that leaves with no escape. Last, all that is neither won nor lost.
fn steps(pass: &BackwardPass) -> Vec<LessonStep> {
    let moves = &pass.sheet.moves;
    let mut parents = vec![Vec::new(); moves.len()];
    for (index, targets) in moves.iter().enumerate() {
        for &next in targets {
            parents[next].push(index);
        }
    }
    let mut escapes: Vec<usize> = moves.iter().map(Vec::len).collect();
    let is_ending = |index: usize| escapes[index] == 0 && pass.outcomes[index] != Outcome::Unknown;
    let mut shown: Vec<bool> = (0..moves.len()).map(is_ending).collect();
    let endings: Vec<usize> = (0..moves.len()).filter(|&index| shown[index]).collect();
    let mut lost = pass.with(&endings, Outcome::Loss);
    let mut ended_won = pass.with(&endings, Outcome::Win);
    let mut steps = vec![LessonStep { reason: pass.endings(&endings), decided: endings, quiz: None }];
    loop {
        let mut won = Vec::new();
        for &parent in lost.iter().flat_map(|&index| &parents[index]) {
            if !shown[parent] {
                shown[parent] = true;
                won.push(parent);
            }
        }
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
        let reason = pass.round(&lost, &won, &trapped);
        steps.push(LessonStep { reason, decided: [trapped.clone(), won].concat(), quiz: None });
        lost = trapped;
    }
    let rest: Vec<usize> = (0..shown.len()).filter(|&index| !shown[index]).collect();
    steps.push(LessonStep { reason: pass.leftovers(&rest), decided: rest, quiz: None });
    steps.retain(|step| !step.decided.is_empty() && !step.reason.is_empty());
    steps
}

struct BackwardPass<'a> {
    solved: &'a Solved,
    sheet: &'a Sheet,
    layout: &'a Layout,
    outcomes: Vec<Outcome>,
}

impl BackwardPass<'_> {
    /// Asks for a lost position of the first of the steps `to_come`, if it has one in sight.
    fn quiz(&self, to_come: &[LessonStep]) -> Option<Quiz> {
        let answers = self.in_sight(&self.with(&to_come[0].decided, Outcome::Loss));
        let mut candidates = vec![*answers.first()?];
        let soon_decided = to_come.iter().take(2).flat_map(|step| &step.decided);
        let decoys = soon_decided.filter(|&&index| self.outcomes[index] != Outcome::Loss);
        candidates.extend(decoys.take(MOST_CANDIDATES - 1));
        candidates.sort_unstable();
        if !matches!(self.layout, Layout::List) {
            candidates.clear();
        }
        let picks =
            |indices: Vec<usize>| indices.into_iter().map(|position| Pick { position, name: None }).collect();
        let noun = self.solved.wording.idiom.lost_noun.unwrap_or("lost position");
        Some(Quiz {
            question: format!("Which {noun} comes next? Pick it or type it."),
            refusal: format!("No, the next {noun} is not {{guess}}. Try again."),
            unheard_of: "There is no position {guess}. Type it as it is shown, or pick it.",
            answers: picks(answers),
            candidates: picks(candidates),
        })
    }

    fn with(&self, indices: &[usize], outcome: Outcome) -> Vec<usize> {
        indices.iter().copied().filter(|&index| self.outcomes[index] == outcome).collect()
    }

    fn ids(&self, indices: &[usize]) -> Vec<Id> {
        indices.iter().map(|&index| self.sheet.ids[index]).collect()
    }

    fn is_nameable(&self, indices: &[usize]) -> bool {
        indices.len() <= 4 || matches!(self.layout, Layout::Line { .. })
    }

    /// The positions by name if that is short, and otherwise by number.
    fn these(&self, indices: &[usize]) -> String {
        if self.is_nameable(indices) {
            return self.set(indices, "and");
        }
        format!("{} such as {}", counted(indices.len(), "position"), self.set(&indices[..1], "and"))
    }

    /// A board is shown and not spelt, and a position that settles who moves says so.
    fn set(&self, indices: &[usize], conjunction: &str) -> String {
        let is_pictured = self.solved.given.pictures && !self.solved.given.labels;
        if !is_pictured && self.sheet.movers.is_empty() {
            return self.solved.set(&self.ids(indices), conjunction);
        }
        let name = |&index: &usize| {
            let name = match is_pictured {
                true => format!("{PICTURED}{index}{PICTURED}"),
                false => self.solved.name(self.sheet.ids[index]),
            };
            match self.sheet.movers.get(index) {
                Some(&mover) => format!("{name} ({} to move)", self.solved.wording.players()[mover]),
                None => name,
            }
        };
        listed(indices.iter().map(name), conjunction)
    }

    /// The name of a move from `from` to one of the `lost` positions, in quotes.
    fn winning_move(&self, from: usize, lost: &[usize]) -> Option<String> {
        let place = self.sheet.moves[from].iter().position(|next| lost.binary_search(next).is_ok())?;
        Some(format!("\"{}\"", self.sheet.move_name(from, place)?))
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
        indices.iter().copied().filter(|&index| index < self.sheet.rows).collect()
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
        crate::base::joined(groups.map(|(outcome, group)| tell(outcome, &group)), " ")
    }

    fn endings(&self, endings: &[usize]) -> String {
        let idiom = self.solved.wording.idiom;
        if let Some(sentence) = idiom.endings {
            return sentence.to_owned();
        }
        self.by_outcome(endings, &[Outcome::Loss, Outcome::Win, Outcome::Draw], |outcome, group| {
            let result = match outcome {
                Outcome::Loss if idiom.lost_noun.is_some() => {
                    format!("the player to move has lost, so {}", self.are_lost(group))
                }
                Outcome::Loss => "the player to move has lost".to_owned(),
                Outcome::Win => "the player to move has won".to_owned(),
                _ => "it is a tie".to_owned(),
            };
            format!("At {} {} and {result}.", self.these(group), idiom.game_over)
        })
    }

    fn round(&self, lost: &[usize], won: &[usize], trapped: &[usize]) -> String {
        let (won, trapped) = (&self.in_sight(won), &self.in_sight(trapped));
        let mut sentences = Vec::new();
        if !won.is_empty() {
            let mut targets: Vec<usize> = won
                .iter()
                .flat_map(|&index| &self.sheet.moves[index])
                .copied()
                .filter(|next| lost.binary_search(next).is_ok())
                .collect();
            targets.sort_unstable();
            targets.dedup();
            let action = if let Some(deed) = self.solved.wording.idiom.winning_deed {
                deed.to_owned()
            } else if targets.len() == 1 || (self.is_nameable(won) && self.is_nameable(&targets)) {
                let [verb, _] = self.solved.wording.idiom.reaching();
                format!("{verb} {}", self.set(&targets, "or"))
            } else {
                "move to a position just marked lost".to_owned()
            };
            let name = self.winning_move(won[0], lost).filter(|_| matches!(self.layout, Layout::List));
            let how = match (name, won.len()) {
                (None, _) => String::new(),
                (Some(name), 1) => format!(", by playing {name}"),
                (Some(name), _) => format!(", in the first by playing {name}"),
            };
            sentences.push(format!("From {} you can {action}{how}.", self.these(won)));
        }
        if !trapped.is_empty() {
            let mut targets =
                Vec::from_iter(trapped.iter().flat_map(|&index| self.sheet.moves[index].clone()));
            targets.sort_unstable();
            targets.dedup();
            let are_just_won = targets.iter().all(|next| won.binary_search(next).is_ok());
            let lands = if are_just_won && matches!(self.layout, Layout::Line { .. }) {
                format!("lands on {}", self.solved.set(&self.ids(&targets), "or"))
            } else {
                "hands the other player a win".to_owned()
            };
            sentences.push(format!(
                "From {} every {} {lands}, so {}.",
                self.these(trapped),
                self.solved.wording.idiom.move_noun,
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
