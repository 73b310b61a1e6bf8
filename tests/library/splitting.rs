//! Heaps that split, against published periods, a plain mex and the plain engine.

use crate::{assert_mentions, assert_refused};
use backsolve::prelude::*;

/// What a move may leave of a heap, straight from the code's digits.
fn options(digits: &[u8], heap: u64) -> Vec<Vec<u64>> {
    let mut options = Vec::new();
    for (taken, digit) in (0..=heap).zip(digits) {
        let rest = heap - taken;
        options.extend((digit & 1 != 0 && rest == 0).then(Vec::new));
        options.extend((digit & 2 != 0 && rest > 0).then(|| vec![rest]));
        options.extend((1..=rest / 2).filter(|_| digit & 4 != 0).map(|part| vec![part, rest - part]));
    }
    options
}

fn by_mex(digits: &[u8], last: usize) -> Vec<u64> {
    let mut values = vec![0];
    for heap in 1..=last {
        let mut is_reached = [false; 2048];
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - taken;
            let first = if digit & if rest == 0 { 1 } else { 2 } != 0 { 0 } else { 1 };
            for part in first..=if digit & 4 != 0 { rest / 2 } else { 0 } {
                is_reached[values[part] ^ values[rest - part]] = true;
            }
        }
        values.push(is_reached.iter().position(|reached| !reached).unwrap());
    }
    values.into_iter().map(|value| value as u64).collect()
}

fn random_code(random: &mut fastrand::Rng) -> (Vec<u8>, String) {
    let mut digits = vec![if random.u8(..5) == 0 { 4 } else { 0 }];
    digits.extend((0..random.usize(..4)).map(|_| random.u8(..8)));
    digits.push(random.u8(1..8));
    let code = format!("{}.{}", digits[0], String::from_iter(digits[1..].iter().map(u8::to_string)));
    (digits, code)
}

/// The periods are Guy and Smith's (1956), and from 0.127 on, Gangolli and Plambeck's (1989).
#[test]
fn the_published_periods_are_proved() -> Result<()> {
    let published = [
        ("0.77", 71, 12),
        ("0.137", 52, 34),
        ("0.07", 53, 34),
        ("0.4", 54, 34),
        ("0.45", 498, 20),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
    ];
    for (code, preperiod, period) in published {
        let pattern = octal([1], code).solve()?.grundy_pattern()?;
        assert_eq!((pattern.is_proved(), pattern.period()), (true, Some((preperiod, period))), "{code}");
    }
    Ok(())
}

/// Gangolli and Plambeck's too.
#[test]
#[ignore = "it takes half a minute unless fully optimised"]
fn a_period_that_begins_after_two_million_heaps_is_proved() -> Result<()> {
    let pattern = octal([1], "0.376").solve()?.grundy_pattern()?;
    assert_eq!((pattern.is_proved(), pattern.period()), (true, Some((2_268_248, 4))));
    Ok(())
}

#[test]
fn open_problems_and_functions_are_never_called_proved() -> Result<()> {
    let officers = octal([10_000], "0.6").limit(20_000).solve()?;
    assert_eq!(officers.grundy_values()?.terms()[..12], [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3, 4]);
    assert_eq!(officers.grundy(vec![10_000])?, 88);
    assert!(
        !officers.grundy_pattern()?.is_found()
            && officers.grundy_pattern()?.to_string().contains("up to 20,000")
    );
    assert_refused(officers.outcome(vec![1 << 60]), &["up to 20,000 prove no period", ".limit(n)"]);

    let grundys = Rules::new("n -> a and b if a + b = n and 1 <= a < b");
    assert_eq!(
        grundys.splitting([13]).solve()?.grundy_values()?.terms(),
        [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]
    );
    assert!(!grundys.prove()?.is_proved() && grundys.report()?.to_string().contains("Not proved"));

    let laskers = splitting([40], |heap| {
        (0..heap).map(|left| vec![left]).chain((1..heap).map(move |part| vec![part, heap - part]))
    });
    let pattern = laskers.solve()?.grundy_pattern()?;
    assert_eq!((pattern.is_proved(), pattern.term(4003)?, pattern.term(4004)?), (false, 4004, 4003));
    Ok(())
}

#[test]
fn random_codes_agree_with_a_plain_mex() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(27);
    let mut proved = 0;
    for round in 0..100 {
        let (digits, code) = random_code(&mut random);
        let last = if round % 10 == 0 { 6000 } else { 1200 };
        let solved = octal([last], &code).limit(last).solve()?;
        assert_eq!(solved.grundy_values()?.terms(), by_mex(&digits, last as usize), "{code}");
        for pattern in
            [solved.grundy_pattern()?, solved.pattern()?].iter().filter(|pattern| pattern.is_proved())
        {
            pattern.verify()?;
            assert!(pattern.chart()?.to_string().contains("folded at"));
            proved += 1;
        }
    }
    assert!(proved > 40, "{proved}");
    Ok(())
}

#[test]
fn small_positions_agree_with_the_plain_engine_under_both_conventions() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(28);
    for round in 0..30 {
        let (digits, code) = random_code(&mut random);
        let for_function = digits.clone();
        let mut plain = Game::new(vec![6, 9], move |heaps: Vec<u64>| {
            let mut moves = Vec::new();
            for (index, parts) in (0..heaps.len())
                .flat_map(|index| options(&digits, heaps[index]).into_iter().map(move |parts| (index, parts)))
            {
                moves.push([&heaps[..index], &heaps[index + 1..], &parts].concat());
                moves.last_mut().unwrap().sort_unstable();
            }
            moves
        });
        let mut ours = if round % 3 == 0 {
            splitting([9, 6], move |heap| options(&for_function, heap))
        } else {
            octal([9, 6], &code)
        };
        if round % 2 == 0 {
            (plain, ours) = (plain.misere(), ours.misere());
        }
        let (plain, ours) = (plain.solve()?, ours.solve()?);
        assert_eq!(ours.plays(vec![9, 0, 6])?, plain.plays(vec![6, 9])?);
        for position in plain.losing()?.into_iter().chain(plain.best_line(vec![6, 9])?) {
            let answers = |solved: &Solution<Vec<u64>>| {
                let mut moves = solved.winning_moves(position.clone()).unwrap();
                moves.sort();
                (solved.outcome(position.clone()), solved.remoteness(position.clone()), moves)
            };
            assert_eq!(answers(&ours), answers(&plain), "{code} at {position:?}");
        }
    }
    Ok(())
}

#[test]
fn a_vast_heap_is_answered_with_a_move_that_is_legal_and_wins() -> Result<()> {
    let vast = 10_u64.pow(18);
    let (solved, theorem) = (kayles([vast]).solve()?, kayles([1]).prove()?);
    assert!(solved.to_string().contains("One winning opening"));
    for left in [solved.winning_moves(vec![vast])?.remove(0), theorem.winning_move([vast])?.unwrap()] {
        assert!((1..=2).contains(&(vast - left.iter().sum::<u64>())) && left.len() <= 2);
        assert_eq!((solved.outcome(left.clone())?, theorem.outcome(left)?), (Outcome::Loss, Outcome::Loss));
    }
    assert!(kayles([60]).solve()?.replay(vec![60])?.to_string().ends_with("A wins."));
    Ok(())
}

#[test]
fn a_text_is_octal_only_if_it_is_so_at_every_size() -> Result<()> {
    let dawsons = "n -> 0 if n = 1 or n = 2 or n = 3\nn -> n - 2 if n > 2\nn -> x and n - 3 - x";
    let theorem = Rules::new(dawsons).prove()?;
    assert_eq!(theorem.to_string(), octal([5], "0.137").prove()?.to_string());
    assert!(theorem.to_string().contains("period 34 from n = 52"));
    assert!(!Rules::new(format!("{dawsons} if n != 1000000")).prove()?.is_proved());
    assert!(
        Rules::new(format!("{dawsons}\nstart 5, 7"))
            .report()?
            .to_string()
            .contains("From [5, 7] the first player wins")
    );
    assert!(!Rules::new(format!("{dawsons}\nmisere")).report()?.to_string().contains("Proved"));
    Ok(())
}

#[test]
fn stored_periods_load_and_edited_ones_do_not() {
    let stored: [serde_json::Value; 2] =
        serde_json::from_str(include_str!("../data/splitting-v1.json")).unwrap();
    let [pattern, theorem] = stored.map(|value| value.to_string());
    assert_eq!(serde_json::from_str::<Pattern>(&pattern).unwrap().period(), Some((71, 12)));
    assert_eq!(serde_json::from_str::<Theorem>(&theorem).unwrap().outcome([5, 5]), Ok(Outcome::Loss));
    assert_eq!(
        serde_json::to_value(kayles([1]).solve().unwrap().grundy_pattern().unwrap()).unwrap().to_string(),
        pattern
    );
    for (from, to) in
        [("71", "70"), ("71", "72"), (":12", ":24"), (":12", ":0"), (":12", ":900000000"), ("0.77", "0.76")]
    {
        assert!(serde_json::from_str::<Pattern>(&pattern.replace(from, to)).is_err(), "{to}");
        assert!(serde_json::from_str::<Theorem>(&theorem.replace(from, to)).is_err(), "{to}");
    }
    for (from, to) in [("n - 2", "n - 3"), ("n - 2", "n - 2\\nmisere")] {
        assert!(serde_json::from_str::<Theorem>(&theorem.replace(from, to)).is_err(), "{to}");
    }
}

#[test]
fn a_bad_code_or_an_endless_split_gets_one_sentence() -> Result<()> {
    for (code, cause) in [
        ("77", "no point"),
        ("0.78", "\"8\""),
        ("2.7", "never end"),
        ("0.33…", "for ever"),
        ("0.0", "no move"),
    ] {
        assert_refused(octal([5], code).solve(), &[cause]);
    }
    for code in [" .77 ", "0,77", "·770"] {
        assert_eq!(octal([5], code).to_string(), kayles([5]).to_string());
    }
    assert_refused(splitting([5], |heap| [[0, heap]]).solve(), &["heap of 1 leaves a heap of 1"]);
    assert_refused(splitting([5], |heap| [[heap - 2]]).solve(), &["panicked at a heap of 1"]);
    assert_refused(Rules::new("n -> a and b if a + b = n").splitting([5]).solve(), &["might never end"]);
    assert_mentions(Rules::new("n -> n - 1 and n - 2"), &["a line of its own"]);
    assert_refused(Rules::new("n -> a and b if a + b = n - 1").game([5]).solve(), &[".splitting([20])"]);
    assert_mentions(Rules::new("n -> a, b if a + b = n - 1"), &["write `a and b`"]);
    assert_refused(kayles([30, 30]).misere().solve(), &["50 counters"]);
    Ok(())
}
