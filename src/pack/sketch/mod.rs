//! A level that can be changed: in the native form, which its game understands, and in the studio's own shape, which
//! is what gets written.

mod carry;
mod extras;
mod follow;
mod read_back;
mod rewrite;
mod spots;
mod whole;

pub use extras::{Extra, Extras};
pub use rewrite::Rewritten;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::{Entry, LevelFile, SHARED_FIELDS, Source, Witness};
use crate::config::PackSettings;
use crate::doc::{Document, Node, Sheet};
use crate::fields::MOVE_LIMIT;
use crate::fields::mapping::{Mapping, Match, Query, mirror, typed_like};
use crate::finding::{Code, Problem};
use crate::lineage::escaped;
use crate::puzzle::{AnyGame, Puzzle};
use crate::rules::Random;
use crate::rules::tweak::{self, Tweak};
use spots::{Pointers, Spots};
use whole::Whole;

pub struct Sketch {
    /// Only its game's fields.
    pub native: Value,
    /// As the file has it. It is `null` for a level that comes from a reader.
    pub own: Value,
    /// Its witness in the native notation, or `null`.
    pub steps: Value,
    /// With the rules that the level has unless it says otherwise.
    pub game: AnyGame,
    /// Each of these is a JSON pointer into `own`.
    pub claim: Option<String>,
    pub stars: Vec<String>,
    pub witness: Option<String>,
    /// The keys of `own` that the program which saved it adds to everything.
    pub bookkeeping: &'static [&'static str],
    pub extras: Extras,
    /// The pointers into `own` of what is read, other than its ID.
    read: HashSet<String>,
    /// Of the game that it is of, though the engine may play it.
    game_index: usize,
    /// Only if the engine does.
    whole: Option<Whole>,
    /// Whether it may take one of our fields that it doesn't have.
    pub is_native: bool,
    spots: Spots,
    /// These two are what it takes to read `own` apart from its file.
    above: Value,
    sheet: Sheet,
}

impl Sketch {
    /// `None` for a level that can't be put in the native form.
    pub fn of(file: &LevelFile, ordinal: usize) -> Option<Sketch> {
        let level = *file.split.levels.get(ordinal)?;
        let entry = Entry::read(file, ordinal);
        let mut sketch = Sketch::blank_for(&entry, file.games())?;
        sketch.is_native = entry.is_native;

        sketch.own = serde_json::to_value(level).ok()?;
        sketch.bookkeeping = level.bookkeeping_keys();
        sketch.above = file.above.seen_from(level);
        sketch.sheet = level.sheet();
        let rebuilt = sketch.rebuilt(level, &file.above, file.settings)?;
        let native = rebuilt.as_ref().map_or(level, Document::root);
        sketch.native = sketch.fields_of(native);
        let steps = native.get("witness").filter(|list| list.elements().next().is_some());
        sketch.steps = serde_json::to_value(steps).ok()?;

        let pointers = Pointers::of(level);
        sketch.spots = Spots::of(native, &pointers);
        sketch.find_upkeep(level, &entry, file, &pointers)?;
        let keys =
            sketch.game.level_keys.iter().chain(&["version", "chapter", "index", "difficulty", "hash"]);
        sketch.read =
            keys.filter_map(|key| native.get(key)).flat_map(|field| pointers.under(field)).collect();
        sketch.read.extend(sketch.claim.iter().chain(&sketch.stars).chain(&sketch.witness).cloned());
        if entry.game.is_engine {
            sketch.read.extend(pointers.under(level));
            sketch.make_whole(&entry, sketch.own.clone(), sketch.native[MOVE_LIMIT.name].clone());
        }
        sketch.extras = Extras::of(level, file, &pointers, &sketch.read);
        Some(sketch)
    }

    /// For a level that is in no file, and so can only be changed in memory.
    pub fn unwritten(entry: &Entry, settings: &PackSettings) -> Option<Sketch> {
        let native = entry.puzzle.as_ref()?.export();
        let mut sketch = Sketch { native, ..Sketch::blank_for(entry, &settings.games.games)? };
        if entry.game.is_engine {
            let [level, limit] =
                [sketch.game.layout(), MOVE_LIMIT.name].map(|key| sketch.native[key].clone());
            sketch.make_whole(entry, level, limit);
        }
        Some(sketch)
    }

    /// For a new level in the native form.
    pub fn fresh(settings: &PackSettings, game_index: usize) -> Sketch {
        let blank = Sketch::blank(&settings.games.games[game_index], game_index);
        let nothing = Value::Object(Default::default());
        Sketch { native: nothing.clone(), own: nothing, is_native: true, ..blank }
    }

    fn blank_for(entry: &Entry, games: &[AnyGame]) -> Option<Sketch> {
        let game = games.iter().find(|game| game.id == entry.game)?;
        Some(Sketch::blank(game, games.iter().position(|game| game.name() == entry.own_game)?))
    }

    fn blank(game: &AnyGame, game_index: usize) -> Sketch {
        Sketch {
            native: Value::Null,
            own: Value::Null,
            steps: Value::Null,
            game: game.clone(),
            claim: None,
            stars: Vec::new(),
            witness: None,
            bookkeeping: &[],
            extras: Extras::default(),
            read: HashSet::new(),
            game_index,
            whole: None,
            is_native: false,
            spots: Spots::default(),
            above: Value::Null,
            sheet: Sheet::default(),
        }
    }

    /// Finds what the level stores about its own solution.
    fn find_upkeep(
        &mut self,
        level: Node,
        entry: &Entry,
        file: &LevelFile,
        pointers: &Pointers,
    ) -> Option<()> {
        let value = mirror(level, usize::MAX).ok()?;
        let scope = Match::of_level(level, &value, &file.above);
        let shared = file.settings.fields.as_ref().map(|fields| &fields.shared);
        let matches = |query: Option<&Query>, native: Option<&str>| -> Vec<Node> {
            match query {
                Some(query) => scope.select(query).iter().map(|found| found.node).collect(),
                None => native.and_then(|key| level.get(key)).into_iter().collect(),
            }
        };
        let pointer = |node: &Node| pointers.to(node.address()).map(String::from);

        self.claim = matches(shared.and_then(|it| it.claimed_moves.as_ref()), None).first().and_then(pointer);
        if !entry.stars.is_empty() {
            let found = matches(shared.and_then(|it| it.stars.as_ref()), Some("stars"));
            let counts = found.iter().flat_map(|&node| node.elements().chain(node.as_whole().map(|_| node)));
            self.stars = counts.filter_map(|node| pointer(&node)).collect();
        }
        let query = shared.and_then(|it| it.witness.as_ref());
        let first = matches(query, Some("witness")).first().copied();
        let whole = if query.is_some_and(Query::picks_entries) {
            first.and_then(|step| level.parent_of(step))
        } else {
            first
        };
        self.witness = whole.as_ref().and_then(pointer).filter(|_| !self.steps.is_null());
        Some(())
    }

    fn mapping<'s>(&self, settings: &'s PackSettings) -> Option<&'s dyn Mapping> {
        settings.fields.as_ref().map(|fields| &*fields.by_game[self.game_index])
    }

    /// Its game's keys of `[pack.fields]`, each with its value as the config has it.
    pub fn mapped_keys(&self, settings: &PackSettings) -> Value {
        self.mapping(settings).into_iter().flat_map(|mapping| mapping.spelled()).collect()
    }

    /// The puzzle of a changed native form, if it is valid.
    pub fn read(&self, native: &Value, settings: &PackSettings) -> Option<Box<dyn Puzzle>> {
        if self.whole.is_some() {
            return self.entry(native, &Value::Null, settings).puzzle;
        }
        with_document(native, |level| self.game.read(level, &mut settings.remarks()).ok())?
    }

    /// The small changes that may be made to a valid native form, other than to its move limit.
    pub fn tweaks(&self, native: &Value, settings: &PackSettings, random: &mut Random) -> Vec<Tweak> {
        let own = self.read(native, settings).map(|puzzle| puzzle.tweaks(native, random));
        [own.unwrap_or_default(), tweak::of_allowances(&self.game.fields, native)].concat()
    }

    /// A changed native form with a witness, valid or not, as a level that is in no file. It has its portrait even if
    /// it is valid.
    pub fn entry(&self, native: &Value, steps: &Value, settings: &PackSettings) -> Entry {
        let mut entry = self.blank_entry(settings);
        let read = match &self.whole {
            Some(whole) => self.read_whole(whole, native, &mut entry, settings),
            None => self.read_native(native, &mut entry, settings),
        };
        entry.problems.splice(..0, read.err());
        entry.witness = None;
        if let Some(puzzle) = entry.puzzle.as_deref().filter(|_| !steps.is_null()) {
            match Witness::of_value(steps, puzzle) {
                Ok(witness) => entry.witness = witness,
                Err(problem) => entry.problems.push(problem),
            }
        }
        entry
    }

    fn read_native(&self, native: &Value, entry: &mut Entry, settings: &PackSettings) -> Result<(), Problem> {
        let mut remarks = settings.remarks();
        let read = with_document(native, |level| {
            entry.portrait = self.game.portray(level).map(Box::new);
            remarks.unknown_fields(level, &[&self.game.level_keys]);
            self.game.read(level, &mut remarks)
        });
        entry.problems.append(&mut remarks.problems);
        let too_deep = || Problem::new(Code::BadField, 1, "the level is nested too deeply.");
        entry.puzzle = Some(read.ok_or_else(too_deep)??);
        Ok(())
    }

    fn blank_entry(&self, settings: &PackSettings) -> Entry {
        Entry::blank(Arc::new(Source::in_pack(settings, Path::new(""), true)), self.game.id)
    }

    /// `steps`, which are in the native notation, as the level would store them.
    pub fn respell_witness(&self, steps: Value, settings: &PackSettings) -> Option<Value> {
        match self.mapping(settings) {
            Some(mapping) => mapping.respell_steps(self.own.pointer(self.witness.as_ref()?)?, &steps),
            None => Some(steps),
        }
    }

    /// Gives a level in this one's shape a witness, whose steps are in the native notation. The error says why it can't.
    pub fn set_witness(
        &self,
        own: &mut Value,
        steps: Value,
        settings: &PackSettings,
    ) -> Result<(), &'static str> {
        match self.witness.as_ref().and_then(|pointer| own.pointer_mut(pointer)) {
            Some(old) => {
                let written = self.respell_witness(steps, settings);
                *old = typed_like(
                    old,
                    written.ok_or("a new solution can't be written in the notation of its stored one.")?,
                );
            }
            None if self.is_native => own["witness"] = steps,
            None => return Err("its file has no place for a solution."),
        }
        Ok(())
    }

    /// The pointer to a label such as `id`, if the level states it.
    pub fn label(&self, key: &str) -> Option<&str> {
        self.spots.get(&format!("/{key}")).map(|spot| spot.pointer.as_str())
    }

    /// Gives a level in this one's shape a label, if it has a place for it.
    pub fn set_label(&self, own: &mut Value, key: &str, value: Value) {
        match self.label(key).and_then(|pointer| own.pointer_mut(pointer)) {
            Some(old) => *old = typed_like(old, value),
            None if self.is_native => own[key] = value,
            None => {}
        }
    }

    /// The keys of `own` that are the studio's own affair.
    pub fn unread_keys(&self) -> impl Iterator<Item = &String> {
        let is_label = |key: &str| {
            SHARED_FIELDS.iter().any(|&it| it != "meta" && self.label(it) == Some(&format!("/{key}")))
        };
        let keys = self.own.as_object().into_iter().flat_map(|own| own.keys());
        keys.filter(move |key| !self.reads(key) && !is_label(key))
    }

    /// The same game and rules with another native form, in no file.
    pub fn detached(&self, native: Value) -> Sketch {
        Sketch { native, whole: self.whole.clone(), ..Sketch::blank(&self.game, self.game_index) }
    }

    /// Whether anything under this key of `own` is known to be read.
    fn reads(&self, key: &str) -> bool {
        let key = escaped(key);
        self.read.iter().any(|pointer| pointer.split('/').nth(1) == Some(&key))
    }
}

fn with_document<T>(value: &Value, look: impl FnOnce(Node) -> T) -> Option<T> {
    let text = value.to_string();
    Some(look(Document::parse(&text).ok()?.root()))
}
