//! Every fast engine against the plain one, on seeded random games.

use backsolve::prelude::*;
use std::fmt::Debug;

const OVERSHOOTS: [Overshoot; 3] = [Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins];

/// The two must refuse the same positions as outside the game, and answer everything about the rest.
fn assert_agree<P: Copy + Debug + PartialEq>(
    fast: &Solution<P>,
    plain: &Solution<P>,
    positions: impl Iterator<Item = P>,
    with_grundy: bool,
    rules: &dyn Debug,
) {
    let mut compared = 0;
    for at in positions {
        if plain.outcome(at).is_err() {
            crate::assert_refused(fast.outcome(at), &["is not in this game"]);
            continue;
        }
        let answers = |solution: &Solution<P>| {
            (
                solution.outcome(at).unwrap(),
                solution.winning_moves(at).unwrap(),
                solution.remoteness(at).unwrap(),
                with_grundy.then(|| solution.grundy(at).unwrap()),
            )
        };
        assert_eq!(answers(fast), answers(plain), "at {at:?} in: {rules:?}");
        compared += 1;
    }
    assert!(compared > 0);
}

/// The rules of a heap, written out again with nothing from the library but `Game`.
fn by_hand(size: u64, steps: Vec<u64>, overshoot: Overshoot, misere: bool) -> Solution<u64> {
    let least = *steps.iter().min().unwrap();
    let moves = move |heap: u64| {
        Vec::from_iter(
            steps
                .iter()
                .filter(|&&step| heap > 0 && (step <= heap || overshoot == Overshoot::Wins))
                .map(|&step| heap.saturating_sub(step)),
        )
    };
    let game = Game::new(size, moves).limit(size + 1).starts(0..=size);
    let forced_over =
        move |heap| (overshoot == Overshoot::Loses && 0 < heap && heap < least).then_some(Outcome::Win);
    if misere { game.ending(forced_over).misere().solve() } else { game.solve() }.unwrap()
}

fn random_steps(random: &mut fastrand::Rng) -> Vec<u64> {
    let around = [1, 1, 2, 5, 15, 31, 62, 126][random.usize(..8)];
    let mut steps = Vec::from_iter((0..random.usize(1..10)).map(|_| around + random.u64(..12)));
    if random.bool() {
        let first = random.u64(1..140);
        steps.extend(first..first + random.u64(1..70));
    }
    steps.sort_unstable();
    steps
}

#[test]
fn heaps_agree_under_every_rule() -> Result<()> {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (steps, overshoot, misere) =
            (random_steps(&mut random), OVERSHOOTS[random.usize(..3)], random.bool());
        let size = [0, 1, 62, 63, 64, 65, 127, 128, 129, 255, 256, 700][random.usize(..12)];
        let (heap, climb) = (
            subtraction(size, steps.clone()).overshoot(overshoot),
            race(size, steps.clone()).overshoot(overshoot),
        );
        let (heap, climb) = if misere { (heap.misere(), climb.misere()) } else { (heap, climb) };
        let (fast, plain) = (heap.solve()?, by_hand(size, steps, overshoot, misere));
        assert_agree(&fast, &plain, 0..=size + 1, !misere, &heap);
        assert_eq!((fast.losing()?, fast.best_line(size)?), (plain.losing()?, plain.best_line(size)?));
        assert!(climb.solve()?.table()?.equals_missing(&climb.game().solve()?.table()?), "{climb}");
    }
    Ok(())
}

/// The method changes with the number of steps, with the least, and with how many are below 64.
#[test]
fn grundy_values_agree_for_any_few_steps() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(0);
    for count in 1..=17 {
        for least in [1, 3, 4, 5, 6, 15, 16, 40, 63, 64, 65, 128] {
            let spread = [20, 70, 200][random.usize(..3)];
            let mut steps = random.choose_multiple(least + 1..=least + spread, count - 1);
            steps.push(least);
            let size = random.u64(900..1100);
            let plain = by_hand(size, steps.clone(), Overshoot::Forbidden, false);
            let expected = (0..=size).map(|heap| plain.grundy(heap)).collect::<Result<Vec<_>>>()?;
            let fast = subtraction(size, steps.clone()).solve()?;
            assert_eq!(fast.grundy_values()?.terms(), expected, "{steps:?}");
        }
    }
    Ok(())
}

#[test]
fn answers_by_period_agree_with_answers_heap_by_heap() -> Result<()> {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let steps = Vec::from_iter((0..random.usize(1..5)).map(|_| random.u64(1..20)));
        let (overshoot, misere) = (OVERSHOOTS[random.usize(..3)], random.bool());
        let rules = subtraction(u64::MAX, steps.clone()).overshoot(overshoot);
        let huge = if misere { rules.misere() } else { rules.clone() }.solve()?;
        assert_agree(&huge, &by_hand(3000, steps, overshoot, misere), 0..=3000, !misere, &rules);
        huge.pattern()?.verify()?;
        assert!(misere || huge.grundy_pattern()?.verify().is_ok());
    }
    Ok(())
}

#[test]
fn the_block_sieve_agrees_at_block_edges_and_across_threads() -> Result<()> {
    const BLOCK: u64 = 1 << 18;
    let (cubes, most) = (Vec::from_iter((1..=103_u64).map(|k| k.pow(3) + 1)), 4 * BLOCK + 65);
    for (overshoot, misere) in [(Overshoot::Forbidden, false), (Overshoot::Wins, true)] {
        let plain = by_hand(most, cubes.clone(), overshoot, misere).losing()?;
        for size in [BLOCK - 1, BLOCK, 2 * BLOCK - 1, 4 * BLOCK, most] {
            let rules = subtraction(size, Steps::from_fn(|k| k.pow(3) + 1)).overshoot(overshoot);
            let fast = if misere { rules.misere() } else { rules }.solve()?.losing()?;
            assert!(fast == plain[..plain.partition_point(|&heap| heap <= size)], "size {size}");
        }
    }
    Ok(())
}

#[test]
fn attrition_agrees_on_its_grid_and_on_what_lies_off_it() -> Result<()> {
    for (a, b, multiplier) in [(1, 1, 1), (30, 9, 1), (9, 30, 1), (25, 40, 2), (4, 45, 3)] {
        let rules = attrition(a, b).multiplier(multiplier);
        let (fast, plain) = (rules.solve()?, rules.game().solve()?);
        assert_agree(&fast, &plain, (0..50).flat_map(|a| (0..50).map(move |b| (a, b))), false, &rules);
        let lost_starts =
            plain.losing()?.into_iter().filter(|start| (1..=a).contains(&start.0) && start.1 <= b);
        assert_eq!(fast.losing()?, Vec::from_iter(lost_starts));
    }
    Ok(())
}

#[test]
fn wythoff_agrees() -> Result<()> {
    for (size, misere) in
        [0, 1, 2, 3, 21, 22, 64, 65].into_iter().flat_map(|size| [(size, false), (size, true)])
    {
        let rules = if misere { wythoff(size).misere() } else { wythoff(size) };
        let (fast, plain) = (rules.solve()?, rules.game().solve()?);
        assert_agree(
            &fast,
            &plain,
            (0..=size + 1).flat_map(|x| (0..=size + 1).map(move |y| (x, y))),
            !misere,
            &size,
        );
        assert_eq!(fast.losing()?, plain.losing()?);
        for to in (0..=size).map(|y| (size / 2, y)) {
            assert_eq!(fast.best_line(to)?, plain.best_line(to)?);
            let review =
                |game: &Solution<_>| game.review([(size, size), to]).map(|review| review.to_string());
            assert_eq!(review(&fast), review(&plain));
        }
    }
    Ok(())
}
