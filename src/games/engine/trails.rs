//! The plays that the engine has made from a start, move by move, as a tree.
//!
//! Unlike the graph of a search, it joins no two states by their keys. So what it shows has really been played.

use serde::{Deserialize, Serialize};

use super::json::Key;
use super::link::{Children, Link, State};
use crate::rules::{MOST_HELPERS, Move};

#[derive(Default, Deserialize, Serialize)]
pub struct Trails {
    pub stops: Vec<Stop>,
    /// By the number of helpers.
    starts: [Option<usize>; MOST_HELPERS + 1],
    /// The last stop that was asked about, since its next move usually follows.
    #[serde(skip)]
    last: Option<(usize, Children)>,
}

#[derive(Deserialize, Serialize)]
pub struct Stop {
    pub state: State,
    pub helpers: usize,
    /// The stop before it, and the move from there.
    pub before: Option<(usize, Move)>,
    /// Each move that was tried, and the stop that it led to if it was legal.
    tried: Vec<(Move, Option<usize>)>,
    /// Its legal moves, and where they lead.
    #[serde(skip)]
    pub offers: Option<Vec<(Move, Key)>>,
}

impl Trails {
    pub fn start(&mut self, link: &Link, helpers: usize) -> usize {
        self.starts[helpers].unwrap_or_else(|| self.start_afresh(link, helpers))
    }

    pub fn start_afresh(&mut self, link: &Link, helpers: usize) -> usize {
        let state = link.start(helpers);
        self.last = None;
        if let Some(start) = self.starts[helpers] {
            expect_same_start(link, &self.stops[start].state, &state);
            return start;
        }
        let start = self.add(state, helpers, None);
        *self.starts[helpers].insert(start)
    }

    fn add(&mut self, state: State, helpers: usize, before: Option<(usize, Move)>) -> usize {
        self.stops.push(Stop { state, helpers, before, tried: Vec::new(), offers: None });
        self.stops.len() - 1
    }

    /// Asks the engine, unless it has just been asked.
    pub fn children(&mut self, link: &Link, stop: usize) -> &Children {
        if self.last.as_ref().is_none_or(|(last, _)| *last != stop) {
            let Stop { state, helpers, offers, .. } = &mut self.stops[stop];
            let children =
                link.expand(*helpers, &[state], true).and_then(|mut all| all.pop()).unwrap_or_default();
            *offers = Some(children.iter().map(|(step, child)| (*step, child.key)).collect());
            self.last = Some((stop, children));
        }
        &self.last.get_or_insert_default().1
    }

    pub fn offers(&mut self, link: &Link, stop: usize) -> Vec<(Move, Key)> {
        if self.stops[stop].offers.is_none() {
            self.children(link, stop);
        }
        self.stops[stop].offers.clone().unwrap_or_default()
    }

    /// `None` if the move is illegal there.
    pub fn after(&mut self, link: &Link, stop: usize, step: Move) -> Option<usize> {
        if let Some(&(_, next)) = self.stops[stop].tried.iter().find(|(tried, _)| *tried == step) {
            return next;
        }
        let child = self.children(link, stop).iter().find(|(offered, _)| *offered == step).cloned();
        let next = child.map(|(_, state)| self.add(state, self.stops[stop].helpers, Some((stop, step))));
        self.stops[stop].tried.push((step, next));
        next
    }

    /// The stops from a start to this one.
    pub fn way_to(&self, stop: usize) -> Vec<&Stop> {
        let before = |stop: &&Stop| stop.before.map(|(before, _)| &self.stops[before]);
        let mut way = Vec::from_iter(std::iter::successors(Some(&self.stops[stop]), before));
        way.reverse();
        way
    }

    /// The stops of the shortest win that has been played. There are none if none has.
    pub fn shortest_win(&self, helpers: usize) -> Vec<&Stop> {
        let is_win = |&stop: &usize| self.stops[stop].state.is_won && self.stops[stop].helpers == helpers;
        (0..self.stops.len())
            .filter(is_win)
            .map(|stop| self.way_to(stop))
            .min_by_key(Vec::len)
            .unwrap_or_default()
    }

    pub fn rest(&mut self) {
        self.last = None;
        self.stops.iter_mut().for_each(|stop| stop.offers = None);
    }
}

pub fn expect_same_start(link: &Link, one: &State, other: &State) {
    if one.key != other.key {
        let difference = super::json::changes_in_words(&one.described(), &other.described());
        link.note_doubt(format!("play doesn't repeat: it started the level in two ways ({difference})"));
    }
}
