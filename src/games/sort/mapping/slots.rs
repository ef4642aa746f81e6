//! Maps the slots of a bottle.

use std::borrow::Cow;

use super::given::Given;
use super::keys::Fields;
use crate::doc::{Kind, Node};
use crate::fields::mapping::{Found, Match, Usage, spelling};
use crate::finding::{Code, Problem};
use crate::games::sort::bottle::MOST_LAYERS;

#[derive(Clone)]
pub struct Slot<'a> {
    /// `None` if it is empty.
    pub color: Option<Found<'a>>,
    pub is_hidden: bool,
    /// How many layers it stands for.
    pub amount: usize,
}

const EMPTY: Slot = Slot { color: None, is_hidden: false, amount: 1 };

/// A color's name. An object of red, green and blue from 0 to 1 or to 255, as engines save it, is named in hex.
pub fn color_name(node: Node) -> Option<Cow<str>> {
    if node.kind() != Kind::Object {
        return node.as_name();
    }
    let is_channel = |(key, _): (&str, Node)| ["r", "g", "b", "a"].contains(&key);
    let channel = |key| node.get(key).and_then(Node::as_number);
    let rgb = [channel("r")?, channel("g")?, channel("b")?];
    let scale = if rgb.iter().all(|&value| value <= 1.0) { 255.0 } else { 1.0 };
    let [red, green, blue] = rgb.map(|value| (value * scale).round() as u8);
    let name = match channel("a") {
        Some(0.0) => "transparent".into(),
        _ => format!("#{red:02x}{green:02x}{blue:02x}"),
    };
    node.members().all(is_channel).then_some(name.into())
}

/// A color as the native form has it.
pub fn named_color(color: Node) -> Found {
    match color_name(color) {
        Some(name) if color.kind() == Kind::Object => Found::meaning(color, &name),
        _ => Found::Given(color),
    }
}

/// Files count heights from 0 or from 1, and some slot of a level is at the start of its bottle.
pub fn least_height(bottles: &[Given], fields: &Fields) -> u64 {
    let Some(query) = &fields.height else { return 0 };
    let heights = bottles.iter().flat_map(|bottle| &bottle.slots).flat_map(|slot| slot.select(query));
    heights.filter_map(|height| height.node.as_whole()).min().unwrap_or(0)
}

/// A slot may lack its color when it is empty, but not every slot of a level.
pub fn expect_a_color(bottles: &[Given], fields: &Fields) -> Result<(), Problem> {
    let Some(query) = &fields.color else { return Ok(()) };
    let mut slots =
        bottles.iter().flat_map(|bottle| &bottle.slots).filter(|slot| !is_empty(slot.node, fields));
    match slots.clone().next() {
        Some(first) if slots.all(|slot| slot.select(query).is_empty()) => Err(first.lacks("color", query)),
        _ => Ok(()),
    }
}

pub fn expect_few(origin: Node, slots: usize) -> Result<(), Problem> {
    if slots > MOST_LAYERS {
        let facts = format!("it has {slots} slots, and the limit is {MOST_LAYERS}.");
        return Err(origin.problem(Code::TooLarge, facts).advise("Use fewer."));
    }
    Ok(())
}

/// A bottle's slots, in the order of their heights or else of the file.
pub fn read_all<'a>(
    bottle: &Given<'a, '_>,
    least_height: u64,
    fields: &Fields,
    usage: &mut Usage,
) -> Result<Vec<Slot<'a>>, Problem> {
    if let Some((separator, text)) = fields.layer_separator.as_ref().zip(bottle.text) {
        return split(bottle.origin, text, separator, fields);
    }
    expect_few(bottle.origin, bottle.slots.len())?;
    let mut places: Vec<Option<Slot>> = Vec::new();
    for &given in &bottle.slots {
        if let Some((separator, text)) = fields.layer_separator.as_ref().zip(given.node.as_name()) {
            places.extend(split(given.node, &text, separator, fields)?.into_iter().map(Some));
            continue;
        }
        let slot = read(given, fields, usage)?;
        let Some(query) = &fields.height else {
            places.push(Some(slot));
            continue;
        };
        let height = match given.select(query).first() {
            Some(height) => height.node,
            None if slot.color.is_none() => continue,
            None => return Err(given.lacks("height", query)),
        };
        let place = u64::from(height.whole("a slot's height", 0..=MOST_LAYERS as u32)?) - least_height;
        places.resize(places.len().max(place as usize + 1), None);
        if places[place as usize].replace(slot).is_some() {
            return Err(height.should_be("a slot's height", "one that no other slot in the bottle has"));
        }
    }
    Ok(places.into_iter().map(|slot| slot.unwrap_or(EMPTY)).collect())
}

fn is_empty(node: Node, fields: &Fields) -> bool {
    match node.kind() {
        Kind::Null => true,
        Kind::Object if node.size() == 1 => true,
        _ => spelling(node).or_else(|| color_name(node)).is_some_and(|name| fields.marks_empty(&name)),
    }
}

fn split<'a>(
    origin: Node<'a>,
    text: &str,
    separator: &str,
    fields: &Fields,
) -> Result<Vec<Slot<'a>>, Problem> {
    // Splitting at "" gives an empty part at either end.
    let names =
        text.split(separator).filter(|name| !text.is_empty() && (!name.is_empty() || !separator.is_empty()));
    expect_few(origin, names.clone().count())?;
    let slot =
        |name: &str| Slot { color: (!fields.marks_empty(name)).then(|| Found::part(origin, name)), ..EMPTY };
    Ok(names.map(str::trim).map(slot).collect())
}

fn read<'a>(slot: Match<'a, '_>, fields: &Fields, usage: &mut Usage) -> Result<Slot<'a>, Problem> {
    if is_empty(slot.node, fields) {
        return Ok(EMPTY);
    }
    let color = match &fields.color {
        // Only an object can leave its color out.
        Some(query) if slot.node.kind() == Kind::Object => slot.select(query).first().map(|color| color.node),
        Some(query) => Some(slot.first("color", query)?),
        None if slot.node.kind() == Kind::Object && color_name(slot.node).is_none() => {
            return Err(slot.node.should_be("a slot", "a color, or set color under [pack.fields]"));
        }
        None => Some(slot.node),
    };
    let color = color.filter(|&color| !is_empty(color, fields)).map(named_color);
    let hidden = usage.one(slot, "hidden", fields.hidden.as_ref())?;
    let amount = usage.one(slot, "amount", fields.amount.as_ref())?;
    Ok(Slot {
        color,
        is_hidden: hidden.map_or(Ok(false), |flag| flag.node.flag("a slot's hidden flag"))?,
        amount: amount.map_or(Ok(1), |it| it.node.limited("a slot's amount", 0..=MOST_LAYERS as u32))?
            as usize,
    })
}
