//! Maps the steps of a studio's recorded solution.

use super::super::notation::label;
use super::keys::Fields;
use crate::doc::{Builder, Kind, Node};
use crate::fields::LONGEST_PLAY;
use crate::fields::mapping::{Match, Usage};
use crate::rules::Refusal;

pub fn write_all(steps: &[Match], fields: &Fields, usage: &mut Usage, native: &mut Builder) {
    let numbers: Option<Vec<u64>> = steps.iter().map(|step| step.node.as_whole()).collect();
    match numbers {
        // Each two numbers of a flat list are a pour.
        Some(numbers) if numbers.len() % 2 == 0 => {
            for (pour, step) in numbers.chunks(2).zip(steps.iter().step_by(2)) {
                native.at(step.node).text(&numbered(pour, fields));
            }
        }
        _ => steps.iter().for_each(|&step| match step.node.as_text() {
            Some(text) => write_text(step.node, text, fields, native),
            None => write_pour(step, fields, usage, native),
        }),
    }
}

/// Writes the pours in a text such as `0>2`, `f0t2,f1t2`, `0,2 1,2` or `A->C; B->C`.
fn write_text(step: Node, text: &str, fields: &Fields, native: &mut Builder) {
    let most = LONGEST_PLAY as usize + 1;
    let digits = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<u64> = digits.take(2 * most).map(|digits| digits.parse().unwrap_or(u64::MAX)).collect();
    if Refusal::help_named_in(step).is_some() && !numbers.is_empty() || numbers.len() % 2 == 1 {
        native.copy(step);
    } else if numbers.is_empty() {
        let parts = text.split([',', ';', '\n']).filter(|part| !part.trim().is_empty());
        parts.take(most).for_each(|part| native.at(step).text(part));
    } else {
        numbers.chunks(2).for_each(|pour| native.at(step).text(&numbered(pour, fields)));
    }
}

fn numbered(pour: &[u64], fields: &Fields) -> String {
    format!("{} -> {}", label_of(pour[0], fields), label_of(pour[1], fields))
}

/// A number that is no bottle's stays a number, for the replay to refuse.
fn label_of(number: u64, fields: &Fields) -> String {
    match number.checked_sub(fields.first_bottle.0) {
        Some(index) if index < u8::MAX.into() => label(index as usize),
        _ => number.to_string(),
    }
}

/// Writes a pour that gives its bottles by number with labels instead. Any other step stays as it is.
fn write_pour(step: Match, fields: &Fields, usage: &mut Usage, native: &mut Builder) {
    let pair: Vec<Match> = step.children().take(3).collect();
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
    let name = |end: Match| match end.node.as_whole() {
        Some(number) => label_of(number, fields),
        None => end.node.as_name().unwrap_or_default().into_owned(),
    };
    native.at(step.node).text(&format!("{} -> {}", name(from), name(to)));
}
