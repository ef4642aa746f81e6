//! Rewrites a studio's own sort level in the native form.

mod bottles;
mod gather;
mod given;
mod grid;
mod keys;

mod pours;
mod respell;
mod rewrite;
mod slots;
mod text;

pub use grid::is_void;
pub use keys::{Fields, OF_A_BOTTLE};
pub use slots::color_name;

use serde_json::Value;

use crate::doc::{Builder, Kind, Node};
use crate::fields::mapping::{Mapping, Match, Owner, Routes, Segment, Sources, Usage};
use crate::finding::Problem;
use keys::{Count, Order};

impl Mapping for Fields {
    fn sources(&self) -> &Sources {
        &self.sources
    }

    fn fields_written(&self, _: Node) -> Vec<&'static str> {
        [vec!["bottles"], self.measured()].concat()
    }

    fn measured(&self) -> Vec<&'static str> {
        Vec::from_iter(
            (self.capacity_from_slots && self.sources.get("capacity").is_none()).then_some("capacity"),
        )
    }

    fn has_layout_path(&self) -> bool {
        self.bottles.is_some() || self.pieces.is_some()
    }

    fn write(
        &self,
        level: Match,
        adopted: Match,
        usage: &mut Usage,
        native: &mut Builder,
    ) -> Result<(), Problem> {
        if !self.has_layout_path() && adopted.get("bottles").is_none() {
            return Ok(());
        }
        let (given, numbering) = gather::gather(level, adopted, self, usage)?;
        slots::expect_a_color(&given, self)?;
        let least_height = slots::least_height(&given, self);
        let mut bottles = Vec::new();
        for (index, bottle) in given.iter().enumerate() {
            let mut owner = Owner { level, own: bottle.own, index, parts: Some(&numbering), usage };
            let read = bottles::read(bottle, least_height, &mut owner, self);
            bottles.push(read.map_err(|problem| super::read::in_bottle(problem, index))?);
        }
        for flag in usage.all(level, "all_hidden", self.all_hidden.as_ref()) {
            if flag.node.kind() != Kind::Null && flag.node.flag("all_hidden")? {
                bottles.iter_mut().for_each(bottles::Bottle::hide_all_but_top);
            }
        }

        let first = given.first().map_or(level.node, |bottle| bottle.origin);
        let most_slots = bottles.iter().map(|bottle| bottle.slots).max().unwrap_or(0);
        let has_capacity = self.sources.get("capacity").is_some();
        if self.capacity_from_slots && !has_capacity {
            native.at(first).key("capacity").number(most_slots);
        }
        let is_unlike =
            |slots: usize| self.capacity_from_slots && slots > 0 && (has_capacity || slots != most_slots);
        native.at(first).key("bottles").list(|native| {
            bottles.iter().for_each(|bottle| bottle.write(native, is_unlike(bottle.slots)));
        });
        self.sources.write_level(&mut Owner::of_level(level, Some(&numbering), usage), native)
    }

    fn write_steps(&self, steps: &[Match], usage: &mut Usage, native: &mut Builder) {
        pours::write_all(steps, self, usage, native);
    }

    fn respell_steps(&self, old: &Value, steps: &Value) -> Option<Value> {
        respell::like(old, steps, self)
    }

    fn rewrite(&self, own: &Value, old: &Value, new: &Value, sources: &[Option<usize>]) -> Option<Value> {
        rewrite::level(self, own, old, new, sources)
    }

    fn add_routes(&self, routes: &mut Routes) {
        routes.add(&[], self.all_hidden.as_ref());
        for (_, count) in self.counts() {
            routes.add(&[], count.path());
        }
        let mut bottles = Vec::new();
        for query in self.bottle_paths() {
            let mut bottle = routes.follow(&[], Some(query), "");
            if self.bottle_separator.is_some() {
                routes.end_at(bottle.clone(), true);
            }
            if !query.picks_entries() {
                bottle.push(Segment::Entry);
            }
            bottles.push(bottle);
        }
        if !self.has_layout_path() {
            bottles.push([routes.follow(&[], None, "bottles"), vec![Segment::Entry]].concat());
        }
        self.sources.add_routes(&bottles, routes);
        let mut slots = Vec::new();
        for bottle in &bottles {
            routes.add(bottle, self.bottle_id.as_ref());
            for (name, is_native) in [
                ("capacity", true),
                ("hidden", !self.maps_hidden()),
                ("locked", self.sources.get("locked").is_none()),
            ] {
                if is_native {
                    routes.add_whole(bottle, None, name);
                }
            }
            slots.push(routes.follow(bottle, self.layers.as_ref(), "layers"));
            if self.layers.is_none() {
                slots.push([&bottle[..], &[Segment::Entry]].concat());
            }
        }
        if self.pieces.is_some() {
            slots.push(routes.follow(&[], self.pieces.as_ref(), ""));
        }
        for slot in slots {
            for query in [&self.color, &self.hidden, &self.amount, &self.height, &self.piece_bottle] {
                routes.add(&slot, query.as_ref());
            }
            routes.end_at(slot, self.color.is_none());
        }
    }

    fn spelled(&self) -> Vec<(&'static str, String)> {
        let paths = [
            ("pieces", &self.pieces),
            ("all_hidden", &self.all_hidden),
            ("layers", &self.layers),
            ("bottle_id", &self.bottle_id),
            ("color", &self.color),
            ("hidden", &self.hidden),
            ("amount", &self.amount),
            ("height", &self.height),
            ("piece_bottle", &self.piece_bottle),
        ];
        let mut keys: Vec<_> =
            paths.into_iter().filter_map(|(key, query)| Some((key, query.as_ref()?.text.clone()))).collect();
        keys.extend(self.bottle_paths().iter().map(|query| ("bottles", query.text.clone())));
        keys.extend(self.counts().map(|(key, count)| match count {
            Count::Path(query) => (key, query.text.clone()),
            Count::Other(number) => (key, number.to_string()),
        }));
        keys.extend(self.sources.spelled());
        keys.extend(self.empty.iter().map(|marker| ("empty", marker.0.clone())));
        keys.extend(self.layer_separator.clone().map(|separator| ("layer_separator", separator)));
        keys.extend(self.bottle_separator.clone().map(|separator| ("bottle_separator", separator)));
        if self.order == Order::TopFirst {
            keys.push(("order", "top-first".into()));
        }
        if self.columns {
            keys.push(("columns", "true".into()));
        }
        if self.capacity_from_slots {
            keys.push(("capacity_from_slots", "true".into()));
        }
        keys
    }

    fn is_one_level(&self, root: Node) -> bool {
        let lists_bottles = self.bottle_paths().iter().any(|it| it.stems.len() == 1 && it.picks_entries());
        lists_bottles && self.layers.is_some() && root.elements().any(|it| it.kind() == Kind::Object)
    }
}
