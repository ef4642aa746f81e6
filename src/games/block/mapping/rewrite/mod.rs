//! Writes a changed board, what is on it and the goals in a studio's own shape. What the shape has no place for is
//! left out, which reading it back shows.

mod goals;
mod grid;
mod layers;
pub mod pieces;

use std::collections::HashMap;

use serde_json::Value;

use super::keys::{Fields, RowOrder};
use super::legend::Meaning;
use crate::fields::mapping::PathOr;
use crate::games::block::fields::{BOARD, OBJECTIVE, of_cells};
use crate::values::{elements, text_of};
use grid::{Place, Rows};

/// By the name of each field that has something on a cell: what that is. Under `board` it is the block's letter.
type Content = HashMap<&'static str, String>;

pub fn level(fields: &Fields, own: &Value, old: &Value, new: &Value) -> Option<Value> {
    let mut own = own.clone();
    let [old_goals, new_goals] = [old, new].map(|level| &level[OBJECTIVE.name]);
    goals::rewrite(fields, &mut own, old_goals, new_goals);
    if !fields.lays_out() {
        goals::rewrite_color(fields, &mut own, [old_goals, new_goals], |letter| Some(letter.into()));
        return Some(own);
    }
    let boards = [contents(fields, old)?, contents(fields, new)?];
    board(fields, &mut own, &boards)?;
    layers::rewrite(fields, &mut own, &boards)?;
    let painted = own.clone();
    goals::rewrite_color(fields, &mut own, [old_goals, new_goals], |letter| {
        color_of(fields, &painted, &boards[1], letter)
    });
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
    let Some(place) = Place::of_board(fields).filter(|_| meanings[0] != meanings[1]) else { return Some(()) };
    let cells = place.read(own, boards[0][0].len())?;
    let has_letters =
        cells.iter().flatten().any(|cell| cell.as_str().is_some_and(|it| it.contains(char::is_alphabetic)));
    let code = |content: &Content| {
        let mut marks = content.clone();
        match marks.remove(BOARD.name) {
            _ if !marks.is_empty() => {
                legend.iter().find(|(_, known)| *known == marks).map(|(value, _)| (*value).clone())
            }
            Some(letter) => {
                let value = if has_letters { letter } else { number_of(&letter) };
                // That value may mean a block with something on it.
                let is_marked = legend.iter().any(|(known, marks)| **known == value && !marks.is_empty());
                Some(if is_marked { value_for(fields, "block").unwrap_or("1").into() } else { value })
            }
            None => Some(empty_marker(fields).unwrap_or(if has_letters { "." } else { "0" }).into()),
        }
    };
    place.write(own, grid::repainted(&cells, fields.color.as_ref(), &meanings, code)?)
}

/// The studio's name for a block's letter.
fn color_of(fields: &Fields, own: &Value, board: &Rows<Content>, letter: &str) -> Option<Value> {
    let is_it = |content: &Content| content.get(BOARD.name).is_some_and(|it| it == letter);
    let Some(place) = Place::of_board(fields) else { return layers::color_at(fields, own, board, is_it) };
    let cells = place.read(own, board[0].len())?;
    let (cell, _) = cells.iter().flatten().zip(board.iter().flatten()).find(|(_, content)| is_it(content))?;
    fields.color.as_ref().map_or(Some(cell), |query| query.first(cell)).cloned()
}

/// A color from 1 is read as that letter of the alphabet.
fn number_of(letter: &str) -> String {
    ('a'..='z').position(|it| letter.starts_with(it)).map_or(letter.into(), |index| (index + 1).to_string())
}

/// The first that the legend gives this meaning.
fn value_for<'f>(fields: &'f Fields, meant: &str) -> Option<&'f str> {
    let found =
        fields.legend.iter().find(|(_, meaning)| matches!(meaning, Meaning::Word(word) if word == meant));
    found.map(|(value, _)| value.as_str())
}

fn empty_marker(fields: &Fields) -> Option<&str> {
    fields.empty.iter().flatten().map(|marker| &*marker.0).chain(value_for(fields, "empty")).next()
}
