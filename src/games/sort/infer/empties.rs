//! Guesses the empty bottles that a level doesn't list.

use super::VOCABULARY;
use super::shapes::Shape;
use crate::doc::{Kind, Node};
use crate::game::inference::names::{COUNTS, has_word, last_key, words};
use crate::game::inference::survey::{Keys, keys_of};
use crate::game::inference::{Draft, Score, Trial};

const ONLY_PIECES: &str =
    "pieces can't show an empty bottle at the end; if your game has any, set bottle_count or add_empty";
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
            let comment = "CHECK: no level has room to pour; how many empty bottles does your game add?";
            let assumed = drafts.iter().map(|draft| draft.clone().assuming("add_empty", 2, comment));
            best = trial.best([best.1].into_iter().chain(counted()).chain(assumed).collect())?;
        }
        Some(best)
    }

    /// Levels can be valid without bottles that the game does add.
    pub fn doubt(&self, draft: &Draft, shape: &Shape, trial: &dyn Trial) -> Option<String> {
        let is_flat = draft.has("piece_bottle");
        if draft.has("bottle_count") || draft.has("add_empty") || (is_flat && draft.has("bottles")) {
            return None;
        }
        let lists_empty_ones = shape.has_empty_bottle || shape.has_slot_without_color || draft.has("empty");
        let may_add = |other: &Draft| {
            trial.score(other).valid >= trial.score(draft).valid && !trial.agree(draft, other)
        };
        let (path, key) = match (self.of_all.first(), self.of_empty.first()) {
            (Some(path), _) => (path, "bottle_count"),
            (None, Some(path)) if !lists_empty_ones => (path, "add_empty"),
            _ if is_flat => return Some(ONLY_PIECES.into()),
            _ => return None,
        };
        may_add(&draft.clone().with_path(key, path, "")).then(|| {
            let name = last_key(path);
            format!("{name} may count empty bottles that the levels don't list; if so, set {key} = '{path}'")
        })
    }
}
