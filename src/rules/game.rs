//! The one interface of a game.

use serde_json::{Value, json};

use super::deal::{Brief, Draft};
use super::outside::Outside;
use super::plain::Rules;
use super::pressure::Pressure;
use super::refusal::Refusal;
use super::shortcut::{Shortcut, Solver};
use super::tweak::{Contrast, PLAIN_COST, Tweak};
use super::{Asset, Move, Random, tiles};
use crate::doc::Node;
use crate::fields::mapping::{ByPath, Shapes};
use crate::fields::{Field, FromFields, Given, Materials, Scope, Type};
use crate::finding::Mark;
use crate::picture::Picture;
use crate::picture::stage::{Cell, Countdown, Stage};
use crate::words::{clip, count};

/// A game. One value of the type is one level.
///
/// It needs a name, its fields and `new`. Everything else has a default. Add it to the tool with
/// [`Games::with`](crate::Games::with), and test it with [`Auditor::check_rules`](crate::Auditor::check_rules).
pub trait Game: Rules + Sized {
    /// What a level or a pack gives as its `game`.
    const NAME: &'static str;

    /// A level as its file has it, which may be nonsense.
    type Setup: FromFields;

    /// Checks a level, so that the rules never meet bad data. The error says what is wrong, as in
    /// `"the level has no player"`.
    fn new(setup: Self::Setup) -> Result<Self, String>;

    // Fields

    /// The names of the fields, for a game that leaves [`Game::fields`] as it is.
    const FIELDS: &'static [&'static str] = &[];

    /// Those of the names that a pack may set for all its levels, under `[pack.rules]`.
    const RULES: &'static [&'static str] = &[];

    /// The fields of [`Game::Setup`]. The first is the layout, which every level has. Leave out `move_limit`, and
    /// labels such as `id`.
    fn fields() -> Vec<Field> {
        let scope = |name| if Self::RULES.contains(name) { Scope::Rule } else { Scope::Level };
        Self::FIELDS.iter().map(|name| Field::new(name, Type::Any, "").scope(scope(name))).collect()
    }

    /// How a studio's own files are read and written. By default each field takes a path. Only the games
    /// that come with the tool can change that.
    const SHAPES: &'static dyn Shapes = &ByPath;

    /// The level as an `engine` gets it, with every default filled in. By default, the fields that it was made from.
    fn export(&self) -> Option<Value> {
        None
    }

    /// Equal for levels that differ only in how they are written down. By default, the hash of what is exported.
    fn fingerprint(&self) -> Option<blake3::Hash> {
        None
    }

    /// The names of the ideas in it that a player has to learn.
    fn mechanics(&self) -> Vec<&'static str> {
        Vec::new()
    }

    // Moves

    /// The move as people read it and witnesses store it. Released witnesses must keep their meaning.
    fn name_move(&self, step: Move) -> String {
        step.0.to_string()
    }

    /// The move with that name, legal or not.
    fn read_move(&self, name: &str) -> Option<Move> {
        name.parse().ok().map(Move)
    }

    /// Whether a move's name, and the status for a [`Game::status_key`], are the same in every level.
    const SHARES_WORDS: bool = false;

    /// The move as it is listed beside a picture, where a designer reads it.
    fn caption_move(&self, step: Move) -> String {
        self.name_move(step)
    }

    /// The move within a sentence, where it mustn't be taken for a step of a solution.
    fn describe_move(&self, step: Move) -> String {
        self.name_move(step)
    }

    /// The JSON Schema of a step of a witness.
    fn step_schema() -> Value {
        Type::Name.schema()
    }

    /// The move as a step of a witness, for a game whose steps are more than names.
    fn write_step(&self, step: Move) -> Value {
        self.name_move(step).into()
    }

    /// The reverse.
    fn read_step(&self, step: Node) -> Result<Move, Refusal> {
        if let Some(read) = step.as_name().and_then(|name| self.read_move(&name)) {
            return Ok(read);
        }
        Err(Refusal::help_named_in(step).unwrap_or_else(|| match self.moves(&self.start()).first() {
            Some(&example) => Refusal::not_a_move(step, &self.write_step(example).to_string()),
            None => Refusal::illegal(format!(": {} is not a move", step.describe())),
        }))
    }

    /// The move as an `engine` gets it.
    fn export_move(&self, step: Move) -> Value {
        self.write_step(step)
    }

    /// A step of a witness, or a move as an `engine` gives it, as [`Game::write_step`] would write it. It serves the
    /// levels that only an engine can play. With `None`, the two must be equal as they are.
    fn usual_step(_step: &Value) -> Option<Value> {
        None
    }

    /// Why a move isn't one of [`Rules::moves`], if it isn't.
    fn check(&self, position: &Self::Position, step: Move) -> Result<(), Refusal> {
        if self.moves(position).contains(&step) {
            return Ok(());
        }
        Err(Refusal::illegal(format!(", {}: the rules don't allow it there", clip(&self.name_move(step)))))
    }

    // Pictures

    /// Each character of [`Game::draw`] with its color, which is a name such as `red`, or `#rrggbb`. If the first
    /// field is rows of these characters too, the editor paints with them.
    const TILES: &'static [(char, &'static str)] = &[];

    /// The position as rows of characters, top first, in which a space is an empty cell. No position's drawing
    /// is larger than the start's.
    fn draw(&self, _position: &Self::Position) -> Vec<String> {
        Vec::new()
    }

    /// The panels and the colors of the level's pictures, for a game that needs more than rows of characters.
    fn stage(&self, _helpers: usize) -> Stage {
        tiles::stage(Self::TILES, &self.draw(&self.start()))
    }

    /// Appends the cells of each of those panels, top row first.
    fn paint(&self, position: &Self::Position, cells: &mut Vec<Cell>) {
        tiles::paint(&self.stage(0), &self.draw(position), cells);
    }

    /// Brings the cells from before a move up to date. A game that knows which of them change makes playbacks quicker.
    fn repaint(&self, position: &Self::Position, _played: Move, cells: &mut Vec<Cell>) {
        cells.clear();
        self.paint(position, cells);
    }

    /// Those that are still running.
    fn countdowns(&self, _position: &Self::Position) -> Vec<Countdown> {
        Vec::new()
    }

    /// A level as it is written, however much is wrong with it.
    fn portray(given: &Given) -> Option<Picture> {
        tiles::portray(Self::TILES, given.level.get(given.fields[0].name)?)
    }

    /// Words that follow "Play it", for a move that places its piece in some other way than the piece is shown.
    fn way(&self, _step: Move) -> Option<String> {
        None
    }

    /// Where a move is made, legal or not: first what is moved, then where it goes. The editor plays by these.
    fn aim(&self, _position: &Self::Position, _step: Move) -> Vec<Mark> {
        Vec::new()
    }

    /// What vanishes with a legal move.
    fn clears(&self, _position: &Self::Position, _step: Move) -> Vec<Mark> {
        Vec::new()
    }

    /// What is left to do, in the game's words.
    fn status(&self, position: &Self::Position) -> String {
        match self.lower_bound(position) {
            _ if self.is_won(position) => "won".into(),
            None => "it can no longer be won".into(),
            Some(moves) => format!("at least {} to go", count(moves.max(1), "move")),
        }
    }

    /// Equal only where the status is equal. It spares a long playback the wording of each.
    fn status_key(&self, _position: &Self::Position) -> Option<u64> {
        None
    }

    /// What an `engine` must agree on after a move: an object whose first key matters most.
    fn export_position(&self, position: &Self::Position) -> Value {
        json!({"rows": self.draw(position)})
    }

    /// Adds what the game has to say about the moves of a solution.
    fn remark(&self, _helpers: usize, _solution: &[Move], _pressure: &mut Pressure) {}

    // Helpers and chance

    /// What the game calls something that a player can get to make a level easier.
    const HELPER: &'static str = "helper";

    /// How many helpers the designer means the level to need. `None` in a game that has none.
    fn helpers_allowed(&self) -> Option<usize> {
        None
    }

    /// The start with some helpers.
    fn start_with(&self, _helpers: usize) -> Self::Position {
        self.start()
    }

    /// If the game deals the level differently each time: its deal with this number, from 1. The level itself plays
    /// as the first.
    fn dealt(&self, _number: u32) -> Option<Self> {
        None
    }

    // Faster searches

    /// The version and the budget of the search.
    const SOLVER: Solver = Solver::GENERIC;

    /// `None` leaves this level to the generic search.
    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>> {
        None
    }

    /// For the game whose rules are a studio's program. No other can change this.
    fn outside(&self) -> Option<&dyn Outside> {
        None
    }

    /// The level for a PDDL planner. The error says what has no such form.
    fn planning(&self) -> Result<Planning<Self>, String> {
        Err("this level's game".into())
    }

    // Changing and making levels

    /// Each small change that `fix` and `extend` may make to this level: what it is, in a designer's words, and an
    /// object of the fields that it changes. One that makes the level invalid is passed over.
    fn edits(&self) -> Vec<(String, Value)> {
        Vec::new()
    }

    /// The same for a game that weighs its changes. `level` has the fields that this one was made from.
    fn tweaks(&self, _level: &Value, _random: &mut Random) -> Vec<Tweak> {
        self.edits().into_iter().map(|(what, fields)| Tweak::of_fields(what, fields)).collect()
    }

    /// What a change of the move limit costs, beside those.
    const LIMIT_COST: u32 = PLAIN_COST + PLAIN_COST / 2;

    /// The changes that might make an invalid level valid.
    fn corrections(_level: &Value) -> Vec<Tweak> {
        Vec::new()
    }

    /// Another level with the same sizes and mechanics, for `extend`. `strength`, from 0 to 1, is how much of it
    /// changes. By default, random edits are made.
    fn variation(_level: &Value, _strength: f64, _random: &mut Random) -> Option<Value> {
        None
    }

    /// The level with a mechanic added at random, for `extend --introduce`. `strength`, from 0 to 1, is how much of it
    /// there is. By default the field gets a random value of its type.
    fn with_mechanic(
        level: &Value,
        mechanic: &Field,
        _strength: f64,
        random: &mut Random,
    ) -> Option<Contrast> {
        Contrast::by_field(level, mechanic, &Materials::default(), random)
    }

    /// The fields that `extend --introduce` takes, besides those that are declared as mechanics.
    const MORE_MECHANICS: &'static [&'static str] = &[];

    /// The ideas that a generated pack teaches first, one to a level.
    const LESSONS: &'static [&'static str] = &[];

    /// What a generated pack has only if `--with` asks for it.
    const EXTRAS: &'static [&'static str] = &[];

    /// A random level for `generate`. It may be invalid or unwinnable, and is then thrown away.
    fn generate(_brief: &mut Brief) -> Option<Draft> {
        None
    }

    /// The scripts that build its levels in the editor. The first exports a `Builder`. With none, the editor has
    /// the form of its labelled fields, and paints with its [`Game::TILES`].
    const BUILDER: &'static [Asset] = &[];
}

/// A level for a planner.
pub struct Planning<Level> {
    /// In PDDL.
    pub domain: &'static str,
    /// In PDDL.
    pub problem: String,
    /// The level under the rules that the domain has.
    pub puzzle: Level,
    /// Under those rules.
    pub move_limit: Option<u32>,
    /// Reads a line of a plan.
    pub read_action: fn(&str) -> Result<Move, Refusal>,
}
