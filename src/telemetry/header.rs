//! Finds the row that names the columns. It also tells the delimiter, and where an export's preamble ends.

use super::rows::{Row, Rows, bad_file};
use crate::config::{Form, Telemetry};
use crate::finding::Problem;
use crate::words::{self, quote};

const DELIMITERS: [u8; 4] = *b",;\t|";
const LONGEST_PREAMBLE: usize = 50;
/// What analytics tools call these columns.
const NAMES_OF_A_COUNT: [&str; 3] = ["count", "events", "event_count"];
const NAMES_OF_AN_ARM: [&str; 5] =
    ["variant", "ab_variant_id", "data.ab_variant_id", "ab_variant", "ab_group"];
const LEVEL_VERSION: &str = "level_version";
const ANY_VERSION: &str = "version";

/// The columns of one file.
pub struct Header {
    pub line: u32,
    pub delimiter: u8,
    pub names: Vec<String>,
    pub level: Vec<usize>,
    pub version: Option<usize>,
    pub form: Form<usize>,
    /// In the order of the config's `only`.
    pub only: Vec<usize>,
    pub player: Option<usize>,
    pub time: Option<usize>,
    pub boosters: Option<usize>,
    pub moves: Option<usize>,
    /// The first of these that isn't empty has the arm.
    pub arm: Vec<usize>,
    /// Columns that the config says nothing of, and that would change the sums if they are what they look like.
    pub possible_version: Option<usize>,
    pub possible_counts: Vec<usize>,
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
            // What stands in place of a header may be a player's ID, so it isn't quoted.
            Some(candidate) if settings.player.is_some() && promise(&candidate).0 == 0 => {
                let facts = format!("no row names the columns, such as {}.", quote(wanted[0]));
                Err(bad_file(1, facts, "Export it with a header, and give its names under [pack.telemetry]."))
            }
            Some(candidate) => candidate.into_header(settings),
            None => Err(bad_file(1, "the file has no rows.", "Export it again.")),
        }
    }

    /// Any line of NDJSON may have any key, so this has every name that could matter.
    pub fn of_json(settings: &Telemetry) -> Result<Header, Problem> {
        let stated = stated_names(settings).into_iter().map(|(_, name)| name.as_str());
        let mut names: Vec<String> = Vec::new();
        for name in stated.chain([LEVEL_VERSION, ANY_VERSION]).chain(NAMES_OF_A_COUNT).chain(NAMES_OF_AN_ARM)
        {
            if names.iter().all(|known| folded(known) != folded(name)) {
                names.push(name.into());
            }
        }
        Candidate { line: 1, delimiter: b',', names }.into_header(settings)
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

/// Each column that the config needs, after the key that names it.
pub fn stated_names(settings: &Telemetry) -> Vec<(&'static str, &String)> {
    let Telemetry { level, form, only, version, player, time, boosters, moves, variant, .. } = settings;
    let mut names: Vec<_> = level.iter().map(|name| ("level", name)).collect();
    match form {
        Form::Attempts { attempts, wins } => names.extend([("attempts", attempts), ("wins", wins)]),
        Form::Losses { losses, wins } => names.extend([("losses", losses), ("wins", wins)]),
        Form::Events { outcome, count } => {
            names.push(("outcome", outcome));
            names.extend(count.iter().map(|name| ("count", name)));
        }
    }
    names.extend(only.iter().map(|(name, _)| ("only", name)));
    let optional = [
        ("version", version),
        ("player", player),
        ("time", time),
        ("boosters", boosters),
        ("moves", moves),
        ("variant", variant),
    ];
    names.extend(optional.into_iter().filter_map(|(key, name)| Some((key, name.as_ref()?))));
    names.retain(|(_, name)| !name.is_empty());
    names
}

fn wanted_names(settings: &Telemetry) -> Vec<&String> {
    stated_names(settings).into_iter().map(|(_, name)| name).collect()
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
        let level = settings.level.iter().map(|name| self.column("level", name)).collect::<Result<_, _>>()?;
        let usual_version = self.columns(LEVEL_VERSION).next().map(|_| LEVEL_VERSION);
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
        let any_of =
            |names: &[&str]| names.iter().filter_map(|name| self.columns(name).next()).collect::<Vec<_>>();
        let optional = |key, name: &Option<String>| self.optional_column(key, name.as_deref());
        Ok(Header {
            level,
            version,
            form,
            only: settings
                .only
                .iter()
                .map(|(name, _)| self.column("only", name))
                .collect::<Result<_, _>>()?,
            player: optional("player", &settings.player)?,
            time: optional("time", &settings.time)?,
            boosters: optional("boosters", &settings.boosters)?,
            moves: optional("moves", &settings.moves)?,
            arm: match settings.variant {
                Some(_) => Vec::from_iter(optional("variant", &settings.variant)?),
                None => any_of(&NAMES_OF_AN_ARM),
            },
            possible_version: self.columns(ANY_VERSION).next().filter(|_| settings.version.is_none()),
            possible_counts: match settings.form {
                Form::Events { count: None, .. } => any_of(&NAMES_OF_A_COUNT),
                _ => Vec::new(),
            },
            line: self.line,
            delimiter: self.delimiter,
            names: self.names.clone(),
        })
    }
}
