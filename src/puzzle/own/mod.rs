//! A studio's own game: the little that it must say, and how the tool makes a whole game of that.

mod puzzle;
mod setup;

use std::marker::PhantomData;

use schemars::SchemaGenerator;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{AnyGame, GameId, Puzzle, read_move_limit};
use crate::doc::Node;
use crate::fields::Remarks;
use crate::fields::mapping::Query;
use crate::fields::schema::{Name, Schemas, alike};
use crate::finding::{Code, Problem};
use crate::rules::tweak::{PLAIN_COST, Tweak};
use crate::rules::{Move, Random, Rules};
use puzzle::{OwnPuzzle, OwnRules};

/// A game of your own. One value of the type is one level.
///
/// Add it to the tool with [`Games::with`](super::Games::with), and test it with
/// [`Auditor::check_rules`](crate::Auditor::check_rules).
pub trait Game: Rules + Sized {
    /// What a level or a pack gives as its `game`.
    const NAME: &'static str;

    /// The fields of [`Game::Setup`]. Every level has the first. Leave out `move_limit`, and labels such as `id`.
    const FIELDS: &'static [&'static str];

    /// Those of the fields that a pack may give all its levels, under `[pack.rules]`.
    const RULES: &'static [&'static str] = &[];

    /// Each character of [`Game::draw`] with its color, which is a name such as `red`, or `#rrggbb`.
    const TILES: &'static [(char, &'static str)] = &[];

    /// A level as its file has it, which may be nonsense.
    type Setup: DeserializeOwned;

    /// Checks a level, so that the rules never meet bad data. The error says what is wrong, as in
    /// `"the level has no player"`.
    fn new(setup: Self::Setup) -> Result<Self, String>;

    /// The move as people read it and witnesses store it. Released witnesses must keep their meaning.
    fn name_move(&self, step: Move) -> String {
        step.0.to_string()
    }

    /// The move with that name, legal or not.
    fn read_move(&self, name: &str) -> Option<Move> {
        name.parse().ok().map(Move)
    }

    /// The position as rows of characters, top first, in which a space is an empty cell. No position's drawing
    /// is larger than the start's.
    fn draw(&self, _position: &Self::Position) -> Vec<String> {
        Vec::new()
    }

    /// Each small change that `fix` and `extend` may make to this level: what it is, in a designer's words, and an
    /// object of the fields that it changes. One that makes the level invalid is passed over.
    fn edits(&self) -> Vec<(String, Value)> {
        Vec::new()
    }
}

const MOVE_LIMIT: &str = "move_limit";

/// The game, holding a pack's rules.
pub struct Own<G> {
    fields: Vec<&'static str>,
    rule_names: Vec<&'static str>,
    /// Of [`Game::RULES`]. Only a whole level shows whether a value is right, so each level judges them.
    defaults: Map<String, Value>,
    move_limit: Option<u32>,
    game: PhantomData<G>,
}

impl<G: Game> Own<G> {
    pub fn new() -> Self {
        Own {
            fields: [G::FIELDS, &[MOVE_LIMIT]].concat(),
            rule_names: [G::RULES, &[MOVE_LIMIT]].concat(),
            defaults: Map::new(),
            move_limit: None,
            game: PhantomData,
        }
    }

    /// The defaults, and over them those of an object's fields that have one of the names.
    fn with_defaults(&self, object: Node, names: &[&str]) -> Result<Map<String, Value>, Problem> {
        let mut fields = self.defaults.clone();
        for &name in names {
            if let Some(value) = object.get(name) {
                fields.insert(name.into(), setup::plain_value(value, name)?);
            }
        }
        Ok(fields)
    }
}

impl<G: Game> AnyGame for Own<G> {
    fn id(&self) -> GameId {
        GameId::with_generic_search(G::NAME)
    }

    fn fields(&self) -> &[&'static str] {
        &self.fields
    }

    fn rule_names(&self) -> &[&'static str] {
        &self.rule_names
    }

    fn with_rules(&self, rules: Node) -> Result<Box<dyn AnyGame>, Problem> {
        Ok(Box::new(Own::<G> {
            defaults: self.with_defaults(rules, G::RULES)?,
            move_limit: read_move_limit(rules)?.or(self.move_limit),
            ..Own::new()
        }))
    }

    fn rules(&self) -> Vec<(&'static str, String)> {
        let spelled = |&name: &&'static str| Some((name, self.defaults.get(name)?.to_string()));
        let mut rules: Vec<_> = G::RULES.iter().filter_map(spelled).collect();
        rules.extend(self.move_limit.map(|limit| (MOVE_LIMIT, limit.to_string())));
        rules
    }

    fn schemas(&self, generator: &mut SchemaGenerator) -> Schemas {
        Schemas {
            fields: alike(G::FIELDS, true.into()),
            required: &[],
            step: generator.subschema_for::<Name>(),
            bare_level: None,
            rules: alike(G::RULES, true.into()),
            mapping: alike(G::FIELDS, generator.subschema_for::<Query>()),
        }
    }

    fn mapping_keys(&self) -> &[&'static str] {
        G::FIELDS
    }

    fn tweaks(&self, level: &Value, _: &mut Random) -> Vec<Tweak> {
        let mut fields = self.defaults.clone();
        fields.extend(G::FIELDS.iter().filter_map(|&name| Some((name.into(), level.get(name)?.clone()))));
        let Some(game) = serde_json::from_value(fields.into()).ok().and_then(|setup| G::new(setup).ok())
        else {
            return Vec::new();
        };
        let tweak = |(what, changed): (String, Value)| {
            let sets =
                G::FIELDS.iter().filter_map(|name| Some((format!("/{name}"), changed.get(name)?.clone())));
            Tweak { what, cost: PLAIN_COST, easing: 0, sets: sets.collect() }
        };
        game.edits().into_iter().map(tweak).collect()
    }

    fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem> {
        let move_limit = read_move_limit(level)?.or(self.move_limit);
        let mut fields = self.with_defaults(level, G::FIELDS)?;
        fields.sort_keys();
        let layout = level.get(self.fields[0]).unwrap_or(level);
        let game = G::new(setup::read(&fields, level, remarks)?).map_err(|facts| {
            let facts = format!("{}.", facts.trim_end_matches('.'));
            layout.problem(Code::BadField, facts).advise("Correct the level.")
        })?;
        if game.is_won(&game.start()) {
            let problem = layout.problem(Code::AlreadyWon, "it is won before the first move.");
            return Err(problem.advise("Change the layout."));
        }
        Ok(Box::new(OwnPuzzle { rules: OwnRules::new(game), fields, move_limit }))
    }
}
