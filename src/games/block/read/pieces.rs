//! Pieces with their items.

use serde_json::Value;

use crate::doc::{Kind, Node};
use crate::fields::{Remarks, as_written};
use crate::finding::{Code, Problem};
use crate::games::block::fields::ITEMS;
use crate::games::block::piece::{Held, Piece};
use crate::sorting::Sorting;
use crate::values::elements;
use crate::words::clip;

pub fn is_piece(node: Node) -> bool {
    node.get("shape").unwrap_or(node).as_text().and_then(Piece::parse).is_some()
}

pub fn read(node: Node, remarks: &mut Remarks) -> Result<Held, Problem> {
    let shape = if node.kind() == Kind::Object { node.required("shape", "a piece")? } else { node };
    let wanted = "equally long rows of # and . joined by /, such as \"##/#.\", within 8 by 8";
    let (piece, top, left) = shape
        .as_text()
        .and_then(Piece::parse_with_margin)
        .ok_or_else(|| shape.should_be("a piece", wanted))?;
    remarks.unknown_fields(node, &[&["shape", "items"]]);
    let mut held = Held::from(piece);
    let Some(list) = node.get("items") else { return Ok(held) };
    let items = ITEMS.read(list, remarks, &as_written)?;
    for (entry, item) in list.elements().zip(elements(&items)) {
        let name = item["item"].as_str().unwrap_or_default();
        let is_its_cell =
            |&(row, column): &(u8, u8)| item["row"] == top + row && item["col"] == left + column;
        let Some(own) =
            piece.spots().find(is_its_cell).filter(|&at| held.cargo.iter().all(|&(taken, _)| taken != at))
        else {
            let facts = format!(
                "the piece has no free block at row {}, column {} for its {}.",
                item["row"],
                item["col"],
                clip(name)
            );
            return Err(entry
                .problem(Code::BadField, facts)
                .advise("Count from the top left of its shape, from 0."));
        };
        held.cargo.push((own, name.into()));
    }
    held.cargo.order_by(Ord::cmp);
    Ok(held)
}

/// The pieces of a list that has been read.
pub fn all_of(list: &Value) -> Vec<Held> {
    let item = |item: &Value| {
        Some(((item["row"].as_u64()? as u8, item["col"].as_u64()? as u8), item["item"].as_str()?.into()))
    };
    let held = |written: &Value| {
        let piece = Piece::parse(written.get("shape").unwrap_or(written).as_str()?)?;
        Some(Held { piece, cargo: elements(&written["items"]).iter().filter_map(item).collect() })
    };
    elements(list).iter().filter_map(held).collect()
}
