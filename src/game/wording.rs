//! How a game reads. Views take their words from here, and never ask which game it is.

use crate::base::{Result, bail};

/// The stock phrases, any of which a family may replace. A word in braces is a gap that a view fills.
#[derive(Clone, Copy)]
pub(crate) struct Idiom {
    /// What comes before the position moved to, after "you" and after a name.
    pub verbs: [&'static str; 2],
    /// Stands in for `verbs` where the position alone does not tell what was said.
    pub arrival: Option<[&'static str; 2]>,
    /// The game's own word for a position that loses for the player to move.
    pub lost_noun: Option<&'static str>,
    /// What a move that leads to a position is called.
    pub move_noun: &'static str,
    /// Follows "At 50", and comes before who has won there.
    pub game_over: &'static str,
    /// Describes a position to someone who picks it: one that is in play, and one that is not.
    pub details: [&'static str; 2],
    /// Stands in for the list of finished games, with which the backward pass opens.
    pub endings: Option<&'static str>,
    /// Follows "you can", in place of the lost positions that can be reached.
    pub winning_deed: Option<&'static str>,
    /// Titles for the two coordinates.
    pub axes: Option<[&'static str; 2]>,
    pub winner_grid: Option<WinnerGrid>,
    /// A game with no choices is watched instead of played.
    pub spectacle: Option<Spectacle>,
}

/// How to draw a grid whose axes are the two players', and whose cells are coloured by their winner.
#[derive(Clone, Copy)]
pub(crate) struct WinnerGrid {
    /// Follows each player's name.
    pub axis: &'static str,
    /// With a gap for the `{first}` player.
    pub subtitle: &'static str,
    pub colours: [[u8; 3]; 2],
}

/// The words for watching a game from a start that is picked on a grid.
#[derive(Clone, Copy)]
pub(crate) struct Spectacle {
    pub introduction: &'static str,
    /// What the grid's numbers count.
    pub unit: &'static str,
}

impl Default for Idiom {
    fn default() -> Self {
        Self {
            verbs: ["move to", "moves to"],
            arrival: None,
            lost_noun: None,
            move_noun: "move",
            game_over: "the game is over",
            details: ["At {position}: {meaning}. Moves: {moves}.", "At {position}: {meaning}. No moves."],
            endings: None,
            winning_deed: None,
            axes: None,
            winner_grid: None,
            spectacle: None,
        }
    }
}

impl Idiom {
    /// The verbs that are true of any move, given only the position that it leads to.
    pub fn reaching(&self) -> [&'static str; 2] {
        self.arrival.unwrap_or(self.verbs)
    }
}

pub(crate) struct Wording {
    pub title: String,
    /// The rules in a sentence.
    pub rules: String,
    pub idiom: Idiom,
    /// The players' names, if the user chose them.
    pub named_players: Option<[String; 2]>,
}

/// The first player, then the second.
pub(crate) fn players(named: &Option<[String; 2]>) -> [&str; 2] {
    named.as_ref().map_or(["A", "B"], |[first, second]| [first, second])
}

impl Wording {
    pub fn new(
        title: String,
        rules: String,
        named_players: Option<[String; 2]>,
        idiom: Idiom,
    ) -> Result<Self> {
        let [first, second] = players(&named_players).map(str::trim);
        if first.is_empty() || second.is_empty() || first == second {
            bail!(
                "The players cannot be told apart; give two different names, as in .players([\"X\", \"O\"])."
            );
        }
        Ok(Self { title, rules, idiom, named_players })
    }

    pub fn players(&self) -> [&str; 2] {
        players(&self.named_players)
    }

    /// The players as a sentence about the start calls them.
    pub fn sides(&self) -> [&str; 2] {
        if self.named_players.is_some() { self.players() } else { ["the first player", "the second player"] }
    }
}

/// The option that sets `players` at the end of this path. The expression makes an example of the type.
macro_rules! players_option {
    ($example:literal, $($field:tt).+) => {
        /// The names of the player who moves first and of the other, in place of A and B.
        ///
        /// ```
        /// # use backsolve::prelude::*;
        #[doc = concat!("let rules = ", $example, ";")]
        /// assert!(rules.players(["Ann", "Bo"]).solve()?.to_string().contains("Ann wins"));
        /// # Ok::<(), Error>(())
        /// ```
        pub fn players(&self, names: [impl Into<String>; 2]) -> Self {
            self.with(|rules| rules.$($field).+.players = Some(names.map(Into::into)))
        }
    };
}

pub(crate) use players_option;
