//! A stage with its cells: a position, or a level as it is written, valid or not.

pub mod stage;

use crate::finding::{Area, Mark};
use stage::{Cell, Stage};

/// A position, or a level as it is written.
#[derive(PartialEq)]
pub struct Picture {
    /// Its panels and colors.
    pub stage: Stage,
    /// Of each panel in turn, top row first.
    pub cells: Vec<Cell>,
}

impl Picture {
    /// Marks that lie outside the picture are left out.
    pub(crate) fn areas<'m>(&self, marks: impl IntoIterator<Item = &'m Mark>) -> Vec<Area> {
        let named = |names: &[String], index: Option<u8>, name: &str| {
            index.is_some_and(|index| names[usize::from(index)] == name)
        };
        let mut areas = Vec::new();
        for mark in marks {
            match mark {
                Mark::Panel(panel) => areas.extend(self.stage.whole(*panel)),
                Mark::Area(area) => areas.push(*area),
                Mark::Color(name) => {
                    areas.extend(self.cells_where(|cell| named(&self.stage.colors, cell.color(), name)));
                }
                Mark::Item(name) => {
                    areas.extend(self.cells_where(|cell| named(&self.stage.items, cell.item(), name)));
                }
            }
        }
        areas.retain(|area| {
            self.stage.whole(area.panel).is_some_and(|whole| whole.holds(area.panel, area.top, area.left))
        });
        areas
    }

    fn cells_where(&self, is_wanted: impl Fn(Cell) -> bool) -> impl Iterator<Item = Area> {
        let places = self.stage.panels.iter().enumerate().flat_map(|(index, panel)| {
            (0..panel.rows * panel.columns)
                .map(move |at| Area::cell(index, at / panel.columns, at % panel.columns))
        });
        places.zip(&self.cells).filter(move |&(_, &cell)| is_wanted(cell)).map(|(area, _)| area)
    }
}

/// The index of a name in a stage's list, which gains it if it is new. Past what a cell can hold, all share the last.
pub fn index_in(names: &mut Vec<String>, name: &str) -> u8 {
    const MOST_NAMES: usize = 126;
    let known = names.iter().position(|known| known == name);
    if known.is_none() && names.len() < MOST_NAMES {
        names.push(name.into());
    }
    known.unwrap_or(names.len() - 1) as u8
}
