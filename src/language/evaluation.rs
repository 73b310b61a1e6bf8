//! What an expression means in a contest or a `let`, where numbers are exact fractions.
//!
//! Names are turned into constants and slots once, so working an expression out looks nothing up.

use super::doubts::skeleton;
use super::exact::{Exact, NOT_WHOLE};
use super::nonlinear::Nonlinear;
use super::operand::{Complaint, NOT_A_CONDITION};
use super::outline::Parameter;
use super::syntax::{Builtin, Expression, Syntax};
use super::tokens::{Excerpt, Line};
use crate::base::{Result, listed};
use std::cmp::Ordering;

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary<'a> {
    pub parameters: &'a [Parameter],
    /// The name of each slot. These hide parameters.
    pub slots: &'a [String],
    /// The stage that has those slots, unless it is the opening.
    pub stage: Option<&'a str>,
}

impl Vocabulary<'_> {
    pub fn names(self) -> Vec<String> {
        self.slots.iter().chain(self.parameters.iter().map(|parameter| &parameter.name)).cloned().collect()
    }

    /// Replaces the names, and checks that a condition stands wherever one is needed.
    pub fn resolve(self, line: &Line, expression: &mut Expression, is_condition: bool) -> Result<()> {
        let span = expression.span;
        if is_condition && !expression.is_condition() {
            return Err(line.complaint(span, NOT_A_CONDITION));
        }
        match &expression.syntax {
            Syntax::Name(name) => {
                expression.syntax =
                    self.meaning(name).ok_or_else(|| line.complaint(span, self.cure_for(name)))?;
            }
            Syntax::Phi | Syntax::Digits(..) => {
                return Err(line.complaint(
                    span,
                    "may be used only in a claim; write a fraction, or choose another name",
                ));
            }
            _ => {}
        }
        let joins_conditions = matches!(expression.syntax, Syntax::Not(_) | Syntax::All(_) | Syntax::Any(_));
        expression.parts().into_iter().try_for_each(|part| self.resolve(line, part, joins_conditions))
    }

    fn meaning(self, name: &str) -> Option<Syntax> {
        let parameter = self.parameters.iter().find(|parameter| parameter.name == name);
        let slot = self.slots.iter().position(|slot| slot == name);
        slot.map(Syntax::Slot).or(parameter.map(|parameter| Syntax::Number(parameter.value.clone())))
    }

    fn cure_for(self, name: &str) -> String {
        let names = self.names();
        let name = &crate::base::clipped(name, 40);
        let declared = match self.stage {
            Some(stage) => format!(
                "hand it to this stage, which knows only its own numbers and the parameters: add it in brackets \
                 after `go {stage}` and in the heading, as in `{stage}({name}):`"
            ),
            None => format!("give it one on an earlier line, as in `let {name} = 3`"),
        };
        match names.iter().find(|known| skeleton(known) == skeleton(name)) {
            Some(twin) => format!("has no value; write `{twin}`"),
            None if names.is_empty() => format!("has no value; {declared}"),
            None => format!("has no value here; use {}, or {declared}", listed(&names, "or")),
        }
    }

    /// The value of an expression that uses only parameters.
    pub fn constant(self, line: &Line, mut expression: Expression) -> Result<Exact> {
        self.resolve(line, &mut expression, false)?;
        Values::default().number(&expression).map_err(|slip| line.complaint(slip.span, slip.complaint))
    }
}

/// Why an expression has no value.
pub(super) struct Undefined {
    pub span: Excerpt,
    pub complaint: Complaint,
}

pub(super) type Defined<T> = Result<T, Box<Undefined>>;

pub(super) fn undefined(span: Excerpt, complaint: Complaint) -> Box<Undefined> {
    Box::new(Undefined { span, complaint })
}

/// What the slots hold at one point of play.
#[derive(Default)]
pub(super) struct Values {
    pub slots: Vec<Option<Exact>>,
    /// The work so far, which grows with the length of the numbers.
    pub steps: usize,
}

impl Values {
    pub fn number(&mut self, expression: &Expression) -> Defined<Exact> {
        match &expression.syntax {
            Syntax::Number(number) => Ok(number.clone()),
            Syntax::Slot(slot) => self.slots.get(*slot).cloned().flatten().ok_or_else(|| {
                undefined(
                    expression.span,
                    "has no value, as play came this way without its `let`; give it one earlier",
                )
            }),
            Syntax::Chain(first, rest) => {
                let mut total = self.number(first)?;
                for (sign, next) in rest {
                    let result = total.combined(sign, &self.number(next)?);
                    total = result.map_err(|complaint| undefined(first.span.to(next.span), complaint))?;
                    self.steps += total.cost();
                }
                Ok(total)
            }
            Syntax::Call(builtin, arguments) => self.call(*builtin, arguments, expression.span),
            // A condition in brackets counts 1 where it holds.
            _ => Ok(Exact::Whole(self.holds(expression)?.into())),
        }
    }

    fn call(&mut self, builtin: Builtin, arguments: &[Expression], span: Excerpt) -> Defined<Exact> {
        if builtin == Builtin::Floor
            && let Syntax::Call(Builtin::Root, inner) = &arguments[0].syntax
        {
            return Ok(self.root(&inner[0], span)?.map_or_else(|floor| floor, |root| root.floor()));
        }
        if builtin == Builtin::Root {
            let complaint =
                "is not a fraction; for six decimals of sqrt(x), write floor(sqrt(x * 10^12)) / 10^6";
            return self.root(&arguments[0], span)?.map_err(|_| undefined(span, complaint));
        }
        let mut result = self.number(&arguments[0])?;
        for argument in &arguments[1..] {
            let next = self.number(argument)?;
            result = match builtin {
                Builtin::Min => result.min(next),
                Builtin::Max => result.max(next),
                _ => Exact::of(whole_result(Nonlinear::Gcd, &result, &next, span)?.into()),
            };
        }
        self.steps += result.cost();
        Ok(match builtin {
            Builtin::Abs if result < Exact::Whole(0) => result.negated(),
            Builtin::Floor => result.floor(),
            Builtin::Ceiling => result.negated().floor().negated(),
            _ => result,
        })
    }

    fn root(&mut self, square: &Expression, span: Excerpt) -> Defined<Result<Exact, Exact>> {
        let square = self.number(square)?;
        if square < Exact::Whole(0) {
            return Err(undefined(
                span,
                "is the root of a negative number; deal with that case on an earlier line",
            ));
        }
        self.steps += 10 * square.cost();
        Ok(square.root())
    }

    pub fn holds(&mut self, condition: &Expression) -> Defined<bool> {
        self.steps += 1;
        match &condition.syntax {
            Syntax::Comparisons(first, rest) => {
                let mut left = self.number(first)?;
                for (order, next) in rest {
                    let right = self.number(next)?;
                    if !order.holds(left.cmp(&right) as i128) {
                        return Ok(false);
                    }
                    left = right;
                }
                Ok(true)
            }
            Syntax::In(subject, members) => {
                let subject = self.number(subject)?;
                self.steps += members.len();
                for member in members {
                    let is_in = match (subject.cmp(&self.number(&member.first)?), &member.last) {
                        (Ordering::Less, _) => false,
                        (_, Some(last)) => subject <= self.number(last)?,
                        (order, None) => order.is_eq(),
                    };
                    if is_in {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Syntax::Test(test, numbers) => {
                let first = self.number(&numbers[0])?;
                let second = numbers.get(1).map_or(Ok(Exact::Whole(0)), |second| self.number(second))?;
                self.steps += 20;
                Ok(whole_result(*test, &first, &second, condition.span)? == 1)
            }
            Syntax::Not(inner) => Ok(!self.holds(inner)?),
            Syntax::All(parts) | Syntax::Any(parts) => {
                let decisive = matches!(condition.syntax, Syntax::Any(_));
                for part in parts {
                    if self.holds(part)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            _ => Err(undefined(condition.span, NOT_A_CONDITION)),
        }
    }
}

fn whole_result(function: Nonlinear, first: &Exact, second: &Exact, span: Excerpt) -> Defined<i128> {
    let result = match (first, second) {
        (&Exact::Whole(first), &Exact::Whole(second)) => function.apply(first.into(), second.into()),
        _ => None,
    };
    result.ok_or_else(|| undefined(span, NOT_WHOLE))
}
