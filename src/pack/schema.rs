//! The JSON Schema of a level file, for editors.

use schemars::{Schema, json_schema};
use serde_json::{Value, json};

use super::labels::{ANYWHERE, LABELS};
use crate::fields::schema::{self, Properties, declared};
use crate::puzzle::{AnyGame, Games};

fn level_of(game: &AnyGame) -> Value {
    let in_level = || game.fields.iter().filter(|field| field.is_in_level());
    let mut fields = declared(ANYWHERE.iter().chain(LABELS));
    fields.insert("game".into(), json!({"enum": [game.name(), null]}));
    fields.extend(declared(in_level()));
    for &alias in game.shapes.aliases() {
        fields.extend(game.shapes.alias_schema().map(|schema| (alias.into(), schema)));
    }
    let witness =
        json!({"description": "A recorded win.", "type": ["array", "null"], "items": (game.step_schema)()});
    fields.insert("witness".into(), witness);

    let needed = |layout: &str| {
        let others = in_level().skip(1).filter(|field| field.is_required).map(|field| field.name);
        json!({"required": Vec::from_iter([layout].into_iter().chain(others))})
    };
    let mut level = schema::object(fields).to_value();
    level["anyOf"] = [game.layout()].iter().chain(game.shapes.aliases()).map(|name| needed(name)).collect();
    level
}

pub fn level_schema(games: &Games) -> Schema {
    let mut generator = schema::generator();
    let mut forms = Vec::new();
    let mut beside_levels: Properties = declared(ANYWHERE);
    for game in games.all() {
        beside_levels.extend(declared(game.fields.iter().filter(|field| field.is_rule())));
        forms.extend(game.shapes.alias_schema().map(|_| game.fields[0].kind.schema()));
        forms.push(level_of(&game));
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
