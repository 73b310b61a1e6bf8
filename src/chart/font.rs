//! The embedded font, so that a PNG needs none from the system.

use ab_glyph::{Font, FontRef};
use plotters::style::{FontStyle, register_font};

/// An SVG names these; the others have Liberation's metrics, so the layout holds in any browser.
pub(super) const FAMILY: &str = "Liberation Sans, Arial, Helvetica, sans-serif";
static REGULAR: &[u8] = include_bytes!("fonts/LiberationSans-Regular.ttf");
static BOLD: &[u8] = include_bytes!("fonts/LiberationSans-Bold.ttf");

/// Each notebook cell may have its own copy of plotters' registry, so every render calls this.
pub(super) fn register() {
    for (style, bytes) in [(FontStyle::Normal, REGULAR), (FontStyle::Bold, BOLD)] {
        assert!(register_font(FAMILY, style, bytes).is_ok(), "the embedded font is valid");
    }
}

/// Measures in ems.
pub(super) struct Metrics(FontRef<'static>);

impl Metrics {
    pub fn new(bold: bool) -> Self {
        Self(FontRef::try_from_slice(if bold { BOLD } else { REGULAR }).expect("the embedded font is valid"))
    }

    fn ems(&self, units: f32) -> f64 {
        f64::from(units / self.0.units_per_em().unwrap_or(2048.0))
    }

    pub fn advance(&self, letter: char) -> f64 {
        self.ems(self.0.h_advance_unscaled(self.0.glyph_id(letter)))
    }

    pub fn left_bearing(&self, letter: char) -> f64 {
        self.ems(self.0.h_side_bearing_unscaled(self.0.glyph_id(letter)))
    }

    pub fn line_height(&self) -> f64 {
        self.ems(self.0.height_unscaled())
    }

    pub fn width(&self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }
}
