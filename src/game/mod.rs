//! The games. Each is a folder that implements [`Game`] and has a line in [`GAMES`]; nothing outside this
//! module knows their rules.

pub mod players;
pub mod pressure;
pub mod remarks;
pub mod replay;
pub mod search;
pub mod stage;

pub use remarks::Remarks;

use rand_pcg::Pcg64Mcg;
use serde_json::{Map, Value};

use crate::doc::{Document, Node};
use crate::finding::Problem;
use crate::games::{block, sort};
use replay::Refusal;
use stage::{Cell, Stage};

/// The first is the game of a level that names none.
pub const GAMES: &[&dyn Game] = &[&sort::Sort::DEFAULT, &block::Block::DEFAULT];

pub const MOST_HELPERS: usize = 2;
pub const LONGEST_PLAY: u32 = 10_000;

pub type Random = Pcg64Mcg;

/// A move, in a code that only its game reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u16);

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

/// One level, with a layout that has passed the checks.
pub trait Puzzle: Send + Sync {
    fn move_limit(&self) -> Option<u32>;

    /// How many helpers the designer means the level to need; `None` in a game without helpers.
    fn helpers_allowed(&self) -> Option<usize>;

    /// What a helper is in this game.
    fn helper_name(&self) -> &'static str {
        "helper"
    }

    /// Equal for levels that differ only in how they are written down.
    fn fingerprint(&self) -> blake3::Hash;

    /// Seeds the simulated players. It mustn't depend on how the level is written down.
    fn players_seed(&self) -> blake3::Hash {
        self.fingerprint()
    }

    fn read_move(&self, step: Node) -> Result<Move, Refusal>;

    /// The move in the witness's notation.
    fn write_move(&self, step: Move) -> Value;

    /// The move as a person reads it.
    fn name_move(&self, step: Move) -> String;

    /// The move within a sentence, where it mustn't be taken for a step of a solution.
    fn describe_move(&self, step: Move) -> String;

    /// The level as another engine gets it: in the native form, with every default filled in.
    fn export(&self) -> Value;

    fn export_move(&self, step: Move) -> Value {
        self.write_move(step)
    }

    /// `None` in a game that has no PDDL form.
    fn planning(&self) -> Option<Planning> {
        None
    }

    /// The plain rules engine, at the start of the level.
    fn start(&self, helpers: usize) -> Box<dyn Position + '_>;

    fn stage(&self, helpers: usize) -> Stage;

    /// Searches with no helper, then with each count up to `helpers`, expanding at most `max_nodes` each time.
    fn solve(&self, helpers: usize, max_nodes: u64) -> Vec<search::Solve>;

    fn player(&self) -> Box<dyn players::Player + '_>;

    /// Judges the other moves along a solution. A `thoroughness` of 1 is quick enough for a whole pack.
    fn pressure(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> pressure::Pressure;
}

/// A level in play. It knows nothing of the move limit, which [`replay`] applies.
pub trait Position {
    /// Makes a legal move, or changes nothing.
    fn play(&mut self, step: Move) -> Result<(), Refusal>;

    fn is_won(&self) -> bool;

    /// What is left to do, in the game's terms.
    fn status(&self) -> String;

    /// Equal only where [`Position::status`] is equal, in any level of the game. It spares a long playback the
    /// wording of each status.
    fn status_key(&self) -> Option<u64> {
        None
    }

    /// What another engine must agree on: an object whose first key matters most.
    fn export(&self) -> Value;

    /// Appends the cells of each panel of the stage, top row first.
    fn draw(&self, cells: &mut Vec<Cell>);
}

/// A level for a planner.
pub struct Planning {
    pub domain: &'static str,
    pub problem: String,
    /// The level under the rules that the domain has.
    pub puzzle: Box<dyn Puzzle>,
    pub read_action: fn(&str) -> Result<Move, Refusal>,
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
