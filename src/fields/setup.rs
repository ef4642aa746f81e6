//! Reads a level's fields into the type that its game asks for.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use super::field::{MOVE_LIMIT, Scope};
use super::given::Given;
use super::reading::as_written;
use super::remarks::{MOST_UNREAD, Remarks};
use crate::doc::Node;
use crate::finding::{Code, Problem};
use crate::words::clip;

/// An error may quote the value, which may be as long as the file.
const LONGEST_CAUSE: usize = 300;

/// What a level's fields are read into. Any type that serde can read is one.
pub trait FromFields: Sized {
    /// The error points at the line that is wrong.
    fn from_fields(given: &mut Given) -> Result<Self, Problem>;
}

impl<Setup: DeserializeOwned> FromFields for Setup {
    fn from_fields(given: &mut Given) -> Result<Self, Problem> {
        for field in
            given.fields.iter().filter(|field| field.name != MOVE_LIMIT.name && field.scope != Scope::Part)
        {
            match given.value(field, &as_written)? {
                Value::Null if field.is_required => _ = given.level.required(field.name, "the level")?,
                Value::Null => {}
                value => _ = given.values.insert(field.name.into(), value),
            }
        }
        given.values.sort_keys();
        deserialize(&given.values, given.level, given.remarks)
    }
}

/// What the game skips is remarked on, since a level that is half read may get a wrong verdict.
fn deserialize<Setup: DeserializeOwned>(
    fields: &Map<String, Value>,
    level: Node,
    remarks: &mut Remarks,
) -> Result<Setup, Problem> {
    let mut skipped: Vec<Node> = Vec::new();
    let mut note = |path: serde_ignored::Path| {
        if let Some(key) = skipped_key(level, &path)
            && let Some(name) = key.as_text()
            && skipped.len() < MOST_UNREAD
            && !remarks.is_ignored(name)
            && skipped.iter().all(|known| known.as_text() != Some(name))
        {
            skipped.push(key);
        }
    };
    let setup = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(fields, &mut note));
    for key in skipped {
        remarks.unread(key, None);
    }
    setup.map_err(|error| misread(level, &error))
}

fn skipped_key<'a>(level: Node<'a>, path: &serde_ignored::Path) -> Option<Node<'a>> {
    let serde_ignored::Path::Map { parent, key } = path else { return None };
    value_at(level, parent)?.pair(key).map(|(key, _)| key)
}

fn value_at<'a>(level: Node<'a>, path: &serde_ignored::Path) -> Option<Node<'a>> {
    use serde_ignored::Path;
    match path {
        Path::Root => Some(level),
        Path::Seq { parent, index } => value_at(level, parent)?.elements().nth(*index),
        Path::Map { parent, key } => value_at(level, parent)?.get(key),
        Path::Some { parent } | Path::NewtypeStruct { parent } => value_at(level, parent),
        Path::NewtypeVariant { parent } => value_at(level, parent)?.members().next().map(|(_, value)| value),
    }
}

/// The error, on the line of the value that it is about.
fn misread(level: Node, error: &serde_path_to_error::Error<serde_json::Error>) -> Problem {
    let mut node = level;
    for segment in error.path() {
        let inner = match segment {
            Segment::Seq { index } => node.elements().nth(*index),
            Segment::Map { key } | Segment::Enum { variant: key } => node.get(key),
            Segment::Unknown => None,
        };
        let Some(inner) = inner else { break };
        node = inner;
    }
    let path = error.path().to_string();
    let what = match error.path().iter().next() {
        None => "the level".into(),
        Some(_) if node.is(level) => format!("the pack's rule {}", clip(&path)),
        Some(_) => clip(&path).into_owned(),
    };
    let cause: String = error.inner().to_string().chars().take(LONGEST_CAUSE).collect();
    node.problem(Code::BadField, format!("{what} can't be read: {cause}.")).advise("Correct it.")
}
