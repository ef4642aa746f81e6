//! What the files of a sort game rarely show.

use serde_json::Value;

use super::empties;
use crate::fields::inference::survey::tally;
use crate::fields::inference::{Draft, Question, Table, Topic, Trial};
use crate::values::elements;

pub const TOPICS: &[Topic] = &[
    Topic {
        key: "blank_lines",
        ask: |draft, trial| gap("blank_lines", "What is a blank line?", draft, trial),
    },
    Topic {
        key: "empty_rows",
        ask: |draft, trial| gap("empty_rows", "What is an empty row between two others?", draft, trial),
    },
    Topic { key: "add_empty", ask: empties::question },
    Topic { key: "order", ask: order },
    Topic { key: "pour", ask: pour },
    Topic { key: "finished", ask: finished },
];

pub const ORDERS: &[(&str, &str)] = &[
    ("bottom-first", "The files list the bottom layer first"),
    ("top-first", "The files list the top layer first"),
];
pub const POURS: &[(&str, &str)] = &[
    ("fit", "As much of the top color as fits, as in most water sort games"),
    ("unit", "One layer at a time, as in most ball sort games"),
    ("whole", "All of the top color, or nothing if it doesn't fit"),
];

fn gap(key: &str, text: &str, draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    draft.supposed(key)?;
    let words = [("empty", "An empty bottle"), ("skip", "Nothing: it is only there for looks")];
    Some(Question {
        is_needed: true,
        ..Question::of_word(text, (Table::Text, key), &words, draft, trial).showing_each()
    })
}

fn order(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let text = "Which way up are the bottles in your game?";
    let mut question = Question::of_word(text, (Table::Fields, "order"), ORDERS, draft, trial);
    if !draft.is_mapped() {
        // Files that need no mapping are better off without one.
        question.replies[0].draft = draft.clone();
    }
    // Empty slots can only be at the top. A list may be padded at either end, but objects keep their places.
    let [first, second] = [0, 1].map(|at| trial.score(&question.replies[at].draft).valid);
    let is_part_full = |bottle: &Value| {
        (1..bottle["capacity"].as_u64().unwrap_or(0)).contains(&(elements(&bottle["layers"]).len() as u64))
    };
    let has_part_full = |level: &Value| elements(&level["bottles"]).iter().any(is_part_full);
    let is_shown = draft.has("color")
        && draft.has("capacity_from_slots")
        && trial.exports(draft).iter().any(has_part_full);
    (second >= first).then(|| question.needed_if(!is_shown && !trial.is_native(draft)).showing_each())
}

fn pour(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let question =
        Question::of_word("How much does one move pour?", (Table::Rules, "pour"), POURS, draft, trial);
    Some(question.needed_if(!trial.is_native(draft)))
}

fn finished(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let words = [
        ("stays", "It stays, and can be poured from again"),
        ("capped", "It is capped, and can't be poured from"),
        ("empties", "It empties, and can be used again"),
    ];
    let text = "What happens to a bottle once it is full of one color?";
    let question = Question::of_word(text, (Table::Rules, "finished"), &words, draft, trial);
    Some(question.needed_if(!trial.is_native(draft) && trial.exports(draft).iter().any(may_undo_a_bottle)))
}

/// Whether a win could have to pour from a finished bottle. It never does where all bottles are alike and each color
/// fills one, since that color then has nowhere better to go.
fn may_undo_a_bottle(level: &Value) -> bool {
    let bottles = elements(&level["bottles"]);
    let capacity = bottles.first().and_then(|first| first["capacity"].as_u64());
    let is_special = |bottle: &Value| {
        bottle["capacity"].as_u64() != capacity
            || ["only", "role"].iter().any(|key| !bottle[key].is_null())
            || !elements(&bottle["opens"]["bottles"]).is_empty()
    };
    let totals = tally(bottles.iter().flat_map(|it| elements(&it["layers"])).map(Value::to_string));
    bottles.iter().any(is_special) || totals.into_values().max().map(|most| most as u64) > capacity
}
