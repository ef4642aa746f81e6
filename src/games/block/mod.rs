//! The block puzzle.

mod cells;
mod deal;
mod draw;
mod edits;
mod fast;
mod grid;
mod infer;
mod level;
mod likeness;
mod mapping;
mod piece;
mod portrait;
mod puzzle;
mod read;
mod rules;
mod scene;
mod schema;
mod shown;
#[cfg(test)]
mod testing;

use std::sync::{Arc, LazyLock};

use schemars::SchemaGenerator;
use serde_json::Value;

use crate::doc::Node;
use crate::fields::Remarks;
use crate::fields::inference::Inference;
use crate::fields::mapping::{Keys, Mapping};
use crate::fields::schema::Schemas;
use crate::finding::Problem;
use crate::picture::Picture;
use crate::puzzle::{AnyGame, GameId, Puzzle};
use crate::rules::deal::{Brief, Dealer, Draft};
use crate::rules::tweak::Tweak;
use crate::rules::{Asset, Random, assets};
use piece::{CATALOG, Held, Piece};

/// The game, holding a pack's rules.
#[derive(Clone, Debug)]
pub struct Block {
    move_limit: Option<u32>,
    cell_points: u32,
    line_points: u32,
    /// A combo ends after this many moves that clear nothing.
    combo_moves: u32,
    /// The points for 1, 2, 3... lines, in place of `line_points`. Never empty.
    clear_points: Option<Arc<[u32]>>,
    /// Whether the combo multiplies those too.
    table_combo: bool,
    /// `None` is the usual one.
    catalog: Option<Arc<[Held]>>,
    /// The chance that a drawn piece brings a wanted item.
    carry: f64,
    is_random: bool,
    is_fair: bool,
}

impl Block {
    pub const DEFAULT: Block = Block {
        move_limit: None,
        cell_points: 1,
        line_points: 10,
        combo_moves: 3,
        clear_points: None,
        table_combo: false,
        catalog: None,
        carry: 0.0,
        is_random: false,
        is_fair: false,
    };

    fn catalog(&self) -> &[Held] {
        static USUAL: LazyLock<Arc<[Held]>> =
            LazyLock::new(|| CATALOG.into_iter().filter_map(Piece::parse).map(Held::from).collect());
        self.catalog.as_ref().unwrap_or(&USUAL)
    }

    fn has_combos(&self) -> bool {
        self.clear_points.is_none() || self.table_combo
    }

    /// For a move that clears at least one line. The combo counts that move.
    #[inline]
    fn points(&self, lines: u32, combo: u64) -> u64 {
        let Some(table) = &self.clear_points else {
            let bonus = if lines == 1 { 1 } else { lines * (lines - 1) };
            return combo * u64::from(bonus) * u64::from(self.line_points);
        };
        let listed = u64::from(table[table.len().min(lines as usize) - 1]);
        if self.table_combo { combo * listed } else { listed }
    }
}

impl AnyGame for Block {
    fn id(&self) -> GameId {
        GameId { name: "block", solver_version: fast::VERSION, default_nodes: fast::DEFAULT_NODES }
    }

    fn fields(&self) -> &'static [&'static str] {
        &[
            "board",
            "items",
            "objective",
            "move_limit",
            "batches",
            "seed",
            "hits",
            "catalog",
            "carry",
            "draw",
            "fair",
        ]
    }

    fn rule_names(&self) -> &'static [&'static str] {
        &[
            "move_limit",
            "cell_points",
            "line_points",
            "combo_moves",
            "catalog",
            "clear_points",
            "table_combo",
            "carry",
            "draw",
            "fair",
        ]
    }

    fn with_rules(&self, rules: Node) -> Result<Box<dyn AnyGame>, Problem> {
        Ok(Box::new(read::rules(self, rules)?))
    }

    fn rules(&self) -> Vec<(&'static str, String)> {
        let spelled = |it: &Block| {
            let shape = |held: &Held| {
                if held.cargo.is_empty() { held.piece.text() } else { held.written().to_string() }
            };
            let shapes: Vec<String> = it.catalog().iter().map(shape).collect();
            let table: Vec<String> =
                it.clear_points.iter().flat_map(|table| table.iter()).map(u32::to_string).collect();
            [
                ("move_limit", it.move_limit.unwrap_or(0).to_string()),
                ("cell_points", it.cell_points.to_string()),
                ("line_points", it.line_points.to_string()),
                ("combo_moves", it.combo_moves.to_string()),
                ("catalog", crate::words::digest(&shapes.join(" "))),
                ("clear_points", table.join("/")),
                ("table_combo", it.table_combo.to_string()),
                ("carry", it.carry.to_string()),
                ("draw", if it.is_random { "random" } else { "seeded" }.into()),
                ("fair", it.is_fair.to_string()),
            ]
        };
        crate::puzzle::unlike_defaults(spelled(self), spelled(&Block::DEFAULT))
    }

    fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem> {
        Ok(Box::new(read::level(self, level, remarks)?))
    }

    fn portray(&self, level: Node) -> Option<Picture> {
        portrait::portray(level)
    }

    fn builder(&self) -> &'static [Asset] {
        assets!["games/block/editor/": "builder.js", "board.js", "pieces.js", "form.js"]
    }

    fn schemas(&self, generator: &mut SchemaGenerator) -> Schemas {
        schema::schemas(generator)
    }

    fn mapping_keys(&self) -> &[&'static str] {
        mapping::NAMES
    }

    fn set_mapping(&mut self, keys: Keys) -> Result<Box<dyn Mapping>, serde_json::Error> {
        Ok(Box::new(mapping::Fields::read(keys)?))
    }

    fn inference(&self) -> Option<&dyn Inference> {
        Some(self)
    }

    fn tweaks(&self, level: &Value, random: &mut Random) -> Vec<Tweak> {
        edits::tweaks(self, level, random)
    }

    fn limit_cost(&self) -> u32 {
        edits::COST_OF_THE_LIMIT
    }

    fn variation(&self, level: &Value, strength: f64, random: &mut Random) -> Option<Value> {
        Some(edits::variation(level, strength, random))
    }

    fn dealer(&self) -> Option<&dyn Dealer> {
        Some(self)
    }
}

impl Dealer for Block {
    fn lessons(&self) -> &'static [&'static str] {
        &deal::LESSONS
    }

    fn extras(&self) -> &'static [&'static str] {
        &deal::EXTRAS
    }

    fn deal(&self, brief: Brief, random: &mut Random) -> Draft {
        deal::deal(brief, random)
    }
}
