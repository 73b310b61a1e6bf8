//! A piece on a small board. One that the font lacks, such as a pawn or an emoji, is drawn as a disc.

use super::{Colour, INK, Metrics, PAPER, Point, Scene, Style, for_series};

const RADIUS: f64 = 6.0;
/// White's six, then Black's.
const CHESS_PIECES: &str = "♔♕♖♗♘♙♚♛♜♝♞♟";
const CHESS_LETTERS: [&str; 6] = ["K", "Q", "R", "B", "N", ""];
const COLOURED: [(&str, Colour); 9] = [
    ("⚪⬜", PAPER),
    ("⚫⬛", INK),
    ("🔴🟥", [0xd6, 0x2b, 0x2b]),
    ("🟠🟧", [0xf0, 0x8c, 0x1a]),
    ("🟡🟨", [0xf5, 0xce, 0x2e]),
    ("🟢🟩", [0x3f, 0xa3, 0x4d]),
    ("🔵🟦", [0x2a, 0x6f, 0xdb]),
    ("🟣🟪", [0x8e, 0x4f, 0xc4]),
    ("🟤🟫", [0x8c, 0x5a, 0x3c]),
];

pub(super) fn draw_piece(scene: &mut Scene, centre: Point, piece: char) {
    if Metrics::new(true).has(piece) {
        return scene.text(centre, piece, Style::new(12.0, INK).bold());
    }
    let (fill, letter) = stand_in(piece);
    scene.dot(centre, RADIUS, INK);
    scene.dot(centre, RADIUS - 1.0, fill);
    scene.text(centre, letter, Style::new(8.0, if fill == PAPER { INK } else { PAPER }).bold());
}

/// The disc's colour and letter.
fn stand_in(piece: char) -> (Colour, String) {
    if let Some(index) = CHESS_PIECES.chars().position(|known| known == piece) {
        return (if index < 6 { PAPER } else { INK }, CHESS_LETTERS[index % 6].to_owned());
    }
    if let Some((_, colour)) = COLOURED.iter().find(|(pieces, _)| pieces.contains(piece)) {
        return (*colour, String::new());
    }
    // The counts share no factor, so two pieces seldom get both the same colour and the same letter.
    let colours = for_series(&vec![String::new(); 7]);
    let letter = char::from(b'a' + (u32::from(piece) % 26) as u8);
    (colours[piece as usize % colours.len()], letter.into())
}
