//! The JSON Schema of a declared field, and what the schemas of level files and of the config share.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::field::{Custom, Field, Type};

/// Keys, each with the schema of its value.
pub type Properties = Map<String, Value>;

impl Type {
    /// The readers take more than this, such as a number in quotes.
    pub(crate) fn schema(self) -> Value {
        match self {
            Type::Any => json!({}),
            Type::Flag => json!({"type": "boolean"}),
            Type::Whole(least, most) | Type::Size(least, most) => {
                json!({"type": "integer", "minimum": least, "maximum": most})
            }
            Type::Number(f64::MIN, f64::MAX) => json!({"type": "number"}),
            Type::Number(least, most) => json!({"type": "number", "minimum": least, "maximum": most}),
            Type::Word(words) => json!({"enum": Vec::from_iter(words.iter().map(|(word, _)| word))}),
            Type::Text | Type::Part => json!({"type": "string"}),
            Type::Name | Type::Color => json!({"type": ["string", "number"]}),
            Type::List(entry, most) => json!({"type": "array", "items": entry.schema(), "maxItems": most}),
            Type::Object(members) => object_of(members),
            Type::Described(_, schema) | Type::Custom(&Custom { schema, .. }) => schema(),
        }
    }
}

/// Exporters write `null` for a field that isn't set.
pub fn declared<'f>(fields: impl IntoIterator<Item = &'f Field>) -> Properties {
    let property = |field: &Field| {
        let mut schema = field.kind.schema();
        if !field.is_required {
            schema = json!({"anyOf": [schema, {"type": "null"}]});
        }
        schema["description"] = field.described().into();
        if field.default.is_some() {
            schema["default"] = field.default_value();
        }
        (field.name.into(), schema)
    };
    fields.into_iter().map(property).collect()
}

pub fn object_of(members: &[Field]) -> Value {
    let mut schema = object(declared(members)).to_value();
    schema["required"] = members.iter().filter(|it| it.is_required).map(|it| it.name).collect();
    schema
}

/// The fields of a struct.
pub fn properties<T: JsonSchema>(generator: &mut SchemaGenerator) -> Properties {
    let schema = T::json_schema(generator);
    schema.get("properties").and_then(Value::as_object).cloned().unwrap_or_default()
}

/// The names of a struct's fields.
pub fn names<T: JsonSchema>() -> Vec<String> {
    properties::<T>(&mut generator()).into_iter().map(|(name, _)| name).collect()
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
    let definitions = generator.take_definitions(false);
    root.insert("definitions".into(), definitions.into());
    generator.transforms_mut().for_each(|transform| transform.transform(&mut root));
    // Rust's names for the sizes of numbers mean nothing to an editor.
    RecursiveTransform(|schema: &mut Schema| _ = schema.remove("format")).transform(&mut root);
    root
}
