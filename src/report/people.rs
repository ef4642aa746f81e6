//! What the reports say of real players.

use std::io::{self, Write};

use super::markdown::{cell, escape, folded_table};
use crate::Level;
use crate::audit::fit::Forecast;
use crate::words::{chance, count};

const MOST_SURPRISES: usize = 200;

fn predicted(forecast: Forecast) -> String {
    format!("{} ({} to {})", chance(forecast.win_rate), chance(forecast.low), chance(forecast.high))
}

/// Only in a pack that people have played.
pub fn remark(level: &Level) -> Option<String> {
    let observed = level.observed().map(|tally| {
        let difficulty = level.difficulty_by_people().map(|it| format!(", a difficulty of {:.0}", it.value));
        format!(
            "People win {} of {}{}.",
            chance(tally.win_rate()),
            count(tally.attempts, "attempt"),
            cell(difficulty)
        )
    });
    let forecast = level
        .fitted
        .as_ref()
        .map(|it| format!("From the other levels, people would win {}.", predicted(it.forecast)));
    [observed, forecast].into_iter().flatten().reduce(|a, b| format!("{a} {b}"))
}

/// The largest first.
pub fn surprises(out: &mut dyn Write, levels: &[Level]) -> io::Result<()> {
    let mut surprises: Vec<(f64, &Level)> =
        levels.iter().filter_map(|level| Some((level.surprise()?, level))).collect();
    if surprises.is_empty() {
        return Ok(());
    }
    surprises.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let row = |&(surprise, level): &(f64, &Level)| {
        vec![
            escape(level.id()),
            if surprise > 0.0 { "easier" } else { "harder" }.into(),
            cell(level.observed().map(|tally| tally.attempts)),
            cell(level.observed().map(|tally| chance(tally.win_rate()))),
            cell(level.forecast().map(predicted)),
        ]
    };
    let rows: Vec<Vec<String>> = surprises.iter().take(MOST_SURPRISES).map(row).collect();
    let headings = ["Surprise", "People find it", "Attempts:", "They win:", "Predicted:"];
    folded_table(out, &count(surprises.len(), "surprise"), &headings, &rows)
}
