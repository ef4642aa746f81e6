//! The checks, one module for each group of findings.

mod engine;
mod identity;
mod live;
mod moved;
mod order;
pub mod pacing;
mod ranked;
mod reading;
mod since;
mod solving;
pub mod stars;
mod telemetry;
mod unverified;

pub use reading::outside_packs;
pub use since::pack_removed;

use std::path::Path;
use std::sync::Arc;

use super::live::Cost;
use super::{AuditedPack, Level};
use crate::config::Policy;
use crate::finding::{Code, Problem};
use crate::pack::Source;

const CHECKS: &[fn(&mut Inspection)] = &[
    reading::check,
    solving::check,
    unverified::check,
    stars::check,
    engine::check,
    identity::check,
    since::check,
    order::check,
    telemetry::check,
    live::check,
    pacing::check,
];

pub enum Subject {
    /// An index into the pack's levels.
    Level(usize),
    /// A file, and perhaps the ID of a level that isn't there.
    File(Arc<Source>, Option<String>),
}

pub struct Raised {
    pub subject: Subject,
    pub problem: Problem,
    /// For a measured pacing fault, how bad it is.
    pub weight: Option<f64>,
    /// For a pacing finding in a pack with telemetry.
    pub cost: Option<Cost>,
    /// Whether `most_findings` keeps it out of the list.
    pub is_unlisted: bool,
}

/// A pack, and what the checks have raised about it so far.
pub struct Inspection<'a> {
    pack: &'a AuditedPack,
    policy: &'a Policy,
    raised: Vec<Raised>,
}

pub fn run(pack: &AuditedPack, policy: &Policy) -> Vec<Raised> {
    let mut inspection = Inspection { pack, policy, raised: Vec::new() };
    for check in CHECKS {
        check(&mut inspection);
    }
    inspection.raised
}

impl<'a> Inspection<'a> {
    fn levels(&self) -> impl Iterator<Item = (usize, &'a Level)> + use<'a> {
        self.pack.levels.iter().enumerate()
    }

    fn raise(&mut self, subject: Subject, problem: Problem) {
        self.raised.push(Raised { subject, problem, weight: None, cost: None, is_unlisted: false });
    }

    fn raise_on_pack(&mut self, problem: Problem) {
        let folder = Source::in_pack(&self.pack.pack.settings, Path::new(""), true);
        self.raise(Subject::File(Arc::new(folder), None), problem);
    }

    /// `id` is that of the record which it is about.
    fn raise_on_lock(&mut self, id: Option<&String>, problem: Problem) {
        self.raise(Subject::File(self.pack.pack.lock_source.clone(), id.cloned()), problem);
    }

    /// Raises a problem on the first line of the level with this index.
    fn report(&mut self, level: usize, code: Code, facts: &str, advice: &str) {
        self.flag(level, self.pack.levels[level].problem(code, facts).advise(advice));
    }

    /// Raises a problem about the level with this index.
    fn flag(&mut self, level: usize, problem: Problem) {
        self.raise(Subject::Level(level), problem);
    }
}

/// Names another level in a message.
fn mention(level: &Level) -> String {
    format!("{} ({}:{})", crate::words::clip(level.id()), level.entry.source.shown, level.entry.line)
}
