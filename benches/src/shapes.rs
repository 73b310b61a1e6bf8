//! `Game::new` on positions of several shapes, against the recursion that anyone would write.

use crate::measure::{best_of, compare};
use backsolve::prelude::*;
use std::collections::HashMap;
use std::hash::Hash;

macro_rules! queen_moves {
    ($x:expr, $y:expr, $square:expr) => {{
        let (x, y) = ($x, $y);
        let across = (1..=x).map(move |k| $square(x - k, y));
        let down = (1..=y).map(move |k| $square(x, y - k));
        across.chain(down).chain((1..=x.min(y)).map(move |k| $square(x - k, y - k)))
    }};
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Square {
    x: u32,
    y: u32,
}

fn nim_moves(heaps: [u8; 3]) -> impl Iterator<Item = [u8; 3]> {
    (0..3).flat_map(move |heap| {
        (0..heaps[heap]).map(move |left| {
            let mut next = heaps;
            next[heap] = left;
            next
        })
    })
}

fn chomp_moves(rows: Vec<u8>) -> Vec<Vec<u8>> {
    let mut moves = Vec::new();
    for row in 0..rows.len() {
        for column in u8::from(row == 0)..rows[row] {
            let mut next = rows.clone();
            next[row..].iter_mut().for_each(|length| *length = column.min(*length));
            moves.push(next);
        }
    }
    moves
}

fn domino_moves(taken: u32) -> impl Iterator<Item = u32> {
    let flat = (0..25).filter(|at| at % 5 < 4).map(|at| 0b11 << at);
    let upright = (0..20).map(|at| 0b10_0001 << at);
    flat.chain(upright).filter(move |domino| taken & domino == 0).map(move |domino| taken | domino)
}

/// Looks at every move, so that it solves the same positions.
fn wins<P: Clone + Eq + Hash, I: IntoIterator<Item = P>>(
    position: P,
    moves: &impl Fn(P) -> I,
    known: &mut HashMap<P, bool>,
) -> bool {
    if let Some(&answer) = known.get(&position) {
        return answer;
    }
    let mut answer = false;
    for next in moves(position.clone()) {
        answer |= !wins(next, moves, known);
    }
    known.insert(position, answer);
    answer
}

/// How many times as fast the library is.
fn ratio<P, I>(work: &str, start: P, moves: impl Fn(P) -> I + Copy + Send + Sync + 'static) -> f64
where
    P: Clone + Eq + Hash + Serialize + Send + Sync + 'static,
    I: IntoIterator<Item = P>,
{
    let ours = best_of(5, || Game::new(start.clone(), moves).solve().unwrap());
    let theirs = best_of(3, || {
        let mut known = HashMap::new();
        wins(start.clone(), &moves, &mut known);
        known
    });
    let agrees = |(position, &is_won): (&P, &bool)| {
        (ours.answer.outcome(position.clone()) == Ok(Outcome::Win)) == is_won
    };
    assert!(theirs.answer.iter().all(agrees), "{work}: an outcome differs");
    let ours = ours.map(|solution| solution.positions());
    let theirs = theirs.map(|known| known.len() as u128);
    compare(work, &ours, "recursion over HashMap", &theirs);
    theirs.seconds / ours.seconds
}

pub fn run() {
    let ratios = [
        ratio("queen moves on (u64, u64)", (299_u64, 299_u64), |(x, y)| queen_moves!(x, y, |x, y| (x, y))),
        ratio("the same on (u16, u16)", (299_u16, 299_u16), |(x, y)| queen_moves!(x, y, |x, y| (x, y))),
        ratio("the same on a struct", Square { x: 299, y: 299 }, |at| {
            queen_moves!(at.x, at.y, |x, y| Square { x, y })
        }),
        ratio("Nim on [u8; 3]", [60; 3], nim_moves),
        ratio("Chomp, 9 by 10, on Vec<u8>", vec![10; 9], chomp_moves),
        ratio("dominoes on a 5 by 5 mask", 0, domino_moves),
    ];
    println!("  geometric mean: {:.1}×", ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64));
}
