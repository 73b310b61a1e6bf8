//! Rolling a tree of payoffs up from its leaves, a node at a time.

use super::{Badge, Layout, Lesson, LessonStep, MoveNote, Pick, PositionNote, Quiz, Sheet};
use crate::base::{Result, listed};
use crate::contest::arena::Turn;
use crate::view::chart::{Emphasis, InTree, Limb, Plays, REPEATS, TreeNode};
use crate::view::seam::Quantity;

pub(super) fn lesson(game: &dyn InTree) -> Result<Lesson> {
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
    Ok(Lesson { sheet, layout, steps, conclusion: game.answer().join(" ") })
}

fn add(sheet: &mut Sheet, game: &dyn InTree, node: &TreeNode, tree: &Plays) -> Result<()> {
    let worth = Quantity::listed(&node.totals);
    let meaning = format!("worth {worth}");
    // A tree's final payoffs are part of the question, so they are in sight from the start.
    let (label, badge, detail) = match node.turn {
        Turn::Over => (worth, String::new(), "Play ends here, with {position}."),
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

    /// The move that leads to a node, to open a sentence, if that move has a name.
    fn place(&self, index: usize) -> String {
        let mut way_in = self.tree.nodes.iter().flat_map(|node| &node.links).filter(|link| link.to == index);
        let name = way_in.next().and_then(|link| link.branch.name.as_ref());
        name.map_or_else(String::new, |name| format!("After \"{name}\": "))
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
        let played = best
            .iter()
            .find(|link| link.emphasis == Emphasis::Bold)
            .map_or_else(String::new, |link| name(link));
        match (best.len(), worse.len()) {
            (1, 0) => format!("{mover} has only {played}, which gives {payoff}."),
            (1, _) => format!("{mover} prefers {played}: {payoff}{against}."),
            _ => {
                let tied = listed(best.iter().map(|link| name(link)), "and");
                format!("For {mover}, {tied} tie, at {payoff}{against}; {played} is played.")
            }
        }
    }
}
