//! A game as the rest of the tool holds it, whichever it is.

use std::sync::Arc;

use serde_json::Value;

use super::erased::Puzzle;
use super::playable::Playable;
use crate::doc::Node;
use crate::fields::mapping::Shapes;
use crate::fields::{Field, FromFields, Given, MOVE_LIMIT, PackRules, Remarks, Scope};
use crate::finding::{Code, Problem};
use crate::picture::Picture;
use crate::program::{Notation, Opaque};
use crate::rules::deal::{Brief, Draft};
use crate::rules::tweak::{Contrast, Tweak};
use crate::rules::{Asset, Game, Random};

/// What a level remembers of its game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId {
    pub name: &'static str,
    /// Rises whenever the solver's node counts change.
    pub solver_version: u32,
    /// The nodes that one solve may expand unless the user says otherwise.
    pub default_nodes: u64,
    /// Whether its rules are the studio's own program.
    pub is_engine: bool,
}

impl GameId {
    /// The budget of one solve. `max_nodes` is what the user asks for.
    pub fn nodes(self, max_nodes: Option<u64>) -> u64 {
        max_nodes.unwrap_or(self.default_nodes)
    }

    /// That of a first look at a level, where many are tried or someone waits.
    pub fn quick_nodes(self, max_nodes: Option<u64>) -> u64 {
        const PART_OF_BUDGET: u64 = 200;
        const LEAST_NODES: u64 = 1000;
        (self.default_nodes / PART_OF_BUDGET).max(LEAST_NODES).min(self.nodes(max_nodes))
    }
}

/// A game, with the rules that its levels have unless they say otherwise. The rest is as in [`Game`].
#[derive(Clone)]
pub struct AnyGame {
    pub id: GameId,
    /// The move limit is among them.
    pub fields: Arc<[Field]>,
    /// The keys of a level that belong to this game. Every level has the first.
    pub level_keys: Arc<[&'static str]>,
    pub rules: PackRules,
    pub shapes: &'static dyn Shapes,
    pub tiles: &'static [(char, &'static str)],
    pub builder: &'static [Asset],
    pub lessons: &'static [&'static str],
    pub extras: &'static [&'static str],
    pub limit_cost: u32,
    pub step_schema: fn() -> Value,
    pub notation: Notation,
    pub corrections: fn(&Value) -> Vec<Tweak>,
    pub variation: fn(&Value, f64, &mut Random) -> Option<Value>,
    pub with_mechanic: fn(&Value, &Field, f64, &mut Random) -> Option<Contrast>,
    more_mechanics: &'static [&'static str],
    pub generate: fn(&mut Brief) -> Option<Draft>,
    read: fn(Given) -> Result<Box<dyn Puzzle>, Problem>,
    portray: fn(&Given) -> Option<Picture>,
}

impl AnyGame {
    pub fn of<G: Game>() -> AnyGame {
        let fields: Arc<[Field]> = G::fields().into_iter().chain([MOVE_LIMIT]).collect();
        AnyGame {
            id: GameId {
                name: G::NAME,
                solver_version: G::SOLVER.version,
                default_nodes: G::SOLVER.default_nodes,
                is_engine: false,
            },
            level_keys: fields.iter().filter(|field| field.is_in_level()).map(|field| field.name).collect(),
            fields,
            rules: PackRules::default(),
            shapes: G::SHAPES,
            tiles: G::TILES,
            builder: G::BUILDER,
            lessons: G::LESSONS,
            extras: G::EXTRAS,
            limit_cost: G::LIMIT_COST,
            step_schema: G::step_schema,
            notation: G::usual_step,
            corrections: G::corrections,
            variation: G::variation,
            with_mechanic: G::with_mechanic,
            more_mechanics: G::MORE_MECHANICS,
            generate: G::generate,
            read: read::<G>,
            portray: G::portray,
        }
    }

    pub fn name(&self) -> &'static str {
        self.id.name
    }

    /// The key that every level has.
    pub fn layout(&self) -> &'static str {
        self.level_keys[0]
    }

    /// Those that one level can have, and so a few new levels can bring in.
    pub fn mechanics(&self) -> impl Iterator<Item = &Field> {
        let is_mechanic = |field: &&Field| field.is_mechanic || self.more_mechanics.contains(&field.name);
        self.fields.iter().filter(is_mechanic).filter(|field| field.scope != Scope::Pack)
    }

    /// The keys of a pack's rules that belong to this game.
    pub fn rule_names(&self) -> Vec<&'static str> {
        self.fields.iter().filter(|field| field.is_rule()).map(|field| field.name).collect()
    }

    /// The keys of `[pack.fields]` that belong to this game.
    pub fn mapping_keys(&self) -> Vec<&'static str> {
        let sourced = self.shapes.sourced(&self.fields).into_iter().map(|field| field.name);
        self.shapes.own_keys().iter().map(String::as_str).chain(sourced).collect()
    }

    /// With the rules that an object has, over those that it has already.
    pub fn with_rules(&self, rules: Node) -> Result<AnyGame, Problem> {
        Ok(AnyGame { rules: self.rules.with(&self.fields, rules)?, ..self.clone() })
    }

    /// Each rule that isn't at its default, as a lock records it.
    pub fn spelled_rules(&self) -> Vec<(&'static str, String)> {
        self.rules.spelled(&self.fields)
    }

    /// Reads a level and checks its layout. Problems that don't stop it from being played go in `remarks`.
    pub fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem> {
        (self.read)(Given::new(level, &self.fields, &self.rules, remarks))
    }

    /// For the game of an engine. `labels` has what the tool reads of the level.
    pub fn read_opaque(&self, opaque: Opaque, labels: Node) -> Result<Box<dyn Puzzle>, Problem> {
        let remarks = &mut Remarks::default();
        (self.read)(Given { opaque: Some(opaque), ..Given::new(labels, &self.fields, &self.rules, remarks) })
    }

    pub fn portray(&self, level: Node) -> Option<Picture> {
        (self.portray)(&Given::new(level, &self.fields, &self.rules, &mut Remarks::default()))
    }
}

fn read<G: Game>(mut given: Given) -> Result<Box<dyn Puzzle>, Problem> {
    let move_limit = given.get(&MOVE_LIMIT)?;
    let layout = given.level.get(given.fields[0].name).unwrap_or(given.level);
    let game = G::new(G::Setup::from_fields(&mut given)?).map_err(|facts| {
        layout
            .problem(Code::BadField, format!("{}.", facts.trim_end_matches('.')))
            .advise("Correct the level.")
    })?;
    // An engine isn't asked until its level is played.
    if game.outside().is_none() && game.is_won(&game.start()) {
        return Err(layout
            .problem(Code::AlreadyWon, "it is won before the first move.")
            .advise("Change the layout."));
    }
    Ok(Box::new(Playable::new(game, move_limit, given.values)))
}
