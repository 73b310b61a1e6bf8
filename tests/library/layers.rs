//! The direction of imports, as docs/design.md gives it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 7] = ["rules", "solve", "pattern", "table", "chart", "widget", "display"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|kind| kind == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

#[track_caller]
fn assert_free_of(layer: &str, forbidden: &[String]) {
    let paths = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
    assert!(!paths.is_empty(), "{layer}");
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!forbidden.iter().any(|word| line.contains(word)), "{}: {line}", path.display());
        }
    }
}

#[test]
fn no_layer_imports_from_a_later_one() {
    for (index, layer) in LAYERS[..6].iter().enumerate() {
        assert_free_of(
            layer,
            &Vec::from_iter(LAYERS[index + 1..].iter().map(|later| format!("crate::{later}"))),
        );
    }
    assert_free_of("games", &LAYERS.map(|layer| format!("crate::{layer}")));
}

#[test]
fn no_view_asks_which_engine_ran() {
    for view in ["table", "chart", "widget"] {
        assert_free_of(view, &["Solver", ".solver", "solved.heaps()", "impl Solved"].map(str::to_owned));
    }
}
