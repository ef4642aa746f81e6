//! Finds the lists that could hold all of a level's pieces.

use std::collections::BTreeMap;

use super::super::level::MOST_BOTTLES;
use super::shapes::{Shape, is_height, names};
use super::{COLORS, VOCABULARY, may_be_color, select};
use crate::doc::Node;
use crate::fields::inference::names::has_word;
use crate::fields::inference::survey::keys_of;
use crate::games::sort::bottle::MOST_LAYERS;

const HEIGHTS: &[&str] = &["height", "slot", "layer", "depth", "floor", "level", "y", "row", "order"];
const MOST_KEYS: usize = 10;
const FEWEST_PIECES: usize = 4;

/// `inside` is the way from a level to the lists.
pub fn shapes<'a>(levels: &str, inside: &str, lists: &[Node<'a>]) -> Vec<Shape<'a>> {
    let pieces = |list: &Node<'a>| list.elements().take(MOST_BOTTLES * MOST_LAYERS).collect::<Vec<_>>();
    let lists: Vec<Vec<Node>> =
        lists.iter().map(pieces).filter(|pieces| pieces.len() >= FEWEST_PIECES).collect();
    let shape = Shape { levels: levels.into(), slots: lists.concat(), ..Shape::default() };
    let shape = shape.with_path("pieces", &format!("${inside}[*]"), "in a level, each match is a piece");
    let mut keys = keys_of(&shape.slots);
    keys.truncate(MOST_KEYS);
    if keys.is_empty() {
        return in_turn(shape, &lists)
            .into_iter()
            .filter(|_| !inside.is_empty() || levels.is_empty())
            .collect();
    }

    let mut shapes = Vec::new();
    for (owner, numbers) in &keys {
        let Some(bottles) = grouped(owner, &lists) else { continue };
        let mut shape = shape.clone().with_path("piece_bottle", owner, "in a piece: its bottle");
        shape.longest_bottle = bottles.iter().map(Vec::len).max().unwrap_or(0);
        if numbers.iter().all(|number| number.as_whole() > Some(0)) {
            shape.lines.push(("first_bottle", "1".into(), "bottles count from 1"));
        }
        let is_in_order = |pieces: &Vec<Node>| select(pieces, owner).is_sorted_by_key(|it| it.as_whole());
        shape.signs +=
            usize::from(has_word(owner, VOCABULARY.parts)) + usize::from(lists.iter().all(is_in_order));

        let mut others: Vec<_> = keys.iter().filter(|(path, _)| path != owner).collect();
        if let Some(at) = others.iter().position(|(path, _)| is_height(path, &bottles)) {
            let (height, _) = others.remove(at);
            shape = shape.with_path("height", height, "in a piece: its place in the bottle");
            shape.signs += usize::from(has_word(height, HEIGHTS));
        }
        others.retain(|(path, _)| may_be_color(path));
        for (path, values) in others {
            let mut shape = shape.clone().with_path("color", path, "in a piece").with_colors(names(values));
            shape.signs += usize::from(has_word(path, COLORS));
            shapes.push(shape);
        }
    }
    // Grouped by their color, the pieces would make valid levels too, but their heights wouldn't fit.
    let has_height = |shape: &Shape| shape.lines.iter().any(|(key, ..)| *key == "height");
    if shapes.iter().any(has_height) {
        shapes.retain(has_height);
    }
    shapes
}

/// The pieces of each bottle in each list, if a key could be the number of a piece's bottle.
fn grouped<'a>(path: &str, lists: &[Vec<Node<'a>>]) -> Option<Vec<Vec<Node<'a>>>> {
    let is_named = has_word(path, VOCABULARY.parts);
    let mut bottles = BTreeMap::<_, Vec<Node>>::new();
    for (level, pieces) in lists.iter().enumerate() {
        let numbers = select(pieces, path);
        (numbers.len() == pieces.len()).then_some(())?;
        for (&piece, number) in pieces.iter().zip(numbers) {
            // A key that says what it is may have the bottle's ID.
            (is_named || number.as_whole()? <= MOST_BOTTLES as u64).then_some(())?;
            bottles.entry((level, number.as_name()?)).or_default().push(piece);
        }
    }
    let longest = bottles.values().map(Vec::len).max()?;
    (bottles.len() > lists.len() && (2..=MOST_LAYERS).contains(&longest))
        .then(|| bottles.into_values().collect())
}

/// The shape for a list of bare colors that fill one bottle after another.
fn in_turn<'a>(shape: Shape<'a>, lists: &[Vec<Node<'a>>]) -> Option<Shape<'a>> {
    let in_first = Shape::default().with_colors(names(lists.first()?)).colors;
    let size = in_first.values().copied().min().filter(|size| (3..=MOST_LAYERS).contains(size))?;
    let mut shape = shape.clone().with_colors(names(&shape.slots));
    shape.lines.push(("slots_per_bottle", size.to_string(), "the pieces fill one bottle after another"));
    shape.longest_bottle = size;
    shape.doubt =
        Some("a level is one list of colors, and nothing says that they fill one bottle after another");
    Some(shape)
}
