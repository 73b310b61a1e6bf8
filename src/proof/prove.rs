//! `prove` and `prove_that`: the order in which things are tried, and what is said when all fail.

use super::check::certificate::{Case, Certificate, Rejection};
use super::check::coordinates::{Plan, allowed_positions};
use super::check::game::RuleAutomata;
use super::general::{by_periods, for_every_constant};
use super::observe::observed;
use super::proved::Proof;
use super::search::lost::{LossSearch, LostSet};
use super::search::periods;
use super::search::refute::Refutation;
use super::search::{lift, ranking, refute};
use super::sentence::fit::describe;
use super::sentence::hints::Hints;
use super::sentence::print::{typed, typed_term};
use super::table::{Tableau, Trouble};
use super::theorem::{Standing, Theorem};
use crate::base::{Exhausted, Result, Work, abridged, counted, listed};
use crate::language::condition::{Condition, Order};
use crate::language::moves::MoveLister;
use crate::language::numeration::Numeration;
use crate::language::rulebook::Rulebook;
use crate::language::rules::Rules;
use crate::language::term::Term;
use crate::language::words::position_label;
use std::sync::Arc;

// Steps of work for each stage. Two hundred million take about a second.
const ENDING_STEPS: u64 = 150_000_000;
const SEARCH_STEPS: u64 = 700_000_000;
/// Of those, for periods that depend on a parameter.
const PERIOD_STEPS: u64 = 500_000_000;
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
        let standing = discover(mover, SEARCH_STEPS).map_or_else(Standing::Unproved, Standing::Proved);
        Ok(Theorem::new(mover, None, standing))
    }

    /// Proves that the mover loses exactly when `claim` holds, or gives the least position found where that is false.
    ///
    /// A claim is a condition as in the rules, and may also use `xor`, `floor(phi * a)`, and division by numbers that
    /// no move changes, as in `n mod (m + 1) = 0`.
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

    /// A theorem with a formula for every value of all the `let`s, or else of one, if a brief search finds it.
    pub(crate) fn general_theorem(&self) -> Option<Theorem> {
        let names = self.mover().ok()?.book.could_be_free();
        let mut choices = Vec::from_iter([&names[..]].into_iter().chain(names.chunks(1).rev()).take(3));
        choices.dedup();
        choices.into_iter().filter(|names| !names.is_empty()).find_map(|names| {
            let rules = self.for_every(names);
            let mover = rules.mover().ok()?;
            let proof = discover(mover, SEARCH_STEPS / 4).ok().filter(|proof| proof.formula.is_some())?;
            Some(Theorem::new(mover, None, Standing::Proved(proof)))
        })
    }
}

/// The rules in binary, and measures that show that play ends; or why there are none.
fn ending(mover: &MoveLister) -> Result<(RuleAutomata, Vec<Term>), String> {
    let work = &mut Work(ENDING_STEPS);
    let arena = RuleAutomata::new(&mover.book, Numeration::BINARY, work).map_err(|Exhausted| TOO_LARGE)?;
    let found = ranking::find(&arena, &Hints::new(&mover.book), work);
    if let Ok(Some(ranking)) = found {
        return Ok((arena, ranking));
    }
    Err(match Tableau::new(mover).grow(4096, &mut Work(SMALL_TABLE_STEPS)) {
        Err(Trouble::Cycle(cycle)) => {
            let positions = abridged(&cycle, 8, " → ", |position| position_label(position));
            format!("play can go on for ever, as in {positions}; if that is a slip, {}", cure(mover, &cycle))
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

/// What to do to the line of a move in the cycle that does not go down, or else of its first move.
fn cure(mover: &MoveLister, cycle: &[Vec<u64>]) -> String {
    let step = cycle.windows(2).find(|step| step[0] <= step[1]).unwrap_or(cycle);
    let mut culprit = 0;
    let _ = mover.each(&step[0], &mut |index, to| {
        culprit = index;
        to != step[1]
    });
    let line = &mover.book.moves[culprit];
    let (position, choices) = line.names.split_at(mover.book.size());
    let changed =
        position.iter().zip(0..).find(|&(_, letter)| line.targets[letter].as_letter() != Some(letter));
    let amount = match (choices, changed) {
        _ if step[0] != step[1] => return format!("mend the move on {}", line.place()),
        ([_, ..], _) => choices.join(" + "),
        (_, Some((name, _))) => name.clone(),
        _ => return format!("take out the move on {}", line.place()),
    };
    let joint = if line.typed_condition.is_some() { "and" } else { "if" };
    format!("add a condition to {}, such as `{joint} {amount} >= 1`", line.place())
}

pub(crate) fn nonlinearity(mover: &MoveLister) -> Option<String> {
    let line = mover.book.nonlinear_line()?.to_lowercase();
    Some(format!("{line} is not linear, and only linear rules can be proved"))
}

pub(super) fn corner(sides: &[u64]) -> String {
    position_label(&Vec::from_iter(sides.iter().map(|side| side - 1)))
}

fn discover(mover: &MoveLister, steps: u64) -> Result<Box<Proof>, String> {
    if let Some(reason) = nonlinearity(mover) {
        let seen = observed(mover).map_or_else(|why_not| why_not, |seen| seen.to_string());
        return Err(format!("{reason}. {seen}"));
    }
    let hints = Hints::new(&mover.book);
    let (binary, ranking) = ending(mover)?;
    let work = &mut Work(steps);
    let wording = &mut Work(SENTENCE_STEPS);
    if let Some(formula) = work.within(steps / 4, |work| for_every_constant(&mover.book, work, wording))
        && let text = typed(&formula, &mover.book.names)
        && let Ok(claim) = mover.book.claim(&text)
        && let Ok(Standing::Proved(proof)) = decide(mover, &claim, &text)
    {
        return Ok(proof);
    }
    let (cases, formula) = match work.within(PERIOD_STEPS, |work| by_periods(mover, work, wording)) {
        Some(general) => general,
        None => {
            let (found, arena) = lost_positions(mover, &hints, binary, work)?;
            let formula = describe(&arena.allowed, &found.lost, &hints, found.formula, wording);
            (vec![Case { plan: Plan::WHOLE, lost: found.lost }], formula)
        }
    };
    // What is verified is the text that will be shown and stored.
    let text = formula.map(|formula| typed(&formula, &mover.book.names));
    let formula = text.as_ref().and_then(|text| mover.book.claim(text).ok());
    let text = text.filter(|_| formula.is_some());
    issue(mover, Certificate { ranking, cases, formula }, text)
}

fn lost_positions(
    mover: &MoveLister,
    hints: &Hints,
    binary: RuleAutomata,
    work: &mut Work,
) -> Result<(LostSet, RuleAutomata), String> {
    if let Ok(Some(lifted)) = work.within(work.0 / 8, |work| lift::find(&mover.book, hints, work)) {
        return Ok(lifted);
    }
    let mut search = LossSearch::new(mover, hints, binary);
    let found = search.run(work).map_err(|trouble| failure(&search, trouble))?;
    let arena = search.into_arena(&found);
    Ok((found, arena))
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
    if let Some(found) = in_tables(1 << 10, SMALL_TABLE_STEPS) {
        return Ok(Theorem::new(mover, Some(text), Standing::Refuted(found)));
    }
    let standing = match decide(mover, &claim, text) {
        Ok(Standing::Refuted(found)) => {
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
    let numeration = needed.first().copied().unwrap_or(Numeration::BINARY);
    let (binary, ranking) = ending(mover)?;
    let mut built = Some(binary).filter(|_| claim.is_linear() && numeration == Numeration::BINARY);
    let work = &mut Work(CLAIM_STEPS);
    let plans = match claim.is_linear() {
        true => vec![Plan::WHOLE],
        false => {
            periods::for_claim(&mover.book, claim, work).map_err(|why| undivided(&mover.book, claim, why))?
        }
    };
    let mut cases = Vec::new();
    for plan in plans {
        let coordinates = plan.coordinates(&mover.book, work).map_err(|why| why.0)?;
        let linear = coordinates.condition(claim, work).map_err(|why| why.0)?;
        let outgrown = |Exhausted| "the automata for checking it outgrow the limit on work";
        let arena = built.take().map_or_else(|| RuleAutomata::new(&coordinates.book, numeration, work), Ok);
        let arena = arena.map_err(outgrown)?;
        let lost = arena.allowed.meeting(&linear, work).map_err(outgrown)?;
        let flaws = arena.flaws(&lost, work).map_err(outgrown)?;
        if !flaws.is_empty() {
            let ranking = match plan.periods.is_empty() {
                true => ranking,
                false => {
                    ending(&MoveLister::new(Arc::new(coordinates.book.clone())))
                        .map_err(|_| "it is false at some position, which could not be found")?
                        .1
                }
            };
            let numbers = refute::among_flaws(&arena, &flaws, &ranking, work).map_err(outgrown)?;
            let refutation =
                numbers.and_then(|numbers| Refutation::of(mover, claim, &coordinates.position(&numbers)?));
            return Ok(Standing::Refuted(
                refutation.ok_or("it is false at some position whose numbers pass 2^64")?,
            ));
        }
        cases.push(Case { plan, lost });
    }
    let certificate = Certificate { ranking, cases, formula: Some(claim.clone()) };
    issue(mover, certificate, Some(text.to_owned())).map(Standing::Proved)
}

/// Why a claim's divisions could not be taken out, with the cure if a divisor may be 0.
fn undivided(book: &Rulebook, claim: &Condition, why: Rejection) -> String {
    let mut first = None;
    claim.walk_terms(&mut |term| {
        let may_vanish = |divisor: &&Term| {
            let work = &mut Work(SMALL_TABLE_STEPS);
            let vanishes = Condition::Compare((*divisor).clone(), Order::AtMost);
            allowed_positions(book, work)
                .and_then(|all| all.meeting(&vanishes, work))
                .is_ok_and(|set| !set.is_empty())
        };
        first = first.take().or_else(|| term.divisions().map(|pair| pair[1]).find(may_vanish).cloned());
    });
    match first.map(|divisor| typed_term(&divisor, &book.names)) {
        Some(divisor) => format!(
            "it divides by {divisor}, which may be below 1; add the line `where {divisor} >= 1` to the rules"
        ),
        None => why.0.to_owned(),
    }
}
