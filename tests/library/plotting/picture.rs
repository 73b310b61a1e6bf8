//! Reading a chart's SVG back, as an eye would.

use crate::svg;
use backsolve::prelude::*;

pub type Point = (f64, f64);

pub struct Picture(pub String);

/// An element, from its name up to the next tag.
#[derive(Clone, Copy)]
pub struct Element<'a>(&'a str);

impl<'a> Element<'a> {
    pub fn attribute(self, name: &str) -> &'a str {
        self.0.split_once(&format!(" {name}=\"")).map_or("", |(_, rest)| rest.split('"').next().unwrap())
    }

    pub fn number(self, name: &str) -> f64 {
        self.attribute(name).parse().unwrap()
    }

    pub fn text(self) -> &'a str {
        self.0.split_once('>').unwrap().1.trim()
    }

    pub fn points(self) -> Vec<Point> {
        let pairs = self.attribute("points").split_whitespace().map(|pair| pair.split_once(',').unwrap());
        pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
    }
}

impl Picture {
    pub fn of(chart: &Chart) -> Self {
        Self(svg(chart))
    }

    pub fn all(&self, name: &str) -> Vec<Element<'_>> {
        self.0.split('<').filter(|tag| tag.split(' ').next() == Some(name)).map(Element).collect()
    }

    pub fn coloured(&self, name: &str, colour: &str) -> Vec<Element<'_>> {
        let has_colour =
            |element: &Element| [element.attribute("fill"), element.attribute("stroke")].contains(&colour);
        self.all(name).into_iter().filter(has_colour).collect()
    }

    pub fn size(&self) -> Point {
        let root = self.all("svg")[0];
        (root.number("width"), root.number("height"))
    }

    pub fn texts(&self) -> Vec<&str> {
        self.all("text").into_iter().map(Element::text).collect()
    }

    /// The top left and bottom right corners of the first frame.
    pub fn frame(&self) -> (Point, Point) {
        let lines = self.coloured("polyline", "#1B1F24").into_iter().map(Element::points);
        let axes = lines.filter(|points| points.len() == 3).next().unwrap();
        (axes[0], axes[2])
    }

    /// The labels of axis 0 or 1, each with the place of its tick mark.
    pub fn ticks(&self, axis: usize) -> Vec<(&str, f64)> {
        let ((left, _), (_, bottom)) = self.frame();
        let tags = Vec::from_iter(self.0.split('<').map(Element));
        let mut ticks = Vec::new();
        for pair in tags.windows(2).filter(|pair| pair[1].0.starts_with("text ")) {
            match pair[0].points()[..] {
                [from, _] if axis == 0 && from.1 == bottom && from.0 >= left => {
                    ticks.push((pair[1].text(), from.0))
                }
                [_, to] if axis == 1 && to.0 == left => ticks.push((pair[1].text(), to.1)),
                _ => {}
            }
        }
        ticks
    }

    pub fn tick_labels(&self, axis: usize) -> Vec<&str> {
        self.ticks(axis).into_iter().map(|tick| tick.0).collect()
    }

    /// The value at a place on an axis, going by its first and last ticks.
    pub fn read(&self, axis: usize, place: f64) -> f64 {
        let ticks = self.ticks(axis);
        let [(low, from), (high, to)] = [ticks[0], ticks[ticks.len() - 1]]
            .map(|(label, place)| (label.replace('−', "-").replace(',', "").parse::<f64>().unwrap(), place));
        low + (high - low) * (place - from) / (to - from)
    }

    #[track_caller]
    pub fn assert_reads(&self, places: &[Point], values: &[Point]) {
        assert_eq!(places.len(), values.len());
        for (place, value) in places.iter().zip(values) {
            for (axis, place, value) in [(0, place.0, value.0), (1, place.1, value.1)] {
                let [a, b] = [place - 3.0, place + 3.0].map(|place| self.read(axis, place));
                assert!(a.min(b) <= value && value <= a.max(b), "{value} is drawn between {a} and {b}");
            }
        }
    }

    pub fn dots(&self, colour: &str) -> Vec<Point> {
        self.coloured("circle", colour).into_iter().map(|dot| (dot.number("cx"), dot.number("cy"))).collect()
    }

    /// A NaN would be cast to the page's edge, and an infinity far past it.
    #[track_caller]
    pub fn assert_on_the_page(&self) {
        let (width, height) = self.size();
        let mut places = Vec::from_iter(self.all("polyline").into_iter().flat_map(Element::points));
        for (name, x, y) in [("text", "x", "y"), ("circle", "cx", "cy")] {
            places.extend(self.all(name).iter().map(|element| (element.number(x), element.number(y))));
        }
        for (x, y) in places {
            assert!(
                0.0 < x && x < 4.0 * width && 0.0 < y && y < 4.0 * height,
                "({x}, {y}) in {:.300}",
                self.0
            );
        }
        assert!(self.texts().iter().all(|text| !["NaN", "inf", "−0"].contains(text)));
    }
}
