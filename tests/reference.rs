//! docs/reference.md is made from the schemas, and so from each field's declaration.
//!
//! `LEVELAUDIT_UPDATE=1 cargo test --test reference` writes it.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;

use serde_json::Value;

const INTRODUCTION: &str = "# Reference

This page lists every field of a level and every key of `config.toml`. It is made from the tool's own schemas. For
examples, see [Sort levels](levels.md), [Block levels](block.md), [Your own files](own-files.md) and
[The config](config.md).
";

/// The limit of a 32-bit number, which is none to a designer.
const NO_LIMIT: u64 = 1_000_000_000;

/// The tables that one schema gives.
struct Tables<'s> {
    root: &'s Value,
    page: String,
    /// Objects that a row has named, and that have no table yet.
    waiting: VecDeque<(String, &'s Value)>,
    /// Each object that has a table, with its heading.
    known: Vec<(&'s Value, String)>,
}

impl<'s> Tables<'s> {
    fn of(root: &'s Value) -> Self {
        Tables { root, page: String::new(), waiting: VecDeque::new(), known: Vec::new() }
    }

    /// A table of the object's keys that are wanted, and one for each object in it.
    fn section(&mut self, heading: &str, lead: &str, object: &'s Value, is_wanted: impl Fn(&str) -> bool) {
        self.known.push((&object["properties"], heading.into()));
        self.page += &format!("\n## {heading}\n\n{lead}\n");
        self.table(object, &is_wanted);
        while let Some((heading, object)) = self.waiting.pop_front() {
            self.page += &format!("\n### {heading}\n");
            self.table(object, &|_| true);
        }
    }

    fn table(&mut self, object: &'s Value, is_wanted: &dyn Fn(&str) -> bool) {
        self.page += "\n| Name | Value | Default | Meaning |\n|---|---|---|---|\n";
        for (name, schema) in
            object["properties"].as_object().unwrap().iter().filter(|(name, _)| is_wanted(name))
        {
            let default = match &schema["default"] {
                _ if object["required"]
                    .as_array()
                    .is_some_and(|names| names.contains(&name.as_str().into())) =>
                {
                    "needed".into()
                }
                plain @ (Value::Bool(_) | Value::Number(_) | Value::String(_)) => format!("`{plain}`"),
                _ => String::new(),
            };
            let meaning =
                schema["description"].as_str().unwrap_or_else(|| panic!("{name} has no description"));
            let (value, meaning) =
                (self.in_words(name, schema), meaning.replace('\n', " ").replace('|', "\\|"));
            self.page += &format!("| `{name}` | {value} | {default} | {meaning} |\n");
        }
    }

    fn in_words(&mut self, name: &str, schema: &'s Value) -> String {
        let mut forms = Vec::new();
        for form in self.forms(name, schema) {
            forms.extend(Some(form).filter(|form| !forms.contains(form)));
        }
        forms.join(if forms.iter().all(|form| form.starts_with('`')) { ", " } else { " or " })
    }

    fn forms(&mut self, name: &str, schema: &'s Value) -> Vec<String> {
        match schema["$ref"].as_str() {
            Some("#/definitions/Query") => return vec!["a path".into()],
            Some("#/definitions/Code") => return vec!["the code of a [finding](findings.md)".into()],
            Some(pointer) => return self.forms(name, self.root.pointer(&pointer[1..]).unwrap()),
            None => {}
        }
        if let Some(choices) = ["anyOf", "oneOf", "allOf"]
            .iter()
            .find_map(|key| schema[key].as_array())
            .filter(|_| schema["type"].is_null())
        {
            return choices.iter().flat_map(|choice| self.forms(name, choice)).collect();
        }
        if let Some(words) =
            schema["enum"].as_array().cloned().or_else(|| schema.get("const").map(|it| vec![it.clone()]))
        {
            return vec![
                Vec::from_iter(words.iter().filter(|word| !word.is_null()).map(|word| format!("`{word}`")))
                    .join(", "),
            ];
        }
        let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
        kinds.iter().filter_map(|kind| self.form(name, kind.as_str().unwrap_or_default(), schema)).collect()
    }

    fn form(&mut self, name: &str, kind: &str, schema: &'s Value) -> Option<String> {
        let range = match (
            &schema["minimum"],
            schema.get("maximum").filter(|most| most.as_f64() < Some(NO_LIMIT as f64)),
        ) {
            (Value::Null, _) => String::new(),
            (least, Some(most)) => format!(" from {least} to {most}"),
            (least, None) => format!(" from {least}"),
        };
        Some(match kind {
            "null" => return None,
            "boolean" => "`true` or `false`".into(),
            "integer" => format!("a whole number{range}"),
            "number" => format!("a number{range}"),
            "string" if schema["pattern"].is_string() && name == "difficulty" => return None,
            "string" => "a text".into(),
            "array" if schema["items"].is_object() => {
                format!("a list (each {})", self.in_words(name, &schema["items"]))
            }
            "array" => "a list".into(),
            "object" if schema["properties"]["beside"].is_object() => self.source(schema),
            "object" if schema["properties"].is_object() => self.link(name, schema),
            "object" if schema["additionalProperties"].is_object() => {
                format!(
                    "a table of your own names (each {})",
                    self.in_words(name, &schema["additionalProperties"])
                )
            }
            "object" => "a table".into(),
            _ => "anything".into(),
        })
    }

    /// Every field's table in a mapping has the same keys, and one more for each of its words or members.
    fn source(&self, object: &Value) -> String {
        let usual = &source(self.root)["properties"];
        let own = object["properties"].as_object().unwrap().keys().filter(|key| usual[key].is_null());
        let own = Vec::from_iter(own.map(|key| format!("`{key}`"))).join(", ");
        let more = if own.is_empty() { own } else { format!(" that may have a path for {own}") };
        format!("[a table](#a-path-with-more-to-say){more}")
    }

    fn link(&mut self, name: &str, object: &'s Value) -> String {
        let known = self
            .known
            .iter()
            .find(|(keys, _)| **keys == object["properties"])
            .map(|(_, heading)| heading.clone());
        let heading = known.unwrap_or_else(|| {
            let namesakes =
                self.known.iter().filter(|(_, heading)| heading.contains(&format!("`{name}`"))).count();
            let heading = format!(
                "Inside `{name}`{}",
                if namesakes > 0 { format!(", form {}", namesakes + 1) } else { String::new() }
            );
            self.known.push((&object["properties"], heading.clone()));
            self.waiting.push_back((heading.clone(), object));
            heading
        });
        let anchor = heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "");
        format!("[a table](#{anchor})")
    }
}

fn source(config: &Value) -> &Value {
    &config["definitions"]["Source"]["anyOf"][1]
}

fn levels(schema: &Value) -> String {
    let forms = schema["definitions"]["level"]["anyOf"].as_array().unwrap();
    let of = |game: &str| forms.iter().find(|form| form["properties"]["game"]["enum"][0] == game).unwrap();
    let (sort, block) = (of("sort"), of("block"));
    let is_shared = |name: &str| name != "game" && sort["properties"][name] == block["properties"][name];
    let is_own =
        |name: &str| !is_shared(name) && !["game", "witness", "tubes", "stacks", "level"].contains(&name);
    let mut tables = Tables::of(schema);
    let lead =
        "A level may also have `game`, which names its game, and `witness`, a list of moves that wins it.";
    tables.section("Fields of every level", lead, sort, is_shared);
    tables.section(
        "Sort fields",
        "Those that are also [rules](#inside-rules) can be set for a whole pack.",
        sort,
        is_own,
    );
    tables.section(
        "Block fields",
        "The points for a move are [rules of the pack](#inside-rules).",
        block,
        is_own,
    );
    tables.page
}

fn config(schema: &Value) -> String {
    let pack = &schema["definitions"]["Pack"];
    let fields = &pack["properties"]["fields"];
    let mut tables = Tables::of(schema);
    tables.known.push((&fields["properties"], "Keys of [pack.fields]".into()));
    let lead = "These go under `[[pack]]`. The config may also have `[checks]`, which [changes how much a finding \
                counts](config.md), and `[[allow]]`, which is listed last.";
    tables.section("Keys of config.toml", lead, pack, |_| true);
    tables.section(
        "Keys of [pack.fields]",
        "A path is [written like `$.jars[*]`](own-files.md).",
        fields,
        |_| true,
    );
    tables.section(
        "A path with more to say",
        "Use this in place of a path where your values need explaining.",
        source(schema),
        |_| true,
    );
    tables.section(
        "Keys of [[allow]]",
        "Each accepts a finding that you have looked at.",
        &schema["definitions"]["Allow"],
        |_| true,
    );
    tables.page
}

#[test]
fn the_reference_is_what_the_schemas_give() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |file: &str| fs::read_to_string(root.join(file)).unwrap_or_default().replace("\r\n", "\n");
    let schema = |name: &str| read(&format!("schemas/{name}.schema.json")).parse::<Value>().unwrap();
    let page = format!("{INTRODUCTION}{}{}", levels(&schema("level")), config(&schema("config")));
    if std::env::var_os("LEVELAUDIT_UPDATE").is_some() {
        fs::write(root.join("docs/reference.md"), &page).unwrap();
    }
    assert!(read("docs/reference.md") == page, "run `LEVELAUDIT_UPDATE=1 cargo test --test reference`");
}
