//! Published games and their answers. Each test names where its figures come from.

use super::games::{assert_pays, gambler, pig, texts};
use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

/// thoughtfulexaminations.com/the-centipede-game
#[test]
fn centipede() {
    let game = Contest::new(0_u32, |passes| {
        let mut pots = [4 << passes, 1 << passes];
        pots.rotate_left(passes as usize % 2);
        if passes == 6 {
            pay(pots)
        } else {
            choose(passes % 2, [("take", pay(pots)), ("pass", goto(passes + 1))])
        }
    });
    let solution = game.solve().unwrap();
    assert_pays(&solution, &["4", "1"]);
    assert_eq!(solution.value(6).unwrap(), [256.0, 64.0]);
    assert!((0..6).all(|passes| solution.best_choices(passes).unwrap() == ["take"]));
}

/// thoughtfulexaminations.com/alternating-offers gives 1, 1 - d and 1 - d + d².
#[test]
fn alternating_offers() {
    let payoffs = |rounds: u32, accepts_ties: bool| {
        let game = Contest::new(0_u32, move |round| {
            if round == rounds {
                return pay([0, 0]);
            }
            let worth = Fraction::from(0.9).pow(round);
            let propose = |kept: u32| {
                let mut replies =
                    [("accept", pay([kept * &worth, (100 - kept) * &worth])), ("refuse", swap(round + 1))];
                replies.rotate_left(usize::from(!accepts_ties));
                (kept, choose(1, replies))
            };
            choose(0, (0..=100).map(propose))
        });
        texts(game.solve().unwrap().exact(0))
    };
    assert_eq!([1, 2, 3].map(|rounds| payoffs(rounds, true)), [["100", "0"], ["10", "90"], ["91", "9"]]);
    assert_eq!([1, 3].map(|rounds| payoffs(rounds, false)[0].clone()), ["99", "90"]);
}

/// The textbook's B/2, B²/8 and B²/16, for B = 4000.
#[test]
fn stackelberg() {
    let solve = |replies: Vec<i64>| {
        let follow =
            |x: i64| choose(1, replies.iter().map(|&y| (y, pay([x * (4000 - x - y), y * (4000 - x - y)]))));
        Contest::tree(choose(0, (0..=4000).step_by(100).map(|x| (x, follow(x))))).solve().unwrap()
    };
    let quantities = (0..=40).map(|hundreds| 100 * hundreds);
    let textbook = solve(quantities.clone().rev().collect());
    assert_pays(&textbook, &["2000000", "1000000"]);
    assert_mentions(textbook, &["A chooses \"2000\", B chooses \"1000\"", "matter off the line of play"]);
    assert_mentions(solve(quantities.collect()), &["A chooses \"2100\", B chooses \"900\"", "A tie matters"]);
}

/// geeksforgeeks.org, puzzle 20. Death costs 1, and listing "no" first ousts a proposer when all else is equal.
#[test]
fn pirates() {
    fn vote(voter: usize, ayes: usize, top: usize, shares: [i32; 5]) -> Next<usize> {
        match voter {
            5 if 2 * ayes >= 5 - top => pay(shares),
            5 => goto(top + 1),
            _ => choose(
                voter,
                [0, 1].map(|aye| (["no", "aye"][aye], vote(voter + 1, ayes + aye, top, shares))),
            ),
        }
    }
    let game = Contest::new(0_usize, |top| {
        let proposal = |code: i32| {
            let mut shares = [-1; 5];
            (top + 1..5).for_each(|pirate| shares[pirate] = code >> (2 * (4 - pirate)) & 3);
            shares[top] = 100 - shares[top + 1..].iter().sum::<i32>();
            (format!("{shares:?}"), vote(top + 1, 1, top, shares))
        };
        choose(top, (0..1 << (2 * (4 - top))).map(proposal))
    });
    assert_pays(&game.solve().unwrap(), &["98", "0", "1", "0", "1"]);
}

/// hectorpefo.github.io/2018-08-18-Token-Dollars
#[test]
fn token_line() {
    let solve = |players: usize| {
        let game = Contest::new(Vec::<u32>::new(), move |tokens| {
            if tokens.len() < players {
                let free = (1..=10).filter(|spot| !tokens.contains(spot));
                return choose(tokens.len(), free.map(|spot| (spot, goto([&tokens[..], &[spot]].concat()))));
            }
            let share = |token: u32, spot: u32| {
                let nearest = tokens.iter().map(|other| other.abs_diff(spot)).min().unwrap();
                let sharers = tokens.iter().filter(|other| other.abs_diff(spot) == nearest).count();
                if token.abs_diff(spot) == nearest { f64::from(spot) / sharers as f64 } else { 0.0 }
            };
            pay(tokens.iter().map(|&token| (1..=10).map(|spot| share(token, spot)).sum::<f64>()))
        });
        game.solve().unwrap()
    };
    assert_pays(&solve(3), &["21", "19", "15"]);
    assert_mentions(solve(3), &["A chooses \"5\", B chooses \"9\", C chooses \"8\""]);
    let four = solve(4);
    assert_eq!(four.positions(), 5861);
    let equilibria = [[17.0, 15.0, 13.0, 10.0], [15.0, 17.0, 13.0, 10.0], [18.0, 14.0, 13.0, 10.0]];
    assert!(equilibria.iter().any(|payoffs| four.payoffs() == payoffs), "{four}");
    assert_mentions(four, &["tie", "matter"]);
}

fn row(numbers: Vec<u64>) -> Contest<(usize, usize)> {
    Contest::new((0, numbers.len()), move |(from, to)| {
        if from == to {
            return pay([0, 0]);
        }
        let left = gain([numbers[from], 0], swap((from + 1, to)));
        choose(0, [("left", left), ("right", gain([numbers[to - 1], 0], swap((from, to - 1))))])
    })
}

/// dmoj.ca/problem/dp1p2
#[test]
fn coin_row() {
    assert_pays(&row(vec![4, 4, 9, 4]).solve().unwrap(), &["13", "8"]);
}

/// projecteuler.net/problem=477
#[test]
fn number_row() {
    let game = |length| {
        row(std::iter::successors(Some(0), |n| Some((n * n + 45) % 1_000_000_007)).take(length).collect())
    };
    assert_eq!(game(4).solve().unwrap().payoffs()[0], 4_284_990.0);
    let hundred = game(100).solve().unwrap();
    assert_eq!((hundred.payoffs()[0], hundred.error_bound()), (26_365_463_243.0, 0.0));
    assert_refused(game(10_000).limit(50_000).solve(), &["more than 50,000 positions", ".limit("]);
}

/// github.com/jakesellison/kalah. Seeds are paid as they are stored, so the stores are not in the position.
#[test]
fn kalah() {
    fn sow<const M: usize>(sides: [[u8; M]; 2], pit: usize) -> Next<[[u8; M]; 2]> {
        let mut ring = [&sides[0][..], &[0], &sides[1]].concat();
        let mut at = pit;
        for _ in 0..std::mem::take(&mut ring[pit]) {
            at = (at + 1) % ring.len();
            ring[at] += 1;
        }
        if at < M && ring[at] == 1 && ring[2 * M - at] > 0 {
            ring[M] += std::mem::take(&mut ring[at]) + std::mem::take(&mut ring[2 * M - at]);
        }
        let [mine, yours] = [0, M + 1].map(|first| std::array::from_fn(|pit| ring[first + pit]));
        gain([ring[M], 0], if at == M { goto([mine, yours]) } else { swap([yours, mine]) })
    }
    fn margin<const M: usize>(seeds: u8) -> f64
    where
        [u8; M]: Serialize,
    {
        let game = Contest::new([[seeds; M]; 2], |sides| match sides.map(|side| side.iter().sum::<u8>()) {
            left @ ([0, _] | [_, 0]) => pay(left),
            _ => choose(0, (0..M).filter(|&pit| sides[0][pit] > 0).map(|pit| (pit, sow(sides, pit)))),
        });
        let payoffs = game.solve().unwrap().payoffs();
        payoffs[0] - payoffs[1]
    }
    assert_eq!([margin::<2>(2), margin::<4>(2), margin::<4>(3)], [-2.0, 6.0, 6.0]);
}

/// hectorpefo.github.io/2017-10-27-Showcase-Showdown. A position is the scores so far, and the first spin.
#[test]
fn showcase() {
    let game = Contest::new((Vec::<u32>::new(), 0), |(scores, spun)| {
        let spin =
            |next: &dyn Fn(u32) -> Next<_>| chance((1..=20).map(|twentieths| (1, next(5 * twentieths))));
        let finish = |score: u32| goto(([&scores[..], &[if score > 100 { 0 } else { score }]].concat(), 0));
        if scores.len() == 3 {
            let winners = scores.iter().map(|score| u32::from(Some(score) == scores.iter().max()));
            pay(winners.clone().map(|won| Fraction::new(won, winners.clone().sum::<u32>())))
        } else if spun == 0 {
            spin(&|value| goto((scores.clone(), value)))
        } else {
            choose(scores.len(), [("keep", finish(spun)), ("spin", spin(&|value| finish(spun + value)))])
        }
    });
    let solution = game.solve().unwrap();
    assert_pays(&solution, &["6311/20480", "42188819/128000000", "46367431/128000000"]);
    assert_eq!(solution.best_choices((vec![], 65)).unwrap(), ["spin"]);
    assert_eq!(solution.best_choices((vec![], 70)).unwrap(), ["keep"]);
    assert!((solution.value((vec![], 65)).unwrap()[0] - 0.178_564_166_667).abs() < 1e-11);
    assert!((solution.value((vec![], 70)).unwrap()[0] - 0.215_631_25).abs() < 1e-11);
}

/// The FOM list, January 1998, and redhotpawn.com's "The problem of the truel".
#[test]
fn truel() {
    let solve = |first_targets: &'static [usize]| {
        let game = Contest::new((0_usize, [true; 3]), move |(shooter, alive)| {
            let next = (shooter + 1) % 3;
            let shot = |target: usize| {
                let after = std::array::from_fn(|player| alive[player] && player != target);
                (
                    ["A", "B", "C", "air"][target],
                    chance([(shooter + 1, goto((next, after))), (2 - shooter, goto((next, alive)))]),
                )
            };
            match alive.iter().filter(|&&lives| lives).count() {
                1 => pay(alive.map(u8::from)),
                _ if !alive[shooter] => goto((next, alive)),
                3 if shooter == 0 => choose(0, first_targets.iter().copied().map(shot)),
                _ => choose(shooter, (0..3).filter(|&target| alive[target] && target != shooter).map(shot)),
            }
        });
        game.solve().unwrap()
    };
    assert_eq!(texts(solve(&[1]).exact_payoffs())[0], "50/189");
    assert_eq!(texts(solve(&[1, 2]).exact_payoffs())[0], "59/189");
    assert_pays(&solve(&[1, 2, 3]), &["25/63", "8/21", "2/9"]);
    assert_mentions(solve(&[1, 2, 3]), &["A chooses \"air\"", "25/63", "equilibrium"]);
}

/// math.stackexchange.com/questions/2544045
#[test]
fn red_and_black() {
    let game = Contest::new((26, 26), |(red, black)| {
        if red + black == 0 {
            return pay([0]);
        }
        let card =
            chance([(red, gain([1], goto((red - 1, black)))), (black, gain([-1], goto((red, black - 1))))]);
        choose(0, [("stop", pay([0])), ("turn", card)])
    });
    assert_pays(&game.solve().unwrap(), &["41984711742427/15997372030584"]);
}

/// hectorpefo.github.io/2018-04-14-Lever-Box, and vamshij.com/books/fiddler/read/84. Bit k is tile k + 1.
#[test]
fn shut_the_box() {
    let solve = |tiles: u32| {
        let game = Contest::new((1_u32 << tiles) - 1, move |open| {
            let sum = |set: u32| (1..=tiles).filter(|tile| set >> (tile - 1) & 1 == 1).sum::<u32>();
            let shut = |roll: u32| {
                let sets: Vec<u32> = (1..=open).filter(|&set| set & !open == 0 && sum(set) == roll).collect();
                if sets.is_empty() {
                    pay([0])
                } else {
                    choose(0, sets.iter().map(|set| (set, goto(open - set))))
                }
            };
            let one = ("one die", chance((1..=6).map(|roll| (1, shut(roll)))));
            let two = ("two dice", chance((2..=12_u32).map(|roll| (6 - roll.abs_diff(7), shut(roll)))));
            match open {
                0 => pay([1]),
                _ if tiles == 6 => one.1,
                1..64 => choose(0, [one, two]),
                _ => two.1,
            }
        });
        game.solve().unwrap()
    };
    assert_pays(&solve(9), &["956177159/9795520512"]);
    assert_pays(&solve(6), &["145/1944"]);
}

/// hectorpefo.github.io/2019-12-06-Juke-Box
#[test]
fn jukebox() {
    let game = Contest::new(None, |short: Option<u32>| {
        let anywhere = chance((0..100).map(|short| (1, goto(Some(short)))));
        match short {
            None => anywhere,
            Some(0) => pay([0]),
            Some(short) => gain([-1], choose(0, [("next", goto(Some(short - 1))), ("random", anywhere)])),
        }
    });
    let solution = game.solve().unwrap();
    assert_pays(&solution, &["-177/14"]);
    assert_eq!([13, 14].map(|short| solution.best_choices(Some(short)).unwrap()), [["next"], ["random"]]);
}

/// OEIS A226242
#[test]
fn secretary() {
    for (n, best) in [(4, "11/24"), (8, "459/1120"), (10, "3349/8400"), (20, "3407275/8868288")] {
        let game = Contest::new(1, move |i| {
            if i > n {
                return pay([0]);
            }
            let if_best = choose(0, [("take", pay([Fraction::new(i, n)])), ("refuse", goto(i + 1))]);
            chance([(1, if_best), (i - 1, goto(i + 1))])
        });
        assert_pays(&game.solve().unwrap(), &[best]);
    }
}

/// Sutton and Barto, example 4.3.
#[test]
fn the_gambler() {
    let solution = gambler(1).solve().unwrap();
    assert_pays(&solution, &["2/5"]);
    assert_eq!(solution.best_choices(51).unwrap(), ["1", "49"]);
    assert_eq!(solution.best_choices(64).unwrap(), ["11", "14", "36"]);
    assert_eq!([25, 75].map(|capital| texts(solution.exact(capital))), [["4/25"], ["16/25"]]);

    let may_stake_nothing = gambler(0).solve().unwrap();
    assert_pays(&may_stake_nothing, &["2/5"]);
    assert_eq!(may_stake_nothing.best_choices(64).unwrap(), ["0", "11", "14", "36"]);
    for capital in 1..100 {
        assert_eq!(
            may_stake_nothing.played_choice(capital).unwrap(),
            solution.best_choices(capital).unwrap()[0]
        );
    }
}

/// cs.gettysburg.edu/~tneller/cs391/03sp/piglet.html
#[test]
fn coin_pig() {
    let solve = |goal: u32| {
        let game = Contest::new((0, 0, 0), move |(me, you, turn)| {
            if me + turn >= goal {
                return pay([1, 0]);
            }
            let flip = chance([(1, goto((me, you, turn + 1))), (1, swap((you, me, 0)))]);
            choose(0, [("bank", swap((you, me + turn, 0))), ("flip", flip)])
        });
        game.solve().unwrap()
    };
    let thresholds = |goal: u32| {
        let solution = solve(goal);
        let banks =
            |me, you, turn| me + turn == goal || solution.played_choice((me, you, turn)).unwrap() == "bank";
        let row = |me| Vec::from_iter((0..goal).map(|you| (0..).find(|&turn| banks(me, you, turn)).unwrap()));
        Vec::from_iter((0..goal).map(row))
    };
    assert_eq!(thresholds(3), [[1, 3, 3], [2, 2, 2], [1, 1, 1]]);
    let six = [
        [2, 2, 2, 2, 2, 6],
        [1, 2, 2, 2, 2, 5],
        [1, 1, 2, 2, 2, 4],
        [1, 1, 1, 1, 3, 3],
        [1, 1, 1, 2, 2, 2],
        [1; 6],
    ];
    assert_eq!(thresholds(6), six);
    assert_pays(&solve(2), &["4/7", "3/7"]);
    assert_pays(&solve(3), &["6/11", "5/11"]);
    assert!((solve(6).payoffs()[0] - 0.529_312_466_2).abs() < 1e-10);
}

/// github.com/nddave/Pig-Player, whose figure is carried on here to ten places.
#[test]
fn pig_to_100() {
    let solution = pig(100).solve().unwrap();
    assert!(solution.error_bound() < 1e-9, "{}", solution.error_bound());
    for (me, chance, threshold) in [(22, 0.694_098_717_4, 19), (0, 0.530_592_725_3, 21)] {
        assert!((solution.value((me, 0, 0)).unwrap()[0] - chance).abs() < 1e-10);
        assert_eq!(
            (2..).find(|&turn| solution.best_choices((me, 0, turn)).unwrap() == ["hold"]),
            Some(threshold)
        );
    }
}
