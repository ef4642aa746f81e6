//! The questions about a game: its own, and one for each field that it declares.

use serde_json::Value;

use super::trial::Files;
use crate::fields::inference::{Draft, Key, Place, Question, Reply, Table, Trial};
use crate::fields::{Field, Scope};
use crate::puzzle::AnyGame;
use crate::words::quote;

/// In the order to ask them.
pub fn keys(game: &AnyGame) -> Vec<&'static str> {
    let mut keys = Vec::from_iter(game.shapes.inference().topics().iter().map(|topic| topic.key));
    let declared =
        game.fields.iter().filter(|field| field.scope != Scope::Part && !keys.contains(&field.name));
    keys.extend(Vec::from_iter(declared.map(|field| field.name)));
    keys
}

pub fn question(key: &str, game: &AnyGame, draft: &Draft, trial: &Files) -> Option<Question> {
    if let Some(topic) = game.shapes.inference().topics().iter().find(|topic| topic.key == key) {
        return (topic.ask)(draft, trial);
    }
    let field = game.fields.iter().find(|field| field.name == key)?;
    if draft.supposed(key).is_some() {
        return Some(which_key(field, field.name == game.layout(), draft, trial));
    }
    // Nothing in the files raises it, but the user may know of a rule that holds in every level.
    let name = field.name;
    let question = Question::new(format!("What is {name} in your game?"), Vec::new()).needed_if(false);
    field.is_rule().then(|| {
        question.or_typed(&field.kind.wanted(), "", move |draft, answer| {
            Some(draft.with(Table::Rules, name, answer.parse::<Value>().unwrap_or_else(|_| answer.into())))
        })
    })
}

/// For a field that the game needs, where no name says which key it is.
fn which_key(field: &Field, is_layout: bool, draft: &Draft, trial: &Files) -> Question {
    let supposed = draft.texts(field.name).concat();
    let mut keys = Place::new(draft, Key { path: "$".into(), values: trial.levels(draft) }).keys;
    let reply = |key: &Key| {
        let mut with_it = draft.mapping(field.name, &key.path);
        // Another field that was supposed to be there takes this one's place.
        let others = with_it
            .lines
            .iter_mut()
            .filter(|line| draft.supposed(&line.key).is_some() && line.key != field.name);
        others.filter(|line| line.value == key.path).for_each(|line| line.value = supposed.clone().into());
        Reply::new(key.name(), format!("The field {}", quote(key.name())), with_it)
    };

    keys.retain(|key| {
        key.fits(field.kind) && draft.settled().all(|line| line.key == "levels" || line.value != key.path)
    });
    let (mut keys, others): (Vec<Key>, Vec<Key>) = keys.into_iter().partition(|key| key.path == supposed);
    keys.extend(others);
    let replies = keys.iter().map(reply).filter(|reply| trial.bears(draft, &reply.draft));
    let text = format!("Which of your fields is the game's {}? {}", quote(field.name), field.about);
    let question = Question::new(text.trim_end(), replies.collect()).showing_each();
    // A game that reads a list as its layout vouches for it. Nearly any single value would do for another field.
    let is_vouched_for = is_layout && keys.first().is_some_and(|key| key.all(|value| value.size() > 1));
    let is_ambiguous = question.replies.len() > 1;
    Question { is_beyond_guessing: is_ambiguous, ..question.needed_if(is_ambiguous || !is_vouched_for) }
}
