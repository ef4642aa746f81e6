//! Guesses what makes the levels valid: their shape, padding, order and capacity.

use std::collections::BTreeMap;

use super::super::layout::sounds_empty;
use super::super::level::MOST_LAYERS;
use super::shapes::Shape;
use crate::doc::Node;
use crate::game::inference::names::bare;
use crate::game::inference::survey::keys_of;
use crate::game::inference::{Draft, Score, Table, Trial};
use crate::words::quoted;

pub fn best_for(shape: &Shape, pack: &Draft, trial: &dyn Trial) -> Option<(Score, Draft)> {
    let mut draft = pack.clone();
    if !shape.levels.is_empty() {
        draft = draft.with_path("levels", &format!("${}", shape.levels), "each match is a level");
    } else if shape.bottles == "$[*]" || shape.bottles.starts_with("$.levels[") {
        draft = draft.with_path("levels", "$", "each file is one level");
    }
    draft = draft.with_path("bottles", &shape.bottles, "in a level, each match is a bottle");
    for (key, path, comment) in
        [("layers", &shape.layers, "in a bottle, each match is a slot"), ("color", &shape.color, "in a slot")]
    {
        draft = path.iter().fold(draft, |draft, path| draft.with_path(key, path, comment));
    }
    let draft = draft.with(Table::Fields, "order", "\"bottom-first\"", "CHECK: or \"top-first\"");

    let levels: Vec<Node> = trial.sample_levels(&draft);
    let padded = paddings(&draft, shape);
    trial.best(padded.iter().flat_map(|draft| capacities(draft, shape, &levels)).collect())
}

/// The draft with each likely marker of an empty slot, in either order. Those that assume least come first.
fn paddings(draft: &Draft, shape: &Shape) -> Vec<Draft> {
    let mut uses = BTreeMap::<_, usize>::new();
    shape
        .color_nodes
        .iter()
        .filter_map(|node| node.as_name())
        .for_each(|name| *uses.entry(name).or_default() += 1);
    let toml = |name: &str| {
        name.parse::<i64>()
            .ok()
            .filter(|it| it.to_string() == name)
            .map_or_else(|| quoted(name), |it| it.to_string())
    };
    let sounding: Vec<String> =
        uses.keys().filter(|name| sounds_empty(name)).map(|name| toml(name)).collect();
    let commonest = uses.iter().max_by_key(|&(_, uses)| uses).map(|(name, _)| toml(name));
    let together = (sounding.len() > 1).then(|| sounding.join(", "));
    let commonest = commonest.filter(|name| !sounding.contains(name));
    let markers: Vec<String> = sounding.into_iter().chain(together).chain(commonest).collect();

    let marked = markers
        .iter()
        .map(|it| draft.clone().with(Table::Fields, "empty", format!("[{it}]"), "marks an empty slot"));
    let bottom_first: Vec<Draft> = [draft.clone()].into_iter().chain(marked).collect();
    let flip = |draft: &Draft| {
        draft.clone().with(Table::Fields, "order", "\"top-first\"", "CHECK: the empty slots come first")
    };
    bottom_first.iter().cloned().chain(bottom_first.iter().map(flip)).collect()
}

/// The draft with each likely source of the capacity. A key that is merely the right number comes late.
fn capacities(draft: &Draft, shape: &Shape, levels: &[Node]) -> Vec<Draft> {
    let is_size = |node: &Node| node.as_whole().is_some_and(|size| (1..=MOST_LAYERS as u64).contains(&size));
    let keyed = |key: &'static str, nodes: &[Node]| {
        let sizes = keys_of(nodes).into_iter().filter(|(_, values)| values.iter().all(is_size));
        sizes
            .map(move |(path, _)| (is_capacity(&path), draft.clone().with_path(key, &path, "")))
            .collect::<Vec<_>>()
    };
    let (named, unnamed): (Vec<_>, Vec<_>) = keyed("bottle_capacity", &shape.bottle_nodes)
        .into_iter()
        .chain(keyed("capacity", levels))
        .partition(|(is_named, _)| *is_named);
    let from_slots = draft.clone().with(
        Table::Fields,
        "capacity_from_slots",
        true,
        "a bottle holds as many layers as it lists slots",
    );
    let is_padded = draft.has("empty") || shape.color_nodes.len() < shape.slot_nodes.len();

    let mut drafts: Vec<Draft> = named.into_iter().map(|(_, draft)| draft).collect();
    drafts.extend(is_padded.then(|| from_slots.clone()));
    drafts.push(draft.clone());
    drafts.extend(fixed_capacities(draft, shape));
    drafts.extend(unnamed.into_iter().map(|(_, draft)| draft));
    // Where bottles start full or empty, the longest in each level gives its capacity.
    drafts.extend((!is_padded).then_some(from_slots));
    drafts
}

/// One capacity for the whole pack: the longest bottle, or a little more.
pub fn fixed_capacities(draft: &Draft, shape: &Shape) -> impl Iterator<Item = Draft> {
    let longest = shape.longest_bottle;
    (longest..=MOST_LAYERS.min(longest + 1))
        .map(|size| draft.clone().with(Table::Rules, "capacity", size, "layers in a full bottle"))
}

fn is_capacity(path: &str) -> bool {
    let bare = bare(path);
    ["capacity", "height", "depth", "size", "volume"].iter().any(|word| bare.ends_with(word))
        || ["cap", "maxlayers", "maxballs"].contains(&&*bare)
}
