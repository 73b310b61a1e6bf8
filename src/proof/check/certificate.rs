//! What a proof consists of, and its verification.

use super::automaton::{Automaton, width};
use super::coordinates::{Coordinates, Plan, allowed_positions};
use super::game::RuleAutomata;
use crate::base::{Exhausted, Work};
use crate::language::condition::Condition;
use crate::language::numeration::Numeration;
use crate::language::rulebook::Rulebook;
use crate::language::term::Term;

/// More than the search may spend on the same checks.
const STEPS: u64 = 1_500_000_000;

/// A proof of which positions are lost. Play ends, so just one set of positions obeys the rule of
/// backward induction; and in each case, `lost` does.
#[derive(Clone)]
pub(crate) struct Certificate {
    /// Measures that every move lowers, in dictionary order.
    pub ranking: Vec<Term>,
    pub cases: Vec<Case>,
    /// A condition that the allowed positions meet exactly when they are lost.
    pub formula: Option<Condition>,
}

/// Most proofs have one case, which is the whole game.
#[derive(Clone)]
pub(crate) struct Case {
    pub plan: Plan,
    /// It reads the plan's coordinates.
    pub lost: Automaton,
}

/// Why a certificate is not a proof, as a clause.
pub(crate) struct Rejection(pub &'static str);

impl From<Exhausted> for Rejection {
    fn from(_: Exhausted) -> Self {
        Self("it cannot be checked within the limit on work")
    }
}

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(Rejection(otherwise)) }
}

impl Certificate {
    /// Checks everything afresh from the rules, and returns them for each case, as automata.
    pub fn verify(&self, book: &Rulebook) -> Result<Vec<(Coordinates, RuleAutomata)>, Rejection> {
        let work = &mut Work(STEPS);
        require(book.nonlinear_line().is_none(), "its rules are not linear")?;
        require(
            play_ends(book, &self.ranking, work)?,
            "some move does not lower its measures, so play may not end",
        )?;
        let verified =
            self.cases.iter().map(|case| self.verify_case(case, book, work)).collect::<Result<_, _>>()?;
        let in_no_case = Condition::all(self.cases.iter().map(|case| case.plan.case.negated()));
        let left_out = allowed_positions(book, work)?.meeting(&in_no_case, work)?;
        require(left_out.is_empty() && !self.cases.is_empty(), "its cases leave out some position")?;
        Ok(verified)
    }

    fn verify_case(
        &self,
        case: &Case,
        book: &Rulebook,
        work: &mut Work,
    ) -> Result<(Coordinates, RuleAutomata), Rejection> {
        let coordinates = case.plan.coordinates(book, work)?;
        require(is_well_formed(&case.lost, coordinates.book.size()), "its automaton is malformed")?;
        let lost = case.lost.minimal(work)?;
        require(lost.arrows[0] == 0, "its automaton does not ignore leading zeros")?;
        let arena = RuleAutomata::new(&coordinates.book, lost.numeration, work)?;
        let strays = lost.without(&arena.allowed, work)?;
        require(strays.is_empty(), "its automaton accepts something that is not an allowed position")?;
        require(arena.flaws(&lost, work)?.is_empty(), "its lost positions do not follow from the rules")?;
        if let Some(formula) = &self.formula {
            let described = arena.allowed.meeting(&coordinates.condition(formula, work)?, work)?;
            let differences = described.differences(&lost, work)?;
            require(differences.is_empty(), "its formula does not describe its lost positions")?;
        }
        Ok((coordinates, arena))
    }
}

/// This is a fact about numbers, so any numeration will do, and binary is the cheapest.
fn play_ends(book: &Rulebook, ranking: &[Term], work: &mut Work) -> Result<bool, Exhausted> {
    RuleAutomata::new(book, Numeration::BINARY, work)?.is_lowered(ranking, work)
}

fn is_well_formed(automaton: &Automaton, size: usize) -> bool {
    automaton.numeration.is_supported()
        && automaton.letters.iter().copied().eq(0..size)
        && width(automaton.numeration, size).is_ok_and(|width| width == automaton.width)
        && !automaton.accepting.is_empty()
        && automaton.arrows.len() == automaton.len() * automaton.width
        && automaton.arrows.iter().all(|&next| (next as usize) < automaton.len())
}
