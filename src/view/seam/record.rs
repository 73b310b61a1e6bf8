//! The record of a played game: its moves' names, as `play` writes them and `mark` reads them.
//!
//! A record is `1; 2; 5`, after `from 17: ` if play began elsewhere than at the start, and `from 17, B first: ` if
//! the position gives the second player the move. A throw of chance with one outcome is left out.

use super::{Branch, Seating, SolvedGame};
use crate::base::{Result, bail, clipped, error, grouped, heed_stop, listed};
use crate::contest::Turn;
use crate::game::Id;
use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

const MOST_MOVES: usize = 10_000;

/// What each move is called, where that is not the label of the position that it leads to. No two are called alike.
pub(crate) fn move_names(
    game: &dyn SolvedGame,
    from: Id,
    branches: &[Branch],
) -> Result<Vec<Option<String>>> {
    let is_unnamed = |branch: &Branch| branch.name.is_none() && branch.odds.is_none();
    let picture = if branches.iter().any(is_unnamed) { game.picture_of(from)? } else { None };
    let mut taken = HashSet::new();
    let mut names = Vec::new();
    for (number, branch) in (1..).zip(branches) {
        let mut name = branch.name.clone();
        if let Some(before) = picture.as_ref().filter(|_| is_unnamed(branch)) {
            name = game.picture_of(branch.to)?.map(|after| before.change_to(&after));
        }
        let called = match &name {
            Some(name) => name.clone(),
            None if game.is_position(branch.to) => game.label_of(branch.to)?,
            None => String::new(),
        };
        if pieces(&called).is_empty() {
            name = Some(format!("{} {number}", if branch.odds.is_some() { "outcome" } else { "move" }));
        } else if !taken.insert(called.clone()) {
            name = Some(format!("{called} ({number})"));
        }
        names.push(name);
    }
    Ok(names)
}

/// A text's words, numbers and signs, without the spaces, commas and quotes that people vary.
fn pieces(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.replace('−', "-").replace("->", ";").replace('→', ";").chars());
    let mut pieces: Vec<String> = Vec::new();
    let mut is_in_word = false;
    for (index, &letter) in letters.iter().enumerate() {
        let is_before_digit = letters.get(index + 1).is_some_and(char::is_ascii_digit);
        let is_of_word = letter.is_alphanumeric() || (".-/".contains(letter) && is_before_digit);
        match pieces.last_mut() {
            Some(word) if is_in_word && is_of_word => word.push(letter),
            _ if letter.is_whitespace() || ",\"“”\u{feff}\u{200b}".contains(letter) => {}
            _ => pieces.push(letter.to_string().replace('’', "'")),
        }
        is_in_word = is_of_word;
    }
    pieces
}

fn folded(pieces: &[String]) -> String {
    pieces.join(" ").to_lowercase()
}

/// One move of a record.
pub(crate) struct Step {
    pub from: Id,
    pub seating: Seating,
    /// All that could have been played, with their names.
    pub branches: Vec<Branch>,
    pub names: Vec<String>,
    pub taken: usize,
}

/// A record that has been followed, as far as it goes.
pub(crate) struct Followed {
    /// The way into its first position.
    pub opening: Branch,
    pub steps: Vec<Step>,
    pub last: Id,
    pub seating: Seating,
}

pub(crate) struct RecordReader<'a> {
    game: &'a dyn SolvedGame,
    /// The positions by their folded labels, listed once a record names one.
    starts: OnceCell<HashMap<String, Vec<Id>>>,
}

impl<'a> RecordReader<'a> {
    pub fn new(game: &'a dyn SolvedGame) -> Self {
        Self { game, starts: OnceCell::new() }
    }

    pub fn read(&self, record: &str) -> Result<Followed> {
        let pieces = pieces(record);
        if pieces.is_empty() {
            bail!("The record is empty; paste the one that play() offers at the end.");
        }
        let from_the_start = self.follow(self.game.opening(), &pieces);
        if from_the_start.is_ok() || !pieces[0].eq_ignore_ascii_case("from") {
            return from_the_start;
        }
        let mut failure = None;
        for colon in (1..pieces.len()).filter(|&index| pieces[index] == ":") {
            // Boards that look alike may differ in whose turn it is, and the moves tell them apart.
            for opening in self.openings(&folded(&pieces[1..colon])) {
                match self.follow(opening, &pieces[colon + 1..]) {
                    Ok(followed) => return Ok(followed),
                    Err(error) => failure = failure.or(Some(error)),
                }
            }
        }
        Err(failure.unwrap_or_else(|| {
            let heading = clipped(record.split(':').next().unwrap_or_default().trim(), 60);
            error!("\"{heading}\" names no position of this game; mark it with the game that was played.")
        }))
    }

    fn openings(&self, place: &str) -> Vec<Branch> {
        if let Some(to) = self.game.start_called(place) {
            return vec![Branch { to, ..Branch::default() }];
        }
        let starts = self.starts.get_or_init(|| {
            let mut starts: HashMap<String, Vec<Id>> = HashMap::new();
            for id in self.game.starts() {
                heed_stop();
                let label = self.game.label_of(id).unwrap_or_default();
                starts.entry(folded(&pieces(&label))).or_default().push(id);
            }
            starts
        });
        let second = self.game.player_names().get(1).map(|name| folded(&pieces(name)));
        let swapped = second.and_then(|name| place.strip_suffix(&format!(" {name} first")));
        let ids = starts.get(swapped.unwrap_or(place)).into_iter().flatten();
        ids.map(|&to| Branch { to, swaps: swapped.is_some(), ..Branch::default() }).collect()
    }

    fn follow(&self, opening: Branch, mut rest: &[String]) -> Result<Followed> {
        let game = self.game;
        let seating = Seating::default().after(&opening);
        let mut line = Followed { last: opening.to, seating, opening, steps: Vec::new() };
        loop {
            heed_stop();
            if line.steps.len() > MOST_MOVES {
                bail!(
                    "The record has more than {} moves, which is the limit; mark a shorter game.",
                    grouped(MOST_MOVES)
                );
            }
            let branches = game.branches(line.last)?;
            let is_forced = matches!(&branches[..], [only] if only.odds.is_some());
            let is_spent = rest.iter().all(|piece| piece == ";") || rest == ["."];
            let mut names = Vec::new();
            for (name, branch) in move_names(game, line.last, &branches)?.into_iter().zip(&branches) {
                names.push(name.map_or_else(|| game.label_of(branch.to), Ok)?);
            }
            let (taken, length) = match longest_match(&names, rest) {
                _ if is_forced => (0, 0),
                Some(found) => found,
                None if is_spent => return Ok(line),
                None if rest[0] == ";" => {
                    rest = &rest[1..];
                    continue;
                }
                None => return Err(self.illegal(&line, &names, rest)?),
            };
            rest = &rest[length..];
            let (from, seating) = (line.last, line.seating);
            line.last = branches[taken].to;
            line.seating = seating.after(&branches[taken]);
            line.steps.push(Step { from, seating, branches, names, taken });
        }
    }

    fn illegal(&self, line: &Followed, names: &[String], rest: &[String]) -> Result<crate::base::Error> {
        let typed = clipped(&rest.split(|piece| piece == ";").next().unwrap_or_default().join(" "), 40);
        let place = match line.steps.last() {
            Some(step) => format!("after \"{}\"", clipped(&step.names[step.taken], 40)),
            None => "at the start".to_owned(),
        };
        let legal = listed(names.iter().map(|name| format!("\"{}\"", clipped(name, 40))), "or");
        let cure = match self.game.turn(line.last)? {
            Turn::Over => "the game is over there, so end the record".to_owned(),
            Turn::Chance => format!("chance could only give {legal}"),
            Turn::Seat(seat) => {
                format!("{} could only play {legal}", self.game.player_names()[line.seating.player(seat)])
            }
        };
        Ok(error!("\"{typed}\" is no move {place}; {cure}."))
    }
}

/// The index of the longest name with which `rest` begins, and its length. Capitals only break a tie.
fn longest_match(names: &[String], rest: &[String]) -> Option<(usize, usize)> {
    let matches = names.iter().enumerate().rev().filter_map(|(index, name)| {
        let name = pieces(name);
        let typed = rest.get(..name.len())?;
        (folded(typed) == folded(&name)).then(|| ((name.len(), typed == name), index))
    });
    matches.max_by_key(|(merit, _)| *merit).map(|((length, _), index)| (index, length))
}
