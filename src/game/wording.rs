//! How a game reads. Views take their words from here, and never ask which game it is.

use crate::base::error::{Result, bail};
use serde::{Deserialize, Serialize};

/// The words that a user has chosen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Names {
    pub title: Option<String>,
    pub rules: Option<String>,
    pub players: Option<[String; 2]>,
}

impl Names {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The first player, then the second.
    pub fn players(&self) -> [&str; 2] {
        self.players.as_ref().map_or(["A", "B"], |[first, second]| [first, second])
    }
}

/// The ways of speaking that a built-in game brings with it.
#[derive(Clone, Copy)]
pub(crate) struct Idiom {
    /// What comes before the position moved to, after "you" and after a name.
    pub verbs: [&'static str; 2],
    /// Stands in for `verbs` where the position alone does not tell what was said.
    pub arrival: Option<[&'static str; 2]>,
    /// Whether some legal moves lose at once, and lead to no position.
    pub has_forfeits: bool,
    /// The game's own word for a position that loses for the player to move.
    pub lost_noun: Option<&'static str>,
    /// Titles for the two coordinates.
    pub axes: Option<[&'static str; 2]>,
    /// Follows each player's name on the axes of a grid that is coloured by its winner.
    pub player_axis: Option<&'static str>,
    /// What the players hold, if a position is the mover's holding and then the other's, every row
    /// is a start, and nobody has a choice.
    pub holding: Option<&'static str>,
}

impl Default for Idiom {
    fn default() -> Self {
        Self {
            verbs: ["move to", "moves to"],
            arrival: None,
            has_forfeits: false,
            lost_noun: None,
            axes: None,
            player_axis: None,
            holding: None,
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
    names: Names,
}

impl Wording {
    pub fn new(title: String, rules: String, names: &Names, idiom: Idiom) -> Result<Self> {
        let [first, second] = names.players().map(str::trim);
        if first.is_empty() || second.is_empty() || first == second {
            bail!(
                "The players cannot be told apart; give two different names, as in .players([\"X\", \"O\"])."
            );
        }
        Ok(Self { title, rules, idiom, names: names.clone() })
    }

    pub fn players(&self) -> [&str; 2] {
        self.names.players()
    }

    pub fn has_named_players(&self) -> bool {
        self.names.players.is_some()
    }

    /// The players as a sentence about the start calls them.
    pub fn sides(&self) -> [&str; 2] {
        if self.has_named_players() { self.players() } else { ["the first player", "the second player"] }
    }
}

/// The options that set [`Names`], given the way to them from the rules.
macro_rules! naming_options {
    ($($field:tt).+) => {
        /// The title shown on summaries, charts and widgets.
        #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
        pub fn named(&self, title: impl Into<String>) -> Self {
            let mut rules = self.clone();
            rules.$($field).+.title = Some(title.into());
            rules
        }

        /// The rules in your own words, shown in place of the usual sentence.
        #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
        pub fn described(&self, sentence: impl Into<String>) -> Self {
            let mut rules = self.clone();
            rules.$($field).+.rules = Some(sentence.into());
            rules
        }

        /// The names of the player who moves first and of the other, in place of A and B.
        #[must_use = "an option makes a changed copy, and leaves these rules as they were"]
        pub fn players(&self, names: [impl Into<String>; 2]) -> Self {
            let mut rules = self.clone();
            rules.$($field).+.players = Some(names.map(Into::into));
            rules
        }
    };
}

pub(crate) use naming_options;
