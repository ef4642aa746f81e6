//! Block positions as a space for the beam search, which finds the wins.

use super::super::course::{Course, State};
use super::super::estimate::Estimator;
use super::super::piece::BATCH;
use crate::game::search::beam::{Child, Outbox, Space};
use crate::game::search::{Budget, OutOfNodes, bits};

/// A step is its slot and its anchor.
impl Space for Course {
    type Word = State;
    type Scratch = ();

    fn scratch(&self) {}

    fn expand(
        &self,
        position: &[State],
        _: u32,
        (): &mut (),
        _: &mut Budget,
        out: &mut Outbox<State>,
    ) -> Result<(), OutOfNodes> {
        let state = &position[0];
        let estimator = Estimator::new(self, state.targets);
        for (slot, piece) in self.choices(state) {
            for anchor in bits(piece.anchors(state.board)) {
                let (next, _) = self.after(state, slot, piece.cells << anchor);
                let (step, at_least) = ((slot << 8 | anchor) as u32, u32::from(next.targets != 0));
                out.offer(
                    Child { step, hash: next.hash() as u32, rank: estimator.cost(&next), at_least },
                    &[next],
                );
            }
        }
        Ok(())
    }
}

/// The cells that each of a sweep's steps covers.
pub fn covered(course: &Course, steps: &[u32]) -> Vec<u64> {
    let cells = |(turn, &step): (usize, &u32)| {
        course.batches[turn / BATCH][step as usize >> 8].cells << (step & 0xff)
    };
    steps.iter().enumerate().map(cells).collect()
}
