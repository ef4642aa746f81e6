//! The flags that several commands share.

use std::path::PathBuf;

use clap::value_parser;

use crate::Auditor;
use crate::players::DEFAULT_PLAYOUTS;
use crate::puzzle::Games;
use crate::puzzle::luck::{DEFAULT_DEALS, MOST_DEALS};
use crate::rules::MOST_HELPERS;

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
    /// How many simulated players try each level. With 0, difficulty and traps aren't measured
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
    /// How many positions the solver may examine before it gives up on a level [default: set by each game]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// For a level with random pieces: how many sequences of pieces to try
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

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse().map(|number: f64| number / whole);
    share.ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("write a share such as 0.6 or 60%")
}
