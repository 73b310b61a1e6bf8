//! A tree as TikZ: a named node for each position and a line for each move, with styles to change.

use super::{ACCENT_WASH, DRAWN, Emphasis, Face, LOST, PAPER, TreeNode, UNKNOWN};
use crate::base::{clipped, joined, tex};
use crate::positions::{EMPTY, Picture};

/// In centimetres.
const LETTER: f64 = 0.18;
const LINE: f64 = 0.42;
/// TeX cannot measure much more than this.
const LONGEST: f64 = 540.0;

const STYLES: &str = "  position/.style={draw, rounded corners, fill=blue!10},
  chance/.style={position, fill=orange!20}, ending/.style={},
  lost/.style={position, fill=blue!60!black, text=white},
  drawn/.style={position, fill=yellow!60}, unknown/.style={position, fill=gray!50},
  move/.style={gray}, tied/.style={densely dotted, very thick}, chosen/.style={very thick, red!70!black},
  fan/.style={draw=gray, fill=gray!10}, note/.style={font=\\footnotesize, text=black, inner sep=2pt}";

fn lines_of(face: &Face) -> Vec<Vec<String>> {
    match &face.picture {
        Some(Picture::Board(rows)) => rows.iter().map(|row| row.0.clone()).collect(),
        Some(Picture::Heaps(heaps)) => vec![vec![joined(heaps, ", ")]],
        None => vec![vec![face.label.clone()]],
    }
}

fn contents(face: &Face) -> String {
    let lines = lines_of(face);
    if !matches!(face.picture, Some(Picture::Board(_))) {
        return tex(&lines[0][0]);
    }
    let mark = |mark: &String| if mark == EMPTY { "$\\cdot$".to_owned() } else { tex(mark) };
    let rows = joined(lines.iter().map(|row| joined(row.iter().map(mark), " & ")), " \\\\ ");
    format!(
        "\\begin{{tabular}}{{@{{}}*{{{}}}{{c@{{\\,}}}}}} {rows} \\end{{tabular}}",
        lines.first().map_or(1, |row| row.len().max(1))
    )
}

fn style(face: &Face) -> &'static str {
    match face.colour {
        PAPER => "ending",
        ACCENT_WASH => "chance",
        LOST => "lost",
        DRAWN => "drawn",
        UNKNOWN => "unknown",
        _ => "position",
    }
}

fn move_name(node: &TreeNode) -> String {
    clipped(node.reached_by.as_deref().unwrap_or_default(), 40)
}

/// A `tikzpicture` that lacks its end, so that a title can follow.
pub(super) fn picture(nodes: &[TreeNode], faces: &[Face]) -> String {
    let width = |text: &str| text.chars().count() as f64 * LETTER;
    let face_width = |face: &Face| {
        let spread = if face.picture.is_some() { 1.8 } else { 1.0 };
        let lines = lines_of(face).into_iter().map(|line| width(&line.concat()) * spread);
        lines.chain(face.footnote.as_deref().map(width)).fold(0.0, f64::max)
    };
    let most = |measure: &dyn Fn(usize) -> f64| (0..nodes.len()).map(measure).fold(0.0, f64::max);
    let has_fans = nodes.iter().any(|node| node.fan.is_some());
    let lead = most(&|index| width(&move_name(&nodes[index])));
    let across = most(&|index| face_width(&faces[index])) + lead + if has_fans { 3.0 } else { 1.4 };
    let tallest =
        most(&|index| (lines_of(&faces[index]).len() + usize::from(faces[index].footnote.is_some())) as f64);
    let down = (tallest * LINE + 0.4).max(if has_fans { 2.6 } else { 0.0 });
    let across = across.min(LONGEST / most(&|index| nodes[index].place.0 + 1.0));
    let down = down.min(LONGEST / most(&|index| nodes[index].place.1 + 1.0));

    // Nodes are numbered as a reader meets them.
    let mut order = Vec::from_iter(0..nodes.len());
    order.sort_by(|&one, &other| {
        nodes[one].place.partial_cmp(&nodes[other].place).unwrap_or(std::cmp::Ordering::Equal)
    });
    let name =
        |index: usize| format!("n{}", order.iter().position(|&other| other == index).unwrap_or_default() + 1);
    let mut text = format!(
        "\\begin{{tikzpicture}}[x={across:.1}cm, y=-{down:.1}cm, % A column's width and a row's height.\n{STYLES}]\n"
    );
    for &index in &order {
        let (node, face) = (&nodes[index], &faces[index]);
        let mut options = style(face).to_owned();
        if let Some(footnote) = &face.footnote {
            options += &format!(", label={{[note]below:{{{}}}}}", tex(footnote));
        }
        if node.goes_on {
            options += ", label={right:\\dots}";
        }
        let (column, row) = node.place;
        text +=
            &format!("\\node[{options}] ({}) at ({column}, {row:.2}) {{{}}};\n", name(index), contents(face));
    }
    for &index in &order {
        let from = name(index);
        if let Some([first, last]) = &nodes[index].fan {
            text += &format!(
                "\\path[fan] ({from}.east) -- ++(30:1.6cm) node[note, above] {{{}}} arc (30:-30:1.6cm) node[note, below] {{{}}} -- cycle;\n",
                tex(first),
                tex(last)
            );
        }
        for link in &nodes[index].links {
            let pen = match link.emphasis {
                Emphasis::Plain => "move",
                Emphasis::Tied => "tied",
                Emphasis::Bold => "chosen",
            };
            let (to, target) = (name(link.to), &nodes[link.to]);
            let path = match &target.reached_by {
                Some(_) => format!(
                    "({from}.east) -- ([xshift=-{:.1}cm]{to}.west) -- ({to}.west) node[note, above left] {{{}}}",
                    lead + 0.2,
                    tex(&move_name(target))
                ),
                None if target.place.0 - nodes[index].place.0 > 1.0 => {
                    format!("({from}) to[bend left] ({to})")
                }
                None => format!("({from}.east) -- ({to}.west)"),
            };
            text += &format!("\\draw[{pen}] {path};\n");
        }
    }
    text
}

/// Ends a [`picture`].
pub(super) fn titled(picture: &str, title: &str) -> String {
    let heading = match title.trim() {
        "" => String::new(),
        title => format!(
            "\\node[above right, yshift=2mm, font=\\bfseries] at (current bounding box.north west) {{{}}};\n",
            tex(&clipped(title, 200))
        ),
    };
    format!("{picture}{heading}\\end{{tikzpicture}}%\n")
}
