//! A config in the making.

use super::names;
use super::survey::Keys;
use crate::doc::Node;
use crate::words::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Pack,
    Rules,
    Fields,
}

#[derive(Clone)]
struct Line {
    table: Table,
    key: &'static str,
    /// As TOML.
    value: String,
    comment: &'static str,
}

#[derive(Clone, Default)]
pub struct Draft {
    lines: Vec<Line>,
}

impl Draft {
    pub fn with(
        mut self,
        table: Table,
        key: &'static str,
        value: impl ToString,
        comment: &'static str,
    ) -> Self {
        self.lines.retain(|line| (line.table, line.key) != (table, key));
        self.lines.push(Line { table, key, value: value.to_string(), comment });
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
        match keys
            .iter()
            .find(|(path, values)| names::rank_in(names, path).is_some() && values.iter().all(&fits))
        {
            Some((path, _)) => self.with_path(key, path, "CHECK: guessed from its name"),
            None => self,
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.lines.iter().any(|line| line.key == key)
    }

    pub fn is_mapped(&self) -> bool {
        self.lines.iter().any(|line| line.table == Table::Fields)
    }

    /// Whether one of these keys has a path that is `path` or goes on from it.
    pub fn reads(&self, keys: &[&str], path: &str) -> bool {
        let opening = quoted(path);
        let rest = |line: &Line| {
            Some(line.value.strip_prefix(&opening[..opening.len() - 1])?.starts_with(['"', '[', '.']))
        };
        self.lines.iter().any(|line| keys.contains(&line.key) && rest(line) == Some(true))
    }

    /// `hints` are whole lines for the end of the rules.
    pub fn toml(&self, hints: &[&str]) -> String {
        let mut text = String::new();
        for (table, heading) in
            [(Table::Pack, "[[pack]]"), (Table::Rules, "\n[pack.rules]"), (Table::Fields, "\n[pack.fields]")]
        {
            let lines = self.lines.iter().filter(|line| line.table == table).map(|line| {
                match format!("{} = {}", line.key, line.value) {
                    setting if line.comment.is_empty() => setting,
                    setting => format!("{setting:<34} # {}", line.comment),
                }
            });
            let lines: Vec<String> = lines
                .chain(hints.iter().filter(|_| table == Table::Rules).map(|&hint| hint.into()))
                .collect();
            if !lines.is_empty() {
                text += &format!("{heading}\n{}\n", lines.join("\n"));
            }
        }
        text
    }
}
