//! One-line cures for the slips that a notebook of games invites.

use crate::source::{Edit, Source, apply, mentions};
use crate::variables::{Absence, Ledger, Types};
use evcxr::{CommandContext, CompilationError};
use ra_ap_syntax::ast::{self, Expr};
use ra_ap_syntax::{AstNode, SyntaxKind, SyntaxNode};

/// The commonest first.
pub const INTEGERS: [&str; 11] =
    ["u64", "u32", "usize", "i64", "u128", "i128", "u16", "i16", "u8", "i8", "i32"];
const MOST_TRIALS: usize = 4;
const USE_A_CLONE: &str = "`lazy()` uses up its table, so write";

/// What is known of the notebook when a cell fails to compile.
pub struct Circumstances<'a> {
    pub context: &'a mut CommandContext,
    pub source: &'a Source,
    pub variables: &'a Types,
    pub ledger: &'a Ledger,
}

/// The first thing that a message puts between backticks.
pub fn first_quoted(message: &str) -> Option<&str> {
    message.split('`').nth(1)
}

impl Circumstances<'_> {
    /// The errors that the cell would have after these edits.
    pub fn errors_after(&mut self, edits: &[Edit]) -> Vec<CompilationError> {
        let mut errors = self.context.check(&apply(&self.source.text, edits)).unwrap_or_default();
        errors.retain(|error| error.level() == "error" && error.is_from_user_code());
        errors
    }

    /// The smallest expression that holds the error's mark.
    pub fn marked(&self, error: &CompilationError) -> Option<Expr> {
        let span = error.primary_spanned_message()?.span?;
        let source = self.source.without_macros();
        let start = source.offset(span.start_line, span.start_column);
        let end = source.offset(span.end_line, span.end_column);
        let holders = source.nodes::<Expr>().filter(|expression| {
            let range = source.range(expression.syntax());
            range.start <= start && end <= range.end
        });
        holders.last()
    }

    /// A cure for a slip that the compiler's words leave in doubt, if it leaves fewer than `count` errors.
    pub fn cure_by_trial(&mut self, error: &CompilationError, count: usize) -> Option<String> {
        let (message, report, source) = (error.message(), error.rendered(), self.source);
        let marked = self.marked(error);
        if message.starts_with("no method named") {
            let method = ast::MethodCallExpr::cast(marked?.syntax().clone())?.name_ref()?;
            let at = source.range(method.syntax()).start;
            let (calls, advice) = if mentions(&message, "Rules") {
                ("game([21]).solve()?.", "Make a game of the rules, from your own start, and solve it")
            } else {
                ("solve()?.", "Solve the game first")
            };
            let errors = self.errors_after(&[(at..at, calls.to_owned())]);
            let is_unknown = |error: &CompilationError| {
                first_quoted(&error.message())
                    .is_some_and(|name| name == "solve" || name == method.to_string())
            };
            return (!errors.iter().any(is_unknown)).then(|| format!("{advice}: write `.{calls}{method}`."));
        }
        let mut trials: Vec<(Vec<Edit>, String)> = Vec::new();
        if report.contains("`()`") {
            let functions =
                source.nodes::<ast::Fn>().filter_map(|function| function.ret_type().and(function.body()));
            let closures = source.nodes::<ast::ClosureExpr>().filter_map(|closure| closure.body());
            for body in functions.map(Expr::from).chain(closures) {
                let ends: Vec<usize> =
                    last_statements(body.syntax()).iter().map(|last| source.range(last).end).collect();
                let lines: Vec<String> =
                    ends.iter().map(|&end| format!("line {}", source.line_at(end))).collect();
                let cure =
                    format!("Take out the last `;` of {}, which throws the value away.", lines.join(" and "));
                trials.push((ends.iter().map(|&end| (end - 1..end, String::new())).collect(), cure));
            }
        }
        if report.contains("`&")
            && let Some(closure) =
                marked.and_then(|marked| marked.syntax().ancestors().find_map(ast::ClosureExpr::cast))
            && let Some(name) = closure.param_list()?.params().next()
        {
            let at = source.range(name.syntax()).start;
            for sign in ["&", "&&"] {
                let cure = format!("The closure is given a reference; write `|{sign}{name}|`.");
                trials.push((vec![(at..at, sign.to_owned())], cure));
            }
        }
        let mut trials = trials.into_iter().filter(|(edits, _)| !edits.is_empty()).take(MOST_TRIALS);
        trials.find(|(edits, _)| self.errors_after(edits).len() < count).map(|(_, cure)| cure)
    }

    pub fn cure(&self, error: &CompilationError) -> Option<String> {
        let message = error.message();
        let name = first_quoted(&message).unwrap_or_default();
        let report = error.rendered();
        if let Some(cure) = misused_call(&message, &report) {
            return Some(cure.to_owned());
        }
        match error.code()? {
            "E0425" => self.absent_variable(name),
            "E0373" => Some("Put `move` in front of the marked closure, as in `move |k| …`.".to_owned()),
            "E0597" | "E0515"
                if report.contains("value captured here") || report.contains("borrowed here") =>
            {
                let has_closure = self.lines_at_fault(error).contains('|');
                has_closure.then(|| "Put `move` in front of the closure, as in `move |k| …`.".to_owned())
            }
            "E0382" if report.contains("DataFrame") => {
                Some(format!("{USE_A_CLONE} `{name}.clone().lazy()`."))
            }
            "E0382" => Some(format!("Write `{name}.clone()` where it is first used up.")),
            "E0384" | "E0596" if self.variables.contains_key(name) => {
                Some(format!("Run `let mut {name} = {name};` first."))
            }
            "E0277" if message.contains("not `Option`s") => {
                Some("This value may be absent; write `.unwrap()` in place of the `?`.".to_owned())
            }
            "E0592" | "E0119" if !report.contains("derive") => Some(
                "An `impl` can be replaced only with its type; put it straight after that, in one cell."
                    .to_owned(),
            ),
            "E0277" | "E0308" | "E0271" | "E0369" | "E0599" | "E0608" | "E0609" | "E0631" | "E0689" => self
                .missing_question_mark(error)
                .or_else(|| self.mixed_numbers(error))
                .or_else(|| self.wrong_integer(error)),
            _ => None,
        }
    }

    fn lines_at_fault(&self, error: &CompilationError) -> String {
        let span = error.primary_spanned_message().and_then(|message| message.span);
        let Some(span) = span else { return String::new() };
        let lines: Vec<&str> =
            self.source.text.lines().take(span.end_line).skip(span.start_line - 1).collect();
        lines.join("\n")
    }

    fn absent_variable(&self, name: &str) -> Option<String> {
        Some(match self.ledger.absent.get(name)? {
            Absence::UsedUp(type_name) if type_name.contains("DataFrame") => {
                format!("{USE_A_CLONE} `{name}.clone().lazy()`; first run the cell that made `{name}` again.")
            }
            Absence::UsedUp(_) => format!(
                "An earlier cell used `{name}` up; write `{name}.clone()` there, and run the cell that made it again."
            ),
            Absence::NeverMade => format!("The cell that makes `{name}` failed; mend it and run it again."),
            Absence::Lost => format!("`{name}` was lost earlier; run the cell that made it again."),
        })
    }

    fn missing_question_mark(&self, error: &CompilationError) -> Option<String> {
        let message = error.message();
        let label = error.primary_spanned_message().map(|message| message.label.as_str()).unwrap_or_default();
        let found = label.split_once("found ").map_or(message.as_str(), |(_, found)| found);
        let found = if error.code() == Some("E0599") { &message } else { found };
        let is_result =
            |type_name: &str| type_name.split('<').next().is_some_and(|head| head.ends_with("Result"));
        if !found.split('`').skip(1).step_by(2).any(is_result) {
            return None;
        }
        let lines = self.lines_at_fault(error);
        let holder =
            self.variables.iter().find(|(name, type_name)| is_result(type_name) && mentions(&lines, name));
        Some(match (holder, error.code()) {
            (Some((name, _)), _) => {
                format!("A `?` is missing where `{name}` was made; run `let {name} = {name}?;`.")
            }
            (None, Some("E0599")) => format!(
                "A `?` is missing after the call that comes before `.{}`, as in `.solve()?`.",
                first_quoted(&message)?
            ),
            (None, _) => "A `?` is missing after the call that can fail, as in `.solve()?`.".to_owned(),
        })
    }

    /// A bare number in one cell becomes an `i32`, since the cell that needs another type comes later.
    fn wrong_integer(&self, error: &CompilationError) -> Option<String> {
        let label = error.primary_spanned_message().map(|message| message.label.as_str()).unwrap_or_default();
        let said = format!("{} {label}", error.message());
        if !mentions(&said, "i32") {
            return None;
        }
        let wanted =
            INTEGERS.into_iter().find(|integer| mentions(&said, integer)).filter(|found| *found != "i32");
        // With no other type in sight, only a bound of the library's, which takes `u64`, is a reason.
        let wanted = wanted.or_else(|| error.rendered().contains("required by a bound").then_some("u64"))?;
        let (marked, lines) = (self.marked(error)?.to_string(), self.lines_at_fault(error));
        let culprit_in = |text: &str| {
            self.variables.iter().find(|(name, type_name)| mentions(type_name, "i32") && mentions(text, name))
        };
        let (name, type_name) = culprit_in(&marked).or_else(|| culprit_in(&lines))?;
        let type_name = type_name.replace("i32", wanted);
        Some(format!(
            "Where you made `{name}`, write its type, as in `let {name}: {type_name} = …;`, and run that again."
        ))
    }
}

/// For a call of the library that is given the wrong shape, or is made on the wrong thing.
fn misused_call(message: &str, report: &str) -> Option<&'static str> {
    const BEFORE_SOLVING: &str =
        "named described players columns label move_names board heaps misere starts limit save_efg";
    let fails_bound_of = |function: &str| {
        report.lines().any(|line| line.contains("required by a bound in") && mentions(line, function))
    };
    let is_late_option = message.starts_with("no method named")
        && message.contains("Solution<")
        && first_quoted(message).is_some_and(|method| mentions(BEFORE_SOLVING, method));
    let cures = [
        (message.contains("values that implement `Try`"), "Remove the `?`, since this call cannot fail."),
        (is_late_option, "Call this on the game itself, before `.solve()?`."),
        (
            fails_bound_of("choose") && message.contains("usize"),
            "Give the player as a number from 0, and name them with `.players([…])`.",
        ),
        (
            (fails_bound_of("pay") || fails_bound_of("gain")) && message.contains("not an iterator"),
            "Put the amounts in square brackets, as in `pay([1, 2])`.",
        ),
        (
            fails_bound_of("chance"),
            "Give each outcome after its weight, as in `chance([(1, pay([0])), (2, goto(5))])`.",
        ),
        (
            report.contains("expected `[u64; _]`"),
            "Put the numbers in square brackets, as in `[21]` or `[3, 5]`.",
        ),
    ];
    cures.into_iter().find_map(|(applies, cure)| applies.then_some(cure))
}

/// The statements ending in `;` that a body, or each of its branches, ends with.
fn last_statements(node: &SyntaxNode) -> Vec<SyntaxNode> {
    match node.kind() {
        SyntaxKind::EXPR_STMT if node.to_string().ends_with(';') => {
            Vec::from_iter((!node.to_string().starts_with("return")).then(|| node.clone()))
        }
        SyntaxKind::IF_EXPR | SyntaxKind::MATCH_ARM_LIST => {
            node.children().flat_map(|branch| last_statements(&branch)).collect()
        }
        SyntaxKind::BLOCK_EXPR
        | SyntaxKind::STMT_LIST
        | SyntaxKind::EXPR_STMT
        | SyntaxKind::MATCH_EXPR
        | SyntaxKind::MATCH_ARM => node.last_child().map(|last| last_statements(&last)).unwrap_or_default(),
        _ => Vec::new(),
    }
}
