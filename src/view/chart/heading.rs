//! A chart's title, and the words under it.

use super::{Heading, INK, MARGIN, MUTED, Scene, Style};

const TITLE: Style = Style::new(20.0, INK).bold().left();
const SUBTITLE: Style = Style::new(14.0, MUTED).left();
const MOST_TITLE_LINES: usize = 4;
const MOST_SUBTITLE_LINES: usize = 8;
/// What a heading with no words takes.
pub(super) const EMPTY_HEIGHT: f64 = 10.0;

impl Scene {
    /// Writes a title with a subtitle under it, and returns the height that they take.
    pub fn heading(&mut self, title: &str, subtitle: &str) -> f64 {
        let first_shape = self.shapes.len();
        let room = self.width - 2.0 * MARGIN;
        let mut y = 4.0;
        for line in wrapped(title, TITLE, room, MOST_TITLE_LINES) {
            y += 24.0;
            self.text((MARGIN, y), line, TITLE);
        }
        y += if self.shapes.len() > first_shape { 6.0 } else { 0.0 };
        for line in wrapped(subtitle, SUBTITLE, room, MOST_SUBTITLE_LINES) {
            y += 19.0;
            self.text((MARGIN, y), line, SUBTITLE);
        }
        let shapes = first_shape..self.shapes.len();
        let height = if shapes.is_empty() { EMPTY_HEIGHT } else { y + 12.0 };
        self.parts.heading.get_or_insert(Heading {
            title: title.to_owned(),
            subtitle: subtitle.to_owned(),
            shapes,
            height,
        });
        height
    }
}

/// Breaks at spaces and at line breaks. An ellipsis shows where anything was left out.
fn wrapped(text: &str, style: Style, room: f64, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        for (index, word) in paragraph.split_whitespace().enumerate() {
            let is_full = lines.len() == most_lines;
            match lines.last_mut() {
                Some(line)
                    if index > 0 && style.width(line) + style.width(word) + style.size / 3.0 <= room =>
                {
                    *line += &format!(" {word}");
                }
                Some(line) if is_full => {
                    *line = style.fit(&format!("{line} …"), room);
                    return lines;
                }
                _ => lines.push(style.fit(word, room)),
            }
        }
    }
    lines
}
