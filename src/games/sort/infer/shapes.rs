//! Finds the lists that could be a level's bottles.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::super::level::MOST_BOTTLES;
use super::super::mapping::color_name;
use super::{COLORS, flat, may_be_color};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{PARS, SOLUTIONS, has_word};
use crate::fields::inference::survey::{entries, keys_of, lists_in};
use crate::fields::inference::{Draft, Table, toml_list};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;
use crate::words::quoted;

/// Words for a list of bottles that isn't more of the level's own.
const OTHER_BOTTLES: &[&str] = &[
    "goal", "target", "solved", "ad", "locked", "extra", "bonu", "helper", "spare", "reserve", "paid",
    "premium", "booster",
];

/// Where a level's bottles, their slots and their colors might be.
#[derive(Clone, Default)]
pub struct Shape<'a> {
    /// From the file, without the `$`. Empty if the file is the level.
    pub levels: String,
    /// Keys of `[pack.fields]`, each with its value and a comment.
    pub lines: Vec<(&'static str, String, &'static str)>,
    pub signs: usize,
    pub doubt: Option<&'static str>,
    pub bottles: Vec<Node<'a>>,
    pub slots: Vec<Node<'a>>,
    pub longest_bottle: usize,
    pub has_empty_bottle: bool,
    /// How often each color was seen.
    pub colors: BTreeMap<String, usize>,
    pub has_slot_without_color: bool,
    /// The colors in each bottle, where bottles are listed.
    pub contents: Vec<Vec<String>>,
}

impl<'a> Shape<'a> {
    pub fn with_path(mut self, key: &'static str, path: &str, comment: &'static str) -> Self {
        self.lines.push((key, quoted(path), comment));
        self
    }

    pub fn with_colors(mut self, names: impl Iterator<Item = String>) -> Self {
        names.for_each(|name| *self.colors.entry(name).or_default() += 1);
        self.has_slot_without_color = self.colors.values().sum::<usize>() < self.slots.len();
        self
    }

    pub fn with_contents(mut self, contents: Vec<Vec<String>>) -> Self {
        self = self.with_colors(contents.iter().flatten().cloned());
        Shape { contents, ..self }
    }

    /// Padding makes the bottles equally long, and is all that an empty one has.
    pub fn may_pad(&self, color: &str) -> bool {
        let is_all_padding = |layers: &Vec<String>| layers.len() > 1 && layers.iter().all(|it| it == color);
        self.contents.iter().all(|it| it.len() == self.longest_bottle)
            || self.contents.iter().any(is_all_padding)
    }

    /// Whether a mark such as `-` is all that an empty bottle has, and so says nothing of its size.
    pub fn has_lone_marker(&self) -> bool {
        let mut marked =
            self.contents.iter().filter(|it| it.iter().any(|name| sounds_empty(name))).peekable();
        marked.peek().is_some() && marked.all(|layers| layers.len() == 1)
    }

    /// Whether a color is nearly always at one end of its bottles, as an empty slot must be.
    pub fn keeps_to_an_end(&self, color: &str) -> bool {
        let holders = self.contents.iter().filter(|layers| layers.iter().any(|it| it == color));
        let at_end =
            |is_last| holders.clone().filter(|it| it.is_sorted_by_key(|it| (it == color) == is_last)).count();
        let is_unordered = self.lines.iter().any(|(key, ..)| *key == "height");
        is_unordered || 4 * at_end(true).max(at_end(false)) >= 3 * holders.clone().count()
    }

    pub fn draft(&self, pack: &Draft) -> Draft {
        let mut draft = pack.clone();
        let is_taken_for_levels = |path: &str| path.contains("\"$[*]") || path.contains("\"$.levels[");
        if !self.levels.is_empty() {
            draft = draft.with_path("levels", &format!("${}", self.levels), "each match is a level");
        } else if self.lines.first().is_some_and(|(_, path, _)| is_taken_for_levels(path)) {
            draft = draft.with_path("levels", "$", "each file is one level");
        }
        self.lines
            .iter()
            .fold(draft, |draft, (key, value, comment)| draft.with(Table::Fields, key, value, comment))
    }
}

/// Every shape that the files could have, those with the most colors in them first.
pub fn shapes<'a>(roots: &[Node<'a>]) -> Vec<Shape<'a>> {
    let lists = lists_in(roots);
    let mut shapes = Vec::new();
    // Pairs of bottles' numbers can be valid as bottles too.
    for (path, sightings) in
        lists.iter().filter(|(path, _)| !has_word(path, SOLUTIONS) && !has_word(path, PARS))
    {
        let (levels, inside) = cut(path);
        let like_it = lists_like(path, &lists);
        if like_it.len() > 1 && like_it[0] == path {
            let paths = like_it.iter().map(|path| format!("${}[*]", cut(path).1));
            let bottles = ("bottles", toml_list(paths), "all of these hold bottles to play with");
            let all: Vec<Node> = like_it.iter().flat_map(|&path| &lists[path]).copied().collect();
            shapes.extend(with_bottles(
                Shape { levels: levels.into(), lines: vec![bottles], signs: 1, ..Shape::default() },
                &all,
            ));
        }

        let starting = |levels: &str, inside: &str| {
            let shape = Shape { levels: levels.into(), ..Shape::default() };
            shape.with_path("bottles", &format!("${inside}[*]"), "in a level, each match is a bottle")
        };
        shapes.extend(with_bottles(starting(levels, inside), sightings));
        // What looks like a list of levels may be the rows of one.
        if let Some(rows) = levels.strip_suffix("[*]") {
            let (levels, rows) = cut(rows);
            shapes.extend(with_bottles(starting(levels, &format!("{rows}[*]{inside}")), sightings));
        }
        shapes.extend(flat::shapes(levels, inside, sightings));
    }
    shapes.retain(|shape| shape.colors.len() > 1 || shape.lines.len() == 1);
    shapes.sort_by_key(|shape| {
        std::cmp::Reverse((shape.doubt.is_none(), shape.colors.values().sum::<usize>()))
    });
    shapes
}

/// A list's path as the way to what holds it, and the rest.
fn cut(path: &str) -> (&str, &str) {
    path.split_at(path.rfind("[*]").map_or(0, |at| at + "[*]".len()))
}

/// The lists in the same level whose entries have the same form, in the order of the files.
fn lists_like<'l>(path: &str, lists: &'l BTreeMap<String, Vec<Node>>) -> Vec<&'l String> {
    // The keys that lead to lists, or none for entries that are lists themselves.
    let form = |path: &str| {
        let entry = lists[path].iter().flat_map(|&list| entries(list)).next()?;
        let keys: BTreeSet<&str> =
            entry.members().filter(|(_, it)| it.kind() == Kind::List).map(|it| it.0).collect();
        let is_other = has_word(path, OTHER_BOTTLES) || has_word(path, SOLUTIONS);
        (!is_other && (entry.kind() == Kind::List || !keys.is_empty())).then_some(keys)
    };
    let Some(own) = form(path) else { return Vec::new() };
    let beside = lists.keys().filter(|other| cut(other).0 == cut(path).0);
    let mut alike: Vec<&String> = beside.filter(|other| form(other).as_ref() == Some(&own)).collect();
    alike.sort_by_key(|&path| lists[path].first().map(|list| list.extent().start));
    alike
}

/// Each way to go on from lists of bottles to their slots.
fn with_bottles<'a>(mut shape: Shape<'a>, lists: &[Node<'a>]) -> Vec<Shape<'a>> {
    let length = |list: Node| entries(list).take(MOST_BOTTLES + 1).count();
    if !lists.iter().any(|&list| (2..=MOST_BOTTLES).contains(&length(list))) {
        return Vec::new();
    }
    shape.bottles =
        lists.iter().filter(|&&list| length(list) <= MOST_BOTTLES).flat_map(|&list| entries(list)).collect();
    let mut shapes = Vec::new();
    for (path, values) in keys_of(&shape.bottles) {
        let comment = "in a bottle, each match is a slot";
        shapes.extend(with_slots(
            shape.clone().with_path("layers", &format!("{path}[*]"), comment),
            slots_in(&values),
        ));
        shapes.extend(as_texts(shape.clone().with_path("layers", &path, ""), &values));
    }
    shapes.extend(with_numbered_slots(&shape));
    shapes.extend(with_slots(shape.clone(), slots_in(&shape.bottles)));
    shapes.extend(as_texts(shape.clone(), &shape.bottles));
    shapes
}

pub fn slots_in<'a>(lists: &[Node<'a>]) -> Vec<Vec<Node<'a>>> {
    lists.iter().map(|list| list.elements().take(MOST_LAYERS).collect()).collect()
}

/// The shapes for bottles with a key for each slot, such as `color1` to `color4`.
fn with_numbered_slots<'a>(shape: &Shape<'a>) -> Vec<Shape<'a>> {
    let mut by_stem = BTreeMap::<&str, BTreeMap<u8, &str>>::new();
    for (key, _) in shape.bottles.iter().flat_map(|bottle| bottle.members()) {
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = key[stem.len()..].parse() {
            by_stem.entry(stem).or_default().insert(number, key);
        }
    }
    let mut shapes = Vec::new();
    for keys in by_stem.values().filter(|keys| (3..=MOST_LAYERS).contains(&keys.len())) {
        let path = format!("$[{}]", keys.values().map(|key| quoted(key)).collect::<Vec<_>>().join(","));
        let slots = |bottle: &Node<'a>| keys.values().filter_map(|key| bottle.get(key)).collect();
        let keyed = shape.clone().with_path("layers", &path, "in a bottle, each match is a slot");
        shapes.extend(with_slots(keyed, shape.bottles.iter().map(slots).collect()));
    }
    shapes
}

/// Each way to go on from each bottle's slots to their colors.
pub fn with_slots<'a>(mut shape: Shape<'a>, bottles: Vec<Vec<Node<'a>>>) -> Vec<Shape<'a>> {
    shape.slots = bottles.concat();
    shape.longest_bottle = bottles.iter().map(Vec::len).max().unwrap_or(0);
    shape.has_empty_bottle = bottles.iter().any(Vec::is_empty) || bottles.len() < shape.bottles.len();

    let mut keys = keys_of(&shape.slots);
    // A slot's own index would make valid levels too, all of them alike.
    if let Some(at) = keys.iter().position(|(path, _)| keys.len() > 1 && is_height(path, &bottles)) {
        shape = shape.with_path("height", &keys.remove(at).0, "in a slot: its place in the bottle");
    }
    let whole_objects: BTreeSet<&str> = keys.iter().filter_map(|(path, _)| path.strip_suffix(".r")).collect();
    // In a bottle's own slot, an ID is often that of a color.
    let colors = keys
        .iter()
        .map(|(path, _)| path.as_str())
        .filter(|path| keys.len() == 1 || may_be_color(path) || has_word(path, &["id"]));
    let mut shapes = Vec::new();
    for path in colors.chain(whole_objects).filter(|&path| path != "$") {
        let contents = bottles.iter().map(|slots| names(&super::select(slots, path)).collect()).collect();
        let mut keyed = shape.clone().with_path("color", path, "in a slot").with_contents(contents);
        keyed.signs += usize::from(has_word(path, COLORS));
        shapes.push(keyed);
    }
    shapes.push(shape.with_contents(bottles.iter().map(|slots| names(slots).collect()).collect()));
    shapes.retain(|shape| !shape.colors.is_empty());
    shapes
}

/// Fractions are positions and the like, never colors.
pub fn names(values: &[Node]) -> impl Iterator<Item = String> {
    let is_fraction = |value: &&Node| value.as_number().is_some_and(|number| number.fract() != 0.0);
    values
        .iter()
        .filter(move |value| !is_fraction(value))
        .filter_map(|&value| Some(color_name(value)?.into_owned()))
}

/// Whether a key numbers the slots of every bottle, all from 0 or all from 1.
pub fn is_height(path: &str, bottles: &[Vec<Node>]) -> bool {
    let counts_from = |first: u64| {
        bottles.iter().all(|slots| {
            let mut heights: Vec<_> = super::select(slots, path).iter().map(|it| it.as_whole()).collect();
            heights.sort_unstable();
            heights.into_iter().eq((first..).take(slots.len()).map(Some))
        })
    };
    bottles.iter().any(|slots| slots.len() > 1) && (counts_from(0) || counts_from(1))
}

/// The shape for bottles that are each one text, such as "RGGB" or "1,2,2,3".
pub fn as_texts<'a>(mut shape: Shape<'a>, bottles: &[Node<'a>]) -> Option<Shape<'a>> {
    // Without quotes, 1122 is a number and an empty text is null. But numbers alone are more likely something else.
    bottles.iter().find(|bottle| bottle.kind() != Kind::Number)?;
    let text_of =
        |bottle: &Node<'a>| if bottle.kind() == Kind::Null { Some("".into()) } else { bottle.as_name() };
    let texts: Vec<Cow<str>> = bottles.iter().map(text_of).collect::<Option<_>>()?;
    let separator =
        [",", ";", "|", "/", " "].into_iter().find(|it| texts.iter().any(|text| text.contains(it)));
    let separator = separator.unwrap_or("");
    let layers = |text: &Cow<str>| {
        text.split(separator).map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
    };
    let contents: Vec<Vec<String>> = texts.iter().map(layers).collect();
    shape.longest_bottle = contents.iter().map(Vec::len).max()?;
    shape.has_empty_bottle = contents.iter().any(Vec::is_empty);
    shape.lines.push(("layer_separator", quoted(separator), "between the layers in a bottle's text"));
    (2..=MOST_LAYERS).contains(&shape.longest_bottle).then(|| shape.with_contents(contents))
}
