//! Block positions as a space for the beam search, which finds the wins.

use super::packed::Packed;
use crate::search::beam::{Child, Outbox, Space};
use crate::search::{Budget, OutOfNodes};

pub struct BeamSpace<'a, C>(pub &'a C);

impl<C: Packed> Space for BeamSpace<'_, C> {
    type Word = C::State;
    type Scratch = ();

    fn scratch(&self) {}

    fn expand(
        &self,
        position: &[C::State],
        _: u32,
        (): &mut (),
        _: &mut Budget,
        out: &mut Outbox<C::State>,
    ) -> Result<(), OutOfNodes> {
        self.0.each_child(&position[0], |step, next, rank| {
            let at_least = if C::is_won(next) { 0 } else { 1 };
            let hash = C::hash(next) as u32;
            out.offer(Child { step, moves: 1, stages: 1, kind: 0, hash, rank, at_least }, |words| {
                words.push(*next)
            });
        });
        Ok(())
    }
}
