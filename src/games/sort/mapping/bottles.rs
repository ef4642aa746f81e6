//! Maps a studio's bottles and their slots.

use super::super::level::{MOST_BOTTLES, MOST_LAYERS};
use super::super::notation::label;
use super::keys::{Fields, Order};
use crate::doc::{Builder, Document, Kind, Node};
use crate::finding::{Code, Problem};
use crate::game::mapping::{Scope, Usage};

pub struct Bottle<'a> {
    origin: Node<'a>,
    /// Bottom first. `None` is an empty slot below a layer, which the game's reader refuses.
    layers: Vec<Option<Node<'a>>>,
    pub slots: usize,
    capacity: Option<Node<'a>>,
    /// A bit for each of `layers`.
    hidden: u32,
    locked: bool,
}

pub fn read_all<'a>(
    found: Vec<Scope<'a, '_>>,
    fields: &Fields,
    usage: &mut Usage,
) -> Result<Vec<Bottle<'a>>, Problem> {
    if let Some(extra) = found.get(MOST_BOTTLES) {
        let facts = format!("the level has {} bottles, and the limit is {MOST_BOTTLES}.", found.len());
        return Err(extra.node.problem(Code::TooLarge, facts).advise("Use fewer."));
    }
    let read = |(index, bottle)| {
        let in_bottle = |problem: Problem| problem.within(&format!("bottle {}", label(index)));
        read(bottle, fields, usage).map_err(in_bottle)
    };
    let bottles = found.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
    // An empty bottle may leave its list of layers out, but not every bottle.
    usage.take_miss("layers").map_or(Ok(bottles), |miss| Err(Problem { code: Code::BadField, ..miss }))
}

fn read<'a>(bottle: Scope<'a, '_>, fields: &Fields, usage: &mut Usage) -> Result<Bottle<'a>, Problem> {
    let slots: Vec<Scope> = match (&fields.layers, bottle.get("layers")) {
        (Some(query), _) => usage.entries(bottle, "layers", query),
        (None, Some(layers)) if layers.node.kind() == Kind::List => layers.children().collect(),
        _ if bottle.node.kind() == Kind::List => bottle.children().collect(),
        _ => return Err(bottle.node.should_be("it", "a list of slots, or set layers under [pack.fields]")),
    };
    if slots.len() > MOST_LAYERS {
        let facts = format!("it has {} slots, and the limit is {MOST_LAYERS}.", slots.len());
        return Err(bottle.node.problem(Code::TooLarge, facts).advise("Use fewer."));
    }

    // The native keys keep their meaning unless a path replaces them.
    let native_hidden =
        bottle.get("hidden").filter(|it| !fields.maps_hidden() && it.node.as_flag() != Some(false));
    let (native_indexes, native_count) = match native_hidden {
        Some(list) if list.node.kind() == Kind::List => (list.children().collect(), None),
        count => (Vec::new(), count),
    };
    let mut cells =
        slots.iter().map(|&slot| read_slot(slot, fields, usage)).collect::<Result<Vec<_>, _>>()?;
    for index in fields
        .hidden_indexes
        .as_ref()
        .map_or(native_indexes, |query| usage.entries(bottle, "hidden_indexes", query))
    {
        let wanted = format!("less than {}, counting from 0", slots.len());
        let cell = index.node.as_whole().and_then(|index| cells.get_mut(usize::try_from(index).ok()?));
        cell.ok_or_else(|| index.node.should_be("a hidden layer's index", &wanted))?.1 = true;
    }
    if fields.order == Order::TopFirst {
        cells.reverse();
        cells.drain(..cells.iter().take_while(|(color, _)| color.is_none()).count());
    }
    cells.truncate(cells.iter().rposition(|(color, _)| color.is_some()).map_or(0, |top| top + 1));

    let count = usage.one(bottle, "hidden_count", fields.hidden_count.as_ref())?.or(native_count);
    let count = count
        .map_or(Ok(0), |count| count.node.whole("its number of hidden layers", 0..=MOST_LAYERS as u32))?;
    let locks = if fields.locked.is_some() {
        usage.all(bottle, "locked", fields.locked.as_ref())
    } else {
        bottle.get("locked").into_iter().collect()
    };
    let is_lock =
        |lock: &Scope| if lock.node.kind() == Kind::Null { Ok(false) } else { lock.node.flag("its lock") };
    let capacity =
        usage.one(bottle, "bottle_capacity", fields.bottle_capacity.as_ref())?.or(bottle.get("capacity"));
    Ok(Bottle {
        origin: bottle.node,
        hidden: (0..).zip(&cells).map(|(at, &(_, is_hidden))| u32::from(is_hidden || at < count) << at).sum(),
        layers: cells.into_iter().map(|(color, _)| color).collect(),
        slots: slots.len(),
        capacity: capacity.map(|it| it.node),
        locked: locks.iter().map(is_lock).collect::<Result<Vec<_>, _>>()?.contains(&true),
    })
}

/// The slot's color unless it is empty, and whether it is hidden.
fn read_slot<'a>(
    slot: Scope<'a, '_>,
    fields: &Fields,
    usage: &mut Usage,
) -> Result<(Option<Node<'a>>, bool), Problem> {
    let is_empty = |node: &Node| match node.kind() {
        Kind::Null => true,
        Kind::Object => node.size() == 1,
        Kind::Bool(flag) => fields.empty.iter().any(|marker| marker.0 == flag.to_string()),
        _ => node
            .as_name()
            .is_some_and(|name| name.is_empty() || fields.empty.iter().any(|marker| marker.0 == name)),
    };
    if is_empty(&slot.node) {
        return Ok((None, false));
    }
    let color = match &fields.color {
        Some(query) => slot.select(query).first().ok_or_else(|| slot.lacks("color", query))?.node,
        None if slot.node.kind() == Kind::Object => {
            return Err(slot.node.should_be("a slot", "a color, or set color under [pack.fields]"));
        }
        None => slot.node,
    };
    let hidden =
        usage.one(slot, "hidden", fields.hidden.as_ref())?.map(|flag| flag.node.flag("a slot's hidden flag"));
    Ok((Some(color).filter(|color| !is_empty(color)), hidden.transpose()?.unwrap_or(false)))
}

impl Bottle<'_> {
    /// Writes the shortest native form. `slots_as_capacity` is for a bottle unlike the level's others.
    pub fn write(&self, native: &mut Builder, slots_as_capacity: bool) {
        let layers = |native: &mut Builder| {
            native.list(|native| {
                self.layers.iter().for_each(|layer| match layer {
                    Some(color) => native.copy(*color),
                    None => native.text(""),
                })
            });
        };
        native.at(self.origin);
        if self.capacity.is_none() && !slots_as_capacity && self.hidden == 0 && !self.locked {
            return layers(native);
        }
        native.object(|native| {
            layers(native.key("layers"));
            match self.capacity {
                Some(capacity) => native.key("capacity").copy(capacity),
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
                    .list(|native| crate::game::search::bits(some.into()).for_each(|at| native.number(at))),
            }
            if self.locked {
                native.key("locked").flag(true);
            }
        });
    }
}

/// A native level with its `capacity` moved into each bottle.
///
/// `capacity_from_slots` gives a level its largest size as `capacity`, and released hashes cover that. But the
/// designer stated no such thing, so it mustn't decide the size of a helper.
pub fn with_own_capacities(level: Node) -> Option<Document> {
    let capacity = level.get("capacity")?;
    let bottles = level.get("bottles")?;
    bottles.elements().find(|bottle| bottle.get("capacity").is_some())?;
    let write = |played: &mut Builder, bottle: Node| {
        played.at(bottle).object(|played| {
            if bottle.kind() == Kind::List {
                played.key("layers").copy(bottle);
            }
            bottle.members().for_each(|(key, value)| played.key(key).copy(value));
            if bottle.get("capacity").is_none() {
                played.key("capacity").copy(capacity);
            }
        });
    };
    let mut played = Builder::new(level);
    played.object(|played| {
        for (key, value) in level.members().filter(|(key, _)| !["capacity", "bottles"].contains(key)) {
            played.key(key).copy(value);
        }
        played.at(bottles).key("bottles").list(|played| bottles.elements().for_each(|it| write(played, it)));
    });
    Some(played.finish())
}
