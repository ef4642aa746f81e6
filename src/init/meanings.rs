//! What a field that changes the rules may do. The user picks one, and it is mapped as that.

use super::census::{Census, is_set};
use super::fields::Field;
use super::trial::Files;
use crate::doc::{Kind, Node};
use crate::fields::inference::names::last_key;
use crate::fields::inference::{Draft, Inference, Question, Reply, Trial, survey};
use crate::words::quote;

pub fn question(field: &Field, draft: &Draft, inference: Option<&dyn Inference>, trial: &Files) -> Question {
    let mut replies = inference.map(|it| it.meanings(&field.name, draft, trial)).unwrap_or_default();
    replies.extend(as_limit(&field.name, draft, trial));
    let valid = trial.score(draft).valid;
    replies.retain(|reply| trial.score(&reply.draft).valid >= valid);
    replies.extend(field.place.and_then(|(place, is_own)| as_unsupported(&field.name, place, is_own, draft)));
    let text = format!("What does {} do? It is {}.", quote(&field.name), field.description);
    Question { is_beyond_guessing: true, ..Question::needed(text, replies) }
}

fn as_limit(name: &str, draft: &Draft, trial: &Files) -> Option<Reply> {
    let are_numbers = |values: &[Node]| values.iter().all(|it| it.as_number().is_some());
    let (path, _) =
        trial.keys(draft).into_iter().find(|(path, values)| last_key(path) == name && are_numbers(values))?;
    let limited = draft.clone().with_path("move_limit", &path, "");
    (!draft.has("move_limit"))
        .then(|| Reply::new("move-limit", "It is the most moves that a win may take", limited))
}

/// `is_own` if the field is a key of the level itself.
fn as_unsupported(name: &str, place: &Census, is_own: bool, draft: &Draft) -> Option<Reply> {
    let field = format!("@{}", survey::step(name));
    let is_container = place.examples.iter().any(|it| matches!(it.kind(), Kind::List | Kind::Object));
    // Where every part has the field, as with a kind, the usual value is the plain one.
    let is_always_set = !is_own && place.examples.iter().all(|&it| is_set(it));
    let (test, when) = match place.usual().filter(|_| is_always_set && place.examples.len() > 1) {
        _ if is_container => (format!("{field}[*]"), "isn't empty".into()),
        Some(usual) => {
            let usual = serde_json::to_value(usual).ok()?;
            (format!("{field} && {field} != {usual}"), format!("isn't {usual}"))
        }
        None => (format!("{field} && {field} != 0 && {field} != false && {field} != ''"), "is set".into()),
    };
    let test = if is_own { test } else { format!("@..[?{test}]") };
    let filter = match draft.paths("unsupported").pop() {
        Some(earlier) => format!("{} || {test}", earlier.strip_prefix("$[?")?.strip_suffix(']')?),
        None => test,
    };
    let marked =
        draft.clone().with_path("unsupported", &format!("$[?{filter}]"), "rules that the tool lacks");
    Some(Reply::new(
        "unsupported",
        format!("Something else: give no verdict on a level where it {when}"),
        marked,
    ))
}
