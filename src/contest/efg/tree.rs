//! The tree that an `.efg` file describes, node by node in prefix order.

use super::tokens::Tokens;
use crate::base::{Result, bail, clipped, counted, grouped};
use crate::contest::Fraction;
use crate::contest::next::{MOST_PLAYERS, ROUNDING_OF_ODDS};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub(crate) const MOST_NODES: usize = 1_000_000;

pub(super) enum FileNodeKind {
    Choice { seat: usize, actions: Vec<String> },
    Chance(Arc<[(String, Fraction)]>),
    End,
}

pub(super) struct FileNode {
    pub name: String,
    pub kind: FileNodeKind,
    /// Paid on reaching the node.
    pub payoffs: Arc<[Fraction]>,
    pub children: Vec<u32>,
}

impl FileNode {
    fn children_missing(&self) -> usize {
        let wanted = match &self.kind {
            FileNodeKind::Choice { actions, .. } => actions.len(),
            FileNodeKind::Chance(actions) => actions.len(),
            FileNodeKind::End => 0,
        };
        wanted - self.children.len()
    }
}

pub(super) struct Tree {
    pub title: String,
    pub comment: String,
    pub players: Vec<String>,
    pub nodes: Vec<FileNode>,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    players: &'a [String],
    /// The line on which the node being read begins.
    line: usize,
    outcomes: HashMap<u64, Arc<[Fraction]>>,
    chance_sets: HashMap<u64, Arc<[(String, Fraction)]>>,
    /// The name and the line of each player's information sets.
    player_sets: HashMap<(usize, u64), (String, usize)>,
}

impl Tree {
    pub fn read(text: &str) -> Result<Self> {
        let mut tokens = Tokens::new(text);
        if text.trim_start().starts_with("NFG") {
            bail!(
                "it is a table of strategies, chosen at the same time; give a game tree, which begins with EFG."
            );
        }
        for allowed in [&["EFG"][..], &["2"], &["R", "D"]] {
            tokens.read("the heading EFG 2 R", |word| allowed.contains(&word).then_some(()))?;
        }
        let title = tokens.string("a title")?;
        let players = tokens.list("the players", |tokens| tokens.string("a player's name"))?;
        if !(1..=MOST_PLAYERS).contains(&players.len()) {
            bail!(
                "its heading has {}; name from 1 to {}.",
                counted(players.len(), "player"),
                grouped(MOST_PLAYERS)
            );
        }
        let comment = if tokens.is_at('"') { tokens.string("a comment")? } else { String::new() };
        let mut reader = Reader {
            tokens,
            players: &players,
            line: 1,
            outcomes: HashMap::from([(0, vec![Fraction::from(0); players.len()].into())]),
            chance_sets: HashMap::new(),
            player_sets: HashMap::new(),
        };
        let nodes = reader.nodes()?;
        Ok(Self { title, comment, players, nodes })
    }
}

impl Reader<'_> {
    fn nodes(&mut self) -> Result<Vec<FileNode>> {
        let mut nodes = vec![self.node()?];
        let mut path = vec![0];
        while let Some(&parent) = path.last() {
            if nodes[parent].children_missing() == 0 {
                path.pop();
                continue;
            }
            let child = nodes.len();
            if child == MOST_NODES {
                let most = grouped(MOST_NODES);
                bail!(
                    "it has more than {most} nodes, which is the limit; state a game this large with Contest::new."
                );
            }
            nodes[parent].children.push(child as u32);
            nodes.push(self.node()?);
            path.push(child);
        }
        if !self.tokens.is_done() {
            return Err(self.tokens.expected("nothing more, as every action has its node"));
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Result<FileNode> {
        self.line = self.tokens.line;
        let is_kind = |word| ["p", "c", "t"].contains(&word).then_some(word);
        let letter = self.tokens.read("a node, which begins with p, c or t", is_kind)?;
        let name = self.tokens.string("the node's name")?;
        let kind = match letter {
            "p" => self.choice()?,
            "c" => self.chance()?,
            _ => FileNodeKind::End,
        };
        Ok(FileNode { name, kind, payoffs: self.outcome()?, children: Vec::new() })
    }

    /// An information set's or an outcome's name, which may be left out.
    fn optional_name(&mut self) -> Result<String> {
        if self.tokens.is_at('"') { self.tokens.string("a name") } else { Ok(String::new()) }
    }

    fn choice(&mut self) -> Result<FileNodeKind> {
        let count = self.players.len();
        let to_seat = |word: &str| word.parse::<usize>().ok()?.checked_sub(1).filter(|&seat| seat < count);
        let seat = self.tokens.read(&format!("a player's number, from 1 to {count}"), to_seat)?;
        let set = self.tokens.whole_number("the number of an information set")?;
        let name = self.optional_name()?;
        if let Some((name, first_line)) = self.player_sets.insert((seat, set), (name, self.line)) {
            let name = if name.is_empty() { name } else { format!(" ({:?})", clipped(&name, 40)) };
            bail!(
                "it has hidden information: {:?} cannot tell the nodes on lines {} and {} apart, as both are in information set {set}{name}; backward induction needs each node in a set of its own, so solve this game with Gambit.",
                clipped(&self.players[seat], 40),
                grouped(first_line),
                grouped(self.line)
            );
        }
        let actions = self.tokens.list("the actions", |tokens| tokens.string("an action's name"))?;
        if actions.is_empty() {
            bail!(
                "the node on line {} has no actions; give it one, or make it a t node.",
                grouped(self.line)
            );
        }
        Ok(FileNodeKind::Choice { seat, actions })
    }

    fn chance(&mut self) -> Result<FileNodeKind> {
        let set = self.tokens.whole_number("the number of an information set")?;
        self.optional_name()?;
        let action =
            |tokens: &mut Tokens| Ok((tokens.string("an action's name")?, tokens.fraction("a probability")?));
        let actions = self.tokens.is_at('{').then(|| self.tokens.list("the actions", action)).transpose()?;
        if let Some(actions) = &actions {
            let odds = || actions.iter().map(|(_, odds)| odds.to_f64());
            if odds().any(|odds| odds < 0.0) || (odds().sum::<f64>() - 1.0).abs() > ROUNDING_OF_ODDS {
                bail!(
                    "the probabilities on line {} are negative or do not add to 1; mend them.",
                    grouped(self.line)
                );
            }
        }
        recall(&mut self.chance_sets, "chance's information set", set, actions, self.line)
            .map(FileNodeKind::Chance)
    }

    fn outcome(&mut self) -> Result<Arc<[Fraction]>> {
        let number = self.tokens.whole_number("the number of an outcome, or 0")?;
        self.optional_name()?;
        let payoff = |tokens: &mut Tokens| tokens.fraction("a payoff");
        let payoffs = self.tokens.is_at('{').then(|| self.tokens.list("the payoffs", payoff)).transpose()?;
        if let Some(payoffs) = payoffs.as_ref().filter(|payoffs| payoffs.len() != self.players.len()) {
            bail!(
                "line {} has {} for {}; give one for each, with a point and not a comma before decimals.",
                grouped(self.line),
                counted(payoffs.len(), "payoff"),
                counted(self.players.len(), "player")
            );
        }
        recall(&mut self.outcomes, "outcome", number, payoffs, self.line)
    }
}

/// What a number stands for. It is `given` the first time, and may be given again if it is the same.
fn recall<T: PartialEq>(
    known: &mut HashMap<u64, Arc<[T]>>,
    noun: &str,
    number: u64,
    given: Option<Vec<T>>,
    line: usize,
) -> Result<Arc<[T]>> {
    match (known.entry(number), given) {
        (Entry::Occupied(known), Some(given)) if **known.get() != *given => {
            bail!("line {} gives {noun} {number} a new meaning; use another number.", grouped(line))
        }
        (Entry::Occupied(known), _) => Ok(known.get().clone()),
        (Entry::Vacant(place), Some(given)) => Ok(place.insert(given.into()).clone()),
        (Entry::Vacant(_), None) => {
            bail!(
                "line {} uses {noun} {number} before it is spelt out; list it between {{ and }} there.",
                grouped(line)
            )
        }
    }
}
