//! Writes a solution in the notation of the one that a studio has stored.

use serde_json::Value;

use super::super::notation::{index_of, label};
use super::keys::Fields;
use crate::fields::mapping::Query;
use crate::values::elements;

/// The indexes of its two bottles.
type Pour = [usize; 2];

pub fn like(old: &Value, steps: &Value, fields: &Fields) -> Option<Value> {
    let pour = |step: &Value| {
        let (from, to) = step.as_str()?.split_once("->")?;
        Some([index_of(from)?.into(), index_of(to)?.into()])
    };
    let pours: Vec<Pour> = elements(steps).iter().map(pour).collect::<Option<_>>()?;
    match old {
        Value::String(text) => Some(text_like(text, &pours, fields).into()),
        Value::Array(old) if old.iter().all(Value::is_number) => {
            Some(pours.iter().flatten().map(|&bottle| number(bottle, fields)).collect())
        }
        Value::Array(old) => pours.iter().map(|&pour| step_like(old.first()?, pour, fields)).collect(),
        _ => None,
    }
}

fn number(bottle: usize, fields: &Fields) -> u64 {
    bottle as u64 + fields.first_bottle.0
}

fn text_like(model: &str, pours: &[Pour], fields: &Fields) -> String {
    let mut gaps: Vec<&str> = model.split(|c: char| c.is_ascii_digit()).collect();
    if gaps.len() < 3 {
        let labeled: Vec<String> =
            pours.iter().map(|&[from, to]| format!("{} -> {}", label(from), label(to))).collect();
        return labeled.join("; ");
    }
    let (opening, closing) = (gaps[0], gaps[gaps.len() - 1]);
    gaps = gaps[1..gaps.len() - 1].iter().copied().filter(|gap| !gap.is_empty()).collect();
    let arrow = gaps.first().copied().unwrap_or(">");
    let between = gaps.get(1).map_or_else(|| format!("{closing},{opening}"), |&gap| gap.into());
    let written: Vec<String> = pours
        .iter()
        .map(|&[from, to]| format!("{}{arrow}{}", number(from, fields), number(to, fields)))
        .collect();
    format!("{opening}{}{closing}", written.join(&between))
}

/// A step that says more than its two bottles, such as how much is poured, isn't followed.
fn step_like(model: &Value, [from, to]: Pour, fields: &Fields) -> Option<Value> {
    let end = |model: &Value, bottle: usize| match model.as_str() {
        Some(name) if name.trim().parse::<u64>().is_ok() => Value::from(number(bottle, fields).to_string()),
        Some(_) => label(bottle).into(),
        None => number(bottle, fields).into(),
    };
    match model {
        Value::String(text) => Some(text_like(text, &[[from, to]], fields).into()),
        Value::Array(ends) if ends.len() == 2 => Some(vec![end(&ends[0], from), end(&ends[1], to)].into()),
        Value::Object(members) if members.len() == 2 => {
            let mut step = model.clone();
            for (query, name, bottle) in [(&fields.move_from, "from", from), (&fields.move_to, "to", to)] {
                let old = step.pointer_mut(&pointer(model, query.as_ref(), name)?)?;
                *old = end(old, bottle);
            }
            Some(step)
        }
        _ => None,
    }
}

fn pointer(step: &Value, query: Option<&Query>, native: &str) -> Option<String> {
    match query {
        Some(query) => Some(query.path.query_located(step).first()?.location().to_json_pointer()),
        None => Some(format!("/{native}")),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_new_solution_is_written_like_the_old() {
        let keys = json!({"first_bottle": 1, "move_from": "$.src", "move_to": "$.dst"});
        let fields: Fields = serde_json::from_value(keys).unwrap();
        for (old, new) in [
            (json!("f10t2,f1t3"), json!("f1t3,f2t12")),
            (json!("(1 2)"), json!("(1 3),(2 12)")),
            (json!("A->B"), json!("A -> C; B -> L")),
            (json!([5, 6]), json!([1, 3, 2, 12])),
            (json!(["5>6"]), json!(["1>3", "2>12"])),
            (json!([["5", "6"]]), json!([["1", "3"], ["2", "12"]])),
            (json!([{"dst": 1, "src": 2}]), json!([{"dst": 3, "src": 1}, {"dst": 12, "src": 2}])),
            (json!([{"dst": 1, "src": 2, "amount": 1}]), Value::Null),
        ] {
            assert_eq!(like(&old, &json!(["A -> C", "B -> L"]), &fields).unwrap_or_default(), new);
        }
    }
}
