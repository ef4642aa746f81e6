//! A plot with a vertical scale, as SVG.
//!
//! The background is clear and every color a middle tone, since GitHub shows the same image on white and on
//! near black, and its theme needn't be the system's.

use std::fmt::{Display, Write};

use crate::words::printable;

pub const WIDTH: f64 = 880.0;
const LEFT: f64 = 40.0;
const RIGHT: f64 = 76.0;
const TOP: f64 = 58.0;
const BOTTOM: f64 = 38.0;

pub const INK: &str = "#768390";
pub const DATA: &str = "#3987e5";
pub const ALERT: &str = "#e0552b";

/// Text for HTML or XML, in an element or an attribute.
pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub struct Plot {
    svg: String,
    height: f64,
    /// The horizontal axis has this many equal places.
    places: usize,
    range: (f64, f64),
}

impl Plot {
    /// `range` is widened to round numbers, and the `bands` that start within it are named on the right.
    pub fn new(
        title: &str,
        key: &str,
        height: f64,
        places: usize,
        range: (f64, f64),
        bands: &[(&str, f64)],
    ) -> Plot {
        let step = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0]
            .into_iter()
            .find(|step| (range.1 - range.0) / step <= (height - TOP - BOTTOM) / 19.0)
            .unwrap_or(2000.0);
        let range =
            (((range.0 - 0.5) / step).floor().max(0.0) * step, ((range.1 + 0.5) / step).ceil() * step);
        let mut plot = Plot { svg: String::new(), height, places: places.max(1), range };
        let title = escape(title);
        plot.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" role="img" aria-label="{title}" font-family="system-ui,-apple-system,Segoe UI,sans-serif" font-size="12" fill="{INK}" data-left="{LEFT}" data-right="{}">"#,
            WIDTH - RIGHT
        ));
        plot.add(format_args!(r#"<text x="0" y="15" font-size="15" font-weight="600">{title}</text><text x="0" y="33">{}</text>"#, escape(key)));
        for tick in (0..=((range.1 - range.0) / step) as usize).map(|tick| range.0 + step * tick as f64) {
            let y = plot.y(tick);
            plot.add(format_args!(
                r#"<path d="M{LEFT} {y:.1}H{}" stroke="{INK}" opacity=".22"/>"#,
                WIDTH - RIGHT
            ));
            plot.text(LEFT - 6.0, y + 4.0, r#"text-anchor="end""#, &tick.to_string());
        }
        let ends = bands.iter().skip(1).map(|band| band.1).chain([f64::MAX]);
        for ((name, start), end) in bands.iter().zip(ends) {
            let (top, bottom) = (plot.y(end.min(range.1)), plot.y(start.max(range.0)));
            if bottom - top >= 12.0 {
                plot.add(format_args!(
                    r#"<path d="M{} {:.1}V{:.1}" stroke="{INK}"/>"#,
                    WIDTH - RIGHT + 6.0,
                    top + 2.0,
                    bottom - 2.0
                ));
                plot.text(WIDTH - RIGHT + 11.0, top.midpoint(bottom) + 4.0, "", name);
            }
        }
        plot
    }

    pub fn add(&mut self, element: impl Display) {
        // Writing to a string can't fail.
        _ = writeln!(self.svg, "{element}");
    }

    pub fn text(&mut self, x: f64, y: f64, attributes: &str, text: &str) {
        self.add(format_args!(r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(text)));
    }

    /// Text under a place, on the first or the second line of the axis.
    pub fn caption(&mut self, place: f64, line: u8, text: &str) {
        self.text(self.x(place), self.floor() + 15.0 * f64::from(line), r#"text-anchor="middle""#, text);
    }

    pub fn place_width(&self) -> f64 {
        (WIDTH - LEFT - RIGHT) / self.places as f64
    }

    /// The middle of a place, from 0.
    pub fn x(&self, place: f64) -> f64 {
        LEFT + (place + 0.5) * self.place_width()
    }

    pub fn y(&self, value: f64) -> f64 {
        self.floor() - (value - self.range.0) / (self.range.1 - self.range.0) * (self.floor() - TOP)
    }

    pub fn floor(&self) -> f64 {
        self.height - BOTTOM
    }

    pub fn divider(&mut self, before_place: usize) {
        let x = self.x(before_place as f64 - 0.5);
        self.add(format_args!(
            r#"<path d="M{x:.1} {TOP}V{}" stroke="{INK}" opacity=".4" stroke-dasharray="2 3"/>"#,
            self.floor() + 6.0
        ));
    }

    pub fn line(&mut self, points: impl Iterator<Item = (f64, f64)>, attributes: &str) {
        let mut path = String::new();
        points.for_each(|(place, value)| _ = write!(path, "{:.1},{:.1} ", self.x(place), self.y(value)));
        self.add(format_args!(
            r#"<polyline points="{}" fill="none" stroke-linejoin="round" {attributes}/>"#,
            path.trim_end()
        ));
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>\n"
    }
}
