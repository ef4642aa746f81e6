//! Sort's keys of `[pack.fields]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::fields::mapping::{Marker, PathOr, Query, Sources};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::fields::{BOTTLE_CAPACITY, LOCKED, SIZE};

/// The fields of a bottle that a mapping puts together with its slots. Each takes a source.
pub const OF_A_BOTTLE: &[Field] = &[
    Field::new("bottle_capacity", SIZE, BOTTLE_CAPACITY.about).scope(Scope::Part),
    Field::new("hidden_count", Type::Any, "How many layers are hidden, from the bottom.").scope(Scope::Part),
    Field::new("hidden_indexes", Type::Any, "Each match is the place of a hidden slot, from 0.")
        .scope(Scope::Part),
    LOCKED,
];

/// A number, or a path from a level to one.
pub type Count = PathOr<u8>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Fields {
    #[serde(skip)]
    pub sources: Sources,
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
    /// In a bottle: each match is a slot.
    pub layers: Option<Query>,
    /// In a bottle: what the rest of the level calls it.
    pub bottle_id: Option<Query>,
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
    /// What stands between the bottles, where `bottles` leads to one text. It needs `layer_separator` too.
    pub bottle_separator: Option<String>,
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
    pub fn bottle_paths(&self) -> &[Query] {
        match &self.bottles {
            Some(PathOr::Path(query)) => std::slice::from_ref(query),
            Some(PathOr::Other(queries)) => queries,
            None => &[],
        }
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
        self.hidden.is_some()
            || ["hidden_count", "hidden_indexes"].iter().any(|key| self.sources.get(key).is_some())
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
