//! A game's rules as automata, and the two questions that make a proof.
//!
//! Does every move lower the measures, so that play ends? And is a position in the set exactly when the
//! mover has lost there, or has no move into the set? If both hold, induction on the measures shows that
//! the set is the lost positions. Each is asked as an automaton of counterexamples.

use super::automaton::Automaton;
use super::compile::Builder;
use crate::base::{Limited, Work};
use crate::language::condition::{Condition, Order};
use crate::language::numeration::Numeration;
use crate::language::rulebook::{MoveRule, Rulebook};
use crate::language::term::{Letter, Summand, Term};

/// The letters from here up stand for the numbers of the position that a move reaches.
const FIRST_TARGET: Letter = 32;

/// One line of moves: the pairs of positions that it joins, before `where` and the endings are asked.
#[derive(Clone)]
pub(crate) struct Transition {
    pub relation: Automaton,
    /// The letter that holds each number of the position reached. An unchanged number needs no new one.
    pub to: Vec<Letter>,
}

impl Transition {
    fn new(line: &MoveRule, builder: &mut Builder) -> Limited<Self> {
        let size = line.targets.len();
        let mut targets = line.targets.clone();
        let mut condition = line.condition.clone();
        let mut to = Vec::new();
        for index in 0..size {
            let target = targets[index].clone();
            if let Some(letter) = target.as_letter() {
                to.push(letter);
                continue;
            }
            let reached = Term::letter(FIRST_TARGET + index);
            to.push(FIRST_TARGET + index);
            // Each letter multiplies the number of columns, so "a - k" is solved for k where it can be.
            let is_solvable = |letter| (size..FIRST_TARGET).contains(&letter) && !to.contains(&letter);
            match solved(&target.minus(&reached), is_solvable) {
                Some((letter, value)) => {
                    let replace = |other| if other == letter { value.clone() } else { Term::letter(other) };
                    targets.iter_mut().for_each(|target| *target = target.substituted(&replace));
                    let is_natural = Condition::Compare(value.clone(), Order::AtLeast);
                    condition = Condition::all([condition.substituted(&replace), is_natural]);
                }
                None => condition = Condition::all([condition, Order::Equal.between(&target, &reached)]),
            }
        }
        let relation = builder.compile(&condition)?;
        let relation = relation.keeping(|letter| letter < size || to.contains(&letter), builder.work)?;
        Ok(Self { relation, to })
    }

    /// The moves that end in a set of positions.
    pub fn ending_in(&self, set: &Automaton, work: &mut Work) -> Limited<Automaton> {
        self.relation.and(&set.renamed(|letter| self.to[letter], work)?, work)
    }

    /// The position reached by a member of `moves`, which [`ending_in`](Self::ending_in) gave.
    pub fn reached(&self, moves: &Automaton, member: &[i128]) -> Vec<i128> {
        self.to.iter().map(|&letter| member[moves.letters.partition_point(|&other| other < letter)]).collect()
    }

    /// A term of a position, as a term of the position reached.
    pub fn after(&self, term: &Term) -> Term {
        term.substituted(&|letter| Term::letter(self.to[letter]))
    }
}

/// A letter and its value, from a small linear term that is 0.
fn solved(zero: &Term, is_solvable: impl Fn(Letter) -> bool) -> Option<(Letter, Term)> {
    if zero.functions().next().is_some() || zero.magnitude(1) > 8 {
        return None;
    }
    zero.parts.iter().find_map(|(coefficient, part)| match *part {
        Summand::Letter(letter) if coefficient.abs() == 1 && is_solvable(letter) => {
            Some((letter, Term::letter(letter).plus_times(-coefficient, zero)))
        }
        _ => None,
    })
}

/// The rules in one numeration. Its sets read every number of a position.
pub(crate) struct RuleAutomata {
    pub numeration: Numeration,
    pub allowed: Automaton,
    /// The allowed positions at which no `win` or `lose` line ends the game.
    pub open: Automaton,
    /// The positions at which the game is over and the mover has lost, by one of those lines.
    lost_endings: Automaton,
    /// The open positions that are lost unless a move leads to a lost position.
    at_stake: Automaton,
    pub steps: Vec<Transition>,
}

impl RuleAutomata {
    pub fn new(book: &Rulebook, numeration: Numeration, work: &mut Work) -> Limited<Self> {
        let builder = &mut Builder { numeration, work };
        let allowed =
            builder.compile(&book.allowed)?.widened(&Vec::from_iter(0..book.size()), builder.work)?;
        let mut open = allowed.clone();
        let mut lost_endings = allowed.without(&allowed, builder.work)?;
        for ending in &book.endings {
            let ended = builder.compile(&ending.condition)?.and(&open, builder.work)?;
            open = open.without(&ended, builder.work)?;
            if ending.is_win == book.misere {
                lost_endings = lost_endings.or(&ended, builder.work)?;
            }
        }
        let steps = book.moves.iter().map(|line| Transition::new(line, builder)).collect::<Limited<_>>()?;
        let mut arena = Self { numeration, allowed, at_stake: open.clone(), open, lost_endings, steps };
        if book.misere {
            let stuck = arena.with_no_move_into(&arena.allowed, work)?;
            arena.at_stake = arena.open.without(&stuck, work)?;
        }
        Ok(arena)
    }

    fn with_no_move_into(&self, set: &Automaton, work: &mut Work) -> Limited<Automaton> {
        let size = self.allowed.letters.len();
        let mut rest = self.at_stake.clone();
        for step in &self.steps {
            let with_move = step.ending_in(set, work)?.keeping(|letter| letter < size, work)?;
            rest = rest.without(&with_move, work)?;
        }
        Ok(rest)
    }

    /// Where `lost`, a set of allowed positions, breaks the rule of backward induction: a position is
    /// lost exactly when it is a lost ending, or is at stake and has no move to a lost position.
    pub fn flaws(&self, lost: &Automaton, work: &mut Work) -> Limited<Automaton> {
        self.with_no_move_into(lost, work)?.or(&self.lost_endings, work)?.differences(lost, work)
    }

    /// The legal moves of one line.
    pub fn legal(&self, step: &Transition, work: &mut Work) -> Limited<Automaton> {
        step.ending_in(&self.allowed, work)?.and(&self.open, work)
    }

    /// What `moves`, which belong to `step`, do to a measure. A negative
    /// measure counts as 0.
    pub fn level(
        &self,
        step: &Transition,
        moves: &Automaton,
        measure: &Term,
        work: &mut Work,
    ) -> Limited<Level> {
        let after = step.after(measure);
        let exceeds = |high: &Term, low: &Term| {
            Condition::all([Order::Above.between(high, low), Condition::Compare(high.clone(), Order::Above)])
        };
        let builder = &mut Builder { numeration: self.numeration, work };
        let raising = builder.compile(&exceeds(&after, measure))?.and(moves, builder.work)?;
        if !raising.is_empty() {
            return Ok(Level::Raised(raising));
        }
        let lowering = builder.compile(&exceeds(measure, &after))?;
        Ok(Level::Kept(moves.without(&lowering, work)?))
    }

    /// Whether every move lowers the list of measures, in dictionary order. Then play must end.
    pub fn is_lowered(&self, ranking: &[Term], work: &mut Work) -> Limited<bool> {
        for step in &self.steps {
            let mut moves = self.legal(step, work)?;
            for measure in ranking {
                if moves.is_empty() {
                    break;
                }
                match self.level(step, &moves, measure, work)? {
                    Level::Raised(_) => return Ok(false),
                    Level::Kept(rest) => moves = rest,
                }
            }
            if !moves.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// What some moves do to a measure.
pub(crate) enum Level {
    /// These raise it.
    Raised(Automaton),
    /// None raises it, and all but these lower it.
    Kept(Automaton),
}
