//! Tab: the public names that fit at the cursor, the library's own first.

use crate::brackets::{Balance, balance};
use crate::source::{Source, is_word_character, offset_of};
use evcxr::CommandContext;
use ra_ap_syntax::{AstNode, SyntaxKind, ast};
use serde_json::{Value, json};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Candidate {
    name: String,
    /// As Jupyter names them: "function", "class", "instance" and so on.
    kind: &'static str,
}

/// What Tab knows beyond rust-analyzer.
pub struct Completer {
    library_names: HashSet<String>,
    /// Whether each member may be used, for each type that has been met. A type is known by its list of members.
    is_public: HashMap<Vec<Candidate>, HashMap<Candidate, bool>>,
}

impl Completer {
    pub fn new(library: &Path) -> Self {
        Self { library_names: library_names(&library.join("src")), is_public: HashMap::new() }
    }
}

/// The names of the documented public items in the library's source. They are read from its text because
/// evcxr tells neither a completion's crate nor its documentation, and a hover for each would take seconds.
fn library_names(folder: &Path) -> HashSet<String> {
    let mut names = HashSet::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if path.is_dir() && !path.ends_with("bin") && !path.ends_with("kernel") {
            names.extend(library_names(&path));
        }
        let text = fs::read_to_string(&path).unwrap_or_default();
        let mut is_documented = false;
        for line in text.lines().map(str::trim) {
            let declaration = ["pub fn ", "pub struct ", "pub enum ", "pub trait ", "pub const ", "fn "]
                .into_iter()
                .find_map(|keyword| line.strip_prefix(keyword));
            if let Some(rest) = declaration.filter(|_| is_documented) {
                names.insert(rest.chars().take_while(|&character| is_word_character(character)).collect());
            }
            is_documented = line.starts_with("///") || (is_documented && line.starts_with("#["));
        }
    }
    names
}

/// The reply to Jupyter's `complete_request`.
pub fn complete(context: &mut CommandContext, known: &mut Completer, code: &str, cursor: usize) -> Value {
    let end = offset_of(code, cursor);
    let source = Source::parse(&code[..end]);
    let line_start = code[..end].rfind('\n').map_or(0, |offset| offset + 1);
    let in_command = source.commands.last().is_some_and(|(line, _)| *line == source.line_at(end));
    let start = if in_command { line_start } else { code[..end].trim_end_matches(is_word_character).len() };
    let mut candidates = match &code[start..end] {
        command if in_command && command.contains([' ', '!']) => Vec::new(),
        command if in_command => suggestions(context, command).unwrap_or_default(),
        _ => public_names(context, known, &source, start),
    };
    candidates
        .sort_by_key(|candidate| (!known.library_names.contains(&candidate.name), candidate.name.clone()));
    candidates.dedup_by(|a, b| a.name == b.name);

    let cursor_start = code[..start].chars().count();
    let cursor_end = code[..end].chars().count();
    let names: Vec<&str> = candidates.iter().map(|candidate| candidate.name.as_str()).collect();
    let typed = |candidate: &Candidate| json!({ "text": candidate.name, "type": candidate.kind, "start": cursor_start, "end": cursor_end });
    let types: Vec<Value> = candidates.iter().map(typed).collect();
    json!({
        "matches": names,
        "cursor_start": cursor_start,
        "cursor_end": cursor_end,
        "metadata": { "_jupyter_types_experimental": types },
    })
}

/// What rust-analyzer offers at the end of `code`; `None` if it fails.
fn suggestions(context: &mut CommandContext, code: &str) -> Option<Vec<Candidate>> {
    let closed = format!("{code}{}", closers(code));
    let found =
        panic::catch_unwind(AssertUnwindSafe(|| context.completions(&closed, code.len()))).ok()?.ok()?;
    let mut candidates = Vec::new();
    for completion in found.completions {
        let label = completion.label.trim_end_matches("(…)").trim_end_matches("()").trim_end_matches("::");
        let name = label.trim_end_matches(['…', '[', ']', '{', '}', ' ']);
        let is_name = name.trim_start_matches(':').trim_end_matches('!').chars().all(is_word_character);
        let is_machinery = ["evcxr", "Evcxr", "backsolve_", "_"].iter().any(|start| name.starts_with(start));
        // A template inserts other text than it shows.
        let is_literal =
            completion.code.starts_with(name) && !matches!(completion.kind, "snippet" | "keyword");
        if is_name && is_literal && !is_machinery && !name.is_empty() {
            candidates.push(Candidate { name: name.to_owned(), kind: completion.kind });
        }
    }
    Some(candidates)
}

/// `source` ends at the cursor, in a word that begins at `start`.
fn public_names(
    context: &mut CommandContext,
    known: &mut Completer,
    source: &Source,
    start: usize,
) -> Vec<Candidate> {
    let (before, word) = source.text.split_at(start);
    let in_text = source.tokens().last().is_some_and(|(_, token)| {
        matches!(token.kind(), SyntaxKind::STRING | SyntaxKind::COMMENT) && token.text().ends_with(word)
    });
    let is_member = before.trim_end().ends_with('.') && !before.trim_end().ends_with("..");
    let is_path = before.ends_with("::");
    if in_text || word.starts_with(char::is_numeric) {
        return Vec::new();
    }
    if !is_member && !is_path {
        if word.is_empty() {
            return Vec::new();
        }
        // Where rust-analyzer fails on the cell, the word alone still finds all but its local names.
        return suggestions(context, &source.text).or_else(|| suggestions(context, word)).unwrap_or_default();
    }
    let mut members = suggestions(context, before).unwrap_or_default();
    members.sort();
    let is_public = known.is_public.entry(members.clone()).or_default();
    members.retain(|member| member.name.starts_with(word));
    let unmet = Vec::from_iter(members.iter().filter(|member| !is_public.contains_key(member)).cloned());
    if !unmet.is_empty() {
        let probe = if is_member { member_probe(before, &unmet) } else { path_probe(before, &unmet) };
        let Some(refusals) = probe.and_then(|probe| privacy_errors(context, &probe)) else {
            return Vec::new();
        };
        for member in unmet {
            let is_field = is_member && member.kind != "function";
            let is_refused = refusals.iter().any(|refusal| {
                refusal.starts_with("field") == is_field && refusal.split('`').nth(1) == Some(&member.name)
            });
            is_public.insert(member, !is_refused);
        }
    }
    members.retain(|member| is_public[member]);
    members
}

/// A line whose error shows that the compiler has checked the code before it.
const WITNESS: &str = "let _ = ().witness;";

/// rust-analyzer offers private names too, so the compiler is asked which of them may be used.
fn privacy_errors(context: &mut CommandContext, probe: &str) -> Option<Vec<String>> {
    let errors = context.check(probe).ok()?;
    let messages: Vec<String> = errors.iter().map(|error| error.message()).collect();
    let was_checked = messages.iter().any(|message| message.contains("`witness`"));
    was_checked.then(|| messages.into_iter().filter(|message| message.contains("is private")).collect())
}

/// The cell up to the receiver, then a block that uses every candidate on it.
fn member_probe(before: &str, candidates: &[Candidate]) -> Option<String> {
    let unfinished = Source::parse(&format!("{before}member"));
    let (_, member) = unfinished.tokens().last()?;
    let receiver = match member.parent_ancestors().find_map(ast::FieldExpr::cast) {
        Some(access) => unfinished.range(access.expr()?.syntax()),
        // Inside a macro there is no tree, so only a plain name is recognised.
        None => {
            let name_end = before.trim_end().len() - 1;
            before[..name_end].trim_end_matches(is_word_character).len()..name_end
        }
    };
    let context = &before[..receiver.start];
    let mut probe = format!("{context}{{ let receiver = {};\n", &before[receiver]);
    for Candidate { name, kind } in candidates {
        let call = if *kind == "function" { "()" } else { "" };
        probe += &format!("let _ = receiver.{name}{call};\n");
    }
    probe += &format!("{WITNESS} loop {{}} }}");
    let closers = closers(context);
    // After `for`, `if` or `match`, a body is owed before one of the closers or after them all.
    let with_body = |at| format!("{probe}{} {{}} {};", &closers[..at], &closers[at..]);
    let mut endings = std::iter::once(format!("{probe}{closers};")).chain((0..=closers.len()).map(with_body));
    endings.find(|code| Source::parse(code).syntax_errors().next().is_none())
}

/// What closes the brackets that `code` leaves open.
fn closers(code: &str) -> String {
    match balance(&Source::parse(code)) {
        Balance::Open(open) => open.iter().rev().map(|(_, closer)| *closer).collect(),
        Balance::Closed | Balance::Stray(_) => String::new(),
    }
}

fn path_probe(before: &str, candidates: &[Candidate]) -> Option<String> {
    let path_start =
        before.trim_end_matches(|character| is_word_character(character) || character == ':').len();
    let path = &before[path_start..];
    let mut probe = String::new();
    for Candidate { name, kind } in candidates.iter().filter(|candidate| !candidate.name.ends_with('!')) {
        probe += &match *kind {
            "class" | "module" => format!("{{ use {path}{name} as _; }}\n"),
            _ => format!("let _ = {path}{name};\n"),
        };
    }
    (path != "::").then(|| probe + WITNESS)
}
