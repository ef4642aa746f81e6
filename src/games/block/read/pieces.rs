//! Pieces with their items, batches and catalogs.

use std::sync::Arc;

use crate::doc::{Kind, Node};
use crate::fields::{LONGEST_PLAY, Remarks};
use crate::finding::{Code, Problem};
use crate::games::block::cells::Size;
use crate::games::block::grid::SIDE;
use crate::games::block::piece::{BATCH, Held, Piece};
use crate::words::clip;

const MOST_SHAPES: usize = 1000;

pub fn is_piece(node: Node) -> bool {
    node.get("shape").unwrap_or(node).as_text().and_then(Piece::parse).is_some()
}

fn piece(node: Node, remarks: &mut Remarks) -> Result<Held, Problem> {
    let shape = if node.kind() == Kind::Object { node.required("shape", "a piece")? } else { node };
    let wanted = "equally long rows of # and . joined by /, such as \"##/#.\", within 8 by 8";
    let (piece, top, left) = shape
        .as_text()
        .and_then(Piece::parse_with_margin)
        .ok_or_else(|| shape.should_be("a piece", wanted))?;
    remarks.unknown_fields(node, &[&["shape", "items"]]);
    let mut held = Held::from(piece);
    let Some(list) = node.get("items") else { return Ok(held) };
    let off_the_board = |problem: Problem| problem.marking([]);
    let items = super::items(list, Size { rows: SIDE, columns: SIDE }, remarks).map_err(off_the_board)?;
    for (entry, at, name) in items {
        let Some(own) = piece.spots().find(|&(row, column)| (top + row, left + column) == at) else {
            let facts =
                format!("the piece has no block at row {}, column {} for its {}.", at.0, at.1, clip(&name));
            return Err(entry
                .problem(Code::BadField, facts)
                .advise("Count from the top left of its shape, from 0."));
        };
        held.cargo.push((own, name.into()));
    }
    held.cargo.sort();
    Ok(held)
}

pub fn catalog(list: Node, remarks: &mut Remarks) -> Result<Arc<[Held]>, Problem> {
    let pieces: Arc<[Held]> =
        list.list("catalog", MOST_SHAPES)?.map(|node| piece(node, remarks)).collect::<Result<_, _>>()?;
    if pieces.is_empty() { Err(list.should_be("catalog", "a list of pieces")) } else { Ok(pieces) }
}

pub fn batches(list: Node, remarks: &mut Remarks) -> Result<Vec<[Held; BATCH]>, Problem> {
    let batch = |node: Node| match node.elements().take(BATCH + 1).collect::<Vec<_>>()[..] {
        [first, second, third] => {
            Ok([piece(first, remarks)?, piece(second, remarks)?, piece(third, remarks)?])
        }
        _ => Err(node.should_be("a batch", "a list of 3 pieces")),
    };
    list.list("batches", LONGEST_PLAY as usize)?.map(batch).collect()
}
