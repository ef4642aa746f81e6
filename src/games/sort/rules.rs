//! The plain rules, written to be read. They are the only ones: every solution is replayed here, and the generic
//! search and the tests' oracle take their moves from here.

use super::bottle::Bottle;
use super::level::{Bottles, Level, MOST_COLORS, Pour};
use super::mechanics::Mechanic;
use super::terms::Fit;
use crate::rules::{Move, Rules};
use crate::search::bits;

/// What a player takes a hidden layer for. No level has this color.
pub const UNSEEN: u8 = MOST_COLORS as u8;

/// Why a pour is illegal. It is cheap to make, and worded only when someone is to read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NoSuchBottle(u8),
    SourceIsEmpty,
    SameBottle,
    TargetIsFull,
    OtherColor,
    RunDoesNotFit,
    Locked(u8),
    /// The words follow the label of the bottle.
    Mechanic(u8, &'static str),
}

/// The changes of color within bottles, which a win has none of.
pub fn borders(bottles: &[Bottle]) -> usize {
    bottles.iter().map(|bottle| bottle.layers().windows(2).filter(|pair| pair[0] != pair[1]).count()).sum()
}

impl Level {
    pub fn each_mechanic(&self) -> impl Iterator<Item = &dyn Mechanic> {
        self.mechanics.iter().map(|mechanic| &*mechanic.rules)
    }

    /// Each mechanic, with what it remembers.
    pub fn remembering<'a>(&'a self, bottles: &'a Bottles) -> impl Iterator<Item = (&'a dyn Mechanic, u64)> {
        self.each_mechanic().enumerate().map(|(index, mechanic)| (mechanic, bottles.memory[index]))
    }

    /// The color and the number of layers that a pour would move.
    #[inline]
    pub fn flow(&self, bottles: &Bottles, pour: Pour) -> Result<(u8, u8), Fault> {
        let bottle = |index: u8| bottles.get(usize::from(index)).ok_or(Fault::NoSuchBottle(index));
        let (from, to) = (bottle(pour.from)?, bottle(pour.to)?);
        if from.locked || to.locked {
            return Err(Fault::Locked(if from.locked { pour.from } else { pour.to }));
        }
        for (mechanic, memory) in self.remembering(bottles) {
            if let Some((bottle, what)) = mechanic.forbids(self, bottles, memory, pour) {
                return Err(Fault::Mechanic(bottle, what));
            }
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
        self.each_mechanic().any(|mechanic| mechanic.lets_colors_mix())
    }

    /// Whether a win may leave the bottle as it is.
    #[inline]
    pub fn is_sorted(&self, bottles: &[Bottle], index: usize) -> bool {
        self.may_leave(&bottles[index], index)
    }

    /// The same, for something that the bottle at an index might hold.
    #[inline]
    pub fn may_leave(&self, bottle: &Bottle, index: usize) -> bool {
        // The rest gives the same, but with a branch on each bottle of each replayed move.
        if self.is_plain() {
            return bottle.is_done();
        }
        let may_stay =
            |color| self.allows_end(index, color) && self.each_mechanic().all(|it| it.accepts(bottle));
        bottle.is_done() && bottle.top().is_none_or(may_stay)
    }

    pub fn allows_end(&self, bottle: usize, color: u8) -> bool {
        self.each_mechanic().all(|mechanic| mechanic.allows_end(bottle, color))
    }

    pub fn is_finished(&self, bottles: &[Bottle], index: usize) -> bool {
        bottles[index].room() == 0 && !bottles[index].is_shut && self.is_sorted(bottles, index)
    }

    /// Lets things happen by themselves until nothing more does. After each, the first mechanic has its turn again.
    pub fn settle(&self, Bottles { all, memory }: &mut Bottles) {
        while self
            .each_mechanic()
            .zip(&mut *memory)
            .any(|(mechanic, memory)| mechanic.settle(self, all, memory))
        {}
    }
}

impl Rules for Level {
    type Position = Bottles;

    fn start(&self) -> Bottles {
        self.bottles.clone()
    }

    fn moves(&self, bottles: &Bottles) -> Vec<Move> {
        let count = bottles.len() as u8;
        let pours = (0..count).flat_map(|from| (0..count).map(move |to| Pour { from, to }));
        pours.filter(|&pour| self.flow(bottles, pour).is_ok()).map(Move::from).collect()
    }

    fn play(&self, bottles: &mut Bottles, step: Move) {
        let pour = Pour::from(step);
        let Ok((color, layers)) = self.flow(bottles, pour) else { return };
        bottles[usize::from(pour.from)].remove(layers, self.settings.reveal);
        bottles[usize::from(pour.to)].add(color, layers);
        if !self.is_plain() {
            self.each_mechanic()
                .zip(&mut bottles.memory)
                .for_each(|(mechanic, memory)| mechanic.after_pour(memory));
            self.settle(bottles);
        }
    }

    fn is_won(&self, bottles: &Bottles) -> bool {
        (0..bottles.len()).all(|index| self.is_sorted(bottles, index))
            && self.remembering(bottles).all(|(mechanic, memory)| mechanic.allows_win(memory))
    }

    /// A pour moves one color off one bottle, so it removes at most one border.
    fn lower_bound(&self, bottles: &Bottles) -> Option<u32> {
        Some(if self.each_mechanic().all(|it| it.fit() >= Fit::Rough) { borders(bottles) as u32 } else { 0 })
    }

    fn estimate(&self, bottles: &Bottles) -> u32 {
        (borders(bottles) + (0..bottles.len()).filter(|&index| !self.is_sorted(bottles, index)).count())
            as u32
    }

    fn seen(&self, bottles: &Bottles) -> Bottles {
        let mut seen = bottles.clone();
        // The game shows when a bottle is full of one color.
        for bottle in seen.iter_mut().filter(|bottle| !bottle.is_done()) {
            bits(bottle.hidden.into()).for_each(|layer| bottle.slots[layer] = UNSEEN);
        }
        seen
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::level;
    use super::*;
    use crate::puzzle::Position;
    use crate::rules::Table;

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
