//! Random contests against the naive solver, and against `Game`.

use super::games::assert_within;
use super::naive::{Plain, Policy, Spot, Step};
use backsolve::prelude::*;
use fastrand::Rng;

const SEEDS: u64 = 150;

#[derive(Clone, Copy)]
struct Kind {
    players: usize,
    is_zero_sum: bool,
    has_cycles: bool,
    has_swaps: bool,
    has_gains: bool,
}

const TREE: Kind =
    Kind { players: 3, is_zero_sum: false, has_cycles: false, has_swaps: false, has_gains: true };
const ALONE: Kind = Kind { players: 1, has_cycles: true, ..TREE };
const OPPOSED: Kind = Kind { players: 2, is_zero_sum: true, ..ALONE };

/// Small amounts and weights, so that ties are common.
fn random_game(random: &mut Rng, kind: Kind, count: usize) -> Plain {
    let amounts = |random: &mut Rng, most: i32| {
        let mut amounts: Vec<i32> = (0..kind.players).map(|_| random.i32(-most..=most)).collect();
        if kind.is_zero_sum {
            amounts[1] = -amounts[0];
        }
        amounts
    };
    let mut spot = |at: usize| {
        if at + 2 >= count {
            return Spot::End(amounts(random, 3));
        }
        let step_count = random.usize(2..=3);
        let step = |_| {
            let most_gain = i32::from(kind.has_gains && random.usize(..4) == 0);
            Step {
                to: random.usize(if kind.has_cycles { 0..count } else { at + 1..count }),
                weight: random.u32(1..=3),
                gains: amounts(random, most_gain),
                swaps: kind.has_swaps && random.bool(),
            }
        };
        let steps = (0..step_count).map(step).collect();
        if random.usize(..3) == 0 {
            Spot::Chance(steps)
        } else {
            Spot::Choice(random.usize(..kind.players), steps)
        }
    };
    Plain { players: kind.players, spots: (0..count).map(&mut spot).collect() }
}

fn played(game: &Plain, solution: &ContestSolution<usize>) -> Policy {
    (0..game.spots.len())
        .map(|at| solution.played_choice(at).map_or(0, |name| name.parse().unwrap()))
        .collect()
}

fn offer(step: &Step, totals: &[Fraction]) -> Vec<Fraction> {
    step.gains
        .iter()
        .enumerate()
        .map(|(seat, &gain)| &totals[seat ^ usize::from(step.swaps)] + gain)
        .collect()
}

#[test]
fn games_without_cycles_agree_with_plain_backward_induction() {
    for seed in 0..2 * SEEDS {
        let kind = if seed % 2 == 0 { TREE } else { Kind { players: 2, has_swaps: true, ..TREE } };
        let game = random_game(&mut Rng::with_seed(seed), kind, 20);
        let solution = game.contest().solve().unwrap();
        let mut totals = vec![Vec::new(); 20];
        for (at, spot) in game.spots.iter().enumerate().rev() {
            totals[at] = match spot {
                Spot::End(amounts) => amounts.iter().map(|&amount| Fraction::from(amount)).collect(),
                Spot::Chance(steps) => {
                    let weight: u32 = steps.iter().map(|step| step.weight).sum();
                    let sum = |seat: usize| {
                        steps
                            .iter()
                            .map(|step| step.weight * &offer(step, &totals[step.to])[seat])
                            .sum::<Fraction>()
                    };
                    (0..game.players).map(|seat| sum(seat) / weight).collect()
                }
                Spot::Choice(player, steps) => {
                    let offers = Vec::from_iter(steps.iter().map(|step| offer(step, &totals[step.to])));
                    let most = offers.iter().map(|offer| &offer[*player]).max().unwrap();
                    let best =
                        Vec::from_iter((0..steps.len()).filter(|&index| offers[index][*player] == *most));
                    assert_eq!(
                        solution.best_choices(at).unwrap(),
                        Vec::from_iter(best.iter().map(usize::to_string))
                    );
                    offers[best[0]].clone()
                }
            };
            assert_eq!(solution.exact(at).unwrap(), totals[at], "seed {seed}");
            assert_within(&solution.value(at).unwrap(), &totals[at], solution.error_bound());
        }
        assert!(solution.error_bound() < 1e-12);
    }
}

/// The values must be those of the choices played, and no player may gain by any other choices of their own.
/// For one player, or two opposed, that makes them the true values.
fn assert_equilibrium(game: &Plain, kind: Kind, solution: &ContestSolution<usize>) {
    let mut policy = played(game, solution);
    let plain = if kind.has_swaps { game.unswapped() } else { game.clone() };
    if kind.has_swaps {
        // Where the players must choose differently, the table's second row for a position is the second player's.
        let table = solution.table().unwrap();
        let rows_each = table.height() / game.spots.len();
        let names =
            table.column("played").unwrap().str().unwrap().iter().skip(rows_each - 1).step_by(rows_each);
        policy.extend(names.map(|name| name.map_or(0, |name| name.parse().unwrap())));
    }
    let totals = plain.totals(&policy);
    for (at, totals) in totals.iter().enumerate().take(game.spots.len()) {
        assert_eq!(solution.exact(at).ok(), *totals, "{at} of {game:?}");
        if let Some(totals) = totals {
            assert_within(&solution.value(at).unwrap(), totals, solution.error_bound());
        }
    }
    assert!(solution.error_bound() < 1e-10);
    for player in 0..game.players {
        for deviation in plain.deviations(&policy, player) {
            for pair in plain.totals(&deviation).iter().zip(&totals) {
                if let (Some(instead), Some(played)) = pair {
                    assert!(instead[player] <= played[player], "{deviation:?} beats {policy:?} in {game:?}");
                }
            }
        }
    }
}

/// Returns how many were refused as unbounded, and how many had no equilibrium found.
fn check_cyclic_games(kind: Kind, count: usize) -> [u64; 2] {
    let mut refusals = [0, 0];
    for seed in 0..SEEDS {
        let game = random_game(&mut Rng::with_seed(seed), kind, count);
        match game.contest().solve().map_err(|error| error.to_string()) {
            Ok(solution) => assert_equilibrium(&game, kind, &solution),
            Err(error) if error.contains("unbounded") => {
                let plain = if kind.has_swaps { game.unswapped() } else { game };
                let every = |policies: Vec<Policy>, player| {
                    policies.iter().flat_map(|policy| plain.deviations(policy, player)).collect()
                };
                let policies = (0..kind.players).fold(vec![vec![0; plain.spots.len()]], every);
                assert!(policies.iter().any(|policy| plain.totals(policy)[0].is_none()), "{plain:?}");
                refusals[0] += 1;
            }
            Err(error) => {
                assert!(error.contains("No equilibrium"), "{error}");
                refusals[1] += 1;
            }
        }
    }
    refusals
}

#[test]
fn one_player_gets_the_best_of_all_policies() {
    assert_eq!(check_cyclic_games(Kind { has_gains: false, ..ALONE }, 7), [0, 0]);
    let [unbounded, not_found] = check_cyclic_games(ALONE, 7);
    assert!(unbounded < SEEDS / 2 && not_found == 0, "{unbounded} {not_found}");
}

#[test]
fn two_opponents_get_a_saddle_point() {
    assert_eq!(check_cyclic_games(Kind { has_gains: false, ..OPPOSED }, 9), [0, 0]);
    assert_eq!(check_cyclic_games(Kind { has_gains: false, has_swaps: true, ..OPPOSED }, 6), [0, 0]);
    for (kind, count) in [(OPPOSED, 8), (Kind { has_swaps: true, ..OPPOSED }, 5)] {
        let [unbounded, not_found] = check_cyclic_games(kind, count);
        assert!(unbounded < SEEDS / 2 && not_found == 0, "{unbounded} {not_found}");
    }
}

#[test]
fn other_games_nearly_always_get_an_equilibrium() {
    let three = Kind { players: 3, has_gains: false, ..ALONE };
    for (kind, count) in
        [(three, 9), (Kind { players: 2, ..ALONE }, 8), (Kind { players: 2, has_swaps: true, ..three }, 6)]
    {
        let [unbounded, not_found] = check_cyclic_games(kind, count);
        assert!(unbounded < SEEDS * 2 / 3 && not_found < SEEDS / 15, "{unbounded} {not_found}");
    }
}

#[test]
fn a_game_of_winning_and_losing_has_the_same_answers_as_a_contest() {
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let count = if seed % 30 == 0 { 2000 } else { 30 };
        let mut list = |_| Vec::from_iter((0..random.usize(..4)).map(|_| random.usize(..count)));
        let moves: Vec<Vec<usize>> = (0..count).map(&mut list).collect();
        let same_moves = moves.clone();
        let game = Game::new(0, move |at: usize| same_moves[at].clone()).starts(0..count).solve().unwrap();
        let rule = move |at: usize| match &moves[at][..] {
            [] => pay([-1, 1]),
            moves => choose(0, moves.iter().map(|&to| (to, swap(to)))),
        };
        let contest = Contest::new(0, rule).starts(0..count).solve().unwrap();
        for at in 0..count {
            let value = match game.outcome(at).unwrap() {
                Outcome::Win => 1,
                Outcome::Loss => -1,
                _ => 0,
            };
            assert_eq!(contest.exact(at).unwrap(), [value.into(), (-value).into()], "seed {seed}");
            assert!((contest.value(at).unwrap()[0] - f64::from(value)).abs() <= contest.error_bound());
            if value == 1 {
                let mut best: Vec<usize> =
                    contest.best_choices(at).unwrap().iter().map(|name| name.parse().unwrap()).collect();
                best.sort_unstable();
                best.dedup();
                let mut winning = game.winning_moves(at).unwrap();
                winning.sort_unstable();
                assert_eq!(best, winning);
            }
        }
    }
}
