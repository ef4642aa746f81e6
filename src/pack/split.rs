//! Finds the levels in a file: one level, a list of them, or `{"levels": [...]}`.

use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};
use crate::puzzle::AnyGame;

const MOST_LEVELS_IN_A_FILE: usize = 250_000;

pub struct Split<'a> {
    pub levels: Vec<Node<'a>>,
    /// A list's default IDs are numbered even while it has one level, so that adding one changes none.
    pub is_list: bool,
}

impl<'a> Split<'a> {
    pub fn one(level: Node<'a>) -> Self {
        Split { levels: vec![level], is_list: false }
    }

    pub fn many(root: Node, levels: Vec<Node<'a>>) -> Result<Self, Problem> {
        if levels.len() > MOST_LEVELS_IN_A_FILE {
            let facts = format!("the file has more than the limit of {MOST_LEVELS_IN_A_FILE} levels.");
            return Err(root.problem(Code::TooLarge, facts).advise("Split it."));
        }
        Ok(Split { levels, is_list: true })
    }
}

pub fn levels_in<'a>(root: Node<'a>, games: &[AnyGame]) -> Result<Split<'a>, Problem> {
    let list = match root.get("levels") {
        Some(levels) => levels,
        None if root.kind() == Kind::List
            && root.elements().next().is_none_or(|first| is_level(first, games)) =>
        {
            root
        }
        None => return Ok(Split::one(root)),
    };
    Split::many(root, list.list("levels", usize::MAX)?.collect())
}

/// Tells a list of levels from a level that is a bare list of its parts, by the first element.
fn is_level(first: Node, games: &[AnyGame]) -> bool {
    match first.kind() {
        Kind::Object => !games.iter().any(|game| game.shapes.is_part(first)),
        _ => first.elements().any(|part| matches!(part.kind(), Kind::List | Kind::Object)),
    }
}
