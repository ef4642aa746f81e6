//! Writes a bottle's size, hidden layers and mechanics where the mapping reads them.

use serde_json::Value;

use super::super::super::notation::index_of;
use super::super::super::written::Written;
use super::super::keys::{Fields, Order};
use super::super::lookup::{Source, WholeOrParts};
use super::beside::Beside;
use super::names::Names;
use crate::fields::mapping::{Query, flag_like};
use crate::values::elements;

/// `own` has `slots` slots by now. Only what differs from the bottle that it `was` is written.
pub fn of_bottle(
    fields: &Fields,
    own: &mut Value,
    was: &Written,
    new: &Written,
    slots: usize,
    names: &Names,
) -> Option<()> {
    let changed = |key: &str| Some(new.field(key)).filter(|&value| value != was.field(key));
    for (key, source) in [("capacity", &fields.bottle_capacity), ("only", &fields.only)] {
        match (changed(key), source) {
            (Some(value), Some(source)) => put(source, own, value)?,
            (Some(value), None) => put_native(own, key, value.clone()),
            (None, _) => {}
        }
    }
    match &fields.locked {
        _ if was.is_locked() == new.is_locked() => {}
        Some(source) => put_flag(source, own, new.is_locked())?,
        None => put_native(own, "locked", flag_like(own.get("locked"), new.is_locked())),
    }
    hidden(fields, own, new, slots)?;
    if let Some((role, field)) = changed("role").zip(fields.role.as_ref()) {
        match field {
            WholeOrParts::Whole(source) => put(source, own, role)?,
            WholeOrParts::Parts(flags) => {
                flags.iter().try_for_each(|(name, flag)| put_flag(flag, own, role == name))?
            }
        }
    }
    if let Some((opens, field)) = changed("opens").zip(fields.opens.as_ref()) {
        match field {
            WholeOrParts::Whole(source) => {
                let mut opens = opens.clone();
                if let Some(labels) = opens.get_mut("bottles").filter(|_| names.are_ids()) {
                    *labels = named(labels, names)?;
                }
                put(source, own, &opens)?
            }
            WholeOrParts::Parts(parts) => {
                for (name, source) in parts.iter().filter(|(name, _)| opens[name] != was.field("opens")[name])
                {
                    let value =
                        if name == "bottles" { named(&opens[name], names)? } else { opens[name].clone() };
                    put(source, own, &value)?;
                }
            }
        }
    }
    Some(())
}

fn named(labels: &Value, names: &Names) -> Option<Value> {
    elements(labels).iter().map(|label| names.at(index_of(label.as_str()?)?.into())).collect()
}

fn hidden(fields: &Fields, own: &mut Value, new: &Written, slots: usize) -> Option<()> {
    let place = |layer: usize| if fields.order == Order::TopFirst { slots - 1 - layer } else { layer };
    let indexes: Value = (0..new.hidden.len()).filter(|&layer| new.hidden[layer]).map(place).collect();
    if let Some(source) = &fields.hidden_indexes {
        put(source, own, &indexes)
    } else if let Some(source) = &fields.hidden_count {
        put(source, own, &new.hidden_count().into())
    } else {
        if !fields.maps_hidden() {
            put_native(
                own,
                "hidden",
                if own["hidden"].is_array() { indexes } else { new.hidden_count().into() },
            );
        }
        Some(())
    }
}

/// A studio's bottle gets none of our keys that it doesn't have.
fn put_native(own: &mut Value, key: &str, value: Value) {
    if let Some(old) = own.get_mut(key) {
        *old = value;
    }
}

fn reversed<'s>(source: &'s Source, meant: &Value) -> Option<(&'s Query, Value)> {
    match source {
        Source::Path(query) => Some((query, meant.clone())),
        Source::Other(lookup) => lookup.reversed(meant),
    }
}

/// `null` unsets the field. One that is beside the bottles only follows them.
pub fn put(source: &Source, holder: &mut Value, meant: &Value) -> Option<()> {
    if Beside::of(source).is_some() {
        return Some(());
    }
    let (query, mut value) = reversed(source, meant)?;
    // A field that holds one number goes on holding one, and no list.
    let is_single =
        !query.picks_entries() && query.first(holder).is_some_and(|it| it.is_number() || it.is_string());
    if let Some([only]) = value.as_array().map(Vec::as_slice).filter(|_| is_single) {
        value = only.clone();
    }
    let is_blank = value.is_null() || value == 0 || value.as_array().is_some_and(Vec::is_empty);
    if let Some(pointer) = query.list_pointer(holder).filter(|_| query.picks_entries() && value.is_array()) {
        *holder.pointer_mut(&pointer)? = value;
        return Some(());
    }
    match query.first(holder) {
        None if is_blank => Some(()),
        Some(Value::Number(_)) if value.is_null() => query.put(holder, &0.into()),
        Some(Value::String(_)) if value.is_null() => query.put(holder, &"".into()),
        _ => query.put(holder, &value),
    }
}

fn put_flag(source: &Source, holder: &mut Value, is_set: bool) -> Option<()> {
    match reversed(source, &if is_set { true.into() } else { Value::Null })? {
        (query, Value::Bool(_) | Value::Null) => query.put_flag(holder, is_set),
        (query, code) => query.put(holder, &code),
    }
}
