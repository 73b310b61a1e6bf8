//! Slips that show in a cell's text, and of which the compiler would say nothing or the wrong thing.

use crate::brackets::{Balance, balance};
use crate::compile_errors::KIND;
use crate::excerpt;
use crate::messages::Failure;
use crate::source::Source;
use ra_ap_syntax::{SyntaxKind, SyntaxToken};
use std::ops::Range;

/// Where it is, and its cause and cure.
pub type Slip = (Range<usize>, String);

pub fn failure(source: &Source, (range, cause): Slip) -> Failure {
    let mut failure = Failure::new(KIND, cause);
    failure.lines.extend(excerpt::marked_at(source, range));
    failure
}

pub fn find(source: &Source) -> Option<Slip> {
    let tokens: Vec<_> = source.tokens().filter(|(_, token)| !token.kind().is_trivia()).collect();
    let at_token = |index: usize| {
        let (offset, token) = &tokens[index];
        let before = index.checked_sub(1).map_or("", |index| tokens[index].1.text());
        let after = |steps: usize| tokens.get(index + steps).map_or("", |(_, token)| token.text());
        let cause = match token.text() {
            "mod" if !matches!(after(2), "{" | ";") => "Rust has no `mod` for a remainder; write `%`.",
            "stdin" if (after(1), after(2)) == ("(", ")") && !matches!(before, "." | "fn") => {
                "A notebook has no keyboard to read from; put the value in a `let`, or use `play()` to play a game."
            }
            _ => return wrong_quotes(source, *offset, token, before),
        };
        Some((*offset..offset + token.text().len(), cause.to_owned()))
    };
    (0..tokens.len()).find_map(at_token).or_else(|| unbalanced(source))
}

/// Text between single or curly quotes, if `token` opens it.
fn wrong_quotes(source: &Source, offset: usize, token: &SyntaxToken, before: &str) -> Option<Slip> {
    let mut line = source.text[offset..].lines().next()?.chars();
    let opener = line.next().filter(|opener| "'‘“".contains(*opener))?;
    let (text, _) = line.as_str().split_once(if opener == '“' { ['”', '"'] } else { ['\'', '’'] })?;
    let is_character = opener == '\'' && (text.chars().count() == 1 || text.starts_with('\\'));
    let is_lifetime = token.kind() == SyntaxKind::LIFETIME_IDENT
        && (source.syntax_errors().next().is_none() || matches!(before, "&" | "<" | "break" | "continue"));
    let cause = format!("Text goes between straight double quotes; write `\"{text}\"`.");
    (!is_character && !is_lifetime).then(|| (offset..offset + opener.len_utf8(), cause))
}

fn unbalanced(source: &Source) -> Option<Slip> {
    let (offset, cause) = match balance(source) {
        Balance::Closed => return None,
        Balance::Stray(offset) => {
            (offset, "This bracket closes nothing; remove it, or open it earlier.".to_owned())
        }
        Balance::Open(open) => {
            let &(offset, closer) = open.last()?;
            (offset, format!("This is never closed; add the missing `{closer}`."))
        }
    };
    Some((offset..offset + 1, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slip_is_named_and_sound_code_passes() {
        for (cell, cure) in [
            ("read_csv('class.csv')", "`\"class.csv\"`"),
            ("game.players(['Ann', 'Bo'])", "`\"Ann\"`"),
            ("game.named('Race to 50 (easy)')", "`\"Race to 50 (easy)\"`"),
            ("Rules::new(“n -> n - 1”)", "`\"n -> n - 1\"`"),
            ("println!('a b');", "`\"a b\"`"),
            ("x mod 4", "`%`"),
            ("if (a + b) mod n == 0 { 1 } else { 2 }", "`%`"),
            ("std::io::stdin().read_line(&mut line)?;", "`play()`"),
            ("fn ask() { for line in stdin().lines() {} }", "`play()`"),
            ("let n = (3 + 4;", "missing `)`"),
        ] {
            assert!(find(&Source::parse(cell)).is_some_and(|(_, cause)| cause.contains(cure)), "{cell}");
        }
        for cell in [
            "fn f<'a, 'b>(x: &'a u8, y: &'b u8) {}",
            "['x', '\\'', '\\n', 'é']",
            "'outer: loop { break 'outer; }",
            "pub mod rules { }",
            "Rules::new(\"n mod 4 = 0, 'stdin()'\") // it's 'so'",
            "child.stdin()",
        ] {
            assert_eq!(find(&Source::parse(cell)), None, "{cell}");
        }
    }
}
