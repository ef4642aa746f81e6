//! Finds the fields that no path reads.
//!
//! It goes by what the paths say rather than by what they match, since `$.fog[*]` reads `fog` even in a level
//! where that list is empty.

use super::{Query, Segment};
use crate::doc::{Kind, Node};
use crate::fields::remarks::{MOST_UNREAD, Remarks};
use crate::sorting::Sorting;

/// The way from a level, or from a file, to something that is read.
struct Route {
    segments: Vec<Segment>,
    /// Whether all that lies at its end is read. If not, the keys there need routes of their own.
    takes_all: bool,
}

#[derive(Default)]
pub struct Routes {
    routes: Vec<Route>,
    /// The keys that filters look at: anywhere below the top, and at the top itself.
    tested: Vec<String>,
    tested_at_top: Vec<String>,
    /// The paths that leave the level for its file.
    pub from_file: Vec<Query>,
}

/// What is left of a route at some value.
type Rest<'r> = (&'r [Segment], bool);

fn key(name: &str) -> Vec<Segment> {
    vec![Segment::Keys(vec![name.into()])]
}

impl Routes {
    pub fn end_at(&mut self, segments: Vec<Segment>, takes_all: bool) {
        self.routes.push(Route { segments, takes_all });
    }

    /// Reads all that a path, or else a native name, leads to from `start`.
    pub fn add_whole(&mut self, start: &[Segment], query: Option<&Query>, native: &str) {
        let segments = self.follow(start, query, native);
        self.end_at(segments, true);
    }

    /// The segments that go on from `start` by a path, or else by a native name.
    pub fn follow(&mut self, start: &[Segment], query: Option<&Query>, native: &str) -> Vec<Segment> {
        if let Some(query) = query.filter(|query| query.starts_at_file) {
            self.from_file.push(query.clone());
            return vec![Segment::Keys(Vec::new())];
        }
        query.iter().for_each(|query| self.test(query, start.is_empty()));
        [start, &query.map_or_else(|| key(native), Query::segments)].concat()
    }

    fn test(&mut self, query: &Query, starts_at_top: bool) {
        self.tested.extend(query.tested_keys());
        if starts_at_top && (query.split_leading_filter().is_some() || query.text[1..].contains('$')) {
            self.tested_at_top.extend(query.tested_keys());
        }
    }

    /// Reads what a path, if there is one, matches from `start`. One that ends in a filter only looks at its matches.
    pub fn add(&mut self, start: &[Segment], query: Option<&Query>) {
        if let Some(query) = query {
            let segments = self.follow(start, Some(query), "");
            if query.split_leading_filter().is_some() {
                self.end_at([start, &query.segments()[1..]].concat(), !query.ends_in_filter());
            }
            self.end_at(segments, !query.ends_in_filter());
        }
    }

    /// Reads, in a file, what the paths of its levels read there.
    pub fn add_above(&mut self, in_level: &Routes) {
        for query in &in_level.from_file {
            self.test(query, true);
            self.end_at(query.segments(), true);
        }
    }

    /// Notes each unread key under `top` once. Its own keys that are `known` are read by their names.
    pub fn note_unread(&self, top: Node, known: &[&str], remarks: &mut Remarks) {
        let rests: Vec<Rest> =
            self.routes.iter().map(|route| (&route.segments[..], route.takes_all)).collect();
        let mut search = Search { tested: &self.tested, remarks, unread: Vec::new() };
        let known: Vec<&str> =
            known.iter().copied().chain(self.tested_at_top.iter().map(String::as_str)).collect();
        search.visit(top, &rests, Some(&known));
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
    /// Returns whether anything in the value is read. Only the top has keys that are `known`.
    fn visit(&mut self, node: Node<'a>, rests: &[Rest], known: Option<&[&str]>) -> bool {
        if rests.is_empty() || rests.contains(&(&[], true)) {
            return !rests.is_empty();
        }
        let mut is_any_read = false;
        if node.kind() == Kind::List {
            let inside = step(rests, None);
            for entry in node.elements() {
                is_any_read |= self.visit(entry, &inside, None);
            }
        }
        for (key, value) in node.pairs().filter(|(_, value)| value.kind() != Kind::Null) {
            let name = key.as_text().unwrap_or_default();
            let noted_before = self.unread.len();
            let is_read = known.map_or_else(
                || self.tested.iter().any(|tested| tested == name),
                |known| known.contains(&name),
            ) || self.visit(value, &step(rests, Some(name)), None)
                || (value.kind().is_container() && leads_into(rests, name));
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
    inside.order_by_key(|(segments, _)| (segments.as_ptr(), segments.len()));
    inside.dedup();
    inside
}
