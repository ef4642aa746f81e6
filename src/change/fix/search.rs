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
use crate::change::trial::{Bench, Trial};
use crate::game::Random;
use crate::game::tweak::{PLAIN_COST, Tweak};

pub const CHOICES: usize = 3;
/// With more changed, it is no longer the designer's level.
const MOST_COST: u32 = 8 * PLAIN_COST + 9;
/// Of those that cost the same: how many are tweaked further, solved, played, and judged.
const KEPT: usize = 3;
const MOST_SOLVED: usize = 800;
const MOST_PLAYED: usize = 100;
const MOST_JUDGED: usize = 12;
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
}

pub struct Search<'a> {
    pub bench: Bench<'a>,
    pub goal: &'a Goal,
    /// The fingerprints of the pack's levels.
    pub taken: &'a HashSet<blake3::Hash>,
    pub random: Random,
}

type Waiting = BTreeMap<u32, Vec<(Rc<Step>, Tweak)>>;

impl Search<'_> {
    /// The best first. `outcome` is that of the level as it is.
    pub fn run(&mut self, outcome: &Outcome) -> Vec<Choice> {
        let start = Step { native: self.bench.sketch.native.clone(), edits: Vec::new() };
        let mut waiting = Waiting::new();
        let mut seen = HashSet::new();
        self.offer(start, outcome, 0, &mut waiting);
        for _ in 0..MOST_COSTS {
            let Some((cost, mut candidates)) = waiting.pop_first() else { break };
            candidates.shuffle(&mut self.random);
            let (mut choices, mut misses) = self.try_all(candidates, &mut seen);
            if !choices.is_empty() {
                let preferred = self.goal.preferred;
                let distance =
                    |choice: &Choice| preferred.map_or(0.0, |it| (choice.fresh_difficulty - it).abs());
                choices.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
                choices.truncate(CHOICES);
                return choices;
            }
            // A wrong count has too many mends to guess among, unless one edit does it.
            if outcome.verdict != Verdict::Invalid {
                misses.sort_by(|a, b| a.0.total_cmp(&b.0));
                for (_, edits, trial) in misses.into_iter().take(KEPT) {
                    self.offer(Step { native: trial.native, edits }, &trial.outcome, cost, &mut waiting);
                }
            }
        }
        Vec::new()
    }

    fn offer(&mut self, step: Step, outcome: &Outcome, cost: u32, waiting: &mut Waiting) {
        let game = &self.bench.sketch.game;
        let tweaks = match outcome.verdict {
            Verdict::Invalid => game.corrections(&step.native),
            _ => [game.tweaks(&step.native, &mut self.random), limits(outcome, game.limit_cost())].concat(),
        };
        let step = Rc::new(step);
        for tweak in tweaks.into_iter().filter(|tweak| cost + tweak.cost <= MOST_COST) {
            waiting.entry(cost + tweak.cost).or_default().push((step.clone(), tweak));
        }
    }

    /// The choices, and the misses with how far off each is.
    fn try_all(
        &mut self,
        candidates: Vec<(Rc<Step>, Tweak)>,
        seen: &mut HashSet<(blake3::Hash, Option<u32>)>,
    ) -> (Vec<Choice>, Vec<Miss>) {
        let (mut choices, mut misses) = (Vec::new(), Vec::new());
        let (mut solved, mut played, mut judged, mut nodes) = (0, 0, 0, 0);
        let wanted = if self.goal.range.is_some() { CHOICES } else { MOST_JUDGED };
        for (step, tweak) in candidates {
            let is_spent =
                solved == MOST_SOLVED || played == MOST_PLAYED || nodes > self.bench.max_nodes() / 4;
            if is_spent || judged == MOST_JUDGED || choices.len() == wanted {
                break;
            }
            let Some(mut trial) = self.bench.read(tweak.applied_to(&step.native)) else { continue };
            let fingerprint = trial.puzzle.fingerprint();
            let is_new =
                !self.taken.contains(&fingerprint) && seen.insert((fingerprint, trial.puzzle.move_limit()));
            if !is_new || self.bench.sketch.carry(&trial.native).is_none() {
                continue;
            }
            self.bench.solve_quickly(&mut trial);
            solved += 1;
            nodes += trial.nodes();
            if self.goal.range.is_some() && trial.outcome.verdict == Verdict::Solvable {
                trial.play();
                played += 1;
            }
            let edits = [&step.edits[..], &[tweak.what]].concat();
            let distance = self.goal.distance(&trial, trial.difficulty());
            if distance > 0.0 {
                misses.push((distance, edits, trial));
                continue;
            }
            judged += 1;
            match self.judge(&mut trial) {
                Some(fresh_difficulty) => choices.push(Choice { edits, trial, fresh_difficulty }),
                None => misses.push((distance, edits, trial)),
            }
        }
        (choices, misses)
    }

    /// Its fresh difficulty, if both that and what an audit will find meet the goal.
    fn judge(&mut self, trial: &mut Trial) -> Option<f64> {
        self.bench.solve_fully(trial);
        let fresh = trial.fresh_difficulty(self.random.next_u64())?;
        [trial.difficulty(), Some(fresh)]
            .into_iter()
            .all(|it| self.goal.distance(trial, it) == 0.0)
            .then_some(fresh)
    }
}

type Miss = (f64, Vec<String>, Trial);

impl Goal {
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
    let mut limits: Vec<u32> =
        [0, 1, 2, 3, 5, 8, 12].into_iter().flat_map(|spare| [least + spare, limit + spare]).collect();
    limits.sort_unstable();
    limits.dedup();
    limits.retain(|&other| other != limit);
    let tweak = |other: u32| Tweak::set(format!("set the move limit to {other}"), cost, "/move_limit", other);
    limits.into_iter().map(tweak).collect()
}
