//! `levels.csv`, `chapters.csv` and `findings.csv`.

use std::io::{self, Write};

use super::chapter::Chapter;
use super::columns::{self, Column, Datum};
use super::{Folder, write_each};
use crate::words::printable;
use crate::{Audit, Error};

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    folder.file("levels.csv", |out| table(out, columns::LEVELS, audit.levels()))?;
    folder.file("chapters.csv", |out| table(out, columns::CHAPTERS, Chapter::all(audit).iter()))?;
    folder.file("findings.csv", |out| table(out, columns::FINDINGS, audit.findings().iter()))
}

fn table<'a, Row: Sync + 'a>(
    out: &mut dyn Write,
    columns: &[Column<Row>],
    rows: impl Iterator<Item = &'a Row>,
) -> io::Result<()> {
    writeln!(out, "{}", columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(","))?;
    write_each(out, &rows.collect::<Vec<_>>(), |out, rows, _| {
        let mut writer = csv::Writer::from_writer(out);
        rows.iter()
            .try_for_each(|row| writer.write_record(columns.iter().map(|(_, datum)| cell(datum(row)))))?;
        writer.flush()
    })
}

fn cell(datum: Datum) -> String {
    match datum {
        Datum::Empty => String::new(),
        Datum::Whole(number) => number.to_string(),
        Datum::Real(number) => number.to_string(),
        Datum::Flag(flag) => flag.to_string(),
        Datum::Text(text) if is_formula(&text) => format!("'{}", printable(&text)),
        Datum::Text(text) => printable(&text).into(),
    }
}

/// Whether a spreadsheet would run the text. A negative number is only a number.
fn is_formula(text: &str) -> bool {
    let is_number =
        text.strip_prefix('-').is_some_and(|it| it.parse::<u64>().is_ok() && !it.starts_with('+'));
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) && !is_number
}
