//! Maps the steps of a studio's recorded solution.

use super::super::notation::label;
use super::keys::Fields;
use crate::doc::{Builder, Kind};
use crate::game::mapping::{Scope, Usage};
use crate::game::replay::Refusal;

/// Writes a pour that gives its bottles by number with labels instead. Any other step stays as it is.
pub fn write_pour(step: Scope, fields: &Fields, usage: &mut Usage, native: &mut Builder) {
    let pair: Vec<Scope> = step.children().take(3).collect();
    let mut end = |key, query: Option<&_>, name, at: usize| match query {
        Some(_) => usage.all(step, key, query).first().copied(),
        None if step.node.kind() == Kind::List && pair.len() == 2 => Some(pair[at]),
        None => step.get(name),
    };
    let ends = [
        end("move_from", fields.move_from.as_ref(), "from", 0),
        end("move_to", fields.move_to.as_ref(), "to", 1),
    ];
    let [Some(from), Some(to)] = ends else { return native.copy(step.node) };
    if Refusal::help_beside_move(step.node, |value| value.is(from.node) || value.is(to.node)).is_some() {
        return native.copy(step.node);
    }
    let name =
        |end: Scope| match end.node.as_whole().and_then(|number| number.checked_sub(fields.first_bottle.0)) {
            Some(index) if index < u8::MAX.into() => label(index as usize),
            _ => end.node.as_name().unwrap_or_default().into_owned(),
        };
    native.at(step.node).text(&format!("{} -> {}", name(from), name(to)));
}
