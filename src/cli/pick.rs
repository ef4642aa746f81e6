//! The one level that a command is about.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::terminal::Output;
use crate::config::{Config, PackSettings};
use crate::files::Text;
use crate::finding::Problem;
use crate::pack::{self, Entry, Source};
use crate::words::{self, count, quote};
use crate::{Error, Finding};

#[derive(clap::Args)]
pub struct LevelArgs {
    /// The level's file, or - for standard input
    file: PathBuf,
    /// Which level, in a file of many
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
}

impl LevelArgs {
    /// Prints what is wrong with the level. `None` if that leaves nothing to play.
    pub fn pick(&self, config: Option<&Path>, out: &mut Output) -> Result<Option<Entry>, Error> {
        let mut config = Config::find(config)?;
        let (settings, part, text) = self.open(&mut config)?;
        let source = Arc::new(Source::in_pack(&settings, &part, true));
        let (entry, problems) = match text.and_then(|text| pack::read(&text.content, &source, &settings)) {
            Ok(entries) => {
                let mut entry = self.choose(entries)?;
                let problems = std::mem::take(&mut entry.problems);
                (Some(entry), problems)
            }
            Err(problem) => (None, vec![problem]),
        };
        let is_playable = entry.as_ref().is_some_and(|entry| entry.puzzle.is_some());
        let finding = |problem: Problem| {
            let severity =
                config.policy.severity(problem.code).or((!is_playable).then_some(crate::Severity::Error))?;
            Some(Finding {
                id: entry.as_ref().map(|entry| entry.id.clone()),
                ..Finding::new(severity, problem, source.clone())
            })
        };
        let findings: Vec<Finding> = problems.into_iter().filter_map(finding).collect();
        if is_playable {
            out.aside(&findings)
        } else {
            out.findings(&findings)
        }
        Ok(entry.filter(|_| is_playable))
    }

    /// The settings of the file's pack, its path in that pack, and its text.
    fn open(&self, config: &mut Config) -> Result<(PackSettings, PathBuf, Result<Text, Problem>), Error> {
        if self.file == Path::new("-") {
            return Ok((
                PackSettings::plain(Path::new("stdin"))?,
                PathBuf::new(),
                Text::read(std::io::stdin(), 0),
            ));
        }
        let mut selections = config.select(std::slice::from_ref(&self.file))?.selections;
        if self.file.is_dir() {
            return Err(Error::new(format!("{} is a folder. Name one of its files.", self.file.display())));
        }
        let mut selection = selections.swap_remove(0);
        Ok((selection.settings, selection.parts.swap_remove(0), Text::open(&self.file)))
    }

    fn choose(&self, mut entries: Vec<Entry>) -> Result<Entry, Error> {
        let (file, ids) =
            (self.file.display(), words::list(entries.iter().map(|entry| words::clip(&entry.id)), "and"));
        let index = match &self.id {
            None if entries.len() == 1 => Ok(0),
            None => {
                Err(format!("{file} has {}: {ids}. Choose one with --id.", count(entries.len(), "level")))
            }
            Some(id) => (entries.iter().position(|entry| entry.id == id.trim()))
                .ok_or_else(|| format!("{file} has no level {}. It has {ids}.", quote(id))),
        };
        index.map(|index| entries.swap_remove(index)).map_err(Error::new)
    }
}
