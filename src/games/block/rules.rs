//! The plain rules, written to be read. They go cell by cell, and share no bit trick with the solver that they judge.

use std::borrow::Cow;

use super::cells::{self, Cells, Line, MOST_SIDE, Spot};
use super::draw;
use super::level::{Aim, Goal, Level, Placement};
use super::piece::{BATCH, Held, Piece};
use crate::rules::{Move, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square {
    pub is_filled: bool,
    /// Until then it still has its item and its starting color.
    pub has_cleared: bool,
    /// The clears that its block will outlast.
    pub spare_hits: u8,
    /// The item that came with its block.
    pub landed: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub squares: [[Square; MOST_SIDE as usize]; MOST_SIDE as usize],
    pub batch: [Option<Held>; BATCH],
    pub played: usize,
    /// The pieces drawn so far, those that were dealt again included.
    pub drawn: usize,
    /// How many of each of the level's items.
    pub collected: Vec<u32>,
    pub lines: u32,
    pub score: u64,
    pub combo: u64,
    moves_since_clear: u32,
    /// A word of its own for each of the level's mechanics.
    memory: Vec<u64>,
}

/// Why a placement is illegal.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    AlreadyPlayed,
    OffTheBoard,
    Overlaps(Spot),
    /// With words for what is on the cell.
    Mechanic(Spot, &'static str),
}

/// The cells that a piece covers with the top left of its bounding box on a cell.
pub fn covered(piece: Piece, (top, left): Spot) -> impl Iterator<Item = Spot> + Clone {
    piece.spots().map(move |(row, column)| (top + row, left + column))
}

fn is_through(line: Line, (row, column): Spot) -> bool {
    line == Line::Row(row) || line == Line::Column(column)
}

impl Board {
    pub fn square(&self, (row, column): Spot) -> Square {
        self.squares[usize::from(row)][usize::from(column)]
    }

    pub fn square_mut(&mut self, (row, column): Spot) -> &mut Square {
        &mut self.squares[usize::from(row)][usize::from(column)]
    }
}

impl Level {
    /// Some of the squares, in the form that the solver works on.
    pub fn mask(&self, board: &Board, is_wanted: impl Fn(Square) -> bool) -> Cells {
        self.size.spots().filter(|&at| is_wanted(board.square(at))).map(cells::cell).sum()
    }

    /// How much of a goal is done, which may be more than it wants.
    pub fn done(&self, board: &Board, goal: &Goal) -> u64 {
        match goal.aim {
            Aim::Collect(item) => board.collected[item].into(),
            Aim::Clear(_) => {
                cells::spots(self.targets(goal)).filter(|&at| board.square(at).has_cleared).count() as u64
            }
            Aim::Lines => board.lines.into(),
            Aim::Score => board.score,
        }
    }

    pub fn missing(&self, board: &Board, goal: &Goal) -> u32 {
        u64::from(goal.wanted).saturating_sub(self.done(board, goal)) as u32
    }

    /// What is on a cell that a mechanic lets no piece cover.
    pub fn forbidder(&self, board: &Board, at: Spot) -> Option<&'static str> {
        self.each_mechanic().zip(&board.memory).find_map(|(mechanic, &memory)| mechanic.forbids(at, memory))
    }

    fn fit_at(&self, board: &Board, piece: Piece, (row, column): Spot) -> Result<(), Fault> {
        if row + piece.rows > self.size.rows || column + piece.columns > self.size.columns {
            return Err(Fault::OffTheBoard);
        }
        for at in covered(piece, (row, column)) {
            if let Some(what) = self.forbidder(board, at) {
                return Err(Fault::Mechanic(at, what));
            } else if board.square(at).is_filled {
                return Err(Fault::Overlaps(at));
            }
        }
        Ok(())
    }

    /// The piece that a move plays, as it lands.
    pub fn piece_of<'b>(&self, board: &'b Board, at: Placement) -> Option<Cow<'b, Held>> {
        Some(self.played_as(board.batch[usize::from(at.slot)].as_ref()?, at.way))
    }

    pub fn fit(&self, board: &Board, at: Placement) -> Result<(), Fault> {
        self.fit_at(board, self.piece_of(board, at).ok_or(Fault::AlreadyPlayed)?.piece, (at.row, at.column))
    }

    pub fn any_fits<'a>(&self, board: &Board, pieces: impl IntoIterator<Item = &'a Held>) -> bool {
        let ways = |held| (0..self.number_of_ways()).map(move |way| self.played_as(held, way).piece);
        pieces
            .into_iter()
            .flat_map(ways)
            .any(|piece| self.size.spots().any(|at| self.fit_at(board, piece, at).is_ok()))
    }

    fn settle(&self, board: &mut Board) {
        for (index, mechanic) in self.each_mechanic().enumerate() {
            let mut memory = board.memory[index];
            mechanic.settle(board, &mut memory);
            board.memory[index] = memory;
        }
    }

    /// The lines through some cells that are full once those are filled.
    pub fn completed_lines(&self, board: &Board, placed: impl Iterator<Item = Spot> + Clone) -> Vec<Line> {
        let is_filled = |at: Spot| board.square(at).is_filled || placed.clone().any(|own| own == at);
        let is_completed = |&line: &Line| {
            placed.clone().any(|at| is_through(line, at)) && self.size.along(line).all(is_filled)
        };
        self.size.lines().filter(is_completed).collect()
    }

    /// Clears together the full lines through the cells just placed, and returns how many there were.
    fn clear_lines(&self, board: &mut Board, placed: impl Iterator<Item = Spot> + Clone) -> u32 {
        let lines = self.completed_lines(board, placed);
        if !lines.is_empty() {
            for at in self.size.spots().filter(|&at| lines.iter().any(|&line| is_through(line, at))) {
                self.hit(board, at);
            }
        }
        lines.len() as u32
    }

    fn hit(&self, board: &mut Board, at: Spot) {
        let square = board.square(at);
        if square.spare_hits > 0 {
            board.square_mut(at).spare_hits -= 1;
            return;
        }
        let own =
            self.items.iter().position(|&(_, cells)| cells::has(cells, at)).filter(|_| !square.has_cleared);
        for item in own.into_iter().chain(square.landed.map(usize::from)) {
            board.collected[item] += 1;
        }
        *board.square_mut(at) = Square { has_cleared: true, ..Square::default() };
    }

    fn add_score(&self, board: &mut Board, cells: u64, lines: u32) {
        board.score += cells * u64::from(self.settings.cell_points);
        if lines == 0 {
            board.moves_since_clear += 1;
            if board.moves_since_clear >= self.settings.combo_moves {
                board.combo = 0;
            }
            return;
        }
        board.moves_since_clear = 0;
        board.combo += 1;
        board.lines += lines;
        board.score += self.settings.points(lines, board.combo);
    }

    fn deal_batch(&self, board: &mut Board) {
        if let Some(listed) = self.batches.get(board.played.div_ceil(BATCH)) {
            board.batch = std::array::from_fn(|slot| listed.get(slot).cloned());
            return;
        }
        while !self.catalog().is_empty() {
            board.batch = std::array::from_fn(|slot| Some(self.drawn(board, board.drawn + slot)));
            board.drawn += BATCH;
            let is_unfair = self.settings.is_fair && !self.any_fits(board, board.batch.iter().flatten());
            if !is_unfair || !self.any_fits(board, self.catalog()) {
                return;
            }
        }
    }

    fn drawn(&self, board: &Board, number: usize) -> Held {
        let mut held = self.catalog()[draw::pick(self.seed, number, self.catalog().len())].clone();
        if self.settings.carry > 0.0 && held.cargo.is_empty() {
            let mut kinds = self.carried_kinds();
            kinds.retain(|&item| board.collected[item] < self.wanted(Aim::Collect(item)));
            let size = held.piece.size() as usize;
            if let Some((kind, cell)) =
                draw::carried(self.seed, number, self.settings.carry, kinds.len(), size)
            {
                let name = self.items[kinds[kind]].0.as_str();
                held.cargo.extend(held.piece.spots().nth(cell).map(|at| (at, name.into())));
            }
        }
        held
    }
}

impl Rules for Level {
    type Position = Board;

    fn start(&self) -> Board {
        let mut board = Board {
            collected: vec![0; self.items.len()],
            memory: vec![0; self.mechanics.len()],
            ..Board::default()
        };
        for at in cells::spots(self.board()) {
            board.square_mut(at).is_filled = true;
        }
        for &(at, hits) in &self.hits {
            board.square_mut(at).spare_hits = hits - 1;
        }
        self.settle(&mut board);
        self.deal_batch(&mut board);
        board
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = Vec::new();
        for (slot, held) in (0..).zip(&board.batch).filter_map(|(slot, held)| Some((slot, held.as_ref()?))) {
            for way in 0..self.number_of_ways() {
                let piece = self.played_as(held, way).piece;
                let fitting = self.size.spots().filter(|&at| self.fit_at(board, piece, at).is_ok());
                moves.extend(fitting.map(|(row, column)| Move::from(Placement { slot, row, column, way })));
            }
        }
        moves
    }

    fn play(&self, board: &mut Board, step: Move) {
        let Placement { slot, row: top, column: left, way } = step.into();
        let Some(held) = board.batch[usize::from(slot)].take() else { return };
        let held = self.played_as(&held, way);
        let placed = covered(held.piece, (top, left));
        for at in placed.clone() {
            board.square_mut(at).is_filled = true;
        }
        for ((row, column), name) in &held.cargo {
            board.square_mut((top + row, left + column)).landed =
                self.item_named(name).map(|item| item as u8);
        }
        let lines = self.clear_lines(board, placed);
        self.add_score(board, held.piece.size().into(), lines);
        board.played += 1;
        self.settle(board);
        if board.batch.iter().all(Option::is_none) {
            self.deal_batch(board);
        }
    }

    fn is_won(&self, board: &Board) -> bool {
        self.goals.iter().all(|goal| self.missing(board, goal) == 0)
            && self.each_mechanic().zip(&board.memory).all(|(mechanic, &memory)| mechanic.allows_win(memory))
    }

    fn estimate(&self, board: &Board) -> u32 {
        self.goals.iter().fold(0, |sum, goal| self.missing(board, goal).saturating_add(sum))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::testing::level;
    use super::*;
    use crate::puzzle::Position;
    use crate::rules::Table;

    fn place(table: &mut Table<Level>, slot: u8, row: u8, column: u8) -> Result<(), String> {
        table.play(Placement { slot, row, column, way: 0 }.into()).map_err(|refusal| refusal.reason)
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
            (level.mask(&table.position, |square| square.is_filled), table.position.score, table.is_won()),
            (cells::cell((7, 7)), 21, true)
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
    fn a_block_with_two_hits_gives_its_item_with_the_second() {
        let hits: Vec<_> = (1..4).map(|at| json!({"row": at, "col": 0, "hits": 2})).collect();
        let level = level(&json!({
            "board": [".rrr", "r...", "r...", "r..."], "hits": hits, "items": [{"item": "x", "row": 1, "col": 0}],
            "objective": {"collect": {"x": 1}}, "batches": [["#", "#", "#"]],
        }));
        let mut table = Table::new(&level, 0);
        place(&mut table, 0, 0, 0).unwrap();
        assert_eq!(
            (table.position.lines, table.position.square((1, 0)).is_filled, table.is_won()),
            (2, true, false)
        );
        place(&mut table, 1, 3, 3).unwrap();
        place(&mut table, 2, 0, 0).unwrap();
        assert_eq!((table.position.lines, table.is_won()), (3, true));
    }

    #[test]
    fn an_item_lands_with_its_piece_beside_one_that_lies_there() {
        let piece = json!({"shape": "../.#", "items": [{"item": "x", "row": 1, "col": 1}]});
        let level = level(&json!({
            "board": [".rrr", "....", "....", "...."], "items": [{"item": "x", "row": 0, "col": 0}],
            "objective": {"collect": {"x": 2}}, "batches": [[piece, "#", "#"]],
        }));
        let mut table = Table::new(&level, 0);
        place(&mut table, 0, 0, 0).unwrap();
        assert!(table.is_won());
    }

    #[test]
    fn a_fair_draw_always_has_a_piece_that_fits_if_the_catalog_has_one() {
        let board = ["r.r.", ".r.r", "r.r.", ".r.r"];
        let stuck = |catalog: &[&str], fair: bool| {
            let start = |seed: u64| {
                level(
                    &json!({"board": board, "objective": {"lines": 1}, "catalog": catalog, "fair": fair, "seed": seed}),
                )
            };
            (0..50).map(start).filter(|level| level.moves(&level.start()).is_empty()).count()
        };
        assert!(stuck(&["##", "##", "###", "#"], false) > 10);
        assert_eq!(stuck(&["##", "##", "###", "#"], true), 0);
        assert_eq!(stuck(&["##"], true), 50);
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
