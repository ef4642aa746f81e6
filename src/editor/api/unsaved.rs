//! Keeps a draft, forgets others, and lists all that are kept.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::Error;
use crate::editor::Workspace;
use crate::editor::reply::Reply;
use crate::editor::unsaved::{Unsaved, home_of};
use crate::sorting::sorted_set;

#[derive(Deserialize)]
struct Request {
    /// Each is a `Draft` of `drafts.js`.
    #[serde(default)]
    keep: Vec<Value>,
    /// By their names.
    #[serde(default)]
    forget: Vec<String>,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    let state = workspace.state();
    // A level that is in no pack is kept by the folder that the editor was started in.
    let loose = home_of(Path::new("."));
    let homes = sorted_set(
        state.libraries.iter().map(|library| home_of(&library.settings().path)).chain([loose.clone()]),
    );

    for draft in &request.keep {
        let library = draft["origin"]["pack"].as_str().and_then(|pack| state.library(pack).ok());
        let home = library.map_or(loose.clone(), |library| home_of(&library.settings().path));
        Unsaved::of(&home)?.put(draft["name"].as_str().unwrap_or_default(), draft)?;
    }
    let mut drafts = Vec::new();
    for unsaved in homes.iter().filter_map(|home| Unsaved::of(home).ok()) {
        request.forget.iter().try_for_each(|name| unsaved.remove(name))?;
        drafts.extend(unsaved.all());
    }
    reply.tell("drafts", drafts.into());
    Ok(())
}
