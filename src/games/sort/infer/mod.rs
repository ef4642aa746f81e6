//! How `init` finds sort levels in a studio's own shape.

mod empties;
mod flat;
mod layout;
mod meanings;
mod mechanics;
mod questions;
mod regularity;
mod shapes;
mod text;

use crate::doc::Node;
use crate::fields::inference::names::has_word;
use crate::fields::inference::survey::{self, keys_of};
use crate::fields::inference::{
    Choice, Draft, Inference, Part, Reading, Reply, Table, Topic, Trial, Vocabulary,
};
use crate::picture::stage::{Cell, Stage};
use shapes::shapes;

const MOST_SHAPES: usize = 16;

const COLORS: &[&str] = &["color", "colour", "hue", "paint", "tint", "kind", "type"];
/// What says which, where or how large something is can't be its color, unless its name says that too.
const NO_COLORS: &[&str] = &[
    "id",
    "index",
    "x",
    "y",
    "row",
    "col",
    "column",
    "length",
    "len",
    "size",
    "width",
    "height",
    "dir",
    "direction",
];
const VOCABULARY: Vocabulary = Vocabulary {
    parts: &[
        "bottle",
        "tube",
        "jar",
        "flask",
        "vial",
        "cup",
        "glass",
        "glasse",
        "beaker",
        "container",
        "holder",
        "stack",
        "bolt",
        "screw",
        "peg",
        "pole",
        "rod",
        "branch",
        "branche",
    ],
    // Where a bottle stands is no part of the rules.
    looks: &["x", "y", "z", "po", "position", "spot", "location", "offset", "spacing", "scale"],
};

fn may_be_color(path: &str) -> bool {
    has_word(path, COLORS) || !has_word(path, NO_COLORS)
}

/// Much other data is valid as bottles by chance. Levels of this game are regular, or their names say what they are.
fn is_credible(reading: &Reading) -> bool {
    let Reading { score, draft, .. } = reading;
    let mut paths = ["bottles", "piece_bottle"].into_iter().flat_map(|key| draft.paths(key));
    score.valid == 0
        || 2 * score.regular >= score.valid + score.invalid.0
        || paths.any(|path| has_word(&path, VOCABULARY.parts))
}

fn select<'a>(nodes: &[Node<'a>], path: &str) -> Vec<Node<'a>> {
    survey::select(nodes, &[path.into()])
}

pub struct SortInference;

impl Inference for SortInference {
    fn plain_drafts(&self, pack: &Draft, roots: &[Node]) -> Vec<Draft> {
        shapes(roots).first().map(|shape| layout::fixed_capacities(pack, shape).collect()).unwrap_or_default()
    }

    fn readings(&self, pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
        let roots = trial.roots();
        let is_text = pack.has_table(Table::Text);
        let shapes = if is_text { text::shapes(&roots) } else { shapes(&roots) };
        let shapes = shapes.iter().take(MOST_SHAPES);
        let readings = shapes.filter_map(|shape| layout::best_for(shape, pack, trial));
        readings.filter(|reading| trial.is_game_given() || is_credible(reading)).collect()
    }

    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize {
        regularity::of(stage, cells)
    }

    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Part<'a>> {
        let bottles = survey::select(levels, &draft.paths("bottles"));
        let mut slots = survey::select(levels, &draft.paths("pieces"));
        slots.extend(select(&bottles, draft.paths("layers").first().map_or("$[*]", String::as_str)));
        vec![
            Part { name: "a bottle", keys: keys_of(&bottles), nodes: bottles },
            Part { name: "a slot", keys: keys_of(&slots), nodes: slots },
        ]
    }

    fn with_mechanics(&self, draft: Draft, trial: &dyn Trial) -> Draft {
        let parts = self.parts(&draft, &trial.levels(&draft));
        mechanics::guess(draft, &parts[0].keys, &parts[1].keys, trial)
    }

    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft> {
        let mut ends: Vec<String> = keys_of(steps).into_iter().map(|(path, _)| path).take(4).collect();
        if steps.iter().any(|step| step.elements().count() > 2) {
            ends.extend(["$[0]".into(), "$[1]".into()]);
        }
        let mut from_zero = vec![draft.clone()];
        for from in &ends {
            for to in ends.iter().filter(|&to| to != from) {
                from_zero.push(draft.clone().with_path("move_from", from, "").with_path("move_to", to, ""));
            }
        }
        let mut drafts = Vec::new();
        for draft in from_zero {
            drafts.push(draft.clone());
            if !draft.has("piece_bottle") {
                drafts.push(draft.with(Table::Fields, "first_bottle", 1, "moves count bottles from 1"));
            }
        }
        drafts
    }

    fn choices(&self, draft: &Draft) -> Vec<Choice> {
        let mut choices =
            vec![Choice { table: Table::Rules, key: "pour", values: &["\"fit\"", "\"unit\"", "\"whole\""] }];
        if draft.is_open("order") {
            choices.push(Choice {
                table: Table::Fields,
                key: "order",
                values: &["\"bottom-first\"", "\"top-first\""],
            });
        }
        if draft.supposes("add_empty") {
            choices.push(Choice { table: Table::Fields, key: "add_empty", values: &["2", "1", "3"] });
        }
        choices
    }

    fn level_readers(&self) -> &'static [&'static str] {
        &["pieces", "bottle_count", "add_empty", "all_hidden"]
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }

    fn topics(&self) -> &'static [Topic] {
        questions::TOPICS
    }

    fn meanings(&self, field: &str, draft: &Draft, trial: &dyn Trial) -> Vec<Reply> {
        let parts = self.parts(draft, &trial.levels(draft));
        meanings::of(field, draft, &trial.keys(draft), &parts[0].keys, &parts[1].keys)
    }
}
