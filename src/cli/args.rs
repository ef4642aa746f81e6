//! The commands, and the flags that several of them share.

use std::path::PathBuf;

use clap::{Parser, Subcommand, value_parser};

use crate::Auditor;
use crate::players::DEFAULT_PLAYOUTS;
use crate::puzzle::Games;
use crate::puzzle::luck::{DEFAULT_DEALS, MOST_DEALS};
use crate::rules::MOST_HELPERS;

/// Audits a puzzle game's level packs before release.
///
/// With no command it audits. The exit status is 0 if the levels are sound, 1 if they have errors, and 2 if
/// the command could not run.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub audit: super::audit::Args,
}

#[derive(Subcommand)]
pub enum Command {
    /// Audit the packs in config.toml, or the given files and folders
    Audit(super::audit::Args),
    /// Preview one level and print its best solution
    Solve(super::solve::Args),
    /// Step through a level's witness or a planner's plan, move by move
    Replay(super::replay::Args),
    /// Record hashes, missing witnesses and the lock
    Seal(super::seal::Args),
    /// Find the smallest edits that mend what the audit finds
    Fix(super::fix::Args),
    /// Put a pack's levels in an order that follows its curve
    Reorder(super::reorder::Args),
    /// Add levels that continue a pack, in its own shape
    Extend(super::extend::Args),
    /// Build and play levels in a browser, with a live verdict
    Edit(super::edit::Args),
    /// Look at your level files and write a config.toml that reads them
    Init(super::init::Args),
    /// Say what a finding means and how to fix it
    Explain(super::explain::Args),
    /// Write a sealed, paced pack of random levels
    Generate(super::generate::Args),
    /// Say what changed between two audits or git revisions, as Markdown
    Diff(super::diff::Args),
    /// Derive unlocks and picture pieces from a list of completed IDs
    Progress(super::progress::Args),
    /// Write a level as a PDDL domain and problem
    Pddl(super::pddl::Args),
    /// Print the JSON Schema of level files or of the config
    Schema(super::editors::SchemaArgs),
    /// Print a completion script for a shell
    Completions(super::editors::CompletionsArgs),
}

#[derive(clap::Args)]
pub struct ConfigFlag {
    /// The config to read [default: the config.toml here, or above the levels]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct JobsFlag {
    /// Threads to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub fn count(&self) -> usize {
        self.jobs.map_or(0, usize::from)
    }
}

#[derive(clap::Args)]
pub struct PlayoutsFlag {
    /// Games that simulated players play of each level; 0 turns them off, and the search for traps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLAYOUTS, value_parser = value_parser!(u32).range(..=1_000_000))]
    pub playouts: u32,
}

#[derive(clap::Args)]
pub struct SearchFlags {
    #[command(flatten)]
    pub config: ConfigFlag,
    #[command(flatten)]
    pub jobs: JobsFlag,
    /// The most helpers to try
    #[arg(long, value_name = "N", default_value_t = MOST_HELPERS as u8, value_parser = value_parser!(u8).range(0..=MOST_HELPERS as i64))]
    helpers: u8,
    /// The positions that one solve may expand [default: set by each game]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// The deals to solve of a level whose draw is random
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DEALS, value_parser = value_parser!(u32).range(1..=MOST_DEALS as i64))]
    deals: u32,
}

impl SearchFlags {
    pub fn auditor(&self, paths: &[PathBuf], games: &Games) -> Auditor {
        let auditor = Auditor::new()
            .games(games.clone())
            .jobs(self.jobs.count())
            .helpers(self.helpers.into())
            .deals(self.deals);
        let auditor = self.config.config.iter().fold(auditor, Auditor::config);
        paths.iter().fold(self.max_nodes.into_iter().fold(auditor, Auditor::max_nodes), Auditor::path)
    }
}
