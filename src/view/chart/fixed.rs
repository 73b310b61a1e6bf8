//! Restyling a chart that was laid out once, such as a tree: its heading is written anew, and the
//! rest is recoloured and scaled.

use super::{Chart, Drawing, Heading, Look, Scene, Shape};
use crate::base::{Result, bail};

impl From<Scene> for Chart {
    fn from(scene: Scene) -> Self {
        Self::of(scene)
    }
}

impl Drawing for Scene {
    fn scene(&self, look: &Look) -> Result<Scene> {
        look.refuse_ranges()?;
        let mut scene = self.clone();
        scene.relabel(look)?;
        if !look.colours.is_empty() && self.parts.colours.is_empty() {
            bail!("This chart has no colours to change; leave out colors.");
        }
        scene.recolour(&self.parts.colours, &look.colours);
        Ok(if look.has_heading() || look.size.is_some() { scene.headed_anew(look) } else { scene })
    }
}

impl Scene {
    fn relabel(&mut self, look: &Look) -> Result<()> {
        if self.parts.axis_names.is_empty() {
            return look.refuse_labels();
        }
        for name in &self.parts.axis_names {
            if let (Some(label), (_, Shape::Text(_, text, style))) =
                (&look.labels[name.axis], &mut self.shapes[name.shape])
            {
                *text = style.fit(label, name.room);
            }
        }
        Ok(())
    }

    fn headed_anew(mut self, look: &Look) -> Self {
        let Heading { title, subtitle, shapes, height } = self.parts.heading.take().unwrap_or_default();
        let mut scene = look.canvas((self.width, 0.0), std::mem::take(&mut self.description));
        let top = look.heading(&mut scene, &title, &subtitle);
        self.shapes.drain(shapes);
        self.shapes.iter_mut().for_each(|(offset, _)| offset.1 -= height);
        self.height -= height;
        if let Some((width, height)) = look.size {
            self = self.fitted((width, (height - top).max(height / 2.0)));
        }
        scene.place(&self, (0.0, top));
        scene
    }
}
