//! A cell's outputs: as the kernel sends them, as a notebook stores them, and as a message.

use crate::notebook::{as_lines, text};
use serde_json::{Value, json};

/// An error output, or a cell whose value is an `Err` that no `?` took.
pub fn is_failure(output: &Value) -> bool {
    output["output_type"] == "error"
        || output["data"]["text/plain"].as_str().is_some_and(|value| value.starts_with("Err("))
}

/// evcxr's other errors, such as a crash, have a traceback that only repeats the message.
pub fn is_compile_error(outputs: &[Value]) -> bool {
    outputs.iter().any(|output| output["traceback"].as_array().is_some_and(|lines| lines.len() > 1))
}

/// All that the outputs say, without colour codes or a panic's backtrace.
pub fn messages(outputs: &[Value]) -> String {
    let said = |output: &Value| match output["traceback"].as_array() {
        Some(lines) => Some(lines.iter().filter_map(Value::as_str).flat_map(|line| [line, "\n"]).collect()),
        None => text(&output["text"]).or_else(|| text(&output["data"]["text/plain"])),
    };
    let all: String = outputs.iter().filter_map(said).collect();
    let mut pieces = all.split("stack backtrace:").next().unwrap_or_default().split('\u{1b}');
    let plain: String = pieces
        .next()
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest)))
        .collect();
    plain.trim().to_owned()
}

/// The outputs in the notebook format, with printed text first and each stream in one piece.
pub fn stored(outputs: Vec<Value>, count: usize) -> Value {
    let (printed, results): (Vec<Value>, Vec<Value>) =
        outputs.into_iter().partition(|output| output["output_type"] == "stream");
    let stream = |name: &str| {
        let text: String = printed
            .iter()
            .filter(|output| output["name"] == name)
            .filter_map(|output| output["text"].as_str())
            .collect();
        (!text.is_empty()).then(|| json!({ "output_type": "stream", "name": name, "text": as_lines(&text) }))
    };
    let result = |mut output: Value| {
        for (mime, content) in output["data"].as_object_mut().into_iter().flatten() {
            if let Some(text) =
                content.as_str().filter(|_| mime.starts_with("text/") || mime == "image/svg+xml")
            {
                *content = as_lines(text);
            }
        }
        if let Some(number) = output.get_mut("execution_count") {
            *number = count.into();
        }
        output
    };
    ["stdout", "stderr"].into_iter().filter_map(stream).chain(results.into_iter().map(result)).collect()
}

/// Whether two cells show the same. Progress lines on stderr depend on the machine, and do not count.
pub fn same(stored: &Value, fresh: &Value) -> bool {
    let shown = |outputs: &Value| -> Vec<(Value, Value)> {
        let outputs = outputs.as_array().into_iter().flatten().filter(|output| output["name"] != "stderr");
        outputs.map(|output| (output["text"].clone(), output["data"].clone())).collect()
    };
    shown(stored) == shown(fresh)
}
