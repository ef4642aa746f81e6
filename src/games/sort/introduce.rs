//! Gives a sort level a mechanic, at random.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::edits::{another_bottle, colors};
use super::fields::{HIDDEN, LOCKED};
use super::notation::label;
use crate::fields::{Field, Materials, Scope};
use crate::rules::Random;
use crate::rules::tweak::Contrast;
use crate::values::elements;

/// The mechanic that needs hidden layers to do anything.
const UNCOVER: &str = "uncover";

pub fn with_mechanic(
    level: &Value,
    mechanic: &Field,
    strength: f64,
    random: &mut Random,
) -> Option<Contrast> {
    let (colors, bottles) = (colors(level), elements(&level["bottles"]).len());
    let some = 1 + (strength * bottles as f64 / 4.0) as usize;
    let materials = Materials {
        moves: colors.len() as u32 / 2,
        colors,
        parts: (0..bottles).map(|bottle| label(bottle).into()).collect(),
        most_entries: some,
    };
    let mut with = level.clone();
    match mechanic.name {
        name if name == HIDDEN.name => hide(&mut with, 0.5 + strength / 2.0, random),
        name if name == LOCKED.name => {
            // In an easy level, a further bottle would save no move.
            let is_empty = |bottle: &Value| elements(bottle.get("layers").unwrap_or(bottle)).is_empty();
            let spare =
                elements(&level["bottles"]).iter().rposition(is_empty).filter(|_| random.random_bool(0.5));
            let without =
                if spare.is_some() { level.clone() } else { another_bottle(level).applied_to(level) };
            with.clone_from(&without);
            set(&mut with["bottles"][spare.unwrap_or(bottles)], name, true.into());
            return Some(Contrast { with, without });
        }
        name if mechanic.scope == Scope::Part => {
            for &bottle in Vec::from_iter(0..bottles).sample(random, some).collect::<Vec<_>>() {
                set(&mut with["bottles"][bottle], name, mechanic.sample(&materials, random)?);
            }
        }
        name => {
            if name == UNCOVER {
                hide(&mut with, 0.5 + strength / 2.0, random);
            }
            return Contrast::by_field(&with, mechanic, &materials, random);
        }
    }
    Some(Contrast { with, without: level.clone() })
}

/// All but the top layer, of this share of the bottles.
fn hide(level: &mut Value, share: f64, random: &mut Random) {
    for bottle in level["bottles"].as_array_mut().into_iter().flatten() {
        let height =
            elements(bottle.get("layers").unwrap_or(bottle)).iter().filter(|it| !it.is_null()).count();
        if height > 1 && random.random_bool(share) {
            set(bottle, HIDDEN.name, (height - 1).into());
        }
    }
}

/// It puts the bottle in its long form.
fn set(bottle: &mut Value, field: &str, value: Value) {
    if !bottle.is_object() {
        *bottle = json!({"layers": bottle.take()});
    }
    bottle[field] = value;
}
