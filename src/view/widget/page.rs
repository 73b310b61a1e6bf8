//! A widget's markup: a complete static view, which one inline script upgrades.

use super::compact::compact;
use super::{Layout, Sheet};
use crate::base::{Result, bail, debug_as_display, error, escaped, extension, save};
use crate::view::seam::SolvedGame;
use serde::Serialize;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

const MODULES: [&str; 18] = [
    include_str!("script/dom.js"),
    include_str!("script/data.js"),
    include_str!("script/grid.js"),
    include_str!("script/tree.js"),
    include_str!("script/heaps.js"),
    include_str!("script/picture.js"),
    include_str!("script/pins.js"),
    include_str!("script/boards.js"),
    include_str!("script/telling.js"),
    include_str!("script/review.js"),
    include_str!("script/setup.js"),
    include_str!("script/play.js"),
    include_str!("script/watch.js"),
    include_str!("script/quiz.js"),
    include_str!("script/reveal.js"),
    include_str!("script/slider.js"),
    include_str!("script/frames.js"),
    include_str!("script/mount.js"),
];
const STYLE: &str = include_str!("style.css");
const HOW_TO_GO_LIVE: &str =
    "To get the controls, run this cell or trust the notebook; in a saved page, allow JavaScript.";

/// An interactive view, made by [`play`](crate::Solution::play), [`reveal`](crate::Solution::reveal),
/// [`report`](crate::Rules::report) or [`interact`](crate::interact). It needs no network and no running kernel.
///
/// ```
/// # use backsolve::prelude::*;
/// let view: Widget = race(21, 1..=3).solve()?.play()?;
/// assert!(view.to_string().starts_with("Race to 21 (an interactive view)"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Widget {
    title: String,
    plain: String,
    /// Without the script.
    pub(crate) markup: Arc<str>,
}

/// What the script makes one view of. It may be a widget by itself, or a part of one.
pub(crate) struct Panel {
    title: String,
    rules: String,
    still: Still,
    json: String,
}

/// The markup that stands in where no script runs.
pub(super) struct Still {
    /// What a report says in its other parts, such as the rules.
    pub opening: String,
    /// Any steps of the backward pass, each folded away.
    pub steps: String,
}

#[derive(Serialize)]
struct Payload<'a, View> {
    style: String,
    title: &'a str,
    rules: &'a str,
    players: Vec<String>,
    layout: &'a Layout,
    #[serde(flatten)]
    sheet: &'a Sheet,
    #[serde(flatten)]
    view: &'a View,
}

/// Text that stays hidden until its summary is picked.
pub(super) fn folded(summary: &str, text: &str) -> String {
    format!("<details><summary>{summary}</summary><p>{}</p></details>", escaped(text))
}

/// Data for the script, in which a label can end neither the script element nor evcxr's output block.
pub(super) fn json(data: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(data)
        .map_err(|cause| error!("The widget's data could not be written ({cause})."))?;
    Ok(json.replace('<', "\\u003c").replace("EVCXR_", "EVCXR\\u005f"))
}

pub(super) fn live_markup(still: &str, json: &str) -> String {
    format!(
        "<div class=\"backsolve-widget-4\" data-lm-suppress-shortcuts=\"true\">{still}<p><em>{HOW_TO_GO_LIVE}</em></p>\
         <script type=\"application/json\">{json}</script></div>"
    )
}

impl Panel {
    pub(super) fn new(
        game: &dyn SolvedGame,
        still: Still,
        sheet: &Sheet,
        layout: &Layout,
        view: &impl Serialize,
    ) -> Result<Self> {
        let title = game.title().to_owned();
        let rules = game.rules_text().to_owned();
        let players = game.player_names();
        let payload =
            Payload { style: compact(STYLE), title: &title, rules: &rules, players, layout, sheet, view };
        let json = json(&payload)?;
        Ok(Self { title, rules, still, json })
    }

    fn markup(&self, still: &str) -> String {
        live_markup(still, &self.json)
    }

    pub fn in_report(&self) -> String {
        match &self.still.steps[..] {
            "" => self.markup(""),
            steps => self.markup(&format!("<details><summary>Show the steps</summary>{steps}</details>")),
        }
    }

    /// As text it gives the rules, and nothing of the answer.
    pub(super) fn alone(&self) -> Widget {
        let plain = format!("{} (an interactive view). {}", self.title, self.rules);
        Widget::new(&self.title, plain, &self.markup(&format!("{}{}", self.still.opening, self.still.steps)))
    }
}

impl Widget {
    pub(crate) fn new(title: &str, plain: String, markup: &str) -> Self {
        Self { title: title.to_owned(), plain, markup: markup.into() }
    }

    /// With the script, which starts every panel in the markup.
    pub(crate) fn html(&self) -> String {
        format!(
            "{}<script>(() => {{\n\"use strict\";\n{}}})();</script>",
            self.markup,
            compact(&MODULES.concat())
        )
    }

    /// Writes one HTML file that opens in any browser, whole or not at all.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = |name| folder.path().join(name);
    /// let fifty = race(50, 1..=10).solve()?;
    /// fifty.play()?.save(path("page.html"))?;
    /// assert!(std::fs::read_to_string(path("page.html"))?.contains("<title>Race to 50</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name does not end in `.html`, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if !matches!(extension(path).as_str(), "html" | "htm") {
            bail!("A widget cannot be saved as {}; end the name in .html.", path.display());
        }
        let page = format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <meta name=\"color-scheme\" content=\"light dark\"><title>{}</title></head>\
             <body style=\"max-width:64rem;margin:1rem auto;padding:0 .5rem;font-family:system-ui,sans-serif\">{}</body></html>\n",
            escaped(&self.title),
            self.html()
        );
        save(path, page.as_bytes())
    }
}

impl fmt::Display for Widget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plain)
    }
}

debug_as_display!(Widget);
