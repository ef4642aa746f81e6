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
mod kit;
mod pddl;
mod pick;
mod progress;
mod reorder;
mod replay;
mod seal;
mod solve;
mod terminal;
mod tune;

use std::io::Write;
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};

use crate::puzzle::Games;
use crate::threads::STACK_BYTES;
use crate::words::printable;

/// Audits a puzzle game's level packs before release.
///
/// With no command it audits. The exit status is 0 if the levels are sound, 1 if they have errors, and 2 if
/// the command could not run.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    audit: audit::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Audit the packs in config.toml, or the given files and folders
    Audit(audit::Args),
    /// Preview one level and print its best solution
    Solve(solve::Args),
    /// Play a level's stored solution, or a planner's plan, move by move
    Replay(replay::Args),
    /// Record the levels as released, so that later changes to them are noticed
    Seal(seal::Args),
    /// Find the smallest edits that mend what the audit finds
    Fix(fix::Args),
    /// Put a pack's levels in an order that follows its curve
    Reorder(reorder::Args),
    /// Add levels that continue a pack, in its own shape
    Extend(extend::Args),
    /// Set move limits and stars so that a given share of attempts is won
    Tune(tune::Args),
    /// Build and play levels in a browser, with a live verdict
    Edit(edit::Args),
    /// Look at your level files and write a config.toml that reads them
    Init(init::Args),
    /// Print the file that connects your game's own code to levelaudit
    Kit(kit::Args),
    /// Say what a finding means and how to fix it
    Explain(explain::Args),
    /// Make a new pack of random levels that get harder as they go
    Generate(generate::Args),
    /// Say what changed between two audits or git revisions, as Markdown
    Diff(diff::Args),
    /// Show what a player has unlocked, from the IDs of the levels that they have won
    Progress(progress::Args),
    /// Write a level as a PDDL domain and problem
    Pddl(pddl::Args),
    /// Print the JSON Schema of level files or of the config
    Schema(editors::SchemaArgs),
    /// Print a completion script for a shell
    Completions(editors::CompletionsArgs),
}

/// Runs the `levelaudit` command with the process's arguments.
pub fn run() -> ExitCode {
    Games::default().run_command_line()
}

impl Games {
    /// Runs the whole `levelaudit` command line with these games, on the process's arguments.
    pub fn run_command_line(&self) -> ExitCode {
        // The main thread has a stack of only 1 MB on Windows.
        thread::scope(|scope| {
            match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || self.dispatch()) {
                Ok(command) => command.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(_) => self.dispatch(),
            }
        })
    }

    fn dispatch(&self) -> ExitCode {
        let args = Args::parse();
        let mut out = terminal::Output::new();
        let passed = match args.command.unwrap_or(Command::Audit(args.audit)) {
            Command::Audit(args) => audit::run(args, self, &mut out),
            Command::Solve(args) => solve::run(args, self, &mut out),
            Command::Replay(args) => replay::run(args, self, &mut out),
            Command::Seal(args) => seal::run(args, self, &mut out),
            Command::Fix(args) => fix::run(args, self, &mut out),
            Command::Reorder(args) => reorder::run(args, self, &mut out),
            Command::Extend(args) => extend::run(args, self, &mut out),
            Command::Tune(args) => tune::run(args, self, &mut out),
            Command::Edit(args) => edit::run(args, self, &mut out),
            Command::Init(args) => init::run(args, self, &mut out),
            Command::Kit(args) => kit::run(args, &mut out),
            Command::Diff(args) => diff::run(args, self, &mut out),
            Command::Progress(args) => progress::run(args, self, &mut out),
            Command::Pddl(args) => pddl::run(args, self, &mut out),
            Command::Schema(args) => editors::schema(args, self, &mut out),
            Command::Completions(args) => editors::completions(args, Args::command(), &mut out),
            Command::Explain(args) => explain::run(args, &mut out),
            Command::Generate(args) => generate::run(args, self, &mut out),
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
}
