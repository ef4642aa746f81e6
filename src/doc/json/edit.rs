//! Sets members of objects in the source text, and leaves every other byte as it is.

use std::ops::Range;

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde_json::Value;

use crate::doc::Node;

/// A value on one line, with a space after each comma and colon.
pub fn one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(one_line).collect::<Vec<_>>().join(", ")),
        Value::Object(members) => {
            let member =
                |(key, value): (&String, _)| format!("{}: {}", Value::from(key.as_str()), one_line(value));
            format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
        }
        scalar => scalar.to_string(),
    }
}

pub struct Editor<'a> {
    source: &'a str,
    line_break: &'static str,
    splices: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a str) -> Self {
        let line_break = ["\r\n", "\n", "\r"].into_iter().find(|it| source.contains(it)).unwrap_or("\n");
        Editor { source, line_break, splices: Vec::new() }
    }

    /// Replaces the members that the object has, and adds the rest in the style of its last member.
    pub fn set(&mut self, object: Node, members: &[(&str, Value)]) {
        let Some((last_key, last_value)) = object.pairs().last() else { return };
        let is_compact = last_key.span().end + 1 == last_value.offset();
        let space = if is_compact { "" } else { " " };
        let mut added = Vec::new();
        for (key, value) in members {
            let text = if is_compact { value.to_string() } else { one_line(value) };
            match object.members().find(|(name, _)| name == key) {
                Some((_, old)) => self.splices.push((old.span(), text)),
                None => added.push(format!("\"{key}\":{space}{text}")),
            }
        }
        if added.is_empty() {
            return;
        }

        // New members go after any comment that follows the last one, which then stays with it.
        let value_end = last_value.span().end;
        let tail = self.source[value_end..object.span().end - 1].trim_end();
        let before_key = self.source[..last_key.offset()].trim_end_matches([' ', '\t']);
        let gap = if before_key.ends_with(['\n', '\r']) || tail.contains("//") {
            format!("{}{}", self.line_break, &self.source[before_key.len()..last_key.offset()])
        } else {
            space.to_owned()
        };
        let mut scanner = Scanner::new(tail, &Default::default());
        let has_comma =
            std::iter::from_fn(|| scanner.scan().ok().flatten()).any(|token| token == Token::Comma);
        let (opening, closing) = if has_comma { ("", ",") } else { (",", "") };
        let text = format!("{opening}{tail}{gap}{}{closing}", added.join(&format!(",{gap}")));
        self.splices.push((value_end..value_end + tail.len(), text));
    }

    pub fn finish(mut self) -> String {
        self.splices.sort_by_key(|(range, _)| range.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (range, replacement) in self.splices {
            text.extend([&self.source[copied..range.start], &replacement]);
            copied = range.end;
        }
        text + &self.source[copied..]
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::doc::Document;

    #[test]
    fn edits_follow_the_layout_around_them() {
        for (before, after) in [
            (r#"{"v":1}"#, r#"{"v":2,"w":[1,2]}"#),
            (r#"{ "w": null, "v": 1 }"#, r#"{ "w": [1, 2], "v": 2 }"#),
            ("{\r\n\t\"v\": 1 // one, only\r\n}", "{\r\n\t\"v\": 2, // one, only\r\n\t\"w\": [1, 2]\r\n}"),
            ("{\n  \"a\": [\n  ],\n}", "{\n  \"a\": [\n  ],\n  \"v\": 2,\n  \"w\": [1, 2],\n}"),
            ("{\"v\": 1 // end\n}", "{\"v\": 2, // end\n\"w\": [1, 2]\n}"),
        ] {
            let mut editor = Editor::new(before);
            editor.set(Document::parse(before).unwrap().root(), &[("v", json!(2)), ("w", json!([1, 2]))]);
            assert_eq!(editor.finish(), after);
        }
    }
}
