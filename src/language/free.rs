//! `for every`: parameters that become numbers of the position, and those that follow them.

use super::meaning::{Context, Interpreter};
use super::outline::{Outline, Parameter};
use super::parser::{Origin, Parser};
use super::rulebook::Rulebook;
use super::syntax::{Expression, Syntax};
use super::term::{Letter, Term};
use crate::base::{Result, listed};

/// A parameter whose value depends on the position.
#[derive(Clone)]
pub(super) struct Variable {
    pub name: String,
    pub term: Term,
    /// If it is a number of the position itself: its least value, and the one after its `let`.
    pub start: Option<[u64; 2]>,
}

/// The free parameters, as the letters from `first`, and then those that are worked out from them.
pub(super) fn variables(outline: &Outline, first: Letter) -> Result<Vec<Variable>> {
    let mut variables: Vec<Variable> = Vec::new();
    if outline.free.is_empty() {
        return Ok(variables);
    }
    for clause in &outline.free {
        let name = clause.name()?;
        let Some(parameter) = outline.parameters.iter().find(|parameter| parameter.name == name) else {
            return Err(clause.complaint(format!("has no `let`; add a line such as `let {name} = 3`")));
        };
        let Some(start) = least_and_value(parameter) else {
            return Err(clause
                .complaint("is not a whole number from 0 up; give its `let` a value and a range that are"));
        };
        if variables.iter().all(|known| known.name != name) {
            variables.push(Variable {
                name,
                term: Term::letter(first + variables.len()),
                start: Some(start),
            });
        }
    }
    for parameter in &outline.parameters {
        let (expression, uses) = outline.definition(parameter)?;
        let is_variable = |name: &String| variables.iter().any(|known| known.name == *name);
        if !is_variable(&parameter.name) && uses.iter().any(is_variable) {
            let mut interpreter = Interpreter {
                line: &parameter.typed.line,
                context: Context::Rule,
                origin: Origin::Typed,
                parameters: &outline.parameters,
                variables: &variables,
                names: Vec::new(),
                divisors: Vec::new(),
            };
            let term = interpreter.exact_term(&expression)?;
            variables.push(Variable { name: parameter.name.clone(), term, start: None });
        }
    }
    Ok(variables)
}

fn least_and_value(parameter: &Parameter) -> Option<[u64; 2]> {
    let value = u64::try_from(parameter.value.whole()?).ok()?;
    let least = match &parameter.range {
        Some([least, _, step]) => step.whole().and(least.whole())?.try_into().ok()?,
        None => 1,
    };
    Some([value.min(least), value])
}

fn names_in(expression: &mut Expression) -> Vec<String> {
    match &expression.syntax {
        Syntax::Name(name) => vec![name.clone()],
        _ => expression.parts().into_iter().flat_map(names_in).collect(),
    }
}

impl Outline {
    /// What follows a parameter's `=`, and the names in it.
    fn definition(&self, Parameter { typed, .. }: &Parameter) -> Result<(Expression, Vec<String>)> {
        let parser = Parser::new(&typed.line, typed.span, self.vocabulary().names(), Origin::Typed)?;
        let mut expression = parser.all(Parser::number)?;
        let names = names_in(&mut expression);
        Ok((expression, names))
    }
}

impl Rulebook {
    /// The free parameters, each with its least value and the one after its `let`.
    pub(super) fn free(&self) -> impl Iterator<Item = (&Variable, [u64; 2])> {
        self.variables.iter().filter_map(|variable| Some((variable, variable.start?)))
    }

    /// Such as "every most from 1 up", if there are free parameters.
    pub fn free_in_words(&self) -> Option<String> {
        let each =
            self.free().map(|(variable, [least, _])| format!("every {} from {least} up", variable.name));
        self.free().next().map(|_| listed(each, "and"))
    }

    /// The parameters that could be set free to some purpose: whole numbers that follow no other, and that the
    /// rules depend on.
    pub fn could_be_free(&self) -> Vec<&str> {
        let matters = |parameter: &&Parameter| {
            let text = format!("{}\nfor every {}", self.outline.text, parameter.name);
            let freed = Outline::read(&text).and_then(|outline| Self::read(outline.into(), Origin::Typed));
            self.outline.definition(parameter).is_ok_and(|(_, uses)| uses.is_empty())
                && freed.is_ok_and(|book| book.size() > self.size() && book.depends_on(self.size()))
        };
        self.outline.parameters.iter().filter(matters).map(|parameter| &*parameter.name).collect()
    }

    /// Whether the rules are linear, and set the letter beside another.
    fn depends_on(&self, letter: Letter) -> bool {
        let mut is_used = false;
        self.walk_terms(&mut |term| {
            is_used |= term.mentions(letter) && term.parts.len() > 1;
        });
        is_used && self.nonlinear_line().is_none()
    }
}
