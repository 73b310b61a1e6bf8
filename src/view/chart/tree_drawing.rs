//! Drawing positions that have their places, and the moves between them.

use super::tree_faces::draw_fan;
use super::{
    ACCENT, Colour, Emphasis, Face, INK, InTree, LOST, MARGIN, MUTED, PAYOFF_ROOM, Point, Scene, Style,
    TreeNode, arc, pictures, readable_on,
};
use super::{Chart, Drawing, Look, tikz};
use crate::base::Result;

const LABEL: Style = Style::new(13.0, INK).bold();
const NOTE: Style = Style::new(12.0, MUTED);
const LEAST_WIDTH: f64 = 820.0;
const FOOTNOTE_HEIGHT: f64 = 15.0;
/// The border round a picture, which has the node's colour.
const BORDER: f64 = 5.0;
const FAN_RADIUS: f64 = 64.0;

fn size(face: &Face) -> Point {
    match face.picture.as_ref().map(pictures::size) {
        Some((width, height)) => (width + 2.0 * BORDER, height + 2.0 * BORDER),
        None => (LABEL.width(&face.label).max(10.0) + 6.0, 22.0),
    }
}

fn move_name(node: &TreeNode) -> String {
    NOTE.fit(node.reached_by.as_deref().unwrap_or_default(), 130.0)
}

/// The measures that all the nodes share.
struct Spacing {
    /// From a node's middle to its side, and to its top.
    half: Point,
    /// From one column to the next, and from one row to the next.
    pitch: Point,
    /// The room before a node for the name of its move.
    lead: f64,
    /// The room under a node.
    footing: f64,
    /// The radius of a fan, or 0 if there is none.
    fan: f64,
    /// The last column and row.
    extent: Point,
}

fn largest(points: impl Iterator<Item = Point>) -> Point {
    points.fold((0.0, 0.0), |(x, y), (across, down)| (across.max(x), down.max(y)))
}

impl Spacing {
    fn new(nodes: &[TreeNode], faces: &[Face]) -> Self {
        let footnotes = faces.iter().filter_map(|face| face.footnote.as_ref());
        let (footnote_width, footing) = largest(footnotes.map(|text| (NOTE.width(text), FOOTNOTE_HEIGHT)));
        let (width, height) = largest(faces.iter().map(size));
        let width = width.max(footnote_width);
        let extent = largest(nodes.iter().map(|node| node.place));
        let widest_name = nodes.iter().map(|node| NOTE.width(&move_name(node))).fold(0.0, f64::max);
        let lead = if widest_name > 0.0 { widest_name + 10.0 } else { 0.0 };
        let fan = if nodes.iter().any(|node| node.fan.is_some()) { FAN_RADIUS } else { 0.0 };
        let least = width + lead + fan + if extent.1 > 0.0 { 24.0 } else { 3.0 };
        let across = ((LEAST_WIDTH - 2.0 * MARGIN - width) / extent.0.max(1.0))
            .clamp(least, least.max(width + lead + 140.0));
        let pitch = (across, (height + footing + 6.0).max(1.6 * fan));
        Self { half: (width / 2.0, height / 2.0), pitch, lead, footing, fan, extent }
    }

    /// A move bows if it skips columns or would be too short to see.
    fn rise(&self, from: &TreeNode, to: &TreeNode) -> f64 {
        let columns = to.place.0 - from.place.0;
        let bows = columns > 1.0 || self.pitch.0 < 2.0 * self.half.0 + 20.0;
        if bows { 3.0 + (columns * self.pitch.0).sqrt() * 3.0 } else { 0.0 }
    }

    fn at(&self, node: &TreeNode, top: f64) -> Point {
        (MARGIN + self.half.0 + node.place.0 * self.pitch.0, top + node.place.1 * self.pitch.1)
    }
}

fn edges(nodes: &[TreeNode]) -> impl Iterator<Item = (&TreeNode, &TreeNode, Emphasis)> {
    nodes
        .iter()
        .flat_map(move |node| node.links.iter().map(move |link| (node, &nodes[link.to], link.emphasis)))
}

fn fitted(face: Face) -> Face {
    let footnote = face.footnote.as_ref().map(|text| NOTE.fit(text, PAYOFF_ROOM));
    Face { label: LABEL.fit(&face.label, face.room), footnote, ..face }
}

pub(super) struct Headings<'a> {
    pub title: &'a str,
    pub note: &'a str,
    /// Who moves in each column, where that is not written at the nodes or blurred by merging.
    pub movers: &'a [String],
}

struct TreeChart {
    scene: Scene,
    title: String,
    tikz: String,
}

impl Drawing for TreeChart {
    fn scene(&self, look: &Look) -> Result<Scene> {
        self.scene.scene(look)
    }

    fn tikz(&self, look: &Look) -> Result<String> {
        Ok(tikz::titled(&self.tikz, look.title.as_ref().unwrap_or(&self.title)))
    }
}

pub(super) fn draw(game: &dyn InTree, nodes: &[TreeNode], headings: &Headings) -> Result<Chart> {
    let faces: Vec<Face> = nodes.iter().map(|node| game.face(node)).collect::<Result<_>>()?;
    let tikz = tikz::picture(nodes, &faces);
    let scene = scene(game, nodes, &Vec::from_iter(faces.into_iter().map(fitted)), headings);
    Ok(Chart::of(TreeChart { scene, title: headings.title.to_owned(), tikz }))
}

fn scene(game: &dyn InTree, nodes: &[TreeNode], faces: &[Face], headings: &Headings) -> Scene {
    let Headings { title, note, movers } = *headings;
    let spacing = Spacing::new(nodes, faces);
    let Spacing { half, pitch, extent, footing, .. } = spacing;
    let ellipsis = if nodes.iter().any(|node| node.goes_on) { 16.0 } else { 0.0 };
    let width = 2.0 * (MARGIN + half.0) + pitch.0 * extent.0 + ellipsis;
    let mut scene = Scene::new(width.max(LEAST_WIDTH), 0.0, format!("{title}. {note}"));
    let mut top = scene.heading(title, note);
    for (column, mover) in movers.iter().enumerate() {
        let heading = format!("{mover} to move");
        let heading = if NOTE.width(&heading) < pitch.0 { heading } else { NOTE.fit(mover, pitch.0) };
        scene.text((MARGIN + half.0 + column as f64 * pitch.0 + 4.0, top + 10.0), heading, NOTE);
    }
    let bow = edges(nodes).map(|(from, to, _)| spacing.rise(from, to)).fold(spacing.fan * 0.6, f64::max);
    top += bow + half.1 + if movers.is_empty() { 11.0 } else { 26.0 };
    for (node, ends) in nodes.iter().filter_map(|node| Some((node, node.fan.as_ref()?))) {
        let (x, y) = spacing.at(node, top);
        let corners = draw_fan(&mut scene, (x + half.0, y), FAN_RADIUS);
        for ((name, (x, y)), shift) in ends.iter().zip(corners).zip([-9.0, 9.0]) {
            scene.text((x, y + shift), NOTE.fit(name, FAN_RADIUS), NOTE);
        }
    }
    draw_moves(&mut scene, nodes, &spacing, top, game.plain_colour());
    let is_tree = edges(nodes).count() < nodes.len();
    for (index, node) in nodes.iter().enumerate() {
        let parent =
            nodes.iter().position(|other| is_tree && other.links.iter().any(|link| link.to == index));
        let at = spacing.at(node, top);
        draw_face(&mut scene, &faces[index], parent.map(|parent| &faces[parent]), at, half);
        if node.reached_by.is_some() {
            scene.text((at.0 - half.0 - 5.0, at.1 - 9.0), move_name(node), NOTE.right());
        }
        if node.goes_on {
            scene.text((at.0 + half.0 + 4.0, at.1), "…", NOTE.left());
        }
    }
    let bottom = top + extent.1 * pitch.1 + bow + half.1 + footing + 29.0;
    scene.legend((scene.width / 2.0, bottom), &game.key(nodes));
    scene.height = bottom + 28.0;
    scene
}

/// Bold moves come last and bow up; the others bow down.
fn draw_moves(scene: &mut Scene, nodes: &[TreeNode], spacing: &Spacing, top: f64, plain: Colour) {
    let Spacing { half, lead, .. } = *spacing;
    let pens = [
        (Emphasis::Plain, 1.0, plain, -1.0),
        (Emphasis::Tied, 1.0, LOST, -1.0),
        (Emphasis::Bold, 2.0, ACCENT, 1.0),
    ];
    for (emphasis, width, colour, side) in pens {
        for (from, to, _) in edges(nodes).filter(|edge| edge.2 == emphasis) {
            let (x0, y0) = spacing.at(from, top);
            let (x1, y1) = spacing.at(to, top);
            let rise = spacing.rise(from, to);
            let edge = side * (half.1 - 1.0);
            let mut points = vec![(x0 + half.0, y0), (x1 - half.0, y1)];
            if rise > 0.0 {
                points = arc((x0, y0 - edge), (x1, y1 - edge), side * rise);
            } else if lead > 0.0 {
                points.insert(1, (x1 - half.0 - lead, y1));
            }
            if emphasis == Emphasis::Tied {
                scene.dot(points[points.len() / 2], 3.0, colour);
            }
            scene.line(points, width, colour);
        }
    }
}

fn draw_face(scene: &mut Scene, face: &Face, parent: Option<&Face>, (x, y): Point, half: Point) {
    scene.outlined_rect((x - half.0, y - half.1), (x + half.0, y + half.1), face.colour, MUTED);
    match &face.picture {
        Some(picture) => {
            let before = parent.and_then(|parent| parent.picture.as_ref());
            pictures::draw(scene, picture, before, (x - half.0 + BORDER - 0.5, y - half.1 + BORDER - 0.5));
        }
        None => scene.text((x, y), &face.label, Style { colour: readable_on(face.colour), ..LABEL }),
    }
    if let Some(footnote) = &face.footnote {
        scene.text((x, y + half.1 + 9.0), footnote, NOTE);
    }
}
