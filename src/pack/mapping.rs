//! Rewrites a studio's own level in the native form, as `[pack.fields]` says. Every value keeps its line.
//!
//! This maps what every game has. The rest is up to the game's own [`Mapping`].

use std::collections::HashSet;

use serde_json::Value;

use super::split::{self, Split};
use super::{Entry, SHARED_FIELDS, Tag, content_hash, labels};
use crate::config::{Fields, PackSettings};
use crate::doc::{Builder, Document, Kind, Node};
use crate::fields::mapping::{Above, Mapping, Match, Query, Routes, Segment, Usage, lookup, mirror};
use crate::fields::{LONGEST_PLAY, Remarks};
use crate::finding::{Code, Problem};
use crate::puzzle::AnyGame;
use crate::words;

pub fn levels_in<'a>(root: Node<'a>, fields: &Fields, settings: &PackSettings) -> Result<Split<'a>, Problem> {
    let games = settings.games.in_use();
    let Some(query) = &fields.shared.levels else {
        let is_one_level =
            !settings.games.are_opaque() && fields.by_game.iter().any(|mapping| mapping.is_one_level(root));
        return if is_one_level { Ok(Split::one(root)) } else { split::levels_in(root, games) };
    };
    let value = mirror(root, query.depth().unwrap_or(usize::MAX))?;
    let scope = Match::new(root, &value);
    let levels: Vec<Node> = scope.select(query).iter().map(|found| found.node).collect();
    match levels[..] {
        [] => Err(scope.lacks("levels", query)),
        [_] if query.stems.is_empty() => Ok(Split::one(root)),
        [named] if !query.picks_entries() => split::levels_in(named, games),
        _ => Split::many(root, levels),
    }
}

/// What is read of a file, outside its levels.
pub fn routes_in_file(fields: &Fields) -> Routes {
    let mut routes = Routes::default();
    routes.add_whole(&[], fields.shared.levels.as_ref(), "levels");
    if fields.shared.levels.is_none() {
        // The file may be the list itself.
        routes.end_at(vec![Segment::Entry], true);
    }
    (0..fields.by_game.len()).for_each(|game| routes.add_above(&routes_in_level(fields, game)));
    routes
}

pub fn above<'a>(root: Node<'a>, fields: &Fields) -> Result<Above<'a>, Problem> {
    let games = 0..fields.by_game.len();
    let queries: Vec<Query> = games.flat_map(|game| routes_in_level(fields, game).from_file).collect();
    Above::of(root, &queries)
}

/// What is read of one game's levels.
pub fn routes_in_level(fields: &Fields, game: usize) -> Routes {
    let shared = &fields.shared;
    let mut routes = Routes::default();
    let labels =
        [&shared.id, &shared.version, &shared.chapter, &shared.index, &shared.difficulty, &shared.draft];
    for query in labels.into_iter().chain([&shared.move_limit, &shared.claimed_moves, &shared.unsupported]) {
        routes.add(&[], query.as_ref());
    }
    routes.add(&[], shared.stars.as_ref());
    shared.lookup.iter().for_each(|(name, lookup)| lookup.add_routes(name, &mut routes));
    routes.add_whole(&[], shared.witness.as_ref(), "witness");
    fields.by_game[game].add_routes(&mut routes);
    routes
}

/// Maps one level, and keeps what the native form has no place for.
pub struct Mapper<'m, 'r> {
    pub fields: &'m Fields,
    pub game: &'m AnyGame,
    pub mapping: &'m dyn Mapping,
    pub routes: &'m Routes,
    pub above: &'m Above<'m>,
    pub entry: &'m mut Entry,
    pub remarks: &'m mut Remarks<'r>,
}

impl Mapper<'_, '_> {
    /// The native form, and whether it is whole. Its labels are there even if it isn't.
    pub fn map<'a>(mut self, level: Node<'a>) -> (Document<'a>, Result<(), Problem>) {
        let mut result = Ok(());
        let mut native = Builder::new(level);
        native.object(|native| result = self.level(level, native));
        let mut unpicked = self.usage().take_unpicked();
        unpicked.retain(|problem| !self.remarks.is_ignored(problem.field.as_deref().unwrap_or_default()));
        self.remarks.problems.append(&mut unpicked);
        (native.finish(), result)
    }

    /// The same for a level that only an engine understands: its labels, its witness and its move limit. With them
    /// comes the level itself, if it takes something from another file.
    pub fn map_labels<'a>(mut self, node: Node<'a>) -> (Document<'a>, Result<Option<Value>, Problem>) {
        let mut result = Ok(None);
        let mut native = Builder::new(node);
        native.object(|native| result = self.only_labels(node, native));
        (native.finish(), result)
    }

    fn only_labels(&mut self, node: Node, native: &mut Builder) -> Result<Option<Value>, Problem> {
        let shared = &self.fields.shared;
        let value = mirror(node, usize::MAX)?;
        let level = Match::of_level(node, &value, self.above);
        self.labels(level, native)?;
        self.claim(level)?;
        self.stars(level);
        self.witness(level, native);
        self.move_limit(level, native)?;
        let is_ours = |key: &str, value: Node| match key {
            "hash" => value.as_text().is_some_and(|text| text.starts_with("blake3:")),
            "draft" => shared.draft.is_none() && labels::draft_mark(node).is_some(),
            "move_limit" => shared.move_limit.is_none() && !means_no_limit(value),
            _ => self.game.rule_names().contains(&key),
        };
        node.members()
            .filter(|&(key, value)| is_ours(key, value))
            .for_each(|(key, value)| native.key(key).copy(value));
        if shared.stars.is_none() {
            self.entry.stars =
                labels::stars(node).filter(|_| !self.remarks.is_ignored("stars")).unwrap_or_default();
        }
        let joined = lookup::joined(level, &shared.lookup, self.usage())?;
        joined.map(|joined| mirror(joined.root(), usize::MAX)).transpose()
    }

    fn move_limit(&mut self, level: Match, native: &mut Builder) -> Result<(), Problem> {
        let query = self.fields.shared.move_limit.as_ref();
        if let Some(limit) =
            self.usage().one(level, "move_limit", query)?.filter(|it| !means_no_limit(it.node))
        {
            native.key("move_limit").copy(limit.node);
        }
        Ok(())
    }

    fn usage(&mut self) -> &mut Usage {
        &mut self.entry.usage
    }

    fn level(&mut self, node: Node, native: &mut Builder) -> Result<(), Problem> {
        let shared = &self.fields.shared;
        let value = mirror(node, usize::MAX)?;
        let level = Match::of_level(node, &value, self.above);
        self.labels(level, native)?;
        let joined = lookup::joined(level, &shared.lookup, self.usage())?;
        let joined_value = mirror_of(&joined)?;
        let level = or_rebuilt(level, &joined, &joined_value);
        self.expect_supported(level)?;
        self.claim(level)?;
        self.stars(level);
        self.witness(level, native);

        let adopted =
            if self.mapping.has_layout_path() { None } else { self.game.shapes.adopt(level.node)? };
        let adopted_value = mirror_of(&adopted)?;
        let base = or_rebuilt(level, &adopted, &adopted_value);
        let mut written = self.mapping.fields_written(base.node);
        written.extend(self.mapping.sources().in_level().map(|(field, _)| field.name));
        written.extend(self.game.fields.iter().filter(|field| field.is_mechanic).map(|field| field.name));
        if shared.move_limit.is_some() {
            written.push("move_limit");
        }
        self.move_limit(level, native)?;
        self.mapping.write(level, base, &mut self.entry.usage, native)?;

        let mut by_name: Vec<&str> = self.game.level_keys.to_vec();
        by_name.retain(|key| !written.contains(key));
        for (key, found) in base.node.members().filter(|(key, _)| by_name.contains(key)) {
            native.key(key).copy(found);
        }
        self.routes.note_unread(
            base.node,
            &[SHARED_FIELDS, &by_name, node.bookkeeping_keys()].concat(),
            self.remarks,
        );
        Ok(())
    }

    fn expect_supported(&mut self, level: Match) -> Result<(), Problem> {
        let Some(query) = &self.fields.shared.unsupported else { return Ok(()) };
        let Some(found) = self.usage().all(level, "unsupported", Some(query)).first().copied() else {
            return Ok(());
        };
        // What it takes from another file counts too.
        self.entry.hash = Some(content_hash(level.node)?);
        let facts = format!(
            "it matches unsupported = {}, a mechanic that the tool doesn't model, so it wasn't solved.",
            words::quote(&query.text)
        );
        let advice = "Play it through yourself. To ship it unverified, add an [[allow]] with code = \"unsupported\" and its id.";
        Err(found.node.problem(Code::Unsupported, facts).advise(advice))
    }

    fn claim(&mut self, level: Match) -> Result<(), Problem> {
        let query = self.fields.shared.claimed_moves.as_ref();
        let Some(claim) = self.usage().one(level, "claimed_moves", query)? else { return Ok(()) };
        match claim.node.whole("the claimed number of moves", 0..=u32::MAX - 1) {
            Ok(moves) => self.entry.claim = Some((claim.node.line(), moves)),
            Err(problem) => self.remarks.push(problem),
        }
        Ok(())
    }

    fn stars(&mut self, level: Match) {
        let Some(query) = &self.fields.shared.stars else { return };
        let counts = self.usage().entries(level, "stars", query);
        match counts.iter().map(|moves| labels::star(moves.node)).collect() {
            Ok(stars) => self.entry.stars = stars,
            Err(problem) => self.remarks.push(problem),
        }
    }

    /// A label with no path is taken from its native name, but only if it has the native meaning there.
    fn labels(&mut self, level: Match, native: &mut Builder) -> Result<(), Problem> {
        let shared = &self.fields.shared;
        let from_one =
            |node: Node| node.as_whole().is_some_and(|number| (1..=u32::MAX.into()).contains(&number));
        let is_tag = |node: Node| {
            node.choice("", &Tag::NAMED).is_ok()
                || node.as_name().is_some_and(|it| shared.tags.contains_key(&*it))
        };
        type IsNative<'a> = &'a dyn Fn(Node) -> bool;
        let labels: [(&'static str, Option<&Query>, IsNative); 6] = [
            ("id", shared.id.as_ref(), &|node| node.as_name().is_some()),
            ("version", shared.version.as_ref(), &from_one),
            ("chapter", shared.chapter.as_ref(), &from_one),
            ("index", shared.index.as_ref(), &|node| from_one(node) && level.get("chapter").is_some()),
            ("difficulty", shared.difficulty.as_ref(), &is_tag),
            ("teaches", None, &|node| node.kind() == Kind::List),
        ];
        for (key, query, is_native) in labels {
            let found = match query {
                Some(_) => self.usage().one(level, key, query)?.map(|found| found.node),
                None if key == "id" && shared.id_from_key => Some(key_of(level.node)?),
                None => level.node.get(key).filter(|&node| is_native(node)),
            };
            match (key, found, query) {
                ("id", None, Some(query)) => {
                    self.usage().take_miss(key);
                    self.remarks.push(level.lacks(key, query));
                }
                ("difficulty", Some(node), _) => self.tag(node, native),
                (_, Some(node), _) => native.key(key).copy(node),
                _ => {}
            }
        }
        // The hash covers the game only where the level names it.
        let names_game =
            |name: &Node| name.as_text().is_some_and(|it| it.trim().eq_ignore_ascii_case(self.game.name()));
        if let Some(name) = level.node.get("game").filter(names_game) {
            native.key("game").copy(name);
        }
        if let Some(draft) = self.usage().one(level, "draft", shared.draft.as_ref())? {
            self.entry.is_draft |= draft.node.flag("its draft mark")?;
        }
        Ok(())
    }

    fn tag(&mut self, node: Node, native: &mut Builder) {
        match node.as_name().and_then(|name| self.fields.shared.tags.get(&*name)) {
            Some(tag) => native.at(node).key("difficulty").text(tag),
            None if node.choice("", &Tag::NAMED).is_ok() => native.key("difficulty").copy(node),
            None => {
                let problem =
                    node.problem(Code::BadField, format!("the difficulty {} is no tag.", node.describe()));
                self.remarks.push(problem.advise("Add it to tags under [pack.fields]."));
            }
        }
    }

    fn witness(&mut self, level: Match, native: &mut Builder) {
        let steps = match &self.fields.shared.witness {
            Some(query) => self.usage().entries(level, "witness", query),
            None => level.get("witness").into_iter().flat_map(Match::children).collect(),
        };
        // One step too many is enough for the reader to refuse it.
        let steps = &steps[..steps.len().min(LONGEST_PLAY as usize + 1)];
        native.key("witness").list(|native| self.mapping.write_steps(steps, &mut self.entry.usage, native));
    }
}

/// Engines save 0 or -1 for a level that has no limit.
fn means_no_limit(limit: Node) -> bool {
    matches!(limit.as_number(), Some(0.0 | -1.0))
}

fn mirror_of(rebuilt: &Option<Document>) -> Result<Value, Problem> {
    rebuilt.as_ref().map_or(Ok(Value::Null), |document| mirror(document.root(), usize::MAX))
}

fn or_rebuilt<'a, 'v>(
    level: Match<'a, 'v>,
    rebuilt: &'a Option<Document>,
    value: &'v Value,
) -> Match<'a, 'v> {
    rebuilt.as_ref().map_or(level, |document| level.with(document.root(), value))
}

fn key_of(level: Node) -> Result<Node, Problem> {
    level.key().ok_or_else(|| {
        let problem = level.problem(Code::BadField, "the level stands under no key that could be its ID.");
        problem.advise("Remove id_from_key under [pack.fields].")
    })
}

/// Reports each path that matched in none of the levels, on the first level that missed it.
pub fn report_unmatched(entries: &mut [Entry]) {
    let matched: HashSet<&String> = entries.iter().flat_map(|entry| entry.usage.matched()).collect();
    let mut settled: HashSet<String> = matched.into_iter().cloned().collect();
    for entry in entries {
        for (key, problem) in std::mem::take(&mut entry.usage).into_misses() {
            if settled.insert(key) {
                entry.problems.push(problem);
            }
        }
    }
}
