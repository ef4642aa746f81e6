//! A block level as the audit holds it.

use serde_json::{Map, Value, json};

use super::fast::eight::{self, Eight};
use super::fast::general::General;
use super::fast::{self};
use super::level::{Aim, Level, Placement};
use super::piece::Held;
use super::{cells, likeness, read, scene};
use crate::doc::Node;
use crate::picture::stage::Stage;
use crate::players::{Playouts, Sampling};
use crate::puzzle::Puzzle;
use crate::puzzle::engine::Engine;
use crate::puzzle::luck::Deals;
use crate::puzzle::pressure::Pressure;
use crate::puzzle::replay::Refusal;
use crate::rules::{Move, Solve};

impl Level {
    /// Whether it has the form that [`Eight`] turns and compares.
    fn is_one_deal_on_eight(&self) -> bool {
        eight::applies(self) && !self.settings.is_random
    }

    fn export_objective(&self) -> Value {
        let mut objective = json!({});
        for goal in &self.goals {
            match goal.aim {
                Aim::Collect(item) => objective["collect"][&self.items[item].0] = goal.wanted.into(),
                Aim::Clear(color) => objective["clear"] = self.colors[color].0.as_str().into(),
                Aim::Lines => objective["lines"] = goal.wanted.into(),
                Aim::Score => objective["score"] = goal.wanted.into(),
            }
        }
        objective
    }

    /// Those that only some levels have.
    fn export_extras(&self) -> Map<String, Value> {
        let settings = &self.settings;
        let hits =
            self.hits.iter().map(|&((row, column), hits)| json!({"row": row, "col": column, "hits": hits}));
        let extras = [
            ("hits", (!self.hits.is_empty()).then(|| hits.collect())),
            ("catalog", settings.catalog.as_ref().map(|pieces| pieces.iter().map(Held::written).collect())),
            ("carry", (settings.carry > 0.0).then(|| settings.carry.into())),
            ("fair", settings.is_fair.then(|| true.into())),
        ];
        extras.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
    }
}

impl Puzzle for Level {
    fn engine(&self) -> &dyn Engine {
        self
    }

    fn move_limit(&self) -> Option<u32> {
        self.settings.move_limit
    }

    fn deals(&self) -> Option<&dyn Deals> {
        self.settings.is_random.then_some(self)
    }

    fn mechanics(&self) -> Vec<&'static str> {
        let goals = self.goals.iter().map(|goal| match goal.aim {
            Aim::Collect(_) => "collect",
            Aim::Clear(_) => "clear",
            Aim::Lines => "lines",
            Aim::Score => "score",
        });
        let has_cargo = self.settings.carry > 0.0 || self.pieces().any(|held| !held.cargo.is_empty());
        goals.chain((!self.hits.is_empty()).then_some("hits")).chain(has_cargo.then_some("cargo")).collect()
    }

    fn fingerprint(&self) -> blake3::Hash {
        if self.is_one_deal_on_eight() { eight::fingerprint(self) } else { likeness::fingerprint(self) }
    }

    fn read_move(&self, step: Node) -> Result<Move, Refusal> {
        read::placement(step, self.size).map(Move::from)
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
        self.name_move(step)
    }

    fn export(&self) -> Value {
        let letter = |at| {
            let color = self.colors.iter().find(|&&(_, blocks)| cells::has(blocks, at));
            color.and_then(|(name, _)| name.chars().next()).unwrap_or('.')
        };
        let items = self.items.iter().flat_map(|(item, set)| {
            cells::spots(*set).map(move |(row, column)| json!({"item": item, "row": row, "col": column}))
        });
        let batches: Vec<_> = self.batches.iter().map(|batch| batch.each_ref().map(Held::written)).collect();
        let mut fields = json!({
            "board": self.size.text(letter), "items": items.collect::<Value>(), "objective": self.export_objective(),
            "move_limit": self.settings.move_limit, "batches": batches, "seed": self.seed.to_string(),
        });
        for (key, value) in self.export_extras() {
            fields[key] = value;
        }
        fields
    }

    fn stage(&self, _helpers: usize) -> Stage {
        Level::stage(self)
    }

    fn solve_after(&self, _helpers: usize, played: &[Move], max_nodes: u64) -> Solve {
        fast::solve_after(self, played, max_nodes)
    }

    fn playouts(&self, sampling: Sampling) -> Playouts {
        if eight::applies(self) {
            scene::playouts::<Eight>(self, sampling)
        } else {
            scene::playouts::<General>(self, sampling)
        }
    }

    fn pressure(&self, _helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
        fast::pressure(self, solution, thoroughness)
    }
}

impl Deals for Level {
    fn deal(&self, number: u32) -> Box<dyn Puzzle> {
        Box::new(self.dealt(number.into()))
    }

    fn settle(&self, number: u32, max_nodes: u64) -> Solve {
        fast::settle(&self.dealt(number.into()), max_nodes)
    }

    fn bound(&self, max_nodes: u64) -> Solve {
        fast::bound_any_deal(self, max_nodes)
    }
}
