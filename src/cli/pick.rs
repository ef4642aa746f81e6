//! The one level that a command is about.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draw::Drawing;
use super::terminal::Output;
use crate::config::{Config, PackSettings, Policy};
use crate::files::Text;
use crate::finding::{Code, Problem};
use crate::journal::{self, Turn};
use crate::pack::lock::Lock;
use crate::pack::{self, Entry, LockPaths, Source};
use crate::puzzle::Games;
use crate::words::{self, Shown, count, quote};
use crate::{Error, Finding, Severity};

#[derive(clap::Args)]
pub struct LevelArgs {
    /// The level's file, or - for standard input
    file: PathBuf,
    /// Which level, in a file of many
    #[arg(long, allow_hyphen_values = true)]
    id: Option<String>,
}

/// A level that can be played, and what its findings count for.
pub struct Picked {
    pub entry: Entry,
    pub settings: PackSettings,
    policy: Policy,
    /// Whether reading it gave an error, such as an unknown field. The command fails then, whatever it shows.
    pub is_in_doubt: bool,
}

impl Picked {
    /// `None` for a finding that is off or exempt.
    pub fn severity(&self, code: Code) -> Option<Severity> {
        self.policy.severity(code).filter(|_| !self.is_allowed(code))
    }

    pub fn fails_on(&self, problem: &Problem) -> bool {
        let is_meant = problem.is_intended || self.is_allowed(problem.code);
        !is_meant && self.policy.severity_of(problem) == Some(Severity::Error)
    }

    fn is_allowed(&self, code: Code) -> bool {
        self.policy.allows(code, &self.settings.name, Some(&self.entry.id))
    }
}

impl LevelArgs {
    /// Prints what is wrong with the level. `None` if that leaves nothing to play.
    pub fn pick(
        &self,
        config: Option<&Path>,
        games: &Games,
        out: &mut Output,
    ) -> Result<Option<Picked>, Error> {
        let paths = if self.is_stdin() { &[] } else { std::slice::from_ref(&self.file) };
        let mut config = Config::for_paths(config, paths, games)?;
        let (settings, part) = self.locate(&mut config)?;
        let (source, entries) = self.read(&settings, &part);
        let mut entry = match entries {
            Ok(entries) => self.choose(entries)?,
            Err(problem) => {
                out.findings(&[Finding::new(Severity::Error, problem, source)]);
                return Ok(None);
            }
        };

        if let Ok(Some(lock)) = Lock::open(&LockPaths::default().claim(&settings)?) {
            entry.recall_win(&lock);
        }
        let is_playable = entry.puzzle.is_some();
        let drawing = entry.faults().map(|(portrait, faults)| {
            Drawing::new(portrait.stage.clone()).with_faults(&portrait.cells, "invalid", &faults)
        });
        let mut findings = Vec::new();
        for problem in std::mem::take(&mut entry.problems) {
            let is_allowed = config.policy.allows(problem.code, &settings.name, Some(&entry.id));
            let severity = match config.policy.severity_of(&problem).filter(|_| !is_allowed) {
                Some(severity) => severity,
                None if is_playable => continue,
                // It is why there is nothing to show.
                None => Severity::Error,
            };
            let problem = if is_allowed { problem.advise("The config allows that.") } else { problem };
            let mut finding = Finding::new(severity, problem, source.clone());
            finding.id = Some(entry.id.clone());
            findings.push(finding);
        }
        if !is_playable {
            out.findings(&findings);
            drawing.iter().for_each(|drawing| out.line(format_args!("\n{}", drawing.trim_end())));
            return Ok(None);
        }
        out.aside(&findings);
        // In a level that can be played, a bad field is only a label.
        let is_in_doubt =
            findings.iter().any(|it| it.severity == Severity::Error && it.code != Code::BadField);
        Ok(Some(Picked { entry, settings, policy: config.policy, is_in_doubt }))
    }

    fn is_stdin(&self) -> bool {
        self.file == Path::new("-")
    }

    /// The settings of the file's pack, and its path in that pack.
    fn locate(&self, config: &mut Config) -> Result<(PackSettings, PathBuf), Error> {
        if self.is_stdin() {
            return Ok((PackSettings::plain(Path::new("stdin"), &config.games)?, PathBuf::new()));
        }
        let mut selections = config.select(std::slice::from_ref(&self.file))?.selections;
        journal::recover(&selections, &Turn::default())?;
        if self.file.is_dir() && !matches!(&selections[..], [only] if only.settings.reader.is_some()) {
            return Err(Error::usage(format!("{} is a folder. Name one of its files.", self.file.shown())));
        }
        let mut selection = selections.swap_remove(0);
        Ok((selection.settings, selection.parts.swap_remove(0)))
    }

    fn read(&self, settings: &PackSettings, part: &Path) -> (Arc<Source>, Result<Vec<Entry>, Problem>) {
        if let Some(reader) = &settings.reader {
            return pack::printed::read(reader, settings);
        }
        let source = Arc::new(Source::in_pack(settings, part, true));
        let text = if self.is_stdin() { Text::read(std::io::stdin(), 0) } else { Text::open(&self.file) };
        let entries = text.and_then(|text| pack::read(&text.content, &source, settings));
        (source, entries)
    }

    fn choose(&self, mut entries: Vec<Entry>) -> Result<Entry, Error> {
        let (file, ids) =
            (self.file.shown(), words::list(entries.iter().map(|entry| words::clip(&entry.id)), "and"));
        let index = match &self.id {
            None if entries.len() == 1 => Ok(0),
            None => {
                Err(format!("{file} has {}: {ids}. Choose one with --id.", count(entries.len(), "level")))
            }
            Some(id) => (entries.iter().position(|entry| entry.id == words::composed(id.trim())))
                .ok_or_else(|| format!("{file} has no level {}. It has {ids}.", quote(id))),
        };
        index.map(|index| entries.swap_remove(index)).map_err(Error::usage)
    }
}
