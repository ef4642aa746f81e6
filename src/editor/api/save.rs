//! Writes a draft, or says what writing it would do.

use serde::Deserialize;
use serde_json::{Value, json};

use super::open::opened;
use crate::audit::Outcome;
use crate::audit::stars;
use crate::change::by_hand::Saving;
use crate::editor::Workspace;
use crate::editor::draft::{Base, Draft, Home, Origin, Sent};
use crate::editor::reply::{Reply, wording};
use crate::journal::Turn;
use crate::words::capitalized;
use crate::{Error, Verdict};

#[derive(Deserialize)]
struct Request {
    draft: Sent,
    /// Of the level as the page last saw it on disk.
    #[serde(default)]
    stamp: String,
    /// The cautions that the user has agreed to.
    #[serde(default)]
    accepted: Vec<String>,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    let no_pack = || Error::usage("the level is in no pack. Copy it out, or add it to one.");
    let (Origin::Stored { pack, .. } | Origin::New { pack: Some(pack), .. }) = &request.draft.origin else {
        return Err(no_pack());
    };
    let pack = pack.clone();
    // A change that was cut short can be undone only while the turn is free.
    workspace.follow_disk()?;
    let _turn = Turn::wait_for([workspace.state().library(&pack)?.settings()])?;
    workspace.read_again(&pack)?;
    let draft = Draft::of(request.draft, workspace)?;
    if matches!(draft.base.home, Home::Stored(..)) && request.stamp != draft.base.stamp() {
        return Err(Error::usage(
            "the level has changed on disk since you opened it, so nothing was written.",
        ));
    }
    let outcome = workspace.verdicts.quickly(&draft).outcome;
    let saving = in_its_pack(&draft, &outcome, workspace)?.ok_or_else(no_pack)?;
    let cautions = cautions(&draft, &outcome, &saving);
    if reply.is_called_off() || !cautions.iter().all(|caution| request.accepted.contains(caution)) {
        reply.tell("unsaved", cautions.into());
        return Ok(());
    }
    saving.write()?;

    workspace.read_again(&pack)?;
    let (file, id) = (saving.entry.source.relative.clone(), saving.entry.id.clone());
    let library = workspace.state().library(&pack)?;
    let is_it = |&(level, _): &(usize, usize)| {
        library.entry(level).source.relative == file && library.entry(level).ordinal == saving.entry.ordinal
    };
    let repeat = library.listed().find(is_it).map_or(0, |(_, repeat)| repeat);
    let origin = Origin::Stored { pack, file, id, repeat };
    // A new file may lie outside the part of the pack that the editor was started on.
    let opened = Base::of(origin.clone(), workspace).ok().as_ref().map(opened);
    reply.tell("saved", json!({"origin": origin, "changes": changes(&saving), "opened": opened}));
    Ok(())
}

/// `None` for a level that is in no pack.
fn in_its_pack<'d>(
    draft: &'d Draft,
    outcome: &Outcome,
    workspace: &Workspace,
) -> Result<Option<Saving<'d>>, Error> {
    let Some((library, _)) = draft.base.place() else { return Ok(None) };
    workspace.expect_no_doubt(library)?;
    let saving = draft.saving(outcome).transpose()?;
    saving.iter().try_for_each(Saving::expect_writable)?;
    Ok(saving)
}

/// `null` for a level that is in no pack.
pub fn preview(draft: &Draft, outcome: &Outcome, workspace: &Workspace) -> Value {
    match in_its_pack(draft, outcome, workspace) {
        Ok(Some(saving)) => json!({"file": saving.entry.source.shown, "changes": changes(&saving)}),
        Ok(None) => Value::Null,
        Err(refusal) => {
            let lacks_place = !draft.base.sketch.can_hold(&draft.native, draft.base.settings());
            json!({"refusal": wording(&refusal), "lacksPlace": lacks_place})
        }
    }
}

fn changes(saving: &Saving) -> Vec<String> {
    saving.changes.iter().map(|change| format!("{}.", capitalized(change))).collect()
}

fn cautions(draft: &Draft, outcome: &Outcome, saving: &Saving) -> Vec<String> {
    let mut cautions = Vec::new();
    if let Home::Stored(library, level) = &draft.base.home
        && saving.entry.hash != library.entry(*level).hash
        && !saving.entry.is_draft
    {
        let bump = "The audit fails until you run `levelaudit seal --bump`.";
        if draft.base.is_released() {
            cautions.push(format!("This level is released, and players may have won it as it was. {bump}"));
        } else if saving.entry.stated_hash.is_some() {
            cautions.push(format!("The level's stored hash will no longer fit. {bump}"));
        }
    }
    let is_meant = outcome.complaints(&draft.entry).iter().all(|problem| problem.is_intended);
    cautions.extend(match outcome.verdict {
        Verdict::Solvable => None,
        Verdict::NeedsHelpers if is_meant => None,
        Verdict::Invalid => Some("The level is invalid.".into()),
        Verdict::Unknown => Some("No win has been found yet.".into()),
        Verdict::NeedsHelpers | Verdict::Unsolvable => Some("The level can't be won as it stands.".into()),
    });
    if stars::problems(&saving.entry, outcome).next().is_some() {
        cautions.push(
            "One of its stars can't be earned, or can't be missed. `levelaudit fix` mends that.".into(),
        );
    }
    if outcome.luck_bound(1, draft.base.settings().pacing.lost_deals).is_some() {
        cautions.push("Its random pieces too often make it impossible to win.".into());
    }
    cautions.extend(saving.cautions.iter().cloned());
    cautions
}
