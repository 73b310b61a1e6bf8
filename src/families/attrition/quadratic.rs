//! Attrition's frontier, proved by a quadratic form whose sign each move flips.
//!
//! The form is never zero, and is negative wherever the mover can finish at once. So by induction on the duel the
//! mover wins exactly when it is negative, which is below a line of irrational slope.

use super::duel::Duel;
use super::rules::attrition;
use crate::base::Result;
use crate::sequence::evidence::{Evidence, residuals};
use crate::sequence::form::Beatty;
use crate::sequence::proofs::{PatternProof, Setting, require};
use crate::sequence::{Sequence, Surd, formulas};
use dashu_int::IBig;
use dashu_int::ops::SquareRoot;
use serde::{Deserialize, Serialize};

/// How many columns are solved afresh for the chart.
const COLUMNS_DRAWN: u64 = 100;

/// A move in Attrition flips the sign of the form with these coefficients of b², ab and a².
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quadratic {
    multiplier: u64,
    coefficients: [i128; 3],
}

impl Quadratic {
    pub fn new(multiplier: u64) -> Self {
        Self { multiplier, coefficients: [1, -i128::from(multiplier), -1] }
    }

    pub fn verified(&self) -> Result<Box<dyn PatternProof>> {
        verify(self)?;
        Ok(Box::new(Frontier { multiplier: self.multiplier, slope: Surd::metallic(self.multiplier) }))
    }
}

struct Frontier {
    multiplier: u64,
    slope: Surd,
}

impl PatternProof for Frontier {
    fn first_index(&self) -> u64 {
        1
    }

    fn term(&self, n: u64) -> Result<u128> {
        self.slope.floor_times(n)
    }

    fn line(&self) -> Option<Beatty> {
        Some(Beatty::plain(self.slope))
    }

    fn sentence(&self, setting: &Setting) -> String {
        let formula = formulas::beatty(&Beatty::plain(self.slope), "n");
        match &setting.players {
            Some([first, second]) => {
                format!("With n points, {first} beats {second} exactly when {second} has at most {formula}")
            }
            None => format!("The greatest B that A beats with n points is {formula}"),
        }
    }

    fn grounds(&self) -> String {
        let k = if self.multiplier == 1 { String::new() } else { self.multiplier.to_string() };
        format!(
            "a move takes (a, b) to (b − {k}a, a), which flips the sign of b² − {k}ab − a². That form is never zero, and is negative whenever the mover can finish at once. So the mover wins exactly when it is negative, which is when b < a·{}.",
            self.slope.as_factor()
        )
    }

    fn evidence(&self) -> Result<Evidence> {
        let duel = Duel { rules: attrition(COLUMNS_DRAWN, u64::MAX).multiplier(self.multiplier) };
        let solved = Sequence::new(1, duel.edge().take_while(|&beaten| beaten < u64::MAX));
        Ok(residuals(&Beatty::plain(self.slope), &solved))
    }
}

/// With Q(a, b) = x·b² + y·ab + z·a², shows that the mover wins exactly when Q is negative.
fn verify(claim: &Quadratic) -> Result<()> {
    let k = IBig::from(claim.multiplier);
    let [x, y, z] = claim.coefficients.map(IBig::from);
    let form = |a: &IBig, b: &IBig| &x * b * b + &y * a * b + &z * a * a;
    let zero = IBig::ZERO;
    let one = IBig::from(1);
    require(k > zero, "attacks that do no harm never end the game")?;
    require(x == one, "its form is not scaled to begin with b²")?;
    let rules = attrition(1, 1).multiplier(claim.multiplier);
    let strength = u128::from(claim.multiplier);
    let finishes = rules.wide_attack((1, strength)).is_some_and(|after| rules.wide_attack(after).is_none());
    require(finishes, "the game does not end where its form says that it does")?;
    // Short of a finishing blow the move is linear, and two quadratic forms that agree in three
    // directions agree everywhere.
    let at = |(a, b): (u128, u128)| form(&a.into(), &b.into());
    let flips = |position| rules.wide_attack(position).is_some_and(|after| at(after) == -at(position));
    let directions = [(1, strength + 1), (1, strength + 2), (2, 2 * strength + 1)];
    require(directions.into_iter().all(flips), "a move does not flip the sign of its form")?;
    // Q is convex in b, so negative at both ends of 0 ≤ b ≤ ka is negative between.
    require(
        form(&one, &zero) < zero && form(&one, &k) < zero,
        "its form is not negative wherever the mover can finish at once",
    )?;
    let discriminant: IBig = &y * &y - 4 * &x * &z;
    require(IBig::from(discriminant.sqrt().pow(2)) != discriminant, "its form can be zero")?;
    require(y == -&k && discriminant == &k * &k + 4, "its form does not change sign at the stated slope")
}
