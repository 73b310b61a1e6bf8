//! Drawing positions that have their places, and the moves between them.

use super::pictures;
use super::scene::{
    ACCENT, FAINT, INK, Key, MARGIN, MUTED, Point, Scene, Style, arc, outcome_colour, readable_on,
};
use crate::error::Result;
use crate::rules::Outcome;
use crate::rules::picture::Picture;
use crate::solve::Solved;
use crate::solve::engine::Id;

const LABEL: Style = Style::new(13.0, INK).bold();
const NOTE: Style = Style::new(12.0, MUTED);
const LEAST_WIDTH: f64 = 820.0;
/// The border round a picture, which has the colour of its outcome.
const BORDER: f64 = 5.0;

pub(super) struct Node {
    pub label: String,
    pub picture: Option<Picture>,
    pub outcome: Outcome,
    pub moves: Vec<usize>,
    /// The name of the move that leads here.
    pub reached_by: Option<String>,
    /// It has moves that are not drawn.
    pub goes_on: bool,
    /// Its column and row.
    pub place: Point,
}

impl Node {
    pub fn new(solved: &Solved, id: Id) -> Result<Self> {
        Ok(Self {
            label: LABEL.fit(&solved.name(id), 150.0),
            picture: solved.picture(id)?,
            outcome: solved.outcome(id),
            moves: Vec::new(),
            reached_by: None,
            goes_on: false,
            place: (0.0, 0.0),
        })
    }

    fn size(&self) -> Point {
        match self.picture.as_ref().map(pictures::size) {
            Some((width, height)) => (width + 2.0 * BORDER, height + 2.0 * BORDER),
            None => (LABEL.width(&self.label).max(10.0) + 6.0, 22.0),
        }
    }

    fn move_name(&self) -> String {
        NOTE.fit(self.reached_by.as_deref().unwrap_or_default(), 130.0)
    }
}

/// The measures that all the nodes share.
struct Spacing {
    /// From a node's middle to its side, and to its top.
    half: Point,
    /// From one column to the next, and from one row to the next.
    pitch: Point,
    /// The room before a node for the name of its move.
    lead: f64,
    /// The last column and row.
    extent: Point,
}

impl Spacing {
    fn new(nodes: &[Node]) -> Self {
        let largest = |measure: fn(&Node) -> Point| {
            nodes.iter().map(measure).fold((0.0, 0.0), |(x, y), (across, down)| (across.max(x), down.max(y)))
        };
        let (width, height) = largest(Node::size);
        let extent = largest(|node| node.place);
        let widest_name = nodes.iter().map(|node| NOTE.width(&node.move_name())).fold(0.0, f64::max);
        let lead = if widest_name > 0.0 { widest_name + 10.0 } else { 0.0 };
        let least = width + lead + if extent.1 > 0.0 { 24.0 } else { 3.0 };
        let across =
            ((LEAST_WIDTH - 2.0 * MARGIN - width) / extent.0.max(1.0)).clamp(least, width + lead + 140.0);
        Self { half: (width / 2.0, height / 2.0), pitch: (across, height + 6.0), lead, extent }
    }

    /// A move bows if it skips columns or would be too short to see.
    fn rise(&self, from: &Node, to: &Node) -> f64 {
        let columns = to.place.0 - from.place.0;
        let bows = columns > 1.0 || self.pitch.0 < 2.0 * self.half.0 + 20.0;
        if bows { 3.0 + (columns * self.pitch.0).sqrt() * 3.0 } else { 0.0 }
    }

    fn at(&self, node: &Node, top: f64) -> Point {
        (MARGIN + self.half.0 + node.place.0 * self.pitch.0, top + node.place.1 * self.pitch.1)
    }
}

fn edges(nodes: &[Node]) -> impl Iterator<Item = (&Node, &Node)> {
    nodes.iter().flat_map(move |node| node.moves.iter().map(move |&next| (node, &nodes[next])))
}

/// `movers` head the columns of a true tree, and are empty where positions are merged.
pub(super) fn draw(nodes: &[Node], movers: &[String], title: &str, note: &str) -> Scene {
    let spacing = Spacing::new(nodes);
    let Spacing { half, pitch, extent, .. } = spacing;
    let ellipsis = if nodes.iter().any(|node| node.goes_on) { 16.0 } else { 0.0 };
    let width = 2.0 * (MARGIN + half.0) + pitch.0 * extent.0 + ellipsis;
    let mut scene = Scene::new(width.max(LEAST_WIDTH), 0.0, format!("{title}. {note}"));
    let mut top = scene.heading(title, note);
    for (column, mover) in movers.iter().enumerate() {
        let heading = format!("{mover} to move");
        let heading = if NOTE.width(&heading) < pitch.0 { heading } else { NOTE.fit(mover, pitch.0) };
        scene.text((MARGIN + half.0 + column as f64 * pitch.0 + 4.0, top + 10.0), heading, NOTE);
    }
    let bow = edges(nodes).map(|(from, to)| spacing.rise(from, to)).fold(0.0, f64::max);
    top += bow + half.1 + if movers.is_empty() { 11.0 } else { 26.0 };
    draw_moves(&mut scene, nodes, &spacing, top);
    for (index, node) in nodes.iter().enumerate() {
        let parent = nodes.iter().find(|other| !movers.is_empty() && other.moves.contains(&index));
        draw_node(&mut scene, node, parent, spacing.at(node, top), half);
    }
    let bottom = top + extent.1 * pitch.1 + bow + half.1 + 29.0;
    scene.legend((scene.width / 2.0, bottom), &key(nodes));
    scene.height = bottom + 28.0;
    scene
}

/// Winning moves come last and bow up; the others bow down.
fn draw_moves(scene: &mut Scene, nodes: &[Node], spacing: &Spacing, top: f64) {
    let Spacing { half, lead, .. } = *spacing;
    for winning in [false, true] {
        let (width, colour, side) = if winning { (2.0, ACCENT, 1.0) } else { (1.0, FAINT, -1.0) };
        for (from, to) in edges(nodes).filter(|(_, to)| (to.outcome == Outcome::Loss) == winning) {
            let ((x0, y0), (x1, y1)) = (spacing.at(from, top), spacing.at(to, top));
            let (rise, edge) = (spacing.rise(from, to), side * (half.1 - 1.0));
            let mut points = vec![(x0 + half.0, y0), (x1 - half.0, y1)];
            if rise > 0.0 {
                points = arc((x0, y0 - edge), (x1, y1 - edge), side * rise);
            } else if lead > 0.0 {
                points.insert(1, (x1 - half.0 - lead, y1));
            }
            scene.line(points, width, colour);
        }
    }
}

fn draw_node(scene: &mut Scene, node: &Node, parent: Option<&Node>, (x, y): Point, half: Point) {
    let colour = outcome_colour(node.outcome);
    scene.outlined_rect((x - half.0, y - half.1), (x + half.0, y + half.1), colour, MUTED);
    match &node.picture {
        Some(picture) => {
            let before = parent.and_then(|parent| parent.picture.as_ref());
            pictures::draw(scene, picture, before, (x - half.0 + BORDER - 0.5, y - half.1 + BORDER - 0.5));
        }
        None => scene.text((x, y), &node.label, Style { colour: readable_on(colour), ..LABEL }),
    }
    if node.reached_by.is_some() {
        scene.text((x - half.0 - 5.0, y - 9.0), node.move_name(), NOTE.right());
    }
    if node.goes_on {
        scene.text((x + half.0 + 4.0, y), "…", NOTE.left());
    }
}

fn key(nodes: &[Node]) -> Vec<(Key, &'static str)> {
    let swatch = |outcome, label| (Key::Swatch(outcome_colour(outcome)), label);
    let mut key = vec![
        (Key::Heading, "The player to move"),
        swatch(Outcome::Win, "wins"),
        swatch(Outcome::Loss, "loses"),
    ];
    for (outcome, label) in [(Outcome::Draw, "draws"), (Outcome::Unknown, "unknown")] {
        key.extend(nodes.iter().any(|node| node.outcome == outcome).then(|| swatch(outcome, label)));
    }
    key.push((
        Key::Drawn(|scene, (x, y)| scene.line([(x - 11.0, y), (x + 11.0, y)], 2.0, ACCENT)),
        "winning move",
    ));
    key
}
