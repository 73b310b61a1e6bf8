//! A certificate that the checker has accepted, and what it says of any position.

use super::check::certificate::{Case, Certificate, Rejection};
use super::check::compile::Builder;
use super::check::coordinates::Coordinates;
use super::check::game::RuleAutomata;
use super::sentence::print::Printer;
use crate::base::{Limited, Work};
use crate::language::condition::Condition;
use crate::language::rulebook::Rulebook;
use crate::language::term::Term;

const MOVE_STEPS: u64 = 1_000_000_000;

pub(crate) struct Proof {
    pub certificate: Certificate,
    /// The text from which the certificate's formula was read.
    pub formula: Option<String>,
    /// The rules in each case. Private, so that only [`verified`](Self::verified) can make a proof.
    arenas: Vec<(Coordinates, RuleAutomata)>,
}

impl Proof {
    pub fn verified(
        book: &Rulebook,
        certificate: Certificate,
        formula: Option<String>,
    ) -> Result<Box<Self>, Rejection> {
        let arenas = certificate.verify(book)?;
        Ok(Box::new(Self { certificate, formula, arenas }))
    }

    /// Each case, with the names of the numbers that its automaton reads.
    pub fn cases(&self, names: &[String]) -> Vec<(&Case, Vec<String>)> {
        let printer = Printer { names, is_typed: false };
        let read = self
            .arenas
            .iter()
            .map(|(coordinates, _)| coordinates.numbers.iter().map(|number| printer.term(number)).collect());
        self.certificate.cases.iter().zip(read).collect()
    }

    fn case_of(&self, position: &[i128]) -> (&Case, &(Coordinates, RuleAutomata)) {
        let mut cases = self.certificate.cases.iter().zip(&self.arenas);
        cases
            .find(|(case, _)| case.plan.case.holds(position))
            .expect("the cases cover every allowed position")
    }

    /// The position must be allowed.
    pub fn is_lost(&self, position: &[i128]) -> bool {
        let (case, (coordinates, _)) = self.case_of(position);
        case.lost.accepts(&coordinates.of(position))
    }

    /// For each line that has a move from an allowed position to a lost one, one such position.
    pub fn lost_successors(&self, from: &[i128]) -> Limited<Vec<Vec<i128>>> {
        let (case, (coordinates, arena)) = self.case_of(from);
        let builder = &mut Builder { numeration: arena.numeration, work: &mut Work(MOVE_STEPS) };
        let numbers = coordinates.of(from).into_iter().enumerate();
        let equalities = numbers.map(|(letter, value)| Condition::among(Term::letter(letter), [value]));
        let here = builder.compile(&Condition::all(equalities))?;
        let mut found = Vec::new();
        for step in &arena.steps {
            let winning = step.ending_in(&case.lost, builder.work)?.and(&here, builder.work)?;
            found.extend(
                winning.example().and_then(|values| coordinates.position(&step.reached(&winning, &values))),
            );
        }
        Ok(found)
    }
}
