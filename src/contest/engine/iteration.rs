//! Finding the fixed point of a Gauss-Seidel sweep, for chains too tangled to eliminate.
//!
//! Sweeps alone crawl when play lasts long, so they are accelerated by the generalised conjugate residual
//! method. Nothing here is trusted: the certificate checks the result.

use super::scalar::{Scalar, Stuck};
use crate::base::Work;

const DIRECTIONS: usize = 16;
/// A residual that has not halved in this many restarts will not.
const PATIENCE: usize = 12;
const CONVERGED: f64 = 4.0 * f64::EPSILON;
const ACCEPTABLE: f64 = 1e-13;

fn dot<N: Scalar>(left: &[N], right: &[N]) -> N {
    let mut total = N::ZERO;
    left.iter().zip(right).for_each(|(left, right)| total.add_product(left, right));
    total
}

fn add_multiple<N: Scalar>(target: &mut [N], factor: &N, source: &[N]) {
    target.iter_mut().zip(source).for_each(|(target, source)| target.add_product(factor, source));
}

fn largest<N: Scalar>(numbers: &[N]) -> f64 {
    numbers.iter().map(N::size).fold(0.0, f64::max)
}

/// The point that `sweep` leaves as it is, given the `constants`. A sweep updates its second argument in
/// place, and is linear in both.
pub(crate) fn fixed_point<N: Scalar>(
    constants: &[N],
    sweep: impl Fn(&[N], &mut [N], &mut Work) -> Result<(), Stuck>,
    work: &mut Work,
) -> Result<Vec<N>, Stuck> {
    let zeros = vec![N::ZERO; constants.len()];
    let minus_one = N::ZERO - &N::ONE;
    let mut point = constants.to_vec();
    let mut least = f64::INFINITY;
    let mut idle_restarts = 0;
    loop {
        let mut residual = point.clone();
        sweep(constants, &mut residual, work)?;
        add_multiple(&mut residual, &minus_one, &point);
        let size = largest(&residual);
        idle_restarts += 1;
        if size < least / 2.0 {
            least = size;
            idle_restarts = 0;
        }
        if size <= if idle_restarts > 0 { ACCEPTABLE } else { CONVERGED } * largest(&point) {
            return Ok(point);
        } else if idle_restarts > PATIENCE {
            return Err(Stuck::TooCostly);
        }
        // Each direction comes with its effect on the residual, and the effects are kept orthogonal.
        let mut directions: Vec<(Vec<N>, Vec<N>, N)> = Vec::new();
        for _ in 0..DIRECTIONS {
            work.spend((constants.len() * (2 + directions.len())) as u64)?;
            let mut direction = residual.clone();
            let mut effect = residual.clone();
            sweep(&zeros, &mut effect, work)?;
            add_multiple(&mut effect, &minus_one, &direction);
            for (earlier, earlier_effect, square) in &directions {
                let overlap = N::ZERO - &(dot(&effect, earlier_effect) / square);
                add_multiple(&mut effect, &overlap, earlier_effect);
                add_multiple(&mut direction, &overlap, earlier);
            }
            let square = dot(&effect, &effect);
            if square == N::ZERO || largest(&residual) <= CONVERGED * largest(&point) / 8.0 {
                break;
            }
            let step = N::ZERO - &(dot(&residual, &effect) / &square);
            add_multiple(&mut point, &step, &direction);
            add_multiple(&mut residual, &step, &effect);
            directions.push((direction, effect, square));
        }
        // Plain sweeps always make headway, even where the directions have stalled.
        (0..DIRECTIONS).try_for_each(|_| sweep(constants, &mut point, work))?;
    }
}
