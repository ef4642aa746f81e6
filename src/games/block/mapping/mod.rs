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
mod roles;
mod shape;
pub mod text;
mod wanted;

pub use grid::{is_negative, is_void, square_side, value_name};
pub use keys::{Fields, NAMES};

use crate::doc::{Builder, Kind, Node};
use crate::fields::mapping::{Mapping, PathOr, Routes, Scope, Usage};
use crate::finding::Problem;
use keys::RowOrder;
use layout::Layout;
use pieces::Pieces;

/// Studios use these names for much else, so in their own shapes each needs its key under `[pack.fields]`.
pub const MECHANICS: &[&str] = &["hits", "catalog", "carry", "draw", "fair"];

/// Whether a field with one of our names has our form too.
pub fn has_native_form(key: &str, value: Node) -> bool {
    let is_list_of = |fits: &dyn Fn(Node) -> bool| value.kind() == Kind::List && value.elements().all(fits);
    let has = |entry: Node, key| ["row", "col", key].iter().all(|key| entry.get(key).is_some());
    match key {
        "items" => is_list_of(&|entry| has(entry, "item")),
        "hits" => is_list_of(&|entry| has(entry, "hits")),
        "catalog" => is_list_of(&super::read::is_piece),
        "batches" => is_list_of(&|batch| batch.elements().any(super::read::is_piece)),
        "objective" => value.members().any(|(key, _)| ["collect", "clear", "lines", "score"].contains(&key)),
        "seed" => value.as_whole().is_some(),
        "carry" => value.as_number().is_some_and(|chance| (0.0..=1.0).contains(&chance)),
        "draw" => value.choice("", &[("seeded", ()), ("random", ())]).is_ok(),
        "fair" => value.as_flag().is_some(),
        _ => true,
    }
}

/// The names in the `items` of a level or a piece.
fn native_items(holder: Node) -> impl Iterator<Item = String> {
    let entries = holder.get("items").into_iter().flat_map(Node::elements);
    entries.filter_map(|entry| Some(entry.get("item")?.as_name()?.into_owned()))
}

impl Mapping for Fields {
    fn fields_written(&self, level: Node) -> Vec<&'static str> {
        // Beside a board in the studio's own form, a field may have our name by chance.
        let is_foreign = |key| self.lays_out() && level.get(key).is_some_and(|it| !has_native_form(key, it));
        let is_upside_down = self.lays_out() && self.row_order == RowOrder::BottomFirst;
        let optional = [
            ("board", self.lays_out()),
            ("items", self.maps_items() || is_upside_down),
            ("objective", goals::are_mapped(self)),
            ("batches", self.batches.is_some()),
            ("seed", self.seed.is_some()),
        ];
        let written = optional.into_iter().filter(|&(key, is_mapped)| is_mapped || is_foreign(key));
        written.map(|(key, _)| key).chain(MECHANICS.iter().copied()).collect()
    }

    fn has_layout_path(&self) -> bool {
        self.lays_out()
    }

    fn write(&self, level: Scope, _: Scope, usage: &mut Usage, native: &mut Builder) -> Result<(), Problem> {
        let mut layout = if self.lays_out() { board::read(level, self, usage)? } else { Layout::default() };
        let pieces = Pieces::read(level, self, usage)?;
        goals::write(level, self, &mut layout, &pieces.carried(level.node), usage, native)?;
        if self.lays_out() {
            layout.write(self, native);
        }
        pieces.write(native);
        for (key, query) in self.copied() {
            if let Some(found) = usage.one(level, key, query)? {
                native.at(found.node).key(key).copy(found.node);
            }
        }
        Ok(())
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
        for (_, layer) in self.layers() {
            layers::add_routes(layer, &cell, routes);
        }
        for size in [&self.width, &self.rows] {
            routes.add(&[], size.as_ref().and_then(PathOr::path));
        }
        self.copied().into_iter().for_each(|(_, query)| routes.add(&[], query));
        goals::add_routes(self, routes);
        pieces::add_routes(self, routes);
    }

    fn spelled(&self) -> Vec<(&'static str, String)> {
        self.spelled.clone()
    }
}
