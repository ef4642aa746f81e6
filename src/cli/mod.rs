//! The command line: arguments in, text and an exit status out.

mod args;
mod asking;
mod audit;
mod changing;
mod diff;
mod draw;
mod edit;
mod editors;
mod explain;
mod extend;
mod fix;
mod generate;
mod init;
mod pddl;
mod pick;
mod progress;
mod reorder;
mod replay;
mod seal;
mod solve;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::Error;
use crate::puzzle::Games;
use crate::words::printable;
use args::{Args, Command};

/// Whether the levels were sound. An `Error` means that the command could not run.
type Passed = Result<bool, Error>;

/// Runs the `levelaudit` command with the process's arguments.
pub fn run() -> ExitCode {
    run_with(&Games::default())
}

impl Games {
    /// Runs the whole `levelaudit` command line with these games, on the process's arguments.
    pub fn run_command_line(&self) -> ExitCode {
        run_with(self)
    }
}

fn run_with(games: &Games) -> ExitCode {
    let args = Args::parse();
    let mut out = terminal::Output::new();
    let passed = match args.command.unwrap_or(Command::Audit(args.audit)) {
        Command::Audit(args) => audit::run(args, games, &mut out),
        Command::Solve(args) => solve::run(args, games, &mut out),
        Command::Replay(args) => replay::run(args, games, &mut out),
        Command::Seal(args) => seal::run(args, games, &mut out),
        Command::Fix(args) => fix::run(args, games, &mut out),
        Command::Reorder(args) => reorder::run(args, games, &mut out),
        Command::Extend(args) => extend::run(args, games, &mut out),
        Command::Edit(args) => edit::run(args, games, &mut out),
        Command::Init(args) => init::run(args, games, &mut out),
        Command::Diff(args) => diff::run(args, games, &mut out),
        Command::Progress(args) => progress::run(args, games, &mut out),
        Command::Pddl(args) => pddl::run(args, games, &mut out),
        Command::Schema(args) => editors::schema(args, games, &mut out),
        Command::Completions(args) => editors::completions(args, &mut out),
        Command::Explain(args) => explain::run(args, &mut out),
        Command::Generate(args) => generate::run(args, games, &mut out),
    };
    match out.finish().and(passed) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            let style = terminal::style_of(crate::Severity::Error);
            // There is nowhere left to report a failure to write this.
            _ = writeln!(anstream::stderr(), "{style}error:{style:#} {}", printable(&error.to_string()));
            ExitCode::from(2)
        }
    }
}
