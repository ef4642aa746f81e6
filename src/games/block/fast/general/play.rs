//! A move on the packed state, and the deal that may follow it.

use std::ops::Range;

use super::{General, Slot, State, Step};
use crate::games::block::cells::{self, Cells};
use crate::games::block::draw;
use crate::games::block::level::MOST_CARRIED_KINDS;
use crate::games::block::piece::BATCH;

impl General {
    /// Equal pieces count once.
    #[inline]
    pub(super) fn legal_steps(&self, state: &State) -> impl Iterator<Item = Step> {
        let State { hand, board, .. } = *state;
        let slots =
            (0..BATCH).filter(move |&slot| hand[slot] != Slot::PLAYED && !hand[..slot].contains(&hand[slot]));
        slots.flat_map(move |slot| {
            let shapes =
                if hand[slot] == Slot::ANY { 0..self.catalog_shapes } else { self.shapes_of(hand[slot]) };
            shapes.flat_map(move |shape| {
                let anchors = cells::indexes(self.shapes[usize::from(shape)].anchors(board));
                anchors.map(move |anchor| Step { slot: slot as u8, anchor, shape })
            })
        })
    }

    #[inline]
    fn shapes_of(&self, slot: Slot) -> Range<u16> {
        slot.shape..slot.shape + self.shapes[usize::from(slot.shape)].siblings
    }

    /// Returns whether it cleared a line.
    #[inline]
    pub(super) fn play(&self, state: &mut State, step: Step) -> bool {
        let shape = &self.shapes[usize::from(step.shape)];
        let slot = std::mem::replace(&mut state.hand[usize::from(step.slot)], Slot::PLAYED);
        let placed = shape.cells << step.anchor;
        state.board |= placed;
        state.played += 1;
        if self.kinds > 0 {
            self.land(state, slot, step);
        }

        let (row, column) = cells::spot(step.anchor);
        let rows = &self.geometry.rows[row.into()..(row + shape.rows).into()];
        let columns = &self.geometry.columns[column.into()..(column + shape.columns).into()];
        let mut hit = 0;
        let mut lines = 0;
        for &line in rows.iter().chain(columns) {
            if state.board & line == line && placed & line != 0 {
                hit |= line;
                lines += 1;
            }
        }
        if lines > 0 {
            self.clear(state, hit);
            state.lines_left = state.lines_left.saturating_sub(lines);
        }
        if state.score_left > 0 {
            self.score(state, shape.size, lines);
        }
        if usize::from(state.played) % BATCH == 0 {
            self.deal(state);
        }
        lines > 0
    }

    #[inline]
    fn land(&self, state: &mut State, slot: Slot, step: Step) {
        let shape = &self.shapes[usize::from(step.shape)];
        if !shape.is_bare {
            for (landed, cargo) in state.landed.0.iter_mut().zip(shape.cargo.0) {
                *landed |= cargo << step.anchor;
            }
        } else if slot.carried != 0 {
            state.landed.put(step.anchor + shape.places[usize::from(slot.cell)], slot.carried);
        } else if slot == Slot::ANY && self.settings.carry > 0.0 {
            state.fetched[..self.kinds].iter_mut().for_each(|fetched| *fetched += 1);
            self.drop_met_goals(state);
        }
    }

    #[inline]
    fn clear(&self, state: &mut State, hit: Cells) {
        let lasting = hit & state.spare_hits.any();
        state.spare_hits.count_down(lasting);
        let gone = hit & !lasting & !self.fixed;
        state.board &= !gone;
        if gone & (state.targets | state.landed.any()) == 0 {
            return;
        }
        state.targets &= !gone;
        for kind in 0..self.kinds {
            state.fetched[kind] += (state.landed.holding(kind as u8 + 1) & gone).count_ones();
        }
        state.landed.0.iter_mut().for_each(|plane| *plane &= !gone);
        self.drop_met_goals(state);
    }

    fn drop_met_goals(&self, state: &mut State) {
        let mut kept = 0;
        state.has_all_items = true;
        for goal in &self.goals {
            if goal.missing(state) > 0 {
                kept |= goal.cells;
                state.has_all_items = false;
            }
        }
        state.targets &= kept;
    }

    #[inline]
    fn score(&self, state: &mut State, cells: u8, lines: u32) {
        let mut points = u64::from(cells) * u64::from(self.settings.cell_points);
        if lines > 0 {
            state.combo += 1;
            state.quiet_moves = 0;
            points += self.settings.points(lines, state.combo.into());
        } else if state.combo > 0 {
            state.quiet_moves += 1;
        }
        state.score_left = u64::from(state.score_left).saturating_sub(points) as u32;
        let has_lapsed = lines == 0 && u32::from(state.quiet_moves) >= self.settings.combo_moves;
        if has_lapsed || state.score_left == 0 || !self.settings.has_combos() {
            state.combo = 0;
            state.quiet_moves = 0;
        }
    }

    #[inline]
    pub(super) fn deal(&self, state: &mut State) {
        if let Some(&listed) = self.listed.get(usize::from(state.played) / BATCH) {
            state.hand = listed;
            return;
        }
        if self.catalog.is_empty() {
            return;
        }
        let Some(seed) = self.seed else {
            state.hand = [Slot::ANY; BATCH];
            return;
        };
        let board = state.board;
        let fits = |shape: u16| self.shapes[usize::from(shape)].anchors(board) != 0;
        loop {
            state.hand = std::array::from_fn(|slot| Slot::of(self.drawn(seed, state.drawn as usize + slot)));
            state.drawn += BATCH as u32;
            if !self.settings.is_fair
                || state.hand.iter().any(|&slot| self.shapes_of(slot).any(fits))
                || !(0..self.catalog_shapes).any(fits)
            {
                break;
            }
        }
        if self.settings.carry > 0.0 {
            self.load_items(state, seed);
        }
    }

    #[inline]
    pub(super) fn drawn(&self, seed: u64, number: usize) -> u16 {
        self.catalog[draw::pick(seed, number, self.catalog.len())]
    }

    fn load_items(&self, state: &mut State, seed: u64) {
        let mut wanted = [0; MOST_CARRIED_KINDS];
        let mut count = 0;
        for kind in (0..self.kinds).filter(|&kind| self.goals[kind].missing(state) > 0) {
            wanted[count] = kind as u8 + 1;
            count += 1;
        }
        for (number, slot) in (state.drawn as usize - BATCH..).zip(&mut state.hand) {
            let shape = &self.shapes[usize::from(slot.shape)];
            let carried = draw::carried(seed, number, self.settings.carry, count, shape.size.into());
            if let Some((kind, cell)) = carried.filter(|_| shape.is_bare) {
                slot.carried = wanted[kind];
                slot.cell = cell as u8;
            }
        }
    }
}
