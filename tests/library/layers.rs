//! The direction of imports, as docs/design.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const LAYERS: [&str; 8] = ["rules", "solve", "pattern", "proof", "table", "chart", "widget", "display"];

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
    assert_free_of("games", &LAYERS.map(|layer| format!("crate::{layer}")));
}

#[test]
fn no_view_asks_which_engine_ran_or_counts_turns() {
    for view in ["pattern", "table", "chart", "widget"] {
        assert_free_of(view, &["Solver", ".solver", "solved.heaps()", "impl Solved"]);
    }
    for view in ["table", "chart", "widget"] {
        assert_free_of(view, &["index % 2", "moves % 2", "depth % 2", "column % 2"]);
    }
}

#[test]
fn the_script_knows_no_outcome() {
    assert_free_of("widget/script", &["=== \"win\"", "=== \"loss\"", "!== \"loss\"", "=== \"draw\"", "% 2"]);
}

/// The files beside `path` that it imports from, by `super::name`. Anything else from `super` is `mod.rs`.
fn neighbours_imported(path: &Path) -> BTreeSet<PathBuf> {
    let is_root = path.ends_with("mod.rs");
    let text = code(path).join(" ");
    let file = |name: &str| path.with_file_name(format!("{name}.rs"));
    let mut imported = BTreeSet::new();
    if is_root {
        // Declaring a module and passing its names on is no use of it.
        let used = |name: &str| {
            text.replace(&format!("pub use {name}::"), "")
                .replace(&format!(") use {name}::"), "")
                .contains(&format!(" {name}::"))
        };
        let siblings = std::fs::read_dir(path.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
        imported.extend(siblings.filter(|sibling| used(sibling.file_stem().unwrap().to_str().unwrap())));
        return imported;
    }
    for rest in text.split("super::").skip(1) {
        let list = rest
            .strip_prefix('{')
            .map_or(rest.split([',', ';']).next().unwrap(), |list| list.split('}').next().unwrap());
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let name = item.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap();
            imported.insert(if file(name).exists() { file(name) } else { file("mod") });
        }
    }
    imported
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = LAYERS[1..].iter().flat_map(|layer| sources(&folder(layer)));
    let files = files.filter(|path| path.extension().unwrap() == "rs");
    let mut imports: BTreeMap<PathBuf, BTreeSet<PathBuf>> =
        files.map(|path| (path.clone(), neighbours_imported(&path))).collect();
    assert!(imports.values().flatten().count() > 100);
    // Whatever imports nothing that is left, or is imported by nothing that is left, is in no circle.
    loop {
        let before = imports.clone();
        imports.retain(|path, imported| {
            imported.iter().any(|other| before.contains_key(other))
                && before.values().any(|others| others.contains(path))
        });
        if imports.len() == before.len() {
            break;
        }
    }
    assert_eq!(Vec::from_iter(imports.keys()), Vec::<&PathBuf>::new());
}
