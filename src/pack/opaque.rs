//! Reads a level that only the pack's engine understands: its labels, its limit and its witness, and a hash of the rest.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};

use super::hash::hash_of;
use super::mapping::Mapper;
use super::{Entry, Understudy, Witness, labels};
use crate::config::{Fields, PackSettings};
use crate::doc::{Address, Document, Kind, Node};
use crate::fields::Remarks;
use crate::fields::mapping::{Above, Match, Query, Routes, Sources, mirror};
use crate::finding::{Code, Problem};
use crate::program::{Engine, Opaque};
use crate::puzzle::AnyGame;

static NO_MAPPING: LazyLock<Fields> = LazyLock::new(Fields::default);

/// They don't count toward a level's hash, whatever they hold.
const NEVER_CONTENT: [&str; 3] = ["meta", "$schema", "witness"];
/// Nor do these, where they are read as labels.
const LABELS: [&str; 8] = ["id", "version", "chapter", "index", "difficulty", "teaches", "hash", "draft"];

/// All that it takes to read such a level, in its file or apart from it.
pub struct OpaqueReader<'r> {
    pub settings: &'r PackSettings,
    pub engine: &'r Arc<Engine>,
    /// The engine's, with the rules that the level has unless it says otherwise.
    pub game: &'r AnyGame,
    /// The index of the game that the level is of, which may be one whose rules here can't express it.
    pub own_game: usize,
    pub above: &'r Above<'r>,
}

/// Whether a problem means that our rules may not be all of the level's.
pub fn is_beyond_our_rules(problem: &Problem) -> bool {
    matches!(problem.code, Code::Unsupported | Code::UnmappedField | Code::UnknownField | Code::TooLarge)
}

impl OpaqueReader<'_> {
    /// What the tool reads of the level, under the native names. With it comes the level, as the engine gets it.
    pub fn labels<'a>(
        &self,
        level: Node<'a>,
        entry: &mut Entry,
        remarks: &mut Remarks,
    ) -> (Document<'a>, Result<Option<Value>, Problem>) {
        let (fields, no_sources) = (self.fields(), Sources::default());
        let mapping = fields.by_game.get(self.own_game).map_or(&no_sources as _, |mapping| &**mapping);
        let mapper = Mapper {
            fields,
            game: self.game,
            mapping,
            routes: &Routes::default(),
            above: self.above,
            entry,
            remarks,
        };
        mapper.map_labels(level)
    }

    /// `file` is where the engine would find the level, unless it has been changed in memory.
    pub fn read(
        &self,
        level: Node,
        file: Option<&str>,
        entry: &mut Entry,
        remarks: &mut Remarks,
    ) -> Result<(), Problem> {
        let (native, joined) = self.labels(level, entry, remarks);
        let native = native.root();
        labels::read(native, entry);
        entry.game = self.game.id;
        entry.own_game = self.settings.games.games[self.own_game].name();
        let joined = joined?;
        let looked_up = self.fields().shared.lookup.keys().filter_map(|name| joined.as_ref()?.get(name));
        let looked_up = Vec::from_iter(looked_up);

        let value = mirror(level, usize::MAX)?;
        let scope = Match::of_level(level, &value, self.above);
        let matches = |query: &Option<Query>| {
            Vec::from_iter(query.iter().flat_map(|it| scope.select(it)).map(|it| it.node))
        };
        let shared = &self.fields().shared;
        let mut left_out: Vec<Node> = LABELS.iter().filter_map(|key| native.get(key)).collect();
        left_out
            .extend(level.members().filter(|(key, _)| NEVER_CONTENT.contains(key)).map(|(_, value)| value));
        left_out.extend(matches(&shared.witness));
        let content = without(level, &left_out)?;
        entry.hash =
            Some(hash_of(level, &if looked_up.is_empty() { content } else { json!([content, looked_up]) })?);

        left_out
            .extend([&shared.claimed_moves, &shared.stars, &shared.move_limit].into_iter().flat_map(matches));
        left_out.extend(
            native
                .get("move_limit")
                .into_iter()
                .chain(level.get("stars").filter(|_| !entry.stars.is_empty())),
        );
        let essence = without(level, &left_out)?;
        // An engine may need no more than the ID to make or to find a level.
        let id = (essence == json!({})).then_some(&entry.id);
        let fingerprint = blake3::hash(
            hash_of(level, &json!([essence, looked_up, id, native.get("move_limit")]))?
                .to_string()
                .as_bytes(),
        );

        let opaque = Opaque {
            fingerprint,
            ..self.opaque(joined.clone().unwrap_or_else(|| json!(level)), file, entry)
        };
        let puzzle = self.game.read_opaque(opaque, native)?;
        let read_witness = |node, what: &str| Witness::read(node, what, &*puzzle);
        entry.witness = labels::optional(native, "witness", &mut entry.problems, read_witness).flatten();
        entry.puzzle = Some(puzzle);
        Ok(())
    }

    pub fn understudy(&self, level: Node, file: &str, entry: &Entry) -> Understudy {
        Understudy { game: self.game.clone(), opaque: self.opaque(json!(level), Some(file), entry) }
    }

    fn fields(&self) -> &Fields {
        self.settings.fields.as_ref().unwrap_or(&NO_MAPPING)
    }

    fn opaque(&self, level: Value, file: Option<&str>, entry: &Entry) -> Opaque {
        let game = &self.settings.games.games[self.own_game];
        Opaque {
            engine: self.engine.clone(),
            id: file.map(|_| entry.id.clone()).unwrap_or_default(),
            file: file.unwrap_or_default().into(),
            game: game.name(),
            notation: game.notation,
            level,
            seed: 1,
            fingerprint: blake3::Hash::from_bytes([0; 32]),
        }
    }
}

/// The level without some of its values, to be hashed.
fn without(level: Node, left_out: &[Node]) -> Result<Value, Problem> {
    content(level, &left_out.iter().map(|node| node.address()).collect())
}

fn content(node: Node, left_out: &HashSet<Address>) -> Result<Value, Problem> {
    let is_kept = |node: &Node| !left_out.contains(&node.address());
    match node.kind() {
        Kind::List => node.elements().filter(is_kept).map(|entry| content(entry, left_out)).collect(),
        Kind::Object => {
            let members = node.members().filter(|(_, value)| is_kept(value));
            members.map(|(key, value)| Ok((key, content(value, left_out)?))).collect()
        }
        // The hash takes numbers as doubles, which would round a seed of 64 bits.
        _ if node.inexact_number().is_some() => match json!(node) {
            whole if !whole.is_f64() => Ok(whole.to_string().into()),
            _ => Err(super::hash::too_large(node)),
        },
        _ => Ok(json!(node)),
    }
}
