//! The pipeline: load the packs, examine their levels in parallel, check each pack as a whole, and weigh
//! what was found.

mod audited_pack;
mod baseline;
pub mod calibration;
mod checks;
mod conform;
pub mod engine;
mod examine;
mod findings;
pub mod fit;
mod ledger;
mod level;
pub mod limits;
pub mod live;
mod outcome;
mod past;
mod repeats;
pub mod share;
mod survey;
pub mod trend;

pub use audited_pack::AuditedPack;
pub use checks::{pacing, stars};
pub use examine::{Effort, examine, solve};
pub use findings::Finding;
pub use level::Level;
pub use outcome::{Outcome, Verdict, WitnessState};

use std::path::PathBuf;
use std::sync::Arc;

use crate::Error;
use crate::config::{Config, Policy, Scope, Selection};
use crate::finding::{Code, Problem, Severity};
use crate::git::Revision;
use crate::journal::{self, Turn};
use crate::pack::{self, InMemory, Pack, history};
use crate::puzzle::Games;
use crate::rules::MOST_HELPERS;
use crate::threads::{share_out, with_threads};
use ledger::Ledger;

/// What to audit and how. With no path, it audits the packs in the config.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Auditor {
    config: Option<PathBuf>,
    pub(crate) games: Games,
    paths: Vec<PathBuf>,
    in_memory: InMemory,
    since: Option<String>,
    pub(crate) jobs: usize,
    pub(crate) effort: Effort,
    is_strict: bool,
}

/// Told how many levels there are, and then as each is done.
pub trait Progress: Sync {
    fn start(&self, _levels: usize) {}
    fn advance(&self) {}

    /// Findings that are known long before the rest.
    fn warn(&self, _findings: &[Finding]) {}
}

impl Progress for () {}

impl Auditor {
    /// The defaults of the command line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this config rather than `config.toml` in the working directory.
    pub fn config(self, file: impl Into<PathBuf>) -> Self {
        Auditor { config: Some(file.into()), ..self }
    }

    /// Knows these games, rather than only those that come with the tool.
    pub fn games(self, games: Games) -> Self {
        Auditor { games, ..self }
    }

    /// Adds a file or a folder to audit.
    pub fn path(mut self, path: impl Into<PathBuf>) -> Self {
        self.paths.push(path.into());
        self
    }

    /// Adds levels from memory, as if a file at `path` held this text. The file needn't exist, and isn't touched.
    /// A path in a configured pack has that pack's rules, neighbors and lock.
    pub fn text(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        self.in_memory.add(path.into(), text.into());
        self
    }

    /// Sets the number of threads. The default, 0, is one for each core.
    pub fn jobs(self, jobs: usize) -> Self {
        Auditor { jobs, ..self }
    }

    /// Solves with up to this many helpers, at most 2.
    pub fn helpers(mut self, helpers: usize) -> Self {
        self.effort.helpers = helpers.min(MOST_HELPERS);
        self
    }

    /// Sets the positions that one solve may expand.
    pub fn max_nodes(mut self, nodes: u64) -> Self {
        self.effort.max_nodes = Some(nodes);
        self
    }

    /// Sets how many games the simulated players play of each level. 0 turns them off, and the search for traps.
    pub fn playouts(mut self, playouts: u32) -> Self {
        self.effort.playouts = playouts;
        self
    }

    /// Sets how many deals are solved of a level whose draw is random: from 1 to 100,000, and 32 by default.
    pub fn deals(mut self, deals: u32) -> Self {
        self.effort.deals = deals.clamp(1, crate::puzzle::luck::MOST_DEALS);
        self
    }

    /// Also checks identity against each pack's lock at this git revision.
    pub fn since(self, revision: impl Into<String>) -> Self {
        Auditor { since: Some(revision.into()), ..self }
    }

    /// Makes warnings fail the audit too.
    pub fn strict(self, is_strict: bool) -> Self {
        Auditor { is_strict, ..self }
    }

    /// Runs the audit. It changes no file, so a pack that a stopped command has left half changed is an error of
    /// the kind [`Damaged`](crate::ErrorKind::Damaged). Any `levelaudit` command on that pack puts it back.
    pub fn run(&self) -> Result<Audit, Error> {
        let (config, scope) = self.select_as_found()?;
        self.run_on(&config, scope, &(), |_| Ok(()))
    }

    /// `prepare` may change the packs once they are loaded.
    pub(crate) fn run_with(
        &self,
        progress: &dyn Progress,
        prepare: impl FnOnce(&mut [Pack]) -> Result<(), Error> + Send,
    ) -> Result<Audit, Error> {
        let (config, scope) = self.select()?;
        self.run_on(&config, scope, progress, prepare)
    }

    /// The codes that this audit doesn't look for.
    fn unchecked(&self) -> Vec<Code> {
        let mut codes = vec![Code::OutsidePacks];
        if self.effort.playouts == 0 {
            codes.extend(pacing::MEASURED);
        }
        if self.since.is_none() {
            codes.push(Code::PackRemoved);
        }
        codes
    }

    /// The packs, once any change to them that was cut short is undone.
    pub(crate) fn select(&self) -> Result<(Config, Scope), Error> {
        self.select_with_turn(false).map(|(config, scope, _)| (config, scope))
    }

    /// The same, with their turn if they are to be written.
    pub(crate) fn select_with_turn(&self, will_write: bool) -> Result<(Config, Scope, Turn), Error> {
        loop {
            let (config, scope) = self.select_as_found()?;
            let turn = Turn::wait_for(scope.selections.iter().filter(|_| will_write).map(|it| &it.settings))?;
            if !journal::recover(&scope.selections, &turn)? {
                return Ok((config, scope, turn));
            }
        }
    }

    fn select_as_found(&self) -> Result<(Config, Scope), Error> {
        let mut config = Config::for_paths(self.config.as_deref(), &self.paths, &self.games)?;
        let scope = config.select_with(&self.paths, self.in_memory.paths())?;
        Ok((config, Scope { selections: pack::fit_to_locks(scope.selections)?, ..scope }))
    }

    pub(crate) fn load(&self, selections: Vec<Selection>) -> Result<Vec<Pack>, Error> {
        journal::while_unchanged(selections, |selections| Pack::load_all(selections, &self.in_memory))
    }

    /// What the whole of one pack is found to have before any level is solved.
    pub(crate) fn findings_on_reading(&self, name: &str) -> Result<Vec<Finding>, Error> {
        let (config, scope) = self.select()?;
        let named = scope.selections.into_iter().filter(|selection| selection.settings.name == name);
        let mut ledger = Ledger::new(&config);
        for pack in self.load(named.map(|selection| Selection::whole(selection.settings)).collect())? {
            let mut pack = AuditedPack::new(pack, &config.policy);
            ledger.enter(checks::run(&pack, &config.policy), &mut pack);
        }
        Ok(ledger.close(false, &[]))
    }

    pub(crate) fn run_on(
        &self,
        config: &Config,
        scope: Scope,
        progress: &dyn Progress,
        prepare: impl FnOnce(&mut [Pack]) -> Result<(), Error> + Send,
    ) -> Result<Audit, Error> {
        let judge = |packs: &mut [AuditedPack]| {
            self.examine_all(packs, &config.policy, &|_| true, progress);
            Ok(())
        };
        self.run_by(config, scope, Box::new(prepare), Box::new(judge))
    }

    /// `judge` gives the levels their outcomes.
    fn run_by(
        &self,
        config: &Config,
        scope: Scope,
        prepare: Stage<Pack>,
        judge: Stage<AuditedPack>,
    ) -> Result<Audit, Error> {
        with_threads(self.jobs, || {
            let mut packs = self.load(scope.selections)?;
            let mut ledger = Ledger::new(config);
            for folder in &scope.enclosing {
                if let Some(stray) = pack::stray_file(folder, &packs, &self.games)? {
                    ledger.enter_outside_packs(Arc::new(stray), "", checks::outside_packs());
                }
            }
            if let Some(name) = &self.since {
                let revision = Revision { name, config: config.file.as_deref() };
                for removed in history::attach(&mut packs, &revision, &self.games, scope.is_complete)? {
                    ledger.enter_on_config(&removed, checks::pack_removed(&removed, name));
                }
            }
            prepare(&mut packs)?;
            let mut packs: Vec<AuditedPack> =
                packs.into_iter().map(|pack| AuditedPack::new(pack, &config.policy)).collect();
            judge(&mut packs)?;

            for pack in &mut packs {
                pack.learn_from_people(self.effort.playouts > 0);
                pack.excuse_unsupported(&config.policy);
                ledger.enter(checks::run(pack, &config.policy), pack);
                pack.levels.retain(|level| level.entry.source.is_selected);
            }
            let findings = ledger.close(scope.is_complete, &self.unchecked());
            Ok(Audit { packs, findings, effort: self.effort, is_strict: self.is_strict, jobs: self.jobs })
        })?
    }

    /// `is_wanted` gets the place of each level among all that are audited.
    fn examine_all(
        &self,
        packs: &mut [AuditedPack],
        policy: &Policy,
        is_wanted: &dyn Fn(usize) -> bool,
        progress: &dyn Progress,
    ) {
        let wanted = selected(packs).enumerate().filter(|&(place, _)| is_wanted(place));
        let mut levels: Vec<&mut Level> = wanted.map(|(_, level)| level).collect();
        if !engine::is_wanted(policy) {
            engine::dismiss(levels.iter_mut().map(|level| &mut level.entry));
        }
        progress.start(levels.len());
        progress.warn(&broken_witnesses(&levels, policy));
        repeats::examine_each(levels, &|level, solves| {
            level.outcome = examine::examine_knowing(&level.entry, &self.effort, solves);
            engine::check_level(level);
            progress.advance();
        });
        for pack in packs {
            engine::check_pack(pack);
            pack.pack.settings.engine.as_ref().inspect(|engine| engine.dismiss());
        }
    }
}

type Stage<'a, P> = Box<dyn FnOnce(&mut [P]) -> Result<(), Error> + Send + 'a>;

/// The errors in the witnesses of the levels that an engine plays.
fn broken_witnesses(levels: &[&mut Level], policy: &Policy) -> Vec<Finding> {
    let witnessed = levels.iter().filter(|level| level.entry.game.is_engine && level.entry.witness.is_some());
    let mut found: Vec<(&Level, Option<Problem>)> = witnessed.map(|level| (&**level, None)).collect();
    share_out(found.iter_mut().collect(), |(level, problem)| {
        *problem = examine::broken_witness(&level.entry)
    });
    let error = |(level, problem): (&Level, Option<Problem>)| {
        let problem = problem.filter(|it| !policy.waives(it.code, level.pack(), Some(level.id())))?;
        Some(Finding::error_on(level, problem))
    };
    found.into_iter().filter_map(error).collect()
}

/// The levels that are audited, rather than only read for the sake of their pack.
fn selected(packs: &mut [AuditedPack]) -> impl Iterator<Item = &mut Level> {
    packs.iter_mut().flat_map(|pack| &mut pack.levels).filter(|level| level.entry.source.is_selected)
}

/// A finished audit.
pub struct Audit {
    pub(crate) packs: Vec<AuditedPack>,
    findings: Vec<Finding>,
    pub(crate) effort: Effort,
    pub(crate) is_strict: bool,
    pub(crate) jobs: usize,
}

impl Audit {
    /// Whether there is no error and, in a strict audit, no warning.
    pub fn passed(&self) -> bool {
        self.count(Severity::Error) == 0 && (!self.is_strict || self.count(Severity::Warning) == 0)
    }

    /// Every finding, with those to fix first at the front.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Every level, pack by pack, in the order of play.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.packs.iter().flat_map(|pack| &pack.levels)
    }

    pub(crate) fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }
}
