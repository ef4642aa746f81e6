//! What people are told of the board.

use super::cells::{self, Cells, Size};
use super::level::{Aim, Level};
use super::piece::{BATCH, Held};
use super::rules::Board;
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::rules::Rules;
use crate::words::{clip, count};

/// As many as a drawn cell can tell apart.
const MOST_LOOKS: usize = 126;

impl Level {
    /// Each color of a block with several hits, with each number of hits that it can have left. They are drawn as
    /// colors of their own, after the level's and that of placed blocks.
    fn worn_looks(&self) -> Vec<(usize, u8)> {
        let mut looks = Vec::new();
        for (color, &(_, blocks)) in self.colors.iter().enumerate() {
            let most =
                self.hits.iter().filter(|&&(at, _)| cells::has(blocks, at)).map(|&(_, hits)| hits).max();
            looks.extend((2..=most.unwrap_or(1)).map(|hits| (color, hits)));
        }
        looks.truncate(MOST_LOOKS - 1 - self.colors.len());
        looks
    }

    /// A square that holds any of the level's pieces.
    fn tray(&self) -> Size {
        let side = self.pieces().map(|held| held.piece.rows.max(held.piece.columns)).max().unwrap_or(1);
        Size { rows: side, columns: side }
    }

    pub fn staged(&self) -> Stage {
        let panel = |label, frame, size: Size| Panel {
            label,
            ..Panel::new(frame, size.rows.into(), size.columns.into())
        };
        let trays = (0..BATCH).map(|slot| panel(format!("slot {slot}"), Frame::Bare, self.tray()));
        let names =
            |named: &[(String, Cells)]| named.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        let mut stage = Stage {
            panels: [panel(String::new(), Frame::Grid, self.size)].into_iter().chain(trays).collect(),
            colors: [names(&self.colors), vec!["#".into()]].concat(),
            items: names(&self.items),
            notes: self.each_mechanic().map(|mechanic| mechanic.note()).collect(),
            ..Stage::default()
        };
        if !self.hits.is_empty() {
            stage.paints = stage.colors.clone();
            for (color, hits) in self.worn_looks() {
                stage.colors.push(format!("{}{hits}", self.colors[color].0));
                stage.paints.push(self.colors[color].0.clone());
            }
            stage.notes.push("A number on a block counts the clears that it still takes.".into());
        }
        stage
    }

    pub fn progress(&self, board: &Board) -> String {
        let mut parts = Vec::new();
        for goal in &self.goals {
            let done = if goal.aim == Aim::Score {
                board.score
            } else {
                self.done(board, goal).min(goal.wanted.into())
            };
            parts.push(format!("{} {done} of {}", clip(&self.name_of(goal)), goal.wanted));
        }
        if self.wanted(Aim::Score) == 0 {
            parts.push(format!("score {}", board.score));
        }
        if board.combo > 0 && self.settings.has_combos() {
            parts.push(format!("combo {}", board.combo));
        }
        if let Some(limit) = self.settings.move_limit {
            parts.push(format!("{} left", count((limit as usize).saturating_sub(board.played), "move")));
        }
        if !self.any_fits(board, board.batch.iter().flatten()) && !self.is_won(board) {
            parts.push(
                if board.batch.iter().all(Option::is_none) { "no piece is left" } else { "no piece fits" }
                    .into(),
            );
        }
        parts.join(", ")
    }

    pub fn draw_board(&self, board: &Board, drawn: &mut Vec<Cell>) {
        let placed = self.colors.len();
        let worn_looks = self.worn_looks();
        for at in self.size.spots() {
            let square = board.square(at);
            let holder = |named: &[(String, Cells)]| {
                named.iter().position(|&(_, set)| cells::has(set, at)).filter(|_| !square.has_cleared)
            };
            let color = holder(&self.colors).unwrap_or(placed);
            let worn = worn_looks.iter().position(|&look| look == (color, square.spare_hits + 1));
            let look = worn.map_or(color, |worn| placed + 1 + worn) as u8;
            let item = square.landed.or(holder(&self.items).map(|item| item as u8));
            let is_closed = self.forbidder(board, at).is_some();
            let mut cell = Cell::new((square.is_filled && !is_closed).then_some(look), item, false);
            if is_closed {
                cell.close();
            }
            drawn.push(cell);
        }
        let tray = self.tray();
        for held in &board.batch {
            self.draw_tray(held.as_ref(), tray, drawn);
        }
    }

    fn draw_tray(&self, held: Option<&Held>, tray: Size, drawn: &mut Vec<Cell>) {
        let first = drawn.len();
        drawn.extend(tray.spots().map(|_| Cell::default()));
        let Some(Held { piece, cargo }) = held else { return };
        // It stands on the floor, in the middle.
        let (top, left) = (tray.rows - piece.rows, (tray.columns - piece.columns) / 2);
        for own @ (row, column) in piece.spots() {
            let item = cargo.iter().find(|(at, _)| *at == own).and_then(|(_, name)| self.item_named(name));
            drawn[first + usize::from((top + row) * tray.columns + left + column)] =
                Cell::new(Some(self.colors.len() as u8), item.map(|item| item as u8), false);
        }
    }
}
