//! Writes a bottle's size, hidden layers and mechanics where the mapping reads them.

use serde_json::Value;

use super::super::super::notation::index_of;
use super::super::super::written::Written;
use super::super::keys::{Fields, Order};
use super::names::Names;
use crate::fields::mapping::typed_like;

/// `own` has `slots` slots by now. Only what differs from the bottle that it `was` is written.
pub fn of_bottle(
    fields: &Fields,
    own: &mut Value,
    was: &Written,
    new: &Written,
    slots: usize,
    names: &Names,
) -> Option<()> {
    if was.field("capacity") != new.field("capacity") {
        match fields.sources.get("bottle_capacity") {
            Some(source) => source.put(own, new.field("capacity"))?,
            None => put_native(own, "capacity", new.field("capacity").clone()),
        }
    }
    match fields.sources.get("locked") {
        _ if was.is_locked() == new.is_locked() => {}
        Some(source) => source.put_flag(own, new.is_locked())?,
        None => put_native(own, "locked", typed_like(&own["locked"], new.is_locked().into())),
    }
    hidden(fields, own, new, slots)?;

    for (field, source) in fields.sources.in_part().filter(|(field, _)| field.is_mechanic) {
        // A field that is read whole has our form, and so our labels unless the bottles have IDs.
        let name = |label: &Value| match source.members.is_empty() && !names.are_ids() {
            true => Some(label.clone()),
            false => names.at(index_of(label.as_str()?)?.into()),
        };
        source.put_changed(field.kind, own, was.field(field.name), new.field(field.name), &name)?;
    }
    Some(())
}

fn hidden(fields: &Fields, own: &mut Value, new: &Written, slots: usize) -> Option<()> {
    let place = |layer: usize| if fields.order == Order::TopFirst { slots - 1 - layer } else { layer };
    let indexes: Value = (0..new.hidden.len()).filter(|&layer| new.hidden[layer]).map(place).collect();
    if let Some(source) = fields.sources.get("hidden_indexes") {
        source.put(own, &indexes)
    } else if let Some(source) = fields.sources.get("hidden_count") {
        source.put(own, &new.hidden_count().into())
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
