//! The chart of how many real players reach each level.

use super::labels::{self, Marked};
use super::plot::{MOST_POINTS, Plot, Stroke};
use super::section::{caption, sections};
use crate::Audit;
use crate::audit::AuditedPack;
use crate::finding::Code;
use crate::words::{clip, count};

/// `None` unless the pack's telemetry tells who played.
pub fn funnel(audit: &Audit, pack: &AuditedPack, width: f64) -> Option<String> {
    let reached = |place: usize| Some(pack.levels[place].results()?.reach?.reached).filter(|&it| it > 0);
    let most = (0..pack.levels.len()).filter_map(reached).max()?;
    let percent = |place: usize| Some(100.0 * reached(place)? as f64 / most as f64);
    let spikes = audit.findings().iter().filter(|it| it.code == Code::ChurnSpike && it.pack == pack.name());
    let mark = |place: usize| {
        let label = labels::short_id(pack.levels[place].id());
        Some(Marked { place, value: percent(place)?, label })
    };
    let marks: Vec<Marked> = spikes.filter_map(|finding| mark(pack.place_of(finding)?)).collect();

    let title = format!("Pack {}: the funnel", clip(pack.name()));
    let line = format!("Line: who gets there, in percent of {}", count(most, "player"));
    let key = Vec::from_iter(
        [&*line].into_iter().chain((!marks.is_empty()).then_some("◆ unusually many leave here")),
    );
    let mut plot = Plot::new(&title, &key, (width, 300.0), pack.levels.len(), (0.5, 99.5));
    caption(&mut plot, &sections(pack));
    let places = (0..pack.levels.len()).step_by(pack.levels.len().div_ceil(MOST_POINTS));
    let points: Vec<(f64, f64)> = places.filter_map(|place| Some((place as f64, percent(place)?))).collect();
    if let Some((first, last)) = points.first().zip(points.last()) {
        plot.area(&[&points[..], &[(last.0, 0.0), (first.0, 0.0)]].concat());
    }
    plot.line(&points, Stroke::Medium);
    labels::add(&mut plot, marks);
    Some(plot.svg())
}
