//! The library's side of the playground: what it says to the page about a text, a reply at a time.
//!
//! `page` holds the page, `examples` its menu, and the launcher's `playground` puts them into one file.

mod exports;

use crate::base::Error;
use crate::contest::{contest_in, is_gambits};
use crate::language::outline::Outline;
use crate::language::places::marked_place;
use crate::language::rules::Rules;
use crate::view::report::Report;
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Reply {
    /// The text is cut into `pieces` so that every second one is a slider's value.
    Outline {
        pieces: Vec<String>,
        sliders: Vec<Knob>,
    },
    /// The `place` is in UTF-16 units, as a browser counts.
    Mistake {
        message: String,
        place: Option<[usize; 2]>,
    },
    /// All but the theorem, whose place is kept by an element of the class `awaited`.
    Report {
        markup: String,
    },
    Theorem {
        markup: String,
    },
    Panic {
        cause: String,
    },
}

#[derive(Serialize)]
struct Knob {
    name: String,
    values: Vec<String>,
    nearest: usize,
}

/// What is left to do about a text.
enum Work {
    Outline(String),
    Report(String),
    Theorem(Report),
}

impl Work {
    /// The next reply, and what is left after it.
    fn advance(self) -> (Option<Reply>, Option<Self>) {
        match self {
            Self::Outline(text) => (Some(outline(&text)), Some(Self::Report(text))),
            Self::Report(text) => match report(&text) {
                Ok(report) => {
                    (Some(Reply::Report { markup: report.ahead_of_theorem() }), Some(Self::Theorem(report)))
                }
                Err(error) => (Some(mistake(&text, &error)), None),
            },
            Self::Theorem(report) => (report.theorem().map(|markup| Reply::Theorem { markup }), None),
        }
    }
}

fn report(text: &str) -> Result<Report, Error> {
    if is_gambits(text) { Report::of_tree(&contest_in(text)?) } else { Report::of_rules(&Rules::new(text)) }
}

/// This comes before any solving, so that a slider can bring back a game that has become too large.
fn outline(text: &str) -> Reply {
    let (mut pieces, mut sliders, mut cut) = (Vec::new(), Vec::new(), 0);
    for slider in Outline::read(text).map(|outline| outline.sliders()).unwrap_or_default() {
        pieces.extend([&text[cut..slider.place.start], &text[slider.place.clone()]].map(str::to_owned));
        cut = slider.place.end;
        sliders.push(Knob { name: slider.name, values: slider.values, nearest: slider.nearest });
    }
    pieces.push(text[cut..].to_owned());
    Reply::Outline { pieces, sliders }
}

fn mistake(text: &str, error: &Error) -> Reply {
    let units_before = |offset: usize| text[..offset].encode_utf16().count();
    let place = marked_place(text, error).map(|place| [place.start, place.end].map(units_before));
    let whole = error.to_string();
    // The lines after the first quote the place, which the page marks for itself.
    let message = if place.is_some() { whole.lines().next().unwrap_or_default() } else { &whole };
    Reply::Mistake { message: message.to_owned(), place }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str) -> String {
        let Reply::Mistake { place: Some([start, end]), .. } = mistake(text, &report(text).err().unwrap())
        else {
            panic!("nothing is marked in {text}")
        };
        String::from_utf16(&Vec::from_iter(text.encode_utf16())[start..end]).unwrap()
    }

    #[test]
    fn a_mistake_is_marked_where_it_was_typed() {
        assert_eq!(marked("\n\n# 🎲\n\t n → n − k² \u{200b}if k ? 1"), "?");
        assert_eq!(marked("players Ann, Bo\r\nAnn chooses\r\n\tgo on: Zoë chooses k from 1 to 2"), "Zoë");
        assert_eq!(marked(&format!("n -> n - 1 if {} n $ 2", "n > 0 and ".repeat(9))), "$");
        assert_eq!(marked("players Ann\nAnn chooses k from 0 to 2\npay 1 + 6/k"), "6/k");
        assert_eq!(marked("n -> n -  # unfinished"), "");
    }

    #[test]
    fn a_slider_changes_its_value_and_nothing_else() {
        let text = "\tlet δ = 2/3 from 0.5 to 1 by 0.25; let size = 3² from 0 to 10^6 # keep\nlet fixed = 1\nplayers A";
        let Reply::Outline { pieces, sliders } = outline(text) else { unreachable!() };
        assert_eq!((pieces.concat(), &pieces[1][..], &pieces[3][..]), (text.to_owned(), "2/3", "3²"));
        assert_eq!((&sliders[0].values.join(" ")[..], sliders[0].nearest), ("0.5 0.75 1", 0));
        assert_eq!((sliders.len(), sliders[1].values.len(), &sliders[1].values[1][..]), (2, 1001, "1000"));
    }
}
