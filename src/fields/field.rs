//! How a game declares a field.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::remarks::Remarks;
use crate::doc::Node;
use crate::finding::Problem;

/// The most moves in a move limit or a witness.
pub const LONGEST_PLAY: u32 = 10_000;

/// Every game has it.
pub const MOVE_LIMIT: Field =
    Field::new("move_limit", Type::Size(1, LONGEST_PLAY), "The most moves that a win may take.")
        .scope(Scope::Rule)
        .label("Move limit")
        .also_called(&["max moves", "moves allowed", "step limit", "max steps"]);

/// A field of a level, or a member of an object in one.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Field {
    pub(crate) name: &'static str,
    #[serde(rename = "type")]
    pub(crate) kind: Type,
    pub(crate) about: &'static str,
    pub(crate) scope: Scope,
    #[serde(serialize_with = "as_value")]
    pub(crate) default: Option<&'static str>,
    pub(crate) label: Option<&'static str>,
    pub(crate) is_required: bool,
    pub(crate) is_mechanic: bool,
    #[serde(skip)]
    pub(crate) other_names: &'static [&'static str],
    #[serde(skip)]
    pub(crate) may_be_empty: bool,
    #[serde(skip)]
    pub(crate) is_allowance: bool,
    #[serde(skip)]
    pub(crate) spell: Option<fn(&Value) -> String>,
}

fn as_value<S: Serializer>(default: &Option<&str>, serializer: S) -> Result<S::Ok, S::Error> {
    default.map(|text| text.parse::<Value>().unwrap_or_else(|_| text.into())).serialize(serializer)
}

/// Where a field is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// Under `[pack.rules]`.
    Pack,
    /// In a level, or under `[pack.rules]` for the levels that don't.
    Rule,
    /// In a level.
    Level,
    /// In one entry of the level's first field.
    Part,
    /// In a level, as a list of objects that each have a `row`, a `col` and at most one more member.
    Cell,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase", tag = "kind", content = "of")]
#[non_exhaustive]
pub enum Type {
    /// Whatever the game itself accepts.
    Any,
    /// True or false.
    Flag,
    /// A whole number, from the first of these to the second.
    Whole(u32, u32),
    /// The same, where only the tool sets the upper limit. More is reported as `too-large`.
    Size(u32, u32),
    /// Any number, from the first of these to the second.
    Number(f64, f64),
    /// One of some words, each with what it means.
    Word(&'static [(&'static str, &'static str)]),
    /// A text, with its spaces.
    Text,
    /// A text or a number that names something.
    Name,
    /// The name of one of the level's colors.
    Color,
    /// The label of one of the level's parts.
    Part,
    /// A list with at most so many entries.
    List(&'static Type, usize),
    /// An object with these members.
    Object(&'static [Field]),
    /// Something that only its game reads: what it is in words, and its JSON Schema.
    Described(&'static str, #[serde(skip)] fn() -> Value),
    /// The same, with a way to check it apart from any level.
    Custom(#[serde(skip)] &'static Custom),
}

/// A type that a game reads itself.
#[derive(Debug)]
pub struct Custom {
    /// What a value has to be, in words that follow "Make it".
    pub wanted: &'static str,
    /// Its JSON Schema.
    pub schema: fn() -> Value,
    /// Whether a value is meant to be one, even if there is a slip in it.
    pub fits: fn(Node) -> bool,
    /// Checks a value, and gives it in one fixed form.
    pub read: fn(Node, &mut Remarks) -> Result<Value, Problem>,
}

impl Field {
    /// A field that a level may have. `about` is a sentence for designers.
    pub const fn new(name: &'static str, kind: Type, about: &'static str) -> Field {
        Field {
            name,
            kind,
            about,
            scope: Scope::Level,
            default: None,
            label: None,
            is_required: false,
            is_mechanic: false,
            other_names: &[],
            may_be_empty: true,
            is_allowance: false,
            spell: None,
        }
    }

    /// Says where it is set.
    pub const fn scope(self, scope: Scope) -> Field {
        Field { scope, ..self }
    }

    /// Its value where nothing sets it: a word, or JSON.
    pub const fn default(self, value: &'static str) -> Field {
        Field { default: Some(value), ..self }
    }

    /// Gives it a place in the editor's form.
    pub const fn label(self, label: &'static str) -> Field {
        Field { label: Some(label), ..self }
    }

    /// What else studios call it, in plain words such as `max moves`. `init` reads a field with such a name as this
    /// one without asking, so leave out any that could mean something else.
    pub const fn also_called(self, other_names: &'static [&'static str]) -> Field {
        Field { other_names, ..self }
    }

    /// It can't be left out.
    pub const fn required(self) -> Field {
        Field { is_required: true, ..self }
    }

    /// A list that needs at least one entry.
    pub const fn not_empty(self) -> Field {
        Field { may_be_empty: false, ..self }
    }

    /// A studio may have a field of its own with this name. So `ignore` waives it, a value of another type is
    /// reported as unread, and a mapped pack reads it only through a path.
    pub const fn mechanic(self) -> Field {
        Field { is_mechanic: true, ..self }
    }

    /// A number that makes a level easier as it grows, so `fix` and `extend` may change it.
    pub const fn allowance(self) -> Field {
        Field { is_allowance: true, ..self }
    }

    /// How a lock records it as a rule of the pack. Locks are stored, so this never changes.
    pub const fn spelled_by(self, spell: fn(&Value) -> String) -> Field {
        Field { spell: Some(spell), ..self }
    }

    pub(crate) fn is_rule(&self) -> bool {
        matches!(self.scope, Scope::Pack | Scope::Rule)
    }

    /// Whether it is a key of the level itself.
    pub(crate) fn is_in_level(&self) -> bool {
        !matches!(self.scope, Scope::Pack | Scope::Part)
    }

    pub(crate) fn default_value(&self) -> Value {
        match (self.default, self.kind) {
            (Some(word), Type::Word(_)) => word.into(),
            (json, _) => json.and_then(|json| json.parse().ok()).unwrap_or_default(),
        }
    }

    /// Its sentence, and what each of its words means.
    pub(crate) fn described(&self) -> String {
        let Type::Word(words) = self.kind else { return self.about.into() };
        let meanings: Vec<String> =
            words.iter().map(|(word, meaning)| format!("`{word}`: {meaning}.")).collect();
        format!("{} {}", self.about, meanings.join(" "))
    }

    /// In a field of cells: the member that says what is on the cell.
    pub(crate) fn on_cell(&self) -> Option<&'static Field> {
        self.kind.members().iter().find(|member| !["row", "col"].contains(&member.name))
    }

    /// Whether that is a number.
    pub(crate) fn counts_on_cell(&self) -> bool {
        self.on_cell().is_some_and(|member| matches!(member.kind, Type::Whole(..) | Type::Size(..)))
    }
}

impl Type {
    /// Those of an object, or of the objects in a list.
    pub(crate) fn members(self) -> &'static [Field] {
        match self {
            Type::Object(members) | Type::List(&Type::Object(members), _) => members,
            _ => &[],
        }
    }

    /// Visits each single value in a value of this type, with its own type.
    pub(crate) fn each_leaf(self, value: &mut Value, visit: &mut dyn FnMut(Type, &mut Value)) {
        match (self, value) {
            (_, Value::Null) => {}
            (Type::List(entry, _), Value::Array(entries)) => {
                entries.iter_mut().for_each(|value| entry.each_leaf(value, visit));
            }
            (Type::Object(members), Value::Object(object)) => {
                for member in members {
                    object
                        .get_mut(member.name)
                        .into_iter()
                        .for_each(|value| member.kind.each_leaf(value, visit));
                }
            }
            (_, value) => visit(self, value),
        }
    }
}
