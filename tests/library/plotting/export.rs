use crate::{assert_mentions, saved, svg};
use backsolve::prelude::*;

/// The width, the height and the dots an inch.
fn measures(chart: &Chart) -> (u32, u32, f64) {
    let reader = png::Decoder::new(std::io::Cursor::new(saved(chart, "chart.png"))).read_info().unwrap();
    let resolution = reader.info().pixel_dims.unwrap();
    assert!(resolution.unit == png::Unit::Meter && resolution.xppu == resolution.yppu);
    (reader.info().width, reader.info().height, (f64::from(resolution.xppu) * 0.0254).round())
}

#[test]
fn a_png_has_the_size_that_was_asked_for_and_says_its_resolution() -> Result<()> {
    let chart = Sequence::new(1, [1, 5, 2]).pattern().chart()?;
    assert_eq!(measures(&chart.size(301, 157)), (301, 157, 96.0));
    assert_eq!(measures(&chart), (1640, 580, 192.0));
    Ok(())
}

#[test]
fn an_embedded_image_is_linked_as_svg_1_1_links_it() -> Result<()> {
    let picture = svg(&wythoff(70).solve()?.grundy_chart()?);
    assert_mentions(&picture, &["xmlns:xlink=\"http://www.w3.org/1999/xlink\" xlink:href=\"data:image/png"]);
    assert!(!picture.contains(" href="));
    Ok(())
}

/// Both preludes at once, as in a cell.
mod with_plotters {
    use backsolve::prelude::*;
    use plotters::prelude::*;

    fn parabola<B: DrawingBackend>(
        root: &DrawingArea<B, plotters::coord::Shift>,
        family: &str,
    ) -> DrawResult<(), B> {
        root.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(root)
            .caption("y=x^2", (family, 30).into_font())
            .x_label_area_size(30)
            .y_label_area_size(30)
            .build_cartesian_2d(-1_f32..1_f32, 0_f32..1_f32)?;
        chart.configure_mesh().draw()?;
        chart
            .draw_series(LineSeries::new((-5..=5).map(|x| x as f32 / 5.0).map(|x| (x, x * x)), &RED))?
            .label("squares")
            .legend(|(x, y)| PathElement::new(vec![(x, y), (x + 20, y)], RED));
        chart.configure_series_labels().border_style(BLACK).draw()
    }

    #[test]
    fn a_plotters_chart_has_its_text_in_svg_and_on_a_bitmap() {
        register_fonts();
        for family in ["sans-serif", "serif", "monospace", "Arial"] {
            let figure = evcxr_figure((320, 240), |root| Ok(parabola(&root, family)?));
            crate::assert_mentions(format!("{figure:?}"), &["y=x^2", "squares", family]);
        }
        let mut pixels = vec![0; 320 * 240 * 3];
        parabola(&BitMapBackend::with_buffer(&mut pixels, (320, 240)).into_drawing_area(), "sans-serif")
            .unwrap();
        let caption = &pixels[..320 * 28 * 3];
        assert!(caption.iter().filter(|&&channel| channel < 100).count() > 200);
    }
}
