//! Writes a changed document, and leaves every other byte as it is.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::doc::brackets::{self, Style};
use crate::doc::edit::{Entry, Plan};
use crate::doc::{Kind, Node};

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

struct Writer<'a> {
    source: &'a str,
    plan: &'a Plan<'a>,
    line_break: &'static str,
    /// The ID of each object that the file refers to, by its JSON.
    referenced: HashMap<String, &'a str>,
}

pub fn write(root: Node, plan: &Plan) -> String {
    let source = root.document.source;
    let mut text = source[..root.span().start].to_owned();
    let objects = root.document.referenced.iter().map(|(&index, id)| (Node { index, ..root }, id.as_str()));
    let objects = objects.rev().filter(|(node, _)| node.kind() == Kind::Object);
    let referenced =
        objects.filter_map(|(node, id)| Some((serde_json::to_string(&node).ok()?, id))).collect();
    Writer { source, plan, line_break: root.document.line_break(), referenced }.value(&mut text, root, false);
    text + &source[root.span().end..]
}

/// Whether a list or an object is written with no spaces, if it shows that.
fn is_compact(container: Node) -> Option<bool> {
    let mut elements = container.elements();
    let (first, second) = container.pairs().last().or_else(|| elements.next().zip(elements.next()))?;
    Some(first.span().end + 1 == second.span().start)
}

impl Writer<'_> {
    fn new_value(&self, text: &mut String, value: &Value, compact: bool) {
        let value = self.with_references(value);
        *text += &if compact { value.to_string() } else { one_line(&value) };
    }

    /// A game may tell its colors apart by which object they are, so a copy of one wouldn't do.
    fn with_references(&self, value: &Value) -> Value {
        match value {
            _ if self.referenced.is_empty() => value.clone(),
            Value::Array(values) => values.iter().map(|it| self.with_references(it)).collect(),
            Value::Object(members) => match self.referenced.get(&value.to_string()) {
                Some(id) => json!({"$ref": id}),
                None => members.iter().map(|(key, it)| (key, self.with_references(it))).collect(),
            },
            _ => value.clone(),
        }
    }

    fn value(&self, text: &mut String, node: Node, compact: bool) {
        // A reference may only become another. Any other change to it is left out, and so is refused when read back.
        let is_reference = node.values().next().is_some_and(Node::is_derived);
        let stays_one = |new: &Value| self.referenced.contains_key(&new.to_string());
        if !self.plan.touches(node) || (is_reference && !self.plan.replacement(node).is_some_and(stays_one)) {
            *text += &self.source[node.span()];
            return;
        }
        if let Some(value) = self.plan.replacement(node) {
            let is_plain = |new: &&str| new.chars().all(|c| c.is_alphanumeric() || " #-_./>".contains(c));
            // A script may put its texts in single quotes.
            return match value
                .as_str()
                .filter(|new| self.source[node.span()].starts_with('\'') && is_plain(new))
            {
                Some(new) => text.extend(["'", new, "'"]),
                None => self.new_value(text, value, compact),
            };
        }
        let compact = is_compact(node).unwrap_or(compact);
        if let Some(entries) = self.plan.entries(node) {
            return self.rearranged(text, node, &entries, compact);
        }
        let mut copied = node.span().start;
        for value in node.values() {
            *text += &self.source[copied..value.span().start];
            self.value(text, value, compact);
            copied = value.span().end;
        }
        *text += &self.source[copied..node.span().end];
    }

    fn rearranged(&self, text: &mut String, container: Node, entries: &[Entry], compact: bool) {
        let old: Vec<_> = container.entries().collect();
        let style = Style { line_break: self.line_break, is_compact: compact };
        brackets::rearrange(text, container, entries, style, |text, entry| match entry {
            Entry::Kept(index) => {
                let (key, value) = old[index];
                *text += &self.source[key.unwrap_or(value).span().start..value.span().start];
                self.value(text, value, compact);
            }
            Entry::New(key, value) => {
                if let Some(key) = key {
                    *text += &format!("{}{}", Value::from(key), if compact { ":" } else { ": " });
                }
                self.new_value(text, value, compact);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::doc::json::Json;
    use crate::doc::{Document, Edit};
    use crate::rules::Random;
    use crate::search::testing::cases;

    fn edited(text: &str, edits: impl for<'a> FnOnce(Node<'a>, &[Node<'a>]) -> Vec<Edit<'a>>) -> String {
        let document = Document::parse(text).unwrap();
        let values: Vec<Node> = document.root().entries().map(|(_, value)| value).collect();
        Edit::apply(edits(document.root(), &values), document.root(), &Json::default())
            .unwrap_or_else(|why| panic!("{why}: {text}"))
    }

    #[test]
    fn new_members_follow_the_layout_around_them() {
        for (before, after) in [
            ("{}", r#"{"v": 2, "w": [1, 2]}"#),
            (r#"{"v":1}"#, r#"{"v":2,"w":[1,2]}"#),
            (r#"{ "w": null, "v": 1 }"#, r#"{ "w": [1, 2], "v": 2 }"#),
            ("{\r\n\t\"v\": 1 // one, only\r\n}", "{\r\n\t\"v\": 2, // one, only\r\n\t\"w\": [1, 2]\r\n}"),
            ("{\n  \"a\": [\n  ],\n}", "{\n  \"a\": [\n  ],\n  \"v\": 2,\n  \"w\": [1, 2],\n}"),
            ("{\"v\": 1 // end\n}", "{\"v\": 2, // end\n\"w\": [1, 2]\n}"),
        ] {
            let text = edited(before, |root, _| {
                vec![Edit::put(root, "v", json!(2)), Edit::put(root, "w", json!([1, 2]))]
            });
            assert_eq!(text, after);
        }
    }

    #[test]
    fn comments_go_with_their_entries() {
        let text = "[ // all\n  // about one\n  1, // one\n  2, // two\n  3\n  // the end\n]\n";
        let moved =
            edited(text, |within, values| vec![Edit::Move { within, value: values[0], before: None }]);
        assert_eq!(moved, "[ // all\n  2, // two\n  3,\n  // about one\n  1 // one\n  // the end\n]\n");
        let removed = edited(text, |from, values| vec![Edit::Remove { from, value: values[1] }]);
        assert_eq!(removed, "[ // all\n  // about one\n  1, // one\n  3\n  // the end\n]\n");
    }

    /// A list of the numbers from 0, with anything between them.
    fn untidy_list(random: &mut Random) -> (String, usize) {
        let length = random.random_range(0..5);
        let has_last_comma = random.random_bool(0.3);
        let mut filler = || -> String {
            let pieces = ["", "", " ", "\n", "\r\n  ", "/* c, */", " // c ]\n", "/* c\n*/"];
            (0..2).map(|_| *pieces.choose(random).unwrap()).collect()
        };
        let mut text = format!("[{}", filler());
        for number in 0..length {
            let comma = if number + 1 < length || has_last_comma { "," } else { "" };
            text += &format!("{number}{}{comma}{}", filler(), filler());
        }
        (text + "]", length)
    }

    #[test]
    fn any_layout_takes_any_edit_and_loses_no_comment() {
        for ((text, length), from, to) in cases(1, 3000, |random| {
            (untidy_list(random), random.random_range(0..5), random.random_range(0..6))
        }) {
            let read = |text: &str| serde_json::to_value(Document::parse(text).unwrap().root()).unwrap();
            let mut expected: Vec<usize> = (0..length).collect();
            expected.insert(to.min(length), 9);
            let inserted = edited(&text, |into, values| {
                vec![Edit::Insert { into, before: values.get(to).copied(), key: None, value: json!(9) }]
            });
            assert_eq!(
                (read(&inserted), inserted.matches('c').count()),
                (json!(expected), text.matches('c').count())
            );
            if from >= length {
                continue;
            }

            expected.retain(|&number| number != from);
            let moved = edited(&text, |within, values| {
                vec![Edit::Move { within, value: values[from], before: values.get(to).copied() }]
            });
            let in_place_of_nine = expected.iter().map(|&number| if number == 9 { from } else { number });
            assert_eq!(
                (read(&moved), moved.matches('c').count()),
                (in_place_of_nine.collect(), text.matches('c').count())
            );

            expected.retain(|&number| number != 9);
            let removed =
                edited(&text, |list, values| vec![Edit::Remove { from: list, value: values[from] }]);
            assert_eq!(read(&removed), json!(expected));
        }
    }
}
