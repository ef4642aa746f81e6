//! What a game adds to the JSON Schemas of level files and of the config.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value};

use super::LONGEST_PLAY;

/// Keys, each with the schema of its value.
pub type Properties = Map<String, Value>;

pub struct Schemas {
    /// Of a level, apart from the labels and the move limit, which every game has.
    pub fields: Properties,
    /// Those of them that a level needs, besides the first.
    pub required: &'static [&'static str],
    /// Of one step of a witness.
    pub step: Schema,
    /// Of a level that is no object, where the game has such a form.
    pub bare_level: Option<Schema>,
    /// Of `[pack.rules]`, again without the move limit.
    pub rules: Properties,
    /// Of `[pack.fields]`.
    pub mapping: Properties,
}

/// The fields of a struct.
pub fn properties<T: JsonSchema>(generator: &mut SchemaGenerator) -> Properties {
    let schema = T::json_schema(generator);
    schema.get("properties").and_then(Value::as_object).cloned().unwrap_or_default()
}

/// Keys that all take one schema.
pub fn alike(names: &[&str], schema: Schema) -> Properties {
    names.iter().map(|&name| (name.into(), schema.clone().into())).collect()
}

/// An object that has no other keys.
pub fn object(properties: Properties) -> Schema {
    schemars::json_schema!({"type": "object", "properties": properties, "additionalProperties": false})
}

/// Draft 7 is the one that editors support best.
pub fn generator() -> SchemaGenerator {
    SchemaSettings::draft07().into_generator()
}

/// Makes a whole document of a schema and of the definitions that it refers to.
pub fn finish(mut root: Schema, mut generator: SchemaGenerator) -> Schema {
    root.insert("$schema".into(), generator.settings().meta_schema.clone().into());
    let definitions = in_use(&root, generator.take_definitions(false));
    root.insert("definitions".into(), definitions.into());
    generator.transforms_mut().for_each(|transform| transform.transform(&mut root));
    // Rust's names for the sizes of numbers mean nothing to an editor.
    RecursiveTransform(|schema: &mut Schema| _ = schema.remove("format")).transform(&mut root);
    root
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes")]
pub struct MoveLimit {
    /// The most moves that a win may take.
    #[schemars(range(min = 1, max = LONGEST_PLAY))]
    move_limit: Option<u32>,
}

/// Text, or a number that stands for it.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes")]
pub enum Name {
    Text(String),
    Number(f64),
}

/// A game describes its levels and its config at once, and each schema needs only a part of that.
fn in_use(root: &Schema, mut definitions: Properties) -> Properties {
    loop {
        let text = format!("{}{}", root.as_value(), Value::from(definitions.clone()));
        let before = definitions.len();
        definitions.retain(|name, _| text.contains(&format!("\"#/definitions/{name}\"")));
        if definitions.len() == before {
            return definitions;
        }
    }
}
