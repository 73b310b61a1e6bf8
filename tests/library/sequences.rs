//! Game sequences against the OEIS.

use crate::{assert_mentions, oeis};
use backsolve::prelude::*;

fn assert_begins(found: &Sequence, id: &str, skipped: usize) {
    let published = &oeis(id).terms()[skipped..];
    assert_eq!(&found.terms()[..published.len()], published, "{id}");
}

#[test]
fn wythoff_pairs_and_grundy_values() -> Result<()> {
    let game = wythoff(200).solve()?;
    let (smaller, larger) = game.losing_sequences()?;
    assert_begins(&smaller, "A000201", 0);
    assert_begins(&larger, "A001950", 0);
    assert_eq!([smaller, larger].map(|found| found.pattern().oeis().unwrap()), ["A000201", "A001950"]);
    let antidiagonals = (0..13).flat_map(|sum| (0..=sum).map(move |x| (x, sum - x)));
    assert_eq!(Sequence::new(0, antidiagonals.map(|square| game.grundy(square).unwrap())), oeis("A004481"));
    Ok(())
}

#[test]
fn wythoff_with_takes_that_may_differ_by_one() -> Result<()> {
    let game = Game::new((250_u64, 250_u64), |(x, y)| {
        let both = (1..=x).flat_map(move |i| (1.max(i - 1)..=y.min(i + 1)).map(move |j| (x - i, y - j)));
        (0..x).map(move |x| (x, y)).chain((0..y).map(move |y| (x, y))).chain(both)
    });
    let (smaller, larger) = game.solve()?.losing_sequences()?;
    assert_begins(&smaller, "A001951", 1);
    assert_begins(&larger, "A001952", 0);
    Ok(())
}

#[test]
fn endless_step_sets() -> Result<()> {
    let (factorials, triangles) =
        (Steps::from_fn(|k| (1..=k).product()), Steps::from_fn(|k| k * (k + 1) / 2));
    for (steps, id) in [
        (Steps::squares(), "A014586"),
        (Steps::primes(), "A014589"),
        (factorials, "A014587"),
        (triangles, "A019509"),
    ] {
        assert_begins(&subtraction(200, steps).solve()?.grundy_values()?, id, 0);
    }
    assert_eq!(subtraction(515, Steps::primes()).solve()?.losing()?, oeis("A025043").terms());
    Ok(())
}

#[test]
fn a_closure_game_has_a_frontier_too() -> Result<()> {
    let frontier = attrition(99, 99).game().solve()?.frontier()?;
    assert_eq!((frontier.first_index(), &frontier.terms()[..]), (1, &oeis("A000201").terms()[..61]));
    Ok(())
}

#[test]
fn a_beatty_sequence_says_where_it_had_to_stop() {
    let steep = Sequence::beatty(Surd::metallic(u64::MAX / 4), 9);
    assert_eq!(steep.terms().len(), 4);
    assert_mentions(steep, &["64 bits"]);
    assert_eq!(Sequence::beatty(Surd::sqrt(2), 71).terms(), oeis("A001951").terms()[1..]);
}
