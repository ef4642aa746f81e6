//! Carries a change of the native form over to the studio's own shape.
//!
//! A value that was copied is replaced. One that only stands for something, as `#ff0000` does for a color with three
//! channels, is written the way that the level already writes the new value elsewhere. Whoever writes the result must
//! read it back.

use crate::sorting::Sorting;
use crate::values::text_of;
use std::ops::Range;

use serde_json::Value;

use super::Sketch;
use super::follow::OwnList;
use super::spots::Spot;
use crate::fields::mapping::typed_like;
use crate::lineage::{Lineage, escaped, is_rearranged};

impl Sketch {
    /// The level in its own shape once its native form is this, with the entries of its lists moved as they are there.
    /// `None` if a changed value came from no spot.
    pub(super) fn carry(&self, native: &Value, lineage: &Lineage) -> Option<Value> {
        let mut carrier =
            Carrier { sketch: self, lineage, own: self.own.clone(), parts: Vec::new(), orders: Vec::new() };
        for (key, new) in native.as_object()? {
            let old = self.native.get(key)?;
            carrier.value(&format!("/{}", escaped(key)), old, &typed_like(old, new.clone()))?;
        }
        carrier.finish()
    }
}

struct Carrier<'a> {
    sketch: &'a Sketch,
    lineage: &'a Lineage,
    own: Value,
    /// Changes to parts of texts. They wait for the end, since each shifts those after it.
    parts: Vec<(&'a str, Range<usize>, String)>,
    /// Lists with the old indexes of their new entries, inner ones first. They wait for the end too.
    orders: Vec<(OwnList, Vec<usize>)>,
}

impl<'a> Carrier<'a> {
    /// `at` is the native pointer to `old`.
    fn value(&mut self, at: &str, old: &Value, new: &Value) -> Option<()> {
        if old == new {
            return Some(());
        }
        let spot = self.sketch.spots.get(at);
        let spelled = spot.and_then(|spot| self.spelling_at(spot));
        match (old, new) {
            _ if spot.is_some_and(|spot| spot.is_copy) => self.put(spot?, new.clone()),
            (Value::Array(old), Value::Array(new)) => self.list(at, old, new),
            (Value::Object(old), Value::Object(new)) if old.len() == new.len() => old
                .iter()
                .try_for_each(|(key, old)| self.value(&format!("{at}/{}", escaped(key)), old, new.get(key)?)),
            (Value::String(old), Value::String(new))
                if spot.is_none() && old.chars().count() == new.chars().count() =>
            {
                let mut changed =
                    old.chars().zip(new.chars()).enumerate().filter(|(_, (old, new))| old != new);
                changed.try_for_each(|(index, (_, new))| {
                    self.respell(&format!("{at}/{index}"), &new.to_string().into())
                })
            }
            (Value::Array(_) | Value::Object(_), _) => None,
            (Value::Number(_), Value::Number(_)) if spelled.as_ref().map(text_of) == Some(text_of(old)) => {
                self.put(spot?, typed_like(&spelled?, new.clone()))
            }
            _ => self.respell(at, new),
        }
    }

    fn list(&mut self, at: &str, old: &[Value], new: &[Value]) -> Option<()> {
        if let Some(sources) = self.lineage.0.get(at).filter(|sources| is_rearranged(sources, old.len())) {
            if let Some(list) = self.sketch.movable_list(at, old) {
                let mut order = Vec::new();
                for (new, source) in new.iter().zip(sources) {
                    let index = source.or_else(|| old.iter().rposition(|entry| entry == new))?;
                    self.value(&format!("{at}/{index}"), &old[index], new)?;
                    order.push(index);
                }
                self.orders.push((list, order));
                return Some(());
            }
            // An object that is written over would keep the other fields of what was there before.
            let first = self.sketch.spots.get(&format!("{at}/0")).and_then(|spot| self.spelling_at(spot));
            if first.is_some_and(|first| first.is_object()) {
                return None;
            }
        }
        for (index, (old, new)) in old.iter().zip(new).enumerate() {
            self.value(&format!("{at}/{index}"), old, new)?;
        }
        new.get(old.len()..)?.iter().try_for_each(|added| self.append(at, old, added))
    }

    fn put(&mut self, spot: &'a Spot, value: Value) -> Option<()> {
        match &spot.part {
            Some(part) => self.parts.push((&spot.pointer, part.clone(), text_of(&value))),
            None => *self.own.pointer_mut(&spot.pointer)? = value,
        }
        Some(())
    }

    fn spelling_at(&self, spot: &Spot) -> Option<Value> {
        let value = self.sketch.own.pointer(&spot.pointer)?;
        match &spot.part {
            Some(part) => text_of(value).get(part.clone()).map(Value::from),
            None => Some(value.clone()),
        }
    }

    fn native_at(&self, at: &str) -> Option<Value> {
        let native = &self.sketch.native;
        native.pointer(at).cloned().or_else(|| {
            let (text, index) = at.rsplit_once('/')?;
            Some(native.pointer(text)?.as_str()?.chars().nth(index.parse().ok()?)?.to_string().into())
        })
    }

    /// Takes the commonest spelling of the new value in the same field. An object that is there only once may hold
    /// more than the value, such as its place.
    fn respell(&mut self, at: &str, new: &Value) -> Option<()> {
        let spots = &self.sketch.spots;
        let alike = spots
            .within(at.split('/').nth(1)?)
            .filter(|(other, _)| self.native_at(other).as_ref() == Some(new));
        let spellings: Vec<Value> = alike.filter_map(|(_, spot)| self.spelling_at(spot)).collect();
        let uses = |spelling: &Value| spellings.iter().filter(|&other| other == spelling).count();
        let spelling =
            spellings.iter().filter(|it| !it.is_object() || uses(it) > 1).max_by_key(|it| uses(it))?;
        self.put(spots.get(at).filter(|spot| !spot.pointer.is_empty())?, spelling.clone())
    }

    /// Repeats an entry that is like the added one, after the list's last.
    fn append(&mut self, at: &str, old: &[Value], added: &Value) -> Option<()> {
        let spot = |index: usize| self.sketch.spots.get(&format!("{at}/{index}"));
        let model = self.spelling_at(spot(old.iter().rposition(|entry| entry == added)?)?)?;
        let (list, _) = spot(old.len() - 1)?.pointer.rsplit_once('/')?;
        self.own.pointer_mut(list)?.as_array_mut()?.push(model);
        Some(())
    }

    fn finish(mut self) -> Option<Value> {
        self.parts.order_by_key(|(_, part, _)| std::cmp::Reverse(part.start));
        for (pointer, part, new) in self.parts {
            let value = self.own.pointer_mut(pointer)?;
            let old = text_of(value);
            let text = format!("{}{new}{}", old.get(..part.start)?, old.get(part.end..)?);
            *value = if value.is_number() { text.parse().ok()? } else { text.into() };
        }
        for (OwnList { pointer, stride, .. }, order) in self.orders {
            let list = self.own.pointer_mut(&pointer)?;
            let entries: Vec<&[Value]> = list.as_array()?.chunks(stride).collect();
            let moved: Option<Vec<&[Value]>> =
                order.iter().map(|&index| entries.get(index).copied()).collect();
            *list = moved?.concat().into();
        }
        Some(self.own)
    }
}
