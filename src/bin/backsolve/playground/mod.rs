//! The `playground` command: one HTML file that holds the library, its page and some games.

#[path = "../../../view/widget/compact.rs"]
mod compact;
mod licences;
mod webassembly;

use crate::cache::{self, Cache};
use crate::{file, library};
use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use compact::compact;
use flate2::{Compression, write::GzEncoder};
use serde::Serialize;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

/// The page keeps its text in its address, which browsers hold to about four times this.
const MOST_BYTES: u64 = 500_000;
/// Under the library's `src`, in the order that they depend on each other.
const SCRIPTS: [&str; 7] = [
    "view/widget/script/dom.js",
    "view/widget/script/slider.js",
    "playground/page/solver.js",
    "playground/page/editor.js",
    "playground/page/sliders.js",
    "playground/page/keeping.js",
    "playground/page/main.js",
];

#[derive(clap::Args)]
pub struct Options {
    /// Rules as text, or Gambit's .efg files, for the menu in place of the examples
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the page here, and do not open it
    #[arg(long, value_name = "PAGE.html")]
    save: Option<PathBuf>,
}

#[derive(Serialize)]
struct Example {
    name: String,
    text: String,
}

/// What the page's script is given.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Contents {
    examples: Vec<Example>,
    most_bytes: u64,
    worker: String,
    licences: String,
    /// The WebAssembly module, gzipped and in base64.
    library: String,
}

pub fn make(options: Options) -> Result<()> {
    options.save.as_deref().map(check_destination).transpose()?;
    let mut examples = Result::<Vec<_>>::from_iter(options.files.iter().map(|path| example(path)))?;
    let cache = Cache::locate()?;
    let (_in_use, lock) = (cache.lock_for_use()?, cache.lock_for_playground()?);
    let library = library::for_folder(&cache, Path::new("."))?;
    if examples.is_empty() {
        examples = shipped_examples(&library)?;
    }
    let built = webassembly::build(&cache, &library, &lock)?;
    let page = page(&library, examples, &built)?;

    let path = options.save.clone().unwrap_or_else(|| cache.path("playground/playground.html"));
    file::write_whole(&path, page.as_bytes())
        .map_err(|cause| anyhow!("Cannot write {} ({cause}); choose another place.", path.display()))?;
    println!("Wrote {} ({:.1} MB). It needs only a browser.", path.display(), page.len() as f64 / 1e6);
    if options.save.is_none() {
        println!("If no browser shows it, run this again with `--save page.html`, and open that file.");
        // The line above has the cure.
        let _ = open::that_detached(&path);
    }
    Ok(())
}

/// Asked before the build, so that a slip costs no minutes.
fn check_destination(path: &Path) -> Result<()> {
    let is_page = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end == "htm");
    ensure!(is_page, "The page cannot be saved as {}; end the name in .html.", path.display());
    let has_folder = std::path::absolute(path)?.parent().is_some_and(Path::is_dir);
    ensure!(has_folder, "There is no folder for {}; make it first, or choose another.", path.display());
    Ok(())
}

fn example(path: &Path) -> Result<Example> {
    let shown = path.display();
    let facts = path.metadata().ok().filter(fs::Metadata::is_file);
    let facts = facts.with_context(|| {
        format!("There is no file {shown}; give a file of rules, or name the page with `--save page.html`.")
    })?;
    if facts.len() > MOST_BYTES {
        bail!("{shown} is larger than the playground's limit of 500 kB; open it in a notebook.");
    }
    let bytes = fs::read(path).with_context(|| format!("Cannot read {shown}"))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed || text.contains('\0') {
        bail!("{shown} is not plain text in UTF-8; save it as that.");
    }
    Ok(Example { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), text: text.into() })
}

/// Each is named by its first line, which is its title.
fn shipped_examples(library: &Path) -> Result<Vec<Example>> {
    let titled = |path: PathBuf| {
        let text = example(&path)?.text;
        let name = text.lines().next().unwrap_or_default().trim_start_matches("title ").to_owned();
        Ok(Example { name, text })
    };
    cache::files_under(&library.join("src/playground/examples")).into_iter().map(titled).collect()
}

fn page(library: &Path, examples: Vec<Example>, built: &webassembly::Built) -> Result<String> {
    let source = |name: &str| fs::read_to_string(library.join("src").join(name)).context(name.to_owned());
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&built.module)?;
    let contents = Contents {
        examples,
        most_bytes: MOST_BYTES,
        worker: source("playground/page/worker.js")?,
        licences: licences::gather(&built.packages, &source("view/chart/fonts/LICENSE")?)?,
        library: BASE64_STANDARD.encode(packed.finish()?),
    };
    // A game's text must not end the script element, and is put in last so that it is never searched.
    let contents = serde_json::to_string(&contents)?.replace('<', "\\u003c");
    let script = compact(&Result::<String>::from_iter(SCRIPTS.map(source))?);
    Ok(source("playground/page/index.html")?
        .replace(
            "/* style */",
            &compact(&(source("view/widget/sliders.css")? + &source("playground/page/style.css")?)),
        )
        .replace("/* script */", &script)
        .replace("/* contents */", &contents))
}
