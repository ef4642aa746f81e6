//! Sokoban: push every box onto a goal. A move is one push, and walking is free.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use levelaudit::interface::{Area, Mark};
use levelaudit::{Brief, Draft, Field, Game, Move, Rules, Type};
use serde_json::{Value, json};

const LONGEST_SIDE: usize = 64;
const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];

#[derive(serde::Deserialize)]
pub struct Setup {
    rows: Vec<String>,
}

/// Cells count row by row, in a grid with a ring of wall around it so that no step leaves it.
pub struct Sokoban {
    width: usize,
    tiles: Vec<char>,
    /// For each goal, the pushes that take a box there from each cell, were it the only box.
    pushes: Vec<Vec<Option<u32>>>,
}

#[derive(Clone, Eq)]
pub struct Position {
    /// In order.
    boxes: Vec<usize>,
    /// The first cell that the player can walk to.
    corner: usize,
    /// Only for drawing. Walking is free, so positions that differ in this alone are equal.
    player: usize,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.boxes == other.boxes && self.corner == other.corner
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.boxes, self.corner).hash(hasher);
    }
}

impl Sokoban {
    fn cells_with(&self, tiles: &str) -> Vec<usize> {
        (0..self.tiles.len()).filter(|&cell| tiles.contains(self.tiles[cell])).collect()
    }

    fn is_floor(&self, cell: usize) -> bool {
        !matches!(self.tiles[cell], '#' | 'X')
    }

    /// In the order of `DIRECTIONS`, where `direction ^ 1` is the opposite one.
    fn neighbors(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell + self.width, cell - 1, cell + 1]
    }

    fn reachable(&self, boxes: &[usize], from: usize) -> Vec<bool> {
        let mut reached = vec![false; self.tiles.len()];
        let mut waiting = vec![from];
        while let Some(cell) = waiting.pop() {
            if !reached[cell] && self.is_floor(cell) && !boxes.contains(&cell) {
                reached[cell] = true;
                waiting.extend(self.neighbors(cell));
            }
        }
        reached
    }

    fn position(&self, mut boxes: Vec<usize>, player: usize) -> Position {
        boxes.sort_unstable();
        let first = self.reachable(&boxes, player).iter().position(|&reached| reached);
        Position { boxes, corner: first.unwrap_or(player), player }
    }

    fn is_goal(&self, cell: usize) -> bool {
        ".*+".contains(self.tiles[cell])
    }

    /// Pulls a box away from a goal. A pull needs floor for the box and, beyond it, for the player.
    fn pushes_to(&self, goal: usize) -> Vec<Option<u32>> {
        let mut table = vec![None; self.tiles.len()];
        let mut waiting = VecDeque::from([(goal, 0)]);
        while let Some((cell, pushes)) = waiting.pop_front() {
            if table[cell].is_some() {
                continue;
            }
            table[cell] = Some(pushes);
            for (direction, next) in self.neighbors(cell).into_iter().enumerate() {
                if self.is_floor(next) && self.is_floor(self.neighbors(next)[direction]) {
                    waiting.push_back((next, pushes + 1));
                }
            }
        }
        table
    }

    /// Whether it is part of a square of boxes and walls, out of which no box ever moves.
    fn is_frozen(&self, boxes: &[usize], cell: usize) -> bool {
        let is_solid = |at: usize| !self.is_floor(at) || boxes.contains(&at);
        let [up, down, left, right] = self.neighbors(cell);
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        corners.into_iter().any(|(a, b)| is_solid(a) && is_solid(b) && is_solid(a + b - cell))
    }

    /// The pushes that take each box to its nearest goal, and those that bring each goal its nearest box.
    fn distances(&self, boxes: &[usize]) -> Option<(u32, u32)> {
        if boxes.iter().any(|&cell| !self.is_goal(cell) && self.is_frozen(boxes, cell)) {
            return None;
        }
        let of_box = |&cell: &usize| self.pushes.iter().filter_map(|to_goal| to_goal[cell]).min();
        let of_goal = |to_goal: &Vec<Option<u32>>| boxes.iter().filter_map(|&cell| to_goal[cell]).min();
        boxes.iter().map(of_box).sum::<Option<u32>>().zip(self.pushes.iter().map(of_goal).sum())
    }
}

/// A move is the box's cell and the direction.
fn push(cell: usize, direction: usize) -> Move {
    Move((cell * 4 + direction) as u32)
}

fn parts(step: Move) -> (usize, usize) {
    (step.0 as usize / 4, step.0 as usize % 4)
}

impl Rules for Sokoban {
    type Position = Position;

    fn start(&self) -> Position {
        self.position(self.cells_with("$*"), self.cells_with("@+")[0])
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let reached = self.reachable(&position.boxes, position.player);
        let mut moves = Vec::new();
        for &cell in &position.boxes {
            let around = self.neighbors(cell);
            for (direction, ahead) in around.into_iter().enumerate() {
                if reached[around[direction ^ 1]] && self.is_floor(ahead) && !position.boxes.contains(&ahead)
                {
                    moves.push(push(cell, direction));
                }
            }
        }
        moves
    }

    fn play(&self, position: &mut Position, step: Move) {
        let (cell, direction) = parts(step);
        let pushed = |&at: &usize| if at == cell { self.neighbors(cell)[direction] } else { at };
        *position = self.position(position.boxes.iter().map(pushed).collect(), cell);
    }

    fn is_won(&self, position: &Position) -> bool {
        position.boxes.iter().all(|&cell| self.is_goal(cell))
    }

    /// A push moves one box by one cell, and other boxes can only be in the way.
    fn lower_bound(&self, position: &Position) -> Option<u32> {
        self.distances(&position.boxes).map(|(of_boxes, of_goals)| of_boxes.max(of_goals))
    }

    fn estimate(&self, position: &Position) -> u32 {
        self.distances(&position.boxes).map_or(u32::MAX, |(of_boxes, of_goals)| of_boxes.midpoint(of_goals))
    }
}

impl Game for Sokoban {
    const NAME: &str = "sokoban";
    const TILES: &[(char, &str)] =
        &[('#', "gray"), ('$', "orange"), ('*', "green"), ('.', "yellow"), ('@', "blue"), ('+', "cyan")];

    type Setup = Setup;

    fn fields() -> Vec<Field> {
        let about =
            "# is a wall, $ a box, . a goal, @ the player, * a box on a goal, and + the player on one.";
        vec![Field::new("rows", Type::List(&Type::Text, LONGEST_SIDE), about).required()]
    }

    fn new(Setup { rows }: Setup) -> Result<Self, String> {
        if let Some(other) = rows.concat().chars().find(|&tile| !"#$*.@+ -_".contains(tile)) {
            return Err(format!("{other:?} is none of # $ * . @ + and a space"));
        }
        let widest = rows.iter().map(String::len).max().unwrap_or(0);
        if widest > LONGEST_SIDE {
            return Err(format!("the level is wider than {LONGEST_SIDE}"));
        }
        let width = widest + 2;
        let mut tiles = vec!['X'; width * (rows.len() + 2)];
        for (row, text) in (1..).zip(&rows) {
            tiles.splice(row * width + 1..=row * width + text.len(), text.chars());
        }
        let mut level = Sokoban { width, pushes: Vec::new(), tiles };
        let [players, boxes, goals] = ["@+", "$*", ".*+"].map(|tiles| level.cells_with(tiles).len());
        if players != 1 || boxes != goals {
            return Err(format!(
                "it needs one player and a goal for each box, and has: players {players}, boxes {boxes}, goals {goals}"
            ));
        }
        level.pushes = level.cells_with(".*+").into_iter().map(|goal| level.pushes_to(goal)).collect();
        Ok(level)
    }

    /// The row and column of the box, from 0, and the direction: `2,3 left`.
    fn name_move(&self, step: Move) -> String {
        let (cell, direction) = parts(step);
        format!("{},{} {}", cell / self.width - 1, cell % self.width - 1, DIRECTIONS[direction])
    }

    fn read_move(&self, name: &str) -> Option<Move> {
        let (place, direction) = name.rsplit_once(' ')?;
        let (row, column) = place.split_once(',')?;
        let [row, column] = [row, column].map(|number| number.trim().parse::<u8>().ok().map(usize::from));
        let cell = (row? + 1) * self.width + column.filter(|&column| column + 2 < self.width)? + 1;
        Some(push(cell, DIRECTIONS.iter().position(|known| known.eq_ignore_ascii_case(direction))?))
    }

    fn aim(&self, _: &Position, step: Move) -> Vec<Mark> {
        let (cell, direction) = parts(step);
        let mark = |at: usize| Mark::Area(Area::cell(0, at / self.width - 1, at % self.width - 1));
        let ends = [cell, self.neighbors(cell)[direction]].into_iter();
        ends.filter(|&at| at < self.tiles.len() && self.is_floor(at)).map(mark).collect()
    }

    /// Pulls boxes off their goals in a random room, so that the same steps backwards win it.
    fn generate(brief: &mut Brief) -> Option<Draft> {
        let [side, boxes] = [6.0, 2.0].map(|least| (least + 2.9 * brief.intensity) as usize);
        let mut tiles = vec!['#'; side * side];
        let mut inner = Vec::from_iter((side..side * (side - 1)).filter(|cell| (cell + 1) % side > 1));
        for tile in format!("@{}{}", "*".repeat(boxes), " ".repeat(inner.len() * 2 / 3)).chars() {
            tiles[inner.swap_remove(brief.below(inner.len()))] = tile;
        }
        let room = Sokoban::new(Setup { rows: tiles.chunks(side).map(String::from_iter).collect() }).ok()?;
        let mut position = room.start();
        for _ in 0..40 * boxes {
            let reached = room.reachable(&position.boxes, position.player);
            let (pulled, direction) = (brief.below(boxes), brief.below(4));
            let next = room.neighbors(position.boxes[pulled])[direction];
            let beyond = room.neighbors(next)[direction];
            if reached[next] && reached[beyond] {
                (position.boxes[pulled], position.player) = (next, beyond);
            }
        }
        Some(json!({"rows": room.draw(&position)}).into())
    }

    fn edits(&self) -> Vec<(String, Value)> {
        let toggle_wall = |cell: usize| {
            let new = if self.tiles[cell] == '#' { ' ' } else { '#' };
            let tiles = [&self.tiles[..cell], &[new], &self.tiles[cell + 1..]].concat();
            let rows = tiles.chunks(self.width).map(|row| String::from_iter(row).replace('X', ""));
            let what = format!("put '{new}' at {},{}", cell / self.width - 1, cell % self.width - 1);
            (what, json!({"rows": Vec::from_iter(rows.filter(|row| !row.is_empty()))}))
        };
        self.cells_with("# ").into_iter().map(toggle_wall).collect()
    }

    fn draw(&self, position: &Position) -> Vec<String> {
        let tile = |cell: usize| match (self.tiles[cell], self.is_goal(cell)) {
            ('#', _) => '#',
            (_, true) if position.boxes.contains(&cell) => '*',
            (_, false) if position.boxes.contains(&cell) => '$',
            (_, true) if position.player == cell => '+',
            (_, false) if position.player == cell => '@',
            (_, true) => '.',
            (_, false) => ' ',
        };
        let row = |row: usize| (1..self.width - 1).map(|column| tile(row * self.width + column)).collect();
        (1..self.tiles.len() / self.width - 1).map(row).collect()
    }
}
