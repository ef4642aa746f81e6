//! Finds the levels and their boards, and weighs each reading.
//!
//! Nearly any grid is a valid board, so being valid says little. What speaks for a reading is a goal beside the
//! grid, or boards that are all square.

use serde_json::Value;

use super::board::{self, Board};
use super::goals::{self, Items};
use super::grids::grids;
use super::lists::lists;
use super::{layers, pieces};
use crate::doc::Node;
use crate::fields::inference::{DESIGNED, Key, Place, Reading, Standing, Table, Trial};
use crate::games::block::fields::OBJECTIVE;
use crate::values::elements;

/// Pieces are often kept in square grids of up to 5.
const LEAST_TELLING_SIDE: usize = 6;
const MOST_COLORS: usize = 8;
/// In this game, they can hardly be anything but the limit.
const MOVES: &[&str] = &["turns", "max turns", "turn limit", "moves", "move count", "move budget"];

pub fn all(places: &[Place], trial: &dyn Trial) -> Vec<Reading> {
    let places = places.iter().filter(|place| !place.draft.is_text() || place.levels.path == "$[*]");
    // A grid that has a key in a level is no level itself, unless nothing else reads it.
    let (keyed, bare): (Vec<_>, Vec<_>) =
        places.partition(|place| place.keys.iter().any(|key| key.path != "$"));
    let read = |places: Vec<&Place>| Vec::from_iter(places.into_iter().flat_map(|place| at(place, trial)));
    Some(read(keyed)).filter(|found| !found.is_empty()).unwrap_or_else(|| read(bare))
}

fn has_our_goal(level: &Node) -> bool {
    level.get("objective").is_some_and(|it| OBJECTIVE.kind.fits(it))
}

fn is_native(level: &Node) -> bool {
    let has =
        |rows: Node, cell: char| rows.elements().any(|row| row.as_text().is_some_and(|it| it.contains(cell)));
    has_our_goal(level) && level.get("board").is_some_and(|rows| has(rows, '.') && !has(rows, '#'))
}

/// The readings that take what is at one place for the levels.
fn at(place: &Place, trial: &dyn Trial) -> Vec<Reading> {
    if place.levels.values.iter().any(is_native) {
        let needs_path = !["$", "$[*]", "$.levels[*]"].contains(&place.levels.path.as_str());
        return Vec::from_iter(needs_path.then(|| trial.best(vec![place.draft.clone()])).flatten());
    }
    if grids(&place.keys).is_empty() && lists(&place.keys).is_empty() {
        return Vec::new();
    }
    // Only a few of the levels have been seen so far, and a mechanic may be in none of those.
    let above = trial.keys(&place.draft).into_iter().filter(|key| key.path.starts_with('^'));
    let place =
        Place::new(&place.draft, Key { path: place.levels.path.clone(), values: trial.levels(&place.draft) });
    let keys: Vec<Key> = place.keys.iter().cloned().chain(above).collect();
    let mut start =
        place.draft.changed(|it| it.map("objective_score", "").standing = Standing::Needed("1000"));
    if let Some(limit) =
        keys.iter().find(|key| key.is_called(MOVES) && key.all(|it| it.as_number().is_some()))
    {
        start.map("move_limit", &limit.path);
    }
    let boards = board::all(&start, &keys, place.levels.values.len(), trial);
    boards.into_iter().filter_map(|board| weigh(board, &place, trial)).collect()
}

fn weigh(board: Board, place: &Place, trial: &dyn Trial) -> Option<Reading> {
    let mut draft = layers::with_named(board.draft, &place.levels.values, trial);
    let levels = trial.exports(&draft);
    let item = |entry: &Value| Some(entry["item"].as_str()?.to_owned());
    let items: Items = levels.iter().flat_map(|level| elements(&level["items"])).filter_map(item).collect();
    let with_goals = match draft.without("objective_score") {
        ours if place.levels.values.iter().any(has_our_goal) => Some(ours),
        bare => goals::with_goals(&bare, &place.keys, &items),
    };
    let has_goal = with_goals.is_some();
    draft = with_goals.unwrap_or(draft);
    draft.signs += usize::from(has_goal);
    pieces::add(&mut draft, &place.keys, trial.roots().first().copied().filter(|_| place.levels.path != "$"));

    let squares = levels
        .iter()
        .map(board::size_of)
        .filter(|&(rows, columns)| rows == columns && rows >= LEAST_TELLING_SIDE);
    let is_size_made_up = draft.has("blocks") && draft.texts("rows").is_empty();
    let has_telling_size = 5 * squares.count() >= 4 * levels.len() && !is_size_made_up;
    // With neither a goal nor pieces, little tells this game's board from another's. Many symbols, or other things
    // that stand on it, speak against it.
    let symbols = board.blocks.keys().filter(|name| name.chars().count() == 1 && name.parse::<u8>().is_err());
    let numbers = board.blocks.keys().filter(|name| name.parse::<u8>().is_ok());
    let is_read = |path: &Value| draft.lines.iter().any(|line| line.value["path"] == *path);
    let has_other_things = lists(&place.keys).iter().any(|list| !is_read(&list.table["path"]));
    let is_plain =
        has_telling_size && symbols.count() <= 1 && numbers.count() <= MOST_COLORS && !has_other_things;
    let is_ours =
        has_goal || is_plain || draft.has("catalog") || draft.has("batches") || trial.is_game_given();
    if !is_ours || !(has_goal || has_telling_size || board.is_named) {
        return None;
    }

    let mut score = trial.score(&draft);
    let carrying = draft.changed(|it| it.set(Table::Rules, "carry", "").standing = Standing::Needed("0.3"));
    if score.invalid.0 > 0 && trial.score(&carrying).valid > score.valid {
        (score, draft) = (trial.score(&carrying), carrying);
    }
    layers::doubt_bare_items(&mut draft, trial);
    if !has_goal && !has_telling_size {
        score.explained = score.explained.div_ceil(DESIGNED / 2);
        draft.doubts.push("only its name and its size say that the grid is a block board".into());
    }
    (has_goal || score.valid > score.invalid.0).then_some(Reading { score, draft })
}
