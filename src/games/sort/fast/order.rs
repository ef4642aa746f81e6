//! Which pour a depth-first search tries first. No proof depends on the order.
//!
//! The weights were fitted to random levels of 12 × 4, and checked on seven other shapes.

use super::board::{Board, Step};

const WASTE: i32 = 9;
/// For each that the source still needs.
const POUR_LEFT: i32 = 3;
const TAKES_AN_EMPTY: i32 = 4;
/// For each other run of the color that can follow it into the empty bottle.
const FOLLOWER: i32 = -6;
const GOES_HOME: i32 = -4;
/// The run that it uncovers has a bottle of its own to go to.
const FREES_A_RUN: i32 = -2;
/// For each run that shows, and has the color at the bottom of the source.
const WAITING_RUN: i32 = -2;

impl Board<'_> {
    /// Lower is tried first. No two pours tie.
    #[inline]
    pub fn order(&self, step: &Step) -> i32 {
        let (target, source_after) = (self.fill(step.pour.to.into()), &self.fills[step.after[0]]);
        let mut cost = WASTE * i32::from(step.waste) + POUR_LEFT * i32::from(source_after.pours);
        if target.run == 0 {
            cost += TAKES_AN_EMPTY + FOLLOWER * (self.tops(step.color).count_ones() as i32 - 1);
        } else if target.pure {
            cost += GOES_HOME;
        }
        if source_after.run > 0 && source_after.color != step.color {
            cost += FREES_A_RUN * i32::from(self.tops(source_after.color) & self.pure & self.roomy != 0);
            cost += WAITING_RUN * self.tops(source_after.bottom).count_ones() as i32;
        }
        cost << u16::BITS | i32::from(u16::from_be_bytes([step.pour.from, step.pour.to]))
    }
}
