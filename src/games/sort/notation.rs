//! Bottle labels (A to Z, AA, AB) and moves (`A -> C`).

use serde_json::{Value, json};

use super::level::Pour;
use crate::doc::{Document, Kind, Node};
use crate::fields::{Field, Type};
use crate::rules::Refusal;

/// Longer arrows first, since some contain others.
const ARROWS: [&str; 12] = ["-->", "->", "=>", "–>", "—>", "→", "⟶", "⇒", "➔", "➜", ">", " to "];

pub fn label(index: usize) -> String {
    let mut text = String::new();
    push_label(&mut text, index);
    text
}

fn push_label(text: &mut String, index: usize) {
    if index >= 26 {
        push_label(text, index / 26 - 1);
    }
    text.push(char::from(b'A' + (index % 26) as u8));
}

pub fn write(pour: Pour) -> String {
    let mut text = String::with_capacity(8);
    push_label(&mut text, pour.from.into());
    text.push_str(" -> ");
    push_label(&mut text, pour.to.into());
    text
}

pub fn index_of(label: &str) -> Option<u8> {
    let number = label.trim().bytes().try_fold(0_u8, |number, letter| {
        let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase() - b'A' + 1)?;
        number.checked_mul(26)?.checked_add(digit)
    })?;
    number.checked_sub(1)
}

/// Reads `"A -> C"`, `["A", "C"]` or `{"from": "A", "to": "C"}`.
pub fn read(step: Node) -> Result<Pour, Refusal> {
    let ends = match step.kind() {
        Kind::List if step.size() == 3 => step.elements().next().zip(step.elements().nth(1)),
        _ => step.get("from").zip(step.get("to")),
    };
    // "AD" is a bottle too, so the two ends of a pour are never help.
    let is_end = |value: Node| ends.is_some_and(|(from, to)| value.is(from) || value.is(to));
    if let Some(help) = Refusal::help_beside_move(step, is_end) {
        return Err(help);
    }
    if ends.is_some_and(|(from, to)| from.as_whole().is_some() && to.as_whole().is_some()) {
        let reason = ": bottles are given by number, which may count from 0 or from 1 \
                      (set first_bottle under [pack.fields])";
        return Err(Refusal::illegal(reason.into()));
    }
    let labels = match step.as_text() {
        Some(text) => ARROWS.iter().find_map(|arrow| unnumbered(text).split_once(arrow)),
        None => ends.and_then(|(from, to)| from.as_text().zip(to.as_text())),
    };
    let pour = labels.and_then(|(from, to)| Some(Pour { from: index_of(from)?, to: index_of(to)? }));
    pour.ok_or_else(|| {
        Refusal::help_named_in(step).unwrap_or_else(|| Refusal::not_a_move(step, "\"A -> C\""))
    })
}

/// A line that is copied from `solve` starts with the move's number.
fn unnumbered(line: &str) -> &str {
    line.split_once(". ")
        .filter(|(number, _)| number.trim().parse::<u32>().is_ok())
        .map_or(line, |(_, step)| step)
}

/// An engine gives bottles by number, from 0.
pub fn usual(step: &Value) -> Option<Value> {
    let bottle =
        |key: &str| u8::try_from(step.as_object().filter(|it| it.len() == 2)?.get(key)?.as_u64()?).ok();
    let pour = match bottle("from").zip(bottle("to")) {
        Some((from, to)) => Pour { from, to },
        None if step.as_object().is_some_and(|members| members.len() > 2) => return None,
        None => read(Document::parse(&step.to_string()).ok()?.root()).ok()?,
    };
    Some(write(pour).into())
}

pub fn schema() -> Value {
    const ENDS: [Field; 2] = [
        Field::new("from", Type::Part, "The bottle that is poured from.").required(),
        Field::new("to", Type::Part, "The bottle that is poured into.").required(),
    ];
    let pair = json!({"type": "array", "items": Type::Part.schema(), "minItems": 2, "maxItems": 2});
    json!({"anyOf": [{"type": "string", "examples": ["A -> C"]}, pair, Type::Object(&ENDS).schema()]})
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Document;

    #[test]
    fn labels_go_on_past_z() {
        assert_eq!([0, 25, 26, 27, 52].map(label), ["A", "Z", "AA", "AB", "BA"]);
        assert!((0..200).all(|index| index_of(&label(index)) == Some(index as u8)));
    }

    #[test]
    fn a_move_is_read_however_it_is_typed() {
        let typed =
            r#"["A -> C", "a->c", "A → C", " A=>c ", "A to C", ["a", "C"], {"from": "A", "to": "C"}]"#;
        for step in Document::parse(typed).unwrap().root().elements() {
            assert_eq!(read(step), Ok(Pour { from: 0, to: 2 }));
        }
    }

    #[test]
    fn a_pour_made_with_help_is_help() {
        for (extra, is_help) in [
            (r#""booster": "undo""#, true),
            (r#""usedBoosters": ["x"]"#, true),
            (r#""via": "watch_ad""#, true),
            (r#""booster": "None", "ad": 0, "boosters": [], "undo": null"#, false),
            (r#""canUndo": true, "added": 2, "note": "then continue with the red one""#, false),
        ] {
            let step = format!(r#"{{"from": "AD", "to": "C", {extra}}}"#);
            let pour = read(Document::parse(&step).unwrap().root()).map_err(|refusal| refusal.is_help);
            assert_eq!(pour, if is_help { Err(true) } else { Ok(Pour { from: 29, to: 2 }) }, "{extra}");
        }
    }

    #[test]
    fn help_is_told_from_nonsense() {
        let steps =
            Document::parse(r#"["watch ad", {"booster": "undo"}, "A ->", "ZZZZ -> A", [0, 2], 7]"#).unwrap();
        let is_help: Vec<bool> =
            steps.root().elements().map(|step| read(step).unwrap_err().is_help).collect();
        assert_eq!(is_help, [true, true, false, false, false, false]);
    }
}
