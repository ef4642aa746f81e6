//! The JSON Schema of a level file, for editors.

#![expect(dead_code, reason = "the types only describe")]

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::Tag;
use crate::fields::schema::{self, MoveLimit, Name, Properties, Schemas, properties};
use crate::puzzle::{AnyGame, Games};

#[derive(JsonSchema)]
struct Anywhere {
    #[serde(rename = "$schema")]
    schema: Option<String>,
    /// Your own data. It is never read.
    meta: Value,
}

#[derive(JsonSchema)]
struct Labels {
    /// Never changes once released.
    id: Option<Name>,
    /// Rises whenever the content changes.
    #[schemars(range(min = 1))]
    version: Option<u32>,
    /// From 1.
    #[schemars(range(min = 1))]
    chapter: Option<u32>,
    /// The place in the chapter, from 1.
    #[schemars(range(min = 1))]
    index: Option<u32>,
    /// The designer's tag.
    #[schemars(schema_with = "tag")]
    difficulty: (),
    /// The ideas that the level uses.
    #[schemars(extend("type" = ["array", "string", "null"]))]
    teaches: Vec<Name>,
    /// The numbers of moves that earn stars.
    stars: Option<Vec<u32>>,
    /// Audited in full, but never sealed.
    draft: Option<bool>,
    /// Written by levelaudit seal.
    #[schemars(pattern("^blake3:[0-9a-f]{64}$"))]
    hash: Option<String>,
}

/// Editors offer the listed names. The pattern takes them in any letter case, as the reader does.
fn tag(_: &mut SchemaGenerator) -> Schema {
    let names = Tag::NAMED.map(|(name, _)| name);
    let any_case =
        |name: &str| name.chars().map(|c| format!("[{}{c}]", c.to_ascii_uppercase())).collect::<String>();
    let pattern = format!("^({})$", names.map(any_case).join("|"));
    json_schema!({"anyOf": [{"enum": names}, {"type": ["string", "null"], "pattern": pattern}]})
}

fn level_of(game: &dyn AnyGame, own: Schemas, generator: &mut SchemaGenerator) -> Schema {
    let mut fields = properties::<Anywhere>(generator);
    fields.extend(properties::<Labels>(generator));
    fields.insert("game".into(), json!({"enum": [game.name(), null]}));
    fields.extend(own.fields);
    fields.extend(properties::<MoveLimit>(generator));
    let witness = json!({"description": "A recorded win.", "type": ["array", "null"], "items": own.step});
    fields.insert("witness".into(), witness);

    let names = game.fields()[..1].iter().chain(game.aliases());
    let mut level = schema::object(fields);
    level.insert(
        "anyOf".into(),
        names.map(|name| json!({"required": ([&[*name], own.required].concat())})).collect(),
    );
    level
}

pub fn level_schema(games: &Games) -> Schema {
    let mut generator = schema::generator();
    let mut forms = Vec::new();
    let mut beside_levels: Properties = properties::<Anywhere>(&mut generator);
    beside_levels.extend(properties::<MoveLimit>(&mut generator));
    for game in games.all() {
        let mut own = game.schemas(&mut generator);
        beside_levels.append(&mut own.rules);
        forms.extend(own.bare_level.take());
        forms.push(level_of(&*game, own, &mut generator));
    }
    generator.definitions_mut().insert("level".into(), json!({"anyOf": forms}));

    let level = json!({"$ref": "#/definitions/level"});
    let levels = json!({"type": "array", "items": level});
    beside_levels.insert("levels".into(), levels.clone());
    let mut wrapped = schema::object(beside_levels);
    wrapped.insert("required".into(), ["levels"].into());
    schema::finish(
        json_schema!({"title": "A levelaudit level file", "anyOf": [level, levels, wrapped]}),
        generator,
    )
}
