//! Finding the lost positions: solve a table, guess from it, check the guess, and else solve a larger one.
//!
//! A guess is kept only if automata show that it obeys the rule of backward induction everywhere, so a poor
//! guess costs time and never truth.

use super::learn::{depth, learn};
use crate::base::{Exhausted, Limited, Work};
use crate::language::condition::Condition;
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::widened;
use crate::proof::check::automaton::Automaton;
use crate::proof::check::game::RuleAutomata;
use crate::proof::members::Dice;
use crate::proof::sentence::fit::guess_from_table;
use crate::proof::sentence::hints::Hints;
use crate::proof::table::{Tableau, Trouble, box_of};
use foldhash::{HashMap, HashMapExt};

const FIRST_CELLS: u64 = 256;
/// Formulas are fitted to tables of these sizes. Learning an automaton is quicker, but needs more data.
const CELLS_FOR_FORMULAS: [u64; 3] = [1 << 12, 1 << 16, 1 << 20];
/// The steps allowed for checking a guess. One that a larger table gives again is allowed four times as many.
const FIRST_ALLOWANCE: u64 = 12_000_000;
const ARENA_ALLOWANCE: u64 = 60_000_000;
const FORMULA_ALLOWANCE: u64 = 120_000_000;
/// How many positions of the table a guess is tried on before it is checked.
const SPOT_CHECKS: usize = 3000;

pub(crate) struct LostSet {
    pub lost: Automaton,
    /// The formula that it was guessed from, if any.
    pub formula: Option<Condition>,
}

pub(crate) struct LossSearch<'a> {
    mover: &'a MoveLister,
    hints: &'a Hints,
    pub numerations: Vec<Numeration>,
    /// `None` where the rules' own automata are too large.
    arenas: HashMap<Numeration, Option<RuleAutomata>>,
    /// For each guess so far, the steps allowed for its next check; 0 once it has been refuted.
    allowances: HashMap<Automaton, u64>,
    /// A formula whose check ran out of work.
    unchecked: Option<Condition>,
    /// The sides of the largest table that was solved.
    pub solved: Option<Vec<u64>>,
    pub refuted: usize,
}

impl<'a> LossSearch<'a> {
    pub fn new(mover: &'a MoveLister, hints: &'a Hints, binary: RuleAutomata) -> Self {
        let mut numerations = vec![Numeration::BINARY, Numeration::ZECKENDORF, Numeration::Base(3)];
        numerations.extend([Numeration::Metallic(2), Numeration::Metallic(3)]);
        let suggested =
            hints.divisors.iter().chain(&hints.multiples).flat_map(|&number| [number, number + 1]);
        let suggested = Vec::from_iter(suggested);
        numerations.extend(
            [5, 6, 7, 10].into_iter().filter(|&base| suggested.contains(&base.into())).map(Numeration::Base),
        );
        numerations.retain(|numeration| numeration.radix().pow(hints.size() as u32) <= 256);
        let arenas = HashMap::from_iter([(Numeration::BINARY, Some(binary))]);
        Self {
            mover,
            hints,
            numerations,
            arenas,
            allowances: HashMap::new(),
            unchecked: None,
            solved: None,
            refuted: 0,
        }
    }

    /// The arena in which a set was found.
    pub fn into_arena(mut self, found: &LostSet) -> RuleAutomata {
        self.arenas.remove(&found.lost.numeration).flatten().expect("the set was checked in it")
    }

    pub fn run(&mut self, work: &mut Work) -> Result<LostSet, Trouble> {
        let mut table = Tableau::sieved(self.mover);
        let mut has_endless_choices = false;
        let mut depths = HashMap::new();
        let mut cells = FIRST_CELLS;
        loop {
            if has_endless_choices {
                table = Tableau::with_choices_up_to(self.mover, 2 * box_of(&self.hints.ceilings, cells).0);
            }
            let side = match table.grow(cells, work) {
                Err(Trouble::Unlistable(_)) if !has_endless_choices => {
                    has_endless_choices = true;
                    continue;
                }
                grown => grown?,
            };
            self.solved = Some(table.sides.clone()).filter(|_| !has_endless_choices);
            for numeration in self.numerations.clone() {
                let depth = depth(numeration, side);
                if depths.insert(numeration, depth) != Some(depth)
                    && let Some(lost) = self.learnt(&table, numeration, depth, work)
                {
                    return Ok(LostSet { lost, formula: None });
                }
            }
            if CELLS_FOR_FORMULAS.contains(&cells)
                && let Ok(Some(found)) = self.fitted(&table, work)
            {
                return Ok(found);
            }
            cells *= 4;
        }
    }

    fn learnt(
        &mut self,
        table: &Tableau,
        numeration: Numeration,
        depth: usize,
        work: &mut Work,
    ) -> Option<Automaton> {
        let allowance = FIRST_ALLOWANCE + 16 * table.sides.iter().product::<u64>();
        let learnt = work.within(allowance, |work| learn(table, numeration, depth, work)).ok()?;
        let guess = learnt.filter(|guess| agrees(guess, table))?;
        let allowance = self.allowances.get(&guess).copied().unwrap_or(FIRST_ALLOWANCE);
        if allowance == 0 {
            return None;
        }
        let arena = self.arena_in(numeration, work).ok()?;
        let checked = work.within(allowance, |work| {
            let lost = guess.and(&arena.allowed, work)?;
            Ok(is_right(arena, &lost, work)?.then_some(lost))
        });
        match checked {
            Ok(Some(lost)) => return Some(lost),
            Ok(None) => self.refuted += 1,
            Err(Exhausted) => {}
        }
        self.allowances.insert(guess, if checked.is_ok() { 0 } else { 4 * allowance });
        None
    }

    fn fitted(&mut self, table: &Tableau, work: &mut Work) -> Limited<Option<LostSet>> {
        let guess = work
            .within(FORMULA_ALLOWANCE, |work| guess_from_table(table, self.hints, &self.numerations, work));
        let Some(formula) = guess? else { return Ok(None) };
        let is_again = self.unchecked.replace(formula.clone()).is_some_and(|last| last == formula);
        let arena = self.arena_in(formula.numerations().pop_first().unwrap_or(Numeration::BINARY), work)?;
        let lost = work.within(if is_again { 4 * FORMULA_ALLOWANCE } else { FORMULA_ALLOWANCE }, |work| {
            let lost = arena.allowed.meeting(&formula, work)?;
            Ok(is_right(arena, &lost, work)?.then_some(lost))
        })?;
        self.unchecked = None;
        self.refuted += usize::from(lost.is_none());
        Ok(lost.map(|lost| LostSet { lost, formula: Some(formula) }))
    }

    fn arena_in(&mut self, numeration: Numeration, work: &mut Work) -> Limited<&RuleAutomata> {
        let build = || {
            work.within(ARENA_ALLOWANCE, |work| RuleAutomata::new(&self.mover.book, numeration, work)).ok()
        };
        self.arenas.entry(numeration).or_insert_with(build).as_ref().ok_or(Exhausted)
    }
}

/// Whether the guess matches the table at some positions taken at random, and at the next lost one after each.
fn agrees(guess: &Automaton, table: &Tableau) -> bool {
    let dice = &mut Dice::default();
    let cells = table.sides.iter().product::<u64>() as usize;
    (0..SPOT_CHECKS.min(cells)).all(|check| {
        let mut position = Vec::from_iter(table.sides.iter().map(|&side| dice.below(side)));
        if check % 2 == 0 {
            table.slide_to_lost(&mut position);
        }
        table.is_lost(&position).is_none_or(|is_lost| is_lost == guess.accepts(&widened(&position)))
    })
}

/// Most wrong guesses have a move from one lost position to another, which is cheap to find.
fn is_right(arena: &RuleAutomata, lost: &Automaton, work: &mut Work) -> Limited<bool> {
    let playing = lost.and(&arena.open, work)?;
    for step in &arena.steps {
        if !step.ending_in(lost, work)?.and(&playing, work)?.is_empty() {
            return Ok(false);
        }
    }
    Ok(arena.flaws(lost, work)?.is_empty())
}
