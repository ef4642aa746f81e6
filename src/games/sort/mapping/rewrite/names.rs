//! What a level calls its bottles, before a change and after it.

use serde_json::Value;

use super::super::super::notation::{index_of, label};
use super::super::keys::Fields;
use crate::fields::mapping::typed_like;
use crate::values::text_of;

pub struct Names<'a> {
    sources: &'a [Option<usize>],
    first: u64,
    /// Both are empty if bottles go by number.
    old_ids: Vec<Value>,
    new_ids: Vec<Option<Value>>,
}

impl<'a> Names<'a> {
    /// `listed` has the bottles as the file has them. Each keeps its ID, and a new one counts on from the highest.
    pub fn of(fields: &Fields, listed: &[Value], sources: &'a [Option<usize>]) -> Self {
        let id = |bottle| fields.bottle_id.as_ref()?.first(bottle).cloned();
        let old_ids: Vec<Value> = listed.iter().map_while(id).collect();
        let mut highest = old_ids.iter().filter_map(|id| text_of(id).parse::<u64>().ok()).max();
        let new_id = |source: &Option<usize>| {
            source.and_then(|source| old_ids.get(source).cloned()).or_else(|| {
                highest = highest?.checked_add(1);
                Some(typed_like(&old_ids[0], highest?.into()))
            })
        };
        let new_ids = sources.iter().map(new_id).collect();
        Names { sources, first: fields.first_bottle.0, old_ids, new_ids }
    }

    pub fn are_ids(&self) -> bool {
        !self.old_ids.is_empty()
    }

    /// That of the bottle which now has this index.
    pub fn at(&self, index: usize) -> Option<Value> {
        if self.are_ids() {
            self.new_ids.get(index)?.clone()
        } else {
            Some((index as u64 + self.first).into())
        }
    }

    /// The index that the bottle with this name had.
    pub fn old_index(&self, name: &Value) -> Option<usize> {
        let name = text_of(name);
        match name.trim().parse::<u64>() {
            _ if self.are_ids() => self.old_ids.iter().position(|id| text_of(id) == name),
            Ok(number) => number.checked_sub(self.first).map(|index| index as usize),
            Err(_) => index_of(&name).map(usize::from),
        }
    }

    /// What becomes of the `name` of the bottle that had this index. `None` if the bottle is gone.
    pub fn renamed(&self, name: &Value, old_index: usize) -> Option<Value> {
        let index = self.sources.iter().position(|&source| source == Some(old_index))?;
        if self.are_ids() || index == old_index { Some(name.clone()) } else { self.like(name, index) }
    }

    /// The name of the bottle which now has this index, as a letter or a number like the `model`.
    pub fn like(&self, model: &Value, index: usize) -> Option<Value> {
        match model.as_str().and_then(index_of) {
            Some(_) if !self.are_ids() => Some(label(index).into()),
            _ => Some(typed_like(model, self.at(index)?)),
        }
    }
}
