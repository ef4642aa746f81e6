//! Finds the row that names the columns. It also tells the delimiter, and where an export's preamble ends.

use super::rows::{Row, Rows};
use crate::config::{Form, Telemetry};
use crate::finding::{Code, Problem};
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
                Err(Problem::new(Code::BadTelemetry, 1, facts).advise("Save it as CSV in UTF-8."))
            }
            Some(candidate) => candidate.into_header(settings),
            None => {
                Err(Problem::new(Code::BadTelemetry, 1, "the file has no rows.").advise("Export it again."))
            }
        }
    }

    /// Exports that were joined have it more than once.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        self.names.iter().enumerate().all(|(column, name)| row.cell(column) == *name)
    }

    /// The header of a joined export whose columns differ, so that the rows below it would be misread.
    pub fn is_rivaled_by(&self, row: &Row, settings: &Telemetry) -> bool {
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
        let problem = |facts: String| Problem::new(Code::BadTelemetry, self.line, facts);
        match self.columns(name).collect::<Vec<_>>()[..] {
            [column] => Ok(column),
            [] => {
                let names = words::list(self.names.iter().map(|name| quote(name)), "and");
                let or_events = if key == "attempts" { ", or outcome if each row is an event" } else { "" };
                let advice = format!("Set {key} under [pack.telemetry] to the right one{or_events}.");
                Err(problem(format!("no column is named {}. The header has {names}.", quote(name)))
                    .advise(advice))
            }
            _ => {
                Err(problem(format!("several columns are named {}.", quote(name)))
                    .advise("Rename all but one."))
            }
        }
    }

    fn into_header(self, settings: &Telemetry) -> Result<Header, Problem> {
        let level = self.column("level", &settings.level)?;
        let version = match settings.version.as_deref() {
            None if self.columns("level_version").next().is_some() => {
                Some(self.column("version", "level_version")?)
            }
            None | Some("") => None,
            Some(name) => Some(self.column("version", name)?),
        };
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
                count: match count.as_deref() {
                    None | Some("") => None,
                    Some(name) => Some(self.column("count", name)?),
                },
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
