//! A pack's shape in a few sentences.

use crate::audit::AuditedPack;
use crate::finding::Code;
use crate::words::{self, clip};
use crate::{Audit, Level};

/// With fewer measured levels there is no shape to speak of.
const FEWEST_LEVELS: usize = 6;
/// In points of difficulty. Less is no rise.
const NOTABLE: f64 = 3.0;

pub fn shape(audit: &Audit, pack: &AuditedPack) -> Vec<String> {
    let measured: Vec<(&Level, f64)> =
        pack.levels.iter().filter_map(|level| Some((level, level.difficulty()?))).collect();
    if measured.len() < FEWEST_LEVELS {
        return Vec::new();
    }
    let places = |code: Code| {
        let findings = audit.findings().iter().filter(|it| it.code == code && it.pack == pack.name());
        let mut places: Vec<usize> =
            findings.filter_map(|it| pack.place_of(it)).map(|place| place + 1).collect();
        places.sort_unstable();
        let noun = if places.len() == 1 { "level" } else { "levels" };
        (!places.is_empty()).then(|| format!("{noun} {}", words::list(places, "and")))
    };
    let hardest = measured.iter().max_by(|a, b| a.1.total_cmp(&b.1));
    let sentences = [
        pack.pack.settings.pacing.ordered.then(|| rise(&measured)),
        places(Code::Plateau).map(|place| format!("It stops rising at {place}.")),
        places(Code::Wall).map(|places| format!("A run that almost nobody wins starts at {places}.")),
        places(Code::OffCurve).map(|places| format!("It leaves the stated curve at {places}.")),
        hardest
            .map(|(level, difficulty)| format!("The hardest is {}, at {difficulty:.0}.", clip(level.id()))),
        measured.iter().any(|(level, _)| level.difficulty_by_people().is_some()).then(|| {
            "Where real players have played a level, its difficulty comes from their results.".into()
        }),
    ];
    sentences.into_iter().flatten().collect()
}

fn rise(measured: &[(&Level, f64)]) -> String {
    let span = (measured.len() / 10).clamp(3, 30);
    let mean =
        |start: usize| measured[start..start + span].iter().map(|(_, it)| it).sum::<f64>() / span as f64;
    let (first, middle, last) = (mean(0), mean((measured.len() - span) / 2), mean(measured.len() - span));
    let verb = match last - first {
        rise if rise >= NOTABLE => "rises",
        rise if rise <= -NOTABLE => "falls",
        _ => "ends where it starts",
    };
    format!(
        "Its difficulty {verb}: about {first:.0} in the first {span} levels, {middle:.0} halfway and {last:.0} in the last {span}."
    )
}
