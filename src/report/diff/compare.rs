//! Matches the levels, chapters and findings of two audits, and finds those that differ.

use std::collections::{BTreeMap, HashMap};

use super::stored::{Chapter, Finding, Level, Stored};

/// In points of difficulty. A smaller shift is within the noise.
const NOTABLE_SHIFT: f64 = 3.0;

/// One thing as each audit has it.
#[derive(Clone, Copy, Default)]
pub struct Pair<T> {
    pub old: T,
    pub new: T,
}

pub struct Comparison<'a> {
    pub audits: Pair<&'a Stored>,
    pub new_findings: Vec<&'a Finding>,
    pub gone_findings: Vec<&'a Finding>,
    /// Listed by one audit, while the other left out some of their kind without naming them.
    pub unsure_findings: Vec<&'a Finding>,
    pub added: Vec<&'a Level>,
    pub removed: Vec<&'a Level>,
    pub other_verdict: Vec<Pair<&'a Level>>,
    /// With another hash or version.
    pub changed: Vec<Pair<&'a Level>>,
    pub moved: Vec<Pair<&'a Level>>,
    /// In difficulty, with the largest shift first.
    pub shifted: Vec<Pair<&'a Level>>,
    /// Every chapter of either audit, by pack and number.
    pub chapters: BTreeMap<(&'a str, u64), Pair<Option<&'a Chapter>>>,
    /// For each game whose solver's version changed.
    pub solvers: Vec<Pair<Option<&'a str>>>,
}

impl<'a> Comparison<'a> {
    pub fn of(old: &'a Stored, new: &'a Stored) -> Self {
        let old_levels = by_id(old);
        let new_levels = by_id(new);
        let with_its_past = |level| Some(Pair { old: *old_levels.get(&id(level))?, new: level });
        let kept: Vec<Pair<&Level>> = new.levels.iter().filter_map(with_its_past).collect();
        let kept_where = |differ: fn(&Level, &Level) -> bool| -> Vec<Pair<&Level>> {
            kept.iter().copied().filter(|pair| differ(pair.old, pair.new)).collect()
        };
        let mut shifted = kept_where(|a, b| a.model == b.model && shift(a, b) >= NOTABLE_SHIFT);
        shifted.sort_by(|a, b| shift(b.old, b.new).total_cmp(&shift(a.old, a.new)));
        let (new_findings, perhaps_new) = findings_only_in(new, old);
        let (gone_findings, perhaps_gone) = findings_only_in(old, new);
        Comparison {
            audits: Pair { old, new },
            new_findings,
            gone_findings,
            unsure_findings: [perhaps_new, perhaps_gone].concat(),
            added: new.levels.iter().filter(|level| !old_levels.contains_key(&id(level))).collect(),
            removed: old.levels.iter().filter(|level| !new_levels.contains_key(&id(level))).collect(),
            other_verdict: kept_where(|a, b| a.verdict != b.verdict),
            changed: kept_where(|a, b| a.hash != b.hash || a.version != b.version),
            moved: kept_where(|a, b| a.chapter != b.chapter || a.index != b.index),
            shifted,
            chapters: chapters(old, new),
            solvers: changed_solvers(old, new),
        }
    }
}

fn id(level: &Level) -> (&str, &str) {
    (&level.pack, &level.id)
}

/// Where an ID repeats, the first level has it.
fn by_id(audit: &Stored) -> HashMap<(&str, &str), &Level> {
    audit.levels.iter().rev().map(|level| (id(level), level)).collect()
}

fn shift(old: &Level, new: &Level) -> f64 {
    match (old.difficulty, new.difficulty) {
        (Some(before), Some(after)) => (after - before).abs(),
        _ => 0.0,
    }
}

/// What makes two findings the same. Lines and wording may shift, so they don't count.
fn identity(finding: &Finding) -> (&str, &str, Option<&str>, &str) {
    let file_name = finding.file.rsplit('/').next().unwrap_or_default();
    let subject = finding.id.as_deref().unwrap_or(file_name);
    (&finding.severity, &finding.code, finding.pack.as_deref(), subject)
}

/// Those that `other` surely lacks, and those that it may only have left out. Each of its findings, listed or not,
/// answers for one of `audit`.
fn findings_only_in<'a>(audit: &'a Stored, other: &'a Stored) -> (Vec<&'a Finding>, Vec<&'a Finding>) {
    let mut unmatched: HashMap<_, usize> = HashMap::new();
    for finding in other.findings.iter().chain(other.unlisted_findings.iter().flatten()) {
        *unmatched.entry(identity(finding)).or_default() += 1;
    }
    let mut only_here = Vec::new();
    for finding in &audit.findings {
        match unmatched.get_mut(&identity(finding)) {
            Some(left) if *left > 0 => *left -= 1,
            _ => only_here.push(finding),
        }
    }
    let cut_short = other.cut_short();
    only_here.into_iter().partition(|it| !cut_short.contains(&(it.pack.as_deref(), it.code.as_str())))
}

fn chapters<'a>(old: &'a Stored, new: &'a Stored) -> BTreeMap<(&'a str, u64), Pair<Option<&'a Chapter>>> {
    let mut pairs: BTreeMap<(&str, u64), Pair<_>> = BTreeMap::new();
    for chapter in &old.chapters {
        pairs.entry((&chapter.pack, chapter.chapter)).or_default().old = Some(chapter);
    }
    for chapter in &new.chapters {
        pairs.entry((&chapter.pack, chapter.chapter)).or_default().new = Some(chapter);
    }
    pairs
}

fn solver_by_game(audit: &Stored) -> BTreeMap<&str, Option<&str>> {
    audit.levels.iter().map(|level| (level.game.as_str(), level.solver.as_deref())).collect()
}

fn changed_solvers<'a>(old: &'a Stored, new: &'a Stored) -> Vec<Pair<Option<&'a str>>> {
    let new_solvers = solver_by_game(new);
    let pair = |(game, solver)| Some(Pair { old: solver, new: *new_solvers.get(game)? });
    solver_by_game(old).into_iter().filter_map(pair).filter(|it| it.old != it.new).collect()
}
