//! The JSON Schema of the config, for editors.

use schemars::{JsonSchema, Schema};
use serde_json::json;

use super::ConfigTable;
use super::fields::SharedFields;
use super::pack::PackTable;
use crate::fields::mapping::declared;
use crate::fields::schema::{self, Properties, properties};
use crate::puzzle::Games;
use crate::values::text_of;

pub fn config_schema(games: &Games) -> Schema {
    let mut generator = schema::generator();
    let mut root = ConfigTable::json_schema(&mut generator);
    root.insert("title".into(), "levelaudit's config.toml".into());

    let mut rules = Properties::new();
    let mut fields = properties::<SharedFields>(&mut generator);
    let games = games.all();
    for game in &games {
        merge(&mut rules, schema::declared(game.fields.iter().filter(|field| field.is_rule())));
        let mut keys = game.shapes.own_schema(&mut generator);
        keys.extend(declared::schema(&game.shapes.sourced(&game.fields), game.layout(), &mut generator));
        for schema in keys.values_mut() {
            schema["description"] =
                format!("For {} levels. {}", game.name(), text_of(&schema["description"])).into();
        }
        merge(&mut fields, keys);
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

/// A key that two games have takes the form of either, and its description tells both uses.
fn merge(known: &mut Properties, added: Properties) {
    for (key, schema) in added {
        let merged = match known.get(&key) {
            Some(earlier) if *earlier != schema => {
                let uses: Vec<&str> =
                    [earlier, &schema].iter().filter_map(|it| it["description"].as_str()).collect();
                json!({"description": uses.join("\n"), "anyOf": [earlier, schema]})
            }
            _ => schema,
        };
        known.insert(key, merged);
    }
}
