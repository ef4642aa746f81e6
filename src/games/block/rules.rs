//! The plain rules, written to be read. Every solution is replayed here before it is reported.

use super::grid::{self, SIDE};
use super::level::{Level, Placement};
use super::piece::{BATCH, Piece};
use crate::game::replay::Refusal;
use crate::game::stage::Cell;
use crate::game::{Move, Position};
use crate::words::{clip, count};

#[derive(Clone, Copy)]
pub struct Table<'a> {
    level: &'a Level,
    pub board: u64,
    /// The cells that have never cleared, and so still have their item and their starting color.
    pub uncleared: u64,
    pub batch: [Option<Piece>; BATCH],
    pub played: usize,
    pub score: u64,
    combo: u64,
    moves_since_clear: u32,
}

impl<'a> Table<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (board, batch) = (level.board(), level.batch(0).map(Some));
        Table {
            level,
            board,
            uncleared: u64::MAX,
            batch,
            played: 0,
            score: 0,
            combo: 0,
            moves_since_clear: 0,
        }
    }

    /// The cells that a placement would cover, or what is wrong with it.
    fn cover(&self, Placement { slot, row, column }: Placement) -> Result<u64, String> {
        let piece = self.batch[usize::from(slot)].ok_or("names a piece that has been played already")?;
        if row + piece.rows > SIDE || column + piece.columns > SIDE {
            return Err("runs off the board".into());
        }
        let cells = piece.cells << (row * SIDE + column);
        if cells & self.board != 0 {
            let (row, column) = grid::first_cell(cells & self.board);
            return Err(format!("overlaps row {row}, column {column}"));
        }
        Ok(cells)
    }

    fn add_score(&mut self, cells: u64, lines: u64) {
        let rules = &self.level.settings;
        self.moves_since_clear = if lines > 0 { 0 } else { self.moves_since_clear + 1 };
        if lines > 0 {
            self.combo += 1;
        } else if self.moves_since_clear >= rules.combo_moves {
            self.combo = 0;
        }
        let bonus = if lines == 1 { 1 } else { lines * lines.saturating_sub(1) };
        self.score +=
            cells * u64::from(rules.cell_points) + self.combo * bonus * u64::from(rules.line_points);
    }

    fn is_stuck(&self) -> bool {
        self.batch.iter().flatten().all(|piece| piece.anchors(self.board) == 0)
    }
}

impl Position for Table<'_> {
    fn play(&mut self, step: Move) -> Result<(), Refusal> {
        let placement = Placement::from(step);
        let cells =
            self.cover(placement).map_err(|fault| Refusal::illegal(format!(": {placement} {fault}")))?;
        let lines = grid::full_lines(self.board | cells);
        self.board = (self.board | cells) & !grid::cells_of(lines);
        self.uncleared &= !grid::cells_of(lines);
        self.add_score(cells.count_ones().into(), lines.count_ones().into());
        self.played += 1;
        self.batch[usize::from(placement.slot)] = None;
        if self.batch == [None; BATCH] {
            self.batch = self.level.batch(self.played / BATCH).map(Some);
        }
        Ok(())
    }

    fn is_won(&self) -> bool {
        self.level.goals.iter().all(|(_, goal)| goal.missing(self.uncleared) == 0)
    }

    fn status(&self) -> String {
        let progress = self.level.goals.iter().map(|(name, goal)| {
            let wanted = goal.missing(u64::MAX);
            format!("{} {} of {wanted}", clip(name), wanted - goal.missing(self.uncleared))
        });
        let mut parts: Vec<String> = progress.collect();
        parts.push(format!("score {}", self.score));
        parts.extend((self.combo > 0).then(|| format!("combo {}", self.combo)));
        let limit = self.level.settings.move_limit;
        parts
            .extend(limit.map(|limit| {
                format!("{} left", count((limit as usize).saturating_sub(self.played), "move"))
            }));
        parts.extend((self.is_stuck() && !self.is_won()).then(|| "no piece fits".into()));
        parts.join(", ")
    }

    fn export(&self) -> serde_json::Value {
        let board = grid::rows_of(SIDE, SIDE, |cell| grid::sign(self.board & cell));
        serde_json::json!({"board": board, "batch": self.batch.map(|piece| piece.map(Piece::text)), "score": self.score})
    }

    fn draw(&self, cells: &mut Vec<Cell>) {
        let placed = self.level.colors.len() as u8;
        let holder = |named: &[(String, u64)], cell: u64| {
            named.iter().position(|(_, cells)| cells & self.uncleared & cell != 0).map(|index| index as u8)
        };
        cells.extend((0..64).map(|index| 1 << index).map(|cell: u64| {
            let color = (self.board & cell != 0).then(|| holder(&self.level.colors, cell).unwrap_or(placed));
            Cell::new(color, holder(&self.level.items, cell), false)
        }));
        let side = tray_side(self.level);
        let standing =
            |piece: Piece| piece.cells << ((side - piece.rows) * SIDE + (side - piece.columns) / 2);
        for shape in self.batch.map(|piece| piece.map_or(0, standing)) {
            let tray = (0..side).flat_map(|row| (0..side).map(move |column| grid::cell(row, column)));
            cells.extend(tray.map(|cell| Cell::new((shape & cell != 0).then_some(placed), None, false)));
        }
    }
}

/// The side of a square that holds any of the level's pieces.
pub fn tray_side(level: &Level) -> u8 {
    let pieces = level.batches.iter().flatten().chain(level.catalog());
    pieces.map(|piece| piece.rows.max(piece.columns)).max().unwrap_or(SIDE)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::testing::level;
    use super::*;

    fn place(table: &mut Table, slot: u8, row: u8, column: u8) -> Result<(), String> {
        table.play(Placement { slot, row, column }.into()).map_err(|refusal| refusal.reason)
    }

    fn dots(board: [&str; 8]) -> Level {
        level(&json!({"board": board, "objective": {"clear": "r"}, "batches": vec![["#"; 3]; 4]}))
    }

    #[test]
    fn crossing_lines_clear_together_and_score_as_two() {
        let column = "r.......";
        let level = dots([".rrrrrrr", column, column, column, column, column, column, "r......b"]);
        let mut table = Table::new(&level);
        place(&mut table, 1, 0, 0).unwrap();
        assert_eq!((table.board, table.score, table.is_won()), (grid::cell(7, 7), 21, true));
    }

    #[test]
    fn a_combo_outlasts_two_quiet_moves_but_not_three() {
        let (nearly, empty) = (".rrrrrrr", "........");
        let level = dots([nearly, nearly, nearly, empty, empty, empty, empty, empty]);
        let mut table = Table::new(&level);
        let cells = [(0, 0), (7, 1), (7, 2), (1, 0), (7, 3), (7, 4), (7, 5), (2, 0)];
        let scores = (0..).zip(cells).map(|(turn, (row, column))| {
            place(&mut table, turn % 3, row, column).unwrap();
            table.score
        });
        assert_eq!(scores.collect::<Vec<_>>(), [11, 12, 13, 34, 35, 36, 37, 48]);
    }

    #[test]
    fn refusals_name_the_cause() {
        let mut board = ["........"; 8];
        board[4] = ".....r..";
        let level =
            level(&json!({"board": board, "objective": {"clear": "r"}, "batches": [["#", "#/#", "###"]]}));
        let mut table = Table::new(&level);
        place(&mut table, 0, 0, 0).unwrap();
        assert_eq!(
            place(&mut table, 1, 3, 5).unwrap_err(),
            ": slot 1 at row 3, column 5 overlaps row 4, column 5"
        );
        assert!(place(&mut table, 2, 1, 6).unwrap_err().ends_with("runs off the board"));
        assert!(place(&mut table, 0, 1, 1).unwrap_err().ends_with("played already"));
    }
}
