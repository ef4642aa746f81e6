//! Finds the lists that could hold all of a level's pieces.

use std::collections::BTreeMap;

use super::layout::is_capacity;
use super::shape::{BOTTLES, Shape};
use crate::doc::Node;
use crate::fields::inference::survey::{keys_of, select};
use crate::fields::inference::{Key, Place};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;
use crate::games::sort::level::MOST_BOTTLES;

const MOST_KEYS: usize = 10;
const FEWEST_PIECES: usize = 4;

pub fn shapes<'a>(place: &Place<'a>, key: &Key<'a>) -> Vec<Shape<'a>> {
    let pieces = |list: &Node<'a>| list.elements().take(MOST_BOTTLES * MOST_LAYERS).collect();
    let mut lists: Vec<Vec<Node>> = key.values.iter().map(pieces).collect();
    lists.retain(|pieces| pieces.len() >= FEWEST_PIECES);
    let shape = Shape::new(place.draft.mapping("pieces", format!("{}[*]", key.path)), Vec::new());
    let keys = keys_of(&lists.concat());
    // A bare list in a list is far more likely a bottle than a level.
    if keys.is_empty() && (key.path != "$" || place.levels.path == "$") {
        return in_turn(&shape, place, key, &lists).into_iter().collect();
    }
    let mut shapes = Vec::new();
    for owner in keys.iter().take(MOST_KEYS) {
        let Some(bottles) = grouped(owner, &lists) else { continue };
        let mut shape = shape.mapping("piece_bottle", &owner.path);
        if owner.all(|number| number.as_whole() > Some(0)) {
            shape.draft.map("first_bottle", 1);
        }
        let is_in_order =
            |pieces: &Vec<Node>| select(pieces, &owner.path).is_sorted_by_key(|it| it.as_whole());
        shape.draft.signs +=
            usize::from(owner.has_word(BOTTLES)) + usize::from(lists.iter().all(is_in_order));
        shapes.extend(shape.with_slots(&bottles));
    }
    // Grouped by their color, the pieces would make valid levels too, but their heights wouldn't fit.
    if shapes.iter().any(|shape| shape.draft.has("height")) {
        shapes.retain(|shape| shape.draft.has("height"));
    }
    shapes
}

/// The pieces of each bottle in each list, if a key could be the number of a piece's bottle.
fn grouped<'a>(key: &Key, lists: &[Vec<Node<'a>>]) -> Option<Vec<Vec<Node<'a>>>> {
    // A key that says what it is may have the bottle's ID.
    let is_named = key.has_word(BOTTLES);
    let mut bottles = BTreeMap::<_, Vec<Node>>::new();
    for (level, pieces) in lists.iter().enumerate() {
        let numbers = Some(select(pieces, &key.path)).filter(|numbers| numbers.len() == pieces.len())?;
        for (&piece, number) in pieces.iter().zip(numbers) {
            (is_named || number.as_whole()? <= MOST_BOTTLES as u64).then_some(())?;
            bottles.entry((level, number.as_name()?)).or_default().push(piece);
        }
    }
    let longest = bottles.values().map(Vec::len).max()?;
    (bottles.len() > lists.len() && (2..=MOST_LAYERS).contains(&longest))
        .then(|| bottles.into_values().collect())
}

/// The shape for a list of bare colors that fill one bottle after another. A key may say how many go to each, and
/// otherwise it is as many as the rarest color has.
fn in_turn<'a>(shape: &Shape<'a>, place: &Place, key: &Key, lists: &[Vec<Node<'a>>]) -> Option<Shape<'a>> {
    let rarest = shape.with_slots(lists.get(..1)?).pop()?.colors().into_values().min()?;
    let stated = place.keys.iter().find(|it| is_capacity(it) && it.values.len() == key.values.len());
    let (shape, sizes): (Shape, Vec<usize>) = match stated {
        Some(stated) => {
            let sizes = stated.values.iter().filter_map(|size| Some(size.as_whole()? as usize));
            (shape.mapping("slots_per_bottle", &stated.path), sizes.collect())
        }
        None if !(3..=MOST_LAYERS).contains(&rarest) => return None,
        None => (shape.mapping("slots_per_bottle", rarest), vec![rarest; lists.len()]),
    };
    let bottles = lists.iter().zip(sizes).flat_map(|(pieces, size)| pieces.chunks(size).map(<[_]>::to_vec));
    let shape = shape.with_slots(&Vec::from_iter(bottles)).pop()?;
    // Had the list gone row by row, its empty slots wouldn't make whole bottles of the stated size.
    let is_empty = |layers: &Vec<String>| layers.iter().all(|name| sounds_empty(name));
    let is_whole = |layers: &Vec<String>| is_empty(layers) || !layers.iter().any(|name| sounds_empty(name));
    let is_shown =
        stated.is_some() && shape.contents.iter().all(is_whole) && shape.contents.iter().any(is_empty);
    Some(shape.doubting(
        !is_shown,
        "a level is one list of colors, and nothing says that they fill one bottle after another",
    ))
}
