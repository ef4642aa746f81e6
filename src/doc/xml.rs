//! XML, read as the JSON that it stands for.
//!
//! ```text
//! <rack depth="4">                     {"depth": 4,
//!   <name>First</name>                  "name": "First",
//!   <jar><drop hue="1"/></jar>          "jar": [{"drop": [{"hue": 1}]},
//!   <jar/>                                      {"drop": []}]}
//! </rack>
//! ```
//!
//! A file doesn't show whether a lone `<drop>` is a list of one, or whether `<jar/>` is a list of none. So the config
//! names the lists, and a level has the same shape however many of a thing it has.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use roxmltree::{Error, Node as Element, ParsingOptions};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::edit::{Entry, Plan};
use super::syntax::{Format, Setting};
use super::tree::{self, DEEPEST_NESTING, Tree};
use super::{Document, Kind, LINE_BREAKS, Node};
use crate::finding::{Code, Problem};
use crate::sorting::Sorting;
use crate::values::text_of;
use crate::words;

/// The keys for what has no name of its own. No XML name can start with `#`.
const TEXT: &str = "#text";
const CHILDREN: &str = "#children";
const NAME: &str = "#name";

const SPACE: [char; 4] = [' ', '\t', '\n', '\r'];
/// The library takes about a hundred bytes for each element, text and comment.
const MOST_NODES: u32 = 4_000_000;
const SCHEMA_INSTANCE: &str = "http://www.w3.org/2001/XMLSchema-instance";
/// What .NET calls the entries of a list of plain values.
const DOTNET_TYPES: [&str; 8] =
    ["int", "long", "short", "unsignedByte", "float", "double", "boolean", "string"];

/// What XML files leave open about their shape. `levelaudit init` fills it in.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Xml {
    /// The elements that there may be any number of, each as "parent/child". "parent/*" is all children, in order.
    lists: BTreeSet<String>,
    /// The elements whose text is always under "#text", even where they have no attribute.
    texts: BTreeSet<String>,
}

impl Format for Xml {
    fn extensions(&self) -> &'static [&'static str] {
        &["xml", "tmx"]
    }

    fn recognizes(&self, text: &str) -> bool {
        text.trim_start().starts_with('<') && read_elements(text).is_ok()
    }

    fn parse<'a>(&self, text: &'a str) -> Result<Document<'a>, Problem> {
        let elements = read_elements(text)?;
        Parser { xml: self, tree: Tree::new(text) }.document(elements.root_element())
    }

    fn write(&self, root: Node, plan: &Plan) -> String {
        let source = root.document.source;
        let Ok(elements) = read_elements(source) else { return source.into() };
        let habits = Habits::of(elements.root_element(), root.document.line_break());
        let writer = Writer { source, plan: &plan.narrowed(root), habits };
        splice(source, 0..source.len(), vec![(root.span(), writer.element(root))])
    }

    fn setting_for(&self, texts: &[&str]) -> Option<Setting> {
        let mut survey = Survey::default();
        for elements in texts.iter().filter_map(|text| read_elements(text).ok()) {
            survey.add(elements.root_element(), 0);
        }
        let value = survey.needs()?;
        Some(Setting { is_in_fields: false, key: "xml", value, comment: "which elements are lists" })
    }

    fn read_back(&self, value: Value) -> Value {
        match value {
            Value::Array(values) => values.into_iter().map(|it| self.read_back(it)).collect(),
            Value::Object(members) => {
                let present = members.into_iter().filter(|(_, value)| !value.is_null());
                present.map(|(key, value)| (key, self.read_back(value))).collect()
            }
            scalar => match &*spelling(&scalar) {
                flag @ ("true" | "false") => (flag == "true").into(),
                text => tree::whole_number(text).map_or_else(|| text.into(), Value::from),
            },
        }
    }
}

/// Without a DTD there are no entities, so nothing is fetched and nothing expands.
fn read_elements(text: &str) -> Result<roxmltree::Document<'_>, Problem> {
    let options = ParsingOptions { allow_dtd: false, nodes_limit: MOST_NODES, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|error| {
        let at = |offset, facts: &str| Tree::new(text).unreadable(offset, facts);
        match error {
            _ if text.trim().is_empty() => tree::empty_file(),
            Error::DtdDetected => {
                let facts =
                    "the file has a <!DOCTYPE>, which could change its values or bring in other files.";
                at(text.find("<!DOCTYPE").unwrap_or(0), facts).advise("Remove it.")
            }
            Error::NodesLimitReached => {
                let facts = format!("the file is past the limit of {MOST_NODES} elements and texts.");
                Problem::new(Code::TooLarge, 1, facts).advise("Split it.")
            }
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
                at(text.trim_end().len(), "the file ends inside an element.")
                    .advise("It may be cut short: restore it.")
            }
            _ => {
                let facts = format!("{}.", words::printable(&error.to_string()));
                Problem::new(Code::Unreadable, error.pos().row, facts).advise("Make it valid XML.")
            }
        }
    })
}

/// The name of the element that a text starts with, prefix included.
fn name_at(element: &str) -> &str {
    let tag = element.strip_prefix('<').unwrap_or_default();
    tag.split(|c| SPACE.contains(&c) || c == '/' || c == '>').next().unwrap_or_default()
}

fn name_of<'a>(element: Element<'_, 'a>) -> &'a str {
    name_at(&element.document().input_text()[element.range()])
}

/// What stands between an element's tags. In `<jar/>` that is the empty place before the slash.
fn content(source: &str, element: Range<usize>) -> Range<usize> {
    let text = &source[element.clone()];
    if text.ends_with("/>") {
        return element.end - 2..element.end - 2;
    }
    let mut quote = None;
    let ends_tag = |letter| {
        match (quote, letter) {
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
        letter == '>' && quote.is_none()
    };
    element.start + text.find(ends_tag).map_or(0, |at| at + 1)..element.start + text.rfind('<').unwrap_or(0)
}

/// The range without the white space at its ends.
fn trimmed(source: &str, range: Range<usize>) -> Range<usize> {
    let rest = source[range.clone()].trim_start_matches(SPACE);
    let start = range.end - rest.len();
    start..start + rest.trim_end_matches(SPACE).len()
}

fn own_text(element: Element) -> String {
    let parts = element.children().filter(Element::is_text).filter_map(|part| part.text());
    parts.collect::<String>().trim_matches(SPACE).into()
}

/// Its child elements. In a sentence such as `Pour <b>red</b>`, they are part of the text instead.
fn children_of<'e, 'a>(element: Element<'e, 'a>) -> Vec<Element<'e, 'a>> {
    let is_text = !own_text(element).is_empty();
    element.children().filter(|child| child.is_element() && !is_text).collect()
}

/// How .NET writes a null.
fn is_nil(element: Element) -> bool {
    let is_bare = element.attributes().len() == 1 && !element.has_children();
    is_bare && element.attribute((SCHEMA_INSTANCE, "nil")) == Some("true")
}

/// What some files need in the config.
#[derive(Default)]
struct Survey {
    lists: BTreeSet<(String, String)>,
    /// The elements whose children would lose their order if they were grouped by name.
    ordered: BTreeSet<String>,
    with_text: BTreeSet<String>,
    with_attributes: BTreeSet<String>,
}

impl Survey {
    fn add(&mut self, element: Element, depth: usize) {
        let (name, children) = (name_of(element), children_of(element));
        if !own_text(element).is_empty() {
            self.with_text.insert(name.into());
        }
        if element.attributes().len() > 0 && !is_nil(element) {
            self.with_attributes.insert(name.into());
        }
        let mut seen = HashSet::new();
        for run in children.chunk_by(|a, b| name_of(*a) == name_of(*b)) {
            let child = name_of(run[0]);
            if !seen.insert(child) {
                self.ordered.insert(name.into());
            }
            let is_plural = name.to_lowercase().ends_with(&format!("{}s", child.to_lowercase()));
            if run.len() > 1 || is_plural || name.starts_with("ArrayOf") || DOTNET_TYPES.contains(&child) {
                self.lists.insert((name.into(), child.into()));
            }
        }
        if depth < DEEPEST_NESTING {
            children.into_iter().for_each(|child| self.add(child, depth + 1));
        }
    }

    fn needs(self) -> Option<toml::Value> {
        let by_name = self.lists.iter().filter(|(parent, _)| !self.ordered.contains(parent));
        let in_order = self.ordered.iter().map(|parent| format!("{parent}/*"));
        let lists: Vec<String> =
            by_name.map(|(parent, child)| format!("{parent}/{child}")).chain(in_order).collect();
        let texts = self.with_text.intersection(&self.with_attributes).cloned().collect();
        let keys = [("lists", lists), ("texts", texts)].into_iter().filter(|(_, names)| !names.is_empty());
        let table: toml::Table = keys.map(|(key, names)| (key.into(), names.into())).collect();
        (!table.is_empty()).then(|| table.into())
    }
}

/// A value that is an element spans all of it. Only an attribute's key has any length.
struct Parser<'a, 'x> {
    xml: &'x Xml,
    tree: Tree<'a>,
}

impl<'a, 'x> Parser<'a, 'x> {
    fn document(mut self, root: Element) -> Result<Document<'a>, Problem> {
        self.element(root, false)?;
        let bookkeeping = &["xsi:schemaLocation", "xsi:noNamespaceSchemaLocation"];
        Ok(Document { is_typed: true, bookkeeping, ..self.tree.document })
    }

    /// The names that the config makes lists of, inside an element of this name.
    fn lists_in(&self, parent: &str) -> Vec<&'x str> {
        let prefix = format!("{parent}/");
        self.xml.lists.range(prefix.clone()..).map_while(|list| list.strip_prefix(&prefix)).collect()
    }

    fn key(&mut self, at: usize, key: &str) -> Result<(), Problem> {
        self.tree.scalar(Kind::Text, at..at, key).map(drop)
    }

    fn scalar(&mut self, span: Range<usize>, text: &str) -> Result<usize, Problem> {
        match text {
            "true" | "false" => self.tree.push(Kind::Bool(text == "true"), span),
            _ => self.tree.untyped(span, text),
        }
    }

    fn element(&mut self, element: Element, keeps_name: bool) -> Result<(), Problem> {
        let (source, span, name) = (self.tree.document.source, element.range(), name_of(element));
        let inside = trimmed(source, content(source, span.clone()));
        let (children, lists) = (children_of(element), self.lists_in(name));
        let is_sentence = children.is_empty() && element.children().any(|it| it.is_element());
        let text = if is_sentence { source[inside.clone()].into() } else { own_text(element) };
        if is_sentence && !lists.is_empty() {
            let facts =
                format!("<{name}> has the text {} among its elements.", words::quote(&own_text(element)));
            return Err(self.tree.unreadable(inside.start, facts).advise("Remove it, or make it a comment."));
        }
        if is_nil(element) && !keeps_name {
            return self.tree.push(Kind::Null, span).map(drop);
        }
        let has_parts = element.attributes().len() > 0 || !children.is_empty() || !lists.is_empty();
        if !has_parts && !keeps_name && !self.xml.texts.contains(name) {
            return self.scalar(span, &text).map(drop);
        }

        self.tree.open(Kind::Object, span.start)?;
        if keeps_name {
            self.key(span.start, NAME)?;
            self.tree.scalar(Kind::Text, span.start + 1..span.start + 1 + name.len(), name)?;
        }
        let taken: HashSet<&str> =
            children.iter().map(|&child| name_of(child)).chain(lists.clone()).collect();
        for attribute in element.attributes() {
            let (key, value) = (&source[attribute.range_qname()], attribute.range_value());
            let mark = if taken.contains(key) { "@" } else { "" };
            self.tree.scalar(Kind::Text, attribute.range_qname(), &format!("{mark}{key}"))?;
            self.scalar(value.start - 1..value.end + 1, attribute.value())?;
        }
        if !text.is_empty() || self.xml.texts.contains(name) && children.is_empty() {
            self.key(inside.start, TEXT)?;
            self.scalar(inside.clone(), &text)?;
        }
        if lists.contains(&"*") {
            self.list(CHILDREN, &children, inside.end)?;
        } else {
            self.children_by_name(element, &children, lists, inside.end)?;
        }
        self.tree.close(span.end)
    }

    fn children_by_name(
        &mut self,
        parent: Element,
        children: &[Element],
        lists: Vec<&str>,
        end: usize,
    ) -> Result<(), Problem> {
        let mut seen = HashSet::new();
        for run in children.chunk_by(|a, b| name_of(*a) == name_of(*b)) {
            let name = name_of(run[0]);
            if !seen.insert(name) {
                return Err(self.unlisted(
                    parent,
                    run[0],
                    "*",
                    "with other elements between them, and their order may matter",
                ));
            } else if lists.contains(&name) {
                self.list(name, run, end)?;
            } else if let Some(&second) = run.get(1) {
                return Err(self.unlisted(
                    parent,
                    second,
                    name,
                    "but the config doesn't say that they are a list",
                ));
            } else {
                self.key(run[0].range().start, name)?;
                self.element(run[0], false)?;
            }
        }
        for (name, rank) in lists.into_iter().filter(|name| !seen.contains(name)).zip(1..=u8::MAX) {
            // Empty lists are all at one place, so it takes the depth to tell them apart.
            let index = self.list(name, &[], end)?;
            let depth = &mut self.tree.document.tokens[index].depth;
            *depth = depth.saturating_add(rank);
        }
        Ok(())
    }

    /// An empty one is at `end`.
    fn list(&mut self, key: &str, entries: &[Element], end: usize) -> Result<usize, Problem> {
        let start = entries.first().map_or(end, |first| first.range().start);
        self.key(start, key)?;
        let index = self.tree.open(Kind::List, start)?;
        entries.iter().try_for_each(|&entry| self.element(entry, key == CHILDREN))?;
        self.tree.close(entries.last().map_or(end, |last| last.range().end))?;
        Ok(index)
    }

    fn unlisted(&mut self, parent: Element, child: Element, entry: &str, trouble: &str) -> Problem {
        let (parent, name) = (words::clip(name_of(parent)), words::clip(name_of(child)));
        let mut survey = Survey::default();
        survey.add(child.document().root_element(), 0);
        let advice = match survey.needs().filter(|_| self.xml.lists.is_empty()) {
            Some(needs) => format!("Add xml = {needs} under [[pack]]."),
            None => format!("Add \"{parent}/{entry}\" to the lists in xml under [[pack]]."),
        };
        self.tree
            .unreadable(child.range().start, format!("<{parent}> has several <{name}>, {trouble}."))
            .advise(advice)
    }
}

/// How a file writes things, for new ones to follow.
#[derive(Default)]
struct Habits<'a> {
    /// By an element's name and a key in it: whether that is an attribute rather than a child.
    is_attribute: HashMap<(&'a str, &'a str), bool>,
    /// For a key that the file has no example of.
    has_attributes: bool,
    /// The elements whose children have a line each.
    indented: HashSet<&'a str>,
    line_break: &'a str,
    /// The indent of one level.
    step: &'a str,
}

impl<'a> Habits<'a> {
    fn of(root: Element<'_, 'a>, line_break: &'a str) -> Self {
        let source = root.document().input_text();
        let mut habits = Habits { line_break, ..Habits::default() };
        for element in root.descendants().filter(Element::is_element) {
            let name = name_of(element);
            for attribute in element.attributes().filter(|it| it.namespace() != Some(SCHEMA_INSTANCE)) {
                habits.is_attribute.entry((name, &source[attribute.range_qname()])).or_insert(true);
                habits.has_attributes = true;
            }
            let Some(parent) = element.parent_element() else { continue };
            habits.is_attribute.insert((name_of(parent), name), false);
            if let Some((_, indent)) = space_before(source, element.range().start).rsplit_once(LINE_BREAKS) {
                habits.indented.insert(name_of(parent));
                habits.step = if parent == root { indent } else { habits.step };
            }
        }
        habits
    }

    /// What goes before a child and before the end tag, in an element that has `space` before it.
    fn spaces_in(&self, name: &str, space: &str) -> (String, String) {
        if !self.indented.contains(name) {
            return Default::default();
        }
        let line = format!("{}{}", self.line_break, space.rsplit(LINE_BREAKS).next().unwrap_or_default());
        (format!("{line}{}", self.step), line)
    }

    /// Adds a new member of the element `name` to its attributes or to its content, where it has `space` before it.
    fn member(&self, name: &str, key: &str, value: &Value, space: &str, new: &mut Parts) {
        let is_attribute = || self.is_attribute.get(&(name, key)).copied().unwrap_or(self.has_attributes);
        match value {
            _ if key == NAME => {}
            _ if key == TEXT => new.content += &escaped(value),
            Value::Array(entries) => new
                .content
                .extend(entries.iter().map(|entry| format!("{space}{}", self.element(key, entry, space)))),
            _ if !value.is_object() && (key.starts_with('@') || is_attribute()) => {
                new.attributes += &format!(" {}={}", key.trim_start_matches('@'), in_quotes(value, '"'))
            }
            _ => new.content += &format!("{space}{}", self.element(key, value, space)),
        }
    }

    /// A new element, for a place that has `space` before it.
    fn element(&self, key: &str, value: &Value, space: &str) -> String {
        let name = value.get(NAME).and_then(Value::as_str).unwrap_or(key);
        let (inner, closing) = self.spaces_in(name, space);
        let mut new = Parts::default();
        match value {
            Value::Object(members) => {
                members.iter().for_each(|(key, value)| self.member(name, key, value, &inner, &mut new))
            }
            _ => new.content = escaped(value),
        }
        let Parts { attributes, content } = new;
        let closing = if content.ends_with('>') { &closing } else { "" };
        match content.is_empty() {
            true => format!("<{name}{attributes}/>"),
            false => format!("<{name}{attributes}>{content}{closing}</{name}>"),
        }
    }
}

/// What is to go into an element's start tag, and between its tags.
#[derive(Default)]
struct Parts {
    attributes: String,
    content: String,
}

fn spelling(scalar: &Value) -> String {
    if scalar.is_null() { String::new() } else { text_of(scalar) }
}

fn escaped(scalar: &Value) -> String {
    spelling(scalar).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\r', "&#13;")
}

/// In an attribute, a plain line break or tab would be read as a space.
fn in_quotes(scalar: &Value, quote: char) -> String {
    let entity = if quote == '"' { "&quot;" } else { "&apos;" };
    let text = escaped(scalar).replace(quote, entity).replace('\n', "&#10;").replace('\t', "&#9;");
    format!("{quote}{text}{quote}")
}

fn space_before(source: &str, at: usize) -> &str {
    &source[source[..at].trim_end_matches(SPACE).len()..at]
}

/// Some bytes of the source, and the text that takes their place.
type Change = (Range<usize>, String);

/// A range of the source with some parts of it replaced.
fn splice(source: &str, range: Range<usize>, mut changes: Vec<Change>) -> String {
    changes.order_by_key(|(old, _)| (old.start, old.end));
    let (mut text, mut copied) = (String::new(), range.start);
    for (old, new) in changes {
        text.extend([&source[copied..old.start.max(copied)], &new]);
        copied = old.end.max(copied);
    }
    text + &source[copied..range.end.max(copied)]
}

struct Writer<'a> {
    source: &'a str,
    plan: &'a Plan<'a>,
    habits: Habits<'a>,
}

impl Writer<'_> {
    /// An element's text, with its changes.
    fn element(&self, node: Node) -> String {
        let (source, span) = (self.source, node.span());
        if !self.plan.touches(node) {
            return source[span].into();
        }
        let (name, inside) = (name_at(&source[span.clone()]), content(source, span.clone()));
        let (old, space) = (trimmed(source, inside.clone()), space_before(source, span.start));
        let (inner, closing) = self.habits.spaces_in(name, space);
        let (mut changes, mut new) = (Vec::new(), Parts::default());
        match self.plan.replacement(node) {
            Some(value) if value.is_object() || matches!(node.kind(), Kind::Object | Kind::Null) => {
                return self.habits.element(name, value, space);
            }
            Some(value) => self.set_text(old.clone(), value, &mut changes, &mut new),
            None => self.members(node, name, &inner, &mut changes, &mut new),
        }

        let is_one_tag = source[span.clone()].ends_with("/>");
        let tag_end = if is_one_tag { inside.start } else { inside.start - 1 };
        let after_attributes = tag_end - space_before(source, tag_end).len();
        changes.push((after_attributes..after_attributes, new.attributes));
        let renamed = node.get(NAME).and_then(|name| self.plan.replacement(name)).map(spelling);
        let closing = if new.content.ends_with('>') { &closing } else { "" };
        match new.content {
            content if content.is_empty() => {}
            content if is_one_tag => {
                let name = renamed.as_deref().unwrap_or(name);
                changes.push((after_attributes..span.end, format!(">{content}{closing}</{name}>")));
            }
            content if old.is_empty() => changes.push((inside.clone(), content + closing)),
            content => changes.push((old.end..old.end, content)),
        }
        changes
            .extend(renamed.filter(|_| !is_one_tag).map(|name| (inside.end..span.end, format!("</{name}>"))));
        splice(source, span, changes)
    }

    fn set_text(&self, old: Range<usize>, value: &Value, changes: &mut Vec<Change>, new: &mut Parts) {
        if old.is_empty() { new.content += &escaped(value) } else { changes.push((old, escaped(value))) }
    }

    /// `space` goes before each new child.
    fn members(&self, object: Node, name: &str, space: &str, changes: &mut Vec<Change>, new: &mut Parts) {
        let source = self.source;
        let entries = self.plan.entries_or_kept(object);
        let kept: HashSet<usize> = entries
            .iter()
            .filter_map(|entry| match *entry {
                Entry::Kept(index) => Some(index),
                Entry::New(..) => None,
            })
            .collect();
        for (index, (key, value)) in object.pairs().enumerate() {
            let whole = key.span().start - space_before(source, key.span().start).len()..value.span().end;
            let replacement = self.plan.replacement(value);
            let is_attribute = !key.span().is_empty();
            match (replacement, key.literal()) {
                _ if !kept.contains(&index) => changes.push((whole, String::new())),
                (Some(to), NAME) => changes.push((value.span(), escaped(to))),
                (Some(to), TEXT) => self.set_text(value.span(), to, changes, new),
                (Some(to), _) if is_attribute => {
                    let quote = if source[value.span()].starts_with('\'') { '\'' } else { '"' };
                    changes.push((value.span(), in_quotes(to, quote)))
                }
                (None, NAME | TEXT) => {}
                _ if is_attribute || !self.plan.touches(value) => {}
                _ if value.kind() != Kind::List => changes.push((value.span(), self.element(value))),
                (_, key) if value.size() > 1 => changes.push(self.list(key, value)),
                (_, key) => {
                    for entry in self.plan.entries_or_kept(value) {
                        if let Entry::New(_, entry) = entry {
                            new.content += &format!("{space}{}", self.habits.element(key, entry, space));
                        }
                    }
                }
            }
        }
        for entry in entries {
            if let Entry::New(Some(key), value) = entry {
                self.habits.member(name, key, value, space, new);
            }
        }
    }

    /// The change to a list that has entries. Comments go with their entries, and white space stays where it was.
    fn list(&self, key: &str, list: Node) -> Change {
        let source = self.source;
        let old: Vec<(Node, Range<usize>)> =
            list.elements().map(|it| (it, with_comments(source, it.span()))).collect();
        let first_space = space_before(source, old[0].1.start);
        let start = old[0].1.start - first_space.len();
        let ends = [start].into_iter().chain(old.iter().map(|(_, whole)| whole.end));
        let gaps: Vec<&str> =
            ends.zip(&old).map(|(end, (_, whole))| &source[end.min(whole.start)..whole.start]).collect();
        let (_, last) = &old[old.len() - 1];
        let entries = self.plan.entries_or_kept(list);
        // An entry that is repeated leaves its comments behind.
        let mut written = HashSet::new();
        let mut text = String::new();
        for (place, entry) in entries.iter().enumerate() {
            text += gaps.get(place).unwrap_or(&space_before(source, last.start));
            text += &match *entry {
                Entry::New(_, value) => self.habits.element(key, value, first_space),
                Entry::Kept(index) => {
                    let (node, whole) = &old[index];
                    let whole = if written.insert(index) { whole.clone() } else { node.span() };
                    splice(source, whole, vec![(node.span(), self.element(*node))])
                }
            };
        }
        text.extend(gaps.iter().skip(entries.len()).map(|gap| gap.trim_end_matches(SPACE)));
        (start..last.end, text)
    }
}

/// An element with the comments on the lines above it, and the one that ends its own line.
fn with_comments(source: &str, mut span: Range<usize>) -> Range<usize> {
    while let Some(above) = source[..span.start].trim_end_matches(SPACE).strip_suffix("-->")
        && let Some(start) = above.rfind("<!--")
        && space_before(source, start).contains(LINE_BREAKS)
    {
        span.start = start;
    }
    let comment = source[span.end..].trim_start_matches([' ', '\t']).strip_prefix("<!--");
    if let Some((_, rest)) = comment.and_then(|comment| comment.split_once("-->"))
        && rest.starts_with(LINE_BREAKS)
    {
        span.end = source.len() - rest.len();
    }
    span
}
