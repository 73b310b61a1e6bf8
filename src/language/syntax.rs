//! An expression as it was typed, before it is given a meaning in whole numbers or in fractions.

use super::condition::Order;
use super::exact::Exact;
use super::nonlinear::Nonlinear;
use super::tokens::Excerpt;

#[derive(Clone)]
pub(super) struct Expression {
    pub syntax: Syntax,
    pub span: Excerpt,
}

#[derive(Clone)]
pub(super) enum Syntax {
    Number(Exact),
    Name(String),
    /// A name in a contest, once it has been given a place among a stage's values.
    Slot(usize),
    Phi,
    /// Signs of one strength among `+ - * / % ^ xor`, from left to right. A list keeps long sums shallow.
    Chain(Box<Expression>, Vec<(&'static str, Expression)>),
    Call(Builtin, Vec<Expression>),
    /// A function of digits, which only a claim may call.
    Digits(String, Vec<Expression>),
    /// As in `1 <= k <= 3`.
    Comparisons(Box<Expression>, Vec<(Order, Expression)>),
    In(Box<Expression>, Vec<Member>),
    /// A test in words, such as `k divides n`, with its one or two numbers.
    Test(Nonlinear, Vec<Expression>),
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

/// A member of a set, or the two ends of a range in it.
#[derive(Clone)]
pub(super) struct Member {
    pub first: Expression,
    pub last: Option<Expression>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Builtin {
    Abs,
    Min,
    Max,
    Gcd,
    Floor,
    Ceiling,
    Root,
}

impl Builtin {
    pub const NAMED: [(&str, Self); 7] = [
        ("abs", Self::Abs),
        ("min", Self::Min),
        ("max", Self::Max),
        ("gcd", Self::Gcd),
        ("floor", Self::Floor),
        ("ceil", Self::Ceiling),
        ("sqrt", Self::Root),
    ];
}

impl Expression {
    pub fn whole(number: i64, span: Excerpt) -> Self {
        Self { syntax: Syntax::Number(Exact::Whole(number)), span }
    }

    pub fn joined(self, sign: &'static str, right: Self) -> Self {
        let span = self.span.to(right.span);
        Self { syntax: Syntax::Chain(Box::new(self), vec![(sign, right)]), span }
    }

    pub fn is_condition(&self) -> bool {
        use Syntax::{All, Any, Comparisons, In, Not, Test};
        matches!(self.syntax, Comparisons(..) | In(..) | Test(..) | Not(_) | All(_) | Any(_))
    }

    /// The expressions directly inside this one.
    pub fn parts(&mut self) -> Vec<&mut Self> {
        match &mut self.syntax {
            Syntax::Number(_) | Syntax::Name(_) | Syntax::Slot(_) | Syntax::Phi => Vec::new(),
            Syntax::Chain(first, rest) => after(first, rest.iter_mut().map(|(_, next)| next)),
            Syntax::Comparisons(first, rest) => after(first, rest.iter_mut().map(|(_, next)| next)),
            Syntax::In(first, members) => after(first, members.iter_mut().flat_map(Member::ends)),
            Syntax::Not(inner) => vec![inner],
            Syntax::Call(_, all) | Syntax::Digits(_, all) | Syntax::Test(_, all) => all.iter_mut().collect(),
            Syntax::All(all) | Syntax::Any(all) => all.iter_mut().collect(),
        }
    }
}

impl Member {
    pub fn ends(&mut self) -> Vec<&mut Expression> {
        after(&mut self.first, self.last.iter_mut())
    }
}

fn after<'a>(
    first: &'a mut Expression,
    rest: impl Iterator<Item = &'a mut Expression>,
) -> Vec<&'a mut Expression> {
    [first].into_iter().chain(rest).collect()
}
