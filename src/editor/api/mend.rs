//! The choices that `fix` has for a draft.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;
use crate::change::fix::{self, Choice};
use crate::change::trial::Tester;
use crate::editor::draft::{Draft, Sent};
use crate::editor::reply::Reply;
use crate::editor::{Workspace, numbers};
use crate::report::remarks::figures;
use crate::words::{self, capitalized, printable};

#[derive(Deserialize)]
struct Request {
    draft: Sent,
    /// With none, it is only to be made winnable.
    difficulty: Option<f64>,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    let draft = Draft::of(request.draft, workspace)?;
    let outcome = workspace.verdicts.quickly(&draft).outcome;
    // As it would be saved, so that only what its file can hold is proposed.
    let saved = draft.saving(&outcome).and_then(Result::ok).map(|saving| saving.sketch);
    let sketch = &saved.unwrap_or_else(|| draft.base.sketch.detached(draft.native.clone()));
    let tester = Tester { sketch, settings: draft.base.settings(), effort: draft.effort };
    let choices = fix::choices(tester, &outcome, request.difficulty, usual_nearby(&draft), &others(&draft));
    reply.tell("choices", choices.iter().map(offer).collect());
    Ok(())
}

fn offer(choice: &Choice) -> Value {
    json!({
        "edits": capitalized(&printable(&words::list(&choice.edits, "and"))),
        "figures": figures(&choice.trial.outcome),
        "native": numbers::for_page(&choice.trial.native),
    })
}

/// The fingerprints of the pack's other levels.
fn others(draft: &Draft) -> HashSet<blake3::Hash> {
    let Some((library, own)) = draft.base.place() else { return HashSet::new() };
    let others = library.fingerprints().iter().enumerate().filter(|&(level, _)| Some(level) != own);
    others.filter_map(|(_, &fingerprint)| fingerprint).collect()
}

/// What the stated curve asks for there, or else the difficulty of the nearest level before it that has been rated.
fn usual_nearby(draft: &Draft) -> Option<f64> {
    let (library, own) = draft.base.place()?;
    let place = own.or(library.last().map(|last| last + 1))?;
    let stated = library.settings().pacing.curve.as_ref().map(|curve| curve.at(place));
    stated.or_else(|| library.ratings[..place].iter().rev().find_map(|rating| rating.get()?.difficulty))
}
