//! Numbers and lists as they appear in sentences, and escaping for markup.

use super::heed_stop;
use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `real` to at most this many significant digits, with an exponent only if it is very large or small.
pub(crate) fn rounded(real: f64, digits: usize) -> String {
    heed_stop();
    let real: f64 = format!("{real:.*e}", digits - 1).parse().unwrap_or(real);
    if real == 0.0 || (1e-5..1e15).contains(&real.abs()) { real.to_string() } else { format!("{real:e}") }
}

/// `1 move`, `2 moves`.
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// `1, 3 or 4`; a long list keeps its first items and says how many follow.
pub(crate) fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const SHOWN: usize = 10;
    let mut items = items.into_iter();
    let mut shown: Vec<_> = items.by_ref().take(SHOWN).map(|item| item.to_string()).collect();
    let more = items.count();
    if more > 0 {
        shown.push(format!("{} more", grouped(more)));
    }
    match shown.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}

/// The items with `separator` between them.
pub(crate) fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

/// Like [`joined`], with an ellipsis for the middle of a list longer than `most`.
pub(crate) fn abridged<T>(items: &[T], most: usize, separator: &str, show: impl Fn(&T) -> String) -> String {
    if items.len() <= most {
        return joined(items.iter().map(show), separator);
    }
    let tail = most / 3;
    let head = items[..most - tail].iter().map(&show);
    let tail = items[items.len() - tail..].iter().map(&show);
    joined(head.chain(["…".to_owned()]).chain(tail), separator)
}

/// At most `most` characters of `text`, then an ellipsis.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `text` with a full stop, unless it already ends as a sentence does.
pub(crate) fn stopped(text: &str) -> String {
    let stop = if text.ends_with(['.', '?', '!', '…']) { "" } else { "." };
    format!("{text}{stop}")
}

/// `Ann wins`. A name that may be a plural, as Toads is, gets words that suit one or many.
pub(crate) fn wins(name: &str) -> String {
    if name.ends_with('s') { format!("the winner is {name}") } else { format!("{name} wins") }
}

/// `text` made safe for HTML content and quoted attributes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
        // A line break would be lost, and could begin a line that evcxr takes as a command.
        .replace('\n', "&#10;")
        .replace('\r', "&#13;")
}

/// `text` with an invisible break in anything that evcxr would take for one of its markers.
pub(crate) fn defused(text: &str) -> String {
    text.replace("EVCXR_", "EVCXR\u{2060}_")
}
