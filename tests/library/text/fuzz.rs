//! Damaged text is read or refused, and what is read is solved or refused, with no panic.

use super::{ENTRY, PIG};
use backsolve::prelude::*;

const SEEDS: [&str; 4] = [
    ENTRY,
    PIG,
    "title A game \n players A , B \n let p = 0.5 from 0 to 1 by 0.1 \n A chooses q in { 1 to 3 , 7 } if q is prime \n chance \n  x ( p ) : gain q , 1 / q \n  y ( 1 - p ) if q ≡ 1 ( mod 2 ) : let q = 2 ^ q \n if q > 2 : pay 1 , 0 \n else : pay floor( sqrt( q ) ) , 0",
    "let m = 3 \n n -> n - k * k if k divides n or k is a digit of m ^ 2 \n n -> gcd( n , 6 ) / ( n % m + 1 ) \n lose if n is a power of m \n where n <= 30 \n start 5",
];

#[test]
fn damaged_text_never_panics() {
    let pieces = Vec::from_iter(
        "a k n q A Ann -> , : ; ( ) ( ) { } + - * / % ^ = < 0 1 2 0.5 . 18446744073709551615 if else let from to by in is not \
         mod ≡ chooses chance pay gain go swap players player( title start turn( ceil( sqrt( max( \n \n \t # \" “ é ² \u{0} \u{301} 𝒳"
            .split(' '),
    );
    let rounds = std::env::var("BACKSOLVE_FUZZ_ROUNDS").map_or(6000, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(23);
    let mut solved = 0;
    for round in 0..rounds {
        let mut words = Vec::from_iter(SEEDS[round % 4].split(' '));
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..words.len());
            words.splice(
                at..at + random.usize(..2),
                random.choice(&pieces).copied().filter(|_| random.u8(..4) > 0),
            );
        }
        let text = words.join(" ").replace("40", "3");
        let rules = Rules::new(if random.u8(..16) == 0 { text.replace(' ', "") } else { text.clone() });
        let result = match round % 4 {
            3 => rules.set("m", 2).game([6]).limit(200).solve().map(drop),
            _ => rules.contest().limit(200).solve().map(drop),
        };
        if result.is_ok() && random.u8(..4) == 0 {
            assert!(
                !rules
                    .report()
                    .map_or_else(|error| error.to_string(), |report| report.to_string())
                    .contains("panic")
            );
        }
        solved += usize::from(result.is_ok());
        let message = result.err().map_or_else(|| rules.to_string(), |error| error.to_string());
        assert!(
            message.len() < 1500 && !message.contains('\0') && !message.contains("panic"),
            "{text:?}: {message}"
        );
    }
    assert!(solved > rounds / 50, "{solved}");
}
