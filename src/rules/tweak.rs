//! The small changes to a level that a game offers, so that it can be mended or varied.

use serde_json::Value;

/// What the plainest change costs. Searches take the cheapest changes first.
pub const PLAIN_COST: u32 = 10;

/// A change to a level's native form.
#[derive(Clone)]
pub struct Tweak {
    /// In a designer's words.
    pub what: String,
    pub cost: u32,
    /// Above 0 if it looks as if it would ease the level, and below if the reverse. It only orders the search.
    pub easing: i32,
    /// Each a JSON pointer and its new value. One to a member that isn't there adds it.
    pub sets: Vec<(String, Value)>,
}

impl Tweak {
    pub fn set(what: String, cost: u32, pointer: impl Into<String>, value: impl Into<Value>) -> Tweak {
        Tweak { what, cost, easing: 0, sets: vec![(pointer.into(), value.into())] }
    }

    pub fn applied_to(&self, level: &Value) -> Value {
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
