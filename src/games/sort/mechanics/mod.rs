//! What a level may add to the plain pour. Each mechanic is a file with a line in [`KINDS`].
//!
//! A mechanic keeps no [`Property`] unless it says so, and the fast solver runs only where all that it needs are
//! kept. So to forget one costs speed, and never a verdict.

mod hidden;
mod locked;

use std::fmt::Debug;
use std::sync::Arc;

use schemars::SchemaGenerator;

use super::level::{Bottle, Pour};
use super::read::Setup;
use super::rules::Fault;
use crate::finding::Problem;
use crate::game::schema::Properties;

pub const KINDS: &[Kind] = &[locked::KIND, hidden::KIND];

/// The mechanic as one level uses it, or `None` if the level doesn't.
pub type Found = Result<Option<Arc<dyn Mechanic>>, Problem>;

pub struct Kind {
    /// The keys that it adds to a bottle.
    pub bottle_fields: fn(&mut SchemaGenerator) -> Properties,
    pub read: fn(&mut Setup) -> Found,
}

pub trait Mechanic: Debug + Send + Sync {
    /// Say why beside each one.
    fn keeps(&self) -> &'static [Property] {
        &[]
    }

    /// Forbids a pour between two bottles that exist.
    fn check(&self, _bottles: &[Bottle], _pour: Pour) -> Result<(), Fault> {
        Ok(())
    }

    /// What happens by itself, at the start and after each pour.
    fn settle(&self, _bottles: &mut [Bottle]) {}

    /// Whether it has nothing against a win.
    fn allows_win(&self, _bottles: &[Bottle]) -> bool {
        true
    }

    /// Replaces what the player can't see.
    fn conceal(&self, _bottles: &mut [Bottle]) {}
}

/// Something that is true of the plain game, and that a shortcut may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Layers move only by pours, from the top, and only onto their own color or into an empty bottle.
    Stacking,
    /// Nothing else changes a bottle, except that hidden layers show as the level's `reveal` says.
    Inert,
    /// Among the bottles in play, a pour that the level's `pour` rule allows is always allowed.
    FreePours,
    /// A pour neither depends on nor changes any bottle but its two, so pours on different bottles commute.
    Commuting,
    /// Bottles of one size and content are interchangeable.
    Interchangeable,
    /// The level is won exactly when every bottle is empty or full of one color.
    PlainGoal,
}

impl Property {
    pub const ALL: &[Property] = &[
        Property::Stacking,
        Property::Inert,
        Property::FreePours,
        Property::Commuting,
        Property::Interchangeable,
        Property::PlainGoal,
    ];
}
