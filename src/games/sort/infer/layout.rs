//! Finds what makes the levels of a shape valid: their padding, order and capacity.

use serde_json::Value;

use super::empties;
use super::shape::Shape;
use crate::fields::inference::names::bare;
use crate::fields::inference::survey::keys_of;
use crate::fields::inference::{Draft, Key, Reading, Standing, Table, Trial, literal};
use crate::games::sort::bottle::MOST_LAYERS;
use crate::games::sort::color_names::sounds_empty;

const AMOUNTS: &[&str] = &["amount", "count", "volume", "size", "unit", "quantity", "length", "height"];

pub fn best_for(shape: &Shape, trial: &dyn Trial) -> Option<Reading> {
    let keys = trial.keys(&shape.draft);
    let padded =
        with_amounts(with_order(shape.draft.clone()), shape).into_iter().flat_map(|it| paddings(&it, shape));
    let mut drafts: Vec<Draft> = padded.flat_map(|draft| capacities(&draft, shape, &keys)).collect();
    let is_chance =
        |it: &Reading| 2 * it.score.regular < it.score.valid && it.draft.has("capacity_from_slots");
    let mut best = empties::best(&drafts, &keys, trial)?;
    // Cut into letters, with a bottle to fit each word, any text is valid.
    if is_chance(&best)
        && (best.draft.is_text() || best.draft.has("bottle_separator"))
        && !best.draft.has("empty")
    {
        drafts.retain(|draft| !draft.has("capacity_from_slots") || draft.has("empty"));
        best = empties::best(&drafts, &keys, trial)?;
    }
    if is_chance(&best) && best.draft.doubts.is_empty() {
        best.draft
            .doubts
            .push("the colors have unequal numbers of layers, and may fit the bottles only by chance".into());
    }
    Some(best)
}

/// A name such as `colorsTopToBottom` settles the order.
fn with_order(mut draft: Draft) -> Draft {
    let name = bare(&draft.texts("layers").concat());
    let says = |phrases: [&str; 3]| phrases.iter().any(|phrase| name.contains(phrase));
    let says_bottom = says(["bottomtotop", "bottomup", "bottomfirst"]);
    let says_top = says(["toptobottom", "topdown", "topfirst"]);
    let order = if says_top || draft.has("columns") { "top-first" } else { "bottom-first" };
    let line = draft.map("order", order);
    if says_bottom || says_top {
        line.reason = Some("the name of the list says so");
    } else {
        line.standing = Standing::Likely;
    }
    draft
}

/// The draft with each key that may say how many layers a slot stands for, and as it is.
fn with_amounts(draft: Draft, shape: &Shape) -> Vec<Draft> {
    let taken = ["color", "height", "piece_bottle"].map(|key| draft.texts(key)).concat();
    let mut keys = keys_of(&shape.slots);
    keys.retain(|key| key.has_word(AMOUNTS) && key.are_whole() && !taken.contains(&key.path));
    keys.iter().map(|key| draft.mapping("amount", &key.path)).chain([draft.clone()]).collect()
}

/// The draft with each likely marker of an empty slot, in either order. Those that assume least come first.
fn paddings(draft: &Draft, shape: &Shape) -> Vec<Draft> {
    let colors = shape.colors();
    let sounding = colors.keys().filter(|name| sounds_empty(name) && keeps_to_an_end(name, shape));
    let sounding: Vec<Value> = sounding.map(|name| literal(name)).collect();
    let commonest = colors.iter().max_by_key(|&(_, uses)| uses).filter(|(name, _)| may_pad(name, shape));
    let commonest = commonest.map(|(name, _)| literal(name)).filter(|name| !sounding.contains(name));
    let mut drafts = vec![draft.clone()];
    drafts.extend(sounding.iter().map(|marker| draft.mapping("empty", [marker])));
    drafts.extend((sounding.len() > 1).then(|| draft.mapping("empty", &sounding)));
    drafts.extend(commonest.map(|marker| draft.mapping("empty", [marker])));
    let other_way = if draft.has("columns") { "bottom-first" } else { "top-first" };
    let flip = |draft: &Draft| {
        draft.changed(|it| it.map("order", other_way).reason = Some("empty slots are at the top"))
    };
    let has_blanks = shape.contents.iter().flatten().any(String::is_empty);
    let has_gaps = |it: &&Draft| has_blanks || ["empty", "height", "columns"].iter().any(|key| it.has(key));
    drafts.extend(drafts.iter().filter(has_gaps).map(flip).collect::<Vec<_>>());
    drafts
}

/// Padding makes the bottles equally long, and is all that an empty one has.
fn may_pad(color: &str, shape: &Shape) -> bool {
    let is_all_padding = |layers: &Vec<String>| layers.len() > 1 && layers.iter().all(|it| it == color);
    shape.contents.windows(2).all(|two| two[0].len() == two[1].len())
        || shape.contents.iter().any(is_all_padding)
}

/// Whether a color is nearly always at one end of its bottles, as an empty slot must be.
fn keeps_to_an_end(color: &str, shape: &Shape) -> bool {
    let holders = shape.contents.iter().filter(|layers| layers.iter().any(|it| it == color));
    let at_end =
        |is_last| holders.clone().filter(|it| it.is_sorted_by_key(|it| (it == color) == is_last)).count();
    shape.draft.has("height") || 4 * at_end(true).max(at_end(false)) >= 3 * holders.clone().count()
}

/// The draft with each likely source of the capacity. A key that is merely the right number comes late.
fn capacities(draft: &Draft, shape: &Shape, level_keys: &[Key]) -> Vec<Draft> {
    let bottle_keys = keys_of(&shape.bottles);
    let keyed = |is_wanted: &dyn Fn(&Key) -> bool| -> Vec<Draft> {
        let own = bottle_keys.iter().map(|key| ("bottle_capacity", key));
        let all = own.chain(level_keys.iter().map(|key| ("capacity", key)));
        all.filter(|(_, key)| is_wanted(key)).map(|(name, key)| draft.mapping(name, &key.path)).collect()
    };
    let from_slots = |draft: &Draft| draft.mapping("capacity_from_slots", true);
    // A mark such as `-` may be all that an empty bottle has, and then says nothing of its size.
    let mut marked = shape.contents.iter().filter(|it| it.iter().any(|name| sounds_empty(name))).peekable();
    let has_lone_marker = draft.has("empty") && marked.peek().is_some() && marked.all(|it| it.len() == 1);
    let is_padded = (draft.has("empty") && !has_lone_marker) || shape.lacks_a_color;

    // A key that says outright what it is counts even past our limit. Any other source would hide the levels that
    // don't suit it.
    let stated = keyed(&|key| key.has_word(&["capacity"]) && key.all(|it| it.as_whole() > Some(0)));
    if !stated.is_empty() {
        return stated.iter().cloned().chain(stated.iter().filter(|_| is_padded).map(from_slots)).collect();
    }
    let mut drafts = keyed(&is_capacity);
    drafts.extend(is_padded.then(|| from_slots(draft)));
    drafts.push(draft.clone());
    drafts.extend(fixed_capacities(draft, shape));
    drafts.extend(keyed(&|key| are_sizes(key) && !is_capacity(key)));
    // Where bottles start full or empty, the longest in each level gives its capacity.
    drafts.extend((!is_padded && !has_lone_marker).then(|| from_slots(draft)));
    drafts
}

/// One capacity for the whole pack: the longest bottle, or a little more.
pub fn fixed_capacities(draft: &Draft, shape: &Shape) -> impl Iterator<Item = Draft> {
    let longest = shape.longest_bottle();
    (longest..=MOST_LAYERS.min(longest + 1)).map(|size| draft.with(Table::Rules, "capacity", size))
}

fn are_sizes(key: &Key) -> bool {
    key.all(|value| value.as_whole().is_some_and(|size| (1..=MOST_LAYERS as u64).contains(&size)))
}

pub fn is_capacity(key: &Key) -> bool {
    let is_named =
        ["capacity", "height", "depth", "size", "volume"].iter().any(|it| bare(&key.path).ends_with(it));
    (is_named || key.is_called(&["cap", "max layers", "max balls", "slots"])) && are_sizes(key)
}
