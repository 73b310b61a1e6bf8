//! A small game's tree, and the same with equal positions merged.

use super::figure::Chart;
use super::scene::{
    ACCENT, FAINT, INK, Key, MARGIN, MUTED, Point, Scene, Style, arc, outcome_colour, readable_on,
};
use crate::error::{Result, error};
use crate::rules::Outcome;
use crate::solve::engine::Id;
use crate::solve::{Solution, Solved};
use crate::text::counted;
use std::collections::HashMap;

const MOST_POSITIONS: usize = 120;
const MOST_LEAVES: u64 = 48;
const MOST_NODES: usize = 400;
const LABEL: Style = Style::new(13.0, INK).bold();

impl<P> Solution<P> {
    /// The game tree from the start with its values rolled up, above the same game with equal
    /// positions merged. With more than 48 plays only the merged form is drawn.
    ///
    /// # Errors
    /// If the start reaches more than 120 positions, or play can cycle or leave the cut-off.
    pub fn tree(&self) -> Result<Chart> {
        tree(&self.solved)
    }
}

struct Node {
    label: String,
    outcome: Outcome,
    moves: Vec<usize>,
    /// Its column and row.
    place: Point,
}

fn tree(solved: &Solved) -> Result<Chart> {
    let mut merged = reachable(solved)?;
    let plays = solved.plays(solved.start())?;
    let plays_in_words = counted(&plays, "play");
    let mut whole = Vec::new();
    if plays <= MOST_LEAVES {
        unfold(&merged, 0, 0.0, &mut 0.0, &mut whole);
    }
    layer(&mut merged);
    let count = counted(merged.len(), "position");
    let mut note = format!("Each position is drawn and solved once: {count} for all {plays_in_words}.");
    if whole.is_empty() || whole.len() > MOST_NODES {
        note += " The unmerged tree is too large to draw.";
        return Ok(draw(&merged, &format!("{}, with equal positions merged", solved.title), &note).into());
    }
    let rule = format!(
        "{} and {plays_in_words}, read from left to right. A position is won if some move leads to a lost one.",
        counted(whole.len(), "node")
    );
    let whole = Chart::from(draw(&whole, &format!("{}: the whole tree", solved.title), &rule));
    Ok(whole.above(&draw(&merged, "The same, with equal positions merged", &note).into()))
}

fn reachable(solved: &Solved) -> Result<Vec<Node>> {
    let (mut ids, mut nodes): (Vec<Id>, Vec<Node>) = (vec![solved.start()], Vec::new());
    let mut numbers = HashMap::from([(solved.start(), 0)]);
    while let Some(&id) = ids.get(nodes.len()) {
        let too_many = || {
            error!(
                "From {} play reaches more than {MOST_POSITIONS} positions, the limit for a tree; solve a smaller game.",
                solved.name(solved.start())
            )
        };
        if solved.move_count(id)? > MOST_POSITIONS as u64 {
            return Err(too_many());
        }
        let mut moves = Vec::new();
        for next in solved.moves(id)? {
            moves.push(*numbers.entry(next).or_insert(ids.len()));
            ids.resize(numbers.len(), next);
            if ids.len() > MOST_POSITIONS {
                return Err(too_many());
            }
        }
        nodes.push(Node {
            label: LABEL.fit(&solved.name(id), 150.0),
            outcome: solved.outcome(id),
            moves,
            place: (0.0, 0.0),
        });
    }
    Ok(nodes)
}

/// Copies the plays from `index` into `tree`, one leaf a row. It recurses at most `MOST_POSITIONS` deep.
fn unfold(merged: &[Node], index: usize, depth: f64, next_row: &mut f64, tree: &mut Vec<Node>) -> usize {
    let (node, first_row) = (&merged[index], *next_row);
    let moves: Vec<usize> =
        node.moves.iter().map(|&next| unfold(merged, next, depth + 1.0, next_row, tree)).collect();
    let row = moves
        .first()
        .zip(moves.last())
        .map_or(first_row, |(&first, &last)| (tree[first].place.1 + tree[last].place.1) / 2.0);
    *next_row = next_row.max(first_row + 1.0);
    tree.push(Node { label: node.label.clone(), outcome: node.outcome, moves, place: (depth, row) });
    tree.len() - 1
}

/// Puts each position in the column of its longest way from the start, so every move goes right.
fn layer(nodes: &mut [Node]) {
    let mut columns = vec![0; nodes.len()];
    for _ in 0..nodes.len() {
        for (index, node) in nodes.iter().enumerate() {
            node.moves.iter().for_each(|&next| columns[next] = usize::max(columns[next], columns[index] + 1));
        }
    }
    let height = |column: usize| columns.iter().filter(|&&other| other == column).count();
    let tallest = columns.iter().map(|&column| height(column)).max().unwrap_or(1);
    for (index, node) in nodes.iter_mut().enumerate() {
        let above = columns[..index].iter().filter(|&&other| other == columns[index]).count();
        node.place = (columns[index] as f64, above as f64 + (tallest - height(columns[index])) as f64 / 2.0);
    }
}

fn draw(nodes: &[Node], title: &str, note: &str) -> Scene {
    let half = nodes.iter().map(|node| LABEL.width(&node.label)).fold(10.0, f64::max) / 2.0 + 3.0;
    let (columns, rows) =
        nodes.iter().fold((0.0, 0.0), |(x, y), node| (node.place.0.max(x), node.place.1.max(y)));
    let pitch = ((820.0 - 2.0 * (MARGIN + half)) / columns.max(1.0))
        .clamp(2.0 * half + if rows > 0.0 { 24.0 } else { 3.0 }, 2.0 * half + 140.0);
    let mut scene =
        Scene::new((2.0 * (MARGIN + half) + pitch * columns).max(820.0), 0.0, format!("{title}. {note}"));
    let edges = || nodes.iter().flat_map(|node| node.moves.iter().map(move |&next| (node, &nodes[next])));
    // A move bows if it skips columns or would be too short to see: winning ones up, others down.
    let rise = |from: &Node, to: &Node| {
        if to.place.0 - from.place.0 > 1.0 || pitch < 2.0 * half + 20.0 {
            3.0 + ((to.place.0 - from.place.0) * pitch).sqrt() * 3.0
        } else {
            0.0
        }
    };
    let bow = edges().map(|(from, to)| rise(from, to)).fold(0.0, f64::max);
    let top = scene.heading(title, note) + bow + 22.0;
    let at = |node: &Node| (MARGIN + half + node.place.0 * pitch, top + node.place.1 * 28.0);
    for winning in [false, true] {
        let (width, colour, side) = if winning { (2.0, ACCENT, 1.0) } else { (1.0, FAINT, -1.0) };
        for (from, to) in edges().filter(|(_, to)| (to.outcome == Outcome::Loss) == winning) {
            let ((x0, y0), (x1, y1), rise) = (at(from), at(to), rise(from, to));
            let points = if rise > 0.0 {
                arc((x0, y0 - side * 10.0), (x1, y1 - side * 10.0), side * rise)
            } else {
                vec![(x0 + half, y0), (x1 - half, y1)]
            };
            scene.line(points, width, colour);
        }
    }
    for node in nodes {
        let ((x, y), colour) = (at(node), outcome_colour(node.outcome));
        scene.outlined_rect((x - half, y - 11.0), (x + half, y + 11.0), colour, MUTED);
        scene.text((x, y), &node.label, Style { colour: readable_on(colour), ..LABEL });
    }
    let bottom = top + rows * 28.0 + bow + 40.0;
    let swatch = |outcome, label| (Key::Swatch(outcome_colour(outcome)), label);
    let mut key = vec![
        (Key::Heading, "The player to move"),
        swatch(Outcome::Win, "wins"),
        swatch(Outcome::Loss, "loses"),
    ];
    key.extend(
        nodes.iter().any(|node| node.outcome == Outcome::Draw).then(|| swatch(Outcome::Draw, "draws")),
    );
    key.push((
        Key::Drawn(|scene, (x, y)| scene.line([(x - 11.0, y), (x + 11.0, y)], 2.0, ACCENT)),
        "winning move",
    ));
    scene.legend((scene.width / 2.0, bottom), &key);
    scene.height = bottom + 28.0;
    scene
}
