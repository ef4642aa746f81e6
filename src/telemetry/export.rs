//! Reads one file of an export, whichever form it has.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::Spot;
use super::header::Header;
use super::json_rows::JsonRows;
use super::rows::{Row, Rows, bad_file, unreadable};
use super::sum::Sum;
use crate::config::Telemetry;
use crate::files;
use crate::finding::{Code, Problem};

/// The bytes in which the header must lie.
const HEADER_ROOM: u64 = 1 << 18;
const BUFFER: usize = 1 << 16;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

/// `file` is its index among the export's files.
pub fn read(path: &Path, file: usize, settings: &Telemetry, sum: &mut Sum) -> Result<(), Problem> {
    let mut stored = BufReader::new(File::open(path).map_err(unreadable)?);
    let is_gzipped = stored.fill_buf().map_err(unreadable)?.starts_with(&GZIP_MARK);
    let bytes: Box<dyn Read> =
        if is_gzipped { Box::new(MultiGzDecoder::new(stored)) } else { Box::new(stored) };
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut start = Vec::new();
    text.by_ref().take(HEADER_ROOM).read_to_end(&mut start).map_err(unreadable)?;
    files::expect_no_lfs_pointer(&start)
        .map_err(|problem| Problem { code: Code::BadTelemetry, ..problem })?;

    let whole = BufReader::with_capacity(BUFFER, start.chain(text));
    match start.trim_ascii_start() {
        // A day with no events.
        [] => Ok(()),
        [b'{', ..] => read_json(whole, file, settings, sum),
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => Err(bad_file(
            1,
            "the file is one JSON list.",
            "Export it as NDJSON, with one event on each line.",
        )),
        _ => read_csv(whole, &Header::find(&start, settings)?, file, settings, sum),
    }
}

fn read_csv(
    text: impl BufRead,
    header: &Header,
    file: usize,
    settings: &Telemetry,
    sum: &mut Sum,
) -> Result<(), Problem> {
    let mut rows = Rows::new(text, header.delimiter);
    while let Some(row) = rows.read()? {
        let spot = Spot { file, line: row.line };
        if row.line > header.line
            && let Err(fault) = sum.add(&row, header, spot)
            && !holds_no_plays(&row, header)
        {
            if header.is_replaced_by(&row, settings) {
                let facts = "this row is a second header, with other columns than the first.";
                let advice = "Keep the exports in files of their own, and list them all under file.";
                return Err(bad_file(row.line, facts, advice));
            }
            sum.add_bad(spot, &fault);
        }
    }
    Ok(())
}

/// An empty row, a comment, or the header again.
fn holds_no_plays(row: &Row, header: &Header) -> bool {
    let first = row.cell(0);
    let is_bare =
        (first.is_empty() || first.starts_with('#')) && row.cells().skip(1).all(|cell| cell.is_empty());
    is_bare || header.is_repeated_by(row)
}

fn read_json(text: impl BufRead, file: usize, settings: &Telemetry, sum: &mut Sum) -> Result<(), Problem> {
    let header = Header::of_json(settings)?;
    let mut rows = JsonRows::new(text, &header.names);
    while let Some((line, row)) = rows.read()? {
        let spot = Spot { file, line };
        if let Err(fault) = row.and_then(|row| sum.add(&row, &header, spot)) {
            sum.add_bad(spot, &fault);
        }
    }
    sum.note_keys(file, header.names.iter().zip(rows.has_met()));
    Ok(())
}
