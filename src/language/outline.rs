//! What every text has, whatever its kind: lines, a title and parameters.

use super::clause::Clause;
use super::evaluation::Vocabulary;
use super::exact::Exact;
use super::free::Variable;
use super::parser::{Origin, Parser};
use super::places::typed_place;
use super::tokens::Line;
use crate::base::{Result, bail, clipped, grouped, joined, listed};

const MOST_CHARACTERS: usize = 20_000;

/// A `let` whose value depends on no position.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: String,
    pub value: Exact,
    /// The least value, the greatest and the step, for a slider.
    pub(super) range: Option<[Exact; 3]>,
    /// Where the value is typed.
    pub(super) typed: Clause,
}

pub(crate) struct Outline {
    pub text: String,
    pub title: Option<String>,
    pub parameters: Vec<Parameter>,
    /// The parameters that `for every` names.
    pub(super) free: Vec<Clause>,
    /// What follows `players`, which makes the text a contest.
    pub(super) players: Option<Clause>,
    /// All the other clauses.
    pub(super) body: Vec<Clause>,
}

impl Outline {
    pub fn read(text: &str) -> Result<Self> {
        refuse_long(text)?;
        let mut lines = Vec::from_iter(
            raw_lines(text).iter().enumerate().map(|(index, (_, raw))| Line::numbered(index, raw)),
        );
        lines.retain(|line| !line.whole().is_empty());
        // The first line may follow an opening quote, and so has no indent of its own.
        if let [first, rest @ ..] = &mut lines[..] {
            first.indent = rest.iter().map(|line| line.indent).min().unwrap_or(0);
        }
        let mut outline = Self {
            text: text.to_owned(),
            title: None,
            parameters: Vec::new(),
            free: Vec::new(),
            players: None,
            body: Vec::new(),
        };
        let mut others = Vec::new();
        for clause in lines.iter().flat_map(|line| line.whole().statements()) {
            let is_option = clause.line.indent > lines[0].indent && clause.find(':').is_some();
            if is_option {
                others.push(clause);
            } else if let Some(title) = clause.heading("title") {
                if outline.title.replace(title.unquoted()).is_some() {
                    return Err(clause.mistake("this is a second title; keep one"));
                }
            } else if let Some(players) = clause.heading("players").or_else(|| lone_player(&clause)) {
                if outline.players.replace(players).is_some() {
                    return Err(clause.mistake("the players are named twice; name them all on one line"));
                }
            } else if let Some(names) = clause.after("for").and_then(|rest| rest.heading("every")) {
                for piece in names.split(',') {
                    let pair =
                        piece.split_at_word("and").map_or(vec![piece], |pair| <[_; 2]>::from(pair).into());
                    outline.free.extend(pair.into_iter().filter(|name| !name.is_empty()));
                }
            } else {
                others.push(clause);
            }
        }
        if let Some(name) = outline.free.first().filter(|_| outline.players.is_some()) {
            return Err(name.mistake("only moves can be proved for every value; take this line out"));
        }
        outline.take_parameters(others)?;
        Ok(outline)
    }

    /// In a contest, a `let` that is indented, uses a choice or is changed later is a step of play.
    fn take_parameters(&mut self, clauses: Vec<Clause>) -> Result<()> {
        let margin = clauses.iter().map(|clause| clause.line.indent).min().unwrap_or(0);
        let is_stage = |clause: &Clause| clause.line.indent == margin && clause.is_stage_heading();
        let opening = &clauses[..clauses.iter().position(is_stage).unwrap_or(clauses.len())];
        let declared = Vec::from_iter(opening.iter().flat_map(Clause::declared_names));
        for clause in &clauses {
            let is_contest = self.players.is_some();
            let Some(rest) = clause.heading("let").filter(|_| !is_contest || clause.line.indent == margin)
            else {
                self.body.push(clause.clone());
                continue;
            };
            let (name, value) = rest.definition()?;
            let has_range = value.split_at_word("from").is_some();
            let is_changed = declared.iter().filter(|other| **other == name).count() > 1;
            match self.parameter(name, &value) {
                Ok(parameter) if has_range || !is_changed => self.parameters.push(parameter),
                _ if is_contest && !has_range => self.body.push(clause.clone()),
                result => self.parameters.push(result?),
            }
        }
        Ok(())
    }

    fn parameter(&self, name: String, value: &Clause) -> Result<Parameter> {
        if self.parameters.iter().any(|known| known.name == name) {
            return Err(value
                .mistake(format!("`{name}` has a value already; keep one `let`, or choose another name")));
        }
        let vocabulary = self.vocabulary();
        let (expression, range) = Parser::new(&value.line, value.span, vocabulary.names(), Origin::Typed)?
            .all(|parser| {
                let expression = parser.number()?;
                Ok((expression, parser.take_words("from").then(|| parser.steps()).transpose()?))
            })?;
        let constant = |expression| vocabulary.constant(&value.line, expression);
        let typed = value.part(expression.span);
        let range = match range {
            Some([least, most, step]) => Some([constant(least)?, constant(most)?, constant(step)?]),
            None => None,
        };
        if range.as_ref().is_some_and(|[least, most, step]| least > most || *step <= Exact::Whole(0)) {
            return Err(value.mistake("this range is empty; put the smaller end first, with a step above 0"));
        }
        Ok(Parameter { name, value: constant(expression)?, range, typed })
    }

    pub(super) fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary { parameters: &self.parameters, slots: &[], stage: None }
    }

    pub(super) fn parameter_named(&self, name: &str) -> Result<&Parameter> {
        let Some(parameter) = self.parameters.iter().find(|known| known.name == name.trim()) else {
            let name = clipped(name, 40);
            if self.parameters.is_empty() {
                bail!("The rules have no parameter; add a line such as `let {name} = 3`.");
            }
            let known = listed(self.parameters.iter().map(|known| &known.name), "or");
            bail!("The rules have no parameter \"{name}\"; use {known}.");
        };
        Ok(parameter)
    }

    /// The text with another value after one `let`. What is shown and stored then says what was solved.
    pub(super) fn with_value(&self, name: &str, value: &Exact) -> Result<String> {
        let typed = &self.parameter_named(name)?.typed;
        let place = typed_place(&self.text, typed.line.index, typed.span).unwrap_or_default();
        Ok(format!("{}{value}{}", &self.text[..place.start], &self.text[place.end..]))
    }

    pub(super) fn largest_number(&self) -> i128 {
        let code = uncommented(&self.text).replace('_', "");
        let typed = code.split(|character: char| !character.is_ascii_digit()).flat_map(str::parse);
        typed.chain(self.parameters.iter().filter_map(|parameter| parameter.value.whole())).max().unwrap_or(0)
    }

    /// Such as "Here most is 3", if there are parameters that are not part of a position.
    pub(super) fn parameters_in_words(&self, variables: &[Variable]) -> Option<String> {
        let values =
            Vec::from_iter(self.parameters.iter().filter_map(|Parameter { name, value, typed, .. }| {
                let value = match variables.iter().find(|variable| variable.name == *name) {
                    Some(Variable { start: Some(_), .. }) => return None,
                    Some(_) => typed.text(),
                    None => value.to_string(),
                };
                Some(format!("{name} is {}", clipped(&value.replace('-', "−"), 40)))
            }));
        (!values.is_empty()).then(|| format!("Here {}", listed(values, "and")))
    }
}

/// The name after `player`, unless that begins `player(i) chooses`.
fn lone_player(clause: &Clause) -> Option<Clause> {
    let is_choice = clause.split_at_word("chooses").is_some() || clause.split_at_word("choose").is_some();
    let is_step = is_choice || clause.find(':').is_some() || clause.find('(').is_some();
    clause.heading("player").filter(|_| !is_step)
}

/// Each line from the first that has any ink, with its offset in the text.
pub(super) fn raw_lines(text: &str) -> Vec<(usize, &str)> {
    let is_break = |character| matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut lines = Vec::new();
    let mut offset = text.len() - text.trim_start().len();
    for line in text[offset..].split_inclusive(is_break) {
        let ends_a_break = line == "\n" && text[..offset].ends_with('\r');
        if !ends_a_break {
            lines.push((offset, line.trim_end_matches(is_break)));
        }
        offset += line.len();
    }
    lines
}

/// The text on one line, without its comments.
pub(crate) fn uncommented(text: &str) -> String {
    joined(raw_lines(text).iter().map(|(_, line)| line.split('#').next().unwrap_or_default()), " ")
}

pub(super) fn refuse_long(text: &str) -> Result<()> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        bail!("The text is longer than the limit of {} characters; shorten it.", grouped(MOST_CHARACTERS));
    }
    Ok(())
}
