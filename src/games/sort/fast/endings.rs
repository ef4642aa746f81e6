//! The ways in which a win can share out the bottles among the colors, where bottles differ in size.
//!
//! ```text
//!     |r|  |b|                    |r|  | |                 Blue may end in a tall bottle, or in both
//!     |r|  |b|                    |r|  | |                 short ones. So may red, but not at the
//!     |r|  |b|  | |  | |          |r|  | |  |b|  |b|       same time as blue.
//!     |r|  |b|  | |  | |          |r|  | |  |b|  |b|
//! ```
//!
//! The usual bound has to allow for all of that at once, so it lets every color keep two bottom runs, wherever they are.
//! Once the *ending* is known it is sharp again: nearly every color keeps one run, whatever it pours into a short bottle
//! has to leave again, and its pours can be forced. Every win has one of the endings, so a length is ruled out once it
//! is ruled out for each.

use super::board::Board;
use super::fills::Fills;
use super::sets::{SLOTS, only_if};
use crate::games::sort::bottle::{MOST_LAYERS, PourRule};
use crate::search::probe::{Threshold, note};

/// Each has its own copy of the fills. With more, one search allows for all of them.
const MOST_ENDINGS: Threshold = Threshold::new(150, &[2, 150]);
/// Listing them can lead into many dead ends.
const MOST_TRIES: u32 = 50_000;

/// A number of bottles for each class. Plain bottles have one class for each size.
type Bottles = [u8; MOST_LAYERS];

/// The level's fills as they count for each ending. There are none where it has to be searched as a whole.
pub fn of(start: &Board) -> Vec<Fills> {
    let fills = start.fills;
    // Balls have searches of their own.
    if fills.classes.len() == 1 || !fills.is_plain || fills.rule == PourRule::Unit {
        return Vec::new();
    }
    let mut lister = Lister {
        fills,
        totals: [0; SLOTS],
        free: Bottles::default(),
        taken: vec![Bottles::default(); fills.colors],
        endings: Vec::new(),
        tries: 0,
    };
    for &id in start.ids() {
        lister.free[usize::from(fills[id].class)] += 1;
        fills.runs(id).for_each(|run| lister.totals[usize::from(run.color)] += usize::from(run.run));
    }
    lister.house(0, fills.classes.len(), lister.totals[0]);
    if lister.has_given_up() {
        note("too many endings");
        return Vec::new();
    }
    lister.endings.iter().map(|ending| with_ending(fills, ending)).collect()
}

struct Lister<'a> {
    fills: &'a Fills,
    /// The layers of each color.
    totals: [usize; SLOTS],
    free: Bottles,
    /// By each color.
    taken: Vec<Bottles>,
    endings: Vec<Vec<Bottles>>,
    tries: u32,
}

impl Lister<'_> {
    fn has_given_up(&self) -> bool {
        self.tries > MOST_TRIES || self.endings.len() as u64 > MOST_ENDINGS.get()
    }

    /// Gives so many layers of a color bottles from the first `classes`, the largest first, and then the later colors.
    fn house(&mut self, color: usize, classes: usize, layers: usize) {
        self.tries += 1;
        if self.has_given_up() {
            return;
        }
        if color == self.fills.colors {
            return self.endings.push(self.taken.clone());
        }
        if layers == 0 {
            return self.house(color + 1, self.fills.classes.len(), self.totals[color + 1]);
        }
        for class in (0..classes).rev() {
            let size = usize::from(self.fills.classes[class].capacity);
            if size <= layers && self.free[class] > 0 {
                self.free[class] -= 1;
                self.taken[color][class] += 1;
                self.house(color, class + 1, layers - size);
                self.taken[color][class] -= 1;
                self.free[class] += 1;
            }
        }
    }
}

/// The fills keep their numbers. Only what a bottom run saves by staying changes.
fn with_ending(fills: &Fills, ending: &[Bottles]) -> Fills {
    let mut fills = fills.clone();
    for fill in fills.fills.iter_mut().filter(|fill| fill.weight > 0) {
        if ending[usize::from(fill.bottom)][usize::from(fill.class)] == 0 {
            fill.weight = 0;
        }
    }
    let largest = fills.classes.len() - 1;
    for (color, bottles) in ending.iter().enumerate() {
        fills.quota[color] = bottles.iter().sum();
        fills.tall |= only_if(fills.quota[color] == 1 && bottles[largest] == 1, color);
    }
    fills
}
