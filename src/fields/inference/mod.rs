//! How `init` finds a game's levels in a studio's own shape.
//!
//! A [`survey`] lists the places that could hold levels, and their keys. From those the game proposes drafts of a
//! config for its layout, and a [`Trial`] tells how well each reads the files. The other fields follow from their
//! declarations, and whatever the files don't prove is a [`Question`].

mod by_fields;
mod draft;
pub mod names;
mod question;
pub mod survey;

pub use by_fields::ByFields;
pub use draft::{Draft, Line, Standing, Table, literal};
pub use question::{Question, Reply, Topic, Typed};
pub use survey::{Key, Place};

use std::cmp::Reverse;

use serde_json::Value;

use super::field::Field;
use crate::doc::Node;
use crate::picture::stage::{Cell, Stage};

/// The regularity of a level that can hardly be valid by chance.
pub const DESIGNED: usize = 100;

/// Later fields break ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// How much of the files the valid levels account for. A list of moves can pass for a small level by chance,
    /// but not for a bigger one than the real one.
    pub explained: usize,
    pub valid: usize,
    pub invalid: Reverse<usize>,
    /// The valid levels that look designed.
    pub regular: usize,
}

pub struct Reading {
    pub score: Score,
    pub draft: Draft,
}

/// Tries drafts on a sample of the files with the real reader, so that a guess is kept only if it works.
pub trait Trial<'a> {
    fn roots(&self) -> Vec<Node<'a>>;

    /// Many of the levels that a draft finds.
    fn levels(&self, draft: &Draft) -> Vec<Node<'a>>;

    /// Their keys, then those above them in their files.
    fn keys(&self, draft: &Draft) -> Vec<Key<'a>>;

    fn score(&self, draft: &Draft) -> Score;

    /// Whether most of the levels stay valid under a change. The audit reports those that don't.
    fn bears(&self, draft: &Draft, changed: &Draft) -> bool {
        2 * self.score(changed).valid > self.score(draft).valid
    }

    /// The first of the best.
    fn best(&self, drafts: Vec<Draft>) -> Option<Reading>;

    /// Whether both drafts give the same puzzles.
    fn agree(&self, one: &Draft, other: &Draft) -> bool;

    /// Many of the valid levels, each as its game exports it.
    fn exports(&self, draft: &Draft) -> Vec<Value>;

    /// Whether the levels are in our own format, which says how they are played.
    fn is_native(&self, draft: &Draft) -> bool;

    /// Whether an audit would want the reading of some level confirmed.
    fn is_unconfirmed(&self, draft: &Draft) -> bool;

    /// Whether the user has said which game it is. A reading then needs less to speak for it.
    fn is_game_given(&self) -> bool;
}

/// A level, or something inside one that has keys of its own.
pub struct Holder<'a> {
    /// As in "kind in {name}".
    pub name: &'static str,
    pub keys: Vec<Key<'a>>,
    /// The keys of `[pack.fields]` whose paths start at it, beyond the declared fields or in their place.
    pub fields: &'static [Field],
}

/// A setting that files don't state, but that their recorded wins or stored optima can give away. Its likeliest
/// value comes first.
pub type Choice = (Table, &'static str, Vec<Value>);

/// Words in the names of keys, in lower case and in the singular.
#[derive(Default)]
pub struct Vocabulary {
    /// What studios call the things that a level is made of.
    pub parts: &'static [&'static str],
    /// Words for looks in this game, besides those of any game.
    pub looks: &'static [&'static str],
}

/// What is particular to one game's layout.
pub trait Inference {
    /// The ways to read the levels with no path to their layout, the likeliest first.
    fn plain_drafts(&self, pack: &Draft, _places: &[Place]) -> Vec<Draft> {
        vec![pack.clone()]
    }

    /// The ways with one, the likeliest first. `fields` are the game's.
    fn readings(&self, places: &[Place], fields: &[Field], trial: &dyn Trial) -> Vec<Reading>;

    /// How many times likelier a valid level is to be designed than to be other data that is valid by chance.
    /// 1 says nothing for it.
    fn regularity(&self, _stage: &Stage, _cells: &[Cell]) -> usize {
        DESIGNED
    }

    /// The keys of `[pack.fields]` whose paths start at a level, beyond the declared fields.
    fn level_fields(&self) -> &'static [Field] {
        &[]
    }

    /// What a draft's paths lead to in these levels, from the largest thing to the smallest. The first has the
    /// declared fields of a part.
    fn parts<'a>(&self, _draft: &Draft, _levels: &[Node<'a>]) -> Vec<Holder<'a>> {
        Vec::new()
    }

    /// Each setting that would read a studio's field as a declared field of cells.
    fn as_cells(&self, _name: &str, _field: &Field, _draft: &Draft, _trial: &dyn Trial) -> Vec<Value> {
        Vec::new()
    }

    /// Each way to read these steps of a witness.
    fn step_drafts(&self, draft: &Draft, _steps: &[Node]) -> Vec<Draft> {
        vec![draft.clone()]
    }

    fn choices(&self, _draft: &Draft) -> Vec<Choice> {
        Vec::new()
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::default()
    }

    /// In the order to ask them.
    fn topics(&self) -> &'static [Topic] {
        &[]
    }
}
