//! Looks for the cheapest tweaks that bring a level to a goal.
//!
//! Candidates wait by the sum of their tweaks' costs, and the cheapest are tried first. If none of them will do, the
//! few that came nearest are tweaked further. All budgets are counts, so a seed always gives the same result.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use rand::Rng;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::Verdict;
use crate::audit::Outcome;
use crate::change::trial::{Tester, Trial};
use crate::rules::Random;
use crate::rules::tweak::{PLAIN_COST, Tweak};
use crate::search::watch;
use crate::sorting::{Sorting, sorted_set};

pub const CHOICES: usize = 3;
/// With more changed, it is no longer the designer's level.
pub const MOST_COST: u32 = 8 * PLAIN_COST + 9;
/// Of those that cost the same: how many are tweaked further, solved, played, and compared.
const KEPT: usize = 8;
const MOST_SOLVED: usize = 5000;
const MOST_PLAYED: usize = 60;
const MOST_HITS: usize = 20;
/// Of one level's whole search.
const MOST_COSTS: usize = 16;

pub struct Goal {
    /// The difficulty that it must have.
    pub range: Option<(f64, f64)>,
    /// What it had best be near.
    pub preferred: Option<f64>,
    pub most_lost_deals: f64,
}

pub struct Choice {
    pub edits: Vec<String>,
    pub trial: Trial,
    pub fresh_difficulty: f64,
}

/// A level that has been reached.
struct Step {
    native: Value,
    edits: Vec<String>,
    /// 1 if it has to get much easier, -1 if much harder, and else 0.
    direction: i32,
}

struct Screened {
    /// From the goal.
    distance: f64,
    edits: Vec<String>,
    trial: Trial,
}

pub struct Search<'a> {
    pub tester: Tester<'a>,
    pub goal: &'a Goal,
    /// The fingerprints of the pack's levels.
    pub taken: &'a HashSet<blake3::Hash>,
    pub most_cost: u32,
    pub random: Random,
}

type Waiting = BTreeMap<u32, Vec<(Rc<Step>, Tweak)>>;

impl Search<'_> {
    /// The best first. It starts from a level with this native form and outcome, which the `edits` have led to.
    pub fn run(&mut self, native: &Value, edits: &[String], outcome: &Outcome) -> Vec<Choice> {
        let mut waiting = Waiting::new();
        let mut seen = HashSet::new();
        self.offer(native.clone(), edits.into(), outcome, 0, &mut waiting);
        let is_way_out =
            |(_, tweak): &&(Rc<Step>, Tweak)| tweak.is_way_out && outcome.verdict != Verdict::Solvable;
        let ways_out: Vec<_> = waiting.values().flatten().filter(is_way_out).cloned().collect();
        for _ in 0..MOST_COSTS {
            let Some((cost, mut candidates)) = waiting.pop_first() else { break };
            candidates.shuffle(&mut self.random);
            candidates.order_by_key(|(step, tweak)| -step.direction * tweak.easing);
            // Two edits are worth a longer look than five.
            let part = if cost <= 2 * PLAIN_COST { 1 } else { 4 };
            let mut screened = self.screen(candidates, part, &mut seen);
            let mut choices = self.choose(&mut screened);
            if !choices.is_empty() {
                let mut untried = self.screen(ways_out, part, &mut seen);
                if let Some(way_out) = self.choose(&mut untried).into_iter().next() {
                    choices.truncate(CHOICES - 1);
                    choices.push(way_out);
                }
                return choices;
            }
            // A wrong count has too many mends to guess among, unless one edit does it.
            if outcome.verdict != Verdict::Invalid {
                for Screened { edits, trial, .. } in
                    screened.into_iter().take(if cost <= PLAIN_COST { KEPT } else { KEPT / 4 })
                {
                    self.offer(trial.native, edits, &trial.outcome, cost, &mut waiting);
                }
            }
        }
        Vec::new()
    }

    fn offer(
        &mut self,
        native: Value,
        edits: Vec<String>,
        outcome: &Outcome,
        cost: u32,
        waiting: &mut Waiting,
    ) {
        let step = Step { native, edits, direction: self.goal.direction(outcome) };
        let Tester { sketch, settings, .. } = self.tester;
        let tweaks = match outcome.verdict {
            Verdict::Invalid => (sketch.game.corrections)(&step.native),
            _ => [
                sketch.tweaks(&step.native, settings, &mut self.random),
                limits(outcome, sketch.game.limit_cost),
            ]
            .concat(),
        };
        let step = Rc::new(step);
        for tweak in tweaks.into_iter().filter(|tweak| cost + tweak.cost <= self.most_cost) {
            waiting.entry(cost + tweak.cost).or_default().push((step.clone(), tweak));
        }
    }

    /// Solves them in turn, until enough meet the goal or the budget is spent.
    fn screen(
        &mut self,
        candidates: Vec<(Rc<Step>, Tweak)>,
        part: usize,
        seen: &mut HashSet<(blake3::Hash, Option<u32>)>,
    ) -> Vec<Screened> {
        let is_alone = candidates.len() == 1;
        let mut screened = Vec::new();
        let (mut played, mut hits, mut nodes) = (0, 0, 0);
        for (step, tweak) in candidates {
            let is_spent = screened.len() == MOST_SOLVED / part
                || watch::is_called_off()
                || played == MOST_PLAYED
                || nodes > self.tester.screening_nodes() / part as u64;
            if is_spent || hits == if self.goal.range.is_some() { 2 * CHOICES } else { MOST_HITS } {
                break;
            }
            let Some(mut trial) = self.tester.read(tweak.applied_to(&step.native)) else { continue };
            let fingerprint = trial.puzzle.fingerprint();
            let is_new =
                !self.taken.contains(&fingerprint) && seen.insert((fingerprint, trial.puzzle.move_limit()));
            if !is_new || !self.tester.can_hold(&trial.native) {
                continue;
            }
            self.tester.solve_quickly(&mut trial);
            if is_alone && trial.outcome.verdict == Verdict::Unknown {
                self.tester.solve_fully(&mut trial);
            } else {
                trial.play();
            }
            let distance = self.goal.distance(&trial, trial.difficulty());
            nodes += trial.nodes();
            played += usize::from(trial.difficulty().is_some());
            hits += usize::from(distance == 0.0);
            screened.push(Screened { distance, edits: [&step.edits[..], &[tweak.what]].concat(), trial });
        }
        screened
    }

    /// Judges the likeliest first. The choices are taken out.
    fn choose(&mut self, screened: &mut Vec<Screened>) -> Vec<Choice> {
        let preferred = self.goal.preferred;
        let miss = |difficulty: Option<f64>| {
            preferred.zip(difficulty).map_or(0.0, |(wanted, own)| (own - wanted).abs())
        };
        screened.order_by(|a, b| {
            a.distance
                .total_cmp(&b.distance)
                .then(miss(a.trial.difficulty()).total_cmp(&miss(b.trial.difficulty())))
        });
        let (mut choices, mut nodes, mut index) = (Vec::new(), 0, 0);
        while let Some(hit) = screened.get_mut(index).filter(|it| it.distance == 0.0) {
            let fresh = self.judge(&mut hit.trial);
            nodes += hit.trial.nodes();
            if let Some(fresh_difficulty) = fresh {
                let Screened { edits, trial, .. } = screened.remove(index);
                choices.push(Choice { edits, trial, fresh_difficulty });
            } else {
                index += 1;
            }
            if choices.len() == CHOICES || (!choices.is_empty() && nodes > self.tester.screening_nodes()) {
                break;
            }
        }
        choices.order_by(|a, b| miss(Some(a.fresh_difficulty)).total_cmp(&miss(Some(b.fresh_difficulty))));
        choices
    }

    /// Its fresh difficulty, if both that and what an audit will find meet the goal.
    fn judge(&mut self, trial: &mut Trial) -> Option<f64> {
        self.tester.solve_fully(trial);
        let fresh = trial.fresh_difficulty(self.random.next_u64())?;
        [trial.difficulty(), Some(fresh)]
            .into_iter()
            .all(|it| self.goal.distance(trial, it) == 0.0)
            .then_some(fresh)
    }
}

impl Goal {
    fn direction(&self, outcome: &Outcome) -> i32 {
        const FAR: f64 = 10.0;
        match self.range.zip(outcome.rating.as_ref()) {
            _ if outcome.late_win.is_some() => 1,
            Some(((_, high), rating)) if rating.difficulty > high + FAR => 1,
            Some(((low, _), rating)) if rating.difficulty < low - FAR / 2.0 => -1,
            _ => 0,
        }
    }

    /// 0 where it is met.
    fn distance(&self, trial: &Trial, difficulty: Option<f64>) -> f64 {
        const UNWON: f64 = 1000.0;
        if trial.outcome.verdict != Verdict::Solvable {
            // The longer it takes to prove a level lost, the more room it has, and the nearer it is to a win.
            let late = trial
                .outcome
                .late_win
                .zip(trial.outcome.move_limit)
                .map(|(moves, limit)| f64::from(moves - limit));
            return late.map_or(2.0 * UNWON - libm::log1p(trial.nodes() as f64), |moves| UNWON + moves);
        }
        let off_range =
            self.range.zip(difficulty).map_or(0.0, |((low, high), it)| (it - it.clamp(low, high)).abs());
        off_range + 100.0 * (trial.lost_deals() - self.most_lost_deals).max(0.0)
    }
}

/// A level that has no move limit gets none.
fn limits(outcome: &Outcome, cost: u32) -> Vec<Tweak> {
    let Some(limit) = outcome.move_limit else { return Vec::new() };
    let least = outcome.shortest_win().unwrap_or(limit);
    let limits: Vec<u32> = match outcome.late_win {
        Some(moves) => (moves..moves + CHOICES as u32).collect(),
        None => [0, 1, 2, 3, 5, 8, 12].into_iter().flat_map(|spare| [least + spare, limit + spare]).collect(),
    };
    let tweak = |other: u32| Tweak::set(format!("set the move limit to {other}"), cost, "/move_limit", other);
    sorted_set(limits).into_iter().filter(|&other| other != limit).map(tweak).collect()
}
