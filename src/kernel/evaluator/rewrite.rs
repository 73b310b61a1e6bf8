//! Adding calls of `backsolve_cell` to a cell, so that it reports where it is and how it ends.
//!
//! Nothing added holds a line break, so each line of the result stands for that line of the cell.

use crate::source::{Edit, Source, apply};
use ra_ap_syntax::ast::HasLoopBody;
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode, ast};
use std::ops::Range;

const TRIED: &str = "::backsolve_cell::tried(";
/// What goes before and after a body, so that it heeds Stop.
const HEEDFUL: [&str; 2] = ["{ ::backsolve_cell::heed_stop(); (", ") /* heeded */ }"];
/// What goes before and after a call whose result is thrown away.
const DISCARDED: [&str; 2] = [
    "{ use ::backsolve_cell::discards::{Fallible as _, Infallible as _}; ::backsolve_cell::discards::Discarded(&",
    ").heed() /* discarded */ }",
];

/// `opening` runs before the first statement. Unless `shows_last`, evcxr shows the last expression.
pub fn rewrite(source: &Source, opening: &str, shows_last: bool) -> String {
    let source = &Source::parse(&heedful(source));
    let mut edits: Vec<Edit> = Vec::new();
    // evcxr would take a first line that starts with a colon for a command.
    let mut opening = Some(format!("backsolve_cell::begin!(); {opening}"));
    let mut closing = "::backsolve_cell::finish();";
    let nodes = source.statements();
    for (index, node) in nodes.iter().enumerate() {
        if ast::Item::can_cast(node.kind()) || node.kind() == SyntaxKind::ATTR {
            continue;
        }
        let Range { start, end } = source.range(node);
        let first_line = source.line_at(start);
        let place = format!("::backsolve_cell::at({first_line}, {}); ", source.line_at(end));
        let mut before = opening.take().unwrap_or_default() + &place;
        let mut after = (end..end, String::new());
        if ast::Expr::can_cast(node.kind()) && index + 1 == nodes.len() {
            if shows_last {
                before += "::backsolve_cell::show!(";
                after.1 += ");";
            } else {
                before += std::mem::take(&mut closing);
            }
        } else {
            after.1 = rebindings(source, node);
        }
        edits.push((start..start, before));
        guard_failures(source, node, 0, 0, &mut edits);
        edits.push(after);
    }
    let mut code = apply(&source.text, &edits);
    if !closing.is_empty() {
        code += &format!("\n{}{closing}", opening.unwrap_or_default());
    }
    code
}

/// Has the body of each loop, closure and function heed Stop, and each result that is thrown away be
/// looked at, unless the compiler may have to run that code.
fn heedful(source: &Source) -> String {
    let is_constant = |node: SyntaxNode| {
        matches!(node.kind(), SyntaxKind::STATIC | SyntaxKind::CONST_ARG)
            || node.children_with_tokens().any(|part| part.kind() == SyntaxKind::CONST_KW)
    };
    let loops = source.nodes::<ast::Expr>().filter_map(|expression| match expression {
        ast::Expr::LoopExpr(repeat) => repeat.loop_body(),
        ast::Expr::WhileExpr(repeat) => repeat.loop_body(),
        ast::Expr::ForExpr(repeat) => repeat.loop_body(),
        _ => None,
    });
    let functions = source.nodes::<ast::Fn>().filter_map(|function| function.body());
    let closures = source.nodes::<ast::ClosureExpr>().filter_map(|closure| closure.body());
    let bodies = loops.chain(functions).map(ast::Expr::from).chain(closures).map(|body| (body, HEEDFUL));
    let discards = source.nodes::<ast::ExprStmt>().filter_map(discarded_call).map(|call| (call, DISCARDED));
    let mut edits = Vec::new();
    for (code, [before, after]) in bodies.chain(discards) {
        if !code.syntax().ancestors().any(is_constant) {
            let Range { start, end } = source.range(code.syntax());
            edits.extend([(start..start, before.to_owned()), (end..end, after.to_owned())]);
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    apply(&source.text, &edits)
}

/// The call that makes up this statement, unless it is one that is made for its effect and hands back an old value.
fn discarded_call(statement: ast::ExprStmt) -> Option<ast::Expr> {
    let call = statement.semicolon_token().and(statement.expr())?;
    let name = match &call {
        ast::Expr::MethodCallExpr(method) => method.name_ref()?.to_string(),
        ast::Expr::CallExpr(function) => function.expr()?.to_string(),
        _ => return None,
    };
    (!["remove", "replace"].iter().any(|effect| name.ends_with(effect))).then_some(call)
}

/// evcxr misses the variables of some patterns, such as `[a, b]`, and would keep their old values.
fn rebindings(source: &Source, node: &SyntaxNode) -> String {
    let mut code = String::new();
    for binding in source.bindings().iter().filter(|binding| binding.statement.syntax() == node) {
        let is_plain = matches!(binding.statement.pat(), Some(ast::Pat::IdentPat(_) | ast::Pat::TuplePat(_)));
        if !is_plain && !binding.name.starts_with(char::is_uppercase) {
            let mutability = if binding.is_mutable { "mut " } else { "" };
            code += &format!(" let {mutability}{0} = {0};", binding.name);
        }
    }
    code
}

/// Replaces each `?` that would leave the cell. `source` begins at `offset` in the cell, and
/// `lines_before` lines down.
fn guard_failures(
    source: &Source,
    node: &SyntaxNode,
    offset: usize,
    lines_before: usize,
    edits: &mut Vec<Edit>,
) {
    let is_async_block =
        ast::BlockExpr::cast(node.clone()).is_some_and(|block| block.async_token().is_some());
    let is_item = ast::Item::can_cast(node.kind()) && node.kind() != SyntaxKind::MACRO_CALL;
    if is_async_block || is_item || node.kind() == SyntaxKind::CLOSURE_EXPR {
        return;
    }
    let Range { start, end } = source.range(node);
    if node.kind() == SyntaxKind::TOKEN_TREE {
        // A macro's arguments are mere tokens; most of them read as the items of an array.
        if end - start > 2 && source.text[start..end].contains('?') {
            let arguments = Source::parse(&format!("[{}]", &source.text[start + 1..end - 1]));
            if arguments.syntax_errors().next().is_none() {
                let lines_before = lines_before + source.line_at(start) - 1;
                for array in arguments.statements() {
                    guard_failures(&arguments, &array, offset + start, lines_before, edits);
                }
            }
        }
        return;
    }
    let is_question = node.kind() == SyntaxKind::TRY_EXPR;
    if is_question {
        edits.push((offset + start..offset + start, TRIED.to_owned()));
    }
    for child in node.children() {
        guard_failures(source, &child, offset, lines_before, edits);
    }
    if is_question {
        let line = lines_before + source.line_at(end);
        edits.push((offset + end - 1..offset + end, format!(", {line}_usize)")));
    }
}

/// Undoes the rewriting in a message that quotes code, as that of `assert!` does.
pub fn as_typed(message: &str) -> String {
    let additions = HEEDFUL.iter().chain(&DISCARDED);
    let message = additions.fold(message.to_owned(), |text, addition| text.replace(addition, ""));
    if !message.contains(TRIED) {
        return message;
    }
    let mut restored = String::new();
    for piece in message.replace(TRIED, "").split_inclusive("_usize)") {
        let before_line = piece.strip_suffix("_usize)").map(|piece| piece.trim_end_matches(char::is_numeric));
        match before_line.and_then(|piece| piece.trim_end().strip_suffix(',')) {
            Some(expression) => restored += &format!("{expression}?"),
            None => restored += piece,
        }
    }
    restored
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_question_marks_that_leave_the_cell_are_replaced_and_lines_stay() {
        let cell =
            "fn f() -> R { a()? }\nlet x = sweep(|n| b(n)?)?;\nassert!(c(\n\"?\")?, \"{:?}\", |y| y?);\nd()?";
        let code = rewrite(&Source::parse(cell), "", true).replace(HEEDFUL[0], "").replace(HEEDFUL[1], "");
        let lines: Vec<&str> = code.lines().collect();
        assert_eq!(lines[0], "fn f() -> R { a()? }");
        assert!(lines[1].ends_with("let x = ::backsolve_cell::tried(sweep(|n| b(n)?), 2_usize);"), "{code}");
        assert_eq!(lines[3], "\"?\"), 4_usize), \"{:?}\", |y| y?);");
        assert!(lines[4].ends_with("show!(::backsolve_cell::tried(d(), 5_usize));"), "{code}");
    }

    #[test]
    fn bodies_heed_stop_but_not_where_the_compiler_runs_them() {
        let cell =
            "fn f() { while a { g(|n| n) } }\nconst fn c() { loop {} }\nconst N: u8 = { for _ in x {} };";
        let marked = heedful(&Source::parse(cell)).replace(HEEDFUL[0], "<").replace(HEEDFUL[1], ">");
        assert_eq!(marked, cell.replace("{ while a { g(|n| n) } }", "<{ while a <{ g(|n| <n>) }> }>"));
    }

    #[test]
    fn results_that_are_thrown_away_are_looked_at_wherever_they_are() {
        let cell = "fn f() { a.b(); }\nc(|| { d(); e() });\ngames.remove(0);\ng()?;\nlet _ = h();";
        let marked = heedful(&Source::parse(cell)).replace(DISCARDED[0], "<").replace(DISCARDED[1], ">");
        assert_eq!(
            as_typed(&marked),
            "fn f() { <a.b()>; }\n<c(|| { <d()>; e() })>;\ngames.remove(0);\ng()?;\nlet _ = h();"
        );
    }

    #[test]
    fn a_failed_assertion_reads_as_it_was_typed() {
        let quoted = format!("assertion failed: {TRIED}{TRIED}a(1), 3_usize).b(),\n  12_usize) == 2");
        assert_eq!(as_typed(&quoted), "assertion failed: a(1)?.b()? == 2");
    }
}
