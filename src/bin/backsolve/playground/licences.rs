//! The licences of what the playground's page holds.

use super::webassembly::Package;
use anyhow::Result;
use std::collections::BTreeMap;
use std::fs;

const OWN: &str = include_str!("../../../../LICENSE-MIT");

/// Each text once, under the names of all that it covers.
pub fn gather(packages: &[Package], font_licence: &str) -> Result<String> {
    let mut covered = BTreeMap::<String, Vec<String>>::new();
    for package in packages.iter().filter(|package| package.source.is_some()) {
        covered.entry(text_of(package)?).or_default().push(format!("{} {}", package.name, package.version));
    }
    let first = [
        ("backsolve".to_owned(), OWN.to_owned()),
        ("Liberation Sans".to_owned(), font_licence.to_owned()),
        ("Rust's standard library".to_owned(), mit("The Rust Project Contributors")),
    ];
    let sections = first.into_iter().chain(covered.into_iter().map(|(text, names)| (names.join(", "), text)));
    Ok(sections.map(|(names, text)| format!("== {names} ==\n\n{}\n\n", text.trim())).collect())
}

/// Where a package offers a choice of licences, the MIT licence is taken.
fn text_of(package: &Package) -> Result<String> {
    let terms = package.license.as_deref().unwrap_or_default();
    let is_mit_enough = terms.contains("MIT") && !terms.contains(" AND ");
    let mut texts = BTreeMap::new();
    for entry in fs::read_dir(package.manifest_path.with_file_name(""))? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name().to_ascii_uppercase()))?;
        let name = name.to_string_lossy().into_owned();
        let is_notice = ["LICEN", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start));
        if is_notice && path.is_file() && !(is_mit_enough && name.contains("APACHE")) {
            texts.insert(name, fs::read_to_string(path)?);
        }
    }
    if texts.is_empty() {
        // Some packages are published without the file.
        let holders = format!("the authors of {}. {}", package.name, package.authors.join(", "));
        return Ok(if is_mit_enough { mit(&holders) } else { format!("{terms}, by {holders}") });
    }
    Ok(Vec::from_iter(texts.into_values()).join("\n"))
}

fn mit(holders: &str) -> String {
    let terms = OWN.find("Permission is").unwrap_or_default();
    format!("Copyright (c) {holders}\n\n{}", &OWN[terms..])
}
