//! Writes a changed board, what is on it and the goals in a studio's own shape. What the shape has no place for is
//! left out, which reading it back shows.

mod grid;
mod layers;

use std::collections::BTreeMap;

use serde_json::Value;

use super::keys::{Fields, Number, RowOrder};
use super::legend::Meaning;
use crate::fields::mapping::PathOr;
use crate::games::block::fields::{BOARD, OBJECTIVE, of_cells};
use crate::values::{elements, text_of};
use grid::{Place, Rows};

/// By the name of each field that has something on a cell: what that is. Under `board` it is the block's letter.
type Content = BTreeMap<&'static str, String>;

pub fn level(fields: &Fields, own: &Value, old: &Value, new: &Value) -> Option<Value> {
    let mut own = own.clone();
    goals(fields, &mut own, &old[OBJECTIVE.name], &new[OBJECTIVE.name]);
    if !fields.lays_out() {
        return Some(own);
    }
    let boards = [contents(fields, old)?, contents(fields, new)?];
    board(fields, &mut own, &boards)?;
    layers::rewrite(fields, &mut own, &boards)?;
    for (size, side) in [(&fields.rows, boards[1].len()), (&fields.width, boards[1][0].len())] {
        if let Some(query) = size.as_ref().and_then(PathOr::path) {
            query.put(&mut own, &side.into());
        }
    }
    Some(own)
}

/// With the rows in the order of the studio's file. `None` for a board that is no rectangle.
fn contents(fields: &Fields, native: &Value) -> Option<Rows<Content>> {
    let block = |letter: char| Content::from_iter((letter != '.').then(|| (BOARD.name, letter.into())));
    let mut rows: Rows<Content> =
        elements(&native[BOARD.name]).iter().map(|row| text_of(row).chars().map(block).collect()).collect();
    for field in of_cells() {
        for entry in elements(&native[field.name]) {
            let [row, column] = ["row", "col"].map(|key| entry[key].as_u64().map(|it| it as usize));
            let mark = field.on_cell().map(|member| text_of(&entry[member.name]));
            rows.get_mut(row?)?.get_mut(column?)?.insert(field.name, mark.unwrap_or_default());
        }
    }
    if fields.row_order == RowOrder::BottomFirst {
        rows.reverse();
    }
    let width = rows.first()?.len();
    (width > 0 && rows.iter().all(|row| row.len() == width)).then_some(rows)
}

/// What some part of the file says of each cell, before the change and after it.
fn seen<M>(boards: &[Rows<Content>; 2], meaning: impl Fn(&Content) -> M) -> [Rows<M>; 2] {
    boards.each_ref().map(|rows| rows.iter().map(|row| row.iter().map(&meaning).collect()).collect())
}

/// The board's own grid has the blocks, and whatever the legend gives a value for.
fn board(fields: &Fields, own: &mut Value, boards: &[Rows<Content>; 2]) -> Option<()> {
    let legend: Vec<(&String, Content)> =
        fields.legend.iter().map(|(value, meaning)| (value, meaning.marks())).collect();
    let is_held = |name: &str| name == BOARD.name || legend.iter().any(|(_, marks)| marks.contains_key(name));
    let meanings = seen(boards, |content| {
        Content::from_iter(content.clone().into_iter().filter(|(name, _)| is_held(name)))
    });
    let Some(list) = fields.board.as_ref().filter(|_| meanings[0] != meanings[1]) else { return Some(()) };
    let place = Place { list, cells: fields.cells.as_ref(), separator: fields.cell_separator.as_deref() };
    let cells = place.read(own, boards[0][0].len())?;
    let has_letters =
        cells.iter().flatten().any(|cell| cell.as_str().is_some_and(|it| it.parse::<i64>().is_err()));
    let code = |content: &Content| {
        let mut marks = content.clone();
        match marks.remove(BOARD.name) {
            _ if !marks.is_empty() => {
                legend.iter().find(|(_, known)| *known == marks).map(|(value, _)| (*value).clone())
            }
            Some(letter) if has_letters => Some(letter),
            Some(letter) => Some(number_of(&letter)),
            None => Some(empty_marker(fields).unwrap_or(if has_letters { "." } else { "0" }).into()),
        }
    };
    place.write(own, grid::repainted(&cells, fields.color.as_ref(), &meanings, code)?)
}

/// A color from 1 is read as that letter of the alphabet.
fn number_of(letter: &str) -> String {
    ('a'..='z').position(|it| letter.starts_with(it)).map_or(letter.into(), |index| (index + 1).to_string())
}

fn empty_marker(fields: &Fields) -> Option<&str> {
    let in_legend =
        fields.legend.iter().find(|(_, meaning)| matches!(meaning, Meaning::Word(word) if word == "empty"));
    fields.empty.iter().flatten().map(|marker| &*marker.0).chain(in_legend.map(|(value, _)| &**value)).next()
}

/// Those with a path of their own. A goal that is gone becomes 0.
fn goals(fields: &Fields, own: &mut Value, old: &Value, new: &Value) {
    let keys = [
        ("score", &fields.objective_score),
        ("lines", &fields.objective_lines),
        ("collect", &fields.objective_collect),
    ];
    for (key, number) in keys.into_iter().filter(|(key, _)| old[key] != new[key]) {
        let Some(Number::Path(query)) = number else { continue };
        let goal = match new[key].as_object() {
            Some(items) if !query.first(own).is_some_and(Value::is_object) => {
                items.values().filter_map(Value::as_u64).sum::<u64>().into()
            }
            _ => new[key].clone(),
        };
        query.put_or_unset(own, goal);
    }
}
