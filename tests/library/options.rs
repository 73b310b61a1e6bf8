//! Options commute, and a built-in game's own rules survive all of them.

use crate::naive::Graph;
use Outcome::{Draw, Loss, Unknown, Win};
use backsolve::prelude::*;

type Opt<'a, T> = &'a dyn Fn(T) -> T;

/// `start` with the options applied in every order.
fn in_every_order<T: Clone>(start: T, options: &[Opt<T>]) -> Vec<T> {
    if options.is_empty() {
        return vec![start];
    }
    let with_first = |index: usize| {
        let rest = [&options[..index], &options[index + 1..]].concat();
        in_every_order(options[index](start.clone()), &rest)
    };
    (0..options.len()).flat_map(with_first).collect()
}

/// A heap game as a graph. Its last position stands for having overshot, from which the mover has won.
fn heap_graph(size: usize, steps: &[usize], overshoot: Overshoot, misere: bool) -> Graph {
    let moves_from = |heap: usize| {
        let after = |step: &usize| match (heap.checked_sub(*step), overshoot) {
            (None, Overshoot::Wins) if heap > 0 => Some(0),
            (None, Overshoot::Loses) if heap > 0 => Some(size + 1),
            (fitting, _) => fitting,
        };
        Vec::from_iter(steps.iter().filter_map(after))
    };
    let mut endings = vec![None; size + 1];
    endings.push(Some(if misere { Loss } else { Win }));
    Graph { moves: (0..=size).map(moves_from).chain([vec![]]).collect(), endings, misere }
}

#[test]
fn heap_options_commute_and_agree_with_the_naive_solver() -> Result<()> {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = random.usize(3..20);
        let steps = Vec::from_iter((0..random.usize(1..4)).map(|_| random.usize(1..7)));
        let overshoot = [Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins][random.usize(..3)];
        let misere = random.bool();
        let (stop, ending) = (random.usize(..size), [Win, Loss, Draw][random.usize(..3)]);
        let mut graph = heap_graph(size, &steps, overshoot, misere);
        let outcomes = |solution: Solution<u64>, mirrored: bool| {
            let at =
                |heap: usize| solution.outcome((if mirrored { size - heap } else { heap }) as u64).unwrap();
            Vec::from_iter((0..=size).map(at))
        };
        let expected = |graph: &Graph| Vec::from_iter(graph.solve()[..=size].iter().map(|solved| solved.0));

        let steps = Vec::from_iter(steps.iter().map(|&step| step as u64));
        let own: [Opt<Race>; 2] =
            [&|rules| rules.overshoot(overshoot), &|rules| if misere { rules.misere() } else { rules }];
        for rules in in_every_order(race(size as u64, steps.clone()), &own) {
            assert_eq!(outcomes(rules.solve()?, true), expected(&graph), "{rules}");
            assert_eq!(outcomes(rules.game().ending(|_| None).solve()?, true), expected(&graph), "{rules}");
        }

        graph.endings[stop] = Some(ending);
        let general: [Opt<Game<u64>>; 5] = [
            &|game| if misere { game.misere() } else { game },
            &|game| game.ending(move |heap| (heap == stop as u64).then_some(ending)),
            &|game| game.within(|_| true).named("Mine").columns(["heap"]),
            &|game| game.limit(1).limit(size as u64 + 1),
            &|game| game.starts([0, 1, 2]),
        ];
        let plain = subtraction(size as u64, steps).overshoot(overshoot);
        let already = if misere { plain.misere() } else { plain.clone() };
        for game in [plain, already].into_iter().flat_map(|rules| in_every_order(rules.game(), &general)) {
            assert_eq!(outcomes(game.solve()?, false), expected(&graph), "seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn options_commute_on_the_games_of_two_numbers() -> Result<()> {
    const SIDE: u64 = 7;
    let index = |(x, y): (u64, u64)| (x * SIDE + y) as usize;
    let squares = || (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y)));
    let attack = |(a, b): (u64, u64), (x, y): (u64, u64)| a > 0 && (x, y) == (b.saturating_sub(2 * a), a);
    let queen = |(a, b): (u64, u64), (x, y): (u64, u64)| {
        x <= a && y <= b && (x, y) != (a, b) && (x == a || y == b || a - x == b - y)
    };
    type IsMove<'a> = &'a dyn Fn((u64, u64), (u64, u64)) -> bool;
    let games: [(Game<(u64, u64)>, IsMove); 2] =
        [(attrition(6, 6).multiplier(2).game(), &attack), (wythoff(6).game(), &queen)];
    for (game, is_move) in games {
        let graph = Graph {
            moves: squares()
                .map(|from| squares().filter(|&to| is_move(from, to)).map(index).collect())
                .collect(),
            endings: squares().map(|square| (square == (1, 2)).then_some(Win)).collect(),
            misere: true,
        };
        let options: [Opt<Game<(u64, u64)>>; 4] = [
            &|game| game.misere(),
            &|game| game.ending(|square| (square == (1, 2)).then_some(Win)),
            &|game| game.limit(100),
            &|game| game.starts(squares()),
        ];
        for game in in_every_order(game, &options) {
            let solution = game.solve()?;
            let found = Vec::from_iter(squares().map(|square| solution.outcome(square).unwrap_or(Unknown)));
            assert_eq!(found, Vec::from_iter(graph.solve().into_iter().map(|solved| solved.0)), "{game}");
        }
    }
    Ok(())
}

#[test]
fn a_built_in_games_starts_wait_for_the_limit() -> Result<()> {
    crate::assert_refused(
        subtraction(20_000_000, [1, 2]).game().solve(),
        &["20,000,001 starts", ".limit(40_000_002)"],
    );
    crate::assert_refused(
        attrition(u64::MAX, 9).game().limit(u64::MAX).solve(),
        &["starts", "without .game()"],
    );
    let large =
        attrition(4_500, 4_500).game().limit(50_000_000).within(|(a, b)| a.min(b) == 4_500).solve()?;
    assert_eq!(large.outcome((4_500, 4_500))?, Unknown);
    Ok(())
}
