//! How `init` finds sort levels in a studio's own shape.

mod empties;
mod flat;
mod layout;
mod mechanics;
mod regularity;
mod shapes;
mod text;

use super::Sort;
use crate::doc::Node;
use crate::game::inference::survey::{self, keys_of};
use crate::game::inference::{Choice, Draft, Inference, Part, Reading, Table, Trial, Vocabulary};
use crate::game::stage::{Cell, Stage};
use shapes::shapes;

const MOST_SHAPES: usize = 16;

const COLORS: &[&str] = &["color", "colour", "hue", "paint", "tint", "kind", "type"];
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
    contents: &["color", "colour", "layer", "ball", "liquid", "water", "slot", "item", "piece", "nut"],
    mechanics: &[
        "capacity", "hidden", "hide", "mystery", "fog", "ice", "frozen", "freeze", "curtain", "cover",
        "cloth", "obstacle", "blocker", "blocked", "bomb", "chain", "capped", "cork", "mechanic", "modifier",
        "gimmick", "rule",
    ],
};

fn select<'a>(nodes: &[Node<'a>], path: &str) -> Vec<Node<'a>> {
    survey::select(nodes, &[path.into()])
}

impl Inference for Sort {
    fn plain_drafts(&self, pack: &Draft, roots: &[Node]) -> Vec<Draft> {
        shapes(roots).first().map(|shape| layout::fixed_capacities(pack, shape).collect()).unwrap_or_default()
    }

    fn readings(&self, pack: &Draft, trial: &dyn Trial) -> Vec<Reading> {
        let roots = trial.roots();
        let is_text = pack.has_table(Table::Text);
        let shapes = if is_text { text::shapes(&roots) } else { shapes(&roots) };
        let shapes = shapes.iter().take(MOST_SHAPES);
        let mut readings: Vec<Reading> =
            shapes.filter_map(|shape| layout::best_for(shape, pack, trial)).collect();
        for reading in readings.iter_mut().filter(|reading| is_text && reading.score.valid > 0) {
            reading.doubts.extend(text::doubt(&reading.draft, trial).map(String::from));
        }
        readings
    }

    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize {
        regularity::of(stage, cells)
    }

    fn sees_a_layout(&self, root: Node) -> bool {
        !shapes(&[root]).is_empty()
    }

    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Part<'a>> {
        let bottles = survey::select(levels, &draft.paths("bottles"));
        let mut slots = survey::select(levels, &draft.paths("pieces"));
        slots.extend(select(&bottles, draft.paths("layers").first().map_or("$[*]", String::as_str)));
        vec![
            Part { name: "a bottle", keys: keys_of(&bottles) },
            Part { name: "a slot", keys: keys_of(&slots) },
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
        if draft.has_assumption() {
            choices.push(Choice { table: Table::Fields, key: "add_empty", values: &["2", "1", "3"] });
        }
        choices
    }

    fn level_readers(&self) -> &'static [&'static str] {
        &["capacity", "bottles", "pieces", "bottle_count", "add_empty", "all_hidden", "finished", "onto"]
    }

    fn vocabulary(&self) -> &'static Vocabulary {
        &VOCABULARY
    }

    fn hints(&self, draft: &Draft) -> Vec<&'static str> {
        let pour = "# pour = \"fit\"                     # CHECK: \"fit\" pours what fits, \"whole\" all or nothing, \"unit\" one ball";
        let finished =
            "# finished = \"capped\"              # CHECK: if a finished bottle can't be poured from";
        [("pour", pour), ("finished", finished)]
            .into_iter()
            .filter(|(key, _)| !draft.has(key))
            .map(|it| it.1)
            .collect()
    }

    fn questions(&self, draft: &Draft) -> Vec<&'static str> {
        let order = "The files don't show which end of a bottle is its top. If the drawing is upside down, set \
                     `order = \"top-first\"` under [pack.fields].";
        let added = "No level has room to pour, so your game must add empty bottles. The drawing has two. The audit \
                     fails until you set `add_empty` under [pack.fields].";
        let questions = [
            (draft.has_assumption(), added),
            (draft.is_open("order"), order),
            (!draft.has("pour"), "Confirm `pour`: ball sort needs \"unit\"."),
        ];
        questions.into_iter().filter(|(is_open, _)| *is_open).map(|(_, question)| question).collect()
    }
}
