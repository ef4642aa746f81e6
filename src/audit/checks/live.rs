//! Where real players leave, where they need boosters, and where the arms of a test differ.

use super::Inspection;
use super::ranked::Ranked;
use crate::audit::Level;
use crate::audit::live::arms::{Comparison, Difference};
use crate::audit::live::{Funnel, Standout};
use crate::finding::Code;
use crate::telemetry::Results;
use crate::words::{chance, count, quote};

pub fn check(inspection: &mut Inspection) {
    let (levels, Some(funnel)) = (&inspection.pack.levels, &inspection.pack.funnel) else { return };
    let kinds: [Vec<Ranked>; 3] = [
        funnel.churn_spikes().iter().map(|it| churn_spike(&levels[it.level], it, funnel)).collect(),
        funnel.booster_walls().iter().map(|it| booster_wall(&levels[it.level], it, funnel)).collect(),
        levels
            .iter()
            .enumerate()
            .filter_map(|(index, level)| variant_differs(index, level, funnel))
            .collect(),
    ];
    for found in kinds {
        inspection.raise_worst(found, |_, problem| problem);
    }
}

fn churn_spike(level: &Level, standout: &Standout, funnel: &Funnel) -> Ranked {
    let Standout { own, usual, .. } = standout;
    let facts = format!(
        "{} of its {} leave without a win, where {} do at the levels around it.",
        chance(own.rate()),
        count(own.tries, "player"),
        chance(usual.rate())
    );
    let advice =
        "Play it: look for what is too hard, unclear or broken, and for an ad or an offer that comes here.";
    let problem = level.problem(Code::ChurnSpike, facts).advise(advice);
    let cost = funnel.cost_of(standout.excess(), 0.0);
    Ranked { level: standout.level, problem, cost: Some(cost), size: 0.0, ranks_level: true }
}

/// A win that takes a booster is a setback, as a loss is.
fn booster_wall(level: &Level, standout: &Standout, funnel: &Funnel) -> Ranked {
    let Standout { own, usual, .. } = standout;
    let facts = format!(
        "{} of its {} use a booster, where {} do at the levels around it.",
        chance(own.rate()),
        count(own.tries, "win"),
        chance(usual.rate())
    );
    let problem = level
        .problem(Code::BoosterWall, facts)
        .advise("Unless that is meant, ease it or give it more moves.");
    let cost = funnel.cost_of(funnel.cost(standout.level..standout.level + 1).players, standout.excess());
    Ranked { level: standout.level, problem, cost: Some(cost), size: standout.excess(), ranks_level: false }
}

/// About the arm that differs most.
fn variant_differs(index: usize, level: &Level, funnel: &Funnel) -> Option<Ranked> {
    let (test, arms) = (level.test.as_ref()?, level.arms());
    let gap =
        |difference: Option<Difference>| difference.filter(|it| it.is_real).map_or(0.0, |it| it.value.abs());
    let size = |it: &Comparison| gap(it.win_rate) + gap(it.churn);
    let differing = test.comparisons.iter().zip(arms).filter(|(comparison, _)| comparison.differs());
    let (comparison, (name, own)) = differing.max_by(|a, b| size(a.0).total_cmp(&size(b.0)))?;
    let (control_name, control) = &arms[test.control];
    let against = if control_name.is_empty() {
        "outside the test".into()
    } else {
        format!("in {}", quote(control_name))
    };

    let sentence = |what: &str, rate: fn(&Results) -> Option<f64>, difference: Option<Difference>| {
        let Difference { value, low, high, .. } = difference.filter(|it| it.is_real)?;
        let [own, control] = [rate(own)?, rate(control)?].map(chance);
        let [value, low, high] = [value, low, high].map(|share| 100.0 * share);
        Some(format!(
            "{what} is {own} in {} and {control} {against} ({value:+.1} points, from {low:+.1} to {high:+.1})",
            quote(name)
        ))
    };
    let parts = [
        sentence("the win rate", |it| Some(it.tally.win_rate()), comparison.win_rate),
        sentence("the share who leave", Results::churn, comparison.churn),
    ];
    let facts = format!("{}.", parts.into_iter().flatten().collect::<Vec<_>>().join(", and "));
    let advice = "Decide which arm to keep. variants.csv has the figures of each.";

    // The worse arm pays, and is taken to be about half of the two.
    let half = |of: fn(&Results) -> u64| (of(own) as f64).midpoint(of(control) as f64);
    let leavers = gap(comparison.churn) * half(|it| it.reach.map_or(0, |reach| reach.reached));
    let cost = funnel.cost_of(leavers, gap(comparison.win_rate) * half(|it| it.tally.attempts));
    let problem = level.problem(Code::VariantDiffers, facts).advise(advice);
    Some(Ranked { level: index, problem, cost: Some(cost), size: size(comparison), ranks_level: false })
}
