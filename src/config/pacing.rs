//! `[pack.pacing]`.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pacing {
    /// How many of a pack's first levels teach.
    pub tutorial_length: usize,
}

impl Default for Pacing {
    fn default() -> Self {
        Pacing { tutorial_length: 10 }
    }
}
