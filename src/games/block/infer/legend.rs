//! Drafts what the values in a board's cells mean.

use std::collections::BTreeMap;

use super::layers::is_layer;
use crate::fields::inference::names::has_word;
use crate::fields::inference::{Draft, Standing, literal};
use crate::games::block::mapping::{is_negative, is_void};
use crate::words::quote;

/// Words for cells that can't be played on.
pub const CLOSED: &[&str] = &["disabled", "wall", "blocked", "void", "unplayable"];
/// A cell with such a name is more than a color.
const SPECIAL: &[&str] =
    &["goal", "target", "ice", "frozen", "bomb", "stone", "rock", "crate", "chain", "obstacle", "blocker"];
/// More values than this are colors, and get no legend.
const MOST_MEANINGS: usize = 12;
const GUID_LENGTH: usize = 32;

/// How often each value is used.
pub type Uses = BTreeMap<String, usize>;

/// Says which values of a grid are empty, and takes those out. Returns whether no value is common enough for that.
pub fn take_empty(draft: &mut Draft, uses: &mut Uses) -> bool {
    let voids: usize = uses.iter().filter(|(name, _)| is_void(name)).map(|(_, uses)| uses).sum();
    let sounds_empty =
        |name: &str| ["-1", "-", "_", "none", "empty", "null"].contains(&&*name.to_lowercase());
    let candidates =
        uses.iter().filter(|&(name, &count)| count > voids && (voids == 0 || sounds_empty(name)));
    let Some((marker, count)) = candidates.max_by_key(|&(name, count)| (sounds_empty(name), count)) else {
        uses.retain(|name, _| !is_void(name));
        return false;
    };
    let (marker, is_rare) = (marker.clone(), 3 * count < uses.values().sum());
    draft.map("empty", [literal(&marker)]);
    uses.retain(|name, _| ![&marker, "", "false"].contains(&&**name));
    if !sounds_empty(&marker) {
        draft
            .doubts
            .push(format!("{} is taken for an empty cell only because it is the commonest", quote(&marker)));
    }
    is_rare && !sounds_empty(&marker)
}

/// Leaves the values that may be more than a color for the user to explain.
pub fn ask(draft: &mut Draft, blocks: &Uses) {
    let is_special =
        |name: &str| is_negative(name) || has_word(name, &[SPECIAL, CLOSED].concat()) || is_layer(name);
    // A GUID tells the user nothing, and the assets that cells refer to are nearly always colors.
    let are_few =
        (2..=MOST_MEANINGS).contains(&blocks.len()) && blocks.keys().all(|name| name.len() < GUID_LENGTH);
    if are_few || blocks.keys().any(|name| is_special(name)) {
        let legend = serde_json::Value::from_iter(
            blocks.keys().map(|name| (name, if is_special(name) { "" } else { "block" })),
        );
        draft.map("legend", legend).standing = Standing::Needed("\"block\"");
    }
}
