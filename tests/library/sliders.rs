//! `interact`, short of a browser.

use backsolve::prelude::*;

#[test]
fn fifty_frames_of_a_bargaining_chart_make_a_light_page() -> Result<()> {
    let bargaining = Rules::new(
        "players A, B; let δ = 0.9; let rounds = 3; go offer(0)
offer(delays):
    if delays = rounds: pay 0, 0
    A chooses kept from 0 to 20
    B chooses
        accept: pay kept * δ^delays, (20 - kept) * δ^delays
        refuse: swap offer(delays + 1)",
    );
    let view = interact(slider("δ", 0.5..=0.99).by(0.01), |delta| {
        let rules = bargaining.set("δ", delta);
        let shares = sweep(1..=12, |rounds| {
            Ok((rounds, rules.set("rounds", rounds).contest().solve()?.payoffs()[0]))
        })?;
        shares.line_chart("x0", "x1")
    })?;
    assert_eq!(view.to_string(), "50 frames, with a slider for δ (an interactive view).");
    let page = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    view.save(page.path())?;
    assert!(std::fs::metadata(page.path()).unwrap().len() < 1_000_000);
    Ok(())
}

#[test]
fn floats_are_the_decimals_that_were_meant() -> Result<()> {
    let mut seen = Vec::new();
    interact(slider("x", -0.3..=0.3).by(0.1), |x| {
        seen.push(x);
        Ok(x.powi(2))
    })?;
    seen.sort_by(f64::total_cmp);
    assert_eq!(seen, [-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3]);
    Ok(())
}

#[test]
fn too_much_is_refused_before_the_work_is_done() {
    let mut calls = 0;
    let mut refusal = |sliders: Sliders<u64>| {
        let frame = |n| {
            calls += 1;
            Ok(format!("{n}{}", "x".repeat(200_000)))
        };
        interact(sliders, frame).unwrap_err().to_string()
    };
    assert!(refusal(slider("n", 0..=u64::MAX).into()).contains("give \"n\" a larger step"));
    assert!(refusal(slider("n", 1..=9).by(0).into()).contains("not above 0"));
    assert!(refusal(slider("n", Vec::new()).into()).contains("has no values"));
    assert!(
        refusal(slider("n", 1..=900).into())
            .contains("over 50 MB, which is the limit, and about 249 would fit")
    );
    assert_eq!(calls, 2);
    let both = interact(slider("a", 1..=20).and(slider("b", 1..=60)), |(a, b)| Ok(a + b)).unwrap_err();
    assert!(both.to_string().starts_with("That makes 1,200 frames, and the limit is 1,000; give \"b\""));
}

#[test]
fn some_frames_may_fail_but_not_all() {
    let some = interact(slider("n", 0..=2), |n: u64| race(9, [4 / (2 - n) - 2]).solve()).unwrap();
    assert!(some.to_string().ends_with("2 of them failed."));
    assert_eq!(
        interact(slider("n", 1..=2), |n| race(n, [0]).solve()).unwrap_err(),
        race(1, [0]).solve().unwrap_err()
    );
}
