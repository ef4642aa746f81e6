//! Lays a text's fields out as levels, rows and cells, and refuses what can be read in two ways.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::advice::advice;
use super::scan::{Cut, Field, Scanner};
use super::separators::{BlankLines, Delimited, Tier, USUAL};
use crate::doc::tree::{self, Tree};
use crate::doc::{Document, Kind, LINE_BREAKS};
use crate::finding::{Code, Problem};
use crate::words::{self, quoted};

/// In one level. It bounds what is held outside the tree.
const MOST_FIELDS: usize = 250_000;
/// Of one level on one line. It is the most columns that a spreadsheet has.
const MOST_FIELDS_IN_A_LINE: usize = 16_384;
/// In a file. Each takes a byte of it, and twenty of memory.
const MOST_VALUES: usize = 16_000_000;

const SET_THEM: &str = "Set the separators under [pack.text].";

pub fn parse<'a>(source: &'a str, format: &Delimited) -> Result<Document<'a>, Problem> {
    let separators = format.separators.all();
    let mut parser = Parser {
        source,
        format,
        scanner: Scanner::new(source, &format.separators),
        tree: Tree::new(source),
        is_by_character: separators.iter().any(|(_, text)| text.is_empty()),
        blank_lines_end_levels: separators.iter().any(|(tier, text)| *tier == Tier::Level && text == "\n\n"),
        cell_separator: None,
        has_long_row: false,
        has_padded_row: false,
    };
    parser.tree.open(Kind::List, parser.scanner.start())?;
    while let Some(rows) = parser.next_level()? {
        parser.level(rows)?;
        if parser.tree.document.tokens.len() > MOST_VALUES {
            let facts = format!("the file is past the limit of {MOST_VALUES} cells.");
            return Err(Problem::new(Code::TooLarge, 1, facts).advise("Split it."));
        }
    }
    parser.tree.close(source.len())?;
    parser.finish()
}

struct Row {
    fields: Vec<Range<usize>>,
    /// The separator before it, unless it is its level's first.
    before: Option<Cut>,
    after: Cut,
}

impl Row {
    /// From its first field to its last.
    fn span(&self) -> Range<usize> {
        self.fields[0].start..self.fields[self.fields.len() - 1].end
    }
}

struct Parser<'a, 'f> {
    source: &'a str,
    format: &'f Delimited,
    scanner: Scanner<'a>,
    tree: Tree<'a>,
    is_by_character: bool,
    blank_lines_end_levels: bool,
    /// The first that was met.
    cell_separator: Option<&'a str>,
    has_long_row: bool,
    has_padded_row: bool,
}

impl<'a> Parser<'a, '_> {
    fn next_level(&mut self) -> Result<Option<Vec<Row>>, Problem> {
        let (mut rows, mut fields, mut before) = (Vec::new(), Vec::new(), None);
        let mut follows_space = false;
        let mut in_line = 0;
        for _ in 0..MOST_FIELDS {
            let Field { span, end } = match self.scanner.field() {
                None => return Ok(None),
                Some(Ok(field)) => field,
                Some(Err(at)) => {
                    return Err(self.tree.unreadable(at, "a quote is never closed.").advise("Close it."));
                }
            };
            in_line = if self.source[end.span.clone()].contains(LINE_BREAKS) { 0 } else { in_line + 1 };
            if in_line > MOST_FIELDS_IN_A_LINE {
                let facts =
                    format!("a level is past the limit of {MOST_FIELDS_IN_A_LINE} cells on one line.");
                return Err(self.tree.too_large(span.start, facts).advise(SET_THEM));
            }
            // However many spaces there are between cells, they are one separator.
            let is_space = end.tier == Tier::Cell && self.is_spaces(&end);
            if !span.is_empty() || !(is_space || (follows_space && !fields.is_empty())) {
                fields.push(span);
            }
            follows_space = is_space;
            if end.tier == Tier::Cell {
                self.expect_one_cell_separator(&end)?;
                continue;
            }
            let tier = end.tier;
            rows.push(Row {
                fields: std::mem::take(&mut fields),
                before: before.replace(end.clone()),
                after: end,
            });
            if tier == Tier::Level {
                return Ok(Some(rows));
            }
        }
        let facts = format!("a level is past the limit of {MOST_FIELDS} cells.");
        Err(self.tree.too_large(self.scanner.start(), facts).advise(SET_THEM))
    }

    fn is_void(&self, field: &Range<usize>) -> bool {
        matches!(&self.source[field.clone()], "" | "\"\"")
    }

    fn is_void_row(&self, row: &Row) -> bool {
        row.fields.iter().all(|field| self.is_void(field))
    }

    fn is_spaces(&self, cut: &Cut) -> bool {
        !cut.span.is_empty() && self.source[cut.span.clone()].bytes().all(|byte| byte == b' ')
    }

    fn is_line_break(&self, cut: &Cut) -> bool {
        cut.tier == Tier::Row && self.source[cut.span.clone()].trim_matches(LINE_BREAKS).is_empty()
    }

    /// Where the config names none, a file with both commas and semicolons could mean anything.
    fn expect_one_cell_separator(&mut self, cut: &Cut) -> Result<(), Problem> {
        let this = &self.source[cut.span.clone()];
        let first = *self.cell_separator.get_or_insert(this);
        if first == this || self.format.separators.cell.is_some() {
            return Ok(());
        }
        let facts =
            format!("both {} and {} could separate {}s.", quoted(first), quoted(this), Tier::Cell.key());
        let advice = format!(
            "Set the separators under [pack.text]. If the {} is only in a remark, that is {} = {}.",
            quoted(this),
            Tier::Cell.key(),
            quoted(first)
        );
        Err(self.tree.unreadable(cut.span.start, facts).advise(advice))
    }

    fn level(&mut self, rows: Vec<Row>) -> Result<(), Problem> {
        // A spreadsheet writes an empty row as separators, so its blank lines are something else.
        let has_padded_row = rows.iter().any(|row| row.fields.len() > 1 && self.is_void_row(row));
        self.has_padded_row |= has_padded_row && rows.iter().any(|row| self.is_line_break(&row.after));
        let is_blank = rows.iter().all(|row| row.span().is_empty());
        let mut kept = Vec::new();
        let last_filled = rows.iter().rposition(|row| !self.is_void_row(row));
        for (index, row) in rows.into_iter().enumerate() {
            let counts = if row.span().is_empty() {
                self.is_empty_row(&row, has_padded_row || is_blank)?
            } else {
                Some(index) > last_filled || !self.is_spacer(&row)?
            };
            if counts {
                kept.push(row);
            }
        }
        let (Some(first), Some(last)) = (kept.first(), kept.last()) else { return Ok(()) };
        self.tree.open(Kind::List, first.span().start)?;
        kept.iter().try_for_each(|row| self.row(row))?;
        self.tree.close(last.span().end)
    }

    /// Above or between a sheet's rows, an empty one is as likely to be there for looks.
    fn is_spacer(&mut self, row: &Row) -> Result<bool, Problem> {
        if !self.is_line_break(&row.after) || !self.is_void_row(row) {
            return Ok(false);
        }
        let meaning = self.format.separators.meaning_of_empty_rows();
        meaning.map(|meaning| meaning == BlankLines::Skip).ok_or_else(|| {
            let facts = format!("this empty row may be an empty {}, or only a gap.", Tier::Row.key());
            let advice = "Under [pack.text], set empty_rows = \"empty\" or \"skip\"; or skip_lines if it is under a title.";
            self.tree.unreadable(row.span().start, facts).advise(advice)
        })
    }

    /// Whether a row with nothing in it counts, or is only layout.
    fn is_empty_row(&mut self, row: &Row, is_settled: bool) -> Result<bool, Problem> {
        let after = Some(&row.after).filter(|cut| cut.tier == Tier::Row);
        let cuts = || row.before.iter().chain(after);
        if cuts().any(|cut| !self.is_line_break(cut) && !self.is_spaces(cut)) {
            return Ok(!cuts().any(|cut| self.is_spaces(cut)));
        }
        let start = row.span().start;
        let starts_line = || {
            self.source[..start]
                .trim_end_matches(' ')
                .chars()
                .next_back()
                .is_none_or(|it| LINE_BREAKS.contains(&it))
        };
        if !after.is_some_and(|cut| self.is_line_break(cut)) || !starts_line() {
            return Ok(false);
        }
        match self.format.separators.blank_lines {
            Some(meaning) => Ok(meaning == BlankLines::Empty),
            None if is_settled || self.blank_lines_end_levels => Ok(false),
            None => {
                let facts = format!("this blank line may be an empty {}, or nothing.", Tier::Row.key());
                let advice = "Under [pack.text], set blank_lines = \"empty\" or \"skip\"; or level = \"\\n\\n\" if \
                              it ends a level.";
                Err(self.tree.unreadable(start, facts).advise(advice))
            }
        }
    }

    fn row(&mut self, row: &Row) -> Result<(), Problem> {
        let index = self.tree.open(Kind::List, row.span().start)?;
        let filled = row.fields.iter().rposition(|field| !self.is_void(field)).map_or(0, |last| last + 1);
        let is_padded = row.fields.len() > 1 && !self.format.drops_padding;
        for field in &row.fields[..if is_padded { row.fields.len() } else { filled }] {
            self.field(field.clone())?;
        }
        self.tree.close(row.span().end)?;
        self.has_long_row |= self.tree.node(index).size() > 2;
        Ok(())
    }

    fn field(&mut self, span: Range<usize>) -> Result<(), Problem> {
        let spelled = &self.source[span.clone()];
        let in_quotes = spelled.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        // A remark may have a comma, and a line break if it is in quotes. As a layer it would be caught by its count.
        let is_remark =
            spelled.split_whitespace().filter(|word| word.chars().any(char::is_alphabetic)).nth(1).is_some();
        let is_stray = |c: char| {
            let is_usual = c == '|' || USUAL.iter().any(|usual| usual.starts_with(c));
            if LINE_BREAKS.contains(&c) {
                !(is_remark && in_quotes.is_some())
            } else {
                is_usual && in_quotes.is_none() && !self.is_by_character && !is_remark
            }
        };
        if let Some(stray) = spelled.chars().find(|&c| is_stray(c)) {
            let stray =
                if LINE_BREAKS.contains(&stray) { "a line break".into() } else { quoted(&stray.to_string()) };
            let first_line = spelled.split(LINE_BREAKS).next().unwrap_or_default();
            let facts =
                format!("{stray} isn't a separator, but it is in the cell {}.", words::quote(first_line));
            return Err(self.tree.unreadable(span.start, facts).advise(SET_THEM));
        }
        match in_quotes {
            Some(inside) if self.is_by_character => self.characters(span.start + 1, inside),
            None if self.is_by_character => self.characters(span.start, spelled),
            Some(inside) => self.cell(span, inside.replace("\"\"", "\"").trim()),
            None => self.cell(span, spelled),
        }
    }

    /// An accent, or the mark that makes a symbol an emoji, goes with the character before it.
    fn characters(&mut self, start: usize, text: &str) -> Result<(), Problem> {
        let mut rest = text.trim_start();
        while let Some(first) = rest.chars().next() {
            let after = rest[first.len_utf8()..].trim_start_matches(is_combining_mark);
            let span = start + text.len() - rest.len()..start + text.len() - after.len();
            self.cell(span.clone(), &self.source[span])?;
            rest = after.trim_start();
        }
        Ok(())
    }

    fn cell(&mut self, span: Range<usize>, text: &str) -> Result<(), Problem> {
        self.tree.untyped(span, &words::composed(text)).map(drop)
    }

    fn finish(self) -> Result<Document<'a>, Problem> {
        let mut document = self.tree.document;
        let Some(first) = document.root().elements().next() else {
            if self.format.separators.skip_lines == 0 {
                return Err(tree::empty_file());
            }
            let problem =
                Problem::new(Code::Unreadable, 1, "the file has nothing after the lines that are skipped.");
            return Err(problem.advise("Restore it, or lower skip_lines under [pack.text]."));
        };
        if !self.has_long_row {
            let (row, cell) = (Tier::Row.key(), Tier::Cell.key());
            let facts = format!("no {row} has more than one {cell}, so the separators aren't this file's.");
            return Err(first.problem(Code::Unreadable, facts).advise(SET_THEM));
        }
        document.sheet.is_delimited = true;
        document.sheet.may_be_padded = match self.format.separators.meaning_of_empty_rows() {
            Some(meaning) => meaning == BlankLines::Skip,
            None => self.format.is_sheet || self.has_padded_row,
        };
        document.is_one_level = self.format.separators.level.is_none();
        document.advice = Some(advice);
        Ok(document)
    }
}
