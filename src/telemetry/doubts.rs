//! What an export leaves open that could change the sums. Each is an error that gives the line which settles it.

use super::header::stated_names;
use super::left_out::RowsByValue;
use super::people::{MOST_ARMS, MOST_LEVELS};
use super::roster::{Roster, SEPARATOR};
use super::rows::bad_file;
use super::{Grievance, Spot};
use crate::config::Telemetry;
use crate::words::{self, quote};

/// A column's name, and where that stands.
type Column = (String, Spot);

/// What the rows have shown so far.
#[derive(Default)]
pub struct Doubts {
    /// By level.
    pub has_rows: Vec<bool>,
    /// By level, the first name in several parts that was taken for it.
    split_names: Vec<Option<String>>,
    /// A level, and a second such name.
    second_name: Option<(usize, String, Spot)>,
    /// One by which some row would count differently, if it had the level's version.
    pub version: Option<Column>,
    /// The same, if it had how many events a row stands for.
    pub count: Option<Column>,
    pub too_many_arms: Option<Column>,
    has_too_many_levels: bool,
    /// The first file of NDJSON, and the keys that any line has had, in lower case.
    pub json_keys: Option<(usize, Vec<String>)>,
    /// Rows for a level 0 that the pack doesn't have.
    pub zeros: RowsByValue,
    pub other_outcomes: RowsByValue,
}

fn doubt(spot: Spot, facts: impl Into<String>, advice: impl Into<String>) -> Grievance {
    (spot.file, None, bad_file(spot.line, facts, advice))
}

const TOP: Spot = Spot { file: 0, line: 1 };

impl Doubts {
    pub fn new(levels: usize, has_too_many_levels: bool) -> Doubts {
        Doubts {
            has_rows: vec![false; levels],
            split_names: vec![None; levels],
            has_too_many_levels,
            ..Doubts::default()
        }
    }

    pub fn note_name(&mut self, level: usize, name: &str, spot: Spot) {
        if name.contains(SEPARATOR)
            && !self.split_names[level].get_or_insert_with(|| name.into()).eq_ignore_ascii_case(name)
        {
            self.second_name.get_or_insert((level, name.into(), spot));
        }
    }

    /// `unknown` has the rows that are for no level.
    pub fn grievances(&self, settings: &Telemetry, roster: &Roster, unknown: &RowsByValue) -> Vec<Grievance> {
        let mut doubts = Vec::from_iter(self.missing_key(settings));
        doubts.extend(
            [self.version(), self.count(), self.outcomes(), self.two_names(roster)].into_iter().flatten(),
        );
        doubts.extend(self.limits());
        if settings.counts_from.is_none() {
            doubts.extend(self.counts_from_zero().or_else(|| self.counts_from_one(roster)));
        }
        // Any of those may be the reason why nothing matches.
        if doubts.is_empty() && !self.has_rows.contains(&true) {
            doubts.extend(no_match(roster, unknown));
        }
        doubts
    }

    /// An export may leave out the parts of a level's name that it never uses.
    fn missing_key(&self, settings: &Telemetry) -> Option<Grievance> {
        let (file, met) = self.json_keys.as_ref()?;
        let is_met = |name: &String| met.contains(&name.to_lowercase());
        let is_excused = |key: &str| key == "level" && settings.level.iter().any(is_met);
        let is_missing = |&(key, name): &(&str, &String)| !is_met(name) && !is_excused(key);
        let (key, name) = stated_names(settings).into_iter().find(is_missing)?;
        let or_events = if key == "attempts" { ", or outcome if each line is an event" } else { "" };
        let advice = format!(
            "Set {key} under [pack.telemetry] to the right one{or_events}. A key inside another is written as in \"data.user_id\"."
        );
        Some(doubt(Spot { file: *file, line: 1 }, format!("no line has the key {}.", quote(name)), advice))
    }

    fn version(&self) -> Option<Grievance> {
        let (name, spot) = self.version.as_ref().map(|(name, spot)| (words::quoted(name), *spot))?;
        let facts = format!(
            "the column {name} could be the level's version or the app's, and the sums depend on which."
        );
        let advice = format!(
            "Under [pack.telemetry], add version = {name} if it is the level's, or version = \"\" if it is the app's."
        );
        Some(doubt(spot, facts, advice))
    }

    fn count(&self) -> Option<Grievance> {
        let (name, spot) = self.count.as_ref().map(|(name, spot)| (words::quoted(name), *spot))?;
        let facts = format!("the column {name} could be how many events a row stands for.");
        let advice = format!(
            "Under [pack.telemetry], add count = {name} if it is, or count = \"\" if each row is one event."
        );
        Some(doubt(spot, facts, advice))
    }

    fn outcomes(&self) -> Option<Grievance> {
        let (first, spot) = self.other_outcomes.first()?;
        let (rows, outcomes) = self.other_outcomes.in_words();
        let facts = format!("the config doesn't say how to count {outcomes}, in {rows}.");
        let advice = format!(
            "Add each to win or loss under [pack.telemetry], or to skip if it ends no attempt, as in skip = [{}].",
            words::quoted(first)
        );
        Some(doubt(spot, facts, advice))
    }

    fn two_names(&self, roster: &Roster) -> Option<Grievance> {
        let (level, second, spot) = self.second_name.as_ref()?;
        let [first, second, id] =
            [self.split_names[*level].as_ref()?, second.as_str(), roster.levels[*level].id].map(quote);
        let advice = "If they are one level, leave the column that differs out of level. If not, pick this pack's rows \
                      with a line like only.progression_1 = \"Main\" under [pack.telemetry], or give the pack the same \
                      chapters as the game.";
        Some(doubt(*spot, format!("{first} and {second} would both count for the level {id}."), advice))
    }

    fn limits(&self) -> Option<Grievance> {
        if self.has_too_many_levels {
            let facts = format!("players can be followed through at most {MOST_LEVELS} levels.");
            return Some(doubt(TOP, facts, "Split the pack, or remove player from [pack.telemetry]."));
        }
        let (name, spot) = self.too_many_arms.as_ref()?;
        let facts =
            format!("the column {} gives one level more than {MOST_ARMS} arms of an A/B test.", quote(name));
        Some(doubt(
            *spot,
            facts,
            "Under [pack.telemetry], set variant to the right column, or to \"\" for none.",
        ))
    }

    fn counts_from_zero(&self) -> Option<Grievance> {
        let (name, spot) = self.zeros.first()?;
        let facts = format!(
            "it has a level {}, and the pack counts from 1, so every level may be off by one.",
            quote(name)
        );
        let advice = "Under [pack.telemetry], add counts_from = 0 if that is the first level, or counts_from = 1 if \
                      it is something else.";
        Some(doubt(spot, facts, advice))
    }

    fn counts_from_one(&self, roster: &Roster) -> Option<Grievance> {
        let id = quote(roster.skipped_zero(&self.has_rows)?);
        let facts =
            format!("the pack counts from {id}, which has no rows, so every level may be off by one.");
        let advice = "Under [pack.telemetry], add counts_from = 1 if the file gives that level the number 1, or \
                      counts_from = 0 if nobody played it.";
        Some(doubt(TOP, facts, advice))
    }
}

/// A pack with no levels has an error of its own.
fn no_match(roster: &Roster, unknown: &RowsByValue) -> Option<Grievance> {
    let id = roster.levels.first()?.id;
    let Some((name, spot)) = unknown.first() else {
        let advice = "Export it again, or remove [pack.telemetry] until the levels have been played.";
        return Some(doubt(TOP, "the export has no rows, or no plays that can be counted.", advice));
    };
    let (own, mut other_way) = if roster.by_position {
        (
            format!("positions go up to {}", roster.levels.len()),
            "remove by_position if the column has IDs".to_owned(),
        )
    } else {
        (format!("IDs are like {}", quote(id)), "add by_position = true if the column has positions".into())
    };
    if let Some(prefix) = roster.prefix_for(name) {
        other_way = format!("add prefix = {} if the number after that is the level's", words::quoted(prefix));
    }
    let facts = format!("no row is for any level: the file has {}, and the pack's {own}.", quote(name));
    Some(doubt(
        spot,
        facts,
        format!("Under [pack.telemetry], set level to the right column, or {other_way}."),
    ))
}
