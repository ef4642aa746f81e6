//! The packs and their levels. The page asks every second, and is told of them only when they have changed.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;
use crate::editor::Workspace;
use crate::editor::library::Library;
use crate::editor::reply::Reply;
use crate::finding::Code;

#[derive(Deserialize)]
struct Request {
    /// Of what the page has.
    stamp: Option<String>,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    workspace.follow_disk()?;
    let libraries = workspace.state().libraries;
    let states = libraries.iter().map(|it| format!("{:?}", (it.stamp, it.pack.pack.lock_source.digest)));
    let stamp = blake3::hash(states.collect::<String>().as_bytes()).to_string();
    if request.stamp.as_ref() == Some(&stamp) {
        reply.tell("packs", Value::Null);
        return Ok(());
    }
    let games: Vec<&str> = workspace.games().all().iter().map(|game| game.name()).collect();
    let packs: Vec<Value> = libraries.iter().map(|library| listing(library)).collect();
    reply.tell("packs", json!({"stamp": stamp, "games": games, "packs": packs}));
    Ok(())
}

fn listing(library: &Library) -> Value {
    let level = |(level, repeat): (usize, usize)| {
        let entry = library.entry(level);
        json!([entry.source.relative, entry.id, repeat, entry.place.chapter, entry.puzzle.is_some()])
    };
    let failures =
        library.pack.pack.failures.iter().filter(|(it, why)| it.is_selected && why.code != Code::EmptyPack);
    let failures: Vec<String> =
        failures.map(|(source, why)| format!("{}:{}: {}", source.shown, why.line, why.message())).collect();
    json!({
        "name": library.pack.name(),
        "games": games_for_new_levels(library),
        "levels": library.listed().map(level).collect::<Vec<_>>(),
        "failures": failures,
    })
}

/// The likeliest first. Only the native form has room for a level of another game.
fn games_for_new_levels(library: &Library) -> Vec<&'static str> {
    let settings = library.settings();
    let last = library.last().map(|last| library.entry(last));
    let mut games = vec![last.map_or(settings.games.games[settings.games.default].name(), |it| it.game.name)];
    if settings.fields.is_none() && !settings.games.are_opaque() && last.is_none_or(|last| last.is_native) {
        let others = settings.games.games.iter().filter(|game| !game.id.is_engine).map(|game| game.name());
        games.extend(others.filter(|&name| name != games[0]).collect::<Vec<_>>());
    }
    games
}
