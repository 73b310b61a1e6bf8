//! Logarithmic axes. The points are replaced by their logarithms, and only the ticks know it.

use super::data::{Plot, PlotKind, Series};
use crate::base::{Result, bail, counted, grouped};
use crate::view::chart::axes::Axis;
use crate::view::chart::scene::{Point, Scene};
use crate::view::chart::span::Crop;
use crate::view::chart::ticks::Scale;

impl Plot {
    /// Returns a note on the rows that have no logarithm.
    pub(super) fn take_logarithms(&self, series: &mut [Series], axis: usize) -> Result<Option<String>> {
        let variable = &self.variables[axis];
        let (name, option) = (&variable.name, ["log_x", "log_y"][axis]);
        if variable.texts.is_some() {
            bail!("The axis \"{name}\" holds no numbers, so it cannot be logarithmic; leave out {option}.");
        } else if self.kind == PlotKind::Bar && axis == self.base_axis() {
            bail!("Bars need even places to stand on; leave out {option}, or draw a scatter_chart.");
        }
        let (mut kept, mut left_out) = (0, 0);
        for one in series {
            one.points.retain_mut(|point| {
                let offset = if axis == 0 { &mut point.0 } else { &mut point.1 };
                let value = *offset + variable.numbers.origin as f64;
                kept += usize::from(value > 0.0);
                left_out += usize::from(value <= 0.0);
                *offset = if value > 0.0 { value.log10() } else { f64::NAN };
                value > 0.0 || (axis == 1 && self.kind == PlotKind::Line)
            });
        }
        if kept == 0 && left_out > 0 {
            bail!("No value of \"{name}\" is above 0, so none has a logarithm; leave out {option}.");
        }
        Ok((left_out > 0)
            .then(|| format!("Left out: {} where {name} is not above 0.", counted(left_out, "row"))))
    }
}

/// An axis over the logarithms in `extent`. One for bars begins at a power of ten under the shortest.
pub(super) fn axis(
    scene: &Scene,
    name: &str,
    axis: usize,
    extent: Point,
    span: Option<Crop>,
    has_bars: bool,
) -> Result<Axis> {
    let spare = if extent.1 > extent.0 { (extent.1 - extent.0) * 0.04 } else { 0.5 };
    let mut low = if has_bars { (extent.0 - 0.1).floor() } else { extent.0 - spare };
    let mut high = extent.1 + spare;
    if let Some(span) = span {
        let (least, greatest) = span.limits(0, (10_f64.powf(low), 10_f64.powf(high)), 0.0)?;
        if least <= 0.0 {
            bail!(
                "A logarithmic axis has no 0, so the {span} cannot crop it; begin above 0, or leave that end open."
            );
        }
        (low, high) = (least.log10(), greatest.log10());
    }
    let mut ticks = Vec::new();
    if high - low < 1.0 {
        // So short a stretch is nearly straight, and has too few round multiples.
        let even = Scale { origin: 0, low: 10_f64.powf(low), high: 10_f64.powf(high), is_whole: false };
        ticks.extend(
            even.axis(name, axis, scene).ticks.into_iter().map(|(value, label)| (value.log10(), label)),
        );
    } else {
        let room =
            if axis == 0 { (scene.width - 130.0) / 75.0 } else { (scene.height - 150.0) / 30.0 }.max(2.0);
        let multiples: &[u8] = if (high - low) * 3.3 <= room { &[1, 2, 5] } else { &[1] };
        let stride = ((high - low) / room).ceil() as i32;
        let is_plain = low > -5.0 && high < 7.5;
        for power in (low.floor() as i32..=high.ceil() as i32).filter(|power| power % stride == 0) {
            let place = |multiple: u8| f64::from(power) + f64::from(multiple).log10();
            ticks.extend(
                multiples.iter().map(|&multiple| (place(multiple), label(multiple, power, is_plain))),
            );
        }
    }
    ticks.retain(|tick| (low - 1e-9..=high + 1e-9).contains(&tick.0));
    Ok(Axis { name: name.to_owned(), low, high, ticks })
}

fn label(multiple: u8, power: i32, is_plain: bool) -> String {
    let zeros = |count: i32| "0".repeat(count as usize);
    match power {
        _ if !is_plain => format!("{multiple}e{power}").replace('-', "−"),
        0.. => grouped(format!("{multiple}{}", zeros(power))),
        _ => format!("0.{}{multiple}", zeros(-power - 1)),
    }
}
