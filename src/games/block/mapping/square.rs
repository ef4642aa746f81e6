//! One cell of a studio's board, with what its value means.

use std::collections::HashMap;

use super::grid::{is_negative, is_void};
use super::keys::Fields;
use super::legend::{Meaning, unsupported};
use crate::doc::{Node, Origin};
use crate::fields::mapping::unexplained;
use crate::finding::Problem;
use crate::words::quote;

/// One cell of the board.
#[derive(Clone)]
pub struct Square<'a> {
    pub origin: Node<'a>,
    /// What a change to it is written to, if it is a cell of a grid.
    pub cell: Option<Origin>,
    /// The studio's name for its block, if it has one.
    pub color: Option<String>,
    /// By the name of each field that lists it: what that puts on it.
    pub marks: HashMap<&'static str, String>,
}

impl<'a> Square<'a> {
    pub fn empty(origin: Node<'a>) -> Self {
        Square { origin, cell: None, color: None, marks: HashMap::new() }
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
            Some(Meaning::Word(word)) if word == "unsupported" => Err(unsupported("a cell", &name, origin)),
            Some(meaning @ Meaning::Word(word)) if word != "block" => {
                Ok(Square { marks: meaning.marks(), ..Square::empty(origin) })
            }
            Some(meaning) => Ok(Square { marks: meaning.marks(), ..block }),
            None if fields.legend.is_empty() && !is_negative(&name) => Ok(block),
            None => Err(unexplained("a cell", &quote(&name), origin, "legend or empty")),
        }
    }
}
