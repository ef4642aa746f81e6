//! Block positions as a space for the beam search, which finds the wins.

use super::super::piece::BATCH;
use super::eight::estimate::Estimator;
use super::eight::{Course, State};
use crate::game::search::beam::{Child, Outbox, Space};
use crate::game::search::{Budget, OutOfNodes, bits};

/// A step is its slot and its anchor.
fn encode(slot: usize, anchor: usize) -> u32 {
    u32::from_le_bytes([anchor as u8, slot as u8, 0, 0])
}

fn decode(step: u32) -> (usize, usize) {
    let [anchor, slot, ..] = step.to_le_bytes();
    (slot.into(), anchor.into())
}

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
                let step = encode(slot, anchor);
                let at_least = if next.targets == 0 { 0 } else { 1 };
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
        let (slot, anchor) = decode(step);
        course.batches[turn / BATCH][slot].cells << anchor
    };
    steps.iter().enumerate().map(cells).collect()
}
