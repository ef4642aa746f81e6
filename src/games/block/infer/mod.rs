//! How `init` finds block levels in a studio's own shape.

mod blanks;
mod board;
mod goals;
mod grids;
mod guess;
mod layers;
mod legend;
mod lists;
mod pieces;
mod questions;
mod readings;
mod vocabulary;

use std::collections::BTreeMap;

use crate::doc::Node;
use crate::fields::inference::{Choice, Draft, Inference, Part, Reading, Topic, Trial, Vocabulary, survey};
use crate::picture::stage::{Cell, Stage};
use guess::keys_of;
use vocabulary::VOCABULARY;

/// The regularity of a board that isn't like a row of containers. Other games' levels reach about a tenth of it.
const DESIGNED: usize = 100;
/// Whether the rows or the columns are filled from one end, as bottles are, with colors in equal numbers. Rows that
/// aren't as long as a column need no equal numbers.
fn is_like_containers(rows: &[&[Cell]]) -> bool {
    let mut totals = BTreeMap::<u8, usize>::new();
    for color in rows.iter().copied().flatten().filter_map(|cell| cell.color()) {
        *totals.entry(color).or_default() += 1;
    }
    if totals.len() < 2 {
        return false;
    }
    let are_equal = totals.values().min() == totals.values().max();
    let across: Vec<Vec<bool>> =
        rows.iter().map(|row| row.iter().map(|it| it.color().is_some()).collect()).collect();
    let width = rows[0].len();
    let down: Vec<Vec<bool>> =
        (0..width).map(|column| across.iter().map(|row| row[column]).collect()).collect();
    (fill_from_one_end(&across) && (are_equal || rows.len() != width))
        || (fill_from_one_end(&down) && are_equal)
}

fn fill_from_one_end(lines: &[Vec<bool>]) -> bool {
    lines.iter().all(|line| line.is_sorted()) || lines.iter().all(|line| line.iter().rev().is_sorted())
}

pub struct BlockInference;

impl Inference for BlockInference {
    fn plain_drafts(&self, _: &Draft, _: &[Node]) -> Vec<Draft> {
        Vec::new()
    }

    fn readings(&self, pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
        readings::all(pack, trial)
    }

    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize {
        let board = &stage.panels[0];
        let rows: Vec<&[Cell]> = cells.chunks(board.columns).take(board.rows).collect();
        if is_like_containers(&rows) { 1 } else { DESIGNED }
    }

    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Part<'a>> {
        let rows = survey::select(levels, &draft.paths("board"));
        let lists =
            if draft.has("cells") { survey::select(&rows, &draft.paths("cells")) } else { rows.clone() };
        let cells: Vec<Node> = lists.iter().flat_map(|list| list.elements()).collect();
        let pieces = survey::select(levels, &draft.paths("catalog"));
        vec![
            Part { name: "a row", keys: keys_of(&rows), nodes: rows },
            Part { name: "a cell", keys: keys_of(&cells), nodes: cells },
            Part { name: "a piece", keys: keys_of(&pieces), nodes: pieces },
        ]
    }

    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft> {
        steps.iter().any(|step| step.get("slot").is_some()).then(|| draft.clone()).into_iter().collect()
    }

    fn choices(&self, _: &Draft) -> Vec<Choice> {
        Vec::new()
    }

    fn level_readers(&self) -> &'static [&'static str] {
        &["width", "rows", "blocks", "objective_score", "objective_lines", "objective_collect", "goals"]
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }

    fn topics(&self) -> &'static [Topic] {
        questions::TOPICS
    }
}
