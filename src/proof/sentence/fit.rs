//! The shortest formula that fits the samples, and its proof against an automaton.

use super::cost::cost;
use super::cover::Cover;
use super::features::Features;
use super::hints::Hints;
use super::periodic::{by_cases, in_one_term};
use super::phrases::Stock;
use super::samples::{Oracle, Periods, Samples};
use super::stretches::in_stretches;
use crate::base::{Limited, Work};
use crate::language::condition::Condition;
use crate::language::numeration::Numeration;
use crate::language::rulebook::widened;
use crate::language::term::{Operation, Term};
use crate::proof::check::automaton::Automaton;
use crate::proof::members::{Dice, Members};
use crate::proof::table::Tableau;

/// A costlier formula is no longer a sentence. Lists of remainders stay readable for longer than clauses do.
const MOST_COST_OF_LISTS: u32 = 420;
const MOST_COST_OF_CLAUSES: u32 = 190;
/// No phrase could improve on a formula as cheap as this.
const CHEAP: u32 = 18;
/// To say when the mover wins is a little less direct.
const COST_OF_TURNING_ROUND: u32 = 12;
const MOST_GUESSES: usize = 3;
const MOST_ROUNDS: usize = 10;
const STEPS_FOR_PHRASES: u64 = 200_000_000;
const SCATTERED: usize = 120;
const SPOT_CHECKS: usize = 4000;
/// So few lost positions are listed, unless a formula is as plain as `a = b and c = 0`.
const MOST_LISTED: usize = 16;
const PLAIN: u32 = 25;

struct Fitter<'a> {
    hints: &'a Hints,
    numerations: &'a [Numeration],
    periods: Periods,
    samples: Samples,
}

impl<'a> Fitter<'a> {
    /// `lost` and `others` are positions of many sizes.
    fn new(
        oracle: Oracle,
        lost: &[Vec<i128>],
        others: &[Vec<i128>],
        hints: &'a Hints,
        numerations: &'a [Numeration],
    ) -> Self {
        let mut starts = lost.to_vec();
        starts.sort_by_key(|position| position.iter().max().copied());
        starts.dedup();
        let starts = Vec::from_iter(starts.iter().step_by(starts.len() / 3 + 1).cloned());
        let periods = Periods::seen(oracle, &starts, hints);
        let samples = Samples::gather(oracle, &[lost, others].concat(), hints, &periods);
        Self { hints, numerations, periods, samples }
    }

    /// The cheapest formula found that fits, and costs less than `limit`.
    fn fit(&self, mut limit: u32, work: &mut Work) -> Limited<Option<Condition>> {
        let Self { hints, numerations, periods, samples } = self;
        let features = Features::new(samples, hints, periods, numerations);
        let mut formulas = Vec::from_iter(in_one_term(samples, &features.plain, &periods.moduli, work)?);
        for (letter, period) in features.letters.iter().zip(&periods.along).filter(|_| hints.size() > 1) {
            let remainder = period.map(|period| Operation::Remainder(period).of([letter.clone()]));
            for selector in [letter].into_iter().chain(&remainder) {
                formulas.extend(by_cases(samples, selector, &features.plain, &periods.moduli, work)?);
            }
        }
        let mut best = formulas.into_iter().min_by_key(cost).filter(|formula| cost(formula) < limit);
        limit = best.as_ref().map_or(limit, cost);
        // A table of cases is easy to use, so a cleverer formula must be much shorter to displace a long one.
        limit = limit.min(limit / 3 + 70).min(MOST_COST_OF_CLAUSES);
        if limit <= CHEAP {
            return Ok(best);
        }

        let stock = Stock::new(samples, &features, hints, periods, numerations, work)?;
        for (overhead, is_turned) in [(1000, false), (1000, true), (20, false)] {
            let (wanted, unwanted) =
                if is_turned { (&stock.won, &stock.lost) } else { (&stock.lost, &stock.won) };
            let surcharge = if is_turned { COST_OF_TURNING_ROUND } else { 0 };
            let cover = Cover { phrases: &stock.phrases, wanted, unwanted, overhead };
            let found = cover.formula(limit.saturating_sub(surcharge), work)?;
            if let Some(formula) = found.filter(|formula| formula.numerations().len() <= 1) {
                limit = cost(&formula) + surcharge;
                best = Some(if is_turned { formula.negated() } else { formula });
            }
        }
        Ok(best)
    }
}

/// A formula that fits a table, which proves nothing.
pub(crate) fn guess_from_table(
    table: &Tableau,
    hints: &Hints,
    numerations: &[Numeration],
    work: &mut Work,
) -> Limited<Option<Condition>> {
    let oracle = |position: &[i128]| {
        table.is_lost(&position.iter().map(|&number| number.try_into().ok()).collect::<Option<Vec<_>>>()?)
    };
    let dice = &mut Dice::default();
    let mut random = || Vec::from_iter(table.sides.iter().map(|&side| dice.below(side)));
    let others = Vec::from_iter((0..SCATTERED).map(|_| widened(&random())));
    let mut lost = Vec::new();
    for _ in 0..2 * SCATTERED {
        let mut position = random();
        table.slide_to_lost(&mut position);
        lost.push(widened(&position));
    }
    lost.push(vec![0; hints.size()]);
    let mut fitter = Fitter::new(&oracle, &lost, &others, hints, numerations);
    for _ in 0..MOST_GUESSES {
        let Some(formula) = fitter.fit(MOST_COST_OF_LISTS, work)? else { break };
        // The samples may have missed a thin family of positions.
        work.spend(SPOT_CHECKS * formula.length())?;
        let is_missed =
            |position: &Vec<i128>| oracle(position).is_some_and(|is_lost| is_lost != formula.holds(position));
        let missed =
            Vec::from_iter((0..SPOT_CHECKS).map(|_| widened(&random())).filter(is_missed).take(SCATTERED));
        if missed.is_empty() {
            return Ok(Some(formula));
        }
        missed.into_iter().for_each(|position| fitter.samples.add(position, &oracle));
    }
    Ok(None)
}

fn scattered(set: &Automaton, count: usize) -> Vec<Vec<i128>> {
    // About as many bits in every numeration.
    let longest = set.numeration.places().take_while(|&place| place < 1 << 22).count();
    let mut members = Members::new(set);
    let dice = &mut Dice::default();
    let random = (0..count).filter_map(|index| members.random(3 + index % longest, dice));
    let shortest = set.shortest_ways().take(8).filter_map(|columns| set.values(&columns));
    random.chain(shortest).filter(|position| position.iter().all(|&number| number < 1 << 66)).collect()
}

/// The shortest formula found that the allowed positions meet exactly when they are `lost`.
/// `known` is one that does, if there is one already.
pub(crate) fn describe(
    allowed: &Automaton,
    lost: &Automaton,
    hints: &Hints,
    known: Option<Condition>,
    work: &mut Work,
) -> Option<Condition> {
    let limit = known.as_ref().map_or(MOST_COST_OF_LISTS, cost);
    if limit <= CHEAP {
        return known;
    }
    let found = work
        .within(STEPS_FOR_PHRASES, |work| refined(allowed, lost, hints, limit, work))
        .ok()
        .flatten()
        .or(known);
    let few = Members::new(lost).first(MOST_LISTED + 1);
    if hints.size() > 1
        && (1..=MOST_LISTED).contains(&few.len())
        && found.as_ref().is_none_or(|formula| cost(formula) > PLAIN)
    {
        let is_at = |position: &Vec<i128>| {
            Condition::all(
                position
                    .iter()
                    .enumerate()
                    .map(|(letter, &number)| Condition::among(Term::letter(letter), [number])),
            )
        };
        return Some(Condition::any(few.iter().map(is_at)));
    }
    let stretches = if hints.size() == 1 { in_stretches(allowed, lost, work).ok().flatten() } else { None };
    // Digits can spell out a few stretches by accident, and are never the plainer way to say them.
    found.into_iter().chain(stretches).min_by_key(|formula| (formula.numerations().len(), cost(formula)))
}

fn refined(
    allowed: &Automaton,
    lost: &Automaton,
    hints: &Hints,
    limit: u32,
    work: &mut Work,
) -> Limited<Option<Condition>> {
    let oracle = |position: &[i128]| {
        if lost.accepts(position) { Some(true) } else { allowed.accepts(position).then_some(false) }
    };
    let won = allowed.without(lost, work)?;
    let numerations = [allowed.numeration];
    let mut fitter = Fitter::new(
        &oracle,
        &scattered(lost, 2 * SCATTERED),
        &scattered(&won, SCATTERED),
        hints,
        &numerations,
    );
    for _ in 0..MOST_ROUNDS {
        let Some(formula) = fitter.fit(limit, work)? else { break };
        let differences = allowed.meeting(&formula, work)?.differences(lost, work)?;
        if differences.is_empty() {
            return Ok(Some(formula));
        }
        let least = Members::new(&differences)
            .first(16)
            .into_iter()
            .filter(|position| position.iter().all(|&number| number < 1 << 66));
        for position in least.chain(scattered(&differences, 32)) {
            fitter.samples.add(position, &oracle);
        }
    }
    Ok(None)
}
