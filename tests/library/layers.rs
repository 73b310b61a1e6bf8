//! The direction of imports, as docs/design.md gives it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 5] = ["base", "contest", "language", "proof", "view"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|kind| kind == "rs" || kind == "js") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name)
}

/// A file's lines, without its comments and its tests.
fn code(path: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
    lines.filter(|line| !line.trim_start().starts_with("//")).map(str::to_owned).collect()
}

#[track_caller]
fn assert_free_of(layer: &str, forbidden: &[impl AsRef<str>]) {
    let paths = sources(&folder(layer));
    assert!(!paths.is_empty(), "{layer}");
    for path in paths {
        for line in code(&path) {
            assert!(!forbidden.iter().any(|word| line.contains(word.as_ref())), "{}: {line}", path.display());
        }
    }
}

#[test]
fn no_layer_imports_from_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        assert_free_of(
            layer,
            &Vec::from_iter(LAYERS[index + 1..].iter().map(|later| format!("crate::{later}"))),
        );
    }
}

#[test]
fn the_script_knows_no_outcome() {
    assert_free_of(
        "view/widget/script",
        &["=== \"win\"", "=== \"loss\"", "!== \"loss\"", "=== \"draw\"", "% 2"],
    );
}
