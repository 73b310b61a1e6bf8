//! `interact`: a frame for every setting of some sliders, all made beforehand.

use super::page::live_markup;
use super::sliders::{Knob, Sliders};
use super::{Widget, compact::compact};
use crate::base::{Error, Progress, Result, bail, counted, error, escaped, grouped, guarded, joined, listed};
use crate::view::display::{View, failure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use indexmap::IndexSet;
use serde::Serialize;

/// Of all the frames' markup, before it is packed.
const MOST_MEGABYTES: usize = 50;

#[derive(Serialize)]
#[serde(tag = "view", rename = "frames")]
struct Frames<'a> {
    style: String,
    knobs: &'a [Knob],
    order: Vec<usize>,
    packed: String,
}

/// Sliders over whatever `frame` makes of their values: a chart, a table, a solution, a game to play, or a tuple of
/// those. Every frame is made now, so the sliders work with no kernel: in a notebook, an export or a saved page.
/// A frame that fails shows its error.
///
/// ```
/// # use backsolve::prelude::*;
/// let view = interact(slider("most", 1..=10), |most| race(50, 1..=most).solve()?.ladder())?;
/// assert!(view.to_string().starts_with("10 frames, with a slider for most"));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If a slider has no values, every frame fails, or there are over 1,000 frames or 50 MB of them.
pub fn interact<T: Clone, V: View>(
    sliders: impl Into<Sliders<T>>,
    mut frame: impl FnMut(T) -> Result<V>,
) -> Result<Widget> {
    let (knobs, settings) = sliders.into().parts?;
    gather(&knobs, &mut |index| frame(settings[index].clone())?.markup())
}

fn gather(knobs: &[Knob], frame: &mut dyn FnMut(usize) -> Result<String>) -> Result<Widget> {
    let count: usize = knobs.iter().map(|knob| knob.values.len()).product();
    let first = knobs.iter().fold(0, |place, knob| place * knob.values.len() + knob.first);
    let mut frames = IndexSet::new();
    let mut order = vec![0; count];
    let mut failures: Vec<Error> = Vec::new();
    let (mut bytes, mut smallest) = (0, usize::MAX);
    let mut progress = Progress::new("frames made");
    // The two ends come first, as they tell at once whether the rest can fit.
    for (done, index) in
        (1..).zip((count > 1).then_some(0).into_iter().chain((count.min(2) - 1..count).rev()))
    {
        let panicked = |why| Err(error!("The closure panicked ({why}); make it answer for every value."));
        let markup = guarded(|| frame(index)).unwrap_or_else(panicked).unwrap_or_else(|error| {
            failures.push(error.clone());
            failure(&error)
        });
        let size = markup.len();
        let is_new;
        (order[index], is_new) = frames.insert_full(markup);
        bytes += if is_new { size } else { 0 };
        smallest = smallest.min(if is_new { size } else { 0 });
        let foreseen = bytes + if done > 1 { smallest * (count - done) } else { 0 };
        if foreseen > MOST_MEGABYTES * 1_000_000 {
            bail!(
                "The {} would take over {MOST_MEGABYTES} MB, which is the limit, and about {} would fit; {}, or show less in each frame.",
                counted(count, "frame"),
                grouped(MOST_MEGABYTES * 1_000_000 * done / bytes),
                Knob::coarsen(knobs)
            );
        }
        progress.report(done as u64);
    }
    if failures.len() == count {
        return Err(failures.swap_remove(0));
    }

    let setting =
        joined(knobs.iter().map(|knob| format!("{} = {}", knob.name, knob.values[knob.first])), ", ");
    let still = format!("<div>{}</div><p>This is {}.</p>", frames[order[first]], escaped(&setting));
    let data = Frames { style: compact(include_str!("sliders.css")), knobs, order, packed: packed(&frames)? };
    let names = listed(knobs.iter().map(|knob| &knob.name), "and");
    let failed =
        if failures.is_empty() { String::new() } else { format!(" {} of them failed.", failures.len()) };
    let plain =
        format!("{}, with a slider for {names} (an interactive view).{failed}", counted(count, "frame"));
    Ok(Widget::new(&format!("Varying {names}"), plain, &live_markup(&still, &super::page::json(&data)?)))
}

fn packed(frames: &IndexSet<String>) -> Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let bytes = serde_json::to_writer(&mut encoder, &Vec::from_iter(frames))
        .map_err(Into::into)
        .and_then(|()| encoder.finish())
        .map_err(|cause| error!("The frames could not be packed ({cause})."))?;
    Ok(BASE64_STANDARD.encode(bytes))
}
