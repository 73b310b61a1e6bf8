//! The direction of imports between the top folders, as docs/design.md gives it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 10] = [
    "base",
    "positions",
    "sequence",
    "game",
    "contest",
    "language",
    "proof",
    "view",
    "families",
    "playground",
];
/// The stored format names each family's kind of certificate.
const STORED_FORMAT: &str = "sequence/proofs.rs";

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|kind| kind == "rs") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn no_folder_imports_from_a_later_one() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let paths = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        assert!(!paths.is_empty(), "{layer}");
        for path in paths.iter().filter(|path| !path.ends_with(STORED_FORMAT)) {
            let text = std::fs::read_to_string(path).unwrap();
            for later in &LAYERS[index + 1..] {
                assert!(!text.contains(&format!("crate::{later}::")), "{} uses {later}", path.display());
            }
        }
    }
}
