//! Times the whole `levelaudit` process on seeded levels, and prints the tables of docs/performance.md.

mod plain;
mod planner;
mod programs;
mod race;
mod sets;
mod tables;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    /// Ordinary levels, against the baselines
    Ordinary,
    /// Levels with spare bottles that are shorter than the rest
    Spares,
    /// Large levels, where proofs end
    Large,
    /// Whole packs, and one hard level, on one thread and on two
    Threads,
}

#[derive(Parser)]
struct Args {
    /// The tables to make [default: all]
    tables: Vec<Table>,
    /// The turns that each program gets
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// An older levelaudit, to time beside this one
    #[arg(long, value_name = "PROGRAM")]
    older: Option<PathBuf>,
    /// Another solver to time on the ordinary levels. It is run as `PROGRAM astar MOST_STATES`, and reads a level to a
    /// line: the pour rule, the capacity, and each bottle as `1,2,2` or `-`
    #[arg(long, value_name = "PROGRAM")]
    outside: Option<PathBuf>,
    /// A list of plain sort levels, to take the place of the ordinary ones
    #[arg(long, value_name = "FILE")]
    levels: Option<PathBuf>,
    /// Fast Downward's fast-downward.py, to time it too
    #[arg(long, value_name = "FILE")]
    planner: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    if std::env::var_os(programs::AS_BASELINE).is_some() {
        return levelaudit::Games::default().with::<plain::PlainSort>().run_command_line();
    }
    let args = Args::parse();
    // `cargo test --all-targets` runs this too, unoptimized.
    if !args.bench {
        return ExitCode::SUCCESS;
    }
    let scratch = tempfile::tempdir().expect("a scratch folder");
    let is_wanted = |table| args.tables.is_empty() || args.tables.contains(&table);
    if is_wanted(Table::Ordinary) {
        tables::ordinary(&args, scratch.path());
    }
    if is_wanted(Table::Spares) {
        tables::spares(&args, scratch.path());
    }
    if is_wanted(Table::Large) {
        tables::large(&args, scratch.path());
    }
    if is_wanted(Table::Threads) {
        tables::threads(&args, scratch.path());
    }
    if let Some(planner) = &args.planner {
        planner::compare(planner, scratch.path());
    }
    ExitCode::SUCCESS
}
