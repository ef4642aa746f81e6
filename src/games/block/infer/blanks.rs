//! The questions that fill in a table: a shape for each piece, or a meaning for each of a studio's values.

use serde_json::{Map, Value, json};

use crate::fields::inference::{Draft, Question, Reply, Trial, literal};
use crate::games::block::fields::of_cells;
use crate::games::block::mapping::word_for;
use crate::words::{self, quote};

pub fn shapes(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    let meaning = "Each in rows of # and . joined by /, such as ##/#. for a corner";
    fill_in(draft, ("shapes", ""), "What shape has each of the pieces", ("SHAPE", meaning))
}

pub fn goals(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    let meaning = "Each is score, lines, collect, collect:ITEM, none or unsupported";
    fill_in(draft, ("goals", "/values"), "What does a win take for each of the goals", ("GOAL", meaning))
}

pub fn legend(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    let declared = of_cells().map(|field| match field.on_cell() {
        None => word_for(&field).into(),
        Some(_) if field.counts_on_cell() => format!("{}:NUMBER", word_for(&field)),
        Some(_) => format!("{}:NAME", word_for(&field)),
    });
    let meaning = format!("Each is block, empty, {} or unsupported", Vec::from_iter(declared).join(", "));
    let question =
        fill_in(draft, ("legend", ""), "On the board, what is meant by the values", ("MEANING", &meaning))?;
    let cells = draft.supposed("legend")?.as_object()?;
    let blocks = Value::from_iter(cells.keys().map(|name| (name, "block")));
    let plain = Reply::new("blocks", "Each is a plain block", draft.mapping("legend", blocks));
    Some(Question { replies: vec![plain], is_beyond_guessing: has_blanks(cells), ..question })
}

fn has_blanks(table: &Map<String, Value>) -> bool {
    table.values().any(|value| value == "")
}

/// The table is at `pointer` in the value of `key`. The names to ask about follow the `text`.
fn fill_in(
    draft: &Draft,
    (key, pointer): (&'static str, &'static str),
    text: &str,
    (what, meaning): (&str, &str),
) -> Option<Question> {
    let table = draft.supposed(key)?.pointer(pointer)?.as_object()?;
    let open = table.iter().filter(|(_, value)| *value == "" || !has_blanks(table));
    let form = Vec::from_iter(open.map(|(name, _)| format!("{name}={what}"))).join(",");
    let question = Question::new(
        format!("{text} {}?", words::list(table.keys().map(|name| quote(name)), "and")),
        Vec::new(),
    );
    Some(question.beyond_guessing().or_typed(&form, meaning, move |draft, answer| {
        let mut value = draft.supposed(key)?.clone();
        let table = value.pointer_mut(pointer)?.as_object_mut()?;
        for pair in answer.split(',') {
            let (name, meant) = pair.split_once('=')?;
            // `item:gem` is `{ item = "gem" }`.
            let inner = meant.trim().split_once(':').map(|(key, value)| json!({key: literal(value)}));
            *table.get_mut(name.trim())? = inner.unwrap_or_else(|| meant.trim().into());
        }
        (!has_blanks(table)).then(|| draft.mapping(key, &value))
    }))
}
