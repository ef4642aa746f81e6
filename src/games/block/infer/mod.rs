//! How `init` finds block levels in a studio's own shape.
//!
//! Nearly any grid is a valid board, so being valid says little. What speaks for a reading is a goal beside the
//! grid, or grids that are all square.

mod board;
mod goals;
mod grids;
mod pieces;
mod vocabulary;

use std::collections::{BTreeMap, BTreeSet};

use super::Block;
use super::mapping::{BY_PATH_ONLY, has_native_form};
use crate::doc::{Kind, Node};
use crate::game::inference::names::has_word;
use crate::game::inference::survey::{self, Keys, entries, lists_in};
use crate::game::inference::{Choice, Draft, Inference, Part, Reading, Table, Trial, Vocabulary};
use crate::game::stage::{Cell, Stage};
use crate::words::quoted;
use grids::{Grid, grids};
use vocabulary::{BOARDS, VOCABULARY};

/// The regularity of a board that isn't like a row of containers. Other games' levels reach about a tenth of it.
const DESIGNED: usize = 100;
/// How many levels are looked at to tell whether they have boards at all.
const FIRST_LOOK: usize = 40;
/// Pieces are often kept in square grids of up to 5.
const LEAST_TELLING_SIDE: usize = 6;
const GOAL_KEYS: [&str; 4] = ["objective_score", "objective_lines", "objective_collect", "goals"];

/// A draft, with what was learned on the way to it.
#[derive(Clone)]
struct Guess {
    draft: Draft,
    doubts: Vec<String>,
    /// The names of the items on the boards.
    items: BTreeSet<String>,
    /// Whether any key looks like a goal.
    has_goal: bool,
}

impl Guess {
    fn set(&mut self, key: &'static str, value: impl ToString, comment: &'static str) {
        self.draft = std::mem::take(&mut self.draft).with(Table::Fields, key, value, comment);
    }

    fn ask(&mut self, table: Table, key: &'static str, values: (String, String), comment: &'static str) {
        self.draft = std::mem::take(&mut self.draft).asking(table, key, values, comment);
    }
}

/// A reference to an asset counts as one value.
fn keys_of<'a>(nodes: &[Node<'a>]) -> Keys<'a> {
    let mut keys = survey::keys_of(nodes);
    let references: Vec<String> = keys
        .iter()
        .filter_map(|(path, _)| path.strip_suffix(".fileID"))
        .filter(|&it| it != "$")
        .map(String::from)
        .collect();
    for reference in references {
        keys.retain(|(path, _)| !path.strip_prefix(&reference).is_some_and(|rest| rest.starts_with('.')));
        let values = survey::select(nodes, std::slice::from_ref(&reference));
        keys.push((reference, values));
    }
    keys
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
    level
        .get("board")
        .is_some_and(|rows| rows.elements().any(|row| row.as_text().is_some_and(|it| it.contains('.'))))
        && level.get("objective").is_some_and(|it| has_native_form("objective", it))
}

fn is_named_board(grid: &Grid) -> bool {
    has_word(grid.name(), BOARDS)
}

/// The readings that take the matches of one path for the levels.
fn readings_at(place: &str, few: &[Node], pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
    let few_keys = keys_of(few);
    let is_board_list =
        |list: &board::List| has_word(&list.path, BOARDS) && board::layer_key(&list.path).is_none();
    if grids(few, &few_keys).is_empty() && !board::lists(&few_keys).iter().any(is_board_list) {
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
    let start = Guess { draft, doubts: Vec::new(), items: BTreeSet::new(), has_goal: false };

    let mut boards: Vec<&Grid> = all.iter().filter(|grid| board::layer_key(grid.name()).is_none()).collect();
    if boards.iter().any(|grid| is_named_board(grid)) {
        boards.retain(|grid| is_named_board(grid));
    }
    let mut guesses: Vec<(Guess, Option<&Grid>)> = boards
        .iter()
        .filter_map(|&grid| Some((start.clone().with_grid(grid, &keys, levels.len())?, Some(grid))))
        .collect();
    if guesses.is_empty() {
        let lists = board::lists(&keys);
        guesses.extend(
            lists
                .iter()
                .filter(|it| is_board_list(it))
                .map(|it| (start.clone().with_list(it, &with_above), None)),
        );
    }
    let finish = |(guess, grid): (Guess, Option<&Grid>)| {
        let guess = guess.with_layers(&all, &keys).with_goals(&keys, &levels);
        weigh(guess.with_move_limit(&with_above).with_pieces(&keys, &files), grid, trial)
    };
    guesses.into_iter().filter_map(finish).collect()
}

fn weigh(mut guess: Guess, grid: Option<&Grid>, trial: &dyn Trial) -> Option<Reading> {
    let is_sure = guess.has_goal || grid.is_some_and(|grid| grid.is_square_from(LEAST_TELLING_SIDE));
    if !is_sure && !grid.is_some_and(is_named_board) {
        return None;
    }
    let mut score = trial.score(&guess.draft);
    if score.invalid.0 > 0 {
        let mut carrying = guess.clone();
        let comment = "CHECK: the chance that a drawn piece brings a wanted item";
        carrying.ask(Table::Rules, "carry", ("0.3".into(), "0.3".into()), comment);
        let with_carry = trial.score(&carrying.draft);
        if with_carry.valid > score.valid {
            (guess, score) = (carrying, with_carry);
        }
    }
    if !guess.has_goal && score.valid <= score.invalid.0 {
        return None;
    }
    if !is_sure {
        score.explained = score.explained.div_ceil(DESIGNED / 2);
        guess.doubts.push("only its name and its size say that the grid is a block board".into());
    }
    Some(Reading { score, signs: usize::from(guess.has_goal), draft: guess.draft, doubts: guess.doubts })
}

/// Whether every row is filled from the same end with colors that come in equal numbers, or isn't as long as a column.
fn is_like_containers(rows: &[&[Cell]]) -> bool {
    let from_an_end =
        |is_first| rows.iter().all(|row| row.is_sorted_by_key(|it| it.color().is_some() != is_first));
    let mut totals = BTreeMap::<u8, usize>::new();
    rows.iter()
        .copied()
        .flatten()
        .filter_map(|cell| cell.color())
        .for_each(|it| *totals.entry(it).or_default() += 1);
    let are_equal = totals.values().min() == totals.values().max();
    totals.len() > 1
        && (from_an_end(true) || from_an_end(false))
        && (are_equal || rows.len() != rows[0].len())
}

impl Inference for Block {
    fn plain_drafts(&self, _: &Draft, _: &[Node]) -> Vec<Draft> {
        Vec::new()
    }

    fn readings(&self, pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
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

    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize {
        let board = &stage.panels[0];
        let rows: Vec<&[Cell]> = cells.chunks(board.columns).take(board.rows).collect();
        if is_like_containers(&rows) { 1 } else { DESIGNED }
    }

    fn sees_a_layout(&self, root: Node) -> bool {
        let is_board = |grid: &Grid| grid.is_square_from(LEAST_TELLING_SIDE);
        places(&[root]).iter().any(|(_, few)| grids(few, &keys_of(few)).iter().any(is_board))
    }

    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Part<'a>> {
        let rows = survey::select(levels, &draft.paths("board"));
        let lists =
            if draft.has("cells") { survey::select(&rows, &draft.paths("cells")) } else { rows.clone() };
        let cells: Vec<Node> = lists.iter().flat_map(|list| list.elements()).collect();
        let pieces = survey::select(levels, &draft.paths("catalog"));
        vec![
            Part { name: "a row", keys: keys_of(&rows) },
            Part { name: "a cell", keys: keys_of(&cells) },
            Part { name: "a piece", keys: keys_of(&pieces) },
        ]
    }

    /// In a mapped pack, even the fields that have our names and our form need a path.
    fn with_mechanics(&self, mut draft: Draft, trial: &dyn Trial) -> Draft {
        if !draft.is_mapped() {
            return draft;
        }
        let (levels, files) = (trial.levels(&draft), trial.roots());
        for &key in BY_PATH_ONLY.iter().filter(|key| !draft.has(key)).collect::<Vec<_>>() {
            let is_in = |nodes: &[Node]| {
                let mut values = nodes.iter().filter_map(|it| it.get(key)).peekable();
                values.peek().is_some() && values.all(|value| has_native_form(key, value))
            };
            let path = match key {
                "hits" if is_in(&levels) => {
                    r#"{ path = "$.hits[*]", row = "$.row", col = "$.col", value = "$.hits" }"#.into()
                }
                _ if is_in(&levels) => quoted(&format!("$.{key}")),
                _ if key != "hits" && is_in(&files) => quoted(&format!("^.{key}")),
                _ => continue,
            };
            draft = draft.with(Table::Fields, key, path, "");
        }
        draft
    }

    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft> {
        steps.iter().any(|step| step.get("slot").is_some()).then(|| draft.clone()).into_iter().collect()
    }

    fn choices(&self, _: &Draft) -> Vec<Choice> {
        Vec::new()
    }

    fn level_readers(&self) -> &'static [&'static str] {
        &[
            "board",
            "width",
            "rows",
            "blocks",
            "items",
            "hits",
            "objective_score",
            "objective_lines",
            "objective_collect",
            "goals",
            "catalog",
            "batches",
        ]
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }

    fn hints(&self, draft: &Draft) -> Vec<&'static str> {
        let hints = [
            (
                "draw",
                "# draw = \"random\"                  # CHECK: if your game deals differently each time",
            ),
            ("fair", "# fair = true                      # CHECK: if it deals again until a piece fits"),
            (
                "catalog",
                "# catalog = [\"#\", \"##\", \"##/#.\"]   # CHECK: its pieces, if they aren't the usual 41",
            ),
            ("", "# cell_points = 1                  # CHECK: for each cell placed"),
            ("", "# clear_points = [10, 30, 60]      # CHECK: for 1, 2, 3... lines at once"),
        ];
        let is_own_shape = draft.has("board") || draft.has("blocks");
        hints.into_iter().filter(|(key, _)| is_own_shape && !draft.has(key)).map(|(_, hint)| hint).collect()
    }

    fn questions(&self, draft: &Draft) -> Vec<&'static str> {
        let has_no_goal = GOAL_KEYS.iter().any(|key| draft.assumes(key))
            && GOAL_KEYS.iter().all(|key| draft.assumes(key) || !draft.has(key));
        let questions = [
            (
                has_no_goal,
                "The levels have boards, but no goal that the files make plain. The drawing's is a stand-in. The \
                 audit fails until you map it under [pack.fields]: start from the commented line, and see \
                 docs/block-files.md.",
            ),
            (
                draft.assumes("shapes"),
                "The pieces have names, and the files don't give their shapes. The drawing shows each as one cell. The \
                 audit fails until you fill in `shapes`.",
            ),
            (
                draft.assumes("carry"),
                "Some goals want more items than their boards have. Those levels fail until you mark the items in \
                 `legend` or `items`, or set `carry` if pieces bring them.",
            ),
            (
                draft.assumes("legend"),
                "Cells have several values. If one is an item, a wall or a block that takes several hits, say so in \
                 `legend`: until then each is a plain block, and a negative one is an error.",
            ),
            (
                !draft.has("draw"),
                "If your game deals at random, set `draw = \"random\"` under [pack.rules]. Without it, each verdict is \
                 about one fixed deal.",
            ),
            (!draft.has("catalog"), "Pieces are drawn from the usual 41 until you set `catalog`."),
            (true, "Confirm the scoring if a goal is a score: docs/block.md has the defaults."),
            (true, "If the drawing is upside down, set `row_order = \"bottom-first\"` under [pack.fields]."),
        ];
        let is_own_shape = draft.has("board") || draft.has("blocks");
        questions.into_iter().filter(|(is_open, _)| is_own_shape && *is_open).map(|(_, it)| it).collect()
    }
}
