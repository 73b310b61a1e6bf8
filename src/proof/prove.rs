//! `prove` and `prove_that`: the order in which things are tried, and what is said when all fail.

use super::check::certificate::Certificate;
use super::check::game::RuleAutomata;
use super::observe::observed;
use super::search::lost::LossSearch;
use super::search::{lift, ranking, refute};
use super::sentence::fit::describe;
use super::sentence::hints::Hints;
use super::sentence::print::typed;
use super::table::{Tableau, Trouble};
use super::theorem::{Proof, Standing, Theorem};
use crate::base::{Exhausted, Limited, Result, Work, abridged, counted, listed};
use crate::language::condition::Condition;
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rules::Rules;
use crate::language::term::Term;
use crate::language::words::position_label;

// Steps of work for each stage. Two hundred million take about a second.
const ENDING_STEPS: u64 = 150_000_000;
const SEARCH_STEPS: u64 = 800_000_000;
const SENTENCE_STEPS: u64 = 220_000_000;
const CLAIM_STEPS: u64 = 500_000_000;
const SMALL_TABLE_STEPS: u64 = 10_000_000;
pub(super) const LARGE_TABLE_STEPS: u64 = 250_000_000;

const TOO_LARGE: &str = "the automata for these rules outgrow the limit on work; use fewer letters, or smaller multiples and divisors";

impl Rules {
    /// Finds which positions the mover loses, and proves it for every size, with the fact that play ends.
    ///
    /// A search that finds no proof gives an unproved [`Theorem`], which says what was tried; so do rules that
    /// are not linear, with any pattern that is observed. The limit is on work and not on time, so the answer is the same on every machine.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let theorem = Rules::new("n -> n - k if k in {1, 3}").prove()?;
    /// assert_eq!(theorem.to_string(), "The mover loses exactly when n is even. Proved for every size.");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules cannot be read, or are a contest.
    pub fn prove(&self) -> Result<Theorem> {
        let mover = self.lister()?;
        if mover.book.splits {
            return self.splitting([]).prove();
        }
        let standing = discover(mover).map_or_else(Standing::Unproved, Standing::Proved);
        Ok(Theorem::new(mover, None, standing))
    }

    /// Proves that the mover loses exactly when `claim` holds, or gives the least position found where that is false.
    ///
    /// A claim is a condition as in the rules, and may also use `xor` and `floor(phi * a)`.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let sticks = Rules::new("n -> n - k if 1 <= k <= 3");
    /// assert!(sticks.prove_that("4 divides n")?.is_proved());
    /// assert_eq!(sticks.prove_that("n is even")?.counterexample(), Some(vec![2]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules or the claim cannot be read.
    pub fn prove_that(&self, claim: impl AsRef<str>) -> Result<Theorem> {
        judge(self.mover()?, claim.as_ref())
    }
}

/// The rules in binary, and measures that show that play ends; or why there are none.
fn ending(mover: &MoveLister, hints: &Hints) -> Result<(RuleAutomata, Vec<Term>), String> {
    let work = &mut Work(ENDING_STEPS);
    let arena = RuleAutomata::new(&mover.book, Numeration::BINARY, work).map_err(|Exhausted| TOO_LARGE)?;
    let found = ranking::find(&arena, hints, work);
    if let Ok(Some(ranking)) = found {
        return Ok((arena, ranking));
    }
    Err(match Tableau::new(mover).grow(4096, &mut Work(SMALL_TABLE_STEPS)) {
        Err(Trouble::Cycle(cycle)) => {
            let cycle = abridged(&cycle, 8, " → ", |position| position_label(position));
            let first = &mover.book.moves[0];
            let letter = first.names.get(mover.book.size()).unwrap_or(&first.names[0]);
            format!(
                "play can go on for ever, as in {cycle}; if that is a slip, add a condition such as `if {letter} >= 1`"
            )
        }
        _ if found.is_err() => TOO_LARGE.to_owned(),
        _ => format!(
            "there is no proof that play always ends; sums, differences and extremes of the numbers were tried, \
             alone and in order, and every move must lower one. If play can run past its finish, add a line such as \
             `where {} <= 100`",
            mover.book.names[0]
        ),
    })
}

pub(crate) fn nonlinearity(mover: &MoveLister) -> Option<String> {
    let line = mover.book.nonlinear_line()?.to_lowercase();
    Some(format!("{line} is not linear, and only linear rules can be proved"))
}

pub(super) fn corner(sides: &[u64]) -> String {
    position_label(&Vec::from_iter(sides.iter().map(|side| side - 1)))
}

fn discover(mover: &MoveLister) -> Result<Box<Proof>, String> {
    if let Some(reason) = nonlinearity(mover) {
        let seen = observed(mover).map_or_else(|why_not| why_not, |seen| seen.to_string());
        return Err(format!("{reason}. {seen}"));
    }
    let hints = Hints::new(&mover.book);
    let (binary, ranking) = ending(mover, &hints)?;
    let work = &mut Work(SEARCH_STEPS);
    let (found, arena) = match work.within(SEARCH_STEPS / 8, |work| lift::find(&mover.book, &hints, work)) {
        Ok(Some(lifted)) => lifted,
        _ => {
            let mut search = LossSearch::new(mover, &hints, binary);
            let found = search.run(work).map_err(|trouble| failure(&search, trouble))?;
            let arena = search.into_arena(&found);
            (found, arena)
        }
    };
    let formula = describe(&arena, &found.lost, &hints, found.formula.clone(), &mut Work(SENTENCE_STEPS));

    // What is verified is the text that will be shown and stored.
    let text = formula.map(|formula| typed(&formula, &mover.book.names));
    let formula = text.as_ref().and_then(|text| mover.book.claim(text).ok());
    let text = text.filter(|_| formula.is_some());
    issue(mover, Certificate { ranking, lost: found.lost, formula }, text)
}

fn issue(
    mover: &MoveLister,
    certificate: Certificate,
    formula: Option<String>,
) -> Result<Box<Proof>, String> {
    Proof::verified(&mover.book, certificate, formula)
        .map_err(|rejection| format!("a proof was drafted, but {}", rejection.0))
}

fn failure(search: &LossSearch, trouble: Trouble) -> String {
    let Some(sides) = &search.solved else {
        return match trouble {
            Trouble::Unlistable(why) => {
                format!("play always ends, but no table could be solved to guess from, as {}", why.to_string().trim_end_matches('.'))
            }
            _ => "play always ends, but no table could be solved to guess from; use smaller constants, or give a claim to prove_that".to_owned(),
        };
    };
    let numerations = listed(search.numerations.iter().map(|numeration| numeration.name()), "or");
    let refuted = match search.refuted {
        0 => String::new(),
        count => format!(" ({} fitted a table, and failed beyond it)", counted(count, "pattern")),
    };
    format!(
        "play always ends, and every position up to {} was solved, but no formula, and no automaton in {numerations}, \
         was found to hold for every size{refuted}",
        corner(sides)
    )
}

pub(super) fn judge(mover: &MoveLister, text: &str) -> Result<Theorem> {
    let claim = mover.book.claim(text)?;
    let mut solved = None;
    let mut in_tables = |cells, steps| refute::in_tables(mover, &claim, cells, &mut solved, &mut Work(steps));
    let standing = match in_tables(1 << 10, SMALL_TABLE_STEPS)
        .map_or_else(|| decide(mover, &claim, text), |found| Ok(Standing::Refuted(found)))
    {
        Ok(Standing::Refuted(found)) if found.winning_move.is_none() => {
            // Automata find a counterexample of the lowest rank, and a table may hold one with smaller numbers.
            let side = found.position.iter().max().map_or(1, |largest| largest.saturating_add(1));
            let cells = side.saturating_pow(mover.book.size() as u32).saturating_mul(4);
            Standing::Refuted(in_tables(cells.max(16), LARGE_TABLE_STEPS / 4).unwrap_or(found))
        }
        Ok(standing) => standing,
        Err(reason) => match (in_tables(u64::MAX, LARGE_TABLE_STEPS), solved) {
            (Some(found), _) => Standing::Refuted(found),
            (None, Some(sides)) => {
                Standing::Unproved(format!("the claim holds up to {}, but {reason}", corner(&sides)))
            }
            (None, None) => Standing::Unproved(reason),
        },
    };
    Ok(Theorem::new(mover, Some(text), standing))
}

/// Proves or refutes a claim by automata, or says why neither could be done.
fn decide(mover: &MoveLister, claim: &Condition, text: &str) -> Result<Standing, String> {
    if let Some(reason) = nonlinearity(mover) {
        return Err(reason);
    }
    let needed = claim.numerations();
    if needed.len() > 1 {
        let names = listed(needed.iter().map(|numeration| numeration.name()), "and");
        return Err(format!("it needs {names} at once, and an automaton reads only one kind of digits"));
    }
    let (binary, ranking) = ending(mover, &Hints::new(&mover.book))?;
    let work = &mut Work(CLAIM_STEPS);
    let checked = || -> Limited<_> {
        let arena = match needed.first() {
            None | Some(&Numeration::BINARY) => binary,
            Some(&other) => RuleAutomata::new(&mover.book, other, work)?,
        };
        let lost = arena.positions(claim, work)?;
        let flaws = arena.flaws(&lost, work)?;
        if flaws.is_empty() {
            return Ok(Ok(lost));
        }
        refute::among_flaws(&arena, &flaws, &ranking, claim, work).map(Err)
    };
    match checked() {
        Ok(Ok(lost)) => {
            let certificate = Certificate { ranking, lost, formula: Some(claim.clone()) };
            issue(mover, certificate, Some(text.to_owned())).map(Standing::Proved)
        }
        Ok(Err(Some(refutation))) => Ok(Standing::Refuted(refutation)),
        Ok(Err(None)) => Err("it is false at some position whose numbers pass 2^64".to_owned()),
        Err(Exhausted) => Err("the automata for checking it outgrow the limit on work".to_owned()),
    }
}
