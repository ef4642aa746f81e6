//! Writes a bottle's slots like those that the level has.

use serde_json::{Map, Value, json};

use super::super::super::written::Written;
use super::super::color_name;
use super::super::keys::{Fields, Order};
use super::Change;
use crate::doc::Document;
use crate::fields::mapping::typed_like;
use crate::lineage::{Sources, in_place, trace};
use crate::sorting::Sorting;
use crate::values::{elements, text_of};

/// The pointer to a bottle's list of slots, or to the text that holds them.
fn pointer(fields: &Fields, bottle: &Value) -> Option<String> {
    match &fields.layers {
        Some(query) => query.list_pointer(bottle),
        None if bottle["layers"].is_array() => Some("/layers".into()),
        None => (!bottle.is_object()).then(String::new),
    }
}

/// In the order of the file. An empty bottle may leave its list out.
pub fn of_bottle(fields: &Fields, bottle: &Value) -> Option<Vec<Value>> {
    let Some(pointer) = pointer(fields, bottle) else { return fields.layers.as_ref().map(|_| Vec::new()) };
    Some(match (bottle.pointer(&pointer)?, &fields.layer_separator) {
        (list @ (Value::Array(_) | Value::Null), _) => elements(list).to_vec(),
        (text, Some(separator)) => text_of(text)
            .split(separator)
            .filter(|name| !name.is_empty())
            .map(|name| name.trim().into())
            .collect(),
        _ => return None,
    })
}

pub fn put_in_bottle(fields: &Fields, bottle: &mut Value, slots: &[Value]) -> Option<()> {
    let list = bottle.pointer_mut(&pointer(fields, bottle)?)?;
    *list = match fields.layer_separator.as_ref().filter(|_| !list.is_array()) {
        Some(separator) => slots.iter().map(text_of).collect::<Vec<_>>().join(separator).into(),
        None => slots.into(),
    };
    Some(())
}

fn name_of(color: &Value) -> Option<String> {
    color_name(Document::parse(&color.to_string()).ok()?.root()).map(String::from)
}

/// As it is written. `None` for an empty slot.
fn color_of<'v>(fields: &Fields, slot: &'v Value) -> Option<&'v Value> {
    let color = fields.color.as_ref().map_or(Some(slot), |query| query.first(slot));
    color.filter(|color| name_of(color).is_some_and(|name| !fields.marks_empty(&name)))
}

/// Which layer each was. With as many as before, they have only been recolored.
fn layer_sources(was: &Written, new: &Written) -> Sources {
    let layers = |bottle: &Written| -> Vec<Value> {
        bottle.layers.iter().zip(&bottle.hidden).map(|(color, is_hidden)| json!([color, is_hidden])).collect()
    };
    match was.layers.len() {
        count if count == new.layers.len() => in_place(count, count),
        _ => trace(&layers(was), &layers(new), &[]),
    }
}

/// How a level writes its slots.
pub struct Style<'a> {
    pub fields: &'a Fields,
    /// Each filled slot's color as it is written, with the slot.
    pub filled: Vec<(&'a Value, &'a Value)>,
    pub empty: Option<&'a Value>,
    /// Whether a bottle lists its empty slots too.
    pub is_padded: bool,
    /// The size of a bottle where the level states none.
    pub most_slots: usize,
    pub least_height: u64,
}

impl<'a> Style<'a> {
    /// `bottles` has the slots of each.
    pub fn of(fields: &'a Fields, bottles: &'a [Vec<Value>]) -> Self {
        let (mut filled, mut empty) = (Vec::new(), None);
        for slot in bottles.iter().flatten() {
            match color_of(fields, slot) {
                Some(color) => filled.push((color, slot)),
                None => empty = Some(slot),
            }
        }
        let height = |slot| fields.height.as_ref()?.first(slot)?.as_u64();
        Style {
            fields,
            filled,
            empty,
            is_padded: empty.is_some() || fields.capacity_from_slots,
            most_slots: bottles.iter().map(Vec::len).max().unwrap_or(0),
            least_height: bottles.iter().flatten().filter_map(height).min().unwrap_or(0),
        }
    }

    /// For each new bottle, the old slot that each of its own is, from the bottom. `given` has those of the old ones.
    pub fn inherited(&self, given: &'a [Vec<Value>], change: &Change) -> Vec<Vec<Option<&'a Value>>> {
        let (mut bottles, mut taken_out) = (Vec::new(), Vec::new());
        for (bottle, source) in change.new.bottles.iter().zip(change.sources) {
            let old = source.and_then(|it| given.get(it).zip(change.old.bottles.get(it)));
            let Some((old, was)) = old else {
                bottles.push(vec![None; bottle.layers.len()]);
                continue;
            };
            let mut old: Vec<Option<&Value>> = self.bottom_first(old).into_iter().map(Some).collect();
            let filled: Vec<usize> = (0..old.len())
                .filter(|&at| old[at].is_some_and(|it| color_of(self.fields, it).is_some()))
                .collect();
            let take = |layer: Option<usize>| old[*filled.get(layer?)?].take();
            let mut slots: Vec<_> = layer_sources(was, bottle).into_iter().map(take).collect();
            let mut rest = old.into_iter().flatten();
            if self.is_padded {
                slots.iter_mut().filter(|slot| slot.is_none()).for_each(|slot| *slot = rest.next());
                slots.extend(rest.map(Some));
            } else {
                taken_out.extend(rest);
            }
            bottles.push(slots);
        }
        // A layer that has left one bottle and come into another is the same one.
        for (slots, bottle) in bottles.iter_mut().zip(&change.new.bottles) {
            for (slot, color) in slots.iter_mut().zip(&bottle.layers).filter(|(slot, _)| slot.is_none()) {
                let is_it = |old: &&Value| color_of(self.fields, old).and_then(name_of) == name_of(color);
                *slot = taken_out.iter().position(is_it).map(|at| taken_out.remove(at));
            }
        }
        bottles
    }

    fn bottom_first(&self, slots: &'a [Value]) -> Vec<&'a Value> {
        let mut slots: Vec<&Value> = slots.iter().collect();
        if let Some(query) = &self.fields.height {
            slots.order_by_key(|slot| query.first(slot).and_then(Value::as_u64).unwrap_or(u64::MAX));
        }
        if self.fields.order == Order::TopFirst {
            slots.reverse();
        }
        slots
    }

    /// In the order of the file. Each keeps what nothing reads of the `old` slot that it is.
    pub fn slots(
        &self,
        bottle: &Written,
        capacity: Option<usize>,
        old: &[Option<&Value>],
    ) -> Option<Vec<Value>> {
        let padding = if self.is_padded { capacity.unwrap_or(self.most_slots) } else { 0 };
        let count = bottle.layers.len().max(padding);
        let slot = |place: usize| {
            let layer = if self.fields.order == Order::TopFirst { count - 1 - place } else { place };
            let old = old.get(layer).copied().flatten();
            let mut slot = match bottle.layers.get(layer) {
                Some(color) => self.filled_slot(color, old)?,
                None => self.empty_slot(old)?,
            };
            if let Some(query) = &self.fields.hidden {
                query.put_flag(&mut slot, bottle.hidden.get(layer) == Some(&true))?;
            }
            if let Some(query) = self.fields.height.as_ref().filter(|_| slot.is_object()) {
                query.put(&mut slot, &(self.least_height + place as u64).into())?;
            }
            Some(slot)
        };
        (0..count).map(slot).collect()
    }

    fn filled_slot(&self, color: &Value, old: Option<&Value>) -> Option<Value> {
        let color = self.spelled(color)?;
        let Some(query) = &self.fields.color else { return Some(color) };
        // A new one takes after the plainest, so that it gets no field which only some have.
        let plainest =
            || self.filled.iter().map(|&(_, slot)| slot).min_by_key(|it| it.as_object().map(Map::len));
        let mut slot = old.filter(|old| color_of(self.fields, old).is_some()).or_else(plainest)?.clone();
        if let (Some(slot), Some(Value::Object(old))) = (slot.as_object_mut(), old) {
            slot.extend(old.clone().into_iter().filter(|(_, value)| !value.is_null()));
        }
        query.put(&mut slot, &color).map(|()| slot)
    }

    fn empty_slot(&self, old: Option<&Value>) -> Option<Value> {
        let marker = || {
            self.fields.empty.first().map(|it| serde_json::from_str(&it.0).unwrap_or(it.0.as_str().into()))
        };
        let Some(query) = &self.fields.color else { return self.empty.cloned().or_else(marker) };
        let model = self.empty.filter(|it| !it.is_object() || old.is_none_or(|old| !old.is_object()));
        let mut slot = model.or(old).or(self.filled.first().map(|&(_, slot)| slot))?.clone();
        match self.empty.map_or_else(marker, |empty| query.first(empty).cloned()) {
            _ if !slot.is_object() => {}
            Some(marker) => query.put(&mut slot, &marker)?,
            None => query.remove(&mut slot)?,
        }
        Some(slot)
    }

    /// As the level has it, or else like its other colors.
    fn spelled(&self, color: &Value) -> Option<Value> {
        let name = name_of(color)?;
        if let Some((known, _)) = self.filled.iter().find(|(known, _)| name_of(known).as_ref() == Some(&name))
        {
            return Some((*known).clone());
        }
        match self.filled.first().map(|&(model, _)| model) {
            Some(model) if model.is_object() => channels_like(model, &name),
            // A game that numbers its colors can't read a name.
            Some(Value::Number(_)) => name.parse::<i64>().ok().map(Value::from),
            Some(model) => Some(typed_like(model, color.clone())),
            None => Some(color.clone()),
        }
    }
}

/// `#rrggbb` as an engine saves it.
fn channels_like(model: &Value, hex: &str) -> Option<Value> {
    let [_, red, green, blue] = u32::from_str_radix(hex.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    let is_in_bytes = model.as_object()?.values().any(|channel| channel.as_f64() > Some(1.0));
    let mut color = model.clone();
    for (key, level) in [("r", red), ("g", green), ("b", blue)] {
        color[key] =
            if is_in_bytes { json!(level) } else { json!((f64::from(level) / 0.255).round() / 1000.0) };
    }
    Some(color)
}
