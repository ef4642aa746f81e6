//! A page's numbers are all doubles. These keep a level's own from being rounded or respelled on the way.

use serde_json::Value;

use crate::doc::LARGEST_EXACT;
use crate::lineage::{Lineage, escaped};
use crate::values::elements;

fn is_inexact(value: &Value) -> bool {
    value.as_u64().is_some_and(|whole| whole >= LARGEST_EXACT)
}

/// A whole number that a double can't hold goes in quotes.
pub fn for_page(value: &Value) -> Value {
    match value {
        Value::Array(entries) => entries.iter().map(for_page).collect(),
        Value::Object(members) => members.iter().map(|(key, member)| (key, for_page(member))).collect(),
        _ if is_inexact(value) => value.to_string().into(),
        _ => value.clone(),
    }
}

/// Each number that has come back with the value that it had is spelled as it was.
pub fn restore(sent: &mut Value, original: &Value, lineage: &Lineage) {
    restore_at(String::new(), sent, original, lineage);
}

fn restore_at(at: String, sent: &mut Value, original: &Value, lineage: &Lineage) {
    match sent {
        Value::Array(entries) => {
            let sources = lineage.of(&at, elements(original).len(), entries.len());
            for (entry, index) in entries.iter_mut().zip(sources).filter_map(|(it, index)| Some((it, index?)))
            {
                restore_at(format!("{at}/{index}"), entry, &original[index], lineage);
            }
        }
        Value::Object(members) => {
            for (key, member) in members {
                restore_at(format!("{at}/{}", escaped(key)), member, &original[key], lineage);
            }
        }
        _ if is_inexact(original) && *sent == for_page(original) => *sent = original.clone(),
        Value::Number(number) if original.is_f64() && number.as_f64() == original.as_f64() => {
            *sent = original.clone()
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn numbers_that_the_page_left_alone_come_back_as_they_were() {
        let original = json!({"seed": u64::MAX, "points": [1.0, 2.0]});
        assert_eq!(for_page(&original)["seed"], "18446744073709551615");
        let mut sent = json!({"seed": "18446744073709551615", "points": [1, 3]});
        restore(&mut sent, &original, &Lineage::default());
        assert_eq!(sent.to_string(), r#"{"seed":18446744073709551615,"points":[1.0,3]}"#);
    }
}
