//! Twenty published puzzles, each stated as a user would state it, with the published answer.

use crate::oeis;
use Outcome::{Draw, Loss, Unknown, Win};
use backsolve::prelude::*;

fn takes(solution: &Solution<u64>, heap: u64) -> Vec<u64> {
    solution.winning_moves(heap).unwrap().into_iter().rev().map(|left| heap - left).collect()
}

/// <https://futilitycloset.com/2018/06/28/escalation>
#[test]
fn race_100() -> Result<()> {
    assert_eq!(race(100, 1..=10).solve()?.losing()?, [1, 12, 23, 34, 45, 56, 67, 78, 89, 100]);
    Ok(())
}

/// <https://cplusplus.com/forum/beginner/71167>
#[test]
fn misere_21() -> Result<()> {
    assert_eq!(race(21, 1..=3).misere().solve()?.losing()?, [0, 4, 8, 12, 16, 20]);
    Ok(())
}

/// Dudeney, "A Match Mystery".
#[test]
fn misere_nim_30() -> Result<()> {
    let deals: Vec<[u8; 3]> =
        (1..=10).flat_map(|c| (c..=(30 - c) / 2).map(move |b| [30 - b - c, b, c])).collect();
    let nim = Game::new(deals[0], |heaps| {
        (0..3).flat_map(move |i| {
            (0..heaps[i]).map(move |left| std::array::from_fn(|j| if j == i { left } else { heaps[j] }))
        })
    });
    let nim = nim.starts(deals.clone()).misere().solve()?;
    let mut good: Vec<_> = deals.into_iter().filter(|&deal| nim.outcome(deal) == Ok(Loss)).collect();
    good.sort_by(|a, b| b.cmp(a));
    let with_15 = (1..=7).map(|c| [15, 15 - c, c]);
    assert_eq!(
        good,
        Vec::from_iter(with_15.chain([
            [14, 13, 3],
            [14, 11, 5],
            [14, 9, 7],
            [13, 11, 6],
            [13, 10, 7],
            [12, 11, 7]
        ]))
    );
    Ok(())
}

/// <https://www.cut-the-knot.org/Curriculum/Games/OnePile.shtml>
#[test]
fn steps_3_to_5() -> Result<()> {
    let game = subtraction(79, 3..=5).solve()?;
    assert_eq!(game.grundy_values()?.terms(), [0, 0, 0, 1, 1, 1, 2, 2].repeat(10));
    assert!(game.check_rule(|n| if n % 8 < 3 { Loss } else { Win })?.holds());
    Ok(())
}

/// <https://codeforces.net/blog/entry/87649>, which misprints the last value.
#[test]
fn steps_1_3_4() -> Result<()> {
    let game = subtraction(69, [1, 3, 4]).solve()?;
    assert_eq!(game.grundy_values()?.terms(), [0, 1, 0, 1, 2, 3, 2].repeat(10));
    assert_eq!(game.grundy_pattern()?.period(), Some((0, 7)));
    Ok(())
}

/// Mathematics Stack Exchange question 1691129, whose thread wrongly says multiples of 6.
#[test]
fn steps_odd_and_powers() -> Result<()> {
    assert_eq!(subtraction(100, [1, 3, 5, 7]).solve()?.losing()?, Vec::from_iter((0..=100).step_by(2)));
    let powers = subtraction(100, [1, 2, 4, 8, 16, 32]).solve()?;
    assert_eq!(
        (powers.losing()?, takes(&powers, 100)),
        (Vec::from_iter((0..=100).step_by(3)), vec![1, 4, 16])
    );
    Ok(())
}

/// <http://cryer.org.uk/subtract_a_square>, at its full 40 million.
#[test]
fn subtract_square() -> Result<()> {
    let lost = subtraction(40_000_000, Steps::squares()).solve()?.losing()?;
    assert_eq!(lost[..58], oeis("A030193").terms());
    assert_eq!(Vec::from_iter(lost.into_iter().filter(|heap| heap % 10 == 6)), [11356]);
    Ok(())
}

/// <https://codeforces.com/problemset/problem/1194/D>. Here n reaches its full 10^9, but k only 10^5.
#[test]
fn one_two_k() -> Result<()> {
    for k in (3..=30).chain([99_999, 100_000]) {
        let game = subtraction(1_000_000_000, [1, 2, k]).solve()?;
        for n in (0..200).chain(999_999_800..=1_000_000_000) {
            let r = n % (k + 1);
            let lost = if k % 3 != 0 { n % 3 == 0 } else { r % 3 == 0 && r != k };
            assert_eq!(game.outcome(n)? == Loss, lost, "n = {n}, k = {k}");
        }
    }
    Ok(())
}

/// 2013 AMC 12B, problem 18.
#[test]
fn partisan_24_13() -> Result<()> {
    let starts = [(2013_u32, "even"), (2013, "odd"), (2014, "even"), (2014, "odd")];
    let coins = Game::new(starts[0], |(left, player)| {
        let (takes, next) = if player == "odd" {
            ([1, 3], "even")
        } else if left == 1 {
            ([0, 0], "odd")
        } else {
            ([2, 4], "odd")
        };
        takes.into_iter().filter(move |&k| k <= left).map(move |k| (left - k, next))
    });
    let coins = coins.starts(starts).solve()?;
    assert_eq!(starts.map(|start| coins.outcome(start).unwrap()), [Loss, Win, Win, Win]);
    Ok(())
}

/// <https://imathworks.com/math/what-should-be-the-strategy-for-this-nim-game>
#[test]
fn no_repeat_22() -> Result<()> {
    let sticks = Game::new((22_u32, 0), |(left, last)| {
        (1..=5).filter(move |&k| k <= left && k != last).map(move |k| (left - k, k))
    });
    let sticks = sticks.starts((0..=35).map(|heap| (heap, 0))).solve()?;
    let removals = |heap| {
        Vec::from_iter(sticks.winning_moves((heap, 0)).unwrap().into_iter().rev().map(|(_, took)| took))
    };
    let published: [&[u32]; 10] = [&[1], &[1, 2], &[3], &[4], &[5], &[3], &[], &[1, 4], &[2, 3], &[3, 5]];
    assert_eq!(Vec::from_iter((1..=10).map(removals)), published);
    assert_eq!(removals(22), [1, 2, 3]);
    assert_eq!(Vec::from_iter((0..=35).filter(|&heap| removals(heap).is_empty())), [0, 7, 13, 20, 26, 33]);
    Ok(())
}

/// <https://projecteuler.net/problem=692>, its worked example; and <https://oeis.org/A139764>.
#[test]
fn at_most_double() -> Result<()> {
    let nim = Game::new((1_u64, 1_u64), |(heap, most)| (1..=most.min(heap)).map(move |k| (heap - k, 2 * k)));
    let nim = nim.starts((1..=89).map(|heap| (heap, heap))).solve()?;
    let least = |heap| heap - nim.winning_moves((heap, heap)).unwrap().last().unwrap().0;
    assert_eq!(([1, 4, 17, 8, 18].map(least), (1..=13).map(least).sum::<u64>()), ([1, 1, 1, 8, 5], 43));
    assert_eq!(Sequence::new(1, (1..=89).map(least)), oeis("A139764"));
    Ok(())
}

/// Dudeney, "The Thirty-one Game".
#[test]
fn cards_31() -> Result<()> {
    let total = |used: [usize; 6]| (1..).zip(used).map(|(value, count)| value * count).sum::<usize>();
    let cards = Game::new([0; 6], move |used: [usize; 6]| {
        let playable = (0..6).filter(move |&card| used[card] < 4 && total(used) + card < 31);
        playable.map(move |card| std::array::from_fn(|other| used[other] + usize::from(other == card)))
    });
    assert_eq!(Vec::from_iter(cards.solve()?.winning_moves([0; 6])?.into_iter().map(total)), [5, 2, 1]);
    Ok(())
}

/// <https://leetcode.com/problems/can-i-win>
#[test]
fn no_reuse() -> Result<()> {
    // The ten numbers add up to 55, so for any target from 55 on the second player takes the last.
    // If they could be used again, 56 would be won by opening with 1.
    for (target, expected) in [(11, Loss), (1, Win), (56, Loss)] {
        let game = Game::new((0, 0_u16), |(total, used)| {
            (1..=10).filter(move |k| used >> k & 1 == 0).map(move |k| (total + k, used | 1 << k))
        });
        assert_eq!(
            game.ending(move |(total, _)| (total >= target).then_some(Loss)).solve()?.outcome((0, 0))?,
            expected
        );
    }
    Ok(())
}

/// Mathematics Stack Exchange question 1326515.
#[test]
fn multiply_2_9() -> Result<()> {
    let to = |target| {
        Game::new(1_u64, |n| (2..=9).map(move |k| n * k))
            .ending(move |n| (n >= target).then_some(Loss))
            .solve()
            .unwrap()
    };
    assert_eq!([17, 190, 3480, 5768, 3489].map(|target| to(target).outcome(1).unwrap()), [Loss; 5]);
    assert_eq!([35, 771, 20, 1589, 36, 2222].map(|target| to(target).outcome(1).unwrap()), [Win; 6]);
    let line = to(771).best_line(1)?;
    assert!(line.len() % 2 == 0 && line[line.len() - 1] >= 771 && line[line.len() - 2] < 771);
    Ok(())
}

/// <https://puzzling.stackexchange.com/questions/61652>
#[test]
fn calendar_jump() -> Result<()> {
    const DAYS: [usize; 13] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let calendar = Game::new((1, 1), |(month, day)| {
        let later = (day + 1..=31)
            .map(move |day| (month, day))
            .chain((month + 1..=12).map(move |month| (month, day)));
        later.filter(|&(month, day)| day <= DAYS[month])
    });
    let calendar = calendar.solve()?;
    assert_eq!(calendar.winning_moves((1, 1))?, [(1, 20)]);
    assert_eq!(calendar.losing()?, Vec::from_iter((1..=12).map(|month| (month, month + 19))));
    Ok(())
}

/// Cole and Davie's game of Euclid, on a grid of 100 by 100: the general claim needs theory.
#[test]
fn euclid() -> Result<()> {
    let game = Game::new((1_u64, 1_u64), |(low, high)| {
        (1..=high.checked_div(low).unwrap_or(0))
            .map(move |k| (low.min(high - k * low), low.max(high - k * low)))
    });
    let game = game.starts((1..=100).flat_map(|high| (1..=high).map(move |low| (low, high)))).solve()?;
    let check = game.check_rule(|(low, high)| {
        if low > 0 && (low == high || high * high > low * high + low * low) { Win } else { Loss }
    })?;
    assert!(check.holds() && check.positions() > 5050);
    Ok(())
}

/// <https://arxiv.org/abs/1207.0765>, on a board of 120 by 120: the bound for all boards needs theory.
#[test]
fn queen_knight() -> Result<()> {
    let game = Game::new((120_i32, 120_i32), |(x, y)| {
        let queen = (1..=x.max(y)).flat_map(move |k| [(x - k, y), (x, y - k), (x - k, y - k)]);
        queen.chain([(x - 1, y - 2), (x - 2, y - 1)]).filter(|&(x, y)| x >= 0 && y >= 0)
    });
    let (smaller, larger) = game.solve()?.losing_sequences()?;
    assert!(smaller.terms().len() > 40);
    for (low, high) in smaller.terms().into_iter().zip(larger.terms()) {
        assert!(Surd::PHI.floor_times(low)?.abs_diff(high.into()) <= 4, "({low}, {high})");
    }
    Ok(())
}

/// <https://projecteuler.net/problem=310>
#[test]
fn three_square_heaps() -> Result<()> {
    let squares = subtraction(100_000, Steps::squares()).solve()?;
    let triples = (0..=29).flat_map(|c| (0..=c).flat_map(move |b| (0..=b).map(move |a| [a, b, c])));
    assert_eq!(triples.filter(|&heaps| squares.sum(heaps).unwrap().outcome() == Loss).count(), 1160);
    // The full size has too many triples to visit, so count them by Grundy value.
    let (mut singles, mut pairs, mut lost) = ([0_u64; 256], [0_u64; 256], 0);
    for value in squares.grundy_values()?.terms().into_iter().map(|value| value as usize) {
        singles[value] += 1;
        (0..256).for_each(|other| pairs[other ^ value] += singles[other]);
        lost += pairs[value];
    }
    assert_eq!(lost, 2_586_528_661_783);
    Ok(())
}

/// <https://oeis.org/A005240>
#[test]
fn put_or_take() -> Result<()> {
    let game = Game::new(0_u64, |n| [n - n.isqrt().pow(2), n + n.isqrt().pow(2)])
        .ending(|n| (n == 0).then_some(Loss))
        .starts(0..=1200);
    let (near, far) = (game.within(|n| n <= 2_000).solve()?, game.within(|n| n <= 20_000).solve()?);
    let published = oeis("A005240").terms();
    assert_eq!(
        Vec::from_iter(published.iter().copied().filter(|&n| near.outcome(n) == Ok(Unknown))),
        [173, 477, 666, 1125, 1177]
    );
    assert_eq!(far.losing()?[..34], published);
    assert_eq!(far.outcome(2)?, Draw);
    Ok(())
}

/// <https://fivethirtyeight.com/features/525600-minutes-of-math/>
#[test]
fn fifteen() -> Result<()> {
    fn has_15(hand: u16) -> bool {
        let holds = |card: i32| (1..=9).contains(&card) && hand >> card & 1 == 1;
        (1..=9).any(|a| (a + 1..=9).any(|b| 15 - a - b > b && holds(a) && holds(b) && holds(15 - a - b)))
    }
    let game = Game::new((0_u16, 0_u16), |(mine, theirs)| {
        (1..=9)
            .filter(move |card| (mine | theirs) >> card & 1 == 0)
            .map(move |card| (theirs, mine | 1 << card))
    });
    let game =
        game.ending(|(mine, theirs)| {
            if has_15(theirs) { Some(Loss) } else { ((mine | theirs).count_ones() == 9).then_some(Draw) }
        })
        .solve()?;
    assert_eq!((game.outcome((0, 0))?, game.positions()), (Draw, 5478));
    Ok(())
}
