//! The cells of one row, read as what their columns hold.

use std::borrow::Cow;

use super::header::Header;
use super::roster::SEPARATOR;
use super::rows::Row;
use super::{Spot, moment, number};
use crate::config::Form;
use crate::fields::LONGEST_PLAY;
use crate::words::quote;

/// Each error is what is wrong with the row.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub row: &'a Row<'a>,
    pub header: &'a Header,
    pub spot: Spot,
}

impl<'a> Cells<'a> {
    pub fn expect_width(&self) -> Result<(), String> {
        let (own, width) = (self.row.width(), self.header.names.len());
        // If a cell is missing, a player's ID may stand in another column.
        let is_short = own < width && self.header.player.is_some();
        if is_short || (width..own).any(|column| !self.row.cell(column).is_empty()) {
            return Err(format!("it has {own} cells, and the header {width}"));
        }
        Ok(())
    }

    /// Its parts, if it has several, are joined by the separator. A column that has the outcome too starts with that.
    pub fn level_name(&self) -> Cow<'a, str> {
        let part = |&column: &usize| match (self.row.cell(column), &self.header.form) {
            (cell, Form::Events { outcome, .. }) if *outcome == column => {
                cell.split_once(SEPARATOR).map_or("", |(_, level)| level).to_owned().into()
            }
            (cell, _) => cell,
        };
        let parts = self.header.level.iter().map(part).filter(|part| !part.is_empty());
        parts.reduce(|name, part| format!("{name}{SEPARATOR}{part}").into()).unwrap_or_default()
    }

    pub fn moment(&self, column: usize) -> Result<i64, String> {
        moment::seconds(&self.row.cell(column))
            .ok_or_else(|| self.fault(column, "is no time in ISO 8601 or Unix time"))
    }

    /// `None` if the export doesn't tell.
    pub fn has_boosters(&self) -> Result<Option<bool>, String> {
        let has_any = |column| match self.row.cell(column) {
            flag if flag.eq_ignore_ascii_case("true") => Ok(true),
            flag if flag.eq_ignore_ascii_case("false") => Ok(false),
            _ => self.count_if_any(column).map(|count| count > Some(0)),
        };
        self.header.boosters.map(has_any).transpose()
    }

    pub fn moves(&self) -> Result<Option<u32>, String> {
        let moves = self.header.moves.map_or(Ok(None), |column| self.count_if_any(column))?;
        Ok(moves.map(|moves| moves.min(LONGEST_PLAY.into()) as u32))
    }

    /// `None` for an empty cell.
    pub fn version(&self, column: usize) -> Result<Option<u64>, String> {
        let cell = self.row.cell(column);
        match number::count(cell.trim_start_matches(['v', 'V']), self.header.delimiter) {
            Ok(version) => Ok(Some(version)),
            Err(_) if cell.is_empty() => Ok(None),
            Err(_) => Err(self.fault(column, "is no version of a level")),
        }
    }

    pub fn count(&self, column: usize) -> Result<u64, String> {
        number::count(&self.row.cell(column), self.header.delimiter)
            .map_err(|fault| self.fault(column, fault))
    }

    pub fn count_if_any(&self, column: usize) -> Result<Option<u64>, String> {
        if self.row.cell(column).is_empty() { Ok(None) } else { self.count(column).map(Some) }
    }

    /// Its name, and where that stands.
    pub fn column(&self, column: usize) -> (String, Spot) {
        (self.header.names[column].clone(), Spot { line: self.header.line, ..self.spot })
    }

    /// In an export with players' IDs no cell is quoted, since it could be one.
    pub fn fault(&self, column: usize, fault: &str) -> String {
        let name = quote(&self.header.names[column]);
        match &*self.row.cell(column) {
            cell if cell.is_empty() || self.header.player.is_some() => format!("its {name} {fault}"),
            cell => format!("its {name}, {}, {fault}", quote(cell)),
        }
    }
}
