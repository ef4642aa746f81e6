//! A config in the making.

use serde::Serialize;
use serde_json::{Value, json};

use crate::values::elements;
use crate::words::quoted;

/// In characters. A longer one has a line for each entry.
const LONGEST_LIST: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Pack,
    Text,
    Rules,
    Fields,
}

impl Table {
    pub const ALL: [Table; 4] = [Table::Pack, Table::Text, Table::Rules, Table::Fields];

    /// Its key in a `[[pack]]`.
    pub fn key(self) -> Option<&'static str> {
        [None, Some("text"), Some("rules"), Some("fields")][self as usize]
    }
}

/// How far a value can be trusted. Only one that is settled goes into the config.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// The files show it, or the user has said so.
    Settled,
    /// It is the usual one, and others would do as well.
    Likely,
    /// The levels need some value, and nothing says which. Until the user does, this TOML stands in for each "" in it.
    Needed(&'static str),
}

#[derive(Clone)]
pub struct Line {
    pub table: Table,
    pub key: String,
    pub value: Value,
    pub standing: Standing,
    /// What in the files shows it, where that isn't plain to see.
    pub reason: Option<&'static str>,
}

impl Line {
    pub fn toml_value(&self) -> String {
        as_toml(&self.value, if let Standing::Needed(stand_in) = self.standing { stand_in } else { "\"\"" })
    }
}

#[derive(Clone, Default)]
pub struct Draft {
    pub lines: Vec<Line>,
    /// How much speaks for it besides the levels that it makes valid, such as the names of its keys.
    pub signs: usize,
    /// Why it may be wrong though its levels are valid.
    pub doubts: Vec<String>,
}

impl Draft {
    /// What a `[[pack]]` says of how to read its levels.
    pub fn of(pack: &toml::Table) -> Draft {
        let mut draft = Draft::default();
        for table in Table::ALL {
            let own = table.key().map_or(Some(pack), |key| pack.get(key)?.as_table());
            for (key, value) in own.into_iter().flatten() {
                if table != Table::Pack || Table::ALL.iter().all(|inner| inner.key() != Some(key)) {
                    draft.set(table, key, value);
                }
            }
        }
        draft
    }

    pub fn set(&mut self, table: Table, key: &str, value: impl Serialize) -> &mut Line {
        self.put(Line {
            table,
            key: key.into(),
            value: json!(value),
            standing: Standing::Settled,
            reason: None,
        })
    }

    /// It is apart from `set` so as not to be compiled for each type of value.
    fn put(&mut self, line: Line) -> &mut Line {
        let old = self.lines.iter().position(|old| (old.table, &old.key) == (line.table, &line.key));
        let at = old.unwrap_or(self.lines.len());
        self.lines.splice(at..old.map_or(at, |old| old + 1), [line]);
        &mut self.lines[at]
    }

    /// Sets a key of `[pack.fields]`.
    pub fn map(&mut self, key: &str, value: impl Serialize) -> &mut Line {
        self.set(Table::Fields, key, value)
    }

    pub fn with(&self, table: Table, key: &str, value: impl Serialize) -> Draft {
        self.changed(|draft| _ = draft.set(table, key, value))
    }

    pub fn mapping(&self, key: &str, value: impl Serialize) -> Draft {
        self.with(Table::Fields, key, value)
    }

    pub fn changed(&self, change: impl FnOnce(&mut Draft)) -> Draft {
        let mut draft = self.clone();
        change(&mut draft);
        draft
    }

    /// With more texts in a key that is a list of them.
    pub fn adding(&self, table: Table, key: &str, more: &[String]) -> Draft {
        let mut all = self.texts(key);
        all.extend(more.iter().filter(|&text| !all.contains(text)).cloned().collect::<Vec<_>>());
        if more.is_empty() { self.clone() } else { self.with(table, key, all) }
    }

    pub fn without(&self, key: &str) -> Draft {
        self.changed(|draft| draft.lines.retain(|line| line.key != key))
    }

    pub fn line(&self, key: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.key == key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.line(key).is_some()
    }

    /// Whether the files are text with separators.
    pub fn is_text(&self) -> bool {
        self.lines.iter().any(|line| line.table == Table::Text)
    }

    pub fn is_mapped(&self) -> bool {
        self.lines.iter().any(|line| line.table == Table::Fields && line.key != "ignore")
    }

    /// The value of a key, if it is still in doubt.
    pub fn supposed(&self, key: &str) -> Option<&Value> {
        self.line(key).filter(|line| line.standing != Standing::Settled).map(|line| &line.value)
    }

    pub fn is_settled(&self, key: &str) -> bool {
        self.settled().any(|line| line.key == key)
    }

    pub fn settled(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.standing == Standing::Settled)
    }

    /// The text or the texts that a key has.
    pub fn texts(&self, key: &str) -> Vec<String> {
        let values = self.line(key).into_iter().flat_map(|it| elements(&it.value).iter().chain([&it.value]));
        values.filter_map(|value| Some(value.as_str()?.into())).collect()
    }

    /// `comment` gives what to say beside a line.
    pub fn toml(&self, comment: &dyn Fn(&Line) -> Option<String>) -> String {
        let mut text = String::new();
        for table in Table::ALL {
            let mut own = self.lines.iter().filter(|line| line.table == table).peekable();
            if own.peek().is_some() {
                text += &table.key().map_or("[[pack]]\n".into(), |key| format!("\n[pack.{key}]\n"));
            }
            for line in own {
                let setting = format!("{} = {}", line.key, line.toml_value());
                text += &comment(line).map_or(format!("{setting}\n"), |it| format!("{setting:<34} # {it}\n"));
            }
        }
        text
    }
}

/// `blank` is written for each empty text.
fn as_toml(value: &Value, blank: &str) -> String {
    let entry = |(key, value): (&String, &Value)| {
        let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        format!("{} = {}", if is_bare { key.clone() } else { quoted(key) }, as_toml(value, blank))
    };
    match value {
        Value::String(text) if text.is_empty() => blank.into(),
        Value::String(text) => quoted(text),
        Value::Array(all) => match Vec::from_iter(all.iter().map(|it| as_toml(it, blank))) {
            all if all.concat().len() > LONGEST_LIST => format!("[\n    {},\n]", all.join(",\n    ")),
            all => format!("[{}]", all.join(", ")),
        },
        Value::Object(table) => format!("{{ {} }}", Vec::from_iter(table.iter().map(entry)).join(", ")),
        _ => value.to_string(),
    }
}

/// What a config writes for the name of a value: a number if it is one.
pub fn literal(name: &str) -> Value {
    name.parse::<i64>().ok().filter(|number| number.to_string() == name).map_or(name.into(), Value::from)
}
