//! Puts any change of the native form into the studio's own shape, where `carry` takes only small ones.

use serde_json::Value;

use super::Sketch;
use crate::config::PackSettings;
use crate::lineage::Lineage;
use crate::values::{elements, spoken};

impl Sketch {
    /// The ways to write the level in its own shape, likeliest first. Any may have lost a part of the change, so
    /// whoever writes one must read it back, and ask [`Sketch::lost_in`].
    pub fn rewritings(&self, native: &Value, lineage: &Lineage, settings: &PackSettings) -> Vec<Value> {
        if self.is_native {
            return Vec::from_iter(self.with_native_fields(native));
        }
        // The first field is the layout, and the others are mostly single values that `carry` can write.
        let mut simple = self.native.clone();
        for &key in &self.game.level_keys[1..] {
            let mut changed = simple.clone();
            changed[key] = native[key].clone();
            if !native[key].is_null() && self.carry_along(&changed, lineage).is_some() {
                simple = changed;
            }
        }
        let Some(own) = self.carry_along(&simple, lineage) else { return Vec::new() };
        let layout = self.game.layout();
        let [old_length, new_length] = [&self.native, native].map(|level| elements(&level[layout]).len());
        let sources = lineage.of(&self.layout_pointer(), old_length, new_length);
        let mapped =
            self.mapping(settings).and_then(|mapping| mapping.rewrite(&own, &self.native, native, &sources));
        let is_adopted = self.mapping(settings).is_none_or(|mapping| !mapping.has_layout_path());
        let adopted = self.game.shapes.give_back(&own, native, &sources).filter(|_| is_adopted);
        simple[layout] = native[layout].clone();
        let unchanged = (self.native[layout] == native[layout]).then(|| own.clone());
        [unchanged, mapped, adopted, self.carry_along(&simple, lineage)].into_iter().flatten().collect()
    }

    fn with_native_fields(&self, native: &Value) -> Option<Value> {
        let mut own = self.own.as_object()?.clone();
        own.retain(|key, _| self.native.get(key).is_none() || native.get(key).is_some());
        own.extend(native.as_object()?.clone());
        Some(own.into())
    }

    /// The first field of a changed native form that the level which was `read` back doesn't have so.
    pub fn lost_in(&self, read: &Sketch, native: &Value, settings: &PackSettings) -> Option<&'static str> {
        let (&layout, others) = self.game.level_keys.split_first()?;
        let is_lost =
            |key: &&str| native[key] != self.native[key] && gist(&native[key]) != gist(&read.native[key]);
        let as_read = |sketch: &Sketch, native| {
            let entry = sketch.entry(native, &Value::Null, settings);
            let meaning = entry.puzzle.map(|puzzle| (puzzle.fingerprint(), puzzle.stage(0).notes));
            (entry.portrait, meaning)
        };
        let is_layout_lost = || as_read(self, native) != as_read(read, &read.native);
        others.iter().copied().find(is_lost).or_else(|| is_layout_lost().then_some(layout))
    }
}

/// Equal for values that differ only in quotes, in the order of keys or of listed objects, or in how they are empty.
fn gist(value: &Value) -> String {
    let mut parts: Vec<String> = match value {
        Value::Null => Vec::new(),
        Value::Array(entries) => entries.iter().map(|entry| format!("[{}]", gist(entry))).collect(),
        Value::Object(members) => {
            members.iter().map(|(key, member)| format!("{key}:[{}]", gist(member))).collect()
        }
        Value::Number(number) => {
            return number
                .as_f64()
                .filter(|_| number.is_f64())
                .map_or_else(|| spoken(value), |it| it.to_string());
        }
        Value::String(text) => return text.clone(),
        Value::Bool(flag) => return u8::from(*flag).to_string(),
    };
    if value.is_object() || value[0].is_object() {
        parts.sort_unstable();
    }
    parts.concat()
}
