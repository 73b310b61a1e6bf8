//! Theorems as JSON. An edited one must fail to load, unless it is still true.

use super::known::ATTRITION;
use super::{positions, proved};
use crate::assert_mentions;
use backsolve::prelude::*;
use serde_json::{Value, json};

fn samples() -> Vec<Value> {
    serde_json::from_str(include_str!("../../data/theorems-v1.json")).unwrap()
}

fn load(stored: &Value) -> Result<Theorem, String> {
    serde_json::from_value(stored.clone()).map_err(|error| error.to_string())
}

#[test]
fn stored_theorems_still_load_and_save_as_they_were() {
    let beginnings = [
        "The mover loses exactly when b > a·φ",
        "The mover loses exactly when 4 divides n",
        "It is false",
        "Not proved",
    ];
    assert_eq!(samples().len(), beginnings.len());
    for (stored, beginning) in samples().iter().zip(beginnings) {
        let theorem = load(stored).unwrap();
        assert!(theorem.to_string().starts_with(beginning), "{theorem}");
        assert_eq!(&serde_json::to_value(&theorem).unwrap(), stored);
    }
}

#[test]
fn a_new_theorem_survives_the_round_trip() {
    let late = Rules::new("n -> n - 1\nn -> 0 if n = 10^15").prove_that("n is even").unwrap();
    for theorem in [proved(ATTRITION), proved("n -> n + k if k in {2, 3}; where n <= 40"), late] {
        let loaded = load(&serde_json::to_value(&theorem).unwrap()).unwrap();
        assert_eq!(loaded.to_string(), theorem.to_string());
    }
}

#[test]
fn each_part_of_a_certificate_is_checked() {
    let edits = [
        (1, "/rules", json!("n -> n - k if 1 <= k <= 4"), "do not follow from the rules"),
        (1, "/standing/proved/formula", json!("n % 4 = 0 and n != 10^18"), "formula does not describe"),
        (1, "/standing/proved/ranking", json!([]), "play may not end"),
        (1, "/standing/proved/ranking", json!(["n - 9"]), "play may not end"),
        (1, "/standing/proved/ranking", json!(["min(n, 10^18)"]), "play may not end"),
        (1, "/standing/proved/numeration", json!({ "base": 0 }), "malformed"),
        (1, "/standing/proved/arrows/0", json!([0, 99]), "malformed"),
        (1, "/standing/proved/arrows/0", json!([0]), "malformed"),
        (1, "/standing/proved/accepting", json!([]), "malformed"),
        (1, "/standing/proved/arrows/0/0", json!(1), "leading zeros"),
        (1, "/standing/proved/numeration", json!({ "metallic": 1 }), "not an allowed position"),
        (1, "/version", json!(2), "upgrade"),
        (2, "/standing/refuted", json!([0, 0]), "cannot be confirmed"),
        (2, "/standing/refuted", json!([1]), "2 numbers"),
    ];
    for (sample, path, value, complaint) in edits {
        let mut stored = samples()[sample].clone();
        *stored.pointer_mut(path).unwrap() = value;
        assert_mentions(load(&stored).unwrap_err(), &[complaint]);
    }
    let mut boastful = samples()[1].clone();
    boastful["claim"] = json!("n = 0");
    assert_mentions(load(&boastful).unwrap_err(), &["not of its claim"]);
}

#[test]
fn induction_without_an_end_is_no_proof() {
    let mut stored = serde_json::to_value(proved("n -> n - 1")).unwrap();
    stored["rules"] = json!("n -> n + 1");
    for measure in ["n", "-n", "10^19 - n"] {
        stored["standing"]["proved"]["ranking"] = json!([measure]);
        assert_mentions(load(&stored).unwrap_err(), &["play may not end"]);
    }
}

#[test]
fn an_edited_automaton_loads_only_if_it_is_still_true() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut refused = 0;
    for (sample, size, rounds) in [(0, 2, 25), (1, 1, 100)] {
        let mut original = samples()[sample].clone();
        original["standing"]["proved"]["formula"] = Value::Null;
        let truth = load(&original).unwrap();
        for _ in 0..rounds {
            let mut stored = original.clone();
            let proof = &mut stored["standing"]["proved"];
            let states = proof["accepting"].as_array().unwrap().len();
            let state = random.usize(..states);
            if random.u8(..4) == 0 {
                proof["accepting"][state] = json!(random.bool());
            } else {
                proof["arrows"][state][random.usize(..1 << size)] = json!(random.usize(..states));
            }
            match load(&stored) {
                Ok(loaded) => assert!(
                    positions(size, 40).all(|position| loaded.outcome(&position) == truth.outcome(&position))
                ),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 60, "{refused}");
}
