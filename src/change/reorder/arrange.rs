//! Gives each seat a level.
//!
//! A campaign that rises already keeps its order, and has only its faults repaired. Any other gets an aim for each
//! seat: the stated curve or its own difficulties in rising order, with a sawtooth on top. A level that is near its
//! seat's aim stays, and the rest are dealt to the free seats.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::mechanics::Introductions;
use super::{Groups, repair, settle};
use crate::audit::pacing::{Curve, Point, Seat};
use crate::audit::trend::{never_falling, running_means};
use crate::finding::Code;
use crate::pack::Tag;
use crate::rules::Random;
use crate::sorting::{Sorting, grouped};

/// In points of difficulty around the trend.
const SAWTOOTH: [f64; 4] = [-6.0, -2.0, 2.0, 6.0];
const FINALE: f64 = 9.0;
/// A level that is so near its aim stays.
const NEAR: f64 = 4.0;
const TREND_REACH: usize = 15;
/// A new order must leave no more than this part of the strain.
const WORTHWHILE: f64 = 0.9;

/// Returns what it couldn't do.
pub fn arrange(curve: &mut Curve, movable: &Groups, mut random: Random) -> Vec<String> {
    let groups = &mut movable.clone();
    let (original, findings_before) = (curve.points.clone(), settle::findings(curve));
    hold_lessons(curve, groups);
    let given = curve.points.clone();
    let difficulties: Vec<f64> = given.iter().map(|point| point.difficulty).collect();
    let own_trend = never_falling(&running_means(&difficulties, TREND_REACH.min(given.len() / 6)));
    let mut rising = difficulties.clone();
    rising.sort_unstable_by(f64::total_cmp);
    let is_sound = rises(curve, &own_trend, &rising);
    let unstated = if is_sound { own_trend } else { rising };
    let trend: Vec<f64> =
        unstated.iter().enumerate().map(|(at, &own)| curve.stated(at).unwrap_or(own)).collect();
    let mut introductions = Introductions::of(curve);
    let strain = |curve: &Curve, introductions: &Introductions| {
        repair::strain(curve, &trend) + repair::OF_A_SPIKE * introductions.crowded(curve).len() as f64
    };
    let strain_before = strain(curve, &introductions);

    if !is_sound {
        let seats = (0..groups.len()).filter(|&at| groups[at].is_some());
        let aims = with_sawtooth(curve, &trend);
        grouped(seats, |&at| groups[at]).iter().for_each(|seats| deal(curve, seats, &aims));
    }
    introductions.space_out(curve, groups);
    repair::repair(curve, groups, &trend, &introductions, &mut random);
    settle::settle(curve, movable, &introductions, &mut random);
    let is_worthwhile = strain(curve, &introductions) <= WORTHWHILE * strain_before;
    let findings_if_dealt = settle::findings(curve);

    // The given order may need only a few swaps. Of the two, the one with fewer findings is taken.
    let dealt = std::mem::replace(&mut curve.points, given);
    if findings_if_dealt > 0 || !is_worthwhile {
        settle::settle(curve, movable, &introductions, &mut random);
    }
    let findings_if_kept = settle::findings(curve);
    if findings_if_dealt < findings_if_kept || (findings_if_dealt == findings_if_kept && is_worthwhile) {
        curve.points = dealt;
    }
    if settle::findings(curve) > findings_before {
        curve.points = original;
    }
    introductions.complaints(curve)
}

/// Levels tagged `tutorial` come first. They stay there, as do the other first levels that teach, or that are among
/// the easiest of the pack and not far harder than the next.
fn hold_lessons(curve: &mut Curve, groups: &mut Groups) {
    let is_tutorial = |curve: &Curve, at: usize| curve.points[at].tag == Some(Tag::Tutorial);
    let lessons = curve.seats.iter().take_while(|seat| seat.is_lesson).count();
    let mut strays: Vec<usize> = (lessons..groups.len()).filter(|&at| is_tutorial(curve, at)).collect();
    strays.order_by(|&a, &b| curve.points[b].difficulty.total_cmp(&curve.points[a].difficulty));
    for at in 0..lessons {
        if groups[at].is_some()
            && !is_tutorial(curve, at)
            && let Some(index) = strays.iter().rposition(|&stray| groups[stray] == groups[at])
        {
            curve.points.swap(at, strays.remove(index));
        }
    }

    let mut difficulties: Vec<f64> = curve.points.iter().map(|point| point.difficulty).collect();
    difficulties.sort_unstable_by(f64::total_cmp);
    for (at, group) in groups.iter_mut().enumerate().take(lessons) {
        let own = curve.points[at].difficulty;
        let is_peak =
            curve.points.get(at + 1).is_some_and(|next| own > next.difficulty + curve.settings.spike);
        let is_easy = own <= difficulties[(2 * lessons).min(difficulties.len() / 2)] && !is_peak;
        group.take_if(|_| is_easy || is_tutorial(curve, at) || !curve.level(at).entry.teaches.is_empty());
    }
}

fn rises(curve: &Curve, trend: &[f64], rising: &[f64]) -> bool {
    let Some((first, last)) = trend.first().zip(trend.last()) else { return true };
    let spread = rising[rising.len() * 9 / 10] - rising[rising.len() / 10];
    let is_about_shape = |code| matches!(code, Code::Plateau | Code::Flat | Code::OffCurve | Code::Wall);
    let has_shape = curve.faults().iter().all(|fault| !is_about_shape(fault.code) || fault.length == 1);
    has_shape && (curve.settings.curve.is_some() || last - first >= spread / 2.0)
}

fn with_sawtooth(curve: &Curve, trend: &[f64]) -> Vec<f64> {
    // However hard the campaign gets, a breather is a level that is won often enough to break a wall.
    let is_won = |at: &usize| curve.win_rate(*at).0 >= 2.0 * curve.settings.wall_win_rate;
    let hardest_won = (0..trend.len()).filter(is_won).map(|at| curve.points[at].difficulty).reduce(f64::max);
    let breather =
        hardest_won.filter(|_| curve.settings.curve.is_none()).map_or(f64::INFINITY, |it| it - NEAR);
    let mut beat = 0;
    let aim = |(at, seat): (usize, &Seat)| {
        let is_before_finale = curve.seats.get(at + 1).is_some_and(|next| next.is_finale);
        let lift = match beat % SAWTOOTH.len() {
            _ if seat.is_lesson || is_before_finale => SAWTOOTH[0],
            _ if seat.is_finale => FINALE,
            beat => SAWTOOTH[beat],
        };
        beat = if seat.is_lesson || seat.is_finale { 0 } else { beat + 1 };
        if lift == SAWTOOTH[0] { breather.min(trend[at] + lift) } else { trend[at] + lift }
    };
    curve.seats.iter().enumerate().map(aim).collect()
}

fn is_demanding(point: &Point) -> bool {
    point.tag >= Some(Tag::Hard)
}

/// Rearranges the levels of these seats among them.
fn deal(curve: &mut Curve, seats: &[usize], aims: &[f64]) {
    // The levels are what they are, so the nth highest aim becomes the nth highest difficulty.
    let mut by_aim = seats.to_vec();
    by_aim.order_by(|&a, &b| aims[a].total_cmp(&aims[b]));
    let mut levels: Vec<Point> = seats.iter().map(|&at| curve.points[at]).collect();
    levels.order_by(|a, b| a.difficulty.total_cmp(&b.difficulty));
    let wanted: HashMap<usize, f64> =
        by_aim.into_iter().zip(levels.iter().map(|point| point.difficulty)).collect();

    let mut free = BTreeSet::new();
    for &at in seats {
        let point = &curve.points[at];
        let is_weak = curve.seats[at].is_finale && point.tag.is_some_and(|tag| tag != Tag::Challenge);
        let crowds =
            at > 0 && !free.contains(&(at - 1)) && is_demanding(point) && is_demanding(&curve.points[at - 1]);
        if is_weak || crowds || (point.difficulty - wanted[&at]).abs() > NEAR {
            free.insert(at);
        }
    }
    let mut pool = Pool::of(free.iter().map(|&at| curve.points[at]));
    let (finales, others): (Vec<usize>, Vec<usize>) =
        free.iter().rev().partition(|&&at| curve.seats[at].is_finale);
    for at in finales.into_iter().chain(others) {
        let is_taken_by_demanding =
            |other: &usize| !free.contains(other) && curve.points.get(*other).is_some_and(is_demanding);
        let needs_breather = [at.wrapping_sub(1), at + 1].iter().any(is_taken_by_demanding);
        let kinds: &[usize] = if curve.seats[at].is_finale {
            &[CHALLENGE]
        } else if needs_breather {
            &[PLAIN]
        } else {
            &[PLAIN, HARD, CHALLENGE]
        };
        let is_peak = !curve.seats[at].is_finale && aims[at] > aims[at.saturating_sub(1)];
        let level = pool
            .take(kinds, wanted[&at], is_peak)
            .or_else(|| pool.take(&[PLAIN, HARD, CHALLENGE], wanted[&at], false));
        curve.points[at] = level.unwrap_or(curve.points[at]);
        free.remove(&at);
    }
}

const PLAIN: usize = 0;
const HARD: usize = 1;
const CHALLENGE: usize = 2;

/// The levels that have no seat yet: by kind of tag, then by tenths of difficulty and index.
struct Pool([BTreeMap<(i64, usize), Point>; 3]);

fn tenths(difficulty: f64) -> i64 {
    (10.0 * difficulty).round() as i64
}

impl Pool {
    fn of(points: impl Iterator<Item = Point>) -> Pool {
        let mut pool = Pool(Default::default());
        for point in points {
            let kind = match point.tag {
                Some(Tag::Challenge) => CHALLENGE,
                Some(Tag::Hard) => HARD,
                _ => PLAIN,
            };
            pool.0[kind].insert((tenths(point.difficulty), point.level), point);
        }
        pool
    }

    /// The nearest to the aim. Seats are filled from the last, so at a peak a level that is far above it goes first,
    /// since it would fit no earlier seat better.
    fn take(&mut self, kinds: &[usize], aim: f64, is_peak: bool) -> Option<Point> {
        let aim = (tenths(aim), 0);
        let hardest = kinds.iter().filter_map(|&kind| Some((*self.0[kind].last_key_value()?.0, kind))).max();
        let overdue = hardest.filter(|(key, _)| is_peak && key.0 > aim.0 + tenths(2.0 * FINALE));
        let beside = |&kind: &usize| {
            let levels = &self.0[kind];
            levels
                .range(..aim)
                .next_back()
                .into_iter()
                .chain(levels.range(aim..).next())
                .map(move |(key, _)| (*key, kind))
        };
        let (key, kind) =
            overdue.or_else(|| kinds.iter().flat_map(beside).min_by_key(|(key, _)| (key.0 - aim.0).abs()))?;
        self.0[kind].remove(&key)
    }
}
