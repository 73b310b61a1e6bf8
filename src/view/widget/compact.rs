//! Scripts and styles as a page carries them. The launcher compiles this module too.

/// Joins the modules into one scope, and drops the comments and indentation that every saved
/// notebook would otherwise carry.
pub(super) fn compact(source: &str) -> String {
    let skipped = |line: &str| {
        line.is_empty() || ["import ", "//", "/*", "* ", "*/"].iter().any(|start| line.starts_with(start))
    };
    let lines = source.lines().map(str::trim).filter(|line| !skipped(line));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}
