//! Sums a studio's record of real plays for each level. Memory grows with the levels, never with the rows.

mod doubts;
mod header;
mod left_out;
mod number;
mod roster;
mod rows;

pub use roster::Roster;

use std::fs::File;
use std::io::{BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::config::{Ending, Form, Telemetry};
use crate::files;
use crate::finding::{Code, Problem};
use crate::words::{composed, quote};
use doubts::Doubts;
use header::Header;
use left_out::LeftOut;
use rows::{Row, Rows, bad_file, unreadable};

/// The bytes in which the header must lie.
const HEADER_ROOM: u64 = 1 << 18;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub attempts: u64,
    pub wins: u64,
}

impl Tally {
    /// There must be an attempt.
    pub fn win_rate(self) -> f64 {
        self.wins as f64 / self.attempts as f64
    }

    fn add(&mut self, more: Tally) {
        self.attempts = self.attempts.saturating_add(more.attempts);
        self.wins = self.wins.saturating_add(more.wins);
    }
}

/// One level's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plays {
    pub current: Tally,
    pub other_versions: Tally,
}

pub struct Reading {
    /// By level. There are none while something is in doubt.
    pub plays: Vec<Plays>,
    /// Each with the ID that it is about.
    pub problems: Vec<(Option<String>, Problem)>,
}

/// A file that can't be read to its end counts for nothing.
pub fn read(settings: &Telemetry, roster: &Roster) -> Result<Reading, Problem> {
    let file = File::open(&settings.path).map_err(unreadable)?;
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    let mut start = Vec::new();
    text.by_ref().take(HEADER_ROOM).read_to_end(&mut start).map_err(unreadable)?;
    files::expect_no_lfs_pointer(&start)
        .map_err(|problem| Problem { code: Code::BadTelemetry, ..problem })?;
    let header = Header::find(&start, settings)?;

    let mut rows = Rows::new(BufReader::with_capacity(1 << 16, start.chain(text)), header.delimiter);
    let mut sum = Sum {
        settings,
        roster,
        header: &header,
        plays: vec![Plays::default(); roster.levels.len()],
        left_out: LeftOut::default(),
        doubts: Doubts { has_rows: vec![false; roster.levels.len()], ..Doubts::default() },
    };
    while let Some(row) = rows.read()? {
        if row.line > header.line
            && let Err(fault) = sum.add(&row)
            && !holds_no_plays(&row, &header)
        {
            if header.is_replaced_by(&row, settings) {
                let facts = "this row is a second header, with other columns than the first.";
                let advice = "Give the exports that were joined the same columns, in the same order.";
                return Err(bad_file(row.line, facts, advice));
            }
            sum.left_out.add_bad(row.line, &fault);
        }
    }
    Ok(sum.finish())
}

/// An empty row, a comment, or the header again.
fn holds_no_plays(row: &Row, header: &Header) -> bool {
    let first = row.cell(0);
    let is_bare =
        (first.is_empty() || first.starts_with('#')) && row.cells().skip(1).all(|cell| cell.is_empty());
    is_bare || header.is_repeated_by(row)
}

struct Sum<'a> {
    settings: &'a Telemetry,
    roster: &'a Roster<'a>,
    header: &'a Header,
    plays: Vec<Plays>,
    left_out: LeftOut,
    doubts: Doubts,
}

impl Sum<'_> {
    fn finish(self) -> Reading {
        let doubts =
            self.doubts.problems(self.settings, self.header, self.roster, &self.left_out.unknown_levels);
        let mut problems = self.left_out.problems(self.roster);
        if doubts.is_empty() {
            return Reading { plays: self.plays, problems };
        }
        // Which rows are left out may rest on a wrong guess, but a bad row is bad either way.
        problems.retain(|(_, problem)| problem.code == Code::BadRow);
        problems.extend(doubts.into_iter().map(|problem| (None, problem)));
        Reading { plays: Vec::new(), problems }
    }

    /// The error is what is wrong with the row.
    fn add(&mut self, row: &Row) -> Result<(), String> {
        let width = self.header.names.len();
        if (width..row.width()).any(|column| !row.cell(column).is_empty()) {
            return Err(format!("it has {} cells, and the header {width}", row.width()));
        }
        let Some(tally) = self.tally(row)? else { return Ok(()) };
        let name = row.cell(self.header.level);
        if name.is_empty() {
            return Err(self.fault(row, self.header.level, "is empty"));
        }
        match self.roster.find(&name) {
            Some(level) => self.add_to(level, row, tally)?,
            None if name.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(self.fault(row, self.header.level, "isn't in UTF-8"));
            }
            None => {
                self.left_out.unknown_levels.add(&name, row.line);
                if self.roster.lacks_zero(&name) {
                    self.doubts.zeros.add(&name, row.line);
                }
            }
        }
        Ok(())
    }

    /// A row that states no version is for the first, unless the config says which was played.
    fn add_to(&mut self, level: usize, row: &Row, tally: Tally) -> Result<(), String> {
        let (id, version) = self.roster.levels[level];
        let stated = self.header.version.map_or(Ok(None), |column| self.version(row, column))?;
        let played =
            stated.unwrap_or_else(|| self.settings.played_version.get(id).copied().unwrap_or(1).into());
        let is_current = played == u64::from(version);
        if let Some(column) = self.header.possible_version
            && let Ok(Some(possible)) = self.version(row, column)
        {
            self.doubts.version_matters |= is_current != (possible == u64::from(version));
        }
        self.doubts.has_rows[level] = true;
        if is_current {
            self.plays[level].current.add(tally);
        } else {
            self.plays[level].other_versions.add(tally);
            let group = if stated.is_some() {
                &mut self.left_out.other_versions
            } else {
                &mut self.left_out.no_version
            };
            group.add(id, row.line);
        }
        Ok(())
    }

    /// `None` for an event that ends no attempt.
    fn tally(&mut self, row: &Row) -> Result<Option<Tally>, String> {
        let tally = match self.header.form {
            Form::Attempts { attempts, wins } => {
                Tally { attempts: self.count(row, attempts)?, wins: self.count(row, wins)? }
            }
            Form::Losses { losses, wins } => {
                let wins = self.count(row, wins)?;
                Tally { attempts: wins + self.count(row, losses)?, wins }
            }
            Form::Events { outcome, count } => {
                let ending = self.ending(row, outcome)?;
                if ending == Ending::Neither {
                    return Ok(None);
                }
                if let Some(column) = self.header.possible_count {
                    self.doubts.count_matters |= self.count(row, column).is_ok_and(|events| events != 1);
                }
                let attempts = count.map_or(Ok(1), |column| self.count(row, column))?;
                Tally { attempts, wins: if ending == Ending::Win { attempts } else { 0 } }
            }
        };
        if tally.wins > tally.attempts {
            return Err(format!("it has more wins than attempts, {} of {}", tally.wins, tally.attempts));
        }
        Ok(Some(tally))
    }

    fn ending(&mut self, row: &Row, column: usize) -> Result<Ending, String> {
        let cell = row.cell(column);
        let outcome = composed(&cell).to_lowercase();
        match self.settings.outcomes.iter().find(|(name, _)| *name == outcome) {
            Some(&(_, ending)) => Ok(ending),
            None if outcome.is_empty() => Err(self.fault(row, column, "is empty")),
            None if cell.eq_ignore_ascii_case(&self.header.names[column]) => {
                Err(self.fault(row, column, "is the column's name"))
            }
            None => {
                self.doubts.other_outcomes.add(&cell, row.line);
                Ok(Ending::Neither)
            }
        }
    }

    /// `None` for an empty cell.
    fn version(&self, row: &Row, column: usize) -> Result<Option<u64>, String> {
        let cell = row.cell(column);
        match number::count(cell.trim_start_matches(['v', 'V']), self.header.delimiter) {
            Ok(version) => Ok(Some(version)),
            Err(_) if cell.is_empty() => Ok(None),
            Err(_) => Err(self.fault(row, column, "is no version of a level")),
        }
    }

    fn count(&self, row: &Row, column: usize) -> Result<u64, String> {
        number::count(&row.cell(column), self.header.delimiter)
            .map_err(|fault| self.fault(row, column, fault))
    }

    fn fault(&self, row: &Row, column: usize, fault: &str) -> String {
        let name = quote(&self.header.names[column]);
        match &*row.cell(column) {
            "" => format!("its {name} {fault}"),
            cell => format!("its {name}, {}, {fault}", quote(cell)),
        }
    }
}
