//! The plain engine against a naive solver, on seeded random graphs.

use Outcome::{Draw, Loss, Unknown, Win};
use backsolve::prelude::*;

#[derive(Clone)]
pub struct Graph {
    pub moves: Vec<Vec<usize>>,
    pub endings: Vec<Option<Outcome>>,
    pub misere: bool,
}

impl Graph {
    fn random(seed: u64, cycles: bool) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = random.usize(2..30);
        let mut moves_from = |from: usize| {
            let choices = if cycles { size } else { from };
            Vec::from_iter((0..random.usize(0..4).min(choices)).map(|_| random.usize(..choices)))
        };
        let moves = (0..size).map(&mut moves_from).collect();
        let endings =
            (0..size).map(|_| (random.u8(..12) == 0).then(|| [Win, Loss, Draw][random.usize(..3)])).collect();
        Self { moves, endings, misere: random.bool() }
    }

    fn game(&self) -> Game<usize> {
        let Self { moves, endings, misere } = self.clone();
        let size = moves.len();
        let game = Game::new(0, move |from: usize| moves[from].clone())
            .ending(move |at| endings[at])
            .starts(0..size);
        if misere { game.misere() } else { game }
    }

    /// Round n finds the positions that are decided in n moves.
    pub fn solve(&self) -> Vec<(Outcome, Option<u64>)> {
        let size = self.moves.len();
        let end = |at: usize| self.endings[at].or(self.moves[at].is_empty().then_some(Loss));
        let decided = |at| {
            end(at)
                .filter(|&outcome| outcome != Draw)
                .map(|outcome| (if (outcome == Win) != self.misere { Win } else { Loss }, 0))
        };
        let mut known: Vec<Option<(Outcome, u64)>> = (0..size).map(decided).collect();
        for round in 1..=size as u64 {
            let before = known.clone();
            for at in (0..size).filter(|&at| before[at].is_none() && end(at).is_none()) {
                let after = || self.moves[at].iter().map(|&next| before[next].map(|(outcome, _)| outcome));
                if after().any(|outcome| outcome == Some(Loss)) {
                    known[at] = Some((Win, round));
                } else if after().all(|outcome| outcome == Some(Win)) {
                    known[at] = Some((Loss, round));
                }
            }
        }
        known
            .into_iter()
            .map(|known| known.map_or((Draw, None), |(outcome, moves)| (outcome, Some(moves))))
            .collect()
    }

    fn plays(&self, from: usize) -> u64 {
        let distinct = std::collections::BTreeSet::from_iter(&self.moves[from]);
        if self.endings[from].is_some() {
            1
        } else {
            distinct.into_iter().map(|&next| self.plays(next)).sum::<u64>().max(1)
        }
    }
}

#[test]
fn outcomes_remoteness_and_lines_agree() -> Result<()> {
    for (seed, cycles) in (0..400).flat_map(|seed| [(seed, false), (seed, true)]) {
        let graph = Graph::random(seed, cycles);
        let (solution, expected) = (graph.game().solve()?, graph.solve());
        for (at, &(outcome, remoteness)) in expected.iter().enumerate() {
            assert_eq!(
                (solution.outcome(at)?, solution.remoteness(at)?),
                (outcome, remoteness),
                "seed {seed} at {at}"
            );
            let line = solution.best_line(at)?;
            assert!(remoteness.is_none_or(|moves| line.len() as u64 == moves + 1));
            assert!(line.windows(2).all(|step| graph.moves[step[0]].contains(&step[1])
                && (expected[step[1]].0 == Draw) == (outcome == Draw)));
            let winning = (0..expected.len()).filter(|next| {
                graph.endings[at].is_none() && graph.moves[at].contains(next) && expected[*next].0 == Loss
            });
            assert_eq!(solution.winning_moves(at)?, Vec::from_iter(winning));
            assert!(cycles || solution.plays(at)? == graph.plays(at));
        }
    }
    Ok(())
}

#[test]
fn what_a_cut_off_game_claims_holds_whatever_lies_beyond() -> Result<()> {
    let (mut unknown, mut uncertain, mut exact) = (0, 0, 0);
    for (seed, cycles) in (0..400).flat_map(|seed| [(seed, false), (seed, true)]) {
        let graph = Graph::random(seed, cycles);
        let inside = |at: usize| at % 4 != 3;
        let cut = graph.game().within(inside).solve()?;
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..6 {
            let mut world = graph.clone();
            for at in (0..graph.moves.len()).filter(|&at| !inside(at)) {
                world.moves[at] =
                    Vec::from_iter((0..random.usize(..3)).map(|_| random.usize(..graph.moves.len())));
            }
            for (at, (outcome, remoteness)) in world.solve().into_iter().enumerate() {
                match (cut.outcome(at)?, cut.remoteness(at)) {
                    (Unknown, claimed) => unknown += u32::from(claimed.is_err()),
                    (claimed, Err(_)) => {
                        assert_eq!(claimed, outcome, "seed {seed} at {at}");
                        uncertain += 1;
                    }
                    (claimed, Ok(moves)) => {
                        assert_eq!((claimed, moves), (outcome, remoteness), "seed {seed} at {at}");
                        exact += 1;
                    }
                }
            }
        }
    }
    assert!(unknown > 100 && uncertain > 100 && exact > uncertain);
    Ok(())
}

#[test]
fn a_sum_agrees_with_the_game_on_pairs() -> Result<()> {
    for seed in 0..40 {
        let moves = Graph::random(seed, false).moves;
        let (size, pair_moves) = (moves.len(), moves.clone());
        let single = Game::new(0, move |at: usize| moves[at].clone()).starts(0..size).solve()?;
        let pairs = Vec::from_iter((0..size).flat_map(|a| (0..size).map(move |b| vec![a, b])));
        let both = Game::new(vec![0, 0], move |pair: Vec<usize>| {
            Vec::from_iter(
                pair_moves[pair[0]]
                    .iter()
                    .map(|&a| vec![a, pair[1]])
                    .chain(pair_moves[pair[1]].iter().map(|&b| vec![pair[0], b])),
            )
        });
        let both = both.starts(pairs.clone()).solve()?;
        for pair in pairs {
            let sum = single.sum(pair.clone())?;
            assert_eq!(
                (sum.outcome(), sum.grundy()),
                (both.outcome(pair.clone())?, both.grundy(pair.clone())?)
            );
            let as_set = std::collections::BTreeSet::from_iter;
            assert_eq!(as_set(sum.winning_moves()), as_set(both.winning_moves(pair)?));
        }
    }
    Ok(())
}
