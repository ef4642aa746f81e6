//! What a level looks like, in terms that suit any game: panels of colored cells.

use crate::finding::Area;
use crate::sorting::{Sorting, sorted_set};

/// A game that draws nothing has no panels.
#[derive(Clone, Default, PartialEq)]
pub struct Stage {
    /// In the order in which their cells are painted.
    pub panels: Vec<Panel>,
    /// The names that the color of a [`Cell`] indexes.
    pub colors: Vec<String>,
    /// What to paint each color as, where that isn't its own name. Empty, or one for each.
    pub paints: Vec<String>,
    /// The names that the item of a [`Cell`] indexes.
    pub items: Vec<String>,
    /// Sentences on the rules that the picture can't show.
    pub notes: Vec<String>,
}

/// One grid of cells in a picture.
#[derive(Clone, PartialEq)]
pub struct Panel {
    /// It is written below the panel.
    pub label: String,
    /// A word on the panel's state, such as "locked".
    pub note: Option<&'static str>,
    /// The index of the color that the note is about, such as the only one that it takes.
    pub color: Option<u8>,
    /// How it is drawn.
    pub frame: Frame,
    /// Its width in cells.
    pub columns: usize,
    /// Its height in cells.
    pub rows: usize,
    /// Where the designer put it, with y upward.
    pub position: Option<(f64, f64)>,
}

/// A number of moves that runs down in play. It is drawn as a bomb.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub struct Countdown {
    /// The index of the color that it is about.
    pub color: Option<u8>,
    /// At 0 it has gone off.
    pub moves: u32,
}

/// What is drawn around the cells of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Frame {
    /// Walls and a floor.
    Vessel,
    /// Numbered rows and columns.
    Grid,
    /// Only the filled cells show.
    Bare,
}

/// Packed, since the page records every cell after every move. From the lowest bit: the color from 1 in seven bits,
/// whether it is hidden, the item from 1 in seven more, and whether it is closed. `stage.js` unpacks it too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub(crate) u16);

const SEVEN_BITS: u16 = 0x7f;
const HIDDEN_BIT: u16 = 0x80;
const ITEM_SHIFT: u32 = 8;
const CLOSED_BIT: u16 = 0x8000;

impl Cell {
    /// `color` is under 127. `is_hidden` means that the player can't see the color yet.
    #[inline]
    pub fn new(color: Option<u8>, item: Option<u8>, is_hidden: bool) -> Cell {
        let from_one = |index: Option<u8>| index.map_or(0, |index| u16::from(index) + 1);
        let hidden = if is_hidden { HIDDEN_BIT } else { 0 };
        Cell(from_one(color) | hidden | (from_one(item) << ITEM_SHIFT))
    }

    pub(crate) fn color(self) -> Option<u8> {
        ((self.0 & SEVEN_BITS) as u8).checked_sub(1)
    }

    pub(crate) fn item(self) -> Option<u8> {
        ((self.0 >> ITEM_SHIFT & SEVEN_BITS) as u8).checked_sub(1)
    }

    pub(crate) fn is_hidden(self) -> bool {
        self.0 & HIDDEN_BIT != 0
    }

    /// Marks it as out of the player's reach.
    pub fn close(&mut self) {
        self.0 |= CLOSED_BIT;
    }

    pub(crate) fn is_closed(self) -> bool {
        self.0 & CLOSED_BIT != 0
    }
}

/// Rows of space below a panel, for its floor and its label.
const FOOT: usize = 4;
const PANELS_IN_A_ROW: usize = 9;
const MOST_COLUMNS: usize = 12;
/// However close two panels are, the others spread over no more than this many times a panel's height.
const MOST_PITCHES: f64 = 6.0;

impl Stage {
    pub(crate) fn whole(&self, panel: usize) -> Option<Area> {
        let &Panel { rows, columns, .. } = self.panels.get(panel)?;
        Some(Area { panel, top: 0, left: 0, rows, columns })
    }

    /// For each panel, a column counted in panels and a top counted in cells. No two overlap.
    pub(crate) fn arrange(&self) -> Vec<(usize, usize)> {
        let tallest = self.panels.iter().map(|panel| panel.rows).max().unwrap_or(0);
        let pitch = tallest + FOOT;
        let points: Vec<(f64, f64)> = self.panels.iter().map_while(|panel| panel.position).collect();
        let mut places = like_the_editor(&points, pitch);

        // The rest stand in even rows, to the right of those.
        let left = places.iter().map(|(column, _)| column + 1).max().unwrap_or(0);
        let rest = self.panels.len() - places.len();
        let rows = rest.div_ceil(PANELS_IN_A_ROW).max(1);
        let per_row = rest.div_ceil(rows);
        places.extend((0..rest).map(|at| (left + at % per_row, at / per_row * pitch)));

        // Neighbors stand on one floor.
        for ((_, top), panel) in places.iter_mut().zip(&self.panels) {
            *top += tallest - panel.rows;
        }
        places
    }

    /// A distinct sign for each item: its capital initial where that is free.
    pub(crate) fn item_marks(&self) -> Vec<char> {
        let mut marks = Vec::new();
        for item in &self.items {
            let initial =
                item.chars().next().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase());
            let mut candidates = initial.into_iter().chain('1'..='9').chain('A'..='Z');
            marks.push(candidates.find(|mark| !marks.contains(mark)).unwrap_or('*'));
        }
        marks
    }

    /// A short, distinct name for each color, to print on it.
    pub(crate) fn short_names(&self, longest: usize) -> Vec<String> {
        let cut = |name: &String| crate::words::printable(name).chars().take(longest).collect::<String>();
        let names: Vec<String> = self.colors.iter().map(cut).collect();
        let is_distinct = names.iter().enumerate().all(|(at, name)| !names[..at].contains(name));
        if is_distinct { names } else { (1..=names.len()).map(|number| format!("#{number}")).collect() }
    }
}

/// How far some coordinates reach along one axis.
struct Extent {
    low: f64,
    high: f64,
}

impl Extent {
    fn of(values: &[f64]) -> Extent {
        let low = values.iter().copied().fold(f64::MAX, f64::min);
        let high = values.iter().copied().fold(f64::MIN, f64::max);
        Extent { low, high }
    }

    /// Never zero, so it can divide.
    fn length(&self) -> f64 {
        (self.high - self.low).max(f64::MIN_POSITIVE)
    }
}

/// Snaps each x to one of a few columns, and closes up the columns that stay empty.
fn columns_of(xs: &[f64]) -> Vec<usize> {
    let across = Extent::of(xs);
    let snap = |x: &f64| ((x - across.low) / across.length() * (MOST_COLUMNS - 1) as f64).round() as usize;
    let used = sorted_set(xs.iter().map(snap));
    xs.iter().map(|x| used.partition_point(|&column| column < snap(x))).collect()
}

/// The two closest panels in one column just clear each other, and the rest keep their proportions.
fn like_the_editor(points: &[(f64, f64)], pitch: usize) -> Vec<(usize, usize)> {
    let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
    let columns = columns_of(&xs);
    let upward = Extent::of(&ys);

    let mut closest = upward.length();
    for a in 0..points.len() {
        for b in (0..a).filter(|&b| columns[a] == columns[b]) {
            closest = closest.min((ys[a] - ys[b]).abs());
        }
    }
    let one_pitch = closest.max(upward.length() / MOST_PITCHES);

    let mut from_the_top: Vec<usize> = (0..points.len()).collect();
    from_the_top.order_by(|&a, &b| ys[b].total_cmp(&ys[a]));
    let mut places = vec![(0, 0); points.len()];
    let mut first_free_row = [0; MOST_COLUMNS];
    for panel in from_the_top {
        let column = columns[panel];
        let wanted = ((upward.high - ys[panel]) / one_pitch * pitch as f64).round() as usize;
        let top = wanted.max(first_free_row[column]);
        places[panel] = (column, top);
        first_free_row[column] = top + pitch;
    }
    places
}

impl Panel {
    /// With no label, and wherever there is room.
    pub fn new(frame: Frame, rows: usize, columns: usize) -> Panel {
        Panel { label: String::new(), note: None, color: None, frame, columns, rows, position: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arranged(positions: &[Option<(f64, f64)>]) -> Vec<(usize, usize)> {
        let panel = |&position| Panel { position, ..Panel::new(Frame::Vessel, 4, 1) };
        Stage { panels: positions.iter().map(panel).collect(), ..Stage::default() }.arrange()
    }

    #[test]
    fn positions_keep_their_order_with_y_upward() {
        let places = arranged(&[Some((100.0, -50.0)), Some((-100.0, 50.0)), Some((100.0, 150.0)), None]);
        assert_eq!(places, [(1, 8), (0, 4), (1, 0), (2, 0)]);
    }

    #[test]
    fn equal_and_extreme_positions_never_overlap() {
        assert_eq!(arranged(&[Some((1.0, 1.0)); 3]), [(0, 0), (0, 8), (0, 16)]);
        let places = arranged(&[Some((-1e308, 1e308)), Some((1e308, -1e308))]);
        assert!(places[0] != places[1] && places.iter().all(|place| place.1 < 100));
    }
}
