//! What a level looks like, in terms that suit any game: panels of colored cells.

pub struct Stage {
    pub panels: Vec<Panel>,
    /// The names that [`Cell::color`] indexes.
    pub colors: Vec<String>,
    /// What to paint each color as, where that isn't its own name. Empty, or one for each.
    pub paints: Vec<String>,
    /// The names that [`Cell::item`] indexes.
    pub items: Vec<String>,
}

pub struct Panel {
    pub label: String,
    /// A word on the panel's state, such as "locked".
    pub note: Option<&'static str>,
    pub frame: Frame,
    pub columns: usize,
    pub rows: usize,
    /// Where the designer put it, with y upward.
    pub position: Option<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    /// Walls and a floor.
    Vessel,
    /// Numbered rows and columns.
    Grid,
    /// Only the filled cells show.
    Bare,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(
    /// The color from 1 in the low seven bits, then whether it is hidden, then the item from 1.
    pub u16,
);

impl Cell {
    /// `is_hidden` means that the player can't see the color yet.
    #[inline]
    pub fn new(color: Option<u8>, item: Option<u8>, is_hidden: bool) -> Cell {
        let from_one = |index: Option<u8>| index.map_or(0, |index| u16::from(index) + 1);
        Cell(from_one(color) | u16::from(is_hidden) << 7 | from_one(item) << 8)
    }

    pub fn color(self) -> Option<u8> {
        (self.0 as u8 & 0x7f).checked_sub(1)
    }

    pub fn item(self) -> Option<u8> {
        ((self.0 >> 8) as u8).checked_sub(1)
    }

    pub fn is_hidden(self) -> bool {
        self.0 >> 7 & 1 == 1
    }
}

/// Rows of space below a panel, for its floor and its label.
const FOOT: usize = 4;
const PANELS_IN_A_ROW: usize = 9;
const MOST_COLUMNS: usize = 12;

impl Stage {
    /// For each panel, a column counted in panels and a top counted in cells. No two overlap.
    pub fn arrange(&self) -> Vec<(usize, usize)> {
        let tallest = self.panels.iter().map(|panel| panel.rows).max().unwrap_or(0);
        let pitch = tallest + FOOT;
        let points: Vec<(f64, f64)> = self.panels.iter().map_while(|panel| panel.position).collect();
        let mut places = if points.is_empty() { Vec::new() } else { like_the_editor(&points, pitch) };

        // The rest stand in even rows, to the right of those.
        let (left, rest) =
            (places.iter().map(|place| place.0 + 1).max().unwrap_or(0), self.panels.len() - places.len());
        let per_row = rest.div_ceil(rest.div_ceil(PANELS_IN_A_ROW).max(1));
        places.extend((0..rest).map(|at| (left + at % per_row, at / per_row * pitch)));
        places
            .into_iter()
            .zip(&self.panels)
            .map(|((column, top), panel)| (column, top + tallest - panel.rows))
            .collect()
    }

    pub fn paints(&self) -> &[String] {
        if self.paints.is_empty() { &self.colors } else { &self.paints }
    }

    /// A distinct sign for each item: its capital initial where that is free.
    pub fn item_marks(&self) -> Vec<char> {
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
    pub fn short_names(&self, longest: usize) -> Vec<String> {
        let cut = |name: &String| crate::words::printable(name).chars().take(longest).collect::<String>();
        let names: Vec<String> = self.colors.iter().map(cut).collect();
        let is_distinct = names.iter().enumerate().all(|(at, name)| !names[..at].contains(name));
        if is_distinct { names } else { (1..=names.len()).map(|number| format!("#{number}")).collect() }
    }
}

fn like_the_editor(points: &[(f64, f64)], pitch: usize) -> Vec<(usize, usize)> {
    let span = |axis: fn(&(f64, f64)) -> f64| {
        let (low, high) =
            points.iter().map(axis).fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
        (low, high, (high - low).max(f64::MIN_POSITIVE))
    };
    let ((left, _, width), (_, top, height)) = (span(|point| point.0), span(|point| point.1));
    let coarse = |x: f64| ((x - left) / width * (MOST_COLUMNS - 1) as f64).round() as usize;
    let used = points.iter().fold(0_u32, |mask, point| mask | 1 << coarse(point.0));
    let columns: Vec<usize> =
        points.iter().map(|point| (used & ((1 << coarse(point.0)) - 1)).count_ones() as usize).collect();

    // The two closest in one column just clear each other, and the rest keep their proportions.
    let pairs = (0..points.len())
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .filter(|&(a, b)| columns[a] == columns[b]);
    let closest =
        pairs.map(|(a, b)| (points[a].1 - points[b].1).abs()).fold(height, f64::min).max(height / 6.0);
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[b].1.total_cmp(&points[a].1));
    let (mut places, mut free) = (vec![(0, 0); points.len()], [0; MOST_COLUMNS]);
    for at in order {
        let row = (((top - points[at].1) / closest * pitch as f64).round() as usize).max(free[columns[at]]);
        (places[at], free[columns[at]]) = ((columns[at], row), row + pitch);
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arranged(positions: &[Option<(f64, f64)>]) -> Vec<(usize, usize)> {
        let panel = |&position| Panel {
            label: String::new(),
            note: None,
            frame: Frame::Vessel,
            columns: 1,
            rows: 4,
            position,
        };
        Stage {
            panels: positions.iter().map(panel).collect(),
            colors: Vec::new(),
            paints: Vec::new(),
            items: Vec::new(),
        }
        .arrange()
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
