//! Following a stage's lines, to give the same [`Next`] as a closure would.
//!
//! At a choice or a throw, the lines after it are followed once for each branch. Every slot is put back on
//! the way out of a branch, so that no branch sees another's values.

use super::script::{Action, Arm, Chooser, Instruction, Offer, Script};
use super::stage::Stage;
use crate::base::{Error, Result, clipped, grouped};
use crate::contest::amount::{Amount, Number};
use crate::contest::next::{Next, chance, choose, gain, goto, pay, swap};
use crate::language::clause::Clause;
use crate::language::evaluation::{Defined, Values, undefined};
use crate::language::exact::Exact;
use crate::language::syntax::Expression;
use std::fmt::Display;

/// From one stage, with all that is nested in it.
const MOST_BRANCHES: usize = 2_000_000;
const MOST_STEPS: usize = 100_000_000;

/// The rest of a block, and what follows if that does not end play.
#[derive(Clone, Copy)]
struct Sequel<'a> {
    lines: &'a [Instruction],
    outer: Option<&'a Sequel<'a>>,
}

struct Follower<'a> {
    script: &'a Script,
    stage: &'a Stage,
    values: Values,
    branches: usize,
}

impl Amount for Exact {
    fn number(&self) -> Number {
        match self {
            Self::Whole(whole) => whole.number(),
            Self::Ratio(_) => self.fraction().number(),
        }
    }
}

impl Stage {
    /// What happens next from here.
    pub(super) fn next(&self) -> Result<Next<Self>> {
        let rule = &self.script.stages[self.index];
        let mut slots = Vec::with_capacity(rule.slots);
        slots.extend(self.arguments.iter().cloned().map(Some));
        slots.resize(rule.slots, None);
        let mut follower =
            Follower { script: &self.script, stage: self, values: Values { slots, steps: 0 }, branches: 0 };
        follower.follow(Sequel { lines: &rule.body, outer: None }, &rule.heading)
    }

    /// Where play is, to begin a sentence. The opening needs no words.
    fn place(&self) -> String {
        if self.index == 0 { String::new() } else { format!("at {}, ", clipped(&self.to_string(), 60)) }
    }
}

impl Follower<'_> {
    fn mistake(&self, clause: &Clause, sentence: impl Display) -> Error {
        clause.mistake(format!("{}{sentence}", self.stage.place()))
    }

    fn worked_out<T>(&mut self, clause: &Clause, work: impl FnOnce(&mut Values) -> Defined<T>) -> Result<T> {
        let result = work(&mut self.values).map_err(|slip| {
            self.mistake(
                &clause.part(slip.span),
                format!("{} {}", clause.line.quoted(slip.span), slip.complaint),
            )
        })?;
        if self.values.steps > MOST_STEPS || self.branches > MOST_BRANCHES {
            return Err(self.too_large(clause));
        }
        Ok(result)
    }

    fn too_large(&self, clause: &Clause) -> Error {
        let sentence = format!(
            "this passes the limit of {} branches or {} operations from one position; offer fewer, or go on at a new stage",
            grouped(MOST_BRANCHES),
            grouped(MOST_STEPS)
        );
        self.mistake(clause, sentence)
    }

    fn numbers(&mut self, clause: &Clause, numbers: &[Expression]) -> Result<Vec<Exact>> {
        self.worked_out(clause, |values| {
            let mut results = Vec::with_capacity(numbers.len());
            for number in numbers {
                results.push(values.number(number)?);
            }
            Ok(results)
        })
    }

    fn amounts(&mut self, clause: &Clause, amounts: &[Expression]) -> Result<Vec<Exact>> {
        let amounts = self.numbers(clause, amounts)?;
        if amounts
            .iter()
            .any(|amount| matches!(amount, Exact::Ratio(ratio) if ratio.to_f64_fast().abs() > 1e199))
        {
            return Err(self.mistake(
                clause,
                "an amount passes the limit of 10^199; use smaller ones, or end the game sooner",
            ));
        }
        Ok(amounts)
    }

    fn passes(&mut self, arm: &Arm) -> Result<bool> {
        self.worked_out(&arm.clause, |values| arm.test.as_ref().map_or(Ok(true), |test| values.holds(test)))
    }

    /// `last` is the line to blame if there is no more to follow.
    fn follow(&mut self, sequel: Sequel, last: &Clause) -> Result<Next<Stage>> {
        let Some((Instruction { clause, action }, lines)) = sequel.lines.split_first() else {
            let sentence = "play passes this line and the game has not ended; say what follows, with `pay`, `go` or `swap`";
            return match sequel.outer {
                Some(outer) => self.follow(*outer, last),
                None => Err(self.mistake(last, sentence)),
            };
        };
        let after = Sequel { lines, ..sequel };
        match action {
            Action::Let { slot, value, .. } => {
                let value = self.worked_out(clause, |values| values.number(value))?;
                let before = self.values.slots[*slot].replace(value);
                let next = self.follow(after, clause);
                self.values.slots[*slot] = before;
                next
            }
            Action::Gain(amounts) => Ok(gain(self.amounts(clause, amounts)?, self.follow(after, clause)?)),
            Action::Pay(amounts) => Ok(pay(self.amounts(clause, amounts)?)),
            Action::Go { stage, arguments, swaps, exit } => {
                let arguments = self.numbers(clause, arguments)?.into();
                let stage =
                    Stage { script: self.stage.script.clone(), index: *stage, arguments, exit: Some(*exit) };
                Ok(if *swaps { swap(stage) } else { goto(stage) })
            }
            Action::If(arms) => {
                for arm in arms {
                    if self.passes(arm)? {
                        return self.enter(arm, &after);
                    }
                }
                self.follow(after, clause)
            }
            Action::Named(Chooser::Chance, arms) => self.outcomes(clause, arms, &after),
            Action::Named(chooser, arms) => {
                let mut options = Vec::with_capacity(arms.len());
                for arm in arms {
                    if self.passes(arm)? {
                        options.push((&arm.name, self.branch(arm, &after)?));
                    }
                }
                self.fork(clause, chooser, options)
            }
            Action::Numbered { chooser, slot, numbers, arm } => {
                self.numbered(chooser, *slot, numbers, arm, &after)
            }
        }
    }

    fn enter(&mut self, arm: &Arm, after: &Sequel) -> Result<Next<Stage>> {
        self.follow(Sequel { lines: &arm.body, outer: Some(after) }, &arm.clause)
    }

    fn branch(&mut self, arm: &Arm, after: &Sequel) -> Result<Next<Stage>> {
        self.branches += 1;
        self.enter(arm, after)
    }

    fn outcomes(&mut self, clause: &Clause, arms: &[Arm], after: &Sequel) -> Result<Next<Stage>> {
        let zero = Exact::Whole(0);
        let one = Exact::Whole(1);
        let mut outcomes = Vec::with_capacity(arms.len());
        for arm in arms {
            if !self.passes(arm)? {
                continue;
            }
            let weight = self.worked_out(&arm.clause, |values| match &arm.weight {
                None => Ok(one.clone()),
                Some(typed) => Some(values.number(typed)?)
                    .filter(|weight| *weight >= zero)
                    .ok_or_else(|| undefined(typed.span, "is below 0; make every weight 0 or more")),
            })?;
            if weight > zero {
                outcomes.push((weight, self.branch(arm, after)?.called(&arm.name)));
            }
        }
        if outcomes.is_empty() {
            return Err(self
                .mistake(clause, "no outcome has a weight above 0; deal with this case on an earlier line"));
        }
        if outcomes.iter().any(|(weight, _)| weight.floor() != *weight) {
            let total = outcomes.iter().try_fold(zero, |total, (weight, _)| total.combined("+", weight));
            if let Some(total) = total.ok().filter(|total| *total != one) {
                let total = clipped(&total.to_string(), 40);
                let cure = "make them add to 1, with fractions such as 1/3, or give whole weights";
                return Err(self.mistake(clause, format!("these probabilities add to {total}; {cure}")));
            }
        }
        Ok(chance(outcomes))
    }

    fn numbered(
        &mut self,
        chooser: &Chooser,
        slot: usize,
        offer: &Offer,
        arm: &Arm,
        after: &Sequel,
    ) -> Result<Next<Stage>> {
        let mut numbers = self.offered(&arm.clause, offer)?;
        // A die may have two faces alike, but a choice is listed once.
        if matches!(offer, Offer::Set(_)) && !matches!(chooser, Chooser::Chance) {
            let mut seen = foldhash::HashSet::default();
            numbers.retain(|number| seen.insert(number.clone()));
        }
        let before = self.values.slots[slot].take();
        let mut options = Vec::with_capacity(numbers.len());
        for number in numbers {
            self.values.slots[slot] = Some(number.clone());
            if self.passes(arm)? {
                options.push((number, self.branch(arm, after)?));
            }
        }
        self.values.slots[slot] = before;
        self.fork(&arm.clause, chooser, options)
    }

    fn offered(&mut self, clause: &Clause, offer: &Offer) -> Result<Vec<Exact>> {
        let mut numbers = Vec::with_capacity(8);
        match offer {
            Offer::Steps(steps) => {
                let [first, last, step] = &**steps;
                let step = self.worked_out(clause, |values| values.number(step))?;
                self.count_off(clause, [first, last], &step, &mut numbers)?;
            }
            Offer::Set(members) => {
                for member in members {
                    let ends = [&member.first, member.last.as_ref().unwrap_or(&member.first)];
                    self.count_off(clause, ends, &Exact::Whole(1), &mut numbers)?;
                }
            }
        }
        Ok(numbers)
    }

    fn count_off(
        &mut self,
        clause: &Clause,
        ends: [&Expression; 2],
        step: &Exact,
        numbers: &mut Vec<Exact>,
    ) -> Result<()> {
        let (mut number, last) =
            self.worked_out(clause, |values| Ok((values.number(ends[0])?, values.number(ends[1])?)))?;
        let direction = step.cmp(&Exact::Whole(0));
        if direction.is_eq() {
            return Err(
                self.mistake(clause, "a step of 0 never reaches the end; put another number after `by`")
            );
        }
        while number.cmp(&last) != direction {
            self.values.steps += number.cost();
            if numbers.len() == MOST_BRANCHES || self.values.steps > MOST_STEPS {
                return Err(self.too_large(clause));
            }
            let next = number
                .combined("+", step)
                .map_err(|complaint| self.mistake(clause, format!("this {complaint}")))?;
            numbers.push(std::mem::replace(&mut number, next));
        }
        Ok(())
    }

    /// A player's choice, or a throw at even odds.
    fn fork(
        &mut self,
        clause: &Clause,
        chooser: &Chooser,
        options: Vec<(impl Display, Next<Stage>)>,
    ) -> Result<Next<Stage>> {
        if options.is_empty() {
            return Err(self.mistake(clause, "there is nothing to pick from; deal with this case on an earlier line, as in `if n = 0: pay 0, 1`"));
        }
        let count = self.script.players.len();
        let seat = match chooser {
            Chooser::Chance => {
                return Ok(chance(options.into_iter().map(|(name, next)| (1, next.called(name)))));
            }
            Chooser::Seat(seat) => *seat,
            Chooser::Counted(typed) => match self.worked_out(clause, |values| values.number(typed))? {
                Exact::Whole(number @ 1..) if number <= count as i64 => number as usize - 1,
                other => {
                    let number = clipped(&other.to_string(), 40);
                    let sentence =
                        format!("there is no player {number}; count the players from 1 to {count}");
                    return Err(self.mistake(&clause.part(typed.span), sentence));
                }
            },
        };
        Ok(choose(seat, options))
    }
}
