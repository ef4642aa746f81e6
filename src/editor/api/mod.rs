//! What the page can ask for. Each call is a module, and `api.js` has the types of what they tell.

mod check;
mod copy;
mod curve;
mod holds;
mod mend;
mod open;
mod packs;
mod play;
mod save;
mod unsaved;

use serde::de::DeserializeOwned;

use super::Workspace;
use super::reply::Reply;
use crate::Error;

pub type Call = fn(&Workspace, &[u8], &Reply) -> Result<(), Error>;

pub fn named(name: &str) -> Option<Call> {
    Some(match name {
        "packs" => packs::call,
        "open" => open::call,
        "check" => check::call,
        "holds" => holds::call,
        "unsaved" => unsaved::call,
        "play" => play::call,
        "mend" => mend::call,
        "copy" => copy::call,
        "save" => save::call,
        _ => return None,
    })
}

fn parse<T: DeserializeOwned>(request: &[u8]) -> Result<T, Error> {
    serde_json::from_slice(request)
        .map_err(|error| Error::usage(format!("the request can't be read: {error}.")))
}
