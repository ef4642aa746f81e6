//! Markdown in which users' text stays text.

use std::io::{self, Write};

use crate::words::{count, printable};

/// Text for the middle of a line or a table's cell.
pub fn escape(text: &str) -> String {
    let text = printable(text);
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_word =
            || before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            // A word joiner keeps GitHub from notifying anyone, or linking an address.
            '@' => escaped.push_str("@&#8288;"),
            '_' | '#' if is_in_word() => escaped.push(c),
            '\\' | '`' | '*' | '_' | '#' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', c]),
            ':' if after.starts_with("//") => escaped.push_str("\\:"),
            '.' if before.ends_with("www") => escaped.push_str("\\."),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// A table of cells that are already Markdown. A heading that ends in `:` is aligned right, and a column
/// with nothing in it is left out.
pub fn table(out: &mut dyn Write, headings: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let used: Vec<usize> =
        (0..headings.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
    let mut line = |cells: Vec<&str>| writeln!(out, "| {} |", cells.join(" | "));
    let alignment = |heading: &str| if heading.ends_with(':') { "--:" } else { "---" };
    line(used.iter().map(|&at| headings[at].trim_end_matches(':')).collect())?;
    line(used.iter().map(|&at| alignment(headings[at])).collect())?;
    for row in rows {
        line(used.iter().map(|&at| row[at].as_str()).collect())?;
    }
    writeln!(out)
}

/// A heading, and what a row has under it.
pub type Column<Row> = (&'static str, fn(&Row) -> String);

/// A table with a row for each of some things, which are each a `noun`. A long one is hidden under their count until
/// that is clicked.
pub fn table_of<Row>(
    out: &mut dyn Write,
    noun: &str,
    columns: &[Column<Row>],
    rows: &[Row],
) -> io::Result<()> {
    const LONGEST_OPEN: usize = 10;
    let headings: Vec<&str> = columns.iter().map(|(heading, _)| *heading).collect();
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| columns.iter().map(|(_, cell)| cell(row)).collect()).collect();
    if rows.len() <= LONGEST_OPEN {
        return table(out, &headings, &rows);
    }
    writeln!(out, "<details><summary>{}</summary>\n", count(rows.len(), noun))?;
    table(out, &headings, &rows)?;
    writeln!(out, "</details>\n")
}

/// A cell for something that may be absent.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_plain_names_are_not() {
        assert_eq!(escape("level_2#1: A -> B"), "level_2#1: A -> B");
        assert_eq!(
            escape("a|b <img> [x](http://y) _z_\n"),
            "a\\|b &lt;img> \\[x\\](http\\://y) \\_z\\_\\\\n"
        );
    }
}
