//! A plot with a vertical scale. This places the shapes, and `plot.svg` says what they look like.

use askama::Template;

use crate::words::printable;

/// In pixels. Text is drawn at one size, so a small screen needs a plot of its own.
pub const WIDE: f64 = 880.0;
pub const NARROW: f64 = 350.0;
/// A narrower plot has no room for the names of the bands.
const LEAST_WITH_BANDS: f64 = 420.0;

/// Around the area that holds the data. `HEAD` has the title and one line of the key, and `FOOT` the captions.
const LEFT: f64 = 40.0;
const HEAD: f64 = 58.0;
const FOOT: f64 = 38.0;

const KEY_LINE: f64 = 15.0;
const LETTER_WIDTH: f64 = 6.4;
const CLOSEST_TICKS: f64 = 19.0;
pub const TEXT_HEIGHT: f64 = 12.0;

#[derive(Template)]
#[template(path = "report/chart/plot.svg")]
pub struct Plot {
    title: String,
    /// Its lines.
    key: Vec<String>,
    pub width: f64,
    height: f64,
    /// The horizontal axis has this many equal places.
    places: usize,
    /// The values at the floor and at the top.
    low: f64,
    high: f64,
    ticks: Vec<Tick>,
    bands: Vec<Band>,
    shapes: Vec<Shape>,
}

struct Tick {
    value: f64,
    y: f64,
}

struct Band {
    name: &'static str,
    top: f64,
    bottom: f64,
}

/// In pixels. Later shapes cover earlier ones.
pub enum Shape {
    Divider {
        x: f64,
    },
    Line {
        points: Vec<(f64, f64)>,
        stroke: Stroke,
    },
    Area {
        points: Vec<(f64, f64)>,
    },
    Speck {
        x: f64,
        y: f64,
    },
    Dot {
        x: f64,
        y: f64,
        radius: f64,
    },
    Bar {
        x: f64,
        top: f64,
        bottom: f64,
    },
    Cross {
        x: f64,
    },
    /// These two stand for the level at a place.
    Diamond {
        x: f64,
        y: f64,
        place: usize,
    },
    Label {
        x: f64,
        y: f64,
        place: usize,
        text: String,
    },
    Leader {
        from: (f64, f64),
        to: (f64, f64),
    },
    Text {
        x: f64,
        y: f64,
        lettering: Lettering,
        text: String,
    },
}

pub enum Stroke {
    Thin,
    Medium,
    Thick,
    Dashed,
}

pub enum Lettering {
    Plain,
    Centered,
}

mod filters {
    use std::fmt::Display;

    /// A coordinate, to a tenth of a pixel.
    #[askama::filter_fn]
    pub fn px(value: impl Display, _: &dyn askama::Values) -> askama::Result<String> {
        Ok(format!("{value:.1}"))
    }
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
        let mut plot = Plot {
            title: printable(title).into(),
            width,
            height: height + KEY_LINE * (key.len() - 1) as f64,
            key,
            places: places.max(1),
            low: ((least - 0.5) / step).floor().max(0.0) * step,
            high: ((most + 0.5) / step).ceil() * step,
            ticks: Vec::new(),
            bands: Vec::new(),
            shapes: Vec::new(),
        };
        let mut value = plot.low;
        while value <= plot.high {
            plot.ticks.push(Tick { value, y: plot.y(value) });
            value += step;
        }
        plot
    }

    /// Names, on the right, the bands that have room for it. Each comes with the value at which it starts.
    pub fn name_bands(&mut self, bands: &[(&'static str, f64)]) {
        for (index, &(name, start)) in bands.iter().enumerate() {
            let end = bands.get(index + 1).map_or(self.high, |&(_, next_start)| next_start);
            let top = self.y(end.min(self.high));
            let bottom = self.y(start.max(self.low));
            if bottom - top >= TEXT_HEIGHT && self.width >= LEAST_WITH_BANDS {
                self.bands.push(Band { name, top, bottom });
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
        HEAD + KEY_LINE * (self.key.len() - 1) as f64
    }

    /// How many captions of a few words fit side by side.
    pub fn most_captions(&self) -> usize {
        ((self.right() - LEFT) / 62.0) as usize
    }

    pub fn floor(&self) -> f64 {
        self.height - FOOT
    }

    pub fn add(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    pub fn text(&mut self, x: f64, y: f64, lettering: Lettering, text: &str) {
        self.add(Shape::Text { x, y, lettering, text: printable(text).into() });
    }

    /// Text under a place, on the first or the second line of the axis.
    pub fn caption(&mut self, place: f64, line: u8, text: &str) {
        self.text(self.x(place), self.floor() + 15.0 * f64::from(line), Lettering::Centered, text);
    }

    /// Joins pairs of a place and a value.
    pub fn line(&mut self, values: &[(f64, f64)], stroke: Stroke) {
        let points = values.iter().map(|&(place, value)| (self.x(place), self.y(value))).collect();
        self.add(Shape::Line { points, stroke });
    }

    /// Shades what lies between a low and a high value at each place.
    pub fn area(&mut self, ranges: &[(f64, f64, f64)]) {
        let lows = ranges.iter().map(|&(place, low, _)| (place, low));
        let highs = ranges.iter().rev().map(|&(place, _, high)| (place, high));
        let points = lows.chain(highs).map(|(place, value)| (self.x(place), self.y(value))).collect();
        self.add(Shape::Area { points });
    }

    pub fn svg(&self) -> String {
        format!("{self}\n")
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
