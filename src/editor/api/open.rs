//! A level in the native form, with what its builder needs to know of its pack.

use serde_json::{Value, json};

use crate::Error;
use crate::change::by_hand::{carried_by, proposed_id};
use crate::editor::draft::{Base, Home};
use crate::editor::reply::Reply;
use crate::editor::{Workspace, numbers};
use crate::pack::natural;
use crate::picture::stage::Stage;
use crate::sorting::Sorting;

/// The levels whose colors and items are offered: so many, spread over the pack.
const SAMPLED_LEVELS: usize = 100;

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    workspace.follow_disk()?;
    reply.tell("opened", opened(&Base::of(super::parse(request)?, workspace)?));
    Ok(())
}

pub fn opened(base: &Base) -> Value {
    let (sketch, entry) = (&base.sketch, base.entry());
    let id = match &base.home {
        Home::New(library) => proposed_id(&library.pack, library.last()),
        _ => entry.map(|entry| entry.id.clone()).unwrap_or_default(),
    };
    let game = &sketch.game;
    let of_level = game.fields.iter().filter(|field| field.is_in_level());
    let usual = Value::from_iter(of_level.map(|field| (field.name, game.rules.value(field))));
    let stages = stages(base);
    json!({
        "game": game.name(),
        "builder": game.builder.first().map(|script| script.path),
        "native": numbers::for_page(&sketch.native),
        "steps": entry.map(|_| &sketch.steps),
        "tag": entry.and_then(|entry| entry.tag).map(|tag| tag.name()),
        "id": id,
        "carried": entry.map(|entry| Value::from(carried_by(sketch, entry)).to_string()),
        "mapped": sketch.mapped_keys(base.settings()),
        "stamp": base.stamp(),
        "file": base.place().and(entry).map(|entry| &entry.source.shown),
        "count": if let Home::Pasted(pasted) = &base.home { pasted.count } else { 1 },
        "isNative": sketch.is_native,
        "isReleased": base.is_released(),
        "fields": *game.fields,
        "usual": numbers::for_page(&usual),
        "tiles": Vec::from_iter(game.tiles.iter().map(|(tile, _)| tile)),
        "colors": names(&stages, |stage| &stage.colors),
        "items": names(&stages, |stage| &stage.items),
    })
}

fn stages(base: &Base) -> Vec<Stage> {
    let levels = base.place().map_or(&[][..], |(library, _)| &library.pack.levels);
    let sampled =
        levels.iter().step_by(levels.len().div_ceil(SAMPLED_LEVELS).max(1)).map(|level| &level.entry);
    let of_game = sampled.filter(|entry| entry.game == base.sketch.game.id && !entry.game.is_engine);
    of_game.filter_map(|entry| Some(entry.puzzle.as_ref()?.stage(0))).collect()
}

fn names(stages: &[Stage], of: fn(&Stage) -> &Vec<String>) -> Vec<&String> {
    let mut names: Vec<&String> = stages.iter().flat_map(of).collect();
    names.order_by(|a, b| natural(a, b));
    names.dedup();
    names
}
