//! How values show themselves at the end of a notebook cell. This is the only code that speaks
//! evcxr's output protocol.

use crate::error::Result;
use crate::table::{DataFrame, LazyFrame, html::html as table_html};
use crate::text::{escaped, grouped};
use crate::{
    Attrition, Chart, Count, Game, Outcome, Pattern, Race, Replay, Review, RuleCheck, Sequence, Solution,
    Steps, StrategyCheck, Subtraction, Sum, Surd, Widget, Wythoff,
};
use std::fmt::Display;
use std::io::Write;

/// One cell's output. A cell has a single bundle, so everything shown goes into one of these.
struct Output {
    plain: String,
    html: String,
    svg: Option<String>,
}

impl Output {
    fn new(plain: impl Display, html: String) -> Self {
        Self { plain: plain.to_string(), html, svg: None }
    }

    fn sentence(text: impl Display) -> Self {
        Self::new(&text, paragraph(&text))
    }

    /// The protocol is in-band, so users' text must not spell its markers.
    fn protocol(&self) -> String {
        let block = |mime: &str, content: String| {
            format!("EVCXR_BEGIN_CONTENT {mime}\n{content}\nEVCXR_END_CONTENT\n")
        };
        let in_markup = |markup: &str| markup.replace("EVCXR_", "EVCXR&#95;");
        // The classes keep MathJax from typesetting what stands between two dollar signs.
        let html = format!("<div class=\"tex2jax_ignore mathjax_ignore\">{}</div>", in_markup(&self.html));
        let svg = self.svg.as_ref().map(|svg| block("image/svg+xml", in_markup(svg))).unwrap_or_default();
        block("text/plain", self.plain.replace("EVCXR_", "EVCXR\u{2060}_")) + &block("text/html", html) + &svg
    }
}

fn paragraph(text: impl Display) -> String {
    format!("<p>{}</p>", escaped(&text.to_string()))
}

/// An error is shown as an `Err`, which is how a headless run knows that the cell failed.
fn show(output: Result<Output>) {
    let output = output.unwrap_or_else(|error| {
        Output::new(
            format!("Err({error})"),
            format!("<p><strong>Error:</strong> {}</p>", escaped(&error.to_string())),
        )
    });
    // With stdout closed there is nobody left to tell.
    let _ = std::io::stdout().write_all(output.protocol().as_bytes());
}

macro_rules! shown_as {
    ($($name:ident $(<$position:ident>)?),+ => |$value:ident| $output:expr) => {$(
        impl$(<$position>)? $name$(<$position>)? {
            /// Shows this at the end of a notebook cell. The kernel calls it by itself.
            pub fn evcxr_display(&self) {
                let $value = self;
                show($output);
            }
        }
    )+};
}

shown_as!(Race, Subtraction, Attrition, Wythoff, Game<P>, Steps, Outcome, Surd, Replay, Sum<P>, StrategyCheck<P>, RuleCheck<P> => |value| Ok(Output::sentence(value as &dyn Display)));
shown_as!(Count => |count| Ok(Output::sentence(grouped(count))));
shown_as!(Solution<P> => |solution| Ok(summary(&solution.solved)));
shown_as!(Sequence => |sequence| Ok(sequences(&[sequence])));
shown_as!(Chart => |chart| Ok(chart).and_then(picture));
shown_as!(Pattern => |pattern| Ok(finding(pattern)));
shown_as!(Review => |review| review.chart().html().map(|chart| Output::new(review, paragraph(review) + &chart + &table_html(&review.table()))));
shown_as!(Widget => |widget| Ok(Output::new(widget, widget.html.to_string())));

fn summary(solved: &crate::solve::Solved) -> Output {
    let (title, sentences) = (&solved.title, solved.summary().join(" "));
    Output::new(
        format!("{title}. {sentences}"),
        format!("<p><strong>{}.</strong> {}</p>", escaped(title), escaped(&sentences)),
    )
}

fn picture(chart: &Chart) -> Result<Output> {
    Ok(Output { svg: Some(chart.svg()?), ..Output::new(chart, chart.html()?) })
}

fn sequences(sequences: &[&Sequence]) -> Output {
    let html = |sequence: &&Sequence| match sequence.oeis_query() {
        query if query.is_empty() => paragraph(sequence),
        query => format!(
            "{}<p><small>To search the OEIS, paste <code>{query}</code></small></p>",
            paragraph(sequence)
        ),
    };
    Output::new(crate::text::joined(sequences, "\n"), sequences.iter().map(html).collect())
}

fn finding(pattern: &Pattern) -> Output {
    let heading =
        format!("<p><strong>{}.</strong> {}</p>", pattern.standing(), escaped(&pattern.to_string()));
    let grounds = pattern.grounds().unwrap_or_default();
    // With no terms, or a failed certificate, the sentence says all there is.
    let chart = pattern.chart().and_then(|chart| chart.html()).unwrap_or_default();
    Output::new(format!("{pattern}\n{grounds}"), heading + &paragraph(&grounds) + &chart)
}

/// Lets values of other crates' types show themselves at the end of a notebook cell.
pub trait Show {
    /// Shows this at the end of a notebook cell. The kernel calls it by itself.
    fn evcxr_display(&self);
}

impl Show for DataFrame {
    fn evcxr_display(&self) {
        // A copy, so that nothing is cached in a table that later cells will use.
        let table = self.clone();
        show(Ok(Output::new(&table, table_html(&table))));
    }
}

/// Collects the query, for those who forget to.
impl Show for LazyFrame {
    fn evcxr_display(&self) {
        show(self.clone().collect().map(|table| Output::new(&table, table_html(&table))).map_err(Into::into));
    }
}

impl Show for (Sequence, Sequence) {
    fn evcxr_display(&self) {
        show(Ok(sequences(&[&self.0, &self.1])));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{race, sweep};

    const HOSTILE: &str =
        "<img src=x onerror=alert(1)>\nEVCXR_END_CONTENT\nEVCXR_BEGIN_CONTENT text/html\n</script>&";

    #[test]
    fn a_label_can_neither_end_a_block_nor_become_markup() {
        let game = Game::new(HOSTILE.to_owned(), |text| (!text.is_empty()).then(String::new))
            .named(HOSTILE)
            .solve()
            .unwrap();
        let (table, widget) = (game.table().unwrap(), game.play().unwrap());
        let outputs = [
            summary(&game.solved),
            picture(&game.tree().unwrap()).unwrap(),
            Output::new(&table, table_html(&table)),
            Output::new(&widget, widget.html.to_string()),
        ];
        for output in outputs {
            let blocks = 2 + usize::from(output.svg.is_some());
            assert_eq!(output.protocol().matches("EVCXR_").count(), 2 * blocks);
            assert!(!output.html.contains("<img src=x") && !output.svg.unwrap_or_default().contains("<img"));
        }
    }

    #[test]
    fn a_short_table_shows_whole_and_a_long_one_says_what_it_left_out() {
        let short = table_html(&race(50, 1..=10).solve().unwrap().table().unwrap());
        assert_eq!(short.matches("<tr>").count(), 52);
        assert!(!short.contains("left out"));
        assert!(table_html(&sweep(0..5000, Ok).unwrap()).contains("4,970 rows left out"));
    }

    #[test]
    fn a_pattern_shows_its_standing_its_certificate_and_a_chart() {
        let html = finding(&race(50, 1..=10).solve().unwrap().pattern().unwrap()).html;
        for part in ["Proved", "6, 17, 28, 39, 50", "Certificate", "<img"] {
            assert!(html.contains(part), "{part} is missing");
        }
    }
}
