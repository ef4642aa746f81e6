//! Finds the levels of a game that has no inference of its own, by trying the studio's keys for its fields.

use super::survey::{Key, Place};
use super::{Draft, Inference, Reading, Standing, Trial};
use crate::fields::field::{Field, MOVE_LIMIT};
use crate::sorting::Sorting;

/// For one key as the layout.
const MOST_DRAFTS: usize = 400;

pub struct ByFields;

impl Inference for ByFields {
    fn readings(&self, places: &[Place], fields: &[Field], trial: &dyn Trial) -> Vec<Reading> {
        let (layout, others) = (&fields[0], &fields[1..]);
        let mut readings = Vec::new();
        // A text's separators and spaces may be a part of the layout, and only the game could tell.
        for place in places.iter().filter(|place| !place.draft.is_text()) {
            let drafts = candidates(&place.draft, layout, &place.keys);
            let drafts = drafts.iter().flat_map(|draft| with_others(draft, others, &place.keys));
            readings.extend(trial.best(drafts.collect()));
        }
        readings
    }
}

/// The draft with each key that could be the field. A name settles which, and otherwise the user is asked.
fn candidates(draft: &Draft, field: &Field, keys: &[Key]) -> Vec<Draft> {
    let is_free = |key: &&Key| draft.lines.iter().all(|line| line.key == "levels" || line.value != key.path);
    let fitting = || keys.iter().filter(is_free).filter(|key| key.fits(field.kind));
    match fitting().find(|key| key.is_named_as(field)) {
        Some(named) => vec![draft.mapping(field.name, &named.path)],
        None => fitting()
            .map(|key| draft.changed(|it| it.map(field.name, &key.path).standing = Standing::Likely))
            .collect(),
    }
}

/// Those with the fewest paths come first, so a field only gets one if the game can't read its levels without.
fn with_others(draft: &Draft, fields: &[Field], keys: &[Key]) -> Vec<Draft> {
    let mut drafts = vec![draft.clone()];
    for field in fields.iter().filter(|field| field.is_in_level() && field.name != MOVE_LIMIT.name) {
        let more: Vec<Draft> = drafts.iter().flat_map(|draft| candidates(draft, field, keys)).collect();
        // Where a name has settled it, there is no need to try the levels without it.
        drafts.retain(|_| !more.iter().any(|draft| draft.is_settled(field.name)));
        drafts.extend(more);
        drafts.order_by_key(|draft| draft.lines.len());
        drafts.truncate(MOST_DRAFTS);
    }
    drafts
}
