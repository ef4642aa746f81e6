//! Which levels need mending, and what each has to become.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::search::Goal;
use crate::audit::AuditedPack;
use crate::audit::pacing::Aim;
use crate::finding::{Code, Mender};
use crate::{Finding, Severity};

/// Of a difficulty that is asked for.
const TOLERANCE: f64 = 3.0;
/// So many levels on each side are a level's neighbors.
pub const REACH: usize = 6;

#[derive(Clone, Default)]
pub struct Need {
    pub codes: BTreeSet<Code>,
    pub range: Option<(f64, f64)>,
}

/// By the index of the level.
pub type Needs = BTreeMap<usize, Need>;

/// Those that the pacing isn't needed for. `is_to_mend` gets a finding with the index of its level.
pub fn of_findings(
    pack: &AuditedPack,
    findings: &[Finding],
    mut is_to_mend: impl FnMut(usize, &Finding) -> bool,
) -> Needs {
    let places: HashMap<_, usize> = pack
        .levels
        .iter()
        .zip(0..)
        .map(|(level, index)| ((&level.entry.source.path, Some(level.entry.ordinal)), index))
        .collect();
    let mut needs = Needs::new();
    for finding in findings.iter().filter(|it| it.pack == pack.name() && it.severity != Severity::Note) {
        if finding.code.mender() == Some(Mender::Fix)
            && !is_pacing(finding.code)
            && let Some(&index) = places.get(&(&finding.source.path, finding.ordinal))
            && !pack.levels[index].is_about_kept_win(finding.code)
            && is_to_mend(index, finding)
        {
            needs.entry(index).or_default().codes.insert(finding.code);
        }
    }
    needs
}

fn is_pacing(code: Code) -> bool {
    matches!(code, Code::Spike | Code::NoBreather | Code::OffCurve)
}

/// Whether it is about what a level stores, and not about its puzzle.
pub fn is_upkeep(code: Code) -> bool {
    matches!(code, Code::WrongClaim | Code::UnreachableStars) || is_witness(code)
}

pub fn is_witness(code: Code) -> bool {
    use Code::*;
    matches!(code, WitnessIllegal | WitnessIncomplete | WitnessOverLimit | WitnessUsesHelp | WitnessOverrun)
}

impl Need {
    pub fn around(difficulty: f64) -> (f64, f64) {
        (difficulty - TOLERANCE, difficulty + TOLERANCE)
    }

    /// Of two aims, the lower holds, unless one is the designer's own curve.
    pub fn add(&mut self, aim: Aim) {
        let is_stated = self.codes.contains(&Code::OffCurve);
        if aim.code == Code::OffCurve || (!is_stated && self.range.is_none_or(|(_, high)| aim.high < high)) {
            self.range = Some((aim.low, aim.high));
        }
        self.codes.insert(aim.code);
    }

    pub fn changes_puzzle(&self) -> bool {
        self.range.is_some() || self.codes.iter().any(|&code| !is_upkeep(code))
    }

    pub fn goal(&self, pack: &AuditedPack, index: usize) -> Goal {
        let (level, pacing) = (&pack.levels[index], &pack.pack.settings.pacing);
        let stated = pacing.curve.as_ref().map(|curve| curve.at(index));
        let middle = self.range.map(|(low, high)| low.midpoint(high));
        let own_luck =
            level.outcome.luck.filter(|luck| luck.won > 0 && !self.codes.contains(&Code::LuckBound));
        Goal {
            range: self.range,
            preferred: middle
                .or(level.simulated_difficulty())
                .or(stated)
                .or_else(|| among_neighbors(pack, index)),
            most_lost_deals: own_luck.map_or(0.0, |luck| luck.share(luck.lost)).max(pacing.lost_deals),
        }
    }
}

fn among_neighbors(pack: &AuditedPack, index: usize) -> Option<f64> {
    let near = &pack.levels[index.saturating_sub(REACH)..pack.levels.len().min(index + REACH + 1)];
    let mut difficulties: Vec<f64> = near.iter().filter_map(|level| level.simulated_difficulty()).collect();
    difficulties.sort_unstable_by(f64::total_cmp);
    difficulties.get(difficulties.len() / 2).copied()
}
