//! What the report's page and the editor share: the picture of a level, its playback, and pointing at a chart.

mod recording;

pub use recording::{MOST_FRAMES, Recorder, Recording};

use crate::rules::Asset;

pub const STYLES: &[Asset] = crate::rules::assets!["report/web/": "base.css", "playback.css"];

/// Each comes after those that it imports.
pub const SCRIPTS: &[Asset] = crate::rules::assets![
    "report/web/": "dom.js", "recording.js", "layout.js", "panel.js", "stage.js", "playback.js", "pointing.js"
];
