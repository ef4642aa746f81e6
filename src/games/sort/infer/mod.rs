//! How `init` finds sort levels in a studio's own shape.

mod empties;
mod flat;
mod layout;
mod questions;
mod regularity;
mod shape;
mod shapes;
mod text;

use std::cmp::Reverse;

use serde_json::json;

use crate::doc::Node;
use crate::fields::inference::names::has_word;
use crate::fields::inference::survey::{keys_of, mapped, select};
use crate::fields::inference::{
    Choice, Draft, Holder, Inference, Place, Reading, Table, Topic, Trial, Vocabulary,
};
use crate::fields::{Field, Type};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::picture::stage::{Cell, Stage};
use shape::{BOTTLES, Shape};

const MOST_SHAPES: usize = 16;
const LAYERS: Type = Type::Whole(0, MOST_LAYERS as u32);

/// Studios have four ways to say which layers are hidden: in a level, in a bottle and in a slot.
const OF_A_LEVEL: &[Field] = &[Field::new("all_hidden", Type::Flag, "All but the top layers are hidden.")
    .also_called(&["hidden mode", "hide colors", "hidden colors", "mystery", "mystery mode"])];
const OF_A_BOTTLE: &[Field] = &[
    Field::new("hidden_count", LAYERS, "So many layers are hidden, from the bottom.").also_called(&[
        "hide count",
        "mystery count",
        "hidden layers",
        "hidden layer count",
    ]),
    Field::new(
        "hidden_indexes",
        Type::List(&LAYERS, MOST_LAYERS),
        "The layers at these places are hidden, counting from 0.",
    )
    .also_called(&["hidden", "hide", "mystery"]),
];
const OF_A_SLOT: &[Field] =
    &[Field::new("hidden", Type::Flag, "The layer's color is hidden.").also_called(&["hide", "mystery"])];

/// Every shape that the files could have, those with the most colors in them first.
fn shapes<'a>(places: &[Place<'a>]) -> Vec<Shape<'a>> {
    let at = |place: &Place<'a>| if place.draft.is_text() { text::shapes(place) } else { shapes::at(place) };
    let mut shapes: Vec<Shape> = places.iter().flat_map(at).collect();
    shapes.sort_by_cached_key(|shape| {
        Reverse((shape.draft.doubts.is_empty(), shape.colors().values().sum::<usize>()))
    });
    shapes.truncate(MOST_SHAPES);
    shapes
}

/// Much other data is valid as bottles by chance. Levels of this game are regular, or their names say what they are.
fn is_credible(Reading { score, draft }: &Reading) -> bool {
    let mut paths = ["bottles", "piece_bottle"].into_iter().flat_map(|key| draft.texts(key));
    score.valid == 0
        || 2 * score.regular >= score.valid + score.invalid.0
        || paths.any(|it| has_word(&it, BOTTLES))
}

pub struct SortInference;

impl Inference for SortInference {
    /// A stated capacity is read even where every level has the usual one, since the next may not.
    fn plain_drafts(&self, pack: &Draft, places: &[Place]) -> Vec<Draft> {
        let Some(shape) = shapes(places).into_iter().next() else { return vec![pack.clone()] };
        let place = places.iter().find(|place| place.draft.texts("levels") == shape.draft.texts("levels"));
        let keys = place.map_or(&[][..], |place| &place.keys);
        let has_our_names = keys.iter().any(|key| ["bottles", "capacity"].contains(&key.name()));
        let stated = keys.iter().filter(|key| !has_our_names && layout::is_capacity(key));
        let stated = stated.map(|key| pack.mapping("capacity", &key.path));
        stated.chain([pack.clone()]).chain(layout::fixed_capacities(pack, &shape)).collect()
    }

    fn readings(&self, places: &[Place], _: &[Field], trial: &dyn Trial) -> Vec<Reading> {
        let readings = shapes(places).into_iter().filter_map(|shape| layout::best_for(&shape, trial));
        readings.filter(|reading| trial.is_game_given() || is_credible(reading)).collect()
    }

    fn regularity(&self, stage: &Stage, cells: &[Cell]) -> usize {
        regularity::of(stage, cells)
    }

    fn level_fields(&self) -> &'static [Field] {
        OF_A_LEVEL
    }

    fn parts<'a>(&self, draft: &Draft, levels: &[Node<'a>]) -> Vec<Holder<'a>> {
        let bottles = mapped(levels, draft, "bottles");
        let layers = draft.texts("layers").pop().unwrap_or_else(|| "$[*]".into());
        let in_slots = keys_of(&[mapped(levels, draft, "pieces"), select(&bottles, &layers)].concat());
        // A flag on each of a bottle's slots may be about the whole bottle.
        let flags = in_slots.iter().filter(|key| key.fits(Type::Flag)).map(|key| key.clone().after(&layers));
        let in_bottles = keys_of(&bottles).into_iter().chain(flags).collect();
        vec![
            Holder { name: "a bottle", keys: in_bottles, fields: OF_A_BOTTLE },
            Holder { name: "a slot", keys: in_slots, fields: OF_A_SLOT },
        ]
    }

    fn step_drafts(&self, draft: &Draft, steps: &[Node]) -> Vec<Draft> {
        let mut ends: Vec<String> = keys_of(steps).into_iter().map(|key| key.path).take(4).collect();
        if steps.iter().any(|step| step.elements().count() > 2) {
            ends.extend(["$[0]".into(), "$[1]".into()]);
        }
        let mut drafts = vec![draft.clone()];
        for from in &ends {
            let others = ends.iter().filter(|&to| to != from);
            drafts.extend(others.map(|to| draft.mapping("move_from", from).mapping("move_to", to)));
        }
        if !draft.has("piece_bottle") {
            drafts = drafts.into_iter().flat_map(|it| [it.clone(), it.mapping("first_bottle", 1)]).collect();
        }
        drafts
    }

    fn choices(&self, draft: &Draft) -> Vec<Choice> {
        let words = |words: &[(&str, &str)]| words.iter().map(|(word, _)| json!(word)).collect();
        let mut choices = vec![(Table::Rules, "pour", words(questions::POURS))];
        if !draft.is_settled("order") {
            choices.push((Table::Fields, "order", words(questions::ORDERS)));
        }
        if draft.supposed("add_empty").is_some() {
            choices.push((Table::Fields, "add_empty", empties::LIKELIEST.map(|it| json!(it)).into()));
        }
        choices
    }

    /// Where a bottle stands is no part of the rules.
    fn vocabulary(&self) -> Vocabulary {
        let looks = &["x", "y", "z", "po", "position", "spot", "location", "offset", "spacing", "scale"];
        Vocabulary { parts: BOTTLES, looks }
    }

    fn topics(&self) -> &'static [Topic] {
        questions::TOPICS
    }
}
