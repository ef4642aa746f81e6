//! Guesses what makes the levels valid: their shape, padding, order and capacity.

use super::empties::Counts;
use super::shapes::Shape;
use crate::doc::Node;
use crate::fields::inference::names::{bare, has_word};
use crate::fields::inference::survey::{Keys, keys_of};
use crate::fields::inference::{Draft, Reading, Score, Table, Trial, toml_name};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;
use crate::words::quoted;

const AMOUNTS: &[&str] = &["amount", "count", "volume", "size", "unit", "quantity", "length", "height"];

pub fn best_for(shape: &Shape, pack: &Draft, trial: &dyn Trial) -> Option<Reading> {
    let draft = with_order(shape.draft(pack));
    let keys = trial.keys(&draft);
    let padded = with_amounts(draft, shape).into_iter().flat_map(|draft| paddings(&draft, shape));
    let mut drafts: Vec<Draft> = padded.flat_map(|draft| capacities(&draft, shape, &keys)).collect();

    let counts = Counts::among(&keys, drafts.first()?);
    let is_chance =
        |score: Score, draft: &Draft| 2 * score.regular < score.valid && draft.has("capacity_from_slots");
    let (mut score, mut draft) = counts.best(drafts.clone(), trial)?;
    // Cut into letters, with a bottle to fit each word, any text is valid.
    if is_chance(score, &draft) && draft.has_table(Table::Text) && !draft.has("empty") {
        drafts.retain(|draft| !draft.has("capacity_from_slots") || draft.has("empty"));
        (score, draft) = counts.best(drafts, trial)?;
    }
    let by_chance = is_chance(score, &draft)
        .then_some("the colors have unequal numbers of layers, which may fit the bottles by chance");
    let doubts = shape.doubt.or(by_chance).map(String::from).into_iter().collect();
    Some(Reading { score, signs: shape.signs, draft, doubts })
}

/// A name such as `colorsTopToBottom` settles the order.
fn with_order(draft: Draft) -> Draft {
    let name = draft.paths("layers").first().map(|path| bare(path)).unwrap_or_default();
    let says = |phrases: [&str; 3]| phrases.iter().any(|phrase| name.contains(phrase));
    let as_named =
        |order| draft.clone().with(Table::Fields, "order", quoted(order), "the name of the list says so");
    if says(["bottomtotop", "bottomup", "bottomfirst"]) {
        as_named("bottom-first")
    } else if says(["toptobottom", "topdown", "topfirst"]) {
        as_named("top-first")
    } else {
        let usual = if draft.has("columns") { "top-first" } else { "bottom-first" };
        draft.supposing(Table::Fields, "order", quoted(usual))
    }
}

/// The draft as it is, and with each key that may say how many layers a slot stands for.
fn with_amounts(draft: Draft, shape: &Shape) -> Vec<Draft> {
    let mut keys = keys_of(&shape.slots);
    keys.retain(|(path, values)| {
        has_word(path, AMOUNTS)
            && !draft.reads(&["color", "height", "piece_bottle"], path)
            && values.iter().all(|value| value.as_whole().is_some())
    });
    let counted =
        keys.iter().map(|(path, _)| draft.clone().with_path("amount", path, "in a slot: its layers"));
    counted.chain([draft.clone()]).collect()
}

/// The draft with each likely marker of an empty slot, in either order. Those that assume least come first.
fn paddings(draft: &Draft, shape: &Shape) -> Vec<Draft> {
    let sounding: Vec<String> = shape
        .colors
        .keys()
        .filter(|name| sounds_empty(name) && shape.keeps_to_an_end(name))
        .map(|name| toml_name(name))
        .collect();
    let commonest = shape.colors.iter().max_by_key(|&(_, uses)| uses);
    let commonest = commonest.filter(|(name, _)| shape.may_pad(name)).map(|(name, _)| toml_name(name));
    let together = (sounding.len() > 1).then(|| sounding.join(", "));
    let commonest = commonest.filter(|name| !sounding.contains(name));
    let markers: Vec<String> = sounding.into_iter().chain(together).chain(commonest).collect();

    let marked = markers
        .iter()
        .map(|it| draft.clone().with(Table::Fields, "empty", format!("[{it}]"), "marks an empty slot"));
    let mut drafts: Vec<Draft> = [draft.clone()].into_iter().chain(marked).collect();
    let (order, comment) = match draft.has("columns") {
        true => ("bottom-first", "the empty slots come last"),
        false => ("top-first", "the empty slots come first"),
    };
    let flip = |draft: &Draft| draft.clone().with(Table::Fields, "order", quoted(order), comment);
    let has_gaps = |draft: &&Draft| {
        ["empty", "height", "columns"].iter().any(|key| draft.has(key)) || shape.has_slot_without_color
    };
    drafts.extend(drafts.iter().filter(has_gaps).map(flip).collect::<Vec<_>>());
    drafts
}

/// The draft with each likely source of the capacity. A key that is merely the right number comes late.
fn capacities(draft: &Draft, shape: &Shape, level_keys: &Keys) -> Vec<Draft> {
    // A key that says outright what it is counts even if a level is past our limit.
    let is_stated = |path: &str| has_word(path, &["capacity"]);
    let keyed = |key: &'static str, keys: &Keys| {
        let sizes = keys.iter().filter(|(path, values)| {
            values.iter().all(is_size) || (is_stated(path) && values.iter().all(|it| it.as_whole() > Some(0)))
        });
        sizes.map(|(path, _)| (path.clone(), draft.clone().with_path(key, path, ""))).collect::<Vec<_>>()
    };
    let (named, unnamed): (Vec<_>, Vec<_>) = keyed("bottle_capacity", &keys_of(&shape.bottles))
        .into_iter()
        .chain(keyed("capacity", level_keys))
        .partition(|(path, _)| is_capacity(path) || is_stated(path));
    let with_slots = |draft: &Draft| {
        let comment = "a bottle holds as many layers as it lists slots";
        draft.clone().with(Table::Fields, "capacity_from_slots", true, comment)
    };
    let from_slots = with_slots(draft);
    let has_lone_marker = draft.has("empty") && shape.has_lone_marker();
    let is_padded = (draft.has("empty") && !has_lone_marker) || shape.has_slot_without_color;

    // Any other source would hide the levels that don't suit their stated capacity.
    let stated = named.iter().filter(|(path, _)| is_stated(path)).map(|(_, draft)| draft);
    if stated.clone().next().is_some() {
        return stated.clone().cloned().chain(stated.filter(|_| is_padded).map(with_slots)).collect();
    }
    let mut drafts: Vec<Draft> = named.into_iter().map(|(_, draft)| draft).collect();
    drafts.extend(is_padded.then(|| from_slots.clone()));
    drafts.push(draft.clone());
    drafts.extend(fixed_capacities(draft, shape));
    drafts.extend(unnamed.into_iter().map(|(_, draft)| draft));
    // Where bottles start full or empty, the longest in each level gives its capacity.
    drafts.extend((!is_padded && !has_lone_marker).then_some(from_slots));
    drafts
}

pub fn is_size(node: &Node) -> bool {
    node.as_whole().is_some_and(|size| (1..=MOST_LAYERS as u64).contains(&size))
}

/// One capacity for the whole pack: the longest bottle, or a little more.
pub fn fixed_capacities(draft: &Draft, shape: &Shape) -> impl Iterator<Item = Draft> {
    let longest = shape.longest_bottle;
    (longest..=MOST_LAYERS.min(longest + 1))
        .map(|size| draft.clone().with(Table::Rules, "capacity", size, "layers in a full bottle"))
}

pub fn is_capacity(path: &str) -> bool {
    let bare = bare(path);
    ["capacity", "height", "depth", "size", "volume"].iter().any(|word| bare.ends_with(word))
        || ["cap", "maxlayers", "maxballs", "slots"].contains(&&*bare)
}
