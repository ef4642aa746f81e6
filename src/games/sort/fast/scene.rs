//! A sort level as the simulated player meets it. The digger tells which positions are lost.

use super::super::canonical::Canonical;
use super::appeal::View;
use super::board::Board;
use super::dead_end::Digger;
use super::fills::{Fills, Id};
use super::sets::SLOTS;
use crate::games::sort::level::Settings;
use crate::players::{self, Fate, Idea, Ideas, Playouts, Sampling, Scene};
use crate::rules::Random;
use crate::search::{Budget, bits};

/// The digger's nodes, for one position and in all. Past that, a position counts as open.
const NODES_FOR_ONE: u64 = 5_000;
const NODES: u64 = 100_000;
const STRIDE: u32 = 10;
/// So many points of appeal look like one move nearer to a win.
const POINTS_OF_A_MOVE: f32 = 5.0;

pub fn playouts(level: &Canonical, settings: &Settings, sampling: Sampling) -> Playouts {
    let (fills, ids) = Fills::new(level, settings);
    let bottles = level.bottles(0);
    let scene = SortScene {
        board: Board::new(&fills, &ids[..bottles.len()]),
        hidden: bottles.iter().map(|bottle| bottle.hidden).collect(),
        digger: Digger::new(&fills),
        budget: Budget::new(NODES),
        is_veiled: false,
    };
    players::follow(scene, sampling)
}

#[derive(Clone)]
struct Position {
    ids: [Id; SLOTS],
    /// The usual bound.
    bound: u32,
    /// Whether the last pour took a run off a mixed bottle. No other changes what the digger says.
    has_dug: bool,
}

struct SortScene<'a> {
    /// The position whose pours are on offer.
    board: Board<'a>,
    /// For each bottle, the layers that are hidden at the start.
    hidden: Vec<u16>,
    digger: Digger<'a>,
    budget: Budget,
    is_veiled: bool,
}

impl SortScene<'_> {
    fn position(&self, bound: u32, has_dug: bool) -> Position {
        Position { ids: self.board.ids, bound, has_dug }
    }

    fn idea(&mut self, bound: u32, from: usize, to: usize) -> Option<Idea<Position>> {
        let step = self.board.step(from, to).filter(|step| step.after[1] != step.before[0])?;
        let bound = (bound + u32::from(step.waste)).saturating_sub(1);
        let fills = self.board.fills;
        let mut next = self.position(bound, step.digs(fills));
        let key;
        if fills[step.after[1]].has_effects {
            self.board.make(&step);
            (next.ids, key) = (self.board.ids, self.board.hash);
            self.board.unmake(&step);
        } else {
            [next.ids[from], next.ids[to]] = step.after;
            key =
                self.board.hash.wrapping_sub(fills.hash(&step.before)).wrapping_add(fills.hash(&step.after));
        }
        Some(Idea { next, key, to_go: bound as f32 })
    }
}

impl Scene for SortScene<'_> {
    type Position = Position;

    fn stride(&self) -> u32 {
        STRIDE
    }

    fn patience(&self) -> u32 {
        20 + 4 * (0..self.hidden.len()).map(|bottle| u32::from(self.board.fill(bottle).height())).sum::<u32>()
    }

    fn starts(&mut self, _: usize, _: &mut Random) -> Vec<Position> {
        vec![self.position(self.board.bound(), false)]
    }

    fn offer(&mut self, position: &Position, ideas: &mut Ideas<Position>) {
        self.board.load(&position.ids[..self.hidden.len()]);
        let view = View::of(&self.board, &self.hidden);
        self.is_veiled = view.is_veiled();
        let empties = self.board.distinct(self.board.empties());
        for from in bits(view.sources(&self.board)) {
            for to in bits(self.board.merge_targets(from) | empties) {
                if let Some(appeal) = view.appeal(&self.board, from, to) {
                    ideas.offer(-appeal as f32 / POINTS_OF_A_MOVE, || self.idea(position.bound, from, to));
                }
            }
        }
    }

    fn fate(&mut self, position: &Position) -> Fate {
        let ids = &position.ids[..self.hidden.len()];
        if position.bound == 0 && ids.iter().all(|&id| self.board.fills[id].is_sorted) {
            return Fate::Won;
        }
        let digger = &mut self.digger;
        let is_lost = position.has_dug
            && self.budget.share(NODES_FOR_ONE, |budget| digger.can_dig_from(ids, budget)) == Ok(false);
        match (is_lost, self.is_veiled) {
            (false, _) => Fate::Open,
            (true, false) => Fate::Lost,
            (true, true) => Fate::LostUnseen,
        }
    }
}
