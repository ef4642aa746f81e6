//! For a level that can't be read: what the config may not have been told about the text.

use crate::doc::Node;
use crate::words;

pub fn advice(level: Node) -> Option<String> {
    on_remarks(level).or_else(|| on_separators(level)).or_else(|| on_title(level))
}

/// How many cells come before a last column of remarks, if a level has one. Its words are in no other column, and
/// most rows are filled right up to it.
fn cells_before_remarks(level: Node) -> Option<usize> {
    let names =
        |row: Node| row.elements().map(|cell| cell.as_name().unwrap_or_default().into_owned()).collect();
    let rows: Vec<Vec<String>> = level.elements().map(names).collect();
    let last = rows.iter().filter_map(|row| row.iter().rposition(|cell| !cell.is_empty())).max()?;
    let mut remarks = rows.iter().filter_map(|row| row.get(last)).filter(|cell| !cell.is_empty());
    let is_remark = |cell: &String| {
        cell.chars().count() > 2
            && cell.contains(char::is_alphabetic)
            && rows.iter().all(|row| !row[..last.min(row.len())].contains(cell))
    };
    remarks.all(is_remark).then_some(())?;
    rows.iter()
        .filter_map(|row| row.iter().take(last).rposition(|cell| !cell.is_empty()))
        .max()
        .map(|it| it + 1)
}

fn on_remarks(level: Node) -> Option<String> {
    let cells = cells_before_remarks(level).filter(|&cells| cells > 1)?;
    let mut after = level.elements().flat_map(|row| row.elements().skip(cells));
    let remark = after.find_map(|cell| cell.as_text().filter(|text| !text.is_empty()))?;
    Some(format!(
        "If {} is in a column of remarks, leave that out with layers = \"$[:{cells}]\" under [pack.fields].",
        words::quote(remark)
    ))
}

/// A cell such as `2/3` is likely two.
fn on_separators(level: Node) -> Option<String> {
    let is_joint = |three: &[u8]| {
        three[0].is_ascii_digit() && !three[1].is_ascii_alphanumeric() && three[2].is_ascii_digit()
    };
    let mut cells = level.elements().flat_map(Node::elements).filter_map(Node::as_text);
    let cell = cells.find(|cell| cell.as_bytes().windows(3).any(is_joint))?;
    Some(format!("If {} is more than one cell, set the separators under [pack.text].", words::quote(cell)))
}

/// A first row that starts with a word which no other has is likely a title.
fn on_title(level: Node) -> Option<String> {
    let word =
        level.elements().next()?.elements().next()?.as_text().filter(|word| word.chars().count() > 1)?;
    let mut other_cells = level.elements().skip(1).flat_map(Node::elements);
    let is_alone = other_cells.all(|cell| cell.as_text() != Some(word));
    is_alone.then(|| {
        format!("If {} is in a title or a header, raise skip_lines under [pack.text].", words::quote(word))
    })
}
