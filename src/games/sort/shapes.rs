//! The shapes that sort levels come in. One that needs no config is rewritten in its shortest native form, which is what gets hashed.

use serde::Deserialize;
use std::sync::LazyLock;

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::fields::{BOTTLES, LAYERS, POINT};
use super::infer::SortInference;
use super::level::MOST_BOTTLES;
use super::mapping;
use super::written::{ALIASES, Written, bottles_pointer};
use crate::doc::{Builder, Document, Kind, Node};
use crate::fields::inference::Inference;
use crate::fields::mapping::{Keys, Mapping, Shapes, Sources, typed_like};
use crate::fields::schema::{self, Properties};
use crate::fields::{Field, MOVE_LIMIT, Type};
use crate::finding::Problem;
use crate::values::elements;

/// A bottle as the level editor exports it.
const EXPORTED: Type = Type::Object(&[
    Field::new("colors", LAYERS.kind, LAYERS.about).required(),
    Field::new("position", POINT, "Where it is drawn."),
    Field::new("colorCnt", Type::Whole(0, u32::MAX), "It is never read."),
    Field::new("hideCnt", Type::Whole(0, u32::MAX), "How many layers are hidden, from the bottom."),
    Field::new("ad", Type::Flag, "Whether it is locked."),
]);

pub struct SortShapes;

impl Shapes for SortShapes {
    fn sourced(&self, fields: &[Field]) -> Vec<Field> {
        let is_sourced = |field: &&Field| {
            field.is_mechanic
                || (field.is_in_level() && ![BOTTLES.name, MOVE_LIMIT.name].contains(&field.name))
        };
        fields.iter().filter(is_sourced).chain(mapping::OF_A_BOTTLE).copied().collect()
    }

    fn own_keys(&self) -> &'static [String] {
        static KEYS: LazyLock<Vec<String>> = LazyLock::new(schema::names::<mapping::Fields>);
        &KEYS
    }

    fn own_schema(&self, generator: &mut SchemaGenerator) -> Properties {
        schema::properties::<mapping::Fields>(generator)
    }

    fn mapping(&self, keys: Keys, sources: Sources) -> Result<Box<dyn Mapping>, serde_json::Error> {
        Ok(Box::new(mapping::Fields { sources, ..mapping::Fields::deserialize(&keys)? }))
    }

    fn inference(&self) -> &'static dyn Inference {
        &SortInference
    }

    fn aliases(&self) -> &'static [&'static str] {
        &ALIASES
    }

    fn alias_schema(&self) -> Option<Value> {
        Some(
            json!({"anyOf": [BOTTLES.kind.schema(), Type::List(&EXPORTED, MOST_BOTTLES).schema(), {"type": "null"}]}),
        )
    }

    fn is_part(&self, object: Node) -> bool {
        object.get("layers").is_some()
    }

    fn adopt<'a>(&self, level: Node<'a>) -> Result<Option<Document<'a>>, Problem> {
        let mut native = Builder::new(level);
        if level.kind() == Kind::List {
            native.object(|native| native.key("bottles").copy(level));
            return Ok(Some(native.finish()));
        }
        let holds_bottles = |key: &&str| level.get(key).is_some_and(|list| list.kind() == Kind::List);
        let Some(alias) = ALIASES.into_iter().find(holds_bottles) else { return Ok(None) };
        if level.members().any(|(key, _)| key == "bottles") {
            return Ok(None);
        }
        let bottles = level.required(alias, "the level")?;
        let is_editor_export = bottles.elements().any(|bottle| bottle.get("colors").is_some());
        if is_editor_export {
            bottles
                .list(alias, MOST_BOTTLES)?
                .try_for_each(|bottle| bottle.required("colors", "a bottle").map(drop))?;
        }
        native.object(|native| {
            for (key, value) in level.pairs() {
                if key.as_text() != Some(alias) {
                    native.copy(key);
                    native.copy(value);
                } else if !is_editor_export {
                    native.key("bottles").copy(value);
                } else {
                    native
                        .at(value)
                        .key("bottles")
                        .list(|native| value.elements().for_each(|it| editor_bottle(native, it)));
                    let positions = value.elements().filter_map(|bottle| bottle.get("position"));
                    if positions.clone().count() == value.elements().count()
                        && level.get("positions").is_none()
                    {
                        native
                            .key("positions")
                            .list(|native| positions.for_each(|position| native.copy(position)));
                    }
                }
            }
        });
        Ok(Some(native.finish()))
    }

    /// A game that has only bare lists for bottles can't read our long form, so it never gets one.
    fn give_back(&self, own: &Value, native: &Value, sources: &[Option<usize>]) -> Option<Value> {
        let mut own = own.clone();
        let list = own.pointer_mut(&bottles_pointer(&own)?)?;
        let old = elements(list);
        let bottles = Written::all(native);
        *list = if old.iter().any(|bottle| bottle.get("colors").is_some()) {
            // A new one takes after the plainest, so that it gets no field which only some have.
            let plainest =
                old.iter().rev().min_by_key(|bottle| bottle.as_object().map(|fields| fields.len()));
            let model = |index: usize| sources[index].and_then(|source| old.get(source)).or(plainest);
            let exported = |(index, bottle)| exported(model(index)?, bottle, &native["positions"][index]);
            bottles.iter().enumerate().map(exported).collect::<Option<_>>()?
        } else if old.iter().any(Value::is_object) {
            native["bottles"].clone()
        } else {
            bottles.into_iter().map(|bottle| bottle.layers.into_iter().cloned().collect::<Value>()).collect()
        };
        Some(own)
    }
}

/// Keys that the editor doesn't write are carried over, so that they are reported rather than lost.
fn editor_bottle<'a>(native: &mut Builder<'a>, bottle: Node<'a>) {
    let fields = bottle.members().filter_map(|(key, value)| match key {
        "position" | "colorCnt" => None,
        "hideCnt" | "ad" if value.as_flag() == Some(false) => None,
        "colors" => Some(("layers", value)),
        "hideCnt" => Some(("hidden", value)),
        "ad" => Some(("locked", value)),
        _ => Some((key, value)),
    });
    match fields.collect::<Vec<_>>()[..] {
        [(_, layers)] => native.copy(layers),
        ref fields => native.at(bottle).object(|native| {
            fields.iter().for_each(|&(key, value)| native.at(value).key(key).copy(value));
        }),
    }
}

/// A bottle of the editor's export, with the keys of its `model`.
fn exported(model: &Value, bottle: &Written, position: &Value) -> Option<Value> {
    let mut own = model.as_object()?.clone();
    for (key, value) in &mut own {
        match key.as_str() {
            "colors" => *value = bottle.layers.iter().copied().cloned().collect(),
            "colorCnt" => *value = bottle.layers.len().into(),
            "hideCnt" => *value = bottle.hidden_count().into(),
            "ad" => *value = typed_like(value, bottle.is_locked().into()),
            "position" if !position.is_null() => *value = position.clone(),
            _ if !bottle.field(key).is_null() => *value = bottle.field(key).clone(),
            _ => {}
        }
    }
    Some(own.into())
}
