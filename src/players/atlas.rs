//! The positions that the players of one level have met, so that each is looked at once. It saves time and changes no
//! game.

use std::ops::Range;

use hashbrown::HashTable;

use super::scene::{Offer, Scene};
use super::taste::Shortfall;

/// Past this it starts afresh, before the next player.
const MOST_WAYS: usize = 1 << 20;
const UNTRODDEN: u32 = u32::MAX;

struct Place {
    face: u64,
    /// The first place that had its face.
    kin: u32,
    /// Into the atlas's ways, once it has been looked at.
    ways: Option<Range<u32>>,
    has_win: bool,
}

/// An offer at a place.
pub struct Way {
    pub offer: Offer,
    /// Against the best offer there.
    pub shortfall: Shortfall,
    /// The place that it leads to.
    end: u32,
}

pub struct Atlas<S: Scene> {
    pub scene: S,
    places: Vec<Place>,
    /// One for each place. They are kept apart, since most moves need none.
    positions: Vec<S::Position>,
    /// The numbers of the places, by their faces.
    numbers: HashTable<u32>,
    ways: Vec<Way>,
    /// Those of the last place that was looked at.
    offers: Vec<Offer>,
}

impl<S: Scene> Atlas<S> {
    pub fn new(scene: S) -> Self {
        // Room that is never used costs next to nothing, but growing costs a copy and fresh pages.
        const USUAL_PLACES: usize = 4096;
        Atlas {
            scene,
            places: Vec::with_capacity(USUAL_PLACES),
            positions: Vec::with_capacity(USUAL_PLACES),
            numbers: HashTable::with_capacity(USUAL_PLACES),
            ways: Vec::with_capacity(16 * USUAL_PLACES),
            offers: Vec::new(),
        }
    }

    /// Numbers from before this don't hold after it.
    pub fn start(&mut self, deal: u64) -> u32 {
        if self.ways.len() > MOST_WAYS {
            self.places.clear();
            self.positions.clear();
            self.numbers.clear();
            self.ways.clear();
        }
        let start = self.scene.start(deal);
        self.number(start)
    }

    #[inline(always)]
    fn number(&mut self, position: S::Position) -> u32 {
        let face = self.scene.face(&position);
        let number = self.places.len() as u32;
        let mut kin = number;
        let is_it = |&other: &u32| {
            let place = &self.places[other as usize];
            if place.face != face {
                return false;
            }
            kin = place.kin;
            self.positions[other as usize] == position
        };
        if let Some(&known) = self.numbers.find(face, is_it) {
            return known;
        }
        self.places.push(Place { face, kin, ways: None, has_win: false });
        self.positions.push(position);
        self.numbers.insert_unique(face, number, |&number| self.places[number as usize].face);
        number
    }

    /// One number for all the places that a player would call the same.
    #[inline]
    pub fn kin(&self, number: u32) -> usize {
        self.places[number as usize].kin as usize
    }

    /// The indexes of a place's ways, or `None` if one of its moves wins.
    #[inline(always)]
    pub fn ways_from(&mut self, number: u32) -> Option<Range<usize>> {
        if self.places[number as usize].ways.is_none() {
            self.look_at(number as usize);
        }
        let Place { ways, has_win, .. } = &self.places[number as usize];
        ways.as_ref().filter(|_| !has_win).map(|ways| ways.start as usize..ways.end as usize)
    }

    #[inline(never)]
    fn look_at(&mut self, number: usize) {
        self.offers.clear();
        self.scene.offer(&self.positions[number], &mut self.offers);
        let mut best = f32::INFINITY;
        for offer in &self.offers {
            best = if offer.look < best { offer.look } else { best };
        }
        let first = self.ways.len() as u32;
        for &offer in &self.offers {
            self.ways.push(Way { offer, shortfall: Shortfall::of(offer.look - best), end: UNTRODDEN });
        }
        let place = &mut self.places[number];
        place.ways = Some(first..self.ways.len() as u32);
        place.has_win = best == Offer::WINNING_LOOK;
    }

    #[inline]
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    /// The place that one of a place's ways leads to.
    #[inline(always)]
    pub fn follow(&mut self, from: u32, way: usize) -> u32 {
        if self.ways[way].end == UNTRODDEN {
            self.tread(from, way);
        }
        self.ways[way].end
    }

    #[inline(never)]
    fn tread(&mut self, from: u32, way: usize) {
        let next = self.scene.after(&self.positions[from as usize], self.ways[way].offer.step);
        self.ways[way].end = self.number(next);
    }
}
