//! Each format's values, lines and refusals, and what its writer leaves alone.

mod references;
mod script;
mod text;
mod xml;
mod yaml;

use serde_json::Value;

use super::syntax::Format;
use super::{Edit, Node, testing};
use crate::search::testing::cases;

#[track_caller]
fn read(format: &dyn Format, text: &str) -> Value {
    let document = format.parse(text).unwrap_or_else(|problem| panic!("{problem:?} in {text:?}"));
    cases(1, 1, |random| testing::check(format, text, random)).for_each(drop);
    serde_json::to_value(document.root()).unwrap()
}

#[track_caller]
fn refused(format: &dyn Format, text: &str, line: u32, words: &str) {
    let Err(problem) = format.parse(text) else { panic!("{text:?} is read") };
    assert!(problem.line == line && problem.message().contains(words), "{problem:?} in {text:?}");
}

/// The value at a path of keys and indexes, such as `levels 0 id`.
fn at<'a>(root: Node<'a>, path: &str) -> Node<'a> {
    path.split_whitespace().fold(root, |node, step| match step.parse() {
        Ok(index) => node.elements().nth(index).unwrap(),
        Err(_) => node.members().find(|(key, _)| *key == step).unwrap().1,
    })
}

fn edited(format: &dyn Format, text: &str, edit: impl FnOnce(Node) -> Edit) -> Result<String, &'static str> {
    let document = format.parse(text).unwrap();
    Edit::apply(vec![edit(document.root())], document.root(), format)
}

fn set(format: &dyn Format, text: &str, path: &str, new: Value) -> Result<String, &'static str> {
    edited(format, text, |root| Edit::Set { old: at(root, path), new })
}

/// Makes one edit after another. Each must be taken, and keep the line ends and any comment whose entry stays.
fn takes_any_edits(format: &dyn Format, start: &str, comment: &str, is_possible: impl Fn(&Edit) -> bool) {
    for line_break in ["\n", "\r\n"] {
        let start = start.replace("\r\n", "\n").replace('\n', line_break);
        let run = |random: &mut _| {
            let mut text = start.clone();
            for _ in 0..6 {
                let document = format.parse(&text).unwrap();
                let Some(edit) = testing::some_edit(document.root(), random).filter(&is_possible) else {
                    continue;
                };
                let only_adds = matches!(edit, Edit::Insert { .. } | Edit::Move { .. });
                let new = Edit::apply(vec![edit], document.root(), format)
                    .unwrap_or_else(|why| panic!("{why}:\n{text}"));
                assert!(
                    !only_adds || new.matches(comment).count() == text.matches(comment).count(),
                    "{text}\n{new}"
                );
                assert!(!new.replace(line_break, "").contains(super::LINE_BREAKS), "{new:?}");
                text = new;
            }
        };
        cases(1, 150, run).for_each(drop);
    }
}
