//! Finds the levels and their boards, and weighs each reading.
//!
//! Nearly any grid is a valid board, so being valid says little. What speaks for a reading is a goal beside the
//! grid, or boards that are all square.

use super::DESIGNED;
use super::grids::{Grid, grids};
use super::guess::{Guess, keys_of};
use super::layers::layer_key;
use super::legend::words_for_cells;
use super::lists::{List, lists};
use super::vocabulary::BOARDS;
use crate::doc::{Kind, Node};
use crate::fields::inference::names::has_word;
use crate::fields::inference::survey::{self, entries, lists_in};
use crate::fields::inference::{Draft, Reading, Table, Trial};
use crate::games::block::fields::OBJECTIVE;

/// How many levels are looked at to tell whether they have boards at all.
const FIRST_LOOK: usize = 40;
/// Pieces are often kept in square grids of up to 5.
const LEAST_TELLING_SIDE: usize = 6;

pub fn all(pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
    let mut places = places(&trial.roots());
    places.retain(|(place, _)| !pack.has_table(Table::Text) || place == "[*]");
    // A grid that has a key in a level is no level itself, unless nothing else reads it.
    let (keyed, bare): (Vec<_>, Vec<_>) =
        places.iter().partition(|(_, few)| few.iter().any(|it| it.kind() == Kind::Object));
    let read = |places: Vec<&(String, Vec<Node>)>| -> Vec<Reading> {
        places.into_iter().flat_map(|(place, few)| readings_at(place, few, pack, trial)).collect()
    };
    Some(read(keyed)).filter(|found| !found.is_empty()).unwrap_or_else(|| read(bare))
}

/// Each path from a file, without the `$`, that could lead to levels, with some of its matches.
fn places<'a>(roots: &[Node<'a>]) -> Vec<(String, Vec<Node<'a>>)> {
    let spread = |nodes: Vec<Node<'a>>| {
        nodes.iter().copied().step_by(nodes.len().div_ceil(FIRST_LOOK).max(1)).collect()
    };
    let listed = lists_in(roots)
        .into_iter()
        .map(|(path, lists)| (format!("{path}[*]"), spread(lists.into_iter().flat_map(entries).collect())));
    [(String::new(), spread(roots.to_vec()))].into_iter().chain(listed).collect()
}

fn is_native(level: &Node) -> bool {
    let has =
        |rows: Node, cell: char| rows.elements().any(|row| row.as_text().is_some_and(|it| it.contains(cell)));
    level.get("board").is_some_and(|rows| has(rows, '.') && !has(rows, '#'))
        && level.get("objective").is_some_and(|it| OBJECTIVE.kind.fits(it))
}

fn is_named_board(grid: &Grid) -> bool {
    has_word(grid.name(), BOARDS)
}

/// The readings that take the matches of one path for the levels.
fn readings_at(place: &str, few: &[Node], pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
    let few_keys = keys_of(few);
    let is_board_list =
        |list: &List| has_word(&list.path, BOARDS) && layer_key(&list.path).is_none() && !list.has_extents();
    if grids(few, &few_keys).is_empty() && !lists(&few_keys).iter().any(is_board_list) {
        return Vec::new();
    }
    let comment = if place.is_empty() { "each file is one level" } else { "each match is a level" };
    let mut draft = pack.clone().with_path("levels", &format!("${place}"), comment);
    if few.iter().any(is_native) {
        let needs_path = !["", "[*]", ".levels[*]"].contains(&place);
        let reading = || Reading { score: trial.score(&draft), signs: 0, draft, doubts: Vec::new() };
        return needs_path.then(reading).into_iter().collect();
    }
    let levels = trial.levels(&draft);
    if place.is_empty() && levels.iter().all(|it| it.kind() == Kind::Object && it.get("levels").is_none()) {
        draft = draft.without(Table::Fields, "levels");
    }
    let keys = keys_of(&levels);
    let with_above = [keys.clone(), survey::keys_above(&trial.roots(), &format!("${place}"))].concat();
    let files = if place.is_empty() { Vec::new() } else { trial.roots() };
    let all = grids(&levels, &keys);
    let start = Guess { draft, words_for_cells: words_for_cells(&trial.roots()), ..Guess::default() };

    let mut boards: Vec<&Grid> = all.iter().filter(|grid| layer_key(grid.name()).is_none()).collect();
    if boards.iter().any(|grid| is_named_board(grid)) {
        boards.retain(|grid| is_named_board(grid));
    }
    let mut guesses: Vec<(Guess, Option<&Grid>)> = boards
        .iter()
        .filter_map(|&grid| Some((start.clone().with_grid(grid, &keys, levels.len())?, Some(grid))))
        .collect();
    // Any text of the right length passes for a grid, so one with no telling name doesn't rule out a list.
    if !guesses.iter().any(|(_, grid)| grid.is_some_and(is_named_board)) {
        let lists = lists(&keys);
        guesses.extend(
            lists
                .iter()
                .filter(|it| is_board_list(it))
                .map(|it| (start.clone().with_list(it, &with_above), None)),
        );
    }
    let finish = |(guess, grid): (Guess, Option<&Grid>)| {
        let guess = guess.with_layers(&all, &keys).with_goals(&keys, &levels);
        let guess = guess.with_move_limit(&with_above).with_pieces(&keys, &files);
        let has_other_things =
            lists(&keys).iter().any(|it| !guess.draft.reads(&["blocks", "items", "hits"], &it.path));
        weigh(guess, grid, has_other_things, trial)
    };
    guesses.into_iter().filter_map(finish).collect()
}

/// With no grid, the board is a list of cells, which is only tried if it has a board's name.
/// `has_other_things` if something that the guess doesn't read stands on the board.
fn weigh(
    mut guess: Guess,
    grid: Option<&Grid>,
    has_other_things: bool,
    trial: &dyn Trial,
) -> Option<Reading> {
    let has_telling_size = match grid {
        Some(grid) => grid.is_square_from(LEAST_TELLING_SIDE),
        None => {
            guess.draft.paths("width").first().is_some_and(|path| guess.draft.paths("rows").contains(path))
        }
    };
    let is_sure = guess.has_goal || has_telling_size;
    if !is_sure && !grid.is_none_or(is_named_board) {
        return None;
    }
    // With neither a goal nor pieces, little tells this game's board from another's.
    let has_pieces = guess.draft.has("catalog") || guess.draft.has("batches");
    let is_plain = has_telling_size && !guess.has_symbols && !has_other_things;
    if (guess.is_full || !(guess.has_goal || has_pieces || is_plain)) && !trial.is_game_given() {
        return None;
    }
    let mut score = trial.score(&guess.draft);
    if score.invalid.0 > 0 {
        let mut carrying = guess.clone();
        carrying.ask(Table::Rules, "carry", ("0.3".into(), "0.3".into()));
        let with_carry = trial.score(&carrying.draft);
        if with_carry.valid > score.valid {
            (guess, score) = (carrying, with_carry);
        }
    }
    if !guess.has_goal && score.valid <= score.invalid.0 {
        return None;
    }
    guess.doubt_bare_items(trial);
    if !is_sure {
        score.explained = score.explained.div_ceil(DESIGNED / 2);
        guess.doubts.push("only its name and its size say that the grid is a block board".into());
    }
    Some(Reading { score, signs: usize::from(guess.has_goal), draft: guess.draft, doubts: guess.doubts })
}
