//! The plain rules, written to be read. They go cell by cell, and share no bit trick with the solver that they judge.

use super::fast;
use super::grid::{self, SIDE};
use super::level::{Goal, Level, Placement};
use super::piece::{BATCH, Piece};
use crate::game::search::Solve;
use crate::game::{Move, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square {
    pub is_filled: bool,
    /// Until then it still has its item and its starting color.
    pub has_cleared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub squares: [[Square; SIDE as usize]; SIDE as usize],
    pub batch: [Option<Piece>; BATCH],
    pub played: usize,
    pub score: u64,
    pub combo: u64,
    moves_since_clear: u32,
}

/// Why a placement is illegal.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    AlreadyPlayed,
    OffTheBoard,
    Overlaps { row: u8, column: u8 },
}

/// Every row and column, top row first.
pub fn cells() -> impl Iterator<Item = (u8, u8)> {
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)))
}

fn has(set: u64, (row, column): (u8, u8)) -> bool {
    set & grid::cell(row, column) != 0
}

/// The cells that a piece covers with the top left of its bounding box at a placement.
fn covered(piece: Piece, at: Placement) -> impl Iterator<Item = (u8, u8)> {
    let own = (0..piece.rows).flat_map(move |row| (0..piece.columns).map(move |column| (row, column)));
    own.filter(move |&cell| has(piece.cells, cell))
        .map(move |(row, column)| (at.row + row, at.column + column))
}

impl Board {
    pub fn square(&self, (row, column): (u8, u8)) -> Square {
        self.squares[usize::from(row)][usize::from(column)]
    }

    fn square_mut(&mut self, (row, column): (u8, u8)) -> &mut Square {
        &mut self.squares[usize::from(row)][usize::from(column)]
    }

    /// Some of the squares, in the form that the solver works on.
    pub fn mask(&self, is_wanted: impl Fn(Square) -> bool) -> u64 {
        cells()
            .filter(|&cell| is_wanted(self.square(cell)))
            .map(|(row, column)| grid::cell(row, column))
            .sum()
    }

    /// How many more of a goal's cells must clear.
    pub fn missing(&self, goal: &Goal) -> u32 {
        let left = cells().filter(|&cell| has(goal.cells, cell) && !self.square(cell).has_cleared).count();
        (left as u32).saturating_sub(goal.spare)
    }

    /// The piece that a placement would play.
    pub fn fit(&self, at: Placement) -> Result<Piece, Fault> {
        let piece = self.batch[usize::from(at.slot)].ok_or(Fault::AlreadyPlayed)?;
        if at.row + piece.rows > SIDE || at.column + piece.columns > SIDE {
            return Err(Fault::OffTheBoard);
        }
        match covered(piece, at).find(|&cell| self.square(cell).is_filled) {
            Some((row, column)) => Err(Fault::Overlaps { row, column }),
            None => Ok(piece),
        }
    }

    /// Clears the full rows and columns together, and returns how many there were.
    fn clear_lines(&mut self) -> u64 {
        let before = *self;
        let mut lines = 0;
        for line in 0..SIDE {
            let row: [(u8, u8); SIDE as usize] = std::array::from_fn(|along| (line, along as u8));
            let column = row.map(|(line, along)| (along, line));
            for cells in [row, column] {
                if cells.iter().all(|&cell| before.square(cell).is_filled) {
                    lines += 1;
                    for cell in cells {
                        *self.square_mut(cell) = Square { is_filled: false, has_cleared: true };
                    }
                }
            }
        }
        lines
    }
}

impl Level {
    fn add_score(&self, board: &mut Board, cells: u64, lines: u64) {
        let rules = &self.settings;
        board.score += cells * u64::from(rules.cell_points);
        if lines == 0 {
            board.moves_since_clear += 1;
            if board.moves_since_clear >= rules.combo_moves {
                board.combo = 0;
            }
            return;
        }
        board.moves_since_clear = 0;
        board.combo += 1;
        let bonus = if lines == 1 { 1 } else { lines * (lines - 1) };
        board.score += board.combo * bonus * u64::from(rules.line_points);
    }
}

impl Rules for Level {
    type Position = Board;

    fn start(&self) -> Board {
        let batch = self.batch(0).map(Some);
        let mut board =
            Board { squares: Default::default(), batch, played: 0, score: 0, combo: 0, moves_since_clear: 0 };
        for cell in cells() {
            board.square_mut(cell).is_filled = self.colors.iter().any(|&(_, blocks)| has(blocks, cell));
        }
        board
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let placements = (0..BATCH as u8)
            .flat_map(|slot| cells().map(move |(row, column)| Placement { slot, row, column }));
        placements.filter(|&at| board.fit(at).is_ok()).map(Move::from).collect()
    }

    fn play(&self, board: &mut Board, step: Move) {
        let at = Placement::from(step);
        let Some(piece) = board.batch[usize::from(at.slot)].take() else { return };
        for cell in covered(piece, at) {
            board.square_mut(cell).is_filled = true;
        }
        let lines = board.clear_lines();
        self.add_score(board, piece.size().into(), lines);
        board.played += 1;
        if board.batch == [None; BATCH] {
            board.batch = self.batch(board.played / BATCH).map(Some);
        }
    }

    fn is_won(&self, board: &Board) -> bool {
        self.goals.iter().all(|(_, goal)| board.missing(goal) == 0)
    }

    fn estimate(&self, board: &Board) -> u32 {
        self.goals.iter().map(|(_, goal)| board.missing(goal)).sum()
    }

    fn solve_fast(&self, max_nodes: u64) -> Option<Solve> {
        Some(fast::solve(self, max_nodes))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::testing::level;
    use super::*;
    use crate::game::Position;
    use crate::game::engine::Table;

    fn place(table: &mut Table<Level>, slot: u8, row: u8, column: u8) -> Result<(), String> {
        table.play(Placement { slot, row, column }.into()).map_err(|refusal| refusal.reason)
    }

    fn dots(board: [&str; 8]) -> Level {
        level(&json!({"board": board, "objective": {"clear": "r"}, "batches": vec![["#"; 3]; 4]}))
    }

    #[test]
    fn crossing_lines_clear_together_and_score_as_two() {
        let column = "r.......";
        let level = dots([".rrrrrrr", column, column, column, column, column, column, "r......b"]);
        let mut table = Table::new(&level, 0);
        place(&mut table, 1, 0, 0).unwrap();
        assert_eq!(
            (table.position.mask(|square| square.is_filled), table.position.score, table.is_won()),
            (grid::cell(7, 7), 21, true)
        );
    }

    #[test]
    fn a_combo_outlasts_two_quiet_moves_but_not_three() {
        let (nearly, empty) = (".rrrrrrr", "........");
        let level = dots([nearly, nearly, nearly, empty, empty, empty, empty, empty]);
        let mut table = Table::new(&level, 0);
        let cells = [(0, 0), (7, 1), (7, 2), (1, 0), (7, 3), (7, 4), (7, 5), (2, 0)];
        let scores = (0..).zip(cells).map(|(turn, (row, column))| {
            place(&mut table, turn % 3, row, column).unwrap();
            table.position.score
        });
        assert_eq!(scores.collect::<Vec<_>>(), [11, 12, 13, 34, 35, 36, 37, 48]);
    }

    #[test]
    fn refusals_name_the_cause() {
        let mut board = ["........"; 8];
        board[4] = ".....r..";
        let level =
            level(&json!({"board": board, "objective": {"clear": "r"}, "batches": [["#", "#/#", "###"]]}));
        let mut table = Table::new(&level, 0);
        place(&mut table, 0, 0, 0).unwrap();
        assert_eq!(
            place(&mut table, 1, 3, 5).unwrap_err(),
            ": slot 1 at row 3, column 5 overlaps row 4, column 5"
        );
        assert!(place(&mut table, 2, 1, 6).unwrap_err().ends_with("runs off the board"));
        assert!(place(&mut table, 0, 1, 1).unwrap_err().ends_with("played already"));
    }
}
