//! `levels.csv`, `chapters.csv` and `findings.csv`.

use std::io::{self, Write};

use super::chapter::Chapter;
use super::columns::{self, Column, Datum};
use super::{Folder, write_each};
use crate::words::printable;
use crate::{Audit, Error};

/// Excel refuses a longer string in a formula. It counts in UTF-16.
const LONGEST_EXCEL_STRING: usize = 255;

/// Who the CSV files are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    /// Excel takes a file with no byte order mark for a legacy encoding, `001` for 1, and `1-2` for a date.
    Excel,
}

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let dialect = folder.dialect;
    folder.file("levels.csv", |out| table(out, dialect, columns::LEVELS, audit.levels()))?;
    folder.file("chapters.csv", |out| table(out, dialect, columns::CHAPTERS, Chapter::all(audit).iter()))?;
    folder.file("findings.csv", |out| table(out, dialect, columns::FINDINGS, audit.findings().iter()))
}

fn table<'a, Row: Sync + 'a>(
    out: &mut dyn Write,
    dialect: Dialect,
    columns: &[Column<Row>],
    rows: impl Iterator<Item = &'a Row>,
) -> io::Result<()> {
    if dialect == Dialect::Excel {
        write!(out, "\u{feff}")?;
    }
    writeln!(out, "{}", columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(","))?;
    write_each(out, &rows.collect::<Vec<_>>(), |out, rows, _| {
        let mut writer = csv::Writer::from_writer(out);
        for row in rows {
            writer.write_record(columns.iter().map(|(_, datum)| cell(datum(row), dialect)))?;
        }
        writer.flush()
    })
}

fn cell(datum: Datum, dialect: Dialect) -> String {
    match datum {
        Datum::Empty => String::new(),
        Datum::Whole(number) => number.to_string(),
        Datum::Real(number) if number != 0.0 && !(1e-6..1e15).contains(&number.abs()) => {
            format!("{number:e}")
        }
        Datum::Real(number) => number.to_string(),
        Datum::Flag(flag) => flag.to_string(),
        Datum::Text(text) if is_formula(&text) => format!("'{}", printable(&text)),
        Datum::Text(text) if dialect == Dialect::Excel => excel_text(&printable(&text)),
        Datum::Text(text) => printable(&text).into(),
    }
}

/// A formula that is one string and nothing else. What Excel would convert depends on its language, so all text
/// gets this, except what is too long for it and so too long for a date.
fn excel_text(text: &str) -> String {
    let escaped = text.replace('"', "\"\"");
    if escaped.encode_utf16().count() > LONGEST_EXCEL_STRING {
        return text.into();
    }
    format!("=\"{escaped}\"")
}

/// Whether a spreadsheet would run the text. A negative number is only a number.
fn is_formula(text: &str) -> bool {
    let is_number =
        text.strip_prefix('-').is_some_and(|it| it.parse::<u64>().is_ok() && !it.starts_with('+'));
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) && !is_number
}
