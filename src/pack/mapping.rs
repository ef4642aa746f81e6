//! Rewrites a studio's own JSON in the native form, as `[pack.fields]` says. Every value keeps its line.

#[path = "../games/sort/mapping/bottles.rs"]
mod bottles;
#[path = "../game/mapping/select.rs"]
mod select;
#[path = "../game/mapping/unread.rs"]
mod unread;
#[path = "../game/mapping/usage.rs"]
mod usage;

pub use unread::Routes;
pub use usage::{Usage, report_unmatched};

use super::split::{self, Split};
use super::{SHARED_FIELDS, Tag};
use crate::config::{Fields, Query};
use crate::doc::{Builder, Document, Kind, Node};
use crate::finding::{Code, Problem};
use crate::game::{self, Game, LONGEST_PLAY, Remarks};
use crate::words;
use select::{Scope, mirror};

pub fn levels_in<'a>(root: Node<'a>, fields: &Fields) -> Result<Split<'a>, Problem> {
    let Some(query) = &fields.levels else {
        let lists_bottles =
            fields.bottles.as_ref().is_some_and(|it| it.stems.len() == 1 && it.picks_entries());
        let is_one_level =
            lists_bottles && fields.layers.is_some() && root.elements().any(|it| it.kind() == Kind::Object);
        return if is_one_level { Ok(Split::one(root)) } else { split::levels_in(root) };
    };
    let value = mirror(root, query.depth().unwrap_or(usize::MAX))?;
    let scope = Scope { node: root, value: &value };
    let levels: Vec<Node> = scope.select(query).iter().map(|found| found.node).collect();
    match levels[..] {
        [] => Err(scope.lacks("levels", query)),
        [_] if query.stems.is_empty() => Ok(Split::one(root)),
        [named] if !query.picks_entries() => split::levels_in(named),
        _ => Split::many(root, levels),
    }
}

/// A level in the native form, and what that form has no place for.
pub struct Mapped<'a> {
    pub native: Document<'a>,
    /// The stored optimum, with its line.
    pub claim: Option<(u32, u32)>,
    pub is_draft: bool,
    /// What makes the level invalid. Its labels are still there.
    pub fault: Option<Problem>,
}

pub fn map<'a>(
    level: Node<'a>,
    fields: &Fields,
    game: &dyn Game,
    usage: &mut Usage,
    routes: &Routes,
    remarks: &mut Remarks,
) -> Mapped<'a> {
    let mut mapper = Mapper { fields, routes, usage, remarks, claim: None, is_draft: false };
    let mut fault = None;
    let mut native = Builder::new(level);
    native.object(|native| fault = mapper.level(level, game, native).err());
    Mapped { native: native.finish(), claim: mapper.claim, is_draft: mapper.is_draft, fault }
}

/// The level to play, where that isn't the native form that is hashed.
pub fn as_played<'a>(native: Node<'a>, fields: &Fields) -> Option<Document<'a>> {
    if fields.capacity_from_slots && fields.capacity.is_none() {
        bottles::with_own_capacities(native)
    } else {
        None
    }
}

struct Mapper<'m, 'r> {
    routes: &'m Routes,
    fields: &'m Fields,
    usage: &'m mut Usage,
    remarks: &'m mut Remarks<'r>,
    claim: Option<(u32, u32)>,
    is_draft: bool,
}

impl Mapper<'_, '_> {
    fn level(&mut self, node: Node, game: &dyn Game, native: &mut Builder) -> Result<(), Problem> {
        let fields = self.fields;
        let value = mirror(node, usize::MAX)?;
        let level = Scope { node, value: &value };
        self.labels(level, native)?;
        if let Some((found, query)) = self
            .usage
            .all(level, "unsupported", fields.unsupported.as_ref())
            .first()
            .zip(fields.unsupported.as_ref())
        {
            let message = format!(
                "it matches unsupported = {}, a mechanic that the tool doesn't model, so it wasn't solved. Test it another way.",
                words::quote(&query.text)
            );
            return Err(found.node.problem(Code::Unsupported, message));
        }
        if let Some(claim) = self.usage.one(level, "claimed_moves", fields.claimed_moves.as_ref())? {
            let moves = claim.node.whole("the claimed number of moves", 0..=u32::MAX - 1);
            self.claim = moves
                .map(|moves| (claim.node.line(), moves))
                .map_err(|problem| self.remarks.push(problem))
                .ok();
        }
        self.witness(level, native);

        // Without a path, the bottles are where they would be with no config.
        let adopted = if fields.bottles.is_none() { game.adopt(node)? } else { None };
        let adopted = adopted
            .as_ref()
            .map(|it| mirror(it.root(), usize::MAX).map(|value| (it.root(), value)))
            .transpose()?;
        let base = adopted.as_ref().map_or(level, |(node, value)| Scope { node: *node, value });
        let mut written = vec!["bottles"];
        for (key, query) in [("capacity", &fields.capacity), ("move_limit", &fields.move_limit)] {
            written.extend(query.as_ref().map(|_| key));
            if let Some(found) = self.usage.one(level, key, query.as_ref())? {
                native.key(key).copy(found.node);
            }
        }
        self.bottles(level, base, native)?;
        written.extend(fields.capacity_from_slots.then_some("capacity"));
        for (key, found) in
            base.node.members().filter(|(key, _)| game.fields().contains(key) && !written.contains(key))
        {
            native.key(key).copy(found);
        }
        let by_name = game.fields().iter().filter(|key| !written.contains(key));
        let known: Vec<&str> = SHARED_FIELDS.iter().chain(by_name).copied().collect();
        self.routes.note_unread(base.node, &known, self.remarks);
        Ok(())
    }

    /// A label with no path is taken from its native name, but only if it has the native meaning there.
    fn labels(&mut self, level: Scope, native: &mut Builder) -> Result<(), Problem> {
        let fields = self.fields;
        let from_one =
            |node: Node| node.as_whole().is_some_and(|number| (1..=u32::MAX.into()).contains(&number));
        let is_tag = |node: Node| {
            node.choice("", &Tag::NAMED).is_ok()
                || node.as_name().is_some_and(|it| fields.tags.contains_key(&*it))
        };
        type IsNative<'a> = &'a dyn Fn(Node) -> bool;
        let labels: [(&'static str, Option<&Query>, IsNative); 7] = [
            ("id", fields.id.as_ref(), &|node| node.as_name().is_some()),
            ("version", fields.version.as_ref(), &from_one),
            ("chapter", fields.chapter.as_ref(), &from_one),
            ("index", fields.index.as_ref(), &|node| from_one(node) && level.get("chapter").is_some()),
            ("difficulty", fields.difficulty.as_ref(), &is_tag),
            ("teaches", None, &|node| node.kind() == Kind::List),
            ("game", None, &|node| node.as_text().is_some_and(|name| game::find(name).is_ok())),
        ];
        for (key, query, is_native) in labels {
            let found = match query {
                Some(_) => self.usage.one(level, key, query)?.map(|found| found.node),
                None => level.node.get(key).filter(|&node| is_native(node)),
            };
            match (key, found, query) {
                ("id", None, Some(query)) => self.remarks.push(level.lacks(key, query)),
                ("difficulty", Some(node), _) => self.tag(node, native),
                (_, Some(node), _) => native.key(key).copy(node),
                _ => {}
            }
        }
        if let Some(draft) = self.usage.one(level, "draft", fields.draft.as_ref())? {
            self.is_draft = draft.node.flag("its draft mark")?;
        }
        Ok(())
    }

    fn tag(&mut self, node: Node, native: &mut Builder) {
        match node.as_name().and_then(|name| self.fields.tags.get(&*name)) {
            Some(tag) => native.at(node).key("difficulty").text(tag),
            None if node.choice("", &Tag::NAMED).is_ok() => native.key("difficulty").copy(node),
            None => {
                let message = format!(
                    "the difficulty {} is no tag. Add it to tags under [pack.fields].",
                    node.describe()
                );
                self.remarks.push(node.problem(Code::BadField, message));
            }
        }
    }

    fn witness(&mut self, level: Scope, native: &mut Builder) {
        let steps = match &self.fields.witness {
            Some(query) => self.usage.entries(level, "witness", query),
            None => level.get("witness").into_iter().flat_map(Scope::children).collect(),
        };
        // One step too many is enough for the reader to refuse it.
        let steps = steps.into_iter().take(LONGEST_PLAY as usize + 1);
        native
            .key("witness")
            .list(|native| steps.for_each(|step| bottles::write_pour(step, self.fields, self.usage, native)));
    }

    fn bottles(&mut self, level: Scope, base: Scope, native: &mut Builder) -> Result<(), Problem> {
        let found = match (&self.fields.bottles, base.get("bottles")) {
            (Some(query), _) => Some(self.usage.entries(level, "bottles", query))
                .filter(|it| !it.is_empty())
                .ok_or_else(|| level.lacks("bottles", query))?,
            (None, Some(list)) => list.children().collect(),
            (None, None) => return Ok(()),
        };
        let first = found.first().map_or(level.node, |bottle| bottle.node);
        let bottles = bottles::read_all(found, self.fields, self.usage)?;
        let most_slots = bottles.iter().map(|bottle| bottle.slots).max().unwrap_or(0);
        let has_capacity = self.fields.capacity.is_some();
        if self.fields.capacity_from_slots && !has_capacity {
            native.at(first).key("capacity").number(most_slots);
        }
        let is_unlike = |slots: usize| {
            self.fields.capacity_from_slots && slots > 0 && (has_capacity || slots != most_slots)
        };
        native
            .at(first)
            .key("bottles")
            .list(|native| bottles.iter().for_each(|bottle| bottle.write(native, is_unlike(bottle.slots))));
        Ok(())
    }
}
