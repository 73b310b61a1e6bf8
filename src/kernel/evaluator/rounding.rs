//! A division of whole numbers, such as `1/6`, whose remainder is lost in a weight or an amount.
//! The library sees only the 0, so this is the one place where it can be caught.

use crate::slips::Slip;
use crate::source::Source;
use ra_ap_syntax::ast::{self, ArithOp, BinaryOp, Expr, HasArgList, HasName};
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode};
use std::collections::HashMap;

/// A numerator and a denominator.
type Division = (i128, i128);

/// The variables and constants whose value has lost a remainder.
#[derive(Clone, Default)]
pub struct Rounded(HashMap<String, Division>);

/// The value of arithmetic on whole literals.
fn whole(expression: &Expr) -> Option<i128> {
    match expression {
        Expr::Literal(literal) => match literal.kind() {
            ast::LiteralKind::IntNumber(number)
                if !number.suffix().is_some_and(|kind| kind.starts_with('f')) =>
            {
                number.value().ok()?.try_into().ok()
            }
            _ => None,
        },
        Expr::ParenExpr(inner) => whole(&inner.expr()?),
        Expr::PrefixExpr(signed) if signed.op_kind()? == ast::UnaryOp::Neg => {
            whole(&signed.expr()?)?.checked_neg()
        }
        Expr::BinExpr(sum) => {
            let (left, right) = (whole(&sum.lhs()?)?, whole(&sum.rhs()?)?);
            match sum.op_token()?.text() {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                "/" => left.checked_div(right),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The last name in the path of the function that is called.
fn callee(call: &ast::CallExpr) -> Option<String> {
    Some(call.expr()?.syntax().last_token()?.text().to_owned())
}

impl Rounded {
    /// Looks through the cell, and learns of its variables on the way.
    pub fn find(&mut self, source: &Source) -> Option<Slip> {
        let source = source.without_macros();
        let top_level = source.statements();
        let mut kept = self.clone();
        for statement in &top_level {
            // Names that are made inside a statement end with it.
            let mut known = kept.clone();
            for node in statement.descendants() {
                if let Some((place, (top, bottom))) = known.in_weight_or_amount(&node) {
                    let cause = format!(
                        "`{top}/{bottom}` divides whole numbers, and gives {}; write `Fraction::new({top}, {bottom})`, and `Fraction::from(…)` round any whole number in the same list.",
                        top / bottom
                    );
                    return Some((source.range(&place), cause));
                }
                known.learn(&node);
            }
            kept.learn(statement);
        }
        *self = kept;
        None
    }

    fn learn(&mut self, node: &SyntaxNode) {
        let (pattern, value) = match node.kind() {
            SyntaxKind::LET_STMT | SyntaxKind::PARAM => {
                (node.children().find_map(ast::Pat::cast), node.children().find_map(Expr::cast))
            }
            SyntaxKind::FOR_EXPR => {
                (node.children().find_map(ast::Pat::cast), node.children().find_map(Expr::cast))
            }
            SyntaxKind::CONST => (None, node.children().find_map(Expr::cast)),
            _ => return,
        };
        let parts = |tuple: &SyntaxNode| tuple.children().collect::<Vec<_>>();
        let pairs = match (&pattern, &value) {
            (Some(ast::Pat::TuplePat(names)), Some(Expr::TupleExpr(values))) => {
                parts(names.syntax()).into_iter().zip(parts(values.syntax()).into_iter().map(Some)).collect()
            }
            (Some(pattern), _) => vec![(pattern.syntax().clone(), value.map(|value| value.syntax().clone()))],
            _ => {
                let name = ast::Const::cast(node.clone()).and_then(|constant| constant.name());
                Vec::from_iter(
                    name.map(|name| (name.syntax().clone(), value.map(|value| value.syntax().clone()))),
                )
            }
        };
        for (pattern, value) in pairs {
            let loss = value.and_then(|value| self.loss_in(&value));
            for name in pattern.descendants().filter_map(ast::Name::cast).map(|name| name.to_string()) {
                match &loss {
                    Some((_, division)) => self.0.insert(name, *division),
                    None => self.0.remove(&name),
                };
            }
        }
    }

    fn in_weight_or_amount(&self, node: &SyntaxNode) -> Option<(SyntaxNode, Division)> {
        let call = ast::CallExpr::cast(node.clone())?;
        let numbers = call.arg_list()?.args().next()?;
        matches!(callee(&call)?.as_str(), "chance" | "pay" | "gain")
            .then(|| self.loss_in(numbers.syntax()))?
    }

    /// A lost remainder that goes into this value, and not merely into a position, an index or a test.
    fn loss_in(&self, node: &SyntaxNode) -> Option<(SyntaxNode, Division)> {
        match Expr::cast(node.clone()) {
            Some(Expr::PathExpr(name)) => return Some((node.clone(), *self.0.get(&name.to_string())?)),
            Some(Expr::IndexExpr(item)) => return self.loss_in(item.base()?.syntax()),
            Some(Expr::RangeExpr(_)) => return None,
            Some(Expr::CallExpr(call)) if callee(&call)? != "from" => return None,
            Some(Expr::BinExpr(sum)) => match sum.op_kind()? {
                BinaryOp::ArithOp(ArithOp::Div) => {
                    if let Some((top, bottom)) = whole(&sum.lhs()?).zip(whole(&sum.rhs()?))
                        && top.checked_rem(bottom).is_some_and(|remainder| remainder != 0)
                    {
                        return Some((node.clone(), (top, bottom)));
                    }
                }
                BinaryOp::ArithOp(ArithOp::Add | ArithOp::Sub | ArithOp::Mul) => {}
                _ => return None,
            },
            _ => {}
        }
        node.children().find_map(|child| self.loss_in(&child))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is said of the last of these cells.
    fn cause(cells: &[&str]) -> Option<String> {
        let mut rounded = Rounded::default();
        cells
            .iter()
            .map(|cell| rounded.find(&Source::parse(cell)))
            .collect::<Vec<_>>()
            .pop()?
            .map(|slip| slip.1)
    }

    #[test]
    fn a_lost_remainder_is_caught_only_in_a_weight_or_an_amount() {
        for (cells, fraction) in [
            (&["chance([(1/6, pay([6])), (1 - 1/6, pay([0]))])"][..], "(1, 6)"),
            (&["fn f() -> Next<u8> { gain(vec![0, -7 / 2], goto(1)) }"], "(-7, 2)"),
            (&["pay([(100 * 2 / 3) as f64])"], "(200, 3)"),
            (&["chance((1..=6).map(|die| (1/6, goto(die))))"], "(1, 6)"),
            (&["pay([Fraction::from(1/3)])"], "(1, 3)"),
            (&["let (p, n) = (2/5, 3);", "let q = 1 - p;", "chance([(q, pay([n]))])"], "(2, 5)"),
            (&["const P: u8 = 1/4;", "Contest::new(0, |n| chance([(P, goto(n))]))"], "(1, 4)"),
        ] {
            assert!(
                cause(cells).is_some_and(|cause| cause.contains(&format!("`Fraction::new{fraction}`"))),
                "{cells:?}"
            );
        }
        for cells in [
            &["chance([(6/3, goto(7/2)), (1, pay([n / 2, prizes[5/2], 1/0]))])"][..],
            &["pay([1.0/6.0, 1_f64/6_f64]); pay([if n > 7/2 { 1 } else { n % (7/2) }]); 1/6"],
            &["let p = 1/6;", "let p = 0.5;", "chance([(p, pay([1]))])"],
            &["let (half, n) = (7/2, 3);", "chance((0..half).map(|k| (n, goto(k))))"],
            &["let p = 1/6;", "fn lottery(p: f64) -> Next<()> { pay([p]) }"],
        ] {
            assert_eq!(cause(cells), None, "{cells:?}");
        }
    }
}
