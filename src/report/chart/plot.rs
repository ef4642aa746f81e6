//! A plot with a vertical scale, drawn as SVG. Later shapes cover earlier ones.

use crate::words::{clip_at, markup, printable};

/// In pixels. Text is drawn at one size, so a small screen needs a plot of its own.
pub const WIDE: f64 = 880.0;
pub const NARROW: f64 = 350.0;
/// Of one line. Past this, neighbors are merged or left out.
pub const MOST_POINTS: usize = 1500;
/// A narrower plot has no room for the names of the bands.
const LEAST_WITH_BANDS: f64 = 420.0;

/// Around the area that holds the data. `HEAD` has the title and one line of the key, and `FOOT` the captions.
const LEFT: f64 = 40.0;
const HEAD: f64 = 58.0;
const FOOT: f64 = 38.0;

const KEY_LINE: f64 = 15.0;
const LETTER_WIDTH: f64 = 6.8;
const TITLE_LETTER_WIDTH: f64 = 10.0;
const CLOSEST_TICKS: f64 = 19.0;
pub const TEXT_HEIGHT: f64 = 12.0;

/// The background is clear and every color a middle tone, since GitHub shows the same image on white and on near
/// black, and its theme needn't be the system's.
const INK: &str = "#768390";
const DATA: &str = "#3987e5";
const AIM: &str = "#2f9e5f";
const ALERT: &str = "#e0552b";

pub struct Plot {
    pub width: f64,
    height: f64,
    top: f64,
    /// The horizontal axis has this many equal places.
    places: usize,
    /// The values at the floor and at the top.
    low: f64,
    high: f64,
    /// The SVG so far, without its last tag.
    drawn: String,
}

/// In pixels. A diamond stands for the level at a place.
pub enum Shape {
    Divider { x: f64 },
    Speck { x: f64, y: f64 },
    Dot { x: f64, y: f64, radius: f64 },
    Bar { x: f64, top: f64, bottom: f64 },
    Cross { x: f64 },
    Diamond { x: f64, y: f64, place: usize },
    Leader { from: Pixel, to: Pixel },
}

type Pixel = (f64, f64);

pub enum Stroke {
    Thin,
    Medium,
    Thick,
    Dashed,
}

impl Plot {
    /// The scale runs between round numbers just outside `least` and `most`.
    pub fn new(
        title: &str,
        key: &[&str],
        (width, height): (f64, f64),
        places: usize,
        (least, most): (f64, f64),
    ) -> Plot {
        let key = wrapped(key, (width / LETTER_WIDTH) as usize);
        let most_ticks = (height - HEAD - FOOT) / CLOSEST_TICKS;
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
        let step = steps.into_iter().find(|step| (most - least) / step <= most_ticks).unwrap_or(2000.0);
        let further_lines = KEY_LINE * (key.len() - 1) as f64;
        let mut plot = Plot {
            width,
            height: height + further_lines,
            top: HEAD + further_lines,
            places: places.max(1),
            low: ((least - 0.5) / step).floor().max(0.0) * step,
            high: ((most + 0.5) / step).ceil() * step,
            drawn: String::new(),
        };
        plot.draw_head(&markup(&clip_at(&printable(title), (width / TITLE_LETTER_WIDTH) as usize)), &key);
        let mut value = plot.low;
        while value <= plot.high {
            let (y, right) = (plot.y(value), plot.right());
            plot.draw(format!(r#"<path d="M{LEFT} {y:.1}H{right}" stroke="{INK}" opacity=".22"/>"#));
            plot.text((LEFT - 6.0, y + 4.0), r#" text-anchor="end""#, &value.to_string());
            value += step;
        }
        plot
    }

    /// The `data-` attributes let a page tell which level is pointed at.
    fn draw_head(&mut self, title: &str, key: &[String]) {
        let Plot { width, height, top, places, low, high, .. } = *self;
        let (right, floor) = (self.right(), self.floor());
        self.drawn = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             height=\"{height}\" role=\"img\" aria-label=\"{title}\" \
             font-family=\"system-ui,-apple-system,Segoe UI,sans-serif\" font-size=\"12\" fill=\"{INK}\" \
             data-left=\"{LEFT}\" data-right=\"{right}\" data-top=\"{top}\" data-floor=\"{floor}\" \
             data-low=\"{low}\" data-high=\"{high}\" data-places=\"{places}\">\n\
             <text x=\"0\" y=\"15\" font-size=\"15\" font-weight=\"600\">{title}</text>"
        );
        for (line, y) in key.iter().zip((33..).step_by(KEY_LINE as usize)) {
            self.drawn += &format!(r#"<text x="0" y="{y}">{}</text>"#, markup(line));
        }
    }

    /// Names, on the right, the bands that have room for it. Each comes with the value at which it starts.
    pub fn name_bands(&mut self, bands: &[(&'static str, f64)]) {
        for (index, &(name, start)) in bands.iter().enumerate() {
            let end = bands.get(index + 1).map_or(self.high, |&(_, next_start)| next_start);
            let (top, bottom) = (self.y(end.min(self.high)), self.y(start.max(self.low)));
            if bottom - top >= TEXT_HEIGHT && self.width >= LEAST_WITH_BANDS {
                let (x, from, to) = (self.right() + 6.0, top + 2.0, bottom - 2.0);
                self.draw(format!(r#"<path d="M{x} {from:.1}V{to:.1}" stroke="{INK}"/>"#));
                self.text((x + 5.0, (top + bottom) / 2.0 + 4.0), "", name);
            }
        }
    }

    pub fn place_width(&self) -> f64 {
        (self.right() - LEFT) / self.places as f64
    }

    /// The middle of a place, from 0.
    pub fn x(&self, place: f64) -> f64 {
        LEFT + (place + 0.5) * self.place_width()
    }

    pub fn y(&self, value: f64) -> f64 {
        self.floor() - (value - self.low) / (self.high - self.low) * (self.floor() - self.top())
    }

    fn right(&self) -> f64 {
        self.width - if self.width >= LEAST_WITH_BANDS { 76.0 } else { 10.0 }
    }

    pub fn top(&self) -> f64 {
        self.top
    }

    /// How many captions of a few words fit side by side.
    pub fn most_captions(&self) -> usize {
        ((self.right() - LEFT) / 62.0) as usize
    }

    pub fn floor(&self) -> f64 {
        self.height - FOOT
    }

    fn draw(&mut self, element: String) {
        self.drawn.extend(["\n", &element]);
    }

    pub fn add(&mut self, shape: Shape) {
        let (top, floor) = (self.top, self.floor());
        self.draw(match shape {
            Shape::Divider { x } => {
                let bottom = floor + 6.0;
                format!(
                    r#"<path d="M{x:.1} {top}V{bottom}" stroke="{INK}" opacity=".4" stroke-dasharray="2 3"/>"#
                )
            }
            Shape::Speck { x, y } => format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5"/>"#),
            Shape::Dot { x, y, radius } => {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{DATA}"/>"#)
            }
            Shape::Bar { x, top, bottom } => format!(
                r#"<path d="M{x:.1} {top:.1}V{bottom:.1}" stroke="{DATA}" stroke-width="12" opacity=".35"/>"#
            ),
            Shape::Cross { x } => {
                let (x, y) = (x - 4.0, floor - 10.0);
                format!(r#"<path d="M{x:.1} {y}l8 8m0-8l-8 8" stroke="{ALERT}" stroke-width="2"/>"#)
            }
            Shape::Diamond { x, y, place } => {
                let tip = y - 7.0;
                format!(r#"<path d="M{x:.1} {tip:.1}l7 7l-7 7l-7-7z" fill="{ALERT}" data-place="{place}"/>"#)
            }
            Shape::Leader { from: (x, y), to } => {
                format!(r#"<path d="M{x:.1} {y:.1}L{:.1} {:.1}" stroke="{ALERT}"/>"#, to.0, to.1)
            }
        });
    }

    pub fn text(&mut self, (x, y): Pixel, attributes: &str, text: &str) {
        self.draw(format!(r#"<text x="{x:.1}" y="{y:.1}"{attributes}>{}</text>"#, markup(&printable(text))));
    }

    /// Text that stands for the level at a place.
    pub fn label(&mut self, at: Pixel, place: usize, text: &str) {
        self.text(
            at,
            &format!(r#" text-anchor="middle" font-weight="700" fill="{ALERT}" data-place="{place}""#),
            text,
        );
    }

    /// Text under a place, on the first or the second line of the axis.
    pub fn caption(&mut self, place: f64, line: u8, text: &str) {
        let half = (LETTER_WIDTH * text.chars().count() as f64).min(self.width) / 2.0;
        let x = self.x(place).clamp(half, self.width - half);
        self.text((x, self.floor() + 15.0 * f64::from(line)), r#" text-anchor="middle""#, text);
    }

    fn points(&self, values: &[(f64, f64)]) -> String {
        let point = |&(place, value)| format!("{},{}", Tenths(self.x(place)), Tenths(self.y(value)));
        values.iter().map(point).collect::<Vec<_>>().join(" ")
    }

    /// Joins pairs of a place and a value.
    pub fn line(&mut self, values: &[(f64, f64)], stroke: Stroke) {
        let (color, more) = match stroke {
            Stroke::Thin => (DATA, r#"opacity=".75""#),
            Stroke::Medium => (DATA, r#"stroke-width="1.5""#),
            Stroke::Thick => (INK, r#"stroke-width="3" stroke-linecap="round""#),
            Stroke::Dashed => (AIM, r#"stroke-width="2" stroke-dasharray="7 4""#),
        };
        let points = self.points(values);
        self.draw(format!(
            r#"<polyline points="{points}" fill="none" stroke-linejoin="round" stroke="{color}" {more}/>"#
        ));
    }

    /// Shades what such pairs enclose.
    pub fn area(&mut self, outline: &[(f64, f64)]) {
        self.draw(format!(r#"<polygon points="{}" fill="{DATA}" opacity=".18"/>"#, self.points(outline)));
    }

    pub fn svg(self) -> String {
        self.drawn + "\n</svg>\n"
    }
}

/// As many parts to a line as fit in so many letters, and at least one line.
fn wrapped(parts: &[&str], letters: usize) -> Vec<String> {
    const BETWEEN: &str = "  ·  ";
    let mut lines = vec![parts.first().copied().unwrap_or_default().to_owned()];
    for &part in parts.iter().skip(1) {
        match lines.last_mut().filter(|line| line.chars().count() + 3 + part.chars().count() <= letters) {
            Some(line) => *line = format!("{line}{BETWEEN}{part}"),
            None => lines.push(part.into()),
        }
    }
    lines
}

/// A coordinate with one decimal, and halves rounded away from 0. A line has thousands, and `{:.1}` is slower.
struct Tenths(f64);

impl std::fmt::Display for Tenths {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let sign = if self.0 < 0.0 { "-" } else { "" };
        let tenths = (self.0.abs() * 10.0).round() as u64;
        write!(formatter, "{sign}{}.{}", tenths / 10, tenths % 10)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tenths_are_written_as_the_standard_library_writes_them() {
        for sevenths in -100..7000 {
            let number = f64::from(sevenths) / 7.0;
            assert_eq!(Tenths(number).to_string(), format!("{number:.1}"));
        }
    }
}
