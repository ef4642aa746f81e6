//! Finds the bottles among the rows of a text or a grid.

use super::given::Given;
use super::keys::Fields;
use crate::doc::{Kind, Node};
use crate::fields::mapping::Match;
use crate::finding::{Code, Problem};
use crate::words;

/// Whether a row or a cell has nothing written in it.
pub fn is_void(node: Node) -> bool {
    node.as_text() == Some("") || (node.kind() == Kind::List && node.elements().all(is_void))
}

/// A text that writes its empty slots out, as in `12;21;00;`, writes its empty bottles out too. So what is void at
/// its end is only a last separator, a blank line or a spreadsheet's padding.
pub fn drop_void_end(level: Node, rows: &mut Vec<Match>, fields: &Fields) {
    let is_marker = |cell: Node| cell.as_name().is_some_and(|it| !it.is_empty() && fields.marks_empty(&it));
    let has_marker = |row: &Match| is_marker(row.node) || row.node.elements().any(is_marker);
    if level.is_in_delimited_file() && rows.iter().any(has_marker) {
        rows.truncate(rows.iter().rposition(|row| !is_void(row.node)).map_or(0, |last| last + 1));
    }
    while !fields.columns && rows.pop_if(|row| is_padding(row.node, fields)).is_some() {}
}

/// Once the config counts the empty bottles, a sheet's empty rows and columns are none.
fn is_padding(node: Node, fields: &Fields) -> bool {
    node.may_be_padding() && (fields.add_empty.is_some() || fields.bottle_count.is_some())
}

/// Each column is a bottle, with its slots in the order of the rows.
pub fn columns<'a, 'v>(rows: &[Given<'a, 'v>], fields: &Fields) -> Result<Vec<Given<'a, 'v>>, Problem> {
    let Some(first) = rows.first() else { return Ok(Vec::new()) };
    if fields.layer_separator.is_some() {
        let problem = first.origin.problem(Code::BadField, "a row that is one text has no columns.");
        return Err(problem.advise("Remove columns or layer_separator under [pack.fields]."));
    }
    if let Some(odd) = rows.iter().find(|row| row.slots.len() != first.slots.len()) {
        let (own, wanted) = (words::count(odd.slots.len(), "cell"), first.slots.len());
        let facts = format!("this row has {own} and the first has {wanted}, so the columns don't line up.");
        return Err(odd
            .origin
            .problem(Code::BadField, facts)
            .advise("Give each row a cell for every bottle."));
    }
    let column = |at: usize| Given {
        slots: rows.iter().map(|row| row.slots[at]).collect(),
        ..Given::unlisted(first.slots[at].node)
    };
    let mut columns: Vec<Given> = (0..first.slots.len()).map(column).collect();
    while columns.pop_if(|column| column.slots.iter().all(|slot| is_padding(slot.node, fields))).is_some() {}
    Ok(columns)
}
