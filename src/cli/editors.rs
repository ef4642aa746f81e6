//! What helps editors and shells: JSON Schemas and completions.

use clap::CommandFactory;

use super::Passed;
use super::terminal::Output;

const LEVEL_SCHEMA: &str = include_str!("../../schemas/level.schema.json");
const CONFIG_SCHEMA: &str = include_str!("../../schemas/config.schema.json");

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

pub fn schema(args: SchemaArgs, out: &mut Output) -> Passed {
    out.line(if args.name == "level" { LEVEL_SCHEMA } else { CONFIG_SCHEMA }.trim_end());
    Ok(true)
}

pub fn completions(args: CompletionsArgs, out: &mut Output) -> Passed {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::args::Args::command(), "levelaudit", &mut script);
    out.write(|out| out.write_all(&script));
    Ok(true)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::finding::Code;

    #[test]
    fn the_schemas_know_every_field_rule_and_code() {
        let [level, config] =
            [LEVEL_SCHEMA, CONFIG_SCHEMA].map(|text| serde_json::from_str::<Value>(text).unwrap());
        let (fields, rules) =
            (&level["definitions"]["level"]["properties"], &config["definitions"]["rules"]["properties"]);
        for game in crate::game::Games::default().all() {
            assert!(
                game.fields().iter().chain(crate::pack::SHARED_FIELDS).all(|name| fields.get(name).is_some())
            );
            assert!(game.rule_names().iter().all(|name| rules.get(name).is_some()));
        }
        assert_eq!(
            config["definitions"]["code"]["enum"],
            Code::ALL.iter().map(|code| code.name()).collect::<Value>()
        );
    }
}
