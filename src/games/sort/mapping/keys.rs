//! Sort's keys of `[pack.fields]`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::lookup::{self, Source, WholeOrParts};
use crate::fields::mapping::{Keys, Marker, PathOr, Query};

pub const NAMES: &[&str] = &[
    "capacity",
    "bottles",
    "pieces",
    "bottle_count",
    "add_empty",
    "slots_per_bottle",
    "all_hidden",
    "finished",
    "onto",
    "layers",
    "bottle_id",
    "bottle_capacity",
    "hidden_count",
    "hidden_indexes",
    "locked",
    "only",
    "role",
    "opens",
    "color",
    "hidden",
    "amount",
    "height",
    "piece_bottle",
    "move_from",
    "move_to",
    "order",
    "empty",
    "layer_separator",
    "capacity_from_slots",
    "columns",
    "first_bottle",
];

/// A number, or a path from a level to one.
pub type Count = PathOr<u8>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fields {
    /// In a level: the layers that a bottle holds.
    pub capacity: Option<Query>,
    /// In a level: each match is a bottle. Several paths are read one after another.
    pub bottles: Option<PathOr<Vec<Query>>>,
    /// In a level: each match is a slot, of any bottle.
    pub pieces: Option<Query>,
    /// How many bottles a level has. Those that it doesn't list are empty.
    pub bottle_count: Option<Count>,
    /// How many empty bottles the game adds to a level.
    pub add_empty: Option<Count>,
    /// How many of the pieces go to each bottle in turn, where they name none.
    pub slots_per_bottle: Option<Count>,
    /// In a level: any match that is true or not zero hides all but the top layers.
    pub all_hidden: Option<Query>,
    /// In a level: what becomes of a finished bottle.
    pub finished: Option<Source>,
    /// In a level: which colors a pour may go onto.
    pub onto: Option<Source>,

    /// In a bottle: each match is a slot.
    pub layers: Option<Query>,
    /// In a bottle: what the rest of the level calls it.
    pub bottle_id: Option<Query>,
    /// In a bottle: the layers that it holds.
    pub bottle_capacity: Option<Source>,
    /// In a bottle: how many layers are hidden, from the bottom.
    pub hidden_count: Option<Source>,
    /// In a bottle: each match is a hidden slot's index.
    pub hidden_indexes: Option<Source>,
    /// In a bottle: a lock, if it is true or not zero.
    pub locked: Option<Source>,
    /// In a bottle: the one color that it accepts.
    pub only: Option<Source>,
    /// In a bottle: its role. Or a flag for each of `sink`, `source` and `storage`.
    #[serde(deserialize_with = "lookup::of_role")]
    pub role: Option<WholeOrParts>,
    /// In a bottle: what opens it. Or a path for each of `color`, `finished` and `bottles`.
    #[serde(deserialize_with = "lookup::of_opens")]
    pub opens: Option<WholeOrParts>,

    /// In a slot: its color. A slot that lacks it is empty.
    pub color: Option<Query>,
    /// In a slot: whether it is hidden.
    pub hidden: Option<Query>,
    /// In a slot: how many layers it stands for.
    pub amount: Option<Query>,
    /// In a slot: its place in the bottle.
    pub height: Option<Query>,
    /// In one of the pieces: its bottle.
    pub piece_bottle: Option<Query>,

    /// In a move: the bottle that is poured from.
    pub move_from: Option<Query>,
    /// In a move: the bottle that is poured into.
    pub move_to: Option<Query>,

    /// Which end of a bottle its slots start at.
    pub order: Order,
    /// Values that mark an empty slot.
    pub empty: Vec<Marker>,
    /// What stands between the layers of a bottle that is one text. With "", each character is a layer.
    pub layer_separator: Option<String>,
    /// A bottle holds as many layers as it lists slots.
    pub capacity_from_slots: bool,
    /// What `bottles` matches are the rows of a grid, and each column is a bottle.
    pub columns: bool,
    /// The number of the first bottle, wherever a file numbers them.
    #[schemars(with = "u32", range(max = 1))]
    pub first_bottle: FirstBottle,
}

impl Fields {
    pub fn read(keys: Keys) -> Result<Self, serde_json::Error> {
        let fields: Fields = serde_json::from_value(keys.into())?;
        let mut faults = fields.sources().into_iter().filter_map(|(key, source)| lookup::fault(key, source));
        faults.next().map_or(Ok(fields), |fault| Err(serde::de::Error::custom(fault)))
    }

    pub fn bottle_paths(&self) -> &[Query] {
        match &self.bottles {
            Some(PathOr::Path(query)) => std::slice::from_ref(query),
            Some(PathOr::Other(queries)) => queries,
            None => &[],
        }
    }

    /// The paths of the fields that a bottle has one or more values for, each with its key.
    pub fn bottle_sources(&self) -> Vec<(&'static str, &Source)> {
        let whole = [
            ("bottle_capacity", &self.bottle_capacity),
            ("hidden_count", &self.hidden_count),
            ("hidden_indexes", &self.hidden_indexes),
            ("locked", &self.locked),
            ("only", &self.only),
        ];
        let mut sources: Vec<_> =
            whole.into_iter().filter_map(|(key, source)| Some((key, source.as_ref()?))).collect();
        for (key, field) in [("role", &self.role), ("opens", &self.opens)] {
            sources.extend(field.iter().flat_map(WholeOrParts::sources).map(|source| (key, source)));
        }
        sources
    }

    /// The same, with those of a level.
    pub fn sources(&self) -> Vec<(&'static str, &Source)> {
        let mut sources = self.bottle_sources();
        sources.extend(self.finished.iter().map(|source| ("finished", source)));
        sources.extend(self.onto.iter().map(|source| ("onto", source)));
        sources
    }

    pub fn counts(&self) -> impl Iterator<Item = (&'static str, &Count)> {
        let counts = [
            ("bottle_count", &self.bottle_count),
            ("add_empty", &self.add_empty),
            ("slots_per_bottle", &self.slots_per_bottle),
        ];
        counts.into_iter().filter_map(|(key, count)| Some((key, count.as_ref()?)))
    }

    pub fn marks_empty(&self, name: &str) -> bool {
        name.is_empty() || self.empty.iter().any(|marker| marker.0 == name)
    }

    /// If not, a bottle's native `hidden` keeps its meaning.
    pub fn maps_hidden(&self) -> bool {
        self.hidden.is_some() || self.hidden_count.is_some() || self.hidden_indexes.is_some()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    #[default]
    BottomFirst,
    TopFirst,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "i64")]
pub struct FirstBottle(pub u64);

impl TryFrom<i64> for FirstBottle {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        matches!(number, 0 | 1).then_some(FirstBottle(number as u64)).ok_or("first_bottle is 0 or 1")
    }
}
