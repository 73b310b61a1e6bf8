//! The notebooks that ship inside this program.

use crate::cache::{self, Cache};
use crate::notebook::{self, Notebook};
use anyhow::{Result, anyhow};
use include_dir::{Dir, include_dir};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

static SHIPPED: Dir = include_dir!("notebooks");
const BLANK: (&str, &[u8]) = ("my-game.ipynb", include_bytes!("blank.ipynb"));

/// The numbered notebooks, as a checkout has them.
fn shipped() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    let is_lesson = |name: &str| name.starts_with(|c: char| c.is_ascii_digit()) && name.ends_with(".ipynb");
    SHIPPED
        .files()
        .filter(move |file| is_lesson(&file.path().to_string_lossy()))
        .map(|file| (file.path(), file.contents()))
}

/// The same without the line that points at the checkout, and the blank one.
fn portable() -> Result<Vec<(&'static Path, Vec<u8>)>> {
    let without_path = |(name, bytes)| {
        let mut notebook = Notebook::parse(name, bytes)?;
        for (_, cell) in notebook.code_cells() {
            let source = notebook::text(&cell["source"]).unwrap_or_default();
            cell["source"] =
                source.split_inclusive('\n').filter(|line| !line.starts_with(":dep backsolve")).collect();
        }
        Ok((name, notebook.to_bytes()?))
    };
    shipped().chain([(Path::new(BLANK.0), BLANK.1)]).map(without_path).collect()
}

pub fn write(folder: &Path) -> Result<()> {
    let notebooks = folder.join("notebooks");
    let failed = |cause: io::Error| {
        anyhow!("Cannot write into {} ({cause}); choose a folder that you may write to.", notebooks.display())
    };
    std::fs::create_dir_all(&notebooks).map_err(failed)?;
    for (name, bytes) in portable()? {
        let path = notebooks.join(name);
        let mut draft = tempfile::Builder::new()
            .make_in(&notebooks, |draft| std::fs::File::create_new(draft))
            .map_err(failed)?;
        draft.write_all(&bytes).map_err(failed)?;
        match draft.persist_noclobber(&path) {
            Ok(_) => println!("Wrote {}", path.display()),
            Err(refusal) if refusal.error.kind() == io::ErrorKind::AlreadyExists => {
                println!("Kept your {}", path.display())
            }
            Err(refusal) => return Err(failed(refusal.error)),
        }
    }
    println!("Now go to {} and run `backsolve`.", folder.display());
    Ok(())
}

/// Trust goes by content, so this covers unchanged copies wherever they are, and nothing else.
pub fn trust(cache: &Cache) -> Result<()> {
    let scratch = cache.scratch(|_| true)?;
    let versions =
        shipped().map(|(_, bytes)| bytes.to_vec()).chain(portable()?.into_iter().map(|(_, bytes)| bytes));
    let write = |(index, bytes): (usize, Vec<u8>)| {
        let path = scratch.path().join(format!("{index}.ipynb"));
        cache::update(&path, bytes).map(|()| path)
    };
    crate::jupyter::trust(cache, &versions.enumerate().map(write).collect::<Result<Vec<PathBuf>>>()?)
}
