use std::path::PathBuf;

use super::args::ConfigFlag;
use super::pick::LevelArgs;
use super::terminal::{Output, Passed};
use crate::puzzle::{Games, Planning, Puzzle};
use crate::words::{Shown, printable};
use crate::{Error, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The folder for domain.pddl and problem.pddl
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    config: ConfigFlag,
}

pub fn planning(puzzle: &dyn Puzzle) -> Result<Planning, Error> {
    puzzle.planning().map_err(|what| Error::usage(format!("{what} has no PDDL form.")))
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let Some(puzzle) =
        args.level.pick(args.config.config.as_deref(), games, out)?.and_then(|it| it.entry.puzzle)
    else {
        return Ok(false);
    };
    let planning = planning(&*puzzle)?;
    std::fs::create_dir_all(&args.out).map_err(Error::cannot("make", &args.out))?;
    for (name, text) in [("domain.pddl", planning.domain), ("problem.pddl", &planning.problem)] {
        let path = args.out.join(name);
        output::write(&path, |out| out.write_all(text.as_bytes())).map_err(Error::cannot("write", &path))?;
        out.line(format_args!("Wrote {}", printable(&path.shown())));
    }
    Ok(true)
}
