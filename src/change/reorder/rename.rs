//! Lets files of one level each trade names.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::audit::AuditedPack;
use crate::change::counting::{Counter, Seat, text_of};
use crate::pack::{Sketch, name_pattern, stem};

/// For each level, the keys whose values go with its file's name: those that repeat it, or count the files.
pub fn bound_to_names(pack: &AuditedPack, sketches: &HashMap<usize, Sketch>) -> HashMap<usize, Vec<String>> {
    let mut series: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for level in (0..pack.levels.len()).filter(|level| sketches.contains_key(level)) {
        series.entry(name_pattern(&pack.levels[level].entry.source)).or_default().push(level);
    }
    let mut bound = HashMap::new();
    for levels in series.into_values() {
        let model = &sketches[&levels[0]];
        let is_bound = |key: &&String| {
            let text = |level: usize| sketches[&level].own.get(key).and_then(text_of);
            let is_name = |&level: &usize| {
                text(level).as_deref() == Some(stem(pack.levels[level].entry.source.folder_and_name().1))
            };
            let sample = |&level: &usize| {
                Some((Seat { position: level, place: pack.levels[level].entry.place }, text(level)?))
            };
            let counts = || {
                levels
                    .iter()
                    .map(sample)
                    .collect::<Option<Vec<_>>>()
                    .and_then(|it| Counter::of(&it))
                    .is_some()
            };
            !model.reads(key) && (levels.iter().all(is_name) || counts())
        };
        let keys: Vec<String> =
            model.own.as_object().into_iter().flat_map(|own| own.keys()).filter(is_bound).cloned().collect();
        bound.extend(levels.into_iter().map(|level| (level, keys.clone())));
    }
    bound
}

/// Each pair is a file and its new name, and the names are those of the files. One file of each ring steps aside
/// under a name that the pack still reads, so every level is in the pack exactly once at any moment.
pub fn trade_names(renames: &[(PathBuf, PathBuf)]) -> Result<(), Error> {
    let mut heirs: BTreeMap<&Path, &Path> = renames.iter().map(|(from, to)| (&**to, &**from)).collect();
    let rename = |from: &Path, to: &Path| std::fs::rename(from, to).map_err(Error::cannot("rename", from));
    while let Some(&first) = heirs.keys().next() {
        let extension = first.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1..).map(|number| first.with_extension(format!("moving-{number}.{extension}")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        rename(first, &aside)?;
        let mut vacant = first;
        while let Some(heir) = heirs.remove(vacant) {
            rename(if heir == first { &aside } else { heir }, vacant)?;
            vacant = heir;
        }
    }
    Ok(())
}
