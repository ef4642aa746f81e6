//! The questions that fill in a table: a shape for each piece, or a meaning for each of a studio's values.

use crate::fields::inference::{Draft, Question, Reply, Table, Trial, Typed};
use crate::words::{self, quote};

pub fn shapes(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    let shapes = draft.blanks("shapes")?;
    let text = format!("What shape has each of the pieces {}?", names(shapes.as_table()?, true));
    let meaning = "Each in rows of # and . joined by /, such as ##/#. for a corner";
    Some(fill_in(text, draft, ("shapes", None), "SHAPE", meaning))
}

pub fn goals(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    let goals = draft.blanks("goals")?;
    let text = format!(
        "What does a win take for each of the goals {}?",
        names(goals.get("values")?.as_table()?, true)
    );
    let meaning = "Each is score, lines, collect, collect:ITEM, none or unsupported";
    Some(fill_in(text, draft, ("goals", Some("values")), "GOAL", meaning))
}

pub fn legend(draft: &Draft, _: &dyn Trial) -> Option<Question> {
    let legend = draft.blanks("legend")?;
    let cells = legend.as_table()?;
    let text = format!("Cells have the values {}. What does each stand for?", names(cells, false));
    let meaning = "Each is block, empty, unsupported, item:NAME or hits:NUMBER";
    let question = fill_in(text, draft, ("legend", None), "MEANING", meaning);
    let plain = Reply::new("blocks", "Each is a plain block", draft.clone().settling("legend"));
    Some(Question { replies: vec![plain], is_beyond_guessing: cells.values().any(is_blank), ..question })
}

fn is_blank(value: &toml::Value) -> bool {
    value.as_str() == Some("")
}

fn names(table: &toml::Table, only_blank: bool) -> String {
    let asked = table.iter().filter(|(_, value)| !only_blank || is_blank(value));
    words::list(asked.map(|(name, _)| quote(name)), "and")
}

/// The table is the value of `key`, or is under `inner` in that.
fn fill_in(
    text: String,
    draft: &Draft,
    (key, inner): (&'static str, Option<&'static str>),
    what: &str,
    meaning: &str,
) -> Question {
    let table_in = |value: toml::Value| inner.map_or(Some(&value), |it| value.get(it))?.as_table().cloned();
    let table = draft.blanks(key).and_then(table_in).unwrap_or_default();
    let has_blanks = table.values().any(is_blank);
    let asked = table.iter().filter(|(_, value)| is_blank(value) || !has_blanks);
    let form: Vec<String> = asked.map(|(name, _)| format!("{name}={what}")).collect();

    let draft = draft.clone();
    let read = move |answer: &str| {
        let mut filled = table.clone();
        for pair in answer.split(',') {
            let (name, meant) = pair.split_once('=')?;
            *filled.get_mut(name.trim())? = meaning_of(meant.trim());
        }
        if filled.values().any(is_blank) {
            return None;
        }
        let mut value = draft.blanks(key)?;
        match inner {
            Some(inner) => value[inner] = filled.into(),
            None => value = filled.into(),
        }
        Some(draft.clone().with(Table::Fields, key, value, ""))
    };
    let typed = Typed { form: form.join(","), meaning: meaning.into(), read: Box::new(read) };
    Question { typed: Some(typed), is_beyond_guessing: true, ..Question::needed(text, Vec::new()) }
}

/// `item:gem` is `{ item = "gem" }`.
fn meaning_of(typed: &str) -> toml::Value {
    let Some((key, value)) = typed.split_once(':') else { return typed.into() };
    let value = value.parse().map_or_else(|_| value.into(), toml::Value::Integer);
    toml::Table::from_iter([(key.to_owned(), value)]).into()
}
