//! A simulated player. It rates each pour by what shows and adds some carelessness. Before it uses up an
//! empty bottle, it plays a few moves ahead in its head.

mod view;

use rand::Rng;

use super::Sort;
use super::canonical::Canonical;
use super::level::{Bottle, Level, Pour};
use super::rules::borders;
use crate::game::Random;
use crate::game::players::{Player, Playout, Skill, choice_bits};
use crate::game::search::{bits, mix};
use view::{NOTHING, View};

/// For each skill: the most that a whim adds to a rating, the ideas that it thinks through, and how far.
const CARELESSNESS: [i32; 3] = [60, 35, 20];
const IDEAS: [usize; 3] = [2, 4, 8];
const LOOKAHEAD: [usize; 3] = [4, 9, 16];

/// Pours on offer, each with its rating.
type Options = Vec<(i32, Pour)>;

/// One game in progress, real or imagined.
struct Round<'a> {
    settings: &'a Sort,
    /// Only where its mechanics have a say. The bottles are then the level's own.
    level: Option<&'a Level>,
    bottles: Vec<Bottle>,
    view: View,
    last: Option<Pour>,
    /// The positions since a run was last dug off, as sums of changes. No earlier one can come back.
    recent: Vec<u64>,
}

fn code(bottle: &Bottle) -> u64 {
    let slots = u128::from_le_bytes(bottle.slots);
    mix(slots as u64
        ^ mix((slots >> 64) as u64 ^ u64::from(bottle.height) << 6 ^ u64::from(bottle.capacity) << 22))
}

impl<'a> Round<'a> {
    fn new(bottles: &[Bottle], settings: &'a Sort, level: Option<&'a Level>) -> Self {
        let mut round = Round {
            settings,
            level,
            bottles: bottles.into(),
            view: View::of(bottles),
            last: None,
            recent: vec![0],
        };
        round.follow_mechanics();
        round
    }

    /// Lets happen what happens by itself, and sees what is out of reach or not where it may end.
    fn follow_mechanics(&mut self) {
        let Some(level) = self.level else { return };
        level.settle(&mut self.bottles);
        for (at, bottle) in self.bottles.iter().enumerate() {
            self.view.update(at, bottle);
            let is_misplaced = bottle.top().is_some_and(|color| !level.allows_end(at, color));
            self.view.qualify(
                at,
                bottle.locked || bottle.is_shut,
                level.is_sorted(&self.bottles, at),
                is_misplaced,
            );
        }
    }

    /// What the mechanics add to a pour's rating, or `None` if they forbid it.
    fn rate_by_mechanics(&self, level: &Level, pour: Pour) -> Option<i32> {
        let (color, _) = level.flow(&self.bottles, pour).ok()?;
        let target = usize::from(pour.to);
        // A bottle that is meant for this color costs nothing to use.
        let is_meant = level.allows_end(target, color) && !level.allows_end(target, NOTHING);
        Some(if is_meant && self.bottles[target].height == 0 { 50 } else { 0 })
    }

    fn copy(&mut self, other: &Round) {
        self.bottles.clone_from(&other.bottles);
        self.recent.clone_from(&other.recent);
        (self.view, self.last) = (other.view, other.last);
    }

    /// Lists the pours that a player would consider. A ball player finishes the run that it has begun to move.
    fn consider(&self, skill: Skill, random: &mut Random, options: &mut Options) {
        let view = &self.view;
        let empties = view.topped_by(NOTHING);
        let is_first_of_size = |&at: &usize| {
            self.level.is_some()
                || bits(empties & ((1 << at) - 1)).all(|other| view.looks[other].room != view.looks[at].room)
        };
        let empties = bits(empties).filter(is_first_of_size).fold(0, |mask, at| mask | 1 << at);
        options.clear();
        for from in bits(view.unsorted & !view.closed) {
            for to in bits((view.topped_by(view.looks[from].top) & view.roomy & !(1 << from)) | empties) {
                let pour = Pour { from: from as u8, to: to as u8 };
                let Some(mut rating) = view.rate(from, to, self.settings.pour, skill) else { continue };
                if let Some(level) = self.level {
                    let Some(more) = self.rate_by_mechanics(level, pour) else { continue };
                    rating += more;
                }
                let whim = ((random.next_u32() >> 16) as i32 * CARELESSNESS[skill as usize]) >> 16;
                options.push((rating + whim + 100 * i32::from(self.last == Some(pour)), pour));
            }
        }
    }

    /// Makes a pour, unless it leads back to an earlier position.
    fn try_pour(&mut self, pour: Pour) -> bool {
        let (from, to) = (usize::from(pour.from), usize::from(pour.to));
        let (look, room) = (self.view.looks[from], self.view.looks[to].room);
        let Some(layers) = self.settings.pour.amount(look.run, room) else { return false };
        let (mut source, mut target) = (self.bottles[from], self.bottles[to]);
        source.remove(layers, self.settings.reveal);
        target.add(look.top, layers);
        let mut position = 0;
        if layers == look.run && !look.is_pure {
            self.recent.clear();
        } else {
            // Under mechanics, it matters which bottle holds what.
            let code_at =
                |bottle: &Bottle, at: usize| code(bottle).rotate_left(self.level.map_or(0, |_| at as u32));
            let change = code_at(&source, from)
                .wrapping_add(code_at(&target, to))
                .wrapping_sub(code_at(&self.bottles[from], from))
                .wrapping_sub(code_at(&self.bottles[to], to));
            position = self.recent[self.recent.len() - 1].wrapping_add(change);
            if self.recent.contains(&position) {
                return false;
            }
        }
        self.recent.push(position);
        (self.bottles[from], self.bottles[to], self.last) = (source, target, Some(pour));
        self.view.update(from, &source);
        self.view.update(to, &target);
        self.follow_mechanics();
        true
    }

    /// Whether a pour could bring a hidden layer to the top, past which nobody can plan.
    fn is_blind(&self, pour: Pour) -> bool {
        let look = self.view.looks[usize::from(pour.from)];
        look.under == NOTHING && !look.is_pure
    }
}

fn take_best(options: &mut Options) -> Option<Pour> {
    let best = (0..options.len()).max_by_key(|&at| options[at].0)?;
    Some(options.swap_remove(best).1)
}

pub struct SortPlayer<'a> {
    start: Round<'a>,
    round: Round<'a>,
    imagined: Round<'a>,
    options: Options,
    imagined_options: Options,
    /// The pours to make before thinking again, last first.
    plan: Vec<Pour>,
    line: Vec<Pour>,
}

impl<'a> SortPlayer<'a> {
    pub fn new(level: &'a Level, canonical: &Canonical) -> Self {
        let round = |()| match level.is_plain() {
            true => Round::new(canonical.bottles(0), &level.settings, None),
            false => Round::new(&level.bottles, &level.settings, Some(level)),
        };
        let [start, round, imagined] = [(); 3].map(round);
        SortPlayer {
            start,
            round,
            imagined,
            options: Vec::new(),
            imagined_options: Vec::new(),
            plan: Vec::new(),
            line: Vec::new(),
        }
    }

    /// Imagines play after an idea into `line`. Returns whether that escapes getting stuck.
    fn imagine(&mut self, idea: Pour, skill: Skill, random: &mut Random) -> bool {
        let SortPlayer { imagined, imagined_options: options, line, .. } = self;
        imagined.copy(&self.round);
        line.clear();
        options.clear();
        options.push((0, idea));
        while let Some(pour) = take_best(options) {
            let (is_blind, takes_empty) =
                (imagined.is_blind(pour), imagined.view.looks[usize::from(pour.to)].run == 0);
            if !imagined.try_pour(pour) {
                continue;
            }
            line.push(pour);
            let has_bottle_back = !takes_empty && imagined.view.looks[usize::from(pour.from)].run == 0;
            if is_blind
                || has_bottle_back
                || imagined.view.unsorted == 0
                || line.len() > LOOKAHEAD[skill as usize]
            {
                return true;
            }
            imagined.consider(skill, random, options);
        }
        false
    }

    /// Makes the next pour, if there is one. Of ideas that all end badly, it follows the one that lasts longest.
    fn pour(&mut self, skill: Skill, random: &mut Random) -> Option<()> {
        let mut ideas = IDEAS[skill as usize];
        while self.plan.is_empty() || ideas < IDEAS[skill as usize] {
            let Some(idea) = take_best(&mut self.options).filter(|_| ideas > 0 || self.plan.is_empty())
            else {
                break;
            };
            let is_routine = self.plan.is_empty() && self.round.view.looks[usize::from(idea.to)].run > 0;
            if is_routine && self.round.try_pour(idea) {
                return Some(());
            }
            let escapes = self.imagine(idea, skill, random);
            if escapes || self.line.len() > self.plan.len() {
                self.plan.clear();
                self.plan.extend(self.line.iter().rev());
            }
            if escapes {
                break;
            }
            ideas = ideas.saturating_sub(1);
        }
        self.round.try_pour(self.plan.pop()?).then_some(())
    }
}

impl Player for SortPlayer<'_> {
    fn play(&mut self, skill: Skill, random: &mut Random) -> Playout {
        self.round.copy(&self.start);
        self.plan.clear();
        let patience = 20 + 4 * self.start.bottles.iter().map(|bottle| u32::from(bottle.height)).sum::<u32>();
        let mut thought = 0;
        for _ in 0..patience.min(self.start.settings.move_limit.unwrap_or(patience)) {
            self.round.consider(skill, random, &mut self.options);
            thought += choice_bits(self.options.len());
            if self.pour(skill, random).is_none() {
                break;
            }
            if self.round.view.unsorted == 0 {
                return Playout { won: true, progress: 1.0, thought };
            }
        }
        let (before, after) = (borders(&self.start.bottles) as f64, borders(&self.round.bottles) as f64);
        Playout { won: false, progress: (before - after) / (before + 1.0), thought }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::testing::{fewest_moves, random_level, random_mixture};
    use super::*;
    use crate::game::engine::Table;

    const SKILLS: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Expert];

    #[test]
    fn hidden_colors_never_affect_a_rating() {
        let mut random = Random::seed_from_u64(1);
        for level in (0..500).map(|_| random_level(&mut random)) {
            let mut repainted = level.bottles.clone();
            for bottle in &mut repainted {
                bits(bottle.hidden.into()).for_each(|layer| bottle.slots[layer] = 50);
            }
            let options = |bottles: &[Bottle], skill| {
                let mut options = Vec::new();
                Round::new(bottles, &level.settings, None).consider(
                    skill,
                    &mut Random::seed_from_u64(2),
                    &mut options,
                );
                options
            };
            // The game itself shows when a bottle is finished.
            if level.bottles.iter().zip(&repainted).all(|(a, b)| a.is_done() == b.is_done()) {
                assert!(
                    SKILLS.iter().all(|&skill| options(&level.bottles, skill) == options(&repainted, skill))
                );
            }
        }
    }

    #[test]
    fn no_player_beats_the_optimum() {
        let (mut random, mut wins) = (Random::seed_from_u64(3), 0);
        for make in [random_level, random_mixture].repeat(300) {
            let mut level = make(&mut random);
            let fewest = fewest_moves(&Table::new(&level, 0));
            for (limit, skill) in
                [fewest - 1, fewest].into_iter().flat_map(|limit| SKILLS.map(|skill| (limit, skill)))
            {
                level.settings.move_limit = Some(limit);
                let won = SortPlayer::new(&level, &Canonical::of(&level)).play(skill, &mut random).won;
                assert!(!won || (limit == fewest && fewest != u32::MAX), "{level:?}");
                wins += u32::from(won);
            }
        }
        assert!(wins > 600, "{wins}");
    }
}
