//! The cure for a variable that evcxr cannot keep between cells. What is offered has been compiled first.

use crate::compile_errors::KIND;
use crate::cures::{Circumstances, first_quoted};
use crate::messages::Failure;
use crate::source::{Binding, Source};
use crate::{excerpt, inspection};
use ra_ap_syntax::AstNode;
use ra_ap_syntax::ast::{self, Expr};

const IN_BRACES: &str =
    "Put `{` before the cell's first line and `}` after its last, so that nothing is kept.";

/// `value` with a method called on it.
fn followed_by(value: &Expr, call: &str) -> String {
    match value {
        Expr::RefExpr(borrow) => borrow.expr().map(|owner| followed_by(&owner, call)).unwrap_or_default(),
        Expr::RangeExpr(_) | Expr::IfExpr(_) | Expr::MatchExpr(_) | Expr::BinExpr(_) => {
            format!("({value}){call}")
        }
        _ => format!("{value}{call}"),
    }
}

fn closure_of(binding: &Binding) -> Option<ast::ClosureExpr> {
    ast::ClosureExpr::cast(binding.statement.initializer()?.syntax().clone())
        .filter(|_| binding.statement.ty().is_none())
}

impl Circumstances<'_> {
    /// Rewords evcxr's refusal to keep a variable. `None` for any other message.
    pub fn unkeepable_variable(&mut self, message: &str) -> Option<Failure> {
        let reasons = ["be persisted", "determine type of variable", "closure may outlive"];
        let reason = reasons.into_iter().find(|reason| message.contains(reason))?;
        let bindings = self.source.bindings();
        let is_named = |binding: &&Binding| Some(binding.name.as_str()) == first_quoted(message);
        let named = bindings.iter().rfind(is_named).filter(|_| !reason.starts_with("closure"));
        // What is built from a closure may be refused too, and evcxr names any one of them.
        let binding = bindings.iter().find(|binding| closure_of(binding).is_some()).or(named)?;
        let borrows = message.contains("non-static lifetime");
        let (fault, cure) = if let Some(closure) = closure_of(binding) {
            let cure =
                self.as_function(binding, &closure).map(|code| format!("Write it as a function: `{code}`"));
            (
                "is a closure",
                cure.unwrap_or("Put the closure straight into the call that uses it.".to_owned()),
            )
        } else if let Some(code) = self.as_owned(binding, borrows) {
            (
                if borrows { "borrows from another variable" } else { "is an iterator" },
                format!("Write `{code}`"),
            )
        } else if borrows {
            ("borrows from another variable", IN_BRACES.to_owned())
        } else {
            (
                "has a type that the kernel cannot name",
                format!("Write its type after a colon if you can. Or else: {IN_BRACES}"),
            )
        };
        let mut failure =
            Failure::new(KIND, format!("`{}` {fault}, so it cannot be kept between cells.", binding.name));
        failure.lines.extend(excerpt::marked_at(self.source, binding.range.clone()));
        failure.lines.push(cure);
        Some(failure)
    }

    /// The statement, changed so that its value owns what it holds.
    fn as_owned(&mut self, binding: &Binding, borrows: bool) -> Option<String> {
        let value = binding.statement.initializer()?;
        let text = value.to_string();
        let mut values = Vec::new();
        if let Some((items, rest)) = text.rsplit_once(".collect") {
            let rest = rest.replace("&str", "String").replace('&', "");
            values.extend(
                [".map(String::from)", ".cloned()"].map(|copy| format!("{items}{copy}.collect{rest}")),
            );
        } else if !text.contains("..)") || text.contains(".take") {
            let copies = ["", ".map(String::from)", ".cloned()"];
            values.extend(copies.map(|copy| followed_by(&value, &format!("{copy}.collect::<Vec<_>>()"))));
        }
        if borrows {
            values.extend(
                [".map(String::from)", ".cloned()", ".to_owned()"].map(|copy| followed_by(&value, copy)),
            );
        }
        let place = self.source.range(binding.statement.syntax());
        let lines = self.source.line_at(place.start)..=self.source.line_at(place.end);
        let head = &self.source.text[place.start..self.source.range(value.syntax()).start];
        let head = head.replace("&str", "String").replace('&', "");
        values.into_iter().map(|value| format!("{head}{value};")).find(|statement| {
            let errors = self.errors_after(&[(place.clone(), statement.clone())]);
            !errors
                .iter()
                .filter_map(|error| error.primary_spanned_message()?.span)
                .any(|span| lines.contains(&span.start_line))
        })
    }

    /// The closure as a `fn`, with the types that rust-analyzer and the compiler find for it.
    fn as_function(&mut self, binding: &Binding, closure: &ast::ClosureExpr) -> Option<String> {
        let code = format!("{}\n;{}", self.source.text, binding.name);
        let description = inspection::hover(self.context, &code).unwrap_or_default();
        let signature =
            description.split_once("impl ").map_or("", |(_, rest)| rest).replace("{unknown}", "u64");
        let inferred =
            Source::parse(&format!("let _: impl {};", signature.lines().next().unwrap_or_default()));
        let mut inferred =
            inferred.nodes::<ast::ParenthesizedArgList>().take(1).flat_map(|list| list.type_args());
        let typed = |parameter: ast::Param| match (inferred.next(), parameter.ty()) {
            (_, Some(_)) => parameter.to_string(),
            (Some(found), None) => format!("{parameter}: {found}"),
            (None, None) => format!("{parameter}: u64"),
        };
        let parameters: Vec<String> = closure.param_list()?.params().map(typed).collect();
        let body = closure.body()?;
        let function = |result: &str, call: &str| {
            let block = ast::BlockExpr::cast(body.syntax().clone());
            let tail = block.as_ref().and_then(ast::BlockExpr::tail_expr).unwrap_or(body.clone());
            let text = body.to_string();
            let (before, after) = text.rsplit_once(&tail.to_string()).unwrap_or_default();
            let text = if call.is_empty() {
                text.clone()
            } else {
                format!("{before}{}{after}", followed_by(&tail, call))
            };
            let text = if block.is_some() { text } else { format!("{{ {text} }}") };
            format!("fn {}({}) -> {result} {text}", binding.name, parameters.join(", "))
        };
        let place = self.source.range(binding.statement.syntax());
        let result = match closure.ret_type() {
            Some(written) => written.ty()?.to_string(),
            None => {
                let errors = self.errors_after(&[(place.clone(), function("_", ""))]);
                let help = errors.iter().find(|error| error.code() == Some("E0121"))?.help().pop()?;
                help.split_once("\n\n")?.1.to_owned()
            }
        };
        let item = result
            .split_once("Item = ")
            .or_else(|| result.split_once('<'))
            .and_then(|(_, rest)| rest.strip_suffix('>'));
        let code = match item {
            Some(item) if result.contains("Iterator") || result.contains("Range") => {
                function(&format!("Vec<{item}>"), ".collect()")
            }
            _ => function(&result, ""),
        };
        self.errors_after(&[(place, code.clone())]).is_empty().then_some(code)
    }
}
