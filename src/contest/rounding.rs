//! The number that a float was meant to be.
//!
//! `1.0 - 0.7` is 0.30000000000000004, and its author meant 3/10. A float is read as a short decimal or a
//! simple fraction if one lies within its rounding, and much nearer than chance would put one. Any other
//! float is *rounded*: only its first 12 digits or so are trusted.

use super::fraction::parse;
use dashu_ratio::RBig;

/// In a contest with a rounded float, each amount is in doubt by this share of itself.
pub(super) const DOUBT: f64 = 5e-13;
/// How likely a float may be to lie that near a simple number by chance.
const COINCIDENCE: f64 = 1e-3;

/// What a type of float can be trusted with.
pub(super) struct Precision {
    /// A float that prints in this many digits was typed so.
    typed_digits: usize,
    /// The shares of itself by which a result is out after a few products, and at worst after a subtraction.
    least_error: f64,
    most_error: f64,
}

pub(super) const DOUBLE: Precision = Precision { typed_digits: 12, least_error: 1e-15, most_error: 1e-10 };
pub(super) const SINGLE: Precision = Precision { typed_digits: 6, least_error: 1e-7, most_error: 1e-7 };

pub(super) struct Meant {
    pub number: RBig,
    pub is_rounded: bool,
}

/// `None` unless the float is finite.
pub(super) fn meant(float: impl Into<f64> + std::fmt::LowerExp, precision: &Precision) -> Option<Meant> {
    let text = format!("{float:e}");
    let printed = parse(&text)?;
    let digits = text.bytes().take_while(|&letter| letter != b'e').filter(u8::is_ascii_digit).count();
    let float = float.into();
    if digits <= precision.typed_digits || RBig::try_from(float).is_ok_and(|binary| binary == printed) {
        return Some(Meant { number: printed, is_rounded: false });
    }
    // A subtraction leaves zeros where digits cancelled, and is out by about its last bit that is not 0.
    // A float with very few bits is no difference, but a power of a half.
    let cancelled = Some(2.0 * last_bit(float) / float.abs()).filter(|&error| error <= precision.most_error);
    let error = cancelled.unwrap_or(0.0).max(precision.least_error);
    let simple = short_decimal(float, error).or_else(|| simple_fraction(float, error));
    Some(Meant { is_rounded: simple.is_none(), number: simple.unwrap_or(printed) })
}

fn last_bit(float: f64) -> f64 {
    let zeros = float.to_bits().trailing_zeros().min(f64::MANTISSA_DIGITS - 1);
    (float.abs().next_up() - float.abs()) * 2_f64.powi(zeros as i32)
}

/// `error` is a share of the float.
fn short_decimal(float: f64, error: f64) -> Option<RBig> {
    let decimals = (COINCIDENCE / error).log10().round() as usize - 1;
    let text = format!("{float:.decimals$e}");
    let is_near = (text.parse::<f64>().ok()? - float).abs() <= error * float.abs();
    parse(&text).filter(|_| is_near)
}

/// Tries the convergents of the continued fraction, which are the nearest fractions for their size.
fn simple_fraction(float: f64, error: f64) -> Option<RBig> {
    let size = float.abs();
    let (mut above, mut below) = (1.0, 0.0);
    let (mut earlier_above, mut earlier_below) = (0.0, 1.0);
    let mut rest = size;
    loop {
        (above, earlier_above) = (rest.floor() * above + earlier_above, above);
        (below, earlier_below) = (rest.floor() * below + earlier_below, below);
        if !(0.0..=COINCIDENCE / error / 100.0).contains(&(above * below)) {
            return None;
        }
        if (above / below - size).abs() <= error * size {
            return Some(RBig::from(above.copysign(float) as i64) / RBig::from(below as i64));
        }
        rest = rest.fract().recip();
    }
}

/// Whether the float could be all that rounding left of a difference that is 0: tiny, and of few bits.
pub(super) fn looks_like_residue(float: f64) -> bool {
    float.abs() < 1e-9 && float.abs() < 4096.0 * last_bit(float)
}
