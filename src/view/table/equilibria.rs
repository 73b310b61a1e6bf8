//! The tables of a contest's decisions, its equilibria and its luck.

use super::cells::{from_rows, word};
use super::columns::{Kind, frame};
use super::contest::{choice_cells, payoff_columns, push_payoffs};
use crate::base::{Result, heed_stop};
use crate::contest::{ContestSolution, MOST_WORK, Perfect, Profiles, SolvedContest, Tally, distribution};
use crate::positions::{Cell, numbered, slips};
use crate::view::normal_form::NormalForm;
use polars::prelude::DataFrame;

const MOST_PROFILES: usize = 2_000_000;

impl<P> ContestSolution<P> {
    /// A row for every choice, nested ones too: its position's coordinates, what it comes `after` in that position's
    /// rule, the `chooser`, the `best_choices`, the one `played`, and the payoffs, as in the [`table`](Self::table).
    /// Names that are all numbers make columns of numbers.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let market = Rules::new("players L, F; L chooses q from 0 to 8 by 2; F chooses r from 0 to 8
    /// let price = 8 - q - r; pay q * price, r * price").contest().solve()?;
    /// assert!(market.decisions()?.column("played")?.i64()?.iter().flatten().eq([4, 4, 3, 2, 1, 0]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// Past 5 million rows.
    pub fn decisions(&self) -> Result<DataFrame> {
        decisions(&self.solved)
    }

    /// A row for each list of payoffs that some pure subgame-perfect equilibrium gives, with how many `equilibria` do,
    /// and one `line` of play. A count past 2^63 makes that column text, such as "about 3.52e120".
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let reply = |kept| choose(1, [("no", pay([0, 0])), ("yes", pay([kept, 10 - kept]))]);
    /// let ultimatum = Contest::tree(choose(0, (0..=10).map(|kept| (kept, reply(kept))))).solve()?;
    /// assert!(ultimatum.perfect_outcomes()?.column("payoff_A")?.f64()?.iter().flatten().eq([10.0, 9.0]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has cycles, or ties under chance give millions of payoffs.
    pub fn perfect_outcomes(&self) -> Result<DataFrame> {
        perfect_outcomes(&self.solved)
    }

    /// A row for each pure Nash equilibrium: a column such as `strategy_A` for each player, the payoffs, whether it is
    /// `subgame_perfect`, and if not, its `empty_threat`. A strategy is a whole plan: a choice at each of the player's
    /// decisions, reached or not, in the order of the tree.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let reply = choose(1, [("fight", pay([-1, -1])), ("share", pay([1, 1]))]);
    /// let entry = Contest::tree(choose(0, [("stay out", pay([0, 2])), ("enter", reply)])).solve()?;
    /// let threat = "B would not choose \"fight\" after \"enter\", as \"share\" gives 1 against −1.";
    /// assert!(entry.equilibria()?.column("empty_threat")?.str()?.iter().eq([Some(threat), None]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the game has cycles, or more than 2 million profiles.
    pub fn equilibria(&self) -> Result<DataFrame> {
        equilibria(&self.solved)
    }

    /// A row for each list of totals that best play can give, ascending, with its `probability`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let toss = || chance([(1, pay([0])), (1, pay([1]))]);
    /// let heads = Contest::tree(chance([(1, toss()), (1, gain([1], toss()))])).solve()?;
    /// assert!(heads.distribution()?.column("probability")?.f64()?.iter().flatten().eq([0.25, 0.5, 0.25]));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If best play can go round a cycle, or has millions of totals.
    pub fn distribution(&self) -> Result<DataFrame> {
        let heads =
            by_player(&self.solved.players, "payoff", Kind::Float).chain([named("probability", Kind::Float)]);
        let row = |(totals, chance): (Vec<f64>, f64)| totals.into_iter().chain([chance]).map(Cell::Float);
        from_rows(heads, distribution(&self.solved)?.into_iter().map(row).collect())
    }
}

impl NormalForm {
    /// A row for each profile: the strategies, the payoffs, a column such as `best_reply_A` for each player, and whether
    /// it is `nash` and `subgame_perfect`.
    ///
    /// ```
    /// # use backsolve::prelude::*;
    /// let game = Contest::tree(choose(0, [("out", pay([0, 2])), ("in", pay([1, 1]))])).solve()?;
    /// assert!(game.normal_form()?.table()?.column("nash")?.bool()?.iter().flatten().eq([false, true]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn table(&self) -> Result<DataFrame> {
        let each = [("strategy", Kind::Text), ("payoff", Kind::Float), ("best_reply", Kind::Bool)];
        let heads = each.into_iter().flat_map(|(prefix, kind)| by_player(&self.players, prefix, kind));
        let rows = self.profiles.iter().map(|profile| {
            let truths =
                profile.payoffs.iter().map(|payoff| payoff.1).chain([profile.is_nash, profile.is_perfect]);
            let plans = profile.plans.iter().map(|plan| word(plan));
            plans.chain(profile.floats.iter().copied().map(Cell::Float)).chain(truths.map(Cell::Bool))
        });
        from_rows(
            heads.chain([named("nash", Kind::Bool), named("subgame_perfect", Kind::Bool)]),
            rows.collect(),
        )
    }
}

fn named(name: &str, kind: Kind) -> (String, Kind) {
    (name.to_owned(), kind)
}

fn by_player<'a>(
    players: &'a [String],
    prefix: &'a str,
    kind: Kind,
) -> impl Iterator<Item = (String, Kind)> + 'a {
    players.iter().map(move |name| (format!("{prefix}_{name}"), kind))
}

fn decisions(solved: &SolvedContest) -> Result<DataFrame> {
    let decisions = solved.decisions();
    slips::refuse_rows_past(decisions.len() as u128, solved.most_rows(), "a table")?;
    let nodes = Vec::from_iter(decisions.iter().map(|decision| decision.node));
    let coordinates = solved.coordinates(&nodes)?.into_iter();
    let mut columns = Vec::from_iter(coordinates.map(|(name, cells)| (name.to_owned(), cells, Kind::Text)));
    let mut choices =
        ["after", "chooser", "best_choices", "played"].map(|name| (name.to_owned(), Vec::new(), Kind::Text));
    let mut payoffs = payoff_columns(solved);
    for decision in &decisions {
        let after = if decision.after.is_empty() { Cell::Null } else { word(&decision.after.join("; ")) };
        for (column, cell) in
            choices.iter_mut().zip([after].into_iter().chain(choice_cells(solved, decision.node)))
        {
            column.1.push(cell);
        }
        push_payoffs(&mut payoffs, &solved.value(decision.node));
    }
    for (_, cells, _) in choices.iter_mut().filter(|column| column.0 != "chooser") {
        *cells = numbered(cells).unwrap_or_else(|| std::mem::take(cells));
    }
    columns.extend(choices.into_iter().chain(payoffs));
    frame(columns)
}

fn perfect_outcomes(solved: &SolvedContest) -> Result<DataFrame> {
    let mut perfect = Perfect::new(solved, MOST_WORK)?;
    let outcomes = perfect.outcomes();
    let rows = outcomes.into_iter().map(|(prospect, line)| {
        let count = match prospect.equilibria {
            Tally::Exactly(count) => Cell::Signed(count),
            vast => Cell::Text(vast.to_string()),
        };
        perfect
            .totals
            .floats(prospect.total)
            .iter()
            .copied()
            .map(Cell::Float)
            .chain([count, Cell::Text(line)])
    });
    let heads = by_player(&solved.players, "payoff", Kind::Float);
    from_rows(heads.chain([named("equilibria", Kind::Signed), named("line", Kind::Text)]), rows.collect())
}

fn equilibria(solved: &SolvedContest) -> Result<DataFrame> {
    let mut profiles = Profiles::new(solved, MOST_PROFILES, "a list of equilibria")?;
    let mut rows = Vec::new();
    for profile in 0..profiles.len() {
        heed_stop();
        if profiles.is_nash(profile) {
            let threat = profiles.empty_threats(profile);
            let mut row = Vec::from_iter(
                (0..solved.players.len()).map(|player| Cell::Text(profiles.plan(player, profile))),
            );
            row.extend(profiles.floats(profile).iter().copied().map(Cell::Float));
            row.extend([Cell::Bool(threat.is_none()), threat.map_or(Cell::Null, Cell::Text)]);
            rows.push(row);
        }
    }
    let heads = by_player(&solved.players, "strategy", Kind::Text).chain(by_player(
        &solved.players,
        "payoff",
        Kind::Float,
    ));
    from_rows(heads.chain([named("subgame_perfect", Kind::Bool), named("empty_threat", Kind::Text)]), rows)
}
