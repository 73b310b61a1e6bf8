//! What happens next: the six functions that a contest's rules are written in.
//!
//! None of them can fail. A mistake becomes a `Step::Fault`, which rises to the top of the rule, where
//! `solve` reports it with the position.

use super::amount::{Amount, Number};
use super::fraction::Fraction;
use super::quantity::IN_A_SENTENCE;
use crate::base::{clipped, counted, debug_as_display, grouped, heed_stop, listed};
use std::fmt::{self, Display, Write};
use std::sync::Arc;

/// In one position's rule, with all that is nested in it.
const MOST_BRANCHES: usize = 2_000_000;
pub(crate) const MOST_PLAYERS: usize = 1_000;
/// Leaves room to add amounts up without overflowing a float.
const LARGEST_AMOUNT: f64 = 1e200;
/// How far probabilities may miss 1, so that thirds can be written 0.3333.
pub(super) const ROUNDING_OF_ODDS: f64 = 1.000_001e-4;
/// Rounding leaves no more than this of `1 - p - q`, where that is 0.
const RESIDUE_OF_ODDS: f64 = 1e-15;

/// What happens next in a [`Contest`](crate::Contest): made by [`choose`], [`chance`], [`pay`], [`gain`],
/// [`goto`] or [`swap`], which nest. `P` is the type of the positions.
///
/// ```
/// # use backsolve::prelude::*;
/// let reply: Next<()> = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
/// assert_eq!(reply.to_string(), "Player 1 has 2 choices.");
/// ```
#[derive(Clone)]
#[must_use = "this only says what happens next; return it from the rules"]
pub struct Next<P> {
    pub(super) step: Step<P>,
    pub(super) on_the_way: Option<Box<OnTheWay>>,
}

#[derive(Clone)]
pub(super) enum Step<P> {
    Goto(P),
    Swap(P),
    Pay(Vec<Number>),
    Fork(Arc<Fork<P>>),
    /// Completes a sentence that begins with the position.
    Fault(String),
}

#[derive(Clone, Default)]
pub(super) struct OnTheWay {
    /// Empty if nothing is gained.
    pub gains: Vec<Number>,
    pub name: Option<String>,
}

pub(super) struct Fork<P> {
    pub decider: Decider,
    pub branches: Vec<Next<P>>,
    /// How many branches there are, with those nested in them.
    size: usize,
}

pub(super) enum Decider {
    /// The choices' names are written end to end.
    Player {
        seat: usize,
        names: String,
        ends: Vec<usize>,
    },
    Chance {
        weights: Vec<Number>,
    },
}

/// `player` picks one of the choices, each a name and what follows it. Players count from 0, and a name
/// is anything printable. Among equally good choices the first is played, unless that would never end.
///
/// ```
/// # use backsolve::prelude::*;
/// let price = choose(0, (0..=10).map(|price| (price, pay([price * (10 - price)]))));
/// assert_eq!(Contest::tree(price).solve()?.best_choices(())?, ["5"]);
/// # Ok::<(), Error>(())
/// ```
pub fn choose<P>(
    player: impl TryInto<usize> + Display + Copy,
    choices: impl IntoIterator<Item = (impl Display, Next<P>)>,
) -> Next<P> {
    let Some(seat) = player.try_into().ok().filter(|&seat| seat < MOST_PLAYERS) else {
        return fault(format!(
            "player {player} is to choose; number the players from 0, up to {}",
            MOST_PLAYERS - 1
        ));
    };
    let mut names = String::with_capacity(24);
    let mut ends = Vec::new();
    let branches = gather(choices.into_iter().map(|(name, next)| {
        write!(names, "{name}").expect("a name can be printed");
        ends.push(names.len());
        next
    }));
    let if_empty =
        "a player has nothing to choose from; give at least one choice, or end the game there with pay([…])";
    fork(Decider::Player { seat, names, ends }, branches, if_empty)
}

/// Chance picks one of the outcomes, each a weight and what follows it. Weights that are all below 1 are
/// probabilities, and must add to 1; others need not. An outcome of weight 0 is left out.
///
/// ```
/// # use backsolve::prelude::*;
/// let die = chance((1..=6).map(|face| (1, pay([face]))));
/// assert_eq!(Contest::tree(die).solve()?.exact_payoffs()?, [Fraction::new(7, 2)]);
/// # Ok::<(), Error>(())
/// ```
pub fn chance<P>(outcomes: impl IntoIterator<Item = (impl Amount, Next<P>)>) -> Next<P> {
    let outcomes = outcomes.into_iter();
    let mut weights = Vec::with_capacity(outcomes.size_hint().0.min(64));
    let mut residues = Vec::new();
    let outcomes = outcomes.filter_map(|(weight, next)| {
        let weight = weight.number();
        if weight.is_zero() {
            return None;
        }
        if weight.looks_like_residue() && weight.float().abs() < RESIDUE_OF_ODDS && residues.len() < 64 {
            residues.extend((!weight.is_negative()).then_some((weight, next)));
            return None;
        }
        let complaint = weight_complaint(&weight);
        weights.push(weight);
        Some(complaint.map_or(next, fault))
    });
    let mut branches = gather(outcomes);
    if !residues.is_empty() && branches.is_ok() && total(&weights) != Fraction::from(1) {
        // The others leave room for them, so they are truly small, as in 0.5^55.
        let (small_weights, nexts): (Vec<_>, Vec<_>) = residues.into_iter().unzip();
        weights.extend(small_weights);
        branches = branches.and_then(|(others, _)| gather(others.into_iter().chain(nexts)));
    }
    if let Some(complaint) = total_complaint(&weights).filter(|_| branches.is_ok()) {
        return fault(complaint);
    }
    let if_empty = "the weights of chance add to 0; give at least one outcome a weight above 0";
    fork(Decider::Chance { weights }, branches, if_empty)
}

/// The game ends, with an amount for each player. An amount is an integer, a [`Fraction`](crate::Fraction)
/// or a float, which means what its author meant: `1.0 - 0.7` is 3/10.
///
/// ```
/// # use backsolve::prelude::*;
/// assert_eq!(Contest::tree(pay([1.0 - 0.7])).solve()?.exact_payoffs()?, [Fraction::new(3, 10)]);
/// # Ok::<(), Error>(())
/// ```
pub fn pay<P>(amounts: impl IntoIterator<Item = impl Amount>) -> Next<P> {
    checked(numbers(amounts)).map_or_else(fault, |amounts| plain(Step::Pay(amounts)))
}

/// Each player is paid an amount on the way, and the game goes on with `next`.
///
/// ```
/// # use backsolve::prelude::*;
/// assert_eq!(Contest::tree(gain([-1, 1], pay([5, 0]))).solve()?.payoffs(), [4.0, 1.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn gain<P>(amounts: impl IntoIterator<Item = impl Amount>, mut next: Next<P>) -> Next<P> {
    let on_the_way = next.on_the_way.get_or_insert_default();
    match checked(numbers(amounts)).and_then(|amounts| added(amounts, &on_the_way.gains)) {
        Ok(gains) => on_the_way.gains = gains,
        Err(complaint) => return fault(complaint),
    }
    next
}

/// The game goes on from `position`.
///
/// ```
/// # use backsolve::prelude::*;
/// let wages = Contest::new(3, |days| if days == 0 { pay([0]) } else { gain([10], goto(days - 1)) });
/// assert_eq!(wages.solve()?.payoffs(), [30.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn goto<P>(position: P) -> Next<P> {
    plain(Step::Goto(position))
}

/// The game goes on from `position` with the two players' seats exchanged: whoever was player 1 is
/// player 0 there. So rules can be written once, for the player to move.
///
/// ```
/// # use backsolve::prelude::*;
/// // The players take a coin each in turn.
/// let coins = Contest::new(3, |left| if left == 0 { pay([0, 0]) } else { gain([1, 0], swap(left - 1)) });
/// assert_eq!(coins.solve()?.payoffs(), [2.0, 1.0]);
/// # Ok::<(), Error>(())
/// ```
pub fn swap<P>(position: P) -> Next<P> {
    plain(Step::Swap(position))
}

impl<P> Next<P> {
    /// Names this outcome of chance, as in `goto(6).called("a six")`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let toss = Contest::tree(chance([(1, pay([1]).called("heads")), (1, pay([0]))])).solve()?;
    /// assert_eq!(toss.moves_table(())?["move"].str()?.get(0), Some("heads"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn called(mut self, name: impl Display) -> Self {
        self.on_the_way.get_or_insert_default().name = Some(name.to_string());
        self
    }
}

fn plain<P>(step: Step<P>) -> Next<P> {
    Next { step, on_the_way: None }
}

fn fault<P>(complaint: String) -> Next<P> {
    plain(Step::Fault(complaint))
}

/// The branches and their size. It stops at the first fault, and so ends an endless list.
fn gather<P>(nexts: impl Iterator<Item = Next<P>>) -> Result<(Vec<Next<P>>, usize), String> {
    let mut branches = Vec::with_capacity(nexts.size_hint().1.unwrap_or(0).min(64));
    let mut size = 0;
    for next in nexts {
        heed_stop();
        size += match &next.step {
            Step::Fault(complaint) => return Err(complaint.clone()),
            Step::Fork(fork) => 1 + fork.size,
            _ => 1,
        };
        if size > MOST_BRANCHES {
            return Err(too_many_branches());
        }
        branches.push(next);
    }
    Ok((branches, size))
}

fn too_many_branches() -> String {
    format!(
        "the rule has more than {} branches; end any open range, offer fewer, or split the rule over several positions with goto",
        grouped(MOST_BRANCHES)
    )
}

fn fork<P>(decider: Decider, branches: Result<(Vec<Next<P>>, usize), String>, if_empty: &str) -> Next<P> {
    match branches {
        Ok((_, 0)) => fault(if_empty.to_owned()),
        Ok((branches, size)) => plain(Step::Fork(Arc::new(Fork { decider, branches, size }))),
        Err(complaint) => fault(complaint),
    }
}

fn weight_complaint(weight: &Number) -> Option<String> {
    let is_sound = weight.float().is_finite() && !weight.is_negative();
    (!is_sound).then(|| {
        format!("chance has a weight of {}; make every weight a finite number, 0 or more", shown(weight))
    })
}

fn total(weights: &[Number]) -> Fraction {
    weights.iter().map(|weight| Fraction::of(weight.exact())).sum()
}

fn total_complaint(weights: &[Number]) -> Option<String> {
    let are_probabilities = !weights.is_empty() && weights.iter().all(|weight| weight.float() < 1.0);
    let total: f64 = are_probabilities.then(|| weights.iter().map(Number::float).sum())?;
    ((total - 1.0).abs() > ROUNDING_OF_ODDS).then(|| {
        format!(
            "the probabilities of chance add to {}; make them add to 1, or give whole weights such as 1, 1 and 1",
            IN_A_SENTENCE.decimal(total)
        )
    })
}

fn shown(number: &Number) -> String {
    clipped(&number.to_string(), 40)
}

fn numbers(amounts: impl IntoIterator<Item = impl Amount>) -> Vec<Number> {
    amounts.into_iter().take(MOST_PLAYERS + 1).map(|amount| amount.number()).collect()
}

fn checked(amounts: Vec<Number>) -> Result<Vec<Number>, String> {
    if amounts.is_empty() || amounts.len() > MOST_PLAYERS {
        let most = grouped(MOST_PLAYERS);
        return Err(format!(
            "a list of amounts is empty or too long; give one for each player, from 1 to {most}"
        ));
    }
    match amounts.iter().find(|amount| amount.float().is_nan() || amount.float().abs() > LARGEST_AMOUNT) {
        Some(amount) => Err(format!(
            "an amount is {}; make every amount a number between -{LARGEST_AMOUNT:e} and {LARGEST_AMOUNT:e}",
            shown(amount)
        )),
        None => Ok(amounts),
    }
}

/// The sum of two lists of amounts, of which the second may be empty.
pub(super) fn added(amounts: Vec<Number>, more: &[Number]) -> Result<Vec<Number>, String> {
    if more.is_empty() {
        Ok(amounts)
    } else if more.len() == amounts.len() {
        Ok(amounts.iter().zip(more).map(|(amount, more)| amount.plus(more)).collect())
    } else {
        Err(unequal_lists(amounts.len(), more.len()))
    }
}

pub(super) fn unequal_lists(one: usize, another: usize) -> String {
    format!(
        "one list has {} where another has {another}; give every pay and gain one amount for each player",
        counted(one, "amount")
    )
}

/// Takes a large tree apart with a list, since dropping it by recursion could overflow the stack.
impl<P> Drop for Fork<P> {
    fn drop(&mut self) {
        const SHALLOW: usize = 100;
        if self.size <= SHALLOW {
            return;
        }
        let mut pending = std::mem::take(&mut self.branches);
        while let Some(next) = pending.pop() {
            if let Step::Fork(fork) = next.step
                && let Some(mut fork) = Arc::into_inner(fork)
            {
                pending.append(&mut fork.branches);
            }
        }
    }
}

impl<P> Display for Next<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.step {
            Step::Goto(_) => f.write_str("Play goes on from another position."),
            Step::Swap(_) => f.write_str("Play goes on from another position, with the seats exchanged."),
            Step::Pay(amounts) => {
                write!(f, "The game ends, and pays {}.", listed(amounts, "and"))
            }
            Step::Fault(complaint) => write!(f, "Here {complaint}."),
            Step::Fork(fork) => match fork.decider {
                Decider::Player { seat, .. } => {
                    write!(f, "Player {seat} has {}.", counted(fork.branches.len(), "choice"))
                }
                Decider::Chance { .. } => {
                    write!(f, "Chance has {}.", counted(fork.branches.len(), "outcome"))
                }
            },
        }
    }
}

debug_as_display!(Next<P>);
