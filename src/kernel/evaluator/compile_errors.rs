//! The compiler's errors, told in terms of the cell alone.

use crate::brackets::{Balance, balance};
use crate::cures::{Circumstances, first_quoted};
use crate::excerpt;
use crate::messages::Failure;
use crate::source::Source;
use evcxr::CompilationError;

const KIND: &str = "CompileError";
/// Later errors mostly follow from the first.
const MOST_SHOWN: usize = 3;

pub fn unbalanced(source: &Source) -> Option<Failure> {
    let (offset, cause) = match balance(source) {
        Balance::Closed => return None,
        Balance::Stray(offset) => {
            (offset, "This bracket closes nothing; remove it, or open it earlier.".to_owned())
        }
        Balance::Open(open) => {
            let &(offset, closer) = open.last()?;
            (offset, format!("This is never closed; add the missing `{closer}`."))
        }
    };
    let mut failure = Failure::new(KIND, cause);
    failure.lines.extend(excerpt::marked_at(source, offset..offset + 1));
    Some(failure)
}

/// `errors` must not be empty. If `placed`, their spans are the cell's own.
pub fn failure(errors: &[CompilationError], placed: bool, circumstances: &Circumstances) -> Failure {
    let source = circumstances.source;
    let mut failure = Failure::new(KIND, headline(&errors[0], source));
    // After a slip of syntax, the other errors are about code that the user did not mean.
    let most = if source.syntax_errors().next().is_some() { 1 } else { MOST_SHOWN };
    let mut reports: Vec<Vec<String>> = Vec::new();
    for error in errors {
        let mut report = vec![headline(error, source)];
        if placed {
            report.extend(quotation(error, source));
        }
        let cure = if placed { circumstances.cure(error) } else { None };
        report.extend(cure.or_else(|| advice(error)));
        // One slip often breaks several bounds of one call, and then has one cure.
        let is_repeat =
            reports.iter().any(|earlier| earlier.get(1) == report.get(1) && earlier.last() == report.last());
        if !is_repeat && reports.len() < most {
            reports.push(report);
        }
    }
    failure.lines = reports.join(&String::new());
    failure
}

fn is_generated(text: &str) -> bool {
    ["evcxr", "Evcxr", "backsolve_cell", "src/lib.rs"].iter().any(|word| text.contains(word))
}

/// Cuts off what the compiler says about the code round the cell.
fn own_part<'a>(message: &'a str, source: &Source) -> &'a str {
    if let Some((expected, found)) = message.split_once(", found ")
        && expected.starts_with("expected")
        && source.syntax_errors().next().is_some()
        && first_quoted(found).is_none_or(|token| !follows_in_cell(token, source))
    {
        return expected;
    }
    message.split_once(" in an async function").map_or(message, |(own, _)| own.trim_end_matches(','))
}

/// Whether `token` stands in the cell at or after its first slip of syntax.
fn follows_in_cell(token: &str, source: &Source) -> bool {
    let slip = source.syntax_errors().next().unwrap_or_default();
    source.tokens().any(|(offset, found)| offset >= slip && found.text() == token)
}

fn headline(error: &CompilationError, source: &Source) -> String {
    let message = error.message().replace("EvcxrUserCodeError", "an error that can be printed");
    let mut characters = own_part(&message, source).chars();
    let first: String = characters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{first}{}.", characters.as_str().trim_end_matches('.'))
}

fn quotation(error: &CompilationError, source: &Source) -> Vec<String> {
    let mut places: Vec<_> =
        error.spanned_messages().iter().filter_map(|message| Some((message.span?, message))).collect();
    places.sort_by_key(|(span, _)| (span.start_line, span.start_column));
    let mut lines: Vec<String> = Vec::new();
    for (span, message) in &places {
        let is_telling = !message.label.starts_with("error: ") && !is_generated(&message.label);
        let label = if is_telling { own_part(&message.label, source) } else { "" };
        if !message.is_primary && places.len() > 1 && (label.is_empty() || label.starts_with("required by")) {
            continue;
        }
        let end_column = if span.end_line == span.start_line { span.end_column } else { usize::MAX };
        let quoted = excerpt::marked(&source.text, span.start_line, span.start_column..end_column, label);
        let is_quoted_already = lines.contains(&quoted[0]);
        lines.extend(quoted.into_iter().skip(usize::from(is_quoted_already)));
    }
    // The compiler meets a cell that breaks off only in the code after it.
    if let Some(offset) = source.syntax_errors().next().filter(|_| lines.is_empty()) {
        let offset = offset.min(source.code_end());
        return excerpt::marked_at(source, offset..offset);
    }
    lines
}

/// The compiler's first piece of advice that is about the cell.
fn advice(error: &CompilationError) -> Option<String> {
    let is_useful = |help: &String| !is_generated(help) && !help.contains("the following other types");
    let help = error.help().into_iter().find(is_useful)?;
    let (advice, replacement) = help.split_once("\n\n").unwrap_or((&help, ""));
    let advice = advice.lines().next()?.trim_end_matches(':');
    let replacement = replacement.trim();
    if replacement.is_empty() || advice.contains(&format!("`{replacement}`")) {
        return Some(format!("Help: {advice}."));
    }
    Some(format!("Help: {advice}: `{replacement}`."))
}
