use crate::assert_mentions;
use backsolve::prelude::*;
use serde_json::{Value, from_value, json, to_value};

fn everything() -> Result<Value> {
    Ok(json!({
        "race": race(50, 1..=10).misere().overshoot(Overshoot::Loses),
        "subtraction": subtraction(u64::MAX, Steps::squares()),
        "attrition": attrition(69, 99).multiplier(2),
        "wythoff": wythoff(9),
        "sequences": [Sequence::beatty(Surd::PHI, 5), attrition(9, 9).solve()?.frontier()?.complete_up_to(8)],
        "proved": [race(50, [2, 4, 7]).solve()?.pattern()?, subtraction(9, [1, 3, 4]).solve()?.grundy_pattern()?, attrition(1, 1).solve()?.pattern()?],
        "guessed": [
            Sequence::beatty(Surd::PHI, 12).pattern(),
            Sequence::new(0, [1, 2, 4, 8, 16]).pattern(),
            Sequence::new(1, [3, 5, 7, 9, 11]).pattern(),
            Sequence::new(1, [0, 1].repeat(4)).pattern(),
            Sequence::new(1, [3, 1, 4]).pattern(),
        ],
    }))
}

fn reloaded<T: Serialize + serde::de::DeserializeOwned>(stored: &Value) -> T {
    let loaded: T = serde_json::from_str(&stored.to_string()).unwrap();
    assert_eq!(&to_value(&loaded).unwrap(), stored);
    loaded
}

#[test]
fn format_version_1_opens_whole() -> Result<()> {
    let stored: Value = serde_json::from_str(include_str!("../data/stored-v1.json")).unwrap();

    assert_eq!(stored, everything()?);
    assert_eq!(reloaded::<Race>(&stored["race"]).solve()?.winning_moves(0)?, [5]);
    assert_eq!(reloaded::<Subtraction>(&stored["subtraction"]), subtraction(u64::MAX, Steps::squares()));
    assert_eq!(reloaded::<Attrition>(&stored["attrition"]), attrition(69, 99).multiplier(2));
    assert_eq!(reloaded::<Wythoff>(&stored["wythoff"]), wythoff(9));
    assert_eq!(
        reloaded::<[Sequence; 2]>(&stored["sequences"]).map(|sequence| sequence.terms()),
        [[1, 3, 4, 6, 8]; 2]
    );
    let proved = reloaded::<[Pattern; 3]>(&stored["proved"]);
    assert_eq!(
        proved.map(|pattern| (pattern.is_proved(), pattern.verify().is_ok(), pattern.term(705).unwrap())),
        [0, 3, 1140].map(|term| (true, true, term))
    );
    assert_eq!(
        reloaded::<[Pattern; 5]>(&stored["guessed"]).map(|pattern| pattern.term(20).ok()),
        [Some(32), Some(1 << 20), Some(41), Some(1), None]
    );
    Ok(())
}

/// The value with each number nudged, each flag flipped and each list shortened, one at a time.
fn edits(value: &Value) -> Vec<Value> {
    let inside = |key: &dyn Fn(&mut Value) -> &mut Value, part: &Value| {
        Vec::from_iter(edits(part).into_iter().map(|edit| {
            let mut whole = value.clone();
            *key(&mut whole) = edit;
            whole
        }))
    };
    match value {
        Value::Bool(flag) => vec![json!(!flag)],
        Value::Number(number) => [1, 7, i64::MAX / 2].map(|by| json!(number.as_i64().unwrap() + by)).into(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| inside(&|whole| &mut whole[index], item))
            .chain([json!(items[1..])])
            .collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, field)| inside(&|whole| &mut whole[name], field)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_edited_certificate_loads() -> Result<()> {
    let mut false_ones = 0;
    for pattern in everything()?["proved"].as_array().unwrap() {
        for certificate in edits(&pattern["certificate"]) {
            let refusal =
                from_value::<Pattern>(json!({ "version": 1, "certificate": certificate })).unwrap_err();
            false_ones += usize::from(refusal.is_data() && refusal.to_string().contains("; "));
        }
    }
    assert!(false_ones > 80);
    Ok(())
}

/// An observed pattern is never proved, and gives each of the terms that are stored with it.
pub fn assert_gives_its_terms(pattern: &Pattern) {
    let stored: Value = serde_json::from_str(&serde_json::to_string(pattern).unwrap()).unwrap();
    if !stored["observed"].is_null() {
        let terms = from_value::<Vec<u64>>(stored["sequence"]["terms"].clone()).unwrap();
        let sequence = Sequence::new(stored["sequence"]["first_index"].as_u64().unwrap(), terms);
        assert!(!pattern.is_proved() && sequence.terms().len() >= 4, "{stored}");
        for (n, term) in (sequence.first_index()..=u64::MAX).zip(sequence.terms()) {
            assert_eq!(pattern.term(n), Ok(term.into()), "{stored}");
        }
    }
}

#[test]
fn an_edited_guess_is_refused_unless_it_is_still_true() -> Result<()> {
    let mut refused = 0;
    for guess in &everything()?["guessed"].as_array().unwrap()[..4] {
        for edited in edits(guess) {
            let is_form_edited = edited["observed"] != guess["observed"];
            // With no shift and no offset, the size of their unit changes nothing.
            let is_same_line = edited["observed"]["beatty"]["parts"] != guess["observed"]["beatty"]["parts"];
            match from_value::<Pattern>(edited.clone()) {
                Ok(pattern) => {
                    assert_gives_its_terms(&pattern);
                    assert!(!is_form_edited || is_same_line, "{edited}");
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100);
    Ok(())
}

#[test]
fn stored_claims_are_checked_against_their_terms() -> Result<()> {
    let mut empty = to_value(Sequence::beatty(Surd::PHI, 12).pattern()).unwrap();
    empty["sequence"]["terms"] = json!([]);
    assert_mentions(from_value::<Pattern>(empty).unwrap_err(), &["do not bear out"]);
    let mut sloped = to_value(Sequence::beatty(Surd::PHI, 5)).unwrap();
    sloped["slope"]["d"] = json!(7);
    assert_mentions(from_value::<Sequence>(sloped).unwrap_err(), &["slope", "does not give"]);
    let mut backwards = to_value(race(9, 1..=10)).unwrap();
    backwards["steps"]["ranges"] = json!([[10, 1]]);
    assert_mentions(from_value::<Race>(backwards).unwrap_err(), &["[10, 1]", "backwards"]);
    Ok(())
}

/// A stored guess loads even if the guesser would not make it.
#[test]
fn a_guess_that_would_no_longer_be_made_still_loads() {
    let terms = Vec::from_iter((1..=100).filter(|n| n % 10 != 0));
    let line = json!({ "slope": { "a": -7, "b": 1, "d": 85, "c": 2 }, "shift": 0, "offset": 0, "parts": 1 });
    let sequence = json!({ "version": 1, "first_index": 1, "terms": terms });
    let stored = json!({ "version": 1, "sequence": sequence, "observed": { "beatty": line } });
    assert_mentions(reloaded::<Pattern>(&stored), &["floor(n·(√85−7)/2)", "observed over 90 terms"]);
}

#[test]
fn what_cannot_be_stored_or_loaded_says_why() {
    let mut later = to_value(wythoff(9)).unwrap();
    later["version"] = json!(2);
    assert_mentions(from_value::<Wythoff>(later).unwrap_err(), &["version 2", "upgrade"]);
    assert_mentions(
        from_value::<Race>(to_value(subtraction(1, [1])).unwrap()).unwrap_err(),
        &["Subtraction"],
    );
    assert_mentions(to_value(race(9, Steps::from_fn(|k| k))).unwrap_err(), &["from_fn", "list the steps"]);
}

#[test]
fn rules_with_names_open_whole() -> Result<()> {
    let stored: Value = serde_json::from_str(include_str!("../data/stored-names.json")).unwrap();
    let race = reloaded::<Race>(&stored["race"]);
    assert_mentions(race.solve()?, &["Say five.", "Ann wins"]);
    assert_eq!(race.to_string(), "Add 1 or 2.");
    assert_mentions(reloaded::<Attrition>(&stored["attrition"]).solve()?, &["Red with 2 and Blue with 3"]);
    Ok(())
}
