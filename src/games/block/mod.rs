//! The 8×8 block puzzle.

mod deal;
mod fast;
mod grid;
mod level;
mod piece;
mod player;
mod read;
mod rules;
mod schema;
mod shown;
#[cfg(test)]
mod testing;

use std::sync::{Arc, LazyLock};

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use crate::doc::Node;
use crate::finding::Problem;
use crate::game::Remarks;
use crate::game::deal::{Brief, Dealer, Draft};
use crate::game::engine::Engine;
use crate::game::players::Player;
use crate::game::pressure::Pressure;
use crate::game::replay::Refusal;
use crate::game::schema::Schemas;
use crate::game::search::bits;
use crate::game::stage::{Frame, Panel, Stage};
use crate::game::{AnyGame, GameId, Move, Puzzle, Random};
use level::{Level, Placement};
use piece::{BATCH, CATALOG, Piece};

/// The game, holding a pack's rules.
#[derive(Clone, Debug)]
pub struct Block {
    move_limit: Option<u32>,
    cell_points: u32,
    line_points: u32,
    /// A combo ends after this many moves that clear nothing.
    combo_moves: u32,
    /// `None` is the usual one.
    catalog: Option<Arc<[Piece]>>,
}

impl Block {
    pub const DEFAULT: Block =
        Block { move_limit: None, cell_points: 1, line_points: 10, combo_moves: 3, catalog: None };

    fn catalog(&self) -> &[Piece] {
        static USUAL: LazyLock<Arc<[Piece]>> =
            LazyLock::new(|| CATALOG.into_iter().filter_map(Piece::parse).collect());
        self.catalog.as_ref().unwrap_or(&USUAL)
    }
}

impl AnyGame for Block {
    fn id(&self) -> GameId {
        GameId { name: "block", solver_version: fast::VERSION, default_nodes: fast::DEFAULT_NODES }
    }

    fn fields(&self) -> &'static [&'static str] {
        &["board", "items", "objective", "move_limit", "batches", "seed"]
    }

    fn rule_names(&self) -> &'static [&'static str] {
        &["move_limit", "cell_points", "line_points", "combo_moves", "catalog"]
    }

    fn with_rules(&self, rules: Node) -> Result<Box<dyn AnyGame>, Problem> {
        Ok(Box::new(read::rules(self, rules)?))
    }

    fn rules(&self) -> Vec<(&'static str, String)> {
        let spelled = |it: &Block| {
            let shapes: Vec<String> = it.catalog().iter().map(|piece| piece.text()).collect();
            [
                ("move_limit", it.move_limit.unwrap_or(0).to_string()),
                ("cell_points", it.cell_points.to_string()),
                ("line_points", it.line_points.to_string()),
                ("combo_moves", it.combo_moves.to_string()),
                ("catalog", crate::words::digest(&shapes.join(" "))),
            ]
        };
        crate::game::unlike_defaults(spelled(self), spelled(&Block::DEFAULT))
    }

    fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem> {
        Ok(Box::new(read::level(self, level, remarks)?))
    }

    fn schemas(&self, generator: &mut SchemaGenerator) -> Schemas {
        schema::schemas(generator)
    }

    fn dealer(&self) -> Option<&dyn Dealer> {
        Some(self)
    }
}

impl Dealer for Block {
    fn lessons(&self) -> &'static [&'static str] {
        &deal::LESSONS
    }

    fn deal(&self, brief: Brief, random: &mut Random) -> Draft {
        deal::deal(brief, random)
    }
}

impl Puzzle for Level {
    fn engine(&self) -> &dyn Engine {
        self
    }

    fn move_limit(&self) -> Option<u32> {
        self.settings.move_limit
    }

    fn fingerprint(&self) -> blake3::Hash {
        fast::eight::fingerprint(self)
    }

    fn players_seed(&self) -> blake3::Hash {
        fast::eight::players_seed(self)
    }

    fn read_move(&self, step: Node) -> Result<Move, Refusal> {
        read::placement(step).map(Move::from)
    }

    fn names_moves_like_other_levels(&self) -> bool {
        true
    }

    fn write_move(&self, step: Move) -> Value {
        let Placement { slot, row, column } = step.into();
        json!({"slot": slot, "row": row, "col": column})
    }

    fn name_move(&self, step: Move) -> String {
        Placement::from(step).to_string()
    }

    fn describe_move(&self, step: Move) -> String {
        let Placement { slot, row, column } = step.into();
        format!("piece {slot} on ({row}, {column})")
    }

    fn export(&self) -> Value {
        let color = |cell| {
            self.colors.iter().find(|(_, cells)| cells & cell != 0).and_then(|(name, _)| name.chars().next())
        };
        let items = self.items.iter().flat_map(|(item, cells)| {
            bits(*cells).map(move |at| json!({"item": item, "row": at / 8, "col": at % 8}))
        });
        let wanted = self.goals.iter().map(|(name, goal)| (name, goal.missing(u64::MAX)));
        let objective = match &self.color_to_clear {
            Some(color) => json!({"clear": color}),
            None => json!({"collect": wanted.collect::<Value>()}),
        };
        json!({
            "board": grid::rows_of(grid::SIDE, grid::SIDE, |cell| color(cell).unwrap_or('.')),
            "items": items.collect::<Value>(), "objective": objective, "move_limit": self.settings.move_limit,
            "batches": self.batches.iter().map(|batch| batch.map(Piece::text)).collect::<Vec<_>>(), "seed": self.seed.to_string(),
        })
    }

    fn stage(&self, _helpers: usize) -> Stage {
        let square = |label, frame, side: u8| Panel {
            label,
            note: None,
            frame,
            columns: side.into(),
            rows: side.into(),
            position: None,
        };
        let trays =
            (0..BATCH).map(|slot| square(format!("slot {slot}"), Frame::Bare, shown::tray_side(self)));
        let names = |named: &[(String, u64)]| named.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        Stage {
            panels: [square(String::new(), Frame::Grid, grid::SIDE)].into_iter().chain(trays).collect(),
            colors: [names(&self.colors), vec!["#".into()]].concat(),
            items: names(&self.items),
            ..Stage::default()
        }
    }

    fn player(&self) -> Box<dyn Player + '_> {
        Box::new(player::BlockPlayer::new(self))
    }

    fn pressure(&self, _helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
        fast::pressure(self, solution, thoroughness)
    }
}
