//! Tells early that a sweep which drops nothing won't finish on its nodes.

use super::Width;
use crate::search::probe::note;
use crate::search::{Budget, OutOfNodes};

/// Such a sweep takes at least so many times the nodes of its largest stage.
const STAGES_TO_A_SWEEP: u64 = 10;
/// The first stages always swell. Growth counts once a stage takes one part in this many of what it may.
const FIRST_STAGES_SHARE: u64 = 3;

pub struct Outlook {
    most_for_stage: u64,
    minds_growth: bool,
    /// The nodes spent by the end of each of the last stages, the latest last.
    spent: [u64; 5],
}

impl Outlook {
    pub fn new(width: Width, budget: &Budget) -> Self {
        Outlook {
            most_for_stage: if let Width::Best(_) = width {
                u64::MAX
            } else {
                budget.left() / STAGES_TO_A_SWEEP
            },
            minds_growth: matches!(width, Width::AllUnlessSwelling),
            spent: [0; 5],
        }
    }

    pub fn before_stage(&self, expected_nodes: u64) -> Result<(), OutOfNodes> {
        if expected_nodes > self.most_for_stage {
            note("a stage too large to exhaust");
            return Err(OutOfNodes);
        }
        Ok(())
    }

    /// Looks four stages ahead. Growth is measured over pairs of them, since single ones are uneven.
    pub fn after_stage(&mut self, spent: u64) -> Result<(), OutOfNodes> {
        self.spent[0] = spent;
        self.spent.rotate_left(1);
        let [start, _, middle, before, end] = self.spent;
        if !self.minds_growth || end - before <= self.most_for_stage / FIRST_STAGES_SHARE {
            return Ok(());
        }
        let grown = |nodes: u64| nodes.saturating_mul(end - middle) / (middle - start).max(1);
        self.before_stage(grown(grown(end - before)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stages that are finished before it gives up, where one may take 1,000 nodes.
    fn finished(width: Width, stages: &[u64]) -> usize {
        let mut outlook = Outlook::new(width, &Budget::new(10_000));
        let mut spent = 0;
        let goes_on = |&&nodes: &&u64| {
            spent += nodes;
            outlook.before_stage(nodes).and_then(|()| outlook.after_stage(spent)).is_ok()
        };
        stages.iter().take_while(goes_on).count()
    }

    #[test]
    fn stages_that_keep_doubling_end_a_sweep_sooner_than_ones_that_level_off() {
        let doubling = [25, 50, 100, 200, 400, 800, 1600];
        let widths = [Width::Best(8), Width::All, Width::AllUnlessSwelling];
        assert_eq!(widths.map(|width| finished(width, &doubling)), [7, 6, 4]);
        assert_eq!(finished(Width::AllUnlessSwelling, &[25, 100, 200, 280, 330, 370, 400, 380, 100]), 9);
    }
}
