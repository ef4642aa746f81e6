//! The rows that count for no level, and the findings that name them.

use super::Roster;
use crate::finding::{Code, Problem};
use crate::words::{self, clip, count, quote};

/// Of each kind. The rest are counted.
const MOST_NAMED: usize = 100;

/// Rows, by the value that they share.
#[derive(Default)]
pub struct Pile {
    named: Vec<Named>,
    /// Rows with further values.
    others: u64,
}

struct Named {
    value: String,
    first_line: u32,
    rows: u64,
}

impl Pile {
    pub fn add(&mut self, value: &str, line: u32) {
        let value = clip(value);
        match self.named.iter().position(|named| named.value == value) {
            Some(index) => self.named[index].rows += 1,
            None if self.named.len() < MOST_NAMED => {
                self.named.push(Named { value: value.into(), first_line: line, rows: 1 })
            }
            None => self.others += 1,
        }
    }

    fn rows(&self) -> u64 {
        self.named.iter().map(|named| named.rows).sum::<u64>() + self.others
    }

    /// One finding for the whole pile, given its rows and its values in words.
    fn note(&self, word: impl Fn(String, String) -> (String, &'static str)) -> Option<Problem> {
        let line = self.named.first()?.first_line;
        let values = words::list(self.named.iter().map(|named| quote(&named.value)), "and");
        let (facts, advice) = word(count(self.rows(), "row"), values);
        Some(Problem::new(Code::RowsSetAside, line, facts).advise(advice))
    }
}

#[derive(Default)]
pub struct LeftOut {
    bad: Vec<Problem>,
    /// How many more are bad, and the line of the last.
    more_bad: (u64, u32),
    pub unknown_levels: Pile,
    /// By level.
    pub other_versions: Pile,
    pub other_outcomes: Pile,
}

impl LeftOut {
    pub fn add_bad(&mut self, line: u32, fault: &str) {
        if self.bad.len() < MOST_NAMED {
            let facts = format!("this row isn't counted: {fault}.");
            self.bad.push(Problem::new(Code::BadRow, line, facts).advise("Correct it, or remove it."));
        } else {
            self.more_bad = (self.more_bad.0 + 1, line);
        }
    }

    /// Each with the ID that it is about. `matched` tells whether any row was for a level of the pack.
    pub fn problems(mut self, roster: &Roster, matched: bool) -> Vec<(Option<String>, Problem)> {
        if let (Some(last), (more @ 1.., line)) = (self.bad.last_mut(), self.more_bad) {
            last.others = Some(
                format!("The file has {} like it, up to line {line}.", count(more, "more bad row")).into(),
            );
        }
        let versions = self.other_versions.note(|rows, levels| {
            let advice = "If that column is the app's version, set version = \"\" under [pack.telemetry].";
            (format!("{rows} for another version than today's stayed apart, of {levels}."), advice)
        });
        let outcomes = self.other_outcomes.note(|rows, outcomes| {
            let advice = "List each outcome in win, loss or skip under [pack.telemetry].";
            (format!("{rows} counted as neither a win nor a loss: {outcomes}."), advice)
        });
        let of_rows = self.bad.into_iter().chain(versions).chain(outcomes).map(|problem| (None, problem));
        of_rows.chain(unknown_levels(self.unknown_levels, roster, matched)).collect()
    }
}

fn unknown_levels(pile: Pile, roster: &Roster, matched: bool) -> Vec<(Option<String>, Problem)> {
    let ids: Vec<&str> = roster.ids().collect();
    let problem = |Named { value, first_line, rows }| {
        let advice = match (ids.first(), matched) {
            (Some(id), false) => format!(
                "No row matches: the pack's IDs are like {}. If the column counts levels from 1, set by_position = true.",
                quote(id)
            ),
            _ => match ids.iter().find(|id| id.eq_ignore_ascii_case(&value)) {
                Some(id) => format!("Did you mean {}?", quote(id)),
                None => "That is as it should be for a retired level, or another pack's.".into(),
            },
        };
        let facts =
            format!("the pack has no such level, and the telemetry has {} for it.", count(rows, "row"));
        (Some(value), Problem::new(Code::UnknownLevel, first_line, facts).advise(advice))
    };
    let mut problems: Vec<_> = pile.named.into_iter().map(problem).collect();
    if let Some((_, last)) = problems.last_mut().filter(|_| pile.others > 0) {
        last.others =
            Some(format!("The file has {} for further unknown levels.", count(pile.others, "row")).into());
    }
    problems
}
