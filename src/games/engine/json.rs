//! What can be told of a state or a move from its JSON alone.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::search::parts::{Parts, Place, hash_of, joined};
use crate::words::clip;

/// A BLAKE3 hash of equal JSON, whatever its spaces and the order of its keys.
pub type Key = [u64; 4];

/// A double tells apart all numbers with fewer digits.
const INEXACT_DIGITS: usize = 16;

pub fn parsed(raw: &RawValue) -> Value {
    // It was read once before it was kept.
    serde_json::from_str(raw.get()).unwrap_or_default()
}

pub fn key_of(value: &Value) -> Key {
    let mut bytes = Vec::with_capacity(256);
    spell(value, &mut bytes);
    digest(&bytes)
}

/// JSON with a very long number counts as it is spelled. At worst that splits one position in two, where rounding
/// could join two in one.
pub fn key_of_raw(raw: &RawValue) -> Result<Key, serde_json::Error> {
    let value = serde_json::from_str(raw.get())?;
    let mut numbers = raw.get().as_bytes().split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    let may_be_rounded = numbers.any(|number| number.len() >= INEXACT_DIGITS) && has_double(&value);
    Ok(if may_be_rounded { digest(raw.get().as_bytes()) } else { key_of(&value) })
}

fn has_double(value: &Value) -> bool {
    match value {
        Value::Array(entries) => entries.iter().any(has_double),
        Value::Object(members) => members.values().any(has_double),
        _ => value.is_f64(),
    }
}

fn digest(bytes: &[u8]) -> Key {
    let hash = blake3::hash(bytes);
    let (words, _) = hash.as_bytes().as_chunks();
    std::array::from_fn(|index| u64::from_le_bytes(words[index]))
}

/// Equal for `2` and `2.0`.
fn whole(value: &Value) -> Option<i64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
    value.as_i64().or_else(|| value.as_f64().filter(is_whole).map(|number| number as i64))
}

fn spell(value: &Value, bytes: &mut Vec<u8>) {
    let text = |text: &str, bytes: &mut Vec<u8>| {
        bytes.push(b'"');
        bytes.extend((text.len() as u32).to_le_bytes());
        bytes.extend(text.as_bytes());
    };
    match value {
        Value::String(own) => text(own, bytes),
        Value::Array(entries) => {
            bytes.push(b'[');
            entries.iter().for_each(|entry| spell(entry, bytes));
            bytes.push(b']');
        }
        Value::Object(members) => {
            let mut members = Vec::from_iter(members);
            members.sort_unstable_by_key(|&(name, _)| name);
            bytes.push(b'{');
            for (name, member) in members {
                text(name, bytes);
                spell(member, bytes);
            }
            bytes.push(b'}');
        }
        _ => match whole(value) {
            Some(small @ 0..128) => bytes.push(128 + small as u8),
            Some(number) => bytes.extend([b'#'].into_iter().chain(number.to_le_bytes())),
            None => bytes.extend(format!("{value};").as_bytes()),
        },
    }
}

/// Returns a hash of the whole value. A text counts as a list of its characters, since it is often a row of cells.
pub fn describe(value: &Value, place: Place, parts: &mut Parts) -> u64 {
    let single = match value {
        Value::Array(entries) => {
            let (mut all, mut last) = (0, None);
            for (index, entry) in entries.iter().enumerate() {
                let own = describe(entry, place.entry(index), parts);
                parts.count(place.entry(index));
                if last.replace(own) == Some(own) {
                    parts.repeat(place.entry(index));
                }
                all = joined(all, own);
            }
            return all;
        }
        Value::Object(members) => {
            let of_member = |(name, member): (&String, &Value)| {
                let name = hash_of(name.as_bytes());
                joined(name, describe(member, place.member(name), parts))
            };
            return members.iter().map(of_member).fold(0, u64::wrapping_add);
        }
        Value::String(text) => {
            parts.put_all(place, text.chars().map(u64::from));
            return hash_of(text.as_bytes());
        }
        Value::Null => u64::MAX,
        Value::Bool(flag) => u64::from(*flag),
        Value::Number(number) => {
            whole(value).map_or(number.as_f64().unwrap_or_default().to_bits(), i64::cast_unsigned)
        }
    };
    parts.put(place, single);
    single
}

/// Each value that differs: its path, and what it is in each.
pub fn changes<'v>(before: &'v Value, after: &'v Value) -> Vec<(String, &'v Value, &'v Value)> {
    let mut found = Vec::new();
    add_changes(String::new(), before, after, &mut found);
    found
}

fn add_changes<'v>(
    path: String,
    before: &'v Value,
    after: &'v Value,
    found: &mut Vec<(String, &'v Value, &'v Value)>,
) {
    match (before, after) {
        _ if before == after => {}
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                add_changes(format!("{path}[{index}]"), old, new, found);
            }
        }
        (Value::Object(old), Value::Object(new)) => {
            for name in old.keys().chain(new.keys().filter(|&name| !old.contains_key(name))) {
                let dot = if path.is_empty() { "" } else { "." };
                add_changes(format!("{path}{dot}{name}"), &before[name], &after[name], found);
            }
        }
        _ => found.push((path, before, after)),
    }
}

/// Such as `tubes[2] gains 4, 4; tubes[5] loses 4, 4; score: 3 → 5`.
pub fn changes_in_words(before: &Value, after: &Value) -> String {
    const MOST_NAMED: usize = 6;
    let changes = changes(before, after);
    let mut named: Vec<String> =
        changes.iter().take(MOST_NAMED).map(|(path, old, new)| change(path, old, new)).collect();
    named.extend((changes.len() > MOST_NAMED).then(|| format!("and {} more", changes.len() - MOST_NAMED)));
    if named.is_empty() { "nothing changes".into() } else { named.join("; ") }
}

fn change(path: &str, before: &Value, after: &Value) -> String {
    let path = if path.is_empty() { "the state".into() } else { clip(path) };
    let listed = |entries: &[Value]| {
        clip(&Vec::from_iter(entries.iter().map(Value::to_string)).join(", ")).into_owned()
    };
    if let (Value::Array(old), Value::Array(new)) = (before, after) {
        let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let tail = old[head..]
            .iter()
            .rev()
            .zip(new[head..].iter().rev())
            .take_while(|(old, new)| old == new)
            .count();
        match (&old[head..old.len() - tail], &new[head..new.len() - tail]) {
            (lost, []) => return format!("{path} loses {}", listed(lost)),
            ([], gained) => return format!("{path} gains {}", listed(gained)),
            _ => {}
        }
    }
    format!("{path}: {} → {}", clip(&before.to_string()), clip(&after.to_string()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn key(text: &str) -> Key {
        key_of_raw(&RawValue::from_string(text.into()).unwrap()).unwrap()
    }

    #[test]
    fn equal_json_has_one_key_however_it_is_spelled() {
        assert_eq!(key(r#"{"a": [1, 300, "é"], "b": null}"#), key(r#"{"b":null,"a":[1.0,3e2,"\u00e9"]}"#));
    }

    #[test]
    fn different_json_has_different_keys() {
        let texts = [
            "1",
            "\"1\"",
            "true",
            "null",
            "[1]",
            "[[1]]",
            "[[], 1]",
            "[1, []]",
            "[\"a\", \"b\"]",
            "[\"ab\"]",
            "{\"a\": \"b\"}",
            "0.5",
            "9007199254740992",
            "9007199254740993",
            "18446744073709551614",
            "18446744073709551615",
            "340282366920938463463374607431768211455",
            "340282366920938463463374607431768211454",
        ];
        assert_eq!(std::collections::HashSet::<_>::from_iter(texts.map(key)).len(), texts.len());
    }

    #[test]
    fn a_change_is_told_by_its_smallest_parts() {
        let before = json!({"tubes": [[1, 2, 2], [3]], "score": 3, "left": ["a", "b", "c"]});
        let after = json!({"tubes": [[1], [3, 2, 2]], "score": 5, "left": ["a", "c"]});
        assert_eq!(
            changes_in_words(&before, &after),
            r#"tubes[0] loses 2, 2; tubes[1] gains 2, 2; score: 3 → 5; left loses "b""#
        );
    }
}
