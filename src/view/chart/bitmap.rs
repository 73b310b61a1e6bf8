//! A scene as PNG.

use super::render::{draw_on_paper, printable};
use super::{ACCENT, Colour, Metrics, PAPER, Raster, Scene, Shape, Style, failed};
use crate::base::{Result, bail, grouped, heed_stop};
use foldhash::HashMap;
use plotters::prelude::{BitMapBackend, IntoDrawingArea};
use std::borrow::Cow;
use std::cmp::Reverse;

/// Plotters places things on whole pixels, so a file is drawn this much larger and scaled down.
const FINENESS: usize = 4;
/// In the scene's own pixels.
const MOST_PIXELS: f64 = 12.5e6;
/// Every cell pays for its PNG in time and in the notebook's size.
const MOST_PIXELS_IN_A_CELL: f64 = 1.5e6;
/// A scene's pixel is CSS's, a 96th of an inch.
const PIXELS_A_METRE: f64 = 96.0 / 0.0254;

struct Bitmap {
    width: usize,
    /// Row by row from the top.
    pixels: Vec<Colour>,
    /// Pixels for each of the scene's, along a side.
    density: f64,
}

/// With `density` pixels along each of the scene's, which is 1 or 2.
pub(super) fn png(scene: &Scene, density: usize) -> Result<Vec<u8>> {
    if scene.width * scene.height > MOST_PIXELS {
        bail!(
            "A figure of {} by {} pixels is too large for a PNG, whose limit is {} in all; save it as SVG, or save its parts one by one.",
            scene.width.ceil(),
            scene.height.ceil(),
            grouped(MOST_PIXELS)
        );
    }
    Bitmap::of(scene, density as f64, FINENESS / density)?.in_full_colour()
}

/// A light PNG of any scene, for a cell: at most 256 colours, and no larger than the scene.
pub(super) fn small_png(scene: &Scene) -> Result<Vec<u8>> {
    let density = (MOST_PIXELS_IN_A_CELL / (scene.width * scene.height)).sqrt().min(1.0);
    let samples = if scene.width * scene.height <= MOST_PIXELS_IN_A_CELL / 4.0 { 3 } else { 2 };
    Bitmap::of(scene, density, samples)?.with_palette()
}

pub(super) fn raster_png(raster: &Raster) -> Result<Vec<u8>> {
    let [columns, rows] = raster.size;
    let row = |row: usize| (0..columns).map(move |column| raster.colours[column * rows + row]);
    Bitmap { width: columns, pixels: (0..rows).rev().flat_map(row).collect(), density: 1.0 }.in_full_colour()
}

/// The scene, with a line at its foot if it has letters that the font lacks.
fn with_apology(scene: &Scene) -> Cow<'_, Scene> {
    let mut texts = scene.shapes.iter().filter_map(|(_, shape)| match shape {
        Shape::Text(_, text, _) => Some(printable(text)),
        _ => None,
    });
    if texts.all(|text| text.chars().all(|letter| Metrics::new(false).has(letter))) {
        return Cow::Borrowed(scene);
    }
    let mut scene = scene.clone();
    let apology = "Boxes stand for letters that a PNG cannot draw; save it as SVG to have them.";
    scene.caption((0.0, scene.height - 7.0), apology, Style::new(11.0, ACCENT));
    Cow::Owned(scene)
}

impl Bitmap {
    /// Each pixel is the mean of a square with `samples` along its side.
    fn of(scene: &Scene, density: f64, samples: usize) -> Result<Self> {
        let [width, height] =
            [scene.width, scene.height].map(|side| (side.ceil() * density).max(8.0) as usize);
        let scene = &*with_apology(scene);
        // Plotters, which is not optimised, would take longer to whiten this than to draw on it.
        let mut fine = vec![PAPER; width * height * samples * samples];
        let size = ((width * samples) as u32, (height * samples) as u32);
        draw_on_paper(
            scene,
            &BitMapBackend::with_buffer(fine.as_flattened_mut(), size).into_drawing_area(),
            usize::MAX,
        )?;

        let mut pixels = Vec::with_capacity(width * height);
        for band in fine.chunks_exact(width * samples * samples) {
            heed_stop();
            let mut sums = vec![[0_u32; 3]; width];
            for row in band.chunks_exact(width * samples) {
                for (sum, run) in sums.iter_mut().zip(row.chunks_exact(samples)) {
                    for sample in run {
                        sum[0] += u32::from(sample[0]);
                        sum[1] += u32::from(sample[1]);
                        sum[2] += u32::from(sample[2]);
                    }
                }
            }
            let count = (samples * samples) as u32;
            pixels.extend(sums.iter().map(|sum| sum.map(|channel| (channel / count) as u8)));
        }
        Ok(Self { width, pixels, density })
    }

    fn in_full_colour(&self) -> Result<Vec<u8>> {
        self.encode(self.pixels.as_flattened(), None)
    }

    fn with_palette(&self) -> Result<Vec<u8>> {
        let runs = || self.pixels.chunk_by(|a, b| a == b);
        let mut counts: HashMap<Colour, usize> = HashMap::default();
        for run in runs() {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut colours = Vec::from_iter(counts.keys().copied());
        colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
        let palette = palette(&colours);
        let nearest = |colour| (0..palette.len()).min_by_key(|&index| distance(palette[index], colour));
        let indices: HashMap<Colour, u8> =
            colours.into_iter().map(|colour| (colour, nearest(colour).unwrap_or(0) as u8)).collect();
        let mut data = Vec::with_capacity(self.pixels.len());
        for run in runs() {
            data.resize(data.len() + run.len(), indices[&run[0]]);
        }
        self.encode(&data, Some(&palette))
    }

    fn encode(&self, data: &[u8], palette: Option<&[Colour]>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder =
            png::Encoder::new(&mut bytes, self.width as u32, (self.pixels.len() / self.width) as u32);
        let resolution = (PIXELS_A_METRE * self.density).round() as u32;
        encoder.set_pixel_dims(Some(png::PixelDimensions {
            xppu: resolution,
            yppu: resolution,
            unit: png::Unit::Meter,
        }));
        match palette {
            Some(palette) => {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(palette.as_flattened());
                encoder.set_filter(png::Filter::NoFilter);
            }
            None => encoder.set_color(png::ColorType::Rgb),
        }
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(data).and_then(|()| writer.finish()).map_err(failed)?;
        Ok(bytes)
    }
}

/// The greatest difference in a channel.
fn distance(a: Colour, b: Colour) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// Up to 256 of `colours`, which come commonest first. Those close to an earlier one are passed over.
fn palette(colours: &[Colour]) -> Vec<Colour> {
    let spaced = |least_distance: u8| {
        heed_stop();
        let mut palette: Vec<Colour> = Vec::new();
        for &colour in colours {
            if palette.iter().all(|&other| distance(colour, other) >= least_distance) {
                palette.push(colour);
            }
            if palette.len() > 256 {
                return None;
            }
        }
        Some(palette)
    };
    // At 48 apart there is room for only 216 colours.
    [4, 6, 9, 14, 22, 32, 48].into_iter().find_map(spaced).unwrap_or_default()
}
