//! Any block level, packed for the searches: any size, goal, hits, items on pieces and draw.

mod bound;
mod estimate;
mod play;
mod prove;
mod shape;

use std::collections::HashMap;

use super::packed::Packed;
use crate::games::block::cells::{self, Cells, Size};
use crate::games::block::level::{self, Aim, Level, MOST_CARRIED_KINDS, Placement};
use crate::games::block::mechanics::Terms;
use crate::games::block::piece::{BATCH, Held};
use crate::games::block::rules::Board;
use crate::games::block::settings::Settings;
use crate::rules::{Move, Table};
use crate::search::probe::Threshold;
use crate::search::{Budget, OutOfNodes, mix};
use crate::sorting::Sorting;
use bound::Bound;
use estimate::Estimator;
use shape::{Geometry, Planes, Shape};

/// Whether this form holds all that the level has. A new field doesn't compile until it is named here.
pub fn takes(level: &Level) -> bool {
    let Level {
        settings,
        size: _,
        colors: _,
        items: _,
        hits: _,
        goals: _,
        batches: _,
        seed: _,
        mechanics: _,
    } = level;
    let Settings {
        move_limit: _,
        cell_points: _,
        line_points: _,
        combo_moves: _,
        clear_points: _,
        table_combo: _,
        catalog: _,
        carry: _,
        is_random: _,
        is_fair: _,
    } = settings;
    matches!(level.terms(), Some(Terms { fixed: _ }))
}

/// A slot of the batch in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slot {
    /// The index of the first of its piece's shapes, [`Slot::PLAYED`] or [`Slot::ANY`].
    shape: u16,
    /// The kind of item that the draw put on it, from 1, and on which of its cells.
    carried: u8,
    cell: u8,
}

impl Slot {
    const PLAYED: Slot = Slot::of(u16::MAX);
    /// Whichever piece of the catalog suits best.
    const ANY: Slot = Slot::of(u16::MAX - 1);

    const fn of(shape: u16) -> Slot {
        Slot { shape, carried: 0, cell: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    board: Cells,
    /// The starting cells of unmet goals that have never cleared.
    targets: Cells,
    /// For each cell, the clears that its block will outlast.
    spare_hits: Planes,
    /// For each cell, the kind of wanted item that came with its block, from 1.
    landed: Planes,
    /// How many of those have been collected, by kind.
    fetched: [u32; MOST_CARRIED_KINDS],
    score_left: u32,
    lines_left: u32,
    drawn: u32,
    /// Both are 0 once the score doesn't matter.
    combo: u16,
    quiet_moves: u16,
    pub played: u16,
    hand: [Slot; BATCH],
    has_all_items: bool,
}

/// Items to collect, or blocks to clear.
struct Goal {
    cells: Cells,
    wanted: u32,
    /// Its index among the kinds that pieces bring, if they do.
    kind: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    slot: u8,
    anchor: u8,
    shape: u16,
}

impl Step {
    #[inline]
    fn code(self) -> u32 {
        u32::from(self.shape) << 16 | u32::from(self.slot) << 8 | u32::from(self.anchor)
    }

    fn of(code: u32) -> Step {
        Step { shape: (code >> 16) as u16, slot: (code >> 8) as u8, anchor: code as u8 }
    }
}

pub struct General {
    start: State,
    settings: Settings,
    /// The cells that are filled for the whole game.
    fixed: Cells,
    size: Size,
    geometry: Geometry,
    /// Those that pieces bring come first, in the order of their kinds.
    goals: Vec<Goal>,
    kinds: usize,
    /// Those of each piece once, and the catalog's first.
    shapes: Vec<Shape>,
    catalog_shapes: u16,
    catalog: Vec<u16>,
    listed: Vec<[Slot; BATCH]>,
    /// `None` stands for every deal at once.
    seed: Option<u64>,
}

impl General {
    /// An easier game, in which each drawn piece is whichever suits best and brings one of each item at once.
    /// So what can't be done in it can't be done in any deal.
    pub fn of_any_deal(level: &Level, moves: u32) -> General {
        General::new(level, moves, None)
    }

    /// The state after the move with a code from [`Packed::each_child`].
    pub fn after(&self, state: &State, code: u32) -> State {
        let mut next = *state;
        self.play(&mut next, Step::of(code));
        next
    }

    fn new(level: &Level, moves: u32, seed: Option<u64>) -> General {
        let kinds = level.carried_kinds();
        let mut shapes = Vec::new();
        let mut known: HashMap<&Held, u16> = HashMap::new();
        let mut number = |held| {
            *known.entry(held).or_insert_with(|| {
                let first = shapes.len() as u16;
                shapes.extend(Shape::all_of(level, held, &kinds));
                first
            })
        };
        let catalog: Vec<u16> = level.catalog().iter().map(&mut number).collect();
        let in_play = level.batches.iter().take(moves as usize / BATCH + 1);
        let listed = in_play
            .map(|batch| {
                std::array::from_fn(|slot| {
                    batch.get(slot).map_or(Slot::PLAYED, |held| Slot::of(number(held)))
                })
            })
            .collect();
        let fixed = level.terms().unwrap_or_default().fixed;

        let goal = |goal: &level::Goal| Goal {
            cells: level.targets(goal),
            wanted: goal.wanted,
            kind: kinds.iter().position(|&item| goal.aim == Aim::Collect(item)),
        };
        let has_cells = |goal: &Goal| goal.cells != 0 || goal.kind.is_some();
        let mut goals: Vec<Goal> = level.goals.iter().map(goal).filter(has_cells).collect();
        goals.order_by_key(|goal| goal.kind.unwrap_or(usize::MAX));

        let mut spare_hits = Planes::default();
        level.hits.iter().for_each(|&(at, hits)| spare_hits.put(cells::index(at), hits - 1));
        let mut start = State {
            board: level.board() | fixed,
            targets: goals.iter().fold(0, |targets, goal| targets | goal.cells),
            spare_hits,
            landed: Planes::default(),
            fetched: [0; MOST_CARRIED_KINDS],
            score_left: level.wanted(Aim::Score),
            lines_left: level.wanted(Aim::Lines),
            drawn: 0,
            combo: 0,
            quiet_moves: 0,
            played: 0,
            hand: [Slot::PLAYED; BATCH],
            has_all_items: goals.is_empty(),
        };
        let mut packed = General {
            start,
            settings: level.settings.clone(),
            fixed,
            size: level.size,
            geometry: Geometry::of(level.size),
            goals,
            kinds: kinds.len(),
            catalog_shapes: catalog.iter().max().map_or(0, |&last| last + shapes[usize::from(last)].siblings),
            shapes,
            catalog,
            listed,
            seed,
        };
        packed.deal(&mut start);
        packed.start = start;
        packed
    }
}

impl Goal {
    #[inline]
    fn missing(&self, state: &State) -> u32 {
        let fetched = self.kind.map_or(0, |kind| state.fetched[kind]);
        self.wanted.saturating_sub((self.cells & !state.targets).count_ones() + fetched)
    }

    /// What is on the board for it: from the start, and from pieces. One cell may be in both.
    #[inline]
    fn on_board(&self, state: &State) -> [Cells; 2] {
        [self.cells & state.targets, self.kind.map_or(0, |kind| state.landed.holding(kind as u8 + 1))]
    }
}

impl Packed for General {
    type State = State;
    type Step = Step;

    const PROVABLE_MOVES: Threshold = Threshold::new(5, &[0, 2, 5]);

    fn of(level: &Level, moves: u32) -> General {
        General::new(level, moves, Some(level.seed))
    }

    fn start(&self) -> State {
        self.start
    }

    #[inline]
    fn is_won(state: &State) -> bool {
        state.has_all_items && state.score_left == 0 && state.lines_left == 0
    }

    #[inline]
    fn hash(state: &State) -> u64 {
        let others =
            (state.targets ^ state.landed.any().rotate_left(7) ^ state.spare_hits.0[0].rotate_left(13))
                .rotate_left(28);
        let cells = state.board ^ others;
        let played = state.hand.iter().fold(0, |played, slot| played << 1 | u64::from(*slot == Slot::PLAYED));
        let counts = u64::from(state.score_left ^ state.lines_left << 20) << 8 | played;
        mix(cells as u64 ^ ((cells >> 64) as u64 ^ counts << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn starts_batch(state: &State) -> bool {
        !state.hand.contains(&Slot::PLAYED)
    }

    fn is_stuck(&self, state: &State) -> bool {
        self.legal_steps(state).next().is_none()
    }

    #[inline]
    fn each_child(&self, state: &State, mut visit: impl FnMut(u32, &State, u32)) {
        let estimator = Estimator::new(self, state);
        let gaps = self.geometry.gaps(state.board);
        self.legal_steps(state).for_each(|step| {
            let mut next = *state;
            let has_cleared = self.play(&mut next, step);
            let gaps = if has_cleared {
                self.geometry.gaps(next.board)
            } else {
                gaps.filled_by(&self.shapes[usize::from(step.shape)], step.anchor)
            };
            let cost = if has_cleared || (self.kinds > 0 && next.landed != state.landed) {
                Estimator::new(self, &next).cost(&next, &gaps)
            } else {
                estimator.cost(&next, &gaps)
            };
            visit(step.code(), &next, cost);
        });
    }

    fn follow(&self, _: &Level, state: &State, step: Move, _: &Board) -> State {
        let Placement { slot, row, column, way } = step.into();
        let mut next = *state;
        let first = state.hand[usize::from(slot)].shape;
        let shape =
            (first..).find(|&shape| self.shapes[usize::from(shape)].ways >> way & 1 == 1).unwrap_or(first);
        self.play(&mut next, Step { slot, anchor: cells::index((row, column)), shape });
        next
    }

    fn least_moves(&self, most: u32) -> u32 {
        // The bound on a score takes time for the square of the moves.
        const MOST_FOR_A_SCORE: u32 = 1000;
        let most = if self.start.score_left > 0 { most.min(MOST_FOR_A_SCORE) } else { most };
        Bound::new(self).least_moves(&self.start, most)
    }

    fn win_within(
        &self,
        state: &State,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Step>>, OutOfNodes> {
        prove::win_within(self, state, moves, budget)
    }

    fn steps(&self, _: &State, codes: &[u32]) -> Vec<Step> {
        codes.iter().map(|&code| Step::of(code)).collect()
    }

    fn moves(&self, _: Table<Level>, steps: &[Step]) -> Vec<Move> {
        let own = |step: &Step| {
            let (row, column) = cells::spot(step.anchor);
            Placement {
                slot: step.slot,
                row,
                column,
                way: self.shapes[usize::from(step.shape)].ways.trailing_zeros() as u8,
            }
            .into()
        };
        steps.iter().map(own).collect()
    }
}
