//! The small changes to a level that a game offers, so that it can be mended or varied.

use super::Random;
use crate::fields::{Field, Materials};
use crate::lineage::escaped;
use crate::values::{elements, text_of};
use serde_json::Value;

/// What the plainest change costs. Searches take the cheapest changes first.
pub const PLAIN_COST: u32 = 10;

/// A change to a level's native form.
#[derive(Clone)]
pub struct Tweak {
    /// In a designer's words.
    pub what: String,
    /// The plainest change costs 10. The cheapest are tried first.
    pub cost: u32,
    /// Above 0 if it looks as if it would ease the level, and below if the reverse. It only orders the search.
    pub easing: i32,
    /// Whether it is offered beside cheaper changes, if it makes a lost level winnable.
    pub is_way_out: bool,
    /// Each a JSON pointer and its new value. One to a member that isn't there adds it.
    pub sets: Vec<(String, Value)>,
}

impl Tweak {
    /// One that changes a single value.
    pub fn set(what: String, cost: u32, pointer: impl Into<String>, value: impl Into<Value>) -> Tweak {
        Tweak::sets(what, cost, vec![(pointer.into(), value.into())])
    }

    /// One that changes several.
    pub fn sets(what: String, cost: u32, sets: Vec<(String, Value)>) -> Tweak {
        Tweak { what, cost, easing: 0, is_way_out: false, sets }
    }

    /// `fields` is an object of those that change.
    pub fn of_fields(what: String, fields: Value) -> Tweak {
        let fields = fields.as_object().into_iter().flatten();
        let sets = fields.map(|(name, value)| (format!("/{}", escaped(name)), value.clone()));
        Tweak::sets(what, PLAIN_COST, sets.collect())
    }

    pub(crate) fn applied_to(&self, level: &Value) -> Value {
        let mut level = level.clone();
        for (pointer, value) in &self.sets {
            match level.pointer_mut(pointer) {
                Some(old) => *old = value.clone(),
                None => level[&pointer[1..]] = value.clone(),
            }
        }
        level
    }
}

/// Each small change to a number that a field declares an allowance.
pub fn of_allowances(fields: &[Field], level: &Value) -> Vec<Tweak> {
    const STEPS: [i32; 8] = [1, 2, 3, 5, 8, -1, -2, -3];
    let mut numbers = Vec::new();
    for field in fields.iter().filter(|field| field.is_in_level()) {
        numbers.extend(field.is_allowance.then(|| (field.name.to_owned(), format!("/{}", field.name))));
        for member in field.kind.members().iter().filter(|member| member.is_allowance) {
            numbers.extend((0..elements(&level[field.name]).len()).map(|index| {
                let name = format!("the {} of entry {} in {}", member.name, index + 1, field.name);
                (name, format!("/{}/{index}/{}", field.name, member.name))
            }));
        }
    }
    let mut tweaks = Vec::new();
    for (name, pointer) in numbers {
        let Some(old) = level.pointer(&pointer).and_then(|number| text_of(number).trim().parse::<i32>().ok())
        else {
            continue;
        };
        for step in STEPS {
            let (new, cost) = (old.saturating_add(step), PLAIN_COST - 1 + step.unsigned_abs());
            let what = format!("change {name} from {old} to {new}");
            tweaks.push(Tweak { easing: step, ..Tweak::set(what, cost, &pointer, new) });
        }
    }
    tweaks
}

/// A level with a mechanic, and the same level without it.
pub struct Contrast {
    /// Its fields.
    pub with: Value,
    /// Its fields.
    pub without: Value,
}

impl Contrast {
    /// For a mechanic that is one more field of the level.
    pub(crate) fn by_field(
        level: &Value,
        field: &Field,
        materials: &Materials,
        random: &mut Random,
    ) -> Option<Contrast> {
        let mut with = level.clone();
        with[field.name] = field.sample(materials, random)?;
        Some(Contrast { with, without: level.clone() })
    }
}
