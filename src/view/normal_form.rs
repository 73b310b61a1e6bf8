//! A contest's normal form: the textbook's matrix, as text, as markup, as a chart and as LaTeX.

use super::chart::{Chart, matrix_chart};
use crate::base::{
    Result, debug_as_display, escaped, extension, joined, listed, save, stopped, tex, tex_document,
};
use crate::contest::{ContestSolution, Profiles, SolvedContest};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

const MOST_PROFILES: usize = 10_000;

/// Every profile of pure strategies with its payoffs, made by [`ContestSolution::normal_form`]. The first player has
/// the rows and the second the columns, and there is a matrix for each choice of plans by any others.
///
/// ```
/// # use backsolve::prelude::*;
/// let matrix: NormalForm = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", pay([1, 1]))])).solve()?.normal_form()?;
/// assert!(matrix.to_string().contains("1*, 1* (perfect)"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct NormalForm {
    pub(crate) title: String,
    pub(crate) players: Vec<String>,
    /// With the last player's plan running fastest.
    pub(crate) profiles: Arc<[Profile]>,
    /// How many plans the first player has, and the second.
    sides: [usize; 2],
    /// How to read the plans that have several choices.
    plan_note: String,
}

pub(crate) struct Profile {
    pub plans: Vec<String>,
    pub floats: Vec<f64>,
    /// Each payoff as it is written, and whether its player is replying best.
    pub payoffs: Vec<(String, bool)>,
    pub is_nash: bool,
    pub is_perfect: bool,
}

pub(crate) struct Matrix<'a> {
    /// What the players after the second do.
    pub caption: String,
    pub rows: Vec<Vec<&'a Profile>>,
}

impl Matrix<'_> {
    pub fn column_heads(&self) -> Vec<&str> {
        self.rows[0].iter().map(|profile| profile.plans.get(1).map_or("payoff", String::as_str)).collect()
    }
}

impl<P> ContestSolution<P> {
    /// The game as a matrix of whole plans, with best replies underlined and equilibria marked.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let reply = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
    /// let entry = Contest::tree(choose(0, [("stay out", pay([0, 2])), ("enter", reply)])).solve()?;
    /// assert!(entry.normal_form()?.to_string().contains("0*, 2* (Nash)"));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has cycles, or more than 10,000 profiles.
    pub fn normal_form(&self) -> Result<NormalForm> {
        NormalForm::new(&self.solved, MOST_PROFILES)
    }
}

impl NormalForm {
    pub(crate) fn new(solved: &SolvedContest, most_profiles: usize) -> Result<Self> {
        let mut all = Profiles::new(solved, most_profiles, "a normal form")?;
        let players = 0..solved.players.len();
        let mut profiles = Vec::new();
        for index in 0..all.len() {
            let written = all.quantities(index).into_iter().map(|payoff| payoff.to_string());
            profiles.push(Profile {
                plans: players.clone().map(|player| all.plan(player, index)).collect(),
                floats: all.floats(index).to_vec(),
                payoffs: written
                    .zip(players.clone().map(|player| all.is_best_reply(player, index)))
                    .collect(),
                is_nash: all.is_nash(index),
                is_perfect: all.is_nash(index) && all.empty_threats(index).is_none(),
            });
        }
        let plan_notes = solved.players.iter().enumerate().filter_map(|(player, name)| {
            let places =
                Vec::from_iter(all.forks.iter().filter(|fork| fork.player == player).map(|fork| &fork.place));
            (places.len() > 1).then(|| format!(" A plan of {name} says what to do {}.", joined(places, "; ")))
        });
        Ok(Self {
            title: format!("{}: the normal form", solved.title),
            players: solved.players.clone(),
            sides: [0, 1].map(|player| all.plans_and_stride(player).0),
            plan_note: plan_notes.collect(),
            profiles: profiles.into(),
        })
    }

    pub(crate) fn matrices(&self) -> Vec<Matrix<'_>> {
        let [rows, columns] = self.sides;
        let count = self.profiles.len() / (rows * columns);
        let matrix = |index: usize| {
            let cell =
                move |row: usize, column: usize| &self.profiles[(row * columns + column) * count + index];
            let others = self.players.iter().zip(&cell(0, 0).plans).skip(2);
            Matrix {
                caption: joined(others.map(|(name, plan)| format!("{name}: {plan}")), ". "),
                rows: (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect(),
            }
        };
        (0..count).map(matrix).collect()
    }

    /// How to read it, where `marks` says how best replies and equilibria are shown.
    fn note(&self, marks: &str) -> String {
        let columns = self.players.get(1).map(|name| format!(", and {name} a column")).unwrap_or_default();
        let payoffs = listed(&self.players, "and");
        format!(
            "{} picks a row{columns}. The payoffs are those of {payoffs}. {marks}{}",
            self.players[0], self.plan_note
        )
    }

    pub(crate) fn pictured_note(&self) -> String {
        self.note(
            "A best reply is underlined. Nash equilibria are shaded, and the subgame-perfect ones are bold.",
        )
    }

    pub(crate) fn html(&self) -> String {
        const CELL: &str = "padding:.3em .8em;border:1px solid #888;text-align:center;white-space:nowrap";
        let head = |text: &str| format!("<th style=\"{CELL}\">{}</th>", escaped(text));
        let cell = |profile: &&Profile| {
            let payoff = |(payoff, is_best): &(String, bool)| {
                if *is_best { format!("<u>{payoff}</u>") } else { payoff.clone() }
            };
            let payoffs = joined(profile.payoffs.iter().map(payoff), ", ");
            let shade = if profile.is_nash { ";background-color:#fde6c8;color:#1b1f24" } else { "" };
            let payoffs = if profile.is_perfect { format!("<strong>{payoffs}</strong>") } else { payoffs };
            format!("<td style=\"{CELL}{shade}\">{payoffs}</td>")
        };
        let table = |matrix: &Matrix| {
            let row = |row: &Vec<&Profile>| {
                format!("<tr>{}{}</tr>", head(&row[0].plans[0]), String::from_iter(row.iter().map(cell)))
            };
            format!(
                "<div style=\"overflow-x:auto\"><table style=\"border-collapse:collapse;table-layout:auto;margin:0 0 .6em\"><tr>{}{}</tr>{}</table></div>",
                head(&matrix.caption),
                String::from_iter(matrix.column_heads().into_iter().map(head)),
                String::from_iter(matrix.rows.iter().map(row))
            )
        };
        format!(
            "<p>{}</p>{}",
            escaped(&self.pictured_note()),
            String::from_iter(self.matrices().iter().map(table))
        )
    }

    fn tex(&self) -> String {
        let cell = |profile: &&Profile| {
            let payoff = |(payoff, is_best): &(String, bool)| {
                if *is_best { format!("\\underline{{{}}}", tex(payoff)) } else { tex(payoff) }
            };
            let payoffs = joined(profile.payoffs.iter().map(payoff), ", ");
            match (profile.is_nash, profile.is_perfect) {
                (_, true) => format!("\\fbox{{\\textbf{{{payoffs}}}}}"),
                (true, _) => format!("\\fbox{{{payoffs}}}"),
                _ => payoffs,
            }
        };
        let table = |matrix: &Matrix| {
            let heads = joined(matrix.column_heads().into_iter().map(tex), " & ");
            let row = |row: &Vec<&Profile>| {
                format!("{} & {} \\\\ \\hline\n", tex(&row[0].plans[0]), joined(row.iter().map(cell), " & "))
            };
            format!(
                "\\begin{{tabular}}{{r|*{{{}}}{{c|}}}}\n{} & {heads} \\\\ \\hline\n{}\\end{{tabular}} \\\\ \\\\\n",
                self.sides[1],
                tex(&matrix.caption),
                String::from_iter(matrix.rows.iter().map(row))
            )
        };
        let note = self.note(
            "A best reply is underlined. Nash equilibria are boxed, and the subgame-perfect ones are bold.",
        );
        format!(
            "{{\\renewcommand{{\\arraystretch}}{{1.6}}\\begin{{tabular}}{{l}}\n\\textbf{{{}}} \\\\\n{}\\parbox{{10cm}}{{\\footnotesize {}}}\n\\end{{tabular}}}}%\n",
            tex(&self.title),
            String::from_iter(self.matrices().iter().map(table)),
            tex(&note)
        )
    }

    /// The matrix as a picture, to restyle or to put [`beside`](Chart::beside) a tree.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let game = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", pay([1, 1]))])).solve()?;
    /// assert!(game.tree()?.beside(&game.normal_form()?.chart()).to_string().contains("the normal form"));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn chart(&self) -> Chart {
        matrix_chart(self)
    }

    /// Writes LaTeX if the name ends in `.tex`, and otherwise the [`chart`](Self::chart) as SVG or PNG.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("matrix.tex");
    /// Contest::tree(choose(0, [("50%", pay([1]))])).solve()?.normal_form()?.save(&path)?;
    /// assert!(std::fs::read_to_string(path)?.contains("\\begin{tabular}"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the name ends otherwise, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if extension(path) == "tex" {
            save(path, tex_document("", &self.tex()).as_bytes())
        } else {
            self.chart().save(path)
        }
    }
}

impl fmt::Display for NormalForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", stopped(&self.title), self.note("A best reply has a star."))?;
        let cell = |profile: &&Profile| {
            let payoffs = profile
                .payoffs
                .iter()
                .map(|(payoff, is_best)| format!("{payoff}{}", if *is_best { "*" } else { "" }));
            joined(payoffs, ", ")
                + if profile.is_perfect {
                    " (perfect)"
                } else if profile.is_nash {
                    " (Nash)"
                } else {
                    ""
                }
        };
        for matrix in self.matrices() {
            let heads =
                [&matrix.caption[..]].into_iter().chain(matrix.column_heads()).map(str::to_owned).collect();
            let rows = matrix
                .rows
                .iter()
                .map(|row| [row[0].plans[0].clone()].into_iter().chain(row.iter().map(cell)).collect());
            let lines: Vec<Vec<String>> = [heads].into_iter().chain(rows).collect();
            let width =
                |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            let widths = Vec::from_iter((0..=self.sides[1]).map(width));
            for line in &lines {
                write!(
                    f,
                    "\n{}",
                    joined(line.iter().zip(&widths).map(|(text, &width)| format!("{text:width$}")), " | ")
                        .trim_end()
                )?;
            }
        }
        Ok(())
    }
}

debug_as_display!(NormalForm);
