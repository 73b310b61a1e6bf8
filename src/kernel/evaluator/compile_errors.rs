//! The compiler's errors, told in terms of the cell alone.

use crate::cures::{Circumstances, first_quoted};
use crate::excerpt;
use crate::messages::Failure;
use crate::rewrite::as_typed;
use crate::source::{Edit, Source, apply};
use evcxr::CompilationError;
use serde_json::Value;

pub const KIND: &str = "CompileError";
/// Later errors mostly follow from the first.
const MOST_SHOWN: usize = 3;

/// `errors` must not be empty. If `placed`, their spans are the cell's own.
pub fn failure(errors: &[CompilationError], placed: bool, circumstances: &mut Circumstances) -> Failure {
    let generated = circumstances.context.last_source().unwrap_or_default();
    let source = circumstances.source;
    let mut failure = Failure::new(KIND, headline(&errors[0], source));
    // After a slip of syntax, the other errors are about code that the user did not mean.
    let most = if source.syntax_errors().next().is_some() { 1 } else { MOST_SHOWN };
    let mut reports: Vec<Vec<String>> = Vec::new();
    for (index, error) in errors.iter().enumerate() {
        let mut report = vec![headline(error, source)];
        if placed {
            report.extend(quotation(error, source));
        }
        // A trial takes a compilation, so only the first error gets any.
        let tried = (placed && index == 0).then(|| circumstances.cure_by_trial(error, errors.len()));
        let cure = tried.flatten().or_else(|| circumstances.cure(error).filter(|_| placed));
        report.extend(cure.or_else(|| in_earlier_cell(error, source)).or_else(|| advice(error, &generated)));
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

/// For an error in a function, a type or an import that an earlier cell made.
fn in_earlier_cell(error: &CompilationError, source: &Source) -> Option<String> {
    let span = error.json["spans"].as_array()?.iter().find(|span| span["is_primary"] == true)?;
    let line = as_typed(span["text"][0]["text"].as_str()?.trim());
    (error.is_from_user_code() && is_in_cells(span) && !is_generated(&line) && !source.text.contains(&line)).then(|| {
        format!("This cell breaks a line of an earlier one: `{line}`\nKeep what that line needs, or put its code here too, mended.")
    })
}

fn is_in_cells(span: &Value) -> bool {
    span["file_name"].as_str().is_some_and(|file| file.replace('\\', "/") == "build/src/lib.rs")
}

/// The compiler's first piece of advice that is about the cell, with the lines as it would have them.
fn advice(error: &CompilationError, generated: &str) -> Option<String> {
    let mut helps = error.json["children"].as_array()?.iter().filter(|child| child["level"] == "help");
    helps.find_map(|help| {
        let advice = help["message"].as_str()?;
        let mended = mended_lines(help["spans"].as_array()?, generated);
        if is_generated(advice) || is_generated(&mended) || advice.contains("the following other types") {
            return None;
        }
        let advice = advice.lines().next()?.trim_end_matches(':');
        Some(if mended.is_empty() {
            format!("Help: {advice}.")
        } else {
            format!("Help: {advice}: `{mended}`")
        })
    })
}

/// The lines that a suggestion changes, as they become. Of several choices for one place, it takes the first.
fn mended_lines(spans: &[Value], generated: &str) -> String {
    let edit = |span: &Value| {
        let range = span["byte_start"].as_u64()? as usize..span["byte_end"].as_u64()? as usize;
        generated.get(range.clone())?;
        Some((range, span["suggested_replacement"].as_str()?.to_owned()))
    };
    let mut edits: Vec<Edit> = spans.iter().filter(|span| is_in_cells(span)).filter_map(edit).collect();
    edits.sort_by_key(|(range, _)| range.start);
    edits.dedup_by(|later, earlier| later.0.start < earlier.0.end || later.0 == earlier.0);
    let mended = apply(generated, &edits);
    let changed =
        mended.lines().map(str::trim).filter(|line| generated.lines().all(|old| old.trim() != *line));
    as_typed(&changed.collect::<Vec<_>>().join("\n"))
}
