//! A normal form as a picture.

use super::{ACCENT_WASH, Chart, INK, MARGIN, MUTED, PAPER, Scene, Style};
use crate::base::{error, grouped, joined};
use crate::view::normal_form::{NormalForm, Profile};

const MOST_CELLS: usize = 600;
const TEXT: Style = Style::new(15.0, INK);
const HEAD: Style = Style::new(14.0, MUTED);
const ROW: f64 = 36.0;
const LONGEST_PLAN: f64 = 320.0;

fn written(profile: &Profile) -> String {
    joined(profile.payoffs.iter().map(|payoff| &payoff.0), ", ")
}

pub(crate) fn matrix_chart(form: &NormalForm) -> Chart {
    if form.profiles.len() > MOST_CELLS {
        return Chart::mistaken(error!(
            "This matrix has {} cells, and the limit for a picture is {MOST_CELLS}; show the normal form itself, or its table().",
            grouped(form.profiles.len())
        ));
    }
    let matrices = form.matrices();
    let widest = |widths: &mut dyn Iterator<Item = f64>| widths.fold(0.0, f64::max).min(LONGEST_PLAN);
    let row_heads = form
        .profiles
        .iter()
        .map(|profile| &profile.plans[0])
        .chain(matrices.iter().map(|matrix| &matrix.caption));
    let left = MARGIN + 12.0 + widest(&mut row_heads.map(|head| HEAD.width(head)));
    let cells = form.profiles.iter().map(|profile| TEXT.bold().width(&written(profile)));
    let heads = matrices[0].column_heads();
    let pitch = 28.0 + cells.fold(widest(&mut heads.iter().map(|head| HEAD.width(head))), f64::max);

    let note = form.pictured_note();
    let width = (left + pitch * heads.len() as f64 + MARGIN).max(420.0);
    let mut scene = Scene::new(width, 0.0, format!("{}. {note}", form.title));
    let mut top = scene.heading(&form.title, &note);
    for matrix in &matrices {
        scene.text(
            (left - 12.0, top + ROW / 2.0),
            HEAD.fit(&matrix.caption, LONGEST_PLAN),
            HEAD.right().bold(),
        );
        for (column, head) in heads.iter().enumerate() {
            scene.text(
                (left + (column as f64 + 0.5) * pitch, top + ROW / 2.0),
                HEAD.fit(head, LONGEST_PLAN),
                HEAD,
            );
        }
        for row in &matrix.rows {
            top += ROW;
            scene.text(
                (left - 12.0, top + ROW / 2.0),
                HEAD.fit(&row[0].plans[0], LONGEST_PLAN),
                HEAD.right(),
            );
            for (column, profile) in row.iter().enumerate() {
                draw_cell(&mut scene, profile, left + column as f64 * pitch, top, pitch);
            }
        }
        top += ROW + 12.0;
    }
    scene.height = top + 12.0;
    scene.offer_colour(ACCENT_WASH);
    scene.into()
}

fn draw_cell(scene: &mut Scene, profile: &Profile, left: f64, top: f64, width: f64) {
    let fill = if profile.is_nash { ACCENT_WASH } else { PAPER };
    scene.outlined_rect((left, top), (left + width + 1.0, top + ROW + 1.0), fill, MUTED);
    let style = if profile.is_perfect { TEXT.bold() } else { TEXT };
    let (mut x, y) = (left + (width - style.width(&written(profile))) / 2.0, top + ROW / 2.0);
    scene.text((x, y), written(profile), style.left());
    for (payoff, is_best) in &profile.payoffs {
        if *is_best {
            scene.line([(x, y + 9.0), (x + style.width(payoff), y + 9.0)], 1.25, INK);
        }
        x += style.width(payoff) + style.width(", ");
    }
}
