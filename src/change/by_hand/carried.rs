//! The fields beside its puzzle that a pasted or duplicated level takes into a pack.

use serde_json::{Map, Value};

use crate::fields::mapping::set_like;
use crate::pack::{Entry, Sketch};

const STARS: &str = "stars";
/// Any level in the native form may have these.
const NATIVE: [&str; 4] = ["draft", STARS, "teaches", "meta"];

pub type Carried = Map<String, Value>;

pub fn is_native_label(key: &str) -> bool {
    NATIVE.contains(&key)
}

pub fn carried_by(sketch: &Sketch, entry: &Entry) -> Carried {
    let own = sketch.unread_keys().map(String::as_str).filter(|key| !sketch.bookkeeping.contains(key));
    let mut carried: Carried =
        own.chain(NATIVE).filter_map(|key| Some((key.into(), sketch.own.get(key)?.clone()))).collect();
    if !entry.stars.is_empty() {
        carried.insert(STARS.into(), entry.star_moves().into());
    }
    carried
}

/// Gives them to a level in the shape of `model`. Returns a caution for each that has no place there.
pub fn put(carried: &Carried, own: &mut Value, model: &Sketch) -> Vec<String> {
    let mut cautions = Vec::new();
    for (key, value) in carried {
        let is_native = model.is_native && is_native_label(key);
        match value.as_array() {
            Some(stars) if key == STARS && !is_native && stars.len() == model.stars.len() => {
                for (pointer, moves) in model.stars.iter().zip(stars) {
                    set_like(own, pointer, moves.clone());
                }
            }
            _ if is_native || model.unread_keys().any(|unread| unread == key) => own[key] = value.clone(),
            _ => cautions.push(format!("This pack's levels have no place for `{key}`, so it is left out.")),
        }
    }
    cautions
}
