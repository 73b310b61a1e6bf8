//! Names as Gambit takes them: printable ASCII with single spaces, and no two alike.

use crate::base::joined;
use std::collections::HashMap;

/// The text in quotes. Any other letter is written by its number, as in HTML: ë is `&#235;`.
pub(super) fn quoted(text: &str) -> String {
    let text = joined(text.split_whitespace(), " ");
    let letter = |(place, letter): (usize, char)| match letter {
        '"' => "\\\"".to_owned(),
        // Gambit cannot read a backslash before the closing quote, even if it is doubled.
        ' '..='~' if letter != '\\' && !text[place..].starts_with("&#") => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    format!("\"{}\"", String::from_iter(text.char_indices().map(letter)))
}

/// Puts back the letters that [`quoted`] wrote by number.
pub(super) fn spelt_out(text: &str) -> String {
    let mut pieces = text.split("&#");
    let first = pieces.next().unwrap_or_default().to_owned();
    let with_letter = |piece: &str| {
        let (number, rest) = piece.split_once(';')?;
        Some(format!("{}{rest}", char::from_u32(number.parse().ok()?)?))
    };
    pieces.fold(first, |text, piece| text + &with_letter(piece).unwrap_or_else(|| format!("&#{piece}")))
}

/// How often each name has been asked for.
#[derive(Default)]
pub(super) struct Labels(HashMap<String, usize>);

impl Labels {
    /// The name in quotes, with a number after it if it is taken. Any number may be empty.
    pub fn unique(&mut self, name: &str) -> String {
        let mut label = quoted(name);
        while !name.trim().is_empty() {
            let uses = self.0.entry(label.clone()).or_default();
            *uses += 1;
            if *uses == 1 {
                break;
            }
            label = format!("{} ({uses})\"", &label[..label.len() - 1]);
        }
        label
    }
}
