//! Depth-first search for a win with a given waste. Trying 0, 1, 2 and so on finds the optimum.

use super::super::level::Pour;
use super::allowance::Allowance;
use super::board::{Board, Made, Step};
use super::dead_end::Digger;
use super::fills::Fills;
use super::memo::Memo;
use super::relaxed::Relaxed;
use crate::rules::NEVER;
use crate::search::probe::{note, note_if};
use crate::search::{Budget, OutOfNodes, mix};

/// Room for this many steps spares most searches any growing of their lists.
const USUAL_DEPTH: usize = 64;

/// One of the level's [endings](super::endings).
struct Ending<'a> {
    fills: &'a Fills,
    /// No shorter win ends so.
    least_moves: u32,
}

pub struct Deepen<'a, 'b> {
    board: Board<'a>,
    /// With none, one search allows for all.
    endings: Vec<Ending<'a>>,
    /// Added to each hash, so that no ending takes what is known of another for its own.
    salt: u64,
    pub relaxed: &'b mut Relaxed<'a>,
    /// For each position, a lower bound on the waste of a win from it.
    least_waste: Memo<u32>,
    pub avoids_dead_ends: bool,
    pub digger: Option<Digger<'a>>,
    path: Vec<Made>,
    /// The longest path that has failed. With more slack it is often close to a win, so its steps are tried first.
    longest: Vec<Made>,
    /// The untried steps of every position on the path, each with its place in the order.
    pending: Vec<(i32, Step)>,
    /// For every position on the path, pours that are known to fail from it.
    failed: Vec<Pour>,
}

impl<'a, 'b> Deepen<'a, 'b> {
    pub fn new(board: Board<'a>, relaxed: &'b mut Relaxed<'a>) -> Self {
        Deepen {
            board,
            endings: Vec::new(),
            salt: 0,
            relaxed,
            least_waste: Memo::new(),
            avoids_dead_ends: false,
            digger: None,
            path: Vec::with_capacity(USUAL_DEPTH),
            longest: Vec::new(),
            pending: Vec::with_capacity(USUAL_DEPTH),
            failed: Vec::with_capacity(USUAL_DEPTH),
        }
    }

    pub fn by_endings(self, endings: &'a [Fills]) -> Self {
        let ending = |fills| Ending { fills, least_moves: Board::new(fills, self.board.ids()).bound() };
        Deepen { endings: endings.iter().map(ending).collect(), ..self }
    }

    /// A win of so many moves, which are at least the usual bound. Every shorter one must be known to fail.
    pub fn win_in(&mut self, moves: u32, budget: &mut Budget) -> Result<Option<Vec<Pour>>, OutOfNodes> {
        if self.endings.is_empty() {
            return self.win_with(moves - self.board.bound(), budget);
        }
        for index in 0..self.endings.len() {
            if self.endings[index].least_moves > moves {
                note("an ending that takes longer");
                continue;
            }
            self.board = Board::new(self.endings[index].fills, self.board.ids());
            self.salt = mix(index as u64);
            if let Some(win) = self.win_with(moves - self.board.bound(), budget)? {
                note_if(index > 0, "a win with a later ending");
                return Ok(Some(win));
            }
            self.endings[index].least_moves = moves + 1;
        }
        Ok(None)
    }

    /// To call it again, less slack must be known to fail. It then resumes about where it ran out of nodes.
    pub fn win_with(&mut self, slack: u32, budget: &mut Budget) -> Result<Option<Vec<Pour>>, OutOfNodes> {
        let Some(allowance) = self.relaxed.at_start(&self.board, slack, budget)? else { return Ok(None) };
        let won = self.descend(allowance, 0, budget);
        let pours = (won == Ok(true)).then(|| self.path.iter().map(|made| made.step.pour).collect());
        self.pending.clear();
        self.failed.clear();
        self.back_to(0);
        won.map(|_| pours)
    }

    #[inline(always)]
    fn least_waste_here(&mut self) -> &mut u32 {
        self.least_waste.entry(self.board.hash.wrapping_add(self.salt), self.board.ids())
    }

    #[inline(always)]
    fn back_to(&mut self, length: usize) {
        while self.path.len() > length {
            let Some(made) = self.path.pop() else { break };
            self.board.unmake(&made);
        }
    }

    /// Unless it runs out of nodes, the caller takes back the steps that this adds to the path. The
    /// pours that failed at the position before are those of `failed` from `inherited` on.
    fn descend(
        &mut self,
        allowance: Allowance,
        inherited: usize,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        // Only digging a run off can lead into a dead end, and a forced pour never does.
        let may_be_dead =
            self.avoids_dead_ends && self.path.last().is_none_or(|made| made.step.digs(self.board.fills));
        let mut touched = self.path.last().map_or(0, |made| bottles_of(made.step.pour));
        while let Some(step) = self.board.forced(&allowance) {
            budget.spend()?;
            self.path.push(self.board.make(&step));
            touched |= bottles_of(step.pour);
        }
        if self.board.is_won() {
            return Ok(true);
        }
        // Many positions are stuck, and that is quicker to see than to look up.
        if self.board.all_merge_targets() | self.board.empties() == 0 {
            return budget.spend().map(|()| false);
        }
        // Marking the position as failed beforehand also cuts circles: coming back to it with less slack
        // is never part of a shortest win.
        let least = self.least_waste_here();
        if *least > allowance.slack {
            note("a position known to fail");
            return Ok(false);
        }
        let proven = std::mem::replace(least, allowance.slack + 1);
        let length = self.path.len();
        self.branch(&allowance, inherited, touched, may_be_dead, budget).inspect_err(|_| {
            note("a search cut short");
            self.back_to(length);
            *self.least_waste_here() = proven;
        })
    }

    fn branch(
        &mut self,
        allowance: &Allowance,
        inherited: usize,
        touched: u64,
        may_be_dead: bool,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        if may_be_dead
            && let Some(digger) = &mut self.digger
            && !digger.can_dig_out(&self.board, budget)?
        {
            note("a dead end avoided");
            *self.least_waste_here() = NEVER;
            return Ok(false);
        }
        budget.spend()?;
        // A pour that failed earlier still fails if nothing since has touched its bottles: made now, it gives a
        // position that could have been reached by making it then, with the same waste.
        let own = self.failed.len();
        for at in inherited..own {
            if bottles_of(self.failed[at]) & touched == 0 {
                self.failed.push(self.failed[at]);
            }
        }
        let first = self.pending.len();
        let length = self.path.len();
        let lead = self.longest.get(length).map(|made| made.step.before);
        self.board.each_step(
            allowance,
            #[inline(always)]
            |step| {
                if self.failed[own..].iter().all(|&failed| failed != step.pour) {
                    let place = if lead == Some(step.before) { i32::MIN } else { self.board.order(&step) };
                    self.pending.push((place, step));
                } else {
                    note("a pour that still fails");
                }
            },
        );
        while let Some(step) = self.take_best(first) {
            self.path.push(self.board.make(&step));
            if let Some(left) = self.relaxed.after(&self.board, &step, allowance, budget)?
                && self.descend(left, own, budget)?
            {
                return Ok(true);
            }
            if self.path.len() > self.longest.len() {
                self.longest.clone_from(&self.path);
            }
            self.back_to(length);
            // Made sooner, a pour opens no gate later, unless it takes a finished bottle apart.
            if !self.board.fills[step.before[0]].has_effects {
                self.failed.push(step.pour);
            }
        }
        self.failed.truncate(own);
        Ok(false)
    }

    /// Among the pending steps from `first` on. A loop, since `min_by_key` isn't inlined in every build.
    #[inline(always)]
    fn take_best(&mut self, first: usize) -> Option<Step> {
        let own = &self.pending[first..];
        let mut best = 0;
        for at in 1..own.len() {
            if own[at].0 < own[best].0 {
                best = at;
            }
        }
        (!own.is_empty()).then(|| self.pending.swap_remove(first + best).1)
    }
}

#[inline]
fn bottles_of(pour: Pour) -> u64 {
    1 << pour.from | 1 << pour.to
}
