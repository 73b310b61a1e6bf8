//! Rules and moves in words.

use super::rulebook::{MoveRule, Rulebook};
use super::term::Summand;
use crate::base::{joined, listed};
use std::fmt::Display;

/// One thing that the rules say, with no closing stop, and the cases or steps that it leads to.
pub(crate) struct Bullet {
    pub words: String,
    pub cases: Vec<Bullet>,
}

impl Bullet {
    pub fn plain(words: String) -> Self {
        Self { words, cases: Vec::new() }
    }

    /// As an item of a list, with its cases to go under it.
    pub fn sentence(&self) -> String {
        capitalised(&self.words) + if self.cases.is_empty() { "." } else { ":" }
    }

    fn in_one_line(&self) -> String {
        match &self.cases[..] {
            [] => self.words.clone(),
            cases => format!("{} ({})", self.words, joined(cases.iter().map(Self::in_one_line), "; ")),
        }
    }
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn in_one_paragraph(points: &[Bullet]) -> String {
    joined(points.iter().map(|point| capitalised(&point.in_one_line()) + "."), " ")
}

/// `7`, or `(3, 5)`.
pub(crate) fn position_label(position: &[impl Display]) -> String {
    match position {
        [only] => only.to_string(),
        _ => format!("({})", joined(position, ", ")),
    }
}

/// Typed text with the signs of print.
pub(crate) fn typeset(typed: &str) -> String {
    let signs = [("<=", "≤"), (">=", "≥"), ("!=", "≠"), ("==", "="), ("-", "−"), ("**", "^"), ("*", " × ")];
    let text =
        signs.into_iter().fold(typed.to_owned(), |text, (plain, printed)| text.replace(plain, printed));
    let pieces = text.split_inclusive(|character: char| !character.is_alphanumeric() && character != '_');
    let lettered = pieces.map(|piece| match piece.strip_prefix("phi") {
        Some(rest) if !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_') => {
            format!("φ{rest}")
        }
        _ => piece.to_owned(),
    });
    joined(lettered.collect::<String>().split_whitespace(), " ")
}

/// The rules as they were understood, a sentence for each.
pub(crate) fn rules_in_words(book: &Rulebook) -> Vec<Bullet> {
    let mut positions = match &book.names[..] {
        _ if book.splits => "A position is any number of heaps, and a move changes one of them".to_owned(),
        [name] => format!("A position is a whole number {name}, from 0 up"),
        names => format!("A position is {}, in whole numbers from 0 up", position_label(names)),
    };
    if !book.typed_allowed.is_empty() {
        positions +=
            &format!(", where {}", joined(book.typed_allowed.iter().map(|typed| typeset(typed)), "; and "));
    }
    let mut sentences = vec![positions];
    sentences.extend(book.moves.iter().map(|line| move_in_words(line, book.splits)));
    let result = |is_win: bool| if is_win == book.misere { "loses" } else { "wins" };
    for (index, ending) in book.endings.iter().enumerate() {
        let opening = if index == 0 { "If" } else { "Otherwise, if" };
        let condition = typeset(&ending.typed);
        sentences
            .push(format!("{opening} {condition}, the game is over and the mover {}", result(ending.is_win)));
    }
    if sentences.iter().any(|sentence| sentence.contains(['/', '÷'])) {
        sentences.push("Division rounds down".to_owned());
    }
    if book.splits {
        sentences.push("A heap of 0 is no heap".to_owned());
    }
    if book.moves.iter().any(MoveRule::must_change) {
        sentences.push("A choice that changes nothing is not a move".to_owned());
    }
    sentences.push(format!("A player with no move {}", result(false)));
    sentences.extend(book.outline.parameters_in_words(&book.variables));
    sentences.into_iter().map(Bullet::plain).collect()
}

fn move_in_words(line: &MoveRule, splits: bool) -> String {
    let (position, choices) = line.names.split_at(line.targets.len());
    let targets = typeset(&line.typed_targets);
    let to = if position.len() == 1 || splits { targets } else { format!("({targets})") };
    let condition = line.typed_condition.as_deref().map(typeset);
    let proviso = match (listed(choices, "and").as_str(), condition) {
        ("", None) => String::new(),
        ("", Some(condition)) => format!(", if {condition}"),
        (choices, None) => format!(", for any {choices} from 0 up"),
        (choices, Some(condition)) => format!(", for any {choices} with {condition}"),
    };
    if splits {
        return format!("A heap of {} may become {to}{proviso}", position[0]);
    }
    format!("From {} you may move to {to}{proviso}", position_label(position))
}

/// What a line did to a position: "take 3 from a", "add 2", "set a to 4".
pub(super) fn move_name(book: &Rulebook, line: &MoveRule, from: &[u64], to: &[u64]) -> String {
    // Each deed is its words before and after the names that it is done to.
    let mut deeds: Vec<([String; 2], Vec<&str>)> = Vec::new();
    for index in (0..from.len()).filter(|&index| from[index] != to[index]) {
        let is_shift = line.targets[index].parts.contains(&(1, Summand::Letter(index)));
        let amount = from[index].abs_diff(to[index]);
        let (verb, preposition) = if to[index] < from[index] { ("take", "from") } else { ("add", "to") };
        let deed = match (is_shift, from.len()) {
            (true, 1) => return format!("{verb} {amount}"),
            (true, _) => [format!("{verb} {amount} {preposition} "), String::new()],
            (false, _) => ["set ".to_owned(), format!(" to {}", to[index])],
        };
        match deeds.iter_mut().find(|(known, _)| *known == deed) {
            Some((_, names)) => names.push(&book.names[index]),
            None => deeds.push((deed, vec![&book.names[index]])),
        }
    }
    if deeds.is_empty() {
        return "pass".to_owned();
    }
    joined(
        deeds.iter().map(|([before, after], names)| format!("{before}{}{after}", listed(names, "and"))),
        ", ",
    )
}
