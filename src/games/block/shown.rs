//! What people and other engines are told of the board.

use serde_json::{Value, json};

use super::grid::{self, SIDE};
use super::level::{Level, Placement};
use super::piece::{BATCH, Piece};
use super::rules::{Board, Fault, cells};
use crate::game::engine::Shown;
use crate::game::replay::Refusal;
use crate::game::stage::Cell;
use crate::game::{Move, Rules};
use crate::words::{clip, count};

impl Shown for Level {
    fn check(&self, board: &Board, step: Move) -> Result<(), Refusal> {
        let placement = Placement::from(step);
        let why = match board.fit(placement) {
            Ok(_) => return Ok(()),
            Err(Fault::AlreadyPlayed) => "names a piece that has been played already".into(),
            Err(Fault::OffTheBoard) => "runs off the board".into(),
            Err(Fault::Overlaps { row, column }) => format!("overlaps row {row}, column {column}"),
        };
        Err(Refusal::illegal(format!(": {placement} {why}")))
    }

    fn status(&self, board: &Board) -> String {
        let mut parts = Vec::new();
        for (name, goal) in &self.goals {
            let wanted = goal.missing(u64::MAX);
            parts.push(format!("{} {} of {wanted}", clip(name), wanted - board.missing(goal)));
        }
        parts.push(format!("score {}", board.score));
        if board.combo > 0 {
            parts.push(format!("combo {}", board.combo));
        }
        if let Some(limit) = self.settings.move_limit {
            parts.push(format!("{} left", count((limit as usize).saturating_sub(board.played), "move")));
        }
        let fits = |slot| cells().any(|(row, column)| board.fit(Placement { slot, row, column }).is_ok());
        if !(0..BATCH as u8).any(fits) && !self.is_won(board) {
            parts.push("no piece fits".into());
        }
        parts.join(", ")
    }

    fn export(&self, board: &Board) -> Value {
        let filled = board.mask(|square| square.is_filled);
        let rows = grid::rows_of(SIDE, SIDE, |cell| grid::sign(filled & cell));
        json!({"board": rows, "batch": board.batch.map(|piece| piece.map(Piece::text)), "score": board.score})
    }

    fn draw(&self, board: &Board, drawn: &mut Vec<Cell>) {
        // The color after the level's own is that of every placed block.
        let placed = self.colors.len() as u8;
        for (row, column) in cells() {
            let square = board.square((row, column));
            let holder = |named: &[(String, u64)]| {
                let index = named.iter().position(|(_, set)| set & grid::cell(row, column) != 0);
                index.filter(|_| !square.has_cleared).map(|index| index as u8)
            };
            let color = square.is_filled.then(|| holder(&self.colors).unwrap_or(placed));
            drawn.push(Cell::new(color, holder(&self.items), false));
        }
        let side = tray_side(self);
        let standing =
            |piece: Piece| piece.cells << ((side - piece.rows) * SIDE + (side - piece.columns) / 2);
        for shape in board.batch.map(|piece| piece.map_or(0, standing)) {
            let tray = (0..side).flat_map(|row| (0..side).map(move |column| grid::cell(row, column)));
            drawn.extend(tray.map(|cell| Cell::new((shape & cell != 0).then_some(placed), None, false)));
        }
    }
}

/// The side of a square that holds any of the level's pieces.
pub fn tray_side(level: &Level) -> u8 {
    let pieces = level.batches.iter().flatten().chain(level.catalog());
    pieces.map(|piece| piece.rows.max(piece.columns)).max().unwrap_or(SIDE)
}
