//! Finds the row that names the columns. It also tells the delimiter, and where an export's preamble ends.

use super::rows::{Row, Rows};
use crate::config::{Form, Telemetry};
use crate::finding::{Code, Problem};
use crate::words::{self, quote};

const DELIMITERS: [u8; 4] = *b",;\t|";
const LONGEST_PREAMBLE: usize = 50;

pub struct Header {
    pub line: u32,
    pub delimiter: u8,
    pub names: Vec<String>,
    pub level: usize,
    pub version: Option<usize>,
    pub form: Form<usize>,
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
        let folded = |name: &str| words::composed(name.trim()).to_lowercase();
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
            None => ["level_version", "version"].iter().find_map(|name| self.columns(name).next()),
            Some("") => None,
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
                count: count.as_ref().map(|name| self.column("count", name)).transpose()?,
            },
        };
        Ok(Header { line: self.line, delimiter: self.delimiter, names: self.names, level, version, form })
    }
}
