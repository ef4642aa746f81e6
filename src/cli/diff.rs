use std::path::{Path, PathBuf};

use super::args::{PlayoutsFlag, SearchFlags};
use super::terminal::{Bar, Output, Passed};
use crate::puzzle::Games;
use crate::report::diff::{self, Stored};
use crate::report::json;
use crate::{Auditor, Error};

#[derive(clap::Args)]
pub struct Args {
    /// The earlier side: a reports folder, its audit.json, or a git revision to audit
    #[arg(value_name = "OLD")]
    old: PathBuf,
    /// The later side, in the same way
    #[arg(value_name = "NEW")]
    new: PathBuf,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    players: PlayoutsFlag,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let auditor = args.search.auditor(&[], games).playouts(args.players.playouts);
    let old = side(&args.old, &auditor)?;
    let new = side(&args.new, &auditor)?;
    out.write(|out| diff::write(old, &new, out));
    Ok(true)
}

/// A branch may be named like a folder, so only a folder with reports in it wins over one.
fn side(name: &Path, auditor: &Auditor) -> Result<Stored, Error> {
    if name.is_file() || name.join(json::FILE_NAME).is_file() {
        return Stored::open(name);
    }
    let audit = auditor.run_at(&name.to_string_lossy(), &Bar::new()).map_err(|cause| {
        Error::usage(format!(
            "{} has no {}, and can't be audited as a revision: {cause}",
            name.display(),
            json::FILE_NAME
        ))
    })?;
    Stored::of(&audit)
}
