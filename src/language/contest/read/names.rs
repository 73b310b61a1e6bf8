//! The names of players and stages: where they are given, and where a stage is called by one.

use super::numbers;
use crate::base::{Result, counted, listed};
use crate::contest::next::MOST_PLAYERS;
use crate::language::clause::Clause;
use crate::language::contest::script::{Script, StageRule};
use crate::language::doubts::skeleton;
use crate::language::evaluation::Vocabulary;
use crate::language::syntax::Expression;

pub(super) fn is_same(name: &str, other: &str) -> bool {
    skeleton(name).replace('’', "'") == skeleton(other).replace('’', "'")
}

pub(super) fn player_names(list: &Clause) -> Result<Vec<String>> {
    let mut parts = list.split(',');
    if let Some((but_one, last)) = parts.last().and_then(|last| last.split_at_word("and")) {
        parts.pop();
        parts.extend((!but_one.is_empty()).then_some(but_one).into_iter().chain([last]));
    }
    let mut names: Vec<String> = Vec::new();
    for part in parts {
        let name = part.unquoted();
        if name.is_empty() || names.len() == MOST_PLAYERS || names.iter().any(|known| is_same(known, &name)) {
            return Err(part.mistake(
                "each player needs a name of their own; list up to 1,000, as in `players Ann, Bo`",
            ));
        }
        names.push(name);
    }
    Ok(names)
}

/// A heading's name, and the clauses that name its arguments.
pub(super) fn split_heading(heading: &Clause) -> (Clause, Vec<Clause>) {
    let head = heading.split_once(':').map_or(heading.clone(), |(head, _)| head);
    match head.split_at_brackets() {
        Some((name, inside)) if inside.is_empty() => (name, Vec::new()),
        Some((name, inside)) => (name, inside.split(',')),
        None => (head, Vec::new()),
    }
}

/// A stage with no body yet. Earlier lines may lead to it, and their mistakes are reported first.
pub(super) fn outlined(heading: &Clause) -> StageRule {
    let (name, arguments) = split_heading(heading);
    let arguments = arguments.iter().map(Clause::unquoted).collect();
    StageRule { heading: heading.clone(), name: name.unquoted(), arguments, slots: 0, body: Vec::new() }
}

impl Script {
    /// The stage that `turn(1, 2)` names, and its arguments.
    pub(in crate::language::contest) fn call(
        &self,
        call: &Clause,
        vocabulary: Vocabulary,
    ) -> Result<(usize, Vec<Expression>)> {
        let (name, arguments) = call.split_at_brackets().unwrap_or((call.clone(), call.from(call.span.end)));
        let find = |name: &Clause| {
            (1..self.stages.len()).find(|&stage| is_same(&self.stages[stage].name, &name.unquoted()))
        };
        let Some(stage) = find(&name).or_else(|| find(&name.after("to")?)) else {
            let cure = match listed(self.stages.iter().skip(1).map(|stage| &stage.name), "or") {
                known if known.is_empty() => {
                    "state one on a line with no indent, as in `turn(n):`".to_owned()
                }
                known => {
                    format!("use {known}, with its numbers in brackets, or state a new one as in `turn(n):`")
                }
            };
            return Err(call.complaint(format!("is not a stage; {cure}")));
        };
        let numbers = numbers(&arguments, vocabulary)?;
        let StageRule { name, arguments, .. } = &self.stages[stage];
        if numbers.len() != arguments.len() {
            let given = counted(numbers.len(), "number");
            return Err(
                call.complaint(format!("has {given}; give one for each of {name}({})", arguments.join(", ")))
            );
        }
        Ok((stage, numbers))
    }
}
