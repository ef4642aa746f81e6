//! `[pack.telemetry]`: where a studio's record of real plays is, and what its columns are called.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::patterns::Patterns;
use crate::words;

const ACTIVE_DAYS: f64 = 7.0;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Telemetry")]
pub struct TelemetryTable {
    /// A file of CSV or NDJSON, gzipped or not, from this config. `*` stands for any name, and it may be a list.
    #[serde(deserialize_with = "names")]
    #[schemars(with = "OneOrMore")]
    file: Vec<String>,
    /// The column of the level's ID, or a list of the columns that it is split over. The default is "level".
    #[serde(default, deserialize_with = "names")]
    #[schemars(with = "OneOrMore")]
    level: Vec<String>,
    /// What the file writes before a level's number. The default is "Level_".
    prefix: Option<String>,
    /// Whether that column has the level's place in the order of play instead.
    #[serde(default)]
    by_position: bool,
    /// The number that the file gives the first level: 0 or 1.
    #[schemars(range(max = 1))]
    counts_from: Option<u64>,
    /// The column of the level's version, or "" for none. The default is "level_version", if there is one.
    version: Option<String>,
    /// By level ID, the version that was played where a row states none. The default is 1.
    #[serde(default)]
    played_version: BTreeMap<String, u32>,
    /// The column of attempts. The default is "attempts".
    attempts: Option<String>,
    /// The column of wins. The default is "wins".
    wins: Option<String>,
    /// The column of losses, in place of attempts.
    losses: Option<String>,
    /// Where each row is an event: the column that says how it ended.
    outcome: Option<String>,
    /// The outcomes that are a win.
    #[serde(default, deserialize_with = "outcomes")]
    #[schemars(with = "serde_json::Value")]
    win: Vec<String>,
    /// The outcomes that are a loss.
    #[serde(default, deserialize_with = "outcomes")]
    #[schemars(with = "serde_json::Value")]
    loss: Vec<String>,
    /// The outcomes that are neither, such as a start.
    #[serde(default, deserialize_with = "outcomes")]
    #[schemars(with = "serde_json::Value")]
    skip: Vec<String>,
    /// The column of how many events a row stands for, or "" for none.
    count: Option<String>,
    /// By column, the value or the list of values that a row must have to be counted.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    only: BTreeMap<String, Values>,
    /// The column of who played.
    player: Option<String>,
    /// The column of when they played, in ISO 8601 or Unix time.
    time: Option<String>,
    /// A player who was seen in so many last days of the export hasn't left. The default is 7.
    #[schemars(range(min = 0))]
    active_days: Option<f64>,
    /// The column of how many boosters or helpers the attempt used.
    boosters: Option<String>,
    /// The column of how many moves the attempt took.
    moves: Option<String>,
    /// The column of the arm of an A/B test, or "" for none. The default is "variant" or "ab_variant_id", if there is one.
    variant: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a text, or a list of texts")]
#[schemars(inline)]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match OneOrMore::deserialize(deserializer)? {
        OneOrMore::One(name) => Ok(vec![name]),
        OneOrMore::More(names) if names.is_empty() => Err(serde::de::Error::custom("the list is empty")),
        OneOrMore::More(names) => Ok(names),
    }
}

#[derive(Deserialize)]
struct Values(#[serde(deserialize_with = "outcomes")] Vec<String>);

fn outcomes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let name = |value| match value {
        toml::Value::String(text) => Ok(words::composed(text.trim()).to_lowercase()),
        toml::Value::Integer(number) => Ok(number.to_string()),
        toml::Value::Boolean(flag) => Ok(flag.to_string()),
        _ => Err(serde::de::Error::custom("write text, a whole number, true or false")),
    };
    match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(values) => values.into_iter().map(name).collect(),
        value => Ok(vec![name(value)?]),
    }
}

pub struct Telemetry {
    pub files: Patterns,
    /// At least one.
    pub level: Vec<String>,
    pub prefix: Option<String>,
    pub by_position: bool,
    /// `None` if the config doesn't say, as with `version`.
    pub counts_from: Option<u64>,
    pub version: Option<String>,
    /// By level ID.
    pub played_version: HashMap<String, u32>,
    pub form: Form<String>,
    /// In lower case.
    pub outcomes: Vec<(String, Ending)>,
    /// Each a column, and its values in lower case.
    pub only: Vec<(String, Vec<String>)>,
    pub player: Option<String>,
    pub time: Option<String>,
    pub active_days: f64,
    pub boosters: Option<String>,
    pub moves: Option<String>,
    pub variant: Option<String>,
}

/// The columns that give a row's plays.
pub enum Form<Column> {
    Attempts { attempts: Column, wins: Column },
    Losses { losses: Column, wins: Column },
    Events { outcome: Column, count: Option<Column> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Win,
    Loss,
    Neither,
}

impl TelemetryTable {
    pub fn settle(self, folder: &Path) -> Result<Telemetry, String> {
        let form = self.form()?;
        if self.counts_from.is_some_and(|first| first > 1) {
            return Err("counts_from is the number of the first level. Make it 0 or 1.".into());
        }
        let active_days = self.active_days.unwrap_or(ACTIVE_DAYS);
        if !(0.0..).contains(&active_days) {
            return Err("active_days is a number of days. Make it 0 or more.".into());
        }
        let played_version =
            self.played_version.iter().map(|(id, &version)| (words::composed(id).into(), version)).collect();
        let mut outcomes: Vec<(String, Ending)> = Vec::new();
        for (names, ending) in
            [(self.win, Ending::Win), (self.loss, Ending::Loss), (self.skip, Ending::Neither)]
        {
            for name in names {
                if outcomes.iter().any(|(other, meaning)| *other == name && *meaning != ending) {
                    return Err(format!("the outcome {} has two meanings. Remove one.", words::quote(&name)));
                }
                outcomes.push((name, ending));
            }
        }
        Ok(Telemetry {
            files: Patterns::new(folder, &self.file)?,
            level: if self.level.is_empty() { vec!["level".into()] } else { self.level },
            prefix: self.prefix,
            by_position: self.by_position,
            counts_from: self.counts_from,
            version: self.version,
            played_version,
            form,
            outcomes,
            only: self.only.into_iter().map(|(column, Values(values))| (column, values)).collect(),
            player: self.player,
            time: self.time,
            active_days,
            boosters: self.boosters,
            moves: self.moves,
            variant: self.variant,
        })
    }

    fn form(&self) -> Result<Form<String>, &'static str> {
        let has_totals = self.attempts.is_some() || self.wins.is_some() || self.losses.is_some();
        let has_events =
            self.count.is_some() || [&self.win, &self.loss, &self.skip].iter().any(|it| !it.is_empty());
        let named = |column: &Option<String>, default: &str| column.as_deref().unwrap_or(default).to_owned();
        let wins = named(&self.wins, "wins");
        match (&self.outcome, &self.losses) {
            (Some(_), _) if has_totals => {
                Err("outcome is for events, and attempts, wins and losses for totals. Keep one kind.")
            }
            (Some(_), _) if self.win.is_empty() || self.loss.is_empty() => {
                Err("outcome needs win and loss, such as win = [\"Complete\"] and loss = [\"Fail\"].")
            }
            (Some(outcome), _) => Ok(Form::Events { outcome: outcome.clone(), count: self.count.clone() }),
            (None, _) if has_events => {
                Err("win, loss, skip and count need outcome, the column that says how an event ended.")
            }
            (None, Some(_)) if self.attempts.is_some() => {
                Err("losses stands in place of attempts. Remove one of them.")
            }
            (None, Some(losses)) => Ok(Form::Losses { losses: losses.clone(), wins }),
            (None, None) => Ok(Form::Attempts { attempts: named(&self.attempts, "attempts"), wins }),
        }
    }
}
