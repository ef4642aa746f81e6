//! Maps a studio's bottle.

use super::given::Given;
use super::keys::{Fields, Order};
use super::slots::{self, Slot};
use crate::doc::{Builder, Kind, Node};
use crate::fields::mapping::declared::{self, Mapped};
use crate::fields::mapping::{Found, Owner};
use crate::finding::Problem;
use crate::games::sort::bottle::MOST_LAYERS;

pub struct Bottle<'a> {
    origin: Node<'a>,
    /// Bottom first. `None` is an empty slot below a layer, which the game's reader refuses.
    layers: Vec<Option<Found<'a>>>,
    pub slots: usize,
    capacity: Option<Found<'a>>,
    /// A bit for each of `layers`.
    hidden: u32,
    locked: bool,
    mechanics: Mapped<'a>,
}

/// The native keys keep their meaning unless a path replaces them.
pub fn read<'a>(
    given: &Given<'a, '_>,
    least_height: u64,
    owner: &mut Owner<'a, '_, '_>,
    fields: &Fields,
) -> Result<Bottle<'a>, Problem> {
    let native = |key| given.own?.node.get(key);
    let native_hidden = native("hidden").filter(|it| !fields.maps_hidden() && it.as_flag() != Some(false));
    let (native_indexes, native_count) = match native_hidden {
        Some(list) if list.kind() == Kind::List => (list.elements().map(Found::Given).collect(), None),
        count => (Vec::new(), count.map(Found::Given)),
    };

    let mut listed = slots::read_all(given, least_height, fields, owner.usage)?;
    let indexes = match fields.sources.get("hidden_indexes") {
        Some(source) => owner.entries("hidden_indexes", source)?,
        None => native_indexes,
    };
    for index in indexes.iter().map(Found::node) {
        let wanted = format!("less than {}, counting from 0", listed.len());
        let slot = index.as_whole().and_then(|index| listed.get_mut(usize::try_from(index).ok()?));
        slot.ok_or_else(|| index.should_be("a hidden layer's index", &wanted))?.is_hidden = true;
    }
    let mut cells: Vec<Slot> = listed.iter().flat_map(|slot| vec![slot.clone(); slot.amount]).collect();
    let slots = cells.len();
    slots::expect_few(given.origin, slots)?;
    if fields.order == Order::TopFirst {
        cells.reverse();
        cells.drain(..cells.iter().take_while(|cell| cell.color.is_none()).count());
    }
    cells.truncate(cells.iter().rposition(|cell| cell.color.is_some()).map_or(0, |top| top + 1));

    let count = match owner.one("hidden_count", fields.sources.get("hidden_count"))?.or(native_count) {
        Some(count) => count.node().whole("its number of hidden layers", 0..=MOST_LAYERS as u32)?,
        None => 0,
    };
    let locked = match fields.sources.get("locked") {
        Some(source) => owner.flag("locked", source, "its lock")?,
        None => native("locked").map_or(Ok(false), |lock| lock.flag("its lock"))?,
    };
    let capacity = owner.one("bottle_capacity", fields.sources.get("bottle_capacity"))?;
    Ok(Bottle {
        origin: given.origin,
        hidden: (0..).zip(&cells).map(|(at, cell)| u32::from(cell.is_hidden || at < count) << at).sum(),
        layers: cells.into_iter().map(|cell| cell.color).collect(),
        slots,
        capacity: capacity.or(native("capacity").map(Found::Given)),
        locked,
        mechanics: fields.sources.mechanics_of_part(owner)?,
    })
}

impl Bottle<'_> {
    pub fn hide_all_but_top(&mut self) {
        self.hidden |= (1 << self.layers.len().saturating_sub(1)) - 1;
    }

    /// Writes the shortest native form. `slots_as_capacity` is for a bottle unlike the level's others.
    pub fn write(&self, native: &mut Builder, slots_as_capacity: bool) {
        let layers = |native: &mut Builder| {
            native.list(|native| {
                self.layers.iter().for_each(|layer| match layer {
                    Some(color) => native.copy(color.node()),
                    None => native.text(""),
                })
            });
        };
        native.at(self.origin);
        let has_own_size = self.capacity.is_some() || slots_as_capacity;
        if !has_own_size && self.hidden == 0 && !self.locked && self.mechanics.is_empty() {
            return layers(native);
        }
        native.object(|native| {
            layers(native.key("layers"));
            match &self.capacity {
                Some(capacity) => native.key("capacity").copy(capacity.node()),
                None if slots_as_capacity => native.key("capacity").number(self.slots),
                None => {}
            }
            match self.hidden {
                0 => {}
                bottom if (bottom + 1).is_power_of_two() => {
                    native.key("hidden").number(bottom.count_ones() as usize)
                }
                some => native
                    .key("hidden")
                    .list(|native| crate::search::bits(some.into()).for_each(|at| native.number(at))),
            }
            if self.locked {
                native.key("locked").flag(true);
            }
            declared::write(&self.mechanics, native);
        });
    }
}
