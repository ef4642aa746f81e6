//! The games. Each is a folder that implements [`Game`] and has a line in [`GAMES`]; nothing outside this
//! module knows their rules.

pub mod engine;
pub mod players;
pub mod pressure;
mod puzzle;
pub mod remarks;
pub mod replay;
mod rules;
pub mod search;
pub mod stage;
mod traps;

pub use engine::Position;
pub use puzzle::{Planning, Puzzle};
pub use remarks::Remarks;
pub use rules::{Move, Rules};

use rand_pcg::Pcg64Mcg;
use serde_json::{Map, Value};

use crate::doc::{Document, Node};
use crate::finding::Problem;
use crate::games::{block, sort};

/// The first is the game of a level that names none.
pub const GAMES: &[&dyn Game] = &[&sort::Sort::DEFAULT, &block::Block::DEFAULT];

pub const MOST_HELPERS: usize = 2;
pub const LONGEST_PLAY: u32 = 10_000;

pub type Random = Pcg64Mcg;

/// A game, with the rules that its levels have unless they say otherwise.
pub trait Game: Send + Sync {
    fn name(&self) -> &'static str;

    /// Rises whenever the solver's node counts change.
    fn solver_version(&self) -> u32;

    /// The nodes that one solve may expand unless the user says otherwise.
    fn default_nodes(&self) -> u64;

    /// The fields of a level that belong to this game. Every level has the first.
    fn fields(&self) -> &'static [&'static str];

    /// The keys of a pack's rules that belong to this game.
    fn rule_names(&self) -> &'static [&'static str];

    fn with_rules(&self, rules: Node) -> Result<Box<dyn Game>, Problem>;

    /// Each rule that isn't at its default, with its value. Locks store these, so a spelling never changes.
    fn rules(&self) -> Vec<(&'static str, String)>;

    /// The keys that stand for the first field in the shapes that [`Game::adopt`] knows.
    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }

    /// The native form of a level in another shape that the game knows.
    fn adopt<'a>(&self, _level: Node<'a>) -> Result<Option<Document<'a>>, Problem> {
        Ok(None)
    }

    /// Reads a level and checks its layout. Problems that don't stop it from being played go in `remarks`.
    fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem>;

    /// The ideas that a generated pack teaches, one to a level.
    fn lessons(&self) -> &'static [&'static str];

    /// Deals a random level, which may turn out unwinnable.
    fn deal(&self, brief: Brief, random: &mut Random) -> Draft;
}

/// What the generator wants of a level.
#[derive(Clone, Copy, Debug)]
pub enum Brief {
    /// Teach the idea with this index in [`Game::lessons`].
    Lesson(usize),
    /// From 0 for the game's easiest levels to 1 for its hardest.
    Intensity(f64),
}

pub struct Draft {
    pub fields: Map<String, Value>,
    pub teaches: Vec<&'static str>,
    /// A level with a shorter win is too slight for the brief.
    pub least_moves: u32,
    /// If the level is to have a move limit, how far above its best solution that lies.
    pub spare_moves: Option<u32>,
}

pub fn find(name: &str) -> Result<usize, String> {
    let names: Vec<&str> = GAMES.iter().map(|game| game.name()).collect();
    names.iter().position(|known| known.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        format!("{} is not a known game. {}", crate::words::quote(name), crate::words::suggest(name, &names))
    })
}

/// The rules that differ from a game's defaults.
pub fn unlike_defaults<const N: usize>(
    rules: [(&'static str, String); N],
    defaults: [(&'static str, String); N],
) -> Vec<(&'static str, String)> {
    rules.into_iter().filter(|rule| !defaults.contains(rule)).collect()
}

/// Every game has the `move_limit` field.
pub fn read_move_limit(level: Node) -> Result<Option<u32>, Problem> {
    level.optional("move_limit", |limit, what| limit.limited(what, 1..=LONGEST_PLAY))
}
