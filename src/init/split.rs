//! Gives each kind of level in a folder a pack of its own: another game's, or the same game's in another shape.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::folder::{self, Texts};
use super::others::{Others, by_having_levels, excluding};
use super::{Project, find, pack_at};
use crate::Error;
use crate::fields::inference::Draft;
use crate::pack::{Entry, LevelFile};
use crate::words::Shown;

/// More than this are more likely strays among the levels than packs.
const MOST_FURTHER_PACKS: usize = 8;

/// The games of the levels that a file or a folder gives. With none, it may hold levels that aren't read.
type Contents = BTreeSet<&'static str>;

/// `whole` is the best reading of the `pack` at `path`.
pub fn packs_in(path: &Path, pack: &Draft, whole: Draft, project: &Project) -> Result<Vec<Draft>, Error> {
    if !path.is_dir() {
        return Ok(vec![whole]);
    }

    let parts = parts(&whole, project)?;
    let own_game = project.game_of(&whole)?.name();
    let (own, foreign): (Vec<_>, Vec<_>) = parts.iter().partition(|(_, games)| games.contains(own_game));
    let any_game = Project { game: None, ..*project };
    if own.is_empty() {
        return Ok(vec![whole]);
    }
    if foreign.len() > MOST_FURTHER_PACKS || foreign.iter().all(|(part, _)| path.join(part).is_file()) {
        let read = parts.iter().filter(|(_, games)| !games.is_empty());
        let read: Vec<String> = read.map(|(part, _)| part.clone()).collect();
        let loose = find::reading(&excluding(pack, &read), &any_game).ok();
        match (loose.filter(|it| foreign.len() > 1 && it.score.regular > 1), &read[..]) {
            (Some(loose), [only]) if path.join(only).is_dir() => {
                return Ok(vec![
                    loose.draft,
                    find::reading(&pack_at(&path.join(only), project)?, project)?.draft,
                ]);
            }
            (Some(loose), _) if loose.draft.texts("game") != [own_game] => {
                return Err(Error::usage(format!(
                    "{} has the files of two games side by side. Give each game a folder of its own, and run \
                     init again.",
                    path.shown()
                )));
            }
            _ if foreign.len() > MOST_FURTHER_PACKS => return Ok(vec![whole]),
            _ => {}
        }
    }
    let mut further = Vec::new();
    for (part, _) in foreign {
        let reading = find::reading(&pack_at(&path.join(part), project)?, &any_game).ok();
        // One stray level is no pack. It stays where it is, and the audit reports it.
        further.extend(
            reading
                .filter(|it| path.join(part).is_dir() || it.score.valid > 1)
                .map(|it| (part.clone(), it.draft)),
        );
    }
    if further.is_empty() {
        return Ok(vec![whole]);
    }
    let (names, readings): (Vec<String>, Vec<Draft>) = further.into_iter().unzip();
    let first = match own[..] {
        [(only, _)] if names.len() + 1 == parts.len() => pack_at(&path.join(only), project)?,
        _ => excluding(pack, &names),
    };
    Ok([find::reading(&first, project)?.draft].into_iter().chain(readings).collect())
}

/// The files and folders in the deepest folder that has all of the levels.
fn parts(draft: &Draft, project: &Project) -> Result<BTreeMap<String, Contents>, Error> {
    let settings = project.settings(draft)?;
    let texts = Texts::open(&folder::files_of(draft, project)?);
    let documents = texts.parse(draft, project);
    let (levels, rest) = by_having_levels(draft, &documents, &settings, project);
    let mut found: Vec<(String, Option<&'static str>)> = Vec::new();
    for (source, document) in levels {
        let file = LevelFile::open(document.root(), source, &settings).ok();
        let first = file.map(|file| Entry::read(&file, 0)).filter(|entry| entry.puzzle.is_some());
        found.push((source.relative.clone(), first.map(|entry| entry.game.name)));
    }
    let others = Others::of(draft, &documents, project)?;
    let unread = rest.iter().map(|(source, _)| &source.relative).filter(|it| !others.harmless.contains(it));
    let unread = unread.chain(others.doubtful.iter().filter(|it| settings.path.join(it).is_file()));
    found.extend(unread.map(|name| (name.clone(), None)));

    let folders: Vec<Vec<&str>> = found.iter().map(|(name, _)| name.split('/').collect()).collect();
    let is_shared =
        |&depth: &usize| folders.iter().all(|it| depth + 1 < it.len() && it[depth] == folders[0][depth]);
    let depth = (0..folders.first().map_or(0, Vec::len)).take_while(is_shared).count();
    let mut parts = BTreeMap::<String, Contents>::new();
    for (steps, (_, game)) in folders.iter().zip(&found) {
        parts.entry(steps[..=depth].join("/")).or_default().extend(game);
    }
    Ok(parts)
}
