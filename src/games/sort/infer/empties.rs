//! The empty bottles that a level doesn't list, and those that it only seems to.

use serde_json::Value;

use super::{VOCABULARY, text};
use crate::doc::{Kind, Node};
use crate::fields::inference::names::{COUNTS, has_word, last_key, words};
use crate::fields::inference::survey::{Keys, keys_of};
use crate::fields::inference::{Draft, Question, Reply, Score, Table, Trial, Typed};
use crate::values::elements;
use crate::words::{count, quoted};

const MOST_ADDED: u8 = 20;
/// For the number of bottles, where pieces have a place in a grid.
const WIDTHS: &[&str] = &["width", "column", "col"];

/// The keys of a level that may count its bottles.
pub struct Counts {
    of_all: Vec<String>,
    of_empty: Vec<String>,
    /// Lists of the bottles that pieces name, each with the key of their IDs if they have one.
    lists: Vec<(String, Option<String>)>,
}

impl Counts {
    pub fn among(keys: &Keys, draft: &Draft) -> Counts {
        // What this studio calls a bottle is in the paths that lead to one.
        let mut own_words: Vec<String> = ["bottles", "piece_bottle"]
            .iter()
            .flat_map(|key| draft.paths(key))
            .flat_map(|it| words(&it))
            .collect();
        own_words.retain(|word| !["id", "index"].contains(&word.as_str()));
        let is_flat = draft.has("piece_bottle");
        own_words.extend(WIDTHS.iter().filter(|_| is_flat).map(|&word| word.into()));
        let is_bottle = |word: &String| own_words.contains(word) || VOCABULARY.parts.contains(&word.as_str());
        let is_plain = |word: &String| is_bottle(word) || COUNTS.contains(&word.as_str()) || word == "of";

        let numbers = keys.iter().filter(|(_, values)| values.iter().all(|value| value.as_whole().is_some()));
        let mut counts = Counts { of_all: Vec::new(), of_empty: Vec::new(), lists: Vec::new() };
        for (path, _) in numbers {
            if has_word(path, &["empty", "emptie", "spare", "free"]) {
                counts.of_empty.push(path.clone());
            } else if words(path).iter().any(is_bottle) && words(path).iter().all(is_plain) {
                counts.of_all.push(path.clone());
            }
        }
        for (path, values) in keys.iter().filter(|(path, _)| is_flat && !draft.reads(&["pieces"], path)) {
            if values.iter().all(|it| it.kind() == Kind::List) && words(path).iter().all(is_bottle) {
                let bottles: Vec<Node> = values.iter().flat_map(|list| list.elements()).collect();
                let id =
                    keys_of(&bottles).into_iter().map(|it| it.0).find(|key| has_word(key, &["id", "name"]));
                counts.lists.extend(id.map(|id| (path.clone(), Some(id))));
                counts.lists.push((path.clone(), None));
            }
        }
        counts
    }

    fn counted(&self, draft: &Draft) -> Vec<Draft> {
        let all = self
            .of_all
            .iter()
            .map(|path| draft.clone().with_path("bottle_count", path, "those without pieces are empty"));
        let empty = self
            .of_empty
            .iter()
            .map(|path| draft.clone().with_path("add_empty", path, "bottles that the game adds"));
        let listed = self.lists.iter().map(|(path, id)| {
            let listed =
                draft.clone().with_path("bottles", &format!("{path}[*]"), "the bottles that pieces name");
            id.iter().fold(listed, |listed, id| listed.with_path("bottle_id", id, "in a bottle"))
        });
        listed.chain(all).chain(empty).collect()
    }

    /// The best of the drafts, with empty bottles added if the levels need that.
    pub fn best(&self, drafts: Vec<Draft>, trial: &dyn Trial) -> Option<(Score, Draft)> {
        let counted = || drafts.iter().flat_map(|draft| self.counted(draft));
        // Pieces can't list an empty bottle, so a count is always more than a description.
        let is_flat = drafts.first()?.has("piece_bottle");
        let mut best = trial.best(counted().filter(|_| is_flat).chain(drafts.clone()).collect())?;
        if !best.0.is_all_valid() {
            let assume =
                |draft: &Draft| draft.clone().asking(Table::Fields, "add_empty", ("2".into(), "2".into()));
            let assumed = drafts.iter().map(assume);
            best = trial.best([best.1].into_iter().chain(counted()).chain(assumed).collect())?;
        }
        Some(best)
    }

    /// A reply for each field that would add bottles to the levels, if it counted them.
    fn replies(&self, draft: &Draft, lists_empty_ones: bool, trial: &dyn Trial) -> Vec<Reply> {
        let all = self.of_all.iter().map(|path| (path, "bottle_count", "makes the bottles as many"));
        let empty = self
            .of_empty
            .iter()
            .filter(|_| !lists_empty_ones)
            .map(|path| (path, "add_empty", "adds as many"));
        let reply = |(path, key, what): (&String, &'static str, &str)| {
            let counted = draft.clone().without(Table::Fields, "add_empty").with_path(key, path, "");
            Reply::new(last_key(path), format!("It {what} as {} says", quoted(last_key(path))), counted)
        };
        let adds = |it: &Reply| {
            trial.score(&it.draft).valid >= trial.score(draft).valid && !trial.agree(draft, &it.draft)
        };
        all.chain(empty).map(reply).filter(adds).collect()
    }
}

/// A level is valid with an empty bottle too many, and often with one too few.
pub fn question(draft: &Draft, trial: &dyn Trial) -> Option<Question> {
    let is_flat = draft.has("piece_bottle");
    if draft.has("bottle_count") || (is_flat && draft.has("bottles")) {
        return None;
    }
    if !draft.is_open("add_empty") {
        // An earlier answer can be corrected.
        let is_number = draft.paths("add_empty").is_empty();
        let question = if draft.has("empty_rows") {
            about_padding(draft, trial)
        } else {
            about_added(draft, Vec::new())
        };
        return is_number.then_some(Question { is_needed: false, ..question });
    }
    if trial.is_unconfirmed(draft) || text::may_end_in_padding(draft, trial) {
        return Some(about_padding(draft, trial));
    }
    let has_empty =
        |level: &Value| elements(&level["bottles"]).iter().any(|it| elements(&it["layers"]).is_empty());
    let needs_some = draft.has("add_empty");
    let lists_some = !needs_some && trial.exports(draft).iter().any(has_empty);
    let replies = Counts::among(&trial.keys(draft), draft).replies(draft, lists_some, trial);
    if trial.is_native(draft) || (lists_some && !is_flat && replies.is_empty()) {
        return None;
    }
    // With empty bottles added, the tiles or screws of another game are valid too.
    let is_named = |path: &String| words(path).is_empty() || has_word(path, VOCABULARY.parts);
    let may_be_another_game =
        needs_some && !trial.is_game_given() && !draft.paths("bottles").iter().all(is_named);
    Some(Question { is_beyond_guessing: may_be_another_game, ..about_added(draft, replies) })
}

fn about_added(draft: &Draft, mut replies: Vec<Reply>) -> Question {
    let needs_some = draft.has("add_empty");
    let draft = draft.clone().without(Table::Fields, "add_empty");
    let add = move |number: u8| match number {
        0 => draft.clone(),
        _ => draft.clone().with(Table::Fields, "add_empty", number, "bottles that the game adds"),
    };
    let numbers: &[u8] = if needs_some { &[2, 1, 3] } else { &[0, 1, 2] };
    replies.extend(numbers.iter().map(|&it| Reply::new(it.to_string(), count(it, "empty bottle"), add(it))));
    let text = "How many empty bottles does your game add to those that a level's file has?";
    Question { typed: Some(any_number(add)), ..Question::needed(text, replies) }
}

fn about_padding(draft: &Draft, trial: &dyn Trial) -> Question {
    let as_listed = draft.clone().without(Table::Fields, "add_empty").with(
        Table::Text,
        "empty_rows",
        quoted("empty"),
        "each is an empty bottle",
    );
    let padded = draft.clone().with(Table::Text, "empty_rows", quoted("skip"), "they are only padding");
    let with =
        move |number: u8| padded.clone().with(Table::Fields, "add_empty", number, "empty bottles in a level");
    let mut replies =
        vec![Reply::new("listed", "As many as are drawn: each empty row or cell is one", as_listed.clone())];
    let always =
        |number: u8| format!("{} in every level; the rest is padding", count(number, "empty bottle"));
    replies.extend([2, 1, 3].map(|number| Reply::new(number.to_string(), always(number), with(number))));
    if text::ends_in_many_voids(draft, trial) {
        replies.swap(0, 1);
    }
    // Where the levels can't do without empty bottles, to add none is to take those that are listed.
    let needs_some = trial.score(&with(0)).valid == 0;
    let typed =
        any_number(move |number| if number == 0 && needs_some { as_listed.clone() } else { with(number) });
    let text = "The levels end in empty rows or cells, which may be bottles or only padding. How many empty bottles \
                does a level have?";
    Question { typed: Some(typed), ..Question::needed(text, replies) }
}

fn any_number(draft_with: impl Fn(u8) -> Draft + 'static) -> Typed {
    let read = move |answer: &str| answer.parse().ok().filter(|&it| it <= MOST_ADDED).map(&draft_with);
    Typed { form: "NUMBER".into(), meaning: "Any other number".into(), read: Box::new(read) }
}
