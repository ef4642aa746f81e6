//! What people are told of the bottles.

use super::bottle::Bottle;
use super::level::{Bottles, Level, Pour};
use super::mechanics::Note;
use super::notation::{self, label};
use super::rules::Fault;
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::rules::{MOST_HELPERS, Refusal};
use crate::sorting::Sorting;
use crate::words::{self, clip};

impl Level {
    /// A bit for each bottle that a win can't leave as it is.
    pub fn unsorted(&self, bottles: &[Bottle]) -> u64 {
        (0..bottles.len()).map(|index| u64::from(!self.is_sorted(bottles, index)) << index).sum()
    }

    pub fn staged(&self, helpers: usize) -> Stage {
        let mut notes: Vec<Note> = self.each_mechanic().flat_map(|mechanic| mechanic.notes(self)).collect();
        notes.order_by_key(|note| note.bottle.map(|(bottle, _)| bottle));
        let note_on =
            |index| notes.iter().find(|note| note.bottle.is_some_and(|(bottle, _)| bottle == index));
        let panel = |(index, bottle): (usize, &Bottle)| Panel {
            label: label(index),
            note: match self.bottles.get(index) {
                Some(original) if !original.locked => note_on(index).and_then(|note| Some(note.bottle?.1)),
                _ if bottle.locked => Some("locked"),
                _ => Some("helper"),
            },
            color: note_on(index).and_then(|note| note.color),
            position: self.positions.get(index).copied(),
            ..Panel::new(Frame::Vessel, bottle.capacity.into(), 1)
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

    /// Into a cell for each slot, top first.
    pub fn paint_bottle(&self, bottles: &Bottles, index: usize, cells: &mut [Cell]) {
        let bottle = &bottles[index];
        for (cell, slot) in cells.iter_mut().rev().zip(0..) {
            let color = bottle.layers().get(usize::from(slot)).copied();
            *cell = Cell::new(color, None, bottle.is_hidden(slot));
        }
        if self.each_mechanic().any(|mechanic| mechanic.closes(self, bottles, index)) {
            cells.iter_mut().for_each(Cell::close);
        }
    }

    pub fn refusal(&self, bottles: &[Bottle], pour: Pour, fault: Fault) -> Refusal {
        let (from, to) = (usize::from(pour.from), usize::from(pour.to));
        let top = |bottle: usize| clip(bottles[bottle].names(&self.colors).pop().unwrap_or_default());
        let is_helper =
            |bottle: u8| self.helper_indexes().take(MOST_HELPERS).any(|it| it == usize::from(bottle));
        let is_help = match fault {
            Fault::NoSuchBottle(bottle) => is_helper(bottle),
            Fault::Locked(_) => true,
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
            Fault::Locked(bottle) => format!("{} is locked", label(bottle.into())),
            Fault::Mechanic(bottle, what) => format!("{} {what}", label(bottle.into())),
        };
        Refusal { is_help, reason: format!(", {}: {why}", notation::write(pour)) }
    }
}
