//! Finds the config that a command is meant to go by, wherever it is run.
//!
//! Without its config a pack would be judged by the default rules, and a level that can't be won could pass.

use std::path::{Path, PathBuf};

use super::{Config, DEFAULT_FILE, PackSettings};
use crate::Error;
use crate::files::{self, Text};
use crate::puzzle::Games;
use crate::words::Shown;

/// Many programs have a config.toml. Ours has packs, even if it has a mistake too.
pub fn is_ours(file: &Path) -> bool {
    let has_pack = |line: &str| line.split_whitespace().collect::<String>().starts_with("[[pack]]");
    file.ends_with(DEFAULT_FILE) && Text::open(file).is_ok_and(|text| text.content.lines().any(has_pack))
}

impl Config {
    /// Reads the given file. Without one it is the working directory's config, unless the paths belong to the packs
    /// of a config in a folder above them.
    pub fn for_paths(file: Option<&Path>, paths: &[PathBuf], games: &Games) -> Result<Config, Error> {
        let here = Config::find(file, games)?;
        if file.is_some() {
            return Ok(here);
        }
        let mut strays = paths.iter().filter(|path| here.packs_at(path).next().is_none());
        let Some((path, above)) = strays
            .find_map(|path| above(path, games).map(|found| found.map(|it| (path, it))).transpose())
            .transpose()?
        else {
            return Ok(here);
        };

        let runs_program = |pack: &PackSettings| pack.engine.is_some() || pack.reader.is_some();
        let obstacle = if paths.iter().any(|path| above.packs_at(path).next().is_none()) {
            "Take them in a command of their own, apart from the other paths."
        } else if paths.iter().flat_map(|path| above.packs_at(path)).any(runs_program) {
            "It runs a program, so name it with --config if you trust it."
        } else {
            return Ok(above);
        };
        Err(Error::usage(format!(
            "{} is the config for the levels at {}. {obstacle}",
            above.file.unwrap_or_default().shown(),
            path.shown()
        )))
    }

    /// The packs that the path lies in or encloses.
    fn packs_at(&self, path: &Path) -> impl Iterator<Item = &PackSettings> {
        let real = files::real(path);
        self.packs.iter().filter(move |pack| {
            let root = files::real(&pack.path);
            real.starts_with(&root)
                || root.starts_with(&real)
                || files::real_location(&pack.path).starts_with(&real)
        })
    }
}

/// The nearest config that has a pack at the path. A link is looked above too, as well as where it leads.
fn above(path: &Path, games: &Games) -> Result<Option<Config>, Error> {
    let here = files::real(Path::new("."));
    let places = [files::real_location(path), files::real(path)];
    for folder in places.iter().flat_map(|place| place.ancestors()) {
        let file = files::relative(&folder.join(DEFAULT_FILE), &here);
        if is_ours(&file) {
            let config = Config::find(Some(&file), games)?;
            if config.packs_at(path).next().is_some() {
                return Ok(Some(config));
            }
        }
    }
    Ok(None)
}
