//! A cell's outputs as a notebook stores them.

use crate::messages::{Bundle, Failure, Output};
use crate::notebook::{as_lines, content, text};
use serde_json::{Value, json};

const MOST_QUOTED_LINES: usize = 20;

/// The end of what a cell printed.
pub fn printed(outputs: &[Output]) -> String {
    let mut all = String::new();
    for output in outputs {
        if let Output::Stream { text, .. } = output {
            all += text;
        }
    }
    let lines: Vec<&str> = all.lines().collect();
    lines[lines.len().saturating_sub(MOST_QUOTED_LINES)..].iter().flat_map(|line| [line, "\n"]).collect()
}

fn stored_data(bundle: Bundle) -> Value {
    let stored = |(mime, text): (String, String)| {
        let is_text = mime.starts_with("text/") || mime == "image/svg+xml";
        let value = if is_text { as_lines(&text) } else { content(&mime, text) };
        (mime, value)
    };
    Value::Object(bundle.into_iter().map(stored).collect())
}

pub fn stored(outputs: Vec<Output>, failure: Option<Failure>, count: usize) -> Value {
    let mut stored: Vec<Value> = Vec::new();
    for output in outputs {
        let next = match output {
            Output::Stream { name, text: more } => {
                // The two streams race, so each is kept in one piece between two displays.
                let mut latest =
                    stored.iter_mut().rev().take_while(|earlier| earlier["output_type"] == "stream");
                if let Some(earlier) = latest.find(|earlier| earlier["name"] == name.as_str()) {
                    earlier["text"] = (text(&earlier["text"]).unwrap_or_default() + &more).into();
                    continue;
                }
                json!({ "output_type": "stream", "name": name, "text": more })
            }
            Output::Display(bundle) => {
                json!({ "output_type": "display_data", "data": stored_data(bundle), "metadata": {} })
            }
            Output::Result(bundle) => json!({
                "output_type": "execute_result",
                "data": stored_data(bundle),
                "metadata": {},
                "execution_count": count,
            }),
        };
        stored.push(next);
    }
    for stream in stored.iter_mut().filter(|output| output["output_type"] == "stream") {
        stream["text"] = as_lines(stream["text"].as_str().unwrap_or_default());
    }
    if let Some(failure) = failure {
        let mut error = json!(failure);
        error["output_type"] = "error".into();
        stored.push(error);
    }
    stored.into()
}

/// Whether two cells show the same, however their text is cut into lines and their streams into pieces.
pub fn same(stored: &Value, fresh: &Value) -> bool {
    shown(stored) == shown(fresh)
}

/// All that was printed, and each other output. What goes to stderr depends on the machine, and
/// a line of progress leaves an empty output, so neither counts.
fn shown(outputs: &Value) -> (String, Vec<Vec<(String, String)>>) {
    let is_blank = |value: &Value| text(value).is_some_and(|text| text.is_empty());
    let mut printed = String::new();
    let mut others = Vec::new();
    for output in outputs.as_array().into_iter().flatten() {
        if output["name"] == "stdout" {
            printed += &text(&output["text"]).unwrap_or_default();
        } else if let Some(cause) = output["evalue"].as_str() {
            others.push(vec![("error".to_owned(), cause.to_owned())]);
        } else if let Some(data) = output["data"].as_object().filter(|data| !data.values().all(is_blank)) {
            let whole = |value: &Value| text(value).unwrap_or_else(|| value.to_string());
            // The pixels of a chart may differ by machine, and its HTML holds the same picture.
            let counts = |mime: &str| mime != "image/png" || !data.contains_key("text/html");
            others.push(
                data.iter()
                    .filter(|(mime, _)| counts(mime))
                    .map(|(mime, value)| (mime.clone(), whole(value)))
                    .collect(),
            );
        }
    }
    (printed, others)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_compared_by_content() {
        let stream = |text: &str| Output::Stream { name: "stdout".into(), text: text.into() };
        let result = Output::Result(Bundle::from([("text/plain".into(), "x\ny".into())]));
        let fresh = stored(vec![stream("a\n"), stream("b\n"), result], None, 1);
        assert_eq!(fresh[0]["text"], json!(["a\n", "b\n"]));
        let in_one_string = |last: &str| json!([{ "name": "stdout", "text": "a\nb\n" }, { "data": { "text/plain": [] } }, { "data": { "text/plain": last } }]);
        assert!(same(&in_one_string("x\ny"), &fresh));
        assert!(!same(&in_one_string("x\nz"), &fresh));
    }
}
