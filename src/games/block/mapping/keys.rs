//! Block's keys of `[pack.fields]`.

use crate::games::block::piece::Piece;
use crate::words::quote;
use std::collections::BTreeMap;
use std::num::NonZeroU8;

use schemars::JsonSchema;
use serde::Deserialize;

use super::kinds::Goals;
use super::layers::Layer;
use super::legend::Meaning;
use super::role::Role;
use super::stack::Layers;
use crate::fields::mapping::{Keys, Marker, PathOr, Query, Sources};
use crate::games::block::fields::{ITEMS, of_cells};

/// Another game has these too, so they say nothing of a block level until something else does.
const SHARED_NAMES: [&str; 2] = ["color", "empty"];

/// A number, or a path from a level to one.
pub type Number = PathOr<u32>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "BlockFields")]
pub struct Fields {
    /// In a level: each match is a row of the board, or each is a cell.
    pub board: Option<Query>,
    /// In a row: each match is a cell.
    pub cells: Option<Query>,
    /// What stands between the cells of a row that is one text. Without it, each character is a cell.
    pub cell_separator: Option<String>,
    /// In a cell that is an object: its value. A cell that lacks it is empty.
    pub color: Option<Query>,
    /// Values that mark an empty cell, in place of 0 and ".".
    pub empty: Option<Vec<Marker>>,
    /// Each value of a cell, with what it means.
    pub legend: BTreeMap<String, Meaning>,
    /// How many columns the board has.
    pub width: Option<Number>,
    /// How many rows it has.
    pub rows: Option<Number>,
    /// Which end of the board its rows are counted from.
    pub row_order: RowOrder,

    /// In a level: a list of the filled cells.
    pub blocks: Option<Layers>,
    /// In a level: the score to reach.
    pub objective_score: Option<Number>,
    /// In a level: the lines to clear.
    pub objective_lines: Option<Number>,
    /// In a level: how many items to collect, or an object with a number for each kind.
    pub objective_collect: Option<Number>,
    /// In a level: the color to clear.
    pub objective_clear: Option<Query>,
    /// Every item on the board has to be collected.
    pub collect_all: bool,
    /// Goals whose kind is a value.
    pub goals: Option<Goals>,

    /// In a level: each match is a piece that is drawn.
    pub catalog: Option<Query>,
    /// In a level: each match is a batch of three pieces, or each is a piece.
    pub batches: Option<Query>,
    /// In a batch: each match is a piece.
    pub batch_pieces: Option<Query>,
    /// In a piece: its shape or its name.
    pub shape: Option<Query>,
    /// Your names for pieces, each with its shape. Or a path to such a table.
    pub shapes: Option<PathOr<BTreeMap<String, String>>>,
    /// What the entries of a shape that is a list are.
    pub shape_form: Option<ShapeForm>,
    /// The width of the grid whose cells a shape numbers.
    pub shape_width: Option<NonZeroU8>,

    #[serde(skip)]
    pub layers: Vec<(Role, Layer)>,
    #[serde(skip)]
    pub sources: Sources,
    #[serde(skip)]
    pub spelled: Vec<(&'static str, String)>,
}

impl Fields {
    /// `names` has every key that it could be given.
    pub fn read(keys: Keys, sources: Sources, names: &[&'static str]) -> Result<Self, serde_json::Error> {
        let mut given = serde_json::Value::from(keys);
        given.sort_all_objects();
        let mut fields =
            Fields { sources: Sources { keeps_spelling: true, ..sources }, ..Fields::deserialize(&given)? };
        for (name, field) in
            [("blocks", None)].into_iter().chain(of_cells().map(|field| (field.name, Some(field))))
        {
            if let Some(layers) = given.get(name) {
                fields.layers.extend(Layers::deserialize(layers)?.with_roles(name, field));
            }
        }
        let layers = fields.layers.iter().filter_map(|(role, layer)| super::layers::fault(role, layer));
        let meanings = fields.legend.values().filter_map(Meaning::fault);
        if let Some(fault) = layers.chain(meanings).chain(fault_of_shapes(&fields)).next() {
            return Err(serde::de::Error::custom(fault));
        }
        let lays_out = fields.lays_out();
        let counts = |name: &&&str| lays_out || !SHARED_NAMES.contains(name);
        fields.spelled = names
            .iter()
            .filter(counts)
            .filter_map(|&name| Some((name, given.get(name)?.to_string())))
            .collect();
        if lays_out && !fields.has_own_board() {
            fields.board = Query::try_from("$.board".to_owned()).ok();
        }
        Ok(fields)
    }

    /// Whether the board is somewhere else than under its native name.
    fn has_own_board(&self) -> bool {
        self.board.is_some() || self.blocks.is_some() || self.rows.is_some()
    }

    /// Whether the board is put together cell by cell, rather than taken as it is.
    pub fn lays_out(&self) -> bool {
        self.has_own_board()
            || self.cells.is_some()
            || self.width.is_some()
            || self.row_order == RowOrder::BottomFirst
            || !self.legend.is_empty()
            || !self.layers.is_empty()
    }

    pub fn maps_items(&self) -> bool {
        self.layers.iter().any(|(role, _)| role.key == ITEMS.name)
            || self.legend.values().any(|meaning| meaning.marks().contains_key(ITEMS.name))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RowOrder {
    #[default]
    TopFirst,
    BottomFirst,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ShapeForm {
    /// Each is a row of cells.
    Rows,
    /// Each is a filled cell, as its row and its column.
    RowCol,
    /// Each is a filled cell, as its column and its row.
    ColRow,
    /// Each is a filled cell, by its number in a grid that is `shape_width` wide, counted row by row from 0.
    Indexes,
}

pub const NOTATION: &str = "rows of # and . joined by /, such as \"##/#.\", within 8 by 8";

/// What is wrong with the table of shapes.
fn fault_of_shapes(fields: &Fields) -> Option<String> {
    let Some(PathOr::Other(shapes)) = &fields.shapes else { return None };
    let (name, shape) = shapes.iter().find(|(_, shape)| Piece::parse(shape).is_none())?;
    Some(format!("the shape of {} is {}. Make it {NOTATION}.", quote(name), quote(shape)))
}
