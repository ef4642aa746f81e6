use std::path::PathBuf;

use clap::value_parser;

use super::args::JobsFlag;
use super::terminal::{Bar, Output, Passed};
use crate::change::generate::{Order, generate};
use crate::puzzle::Games;
use crate::words::{Shown, count, printable};

#[derive(clap::Args)]
pub struct Args {
    /// The game to make levels for [default: the game of a level that names none]
    #[arg(long, value_name = "G")]
    game: Option<String>,
    /// How many chapters
    #[arg(long, value_name = "C", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    chapters: u32,
    /// How many levels in each chapter
    #[arg(long, value_name = "L", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    levels: u32,
    /// Other kinds of level to mix in after the tutorial, such as score,lines
    #[arg(long, value_name = "EXTRA", value_delimiter = ',')]
    with: Vec<String>,
    /// The same seed gives the same pack
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// A new or empty folder for the pack
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    jobs: JobsFlag,
}

pub fn run(args: Args, games: &Games, out: &mut Output) -> Passed {
    let order = Order {
        game: args.game,
        chapters: args.chapters,
        levels_per_chapter: args.levels,
        seed: args.seed,
        extras: args.with,
    };
    generate(&order, games, &args.out, args.jobs.count(), &Bar::new())?;
    let (chapters, levels) = (count(args.chapters, "chapter"), count(args.levels, "level"));
    out.line(format_args!("Wrote and sealed {chapters} of {levels} in {}", printable(&args.out.shown())));
    Ok(true)
}
