//! What a level may add to the plain pour. Each mechanic is a file with a line in [`KINDS`].
//!
//! A mechanic keeps no [`Property`] unless it says so, and can't be put in [`Terms`] unless it says how. The fast
//! solver needs one or the other of every mechanic. So to forget costs speed, and never a verdict.

mod finished;
mod hidden;
mod locked;
mod only;
mod onto;
mod opens;
mod role;

use std::fmt::Debug;
use std::sync::Arc;

use schemars::SchemaGenerator;
use serde_json::Value;

use super::level::{Bottle, Level, Pour};
use super::read::Setup;
use super::rules::Fault;
use super::terms::Terms;
use crate::fields::Remarks;
use crate::fields::schema::Properties;
use crate::finding::Problem;

/// Of two things that could happen by themselves, the earlier here happens first.
pub const KINDS: &[Kind] =
    &[locked::KIND, hidden::KIND, only::KIND, role::KIND, opens::KIND, finished::KIND, onto::KIND];

/// The mechanic as one level uses it, or `None` if the level doesn't.
pub type Found = Result<Option<Arc<dyn Mechanic>>, Problem>;

pub struct Kind {
    /// The keys that it adds to a bottle.
    pub bottle_fields: fn(&mut SchemaGenerator) -> Properties,
    pub rule: Option<Rule>,
    pub read: fn(&mut Setup, &mut Remarks) -> Found,
}

/// A field of a level, which a pack may set for all its levels.
pub struct Rule {
    pub name: &'static str,
    pub about: &'static str,
    /// Its values, the default first.
    pub words: &'static [&'static str],
}

/// Each rule, with the index of its kind.
pub fn rules() -> impl Iterator<Item = (usize, &'static Rule)> {
    KINDS.iter().enumerate().filter_map(|(index, kind)| Some((index, kind.rule.as_ref()?)))
}

/// What a drawing says of a mechanic.
pub struct Note {
    /// The bottle that it is about and a word to put under that, unless it is about the whole level.
    pub bottle: Option<(usize, &'static str)>,
    /// It follows the bottle's label.
    pub text: String,
}

pub trait Mechanic: Debug + Send + Sync {
    /// The field that brings it.
    fn name(&self) -> &'static str;

    /// Say why beside each one.
    fn keeps(&self) -> &'static [Property] {
        &[]
    }

    /// Writes all that it does into the terms, and returns whether they can hold that.
    fn state(&self, _terms: &mut Terms) -> bool {
        false
    }

    /// Forbids a pour between two bottles that exist.
    fn check(&self, _level: &Level, _bottles: &[Bottle], _pour: Pour) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether a pour may go onto another color.
    fn lets_colors_mix(&self) -> bool {
        false
    }

    /// Makes what happens by itself happen, at the start and after each pour. Returns whether anything did.
    fn settle(&self, _level: &Level, _bottles: &mut [Bottle]) -> bool {
        false
    }

    /// Whether the bottle may end up full of the color.
    fn allows_end(&self, _bottle: usize, _color: u8) -> bool {
        true
    }

    /// Replaces what the player can't see.
    fn conceal(&self, _bottles: &mut [Bottle]) {}

    /// Whether to draw the bottle as closed.
    fn closes(&self, _level: &Level, _bottles: &[Bottle], _bottle: usize) -> bool {
        false
    }

    fn notes(&self, _level: &Level) -> Vec<Note> {
        Vec::new()
    }

    /// Adds its fields to the level that another engine gets.
    fn export(&self, _level: &Level, _fields: &mut Value) {}
}

/// Something that is true of the plain game, and that a shortcut may rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// Layers leave a bottle only from the top, and only one color at a time.
    Pouring,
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
        Property::Pouring,
        Property::Stacking,
        Property::Inert,
        Property::FreePours,
        Property::Commuting,
        Property::Interchangeable,
        Property::PlainGoal,
    ];
}
