//! What the tests and the fuzz targets ask of every format.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::Value;

use super::syntax::Format;
use super::{Edit, Kind, Node};

fn value_of(node: Node) -> Value {
    serde_json::to_value(node).expect("every value is one of JSON's")
}

fn all_values(root: Node) -> Vec<Node> {
    let mut all = vec![root];
    for (_, value) in root.written_entries() {
        all.extend(all_values(value));
    }
    all
}

/// One change of the kind that is made to levels: what it adds is like what is there already.
pub fn some_edit<'a>(root: Node<'a>, random: &mut impl RngExt) -> Option<Edit<'a>> {
    let lists: Vec<Node> = all_values(root).into_iter().filter(|it| it.kind() == Kind::List).collect();
    let list = *lists.choose(random)?;
    let elements: Vec<Node> = list.elements().collect();
    let cousins =
        lists.iter().filter(|it| it.token().depth == list.token().depth).flat_map(|it| it.elements());
    let is_alike = |it: &Node| elements.first().is_none_or(|first| first.kind() == it.kind());
    let new = value_of(*cousins.filter(is_alike).collect::<Vec<_>>().choose(random)?);
    let before = elements.get(random.random_range(0..=elements.len())).copied();
    Some(match (elements.choose(random), random.random_range(0..4)) {
        (Some(&old), 0) => Edit::Set { old, new },
        (Some(&value), 1) => Edit::Move { within: list, value, before },
        (Some(&value), 2) => Edit::Remove { from: list, value },
        _ => Edit::Insert { into: list, before, key: None, value: new },
    })
}

/// Any text is refused with advice, or gives values that lie where they say and that take edits without a panic.
pub fn check(format: &dyn Format, text: &str, random: &mut impl RngExt) {
    let document = match format.parse(text) {
        Ok(document) => document,
        Err(problem) => return assert!(problem.line > 0 && !problem.advice.is_empty(), "{problem:?}"),
    };
    let root = document.root();
    for node in all_values(root) {
        let before = text[..node.span().start].replace("\r\n", "\n");
        assert_eq!(node.line() as usize, 1 + before.matches(super::LINE_BREAKS).count());
        let mut end = node.span().start;
        for part in node.written_entries().flat_map(|(key, value)| key.into_iter().chain([value])) {
            assert!(end <= part.span().start && text.get(part.span()).is_some(), "{:?}", part.span());
            end = part.span().end;
        }
        assert!(end <= node.span().end);
    }
    // Stands for the whole tree, so it fails for a number that only looks like one.
    value_of(root);
    assert_eq!(Edit::apply(Vec::new(), root, format).as_deref(), Ok(text));
    if let Some(edit) = some_edit(root, random) {
        _ = Edit::apply(vec![edit], root, format);
    }
}
