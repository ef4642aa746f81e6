//! A game as the rest of the tool holds it, whichever it is.

use schemars::SchemaGenerator;
use serde_json::Value;

use super::Puzzle;
use crate::doc::{Document, Node};
use crate::fields::inference::Inference;
use crate::fields::mapping::{ByPath, Keys, Mapping};
use crate::fields::schema::Schemas;
use crate::fields::{LONGEST_PLAY, Remarks};
use crate::finding::Problem;
use crate::picture::Picture;
use crate::rules::deal::Dealer;
use crate::rules::tweak::{PLAIN_COST, Tweak};
use crate::rules::{Asset, Random};
use crate::search::generic;

/// What a level remembers of its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId {
    pub name: &'static str,
    /// Rises whenever the solver's node counts change.
    pub solver_version: u32,
    /// The nodes that one solve may expand unless the user says otherwise.
    pub default_nodes: u64,
}

impl GameId {
    pub fn with_generic_search(name: &'static str) -> Self {
        GameId { name, solver_version: generic::VERSION, default_nodes: generic::DEFAULT_NODES }
    }
}

/// A game, with the rules that its levels have unless they say otherwise.
pub trait AnyGame: Send + Sync {
    fn id(&self) -> GameId;

    fn name(&self) -> &'static str {
        self.id().name
    }

    /// The fields of a level that belong to this game. Every level has the first.
    fn fields(&self) -> &[&'static str];

    /// The keys of a pack's rules that belong to this game.
    fn rule_names(&self) -> &[&'static str];

    fn with_rules(&self, rules: Node) -> Result<Box<dyn AnyGame>, Problem>;

    /// Each rule that isn't at its default, with its value. Locks store these, so a spelling never changes.
    fn rules(&self) -> Vec<(&'static str, String)>;

    /// Reads a level and checks its layout. Problems that don't stop it from being played go in `remarks`.
    fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem>;

    /// A level in the native form as it is written, however much is wrong with it.
    fn portray(&self, _level: Node) -> Option<Picture> {
        None
    }

    /// The scripts that build its levels in the editor. The first exports a `Builder`. With none, JSON is typed.
    fn builder(&self) -> &'static [Asset] {
        &[]
    }

    fn schemas(&self, generator: &mut SchemaGenerator) -> Schemas;

    /// The keys that stand for the first field in the shapes that [`AnyGame::adopt`] knows.
    fn aliases(&self) -> &'static [&'static str] {
        &[]
    }

    /// The native form of a level in another shape that the game knows.
    fn adopt<'a>(&self, _level: Node<'a>) -> Result<Option<Document<'a>>, Problem> {
        Ok(None)
    }

    /// The reverse: a level in such a shape, with the layout of a native form. The result has to be read back.
    /// `sources` has the index that each entry of that layout had.
    fn give_back(&self, _own: &Value, _native: &Value, _sources: &[Option<usize>]) -> Option<Value> {
        None
    }

    /// Whether an object is a part of a level, so that a file which lists such objects is one level.
    fn is_part(&self, _object: Node) -> bool {
        false
    }

    /// The keys of `[pack.fields]` that belong to this game.
    fn mapping_keys(&self) -> &[&'static str] {
        &[]
    }

    /// Says that the levels come through these keys of `[pack.fields]`, and returns what maps them.
    fn set_mapping(&mut self, keys: Keys) -> Result<Box<dyn Mapping>, serde_json::Error> {
        Ok(Box::new(ByPath::new(self.fields(), &keys)?))
    }

    /// How `init` finds this game in a studio's own shape.
    fn inference(&self) -> Option<&dyn Inference> {
        None
    }

    fn dealer(&self) -> Option<&dyn Dealer> {
        None
    }

    /// The small changes to a level in the native form, other than to its move limit.
    fn tweaks(&self, _level: &Value, _random: &mut Random) -> Vec<Tweak> {
        Vec::new()
    }

    /// The changes that might make an invalid level valid.
    fn corrections(&self, _level: &Value) -> Vec<Tweak> {
        Vec::new()
    }

    /// What a change of the move limit costs, beside those.
    fn limit_cost(&self) -> u32 {
        PLAIN_COST + PLAIN_COST / 2
    }

    /// Another level with the same sizes, colors and mechanics. `strength`, from 0 to 1, is how much of it changes.
    /// With `None`, random tweaks are made instead.
    fn variation(&self, _level: &Value, _strength: f64, _random: &mut Random) -> Option<Value> {
        None
    }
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
