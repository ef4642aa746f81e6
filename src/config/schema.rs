//! The JSON Schema of the config, for editors.

use schemars::{JsonSchema, Schema};
use serde_json::json;

use super::ConfigTable;
use super::fields::SharedFields;
use super::pack::PackTable;
use crate::game::Games;
use crate::game::schema::{self, MoveLimit, properties};

pub fn config_schema(games: &Games) -> Schema {
    let mut generator = schema::generator();
    let mut root = ConfigTable::json_schema(&mut generator);
    root.insert("title".into(), "levelaudit's config.toml".into());

    let mut rules = properties::<MoveLimit>(&mut generator);
    let mut fields = properties::<SharedFields>(&mut generator);
    let games = games.all();
    for game in &games {
        let own = game.schemas(&mut generator);
        rules.extend(own.rules);
        fields.extend(own.mapping);
    }
    let names: Vec<&str> = games.iter().map(|game| game.name()).collect();
    let pack = &mut generator.definitions_mut()[&*PackTable::schema_name()]["properties"];
    pack["game"]["enum"] = json!(names);
    for (key, properties) in [("rules", rules), ("fields", fields)] {
        pack[key]["properties"] = properties.into();
        pack[key]["additionalProperties"] = false.into();
    }
    schema::finish(root, generator)
}
