//! Spreads an audit over several machines. Each solves a share of the levels, and one then puts the shares together.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Audit, AuditedPack, Auditor, Effort, Level, Outcome, Progress, selected};
use crate::finding::Problem;
use crate::program::Greeting;
use crate::sorting::Sorting;
use crate::threads::with_threads;
use crate::words::{self, Shown, count};
use crate::{Error, output};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MOST_SHARES: usize = 10_000;

/// The `number`th of so many, from 1.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Share {
    pub number: usize,
    pub of: usize,
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Share, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, of)| number.trim().parse().ok().zip(of.trim().parse().ok()));
        let share = numbers.map(|(number, of)| Share { number, of });
        let is_valid = |share: &Share| (1..=share.of).contains(&share.number) && share.of <= MOST_SHARES;
        share
            .filter(is_valid)
            .ok_or_else(|| format!("write it like 2/8, counting from 1, with at most {MOST_SHARES} shares"))
    }
}

impl Share {
    /// They are dealt out in turn, so that each gets early and late levels alike.
    fn has(self, place: usize) -> bool {
        place % self.of + 1 == self.number
    }

    pub fn file_name(self) -> String {
        format!("share-{}-of-{}.json", self.number, self.of)
    }
}

/// What one machine has found. Only the same version of the tool reads it.
#[derive(Deserialize, Serialize)]
struct Solved {
    share: Share,
    terms: Terms,
    /// By pack.
    engines: BTreeMap<String, EngineReport>,
    levels: Vec<SolvedLevel>,
}

/// What all the shares of one audit have in common.
#[derive(Deserialize, Serialize, PartialEq)]
struct Terms {
    version: String,
    effort: Effort,
    paths: Vec<PathBuf>,
    /// Digests, of all the levels and of the files that the engines' commands name.
    levels: String,
    engines: String,
}

#[derive(Deserialize, Serialize)]
struct EngineReport {
    greeting: Result<Greeting, String>,
    failure: Option<Problem>,
}

#[derive(Deserialize, Serialize)]
struct SolvedLevel {
    outcome: Outcome,
    /// Of a level that an engine plays.
    plays: Option<Value>,
}

/// Stands for all that the outcomes depend on, other than the engines.
fn digest_of_levels(packs: &mut [AuditedPack]) -> String {
    let mut hasher = blake3::Hasher::new();
    for Level { pack, entry, .. } in selected(packs) {
        let witness = entry.witness.as_ref().map(|witness| (witness.deal, witness.length, witness.moves()));
        let names = entry
            .puzzle
            .iter()
            .zip(&witness)
            .flat_map(|(puzzle, it)| it.2.iter().map(|&step| puzzle.name_move(step)));
        let played = (entry.game, entry.hash, entry.puzzle_digest(), &entry.inherited, Vec::from_iter(names));
        hasher.update(format!("{:?}", (pack, &entry.id, entry.line, played, witness)).as_bytes());
    }
    hasher.finalize().to_string()
}

fn digest_of_engines(packs: &[AuditedPack]) -> String {
    let files =
        packs.iter().filter_map(|pack| pack.pack.settings.engine.as_ref()).flat_map(|it| it.program.files());
    words::digest(&format!("{:?}", Vec::from_iter(files.map(|file| crate::files::digest(&file)))))
}

impl Auditor {
    /// Solves a share of the levels, and writes what it found into a folder. Returns how many it solved.
    pub(crate) fn solve_share(
        &self,
        share: Share,
        folder: &Path,
        progress: &dyn Progress,
    ) -> Result<usize, Error> {
        let (config, scope) = self.select()?;
        fs::create_dir_all(folder).map_err(Error::cannot("make", folder))?;
        let solved = with_threads(self.jobs, || {
            let mut packs = Vec::new();
            for mut pack in self.load(scope.selections)? {
                pack.settings.telemetry = None;
                packs.push(AuditedPack::new(pack, &config.policy));
            }
            self.examine_all(&mut packs, &config.policy, &|place| share.has(place), progress);
            Ok::<_, Error>(self.solved(share, &mut packs))
        })??;
        let path = folder.join(share.file_name());
        output::write(&path, |out| Ok(serde_json::to_writer(out, &solved)?))
            .map_err(Error::cannot("write", &path))?;
        Ok(solved.levels.len())
    }

    fn solved(&self, share: Share, packs: &mut [AuditedPack]) -> Solved {
        let terms = Terms {
            version: VERSION.into(),
            effort: self.effort,
            paths: self.paths.clone(),
            levels: digest_of_levels(packs),
            engines: digest_of_engines(packs),
        };
        let report = |pack: &AuditedPack| {
            let greeting = pack.pack.settings.engine.as_ref()?.known_greeting()?;
            Some((pack.name().to_owned(), EngineReport { greeting, failure: pack.engine_failure.clone() }))
        };
        let engines = packs.iter().filter_map(report).collect();
        let own = selected(packs).enumerate().filter(|&(place, _)| share.has(place));
        let level = |(_, level): (usize, &mut Level)| SolvedLevel {
            outcome: std::mem::take(&mut level.outcome),
            plays: level.entry.puzzle.as_ref().and_then(|puzzle| Some(puzzle.outside()?.plays())),
        };
        Solved { share, terms, engines, levels: own.map(level).collect() }
    }

    /// The whole audit, from the shares in these folders. It solves nothing, and runs no engine.
    pub(crate) fn merge(mut self, folders: &[PathBuf]) -> Result<Audit, Error> {
        let shares = all_shares(folders)?;
        self.effort = shares[0].terms.effort;
        if self.paths.is_empty() {
            self.paths.clone_from(&shares[0].terms.paths);
        }
        let (config, scope) = self.select()?;
        for settings in scope.selections.iter().map(|selection| &selection.settings) {
            let greeting =
                shares.iter().find_map(|share| Some(share.engines.get(&settings.name)?.greeting.clone()));
            let greeting = greeting.unwrap_or_else(|| Err("no share has started it".into()));
            settings.engine.as_ref().inspect(|engine| engine.assume(greeting));
        }
        self.run_by(&config, scope, Box::new(|_| Ok(())), Box::new(|packs| hand_out(shares, packs)))
    }
}

/// In order, and each once.
fn all_shares(folders: &[PathBuf]) -> Result<Vec<Solved>, Error> {
    let mut shares: BTreeMap<usize, (PathBuf, Solved)> = BTreeMap::new();
    for path in folders.iter().map(|folder| share_files(folder)).collect::<Result<Vec<_>, _>>()?.concat() {
        let solved: Solved = serde_json::from_slice(&fs::read(&path).map_err(Error::cannot("read", &path))?)
            .map_err(|cause| {
                Error::damaged(format!(
                    "{} is damaged, or is from another version of levelaudit: {cause}.",
                    path.shown()
                ))
            })?;
        if let Some((first, other)) = shares.values().next() {
            expect_one_audit((first, other), (&path, &solved))?;
        }
        if let Some((twin, _)) = shares.get(&solved.share.number) {
            return Err(Error::usage(format!(
                "{} and {} are the same share. Give only one.",
                twin.shown(),
                path.shown()
            )));
        }
        shares.insert(solved.share.number, (path, solved));
    }
    let total = shares.values().next().map_or(1, |(_, solved)| solved.share.of.min(MOST_SHARES));
    let missing: Vec<usize> = (1..=total).filter(|number| !shares.contains_key(number)).collect();
    if !missing.is_empty() {
        let (many, numbers) = (count(missing.len(), "share"), words::list(missing, "and"));
        return Err(Error::usage(format!(
            "the audit lacks {many} of {total}: {numbers}. Give the folder of each."
        )));
    }
    Ok(shares.into_values().map(|(_, solved)| solved).collect())
}

fn share_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).map_err(Error::cannot("read", folder))?.flatten();
    let mut files: Vec<PathBuf> = entries
        .filter(|it| output::is_share(&it.file_name().to_string_lossy()))
        .map(|it| it.path())
        .collect();
    files.order_by(Ord::cmp);
    if files.is_empty() {
        return Err(Error::usage(format!(
            "{} has no share. `levelaudit --shard K/N --out DIR` writes one.",
            folder.shown()
        )));
    }
    Ok(files)
}

fn expect_one_audit(
    (one_path, one): (&Path, &Solved),
    (other_path, other): (&Path, &Solved),
) -> Result<(), Error> {
    let what = if one.share.of != other.share.of {
        "numbers of shares"
    } else if one.terms.levels != other.terms.levels {
        "levels"
    } else if one.terms.engines != other.terms.engines {
        "engines"
    } else if one.terms != other.terms {
        "options, or versions of levelaudit"
    } else {
        return Ok(());
    };
    Err(Error::usage(format!(
        "{} and {} come from audits with different {what}.",
        one_path.shown(),
        other_path.shown()
    )))
}

/// Gives each level the outcome that its share has found.
fn hand_out(shares: Vec<Solved>, packs: &mut [AuditedPack]) -> Result<(), Error> {
    if shares[0].terms.levels != digest_of_levels(packs) || shares[0].terms.version != VERSION {
        return Err(Error::usage(
            "the shares were solved for other levels than these, or by another version of levelaudit. Merge them in a \
             checkout of the same commit.",
        ));
    }
    for pack in packs.iter_mut() {
        pack.engine_failure = shares.iter().find_map(|share| share.engines.get(pack.name())?.failure.clone());
    }
    let total = shares.len();
    let mut shares: Vec<_> = shares.into_iter().map(|share| share.levels.into_iter()).collect();
    for (place, level) in selected(packs).enumerate() {
        let damaged =
            || Error::damaged(format!("share {} of {total} is damaged. Solve it again.", place % total + 1));
        let SolvedLevel { outcome, plays } = shares[place % total].next().ok_or_else(damaged)?;
        let puzzle = level.entry.puzzle.as_deref();
        if let Some((outside, plays)) = puzzle.and_then(|puzzle| puzzle.outside()).zip(plays) {
            outside.recall(plays).map_err(|_| damaged())?;
        }
        level.outcome = Outcome { helper_name: puzzle.map_or("", |puzzle| puzzle.helper_name()), ..outcome };
    }
    Ok(())
}
