//! The embedded font, so that a PNG needs none from the system.

use ab_glyph::{Font, FontRef};
use std::sync::LazyLock;

/// An SVG names these; the others have Liberation's metrics, so the layout holds in any browser.
pub(super) const FAMILY: &str = "Liberation Sans, Arial, Helvetica, sans-serif";
static REGULAR: &[u8] = include_bytes!("fonts/LiberationSans-Regular.ttf");
static BOLD: &[u8] = include_bytes!("fonts/LiberationSans-Bold.ttf");

/// Gives plotters the embedded font as "sans-serif", "serif", "monospace", "Arial" and a few more, so
/// that a plotters chart of your own can have text. Drawing any [`Chart`](crate::Chart) does this too, and
/// so does the launcher's kernel. A font that you have registered under one of those names stays.
///
/// ```
/// # use backsolve::prelude::*;
/// register_fonts();
/// assert!(plotters::style::FontDesc::from(("sans-serif", 12)).box_size("text").is_ok());
/// ```
pub fn register_fonts() {
    // In WebAssembly plotters has no registry, and leaves fonts to the browser.
    #[cfg(not(target_arch = "wasm32"))]
    {
        use plotters::style::{FontDesc, FontStyle, register_font};
        // The names that plotters' own examples use, and those that people try next.
        const COMMON: &str =
            "sans-serif,serif,monospace,sans,Arial,arial,Helvetica,Calibri,Times New Roman,Liberation Sans";
        // Where each notebook cell has its own copy of plotters' registry, it has its own copy of this too.
        static REGISTERED: std::sync::Once = std::sync::Once::new();
        REGISTERED.call_once(|| {
            let is_free = |family: &&str| FontDesc::from((*family, 12)).box_size("").is_err();
            for family in COMMON.split(',').filter(is_free).chain([FAMILY]) {
                for (style, bytes) in [(FontStyle::Normal, REGULAR), (FontStyle::Bold, BOLD)] {
                    assert!(register_font(family, style, bytes).is_ok(), "the embedded font is valid");
                }
            }
        });
    }
}

/// Measures in ems.
pub(super) struct Metrics(&'static FontRef<'static>);

impl Metrics {
    pub fn new(bold: bool) -> Self {
        static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [REGULAR, BOLD].map(|bytes| FontRef::try_from_slice(bytes).expect("the embedded font is valid"))
        });
        Self(&FONTS[usize::from(bold)])
    }

    fn ems(&self, units: f32) -> f64 {
        f64::from(units / self.0.units_per_em().unwrap_or(2048.0))
    }

    pub fn has(&self, letter: char) -> bool {
        self.0.glyph_id(letter).0 != 0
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
