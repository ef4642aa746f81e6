//! Audits a puzzle game's level packs: which levels can be won, which changed since release, and how the
//! chapters are paced.
//!
//! ```
//! let audit = levelaudit::Auditor::new().path("packs/sort/chapter-01").run()?;
//! assert!(audit.passed());
//! # Ok::<(), levelaudit::Error>(())
//! ```

// Data flows down this list: a module uses only those above it.
mod words;

mod values;

mod sorting;

mod statistics;

mod mutex;

mod error;

mod threads;

mod finding;

mod files;

mod output;

mod lineage;

mod git;

mod program;

mod doc;

mod picture;

mod fields;

mod rules;

mod search;

mod players;

mod puzzle;

mod games;

mod config;

mod pack;

mod journal;

mod telemetry;

mod audit;

mod change;

mod init;

mod save;

mod report;

mod editor;

mod cli;

#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;

#[cfg(feature = "internal-benches")]
#[doc(hidden)]
pub mod benching;

pub use audit::{Audit, Auditor, Finding, Level, Verdict};
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use error::{Error, ErrorKind};
pub use fields::{Field, Scope, Type};
pub use finding::{Severity, Suggestion};
pub use puzzle::Games;
pub use rules::deal::{Brief, Draft};
pub use rules::{Game, Move, Rules, Solve};

/// The types that the optional parts of [`Game`] take and give. A first game needs none of them.
pub mod interface {
    // Reading a level by hand, so that each problem has its line.
    pub use crate::doc::Node;
    pub use crate::fields::{FromFields, Given};
    pub use crate::finding::Problem;

    // Pictures, and the editor.
    pub use crate::finding::{Area, Mark};
    pub use crate::picture::Picture;
    pub use crate::picture::stage::{Cell, Countdown, Frame, Panel, Stage};
    pub use crate::rules::Asset;

    // Moves, and faster searches.
    pub use crate::rules::pressure::{Choice, Pressure, Safety};
    pub use crate::rules::{Planning, Playouts, Refusal, Sampling, Shortcut, Solver};

    // Changing levels, and telling them apart.
    pub use crate::rules::Random;
    pub use crate::rules::tweak::{Contrast, Tweak};
    pub use {blake3, rand};
}
