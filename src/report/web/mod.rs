//! What the report's page and the editor share: the picture of a level, its playback, and pointing at a chart.

mod frames;
mod lead;
mod recording;

pub use lead::Lead;
pub use recording::{MOST_FRAMES, Recorder, Recording};

use crate::rules::Asset;

pub const STYLES: &[Asset] = crate::rules::assets!["report/web/": "base.css", "stage.css", "playback.css"];

/// Each comes after those that it imports.
pub const SCRIPTS: &[Asset] = crate::rules::assets![
    "report/web/": "dom.js", "focus.js", "recording.js", "layout.js", "icons.js", "paint.js", "vessel.js", "squares.js",
    "motion.js", "stage.js", "playback.js", "pointing.js", "lead.js"
];
