//! Cuts a crowd down to a few groups that stand for all of it.
//!
//! Each group has a priority. Those above a threshold are kept as they are, and the rest are sampled evenly and grow
//! by their odds of being dropped, so every share keeps its expected value (Fearnhead and Clifford, 2003). Part of
//! the priority goes to the groups that are ahead, so that short wins are seen however rare they are.

use rand::RngExt;

use crate::rules::Random;

/// The part of the priority that goes to those ahead.
const LEAD: f64 = 0.3;

pub struct Group<P> {
    pub position: P,
    /// Of all the players who started.
    pub share: f64,
    pub to_go: f32,
}

#[derive(Default)]
pub struct Thinner {
    priorities: Vec<f64>,
}

impl Thinner {
    /// There must be more groups than are `wanted`.
    pub fn thin<P>(&mut self, groups: &mut Vec<Group<P>>, wanted: usize, random: &mut Random) {
        self.prioritize(groups);
        let threshold = self.threshold(wanted);
        let mut until_next: f64 = random.random();
        let mut priorities = self.priorities.iter();
        groups.retain_mut(|group| {
            let chance = priorities.next().map_or(1.0, |priority| priority / threshold);
            if chance >= 1.0 {
                return true;
            }
            until_next -= chance;
            let is_kept = until_next < 0.0;
            if is_kept {
                until_next += 1.0;
                group.share /= chance;
            }
            is_kept
        });
    }

    /// They sum to 1.
    fn prioritize<P>(&mut self, groups: &[Group<P>]) {
        let nearest = groups.iter().map(|group| group.to_go).fold(f32::INFINITY, f32::min);
        let lead = |group: &Group<P>| group.share * f64::from(libm::expf(nearest - group.to_go));
        self.priorities.clear();
        self.priorities.extend(groups.iter().map(lead));
        let per_lead = LEAD / self.priorities.iter().sum::<f64>();
        let per_share = (1.0 - LEAD) / groups.iter().map(|group| group.share).sum::<f64>();
        for (priority, group) in self.priorities.iter_mut().zip(groups) {
            *priority = *priority * per_lead + group.share * per_share;
        }
    }

    /// The priority from which a group is sure to be kept, if so many are to be kept in all.
    fn threshold(&self, wanted: usize) -> f64 {
        let mut threshold = 1.0 / wanted as f64;
        let mut sure = 0;
        loop {
            let above = self.priorities.iter().filter(|&&priority| priority >= threshold).count();
            if above <= sure || above >= wanted {
                return threshold;
            }
            sure = above;
            let rest: f64 = self.priorities.iter().filter(|&&priority| priority < threshold).sum();
            threshold = rest / (wanted - sure) as f64;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn every_share_keeps_its_expected_value() {
        const SHARES: [f64; 8] = [0.5, 0.2, 0.1, 0.1, 0.05, 0.03, 0.019, 0.001];
        const ROUNDS: usize = 40_000;
        let mut random = Random::seed_from_u64(1);
        let mut means = [0.0; 8];
        for _ in 0..ROUNDS {
            let group =
                |position: usize| Group { position, share: SHARES[position], to_go: 8.0 - position as f32 };
            let mut groups = (0..8).map(group).collect();
            Thinner::default().thin(&mut groups, 4, &mut random);
            assert_eq!(groups.len(), 4);
            groups.iter().for_each(|group| means[group.position] += group.share / ROUNDS as f64);
        }
        assert!(means.iter().zip(SHARES).all(|(mean, share)| (mean / share - 1.0).abs() < 0.05), "{means:?}");
    }
}
