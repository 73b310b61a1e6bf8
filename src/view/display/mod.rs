//! How values show themselves in a notebook. This is the only code that speaks
//! evcxr's output protocol.

use super::chart::filmstrip;
use crate::base::{Error, Host, Note, Result, defused, escaped, grouped, host, print, stopped};
use crate::contest::summary::summary as contest_summary;
use crate::{
    Chart, Contest, ContestSolution, Count, Fraction, Game, Next, NormalForm, Outcome, Pattern, Replay,
    Review, RuleCheck, Sequence, Solution, Steps, StrategyCheck, Sum, Surd, Widget,
};
use plotters::evcxr::SVGWrapper;
use std::fmt::Display;

/// One thing shown, in each of its forms.
pub(crate) struct Output {
    plain: String,
    pub html: String,
    /// In base64.
    png: Option<String>,
}

impl Output {
    fn new(plain: impl Display, html: String) -> Self {
        Self { plain: plain.to_string(), html, png: None }
    }

    pub fn sentence(text: impl Display) -> Self {
        Self::new(&text, paragraph(&text))
    }

    fn headed(title: &str, sentences: &[String]) -> Self {
        let (title, sentences) = (stopped(title), sentences.join(" "));
        Self::new(
            format!("{title} {sentences}"),
            format!("<p><strong>{}</strong> {}</p>", escaped(&title), escaped(&sentences)),
        )
    }

    /// Each MIME type with its content. evcxr's protocol is in-band, so users' text must not spell its markers.
    fn bundle(&self) -> Vec<(&'static str, String)> {
        let in_markup = |markup: &str| markup.replace("EVCXR_", "EVCXR&#95;");
        // The classes keep MathJax from typesetting what stands between two dollar signs.
        let html = format!("<div class=\"tex2jax_ignore mathjax_ignore\">{}</div>", in_markup(&self.html));
        let mut bundle = vec![("text/plain", defused(&self.plain)), ("text/html", html)];
        bundle.extend(self.png.clone().map(|png| ("image/png", png)));
        bundle
    }

    fn protocol(&self) -> String {
        let block = |(mime, content)| format!("EVCXR_BEGIN_CONTENT {mime}\n{content}\nEVCXR_END_CONTENT\n");
        self.bundle().into_iter().map(block).collect()
    }
}

pub(super) fn paragraph(text: impl Display) -> String {
    format!("<p>{}</p>", escaped(&text.to_string()))
}

/// What cannot be shown fails the cell in the launcher's kernel. Elsewhere the error is shown instead.
fn or_error(output: Result<Output>) -> Output {
    output.unwrap_or_else(|error| {
        if host() == Host::Kernel {
            Note::Failure(error.to_string()).abandon_cell();
        }
        Output::new(format!("Err({error})"), failure(&error))
    })
}

pub(crate) fn failure(error: &Error) -> String {
    format!("<p style=\"white-space:pre-wrap\"><strong>Error:</strong> {}</p>", with_code(&error.to_string()))
}

/// One of the library's own sentences as markup, with what it has in backticks as code.
pub(super) fn with_code(sentence: &str) -> String {
    let pieces = Vec::from_iter(sentence.split('`').map(escaped));
    let set = |pair: &[String]| match pair {
        [words, code] => format!("{words}<code>{code}</code>"),
        last => last.concat(),
    };
    if pieces.len() % 2 == 1 { pieces.chunks(2).map(set).collect() } else { escaped(sentence) }
}

pub(crate) fn show_as_result(output: Result<Output>) {
    print(&or_error(output).protocol());
}

pub(crate) fn show_now(output: Result<Output>) {
    let output = or_error(output);
    match host() {
        Host::Kernel => {
            let forms = output.bundle().into_iter().map(|(mime, content)| (mime.to_owned(), content));
            Note::Display(forms.collect()).send();
        }
        Host::Evcxr => print(&output.protocol()),
        Host::Program => print(&format!("{}\n", output.plain)),
    }
}

/// The two ways to show a value, from one expression for its output.
macro_rules! showing {
    ($($public:ident)? |$value:ident| $output:expr) => {
        /// Shows this at the end of a notebook cell. The kernel calls it by itself.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        /// race(9, 1..=3).solve()?.evcxr_display();
        /// # Ok::<(), Error>(())
        /// ```
        $($public)? fn evcxr_display(&self) {
            let $value = self;
            $crate::view::display::show_as_result($output);
        }

        /// Shows this now, from anywhere in a cell and any number of times. A program prints it as text.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        /// race(9, 1..=3).solve()?.show();
        /// # Ok::<(), Error>(())
        /// ```
        $($public)? fn show(&self) {
            let $value = self;
            $crate::view::display::show_now($output);
        }
    };
}

macro_rules! shown_as {
    ($($name:ident $(<$position:ident>)?),+ => |$value:ident| $output:expr) => {$(
        impl$(<$position>)? $name$(<$position>)? {
            $crate::view::display::showing!(pub |$value| $output);
        }

        impl$(<$position>)? $crate::view::display::View for $name$(<$position>)? {
            fn markup(&self) -> $crate::Result<String> {
                let $value = self;
                let output: $crate::Result<$crate::view::display::Output> = $output;
                Ok(output?.html)
            }
        }
    )+};
}

pub(crate) use {showing, shown_as};

shown_as!(Game<P>, Steps, Outcome, Surd, Sum<P>, StrategyCheck<P>, RuleCheck<P> => |value| Ok(Output::sentence(value)));
shown_as!(Contest<P>, Next<P>, Fraction => |value| Ok(Output::sentence(value)));
shown_as!(ContestSolution<P> => |solution| Ok(Output::headed(&solution.solved.title, &contest_summary(&solution.solved))));
shown_as!(NormalForm => |form| Ok(Output::new(form, format!("<p><strong>{}</strong></p>{}", escaped(&form.title), form.html()))));
shown_as!(Replay => |replay| story(replay));
shown_as!(Count => |count| Ok(Output::sentence(grouped(count))));
shown_as!(Solution<P> => |solution| Ok(summary(&solution.solved)));
shown_as!(Sequence => |sequence| Ok(sequences(&[sequence])));
shown_as!(Pattern => |pattern| Ok(finding(pattern)));
shown_as!(Review => |review| reviewed(review));

impl Chart {
    showing!(pub |chart| picture(chart));
}

impl Widget {
    showing!(pub |widget| Ok(Output::new(widget, widget.html())));
}

pub use frame::View;

// These come after the macros that they use.
mod frame;
#[cfg(not(target_arch = "wasm32"))]
mod table;
pub(super) mod theorem;

fn summary(solved: &crate::game::Solved) -> Output {
    Output::headed(&solved.wording.title, &solved.summary())
}

fn reviewed(review: &Review) -> Result<Output> {
    let html = paragraph(review) + &review.chart().html()?;
    #[cfg(not(target_arch = "wasm32"))]
    let html = html + &super::table::html::html(&review.table());
    Ok(Output::new(review, html))
}

fn story(replay: &Replay) -> Result<Output> {
    let pictures = filmstrip(&replay.scenes).map(|chart| chart.html()).transpose()?;
    Ok(Output::new(replay, paragraph(replay) + &pictures.unwrap_or_default()))
}

/// The SVG is inside the HTML. As a type of its own it would make nbconvert ask for Inkscape.
fn picture(chart: &Chart) -> Result<Output> {
    let [description, html, png] = chart.cell_forms()?;
    Ok(Output { png: Some(png), ..Output::new(description, html) })
}

fn sequences(sequences: &[&Sequence]) -> Output {
    let html = |sequence: &&Sequence| match sequence.oeis_query() {
        query if query.is_empty() => paragraph(sequence),
        query => format!(
            "{}<p><small>To search the OEIS, paste <code>{query}</code></small></p>",
            paragraph(sequence)
        ),
    };
    Output::new(crate::base::joined(sequences, "\n"), sequences.iter().map(html).collect())
}

fn finding(pattern: &Pattern) -> Output {
    let heading =
        format!("<p><strong>{}.</strong> {}</p>", pattern.standing(), escaped(&pattern.to_string()));
    let grounds = pattern.grounds();
    // With no terms, or a failed certificate, the sentence says all there is.
    let chart = pattern.chart().and_then(|chart| chart.html()).unwrap_or_default();
    let mut plain = format!("{pattern}\n{grounds}");
    let mut html = heading + &paragraph(&grounds);
    if let Some(remark) = pattern.remark() {
        plain = format!("{}\n{remark}", plain.trim_end());
        html += &paragraph(&remark);
    }
    Output::new(plain, html + &chart)
}

/// Lets values of other crates' types, such as tables, show themselves in a notebook.
///
/// ```
/// # use backsolve::prelude::*;
/// df!("heap" => [1, 2, 3])?.show();
/// # Ok::<(), Error>(())
/// ```
pub trait Show {
    /// Shows this at the end of a notebook cell. The kernel calls it by itself.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// race(9, 1..=3).solve()?.table()?.evcxr_display();
    /// # Ok::<(), Error>(())
    /// ```
    fn evcxr_display(&self);

    /// Shows this now, from anywhere in a cell and any number of times. A program prints it as text.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// race(9, 1..=3).solve()?.table()?.show();
    /// # Ok::<(), Error>(())
    /// ```
    fn show(&self) {
        self.evcxr_display();
    }
}

impl Show for (Sequence, Sequence) {
    showing!(|pair| Ok(sequences(&[&pair.0, &pair.1])));
}

/// What plotters' `evcxr_figure` returns.
impl Show for SVGWrapper {
    showing!(|figure| Ok(Output::new("A plotters figure.", plotters_html(figure))));
}

/// Plotters gives out a figure only as a whole block of evcxr's protocol.
fn plotters_html(figure: &SVGWrapper) -> String {
    let block = format!("{figure:?}");
    let content = block.split_once('\n').and_then(|(_, rest)| rest.rsplit_once('\n'));
    content.unwrap_or_default().0.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::table::html::html as table_html;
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
            Output::new(&widget, widget.html()),
        ];
        for output in outputs {
            let blocks = 2 + usize::from(output.png.is_some());
            assert_eq!(output.protocol().matches("EVCXR_").count(), 2 * blocks);
            assert!(!output.html.contains("<img src=x"));
        }
    }

    #[test]
    fn a_chart_comes_with_a_light_png_and_with_nothing_that_needs_converting() {
        use base64::prelude::{BASE64_STANDARD, Engine};
        let bundle = picture(&race(50, 1..=10).solve().unwrap().ladder().unwrap()).unwrap().bundle();
        assert!(bundle.iter().map(|part| part.0).eq(["text/plain", "text/html", "image/png"]));
        let bytes = BASE64_STANDARD.decode(&bundle[2].1).unwrap();
        assert!(bytes.len() < 20_000);
        let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        assert_eq!(reader.info().width, 1000);
        let palette = reader.info().palette.as_ref().unwrap();
        assert!(palette.chunks(3).any(|colour| colour == [0x12, 0x3f, 0x73]));
    }

    #[test]
    fn a_plotters_figure_is_shown_without_its_markers() {
        let html = plotters_html(&plotters::evcxr::evcxr_figure((20, 20), |_| Ok(())));
        assert!(html.starts_with("<div") && html.contains("<svg") && html.ends_with("</div>"), "{html}");
    }

    #[test]
    fn a_near_miss_is_remarked_on_in_a_paragraph_of_its_own() {
        let mistyped = Sequence::new(1, [1, 2, 3, 5, 8, 13, 21, 43, 55, 89, 144, 233]).pattern();
        let (output, remark) = (finding(&mistyped), mistyped.remark().unwrap());
        assert!(output.html.contains(&paragraph(&remark)) && output.plain.ends_with(&remark));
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
