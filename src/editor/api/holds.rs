//! Which of some changes to a draft its file has a place for, so that the page offers no other.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Error;
use crate::editor::draft::{Draft, Sent};
use crate::editor::reply::Reply;
use crate::editor::{Workspace, numbers};
use crate::lineage::Lineage;

#[derive(Deserialize)]
struct Request {
    draft: Sent,
    /// For each control, the native forms that using it could lead to.
    changes: Vec<Vec<Map<String, Value>>>,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    let draft = Draft::of(request.draft, workspace)?;
    let (sketch, settings) = (&draft.base.sketch, draft.base.settings());
    let is_held = |native: Map<String, Value>| {
        let mut native = Value::from(native);
        numbers::restore(&mut native, &sketch.native, &Lineage::default());
        reply.is_called_off() || sketch.can_hold(&native, settings)
    };
    // While the draft itself has no place, any change may be a step back to one that has.
    let is_all_open = !sketch.can_hold(&draft.native, settings);
    reply.tell(
        "held",
        request.changes.into_iter().map(|some| is_all_open || some.into_iter().any(is_held)).collect(),
    );
    Ok(())
}
