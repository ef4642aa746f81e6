//! Draws a level as it is written. It passes over what it can't read, so that an invalid level has a picture too.

use super::bottle::MOST_LAYERS;
use super::fields::CAPACITY;
use super::level::MOST_BOTTLES;
use super::mechanics::KINDS;
use super::notation::label;
use super::read::position;
use crate::doc::{Kind, Node};
use crate::fields::{Given, Scope, Type};
use crate::picture::stage::{Cell, Frame, Panel, Stage};
use crate::picture::{Picture, index_in};

pub fn portray(given: &Given) -> Option<Picture> {
    let level = given.level;
    let bottles = level.get("bottles").filter(|list| list.kind() == Kind::List)?;
    let usual_capacity =
        capacity(level).or(given.rules.value(&CAPACITY).as_u64().map(|size| size as usize))?;
    let mut positions = level.get("positions").into_iter().flat_map(Node::elements).map(position);
    let mut picture = Picture { stage: Stage::default(), cells: Vec::new() };
    for (index, bottle) in bottles.elements().take(MOST_BOTTLES).enumerate() {
        let mut layers = layers(bottle, &mut picture.stage.colors);
        layers.resize(layers.len().max(capacity(bottle).unwrap_or(usual_capacity)), Cell::default());
        let color = named_color(bottle).map(|name| index_in(&mut picture.stage.colors, &name));
        picture.stage.panels.push(Panel {
            color,
            label: label(index),
            note: note(bottle),
            position: positions.next().flatten(),
            ..Panel::new(Frame::Vessel, layers.len(), 1)
        });
        if bottle.get("opens").is_some() {
            layers.iter_mut().for_each(Cell::close);
        }
        picture.cells.extend(layers.into_iter().rev());
    }
    Some(picture)
}

fn capacity(holder: Node) -> Option<usize> {
    Some(holder.get("capacity")?.as_whole()?.clamp(1, MOST_LAYERS as u64) as usize)
}

/// From the bottom to the last one that is filled.
fn layers(bottle: Node, colors: &mut Vec<String>) -> Vec<Cell> {
    let is_hidden = |layer: u64| {
        bottle.get("hidden").is_some_and(|hidden| match hidden.as_whole() {
            Some(count) => layer < count,
            None => hidden.elements().any(|index| index.as_whole() == Some(layer)),
        })
    };
    let cell = |(slot, layer): (Node, u64)| match slot.as_name().filter(|name| !name.is_empty()) {
        Some(name) => Cell::new(Some(index_in(colors, &name)), None, is_hidden(layer)),
        None => Cell::default(),
    };
    let slots = bottle.get("layers").unwrap_or(bottle).elements();
    let mut layers: Vec<Cell> = slots.take(MOST_LAYERS).zip(0..).map(cell).collect();
    layers.truncate(layers.iter().rposition(|cell| cell.color().is_some()).map_or(0, |top| top + 1));
    layers
}

/// The first color that a mechanic of the bottle names.
fn named_color(bottle: Node) -> Option<String> {
    let mut fields = KINDS.iter().map(|kind| kind.field).filter(|field| field.scope == Scope::Part);
    fields.find_map(|field| {
        let value = bottle.get(field.name)?;
        let member =
            || value.get(field.kind.members().iter().find(|it| matches!(it.kind, Type::Color))?.name);
        let color = if matches!(field.kind, Type::Color) { value } else { member()? };
        Some(color.as_name()?.into_owned())
    })
}

fn note(bottle: Node) -> Option<&'static str> {
    if bottle.get("locked").and_then(Node::as_flag) == Some(true) {
        return Some("locked");
    }
    let mut fields = KINDS.iter().map(|kind| kind.field).filter(|field| field.scope == Scope::Part);
    fields.find_map(|field| match (field.kind, bottle.get(field.name)?) {
        (Type::Word(words), value) => words.iter().map(|it| it.0).find(|&word| value.as_text() == Some(word)),
        _ => Some(field.name),
    })
}
