//! Decisions, equilibria and distributions, against a plain list of profiles and published figures.

use super::trees::Tree;
use backsolve::prelude::*;
use std::collections::BTreeMap;

fn floats(table: &DataFrame, column: &str) -> Vec<f64> {
    table.column(column).unwrap().cast(&DataType::Float64).unwrap().f64().unwrap().iter().flatten().collect()
}

/// Each row's cells in these columns, as text.
fn rows(table: &DataFrame, columns: &[String]) -> Vec<Vec<String>> {
    let cell = |name: &String, row| table.column(name).unwrap().get(row).unwrap().str_value().into_owned();
    (0..table.height()).map(|row| columns.iter().map(|name| cell(name, row)).collect()).collect()
}

fn payoffs(tree: &Tree, profile: &[usize], players: usize) -> Vec<Fraction> {
    match tree {
        Tree::End(amounts) => amounts.iter().map(|&amount| amount.into()).collect(),
        Tree::Choice(_, number, branches) => payoffs(&branches[profile[*number]], profile, players),
        Tree::Chance(outcomes) => {
            let whole: u32 = outcomes.iter().map(|outcome| outcome.0).sum();
            let parts = Vec::from_iter(
                outcomes.iter().map(|(weight, tree)| (*weight, payoffs(tree, profile, players))),
            );
            (0..players)
                .map(|player| parts.iter().map(|(weight, part)| &part[player] * *weight / whole).sum())
                .collect()
        }
    }
}

fn is_perfect(tree: &Tree, profile: &[usize], players: usize) -> bool {
    match tree {
        Tree::End(_) => true,
        Tree::Chance(outcomes) => outcomes.iter().all(|(_, tree)| is_perfect(tree, profile, players)),
        Tree::Choice(player, _, branches) => branches.iter().all(|branch| {
            is_perfect(branch, profile, players)
                && payoffs(branch, profile, players)[*player] <= payoffs(tree, profile, players)[*player]
        }),
    }
}

#[test]
fn random_trees_agree_with_a_plain_list_of_profiles() -> Result<()> {
    let (mut with_threats, mut with_several) = (0, 0);
    for seed in 0..120 {
        let (players, mut forks) = (2 + seed as usize % 2, Vec::new());
        let tree = Tree::random(&mut fastrand::Rng::with_seed(seed), players, 3, &mut forks);
        let mut profiles = vec![Vec::new()];
        for &(_, count) in &forks {
            profiles = profiles
                .iter()
                .flat_map(|old: &Vec<usize>| (0..count).map(move |choice| [&old[..], &[choice]].concat()))
                .collect();
        }
        let paid = Vec::from_iter(profiles.iter().map(|profile| payoffs(&tree, profile, players)));
        let plan = |profile: &[usize], player| {
            let own = forks.iter().zip(profile).filter(|(fork, _)| fork.0 == player);
            Some(Vec::from_iter(own.map(|(_, choice)| choice.to_string())).join(", "))
                .filter(|plan| !plan.is_empty())
                .unwrap_or("no choice".into())
        };
        let plans = Vec::from_iter(
            profiles.iter().map(|profile| Vec::from_iter((0..players).map(|player| plan(profile, player)))),
        );
        let others =
            |index: usize, player: usize| [&plans[index][..player], &plans[index][player + 1..]].concat();
        let mut best: BTreeMap<(usize, Vec<String>), &Fraction> = BTreeMap::new();
        for (index, player) in
            (0..profiles.len()).flat_map(|index| (0..players).map(move |player| (index, player)))
        {
            let most = best.entry((player, others(index, player))).or_insert(&paid[index][player]);
            *most = (*most).max(&paid[index][player]);
        }
        let (mut nash, mut perfect) = (Vec::new(), BTreeMap::new());
        for (index, profile) in profiles.iter().enumerate() {
            if (0..players).all(|player| *best[&(player, others(index, player))] == paid[index][player]) {
                nash.push(
                    [plans[index].clone(), vec![is_perfect(&tree, profile, players).to_string()]].concat(),
                );
            }
            if is_perfect(&tree, profile, players) {
                *perfect.entry(paid[index].clone()).or_insert(0.0) += 1.0;
            }
        }

        let solved = Contest::tree(tree.next()).solve()?;
        let names = ["A", "B", "C"].into_iter().take(players);
        let columns = Vec::from_iter(
            names.clone().map(|name| format!("strategy_{name}")).chain(["subgame_perfect".into()]),
        );
        let matrix = solved.normal_form()?.table()?;
        assert_eq!(matrix.height(), profiles.len());
        nash.sort();
        assert_eq!(rows(&solved.equilibria()?, &columns), nash, "seed {seed}");
        assert_eq!(rows(&matrix.lazy().filter(col("nash")).collect()?, &columns), nash, "seed {seed}");
        let outcomes = solved.perfect_outcomes()?;
        assert!(floats(&outcomes, "equilibria").iter().eq(perfect.values().rev()), "seed {seed}");
        let distribution = solved.distribution()?;
        for (player, name) in names.enumerate() {
            let column = format!("payoff_{name}");
            assert!(
                floats(&outcomes, &column)
                    .into_iter()
                    .eq(perfect.keys().rev().map(|paid| paid[player].to_f64()))
            );
            let terms = floats(&distribution, &column).into_iter().zip(floats(&distribution, "probability"));
            assert!(
                (terms.map(|(total, odds)| total * odds).sum::<f64>() - solved.payoffs()[player]).abs()
                    < 1e-12
            );
        }
        assert_eq!(solved.decisions()?.height(), forks.len());
        with_threats += usize::from(nash.iter().any(|row| row[players] == "false"));
        with_several += usize::from(perfect.len() > 1);
    }
    assert!(with_threats > 40 && with_several > 20, "{with_threats}, {with_several}");
    Ok(())
}

#[test]
fn three_sweets_have_eight_equilibria_of_which_two_are_perfect() -> Result<()> {
    let sweets = Rules::new(
        "players Giver, Taker; Giver chooses given from 0 to 2\nTaker chooses\n  no: pay 0, 0\n  yes: pay 3 - given, given",
    );
    let solved = sweets.contest().solve()?;
    assert_eq!(
        floats(&solved.equilibria()?, "subgame_perfect")
            .iter()
            .fold((0, 0.0), |(all, perfect), is| (all + 1, perfect + is)),
        (8, 2.0)
    );
    let outcomes = solved.perfect_outcomes()?;
    assert_eq!(
        rows(&outcomes, &["payoff_Giver", "payoff_Taker", "line"].map(String::from)),
        [["3.0", "0.0", "0; yes"], ["2.0", "1.0", "1; yes"]]
    );
    assert!(
        sweets
            .report()?
            .to_string()
            .contains("2 different outcomes for Giver and Taker. (3, 0), by the line: 0; yes")
    );
    // Keeping all is best if the taker breaks the tie the other way.
    let marks = solved.mark(["0; no", "2; yes"])?;
    assert_eq!(floats(&marks, "mistakes"), [0.0, 1.0]);
    Ok(())
}

#[test]
fn swaps_gains_and_shared_positions_give_what_their_tree_does() -> Result<()> {
    let game = Contest::new(3_u8, |left| match left {
        0 => pay([1, 0]),
        _ => choose(
            0,
            [("a", gain([1, 0], swap(left - 1))), ("b", chance([(1, goto(left - 1)), (1, pay([1, 2]))]))],
        ),
    });
    let file = tempfile::Builder::new().suffix(".efg").tempfile().unwrap();
    game.save_efg(file.path())?;
    let (merged, tree) = (game.solve()?, read_efg(file.path())?.solve()?);
    assert_eq!(merged.equilibria()?.drop("empty_threat")?, tree.equilibria()?.drop("empty_threat")?);
    assert_eq!(merged.perfect_outcomes()?, tree.perfect_outcomes()?);
    assert_eq!(merged.distribution()?, tree.distribution()?);

    let (later, mover) = (merged.after(["A"])?, merged.value(2)?);
    assert_eq!((later.payoffs(), later.positions()), (vec![mover[1], mover[0]], 3));
    assert!(later.to_string().starts_with("Your contest, after \"A\". In best play B chooses"));
    assert_eq!(floats(&later.perfect_outcomes()?, "payoff_B")[0], mover[0]);
    assert_eq!(merged.after(["b", "outcome 2"])?.payoffs(), [1.0, 2.0]);
    assert_eq!(
        merged.after(["c"]).unwrap_err().to_string(),
        "There is no \"c\" at 3; choose \"a\" or \"b\"."
    );
    Ok(())
}

#[test]
fn vast_games_are_counted_or_refused_without_a_list() -> Result<()> {
    let reply = |kept| choose(1, [("no", pay([0, 0])), ("yes", pay([kept, 10_000 - kept]))]);
    let ultimatum = Contest::tree(choose(0, (0..=10_000).map(|kept| (kept, reply(kept))))).solve()?;
    assert_eq!(floats(&ultimatum.perfect_outcomes()?, "payoff_A"), [10_000.0, 9_999.0]);
    // 10,001 times 2 to that power.
    assert!(ultimatum.equilibria().unwrap_err().to_string().contains(
        "about 3.99e3014 profiles of strategies, and the limit for a list of equilibria is 2,000,000"
    ));
    assert!(ultimatum.normal_form().unwrap_err().to_string().contains("is 10,000"));
    let endless = Contest::new((), |()| choose(0, [("again", goto(())), ("stop", pay([1]))])).solve()?;
    assert!(endless.perfect_outcomes().unwrap_err().to_string().contains("limit the number of rounds"));
    Ok(())
}

/// The figure is the well-known one for this policy.
#[test]
fn a_turn_of_pig_held_at_twenty_scores_nothing_five_times_in_eight() -> Result<()> {
    let turn = Contest::new(0_u32, |stake| {
        if stake >= 20 {
            pay([stake])
        } else {
            chance((1..=6).map(|die| (1, if die == 1 { pay([0]) } else { goto(stake + die) })))
        }
    });
    let scores = turn.solve()?.distribution()?;
    assert_eq!(floats(&scores, "payoff_A"), [0.0, 20.0, 21.0, 22.0, 23.0, 24.0, 25.0]);
    assert!((floats(&scores, "probability")[0] - 0.624541).abs() < 5e-7);
    Ok(())
}

#[test]
fn a_followers_reaction_is_tabled_and_charted() -> Result<()> {
    let market =
        Rules::new(include_str!("../../../src/playground/examples/09-stackelberg.txt")).contest().solve()?;
    let replies = market.decisions()?.lazy().filter(col("chooser").eq(lit("Follower"))).collect()?;
    assert!(floats(&replies, "after").iter().map(|made| (12.0 - made) / 2.0).eq(floats(&replies, "played")));
    assert_eq!(market.after([4])?.best_openings()?, ["4"]);
    assert!(market.policy_chart()?.to_string().contains("best choice by after"));
    Ok(())
}

#[test]
fn endless_bargaining_settles_within_a_coin_of_rubinsteins_split() -> Result<()> {
    for percent in [50, 80, 85, 90, 93, 95, 97, 99] {
        let reply = move |split: [i32; 2], again| {
            choose(
                1,
                [
                    ("accept", pay(split)),
                    ("refuse", chance([(percent, again), (100 - percent, pay([0, 0]))])),
                ],
            )
        };
        let swapping = Contest::new((), move |()| {
            choose(0, (0..=100).map(|kept| (kept, reply([kept, 100 - kept], swap(())))))
        });
        let by_mover = Contest::new(0_usize, move |mover| {
            let offer = |kept: i32| {
                let split = if mover == 0 { [kept, 100 - kept] } else { [100 - kept, kept] };
                let refusal = chance([(percent, goto(1 - mover)), (100 - percent, pay([0, 0]))]);
                (kept, choose(1 - mover, [("accept", pay(split)), ("refuse", refusal)]))
            };
            choose(mover, (0..=100).map(offer))
        });
        let (swapping, by_mover) = (swapping.solve()?, by_mover.solve()?);
        for share in [swapping.payoffs()[0], by_mover.payoffs()[0]] {
            assert!((share - 10_000.0 / f64::from(100 + percent)).abs() <= 1.0, "{percent}: {share}");
        }
        assert!(swapping.to_string().contains("there may be others"));
        if percent == 90 {
            let mut asked = floats(&swapping.table()?, "played");
            asked.sort_by(f64::total_cmp);
            assert_eq!(asked, [52.0, 53.0]);
            assert!(swapping.play().is_ok() && swapping.policy_chart().is_ok() && swapping.tree().is_ok());
        }
    }
    Ok(())
}
