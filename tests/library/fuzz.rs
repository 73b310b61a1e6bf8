//! Seeded mutations of pasted text and of stored JSON. `BACKSOLVE_FUZZ_ROUNDS` makes the run longer.

use backsolve::prelude::*;
use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub fn rounds() -> u64 {
    std::env::var("BACKSOLVE_FUZZ_ROUNDS").map_or(4_000, |rounds| rounds.parse().expect("a number of rounds"))
}

pub fn mutated(random: &mut Rng, text: &str, pieces: &[&str]) -> String {
    let mut characters = Vec::from_iter(text.chars());
    for _ in 0..random.usize(1..4) {
        let from = random.usize(..=characters.len());
        let to = characters.len().min(from + random.usize(..3));
        characters.splice(from..to, pieces[random.usize(..pieces.len())].chars());
    }
    characters.into_iter().collect()
}

#[test]
fn pasted_text_is_refused_in_one_line_or_gives_only_numbers_that_it_holds() {
    let samples = [
        "1, 3, 4, 6, 108, …",
        "# b-file\n0 5\n1 7\n2 18446744073709551616\n",
        " [1] 1 3 4\n [4] 6 8",
        "%S A000201 1,3,4,\n%T A000201 6,8\n%O A000201 1,2",
        "{1-3, 7 to 9 or 12}",
        "\"n\",\"a(n)\"\n1,1\n2,3 (list; graph)",
    ];
    let pieces = Vec::from_iter(
        ", |,|;|\n|\r| |\u{a0}|\u{202f}|-|..|..=|…|#|[|]|] |(|)|%S |to|NA|0|9|500|é|\"|'||(list;".split('|'),
    );
    let mut read = 0;
    for seed in 0..rounds() {
        let mut random = Rng::with_seed(seed);
        let sample = samples[random.usize(..samples.len())];
        let text = mutated(&mut random, sample, &pieces);
        let mut written =
            text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u64>().ok());
        let sequence = text.parse::<Sequence>();
        if let Ok(sequence) = &sequence {
            assert!(
                sequence.terms().iter().all(|term| written.any(|number| number == *term)),
                "{text:?}: {sequence}"
            );
            read += 1;
        }
        for error in [sequence.err(), text.parse::<Steps>().err()].into_iter().flatten() {
            assert!(
                !error.to_string().contains('\n') && error.to_string().ends_with('.'),
                "{text:?}: {error}"
            );
        }
    }
    assert!(read > rounds() / 10);
}

/// What loads must be able to describe itself, and must load again as it is.
fn reload<T: Serialize + DeserializeOwned + ToString>(text: &str) -> Option<T> {
    let loaded: T = serde_json::from_str(text).ok()?;
    let again: T = serde_json::from_str(&serde_json::to_string(&loaded).unwrap()).expect(text);
    assert_eq!(loaded.to_string(), again.to_string(), "{text}");
    Some(loaded)
}

#[test]
fn edited_json_is_refused_or_is_true_to_its_own_terms() {
    let stored: Value = serde_json::from_str(include_str!("../data/stored-v1.json")).unwrap();
    let parts = stored.as_object().unwrap().values();
    let samples =
        Vec::from_iter(parts.flat_map(|part| part.as_array().cloned().unwrap_or(vec![part.clone()])));
    let numbers = [
        "0",
        "1",
        "2",
        "3",
        "-1",
        "7",
        "64",
        "255",
        "2147483647",
        "18446744073709551615",
        "1e3",
        "null",
        "1,1",
    ];
    let mut loaded = 0;
    for seed in 0..rounds() {
        let mut random = Rng::with_seed(seed);
        let mut text = samples[random.usize(..samples.len())].to_string();
        for _ in 0..random.usize(1..3) {
            let digits = Vec::from_iter(text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at));
            let at = digits[random.usize(..digits.len())];
            text.replace_range(at..=at, numbers[random.usize(..numbers.len())]);
        }
        if random.u8(..8) == 0 {
            text = mutated(&mut random, &text, &["", "[", "}", "\"", ","]);
        }
        reload::<Race>(&text);
        reload::<Subtraction>(&text);
        reload::<Attrition>(&text);
        reload::<Wythoff>(&text);
        reload::<Sequence>(&text);
        if let Some(pattern) = reload::<Pattern>(&text) {
            crate::stored::assert_gives_its_terms(&pattern);
            assert_eq!(pattern.is_proved(), pattern.verify().is_ok(), "{text}");
            assert!(pattern.chart().is_ok() || !pattern.is_found(), "{text}");
            loaded += 1;
        }
    }
    assert!(loaded > rounds() / 100);
}
