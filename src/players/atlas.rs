//! The positions that the players of one level have met, so that each is looked at once. It saves time and changes no
//! game.

use std::ops::Range;

use hashbrown::HashTable;

use super::scene::{Offer, Scene};

/// Past this it starts afresh, before the next player.
const MOST_WAYS: usize = 1 << 20;
const UNTRODDEN: u32 = u32::MAX;

struct Place<P> {
    position: P,
    face: u64,
    /// The first place that had its face.
    kin: u32,
    /// Into the atlas's offers, once it has been looked at.
    ways: Option<Range<u32>>,
    has_win: bool,
}

pub struct Atlas<S: Scene> {
    pub scene: S,
    places: Vec<Place<S::Position>>,
    /// The numbers of the places, by their faces.
    numbers: HashTable<u32>,
    offers: Vec<Offer>,
    /// For each offer, the place that it leads to.
    ends: Vec<u32>,
}

impl<S: Scene> Atlas<S> {
    pub fn new(scene: S) -> Self {
        const USUAL_PLACES: usize = 4096;
        let (places, numbers) = (Vec::with_capacity(USUAL_PLACES), HashTable::with_capacity(USUAL_PLACES));
        Atlas { scene, places, numbers, offers: Vec::new(), ends: Vec::new() }
    }

    /// Numbers from before this don't hold after it.
    pub fn start(&mut self, deal: u64) -> u32 {
        if self.offers.len() > MOST_WAYS {
            self.places.clear();
            self.numbers.clear();
            self.offers.clear();
            self.ends.clear();
        }
        let start = self.scene.start(deal);
        self.number(start)
    }

    fn number(&mut self, position: S::Position) -> u32 {
        let face = self.scene.face(&position);
        let number = self.places.len() as u32;
        let mut kin = number;
        for &other in self.numbers.iter_hash(face) {
            let place = &self.places[other as usize];
            if place.face == face {
                if place.position == position {
                    return other;
                }
                kin = place.kin;
            }
        }
        self.places.push(Place { position, face, kin, ways: None, has_win: false });
        self.numbers.insert_unique(face, number, |&number| self.places[number as usize].face);
        number
    }

    /// One number for all the places that a player would call the same.
    #[inline]
    pub fn kin(&self, number: u32) -> usize {
        self.places[number as usize].kin as usize
    }

    /// The indexes of a place's offers, or `None` if one of its moves wins.
    #[inline]
    pub fn ways(&mut self, number: u32) -> Option<Range<usize>> {
        let place = &mut self.places[number as usize];
        let ways = place.ways.get_or_insert_with(|| {
            let first = self.offers.len();
            self.scene.offer(&place.position, &mut self.offers);
            self.ends.resize(self.offers.len(), UNTRODDEN);
            place.has_win = self.offers[first..].iter().any(|offer| offer.wins());
            first as u32..self.offers.len() as u32
        });
        (!place.has_win).then_some(ways.start as usize..ways.end as usize)
    }

    #[inline]
    pub fn offers(&self, ways: Range<usize>) -> &[Offer] {
        &self.offers[ways]
    }

    /// The place that one of a place's ways leads to.
    #[inline]
    pub fn follow(&mut self, from: u32, way: usize) -> u32 {
        if self.ends[way] == UNTRODDEN {
            let next = self.scene.after(&self.places[from as usize].position, self.offers[way].step);
            self.ends[way] = self.number(next);
        }
        self.ends[way]
    }
}
