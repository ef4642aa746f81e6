//! Finds the kinds of file in a folder that could hold its levels, and what each needs to be parsed.

use std::path::PathBuf;
use std::sync::Arc;

use super::folder::{ByExtension, Texts};
use super::{Project, separators};
use crate::Error;
use crate::doc::format::{Name, Setting, is_script};
use crate::fields::inference::{Draft, Table};
use crate::pack::Source;

/// Extensions that games give to data in any format.
const PLAIN_DATA: [&str; 7] = ["bytes", "dat", "data", "lvl", "lev", "level", "map"];

/// Some files, and each draft that might parse them.
pub struct Candidate {
    pub texts: Texts,
    pub drafts: Vec<Draft>,
}

/// JSON comes first.
pub fn candidates(pack: &Draft, files: &ByExtension, is_one_file: bool, project: &Project) -> Vec<Candidate> {
    let mut by_format: Vec<Vec<Arc<Source>>> = Name::all().map(|_| Vec::new()).collect();
    let mut others = Vec::new();
    for (extension, sources) in files {
        let including = |draft: Draft| match is_one_file {
            true => draft,
            false => draft.with(Table::Pack, "include", [format!("*.{extension}")]),
        };
        let example = PathBuf::from(format!("a.{extension}"));
        match Name::of(&example) {
            _ if is_script(&example) => {
                others.push(Candidate { texts: Texts::open(sources), drafts: vec![including(pack.clone())] })
            }
            Some(name) if name != Name::Text => by_format[name as usize].extend_from_slice(sources),
            None if !PLAIN_DATA.contains(&&*extension.to_lowercase()) && !is_one_file => {}
            claimed => {
                let texts = Texts::open(sources);
                let recognizes =
                    |name: &Name| texts.files.iter().any(|(_, text)| name.plain().recognizes(text));
                let as_text = in_format(pack, Name::Text, &texts);
                let drafts = match Name::all().find(recognizes) {
                    Some(name) => vec![including(in_format(pack, name, &texts))],
                    None if claimed.is_some() => separators::likeliest(&as_text, &texts, project),
                    None => separators::likeliest(&including(as_text), &texts, project),
                };
                others.push(Candidate { texts, drafts });
            }
        }
    }
    let whole = Name::all().zip(by_format).map(|(name, sources)| {
        let texts = Texts::open(&sources);
        Candidate { drafts: vec![in_format(pack, name, &texts)], texts }
    });
    whole.chain(others).collect()
}

/// The pack with what it needs to read its commonest kind of file, for levels that no game here knows.
pub fn of_most_files(pack: &Draft, files: &ByExtension, project: &Project) -> Result<Draft, Error> {
    let is_one_file = !project.settings(pack)?.path.is_dir();
    let candidates = candidates(pack, files, is_one_file, project).into_iter().rev();
    let commonest = candidates.max_by_key(|candidate| candidate.texts.files.len());
    Ok(commonest.and_then(|candidate| candidate.drafts.into_iter().next()).unwrap_or_else(|| pack.clone()))
}

/// The pack with the format's name, unless that is the default, and with what else the format needs for these files.
fn in_format(pack: &Draft, name: Name, texts: &Texts) -> Draft {
    let mut draft = pack.clone();
    if name != Name::Json {
        draft.set(Table::Pack, "format", name.spelled());
    }
    let texts: Vec<&str> = texts.files.iter().map(|(_, text)| text.as_str()).collect();
    if let Some(Setting { is_in_fields, key, value, comment }) = name.plain().setting_for(&texts) {
        draft.set(if is_in_fields { Table::Fields } else { Table::Pack }, key, value).reason = Some(comment);
    }
    draft
}
