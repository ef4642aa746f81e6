//! What the file leaves open that could change the sums. Each is an error that gives the line which settles it.

use super::header::Header;
use super::left_out::RowsByValue;
use super::roster::Roster;
use super::rows::bad_file;
use crate::config::Telemetry;
use crate::finding::Problem;
use crate::words::{self, quote};

/// What the rows have shown so far.
#[derive(Default)]
pub struct Doubts {
    /// By level.
    pub has_rows: Vec<bool>,
    /// Whether some row would count differently if the header's possible version were the level's.
    pub version_matters: bool,
    /// The same for its possible count.
    pub count_matters: bool,
    /// Rows for a level 0 that the pack doesn't have.
    pub zeros: RowsByValue,
    pub other_outcomes: RowsByValue,
}

impl Doubts {
    /// `unknown` has the rows that are for no level.
    pub fn problems(
        &self,
        settings: &Telemetry,
        header: &Header,
        roster: &Roster,
        unknown: &RowsByValue,
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        problems.extend(self.version(header));
        problems.extend(self.count(header));
        problems.extend(self.outcomes());
        if settings.counts_from.is_none() {
            problems.extend(self.counts_from_zero().or_else(|| self.counts_from_one(header, roster)));
        }
        // Any of those may be the reason why nothing matches.
        if problems.is_empty() && !self.has_rows.contains(&true) {
            problems.extend(no_match(header, roster, unknown));
        }
        problems
    }

    fn version(&self, header: &Header) -> Option<Problem> {
        let name = words::quoted(&header.names[header.possible_version.filter(|_| self.version_matters)?]);
        let facts = format!(
            "the column {name} could be the level's version or the app's, and the sums depend on which."
        );
        let advice = format!(
            "Under [pack.telemetry], add version = {name} if it is the level's, or version = \"\" if it is the app's."
        );
        Some(bad_file(header.line, facts, advice))
    }

    fn count(&self, header: &Header) -> Option<Problem> {
        let name = words::quoted(&header.names[header.possible_count.filter(|_| self.count_matters)?]);
        let facts = format!("the column {name} could be how many events a row stands for.");
        let advice = format!(
            "Under [pack.telemetry], add count = {name} if it is, or count = \"\" if each row is one event."
        );
        Some(bad_file(header.line, facts, advice))
    }

    fn outcomes(&self) -> Option<Problem> {
        let (first, line) = self.other_outcomes.first()?;
        let (rows, outcomes) = self.other_outcomes.in_words();
        let facts = format!("the config doesn't say how to count {outcomes}, in {rows}.");
        let advice = format!(
            "Add each to win or loss under [pack.telemetry], or to skip if it ends no attempt, as in skip = [{}].",
            words::quoted(first)
        );
        Some(bad_file(line, facts, advice))
    }

    fn counts_from_zero(&self) -> Option<Problem> {
        let (name, line) = self.zeros.first()?;
        let facts = format!(
            "it has a level {}, and the pack counts from 1, so every level may be off by one.",
            quote(name)
        );
        let advice = "Under [pack.telemetry], add counts_from = 0 if that is the first level, or counts_from = 1 if \
                      it is something else.";
        Some(bad_file(line, facts, advice))
    }

    fn counts_from_one(&self, header: &Header, roster: &Roster) -> Option<Problem> {
        let id = quote(roster.skipped_zero(&self.has_rows)?);
        let facts =
            format!("the pack counts from {id}, which has no rows, so every level may be off by one.");
        let advice = "Under [pack.telemetry], add counts_from = 1 if the file gives that level the number 1, or \
                      counts_from = 0 if nobody played it.";
        Some(bad_file(header.line, facts, advice))
    }
}

/// A pack with no levels has an error of its own.
fn no_match(header: &Header, roster: &Roster, unknown: &RowsByValue) -> Option<Problem> {
    let (id, _) = roster.levels.first()?;
    let Some((name, line)) = unknown.first() else {
        let advice = "Export it again, or remove [pack.telemetry] until the levels have been played.";
        return Some(bad_file(header.line, "the file has no plays that can be counted.", advice));
    };
    let (own, other_way) = if roster.by_position {
        (format!("positions go up to {}", roster.levels.len()), "remove by_position if the column has IDs")
    } else {
        (format!("IDs are like {}", quote(id)), "add by_position = true if the column has positions")
    };
    let facts = format!("no row is for any level: the file has {}, and the pack's {own}.", quote(name));
    Some(bad_file(
        line,
        facts,
        format!("Under [pack.telemetry], set level to the right column, or {other_way}."),
    ))
}
