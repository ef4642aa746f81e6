//! Writes a changed document, and leaves every other byte as it is.
//!
//! When entries are rearranged, comments travel with theirs and white space stays where it was:
//!
//! ```text
//! [ // opening: it stays
//! ··// lead
//! ··1 /* before the comma */, // trail
//! ··2
//! ··// closing: it stays
//! ]
//! ```

use jsonc_parser::Scanner;
use jsonc_parser::tokens::Token;
use serde_json::Value;

use crate::doc::Node;
use crate::doc::edit::{Entry, Plan};

const LINE_BREAKS: [char; 2] = ['\n', '\r'];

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

/// What stands between two entries, or between an entry and a bracket.
#[derive(Default)]
struct Gap<'a> {
    /// `None` if there is no comma.
    before_comma: Option<&'a str>,
    /// The comments on the line of what came before.
    trail: &'a str,
    /// Whether they end in one that runs to the end of the line.
    ends_line: bool,
    /// The white space and the comments that follow those.
    rest: &'a str,
}

impl<'a> Gap<'a> {
    fn read(text: &'a str) -> Self {
        let mut gap = Gap::default();
        let mut trail = 0..0;
        let mut scanner = Scanner::new(text, &Default::default());
        while let Ok(Some(token)) = scanner.scan() {
            if token == Token::Comma {
                gap.before_comma = Some(&text[..scanner.token_start()]);
                gap.ends_line = false;
                trail = scanner.token_end()..scanner.token_end();
            } else if !text[trail.end..scanner.token_start()].contains(LINE_BREAKS)
                && text[scanner.token_end()..].contains(LINE_BREAKS)
            {
                gap.ends_line = matches!(token, Token::CommentLine(_));
                trail.end = scanner.token_end();
            }
        }
        Gap { trail: &text[trail.clone()], rest: &text[trail.end..], ..gap }
    }

    fn space(&self) -> &'a str {
        &self.rest[..self.rest.len() - self.lead().len()]
    }

    fn lead(&self) -> &'a str {
        self.rest.trim_start()
    }
}

struct Writer<'a> {
    source: &'a str,
    plan: &'a Plan<'a>,
    line_break: &'static str,
    text: String,
}

pub fn write(root: Node, plan: &Plan) -> String {
    let source = root.document.source;
    let line_break = ["\r\n", "\n", "\r"].into_iter().find(|it| source.contains(it)).unwrap_or("\n");
    let mut writer = Writer { source, plan, line_break, text: source[..root.span().start].into() };
    writer.value(root, false);
    writer.text + &source[root.span().end..]
}

/// Whether a list or an object is written with no spaces, if it shows that.
fn is_compact(container: Node) -> Option<bool> {
    let mut elements = container.elements();
    let (first, second) = container.pairs().last().or_else(|| elements.next().zip(elements.next()))?;
    Some(first.span().end + 1 == second.span().start)
}

impl Writer<'_> {
    fn new_value(&mut self, value: &Value, compact: bool) {
        self.text += &if compact { value.to_string() } else { one_line(value) };
    }

    fn value(&mut self, node: Node, compact: bool) {
        if !self.plan.touches(node) {
            self.text += &self.source[node.span()];
            return;
        }
        if let Some(value) = self.plan.replacement(node) {
            return self.new_value(value, compact);
        }
        let compact = is_compact(node).unwrap_or(compact);
        if let Some(entries) = self.plan.entries(node) {
            return self.rearranged(node, &entries, compact);
        }
        let mut copied = node.span().start;
        for (_, value) in node.entries() {
            self.text += &self.source[copied..value.span().start];
            self.value(value, compact);
            copied = value.span().end;
        }
        self.text += &self.source[copied..node.span().end];
    }

    fn rearranged(&mut self, container: Node, entries: &[Entry], compact: bool) {
        let source = self.source;
        let inside = container.span().start + 1..container.span().end - 1;
        let old: Vec<_> =
            container.entries().map(|(key, value)| (key.unwrap_or(value).span().start, value)).collect();
        // The gap with an entry's index comes before it.
        let starts = [inside.start].into_iter().chain(old.iter().map(|(_, value)| value.span().end));
        let ends = old.iter().map(|&(start, _)| start).chain([inside.end]);
        let gaps: Vec<Gap> = starts.zip(ends).map(|(start, end)| Gap::read(&source[start..end])).collect();
        let closing = &gaps[old.len()];
        let usual_space = match gaps[..old.len()].last().map(Gap::space) {
            Some(space) if old.len() > 1 || space.contains(LINE_BREAKS) => space,
            _ if compact => "",
            _ => " ",
        };

        self.text += &source[container.span().start..inside.start];
        self.text += gaps[0].trail;
        let mut is_in_comment = gaps[0].ends_line;
        let no_gap = Gap::default();
        for (place, entry) in entries.iter().enumerate() {
            let space = match place {
                _ if place < old.len() => gaps[place].space(),
                0 => "",
                _ => usual_space,
            };
            self.space(space, is_in_comment);
            let after = match *entry {
                Entry::Kept(index) => {
                    let (start, value) = old[index];
                    self.text += gaps[index].lead();
                    self.text += &source[start..value.span().start];
                    self.value(value, compact);
                    &gaps[index + 1]
                }
                Entry::New(key, value) => {
                    if let Some(key) = key {
                        self.text += &format!("{}{}", Value::from(key), if compact { ":" } else { ": " });
                    }
                    self.new_value(value, compact);
                    &no_gap
                }
            };
            self.text += after.before_comma.unwrap_or_default();
            if place + 1 < entries.len() || closing.before_comma.is_some() {
                self.text += ",";
            }
            self.text += after.trail;
            is_in_comment = after.ends_line;
        }
        self.space(closing.rest, is_in_comment);
        self.text += &source[inside.end..container.span().end];
    }

    /// A comment that runs to the end of its line mustn't swallow what now follows it.
    fn space(&mut self, space: &str, is_in_comment: bool) {
        if is_in_comment && !space.starts_with(LINE_BREAKS) {
            self.text += self.line_break;
            self.text += space.trim_start_matches(' ');
        } else {
            self.text += space;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;
    use serde_json::json;

    use super::*;
    use crate::doc::json::Json;
    use crate::doc::{Document, Edit};
    use crate::game::Random;
    use crate::game::testing::cases;

    fn edited(text: &str, edits: impl for<'a> FnOnce(Node<'a>, &[Node<'a>]) -> Vec<Edit<'a>>) -> String {
        let document = Document::parse(text).unwrap();
        let values: Vec<Node> = document.root().entries().map(|(_, value)| value).collect();
        Edit::apply(edits(document.root(), &values), document.root(), &Json)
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
