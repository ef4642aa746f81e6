//! The plain rules, written to be read. Every solution is replayed here before it is reported.

use super::level::{Bottle, Level, MOST_LAYERS, Pour, PourRule, Reveal};
use super::notation::{self, label};
use crate::game::replay::Refusal;
use crate::game::search::bits;
use crate::game::stage::Cell;
use crate::game::{MOST_HELPERS, Move, Position};
use crate::words::{self, clip, count};

/// A status names this many unsorted bottles, and counts more.
const MOST_NAMED: u32 = 4;

impl Bottle {
    pub fn top(&self) -> Option<u8> {
        self.layers().last().copied()
    }

    pub fn room(&self) -> u8 {
        self.capacity - self.height
    }

    pub fn is_hidden(&self, layer: u8) -> bool {
        self.hidden >> layer & 1 == 1
    }

    /// The visible layers of one color at the top.
    pub fn run(&self) -> u8 {
        let in_run =
            |&layer: &u8| Some(self.slots[usize::from(layer)]) == self.top() && !self.is_hidden(layer);
        (0..self.height).rev().take_while(in_run).count() as u8
    }

    pub fn is_done(&self) -> bool {
        self.height == 0 || (self.room() == 0 && self.layers().iter().all(|&color| color == self.slots[0]))
    }

    pub fn reveal_top(&mut self, reveal: Reveal) {
        if self.height == 0 || !self.is_hidden(self.height - 1) {
            return;
        }
        let top = self.top();
        let same_color = self.layers().iter().rev().take_while(|&&color| Some(color) == top).count() as u8;
        let shown = if reveal == Reveal::Run { same_color } else { 1 };
        self.hidden &= (1 << (self.height - shown)) - 1;
    }

    pub fn remove(&mut self, layers: u8, reveal: Reveal) {
        self.slots[usize::from(self.height - layers)..].fill(0);
        self.height -= layers;
        self.reveal_top(reveal);
    }

    pub fn add(&mut self, color: u8, layers: u8) {
        self.slots[self.height.into()..(self.height + layers).into()].fill(color);
        self.height += layers;
    }
}

/// The bottles of a level in play.
#[derive(Clone)]
pub struct Table<'a> {
    level: &'a Level,
    pub bottles: Vec<Bottle>,
}

impl<'a> Table<'a> {
    pub fn new(level: &'a Level, helpers: usize) -> Self {
        Table { level, bottles: level.with_helpers(helpers) }
    }

    fn bottle(&self, index: u8) -> Result<&Bottle, Refusal> {
        let index = usize::from(index);
        match self.bottles.get(index) {
            Some(bottle) if bottle.locked => Err(Refusal::help(format!("{} is locked", label(index)))),
            Some(bottle) => Ok(bottle),
            None if self.level.helper_indexes().take(MOST_HELPERS).any(|helper| helper == index) => {
                Err(Refusal::help(format!("there is no bottle {}, unless a helper adds it", label(index))))
            }
            None => Err(Refusal::illegal(format!("there is no bottle {}", label(index)))),
        }
    }

    fn unsorted(&self) -> u64 {
        (0..).zip(&self.bottles).map(|(at, bottle)| u64::from(!bottle.is_done()) << at).sum()
    }

    /// The color and the number of layers that a pour would move.
    pub fn flow(&self, pour: Pour) -> Result<(u8, u8), Refusal> {
        let (from, to) = (self.bottle(pour.from)?, self.bottle(pour.to)?);
        let illegal =
            |bottle: u8, what: &str| Err(Refusal::illegal(format!("{} {what}", label(bottle.into()))));
        let name = |color: u8| clip(&self.level.colors[usize::from(color)]);
        let Some(color) = from.top() else { return illegal(pour.from, "is empty") };
        match to.top() {
            _ if pour.from == pour.to => return illegal(pour.from, "can't be poured into itself"),
            _ if to.room() == 0 => return illegal(pour.to, "is full"),
            Some(top) if top != color => {
                return illegal(pour.to, &format!("is topped by {}, not {}", name(top), name(color)));
            }
            _ => {}
        }
        match self.level.settings.pour {
            PourRule::Unit => Ok((color, 1)),
            PourRule::Fit => Ok((color, from.run().min(to.room()))),
            PourRule::Whole if from.run() <= to.room() => Ok((color, from.run())),
            PourRule::Whole => {
                illegal(pour.to, &format!("has room for {} of the {} layers", to.room(), from.run()))
            }
        }
    }
}

impl Position for Table<'_> {
    fn play(&mut self, step: Move) -> Result<(), Refusal> {
        let pour = Pour::from(step);
        let (color, layers) = self.flow(pour).map_err(|refusal| Refusal {
            reason: format!(", {}: {}", notation::write(pour), refusal.reason),
            ..refusal
        })?;
        self.bottles[usize::from(pour.from)].remove(layers, self.level.settings.reveal);
        self.bottles[usize::from(pour.to)].add(color, layers);
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.bottles.iter().all(Bottle::is_done)
    }

    fn status(&self) -> String {
        match self.unsorted().count_ones() {
            0 => "every bottle is sorted".into(),
            1..=MOST_NAMED => {
                format!("{} still unsorted", words::list(bits(self.unsorted()).map(label), "and"))
            }
            many => format!("{} still unsorted", count(many, "bottle")),
        }
    }

    fn status_key(&self) -> Option<u64> {
        let unsorted = self.unsorted();
        Some(if unsorted.count_ones() <= MOST_NAMED { unsorted } else { !u64::from(unsorted.count_ones()) })
    }

    fn export(&self) -> serde_json::Value {
        serde_json::json!({"bottles": self.bottles.iter().map(|bottle| bottle.names(&self.level.colors)).collect::<Vec<_>>()})
    }

    fn draw(&self, cells: &mut Vec<Cell>) {
        let first = cells.len();
        cells.resize(
            first + self.bottles.iter().map(|bottle| usize::from(bottle.capacity)).sum::<usize>(),
            Cell::default(),
        );
        let mut rest = &mut cells[first..];
        for bottle in &self.bottles {
            let column = rest.split_off_mut(..usize::from(bottle.capacity)).unwrap_or_default();
            for ((cell, &color), layer) in
                column.iter_mut().rev().zip(bottle.layers()).zip(0..MOST_LAYERS as u8)
            {
                *cell = Cell::new(Some(color), None, bottle.is_hidden(layer));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::level;
    use super::*;

    /// The layers of the first two bottles after `A -> B`, or the refusal.
    fn after_first_pour(json: &str) -> Result<(u8, u8), String> {
        let level = level(json);
        let mut table = Table::new(&level, 0);
        table.play(Pour { from: 0, to: 1 }.into()).map_err(|refusal| refusal.reason)?;
        Ok((table.bottles[0].height, table.bottles[1].height))
    }

    #[test]
    fn each_rule_moves_its_amount() {
        let with = |rule| {
            after_first_pour(&format!(r#"{{"pour": "{rule}", "bottles": [[2,1,1,1], [2,1], [2,2]]}}"#))
        };
        assert_eq!(with("fit"), Ok((2, 4)));
        assert_eq!(with("unit"), Ok((3, 3)));
        assert_eq!(with("whole"), Err(", A -> B: B has room for 2 of the 3 layers".into()));
    }

    #[test]
    fn a_hidden_layer_ends_a_run_and_shows_at_the_top() {
        for (reveal, second_run) in [("layer", 1), ("run", 2)] {
            let level = level(&format!(
                r#"{{"reveal": "{reveal}", "bottles": [{{"layers": [2,1,1,1], "hidden": 3}}, [], [2,2,2,1]]}}"#
            ));
            let mut table = Table::new(&level, 0);
            table.play(Pour { from: 0, to: 1 }.into()).unwrap();
            assert_eq!((table.bottles[1].height, table.bottles[0].run()), (1, second_run));
        }
    }

    #[test]
    fn refusals_name_the_cause() {
        for (bottles, reason) in [
            (r#"[["r","b"], ["r"], ["b"]]"#, "B is topped by r, not b"),
            (r#"[["r","b"], ["r","b"], []]"#, "B is full"),
            (r#"[[], ["r","b"], ["r","b"]]"#, "A is empty"),
            (r#"[["r","b"], {"layers": [], "locked": true}, ["r","b"]]"#, "B is locked"),
        ] {
            let json = format!(r#"{{"capacity": 2, "bottles": {bottles}}}"#);
            assert_eq!(after_first_pour(&json), Err(format!(", A -> B: {reason}")));
        }
    }

    #[test]
    fn helpers_open_locked_bottles_before_adding_one() {
        let level = level(
            r#"{"capacity": 2, "bottles": [[1,2], {"layers": [], "locked": true, "capacity": 3}, [2,1]]}"#,
        );
        let open = |helpers| {
            level.with_helpers(helpers).iter().filter(|b| !b.locked).map(|b| b.capacity).collect::<Vec<_>>()
        };
        assert_eq!([open(0), open(1), open(2)], [vec![2, 2], vec![2, 3, 2], vec![2, 3, 2, 2]]);
    }
}
