//! What a game needs so that `init` can find it in a studio's own shape. The game proposes drafts of a config,
//! and a [`Trial`] tells how well each reads the files.

mod draft;
pub mod names;
pub mod survey;

pub use draft::{Draft, Table};

use crate::doc::Node;
use survey::Keys;

/// Later fields break ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub valid: usize,
    /// The valid levels whose layout draws no warning.
    pub ordinary: usize,
    /// A list of moves can pass for a small level by chance, but not for a bigger one than the real one.
    pub filled_cells: usize,
    pub witnesses: usize,
}

/// Tries drafts on a sample of the files with the real reader, so that a guess is kept only if it works.
pub trait Trial<'a> {
    fn roots(&self) -> Vec<Node<'a>>;

    /// Some of the levels that a draft finds.
    fn sample_levels(&self, draft: &Draft) -> Vec<Node<'a>>;

    /// The first of the best.
    fn best(&self, drafts: Vec<Draft>) -> Option<(Score, Draft)>;
}

/// One way to find a game's levels through paths.
pub struct Reading<'a> {
    pub score: Score,
    pub draft: Draft,
    /// The path from the file to its levels, without the `$`. Empty if the file is the level.
    pub levels: String,
    pub parts: Vec<Part<'a>>,
}

/// Something inside a level that has keys of its own.
pub struct Part<'a> {
    /// As in "kind in {name}".
    pub name: &'static str,
    /// The keys that aren't read by their native names.
    pub keys: Keys<'a>,
    /// The keys of `[pack.fields]` whose paths start at it.
    pub readers: &'static [&'static str],
}

pub trait Inference {
    /// Drafts that need rules but no paths.
    fn plain_drafts(&self, pack: &Draft, roots: &[Node]) -> Vec<Draft>;

    /// The likeliest first.
    fn readings<'a>(&self, pack: &Draft, trial: &dyn Trial<'a>) -> Vec<Reading<'a>>;

    /// Whether anything in a file could be a level of this game.
    fn sees_a_layout(&self, root: Node) -> bool;

    /// Adds the paths that a level is valid without, which only their names give away.
    fn with_mechanics(&self, draft: Draft, parts: &[Part]) -> Draft;

    /// Each way to read these steps of a witness.
    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft>;

    /// The draft under each rule that only a witness can give away.
    fn rule_drafts(&self, draft: &Draft) -> Vec<Draft>;

    /// The keys of `[pack.fields]` whose paths start at a level.
    fn level_readers(&self) -> &'static [&'static str];

    /// Comment lines for the end of `[pack.rules]`.
    fn hints(&self, draft: &Draft) -> Vec<&'static str>;

    /// What the user has to confirm about levels in a shape of their own.
    fn questions(&self) -> &'static [&'static str];
}
