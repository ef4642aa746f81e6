//! How a sort position looks to a player, who likes to join runs, to bring layers home and to keep a bottle empty.
//!
//! It is the same with any mechanics, which only decide what is legal, what wins and what is plainly lost.

use smallvec::SmallVec;

use super::bottle::Bottle;
use super::canonical::in_one_form;
use super::glance::{Glance, Glances, NO_COLOR};
use super::level::{Bottles, Level, Pour};
use super::rules::UNSEEN;
use crate::players::{self, Offer, Playouts, Sampling, Scene};
use crate::rules::{Move, Rules};
use crate::search::bits;
use crate::sorting::Sorting;

// A position looks worse by so much for each of these.
const RUN: i32 = 3;
const LAYER_ASTRAY: i32 = 1;
const BOTTLE_IN_USE: i32 = 4;
/// The fewer colors there are on top, the more of them match.
const COLOR_ON_TOP: i32 = 5;
/// A position of no more bottles is kept without an allocation.
const USUAL_BOTTLES: usize = 16;

pub fn playouts(level: &Level, sampling: Sampling) -> Playouts {
    players::play(SortScene::of(level), sampling)
}

type Numbers = SmallVec<[u32; USUAL_BOTTLES]>;

#[derive(PartialEq)]
pub struct Position {
    /// The numbers of the open bottles' glances, in the scene's order of kinds, and rising within each kind.
    glances: Numbers,
    memory: Vec<u64>,
}

pub struct SortScene<'a> {
    level: &'a Level,
    /// The indexes of the open bottles, kind by kind, in an order that doesn't depend on how the level is written.
    order: Vec<u8>,
    /// In that order.
    kinds: Vec<u8>,
    glances: Glances<'a>,
}

impl<'a> SortScene<'a> {
    pub fn of(level: &'a Level) -> Self {
        let order: Vec<u8> = in_one_form(level).into_iter().map(|(_, index)| index).collect();
        let terms = level.terms();
        let traits = |index: u8| {
            let index = usize::from(index);
            Some((
                level.bottles[index].capacity,
                terms.as_ref()?.bottles[index],
                terms.as_ref()?.watchers(index),
            ))
        };
        let kind = |&index: &u8| {
            let is_alike = |&other: &u8| traits(index).is_some() && traits(other) == traits(index);
            order.iter().copied().find(is_alike).unwrap_or(index)
        };
        let mut by_kind = order.clone();
        by_kind.order_by_key(|index| order.iter().position(|&first| first == kind(index)));
        SortScene {
            level,
            kinds: by_kind.iter().map(kind).collect(),
            order: by_kind,
            glances: Glances::new(level),
        }
    }

    /// Bottles of one kind can trade places, so each position has one form.
    #[inline]
    fn position(&self, mut glances: Numbers, memory: Vec<u64>) -> Position {
        let mut rest = &mut glances[..];
        for alike in self.kinds.chunk_by(u8::eq) {
            let (numbers, others) = rest.split_at_mut(alike.len());
            numbers.sort_unstable();
            rest = others;
        }
        Position { glances, memory }
    }

    fn position_of(&mut self, Bottles { all, memory }: Bottles) -> Position {
        let number = |(&index, &kind): (&u8, &u8)| self.glances.number(all[usize::from(index)], kind);
        let glances = self.order.iter().zip(&self.kinds).map(number).collect();
        self.position(glances, memory)
    }

    fn bottles(&self, position: &Position) -> Bottles {
        let mut bottles = Bottles { all: self.level.bottles.all.clone(), memory: position.memory.clone() };
        for (&index, &number) in self.order.iter().zip(&position.glances) {
            bottles[usize::from(index)] = self.glances.get(number).bottle;
        }
        bottles
    }

    /// A pour between places in the scene's order, as one between the level's bottles.
    fn in_level(&self, Pour { from, to }: Pour) -> Pour {
        Pour { from: self.order[usize::from(from)], to: self.order[usize::from(to)] }
    }

    /// Asks the plain rules. `None` if the pour is illegal or plainly loses.
    fn wins(&self, before: &Bottles, pour: Pour) -> Option<bool> {
        let (level, pour) = (self.level, self.in_level(pour));
        level.flow(before, pour).ok()?;
        let mut after = before.clone();
        level.play(&mut after, pour.into());
        let has_hope =
            level.remembering(&after).all(|(it, memory)| it.lower_bound(level, &after, memory, 0).is_some());
        has_hope.then(|| level.is_won(&after))
    }

    /// How much worse a pour of so many layers makes the two bottles look. `tops` has the bottles that each color tops.
    #[inline]
    fn change(&self, source: &Glance, target: &Glance, layers: u8, tops: &[u64]) -> i32 {
        let mut change = -LAYER_ASTRAY * i32::from(source.astray.min(layers));
        if layers == source.run {
            change -= RUN;
            match source.under {
                NO_COLOR => change -= BOTTLE_IN_USE,
                under if under == UNSEEN || tops[usize::from(under)] == 0 => change += COLOR_ON_TOP,
                _ => {}
            }
        }
        let is_home = match target.top {
            NO_COLOR => {
                change += RUN + BOTTLE_IN_USE;
                self.level.allows_end(target.kind.into(), source.top)
            }
            top if top == source.top => target.astray == 0,
            _ => {
                change += RUN;
                false
            }
        };
        change + if is_home { 0 } else { LAYER_ASTRAY * i32::from(layers) }
    }
}

impl Scene for SortScene<'_> {
    type Position = Position;

    fn start(&mut self, _: u64) -> Position {
        self.position_of(self.level.start())
    }

    /// The pours that bare each bottom run, and one for each bottle that is then one too many.
    fn apparent_moves(&mut self) -> f64 {
        let (bottles, settings) = (&self.level.bottles, &self.level.settings);
        let digging = |bottle: &Bottle| bottle.pours_until_pure(settings.pour, settings.reveal);
        let bottoms = || bottles.iter().filter_map(|bottle| bottle.layers().first());
        let distinct = bottoms().fold(0_u64, |set, color| set | 1 << color).count_ones();
        (bottles.iter().map(digging).sum::<u32>() + bottoms().count() as u32 - distinct).into()
    }

    fn offer(&mut self, position: &Position, offers: &mut Vec<Offer>) {
        let numbers = &position.glances[..];
        let glance = |place: usize| self.glances.get(numbers[place]);
        let mut tops = [0_u64; NO_COLOR as usize + 1];
        let (mut roomy, mut unsorted, mut look) = (0_u64, 0, 0);
        for place in 0..numbers.len() {
            let it = glance(place);
            let is_new_color = it.top != NO_COLOR && tops[usize::from(it.top)] == 0;
            tops[usize::from(it.top)] |= 1 << place;
            roomy |= u64::from(it.has_room) << place;
            unsorted += u32::from(!it.is_sorted);
            look += RUN * i32::from(it.runs)
                + LAYER_ASTRAY * i32::from(it.astray)
                + BOTTLE_IN_USE * i32::from(it.runs.min(1))
                + COLOR_ON_TOP * i32::from(is_new_color);
        }
        let empties = tops[usize::from(NO_COLOR)];
        // Without mechanics, a pour that fits is legal, and one can only win where it sorts the last two bottles.
        let in_doubt = (!self.level.is_plain() || unsorted <= 2).then(|| self.bottles(position));
        let mixes = self.level.lets_colors_mix();
        // Of bottles that are just alike, the first stands for all. It is the second that takes a pour from the first.
        let repeats =
            (1..numbers.len()).fold(0_u64, |set, at| set | u64::from(numbers[at] == numbers[at - 1]) << at);
        for from in bits(((1 << numbers.len()) - 1) & !empties & !repeats) {
            let source = glance(from);
            let alike = tops[usize::from(source.top)];
            let takers = if mixes { roomy } else { roomy & (alike | empties) };
            for to in bits(takers & !(1 << from) & (!repeats | 2 << from)) {
                let target = glance(to);
                let is_pointless = source.runs == 1 && target.runs == 0 && source.kind == target.kind;
                let Some(layers) = self.level.settings.pour.amount(source.run, target.bottle.room()) else {
                    continue;
                };
                if is_pointless {
                    continue;
                }
                let pour = Pour { from: from as u8, to: to as u8 };
                let Move(step) = pour.into();
                match in_doubt.as_ref().map_or(Some(false), |bottles| self.wins(bottles, pour)) {
                    Some(true) => offers.push(Offer::winning(step)),
                    Some(false) => offers.push(Offer {
                        step,
                        look: (look + self.change(source, target, layers, &tops)) as f32,
                    }),
                    None => {}
                }
            }
        }
    }

    fn after(&mut self, position: &Position, step: u32) -> Position {
        let pour = Pour::from(Move(step));
        let [from, to] = [pour.from, pour.to].map(usize::from);
        let mut glances = Numbers::from_slice(&position.glances);
        let (source, target) = (self.glances.get(glances[from]), self.glances.get(glances[to]));
        let (color, layers) =
            (source.top, self.level.settings.pour.amount(source.run, target.bottle.room()).unwrap_or(0));
        // These are numbered first with any mechanics too, so that an idle one changes no order.
        glances[from] = self.glances.drained(glances[from], layers);
        glances[to] = self.glances.filled(glances[to], color, layers);
        if self.level.is_plain() {
            return self.position(glances, Vec::new());
        }
        let mut bottles = self.bottles(position);
        self.level.play(&mut bottles, self.in_level(pour).into());
        self.position_of(bottles)
    }

    /// It leaves out what the mechanics remember.
    fn face(&self, position: &Position) -> u64 {
        position.glances.iter().fold(0, |face, &number| face.wrapping_add(self.glances.get(number).face))
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::games::sort::testing::{random_level, random_mixture, random_with_bombs_or_uncover};
    use crate::rules::Random;
    use crate::search::testing::cases;

    #[test]
    fn the_offers_lead_where_the_plain_rules_do() {
        let mut random = Random::seed_from_u64(0);
        let kinds = [random_level, random_mixture, random_with_bombs_or_uncover];
        for level in kinds.into_iter().flat_map(|kind| cases(26, 150, kind)) {
            let (mut scene, mut bottles) = (SortScene::of(&level), level.start());
            for _ in 0..20 {
                let play = |step: Move| {
                    let mut next = bottles.clone();
                    level.play(&mut next, step);
                    next
                };
                let legal: Vec<Bottles> = level.moves(&bottles).into_iter().map(play).collect();
                let Some(chosen) = legal.choose(&mut random).filter(|_| !level.is_won(&bottles)) else {
                    break;
                };
                let (here, mut offers) = (scene.position_of(bottles.clone()), Vec::new());
                scene.offer(&here, &mut offers);
                let has_win = legal.iter().any(|next| level.is_won(next));
                assert_eq!(offers.iter().any(|offer| offer.wins()), has_win, "{level:?} {bottles:?}");

                let offered: Vec<Position> =
                    offers.iter().map(|offer| scene.after(&here, offer.step)).collect();
                let plain: Vec<Position> = legal.iter().map(|next| scene.position_of(next.clone())).collect();
                assert!(offered.iter().all(|it| plain.contains(it)), "{level:?} {bottles:?}");
                let is_kept = |(step, next): (Move, &Position)| {
                    let Pour { from, to } = step.into();
                    let (source, target) = (bottles[usize::from(from)], bottles[usize::from(to)]);
                    let is_pure = source.layers().iter().all(|&color| color == source.slots[0]);
                    (is_pure && target.height == 0) || offered.contains(next)
                };
                let are_all_kept = level.moves(&bottles).into_iter().zip(&plain).all(is_kept);
                assert!(are_all_kept || !level.is_plain(), "{level:?} {bottles:?}");
                bottles = chosen.clone();
            }
        }
    }
}
