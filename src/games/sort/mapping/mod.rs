//! Rewrites a studio's own sort level in the native form.

mod bottles;
mod keys;
mod pours;

pub use keys::{Fields, NAMES};

use crate::doc::{Builder, Document, Kind, Node};
use crate::finding::Problem;
use crate::game::mapping::{Mapping, Routes, Scope, Segment, Usage};
use keys::Order;

impl Mapping for Fields {
    fn fields_written(&self) -> Vec<&'static str> {
        if self.capacity.is_some() || self.capacity_from_slots {
            vec!["bottles", "capacity"]
        } else {
            vec!["bottles"]
        }
    }

    fn has_layout_path(&self) -> bool {
        self.bottles.is_some()
    }

    fn write(
        &self,
        level: Scope,
        adopted: Scope,
        usage: &mut Usage,
        native: &mut Builder,
    ) -> Result<(), Problem> {
        if let Some(capacity) = usage.one(level, "capacity", self.capacity.as_ref())? {
            native.key("capacity").copy(capacity.node);
        }
        let found: Vec<Scope> = match (&self.bottles, adopted.get("bottles")) {
            (Some(query), _) => match usage.entries(level, "bottles", query) {
                found if found.is_empty() => {
                    usage.take_miss("bottles");
                    return Err(level.lacks("bottles", query));
                }
                found => found,
            },
            (None, Some(list)) => list.children().collect(),
            (None, None) => return Ok(()),
        };
        let first = found.first().map_or(level.node, |bottle| bottle.node);
        let bottles = bottles::read_all(found, self, usage)?;
        let most_slots = bottles.iter().map(|bottle| bottle.slots).max().unwrap_or(0);
        let has_capacity = self.capacity.is_some();
        if self.capacity_from_slots && !has_capacity {
            native.at(first).key("capacity").number(most_slots);
        }
        let is_unlike =
            |slots: usize| self.capacity_from_slots && slots > 0 && (has_capacity || slots != most_slots);
        native.at(first).key("bottles").list(|native| {
            bottles.iter().for_each(|bottle| bottle.write(native, is_unlike(bottle.slots)));
        });
        Ok(())
    }

    fn write_step(&self, step: Scope, usage: &mut Usage, native: &mut Builder) {
        pours::write_pour(step, self, usage, native);
    }

    fn add_routes(&self, routes: &mut Routes) {
        routes.add(&[], self.capacity.as_ref());
        let mut bottle = routes.follow(&[], self.bottles.as_ref(), "bottles");
        if self.bottles.as_ref().is_none_or(|query| !query.picks_entries()) {
            bottle.push(Segment::Entry);
        }
        for query in [&self.bottle_capacity, &self.hidden_count, &self.hidden_indexes, &self.locked] {
            routes.add(&bottle, query.as_ref());
        }
        for (name, is_native) in
            [("capacity", true), ("hidden", !self.maps_hidden()), ("locked", self.locked.is_none())]
        {
            if is_native {
                routes.add_whole(&bottle, None, name);
            }
        }

        let mut slots = vec![routes.follow(&bottle, self.layers.as_ref(), "layers")];
        if self.layers.is_none() {
            slots.push([&bottle[..], &[Segment::Entry]].concat());
        }
        for slot in slots {
            routes.add(&slot, self.color.as_ref());
            routes.add(&slot, self.hidden.as_ref());
            routes.end_at(slot, self.color.is_none());
        }
    }

    fn spelled(&self) -> Vec<(&'static str, String)> {
        let paths = [
            ("capacity", &self.capacity),
            ("bottles", &self.bottles),
            ("layers", &self.layers),
            ("bottle_capacity", &self.bottle_capacity),
            ("hidden_count", &self.hidden_count),
            ("hidden_indexes", &self.hidden_indexes),
            ("locked", &self.locked),
            ("color", &self.color),
            ("hidden", &self.hidden),
        ];
        let mut keys: Vec<_> =
            paths.into_iter().filter_map(|(key, query)| Some((key, query.as_ref()?.text.clone()))).collect();
        keys.extend(self.empty.iter().map(|marker| ("empty", marker.0.clone())));
        if self.order == Order::TopFirst {
            keys.push(("order", "top-first".into()));
        }
        if self.capacity_from_slots {
            keys.push(("capacity_from_slots", "true".into()));
        }
        keys
    }

    fn as_played<'a>(&self, native: Node<'a>) -> Option<Document<'a>> {
        if self.capacity_from_slots && self.capacity.is_none() {
            bottles::with_own_capacities(native)
        } else {
            None
        }
    }

    fn is_one_level(&self, root: Node) -> bool {
        let lists_bottles = self.bottles.as_ref().is_some_and(|it| it.stems.len() == 1 && it.picks_entries());
        lists_bottles && self.layers.is_some() && root.elements().any(|it| it.kind() == Kind::Object)
    }
}
