//! The library through its public API. One test program, since each would link polars again.

mod any_game;
mod bad_input;
mod battery;
mod boards;
mod candour;
mod charts;
mod classroom;
mod connect_four;
mod contest_views;
mod contests;
mod costs;
mod engines;
mod exploring;
mod families;
mod fuzz;
mod guessing;
mod handing_in;
mod layers;
mod naive;
mod numbering;
mod options;
mod paper;
mod parsing;
mod patterns;
mod plotting;
mod proofs;
mod public_puzzles;
mod reading;
mod released_api;
mod runaway_rules;
mod sequences;
mod sliders;
mod snapshots;
mod splitting;
mod stored;
mod tables;
mod text;
mod three_puzzles;

use backsolve::prelude::*;

/// An entry of `tests/data/oeis.json`.
fn oeis(id: &str) -> Sequence {
    let all: serde_json::Value = serde_json::from_str(include_str!("../data/oeis.json")).unwrap();
    Sequence::new(
        all[id]["offset"].as_u64().unwrap(),
        all[id]["terms"].as_array().unwrap().iter().map(|term| term.as_u64().unwrap()),
    )
}

#[track_caller]
fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from: {text:.2000}");
    }
}

/// Asserts that `result` is a one-line error that mentions each of `parts`.
#[track_caller]
fn assert_refused<T>(result: Result<T>, parts: &[&str]) {
    let sentence = result.err().expect("this should have been refused").to_string();
    assert!(!sentence.contains('\n') && sentence.len() < 1000, "{sentence}");
    assert_mentions(sentence, parts);
}

fn saved(chart: &Chart, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    chart.save(folder.path().join(name)).unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

fn svg(chart: &Chart) -> String {
    String::from_utf8(saved(chart, "chart.svg")).unwrap()
}

/// What a widget's script is given, less the style sheet.
fn widget_data(widget: &Widget) -> serde_json::Value {
    let folder = tempfile::tempdir().unwrap();
    widget.save(folder.path().join("page.html")).unwrap();
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    let json =
        page.split_once("<script type=\"application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let mut data: serde_json::Value = serde_json::from_str(json).unwrap();
    data.as_object_mut().unwrap().remove("style");
    data
}
