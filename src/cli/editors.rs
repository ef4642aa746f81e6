//! What helps editors and shells: JSON Schemas and completions.

use super::terminal::{Output, Passed};
use crate::config::config_schema;
use crate::pack::level_schema;
use crate::puzzle::Games;

#[derive(clap::Args)]
pub struct SchemaArgs {
    /// Which one
    #[arg(value_parser = ["level", "config"])]
    name: String,
}

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// Your shell
    shell: clap_complete::Shell,
}

pub fn schema(args: SchemaArgs, games: &Games, out: &mut Output) -> Passed {
    let schema = if args.name == "level" { level_schema(games) } else { config_schema(games) };
    out.write(|out| writeln!(out, "{:#}", schema.as_value()));
    Ok(true)
}

pub fn completions(args: CompletionsArgs, mut command: clap::Command, out: &mut Output) -> Passed {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "levelaudit", &mut script);
    out.write(|out| out.write_all(&script));
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schemas_know_every_field_and_rule() {
        let games = Games::default();
        let level = level_schema(&games).to_value();
        let forms = level["definitions"]["level"]["anyOf"].as_array().unwrap();
        let config = config_schema(&games).to_value();
        let pack = &config["definitions"]["Pack"]["properties"];
        for game in games.all() {
            let form =
                forms.iter().find(|form| form["properties"]["game"]["enum"][0] == game.name()).unwrap();
            for (schema, names) in [
                (form, [&game.level_keys, game.shapes.aliases(), crate::pack::SHARED_FIELDS].concat()),
                (&pack["rules"], game.rule_names()),
                (&pack["fields"], game.mapping_keys()),
            ] {
                assert!(names.iter().all(|&name| schema["properties"].get(name).is_some()), "{names:?}");
            }
        }
    }

    #[test]
    fn a_key_that_two_games_have_is_described_for_both() {
        let config = config_schema(&Games::default()).to_value();
        let fields = &config["definitions"]["Pack"]["properties"]["fields"]["properties"];
        for key in ["color", "empty"] {
            let description = fields[key]["description"].as_str().unwrap();
            assert!(description.contains("slot") && description.contains("cell"), "{description}");
        }
    }
}
