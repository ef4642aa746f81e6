//! Finds the cells of a grid: in rows, in one flat list, or in a text.

use std::borrow::Cow;

use super::super::cells::MOST_SIDE;
use super::super::read::SIDES;
use super::text;
use crate::doc::{Kind, Node, Origin};
use crate::fields::mapping::{Match, Query, Usage, spelling};
use crate::finding::{Code, Problem};

/// What a config calls a value. A reference to an asset goes by its GUID, and one to nothing has no name.
pub fn value_name(node: Node) -> Option<Cow<str>> {
    match (node.kind(), node.get("fileID")) {
        (Kind::Null, _) => Some("".into()),
        (_, Some(file)) if file.as_whole() == Some(0) => Some("".into()),
        (_, Some(file)) => node.get("guid").unwrap_or(file).as_name(),
        _ => spelling(node.get("__uuid__").unwrap_or(node)),
    }
}

/// Whether a name stands for nothing, where the config doesn't say which do.
pub fn is_void(name: &str) -> bool {
    ["", "false", "0", "."].contains(&name)
}

/// Games use these for empty cells, for holes and for walls alike.
pub fn is_negative(name: &str) -> bool {
    name.parse::<i64>().is_ok_and(|number| number < 0)
}

/// The side of a board with so many cells, if it can only be a square.
pub fn square_side(cells: usize) -> Option<usize> {
    let mut widths = SIDES.filter(|&width| cells.is_multiple_of(width) && SIDES.contains(&(cells / width)));
    widths.next().filter(|width| width * width == cells)
}

/// A cell as the file has it.
#[derive(Clone)]
pub struct Given<'a, 'v> {
    pub scope: Match<'a, 'v>,
    /// Its part of a text that holds several cells.
    part: Option<String>,
    pub origin: Origin,
}

impl<'a, 'v> From<Match<'a, 'v>> for Given<'a, 'v> {
    fn from(scope: Match<'a, 'v>) -> Self {
        Given { scope, part: None, origin: scope.node.origin() }
    }
}

impl Given<'_, '_> {
    /// Whether it is a part of a text that has nothing but spaces.
    pub fn is_blank(&self) -> bool {
        self.part.as_deref() == Some("")
    }

    /// The name of its value, which is at `inside` if the cell is an object. `setting` is that path's place in the
    /// config.
    pub fn name(
        &self,
        (key, setting): (&str, &str),
        inside: Option<&Query>,
        usage: &mut Usage,
    ) -> Result<String, Problem> {
        if let Some(part) = &self.part {
            return Ok(part.clone());
        }
        let node = match (inside, self.scope.node.kind()) {
            (Some(_), Kind::List | Kind::Object) => match usage.one(self.scope, key, inside)? {
                Some(found) => found.node,
                None => return Ok(String::new()),
            },
            _ => self.scope.node,
        };
        value_name(node).map(Cow::into_owned).ok_or_else(|| {
            let advice =
                format!("Give {setting} under [pack.fields] the path to the one value in it that counts.");
            node.problem(Code::BadField, format!("a cell is {}.", node.describe())).advise(advice)
        })
    }
}

pub type Rows<'a, 'v> = Vec<Vec<Given<'a, 'v>>>;

/// How the matches of a grid's path are taken apart.
pub struct Form<'f> {
    pub key: &'f str,
    /// From a row.
    pub cells: Option<&'f Query>,
    pub separator: Option<&'f str>,
    pub width: Option<usize>,
}

impl Form<'_> {
    /// In the order of the file, and not yet of one length.
    pub fn rows<'a, 'v>(
        &self,
        matches: &[Match<'a, 'v>],
        usage: &mut Usage,
    ) -> Result<Rows<'a, 'v>, Problem> {
        let has_lists = self.cells.is_some() || matches.iter().any(|it| it.node.kind() == Kind::List);
        match *matches {
            [whole] if !has_lists && whole.node.kind() == Kind::Text => {
                let lines = text::lines(whole.node.as_text().unwrap_or_default(), self.separator);
                let rows: Rows = lines.map(|line| self.parts(whole, line)).collect();
                if rows.len() == 1 { self.folded(&rows[0]) } else { Ok(rows) }
            }
            [whole] if has_lists => self.folded(&self.row(whole, usage)?),
            _ if !has_lists && matches.len() > MOST_SIDE.into() => {
                self.folded(&matches.iter().copied().map(Given::from).collect::<Vec<_>>())
            }
            _ => matches.iter().map(|&row| self.row(row, usage)).collect(),
        }
    }

    fn row<'a, 'v>(&self, row: Match<'a, 'v>, usage: &mut Usage) -> Result<Vec<Given<'a, 'v>>, Problem> {
        let Some(query) = self.cells else { return self.cells_of(row) };
        match usage.entries(row, "cells", query)[..] {
            [] => {
                usage.take_miss("cells");
                Err(row.lacks("cells", query))
            }
            [text] if !query.picks_entries() => self.cells_of(text),
            ref cells => Ok(cells.iter().copied().map(Given::from).collect()),
        }
    }

    fn cells_of<'a, 'v>(&self, row: Match<'a, 'v>) -> Result<Vec<Given<'a, 'v>>, Problem> {
        match row.node.kind() {
            Kind::List | Kind::Null => Ok(row.children().map(Given::from).collect()),
            Kind::Text => Ok(self.parts(row, row.node.as_text().unwrap_or_default())),
            _ => {
                let facts = format!("a row of {} is {}.", self.key, row.node.describe());
                let advice = match self.key {
                    "board" => {
                        "Make it a list or a text, or give cells under [pack.fields] the path to its cells."
                    }
                    _ => {
                        "Give its path under [pack.fields] a row to match, or make it a table with row and col."
                    }
                };
                Err(row.node.problem(Code::BadField, facts).advise(advice))
            }
        }
    }

    fn parts<'a, 'v>(&self, scope: Match<'a, 'v>, row: &str) -> Vec<Given<'a, 'v>> {
        let mut rest = row;
        let given = |name: String| {
            let start = rest.find(&name).unwrap_or(rest.len());
            let (typed, after) = rest[start..].split_at_checked(name.len()).unwrap_or_default();
            rest = after;
            Given { scope, origin: scope.node.origin_of(typed), part: Some(name) }
        };
        text::cells(row, self.separator).into_iter().map(given).collect()
    }

    fn folded<'a, 'v>(&self, cells: &[Given<'a, 'v>]) -> Result<Rows<'a, 'v>, Problem> {
        let Some(first) = cells.first() else { return Ok(Vec::new()) };
        let width = self.width.or(square_side(cells.len()));
        let Some(width) = width.filter(|&width| cells.len().is_multiple_of(width)) else {
            let (rows, advice) = match width {
                Some(width) => {
                    (format!("don't make rows of {width}"), "Add or remove some, or correct width")
                }
                None => ("don't tell its width".into(), "Set width"),
            };
            let facts = format!("{} is one list, and its {} cells {rows}.", self.key, cells.len());
            return Err(first
                .scope
                .node
                .problem(Code::BadField, facts)
                .advise(format!("{advice} under [pack.fields].")));
        };
        Ok(cells.chunks(width).map(<[_]>::to_vec).collect())
    }
}
