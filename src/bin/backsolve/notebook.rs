//! Finding, reading and writing notebook files.

use anyhow::{Result, anyhow, bail};
use serde::Serialize;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

pub fn all_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut notebooks: Vec<PathBuf> =
        entries.filter(|path| path.extension().is_some_and(|extension| extension == "ipynb")).collect();
    notebooks.sort();
    notebooks
}

/// `notebooks`, or this folder if it holds notebooks itself, or the checkout's under `cargo run`.
pub fn usual_folder() -> Result<PathBuf> {
    let below = Some(PathBuf::from("notebooks")).filter(|folder| folder.is_dir());
    let here = || Some(PathBuf::from(".")).filter(|folder| !all_in(folder).is_empty());
    let in_checkout = || Some(crate::library::checkout_around(Path::new("."))?.join("notebooks"));
    below.or_else(here).or_else(in_checkout).ok_or_else(|| {
        anyhow!("There is no notebooks folder here; run `backsolve new DIR` to make one, then go to DIR.")
    })
}

/// Notebook text is a string, or a list of lines.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect(),
        other => other.as_str().map(str::to_owned),
    }
}

pub fn as_lines(text: &str) -> Value {
    text.split_inclusive('\n').collect()
}

/// An output's content as Jupyter holds it: JSON as itself, and anything else as a string.
pub fn content(mime: &str, text: String) -> Value {
    if mime.ends_with("json") { serde_json::from_str(&text).unwrap_or(text.into()) } else { text.into() }
}

/// What the kernel tells Jupyter of its language, and a notebook then stores.
pub fn language_info() -> Value {
    json!({
        "name": "rust",
        "version": "",
        "mimetype": "text/rust",
        "file_extension": ".rs",
        "pygments_lexer": "rust",
        "codemirror_mode": "rust",
    })
}

pub fn has_tag(cell: &Value, tag: &str) -> bool {
    cell["metadata"]["tags"].as_array().is_some_and(|tags| tags.iter().any(|found| found == tag))
}

/// A notebook, with everything in it that the launcher does not understand kept as it is.
#[derive(Clone)]
pub struct Notebook(Value);

impl Notebook {
    pub fn parse(name: &Path, bytes: &[u8]) -> Result<Self> {
        let refuse = |why: &str| {
            anyhow!(
                "{} is not a Jupyter notebook ({why}); give an .ipynb file saved by Jupyter.",
                name.display()
            )
        };
        let json: Value = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
            .map_err(|cause| refuse(&format!("it is not JSON: {cause}")))?;
        let cells = json["cells"]
            .as_array()
            .filter(|_| json["nbformat"] == 4)
            .ok_or_else(|| refuse("it has no cells in format 4"))?;
        if let Some(index) =
            cells.iter().position(|cell| !cell["cell_type"].is_string() || text(&cell["source"]).is_none())
        {
            return Err(refuse(&format!("cell {} has no type or no source", index + 1)));
        }
        if let Some(language) = json["metadata"]["kernelspec"]["language"]
            .as_str()
            .filter(|language| !language.eq_ignore_ascii_case("rust"))
        {
            bail!("{} is a {language} notebook; backsolve runs only Rust ones.", name.display());
        }
        Ok(Self(json))
    }

    /// Names the language, without which a page would colour the code as Python.
    pub fn mark_as_rust(&mut self) {
        let Some(notebook) = self.0.as_object_mut() else { return };
        if let Some(metadata) = notebook.entry("metadata").or_insert(json!({})).as_object_mut() {
            metadata.insert("language_info".to_owned(), language_info());
        }
    }

    /// Each with its number among all the cells, from 1.
    pub fn code_cells(&mut self) -> impl Iterator<Item = (usize, &mut Value)> {
        (1..)
            .zip(self.0["cells"].as_array_mut().into_iter().flatten())
            .filter(|(_, cell)| cell["cell_type"] == "code")
    }

    /// Laid out as Jupyter lays it out, so that saving in either changes no other line.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.serialize(&mut serde_json::Serializer::with_formatter(
            &mut bytes,
            serde_json::ser::PrettyFormatter::with_indent(b" "),
        ))?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}
