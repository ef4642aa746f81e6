//! Sums a studio's record of real plays for each level. Memory grows with the levels and the players, never with the rows.

mod cells;
mod doubts;
mod export;
mod header;
mod json_rows;
mod left_out;
mod moment;
mod number;
mod people;
mod results;
mod roster;
mod rows;
mod sum;

pub use results::{Plays, Results, Tally};
pub use roster::{Listed, Roster};

use crate::config::{NamedFile, Telemetry};
use crate::finding::Problem;
use sum::Sum;

pub struct Reading {
    /// By level. There are none while something is in doubt.
    pub plays: Vec<Plays>,
    pub complaints: Vec<Complaint>,
}

/// Something that is wrong with an export.
pub struct Complaint {
    pub file: NamedFile,
    /// Of the level that it is about.
    pub id: Option<String>,
    pub problem: Problem,
}

/// A row of one of the files.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    /// An index into the files.
    file: usize,
    line: u32,
}

/// A complaint whose file is still an index.
type Grievance = (usize, Option<String>, Problem);

/// If one file can't be read to its end, none counts.
pub fn read(settings: &Telemetry, roster: &Roster) -> Reading {
    let files = settings.files.files();
    let mut sum = Sum::new(settings, roster);
    let failure = files.iter().enumerate().find_map(|(index, file)| {
        export::read(&file.path, index, settings, &mut sum).err().map(|problem| (index, None, problem))
    });
    let (plays, grievances) = failure.map_or_else(|| sum.finish(), |failure| (Vec::new(), vec![failure]));
    let complaint = |(file, id, problem): Grievance| Complaint { file: files[file].clone(), id, problem };
    Reading { plays, complaints: grievances.into_iter().map(complaint).collect() }
}
