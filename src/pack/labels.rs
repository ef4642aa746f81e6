//! The fields that every game's levels have, and that say nothing about the puzzle.

use serde_json::{Value, json};

use super::place::Place;
use super::{Entry, Hash, Tag};
use crate::doc::{Kind, Node};
use crate::fields::{Field, Type};
use crate::finding::{Code, Problem};

pub const SHARED_FIELDS: &[&str] = &[
    "id",
    "version",
    "chapter",
    "index",
    "difficulty",
    "teaches",
    "game",
    "witness",
    "hash",
    "meta",
    "$schema",
];
const LARGEST_LABEL: u32 = 1_000_000_000;
const LONGEST_ID: usize = 1000;
const MOST_IDEAS: usize = 100;
const MOST_STARS: usize = 100;

/// A file may have these beside its levels too.
pub const ANYWHERE: &[Field] = &[
    Field::new("$schema", Type::Text, "Where your text editor finds this schema."),
    Field::new("meta", Type::Any, "Your own data. It is never read or changed."),
];

pub const LABELS: &[Field] = &[
    Field::new("id", Type::Name, "The level's name. It never changes once the level is released."),
    Field::new("version", FROM_ONE, "Rises whenever the level's content changes."),
    Field::new("chapter", FROM_ONE, "The number of its chapter."),
    Field::new("index", FROM_ONE, "Its place in the chapter."),
    Field::new(
        "difficulty",
        Type::Described("tutorial, easy, medium, hard or challenge", tag_schema),
        "How hard you mean it to be.",
    ),
    Field::new("teaches", Type::Described("a list of names", ideas_schema), "The ideas that it uses."),
    Field::new(
        "stars",
        Type::List(&Type::Whole(0, u32::MAX), MOST_STARS),
        "The numbers of moves that earn stars.",
    ),
    Field::new("draft", Type::Flag, "A draft is audited in full, but never sealed."),
    Field::new("hash", Type::Text, "Stands for its content. `levelaudit seal` writes it."),
];

const FROM_ONE: Type = Type::Whole(1, LARGEST_LABEL);

/// Editors offer the listed names. The pattern takes them in any letter case, as the reader does.
fn tag_schema() -> Value {
    let names = Tag::NAMED.map(|(name, _)| name);
    let any_case =
        |name: &str| name.chars().map(|c| format!("[{}{c}]", c.to_ascii_uppercase())).collect::<String>();
    let pattern = format!("^({})$", names.map(any_case).join("|"));
    json!({"anyOf": [{"enum": names}, {"type": "string", "pattern": pattern}]})
}

fn ideas_schema() -> Value {
    json!({"type": ["array", "string"], "items": Type::Name.schema()})
}

/// A bad label is an error, but doesn't stop the level from being solved.
pub fn optional<'a, T>(
    level: Node<'a>,
    key: &str,
    problems: &mut Vec<Problem>,
    read: impl FnOnce(Node<'a>, &str) -> Result<T, Problem>,
) -> Option<T> {
    let value = level.get(key).filter(|value| value.as_text().is_none_or(|text| !text.trim().is_empty()))?;
    read(value, key).map_err(|problem| problems.push(problem)).ok()
}

pub fn read(level: Node, entry: &mut Entry) {
    let problems = &mut entry.problems;
    let from_one = |node: Node, what: &str| node.whole(what, 1..=LARGEST_LABEL);
    if let Some(id) = optional(level, "id", problems, id) {
        entry.id = id;
    }
    entry.stated_version = optional(level, "version", problems, from_one);
    entry.placing.stated = Place {
        chapter: optional(level, "chapter", problems, from_one).unwrap_or(Place::UNSTATED.chapter),
        index: optional(level, "index", problems, from_one).unwrap_or(Place::UNSTATED.index),
    };
    entry.tag = optional(level, "difficulty", problems, |node, what| node.choice(what, &Tag::NAMED));
    entry.teaches = optional(level, "teaches", problems, ideas).unwrap_or_default();
    entry.stated_hash = optional(level, "hash", problems, |node, _| Ok(stated_hash(node)));
    entry.is_draft |= draft_mark(level) == Some(true);
}

fn stated_hash(node: Node) -> (u32, Option<Hash>) {
    (node.line(), node.as_text().and_then(|text| text.parse().ok()))
}

/// Anything but true or false is a field of the studio's own, such as the number of a draft.
pub fn draft_mark(level: Node) -> Option<bool> {
    level.get("draft").filter(|mark| mark.as_number().is_none())?.as_flag()
}

/// Each number of moves, with its line. Anything but a list of them is a field of the studio's own.
pub fn stars(level: Node) -> Option<Vec<(u32, u32)>> {
    level.get("stars")?.list("stars", MOST_STARS).ok()?.map(|moves| star(moves).ok()).collect()
}

pub fn star(moves: Node) -> Result<(u32, u32), Problem> {
    Ok((moves.line(), moves.whole("a number of moves in stars", 0..=u32::MAX - 1)?))
}

fn id(node: Node, what: &str) -> Result<String, Problem> {
    let id = node.name(what)?;
    if id.len() > LONGEST_ID {
        let facts = format!("the id is past the limit of {LONGEST_ID} bytes.");
        return Err(node.problem(Code::TooLarge, facts).advise("Shorten it."));
    }
    Ok(id.into())
}

fn ideas(node: Node, what: &str) -> Result<Vec<String>, Problem> {
    let idea = |node: Node| node.name("an idea in teaches").map(String::from);
    match node.kind() {
        Kind::Text => Ok(vec![idea(node)?]),
        _ => node.list(what, MOST_IDEAS)?.map(idea).collect(),
    }
}
