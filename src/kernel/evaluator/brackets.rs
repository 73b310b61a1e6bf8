//! Whether a cell's brackets and quotes are closed.
//!
//! The compiler would match a stray bracket against the code that evcxr puts round the cell.

use crate::source::Source;
use ra_ap_syntax::SyntaxKind;
use serde_json::{Value, json};

const PAIRS: [(&str, &str); 3] = [("(", ")"), ("[", "]"), ("{", "}")];

pub enum Balance {
    Closed,
    /// The offsets and closing marks of what is still open, outermost first.
    Open(Vec<(usize, &'static str)>),
    /// A closing bracket at this offset matches nothing.
    Stray(usize),
}

pub fn balance(source: &Source) -> Balance {
    let mut open = Vec::new();
    for (offset, token) in source.tokens() {
        let text = token.text();
        if let Some(&(_, closer)) = PAIRS.iter().find(|(opener, _)| *opener == text) {
            open.push((offset, closer));
        } else if PAIRS.iter().any(|(_, closer)| *closer == text) {
            match open.last() {
                Some(&(_, closer)) if closer == text => drop(open.pop()),
                // It closes an outer bracket, so the fault is the inner one that was left open.
                Some(_) if open.iter().any(|&(_, closer)| closer == text) => return Balance::Open(open),
                _ => return Balance::Stray(offset),
            }
        } else if offset + text.len() > source.text.len() + 1 {
            // Only an unclosed string or comment swallows what follows the cell.
            open.push((offset, if token.kind() == SyntaxKind::COMMENT { "*/" } else { "\"" }));
        }
    }
    if open.is_empty() { Balance::Closed } else { Balance::Open(open) }
}

/// The reply to Jupyter's `is_complete_request`.
pub fn completeness(code: &str) -> Value {
    let source = Source::parse(code);
    let goes_on = source.syntax_errors().any(|offset| offset >= source.code_end()) && {
        let last = source.tokens().filter(|(_, token)| !token.kind().is_trivia()).last();
        last.is_some_and(|(_, token)| token.kind().is_punct() && !")]}?;".contains(token.text()))
    };
    match balance(&source) {
        Balance::Open(open) => json!({ "status": "incomplete", "indent": "    ".repeat(open.len()) }),
        Balance::Closed if goes_on => json!({ "status": "incomplete", "indent": "    " }),
        Balance::Closed if source.syntax_errors().next().is_none() => json!({ "status": "complete" }),
        Balance::Closed | Balance::Stray(_) => json!({ "status": "invalid" }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unfinished_code_is_told_from_finished_and_from_wrong() {
        for (status, cells) in [
            (
                "complete",
                &["1 + 1", "let c = '(';", ":vars", "", "f(\")\") // (", "fn f<'a>(x: &'a u8) {}"][..],
            ),
            ("incomplete", &["fn f() {", "race(50,", "let s = \"open", "/* open", "1 +", "let x =", "game."]),
            ("invalid", &["1)", "}", "let = 3;"]),
        ] {
            for cell in cells {
                assert_eq!(completeness(cell)["status"], status, "{cell}");
            }
        }
    }
}
