//! The empty bottles that a level doesn't list, and those that it only seems to.

use serde_json::Value;

use super::shape::BOTTLES;
use super::text;
use crate::doc::Kind;
use crate::fields::inference::names::{COUNTS, has_word, last_key, says_only, words};
use crate::fields::inference::survey::keys_of;
use crate::fields::inference::{Draft, Key, Question, Reading, Reply, Standing, Table, Trial};
use crate::values::elements;
use crate::words::{count, quote};

/// How many a game adds.
pub const LIKELIEST: [u8; 3] = [2, 1, 3];
const MOST_ADDED: u8 = 20;

/// The draft with each key of a level that may count its bottles, list them, or count the empty ones.
fn counted(draft: &Draft, keys: &[Key]) -> Vec<Draft> {
    // What this studio calls a bottle is in the paths that lead to one.
    let own_words: Vec<String> = ["bottles", "piece_bottle"]
        .iter()
        .flat_map(|key| draft.texts(key))
        .flat_map(|it| words(&it))
        .collect();
    let mut bottles = BOTTLES.to_vec();
    bottles.extend(own_words.iter().map(String::as_str).filter(|word| !["id", "index"].contains(word)));
    bottles.extend(["width", "column", "col"].iter().filter(|_| draft.has("pieces")));
    let (mut listed, mut all, mut empty) = (Vec::new(), Vec::new(), Vec::new());
    for key in keys.iter().filter(|key| !draft.texts("pieces").contains(&format!("{}[*]", key.path))) {
        if key.are_whole() && key.has_word(&["empty", "emptie", "spare", "free"]) {
            empty.push(draft.mapping("add_empty", &key.path));
        } else if key.are_whole() && says_only(&key.path, &bottles, &[COUNTS, &["of"]]) {
            all.push(draft.mapping("bottle_count", &key.path));
        } else if draft.has("piece_bottle")
            && key.all(|it| it.kind() == Kind::List)
            && says_only(&key.path, &bottles, &[])
        {
            let with_list = draft.mapping("bottles", key.each().path);
            let id = keys_of(&key.each().values).into_iter().find(|it| it.has_word(&["id", "name"]));
            listed
                .extend(id.map(|id| with_list.mapping("bottle_id", id.path)).into_iter().chain([with_list]));
        }
    }
    [listed, all, empty].concat()
}

/// The best of the drafts, with empty bottles added if the levels need that.
pub fn best(drafts: &[Draft], keys: &[Key], trial: &dyn Trial) -> Option<Reading> {
    let counted = || drafts.iter().flat_map(|draft| counted(draft, keys));
    // Pieces can't list an empty bottle, so a count is always more than a description.
    let is_flat = drafts.first()?.has("pieces");
    let best = trial.best(is_flat.then(counted).into_iter().flatten().chain(drafts.to_vec()).collect())?;
    if best.score.valid > 0 && best.score.invalid.0 == 0 {
        return Some(best);
    }
    let assume = |draft: &mut Draft| draft.map("add_empty", LIKELIEST[0]).standing = Standing::Needed("");
    let assumed = drafts.iter().map(|draft| draft.changed(assume));
    trial.best([best.draft].into_iter().chain(counted()).chain(assumed).collect())
}

/// A level is valid with an empty bottle too many, and often with one too few.
pub fn question(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let is_flat = draft.has("piece_bottle");
    if draft.has("bottle_count") || (is_flat && draft.has("bottles")) || !draft.texts("add_empty").is_empty()
    {
        return None;
    }
    // An earlier answer can be corrected.
    if draft.is_settled("add_empty") {
        let question = if draft.has("empty_rows") {
            about_padding(draft, trial)
        } else {
            about_added(draft, Vec::new())
        };
        return Some(question.needed_if(false));
    }
    if trial.is_unconfirmed(draft) || text::may_end_in_padding(draft, trial) {
        return Some(about_padding(draft, trial));
    }
    let has_empty =
        |level: &Value| elements(&level["bottles"]).iter().any(|it| elements(&it["layers"]).is_empty());
    let needs_some = draft.has("add_empty");
    let lists_some = !needs_some && trial.exports(draft).iter().any(has_empty);
    let mut replies = Vec::new();
    for counted in counted(&draft.without("add_empty"), &trial.keys(draft)) {
        let (path, what) = match (counted.texts("bottle_count").pop(), counted.texts("add_empty").pop()) {
            (Some(path), _) => (path, "Enough to make as many bottles"),
            (_, Some(path)) if !lists_some => (path, "As many"),
            _ => continue,
        };
        if trial.score(&counted).valid >= trial.score(draft).valid && !trial.agree(draft, &counted) {
            replies.push(Reply::new(
                last_key(&path),
                format!("{what} as {} says", quote(last_key(&path))),
                counted,
            ));
        }
    }
    if trial.is_native(draft) || (lists_some && !is_flat && replies.is_empty()) {
        return None;
    }
    // With empty bottles added, the tiles or screws of another game are valid too.
    let is_named = |path: &String| words(path).is_empty() || has_word(path, BOTTLES);
    let may_be_another_game =
        needs_some && !trial.is_game_given() && !draft.texts("bottles").iter().all(is_named);
    Some(Question { is_beyond_guessing: may_be_another_game, ..about_added(draft, replies) })
}

fn about_added(draft: &Draft, mut replies: Vec<Reply>) -> Question {
    let add = |draft: &Draft, number| match number {
        0 => draft.without("add_empty"),
        _ => draft.mapping("add_empty", number),
    };
    let numbers = if draft.has("add_empty") { LIKELIEST } else { [0, 1, 2] };
    replies.extend(numbers.map(|it| Reply::new(it.to_string(), count(it, "empty bottle"), add(draft, it))));
    or_any_number(
        Question::new("How many empty bottles does your game add to those that a level's file has?", replies),
        add,
    )
}

fn about_padding(draft: &Draft, trial: &dyn Trial) -> Question {
    let as_listed = |draft: &Draft| draft.without("add_empty").with(Table::Text, "empty_rows", "empty");
    let with =
        |draft: &Draft, number| draft.with(Table::Text, "empty_rows", "skip").mapping("add_empty", number);
    let always = |number| format!("{} in every level; the rest is padding", count(number, "empty bottle"));
    let mut replies = Vec::from(LIKELIEST.map(|it| Reply::new(it.to_string(), always(it), with(draft, it))));
    let listed =
        Reply::new("listed", "As many as are drawn: each empty row or cell is one", as_listed(draft));
    replies.insert(usize::from(text::ends_in_many_voids(draft, trial)), listed);
    // Where the levels can't do without empty bottles, to add none is to take those that are listed.
    let needs_some = trial.score(&with(draft, 0)).valid == 0;
    let text = "The levels end in empty rows or cells, which may be bottles or only padding. How many empty bottles \
                does a level have?";
    or_any_number(Question::new(text, replies), move |draft, number| {
        if number == 0 && needs_some { as_listed(draft) } else { with(draft, number) }
    })
}

fn or_any_number(question: Question, with: impl Fn(&Draft, u8) -> Draft + 'static) -> Question {
    question.or_typed("NUMBER", "Any other number", move |draft, answer| {
        answer.parse().ok().filter(|&number| number <= MOST_ADDED).map(|number| with(draft, number))
    })
}
