//! `levels.csv`, `chapters.csv`, `findings.csv` and `variants.csv`.

use std::io::{self, Write};

use serde_json::Value;

use super::chapter::Chapter;
use super::columns::{self, Column};
use super::folder::{Dialect, Folder, write_rows};
use super::variants;
use crate::words::printable;
use crate::{Audit, Error};

/// Excel refuses a longer string in a formula. It counts in UTF-16.
const LONGEST_EXCEL_STRING: usize = 255;

pub fn write(audit: &Audit, folder: &Folder) -> Result<(), Error> {
    let dialect = folder.dialect;
    folder.file("levels.csv", &|out| table(out, dialect, columns::LEVELS, audit.levels()))?;
    folder.file("chapters.csv", &|out| table(out, dialect, columns::CHAPTERS, Chapter::all(audit).iter()))?;
    folder.file("findings.csv", &|out| table(out, dialect, columns::FINDINGS, audit.findings().iter()))?;
    match variants::all(audit) {
        arms if arms.is_empty() => folder.remove_where(|name| name == variants::FILE_NAME),
        arms => {
            folder.file(variants::FILE_NAME, &|out| table(out, dialect, &variants::columns(), arms.iter()))
        }
    }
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
    let rows: Vec<&Row> = rows.collect();
    write_rows(out, rows.len(), &|out, range| {
        let mut writer = csv::Writer::from_writer(out);
        let mut text = Vec::new();
        for row in &rows[range] {
            for (_, value) in columns {
                text.clear();
                write_cell(&mut text, &value(row), dialect)?;
                writer.write_field(&text)?;
            }
            writer.write_record(None::<&[u8]>)?;
        }
        writer.flush()
    })
}

fn write_cell(out: &mut Vec<u8>, value: &Value, dialect: Dialect) -> io::Result<()> {
    match value {
        Value::Null => Ok(()),
        Value::String(text) if is_formula(text) => write!(out, "'{}", printable(text)),
        Value::String(text) if dialect == Dialect::Excel => {
            out.write_all(excel_text(&printable(text)).as_bytes())
        }
        Value::String(text) => out.write_all(printable(text).as_bytes()),
        _ => match value.as_f64().filter(|_| value.is_f64()) {
            Some(number) if number != 0.0 && !(1e-6..1e15).contains(&number.abs()) => {
                write!(out, "{number:e}")
            }
            Some(number) => write!(out, "{number}"),
            None => Ok(serde_json::to_writer(out, value)?),
        },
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
