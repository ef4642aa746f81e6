//! Which legal pours along a solution lose the level.

use super::super::Sort;
use super::super::canonical::Canonical;
use super::super::level::Pour;
use super::board::Board;
use super::dead_end::{self, Digger};
use super::deepen::Deepen;
use super::fills::Fills;
use super::flood;
use super::relaxed::Relaxed;
use crate::game::MOST_HELPERS;
use crate::game::pressure::{Choice, Safety};
use crate::game::search::{Budget, OutOfNodes, bits};

/// For each step, the choice there. The solution and the traps are in the level's own bottles.
pub fn choices(
    level: &Canonical,
    settings: &Sort,
    helpers: usize,
    solution: &[Pour],
    nodes: u64,
) -> Vec<Choice> {
    let (fills, ids) = Fills::new(level.bottles(MOST_HELPERS), level.colors, settings);
    let mut board = Board::new(&fills, &ids[..level.bottles(helpers).len()]);
    let mut judge = Judge { digger: Digger::new(&fills), relaxed: Relaxed::new(&board, false) };
    let mut budget = Budget::new(nodes);
    let mut choices = Vec::new();
    for (played, pour) in (1..).zip(solution.iter().map(|&pour| level.canonical(pour))) {
        let Some(next) = board.step(pour.from.into(), pour.to.into()) else { break };
        let moves_left = settings.move_limit.map(|limit| limit - played);
        let mut judged = vec![(next.before, Safety::Safe)];
        let mut choice = Choice::default();
        for from in bits(board.all() & !board.empties()) {
            for to in
                bits((board.tops(board.fill(from).color) & board.roomy & !(1 << from)) | board.empties())
            {
                let Some(step) = board.step(from, to) else { continue };
                let known =
                    judged.iter().find(|(before, _)| *before == step.before).map(|&(_, safety)| safety);
                let safety = known.unwrap_or_else(|| {
                    board.make(&step);
                    let can_win = budget.share(nodes / 8, |budget| judge.can_win(&board, moves_left, budget));
                    board.unmake(&step);
                    can_win
                        .map_or(Safety::Unproven, |can_win| if can_win { Safety::Safe } else { Safety::Trap })
                });
                judged.push((step.before, safety));
                choice.add(level.original(step.pour).into(), safety);
            }
        }
        choices.push(choice);
        board.make(&next);
    }
    choices
}

struct Judge<'a> {
    digger: Digger<'a>,
    relaxed: Relaxed<'a>,
}

impl<'a> Judge<'a> {
    fn can_win(
        &mut self,
        board: &Board<'a>,
        moves_left: Option<u32>,
        budget: &mut Budget,
    ) -> Result<bool, OutOfNodes> {
        /// A deeper search could outgrow the stack.
        const MOST_SLACK: u32 = 200;
        if !self.digger.can_dig_out(board, budget)? {
            return Ok(false);
        }
        match moves_left.map(|moves| moves.checked_sub(board.bound())) {
            None if dead_end::is_exact(board.fills) => Ok(true),
            None => Ok(flood::any_win(board.clone(), budget)?.is_some()),
            Some(None) => Ok(false),
            Some(Some(slack)) => {
                // A fresh search each time: one that wins with slack to spare leaves its memo untrue.
                let mut deepen = Deepen::new(board.clone(), &mut self.relaxed);
                deepen.digger = Some(std::mem::replace(&mut self.digger, Digger::new(board.fills)));
                deepen.avoids_dead_ends = true;
                let win = deepen.win_with(slack.min(MOST_SLACK), budget);
                self.digger = deepen.digger.take().unwrap_or_else(|| Digger::new(board.fills));
                match win? {
                    None if slack > MOST_SLACK => match flood::any_win(board.clone(), budget)? {
                        Some(_) => Err(OutOfNodes),
                        None => Ok(false),
                    },
                    win => Ok(win.is_some()),
                }
            }
        }
    }
}
