//! What each player has done, in four bytes for each level that they have played. Their IDs are kept only as hashes.

use std::hash::{DefaultHasher, Hasher};

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::results::{Plays, Reach, Tally};

const LEVEL_BITS: u32 = 17;
const ARM_BITS: u32 = 4;
const ATTEMPT_BITS: u32 = 7;
const WIN_BITS: u32 = 4;
pub const MOST_LEVELS: usize = 1 << LEVEL_BITS;
/// For one level.
pub const MOST_ARMS: usize = 1 << ARM_BITS;
const SECONDS_OF_A_DAY: f64 = 86_400.0;

/// One player on one arm of one level. From the high bits down: the level, the arm, the attempts and the wins.
#[derive(Clone, Copy)]
struct Visit(u32);

const fn largest(bits: u32) -> u32 {
    (1 << bits) - 1
}

impl Visit {
    fn new(level: usize, arm: usize) -> Visit {
        Visit(((level << ARM_BITS | arm) as u32) << (ATTEMPT_BITS + WIN_BITS))
    }

    fn level_and_arm(self) -> (usize, usize) {
        let both = (self.0 >> (ATTEMPT_BITS + WIN_BITS)) as usize;
        (both >> ARM_BITS, both % MOST_ARMS)
    }

    fn tally(self) -> Tally {
        Tally {
            attempts: (self.0 >> WIN_BITS & largest(ATTEMPT_BITS)).into(),
            wins: (self.0 & largest(WIN_BITS)).into(),
        }
    }

    /// The counts stop at what their bits hold. Only whether they are 0 has to be exact.
    fn add(&mut self, more: Tally) {
        let mut tally = self.tally();
        tally.add(more);
        let attempts = tally.attempts.min(largest(ATTEMPT_BITS).into()) as u32;
        let wins = tally.wins.min(largest(WIN_BITS).into()) as u32;
        self.0 = self.0 & !largest(ATTEMPT_BITS + WIN_BITS) | attempts << WIN_BITS | wins;
    }
}

#[derive(Default)]
pub struct Person {
    /// In seconds.
    last_seen: Option<i64>,
    /// In order.
    visits: SmallVec<[Visit; 4]>,
}

impl Person {
    pub fn visit(&mut self, level: usize, arm: usize, tally: Tally) {
        let at = self
            .visits
            .binary_search_by_key(&(level, arm), |visit| visit.level_and_arm())
            .unwrap_or_else(|at| {
                self.visits.insert(at, Visit::new(level, arm));
                at
            });
        self.visits[at].add(tally);
    }
}

#[derive(Default)]
pub struct People {
    by_hash: HashMap<u64, Person>,
    /// The last moment of the export.
    end: Option<i64>,
}

fn hash(id: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(id.as_bytes());
    hasher.finish()
}

impl People {
    /// The row that `id` is in may have no player, and still tells how long the export goes on.
    pub fn see(&mut self, id: &str, moment: Option<i64>) -> Option<&mut Person> {
        self.end = self.end.max(moment);
        if id.is_empty() {
            return None;
        }
        let person = self.by_hash.entry(hash(id)).or_default();
        person.last_seen = person.last_seen.max(moment);
        Some(person)
    }

    pub fn has(&self, id: &str) -> bool {
        self.by_hash.contains_key(&hash(id))
    }

    /// Gives each level and each arm its counts of players. Every arm that was visited must be there.
    pub fn count_into(&self, plays: &mut [Plays], active_days: f64) {
        let active_since = self.end.map(|end| end.saturating_sub((active_days * SECONDS_OF_A_DAY) as i64));
        let mut spreads: Vec<Vec<Spread>> =
            plays.iter().map(|it| vec![Spread::default(); it.arms.len()]).collect();
        for person in self.by_hash.values() {
            let is_active =
                active_days > 0.0 && person.last_seen.is_some() && person.last_seen >= active_since;
            for visits in person.visits.chunk_by(|a, b| a.level_and_arm().0 == b.level_and_arm().0) {
                let (level, _) = visits[0].level_and_arm();
                let has_left = !is_active && visits.iter().all(|visit| visit.tally().wins == 0);
                let has_tried = visits.iter().any(|visit| visit.tally().attempts > 0);
                count(&mut plays[level].all.reach, has_tried, has_left);
                for visit in visits {
                    let (_, arm) = visit.level_and_arm();
                    count(&mut plays[level].arms[arm].1.reach, visit.tally().attempts > 0, has_left);
                    spreads[level][arm].add(visit.tally());
                }
            }
        }
        for (plays, spreads) in plays.iter_mut().zip(spreads) {
            plays.all.reach.get_or_insert_default();
            for ((_, arm), spread) in plays.arms.iter_mut().zip(spreads) {
                arm.clustering = Some(spread.clustering());
            }
        }
    }
}

fn count(reach: &mut Option<Reach>, has_tried: bool, has_left: bool) {
    let reach = reach.get_or_insert_default();
    reach.entered += 1;
    reach.left += u64::from(has_left);
    reach.reached += u64::from(has_tried);
    reach.churned += u64::from(has_tried && has_left);
}

/// Sums over the players of one arm. They are whole numbers, so the order of the players changes nothing.
#[derive(Clone, Default)]
struct Spread {
    sum: Tally,
    squares: Tally,
    products: u64,
}

impl Spread {
    fn add(&mut self, own: Tally) {
        self.sum.add(own);
        self.squares.add(Tally { attempts: own.attempts.pow(2), wins: own.wins.pow(2) });
        self.products += own.attempts * own.wins;
    }

    /// The variance of the wins with each player as one sample, over that with each attempt as one.
    fn clustering(&self) -> f64 {
        let rate = self.sum.win_rate();
        let by_players = self.squares.wins as f64 - 2.0 * rate * self.products as f64
            + rate * rate * self.squares.attempts as f64;
        (by_players / (self.sum.attempts as f64 * rate * (1.0 - rate))).max(1.0)
    }
}
