//! How `init` finds block levels in a studio's own shape.

mod blanks;
mod board;
mod goals;
mod grids;
mod layers;
mod legend;
mod lists;
mod pieces;
mod questions;
mod readings;

use serde_json::Value;

use crate::doc::Node;
use crate::fields::Field;
use crate::fields::inference::survey::{keys_of, mapped, tally};
use crate::fields::inference::{
    DESIGNED, Draft, Holder, Inference, Place, Reading, Topic, Trial, Vocabulary,
};
use crate::picture::stage::{Cell, Stage};

/// Whether the rows or the columns are filled from one end, as bottles are, with colors in equal numbers. Rows that
/// aren't as long as a column need no equal numbers.
fn is_like_containers(rows: &[&[Cell]]) -> bool {
    let totals = tally(rows.iter().copied().flatten().filter_map(|cell| cell.color()));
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
    fn readings(&self, places: &[Place], _: &[Field], trial: &dyn Trial) -> Vec<Reading> {
        readings::all(places, trial)
    }

    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize {
        let board = &stage.panels[0];
        let rows: Vec<&[Cell]> = cells.chunks(board.columns).take(board.rows).collect();
        if is_like_containers(&rows) { 1 } else { DESIGNED }
    }

    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Holder<'a>> {
        let parts = [
            ("a row", mapped(levels, draft, "board")),
            ("a cell", grids::cell_values(levels, draft)),
            ("a piece", mapped(levels, draft, "catalog")),
        ];
        parts.map(|(name, nodes)| Holder { name, keys: keys_of(&nodes), fields: &[] }).into()
    }

    fn as_cells(&self, name: &str, field: &Field, draft: &Draft, trial: &dyn Trial) -> Vec<Value> {
        let layers = layers::all(field, draft, &trial.levels(draft)).into_iter();
        layers.filter(|(key, _)| key.goes_through(name)).map(|(_, setting)| setting).collect()
    }

    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft> {
        steps.iter().any(|step| step.get("slot").is_some()).then(|| draft.clone()).into_iter().collect()
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary { parts: &["row", "cell", "tile", "grid", "board", "piece", "shape", "block"], looks: &[] }
    }

    fn topics(&self) -> &'static [Topic] {
        questions::TOPICS
    }
}
