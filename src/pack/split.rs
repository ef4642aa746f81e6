//! Finds the levels in a file: one level, a list of them, or `{"levels": [...]}`.

use crate::finding::Problem;
use crate::json::{Kind, Node};

pub const MOST_LEVELS_IN_A_FILE: usize = 500_000;

pub struct Split<'a> {
    pub levels: Vec<Node<'a>>,
    /// A list's default IDs are numbered even while it has one level, so that adding one changes none.
    pub is_list: bool,
    pub remarks: Vec<Problem>,
}

pub fn levels_in(root: Node) -> Result<Split, Problem> {
    let (list, remarks) = match root.get("levels") {
        Some(levels) => (levels, root.unknown_fields(&[&["levels", "meta", "$schema"]]).collect()),
        None if root.kind() == Kind::List && root.elements().next().is_none_or(is_level) => {
            (root, Vec::new())
        }
        None => return Ok(Split { levels: vec![root], is_list: false, remarks: Vec::new() }),
    };
    Ok(Split {
        levels: list.list("the list of levels", MOST_LEVELS_IN_A_FILE)?.collect(),
        is_list: true,
        remarks,
    })
}

/// Tells a list of levels from a level that is a bare list of its parts, by the first element.
fn is_level(first: Node) -> bool {
    match first.kind() {
        Kind::Object => first.get("layers").is_none(),
        _ => first.elements().any(|part| matches!(part.kind(), Kind::List | Kind::Object)),
    }
}
