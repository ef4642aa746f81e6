use std::path::PathBuf;

use super::Passed;
use super::terminal::Output;
use crate::report::diff::{self, Stored};

#[derive(clap::Args)]
pub struct Args {
    /// The reports folder of the earlier audit, or its audit.json
    old_reports: PathBuf,
    /// The same of the later audit
    new_reports: PathBuf,
}

pub fn run(args: Args, out: &mut Output) -> Passed {
    let (old, new) = (Stored::open(&args.old_reports)?, Stored::open(&args.new_reports)?);
    out.write(|out| diff::write(old, &new, out));
    Ok(true)
}
