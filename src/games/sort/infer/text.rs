//! The shapes that a text file's levels may have, and the doubts that come with having no brackets.

use std::collections::HashSet;

use super::shape::{Shape, slots_in};
use crate::doc::Node;
use crate::fields::inference::survey::mapped;
use crate::fields::inference::{Draft, Place, Trial};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;
use crate::games::sort::level::MOST_BOTTLES;
use crate::games::sort::mapping::is_void;

/// Games rarely give more.
const MOST_EMPTY_BOTTLES: usize = 3;

type Rows<'a> = Vec<Node<'a>>;

pub fn shapes<'a>(place: &Place<'a>) -> Vec<Shape<'a>> {
    let rows = |level: &Node<'a>| level.elements().take(MOST_BOTTLES + 1).collect();
    let mut levels: Vec<Rows> = place.levels.values.iter().map(rows).collect();
    levels.retain(|rows| (2..=MOST_BOTTLES).contains(&rows.len()));
    let shape = Shape::new(place.draft.mapping("bottles", "$[*]"), levels.concat());
    let holds_layers = |cell: &Node| cell.as_text().is_some_and(|text| text.contains([',', ';', '|']));
    match place.levels.path.as_str() {
        "$[*]" => with_bottles(&shape, &levels).into_iter().chain(below_titles(&shape, &levels)).collect(),
        // A sheet with a row for each level, and a cell such as `"1,2,2,1"` for each bottle.
        "$[*][*]" if shape.bottles.iter().any(holds_layers) => {
            Vec::from_iter(shape.with_values_as_texts(&shape.bottles))
        }
        _ => Vec::new(),
    }
}

/// The shapes for a file of several levels that each start with a row that has a number in it.
fn below_titles<'a>(shape: &Shape<'a>, levels: &[Rows<'a>]) -> Vec<Shape<'a>> {
    let titles = levels.iter().map(|rows| String::from_iter(rows[0].elements().filter_map(Node::as_name)));
    let digits: Vec<String> =
        titles.map(|it| it.trim_matches(|c: char| !c.is_ascii_digit()).into()).collect();
    let share_a_file = levels.windows(2).any(|two| two[0][0].span().end < two[1][0].span().start);
    if !share_a_file || digits.iter().any(String::is_empty) || digits.iter().all(|it| *it == digits[0]) {
        return Vec::new();
    }
    let numbers: Option<Vec<u64>> = digits.iter().map(|it| it.parse().ok()).collect();
    let counts_up = numbers.is_some_and(|it| it.windows(2).all(|two| two[1] <= 1 || two[1] - 1 == two[0]));
    let doubt = "each level starts with a number that doesn't count up, and is taken to change no rule";
    let below: Vec<Rows> = levels.iter().map(|rows| rows[1..].to_vec()).collect();
    let shape = Shape::new(shape.draft.mapping("bottles", "$[1:]"), below.concat());
    with_bottles(&shape.doubting(!counts_up, doubt), &below)
}

/// Whether the rows' labels differ only in a number or a single letter, as `Tube 1` and `Tube 2` do.
fn only_count(rows: &[Vec<Node>]) -> bool {
    let stem = |row: &Vec<Node>| {
        let label = row.first()?.as_name()?;
        let words = label.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1);
        Some(words.collect::<String>())
    };
    rows.iter().filter_map(stem).collect::<HashSet<_>>().len() <= 1
}

/// Each row is a bottle, with or without a label before its layers, or else each column is.
fn with_bottles<'a>(shape: &Shape<'a>, levels: &[Rows<'a>]) -> Vec<Shape<'a>> {
    let rows = slots_in(&shape.bottles);
    let is_empty = |cell: &Node| cell.as_name().is_none_or(|name| name.is_empty() || sounds_empty(&name));
    let are_level = rows.iter().all(|row| row.last().is_some_and(is_empty) && !row.iter().all(is_empty));
    let doubt = "every row ends in an empty cell, as if the bottles were the columns";
    let mut shapes = shape.clone().doubting(are_level, doubt).with_slots(&rows);
    let has_labels = |rows: &Rows| {
        rows.iter().filter_map(|row| row.elements().next()?.as_name()).collect::<HashSet<_>>().len()
            == rows.len()
    };
    if levels.iter().all(has_labels) {
        let doubt = "the rows' labels differ in their words, and are taken to change no rule";
        let labelled = shape.mapping("layers", "$[1:]").doubting(!only_count(&rows), doubt);
        shapes.extend(labelled.with_slots(&Vec::from_iter(rows.iter().map(|row| row[1..].to_vec()))));
    }
    if let Some(columns) = levels.iter().map(|rows| columns(rows)).collect::<Option<Vec<_>>>() {
        shapes.extend(shape.mapping("columns", true).with_slots(&columns.concat()));
    }
    shapes
}

/// Unless the rows aren't lines of one length.
fn columns<'a>(rows: &[Node<'a>]) -> Option<Vec<Vec<Node<'a>>>> {
    let cells: Vec<Vec<Node>> = rows.iter().map(|row| row.elements().take(MOST_BOTTLES).collect()).collect();
    let width = cells.first()?.len();
    let is_grid = rows.len() <= MOST_LAYERS
        && rows.windows(2).all(|two| two[0].line() < two[1].line())
        && cells.iter().all(|row| row.len() == width);
    is_grid.then(|| (0..width).map(|at| cells.iter().map(|row| row[at]).collect()).collect())
}

fn levels<'a>(draft: &Draft, trial: &dyn Trial<'a>) -> Vec<Rows<'a>> {
    trial.levels(draft).iter().map(|&level| mapped(&[level], draft, "bottles")).collect()
}

fn voids_at_end(rows: &Rows) -> usize {
    rows.iter().rev().take_while(|&&row| is_void(row)).count()
}

pub fn ends_in_many_voids(draft: &Draft, trial: &dyn Trial) -> bool {
    levels(draft, trial).iter().any(|rows| voids_at_end(rows) > MOST_EMPTY_BOTTLES)
}

/// Whether what is empty at the end of a text's levels looks like layout: a separator after every bottle, or as many
/// as make all levels equally long.
pub fn may_end_in_padding(draft: &Draft, trial: &dyn Trial) -> bool {
    let is_told = ["empty", "columns", "empty_rows"].iter().any(|key| draft.has(key));
    if is_told || !draft.is_text() {
        return false;
    }
    let levels = levels(draft, trial);
    let Some((last, others)) = levels.split_last() else { return false };
    let is_terminated = |rows: &Rows| {
        rows.iter().filter(|&&row| is_void(row)).count() == 1
            && rows.last().is_some_and(|row| row.size() == 1 && is_void(*row))
    };
    // No blank line need follow a file's last level.
    let are_terminated = others.iter().all(is_terminated)
        && (is_terminated(last) || (others.len() > 1 && voids_at_end(last) == 0));
    let are_padded = levels.iter().all(|rows| rows.len() == last.len())
        && levels.iter().any(|rows| voids_at_end(rows) != voids_at_end(last));
    are_terminated || are_padded || ends_in_many_voids(draft, trial)
}
