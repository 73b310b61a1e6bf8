//! Lists as R prints them and as the OEIS stores them, which put other things round their terms.

use super::line::{fault_at, is_digits};
use crate::base::Result;

/// Cuts each line down to its terms. Returns the first index, if the lines are such a printout.
pub(super) fn unwrap(lines: &mut [&str]) -> Result<Option<u64>> {
    // The links that follow the terms on an entry's page.
    if let Some(index) = lines.iter().position(|line| line.contains("(list;") || line.contains("(list ;")) {
        let (terms, links) = lines[index].split_once("(list").unwrap_or_default();
        lines[index] = terms;
        let mut is_open = !links.contains(')');
        for line in &mut lines[index + 1..] {
            if is_open {
                is_open = !line.contains(')');
                *line = line.split_once(')').map_or("", |(_, rest)| rest);
            }
        }
    }
    if lines.iter().any(|line| oeis_field(line).is_some_and(|(letter, _)| letter == 'S')) {
        return oeis_entry(lines).map(Some);
    }
    r_vector(lines)
}

/// The letter and the content of a line such as `%S A000201 1,3,4,`.
fn oeis_field(line: &str) -> Option<(char, &str)> {
    let mut characters = line.trim_start().strip_prefix('%')?.chars();
    let letter = characters.next()?;
    let content = characters.as_str().strip_prefix(' ')?.trim_start();
    let after_name =
        content.strip_prefix('A').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    Some((letter, after_name.unwrap_or(content)))
}

fn oeis_entry(lines: &mut [&str]) -> Result<u64> {
    let mut first_index = 1;
    let mut has_terms = false;
    for (number, line) in (1..).zip(lines) {
        let field = oeis_field(line);
        *line = "";
        match field {
            Some(('S', _)) if has_terms => {
                return Err(fault_at(number, "A second entry begins here; paste one at a time."));
            }
            Some(('S' | 'T' | 'U', terms)) => {
                has_terms = true;
                *line = terms;
            }
            Some(('V', _)) => {
                return Err(fault_at(
                    number,
                    "This entry has negative terms; give only whole numbers from 0 up.",
                ));
            }
            Some(('O', offsets)) => {
                let offset = offsets.split(',').next().unwrap_or_default().trim();
                let unusable =
                    |_| fault_at(number, "The offset is not a whole number from 0 up; take this line out.");
                first_index = offset.parse().map_err(unusable)?;
            }
            _ => {}
        }
    }
    Ok(first_index)
}

/// The index and the terms of a line such as `[12] 19 21`, with or without knitr's comment marks.
fn r_line(line: &str) -> Option<(u64, &str)> {
    let line = line.trim_start().trim_start_matches("##").trim_start_matches("#>").trim_start();
    let (index, terms) = line.strip_prefix('[')?.split_once("] ")?;
    let begins_a_term = terms.trim_start().starts_with(|c: char| c.is_alphanumeric() || "-\"".contains(c));
    (is_digits(index) && begins_a_term).then_some((index.parse().ok()?, terms))
}

fn r_vector(lines: &mut [&str]) -> Result<Option<u64>> {
    let Some((first_index, _)) = lines.iter().find_map(|line| r_line(line)) else { return Ok(None) };
    let mut next_index = first_index;
    for (number, line) in (1..).zip(lines) {
        let bare = line.trim();
        match r_line(line) {
            Some((index, terms)) if index == next_index => {
                next_index = next_index.saturating_add(terms.split_whitespace().count() as u64);
                *line = terms;
            }
            None if bare.is_empty() || bare.starts_with(['>', '#', '`']) => *line = "",
            _ => {
                let cure = "paste one whole vector as R printed it";
                return Err(fault_at(
                    number,
                    format!("The lines before this one lead up to [{next_index}]; {cure}."),
                ));
            }
        }
    }
    Ok(Some(first_index))
}
