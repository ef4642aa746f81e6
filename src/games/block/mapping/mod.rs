//! Rewrites a studio's own block level in the native form.

mod board;
mod goals;
mod grid;
mod keys;
mod kinds;
mod layers;
mod layout;
mod legend;
mod pieces;
mod rewrite;
mod role;
mod shape;
mod square;
mod stack;
pub mod text;
mod wanted;

pub use grid::{is_negative, is_void, value_name};
pub use legend::word_for;

use std::sync::LazyLock;

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::fields::{self, BATCHES, BOARD, CATALOG, ITEMS, OBJECTIVE, SEED};
use super::infer::BlockInference;
use crate::doc::{Builder, Node};
use crate::fields::inference::Inference;
use crate::fields::mapping::{Keys, Mapping, Match, Owner, PathOr, Routes, Shapes, Sources, Usage};
use crate::fields::schema::{self, Properties};
use crate::fields::{Field, MOVE_LIMIT, Scope};
use crate::finding::Problem;
use keys::{Fields, RowOrder};
use layout::Layout;
use pieces::Pieces;
use stack::Layers;

pub struct BlockShapes;

/// Its own keys put these together, and the fields of cells.
const ASSEMBLED: [&str; 5] = [BOARD.name, OBJECTIVE.name, BATCHES.name, CATALOG.name, MOVE_LIMIT.name];

impl Shapes for BlockShapes {
    fn sourced(&self, fields: &[Field]) -> Vec<Field> {
        let is_sourced = |field: &&Field| {
            matches!(field.scope, Scope::Level | Scope::Rule) && !ASSEMBLED.contains(&field.name)
        };
        fields.iter().filter(is_sourced).copied().collect()
    }

    fn own_keys(&self) -> &'static [String] {
        static KEYS: LazyLock<Vec<String>> =
            LazyLock::new(|| BlockShapes.own_schema(&mut schema::generator()).keys().cloned().collect());
        &KEYS
    }

    fn own_schema(&self, generator: &mut SchemaGenerator) -> Properties {
        let mut keys = schema::properties::<Fields>(generator);
        for field in fields::of_cells() {
            let description = format!("In a level: a second grid, or a list of cells. {}", field.about);
            keys.insert(
                field.name.into(),
                json!({"description": description, "allOf": [generator.subschema_for::<Layers>()]}),
            );
        }
        keys
    }

    fn mapping(&self, keys: Keys, sources: Sources) -> Result<Box<dyn Mapping>, serde_json::Error> {
        let names: Vec<&str> = self
            .own_keys()
            .iter()
            .map(String::as_str)
            .chain(sources.all.iter().map(|it| it.0.name))
            .collect();
        Ok(Box::new(Fields::read(keys, sources, &names)?))
    }

    fn inference(&self) -> &'static dyn Inference {
        &BlockInference
    }
}

/// The names in the `items` of a level or a piece.
fn native_items(holder: Node) -> impl Iterator<Item = String> {
    let entries = holder.get("items").into_iter().flat_map(Node::elements);
    entries.filter_map(|entry| Some(entry.get("item")?.as_name()?.into_owned()))
}

impl Mapping for Fields {
    fn sources(&self) -> &Sources {
        &self.sources
    }

    fn fields_written(&self, level: Node) -> Vec<&'static str> {
        // Beside a board in the studio's own form, a field may have our name by chance.
        let is_foreign =
            |field: &Field| self.lays_out() && level.get(field.name).is_some_and(|it| !field.kind.fits(it));
        let is_upside_down = self.lays_out() && self.row_order == RowOrder::BottomFirst;
        let optional = [
            (BOARD, self.lays_out()),
            (ITEMS, self.maps_items() || is_upside_down),
            (OBJECTIVE, goals::are_mapped(self)),
            (BATCHES, self.batches.is_some()),
            (SEED, false),
        ];
        optional
            .iter()
            .filter(|(field, is_mapped)| *is_mapped || is_foreign(field))
            .map(|(field, _)| field.name)
            .collect()
    }

    fn has_layout_path(&self) -> bool {
        self.lays_out()
    }

    fn write(&self, level: Match, _: Match, usage: &mut Usage, native: &mut Builder) -> Result<(), Problem> {
        let mut layout = if self.lays_out() { board::read(level, self, usage)? } else { Layout::default() };
        let pieces = Pieces::read(level, self, usage)?;
        goals::write(level, self, &mut layout, &pieces.carried(level.node), usage, native)?;
        if self.lays_out() {
            layout.write(native);
        }
        pieces.write(native);
        self.sources.write_level(&mut Owner::of_level(level, None, usage), native)
    }

    fn rewrite(&self, own: &Value, old: &Value, new: &Value, _: &[Option<usize>]) -> Option<Value> {
        rewrite::level(self, own, old, new)
    }

    fn rewrite_field(&self, own: &mut Value, name: &str, old: &Value, new: &Value) {
        rewrite::pieces::rewrite(self, own, name, old, new);
    }

    fn add_routes(&self, routes: &mut Routes) {
        let mut cell = Vec::new();
        if self.board.is_some() {
            cell = routes.follow(&[], self.board.as_ref(), "");
            if self.cells.is_some() {
                cell = routes.follow(&cell, self.cells.as_ref(), "");
            }
            routes.add(&cell, self.color.as_ref());
            routes.end_at(cell.clone(), self.color.is_none());
        }
        for (_, layer) in &self.layers {
            layers::add_routes(layer, &cell, routes);
        }
        for size in [&self.width, &self.rows] {
            routes.add(&[], size.as_ref().and_then(PathOr::path));
        }
        self.sources.add_routes(&[], routes);
        goals::add_routes(self, routes);
        pieces::add_routes(self, routes);
    }

    fn spelled(&self) -> Vec<(&'static str, String)> {
        self.spelled.clone()
    }
}
