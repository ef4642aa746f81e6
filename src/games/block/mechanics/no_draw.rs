//! Levels whose listed batches are all the pieces that there are.

use std::sync::Arc;

use serde::Deserialize;

use super::mechanic::{Kind, Mechanic, Terms};
use crate::games::block::cells::Spot;
use crate::games::block::fields::DRAW;
use crate::games::block::level::Level;

pub const KIND: Kind = Kind { word: Some("none"), ..Kind::of::<NoDraw>(DRAW) };

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum NoDraw {
    None,
}

impl Mechanic for NoDraw {
    fn set_up(&self, level: &mut Level) -> Result<(), (Spot, &'static str)> {
        level.settings.catalog = Some(Arc::default());
        level.settings.carry = 0.0;
        Ok(())
    }

    /// To empty the catalog is all that it does.
    fn state(&self, _: &mut Terms) -> bool {
        true
    }

    fn note(&self) -> String {
        "No pieces come after the listed batches.".into()
    }
}
