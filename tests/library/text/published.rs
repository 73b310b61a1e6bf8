//! Contests as text, against published answers. `contests/cases.rs` states the same as closures, with their sources.

use super::{ENTRY, PIG, payoffs, solved};
use backsolve::prelude::*;

#[track_caller]
fn best(rules: &Rules, stage: &str) -> Vec<String> {
    solved(rules).best_choices(rules.stage(stage).unwrap()).unwrap()
}

#[test]
fn entry_and_the_centipede() {
    assert_eq!(payoffs(&Rules::new(ENTRY)), "1, 1");
    assert_eq!(best(&Rules::new(ENTRY), "start"), ["enter"]);
    let centipede = Rules::new(
        "players A, B
        go pots(4, 1)
        pots(large, small):
            if large = 256: pay large, small
            A chooses
                take: pay large, small
                pass: swap pots(2 * large, 2 * small)",
    );
    assert_eq!(payoffs(&centipede), "4, 1");
    for passes in 0..6 {
        assert_eq!(best(&centipede, &format!("pots(4 * 2^{passes}, 2^{passes})")), ["take"]);
    }
}

#[test]
fn alternating_offers() {
    let offers = Rules::new(
        "players Proposer, Responder
        let rounds = 3
        let δ = 0.9 from 0.5 to 1 by 0.05
        go offer(0)
        offer(round):
            if round = rounds: pay 0, 0
            Proposer chooses kept from 0 to 100
            Responder chooses
                accept: pay kept * δ^round, (100 - kept) * δ^round
                refuse: swap offer(round + 1)",
    );
    assert_eq!([1, 2, 3].map(|rounds| payoffs(&offers.set("rounds", rounds))), ["100, 0", "10, 90", "91, 9"]);
    assert_eq!(payoffs(&offers.set("rounds", 2).set("δ", 0.55)), "45, 55");
}

#[test]
fn stackelberg() {
    let market = Rules::new(
        "players Leader, Follower
        Leader chooses x from 0 to 4000 by 100
        Follower chooses y from 4000 to 0 by -100
        let price = 4000 - x - y
        pay x * price, y * price",
    );
    assert_eq!(payoffs(&market), "2000000, 1000000");
    assert_eq!(best(&market, "start"), ["2000"]);
}

#[test]
fn pirates() {
    let pirates = Rules::new(
        "players A, B, C, D, E
        go propose(1)
        propose(top):
            player(top) chooses b from 0 to 3 * (top < 2)
            player(top) chooses c from 0 to 3 * (top < 3)
            player(top) chooses d from 0 to 3 * (top < 4)
            player(top) chooses e from 0 to 3 * (top < 5)
            go vote(top, top + 1, 1, b, c, d, e)
        vote(top, voter, ayes, b, c, d, e):
            if voter <= 5: player(voter) chooses
                no: go vote(top, voter + 1, ayes, b, c, d, e)
                aye: go vote(top, voter + 1, ayes + 1, b, c, d, e)
            let passes = (2 * ayes >= 6 - top)
            let own = passes * (101 - b - c - d - e) - 1
            gain own * (top = 1), own * (top = 2), own * (top = 3), own * (top = 4), own * (top = 5)
            if passes = 1: pay 0, b, c, d, e
            go propose(top + 1)",
    );
    assert_eq!(payoffs(&pirates), "98, 0, 1, 0, 1");
}

#[test]
fn tokens_on_a_line() {
    let tokens = Rules::new(
        "players A, B, C, D
        let four = 0
        A chooses a from 10 to 1 by -1
        B chooses b from 1 to 10 if b != a
        C chooses c from 1 to 10 if c not in {a, b}
        if four = 0: go spot(1, a, b, c, 99)
        D chooses d from 1 to 10 if d not in {a, b, c}
        go spot(1, a, b, c, d)
        spot(s, a, b, c, d):
            if s > 10: pay 0, 0, 0, 0
            let near = min(abs(s - a), abs(s - b), abs(s - c), abs(s - d))
            let w = (abs(s - a) = near); let x = (abs(s - b) = near)
            let y = (abs(s - c) = near); let z = (abs(s - d) = near)
            let share = s / (w + x + y + z)
            gain w * share, x * share, y * share, z * share
            go spot(s + 1, a, b, c, d)",
    );
    assert_eq!(payoffs(&tokens), "21, 19, 15, 0");
    // Ties leave three equilibria, of which the first is the published one.
    let four = payoffs(&tokens.set("four", 1));
    assert!(["17, 15, 13, 10", "15, 17, 13, 10", "18, 14, 13, 10"].contains(&&four[..]), "{four}");
}

#[test]
fn rows_of_numbers() {
    let coins = Rules::new(
        "players A, B
        go row(1, 4)
        row(left, right):
            if left > right: pay 0, 0
            A chooses end in {left, right}
            if end = 3: gain 9, 0
            else: gain 4, 0
            swap row(left + (end = left), right - (end != left))",
    );
    assert_eq!(payoffs(&coins), "13, 8");
    let euler = Rules::new(
        "players A, B
        let count = 4
        go row(1, count)
        row(left, right):
            if left > right: pay 0, 0
            A chooses
                left: go take(left, 0, left + 1, right)
                right: go take(right, 0, left, right - 1)
        take(place, value, left, right):
            if place > 1: go take(place - 1, (value^2 + 45) mod 1_000_000_007, left, right)
            gain value, 0
            swap row(left, right)",
    );
    assert_eq!(solved(&euler).payoffs()[0], 4_284_990.0);
    assert_eq!(solved(&euler.set("count", 100)).payoffs()[0], 26_365_463_243.0);
}

#[test]
fn small_kalah() {
    // Each side's pits are the digits of a number in base 32, so their total is its remainder by 31.
    let kalah = Rules::new(
        "players A, B
        let pits = 2
        let seeds = 2
        let full = seeds * (32^pits - 1) / 31
        go turn(full, full)
        turn(mine, yours):
            if mine = 0 or yours = 0: pay mine % 31 - yours % 31, yours % 31 - mine % 31
            A chooses pit from 0 to pits - 1 if floor(mine / 32^pit) % 32 > 0
            let hand = floor(mine / 32^pit) % 32
            go sow(mine - hand * 32^pit, yours, pit + 1, hand)
        sow(mine, yours, at, hand):
            if at = pits:
                gain 1, -1
                if hand = 1: go turn(mine, yours)
            else if at > pits: let yours = yours + 32^(at - pits - 1)
            else:
                let facing = floor(yours / 32^(pits - 1 - at)) % 32
                if hand = 1 and floor(mine / 32^at) % 32 = 0 and facing > 0:
                    gain facing + 1, -facing - 1
                    swap turn(yours - facing * 32^(pits - 1 - at), mine)
                let mine = mine + 32^at
            if hand = 1: swap turn(yours, mine)
            go sow(mine, yours, (at + 1) % (2 * pits + 1), hand - 1)",
    );
    assert_eq!(payoffs(&kalah), "-2, 2");
    assert_eq!(payoffs(&kalah.set("pits", 4)), "6, -6");
}

#[test]
fn the_showcase_wheel() {
    let wheel = Rules::new(
        "players A, B, C
        go spin(1, 0, 0)
        spin(i, a, b):
            chance total from 5 to 100 by 5
            go decide(i, a, b, total)
        decide(i, a, b, total):
            player(i) chooses
                keep: go score(i, a, b, total)
                spin:
                    chance more from 5 to 100 by 5
                    if total + more > 100: go score(i, a, b, 0)
                    go score(i, a, b, total + more)
        score(i, a, b, total):
            if i = 1: go spin(2, total, 0)
            if i = 2: go spin(3, a, total)
            let top = max(a, b, total)
            let winners = (a = top) + (b = top) + (total = top)
            pay (a = top) / winners, (b = top) / winners, (total = top) / winners",
    );
    let solution = solved(&wheel);
    let chance_of = |stage| solution.value(wheel.stage(stage).unwrap()).unwrap()[0];
    assert!((chance_of("score(1, 0, 0, 65)") - 0.163_187_5).abs() < 1e-12);
    assert!((chance_of("decide(1, 0, 0, 65)") - 0.178_564_166_667).abs() < 1e-12);
    assert!((chance_of("decide(1, 0, 0, 70)") - 0.215_631_25).abs() < 1e-12);
    assert_eq!(payoffs(&wheel), "6311/20480, 42188819/128000000, 46367431/128000000");
    assert_eq!(
        [best(&wheel, "decide(1, 0, 0, 65)"), best(&wheel, "decide(1, 0, 0, 70)")],
        [["spin"], ["keep"]]
    );
}

#[test]
fn the_truel() {
    let truel = Rules::new(
        "players A, B, C
        let aim = 0     # whom A must aim at while all three stand, if anyone
        go turn(1, 1, 1, 1)
        turn(shooter, a, b, c):
            if a + b + c = 1: pay a, b, c
            let next = shooter % 3 + 1
            if a * (shooter = 1) + b * (shooter = 2) + c * (shooter = 3) = 0: go turn(next, a, b, c)
            if shooter = 1 and a + b + c = 3 and aim > 0: let target = aim
            else: player(shooter) chooses
                at A if a = 1 and shooter != 1: let target = 1
                at B if b = 1 and shooter != 2: let target = 2
                at C if c = 1 and shooter != 3: let target = 3
                in the air if shooter = 1 and a + b + c = 3: go turn(next, a, b, c)
            chance
                hit (shooter / 3): go turn(next, a - (target = 1), b - (target = 2), c - (target = 3))
                miss (1 - shooter / 3): go turn(next, a, b, c)",
    );
    assert_eq!(payoffs(&truel), "25/63, 8/21, 2/9");
    assert_eq!(
        [1, 2].map(|aim| solved(&truel.set("aim", aim + 1)).exact_payoffs().unwrap()[0].to_string()),
        ["50/189", "59/189"]
    );
}

#[test]
fn red_and_black_cards() {
    let cards = Rules::new(
        "players Gambler
        go deck(26, 26)
        deck(reds, blacks):
            Gambler chooses
                stop: pay 0
                draw if reds + blacks > 0: chance
                    red (reds): gain 1; go deck(reds - 1, blacks)
                    black (blacks): gain -1; go deck(reds, blacks - 1)",
    );
    assert_eq!(payoffs(&cards), "41984711742427/15997372030584");
}

#[test]
fn shut_the_box() {
    // The open tiles are the bits of a number.
    let shut = Rules::new(
        "players You
        let tiles = 9
        go roll(2^tiles - 1)
        roll(open):
            if open = 0: pay 1
            You chooses dice in {1, 2} if (dice = 1 and open < 64) or (dice = 2 and tiles > 6)
            chance first from 1 to 6
            if dice = 1: go shut(open, first)
            chance second from 1 to 6
            go shut(open, first + second)
        shut(open, left):
            if left = 0: go roll(open)
            You chooses tile from 0 to left if tile = 0 or floor(open / 2^(tile - 1)) is odd
            if tile = 0: pay 0
            go shut(open - 2^(tile - 1), left - tile)",
    );
    assert_eq!(payoffs(&shut), "956177159/9795520512");
    assert_eq!(payoffs(&shut.set("tiles", 6)), "145/1944");
}

#[test]
fn the_jukebox() {
    let jukebox = Rules::new(
        "players Listener
        chance short from 0 to 99
        go track(short)
        track(short):
            if short = 0: pay 0
            gain -1
            Listener chooses
                next: go track(short - 1)
                random: chance short from 0 to 99: go track(short)",
    );
    assert_eq!(payoffs(&jukebox), "-177/14");
    assert_eq!([best(&jukebox, "track(13)"), best(&jukebox, "track(14)")], [["next"], ["random"]]);
}

#[test]
fn the_secretary() {
    let secretary = Rules::new(
        "players Employer
        let n = 4
        go interview(1)
        interview(i):
            if i > n: pay 0
            chance
                best so far (1): Employer chooses
                    hire: pay i / n
                    dismiss: go interview(i + 1)
                not (i - 1): go interview(i + 1)",
    );
    let chances = [4, 8, 10, 20].map(|n| payoffs(&secretary.set("n", n)));
    assert_eq!(chances, ["11/24", "459/1120", "3349/8400", "3407275/8868288"]);
}

#[test]
fn the_gambler() {
    let gambler = Rules::new(
        "players Gambler
        go bet(50)
        bet(capital):
            if capital in {0, 100}: pay capital / 100
            Gambler chooses stake from 1 to min(capital, 100 - capital)
            chance
                win (0.4): go bet(capital + stake)
                lose (60%): go bet(capital - stake)",
    );
    assert_eq!(best(&gambler, "bet(51)"), ["1", "49"]);
    assert_eq!(best(&gambler, "bet(64)"), ["11", "14", "36"]);
}

/// The least stake that is held, or that reaches the goal.
fn banks_at(rules: &Rules, solution: &ContestSolution<Stage>, [mine, yours]: [u64; 2], goal: u64) -> u64 {
    let holds = |stake: &u64| {
        let stage = rules.stage(format!("turn({mine}, {yours}, {stake})")).unwrap();
        solution.played_choice(stage).is_ok_and(|choice| choice == "hold")
    };
    (1..goal - mine).find(holds).unwrap_or(goal - mine)
}

#[test]
fn pig_with_a_coin() {
    let piglet = Rules::new(
        "players A, B
        let goal = 2
        go turn(0, 0, 0)
        turn(mine, yours, stake):
            if mine + stake >= goal: pay 1, 0
            A chooses
                hold if stake > 0: swap turn(yours, mine + stake, 0)
                flip: chance
                    heads: go turn(mine, yours, stake + 1)
                    tails: swap turn(yours, mine, 0)",
    );
    assert_eq!([payoffs(&piglet), payoffs(&piglet.set("goal", 3))], ["4/7, 3/7", "6/11, 5/11"]);
    let to_six = piglet.set("goal", 6);
    assert!((solved(&to_six).payoffs()[0] - 0.529_312_466_2).abs() < 1e-9);
    let thresholds = |rules: &Rules, goal| {
        let solution = solved(rules);
        Vec::from_iter(
            (0..goal * goal).map(|scores| banks_at(rules, &solution, [scores / goal, scores % goal], goal)),
        )
    };
    assert_eq!(thresholds(&piglet.set("goal", 3), 3), [[1, 3, 3], [2, 2, 2], [1, 1, 1]].concat());
    let published = [
        [2, 2, 2, 2, 2, 6],
        [1, 2, 2, 2, 2, 5],
        [1, 1, 2, 2, 2, 4],
        [1, 1, 1, 1, 3, 3],
        [1, 1, 1, 2, 2, 2],
        [1; 6],
    ];
    assert_eq!(thresholds(&to_six, 6), published.concat());
}

#[test]
fn pig_is_the_closure() -> Result<()> {
    let closure = Contest::new((0, 0, 0), |(mine, yours, stake)| {
        if mine + stake >= 20 {
            return pay([1, 0]);
        }
        let face =
            |die| (1, if die == 1 { swap((yours, mine, 0)) } else { goto((mine, yours, stake + die)) });
        let hold = (stake > 0).then(|| ("hold", swap((yours, mine + stake, 0))));
        choose(0, hold.into_iter().chain([("roll", chance((1..=6).map(face)))]))
    });
    let text = solved(&Rules::new(PIG).set("goal", 20));
    assert!((text.payoffs()[0] - closure.solve()?.payoffs()[0]).abs() < 1e-12);
    assert_eq!(text.positions(), closure.solve()?.positions());
    Ok(())
}

#[test]
#[ignore = "half a million positions"]
fn pig_to_a_hundred() -> Result<()> {
    let pig = Rules::new(PIG).set("goal", 100);
    let solution = solved(&pig);
    assert!((solution.payoffs()[0] - 0.530_592_725_3).abs() < 1e-9);
    assert!((solution.value(pig.stage("turn(22, 0, 0)")?)?[0] - 0.694_098_717_4).abs() < 1e-9);
    assert_eq!([0, 22].map(|mine| banks_at(&pig, &solution, [mine, 0], 100)), [21, 19]);
    Ok(())
}
