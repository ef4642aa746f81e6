//! The rows that count for no level, and the findings that name them.

use super::roster::{Listed, Roster};
use super::{Grievance, Spot};
use crate::finding::{Code, Problem};
use crate::words::{self, clip, count, quote};

/// Of each kind. The rest are counted.
const MOST_NAMED: usize = 100;

/// Rows, by the value that they share.
#[derive(Default)]
pub struct RowsByValue {
    named: Vec<Named>,
    /// Rows with further values.
    others: u64,
}

struct Named {
    value: String,
    first: Spot,
    rows: u64,
}

impl RowsByValue {
    pub fn add(&mut self, value: &str, spot: Spot) {
        let value = clip(value);
        match self.named.iter().position(|named| named.value == value) {
            Some(index) => self.named[index].rows += 1,
            None if self.named.len() < MOST_NAMED => {
                self.named.push(Named { value: value.into(), first: spot, rows: 1 })
            }
            None => self.others += 1,
        }
    }

    /// Keeps some values out of every message.
    pub fn withhold(&mut self, is_secret: impl Fn(&str) -> bool) {
        self.named
            .iter_mut()
            .filter(|named| is_secret(&named.value))
            .for_each(|named| named.value = "(a player's ID)".into());
    }

    fn rows(&self) -> u64 {
        self.named.iter().map(|named| named.rows).sum::<u64>() + self.others
    }

    /// The first value, and its first row.
    pub fn first(&self) -> Option<(&str, Spot)> {
        self.named.first().map(|named| (named.value.as_str(), named.first))
    }

    /// Its rows and its values, in words.
    pub fn in_words(&self) -> (String, String) {
        (count(self.rows(), "row"), words::list(self.named.iter().map(|named| quote(&named.value)), "and"))
    }
}

#[derive(Default)]
pub struct LeftOut {
    bad: Vec<Grievance>,
    more_bad: u64,
    pub unknown_levels: RowsByValue,
    /// By level: rows that state another version than today's.
    pub other_versions: RowsByValue,
    /// By level: rows that state no version, and may be from before the level changed.
    pub no_version: RowsByValue,
}

impl LeftOut {
    pub fn add_bad(&mut self, spot: Spot, fault: &str) {
        if self.bad.len() < MOST_NAMED {
            let facts = format!("this row isn't counted: {fault}.");
            self.bad.push((
                spot.file,
                None,
                Problem::new(Code::BadRow, spot.line, facts).advise("Correct it, or remove it."),
            ));
        } else {
            self.more_bad += 1;
        }
    }

    pub fn grievances(mut self, roster: &Roster) -> Vec<Grievance> {
        if let Some((.., last)) = self.bad.last_mut().filter(|_| self.more_bad > 0) {
            last.others =
                Some(format!("The export has {} like it.", count(self.more_bad, "more bad row")).into());
        }
        let versions = [other_versions(&self.other_versions), no_version(&self.no_version, roster)];
        let of_rows = self.bad.into_iter().chain(versions.into_iter().flatten());
        of_rows.chain(unknown_levels(self.unknown_levels, roster)).collect()
    }
}

fn other_versions(group: &RowsByValue) -> Option<Grievance> {
    let (_, spot) = group.first()?;
    let (rows, levels) = group.in_words();
    let facts = format!(
        "the audit left out {rows} of {levels}, played on another version of the level than today's."
    );
    let advice = "If that column is the app's version, set version = \"\" under [pack.telemetry].";
    Some((spot.file, None, Problem::new(Code::RowsSetAside, spot.line, facts).advise(advice)))
}

fn no_version(group: &RowsByValue, roster: &Roster) -> Option<Grievance> {
    let (first, spot) = group.first()?;
    let Listed { id, version, .. } = roster.levels.iter().find(|level| clip(level.id) == first)?;
    let (rows, levels) = group.in_words();
    let facts =
        format!("the audit left out {rows} with no version, which may be from before you changed {levels}.");
    let advice = format!(
        "Export a level_version column. Or, for each level whose plays are all of today's version, add a line \
         like played_version.{} = {version} under [pack.telemetry].",
        words::quoted(id)
    );
    Some((spot.file, None, Problem::new(Code::RowsSetAside, spot.line, facts).advise(advice)))
}

fn unknown_levels(group: RowsByValue, roster: &Roster) -> Vec<Grievance> {
    let problem = |Named { value, first, rows }| {
        let advice = match roster.levels.iter().find(|level| level.id.eq_ignore_ascii_case(&value)) {
            Some(level) if !roster.by_position => format!("Did you mean {}?", quote(level.id)),
            _ => "That is as it should be for a retired level, or another pack's.".into(),
        };
        let facts =
            format!("the pack has no such level, and the telemetry has {} for it.", count(rows, "row"));
        (first.file, Some(value), Problem::new(Code::UnknownLevel, first.line, facts).advise(advice))
    };
    let mut problems: Vec<_> = group.named.into_iter().map(problem).collect();
    if let Some((.., last)) = problems.last_mut().filter(|_| group.others > 0) {
        last.others =
            Some(format!("The export has {} for further unknown levels.", count(group.others, "row")).into());
    }
    problems
}
