//! A config in the making.

use std::borrow::Cow;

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

impl Table {
    pub const ALL: [Table; 4] = [Table::Pack, Table::Text, Table::Rules, Table::Fields];

    /// Its key in a `[[pack]]`.
    pub fn key(self) -> Option<&'static str> {
        [None, Some("text"), Some("rules"), Some("fields")][self as usize]
    }
}

/// How far a value can be trusted. Only one that is settled goes into the config.
#[derive(Clone, PartialEq)]
enum Standing {
    /// The files show it, or the user has said so.
    Settled,
    /// It is the usual one, and others would do as well.
    Likely,
    /// The levels need some value, and nothing says which. This has it with "" for each part that is made up.
    StandIn(String),
}

#[derive(Clone)]
pub struct Line {
    pub table: Table,
    pub key: Cow<'static, str>,
    /// As TOML.
    pub value: String,
    pub comment: &'static str,
    standing: Standing,
}

#[derive(Clone, Default)]
pub struct Draft {
    lines: Vec<Line>,
}

impl Draft {
    /// What a `[[pack]]` says of how to read its levels.
    pub fn of(pack: &toml::Table) -> Draft {
        let mut draft = Draft::default();
        for table in Table::ALL {
            let own = table.key().map_or(Some(pack), |key| pack.get(key)?.as_table());
            for (key, value) in
                own.into_iter().flatten().filter(|(_, it)| table != Table::Pack || !it.is_table())
            {
                let (key, value) = (key.clone().into(), value.to_string());
                draft.lines.push(Line { table, key, value, comment: "", standing: Standing::Settled });
            }
        }
        draft
    }

    pub fn with(self, table: Table, key: &'static str, value: impl ToString, comment: &'static str) -> Self {
        self.with_line(Line {
            table,
            key: key.into(),
            value: value.to_string(),
            comment,
            standing: Standing::Settled,
        })
    }

    /// For a value that the user is to be asked about.
    pub fn supposing(self, table: Table, key: &'static str, value: impl ToString) -> Self {
        self.with_line(Line {
            table,
            key: key.into(),
            value: value.to_string(),
            comment: "",
            standing: Standing::Likely,
        })
    }

    /// The same where the levels aren't valid without one. `blanks` is that value with "" for each part to ask about.
    pub fn asking(self, table: Table, key: &'static str, (tried, blanks): (String, String)) -> Self {
        self.with_line(Line {
            table,
            key: key.into(),
            value: tried,
            comment: "",
            standing: Standing::StandIn(blanks),
        })
    }

    fn with_line(mut self, line: Line) -> Self {
        match self.lines.iter_mut().find(|old| (old.table, &old.key) == (line.table, &line.key)) {
            Some(old) => *old = line,
            None => self.lines.push(line),
        }
        self
    }

    /// With the value that it has for the key taken as right.
    pub fn settling(mut self, key: &str) -> Self {
        self.lines
            .iter_mut()
            .filter(|line| line.key == key)
            .for_each(|line| line.standing = Standing::Settled);
        self
    }

    /// With each likely value taken as right that there was no need to ask about.
    pub fn settling_all_but(mut self, asked: &[&str]) -> Self {
        for line in
            self.lines.iter_mut().filter(|it| it.standing == Standing::Likely && !asked.contains(&&*it.key))
        {
            line.standing = Standing::Settled;
        }
        self
    }

    /// With what another draft only supposes for this key, unless it has the key itself.
    pub fn with_guess_of(self, other: &Draft, key: &str) -> Self {
        match other.lines.iter().find(|line| line.key == key && line.standing != Standing::Settled) {
            Some(line) if !self.has(key) => self.with_line(line.clone()),
            _ => self,
        }
    }

    /// With more texts in a key that is a list of them.
    pub fn adding(self, table: Table, key: &'static str, more: &[String], comment: &'static str) -> Self {
        let mut all = self.texts(table, key);
        all.extend(more.iter().filter(|&text| !all.contains(text)).cloned().collect::<Vec<_>>());
        if more.is_empty() { self } else { self.with(table, key, toml_list(all), comment) }
    }

    pub fn without(mut self, table: Table, key: &str) -> Self {
        self.lines.retain(|line| (line.table, &*line.key) != (table, key));
        self
    }

    pub fn without_table(mut self, table: Table) -> Self {
        self.lines.retain(|line| line.table != table);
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
            Some((path, _)) => self.with_path(key, path, "as its name says"),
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
        self.lines.iter().any(|line| line.table == Table::Fields && line.key != "ignore")
    }

    pub fn has_stand_in(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.standing, Standing::StandIn(_)))
    }

    /// The value of a key that only has a stand-in, with "" for each part that is made up.
    pub fn blanks(&self, key: &str) -> Option<toml::Value> {
        self.lines.iter().find_map(|line| match &line.standing {
            Standing::StandIn(blanks) if line.key == key => blanks.parse().ok(),
            _ => None,
        })
    }

    /// Whether the key has a value that is still in doubt.
    pub fn supposes(&self, key: &str) -> bool {
        self.has(key) && self.is_open(key)
    }

    /// Whether nothing has settled the key yet.
    pub fn is_open(&self, key: &str) -> bool {
        self.settled().all(|line| line.key != key)
    }

    pub fn settled(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.standing == Standing::Settled)
    }

    fn value(&self, table: Table, key: &str) -> Option<toml::Value> {
        self.lines.iter().find(|line| (line.table, &*line.key) == (table, key))?.value.parse().ok()
    }

    /// The text or the texts that a key has.
    pub fn texts(&self, table: Table, key: &str) -> Vec<String> {
        match self.value(table, key) {
            Some(toml::Value::String(text)) => vec![text],
            Some(toml::Value::Array(texts)) => {
                texts.iter().filter_map(|it| Some(it.as_str()?.into())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The path or the paths of a key of `[pack.fields]`.
    pub fn paths(&self, key: &str) -> Vec<String> {
        match self.value(Table::Fields, key) {
            Some(toml::Value::Table(table)) => {
                let texts = table.values().filter_map(toml::Value::as_str);
                texts.filter(|text| text.starts_with(['$', '^'])).map(String::from).collect()
            }
            _ => self.texts(Table::Fields, key),
        }
    }

    /// Whether one of these keys has a path that is `path` or goes on from it.
    pub fn reads(&self, keys: &[&str], path: &str) -> bool {
        let goes_on = |rest: &str| rest.is_empty() || rest.starts_with(['[', '.']);
        keys.iter().flat_map(|key| self.paths(key)).any(|own| own.strip_prefix(path).is_some_and(goes_on))
    }

    /// The config to try.
    pub fn toml(&self) -> String {
        write(&self.lines.iter().collect::<Vec<_>>())
    }

    /// The config for the user.
    pub fn settled_toml(&self) -> String {
        write(&self.settled().collect::<Vec<_>>())
    }
}

fn write(lines: &[&Line]) -> String {
    let mut text = String::new();
    for table in Table::ALL {
        let mut own = lines.iter().filter(|line| line.table == table).peekable();
        if own.peek().is_some() {
            text += &table.key().map_or("[[pack]]\n".into(), |key| format!("\n[pack.{key}]\n"));
        }
        for line in own {
            let setting = format!("{} = {}", line.key, line.value);
            text += &match line.comment {
                "" => format!("{setting}\n"),
                comment => format!("{setting:<34} # {comment}\n"),
            };
        }
    }
    text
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
