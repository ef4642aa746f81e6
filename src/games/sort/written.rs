//! A bottle of the native form, in either of its spellings, for those who write it in another shape.

use serde_json::Value;

use crate::values::{elements, text_of};

#[derive(PartialEq)]
pub struct Written<'a> {
    /// Bottom first.
    pub layers: Vec<&'a Value>,
    /// One for each layer.
    pub hidden: Vec<bool>,
    /// A bare list has no fields.
    whole: &'a Value,
}

impl<'a> Written<'a> {
    pub fn all(level: &'a Value) -> Vec<Written<'a>> {
        elements(&level["bottles"]).iter().map(Written::of).collect()
    }

    fn of(whole: &'a Value) -> Self {
        let slots = elements(whole.get("layers").unwrap_or(whole)).iter();
        let layers: Vec<&Value> =
            slots.filter(|color| !color.is_null() && !text_of(color).trim().is_empty()).collect();
        let is_hidden = |layer: usize| match whole["hidden"].as_u64() {
            Some(count) => (layer as u64) < count,
            None => elements(&whole["hidden"]).contains(&layer.into()),
        };
        Written { hidden: (0..layers.len()).map(is_hidden).collect(), layers, whole }
    }

    /// `null` if it has none.
    pub fn field(&self, key: &str) -> &'a Value {
        &self.whole[key]
    }

    /// Whether it has nothing but layers.
    pub fn is_plain(&self) -> bool {
        self.whole.is_array()
    }

    pub fn is_locked(&self) -> bool {
        *self.field("locked") == true || *self.field("locked") == 1
    }

    /// Those that are hidden from the bottom up.
    pub fn hidden_count(&self) -> usize {
        self.hidden.iter().take_while(|&&is_hidden| is_hidden).count()
    }
}

/// The other names that the bottles may have.
pub const ALIASES: [&str; 3] = ["tubes", "stacks", "level"];

/// The pointer to the bottles of a level in one of these shapes, or in the native one.
pub fn bottles_pointer(own: &Value) -> Option<String> {
    if own.is_array() {
        return Some(String::new());
    }
    ["bottles"].into_iter().chain(ALIASES).find(|key| own[key].is_array()).map(|key| format!("/{key}"))
}
