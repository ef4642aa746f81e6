//! The rows of a CSV file, one at a time, with their true lines and in bounded memory.

use std::borrow::Cow;
use std::io::BufRead;

use csv_core::ReadRecordResult;

use crate::finding::{Code, Problem};

pub const LONGEST_ROW: usize = 1 << 20;
const MOST_COLUMNS: usize = 1 << 14;

pub struct Rows<R> {
    source: R,
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    lines: Lines,
    /// Whether the last line has been given an end, so that only an open quote can leave a row unfinished.
    is_closed: bool,
}

pub struct Row<'a> {
    /// The one that it starts on.
    pub line: u32,
    bytes: &'a [u8],
    ends: &'a [usize],
}

impl<R: BufRead> Rows<R> {
    pub fn new(source: R, delimiter: u8) -> Self {
        Rows {
            source,
            parser: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: vec![0; LONGEST_ROW],
            ends: vec![0; MOST_COLUMNS],
            lines: Lines::default(),
            is_closed: false,
        }
    }

    pub fn read(&mut self) -> Result<Option<Row<'_>>, Problem> {
        let (mut length, mut cells) = (0, 0);
        self.lines.first_of_row = None;
        loop {
            let mut input = self.source.fill_buf().map_err(unreadable)?;
            let is_at_end = input.is_empty();
            if is_at_end && self.is_closed {
                let Some(line) = self.lines.first_of_row else { return Ok(None) };
                return Err(bad_file(
                    line,
                    "a quotation mark in this row is never closed.",
                    "Close it, or remove it.",
                ));
            }
            if is_at_end {
                input = b"\n";
                self.is_closed = true;
            }
            let (result, read, written, ended) =
                self.parser.read_record(input, &mut self.bytes[length..], &mut self.ends[cells..]);
            self.lines.pass(&input[..read]);
            if !is_at_end {
                self.source.consume(read);
            }
            length += written;
            cells += ended;
            let line = self.lines.first_of_row.unwrap_or(1);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => {
                    return Ok(Some(Row { line, bytes: &self.bytes, ends: &self.ends[..cells] }));
                }
                ReadRecordResult::End => return Ok(None),
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => {
                    let facts = format!("this row is past the limit of 1 MB or {MOST_COLUMNS} columns.");
                    return Err(bad_file(line, facts, "Look for a quotation mark that is never closed."));
                }
            }
        }
    }
}

/// Counts lines however they end.
#[derive(Default)]
struct Lines {
    ended: u32,
    last_byte: u8,
    first_of_row: Option<u32>,
}

impl Lines {
    fn pass(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            match byte {
                b'\n' if self.last_byte == b'\r' => {}
                b'\n' | b'\r' => self.ended = self.ended.saturating_add(1),
                _ => _ = self.first_of_row.get_or_insert(self.ended.saturating_add(1)),
            }
            self.last_byte = byte;
        }
    }
}

impl<'a> Row<'a> {
    /// Each cell runs up to one of the `ends`.
    pub fn new(line: u32, bytes: &'a [u8], ends: &'a [usize]) -> Self {
        Row { line, bytes, ends }
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Without the space around it. Past the row's end it is empty.
    pub fn cell(&self, column: usize) -> Cow<'a, str> {
        let Some(&end) = self.ends.get(column) else { return "".into() };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        let bytes = &self.bytes[start..end];
        match str::from_utf8(bytes) {
            Ok(text) => bare(text).into(),
            Err(_) => bare(&String::from_utf8_lossy(bytes)).to_owned().into(),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.width()).map(|column| self.cell(column))
    }
}

/// Joined files keep their byte order marks, and the parser keeps the quotes that follow a space or such a mark.
fn bare(text: &str) -> &str {
    let text = text.trim_start_matches('\u{feff}').trim();
    let quoted = text.strip_prefix("=\"").or_else(|| text.strip_prefix('"'));
    quoted.and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// Something that keeps the whole file from being counted.
pub fn bad_file(line: u32, facts: impl Into<String>, advice: impl Into<String>) -> Problem {
    Problem::new(Code::BadTelemetry, line, facts).advise(advice)
}

pub fn unreadable(cause: std::io::Error) -> Problem {
    Problem { code: Code::BadTelemetry, ..crate::files::unreadable(cause) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_and_first_cells(text: &str) -> Result<Vec<(u32, String)>, u32> {
        let mut rows = Rows::new(std::io::BufReader::with_capacity(3, text.as_bytes()), b',');
        let mut read = Vec::new();
        while let Some(row) = rows.read().map_err(|problem| problem.line)? {
            read.push((row.line, row.cell(0).into_owned()));
        }
        Ok(read)
    }

    #[test]
    fn lines_are_true_however_they_end() {
        let rows = [(1, "a"), (3, "b"), (5, "007")].map(|(line, cell)| (line, cell.to_owned()));
        for end in ["\n", "\r\n", "\r"] {
            let text = "a,1\n\n b ,\"2\n2\"\n=\"007\",3".replace('\n', end);
            assert_eq!(lines_and_first_cells(&text), Ok(rows.to_vec()));
            assert_eq!(lines_and_first_cells(&(text + end + end)), Ok(rows.to_vec()));
        }
    }

    #[test]
    fn an_open_quote_swallows_no_rows_unseen() {
        assert_eq!(lines_and_first_cells("a,1\nb,\"2\nc,3\n"), Err(2));
        assert_eq!(lines_and_first_cells(&format!("a,1\nb,\"{}\"", "c,3\n".repeat(300_000))), Err(2));
    }
}
