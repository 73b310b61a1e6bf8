//! Colours: as users write them, as a scale, and for series.

use super::{Colour, DRAWN, LOST, PAPER, UNKNOWN};
use crate::base::{Result, clipped, error};
use crate::game::Outcome;

/// From dark to light without turning back, so that it reads in grey too.
pub(super) const SCALE: [Colour; 4] = [[18, 45, 95], [38, 122, 150], [134, 196, 140], [253, 240, 170]];

/// The first seven stay apart under the common kinds of colour blindness.
const SERIES: [u32; 10] =
    [0x1f5fa8, 0xe07b00, 0x009e73, 0xcc79a7, 0x56b4e9, 0x9c2f00, 0x1b1f24, 0xb5a800, 0x7b4fb8, 0x8c6d4f];

/// As CSS defines them.
#[rustfmt::skip]
const NAMED: [(&str, u32); 48] = [
    ("beige", 0xf5f5dc), ("black", 0x000000), ("blue", 0x0000ff), ("brown", 0xa52a2a),
    ("coral", 0xff7f50), ("crimson", 0xdc143c), ("cyan", 0x00ffff), ("darkblue", 0x00008b),
    ("darkgray", 0xa9a9a9), ("darkgreen", 0x006400), ("darkorange", 0xff8c00), ("darkred", 0x8b0000),
    ("dodgerblue", 0x1e90ff), ("firebrick", 0xb22222), ("forestgreen", 0x228b22), ("gold", 0xffd700),
    ("goldenrod", 0xdaa520), ("gray", 0x808080), ("green", 0x008000), ("hotpink", 0xff69b4),
    ("indigo", 0x4b0082), ("ivory", 0xfffff0), ("khaki", 0xf0e68c), ("lavender", 0xe6e6fa),
    ("lightblue", 0xadd8e6), ("lightgray", 0xd3d3d3), ("lightgreen", 0x90ee90), ("lime", 0x00ff00),
    ("magenta", 0xff00ff), ("maroon", 0x800000), ("navy", 0x000080), ("olive", 0x808000),
    ("orange", 0xffa500), ("pink", 0xffc0cb), ("purple", 0x800080), ("red", 0xff0000),
    ("royalblue", 0x4169e1), ("salmon", 0xfa8072), ("seagreen", 0x2e8b57), ("silver", 0xc0c0c0),
    ("skyblue", 0x87ceeb), ("steelblue", 0x4682b4), ("teal", 0x008080), ("tomato", 0xff6347),
    ("turquoise", 0x40e0d0), ("violet", 0xee82ee), ("white", 0xffffff), ("yellow", 0xffff00),
];

fn channels(number: u32) -> Colour {
    let [_, red, green, blue] = number.to_be_bytes();
    [red, green, blue]
}

/// Reads "#F8766D", "#F80" or a common name.
pub(super) fn parse(text: &str) -> Result<Colour> {
    let name = text.trim().to_lowercase().replace(' ', "").replace("grey", "gray");
    let named = NAMED.iter().find(|(known, _)| *known == name).map(|(_, number)| *number);
    let digits = text.trim().strip_prefix('#').filter(|digits| digits.chars().all(|c| c.is_ascii_hexdigit()));
    let written = digits.and_then(|digits| match digits.len() {
        3 => u32::from_str_radix(&String::from_iter(digits.chars().flat_map(|digit| [digit; 2])), 16).ok(),
        6 => u32::from_str_radix(digits, 16).ok(),
        _ => None,
    });
    named.or(written).map(channels).ok_or_else(|| {
        error!(
            "{:?} is not a known colour; write one as \"#F8766D\", \"#F80\" or a common name such as \"teal\".",
            clipped(text, 40)
        )
    })
}

/// The colour that lies `share` of the way along `stops`. One stop alone is faded in from near white.
pub(super) fn blend(stops: &[Colour], share: f64) -> Colour {
    if let [only] = stops {
        return blend(&[PAPER, *only], 0.1 + 0.9 * share);
    }
    let along = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let stop = (along as usize).min(stops.len() - 2);
    [0, 1, 2].map(|channel| {
        let from = f64::from(stops[stop][channel]);
        let to = f64::from(stops[stop + 1][channel]);
        (from + (to - from) * (along - stop as f64)) as u8
    })
}

/// The outcome that each label names, if they all name one.
pub(super) fn outcomes(labels: &[String]) -> Option<Vec<Outcome>> {
    labels.iter().map(|label| Outcome::ALL.into_iter().find(|outcome| outcome.name() == label)).collect()
}

/// A colour for each label. An outcome has the same colour whichever others are present.
pub(super) fn for_series(labels: &[String]) -> Vec<Colour> {
    if let Some(outcomes) = outcomes(labels) {
        let colour = |outcome| match outcome {
            // The staircase's pale blue would not show as a line.
            Outcome::Win => channels(0x7fb2e5),
            Outcome::Loss => LOST,
            Outcome::Draw => DRAWN,
            Outcome::Unknown => UNKNOWN,
        };
        return outcomes.into_iter().map(colour).collect();
    }
    if labels.len() <= SERIES.len() {
        return SERIES[..labels.len()].iter().copied().map(channels).collect();
    }
    // So many are told apart best by their order.
    let rainbow = [0x3b1a78, 0x2a6fdb, 0x1fb5ad, 0x6bbf3a, 0xe8b000, 0xe0531f, 0x8f0d1e].map(channels);
    (0..labels.len()).map(|index| blend(&rainbow, index as f64 / (labels.len() - 1) as f64)).collect()
}
