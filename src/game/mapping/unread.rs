//! Finds the fields that no path reads.
//!
//! It goes by what the paths say rather than by what they match, since `$.fog[*]` reads `fog` even in a level
//! where that list is empty.

use crate::config::{Fields, Query, Segment};
use crate::doc::{Kind, Node};
use crate::game::remarks::{MOST_UNREAD, Remarks};

/// The way from a level, or from a file, to something that is read.
struct Route {
    segments: Vec<Segment>,
    /// Whether all that lies at its end is read. A bottle's keys need routes of their own.
    takes_all: bool,
}

#[derive(Default)]
pub struct Routes {
    routes: Vec<Route>,
    /// The keys that filters look at, wherever they stand.
    tested: Vec<String>,
}

/// What is left of a route at some value.
type Rest<'r> = (&'r [Segment], bool);

fn key(name: &str) -> Vec<Segment> {
    vec![Segment::Keys(vec![name.into()])]
}

impl Routes {
    pub fn in_file(fields: &Fields) -> Routes {
        let mut routes = Routes::default();
        let levels = routes.follow(&[], fields.levels.as_ref(), "levels");
        routes.routes.push(Route { segments: levels, takes_all: true });
        routes
    }

    pub fn in_level(fields: &Fields) -> Routes {
        let mut routes = Routes::default();
        let Fields { id, version, chapter, index, difficulty, capacity, move_limit, .. } = fields;
        let Fields { draft, claimed_moves, unsupported, .. } = fields;
        for query in
            [id, version, chapter, index, difficulty, draft, capacity, move_limit, claimed_moves, unsupported]
        {
            routes.add(&[], query.as_ref());
        }
        let witness = routes.follow(&[], fields.witness.as_ref(), "witness");
        routes.routes.push(Route { segments: witness, takes_all: true });

        let mut bottle = routes.follow(&[], fields.bottles.as_ref(), "bottles");
        if fields.bottles.as_ref().is_none_or(|query| !query.picks_entries()) {
            bottle.push(Segment::Entry);
        }
        let Fields { bottle_capacity, hidden_count, hidden_indexes, locked, color, hidden, .. } = fields;
        for query in [bottle_capacity, hidden_count, hidden_indexes, locked] {
            routes.add(&bottle, query.as_ref());
        }
        let maps_hidden = hidden.is_some() || hidden_count.is_some() || hidden_indexes.is_some();
        for (name, is_native) in [("capacity", true), ("hidden", !maps_hidden), ("locked", locked.is_none())]
        {
            if is_native {
                routes.routes.push(Route { segments: [&bottle[..], &key(name)].concat(), takes_all: true });
            }
        }

        let mut slots = vec![routes.follow(&bottle, fields.layers.as_ref(), "layers")];
        if fields.layers.is_none() {
            slots.push([&bottle[..], &[Segment::Entry]].concat());
        }
        for slot in slots {
            routes.add(&slot, color.as_ref());
            routes.add(&slot, hidden.as_ref());
            routes.routes.push(Route { segments: slot, takes_all: color.is_none() });
        }
        routes
    }

    /// The segments that go on from `start` by a path, or else by a native name.
    fn follow(&mut self, start: &[Segment], query: Option<&Query>, native: &str) -> Vec<Segment> {
        self.tested.extend(query.into_iter().flat_map(Query::tested_keys));
        [start, &query.map_or_else(|| key(native), Query::segments)].concat()
    }

    fn add(&mut self, start: &[Segment], query: Option<&Query>) {
        if let Some(query) = query {
            let segments = self.follow(start, Some(query), "");
            self.routes.push(Route { segments, takes_all: !query.ends_in_filter() });
        }
    }

    /// Notes each unread key under `top` once. Its own keys that are `known` are read by their names.
    pub fn note_unread(&self, top: Node, known: &[&str], remarks: &mut Remarks) {
        let rests: Vec<Rest> =
            self.routes.iter().map(|route| (&route.segments[..], route.takes_all)).collect();
        let mut search = Search { tested: &self.tested, remarks, unread: Vec::new() };
        search.visit(top, &rests, known);
        for key in search.unread {
            remarks.unread(key, None);
        }
    }
}

struct Search<'a, 'r> {
    tested: &'r [String],
    remarks: &'r Remarks<'r>,
    unread: Vec<Node<'a>>,
}

impl<'a> Search<'a, '_> {
    /// Returns whether anything in the value is read.
    fn visit(&mut self, node: Node<'a>, rests: &[Rest], known: &[&str]) -> bool {
        if rests.is_empty() || rests.contains(&(&[], true)) {
            return !rests.is_empty();
        }
        let mut is_any_read = false;
        if node.kind() == Kind::List {
            let inside = step(rests, None);
            for entry in node.elements() {
                is_any_read |= self.visit(entry, &inside, &[]);
            }
        }
        for (key, value) in node.pairs().filter(|(_, value)| value.kind() != Kind::Null) {
            let name = key.as_text().unwrap_or_default();
            let noted_before = self.unread.len();
            let is_container = matches!(value.kind(), Kind::List | Kind::Object);
            let is_read = known.contains(&name)
                || self.tested.iter().any(|tested| tested == name)
                || self.visit(value, &step(rests, Some(name)), &[])
                || (is_container && leads_into(rests, name));
            is_any_read |= is_read;
            if !is_read {
                // The key stands for all that is under it.
                self.unread.truncate(noted_before);
                self.note(key, name);
            }
        }
        is_any_read
    }

    fn note(&mut self, key: Node<'a>, name: &str) {
        let is_new = self.unread.iter().all(|noted| noted.as_text() != Some(name));
        if is_new && self.unread.len() < MOST_UNREAD && !self.remarks.is_ignored(name) {
            self.unread.push(key);
        }
    }
}

/// Whether a route means to go under the key, rather than searching there as a descent or a filter does.
fn leads_into(rests: &[Rest], key: &str) -> bool {
    rests.iter().any(|(segments, _)| match segments.first() {
        Some(Segment::Keys(keys)) => keys.iter().any(|it| it == key),
        first => first == Some(&Segment::Any),
    })
}

/// The routes that go on under a key or, with none, into a list's entries.
fn step<'r>(rests: &[Rest<'r>], key: Option<&str>) -> Vec<Rest<'r>> {
    let mut inside = Vec::new();
    for &(segments, takes_all) in rests {
        match (segments, key) {
            ([Segment::Descent, after @ ..], _) => {
                inside.push((segments, takes_all));
                inside.extend(step(&[(after, takes_all)], key));
            }
            ([Segment::Any | Segment::Filter, after @ ..], _) | ([Segment::Entry, after @ ..], None) => {
                inside.push((after, takes_all))
            }
            ([Segment::Keys(keys), after @ ..], Some(key)) if keys.iter().any(|it| it == key) => {
                inside.push((after, takes_all));
            }
            // A path may name a list and mean its entries.
            ([Segment::Keys(_), ..], None) => inside.push((segments, takes_all)),
            _ => {}
        }
    }
    // Each descent can be reached in several ways, and the copies would multiply with the depth.
    inside.sort_by_key(|(segments, _)| (segments.as_ptr(), segments.len()));
    inside.dedup();
    inside
}
