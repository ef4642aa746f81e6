//! Reads a level in the studio's own shape, to see whether it has the native form that was meant.

use serde_json::{Value, json};

use super::Sketch;
use crate::config::PackSettings;
use crate::doc::{Document, Node};
use crate::fields::Scope;
use crate::fields::mapping::{Above, Routes};
use crate::pack::mapping::Mapper;
use crate::sorting::Sorting;
use crate::values::{elements, text_of};

impl Sketch {
    /// A document with the level's native form, unless it is in that form already. `None` if it can't be put in it.
    pub(super) fn rebuilt<'a>(
        &self,
        level: Node<'a>,
        above: &Above,
        settings: &PackSettings,
    ) -> Option<Option<Document<'a>>> {
        if self.game.id.is_engine {
            return self.labels_of(level, above, settings).map(Some);
        }
        let Some(fields) = &settings.fields else { return self.game.shapes.adopt(level).ok() };
        let mapper = Mapper {
            fields,
            game: &self.game,
            mapping: &*fields.by_game[self.game_index],
            routes: &Routes::default(),
            above,
            entry: &mut self.blank_entry(settings),
            remarks: &mut settings.remarks(),
        };
        let (native, is_whole) = mapper.map(level);
        is_whole.ok().map(|()| Some(native))
    }

    pub(super) fn fields_of(&self, native: Node) -> Value {
        let field = |&key: &&'static str| Some((key, serde_json::to_value(native.get(key)?).ok()?));
        self.game.level_keys.iter().filter_map(field).collect()
    }

    /// The native form that the level would have if its file held `own` in its place.
    fn native_of(&self, own: &Value, settings: &PackSettings) -> Option<Value> {
        let text = json!({"level": own, "above": self.above}).to_string();
        let document = Document::parse(&text).ok()?.of_sheet(self.sheet);
        let (level, above) = document.root().get("level").zip(document.root().get("above"))?;
        let rebuilt = self.rebuilt(level, &Above::as_seen(above).ok()?, settings)?;
        Some(self.fields_of(rebuilt.as_ref().map_or(level, Document::root)))
    }

    /// The first field of a changed native form that `own` doesn't have so.
    pub(super) fn lost_in(
        &self,
        own: &Value,
        native: &Value,
        settings: &PackSettings,
    ) -> Option<&'static str> {
        let (&layout, others) = self.game.level_keys.split_first()?;
        let Some(read) = self.native_of(own, settings) else { return Some(layout) };
        let is_lost = |key: &&str| native[key] != self.native[key] && gist(&native[key]) != gist(&read[key]);
        let as_played = |native: &Value| {
            let entry = self.entry(native, &Value::Null, settings);
            (entry.portrait, entry.puzzle.map(|puzzle| (puzzle.fingerprint(), puzzle.stage(0).notes)))
        };
        let is_layout_lost = || {
            read != *native && as_played(&self.recolored_like(native, &read, settings)) != as_played(&read)
        };
        others.iter().copied().find(is_lost).or_else(|| is_layout_lost().then_some(layout))
    }

    /// A file may have one value for a cell with something on it, whatever its color. So one that has or had something
    /// on it takes the letter that it has in `read`, as long as the level stays the same puzzle.
    fn recolored_like(&self, native: &Value, read: &Value, settings: &PackSettings) -> Value {
        let (layout, mut recolored) = (self.game.layout(), native.clone());
        let fields = self.game.fields.iter().filter(|field| field.scope == Scope::Cell);
        for entry in fields
            .flat_map(|field| [native, &self.native].map(|level| elements(&level[field.name])))
            .flatten()
        {
            let [row, column] =
                ["row", "col"].map(|key| entry[key].as_u64().map_or(usize::MAX, |it| it as usize));
            let letter = text_of(&read[layout][row]).chars().nth(column);
            if let Some((Value::String(letters), letter)) = recolored[layout].get_mut(row).zip(letter) {
                *letters = letters
                    .chars()
                    .enumerate()
                    .map(|(at, own)| if at == column { letter } else { own })
                    .collect();
            }
        }
        let fingerprint = |native| self.read(native, settings).map(|puzzle| puzzle.fingerprint());
        if recolored != *native && fingerprint(&recolored) == fingerprint(native) {
            recolored
        } else {
            native.clone()
        }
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
                .map_or_else(|| text_of(value), |it| it.to_string());
        }
        Value::String(text) => return text.clone(),
        Value::Bool(flag) => return u8::from(*flag).to_string(),
    };
    if value.is_object() || value[0].is_object() {
        parts.order_by(Ord::cmp);
    }
    parts.concat()
}
