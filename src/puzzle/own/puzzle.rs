//! One level of a studio's own game, as the audit holds it.

use serde_json::{Map, Value, json};

use super::{Game, MOVE_LIMIT};
use crate::doc::Node;
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::puzzle::Puzzle;
use crate::puzzle::engine::{Engine, Shown};
use crate::puzzle::replay::Refusal;
use crate::rules::{Move, Rules, Solve};
use crate::words::{clip, count};

/// A larger drawing is cut off.
const LONGEST_SIDE: usize = 100;
const MOST_TILES: usize = 100;
/// Stands for a character that is neither one of the game's tiles nor in the start's drawing.
const OTHER_TILE: char = '?';

/// The game's rules, and what it takes to draw any of its positions on one stage.
pub struct OwnRules<G> {
    game: G,
    rows: usize,
    columns: usize,
    tiles: Vec<char>,
}

impl<G: Game> OwnRules<G> {
    pub fn new(game: G) -> Self {
        let start = game.draw(&game.start());
        let widest = start.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut tiles = Vec::new();
        for tile in G::TILES.iter().map(|&(tile, _)| tile).chain(start.concat().chars()) {
            if tile != ' ' && tile != OTHER_TILE && !tiles.contains(&tile) && tiles.len() < MOST_TILES {
                tiles.push(tile);
            }
        }
        tiles.push(OTHER_TILE);
        OwnRules { game, rows: start.len().min(LONGEST_SIDE), columns: widest.min(LONGEST_SIDE), tiles }
    }

    fn cell(&self, tile: char) -> Cell {
        if tile == ' ' {
            return Cell::default();
        }
        let index = self.tiles.iter().position(|&known| known == tile).unwrap_or(self.tiles.len() - 1);
        Cell::new(Some(index as u8), None, false)
    }
}

impl<G: Game> Rules for OwnRules<G> {
    type Position = G::Position;

    fn start(&self) -> G::Position {
        self.game.start()
    }

    fn moves(&self, position: &G::Position) -> Vec<Move> {
        self.game.moves(position)
    }

    fn play(&self, position: &mut G::Position, step: Move) {
        self.game.play(position, step);
    }

    fn is_won(&self, position: &G::Position) -> bool {
        self.game.is_won(position)
    }

    fn lower_bound(&self, position: &G::Position) -> Option<u32> {
        self.game.lower_bound(position)
    }

    fn estimate(&self, position: &G::Position) -> u32 {
        self.game.estimate(position)
    }

    fn seen(&self, position: &G::Position) -> G::Position {
        self.game.seen(position)
    }

    fn solve_fast(&self, max_nodes: u64) -> Option<Solve> {
        self.game.solve_fast(max_nodes)
    }
}

impl<G: Game> Shown for OwnRules<G> {
    fn check(&self, position: &G::Position, step: Move) -> Result<(), Refusal> {
        if self.moves(position).contains(&step) {
            return Ok(());
        }
        Err(Refusal::illegal(format!(
            ", {}: the rules don't allow it there",
            clip(&self.game.name_move(step))
        )))
    }

    fn status(&self, position: &G::Position) -> String {
        match self.lower_bound(position) {
            _ if self.is_won(position) => "won".into(),
            None => "it can no longer be won".into(),
            Some(moves) => format!("at least {} to go", count(moves.max(1), "move")),
        }
    }

    fn export(&self, position: &G::Position) -> Value {
        json!({"rows": self.game.draw(position)})
    }

    fn draw(&self, position: &G::Position, cells: &mut Vec<Cell>) {
        let drawing = self.game.draw(position);
        for row in 0..self.rows {
            let mut tiles = drawing.get(row).map_or("", String::as_str).chars();
            cells.extend((0..self.columns).map(|_| self.cell(tiles.next().unwrap_or(' '))));
        }
    }
}

pub struct OwnPuzzle<G> {
    pub rules: OwnRules<G>,
    /// What the game was made from, with the keys in order.
    pub fields: Map<String, Value>,
    pub move_limit: Option<u32>,
}

impl<G: Game> Puzzle for OwnPuzzle<G> {
    fn engine(&self) -> &dyn Engine {
        &self.rules
    }

    fn move_limit(&self) -> Option<u32> {
        self.move_limit
    }

    fn fingerprint(&self) -> blake3::Hash {
        blake3::hash(self.export().to_string().as_bytes())
    }

    fn read_move(&self, step: Node) -> Result<Move, Refusal> {
        let game = &self.rules.game;
        if let Some(read) = step.as_name().and_then(|name| game.read_move(&name)) {
            return Ok(read);
        }
        Err(Refusal::help_named_in(step).unwrap_or_else(|| match game.moves(&game.start()).first() {
            Some(&example) => Refusal::not_a_move(step, &self.write_move(example).to_string()),
            None => Refusal::illegal(format!(": {} is not a move", step.describe())),
        }))
    }

    fn write_move(&self, step: Move) -> Value {
        self.name_move(step).into()
    }

    fn name_move(&self, step: Move) -> String {
        self.rules.game.name_move(step)
    }

    fn describe_move(&self, step: Move) -> String {
        self.name_move(step)
    }

    fn export(&self) -> Value {
        let mut fields = self.fields.clone();
        fields.insert(MOVE_LIMIT.into(), self.move_limit.into());
        fields.into()
    }

    fn stage(&self, _helpers: usize) -> Stage {
        let OwnRules { rows, columns, ref tiles, .. } = self.rules;
        let grid =
            Panel { label: String::new(), note: None, frame: Frame::Grid, columns, rows, position: None };
        let paint =
            |tile: &char| G::TILES.iter().find(|(known, _)| known == tile).map_or("", |(_, paint)| paint);
        Stage {
            panels: if rows * columns > 0 { vec![grid] } else { Vec::new() },
            colors: tiles.iter().map(char::to_string).collect(),
            paints: tiles.iter().map(|tile| paint(tile).into()).collect(),
            ..Stage::default()
        }
    }
}
