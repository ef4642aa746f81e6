//! `init`: works out a config that reads a studio's files as they are.
//!
//! It finds the format, then the layout, then the labels. Whatever the files don't prove is a question for the user,
//! and one that stays open goes into the config, where it fails every audit.

mod answers;

mod config_file;
mod cosmetic;

mod doubts;
mod evidence;
mod find;
mod folder;
mod formats;
mod interview;
pub mod kits;
mod labels;
mod layout;
mod meanings;
mod others;
mod refusal;
mod separators;
mod split;
mod talk;
#[cfg(test)]
mod tests;
mod titles;
mod topics;
mod trial;
mod unread;
mod user;

pub use answers::Answers;
pub use user::{Checklist, Prompt, User};

use std::path::Path;

use crate::config::{Config, PackSettings, Selection};
use crate::fields::inference::{Draft, Table};
use crate::journal::{self, Turn};
use crate::pack::Entry;
use crate::puzzle::{AnyGame, Games};

use crate::{Error, files};
use config_file::ConfigFile;
use interview::Interview;
use others::excluding;

/// What became of one pack.
pub struct Outcome {
    /// Its part of the config.
    pub settings: String,
    pub is_new: bool,
    /// How many of the levels that were tried are valid, and how many were tried.
    pub valid: (usize, usize),
    /// Whether the audit will fail for lack of an answer.
    pub is_open: bool,
    pub preview: Option<Entry>,
}

/// Where the config is to be.
#[derive(Clone, Copy)]
pub struct Project<'a> {
    config_file: &'a Path,
    games: &'a Games,
    /// The one that the user has named.
    game: Option<&'a str>,
}

impl Project<'_> {
    /// The settings that an audit would get from a draft.
    fn settings(&self, draft: &Draft) -> Result<PackSettings, Error> {
        let mut packs = Config::parse(&draft.toml(&|_| None), self.config_file, self.games)?.into_packs();
        let settings = packs.pop().ok_or_else(|| Error::config("the draft has no pack"))?;
        // It is about what our own rules make of the levels, and runs no program.
        Ok(PackSettings { engine: None, ..settings })
    }

    /// The one that the user has named, or else all.
    fn possible_games(&self) -> Vec<AnyGame> {
        let mut games = self.games.all();
        games.retain(|game| self.game.is_none_or(|given| given == game.name()));
        games
    }

    fn game_of(&self, draft: &Draft) -> Result<AnyGame, Error> {
        let mut games = self.settings(draft)?.games;
        Ok(games.games.swap_remove(games.default))
    }
}

/// Settles the config's packs at `path`, and adds a pack for any other levels there.
pub fn set_up(
    path: &Path,
    config_file: &Path,
    games: &Games,
    answers: &Answers,
    user: &mut dyn User,
) -> Result<Vec<Outcome>, Error> {
    answers.expect_known_keys(games)?;
    if answers.want_engine(games) {
        let project = Project { config_file, games, game: None };
        kits::advice(&pack_at(path, &project)?, &project)?.lines().for_each(|line| user.tell(line));
        return Err(Error::usage(
            "init doesn't write the config for a game of your own. Follow the steps above.",
        ));
    }
    let project = Project { config_file, games, game: answers.game(games)? };
    let mut config = ConfigFile::open(config_file, games)?;
    let real = dunce::canonicalize(path).map_err(Error::cannot("read", path))?;
    journal::recover(&[Selection::whole(PackSettings::plain(path, games)?)], &Turn::default())?;
    let mut outcomes = Vec::new();

    let (known, is_covered) = config.packs_at(&real);
    let mut taken = Vec::new();
    for &index in &known {
        let before = config.draft(index);
        let (draft, outcome) = Interview::again(before.clone(), &project)?.hold(answers, user)?;
        config.change(index, &before, &draft);
        outcomes.push(outcome);
        taken.extend(files::real(&config.packs[index].path).strip_prefix(&real).map(files::portable));
    }
    if !is_covered {
        let pack = excluding(&pack_at(path, &project)?, &taken);
        let drafts = match find::reading(&pack, &project) {
            Ok(whole) => split::packs_in(path, &pack, whole.draft, &project)?,
            Err(refusal) if known.is_empty() => {
                (kits::advice(&pack, &project)? + &refusal::reader(&pack, &project)?)
                    .lines()
                    .for_each(|line| user.tell(line));
                return Err(refusal);
            }
            // The folder may well have no levels beside those of its packs.
            Err(_) => Vec::new(),
        };
        for draft in drafts {
            let (draft, outcome) =
                Interview::first(config.with_free_name(&draft), &project)?.hold(answers, user)?;
            config.add(&draft, &outcome.settings);
            outcomes.push(outcome);
        }
    }
    config.save()?;
    Ok(outcomes)
}

/// A pack that has nothing yet but its place.
fn pack_at(path: &Path, project: &Project) -> Result<Draft, Error> {
    let name = PackSettings::plain(path, project.games)?.name;
    let path = path_from(project.config_file, path)?;
    Ok(Draft::default().with(Table::Pack, "name", name).with(Table::Pack, "path", path))
}

/// The pack's path as the config has to give it.
fn path_from(config_file: &Path, pack: &Path) -> Result<String, Error> {
    let real = |path: &Path| dunce::canonicalize(path).map_err(Error::cannot("read", path));
    let (folder, pack) = (real(files::folder_of(config_file))?, real(pack)?);
    // A way that climbs to the root would break as soon as the config moves.
    let is_near = folder.components().zip(pack.components()).take_while(|(a, b)| a == b).count() > 1;
    let relative = if is_near { files::relative(&pack, &folder) } else { pack };
    Ok(Some(files::portable(&relative)).filter(|path| !path.is_empty()).unwrap_or_else(|| ".".into()))
}
