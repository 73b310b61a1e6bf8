//! The apostrophe that keeps a spreadsheet from running text as a formula.

/// Where a cell may begin: much of the world splits at semicolons, and ignores our quotes in doing so.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// Text that has the apostrophe already counts too, so that taking one off always undoes [`guarded`].
fn is_risky(piece: &str) -> bool {
    let is_skipped = |c: char| c.is_whitespace() || c == '"' || c == '\'';
    piece.trim_start_matches(is_skipped).starts_with(['=', '+', '-', '@'])
}

fn needs_guard(piece: &str, is_first: bool) -> bool {
    is_risky(piece) || (is_first && piece.trim_start_matches('\'').starts_with(['\t', '\r']))
}

pub(super) fn guarded(text: &str) -> String {
    let mut guarded = String::with_capacity(text.len());
    for (index, piece) in text.split_inclusive(BREAKS).enumerate() {
        if needs_guard(piece, index == 0) {
            guarded.push('\'');
        }
        guarded.push_str(piece);
    }
    guarded
}

pub(super) fn unguarded(text: &str) -> String {
    let pieces = text.split_inclusive(BREAKS).enumerate();
    pieces
        .map(|(index, piece)| match piece.strip_prefix('\'') {
            Some(rest) if needs_guard(rest, index == 0) => rest,
            _ => piece,
        })
        .collect()
}
