//! The rows of `variants.csv`: one for each level and arm of an A/B test.

use serde_json::Value;

use super::columns::{Column, share};
use crate::audit::live::arms::{Comparison, Difference};
use crate::telemetry::Results;
use crate::{Audit, Level};

pub const FILE_NAME: &str = "variants.csv";

pub struct Arm<'a> {
    pub level: &'a Level,
    name: &'a str,
    results: &'a Results,
    comparison: Comparison,
    /// The name of the arm that it is compared with.
    control: Option<&'a str>,
}

pub fn all(audit: &Audit) -> Vec<Arm<'_>> {
    let mut rows = Vec::new();
    for (level, test) in audit.levels().filter_map(|level| Some((level, level.test.as_ref()?))) {
        for (index, ((name, results), &comparison)) in level.arms().iter().zip(&test.comparisons).enumerate()
        {
            let control =
                (index != test.control && !name.is_empty()).then(|| level.arms()[test.control].0.as_str());
            rows.push(Arm { level, name, results, comparison, control });
        }
    }
    rows
}

fn part(difference: Option<Difference>, part: fn(Difference) -> f64) -> Value {
    difference.map(part).map(share).into()
}

pub fn columns<'a>() -> [Column<Arm<'a>>; 17] {
    [
        ("pack", |arm| arm.level.pack().into()),
        ("id", |arm| arm.level.id().into()),
        ("variant", |arm| arm.name.into()),
        ("attempts", |arm| arm.results.tally.attempts.into()),
        ("wins", |arm| arm.results.tally.wins.into()),
        ("win_rate", |arm| share(arm.results.tally.win_rate())),
        ("reached", |arm| arm.results.reach.map(|reach| reach.reached).into()),
        ("churn", |arm| arm.results.churn().map(share).into()),
        ("booster_rate", |arm| arm.results.booster_rate().map(share).into()),
        ("compared_with", |arm| arm.control.into()),
        ("difference", |arm| part(arm.comparison.win_rate, |it| it.value)),
        ("difference_low", |arm| part(arm.comparison.win_rate, |it| it.low)),
        ("difference_high", |arm| part(arm.comparison.win_rate, |it| it.high)),
        ("churn_difference", |arm| part(arm.comparison.churn, |it| it.value)),
        ("churn_difference_low", |arm| part(arm.comparison.churn, |it| it.low)),
        ("churn_difference_high", |arm| part(arm.comparison.churn, |it| it.high)),
        ("differs", |arm| arm.comparison.win_rate.map(|_| arm.comparison.differs()).into()),
    ]
}
