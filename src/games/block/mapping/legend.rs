//! What the values in a board's cells mean.

use schemars::JsonSchema;
use serde::Deserialize;

use super::grid::{is_negative, is_void};
use super::keys::Fields;
use crate::doc::{Node, Origin};
use crate::fields::mapping::Marker;
use crate::finding::{Code, Problem};
use crate::words::quote;

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "a value in legend is \"block\", \"empty\", \"unsupported\" or a table with item or hits"
)]
#[schemars(rename = "CellMeaning")]
pub enum Meaning {
    Plain(Plain),
    /// A block with an item in it, or one that takes several clears.
    Special {
        item: Option<Marker>,
        hits: Option<u32>,
    },
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Plain {
    Empty,
    Block,
    /// A mechanic that the tool lacks.
    Unsupported,
}

impl Meaning {
    pub fn has_item(&self) -> bool {
        matches!(self, Meaning::Special { item: Some(_), .. })
    }
}

/// One cell of the board.
#[derive(Clone)]
pub struct Square<'a> {
    pub origin: Node<'a>,
    /// What a change to it is written to, if it is a cell of a grid.
    pub cell: Option<Origin>,
    /// The studio's name for its block, if it has one.
    pub color: Option<String>,
    pub item: Option<String>,
    pub hits: u32,
}

impl<'a> Square<'a> {
    pub fn empty(origin: Node<'a>) -> Self {
        Square { origin, cell: None, color: None, item: None, hits: 1 }
    }

    /// A cell of a grid, which may be empty.
    pub fn of_cell(name: String, origin: Node<'a>, fields: &Fields) -> Result<Self, Problem> {
        let is_empty = match &fields.empty {
            Some(markers) => name.is_empty() || name == "false" || markers.iter().any(|it| it.0 == name),
            None => is_void(&name),
        };
        if is_empty && !fields.legend.contains_key(&name) {
            return Ok(Square::empty(origin));
        }
        Square::of_block(name, origin, fields)
    }

    pub fn of_block(name: String, origin: Node<'a>, fields: &Fields) -> Result<Self, Problem> {
        let block = Square { color: Some(name.clone()), ..Square::empty(origin) };
        match fields.legend.get(&name) {
            Some(Meaning::Plain(Plain::Empty)) => Ok(Square::empty(origin)),
            Some(Meaning::Plain(Plain::Block)) => Ok(block),
            Some(Meaning::Plain(Plain::Unsupported)) => Err(unsupported("a cell", &name, origin)),
            Some(Meaning::Special { item, hits }) => {
                Ok(Square { item: item.as_ref().map(|it| it.0.clone()), hits: hits.unwrap_or(1), ..block })
            }
            None if fields.legend.is_empty() && !is_negative(&name) => Ok(block),
            None => Err(unexplained("a cell", &name, origin, "legend or empty")),
        }
    }
}

pub fn unsupported(what: &str, name: &str, origin: Node) -> Problem {
    let facts =
        format!("{what} is {}, a mechanic that the tool doesn't model, so it wasn't solved.", quote(name));
    origin.problem(Code::Unsupported, facts).advise("Test it another way.")
}

/// `table` is where the config could say it.
pub fn unexplained(what: &str, name: &str, origin: Node, table: &str) -> Problem {
    let facts = format!("{what} is {}, and the config doesn't say what that means.", quote(name));
    origin.problem(Code::BadField, facts).advise(format!("Add it to {table} under [pack.fields]."))
}
