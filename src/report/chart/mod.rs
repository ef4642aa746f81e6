//! The charts of difficulty: a whole pack, one chapter, chapter against chapter, and real players.

mod funnel;
mod labels;
pub mod plot;
mod section;

use std::ops::Range;

use super::chapter::Spread;
use super::summary::worst_paced;
use crate::audit::AuditedPack;
use crate::audit::fit::Forecast;
use crate::config::StatedCurve;
use crate::players::BANDS;
use crate::words::clip;
use crate::{Audit, Level, Verdict};
use labels::{Marked, short_id};
use plot::{MOST_POINTS, Plot, Shape, Stroke};

pub use funnel::funnel;
pub use plot::{NARROW, WIDE};
pub use section::{Section, sections};

/// Past this, neighbors are merged.
const MOST_COLUMNS: usize = 40;
/// Past these, some are left out.
const MOST_CROSSES: usize = 200;

/// Without the players, the charts show moves.
pub fn plotted(audit: &Audit, level: &Level) -> Option<f64> {
    if audit.effort.playouts > 0 { level.difficulty() } else { level.moves().map(|moves| moves as f64) }
}

pub struct Charts<'a> {
    audit: &'a Audit,
    pack: &'a AuditedPack,
    sections: Vec<Section<'a>>,
    is_measured: bool,
    /// The scale that all the charts share. It leaves out the few easiest levels, and widens where they show.
    range: (f64, f64),
    /// The places of the worst-paced levels, worst first.
    worst: Vec<usize>,
}

impl<'a> Charts<'a> {
    /// `None` if there is nothing to plot.
    pub fn of(audit: &'a Audit, pack: &'a AuditedPack) -> Option<Self> {
        let worst =
            worst_paced(audit, pack).iter().filter_map(|findings| pack.place_of(findings[0])).collect();
        let mut charts = Charts {
            audit,
            pack,
            sections: sections(pack),
            is_measured: audit.effort.playouts > 0,
            range: (0.0, 0.0),
            worst,
        };
        let mut values: Vec<f64> = pack.levels.iter().filter_map(|level| charts.value(level)).collect();
        values.sort_unstable_by(f64::total_cmp);
        charts.range = (*values.get(values.len() / 20)?, *values.last()?);
        let aims = (0..pack.levels.len()).filter_map(|place| Some(charts.stated()?.at(place)));
        charts.range = aims.fold(charts.range, |(low, high), aim| (low.min(aim), high.max(aim)));
        Some(charts)
    }

    fn value(&self, level: &Level) -> Option<f64> {
        plotted(self.audit, level)
    }

    fn spread(&self, levels: &[Level]) -> Option<Spread> {
        Spread::of(levels.iter().filter_map(|level| self.value(level)))
    }

    fn plot(&self, title: &str, key: &[&str], size: (f64, f64), places: usize, levels: &[Level]) -> Plot {
        let (shared_low, high) = self.range;
        let low = self.spread(levels).map_or(shared_low, |spread| spread.min.min(shared_low));
        let measure = if self.is_measured { "difficulty" } else { "moves" };
        let mut plot = Plot::new(&format!("{title}: {measure}"), key, size, places, (low, high));
        if self.is_measured {
            plot.name_bands(&BANDS);
        }
        plot
    }

    /// Marks the levels that aren't solvable and the worst-paced ones, by shape as well as by color.
    fn mark(&self, plot: &mut Plot, places: Range<usize>) {
        let levels = &self.pack.levels[places.clone()];
        let broken = levels.iter().enumerate().filter(|(_, level)| level.verdict() != Verdict::Solvable);
        for (place, _) in broken.take(MOST_CROSSES) {
            plot.add(Shape::Cross { x: plot.x(place as f64) });
        }

        let marked = |(&place, rank): (&usize, usize)| {
            let level = &self.pack.levels[place];
            Some(Marked {
                place: place - places.start,
                value: self.value(level)?,
                label: format!("#{rank} {}", short_id(level.id())),
            })
        };
        let ranked = self.worst.iter().zip(1..).filter(|(place, _)| places.contains(place));
        labels::add(plot, ranked.filter_map(marked).collect());
    }

    fn key<'k>(&self, places: Range<usize>, lead: &[&'k str]) -> Vec<&'k str> {
        let mut parts = lead.to_vec();
        parts.extend(self.stated().map(|_| "dashes: your curve"));
        if self.worst.iter().any(|place| places.contains(place)) {
            parts.push("◆ worst paced: rank and ID");
        }
        if self.pack.levels[places].iter().any(|level| level.verdict() != Verdict::Solvable) {
            parts.push("× not solvable");
        }
        parts
    }

    /// The whole pack.
    pub fn campaign(&self, width: f64) -> String {
        let levels = &self.pack.levels;
        let merged = levels.len().div_ceil(MOST_POINTS);
        let thin = if merged == 1 {
            String::from("each level")
        } else {
            format!("the mean of each {merged} levels")
        };
        let thin = format!("Thin line: {thin}");
        let key = self.key(0..levels.len(), &[&thin, "thick line: the running mean"]);
        let title = format!("Pack {}", clip(self.pack.name()));
        let mut plot = self.plot(&title, &key, (width, 340.0), levels.len(), levels);
        section::caption(&mut plot, &self.sections);
        plot.line(&self.means(merged, 0, merged - 1), Stroke::Thin);
        let reach = (levels.len() / 40).max(3);
        plot.line(&self.means(levels.len().div_ceil(100), reach, reach), Stroke::Thick);
        self.stated_curve(&mut plot, 0..levels.len());
        self.mark(&mut plot, 0..levels.len());
        plot.svg()
    }

    fn stated(&self) -> Option<&'a StatedCurve> {
        self.pack.pack.settings.pacing.curve.as_ref().filter(|_| self.is_measured && self.pack.is_whole())
    }

    /// Over these places of the pack.
    fn stated_curve(&self, plot: &mut Plot, places: Range<usize>) {
        let Some(stated) = self.stated() else { return };
        let point = |place: usize| ((place - places.start) as f64, stated.at(place));
        let points: Vec<_> = places.clone().step_by(places.len().div_ceil(MOST_POINTS)).map(point).collect();
        plot.line(&points, Stroke::Dashed);
    }

    /// At every `step`th place of the pack, the mean of its level and so many before and after it.
    fn means(&self, step: usize, before: usize, after: usize) -> Vec<(f64, f64)> {
        let levels = &self.pack.levels;
        let mean_at = |place: usize| {
            let window = place.saturating_sub(before)..levels.len().min(place + after + 1);
            Some((place as f64, self.spread(&levels[window])?.mean))
        };
        (0..levels.len()).step_by(step).filter_map(mean_at).collect()
    }

    pub fn sawtooth(&self, section: &Section) -> String {
        let levels = section.levels;
        let is_tagged = levels.iter().any(|level| level.entry.tag.is_some());
        let lead = if is_tagged {
            "Under each level, its tag: Tutorial, Easy, Medium, Hard, Challenge"
        } else {
            "One dot for each level"
        };
        let places = section.first..section.first + levels.len();
        let mut plot = self.plot(
            &section.title,
            &self.key(places.clone(), &[lead]),
            (WIDE, 260.0),
            levels.len(),
            levels,
        );
        let point = |(place, level): (usize, &Level)| Some((place as f64, self.value(level)?));
        let points: Vec<(f64, f64)> = levels.iter().enumerate().filter_map(point).collect();
        self.stated_curve(&mut plot, places.clone());
        plot.line(&points, Stroke::Medium);
        for (place, value) in points {
            plot.add(Shape::Dot { x: plot.x(place), y: plot.y(value), radius: 3.5 });
        }
        let numbers_fit = plot.place_width() > 22.0;
        let line_of_numbers = if is_tagged { 2 } else { 1 };
        for (place, level) in levels.iter().enumerate() {
            let number = level.entry.place.index;
            if numbers_fit || number % 5 == 0 {
                plot.caption(place as f64, line_of_numbers, &number.to_string());
            }
            if let Some(tag) = level.entry.tag {
                plot.caption(place as f64, 1, &tag.name()[..1].to_uppercase());
            }
        }
        self.mark(&mut plot, places);
        plot.svg()
    }

    /// `None` for a pack of one section.
    pub fn comparison(&self) -> Option<String> {
        if self.sections.len() == 1 {
            return None;
        }
        let columns = self.sections.chunks(self.sections.len().div_ceil(MOST_COLUMNS));
        let key = ["Bar: from the easiest level to the hardest", "dot and number: the mean"];
        let mut plot =
            self.plot("Chapter against chapter", &key, (WIDE, 300.0), columns.len(), &self.pack.levels);
        let caption_step = columns.len().div_ceil(plot.most_captions());
        let mut means = Vec::new();
        for (index, group) in columns.enumerate() {
            let count = group.iter().map(|section| section.levels.len()).sum();
            let Some(spread) = self.spread(&self.pack.levels[group[0].first..][..count]) else { continue };
            let place = index as f64;
            let (x, y) = (plot.x(place), plot.y(spread.mean));
            plot.add(Shape::Bar { x, top: plot.y(spread.max), bottom: plot.y(spread.min) });
            plot.add(Shape::Dot { x, y, radius: 4.5 });
            if index % caption_step == 0 {
                plot.text((x + 9.0, y - 7.0), "", &format!("{:.0}", spread.mean));
                plot.caption(place, 1, &group[0].label);
            }
            means.push((place, spread.mean));
        }
        plot.line(&means, Stroke::Medium);
        Some(plot.svg())
    }

    /// Real win rates over the predicted ones. `None` if nobody has played the pack.
    pub fn people(&self, width: f64) -> Option<String> {
        let levels = &self.pack.levels;
        let played: Vec<(usize, &Level)> = levels
            .iter()
            .enumerate()
            .filter(|(_, level)| level.fitted.is_some() && level.observed().is_some())
            .collect();
        if played.is_empty() {
            return None;
        }
        let title = format!("Pack {}: people's wins, in %", clip(self.pack.name()));
        let key = [
            "Dots: observed",
            "line: predicted from the other levels",
            "shade: its 90% interval",
            "◆ a surprise",
        ];
        let mut plot = Plot::new(&title, &key, (width, 320.0), levels.len(), (0.5, 99.5));
        section::caption(&mut plot, &self.sections);

        let line = |rate: fn(Forecast) -> f64| -> Vec<(f64, f64)> {
            let places = (0..levels.len()).step_by(levels.len().div_ceil(MOST_POINTS));
            places.filter_map(|place| Some((place as f64, 100.0 * rate(levels[place].forecast()?)))).collect()
        };
        plot.area(&Vec::from_iter(line(|it| it.low).into_iter().chain(line(|it| it.high).into_iter().rev())));
        plot.line(&line(|it| it.win_rate), Stroke::Thin);

        let step = played.len().div_ceil(MOST_POINTS);
        for (index, (place, level)) in played.into_iter().enumerate() {
            let (x, y) = (plot.x(place as f64), plot.y(100.0 * level.observed()?.win_rate()));
            if level.surprise().is_some() {
                plot.add(Shape::Diamond { x, y, place });
            } else if index % step == 0 {
                plot.add(Shape::Speck { x, y });
            }
        }
        Some(plot.svg())
    }
}
