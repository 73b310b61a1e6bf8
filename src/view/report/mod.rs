//! The report: all there is to see of rules as text, in one widget.
//!
//! Each part is worked out by a call of its own, so a page can show one while the next is under way.

mod contest;
mod heaps;
mod moves;
mod numbers;
mod theorem;

use super::chart::Chart;
use super::display::theorem::rule_list;
use super::display::{paragraph, with_code};
use super::seam::{self, SolvedGame};
use super::widget::{Panel, Widget};
use crate::base::{Result, escaped, stopped};
use crate::contest::statement::Contest;
use crate::language::rules::Rules;
use crate::language::words::{Bullet, in_one_paragraph};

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
        let report = Report::of_rules(self)?;
        Ok(report.widget(report.subject.theorem()))
    }
}

/// A report whose answer is known.
pub(crate) struct Report {
    title: String,
    rules: Vec<Bullet>,
    subject: Box<dyn Subject>,
}

impl Report {
    pub fn of_rules(rules: &Rules) -> Result<Self> {
        let points = rules.in_words()?;
        let (usual_title, subject): (_, Box<dyn Subject>) = match rules.lister() {
            Ok(mover) if mover.book.splits => ("Your game", Box::new(heaps::HeapsReport::new(rules, mover)?)),
            Ok(mover) => ("Your game", Box::new(moves::MovesReport::new(rules, mover)?)),
            Err(_) => ("Your contest", Box::new(contest::ContestReport::new(rules)?)),
        };
        Ok(Self { title: rules.title().unwrap_or(usual_title).to_owned(), rules: points, subject })
    }

    /// For a contest from one of Gambit's files.
    pub fn of_tree(contest: &Contest<u32>) -> Result<Self> {
        let solution = contest.solve()?;
        let game = seam::Payoffs::new(&solution.solved);
        let rules = vec![Bullet::plain(game.rules_text().trim_end_matches('.').to_owned())];
        Ok(Self {
            title: game.title().to_owned(),
            rules,
            subject: Box::new(contest::ContestReport(Ok(solution))),
        })
    }

    /// The markup, with a place kept for a theorem that may take seconds.
    pub fn ahead_of_theorem(&self) -> String {
        let awaited = Section {
            heading: "The theorem",
            plain: String::new(),
            markup: "<p class=\"awaited\"><em>Looking for a proof…</em></p>".to_owned(),
        };
        self.widget(self.subject.seeks_theorem().then_some(awaited)).html()
    }

    /// The markup for that place, with its heading.
    pub fn theorem(&self) -> Option<String> {
        self.subject.theorem().map(|part| part.html())
    }

    fn widget(&self, theorem: Option<Section>) -> Widget {
        let Self { title, rules, subject } = self;
        let mut parts = vec![
            Section { heading: "The rules", plain: in_one_paragraph(rules), markup: rule_list(rules) },
            Section::new(
                "The answer",
                subject.answer().map(|[verdict, details]| Shown::words(&verdict, &details)),
            ),
        ];
        parts.extend(subject.picture().map(|picture| Section::new("The picture", picture)));
        parts.extend(subject.further_parts());
        parts.extend(theorem);
        parts.extend(subject.play().map(|panel| Section::new("Play it", panel)));
        parts.extend(subject.reveal().map(|panel| Section::new("Work it backwards", panel)));

        let plain = parts.iter().map(|part| &part.plain[..]).filter(|plain| !plain.is_empty());
        let plain = format!("{}\n{}", stopped(title), Vec::from_iter(plain).join("\n"));
        let markup = format!(
            "<div class=\"backsolve-report\" style=\"line-height:1.45;overflow-wrap:anywhere\"><h2>{}</h2>{}</div>",
            escaped(title),
            String::from_iter(parts.iter().map(Section::html))
        );
        Widget::new(title, plain, &markup)
    }
}

/// A game or a contest, solved as far as it can be. A part is `None` if another has said why there is none.
trait Subject {
    /// Who wins or gets what, and the rest.
    fn answer(&self) -> Result<[String; 2]>;
    fn picture(&self) -> Option<Result<Shown>>;
    fn seeks_theorem(&self) -> bool;
    fn theorem(&self) -> Option<Section>;
    fn play(&self) -> Option<Result<Shown>>;
    fn reveal(&self) -> Option<Result<Shown>>;

    /// What follows the picture.
    fn further_parts(&self) -> Vec<Section> {
        Vec::new()
    }
}

/// What a part holds, as text and as markup.
struct Shown {
    plain: String,
    markup: String,
}

impl Shown {
    fn words(stressed: &str, rest: &str) -> Self {
        let markup = format!("<p><strong>{}</strong> {}</p>", escaped(stressed), with_code(rest));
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
            markup: format!("<p><em>Left out.</em> {}</p>", with_code(&why.to_string())),
        });
        Self { heading, plain, markup }
    }

    fn html(&self) -> String {
        format!("<h3>{}</h3>{}", self.heading, self.markup)
    }
}
