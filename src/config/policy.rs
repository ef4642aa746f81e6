//! `[checks]` and `[[allow]]`: what each finding counts for.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::finding::{Code, Problem, Severity};
use crate::words;

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Error,
    Warning,
    Note,
    Off,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Allow {
    /// The finding to accept.
    code: Code,
    /// Only in the level with this ID.
    #[serde(default, deserialize_with = "text_or_number")]
    #[schemars(extend("type" = ["string", "number", "null"]))]
    id: Option<String>,
    /// Only in the pack with this name.
    pack: Option<String>,
    /// For whoever reads the config.
    #[serde(rename = "reason")]
    _reason: Option<String>,
}

fn text_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => Ok(Some(words::composed(text.trim()).into())),
        toml::Value::Integer(number) => Ok(Some(number.to_string())),
        _ => Err(serde::de::Error::custom("an id is text or a whole number")),
    }
}

#[derive(Default)]
pub struct Policy {
    checks: BTreeMap<Code, Setting>,
    /// Each with its line.
    allows: Vec<(u32, Allow)>,
}

impl Policy {
    pub fn new(checks: BTreeMap<Code, Setting>, allows: impl Iterator<Item = (u32, Allow)>) -> Self {
        Policy { checks, allows: allows.collect() }
    }

    /// `None` for a check that is off.
    pub fn severity(&self, code: Code) -> Option<Severity> {
        self.severity_or(code, code.default_severity())
    }

    /// The same for a problem, which may be worse than its code is as a rule.
    pub fn severity_of(&self, problem: &Problem) -> Option<Severity> {
        let default = if problem.is_grave { Severity::Error } else { problem.code.default_severity() };
        self.severity_or(problem.code, default)
    }

    /// Whether the config lets a finding pass: it is exempt, or its check is no error.
    pub fn waives(&self, code: Code, pack: &str, id: Option<&str>) -> bool {
        self.severity(code) != Some(Severity::Error) || self.allows(code, pack, id)
    }

    pub fn allows(&self, code: Code, pack: &str, id: Option<&str>) -> bool {
        !self.allowing(code, pack, id).is_empty()
    }

    fn severity_or(&self, code: Code, default: Severity) -> Option<Severity> {
        match self.checks.get(&code) {
            None => Some(default),
            Some(Setting::Error) => Some(Severity::Error),
            Some(Setting::Warning) => Some(Severity::Warning),
            Some(Setting::Note) => Some(Severity::Note),
            Some(Setting::Off) => None,
        }
    }

    /// The indexes of the exemptions that cover a finding.
    pub fn allowing(&self, code: Code, pack: &str, id: Option<&str>) -> Vec<usize> {
        let covers = |allow: &Allow| {
            allow.code == code
                && allow.pack.as_ref().is_none_or(|name| name == pack)
                && allow.id.as_deref().is_none_or(|allowed| Some(allowed) == id)
        };
        (0..self.allows.len()).filter(|&index| covers(&self.allows[index].1)).collect()
    }

    /// An `unused-allow` for each exemption that `is_unused`, given its index and code.
    pub fn unused(&self, is_unused: impl Fn(usize, Code) -> bool) -> Vec<Problem> {
        let unused =
            self.allows.iter().enumerate().filter(|(index, (_, allow))| is_unused(*index, allow.code));
        let problem = |(_, (line, allow)): (usize, &(u32, Allow))| {
            let target =
                allow.id.as_deref().map(|id| format!(" for {}", words::quote(id))).unwrap_or_default();
            let facts = format!("this allows {}{target}, but there is no such finding.", allow.code.name());
            Problem::new(Code::UnusedAllow, *line, facts).advise("Remove it.")
        };
        unused.map(problem).collect()
    }
}
