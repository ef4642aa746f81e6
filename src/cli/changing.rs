//! What `fix`, `reorder`, `extend` and `tune` share.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::args::{Format, SearchFlags};
use super::terminal::{Bar, Output};
use crate::Error;
use crate::audit::Outcome;
use crate::change::work::Work;
use crate::puzzle::Games;
use crate::words::{count, quote};

#[derive(clap::Args)]
pub struct ChangeFlags {
    /// A pack, or a file or folder in one [default: the packs in the config]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Change the files. Without it, only say what would change
    #[arg(long)]
    pub write: bool,
    /// Another seed gives other proposals
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// What to print
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
    #[command(flatten)]
    search: SearchFlags,
}

impl ChangeFlags {
    pub fn open(&self, games: &Games) -> Result<Work, Error> {
        Work::open(&self.search.auditor(&self.paths, games), self.write, &Bar::new())
    }

    /// A pack that comes from a reader gets the proposal alone.
    pub fn writes(&self, work: &Work) -> bool {
        self.write && unwritable(work).is_none()
    }

    /// Once the proposal is shown: the error if it was to be written and can't be, or else a word on `--write`.
    pub fn close(&self, work: &Work, has_changes: bool, out: &mut Output) -> Result<(), Error> {
        match unwritable(work).filter(|_| has_changes) {
            Some(why) if self.write => return Err(Error::usage(format!("nothing was written: {why}"))),
            _ if self.format == Format::Json || self.write || !has_changes => {}
            Some(why) => out.line(format_args!("Nothing was written: {why}")),
            None => out.line("Nothing was written. Add --write to make these changes."),
        }
        Ok(())
    }
}

fn unwritable(work: &Work) -> Option<String> {
    let pack = work.audit.packs.iter().find(|pack| pack.pack.settings.reader.is_some())?;
    Some(format!(
        "pack {} comes from a reader. Make its changes where the levels are kept.",
        quote(pack.name())
    ))
}

pub fn advise_bump(sealed_levels: usize, out: &mut Output) {
    if sealed_levels > 0 {
        let levels = count(sealed_levels, "sealed level");
        out.line(format_args!("That changes {levels}: release with `levelaudit seal --bump`."));
    }
}

pub fn tenths(number: f64) -> f64 {
    (10.0 * number).round() / 10.0
}

/// `added` is what real players add to the simulated difficulty.
pub fn figures_as_json(outcome: &Outcome, added: f64) -> Value {
    json!({
        "verdict": outcome.verdict.name(),
        "moves": outcome.solution(0).map(<[_]>::len),
        "optimal": outcome.is_optimal(0),
        "move_limit": outcome.move_limit,
        "difficulty": outcome.rating.as_ref().map(|rating| tenths(rating.difficulty + added)),
    })
}

/// With the members of `more` after its own.
pub fn joined(mut object: Value, more: Value) -> Value {
    if let (Value::Object(members), Value::Object(more)) = (&mut object, more) {
        members.extend(more);
    }
    object
}
