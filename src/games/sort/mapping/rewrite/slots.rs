//! Writes a bottle's slots like those that the level has.

use serde_json::{Value, json};

use super::super::super::written::Written;
use super::super::color_name;
use super::super::keys::{Fields, Order};
use crate::doc::Document;
use crate::game::mapping::typed_like;
use crate::game::tweak::{elements, spoken};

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
        (text, Some(separator)) => {
            let text = text.as_str().map_or_else(|| text.to_string(), String::from);
            text.split(separator).filter(|name| !name.is_empty()).map(|name| name.trim().into()).collect()
        }
        _ => return None,
    })
}

pub fn put_in_bottle(fields: &Fields, bottle: &mut Value, slots: &[Value]) -> Option<()> {
    let list = bottle.pointer_mut(&pointer(fields, bottle)?)?;
    *list = match fields.layer_separator.as_ref().filter(|_| !list.is_array()) {
        Some(separator) => slots.iter().map(spoken).collect::<Vec<_>>().join(separator).into(),
        None => slots.into(),
    };
    Some(())
}

fn name_of(color: &Value) -> Option<String> {
    color_name(Document::parse(&color.to_string()).ok()?.root()).map(String::from)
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
            let color = fields.color.as_ref().map_or(Some(slot), |query| query.first(slot));
            match color.filter(|color| name_of(color).is_some_and(|name| !fields.marks_empty(&name))) {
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

    /// In the order of the file. Each keeps what nothing reads of the `old` slot in its place.
    pub fn slots(&self, bottle: &Written, capacity: Option<usize>, old: &[Value]) -> Option<Vec<Value>> {
        let padding = if self.is_padded { capacity.unwrap_or(self.most_slots) } else { 0 };
        let count = bottle.layers.len().max(padding);
        let slot = |place: usize| {
            let layer = if self.fields.order == Order::TopFirst { count - 1 - place } else { place };
            let mut slot = match bottle.layers.get(layer) {
                Some(color) => self.filled_slot(color, old.get(place))?,
                None => self.empty_slot(old.get(place))?,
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
        let mut slot = self.filled.first()?.1.clone();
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
