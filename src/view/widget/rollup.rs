//! Rolling a tree of payoffs up from its leaves, a node at a time.

use super::{Badge, Layout, Lesson, LessonStep, MoveNote, Pick, PositionNote, Quiz, Sheet};
use crate::base::{Result, abridged, listed};
use crate::contest::{Turn, play_and_payoffs};
use crate::view::chart::{Emphasis, InTree, Limb, Plays, REPEATS, TreeNode};
use crate::view::seam::{Payoffs, Quantity, SolvedGame};

pub(super) fn lesson(game: &Payoffs) -> Result<Lesson> {
    let tree = Plays::as_deep_as_fits(game)?;
    let mut sheet = Sheet::default();
    for node in &tree.nodes {
        add(&mut sheet, game, node, &tree)?;
    }
    sheet.rows = tree.nodes.len();
    sheet.start = sheet.rows - 1;

    let (leaves, mut inner): (Vec<usize>, Vec<usize>) =
        (0..tree.nodes.len()).partition(|&index| tree.nodes[index].links.is_empty());
    inner.sort_by(|&a, &b| tree.nodes[b].place.0.total_cmp(&tree.nodes[a].place.0));
    let roller = Roller { tree: &tree, players: game.player_names() };
    let mut steps = vec![LessonStep { reason: roller.at_the_leaves(), decided: leaves, quiz: None }];
    steps.extend(inner.into_iter().map(|index| roller.step(index)));
    let layout = Layout::Tree { places: tree.nodes.iter().map(|node| node.place).collect() };
    // Each tie was told at its own step.
    let conclusion = play_and_payoffs(game.solved).join(" ");
    Ok(Lesson { sheet, layout, steps, conclusion })
}

fn add(sheet: &mut Sheet, game: &dyn InTree, node: &TreeNode, tree: &Plays) -> Result<()> {
    let worth = Quantity::listed(&node.totals);
    let meaning = format!("worth {worth}");
    // A tree's final payoffs are part of the question, so they are its label, in sight from the start.
    let (label, badge, detail) = match node.turn {
        Turn::Over => (worth.clone(), worth, "Play ends here, with {position}."),
        _ if node.links.is_empty() => (game.face(node)?.label, worth, "{position}: {meaning}."),
        _ => (game.face(node)?.label, worth, "{position}: {meaning}. Moves: {moves}."),
    };
    let mark = Badge { tone: "decided", meaning, badge };
    let note = PositionNote { mover: node.turn.into(), mark: Some(mark), detail, ..PositionNote::default() };
    let noted = |link: &Limb| {
        let name = tree.nodes[link.to].reached_by.clone();
        let verdict = if link.emphasis == Emphasis::Tied { "tied" } else { "" };
        (
            link.to,
            MoveNote { name, verdict, is_good: link.emphasis != Emphasis::Plain, ..MoveNote::default() },
        )
    };
    sheet.push(label, note, node.links.iter().map(noted).collect())
}

fn name(link: &Limb) -> String {
    link.branch.name.clone().unwrap_or_default()
}

fn quoted(link: &Limb) -> String {
    format!("\"{}\"", name(link))
}

struct Roller<'a> {
    tree: &'a Plays,
    players: Vec<String>,
}

impl Roller<'_> {
    fn at_the_leaves(&self) -> String {
        let known =
            format!("Where play ends, the payoffs are known: those of {}.", listed(&self.players, "and"));
        let known = known + if self.tree.has_repeats { REPEATS } else { "" };
        if !self.tree.is_cut {
            return known;
        }
        let extent = self.tree.extent();
        format!(
            "{known} Only {extent} can be shown, and past that a leaf has what best play gives from there."
        )
    }

    /// The moves that lead to a node, to open a sentence.
    fn place(&self, mut index: usize) -> String {
        let mut way = Vec::new();
        let way_in = |index: usize| {
            let mut nodes = self.tree.nodes.iter().enumerate();
            nodes.find_map(|(parent, node)| Some((parent, node.links.iter().find(|link| link.to == index)?)))
        };
        while let Some((parent, link)) = way_in(index) {
            way.insert(0, link);
            index = parent;
        }
        way.retain(|link| link.branch.name.is_some());
        if way.is_empty() {
            String::new()
        } else {
            format!("After {}: ", abridged(&way, 6, ", ", |link| quoted(link)))
        }
    }

    fn step(&self, index: usize) -> LessonStep {
        let node = &self.tree.nodes[index];
        let place = self.place(index);
        let Turn::Seat(player) = node.turn else {
            let average = Quantity::listed(&node.totals);
            let reason = format!("{place}Chance decides, and the average by its odds is {average}.");
            return LessonStep { reason, decided: vec![index], quiz: None };
        };
        let reason = format!("{place}{}", self.preference(node, player));
        let has_wrong_answer = node.links.iter().any(|link| link.emphasis == Emphasis::Plain);
        let pick = |link: &Limb| Pick { position: link.to, name: Some(name(link)) };
        let quiz = has_wrong_answer.then(|| Quiz {
            question: format!("{place}What does {} choose? Pick it or type it.", self.players[player]),
            refusal: "No, {guess} is not a best choice. Try again.".to_owned(),
            unheard_of: "There is no such choice as {guess}. Type it as it is shown, or pick it.",
            answers: node.links.iter().filter(|link| link.emphasis != Emphasis::Plain).map(pick).collect(),
            candidates: node.links.iter().map(pick).collect(),
        });
        LessonStep { reason, decided: vec![index], quiz }
    }

    fn preference(&self, node: &TreeNode, player: usize) -> String {
        let mover = &self.players[player];
        let payoff = &node.totals[player];
        let (worse, best): (Vec<&Limb>, Vec<&Limb>) =
            node.links.iter().partition(|link| link.emphasis == Emphasis::Plain);
        let others = listed(worse.iter().map(|link| &self.tree.nodes[link.to].totals[player]), "or");
        let against = if worse.is_empty() { String::new() } else { format!(" against {others}") };
        let Some(&played) = best.iter().find(|link| link.emphasis == Emphasis::Bold) else {
            return String::new();
        };
        match (best.len(), worse.len()) {
            (1, 0) => format!("{mover} has only {}, which gives {payoff}.", quoted(played)),
            (1, _) => format!("{mover} prefers {}: {payoff}{against}.", quoted(played)),
            _ => format!(
                "For {mover}, {} tie, at {payoff}{against}; {} is played.{}",
                listed(best.iter().map(|link| quoted(link)), "and"),
                quoted(played),
                self.stake_of_tie(node, &best).unwrap_or_default()
            ),
        }
    }

    /// What another of the `best` choices would change for someone else.
    fn stake_of_tie(&self, node: &TreeNode, best: &[&Limb]) -> Option<String> {
        best.iter().find_map(|link| {
            let totals = self.players.iter().zip(&node.totals).zip(&self.tree.nodes[link.to].totals);
            let mut written = totals.map(|((name, own), other)| (name, own.to_string(), other.to_string()));
            let (name, own, other) = written.find(|(_, own, other)| own != other)?;
            Some(format!(
                " That matters to {name}, who would get {other} by {} in place of {own}.",
                quoted(link)
            ))
        })
    }
}
