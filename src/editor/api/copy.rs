//! A draft as text to take elsewhere.

use std::path::Path;

use serde_json::{Map, Value, json};

use crate::Error;
use crate::change::by_hand::is_native_label;
use crate::change::generate::layout;
use crate::config::PackSettings;
use crate::editor::Workspace;
use crate::editor::draft::{Draft, Home};
use crate::editor::reply::{Reply, wording};
use crate::pack::Sketch;
use crate::puzzle::Puzzle;

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let draft = Draft::of(super::parse(request)?, workspace)?;
    let outcome = workspace.verdicts.quickly(&draft).outcome;
    let saving = draft.saving(&outcome);
    let own =
        saving.as_ref().and_then(|saving| saving.as_ref().ok()).map(|saving| match &saving.sketch.own {
            _ if matches!(draft.base.home, Home::Pasted(_)) => saving.revision.content().to_owned(),
            Value::Object(fields) => layout(fields),
            other => format!("{other}\n"),
        });
    let (native, is_same) = standing_alone(&draft, &PackSettings::plain(Path::new(""), workspace.games())?);

    let mut fields = Map::from_iter([("game".into(), draft.entry.game.name.into())]);
    fields.extend(native);
    fields.extend(draft.tag.clone().map(|tag| ("difficulty".into(), tag.into())));
    fields.extend(draft.carried.clone().into_iter().filter(|(key, _)| is_native_label(key)));
    if !draft.steps.is_null() && outcome.witness_problem.is_none() {
        fields.insert("witness".into(), draft.steps.clone());
    }
    let refusal = saving.and_then(Result::err).as_ref().map(wording);
    reply.tell(
        "copy",
        json!({"own": own, "refusal": refusal, "native": layout(&fields), "lacksRules": !is_same}),
    );
    Ok(())
}

/// The native form with the pack's rules that a level can state, and whether it is then the same level with no config.
fn standing_alone(draft: &Draft, plain: &PackSettings) -> (Map<String, Value>, bool) {
    let mut native = draft.native.as_object().cloned().unwrap_or_default();
    let Some(puzzle) = draft.entry.puzzle.as_deref() else { return (native, true) };
    let game = &draft.base.sketch.game;
    for field in game.fields.iter().filter(|field| field.is_in_level()) {
        let of_pack = game.rules.value(field);
        if of_pack != field.default_value() {
            native.entry(field.name).or_insert(of_pack);
        }
    }
    native.retain(|_, value| !value.is_null());
    let sketch = plain.games.find(game.name()).ok().map(|index| Sketch::fresh(plain, index));
    let alone = sketch.and_then(|sketch| sketch.read(&native.clone().into(), plain));
    let meaning = |puzzle: &dyn Puzzle| (puzzle.fingerprint(), puzzle.export());
    let is_same = alone.as_deref().map(meaning) == Some(meaning(puzzle));
    (native, is_same)
}
