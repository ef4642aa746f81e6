//! What people and other engines are told of the bottles.

use serde_json::{Value, json};

use super::level::{Bottle, Level, Pour};
use super::mechanics::{Note, Property};
use super::notation::{self, label};
use super::rules::Fault;
use crate::finding::Mark;
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::puzzle::engine::Shown;
use crate::puzzle::replay::Refusal;
use crate::rules::{MOST_HELPERS, Move, Rules};
use crate::search::bits;
use crate::words::{self, clip, count};

/// A status names this many unsorted bottles, and counts more.
const MOST_NAMED: u32 = 4;

impl Level {
    /// A bit for each bottle that a win can't leave as it is.
    pub fn unsorted(&self, bottles: &[Bottle]) -> u64 {
        (0..bottles.len()).filter(|&index| !self.is_sorted(bottles, index)).map(|index| 1 << index).sum()
    }

    pub fn stage(&self, helpers: usize) -> Stage {
        let mut notes: Vec<Note> = self.mechanics.iter().flat_map(|mechanic| mechanic.notes(self)).collect();
        notes.sort_by_key(|note| note.bottle.map(|(bottle, _)| bottle));
        let word_under =
            |index| notes.iter().filter_map(|note| note.bottle).find(|&(bottle, _)| bottle == index);
        let panel = |(index, bottle): (usize, &Bottle)| Panel {
            label: label(index),
            note: match self.bottles.get(index) {
                Some(original) if !original.locked => word_under(index).map(|(_, word)| word),
                _ if bottle.locked => Some("locked"),
                _ => Some("helper"),
            },
            frame: Frame::Vessel,
            columns: 1,
            rows: bottle.capacity.into(),
            position: self.positions.get(index).copied(),
        };
        let sentence = |note: &Note| match note.bottle {
            Some((bottle, _)) => format!("{} {}.", label(bottle), note.text),
            None => format!("{}.", words::capitalized(&note.text)),
        };
        Stage {
            panels: self.with_helpers(helpers).iter().enumerate().map(panel).collect(),
            colors: self.colors.clone(),
            notes: notes.iter().map(sentence).collect(),
            ..Stage::default()
        }
    }

    fn refusal(&self, bottles: &[Bottle], pour: Pour, fault: Fault) -> Refusal {
        let (from, to) = (usize::from(pour.from), usize::from(pour.to));
        let top = |bottle: usize| clip(bottles[bottle].names(&self.colors).pop().unwrap_or_default());
        let is_helper =
            |bottle: u8| self.helper_indexes().take(MOST_HELPERS).any(|it| it == usize::from(bottle));
        let is_help = match fault {
            Fault::NoSuchBottle(bottle) => is_helper(bottle),
            Fault::Mechanic { is_help, .. } => is_help,
            _ => false,
        };
        let why = match fault {
            Fault::NoSuchBottle(bottle) if is_help => {
                format!("there is no bottle {}, unless a helper adds it", label(bottle.into()))
            }
            Fault::NoSuchBottle(bottle) => format!("there is no bottle {}", label(bottle.into())),
            Fault::SourceIsEmpty => format!("{} is empty", label(from)),
            Fault::SameBottle => format!("{} can't be poured into itself", label(from)),
            Fault::TargetIsFull => format!("{} is full", label(to)),
            Fault::OtherColor => format!("{} is topped by {}, not {}", label(to), top(to), top(from)),
            Fault::RunDoesNotFit => {
                format!(
                    "{} has room for {} of the {} layers",
                    label(to),
                    bottles[to].room(),
                    bottles[from].run()
                )
            }
            Fault::Mechanic { bottle, what, .. } => format!("{} {what}", label(bottle.into())),
        };
        Refusal { is_help, reason: format!(", {}: {why}", notation::write(pour)) }
    }
}

impl Shown for Level {
    fn start_with(&self, helpers: usize) -> Vec<Bottle> {
        self.with_helpers(helpers)
    }

    fn check(&self, bottles: &Vec<Bottle>, step: Move) -> Result<(), Refusal> {
        let pour = Pour::from(step);
        self.flow(bottles, pour).map(drop).map_err(|fault| self.refusal(bottles, pour, fault))
    }

    fn status(&self, bottles: &Vec<Bottle>) -> String {
        let unsorted = self.unsorted(bottles);
        match unsorted.count_ones() {
            0 => "every bottle is sorted".into(),
            1..=MOST_NAMED => format!("{} still unsorted", words::list(bits(unsorted).map(label), "and")),
            many => format!("{} still unsorted", count(many, "bottle")),
        }
    }

    /// The set of bottles where they are named, and else their number, inverted so that no set equals it.
    fn status_key(&self, bottles: &Vec<Bottle>) -> Option<u64> {
        let unsorted = self.unsorted(bottles);
        Some(if unsorted.count_ones() <= MOST_NAMED { unsorted } else { !u64::from(unsorted.count_ones()) })
    }

    fn export(&self, bottles: &Vec<Bottle>) -> Value {
        json!({"bottles": bottles.iter().map(|bottle| bottle.names(&self.colors)).collect::<Vec<_>>()})
    }

    fn draw(&self, bottles: &Vec<Bottle>, cells: &mut Vec<Cell>) {
        for (index, bottle) in bottles.iter().enumerate() {
            let first = cells.len();
            let cell = |slot: u8| match bottle.layers().get(usize::from(slot)) {
                Some(&color) => Cell::new(Some(color), None, bottle.is_hidden(slot)),
                None => Cell::default(),
            };
            cells.extend((0..bottle.capacity).rev().map(cell));
            if self.mechanics.iter().any(|mechanic| mechanic.closes(self, bottles, index)) {
                cells[first..].iter_mut().for_each(Cell::close);
            }
        }
    }

    fn aim(&self, _: &Vec<Bottle>, step: Move) -> Vec<Mark> {
        let Pour { from, to } = step.into();
        vec![Mark::Panel(from.into()), Mark::Panel(to.into())]
    }

    fn clears(&self, bottles: &Vec<Bottle>, step: Move) -> Vec<Mark> {
        if self.keeps(&[Property::Inert]) {
            return Vec::new();
        }
        let mut after = bottles.clone();
        self.play(&mut after, step);
        (0..bottles.len()).filter(|&at| after[at].emptied > bottles[at].emptied).map(Mark::Panel).collect()
    }
}
