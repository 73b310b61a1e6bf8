//! The report: all there is to see of rules as text, in one widget.
//!
//! Each part is worked out by a call of its own, so a page can show one while the next is under way.

mod contest;
mod moves;
mod numbers;
mod theorem;

use super::chart::Chart;
use super::display::paragraph;
use super::display::theorem::rule_list;
use super::widget::{Panel, Widget};
use crate::base::{Result, escaped, stopped};
use crate::language::rules::Rules;
use crate::language::words::in_one_paragraph;

impl Rules {
    /// Everything in one view: the rules in words, the answer, a picture, the theorem or any pattern observed, and
    /// the game to play and to reveal. A part that is too large says so, and the rest is still shown.
    ///
    /// Moves begin at the text's `start`. Without one, a race begins at its least numbers, and any other game at a
    /// size that draws well.
    ///
    /// ```
    /// use backsolve::prelude::*;
    /// let report = Rules::new("n -> n - k if 1 <= k <= 3; start 21").report()?.to_string();
    /// assert!(report.contains("From 21 the first player wins"));
    /// assert!(report.contains("4 divides n. Proved for every size."));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rules have a mistake, or play never ends and so nothing can be shown.
    pub fn report(&self) -> Result<Widget> {
        let points = self.in_words()?;
        let subject: Box<dyn Subject> = match self.mover() {
            Ok(mover) => Box::new(moves::MovesReport::new(self, mover)?),
            Err(_) => Box::new(contest::ContestReport::new(self)?),
        };
        let mut parts = vec![
            Section { heading: "The rules", plain: in_one_paragraph(&points), markup: rule_list(&points) },
            Section::new(
                "The answer",
                subject.answer().map(|[verdict, details]| Shown::words(&verdict, &details)),
            ),
        ];
        parts.extend(subject.picture().map(|picture| Section::new("The picture", picture)));
        parts.extend(subject.theorem());
        parts.extend(subject.play().map(|panel| Section::new("Play it", panel)));
        parts.extend(subject.reveal().map(|panel| Section::new("Work it backwards", panel)));

        let title = self.title().unwrap_or(if self.mover().is_ok() { "Your game" } else { "Your contest" });
        let plain = parts.iter().map(|part| &part.plain[..]).filter(|plain| !plain.is_empty());
        let plain = format!("{}\n{}", stopped(title), Vec::from_iter(plain).join("\n"));
        let markup = format!(
            "<div class=\"backsolve-report\" style=\"line-height:1.45;overflow-wrap:anywhere\"><h2>{}</h2>{}</div>",
            escaped(title),
            String::from_iter(parts.iter().map(Section::html))
        );
        Ok(Widget::new(title, plain, &markup))
    }
}

/// A game or a contest, solved as far as it can be. A part is `None` if another has said why there is none.
trait Subject {
    /// Who wins or gets what, and the rest.
    fn answer(&self) -> Result<[String; 2]>;
    fn picture(&self) -> Option<Result<Shown>>;
    fn theorem(&self) -> Option<Section>;
    fn play(&self) -> Option<Result<Shown>>;
    fn reveal(&self) -> Option<Result<Shown>>;
}

/// What a part holds, as text and as markup.
struct Shown {
    plain: String,
    markup: String,
}

impl Shown {
    fn words(stressed: &str, rest: &str) -> Self {
        let markup = format!("<p><strong>{}</strong> {}</p>", escaped(stressed), escaped(rest));
        Self { plain: format!("{stressed} {rest}").trim_end().to_owned(), markup }
    }

    fn chart(chart: &Chart) -> Result<Self> {
        Ok(Self { plain: String::new(), markup: chart.scrolling_html()? })
    }

    fn panel(panel: Panel) -> Self {
        Self { plain: String::new(), markup: panel.in_report() }
    }

    fn after(self, note: &str) -> Self {
        Self { markup: paragraph(note) + &self.markup, ..self }
    }
}

struct Section {
    heading: &'static str,
    plain: String,
    markup: String,
}

impl Section {
    fn new(heading: &'static str, shown: Result<Shown>) -> Self {
        let Shown { plain, markup } = shown.unwrap_or_else(|why| Shown {
            plain: format!("{heading}: left out. {why}"),
            markup: format!("<p><em>Left out.</em> {}</p>", escaped(&why.to_string())),
        });
        Self { heading, plain, markup }
    }

    fn html(&self) -> String {
        format!("<h3>{}</h3>{}", self.heading, self.markup)
    }
}
