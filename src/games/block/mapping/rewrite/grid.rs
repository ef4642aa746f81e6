//! Takes a grid out of a studio's level, changes its cells, and puts it back in the form that it had.

use serde_json::Value;

use super::super::keys::Fields;
use super::super::text;
use crate::fields::mapping::Query;
use crate::games::block::cells::MOST_SIDE;
use crate::values::{elements, text_of};

pub type Rows<T> = Vec<Vec<T>>;

/// Where a level keeps a grid.
pub struct Place<'f> {
    pub list: &'f Query,
    /// From a row.
    pub cells: Option<&'f Query>,
    pub separator: Option<&'f str>,
}

impl<'f> Place<'f> {
    pub fn of_board(fields: &'f Fields) -> Option<Self> {
        let (cells, separator) = (fields.cells.as_ref(), fields.cell_separator.as_deref());
        Some(Place { list: fields.board.as_ref()?, cells, separator })
    }

    pub fn read(&self, own: &Value, width: usize) -> Option<Rows<Value>> {
        let rows: Rows<Value> = match self.list.list(own)? {
            Value::String(whole) => {
                text::lines(whole, self.separator).map(|line| self.split(&line.into())).collect()
            }
            Value::Array(cells) if cells.len() > MOST_SIDE.into() => vec![cells.clone()],
            Value::Array(rows) => rows
                .iter()
                .map(|row| Some(self.split(self.cells.map_or(Some(row), |cells| cells.list(row))?)))
                .collect::<Option<_>>()?,
            _ => return None,
        };
        match &rows[..] {
            [] => None,
            [flat] => Some(flat.chunks(width).map(<[_]>::to_vec).collect()),
            _ => Some(rows),
        }
    }

    /// A level that has no such grid yet gets a list of rows.
    pub fn write(&self, own: &mut Value, rows: Rows<Value>) -> Option<()> {
        if self.read(own, 1).is_none() {
            return self.list.list_or_new(own).map(|list| list.extend(rows.into_iter().map(Value::from)));
        }
        let whole = self.list.list_mut(own)?;
        *whole = match &*whole {
            Value::String(old) => match text::lines(old, self.separator).collect::<Vec<_>>()[..] {
                [first, second, .., last] => {
                    let (opening, rest) = old.split_once(first)?;
                    let (row_end, closing) = (rest.split_once(second)?.0, old.rsplit_once(last)?.1);
                    let lines: Vec<String> = rows.iter().map(|row| self.joined(row)).collect();
                    format!("{opening}{}{closing}", lines.join(row_end)).into()
                }
                _ => self.joined(&rows.concat()).into(),
            },
            Value::Array(old) if old.len() <= MOST_SIDE.into() => {
                let like_old = |(index, cells): (usize, Vec<Value>)| {
                    let mut row = old.get(index).or(old.last())?.clone();
                    let list = match self.cells {
                        Some(cells) => cells.list_mut(&mut row)?,
                        None => &mut row,
                    };
                    *list = if list.is_string() { self.joined(&cells).into() } else { cells.into() };
                    Some(row)
                };
                rows.into_iter().enumerate().map(like_old).collect::<Option<_>>()?
            }
            _ => rows.concat().into(),
        };
        Some(())
    }

    fn split(&self, row: &Value) -> Vec<Value> {
        match row.as_str() {
            Some(row) => text::cells(row, self.separator).into_iter().map(Value::from).collect(),
            None => elements(row).to_vec(),
        }
    }

    fn joined(&self, cells: &[Value]) -> String {
        Vec::from_iter(cells.iter().map(text_of)).join(self.separator.unwrap_or_default())
    }
}

/// The cells that meant `old`, changed to mean `new`. A meaning is spelled as some cell spells it already, or else by
/// the name that `code` gives. `inside` leads to the value in a cell that is an object.
pub fn repainted<M: PartialEq>(
    cells: &Rows<Value>,
    inside: Option<&Query>,
    [old, new]: &[Rows<M>; 2],
    code: impl Fn(&M) -> Option<String>,
) -> Option<Rows<Value>> {
    if cells.len() != old.len() || cells.iter().any(|row| row.len() != old[0].len()) {
        return None;
    }
    let known = || cells.iter().flatten().zip(old.iter().flatten());
    let value = |cell| inside.map_or(Some(cell), |query| query.first(cell));
    let spelling = |meaning: &M| match known().find(|(_, known)| *known == meaning) {
        Some((cell, _)) => Some(value(cell).cloned().unwrap_or_default()),
        None => like(known().find_map(|(cell, _)| value(cell)).unwrap_or(&Value::Null), &code(meaning)?),
    };
    let cell = |row: usize, column: usize| {
        let meaning = &new[row][column];
        let (mut cell, was) = match cells.get(row).and_then(|cells| cells.get(column)) {
            Some(cell) => (cell.clone(), &old[row][column]),
            // An object that is there only once may hold more than its value, such as its place.
            None => known()
                .find(|(it, _)| known().filter(|(other, _)| other == it).count() > 1)
                .map(|(it, was)| (it.clone(), was))?,
        };
        match inside {
            _ if was == meaning => {}
            Some(query) => query.put(&mut cell, &spelling(meaning)?)?,
            None => cell = spelling(meaning)?,
        }
        Some(cell)
    };
    (0..new.len()).map(|row| (0..new[row].len()).map(|column| cell(row, column)).collect()).collect()
}

/// A value's name, with the type of a `model`. A game that numbers its values can't read a word.
pub fn like(model: &Value, name: &str) -> Option<Value> {
    let number = name.parse::<i64>().ok().map(Value::from);
    match model {
        Value::Bool(_) => Some((!super::super::is_void(name)).into()),
        Value::Number(_) => number,
        Value::String(_) => Some(name.into()),
        Value::Null => number.or_else(|| Some(name.into())),
        _ => None,
    }
}
