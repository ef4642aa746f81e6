//! How a sort position looks to a player, who likes to join runs, to bring layers home and to keep a bottle empty.
//!
//! It is the same with any mechanics, which only decide what is legal, what wins and what is plainly lost.

use super::bottle::Bottle;
use super::canonical::in_one_form;
use super::glance::{Glances, NO_NUMBER, Number};
use super::level::{Bottles, Level, Pour};
use super::view::View;
use crate::players::{self, Offer, Playouts, Sampling, Scene};
use crate::rules::{Move, Rules};
use crate::sorting::Sorting;

// A position has a fixed number of places, so that it is quick to copy and to sort.
const FEW_PLACES: usize = 16;
const MANY_PLACES: usize = 64;

pub fn playouts(level: &Level, sampling: Sampling) -> Playouts {
    if level.bottles.len() <= FEW_PLACES && level.colors.len() < FEW_PLACES {
        players::play(SortScene::<FEW_PLACES>::of(level), sampling)
    } else {
        players::play(SortScene::<MANY_PLACES>::of(level), sampling)
    }
}

#[derive(Clone, PartialEq)]
pub struct Position<const N: usize> {
    /// Those of the open bottles' glances, and then [`NO_NUMBER`]. They rise, so that the order of the bottles of one kind
    /// doesn't count.
    numbers: [Number; N],
    /// The sum of the glances' faces.
    face: u64,
    /// A plain level has none.
    memory: Option<Vec<u64>>,
}

/// For a level of at most `N` bottles, and fewer colors.
pub struct SortScene<'a, const N: usize> {
    level: &'a Level,
    /// The indexes of the open bottles, kind by kind, in an order that doesn't depend on how the level is written.
    order: Vec<u8>,
    glances: Glances<'a>,
    start: Option<Position<N>>,
}

impl<'a, const N: usize> SortScene<'a, N> {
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
        let glances = Glances::new(level, by_kind.iter().map(kind).collect());
        SortScene { level, order: by_kind, glances, start: None }
    }

    fn position_of(&mut self, Bottles { all, memory }: Bottles) -> Position<N> {
        let (mut numbers, mut face) = ([NO_NUMBER; N], 0_u64);
        for (place, &index) in self.order.iter().enumerate() {
            numbers[place] = self.glances.number(all[usize::from(index)], self.glances.kinds[place]);
            face = face.wrapping_add(self.glances.get(numbers[place]).face);
        }
        numbers.sort_unstable();
        Position { numbers, face, memory: (!self.level.is_plain()).then_some(memory) }
    }

    fn bottles(&self, position: &Position<N>) -> Bottles {
        let mut bottles = Bottles {
            all: self.level.bottles.all.clone(),
            memory: position.memory.clone().unwrap_or_default(),
        };
        for (&index, &number) in self.order.iter().zip(&position.numbers) {
            bottles[usize::from(index)] = self.glances.get(number).bottle;
        }
        bottles
    }

    /// A pour between places in the scene's order, as one between the level's bottles.
    fn in_level(&self, Pour { from, to }: Pour) -> Pour {
        Pour { from: self.order[usize::from(from)], to: self.order[usize::from(to)] }
    }

    /// Asks the plain rules. It drops each offer that is illegal or plainly loses, and marks those that win.
    fn vet(&self, position: &Position<N>, offers: &mut Vec<Offer>) {
        let (level, before) = (self.level, self.bottles(position));
        offers.retain_mut(|offer| {
            let pour = self.in_level(Move(offer.step).into());
            if level.flow(&before, pour).is_err() {
                return false;
            }
            let mut after = before.clone();
            level.play(&mut after, pour.into());
            if level.is_won(&after) {
                *offer = Offer::winning(offer.step);
            }
            level.remembering(&after).all(|(it, memory)| it.lower_bound(level, &after, memory, 0).is_some())
        });
    }
}

/// Rising numbers with one of them changed, and rising again. It takes no branch, since none could be predicted.
#[inline(always)]
fn replaced<const N: usize>(numbers: &[Number; N], old: Number, new: Number) -> [Number; N] {
    let mut others = [NO_NUMBER; N];
    for at in 0..N - 1 {
        others[at] = if numbers[at] < old { numbers[at] } else { numbers[at + 1] };
    }
    let mut all = [others[0].min(new); N];
    for at in 1..N {
        all[at] = others[at].min(new).max(others[at - 1]);
    }
    all
}

impl<const N: usize> Scene for SortScene<'_, N> {
    type Position = Position<N>;

    fn start(&mut self, _: u64) -> Position<N> {
        let start = self.start.take().unwrap_or_else(|| self.position_of(self.level.start()));
        self.start.insert(start).clone()
    }

    /// The pours that bare each bottom run, and one for each bottle that is then one too many.
    fn apparent_moves(&mut self) -> f64 {
        let (bottles, settings) = (&self.level.bottles, &self.level.settings);
        let digging = |bottle: &Bottle| bottle.pours_until_pure(settings.pour, settings.reveal);
        let bottoms = || bottles.iter().filter_map(|bottle| bottle.layers().first());
        let distinct = bottoms().fold(0_u64, |set, color| set | 1 << color).count_ones();
        (bottles.iter().map(digging).sum::<u32>() + bottoms().count() as u32 - distinct).into()
    }

    fn offer(&mut self, position: &Position<N>, offers: &mut Vec<Offer>) {
        let view = View::<N>::of(&self.glances, &position.numbers[..self.order.len()]);
        view.offer(self.level.settings.pour, self.level.lets_colors_mix(), offers);
        // Without mechanics, a pour that fits is legal, and one can only win where it sorts the last two bottles.
        if !self.level.is_plain() || view.unsorted <= 2 {
            self.vet(position, offers);
        }
    }

    #[inline(always)]
    fn after(&mut self, position: &Position<N>, step: u32) -> Position<N> {
        let pour = Pour::from(Move(step));
        let (from, to) = (position.numbers[usize::from(pour.from)], position.numbers[usize::from(pour.to)]);
        let (source, target) = (self.glances.get(from), self.glances.get(to));
        let layers = self.level.settings.pour.amount(source.run, target.room).unwrap_or(0);
        let (color, heights) = (source.top, [source.bottle.height - layers, target.bottle.height + layers]);
        let others = position.face.wrapping_sub(source.face).wrapping_sub(target.face);
        // These are numbered first with any mechanics too, so that an idle one changes no order.
        let drained = self.glances.poured(from, color, heights[0]);
        let filled = self.glances.poured(to, color, heights[1]);
        if self.level.is_plain() {
            return Position {
                numbers: replaced(&replaced(&position.numbers, from, drained), to, filled),
                memory: None,
                face: others
                    .wrapping_add(self.glances.get(drained).face)
                    .wrapping_add(self.glances.get(filled).face),
            };
        }
        let mut bottles = self.bottles(position);
        self.level.play(&mut bottles, self.in_level(pour).into());
        self.position_of(bottles)
    }

    /// It leaves out what the mechanics remember.
    #[inline]
    fn face(&self, position: &Position<N>) -> u64 {
        position.face
    }

    fn is_spent(&self) -> bool {
        self.glances.are_running_out()
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::games::sort::testing::{random_level, random_mixture, random_with_bombs_or_uncover};
    use crate::rules::Random;
    use crate::search::testing::cases;

    #[test]
    fn the_offers_lead_where_the_plain_rules_do() {
        let mut random = Random::seed_from_u64(0);
        let kinds = [random_level, random_mixture, random_with_bombs_or_uncover];
        for level in kinds.into_iter().flat_map(|kind| cases(26, 150, kind)) {
            let (mut scene, mut bottles) = (SortScene::<FEW_PLACES>::of(&level), level.start());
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
                assert_eq!(
                    offers.iter().any(|offer| offer.look == Offer::WINNING_LOOK),
                    has_win,
                    "{level:?} {bottles:?}"
                );

                let offered: Vec<_> = offers.iter().map(|offer| scene.after(&here, offer.step)).collect();
                let plain: Vec<_> = legal.iter().map(|next| scene.position_of(next.clone())).collect();
                assert!(offered.iter().all(|it| plain.contains(it)), "{level:?} {bottles:?}");
                let is_kept = |(step, next): (Move, &Position<FEW_PLACES>)| {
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

    #[test]
    fn the_number_of_places_changes_no_game() {
        let kinds = [random_level, random_mixture, random_with_bombs_or_uncover];
        for level in kinds.into_iter().flat_map(|kind| cases(29, 40, kind)) {
            let sampling = Sampling::of(10, 0);
            let with_few = players::play(SortScene::<FEW_PLACES>::of(&level), sampling);
            assert_eq!(players::play(SortScene::<MANY_PLACES>::of(&level), sampling), with_few, "{level:?}");
        }
    }

    #[test]
    fn replacing_a_number_gives_what_sorting_does() {
        let mut random = Random::seed_from_u64(0);
        for _ in 0..1000 {
            let mut numbers: [Number; 6] = std::array::from_fn(|_| random.random_range(0..8));
            numbers.sort_unstable();
            let (place, new): (usize, _) = (random.random_range(0..6_u8).into(), random.random_range(0..8));
            let fast = replaced(&numbers, numbers[place], new);
            numbers[place] = new;
            numbers.sort_unstable();
            assert_eq!(fast, numbers);
        }
    }
}
