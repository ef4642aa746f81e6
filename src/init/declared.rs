//! What `init` can work out from a game's declared fields alone.

use super::trial::Files;
use crate::doc::Node;
use crate::fields::inference::{Draft, Table, Trial, survey, toml_table};
use crate::fields::{Field, Scope};
use crate::puzzle::AnyGame;
use crate::words::quoted;

/// In a mapped pack, even the mechanics that have our names and our form need a path.
pub fn with_mechanics(mut draft: Draft, game: &AnyGame, trial: &Files) -> Draft {
    let inference = game.shapes.inference();
    if let Some(inference) = inference {
        draft = inference.with_mechanics(draft, trial);
    }
    if !draft.is_mapped() {
        return draft;
    }
    let (levels, files) = (trial.levels(&draft), trial.roots());
    let parts = inference
        .and_then(|it| it.parts(&draft, &levels).into_iter().next())
        .map(|part| part.nodes)
        .unwrap_or_default();
    for field in game.fields.iter().filter(|field| field.is_mechanic) {
        let is_in = |holders: &[Node]| {
            holders.iter().filter_map(|it| it.get(field.name)).any(|it| field.kind.fits(it))
        };
        let path = format!("${}", survey::step(field.name));
        let setting = match field.scope {
            _ if draft.has(field.name) => continue,
            Scope::Part if is_in(&parts) => quoted(&path),
            Scope::Cell if is_in(&levels) => as_list_of_cells(field, &path),
            Scope::Level | Scope::Rule if is_in(&levels) => quoted(&path),
            Scope::Rule if is_in(&files) => quoted(&path.replace('$', "^")),
            _ => continue,
        };
        let with_it = draft.clone().with(Table::Fields, field.name, setting, "");
        if trial.score(&with_it).valid >= trial.score(&draft).valid {
            draft = with_it;
        }
    }
    draft
}

fn as_list_of_cells(field: &Field, path: &str) -> String {
    let value = field.on_cell().map(|member| ("value", format!("$.{}", member.name)));
    let paths = [("path", format!("{path}[*]")), ("row", "$.row".into()), ("col", "$.col".into())];
    toml_table(paths.into_iter().chain(value).map(|(key, path)| (key, quoted(&path))))
}
