//! Writes what a level says of its cells in a second grid, in a list, or inside each cell.

use serde_json::Value;

use super::super::keys::Fields;
use super::super::layers::Table;
use super::grid::{self, Place, Rows};
use super::{Content, number_of, seen};
use crate::fields::mapping::Query;
use crate::games::block::fields::BOARD;
use crate::sorting::Sorting;
use std::borrow::Cow;

/// What one layer puts on each cell, before the change and after it.
type Marks = [Rows<Option<String>>; 2];

pub fn rewrite(fields: &Fields, own: &mut Value, boards: &[Rows<Content>; 2]) -> Option<()> {
    let mut earlier: Vec<(&str, Cow<Table>)> = Vec::new();
    for (role, layer) in &fields.layers {
        let name = match role.field {
            Some(field) => field.name,
            None if fields.board.is_none() => BOARD.name,
            None => continue,
        };
        let table = Table::of(layer);
        // Of several layers for one field, the first that can say it has it.
        let is_taken =
            |mark: &str| earlier.iter().any(|(other, table)| *other == name && table.code(mark).is_some());
        let is_its_own =
            |mark: &String| name == BOARD.name || (table.code(mark).is_some() && !is_taken(mark));
        let marks = seen(boards, |content| content.get(name).cloned().filter(is_its_own));
        match &table.path {
            _ if marks[0] == marks[1] => {}
            Some(list) if table.is_list() => {
                table.rewrite_list(list.list_or_new(own)?, &marks, name == BOARD.name)?
            }
            _ => table.rewrite_grid(fields, own, &marks)?,
        }
        earlier.push((name, table));
    }
    Some(())
}

/// The value that a list of blocks has for a cell with such content.
pub fn color_at(
    fields: &Fields,
    own: &Value,
    board: &Rows<Content>,
    is_it: impl Fn(&Content) -> bool,
) -> Option<Value> {
    let (_, layer) = fields.layers.iter().find(|(role, _)| role.field.is_none())?;
    let table = Table::of(layer);
    let entries = table.path.as_ref()?.list(own)?.as_array()?;
    let content =
        |entry| table.cell_of(entry, board[0].len()).and_then(|(row, column)| board.get(row)?.get(column));
    table.value.as_ref()?.first(entries.iter().find(|entry| content(entry).is_some_and(&is_it))?).cloned()
}

impl Table {
    /// The studio's value for a mark, if this layer has one.
    fn code(&self, mark: &str) -> Option<String> {
        match (self.values.iter().find(|(_, meant)| meant.0 == mark), &self.each) {
            (Some((value, _)), _) => Some(value.clone()),
            _ if mark.is_empty() => Some(self.values.keys().next().map_or("1", String::as_str).into()),
            (None, Some(each)) => (each.0 == mark).then(|| "1".into()),
            (None, None) => self.values.is_empty().then(|| mark.into()),
        }
    }

    fn rewrite_grid(&self, fields: &Fields, own: &mut Value, marks: &Marks) -> Option<()> {
        let separator = fields.cell_separator.as_deref();
        let (place, old) = match &self.path {
            Some(list) => (Place { list, cells: None, separator }, marks[0].clone()),
            // The board has its new size by now.
            None => (Place::of_board(fields)?, resized(marks)),
        };
        let nothing = self.none.iter().flatten().next().map_or("0", |marker| &marker.0);
        let blank = vec![vec![grid::like(&Value::Null, nothing)?; old[0].len()]; old.len()];
        let cells = place.read(own, old[0].len()).unwrap_or(blank);
        let code = |mark: &Option<String>| mark.as_ref().map_or(Some(nothing.into()), |mark| self.code(mark));
        place.write(own, grid::repainted(&cells, self.value.as_ref(), &[old, marks[1].clone()], code)?)
    }

    /// An entry stays as long as its cell has a mark. A new one takes after one with the same mark.
    fn rewrite_list(&self, list: &mut Vec<Value>, [old, new]: &Marks, are_blocks: bool) -> Option<()> {
        let mut known = Vec::new();
        for entry in list.iter() {
            let (row, column) = self.cell_of(entry, old[0].len())?;
            known.push((entry.clone(), (row, column), old.get(row)?.get(column)?));
        }
        let cells = (0..new.len()).flat_map(|row| (0..new[row].len()).map(move |column| (row, column)));
        let mut cells: Vec<_> = cells.filter(|&(row, column)| new[row][column].is_some()).collect();
        cells.order_by_key(|cell| known.iter().position(|(_, at, _)| at == cell).unwrap_or(usize::MAX));
        list.clear();
        for (row, column) in cells {
            let mark = &new[row][column];
            let alike = known.iter().find(|(.., known)| *known == mark);
            let model = known.iter().find(|(_, at, _)| *at == (row, column)).or(alike).or(known.first());
            let mut entry = model.map(|(entry, ..)| entry.clone()).unwrap_or_default();
            for (query, number) in
                [(&self.row, row), (&self.col, column), (&self.index, row * new[0].len() + column)]
            {
                query.as_ref().map_or(Some(()), |query| {
                    query.put(&mut entry, &(number + self.first as usize).into())
                })?;
            }
            if let Some(query) = &self.value {
                let was = query.first(&entry).unwrap_or(&Value::Null);
                let code = self
                    .code(mark.as_ref()?)
                    .map(|code| if are_blocks && !was.is_string() { number_of(&code) } else { code });
                let value = alike
                    .and_then(|(entry, ..)| query.first(entry).cloned())
                    .or_else(|| grid::like(was, &code?))?;
                query.put(&mut entry, &value)?;
            }
            list.push(entry);
        }
        Some(())
    }

    fn cell_of(&self, entry: &Value, width: usize) -> Option<(usize, usize)> {
        let number = |query: &Option<Query>| {
            let number =
                crate::values::text_of(query.as_ref()?.first(entry)?).trim().parse::<usize>().ok()?;
            number.checked_sub(self.first as usize)
        };
        number(&self.row)
            .zip(number(&self.col))
            .or_else(|| number(&self.index).map(|index| (index / width, index % width)))
    }
}

/// The old marks on a board of the new size.
fn resized([old, new]: &Marks) -> Rows<Option<String>> {
    let mark = |row: usize, column: usize| old.get(row)?.get(column)?.clone();
    (0..new.len()).map(|row| (0..new[row].len()).map(|column| mark(row, column)).collect()).collect()
}
