//! Which legal pours along a solution lose the level.
//!
//! The pour that the solution makes is safe, and pours between the same two fills give the same set of bottles, so
//! they are judged once. Any other is a trap only on one of these proofs, and is unproven if the nodes run out:
//!
//! - No order of digging is left. That depends on the position alone, so one digger serves the whole solution.
//! - With no move limit, the flood has seen every position that follows.
//! - The usual bound is more than the moves left, or a depth-first search with all their slack finds no win.
//!
//! That search may get more slack than a win needs, and then fails wrongly at a position whose wins all lead back
//! through the path. It still finds a win if there is one. Consider the first position to fail that is on a
//! shortest win, at its depth in that win. The next pour of such a win was either tried there, or skipped after
//! failing higher up, where it starts a win just as short. Either way it led to another such position, which can't
//! be on the path, since it would be there at a lesser depth. So that one failed earlier, which is absurd.

use super::super::canonical::Canonical;
use super::super::level::Pour;
use super::board::{Board, Step};
use super::dead_end::{self, Digger};
use super::deepen::Deepen;
use super::fills::Fills;
use super::flood;
use super::relaxed::{Played, Relaxed};
use crate::games::sort::level::Settings;
use crate::rules::pressure::{Choice, Safety};
use crate::search::probe::{Threshold, note, note_if};
use crate::search::{Budget, OutOfNodes, bits};

/// One pour may take one part in this many of the nodes.
const SHARE: u64 = 8;
/// A deeper search could outgrow the stack.
const MOST_SLACK: Threshold = Threshold::new(200, &[0, 1]);

/// For each step, the choice there. The solution and the traps are in the level's own bottles.
pub fn choices(
    level: &Canonical,
    settings: &Settings,
    helpers: usize,
    solution: &[Pour],
    nodes: u64,
) -> Vec<Choice> {
    let (fills, ids) = Fills::new(level, settings);
    let mut board = Board::new(&fills, &ids[..level.bottles(helpers).len()]);
    let mut judge = Judge { digger: Digger::new(&fills), relaxed: Relaxed::new(&board, Played::Nowhere) };
    let mut budget = Budget::new(nodes);
    let (mut choices, mut judged) = (Vec::new(), Vec::new());
    for (played, pour) in (1..).zip(solution.iter().map(|&pour| level.canonical(pour))) {
        let Some(chosen) = board.step(pour.from.into(), pour.to.into()) else { break };
        let moves_left = settings.move_limit.map(|limit| limit - played);
        judged.clear();
        judged.push((chosen.before, Safety::Safe));
        let mut choice = Choice::default();
        for step in legal_steps(&board) {
            let safety = match judged.iter().find(|(before, _)| *before == step.before) {
                Some(&(_, known)) => {
                    note_if(known == Safety::Trap, "a trap like another");
                    known
                }
                None => {
                    let made = board.make(&step);
                    let can_win = budget
                        .share(nodes / SHARE, |budget| judge.can_win(&board, &step, moves_left, budget));
                    board.unmake(&made);
                    match can_win {
                        Ok(true) => Safety::Safe,
                        Ok(false) => Safety::Trap,
                        Err(OutOfNodes) => Safety::Unproven,
                    }
                }
            };
            judged.push((step.before, safety));
            choice.add(level.original(step.pour).into(), safety);
        }
        choices.push(choice);
        board.make(&chosen);
    }
    choices
}

/// All of them, however pointless.
pub fn legal_steps(board: &Board) -> Vec<Step> {
    let mut steps = Vec::with_capacity(board.ids().len());
    for from in bits(board.all() & !board.empties()) {
        for to in bits(board.merge_targets(from) | board.empties()) {
            steps.extend(board.step(from, to));
        }
    }
    steps
}

struct Judge<'a> {
    digger: Digger<'a>,
    relaxed: Relaxed<'a>,
}

impl<'a> Judge<'a> {
    /// After a step from a position that can be won.
    fn can_win(
        &mut self,
        board: &Board<'a>,
        step: &Step,
        moves_left: Option<u32>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        // Only digging a run off can lead into a dead end.
        if step.digs(board.fills) && !self.digger.can_dig_out(board, budget)? {
            note("a trap that is a dead end");
            return Ok(false);
        }
        match moves_left {
            Some(moves) => self.can_win_within(board, moves, budget),
            None if dead_end::is_exact(board.fills) => Ok(true),
            None => {
                let can_win = flood::any_win(board.clone(), budget)?.is_some();
                note_if(!can_win, "a trap by the flood");
                Ok(can_win)
            }
        }
    }

    fn can_win_within(
        &mut self,
        board: &Board<'a>,
        moves: u32,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        let Some(slack) = moves.checked_sub(board.bound()) else {
            note("a trap by the bound");
            return Ok(false);
        };
        let most_slack = MOST_SLACK.get() as u32;
        // A fresh search each time: one that wins with slack to spare leaves its memo untrue.
        let mut deepen = Deepen::new(board.clone(), &mut self.relaxed);
        deepen.digger = Some(std::mem::replace(&mut self.digger, Digger::new(board.fills)));
        deepen.avoids_dead_ends = true;
        let win = deepen.win_with(slack.min(most_slack), budget);
        self.digger = deepen.digger.take().unwrap_or_else(|| Digger::new(board.fills));
        if win?.is_some() {
            return Ok(true);
        }
        if slack <= most_slack {
            note("a trap by search");
            return Ok(false);
        }
        note("more slack than a search may have");
        match flood::any_win(board.clone(), budget)? {
            Some(_) => Err(OutOfNodes),
            None => Ok(false),
        }
    }
}
