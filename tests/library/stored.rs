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
fn no_edited_certificate_verifies_or_loads_as_proved() -> Result<()> {
    let mut loaded = 0;
    for pattern in everything()?["proved"].as_array().unwrap() {
        for certificate in edits(&pattern["certificate"]) {
            if let Ok(edited) = from_value::<Pattern>(json!({ "version": 1, "certificate": certificate })) {
                assert!(
                    !edited.is_proved() && edited.verify().is_err() && edited.term(3).is_err(),
                    "{certificate}"
                );
                loaded += 1;
            }
        }
    }
    assert!(loaded > 80);
    Ok(())
}

#[test]
fn an_edited_guess_never_gains_standing_or_panics() -> Result<()> {
    for edited in edits(&everything()?["guessed"])
        .into_iter()
        .filter_map(|edited| from_value::<Vec<Pattern>>(edited).ok())
        .flatten()
    {
        assert!(!edited.is_proved() && !edited.to_string().contains("proved"));
    }
    Ok(())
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
