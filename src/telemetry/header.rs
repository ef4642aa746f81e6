//! Finds the row that names the columns. It also tells the delimiter, and where an export's preamble ends.

use super::rows::{Row, Rows, bad_file};
use crate::config::{Form, Telemetry};
use crate::finding::Problem;
use crate::words::{self, quote};

const DELIMITERS: [u8; 4] = *b",;\t|";
const LONGEST_PREAMBLE: usize = 50;
/// What analytics tools call the column of how many events a row stands for.
const NAMES_OF_A_COUNT: [&str; 3] = ["count", "events", "event_count"];

pub struct Header {
    pub line: u32,
    pub delimiter: u8,
    pub names: Vec<String>,
    pub level: usize,
    pub version: Option<usize>,
    pub form: Form<usize>,
    /// Columns that the config says nothing of, and that would change the sums if they are what they look like.
    pub possible_version: Option<usize>,
    pub possible_count: Option<usize>,
}

struct Candidate {
    line: u32,
    delimiter: u8,
    names: Vec<String>,
}

impl Header {
    /// `start` is the first part of the file.
    pub fn find(start: &[u8], settings: &Telemetry) -> Result<Header, Problem> {
        let mut candidates = Vec::new();
        for delimiter in DELIMITERS {
            let mut rows = Rows::new(start, delimiter);
            for _ in 0..LONGEST_PREAMBLE {
                let Ok(Some(row)) = rows.read() else { break };
                candidates.push(Candidate {
                    line: row.line,
                    delimiter,
                    names: row.cells().map(Into::into).collect(),
                });
            }
        }
        let wanted = wanted_names(settings);
        let promise = |candidate: &Candidate| {
            let found = wanted.iter().filter(|name| candidate.columns(name).next().is_some()).count();
            (found, candidate.names.len() > 1, std::cmp::Reverse(candidate.line), candidate.names.len())
        };
        match candidates.into_iter().max_by_key(promise) {
            _ if start.contains(&0) => {
                let facts = "the file isn't text in UTF-8, or in UTF-16 with a byte order mark.";
                Err(bad_file(1, facts, "Save it as CSV in UTF-8."))
            }
            Some(candidate) => candidate.into_header(settings),
            None => Err(bad_file(1, "the file has no rows.", "Export it again.")),
        }
    }

    /// Exports that were joined have it more than once.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        self.names.iter().enumerate().all(|(column, name)| row.cell(column) == *name)
    }

    /// The header of a joined export whose columns differ, so that the rows below it would be misread.
    pub fn is_replaced_by(&self, row: &Row, settings: &Telemetry) -> bool {
        let cells: Vec<String> = row.cells().map(|cell| folded(&cell)).collect();
        let is_in_place = |(column, name): (usize, &String)| folded(&row.cell(column)) == folded(name);
        wanted_names(settings).iter().all(|name| cells.contains(&folded(name)))
            && !self.names.iter().enumerate().all(is_in_place)
    }
}

fn folded(name: &str) -> String {
    words::composed(name.trim()).to_lowercase()
}

fn wanted_names(settings: &Telemetry) -> Vec<&String> {
    match &settings.form {
        Form::Attempts { attempts: other, wins } | Form::Losses { losses: other, wins } => {
            vec![&settings.level, other, wins]
        }
        Form::Events { outcome, .. } => vec![&settings.level, outcome],
    }
}

impl Candidate {
    fn columns(&self, name: &str) -> impl Iterator<Item = usize> {
        let name = folded(name);
        (0..self.names.len()).filter(move |&column| folded(&self.names[column]) == name)
    }

    fn column(&self, key: &str, name: &str) -> Result<usize, Problem> {
        match self.columns(name).collect::<Vec<_>>()[..] {
            [column] => Ok(column),
            [] => {
                let names = words::list(self.names.iter().map(|name| quote(name)), "and");
                let or_events = if key == "attempts" { ", or outcome if each row is an event" } else { "" };
                let advice = format!("Set {key} under [pack.telemetry] to the right one{or_events}.");
                let facts = format!("no column is named {}. The header has {names}.", quote(name));
                Err(bad_file(self.line, facts, advice))
            }
            _ => Err(bad_file(
                self.line,
                format!("several columns are named {}.", quote(name)),
                "Rename all but one.",
            )),
        }
    }

    /// An empty name stands for no column.
    fn optional_column(&self, key: &str, name: Option<&str>) -> Result<Option<usize>, Problem> {
        name.filter(|name| !name.is_empty()).map(|name| self.column(key, name)).transpose()
    }

    fn into_header(self, settings: &Telemetry) -> Result<Header, Problem> {
        let level = self.column("level", &settings.level)?;
        let usual_version = self.columns("level_version").next().map(|_| "level_version");
        let version = self.optional_column("version", settings.version.as_deref().or(usual_version))?;
        let form = match &settings.form {
            Form::Attempts { attempts, wins } => Form::Attempts {
                attempts: self.column("attempts", attempts)?,
                wins: self.column("wins", wins)?,
            },
            Form::Losses { losses, wins } => {
                Form::Losses { losses: self.column("losses", losses)?, wins: self.column("wins", wins)? }
            }
            Form::Events { outcome, count } => Form::Events {
                outcome: self.column("outcome", outcome)?,
                count: self.optional_column("count", count.as_deref())?,
            },
        };
        let possible_version =
            self.columns("version").next().filter(|_| settings.version.is_none() && version.is_none());
        let possible_count = match settings.form {
            Form::Events { count: None, .. } => {
                NAMES_OF_A_COUNT.iter().find_map(|name| self.columns(name).next())
            }
            _ => None,
        };
        let Candidate { line, delimiter, names } = self;
        Ok(Header { line, delimiter, names, level, version, form, possible_version, possible_count })
    }
}
