//! The cure for arithmetic that mixes whole numbers and floats.

use crate::cures::{Circumstances, INTEGERS, first_quoted};
use crate::source::mentions;
use evcxr::CompilationError;
use ra_ap_syntax::AstNode;
use ra_ap_syntax::ast::{self, BinaryOp, Expr};

const FLOAT_METHODS: &str = "sqrt cbrt powi powf ln exp floor ceil round";

/// Each number in `whole` as a float. A cast of the whole would come after its divisions have rounded.
fn as_float(whole: &Expr) -> Option<String> {
    Some(match whole {
        Expr::Literal(number) if number.to_string().parse::<u128>().is_ok() => format!("{number}.0"),
        Expr::ParenExpr(inner) => format!("({})", as_float(&inner.expr()?)?),
        Expr::BinExpr(sum) if "+-*/".contains(sum.op_token()?.text()) => {
            format!("{} {} {}", as_float(&sum.lhs()?)?, sum.op_token()?, as_float(&sum.rhs()?)?)
        }
        Expr::BinExpr(_) => format!("({whole}) as f64"),
        _ => format!("{whole} as f64"),
    })
}

impl Circumstances<'_> {
    pub fn mixed_numbers(&self, error: &CompilationError) -> Option<String> {
        let marked = self.marked(error)?;
        let message = error.message();
        if let Some(call) = ast::MethodCallExpr::cast(marked.syntax().clone())
            && matches!(error.code()?, "E0689" | "E0599")
        {
            let (number, type_name) = (call.receiver()?, message.split('`').nth(3)?);
            let is_whole = type_name == "{integer}" || INTEGERS.contains(&type_name);
            let cast = match type_name {
                _ if is_whole && mentions(FLOAT_METHODS, first_quoted(&message)?) => as_float(&number)
                    .filter(|cast| cast.contains(" as "))
                    .unwrap_or(format!("{number} as f64")),
                "{float}" => format!("{number} as f64"),
                "{integer}" => format!("{number} as i64"),
                _ => return None,
            };
            return Some(format!("Say what kind of number it is: write `({cast})` in place of `{number}`."));
        }
        let label = &error.primary_spanned_message()?.label;
        let (left, right) = match label.strip_prefix("expected ") {
            Some(types) => types.split_once(", found ")?,
            None => first_quoted(label).and_then(|sum| sum.split(' ').next().zip(sum.split(' ').nth(2)))?,
        };
        let bare = |type_name: &'_ str| type_name.trim_matches(['`', '&', '{', '}']).to_owned();
        let is_whole =
            |type_name| bare(type_name) == "integer" || INTEGERS.contains(&bare(type_name).as_str());
        let is_float =
            |type_name| matches!(bare(type_name).as_str(), "f64" | "float" | "floating-point number");
        // A mismatch marks the right side, and a missing implementation the operator.
        let is_mismatch = label.starts_with("expected ");
        let sum = if is_mismatch { marked.syntax().parent()? } else { marked.syntax().clone() };
        let sum = ast::BinExpr::cast(sum);
        let (whole, type_name) = if is_float(left) && is_whole(right) {
            (if is_mismatch { marked } else { sum.as_ref()?.rhs()? }, right)
        } else if !is_whole(left) || !is_float(right) {
            return None;
        } else if let Some(sum) =
            sum.as_ref().filter(|sum| !matches!(sum.op_kind(), Some(BinaryOp::Assignment { .. })))
        {
            (sum.lhs()?, left)
        } else {
            return (left.contains("integer") || sum.is_some())
                .then(|| "Rust does not mix whole numbers and floats; give the earlier number a point, as in `1.0`.".to_owned());
        };
        let mut float = if type_name.contains('&') { format!("*{whole} as f64") } else { as_float(&whole)? };
        if sum.and_then(|sum| sum.op_token()).is_some_and(|operator| operator.text() == "<") {
            float = format!("({float})");
        }
        Some(format!("Rust does not mix whole numbers and floats; write `{float}` in place of `{whole}`."))
    }
}
