//! How often a level would be won under each move limit, by the best evidence that there is.

use super::Level;
use super::fit::{Audience, FEWEST_ATTEMPTS};
use crate::players::Rating;
use crate::telemetry::Results;

/// People's own moves are gone by from so many attempts.
const ENOUGH_ATTEMPTS: u64 = 50;
/// Where no limit gives the wanted rate, the one proposed keeps this part of the wins that there would be with none.
const KEPT_WINS: f64 = 0.97;
/// The moves before the limit that tell how people would go on after it.
const LAST_MOVES: u32 = 3;
/// Shares are stored to about this.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The moves that people took.
    People,
    /// The simulated players, fitted to people's results.
    Calibration,
    Simulation,
}

impl Basis {
    pub fn name(self) -> &'static str {
        match self {
            Basis::People => "people",
            Basis::Calibration => "calibration",
            Basis::Simulation => "simulation",
        }
    }
}

impl Audience {
    pub fn of(levels: &[Level], is_calibrated: bool) -> Audience {
        const FEWEST_LEVELS: usize = 5;
        let pace = |level: &Level| {
            let (rating, limit) = (level.rating()?, level.outcome.move_limit);
            let own = Odds::of_people(level.judged()?, rating, limit)?.moves_at(0.5, limit);
            Some(f64::from(own) / f64::from(rating.moves_at(0.5)))
        };
        let mut paces: Vec<f64> = levels.iter().filter_map(pace).collect();
        paces.sort_unstable_by(f64::total_cmp);
        Audience {
            pace: if paces.len() >= FEWEST_LEVELS { paces[paces.len() / 2] } else { 1.0 },
            is_calibrated,
        }
    }
}

impl Level {
    /// A move limit for the pack's target win rate.
    pub(crate) fn proposal(&self) -> Option<Proposal> {
        Some(Odds::of(self, self.rating()?).propose(self.target_win_rate))
    }
}

pub struct Odds {
    pub basis: Basis,
    /// The shortest known win. No lower limit is proposed.
    pub shortest: u32,
    /// The win rate under each limit from 0. It never falls, and stays at the last.
    by_limit: Vec<f64>,
}

#[derive(Clone, Copy)]
pub struct Proposal {
    pub limit: u32,
    pub win_rate: f64,
    /// Whether any limit lets as many win as were wanted.
    pub is_within_reach: bool,
}

impl Odds {
    pub fn simulated(rating: &Rating) -> Odds {
        Odds::at_pace(rating, 1.0)
    }

    fn at_pace(rating: &Rating, pace: f64) -> Odds {
        let longest = (f64::from(rating.longest()) * pace).ceil() as u32;
        let rate = |limit: u32| rating.win_rate_within(Some((f64::from(limit) / pace).round() as u32));
        Odds {
            basis: Basis::Simulation,
            shortest: rating.shortest,
            by_limit: (0..=longest).map(rate).collect(),
        }
    }

    /// `rating` may come from more players than the level's own.
    pub fn of(level: &Level, rating: &Rating) -> Odds {
        let (Audience { pace, is_calibrated }, limit) = (level.audience, level.outcome.move_limit);
        if let Some(odds) = level.judged().and_then(|results| Odds::of_people(results, rating, limit)) {
            return odds;
        }
        let predicted = || level.forecast().filter(|_| is_calibrated).map(|forecast| forecast.win_rate);
        let odds = Odds::at_pace(rating, pace);
        match level.well_played().map(|tally| tally.win_rate()).or_else(predicted) {
            Some(win_rate) => odds.through(limit, win_rate),
            None if pace != 1.0 => Odds { basis: Basis::Calibration, ..odds },
            None => odds,
        }
    }

    /// Bent so that it has this win rate at this limit. A lower limit takes away the same part of the wins as before,
    /// and a higher one the same part of the losses.
    fn through(self, limit: Option<u32>, win_rate: f64) -> Odds {
        let own = self.at(limit);
        let bent = |rate: f64| {
            if rate <= own {
                win_rate * rate / own
            } else {
                win_rate + (1.0 - win_rate) * (rate - own) / (1.0 - own)
            }
        };
        Odds { basis: Basis::Calibration, by_limit: self.by_limit.into_iter().map(bent).collect(), ..self }
    }

    /// `None` unless enough of their wins tell their moves.
    fn of_people(results: &Results, rating: &Rating, limit: Option<u32>) -> Option<Odds> {
        let wins: u64 = results.by_moves.values().map(|tally| tally.wins).sum();
        if wins < FEWEST_ATTEMPTS || results.tally.attempts < ENOUGH_ATTEMPTS {
            return None;
        }
        let (&longest, _) = results.by_moves.iter().rfind(|(_, tally)| tally.wins > 0)?;
        let per_win = results.tally.win_rate() / wins as f64;
        let add = |rate: &mut f64, moves: u32| {
            *rate += results.by_moves.get(&moves).map_or(0.0, |tally| per_win * tally.wins as f64);
            Some(*rate)
        };
        let by_limit = (0..=longest).scan(0.0, add).collect();
        let odds = Odds { basis: Basis::People, shortest: rating.shortest, by_limit };
        Some(match limit {
            Some(limit) => odds.continued(limit, results, rating),
            None => odds,
        })
    }

    /// Nobody has played past the limit. Those who ran out of moves are taken to go on winning at the rate of the last
    /// moves before it. If losses don't tell their moves, the simulated players say how many of them ran out.
    fn continued(mut self, limit: u32, results: &Results, rating: &Rating) -> Odds {
        let at_limit = self.at(Some(limit));
        let losses_from =
            |moves: u32| results.by_moves.range(moves..).map(|(_, it)| it.losses() as f64).sum::<f64>();
        let part_that_ran_out = match losses_from(0) {
            0.0 => {
                let simulated = rating.win_rate_within(Some(limit));
                (rating.win_rate_within(None) - simulated) / (1.0 - simulated).max(ROUNDING)
            }
            told => losses_from(limit) / told,
        };
        let ran_out = (1.0 - results.tally.win_rate()) * part_that_ran_out;
        let earlier = |moves: u32| self.at(Some(limit.saturating_sub(moves)));
        let still_playing: f64 = (1..=LAST_MOVES).map(|moves| at_limit - earlier(moves) + ran_out).sum();
        let chance = (at_limit - earlier(LAST_MOVES)) / still_playing.max(ROUNDING);

        let last = self.at(None);
        self.by_limit.resize(self.by_limit.len().max(2 * limit as usize + 1), last);
        let mut left = ran_out;
        for rate in &mut self.by_limit[limit as usize + 1..] {
            left *= 1.0 - chance;
            *rate = rate.max(at_limit + ran_out - left);
        }
        self
    }

    pub fn at(&self, limit: Option<u32>) -> f64 {
        limit
            .and_then(|limit| self.by_limit.get(limit as usize))
            .or(self.by_limit.last())
            .copied()
            .unwrap_or(0.0)
    }

    fn lowest_for(&self, win_rate: f64) -> u32 {
        self.shortest.max(self.by_limit.partition_point(|&rate| rate < win_rate - ROUNDING) as u32)
    }

    /// The moves within which this part of the wins come, under a limit.
    pub fn moves_at(&self, part: f64, limit: Option<u32>) -> u32 {
        self.lowest_for(part * self.at(limit))
    }

    /// The lowest limit that lets this share win or, if none does, one that costs few wins.
    pub fn propose(&self, win_rate: f64) -> Proposal {
        let is_within_reach = self.at(None) >= win_rate - ROUNDING;
        let limit = match self.by_limit.first() == self.by_limit.last() {
            _ if is_within_reach => self.lowest_for(win_rate),
            // Nobody has won, so nothing is known of a win but the shortest.
            true => 2 * self.shortest,
            false => self.moves_at(KEPT_WINS, None),
        };
        Proposal { limit, win_rate: self.at(Some(limit)), is_within_reach }
    }
}
