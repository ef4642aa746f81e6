//! Mends a pack in memory. Easing a spike may bare another beside it, so that takes a few rounds.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::needs::{self, Need, Needs, REACH};
use super::released::{Guard, HeldBack};
use super::search::{Choice, MOST_COST, Search};
use super::{Mend, Request, UNREADABLE};
use crate::Error;
use crate::audit::pacing::{self, Aim};
use crate::audit::{AuditedPack, Effort, Progress};
use crate::change::trial::Tester;
use crate::change::work::{self, Work};
use crate::config::Policy;
use crate::pack::Sketch;
use crate::rules::tweak::PLAIN_COST;
use crate::sorting::sorted_set;

const ROUNDS: usize = 5;

pub fn plan(
    work: &mut Work,
    index: usize,
    request: &Request,
    held: &mut HeldBack,
    progress: &dyn Progress,
) -> Result<Vec<Mend>, Error> {
    let (effort, parts) = (work.audit.effort, &work.parts[index]);
    let is_wanted = |code| request.codes.is_empty() || request.codes.contains(&code);
    let mut guard = Guard { request, pack: index, held };
    let pack = &work.audit.packs[index];
    let mut needs = needs::of_findings(pack, work.audit.findings(), |level, finding| {
        parts.has(&pack.levels[level])
            && is_wanted(finding.code)
            && guard.allows(pack, level, finding.code, finding.severity)
    });
    let pack = &mut work.audit.packs[index];
    if let Some((low, high)) = request.difficulty.map(Need::around) {
        for (at, level) in pack.levels.iter().enumerate().filter(|(_, level)| parts.has(level)) {
            let changes_anyway = needs.get(&at).is_some_and(Need::changes_puzzle);
            let is_off = level.difficulty().is_none_or(|it| !(low..=high).contains(&it));
            if (changes_anyway || is_off) && guard.allows_difficulty(pack, at) {
                needs.entry(at).or_default().range =
                    Some((low - level.added_by_people(), high - level.added_by_people()));
            }
        }
    }

    let taken = work::fingerprints(pack);
    let mut planner =
        Planner { request, effort, needs, taken, sketches: HashMap::new(), mends: BTreeMap::new() };
    for round in 0..ROUNDS {
        let mut aims =
            if request.difficulty.is_none() { planner.aims(pack, &work.policy) } else { Vec::new() };
        aims.retain(|aim| {
            is_wanted(aim.code)
                && parts.has(&pack.levels[aim.level])
                && (round == 0 || planner.has_bared(aim))
        });
        aims.retain(|aim| {
            work.policy.severity(aim.code).is_some_and(|it| guard.allows(pack, aim.level, aim.code, it))
        });
        let mut levels: Vec<usize> =
            if round == 0 { planner.needs.keys().copied().collect() } else { Vec::new() };
        for aim in aims {
            planner.needs.entry(aim.level).or_default().add(aim);
            levels.push(aim.level);
        }
        let mut levels = sorted_set(levels);
        levels.retain(|level| {
            planner.mends.get(level).is_none_or(|mend| mend.failure.is_none() && mend.cautions.is_empty())
        });
        if levels.is_empty() {
            break;
        }
        planner.round(pack, index, levels, progress)?;
    }
    Ok(planner.mends.into_values().collect())
}

struct Planner<'a> {
    request: &'a Request,
    effort: Effort,
    needs: Needs,
    /// The fingerprints of the pack's levels, and of the mended ones.
    taken: HashSet<blake3::Hash>,
    /// Only of the levels whose puzzles are to change.
    sketches: HashMap<usize, Sketch>,
    mends: BTreeMap<usize, Mend>,
}

impl Planner<'_> {
    /// Those of the pack as it is with the mends so far.
    fn aims(&mut self, pack: &mut AuditedPack, policy: &Policy) -> Vec<Aim> {
        let fits: Vec<_> =
            self.mends.keys().map(|&level| (level, pack.levels[level].fitted.take())).collect();
        self.trade_outcomes(pack);
        let aims = pacing::aims(pack, policy);
        self.trade_outcomes(pack);
        fits.into_iter().for_each(|(level, fitted)| pack.levels[level].fitted = fitted);
        aims
    }

    fn trade_outcomes(&mut self, pack: &mut AuditedPack) {
        for (&level, mend) in &mut self.mends {
            if let Some(choice) = mend.choices.get_mut(mend.chosen) {
                std::mem::swap(&mut choice.trial.outcome, &mut pack.levels[level].outcome);
            }
        }
    }

    /// Whether a fault is a mended level's, or beside one that was eased. A level that the audit had nothing against
    /// isn't touched otherwise.
    fn has_bared(&self, aim: &Aim) -> bool {
        let mut near = self.mends.range(aim.level.saturating_sub(2 * REACH)..=aim.level + 2 * REACH);
        near.any(|(&level, mend)| !mend.choices.is_empty() && (level == aim.level || mend.range.is_some()))
    }

    fn round(
        &mut self,
        pack: &AuditedPack,
        pack_index: usize,
        levels: Vec<usize>,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let mut unsketched = levels.clone();
        unsketched.retain(|level| self.needs[level].changes_puzzle() && !self.sketches.contains_key(level));
        self.sketches.extend(work::sketches(pack, &unsketched)?);

        progress.start(levels.len());
        let found = work::in_parallel(&levels, |&level| {
            let choices = self.search(pack, level);
            progress.advance();
            choices
        });
        for (level, choices) in levels.into_iter().zip(found) {
            self.accept(pack_index, level, choices);
        }
        Ok(())
    }

    fn search(&self, pack: &AuditedPack, level: usize) -> Vec<Choice> {
        let need = &self.needs[&level];
        let Some(sketch) = self.sketches.get(&level).filter(|_| need.changes_puzzle()) else {
            return Vec::new();
        };
        let tester = Tester { sketch, settings: &pack.pack.settings, effort: self.effort };
        let goal = &need.goal(pack, level);
        let random = work::random(self.request.seed, level);
        let mut search = Search { tester, goal, taken: &self.taken, most_cost: MOST_COST, random };
        let Some(earlier) = self.mends.get(&level).and_then(Mend::choice) else {
            return search.run(&sketch.native, &[], &pack.levels[level].outcome);
        };
        // A level that was only to be made winnable gets one more edit at most for the sake of its pacing.
        if pack.levels[level].difficulty().is_none() {
            search.most_cost = if earlier.edits.len() == 1 { 2 * PLAIN_COST - 1 } else { 0 };
        }
        search.run(&earlier.trial.native, &earlier.edits, &earlier.trial.outcome)
    }

    fn accept(&mut self, pack: usize, level: usize, mut choices: Vec<Choice>) {
        let need = &self.needs[&level];
        // Two copies of one level may have found the same mend.
        choices.retain(|choice| !self.taken.contains(&choice.trial.puzzle.fingerprint()));
        let chosen = self.request.choice.min(choices.len().saturating_sub(1));
        self.taken.extend(choices.get(chosen).map(|choice| choice.trial.puzzle.fingerprint()));
        if let Some(earlier) =
            self.mends.get_mut(&level).filter(|earlier| choices.is_empty() && !earlier.choices.is_empty())
        {
            earlier
                .cautions
                .push("It will stand out among its neighbors. Run fix again to ease it further.".into());
            return;
        }
        let failure = match self.sketches.get(&level) {
            _ if !need.changes_puzzle() || !choices.is_empty() => None,
            None => Some(UNREADABLE),
            Some(_) => Some(
                "no small edit was found that mends it and can be saved in its file. Try `levelaudit edit`.",
            ),
        };
        let (codes, failure) = (need.codes.iter().copied().collect(), failure.map(String::from));
        let mend =
            Mend { pack, level, codes, range: need.range, choices, chosen, failure, ..Mend::default() };
        self.mends.insert(level, mend);
    }
}
