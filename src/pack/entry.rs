//! One level as its file gives it: the labels that every game shares, and the game's own puzzle.

use std::sync::Arc;

use super::mapping::{self, Usage};
use super::place::{Place, Placing};
use super::walk::stem;
use super::{Hash, Inherited, LevelFile, Source, content_hash};
use crate::config::Fields;
use crate::doc::{Kind, Node};
use crate::finding::{Code, Problem};
use crate::game::replay::Refusal;
use crate::game::{self, GAMES, LONGEST_PLAY, Move, Puzzle, Remarks};
use crate::words::composed;

pub const SHARED_FIELDS: &[&str] = &[
    "id",
    "version",
    "chapter",
    "index",
    "difficulty",
    "teaches",
    "game",
    "witness",
    "hash",
    "meta",
    "$schema",
];
const LARGEST_LABEL: u32 = 1_000_000_000;
const LONGEST_ID: usize = 1000;
/// In values. Far above any real level, and low enough that every thread can hold one.
const LARGEST_LEVEL: usize = 300_000;
const MOST_IDEAS: usize = 100;

/// The designer's word for a level's difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tag {
    Tutorial,
    Easy,
    Medium,
    Hard,
    Challenge,
}

impl Tag {
    pub const NAMED: [(&str, Tag); 5] = [
        ("tutorial", Tag::Tutorial),
        ("easy", Tag::Easy),
        ("medium", Tag::Medium),
        ("hard", Tag::Hard),
        ("challenge", Tag::Challenge),
    ];

    pub fn name(self) -> &'static str {
        Tag::NAMED[self as usize].0
    }
}

pub struct Witness {
    /// Each step with its line, up to and including the first that can't be read.
    pub steps: Vec<(u32, Result<Move, Refusal>)>,
    pub length: usize,
}

pub struct Entry {
    pub source: Arc<Source>,
    pub line: u32,
    /// Which of its file's levels it is, from 0.
    pub ordinal: usize,
    /// Whether the file has it in the native form, which `seal` can edit.
    pub is_native: bool,
    pub id: String,
    pub stated_version: Option<u32>,
    pub place: Place,
    pub placing: Placing,
    /// Its place once the drafts are left out, which is what the lock records.
    pub released_place: Place,
    pub is_draft: bool,
    pub tag: Option<Tag>,
    pub teaches: Vec<String>,
    /// An index into the games.
    pub game: usize,
    pub hash: Option<Hash>,
    pub inherited: Inherited,
    /// The line of the `hash` field, and the hash unless it is malformed.
    pub stated_hash: Option<(u32, Option<Hash>)>,
    pub witness: Option<Witness>,
    /// `None` for a level that is invalid.
    pub puzzle: Option<Box<dyn Puzzle>>,
    pub problems: Vec<Problem>,
    /// The line and the number of a stored optimum.
    pub claim: Option<(u32, u32)>,
    /// Which of the config's paths it matched. Emptied once the pack is loaded.
    pub usage: Usage,
}

impl Entry {
    pub fn read(file: &LevelFile, ordinal: usize) -> Entry {
        let LevelFile { source, settings, split, .. } = file;
        let level = split.levels[ordinal];
        let name = composed(stem(&source.relative));
        let mut entry = Entry {
            source: Arc::clone(source),
            line: level.line(),
            ordinal,
            is_native: true,
            id: if split.is_list { format!("{name}#{}", ordinal + 1) } else { name.into() },
            stated_version: None,
            place: Place::UNSTATED,
            placing: Placing { stated: Place::UNSTATED, sequence: 0, is_guessed: false },
            released_place: Place::UNSTATED,
            is_draft: source.holds_drafts(settings),
            tag: None,
            teaches: Vec::new(),
            game: settings.game,
            hash: None,
            inherited: Inherited::default(),
            stated_hash: None,
            witness: None,
            puzzle: None,
            problems: Vec::new(),
            claim: None,
            usage: Usage::default(),
        };
        let mut remarks = settings.remarks();
        let read = match &settings.fields {
            _ if level.size() > LARGEST_LEVEL => Err(level.problem(
                Code::TooLarge,
                format!("the level is past the limit of {LARGEST_LEVEL} values. Shrink it."),
            )),
            None => entry.read_native(level, file, &mut remarks),
            Some(fields) => entry.read_mapped(level, fields, file, &mut remarks),
        };
        entry.problems.append(&mut remarks.problems);
        entry.problems.splice(..0, read.err());
        entry
    }

    fn read_native(&mut self, level: Node, file: &LevelFile, remarks: &mut Remarks) -> Result<(), Problem> {
        self.read_labels(level);
        self.is_draft |= draft_mark(level) == Some(true);
        self.read_content(level, file, remarks)
    }

    fn read_mapped(
        &mut self,
        level: Node,
        fields: &Fields,
        file: &LevelFile,
        remarks: &mut Remarks,
    ) -> Result<(), Problem> {
        let named = level.get("game").and_then(|name| game::find(name.as_text()?).ok());
        let game = &*file.games()[named.unwrap_or(self.game)];
        let mapped = mapping::map(level, fields, game, &mut self.usage, &file.routes, remarks);
        self.claim = mapped.claim;
        self.is_draft |= mapped.is_draft;
        self.read_labels(mapped.native.root());
        let read = mapped.fault.map_or_else(|| self.read_content(mapped.native.root(), file, remarks), Err);
        self.is_native = false;
        read
    }

    /// A bad label is an error, but doesn't stop the level from being solved.
    fn label<'a, T>(
        &mut self,
        level: Node<'a>,
        key: &str,
        read: impl FnOnce(Node<'a>, &str) -> Result<T, Problem>,
    ) -> Option<T> {
        let value =
            level.get(key).filter(|value| value.as_text().is_none_or(|text| !text.trim().is_empty()))?;
        read(value, key).map_err(|problem| self.problems.push(problem)).ok()
    }

    fn read_labels(&mut self, level: Node) {
        let from_one = |node: Node, what: &str| node.whole(what, 1..=LARGEST_LABEL);
        if let Some(id) = self.label(level, "id", id) {
            self.id = id;
        }
        self.stated_version = self.label(level, "version", from_one);
        self.placing.stated = Place {
            chapter: self.label(level, "chapter", from_one).unwrap_or(Place::UNSTATED.chapter),
            index: self.label(level, "index", from_one).unwrap_or(Place::UNSTATED.index),
        };
        self.tag = self.label(level, "difficulty", |node, what| node.choice(what, &Tag::NAMED));
        self.teaches = self.label(level, "teaches", ideas).unwrap_or_default();
        let hash = |node: Node, _: &str| Ok((node.line(), node.as_text().and_then(|text| text.parse().ok())));
        self.stated_hash = self.label(level, "hash", hash);
    }

    fn read_content(&mut self, level: Node, file: &LevelFile, remarks: &mut Remarks) -> Result<(), Problem> {
        if let Some(name) = level.get("game") {
            self.game =
                game::find(&name.name("game")?).map_err(|message| name.problem(Code::BadField, message))?;
        }
        let game = &*file.games()[self.game];
        let adopted = game.adopt(level)?;
        self.is_native = adopted.is_none();
        let level = adopted.as_ref().map_or(level, |native| native.root());
        if level.get(game.fields()[0]).is_none() {
            return Err(not_a_level(level, game.fields()[0]));
        }

        let draft: &[&str] = if draft_mark(level).is_some() { &["draft"] } else { &[] };
        remarks.unknown_fields(level, &[SHARED_FIELDS, draft, game.fields()]);
        let played = file.settings.fields.as_ref().and_then(|fields| mapping::as_played(level, fields));
        let played = played.as_ref().map_or(level, |played| played.root());
        let puzzle = game.read(played, remarks);
        if puzzle.as_ref().is_err_and(|problem| problem.code == Code::TooLarge) {
            return puzzle.map(drop);
        }
        self.inherited = file.inherited(self.game).by(played, game);
        let hash = content_hash(level);
        self.hash = hash.as_ref().ok().copied();
        let puzzle = puzzle?;
        hash?;
        self.witness = self.label(level, "witness", |node, what| witness(node, what, &*puzzle)).flatten();
        self.puzzle = Some(puzzle);
        Ok(())
    }
}

/// Anything but true or false is a field of the studio's own, such as the number of a draft.
fn draft_mark(level: Node) -> Option<bool> {
    level.get("draft").filter(|mark| mark.as_number().is_none())?.as_flag()
}

fn id(node: Node, what: &str) -> Result<String, Problem> {
    let id = node.name(what)?;
    if id.len() > LONGEST_ID {
        return Err(node.problem(
            Code::TooLarge,
            format!("the id is past the limit of {LONGEST_ID} bytes. Shorten it."),
        ));
    }
    Ok(id.into())
}

fn ideas(node: Node, what: &str) -> Result<Vec<String>, Problem> {
    let idea = |node: Node| node.name("an idea in teaches").map(String::from);
    match node.kind() {
        Kind::Text => Ok(vec![idea(node)?]),
        _ => node.list(what, MOST_IDEAS)?.map(idea).collect(),
    }
}

/// An empty list is how exporters write a witness that nobody has recorded.
fn witness(node: Node, what: &str, puzzle: &dyn Puzzle) -> Result<Option<Witness>, Problem> {
    let nodes = node.list(what, LONGEST_PLAY as usize)?;
    let mut witness = Witness { steps: Vec::new(), length: nodes.clone().count() };
    for step in nodes {
        witness.steps.push((step.line(), puzzle.read_move(step)));
        if witness.steps.last().is_some_and(|(_, step)| step.is_err()) {
            break;
        }
    }
    Ok((witness.length > 0).then_some(witness))
}

fn not_a_level(level: Node, main_field: &str) -> Problem {
    if level.kind() != Kind::Object {
        return level.should_be("the level", &format!("an object with \"{main_field}\""));
    }
    let keys = || level.members().map(|(key, _)| key);
    let advice = match GAMES.iter().find(|game| level.get(game.fields()[0]).is_some()) {
        Some(other) => format!("If it is a {0} level, give it or its pack game = \"{0}\".", other.name()),
        None => match crate::words::nearest(main_field, keys().take(100).filter(|&key| key != main_field)) {
            Some(near) => format!("Is {} meant to be it?", crate::words::quote(near)),
            None => "For levels in a shape of your own, run `levelaudit init`; exclude a file that has none."
                .into(),
        },
    };
    level.problem(Code::BadField, format!("the level has no \"{main_field}\". {advice}"))
}
