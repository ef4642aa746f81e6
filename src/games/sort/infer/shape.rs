//! Where a level's bottles, their slots and their colors might be, and the way from slots to their colors.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::doc::{Kind, Node};
use crate::fields::inference::survey::{keys_of, select, tally};
use crate::fields::inference::{Draft, Key};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::mapping::color_name;

pub const BOTTLES: &[&str] = &[
    "bottle",
    "tube",
    "jar",
    "flask",
    "vial",
    "cup",
    "glass",
    "glasse",
    "beaker",
    "container",
    "holder",
    "stack",
    "bolt",
    "screw",
    "peg",
    "pole",
    "rod",
    "branch",
    "branche",
];
const COLORS: &[&str] = &["color", "colour", "hue", "paint", "tint", "kind", "type"];
/// What says where or how large something is can't be its color, unless its name says that too.
const NO_COLORS: &[&str] = &[
    "index",
    "x",
    "y",
    "row",
    "col",
    "column",
    "length",
    "len",
    "size",
    "width",
    "height",
    "dir",
    "direction",
];
const HEIGHTS: &[&str] = &["height", "slot", "layer", "depth", "floor", "level", "y", "row", "order"];
pub const SEPARATORS: [&str; 6] = [",", ";", "|", "/", " ", "\n"];

#[derive(Clone)]
pub struct Shape<'a> {
    pub draft: Draft,
    pub bottles: Vec<Node<'a>>,
    pub slots: Vec<Node<'a>>,
    /// The color of each slot in each bottle, which is "" for a slot that has none.
    pub contents: Vec<Vec<String>>,
    /// Whether a slot has no value at all for its color.
    pub lacks_a_color: bool,
}

impl<'a> Shape<'a> {
    pub fn new(draft: Draft, bottles: Vec<Node<'a>>) -> Self {
        Shape { draft, bottles, slots: Vec::new(), contents: Vec::new(), lacks_a_color: false }
    }

    pub fn mapping(&self, key: &str, value: impl Serialize) -> Self {
        Shape { draft: self.draft.mapping(key, value), ..self.clone() }
    }

    pub fn doubting(mut self, is_in_doubt: bool, doubt: &str) -> Self {
        self.draft.doubts.extend(is_in_doubt.then(|| doubt.into()));
        self
    }

    /// How often each color was seen.
    pub fn colors(&self) -> BTreeMap<&str, usize> {
        tally(self.contents.iter().flatten().map(String::as_str).filter(|name| !name.is_empty()))
    }

    pub fn longest_bottle(&self) -> usize {
        self.contents.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// Each way to go on from each bottle's slots to their colors.
    pub fn with_slots(&self, bottles: &[Vec<Node<'a>>]) -> Vec<Self> {
        let mut shape = Shape { slots: bottles.concat(), ..self.clone() };
        let mut keys = keys_of(&shape.slots);
        keys.retain(|key| !self.draft.texts("piece_bottle").contains(&key.path));
        // A slot's own index would make valid levels too, all of them alike.
        if let Some(at) = keys.iter().position(|key| keys.len() > 1 && is_height(key, bottles)) {
            let height = keys.remove(at);
            shape.draft.map("height", &height.path);
            shape.draft.signs += usize::from(self.draft.has("pieces") && height.has_word(HEIGHTS));
        }
        // In a bottle's own slot, an ID is often that of a color. In a list of all pieces it is the piece's.
        let is_no_color =
            |key: &Key| key.has_word(NO_COLORS) || (self.draft.has("pieces") && key.has_word(&["id"]));
        let has_one_key = keys.len() == 1 && !self.draft.has("pieces");
        let mut shapes = Vec::new();
        for key in keys.iter().filter(|key| has_one_key || key.has_word(COLORS) || !is_no_color(key)) {
            let is_reference = key.all(|value| value.get("fileID").is_some());
            for inner in if is_reference { &[".guid", ".fileID"][..] } else { &[""] } {
                let path = format!("{}{inner}", key.path);
                let mut keyed = shape.mapping("color", &path).with_colors(bottles, |it| select(it, &path));
                keyed.draft.signs += usize::from(key.has_word(COLORS));
                shapes.push(keyed);
            }
        }
        shapes.push(shape.with_colors(bottles, <[_]>::to_vec));
        shapes.retain(|shape| shape.colors().len() > 1);
        shapes
    }

    /// Fractions are positions and the like, never colors.
    fn with_colors(self, bottles: &[Vec<Node<'a>>], values: impl Fn(&[Node<'a>]) -> Vec<Node<'a>>) -> Self {
        let is_no_fraction = |value: &Node| value.as_number().is_none_or(|number| number.fract() == 0.0);
        let colors = |slots: &Vec<Node<'a>>| {
            values(slots)
                .into_iter()
                .filter(is_no_fraction)
                .filter_map(color_name)
                .map(String::from)
                .collect()
        };
        let contents: Vec<Vec<String>> = bottles.iter().map(colors).collect();
        let lacks_a_color = contents.iter().map(Vec::len).sum::<usize>() < self.slots.len();
        let padded = contents.into_iter().zip(bottles).map(|(mut colors, slots)| {
            colors.resize(slots.len(), String::new());
            colors
        });
        Shape { contents: padded.collect(), lacks_a_color, ..self }
    }

    /// The shape for bottles that are each one text, such as "RGGB" or "1,2,2,3".
    pub fn with_texts(&self, texts: &[impl AsRef<str>]) -> Option<Self> {
        let texts = texts.iter().map(AsRef::as_ref);
        let is_used = |mark: &&str| texts.clone().any(|text| text.trim().contains(mark));
        let separator = SEPARATORS.into_iter().find(is_used).unwrap_or("");
        let layers = |text: &str| {
            let names = text.split(separator).map(str::trim).filter(|name| !name.is_empty());
            names.take(MOST_LAYERS + 1).map(String::from).collect()
        };
        let shape =
            Shape { contents: texts.map(layers).collect(), ..self.mapping("layer_separator", separator) };
        ((2..=MOST_LAYERS).contains(&shape.longest_bottle()) && shape.colors().len() > 1).then_some(shape)
    }

    /// The same for values. Without quotes, 1122 is a number and an empty text is null.
    pub fn with_values_as_texts(&self, values: &[Node]) -> Option<Self> {
        // Numbers alone are more likely something else.
        values.iter().find(|value| value.kind() != Kind::Number)?;
        let texts =
            values.iter().map(|it| if it.kind() == Kind::Null { Some("".into()) } else { it.as_name() });
        self.with_texts(&texts.collect::<Option<Vec<_>>>()?)
    }
}

pub fn slots_in<'a>(lists: &[Node<'a>]) -> Vec<Vec<Node<'a>>> {
    lists.iter().map(|list| list.elements().take(MOST_LAYERS).collect()).collect()
}

/// Whether a key numbers the slots of every bottle, all from 0 or all from 1.
fn is_height(key: &Key, bottles: &[Vec<Node>]) -> bool {
    let counts_from = |first: u64| {
        bottles.iter().all(|slots| {
            let mut heights: Vec<_> = select(slots, &key.path).iter().map(|it| it.as_whole()).collect();
            heights.sort_unstable();
            heights.into_iter().eq((first..).take(slots.len()).map(Some))
        })
    };
    bottles.iter().any(|slots| slots.len() > 1) && (counts_from(0) || counts_from(1))
}
