//! Spells a new value the way that the file spells one like it: its model.

use std::collections::BTreeMap;

use serde_json::Value;

use super::packed::Packing;
use super::scalar;
use crate::doc::{Kind, Node};

/// YAML 1.1, which many games read, takes these for true and false.
const OLD_FLAGS: [&str; 6] = ["y", "n", "yes", "no", "on", "off"];

/// Where a value goes.
#[derive(Clone, Copy)]
pub enum Slot<'k> {
    /// After a key's colon, with the column of the key unless it is in brackets.
    Member(&'k str, Option<usize>),
    /// In a list, with the column of its dash unless it is in brackets.
    Element(Option<usize>),
    Document,
}

pub enum Spelled {
    /// It fits on the line where it starts.
    Inline(String),
    /// It needs lines of its own, each after the first already indented to this column.
    Indented(String, usize),
}

pub struct Speller<'a> {
    pub packed: &'a BTreeMap<String, Packing>,
    pub line_break: &'static str,
    pub is_asset: bool,
}

pub fn first_letter(node: Node) -> Option<char> {
    node.document.source[node.span()].chars().next()
}

pub fn quote_of(node: Node) -> Option<char> {
    first_letter(node).filter(|letter| ['"', '\''].contains(letter))
}

pub fn has_brackets(node: Node) -> bool {
    matches!(first_letter(node), Some('[' | '{')) && node.kind().is_container()
}

/// The largest of some values, which shows the most.
pub fn best_model<'a>(values: impl Iterator<Item = Node<'a>>) -> Option<Node<'a>> {
    values.max_by_key(|value| value.size())
}

impl Speller<'_> {
    pub fn new_line(&self, column: usize) -> String {
        format!("{}{:column$}", self.line_break, "")
    }

    pub fn packing(&self, slot: Slot) -> Option<Packing> {
        match slot {
            Slot::Member(key, _) => self.packed.get(key).copied(),
            _ => None,
        }
    }

    pub fn spell(&self, value: &Value, slot: Slot, model: Option<Node>) -> Spelled {
        let column = match slot {
            // Unity puts a list's dashes right under its key.
            Slot::Member(_, column) if value.is_array() && self.is_asset => column,
            Slot::Member(_, column) | Slot::Element(column) => column.map(|column| column + 2),
            Slot::Document => Some(0),
        };
        let model = model.filter(|model| model.size() > 1 || !(value.is_array() || value.is_object()));
        let is_indented = match model {
            Some(model) => !has_brackets(model),
            None => self.is_asset && value.get("fileID").is_none(),
        };
        let column = column.filter(|_| is_indented);
        let (entries, brackets): (Vec<String>, _) = match (value, self.packing(slot)) {
            // An element that doesn't fit is left out, and so the result is refused when it is read back.
            (Value::Array(elements), Some(packing)) => {
                return Spelled::Inline(elements.iter().filter_map(|it| packing.pack(it)).collect());
            }
            (Value::Array(elements), _) => {
                let model = model.and_then(|model| best_model(model.elements()));
                (elements.iter().map(|value| self.entry(None, value, column, model)).collect(), ["[", "]"])
            }
            (Value::Object(members), _) => {
                let entry = |(key, value): (&String, _)| {
                    self.entry(Some(key), value, column, model.and_then(|model| model.get(key)))
                };
                (members.iter().map(entry).collect(), ["{", "}"])
            }
            (Value::String(text), _) => return Spelled::Inline(self.text(text, model)),
            (Value::Null, _) if self.is_asset => return Spelled::Inline(String::new()),
            _ => return Spelled::Inline(value.to_string()),
        };
        match column.filter(|_| !entries.is_empty()) {
            Some(column) => Spelled::Indented(entries.join(&self.new_line(column)), column),
            None => Spelled::Inline(format!("{}{}{}", brackets[0], entries.join(", "), brackets[1])),
        }
    }

    /// A value with its key or its dash, which stands in `column` unless it is in brackets.
    pub fn entry(
        &self,
        key: Option<&str>,
        value: &Value,
        column: Option<usize>,
        model: Option<Node>,
    ) -> String {
        let Some(key) = key else {
            let (Spelled::Inline(text) | Spelled::Indented(text, _)) =
                self.spell(value, Slot::Element(column), model);
            return if column.is_some() { format!("- {text}") } else { text };
        };
        let name = self.text(key, None);
        match self.spell(value, Slot::Member(key, column), model) {
            Spelled::Inline(text) => format!("{name}: {text}"),
            Spelled::Indented(text, column) => format!("{name}:{}{text}", self.new_line(column)),
        }
    }

    fn text(&self, text: &str, model: Option<Node>) -> String {
        let is_harmless = |c: char| c.is_alphanumeric() || " _-.>/".contains(c);
        // Unity goes by the field's type. Other readers take `007` and `2024-01-01` for something else.
        let starts_well = |c: char| c.is_alphabetic() || c == '_' || (self.is_asset && c.is_ascii_digit());
        let may_be_plain = text.starts_with(starts_well)
            && !text.ends_with(' ')
            && text.chars().all(is_harmless)
            && scalar::kind_of(text) == Kind::Text
            && (self.is_asset || !OLD_FLAGS.iter().any(|flag| flag.eq_ignore_ascii_case(text)));
        match model.and_then(quote_of) {
            None if may_be_plain => text.into(),
            Some('\'') if !text.contains(char::is_control) => format!("'{}'", text.replace('\'', "''")),
            _ => Value::from(text).to_string(),
        }
    }
}
