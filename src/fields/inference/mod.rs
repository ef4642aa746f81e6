//! What a game needs so that `init` can find it in a studio's own shape. The game proposes drafts of a config,
//! and a [`Trial`] tells how well each reads the files.

mod draft;
pub mod names;
mod question;
pub mod survey;

pub use draft::{Draft, Table, toml_list, toml_name, toml_table};
pub use question::{Question, Reply, Topic, Typed};

use std::cmp::Reverse;

use serde_json::Value;

use crate::doc::Node;
use crate::picture::stage::{Cell, Stage};
use survey::Keys;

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
    pub witnesses: usize,
}

impl Score {
    pub fn is_all_valid(self) -> bool {
        self.valid > 0 && self.invalid.0 == 0
    }

    /// The levels that are invalid, or valid as if by chance.
    pub fn misfits(self) -> usize {
        self.invalid.0 + self.valid - self.regular
    }
}

/// Tries drafts on a sample of the files with the real reader, so that a guess is kept only if it works.
pub trait Trial<'a> {
    fn roots(&self) -> Vec<Node<'a>>;

    /// Many of the levels that a draft finds.
    fn levels(&self, draft: &Draft) -> Vec<Node<'a>>;

    /// Their keys, then those above them in their files.
    fn keys(&self, draft: &Draft) -> Keys<'a>;

    fn score(&self, draft: &Draft) -> Score;

    /// The first of the best.
    fn best(&self, drafts: Vec<Draft>) -> Option<(Score, Draft)>;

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

/// One way to find a game's levels through paths.
pub struct Reading {
    pub score: Score,
    /// How much speaks for it besides its score, such as the names of its keys.
    pub signs: usize,
    pub draft: Draft,
    /// Why it may be wrong though its levels are valid.
    pub doubts: Vec<String>,
}

/// Something inside a level that has keys of its own.
pub struct Part<'a> {
    /// As in "kind in {name}".
    pub name: &'static str,
    pub nodes: Vec<Node<'a>>,
    pub keys: Keys<'a>,
}

/// A setting that files don't state, but that their recorded wins or stored optima can give away.
pub struct Choice {
    pub table: Table,
    pub key: &'static str,
    /// As TOML. The first is what the draft has now.
    pub values: &'static [&'static str],
}

/// Words in the names of keys, in lower case and in the singular.
pub struct Vocabulary {
    /// What studios call the things that a level is made of.
    pub parts: &'static [&'static str],
    /// Words for looks in this game, besides those of any game.
    pub looks: &'static [&'static str],
}

pub trait Inference {
    /// Drafts that need rules but no paths.
    fn plain_drafts(&self, pack: &Draft, roots: &[Node]) -> Vec<Draft>;

    /// The likeliest first.
    fn readings(&self, pack: &Draft, trial: &dyn Trial) -> Vec<Reading>;

    /// How many times likelier a valid level is to be designed than to be other data that is valid by chance.
    /// 1 says nothing for it.
    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize;

    /// What a draft's paths lead to in these levels, from the largest thing to the smallest.
    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Part<'a>>;

    /// Adds the paths that a level is valid without, which only their names give away.
    fn with_mechanics(&self, draft: Draft, _trial: &dyn Trial) -> Draft {
        draft
    }

    /// Each way to read these steps of a witness.
    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft>;

    fn choices(&self, draft: &Draft) -> Vec<Choice>;

    /// Its own keys of `[pack.fields]` whose paths start at a level.
    fn level_readers(&self) -> &'static [&'static str];

    fn vocabulary(&self) -> &'static Vocabulary;

    /// In the order to ask them.
    fn topics(&self) -> &'static [Topic];

    /// Each of the game's rules that a field which nothing reads could be.
    fn meanings(&self, _field: &str, _draft: &Draft, _trial: &dyn Trial) -> Vec<Reply> {
        Vec::new()
    }
}
