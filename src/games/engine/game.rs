//! A level that an engine plays, as a [`Game`].

use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::json::changes_in_words;
use super::link::{Edit, Link};
use super::solving::{DEFAULT_NODES, Solving};
use super::trails::Trails;
use crate::doc::Node;
use crate::fields::mapping::Shapes;
use crate::fields::{Field, FromFields, Given, MOVE_LIMIT, Scope, Type};
use crate::finding::{Code, Problem};
use crate::mutex::locked;
use crate::picture::stage::{Cell, Stage};
use crate::rules::pressure::Choice;
use crate::rules::{
    Game, MOST_HELPERS, Move, Outside, Playouts, Refusal, Rules, Sampling, Shortcut, Solve, Solver, tiles,
};
use crate::words::clip;

const LEVEL: Field = Field::new("level", Type::Any, "The level, as its file has it.");
const HELPERS_ALLOWED: Field = Field::new(
    "helpers_allowed",
    Type::Whole(0, MOST_HELPERS as u32),
    "How many helpers the level is meant to need.",
)
.scope(Scope::Rule)
.default("0");

/// Most drawings have these for the floor and the walls, which shouldn't be what catches the eye.
const USUAL_TILES: &[(char, &str)] = &[('.', "gainsboro"), ('#', "dimgray")];
/// Of a start that has no drawing.
const LONGEST_STATUS: usize = 400;

pub struct Level {
    link: Arc<Link>,
    move_limit: Option<u32>,
    helpers_allowed: usize,
    solving: Mutex<Solving>,
    /// The last that was asked for. Later plays may need a larger one, but cells are painted for this.
    stage: Mutex<Stage>,
}

/// No field of its own takes a path, since the engine gets them all.
struct Whole;

impl Shapes for Whole {
    fn sourced(&self, _: &[Field]) -> Vec<Field> {
        Vec::new()
    }
}

impl FromFields for Level {
    fn from_fields(given: &mut Given) -> Result<Level, Problem> {
        let no_engine =
            || given.level.problem(Code::BadField, "only a level of a pack can be played by its engine.");
        let link = Arc::new(Link::new(given.opaque.take().ok_or_else(no_engine)?));
        let move_limit = given.get(&MOVE_LIMIT)?;
        let solving = Solving::new(link.clone(), move_limit).into();
        Ok(Level {
            link,
            move_limit,
            helpers_allowed: given.get(&HELPERS_ALLOWED)?,
            solving,
            stage: Mutex::default(),
        })
    }
}

impl Level {
    fn solving(&self) -> MutexGuard<'_, Solving> {
        locked(&self.solving)
    }

    fn after(&self, stop: usize, step: Move) -> Option<usize> {
        self.solving().trails.after(&self.link, stop, step)
    }
}

impl Rules for Level {
    /// A stop of its trails.
    type Position = usize;

    fn start(&self) -> usize {
        self.start_with(0)
    }

    fn moves(&self, &stop: &usize) -> Vec<Move> {
        self.solving().trails.offers(&self.link, stop).into_iter().map(|(step, _)| step).collect()
    }

    fn play(&self, stop: &mut usize, step: Move) {
        *stop = self.after(*stop, step).unwrap_or(*stop);
    }

    fn is_won(&self, &stop: &usize) -> bool {
        self.solving().trails.stops[stop].state.is_won
    }
}

impl Game for Level {
    const NAME: &str = "engine";
    const SHAPES: &dyn Shapes = &Whole;
    const SOLVER: Solver = Solver { default_nodes: DEFAULT_NODES, ..Solver::GENERIC };

    type Setup = Level;

    fn new(level: Level) -> Result<Level, String> {
        Ok(level)
    }

    fn fields() -> Vec<Field> {
        vec![LEVEL, HELPERS_ALLOWED]
    }

    fn export(&self) -> Option<Value> {
        Some(json!({LEVEL.name: self.link.level.level, MOVE_LIMIT.name: self.move_limit}))
    }

    fn fingerprint(&self) -> Option<blake3::Hash> {
        Some(self.link.level.fingerprint)
    }

    fn name_move(&self, step: Move) -> String {
        crate::words::printable(&self.link.name(step)).into()
    }

    fn write_step(&self, step: Move) -> Value {
        self.link.written(step)
    }

    fn read_step(&self, step: Node) -> Result<Move, Refusal> {
        let step = serde_json::to_value(step).map_err(|cause| Refusal::illegal(format!(": {cause}")))?;
        Ok(self.link.number(step))
    }

    fn check(&self, &stop: &usize, step: Move) -> Result<(), Refusal> {
        let refusal = || {
            Refusal::illegal(format!(", {}: your engine doesn't allow it there", clip(&self.name_move(step))))
        };
        self.after(stop, step).map(drop).ok_or_else(refusal)
    }

    fn draw(&self, &stop: &usize) -> Vec<String> {
        self.solving().trails.stops[stop].state.rows.clone()
    }

    /// It has room for all that has been played.
    fn stage(&self, helpers: usize) -> Stage {
        self.start_with(helpers);
        let solving = self.solving();
        let stage =
            tiles::stage_for_all(USUAL_TILES, solving.trails.stops.iter().map(|stop| &stop.state.rows[..]));
        locked(&self.stage).clone_from(&stage);
        stage
    }

    fn paint(&self, stop: &usize, cells: &mut Vec<Cell>) {
        tiles::paint(&locked(&self.stage), &self.draw(stop), cells);
    }

    /// With no drawing, it says what the last move has changed.
    fn status(&self, &stop: &usize) -> String {
        let stops = &self.solving().trails.stops;
        let state = &stops[stop].state;
        match stops[stop].before {
            _ if !state.rows.is_empty() => if state.is_won { "won" } else { "not won yet" }.into(),
            Some((before, _)) => changes_in_words(&stops[before].state.described(), &state.described()),
            None => crate::words::clip_at(&state.described().to_string(), LONGEST_STATUS).into(),
        }
    }

    fn helpers_allowed(&self) -> Option<usize> {
        Some(self.helpers_allowed)
    }

    fn start_with(&self, helpers: usize) -> usize {
        self.solving().trails.start(&self.link, helpers)
    }

    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>> {
        Some(Box::new(&self.solving))
    }

    fn outside(&self) -> Option<&dyn Outside> {
        Some(self)
    }

    /// An edit of an object needs only the fields that it changes.
    fn edits(&self) -> Vec<(String, Value)> {
        let whole = |Edit { what, level }| {
            let level = match (self.link.level.level.clone(), level) {
                (Value::Object(mut fields), Value::Object(changed)) => {
                    fields.extend(changed);
                    fields.into()
                }
                (_, level) => level,
            };
            (what, json!({LEVEL.name: level}))
        };
        self.link.edits().into_iter().map(whole).collect()
    }
}

impl Shortcut for &Mutex<Solving> {
    fn solves(&self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        locked(self).solves(helpers, max_nodes)
    }

    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Option<Solve> {
        Some(locked(self).solve_after(helpers, played, max_nodes))
    }

    fn playouts(&self, sampling: Sampling) -> Option<Playouts> {
        Some(locked(self).playouts(sampling))
    }

    /// If the engine has let it down, nothing is known of any move.
    fn choices(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Option<Vec<Choice>> {
        Some(locked(self).choices(helpers, solution, thoroughness).unwrap_or_default())
    }
}

#[derive(Deserialize, Serialize)]
struct Plays<T> {
    moves: Vec<Value>,
    trails: T,
}

impl Outside for Level {
    fn failure(&self) -> Option<Problem> {
        self.link.failure.get().cloned()
    }

    fn doubt(&self) -> Option<Problem> {
        let facts = format!(
            "nothing can be proven of it, because your engine contradicts itself: {}.",
            self.link.doubt.get()?
        );
        let advice = "Have a programmer put all that affects play into the state and its key, random numbers included.";
        Some(Problem::new(Code::EngineInconsistent, 1, facts).advise(advice))
    }

    fn rest(&self) {
        self.solving().rest();
    }

    fn plays(&self) -> Value {
        json!(Plays { moves: self.link.all_moves(), trails: &self.solving().trails })
    }

    fn recall(&self, plays: Value) -> Result<(), serde_json::Error> {
        let Plays::<Trails> { moves, trails } = Plays::deserialize(&plays)?;
        // The moves of the witness have their numbers already, and had the same ones there.
        moves.into_iter().for_each(|step| _ = self.link.number(step));
        self.solving().trails = trails;
        Ok(())
    }
}
