//! A config in the making.

use super::names;
use super::survey::Keys;
use crate::doc::Node;
use crate::words::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Pack,
    Text,
    Rules,
    Fields,
}

const HEADINGS: [(Table, &str); 4] = [
    (Table::Pack, "[[pack]]"),
    (Table::Text, "\n[pack.text]"),
    (Table::Rules, "\n[pack.rules]"),
    (Table::Fields, "\n[pack.fields]"),
];

#[derive(Clone)]
struct Line {
    table: Table,
    key: &'static str,
    /// As TOML.
    value: String,
    /// It begins with CHECK while the user has to confirm the value.
    comment: &'static str,
    /// Nothing in the files says so. The value holds while drafts are tried, and the user gets this in a comment.
    to_fill_in: Option<String>,
}

#[derive(Clone, Default)]
pub struct Draft {
    lines: Vec<Line>,
}

impl Draft {
    pub fn with(self, table: Table, key: &'static str, value: impl ToString, comment: &'static str) -> Self {
        self.with_line(Line { table, key, value: value.to_string(), comment, to_fill_in: None })
    }

    pub fn assuming(self, key: &'static str, value: impl ToString, comment: &'static str) -> Self {
        let value = value.to_string();
        self.asking(Table::Fields, key, (value.clone(), value), comment)
    }

    /// The same where the value that is tried is only a stand-in, and the user gets one with blanks.
    pub fn asking(
        self,
        table: Table,
        key: &'static str,
        (tried, shown): (String, String),
        comment: &'static str,
    ) -> Self {
        self.with_line(Line { table, key, value: tried, comment, to_fill_in: Some(shown) })
    }

    fn with_line(mut self, line: Line) -> Self {
        match self.lines.iter_mut().find(|old| (old.table, old.key) == (line.table, line.key)) {
            Some(old) => *old = line,
            None => self.lines.push(line),
        }
        self
    }

    pub fn without(mut self, table: Table, key: &str) -> Self {
        self.lines.retain(|line| (line.table, line.key) != (table, key));
        self
    }

    pub fn with_path(self, key: &'static str, path: &str, comment: &'static str) -> Self {
        self.with(Table::Fields, key, quoted(path), comment)
    }

    /// Gives `key` the path of the first key that has one of the names, if all its values fit.
    pub fn with_named(
        self,
        key: &'static str,
        names: &[&str],
        keys: &Keys,
        fits: impl Fn(&Node) -> bool,
    ) -> Self {
        self.with_first(key, keys, |path, values| {
            names::rank_in(names, path).is_some() && values.iter().all(&fits)
        })
    }

    /// The same for a key that is told by more than a list of names.
    pub fn with_first(self, key: &'static str, keys: &Keys, fits: impl Fn(&str, &[Node]) -> bool) -> Self {
        match keys.iter().find(|(path, values)| fits(path, values)) {
            Some((path, _)) => self.with_path(key, path, "CHECK: guessed from its name"),
            None => self,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.lines.iter().any(|line| line.key == key)
    }

    pub fn has_table(&self, table: Table) -> bool {
        self.lines.iter().any(|line| line.table == table)
    }

    pub fn is_mapped(&self) -> bool {
        self.has_table(Table::Fields)
    }

    pub fn has_assumption(&self) -> bool {
        self.lines.iter().any(|line| line.to_fill_in.is_some())
    }

    pub fn assumes(&self, key: &str) -> bool {
        self.lines.iter().any(|line| line.key == key && line.to_fill_in.is_some())
    }

    /// Whether the key is still for the user to give or to confirm.
    pub fn is_open(&self, key: &str) -> bool {
        self.lines.iter().all(|line| line.key != key || line.comment.starts_with("CHECK"))
    }

    /// The path or the paths of a key of `[pack.fields]`.
    pub fn paths(&self, key: &str) -> Vec<String> {
        let line = self.lines.iter().find(|line| (line.table, line.key) == (Table::Fields, key));
        match line.and_then(|line| line.value.parse().ok()) {
            Some(toml::Value::String(path)) => vec![path],
            Some(toml::Value::Array(paths)) => {
                paths.iter().filter_map(|it| Some(it.as_str()?.into())).collect()
            }
            Some(toml::Value::Table(table)) => {
                let texts = table.values().filter_map(toml::Value::as_str);
                texts.filter(|text| text.starts_with(['$', '^'])).map(String::from).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether one of these keys has a path that is `path` or goes on from it.
    pub fn reads(&self, keys: &[&str], path: &str) -> bool {
        let goes_on = |rest: &str| rest.is_empty() || rest.starts_with(['[', '.']);
        keys.iter().flat_map(|key| self.paths(key)).any(|own| own.strip_prefix(path).is_some_and(goes_on))
    }

    /// The config to try.
    pub fn toml(&self) -> String {
        self.write(&[], false)
    }

    /// The config for the user. `hints` are whole lines for the end of the rules.
    pub fn shown(&self, hints: &[&str]) -> String {
        self.write(hints, true)
    }

    fn write(&self, hints: &[&str], is_shown: bool) -> String {
        let mut text = String::new();
        for (table, heading) in HEADINGS {
            let mut lines = Vec::new();
            for line in self.lines.iter().filter(|line| line.table == table) {
                let setting = match line.to_fill_in.as_ref().filter(|_| is_shown) {
                    Some(shown) => format!("# {} = {shown}", line.key),
                    None => format!("{} = {}", line.key, line.value),
                };
                lines.push(match line.comment {
                    "" => setting,
                    comment => format!("{setting:<34} # {comment}"),
                });
            }
            if table == Table::Rules {
                lines.extend(hints.iter().map(|&hint| hint.into()));
            }
            if !lines.is_empty() {
                text += &format!("{heading}\n{}\n", lines.join("\n"));
            }
        }
        text
    }
}

/// A TOML list of texts.
pub fn toml_list(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    format!("[{}]", texts.into_iter().map(|text| quoted(text.as_ref())).collect::<Vec<_>>().join(", "))
}

/// An inline TOML table. The values are TOML already.
pub fn toml_table(entries: impl IntoIterator<Item = (impl AsRef<str>, String)>) -> String {
    let entry = |(key, value): (&str, &String)| {
        let is_bare = !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        format!("{} = {value}", if is_bare { key.into() } else { quoted(key) })
    };
    let entries: Vec<String> =
        entries.into_iter().map(|(key, value)| entry((key.as_ref(), &value))).collect();
    format!("{{ {} }}", entries.join(", "))
}

/// A value's name as TOML: a number if it is one.
pub fn toml_name(name: &str) -> String {
    let number = name.parse::<i64>().ok().map(|number| number.to_string());
    number.filter(|number| number == name).unwrap_or_else(|| quoted(name))
}
