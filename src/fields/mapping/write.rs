//! Follows a path to write where it reads.

use serde_json::Value;

use super::{Query, Segment};
use crate::values::elements;

/// A number in quotes stays in quotes, and a flag stays the number or the text that it was.
pub fn typed_like(old: &Value, new: Value) -> Value {
    let is_numeral = old.as_str().is_some_and(|text| text.trim().parse::<f64>().is_ok());
    match new {
        Value::Number(number) if is_numeral => number.to_string().into(),
        Value::Bool(is_set) if is_numeral || old.is_number() => typed_like(old, u8::from(is_set).into()),
        Value::Bool(is_set) if old.is_string() => is_set.to_string().into(),
        new => new,
    }
}

/// Replaces a value that the level has, and keeps its type.
pub fn set_like(own: &mut Value, pointer: &str, value: Value) {
    if let Some(old) = own.pointer_mut(pointer) {
        *old = typed_like(old, value);
    }
}

impl Query {
    /// The JSON pointer of each match. What lies outside the level can't be written.
    pub fn pointers(&self, holder: &Value) -> Vec<String> {
        if self.starts_at_file {
            return Vec::new();
        }
        self.path.query_located(holder).locations().map(|place| place.to_json_pointer()).collect()
    }

    pub fn first<'v>(&self, holder: &'v Value) -> Option<&'v Value> {
        holder.pointer(self.pointers(holder).first()?)
    }

    /// The pointer to the list whose entries it gives.
    pub fn list_pointer(&self, holder: &Value) -> Option<String> {
        self.whole_list_pointer(holder).filter(|_| !self.ends_in_filter())
    }

    /// The same, even where a filter picks only some of those.
    pub fn whole_list_pointer(&self, holder: &Value) -> Option<String> {
        let path = if self.picks_entries() { &self.stems.first()?.0 } else { &self.path };
        let found = path.query_located(holder).exactly_one().ok().filter(|_| !self.starts_at_file)?;
        Some(found.location().to_json_pointer())
    }

    pub fn list<'v>(&self, holder: &'v Value) -> Option<&'v Value> {
        holder.pointer(&self.list_pointer(holder)?)
    }

    pub fn list_mut<'v>(&self, holder: &'v mut Value) -> Option<&'v mut Value> {
        holder.pointer_mut(&self.list_pointer(holder)?)
    }

    /// The keys of a path that has nothing else.
    fn keys(&self) -> Option<Vec<String>> {
        let key = |segment| match segment {
            Segment::Keys(mut keys) if keys.len() == 1 => keys.pop(),
            _ => None,
        };
        self.segments().into_iter().map(key).collect::<Option<_>>().filter(|_| !self.starts_at_file)
    }

    /// Sets each match. With none, a path of plain keys is made.
    pub fn put(&self, holder: &mut Value, new: &Value) -> Option<()> {
        let pointers = self.pointers(holder);
        if pointers.is_empty() {
            let mut spot = holder;
            for key in self.keys()? {
                if !spot.is_object() && !spot.is_null() {
                    return None;
                }
                spot = &mut spot[key];
            }
            *spot = new.clone();
            return Some(());
        }
        for pointer in pointers {
            let old = holder.pointer_mut(&pointer)?;
            // A color that the studio keeps as three channels can't become a name.
            (!old.is_object() || new.is_object() || new.is_null()).then_some(())?;
            *old = typed_like(old, new.clone());
        }
        Some(())
    }

    /// The same in the form that the holder has now. `null` unsets it.
    pub fn put_or_unset(&self, holder: &mut Value, mut value: Value) -> Option<()> {
        // A field that holds one number goes on holding one, and no list.
        let is_single =
            !self.picks_entries() && self.first(holder).is_some_and(|it| it.is_number() || it.is_string());
        if let Some([only]) = value.as_array().map(Vec::as_slice).filter(|_| is_single) {
            value = only.clone();
        }
        let is_blank = value.is_null() || value == 0 || value.as_array().is_some_and(Vec::is_empty);
        match (self.first(holder), value) {
            (None, _) if is_blank => Some(()),
            (_, value @ (Value::Array(_) | Value::Null)) if self.picks_entries() => {
                self.list_or_new(holder).map(|list| *list = elements(&value).to_vec())
            }
            (Some(Value::Bool(_)), Value::Null) => self.put(holder, &false.into()),
            (Some(Value::Number(_)), Value::Null) => self.put(holder, &0.into()),
            (Some(Value::String(_)), Value::Null) => self.put(holder, &"".into()),
            (_, value) => self.put(holder, &value),
        }
    }

    /// The list whose entries it gives. A holder that lacks it gets one, if the way there is plain keys.
    pub fn list_or_new<'v>(&self, holder: &'v mut Value) -> Option<&'v mut Vec<Value>> {
        if self.list(holder).is_none_or(Value::is_null) {
            let list =
                Query::try_from(self.text.strip_suffix("[*]").unwrap_or(&self.text).to_owned()).ok()?;
            list.put(holder, &Value::Array(Vec::new()))?;
        }
        self.list_mut(holder)?.as_array_mut()
    }

    pub fn put_flag(&self, holder: &mut Value, is_set: bool) -> Option<()> {
        match self.first(holder) {
            None if !is_set => Some(()),
            _ => self.put(holder, &is_set.into()),
        }
    }

    /// Removes the member that its first key names.
    pub fn remove(&self, holder: &mut Value) -> Option<()> {
        holder.as_object_mut()?.shift_remove(self.keys()?.first()?);
        Some(())
    }
}
