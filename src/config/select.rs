//! Turns the paths on a command line into packs.

use std::path::{Path, PathBuf};

use super::{Config, DEFAULT_FILE, PackSettings};
use crate::sorting::Sorting;
use crate::words::Shown;
use crate::{Error, files};

pub struct Selection {
    pub settings: PackSettings,
    /// The files and folders to audit, relative to the pack. The empty path is all of it.
    pub parts: Vec<PathBuf>,
}

impl Selection {
    pub fn whole(settings: PackSettings) -> Self {
        Selection { settings, parts: vec![PathBuf::new()] }
    }

    pub fn is_whole(&self) -> bool {
        self.parts.contains(&PathBuf::new())
    }
}

/// What a command's paths stand for.
pub struct Scope {
    pub selections: Vec<Selection>,
    /// Whether that is every configured pack in full.
    pub is_complete: bool,
    /// The paths that stand only for the configured packs inside them.
    pub enclosing: Vec<PathBuf>,
}

impl Config {
    /// Takes the packs that the paths lie in or enclose, or all of them if there are no paths.
    pub fn select(&mut self, paths: &[PathBuf]) -> Result<Scope, Error> {
        self.select_with(paths, std::iter::empty())
    }

    /// The same, with some files that needn't exist.
    pub fn select_with<'a>(
        &mut self,
        paths: &'a [PathBuf],
        in_memory: impl Iterator<Item = &'a Path>,
    ) -> Result<Scope, Error> {
        let real = |path| Ok((dunce::canonicalize(path).map_err(Error::cannot("read", path))?, path));
        let mut paths: Vec<(PathBuf, &Path)> =
            paths.iter().map(PathBuf::as_path).map(real).collect::<Result<_, Error>>()?;
        paths.extend(in_memory.map(|path| (files::real(path), path)));
        let packs = self.take_packs();
        if paths.is_empty() {
            self.expect_packs(&packs)?;
            let selections = packs.into_iter().map(Selection::whole).collect();
            return Ok(Scope { selections, is_complete: true, enclosing: Vec::new() });
        }

        let configured = packs.len();
        let mut selections: Vec<Selection> =
            packs.into_iter().map(|settings| Selection { settings, parts: Vec::new() }).collect();
        // Outer paths come first, so that the inner ones join their packs.
        paths.order_by(Ord::cmp);
        let mut roots: Vec<PathBuf> = selections.iter().map(|it| files::real(&it.settings.path)).collect();
        let mut enclosing = Vec::new();
        for (real, path) in paths {
            let mut encloses_a_pack = false;
            for (selection, root) in selections[..configured].iter_mut().zip(&roots) {
                if root.starts_with(&real)
                    || files::real_location(&selection.settings.path).starts_with(&real)
                {
                    expect_pack(&selection.settings)?;
                    selection.parts.push(PathBuf::new());
                    encloses_a_pack = true;
                }
            }
            let inside = roots
                .iter()
                .enumerate()
                .filter_map(|(index, root)| Some((index, real.strip_prefix(root).ok()?)));
            match inside.min_by_key(|(_, part)| part.components().count()) {
                // There is no telling which of a reader's levels come from which file.
                Some((index, _)) if selections[index].settings.reader.is_some() => {
                    selections[index].parts.push(PathBuf::new())
                }
                Some((index, part)) => selections[index].parts.insert(0, part.into()),
                None if encloses_a_pack => enclosing.push(path.into()),
                None => {
                    let settings = distinct(PackSettings::plain(path, &self.games)?, &real, &selections);
                    selections.push(Selection::whole(settings));
                    roots.push(real);
                }
            }
        }
        let is_complete = selections[..configured].iter().all(Selection::is_whole);
        selections.retain(|selection| !selection.parts.is_empty());
        Ok(Scope { selections, is_complete, enclosing })
    }

    fn expect_packs(&self, packs: &[PackSettings]) -> Result<(), Error> {
        if packs.is_empty() {
            let lack = match &self.file {
                Some(file) => format!("{} has no [[pack]]", file.shown()),
                None => format!("there is no {DEFAULT_FILE} here"),
            };
            return Err(Error::config(format!(
                "{lack}. Name the levels, as in `levelaudit path/to/levels`, or write a config with \
                 `levelaudit init path/to/levels`."
            )));
        }
        packs.iter().try_for_each(expect_pack)
    }
}

fn expect_pack(pack: &PackSettings) -> Result<(), Error> {
    let action = format!("find pack \"{}\" at", pack.name);
    pack.path.metadata().map(drop).map_err(Error::cannot(&action, &pack.path))
}

/// Puts the names of enclosing folders before a pack's name until no other pack in the audit has it.
pub fn distinct(mut settings: PackSettings, real: &Path, others: &[Selection]) -> PackSettings {
    for folder in real.ancestors().skip(1).filter_map(Path::file_name) {
        if !others.iter().any(|other| !other.parts.is_empty() && other.settings.name == settings.name) {
            break;
        }
        settings.name = format!("{}/{}", folder.display(), settings.name);
        settings.shown = format!("{}/{}", folder.display(), settings.shown);
    }
    settings
}
