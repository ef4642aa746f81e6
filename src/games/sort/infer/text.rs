//! The shapes that a text file's levels may have, and the doubts that come with having no brackets.

use std::collections::BTreeSet;

use super::super::level::MOST_BOTTLES;
use super::super::mapping::is_void;
use super::shapes::{Shape, as_texts, slots_in, with_slots};
use crate::doc::Node;
use crate::doc::text::cells_before_remarks;
use crate::fields::inference::survey::{self, lists_in};
use crate::fields::inference::{Draft, Table, Trial};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;

/// Games rarely give more.
const MOST_EMPTY_BOTTLES: usize = 3;

type Rows<'a> = Vec<Node<'a>>;

pub fn shapes<'a>(roots: &[Node<'a>]) -> Vec<Shape<'a>> {
    let mut lists = lists_in(roots);
    let mut children = |path| {
        let all = lists.remove(path).unwrap_or_default().into_iter();
        let all = all.map(|list| list.elements().take(MOST_BOTTLES + 1).collect::<Rows>());
        all.filter(|children| (2..=MOST_BOTTLES).contains(&children.len())).collect::<Vec<_>>()
    };
    let (levels, rows) = (children("[*]"), children("[*][*]"));

    let mut shapes = with_bottles("$[*]", "", &levels);
    shapes.extend(without_remarks(roots, &levels));
    if roots.iter().any(|root| root.elements().nth(1).is_some()) && are_numbered(&levels) {
        let below: Vec<Rows> = levels.iter().map(|rows| rows[1..].to_vec()).collect();
        let doubt = "each level starts with a number that doesn't count up, and is taken to change no rule";
        let titled = with_bottles("$[1:]", "a level starts with its title or number", &below);
        shapes.extend(doubting(titled, (!count_up(&levels)).then_some(doubt)));
    }
    shapes.extend(with_cells_as_bottles(&rows));
    shapes
}

/// Whether the levels start with rows that have numbers in them, and not all the same.
fn are_numbered(levels: &[Rows]) -> bool {
    let number = |rows: &Rows| {
        let title: String = rows[0].elements().filter_map(Node::as_name).collect();
        title.contains(|c: char| c.is_ascii_digit()).then_some(title)
    };
    let numbers: Option<BTreeSet<String>> = levels.iter().map(number).collect();
    numbers.is_some_and(|numbers| numbers.len() > 1)
}

/// Whether each title has one number, which is the next or starts afresh.
fn count_up(levels: &[Rows]) -> bool {
    let number = |rows: &Rows| {
        let title: String = rows[0].elements().filter_map(Node::as_name).collect();
        title.trim_matches(|c: char| !c.is_ascii_digit()).parse::<u64>().ok()
    };
    let numbers: Option<Vec<u64>> = levels.iter().map(number).collect();
    numbers.is_some_and(|numbers| numbers.windows(2).all(|two| two[1] <= 1 || two[1] - 1 == two[0]))
}

/// Whether the rows' labels differ only in a number or a single letter, as `Tube 1` and `Tube 2` do.
fn only_count(rows: &[Vec<Node>]) -> bool {
    let stem = |row: &Vec<Node>| {
        let label = row.first()?.as_name()?;
        let words = label.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1);
        Some(words.collect::<String>())
    };
    rows.iter().filter_map(stem).collect::<BTreeSet<_>>().len() <= 1
}

fn doubting<'a>(shapes: Vec<Shape<'a>>, doubt: Option<&'static str>) -> impl Iterator<Item = Shape<'a>> {
    shapes.into_iter().map(move |shape| Shape { doubt: shape.doubt.or(doubt), ..shape })
}

/// Each row is a bottle, with or without a label before its layers, or else each column is.
fn with_bottles<'a>(path: &str, comment: &'static str, levels: &[Rows<'a>]) -> Vec<Shape<'a>> {
    let shape = Shape { levels: "[*]".into(), bottles: levels.concat(), ..Shape::default() };
    let shape = shape.with_path("bottles", path, comment);
    let rows = slots_in(&shape.bottles);
    let mut shapes = with_slots(shape.clone(), rows.clone());

    let is_empty = |name: &String| name.is_empty() || sounds_empty(name);
    for plain in &mut shapes {
        if plain.contents.iter().all(|row| row.last().is_some_and(is_empty) && !row.iter().all(is_empty)) {
            plain.doubt = Some("every row ends in an empty cell, as if the bottles were the columns");
        }
    }
    let has_labels = |rows: &Rows| {
        rows.iter().filter_map(|row| row.elements().next()?.as_name()).collect::<BTreeSet<_>>().len()
            == rows.len()
    };
    if levels.iter().all(has_labels) {
        let labelled = shape.clone().with_path("layers", "$[1:]", "the first cell of a row is a label");
        let doubt = "the rows' labels differ in their words, and are taken to change no rule";
        let labelled = with_slots(labelled, rows.iter().map(|row| row[1..].to_vec()).collect());
        shapes.extend(doubting(labelled, (!only_count(&rows)).then_some(doubt)));
    }
    if let Some(columns) = levels.iter().map(|rows| columns(rows)).collect::<Option<Vec<_>>>() {
        let mut upright = shape;
        upright.lines.push(("columns", "true".into(), "each column is a bottle"));
        shapes.extend(with_slots(upright, columns.concat()));
    }
    shapes
}

/// Each row is a bottle, with a remark after its layers.
fn without_remarks<'a>(roots: &[Node<'a>], levels: &[Rows<'a>]) -> Vec<Shape<'a>> {
    let firsts = roots.iter().flat_map(|root| root.elements()).take(levels.len());
    let Some(cells) = firsts.filter_map(cells_before_remarks).max() else { return Vec::new() };
    let shape = Shape { levels: "[*]".into(), bottles: levels.concat(), ..Shape::default() };
    let mut rows = slots_in(&shape.bottles);
    rows.iter_mut().for_each(|row| row.truncate(cells));
    let shape = shape.with_path("bottles", "$[*]", "").with_path(
        "layers",
        &format!("$[:{cells}]"),
        "the rest are remarks",
    );
    with_slots(
        Shape { doubt: Some("the last column is taken for remarks that change no rule"), ..shape },
        rows,
    )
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

/// A sheet with a row for each level, and a cell such as `"1,2,2,1"` for each bottle.
fn with_cells_as_bottles<'a>(rows: &[Vec<Node<'a>>]) -> Option<Shape<'a>> {
    let cells = rows.concat();
    cells.iter().find(|cell| cell.as_text().is_some_and(|text| text.contains([',', ';', '|'])))?;
    let shape = Shape { levels: "[*][*]".into(), bottles: cells.clone(), ..Shape::default() };
    as_texts(shape.with_path("bottles", "$[*]", ""), &cells)
}

fn levels<'a>(draft: &Draft, trial: &dyn Trial<'a>) -> Vec<Rows<'a>> {
    let paths = draft.paths("bottles");
    trial.levels(draft).iter().map(|&level| survey::select(&[level], &paths)).collect()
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
    if is_told || !draft.has_table(Table::Text) {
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
