//! Reading `chooses` and `chance`, with their options, outcomes or numbers.

use super::names::is_same;
use super::{Indented, ScriptReader, at_colon, grouped, parser};
use crate::base::{Result, listed};
use crate::language::clause::Clause;
use crate::language::contest::script::{Action, Arm, Chooser, Offer};
use crate::language::parser::Parser;

impl ScriptReader<'_> {
    pub(super) fn chooser(&self, who: &Clause) -> Result<Chooser> {
        let players = &self.script.players;
        if let Some(seat) = players.iter().position(|name| is_same(name, &who.unquoted())) {
            return Ok(Chooser::Seat(seat));
        }
        match who.split_at_brackets() {
            Some((word, number)) if is_same(&word.text(), "player") => {
                Ok(Chooser::Counted(self.number(&number)?))
            }
            _ => Err(who.complaint(format!(
                "is not a player; use {}, player(i) for the i-th, or a line that says `chance`",
                listed(players, "or")
            ))),
        }
    }

    pub(super) fn fork(
        &mut self,
        chooser: Chooser,
        offer: &Clause,
        clause: &Clause,
        under: &[Clause],
    ) -> Result<Action> {
        if !offer.is_empty() {
            return self.numbered(chooser, offer, clause, under);
        }
        let is_chance = matches!(chooser, Chooser::Chance);
        if under.is_empty() || !at_colon(clause).1.is_empty() {
            let example = if is_chance { "heads (1/2): pay 1, 0" } else { "fold: pay 0, 1" };
            return Err(clause.mistake(format!(
                "this has nothing to pick from; put each case on a line under it, indented, as in `{example}`"
            )));
        }
        let arms = grouped(under)?
            .into_iter()
            .map(|group| self.option(group, is_chance))
            .collect::<Result<Vec<_>>>()?;
        let needs_weights =
            is_chance && arms.iter().any(|arm| arm.weight.is_some() || hints_at_odds(&arm.name));
        if let Some(bare) = arms.iter().find(|arm| needs_weights && arm.weight.is_none()) {
            let cure = "put one in brackets just before the colon, as in `miss (2/3): …`";
            return Err(bare.clause.mistake(format!("this outcome has no weight; {cure}")));
        }
        Ok(Action::Named(chooser, arms))
    }

    fn option(&mut self, (clause, under): Indented, is_chance: bool) -> Result<Arm> {
        let (head, _) = at_colon(clause);
        let (label, test) = match head.split_at_word("if") {
            Some((label, test)) => (label, Some(test)),
            None => (head, None),
        };
        let (label, weight) = match label.split_at_brackets().filter(|_| is_chance) {
            Some((label, weight)) => (label, Some(self.number(&weight)?)),
            None => (label, None),
        };
        let is_step =
            clause.find(':').is_none() && (under.is_empty() || label.split_at_word("chooses").is_some());
        if is_step || (label.is_empty() && weight.is_none()) {
            return Err(clause.mistake(
                "an option or an outcome is needed here; write its name, any `if`, and a colon, as in `hold if n > 0: …`, \
                 or change this line's indent",
            ));
        }
        let test = test.map(|test| self.condition(&test)).transpose()?;
        Ok(Arm {
            clause: clause.clone(),
            name: label.unquoted(),
            weight,
            test,
            body: self.body(clause, under)?,
        })
    }

    /// Such as `q from 0 to 9 if q != r`, or `k in {1, 3, 4}`.
    fn numbered(
        &mut self,
        chooser: Chooser,
        offer: &Clause,
        clause: &Clause,
        under: &[Clause],
    ) -> Result<Action> {
        let (offer, test) = match offer.split_at_word("if") {
            Some((offer, test)) => (offer, Some(test)),
            None => (offer.clone(), None),
        };
        let (name, mut numbers) = if let Some((name, steps)) = offer.split_at_word("from") {
            (name, Offer::Steps(Box::new(parser(&steps, self.vocabulary())?.all(Parser::steps)?)))
        } else if let Some((name, set)) = offer.split_at_word("in") {
            (name, Offer::Set(parser(&set, self.vocabulary())?.all(Parser::set)?))
        } else {
            return Err(offer.complaint(
                "gives no numbers; write `q from 0 to 9` or `q in {1, 3}`, or put named options on the lines below",
            ));
        };
        let name = name.name()?;
        let ends = match &mut numbers {
            Offer::Steps(steps) => steps.iter_mut().collect(),
            Offer::Set(members) => Vec::from_iter(members.iter_mut().flat_map(|member| member.ends())),
        };
        for end in ends {
            self.assignments.push((name.clone(), end.clone()));
            self.vocabulary().resolve(&clause.line, end, false)?;
        }
        let slot = self.slot(&name, clause)?;
        let test = test.map(|test| self.condition(&test)).transpose()?;
        let has_body = !under.is_empty() || !at_colon(clause).1.is_empty();
        let body = if has_body { self.body(clause, under)? } else { Vec::new() };
        let arm = Box::new(Arm { clause: clause.clone(), name, weight: None, test, body });
        Ok(Action::Numbered { chooser, slot, numbers, arm })
    }
}

/// Whether an outcome's name looks like odds or like several faces of a die, as in `boom 2/3` or `2 to 6`.
fn hints_at_odds(name: &str) -> bool {
    let numbers =
        name.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty()).count();
    let is_sign_of_odds = |character| matches!(character, '/' | '%' | '¼'..='¾' | '⅐'..='⅞');
    numbers > 1 || name.contains(is_sign_of_odds) || (numbers == 1 && name.contains(['.', '-', '−', '–']))
}
