//! The plain rules, written to be read. They are the only ones: every solution is replayed here, and the generic
//! search and the tests' oracle take their moves from here.

use super::canonical::Canonical;
use super::fast;
use super::level::{Bottle, Level, Pour, PourRule};
use super::mechanics::Property;
use crate::rules::{Move, Rules, Solve};

/// Why a pour is illegal. It is cheap to make, and worded only when someone is to read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NoSuchBottle(u8),
    SourceIsEmpty,
    SameBottle,
    TargetIsFull,
    OtherColor,
    RunDoesNotFit,
    /// `what` follows the bottle's label. `is_help` means that only a helper could lift it.
    Mechanic {
        bottle: u8,
        what: &'static str,
        is_help: bool,
    },
}

impl PourRule {
    /// How many layers of a run go into a bottle with some room. `None` if the rule forbids the pour.
    #[inline]
    pub fn amount(self, run: u8, room: u8) -> Option<u8> {
        match self {
            PourRule::Fit => Some(run.min(room)),
            PourRule::Whole => (run <= room).then_some(run),
            PourRule::Unit => Some(1),
        }
    }
}

impl Bottle {
    pub fn top(&self) -> Option<u8> {
        self.layers().last().copied()
    }

    pub fn room(&self) -> u8 {
        self.capacity - self.height
    }

    /// The visible layers of one color at the top.
    pub fn run(&self) -> u8 {
        let in_run =
            |&layer: &u8| Some(self.slots[usize::from(layer)]) == self.top() && !self.is_hidden(layer);
        (0..self.height).rev().take_while(in_run).count() as u8
    }

    /// Empty, or of one color.
    pub fn is_pure(&self) -> bool {
        self.layers().iter().all(|&color| color == self.slots[0])
    }

    pub fn is_done(&self) -> bool {
        self.height == 0 || (self.room() == 0 && self.is_pure())
    }

    pub fn take(&mut self, layers: u8) {
        self.slots[usize::from(self.height - layers)..].fill(0);
        self.height -= layers;
    }

    pub fn add(&mut self, color: u8, layers: u8) {
        self.slots[self.height.into()..(self.height + layers).into()].fill(color);
        self.height += layers;
    }
}

/// The changes of color within bottles, which a win has none of.
pub fn borders(bottles: &[Bottle]) -> usize {
    bottles.iter().map(|bottle| bottle.layers().windows(2).filter(|pair| pair[0] != pair[1]).count()).sum()
}

impl Level {
    /// The color and the number of layers that a pour would move.
    pub fn flow(&self, bottles: &[Bottle], pour: Pour) -> Result<(u8, u8), Fault> {
        let bottle = |index: u8| bottles.get(usize::from(index)).ok_or(Fault::NoSuchBottle(index));
        let (from, to) = (bottle(pour.from)?, bottle(pour.to)?);
        for mechanic in &self.mechanics {
            mechanic.check(self, bottles, pour)?;
        }
        let color = from.top().ok_or(Fault::SourceIsEmpty)?;
        if pour.from == pour.to {
            return Err(Fault::SameBottle);
        }
        if to.room() == 0 {
            return Err(Fault::TargetIsFull);
        }
        if to.top().is_some_and(|top| top != color) && !self.lets_colors_mix() {
            return Err(Fault::OtherColor);
        }
        let layers = self.settings.pour.amount(from.run(), to.room()).ok_or(Fault::RunDoesNotFit)?;
        Ok((color, layers))
    }

    pub fn lets_colors_mix(&self) -> bool {
        self.mechanics.iter().any(|mechanic| mechanic.lets_colors_mix())
    }

    /// Whether a win may leave the bottle as it is.
    pub fn is_sorted(&self, bottles: &[Bottle], index: usize) -> bool {
        bottles[index].is_done() && bottles[index].top().is_none_or(|color| self.allows_end(index, color))
    }

    pub fn allows_end(&self, bottle: usize, color: u8) -> bool {
        self.mechanics.iter().all(|mechanic| mechanic.allows_end(bottle, color))
    }

    pub fn is_finished(&self, bottles: &[Bottle], index: usize) -> bool {
        bottles[index].room() == 0 && !bottles[index].is_shut && self.is_sorted(bottles, index)
    }

    /// Lets things happen by themselves until nothing more does. After each, the first mechanic has its turn again.
    pub fn settle(&self, bottles: &mut [Bottle]) {
        while self.mechanics.iter().any(|mechanic| mechanic.settle(self, bottles)) {}
    }
}

impl Rules for Level {
    type Position = Vec<Bottle>;

    fn start(&self) -> Vec<Bottle> {
        self.bottles.clone()
    }

    fn moves(&self, bottles: &Vec<Bottle>) -> Vec<Move> {
        let count = bottles.len() as u8;
        let pours = (0..count).flat_map(|from| (0..count).map(move |to| Pour { from, to }));
        pours.filter(|&pour| self.flow(bottles, pour).is_ok()).map(Move::from).collect()
    }

    fn play(&self, bottles: &mut Vec<Bottle>, step: Move) {
        let pour = Pour::from(step);
        let Ok((color, layers)) = self.flow(bottles, pour) else { return };
        bottles[usize::from(pour.from)].take(layers);
        bottles[usize::from(pour.to)].add(color, layers);
        self.settle(bottles);
    }

    fn is_won(&self, bottles: &Vec<Bottle>) -> bool {
        (0..bottles.len()).all(|index| self.is_sorted(bottles, index))
    }

    /// A pour moves one color off one bottle, so it removes at most one border.
    fn lower_bound(&self, bottles: &Vec<Bottle>) -> Option<u32> {
        Some(if self.keeps(&[Property::Pouring]) { borders(bottles) as u32 } else { 0 })
    }

    fn estimate(&self, bottles: &Vec<Bottle>) -> u32 {
        (borders(bottles) + (0..bottles.len()).filter(|&index| !self.is_sorted(bottles, index)).count())
            as u32
    }

    fn seen(&self, bottles: &Vec<Bottle>) -> Vec<Bottle> {
        let mut seen = bottles.clone();
        self.mechanics.iter().for_each(|mechanic| mechanic.conceal(&mut seen));
        seen
    }

    fn solve_fast(&self, max_nodes: u64) -> Option<Solve> {
        fast::solves(self, &Canonical::of(self), 0, max_nodes)?.pop()
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::level;
    use super::*;
    use crate::puzzle::Position;
    use crate::puzzle::engine::Table;

    /// The layers of the first two bottles after `A -> B`, or the refusal.
    fn after_first_pour(json: &str) -> Result<(u8, u8), String> {
        let level = level(json);
        let mut table = Table::new(&level, 0);
        table.play(Pour { from: 0, to: 1 }.into()).map_err(|refusal| refusal.reason)?;
        Ok((table.position[0].height, table.position[1].height))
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
            assert_eq!((table.position[1].height, table.position[0].run()), (1, second_run));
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
