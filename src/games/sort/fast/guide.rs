//! Draws a sweep towards the order in which a known win digs. In a tight level most other orders are dead ends, which
//! a beam only finds out when it has nothing else left.

use super::super::level::Pour;
use super::board::Board;
use super::fills::Id;
use crate::game::Move;

/// For each fill that can lie under a top run, how late the win uncovers its layers, in sum.
pub struct Guide(Vec<u32>);

impl Guide {
    pub fn along(mut board: Board, win: &[Move], pull: u32) -> Guide {
        let fills = board.fills;
        // The layers uncovered so far serve as the clock.
        let mut uncovered_at = vec![0; fills.fills.len()];
        let mut now = 0;
        for pour in win.iter().map(|&step| Pour::from(step)) {
            let Some(step) = board.step(pour.from.into(), pour.to.into()) else { break };
            board.make(&step);
            let layers = step.uncovers(fills) as u32;
            now += layers;
            uncovered_at[usize::from(step.after[0])] += layers * now * pull;
        }
        let lateness = |id: Id| {
            let under = std::iter::successors(Some(id), |&id| Some(fills[id].below));
            under.take_while(|&id| fills[id].run > 0).map(|id| uncovered_at[usize::from(id)]).sum()
        };
        Guide((0..fills.fills.len() as Id).map(lateness).collect())
    }

    /// Among positions that have dug equally far, it is highest for the win's own.
    #[inline]
    pub fn credit(&self, board: &Board) -> u32 {
        board.ids().iter().map(|&id| self.0[usize::from(board.fills[id].below)]).sum()
    }
}
