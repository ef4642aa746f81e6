//! What a level says of its cells apart from the board's own grid: in a second grid, in a list, or inside each cell.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::grid::{Form, Given, Rows, is_void};
use super::role::Role;
use super::text;
use crate::doc::Node;
use crate::fields::mapping::{Marker, Match, PathOr, Query, Routes, Segment, Usage, unexplained};
use crate::finding::{Code, Problem};
use crate::words::quote;

/// A path is to a grid.
pub type Layer = PathOr<Box<Table>>;

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Layer")]
pub struct Table {
    /// In a level: a grid, or with `row` and `col` or `index` a list. Without it, `value` starts at a cell of the board.
    pub path: Option<Query>,
    /// In an entry: its row.
    pub row: Option<Query>,
    /// In an entry: its column.
    pub col: Option<Query>,
    /// In an entry: its cell, counted row by row.
    pub index: Option<Query>,
    /// The number of the first row, column or cell.
    pub first: u32,
    /// In an entry or a cell: the color, the item or the hits.
    pub value: Option<Query>,
    /// What every entry stands for, whatever its value.
    pub each: Option<Marker>,
    /// Each of your values, with what it means.
    pub values: BTreeMap<String, Marker>,
    /// Values that mean nothing is there, in place of 0 and ".".
    pub none: Option<Vec<Marker>>,
    /// Each of these cells holds a block, even where the board shows none.
    fills: bool,
}

/// What is wrong with a table whose keys don't go together.
pub fn fault(role: &Role, layer: &Layer) -> Option<String> {
    let Layer::Other(table) = layer else { return None };
    let fault =
        if table.row.is_some() != table.col.is_some() || (table.row.is_some() && table.index.is_some()) {
            "takes either row and col, or index"
        } else if table.path.is_none() && (table.is_list() || table.value.is_none()) {
            "needs a path"
        } else if role.counts() && table.is_list() && table.value.is_none() && table.each.is_none() {
            "needs value, the path to an entry's number, or a number in each"
        } else {
            return None;
        };
    Some(format!("{} {fault}.", role.key))
}

/// Something that a layer puts on a cell.
pub struct Mark<'a> {
    pub origin: Node<'a>,
    /// In the order of the file.
    pub row: usize,
    pub column: usize,
    /// Empty if the layer only says where.
    pub name: String,
    pub fills: bool,
}

/// The board that a layer lies on.
pub struct Under<'u, 'a, 'v> {
    pub level: Match<'a, 'v>,
    pub cells: &'u Rows<'a, 'v>,
    pub rows: usize,
    pub width: usize,
    pub separator: Option<&'u str>,
}

pub fn marks<'a>(
    role: &Role,
    layer: &Layer,
    under: &Under<'_, 'a, '_>,
    usage: &mut Usage,
) -> Result<Vec<Mark<'a>>, Problem> {
    let key = role.key.as_str();
    let table = Table::of(layer);
    let Some(path) = &table.path else { return table.in_grid(role, under.cells, under, usage) };
    let matches = usage.entries(under.level, key, path);
    if table.is_list() {
        usage.expect_all_picked(under.level, path);
        return matches
            .into_iter()
            .filter_map(|it| table.listed(role, it, under, usage).transpose())
            .collect();
    }
    let form = Form { key, cells: None, separator: under.separator, width: Some(under.width) };
    let mut grid = form.rows(&matches, usage)?;
    if grid.iter().any(|row| row.len() > under.width) {
        text::trim_margins(&mut grid, Given::is_blank);
    }
    table.in_grid(role, &grid, under, usage)
}

impl Table {
    pub fn of(layer: &Layer) -> Cow<'_, Table> {
        match layer {
            Layer::Path(query) => Cow::Owned(Table { path: Some(query.clone()), ..Table::default() }),
            Layer::Other(table) => Cow::Borrowed(table),
        }
    }

    pub fn is_list(&self) -> bool {
        self.row.is_some() || self.index.is_some()
    }

    fn in_grid<'a>(
        &self,
        role: &Role,
        grid: &Rows<'a, '_>,
        under: &Under,
        usage: &mut Usage,
    ) -> Result<Vec<Mark<'a>>, Problem> {
        let key = role.key.as_str();
        let mut marks = Vec::new();
        for (row, cells) in grid.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let origin = cell.scope.node;
                let Some(name) = self.meaning(role, cell, true, usage)? else { continue };
                if (grid.len(), cells.len()) != (under.rows, under.width) {
                    let facts = format!(
                        "the grid of {key} is {} rows of {}, and the board is {} rows of {}.",
                        grid.len(),
                        cells.len(),
                        under.rows,
                        under.width
                    );
                    return Err(origin.problem(Code::BadField, facts).advise("Make them the same size."));
                }
                marks.push(Mark { origin, row, column, name, fills: self.fills });
            }
        }
        Ok(marks)
    }

    fn listed<'a>(
        &self,
        role: &Role,
        entry: Match<'a, '_>,
        under: &Under,
        usage: &mut Usage,
    ) -> Result<Option<Mark<'a>>, Problem> {
        let name = match &self.value {
            // To be listed is to be there, so 0 is a color or an item like any other.
            Some(_) => self.meaning(role, &entry.into(), role.counts(), usage)?,
            None => Some(self.each.as_ref().map(|it| it.0.clone()).unwrap_or_default()),
        };
        let Some(name) = name else { return Ok(None) };
        let place = |part: &str, query: &Query, count: usize| -> Result<usize, Problem> {
            let range = self.first..=self.first.saturating_add(count as u32 - 1);
            let what = format!("the {part} of an entry of {}", role.key);
            let number = entry.exactly_one(part, query)?.whole(&what, range)?;
            Ok((number - self.first) as usize)
        };
        let (row, column) = match (&self.row, &self.col, &self.index) {
            (Some(row), Some(col), _) => (place("row", row, under.rows)?, place("col", col, under.width)?),
            (.., Some(index)) => {
                let index = place("index", index, under.rows * under.width)?;
                (index / under.width, index % under.width)
            }
            _ => return Ok(None),
        };
        Ok(Some(Mark { origin: entry.node, row, column, name, fills: self.fills }))
    }

    fn meaning(
        &self,
        role: &Role,
        cell: &Given,
        is_zero_nothing: bool,
        usage: &mut Usage,
    ) -> Result<Option<String>, Problem> {
        let key = role.key.as_str();
        let origin = cell.scope.node;
        let name = match &self.value {
            Some(value) if self.is_list() && cell.scope.select(value).is_empty() && role.field.is_none() => {
                return Err(cell.scope.lacks("value", value));
            }
            // A cell of the board that is one plain value has nothing inside.
            Some(_) if self.path.is_none() && origin.size() == 1 => return Ok(None),
            value => {
                cell.name((&format!("{key}.value"), &format!("value in {key}")), value.as_ref(), usage)?
            }
        };
        let is_nothing = match &self.none {
            Some(markers) => markers.iter().any(|it| it.0 == name),
            None => is_zero_nothing && is_void(&name),
        };
        match (self.values.get(&name), &self.each) {
            (Some(meant), _) => Ok(Some(meant.0.clone())),
            _ if is_nothing || name.is_empty() || name == "false" => Ok(None),
            _ if !self.values.is_empty() || name.starts_with('-') => Err(unexplained(
                &format!("a value of {key}"),
                &quote(&name),
                origin,
                &format!("values or none in {key}"),
            )),
            (_, Some(each)) => Ok(Some(each.0.clone())),
            _ => Ok(Some(name)),
        }
    }
}

/// `cell` is the way to a cell of the board.
pub fn add_routes(layer: &Layer, cell: &[Segment], routes: &mut Routes) {
    match layer {
        Layer::Path(query) => routes.add_whole(&[], Some(query), ""),
        Layer::Other(table) if table.path.is_none() => routes.add(cell, table.value.as_ref()),
        Layer::Other(table) => {
            let entry = routes.follow(&[], table.path.as_ref(), "");
            for query in [&table.row, &table.col, &table.index, &table.value] {
                routes.add(&entry, query.as_ref());
            }
            routes.end_at(entry, !table.is_list() && table.value.is_none());
        }
    }
}
