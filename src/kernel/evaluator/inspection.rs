//! Shift+Tab: the signature and the doc comment of a name.

use crate::source::{Source, is_word_character, offset_of};
use evcxr::CommandContext;
use ra_ap_syntax::SyntaxKind;
use serde_json::{Value, json};

/// The reply to Jupyter's `inspect_request`.
pub fn inspect(context: &mut CommandContext, code: &str, cursor: usize) -> Value {
    let source = Source::parse(code);
    let offset = offset_of(code, cursor);
    let names = [name_at(&source, offset), enclosing_call(&source, offset)];
    match names.into_iter().flatten().find_map(|name_end| describe(context, &source.text, name_end)) {
        Some(text) => json!({ "found": true, "data": { "text/plain": text }, "metadata": {} }),
        None => json!({ "found": false, "data": {}, "metadata": {} }),
    }
}

/// Where the name under the cursor ends, or that of the call which ends there.
fn name_at(source: &Source, offset: usize) -> Option<usize> {
    let rest = source.text.get(offset..)?;
    let end = source.text.len() - rest.trim_start_matches(is_word_character).len();
    let before = source.text[..end].trim_end_matches('?').trim_end_matches("()");
    let word = &before[before.trim_end_matches(is_word_character).len()..];
    word.starts_with(char::is_alphabetic).then_some(before.len())
}

/// Where the name of the innermost call that is open at the cursor ends.
fn enclosing_call(source: &Source, offset: usize) -> Option<usize> {
    let mut open = Vec::new();
    for (start, token) in source.tokens().take_while(|(start, _)| *start < offset) {
        match token.kind() {
            SyntaxKind::L_PAREN => open.push(start),
            SyntaxKind::R_PAREN => drop(open.pop()),
            _ => {}
        }
    }
    open.into_iter().rfind(|&start| source.text[..start].ends_with(is_word_character))
}

fn describe(context: &mut CommandContext, code: &str, name_end: usize) -> Option<String> {
    // evcxr looks at the end of what it is given, and knows a method only by its bracket.
    let name = &code[..name_end];
    let readings = if code[name_end..].starts_with('(') { ["(", ""] } else { ["", "("] };
    readings.into_iter().find_map(|ending| {
        hover(context, &format!("{name}{ending}")).filter(|text| !text.contains("{unknown}"))
    })
}

/// What rust-analyzer says of the name at the end of `code`.
pub fn hover(context: &mut CommandContext, code: &str) -> Option<String> {
    let (plain, html) = context.hover_at(code, code.len()).ok()?;
    (plain != "No documentation found").then(|| as_text(&html))
}

/// rust-analyzer's own plain text runs each heading and each item of a list into what follows.
fn as_text(html: &str) -> String {
    let html = html.replace("</p>", "\n").replace("</h1>", ":").replace("<li>", "- ");
    let text: String =
        html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
    // These are the lines of an example that rustdoc hides.
    let shown: Vec<&str> = text.trim().lines().filter(|line| !line.trim_start().starts_with("# ")).collect();
    shown.join("\n").replace("\n\n\n", "\n\n")
}
