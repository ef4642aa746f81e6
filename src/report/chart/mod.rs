//! The three kinds of chart: a whole pack, one chapter, and chapter against chapter.

pub mod svg;

use std::collections::HashMap;
use std::sync::OnceLock;

use super::chapter::Spread;
use super::summary::worst_paced;
use crate::audit::AuditedPack;
use crate::game::players::BANDS;
use crate::words::clip;
use crate::{Audit, Level, Verdict};
use svg::{ALERT, DATA, INK, Plot, WIDTH};

/// A longer chapter is charted in stretches of the second length.
const LONGEST_SECTION: usize = 60;
const STRETCH: usize = 50;
/// Past these, neighbors are merged.
const MOST_POINTS: usize = 1500;
const MOST_COLUMNS: usize = 40;

/// A chapter, or a stretch of a long one.
pub struct Section<'a> {
    pub title: String,
    label: String,
    /// Its first level's place in the pack.
    first: usize,
    pub levels: &'a [Level],
}

pub fn sections(pack: &AuditedPack) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for chapter in pack.chapters() {
        let number = chapter[0].entry.place.chapter;
        for levels in chapter.chunks(if chapter.len() > LONGEST_SECTION { STRETCH } else { chapter.len() }) {
            let span =
                format!("{}–{}", levels[0].entry.place.index, levels[levels.len() - 1].entry.place.index);
            let (title, label) = match levels.len() == chapter.len() {
                true => (format!("Chapter {number}"), format!("ch. {number}")),
                false if chapter.len() == pack.levels.len() => (format!("Levels {span}"), span),
                false => (format!("Chapter {number}, levels {span}"), format!("{number}: {span}")),
            };
            let first = sections.last().map_or(0, |last| last.first + last.levels.len());
            sections.push(Section { title, label, first, levels });
        }
    }
    sections
}

pub struct Charts<'a> {
    pack: &'a AuditedPack,
    sections: Vec<Section<'a>>,
    /// Without the players, the charts show moves.
    is_measured: bool,
    /// The scale that all the charts share. It leaves out the few easiest levels, and widens where they show.
    range: (f64, f64),
    /// The worst-paced levels by ID, each with its rank from 1.
    ranks: HashMap<&'a str, usize>,
    campaign: OnceLock<String>,
}

impl<'a> Charts<'a> {
    /// `None` if there is nothing to plot.
    pub fn of(audit: &'a Audit, pack: &'a AuditedPack) -> Option<Self> {
        let ranks = worst_paced(audit, pack)
            .iter()
            .zip(1..)
            .filter_map(|(findings, rank)| Some((findings[0].id()?, rank)))
            .collect();
        let mut charts = Charts {
            pack,
            sections: sections(pack),
            is_measured: audit.effort.playouts > 0,
            range: (0.0, 0.0),
            ranks,
            campaign: OnceLock::new(),
        };
        let mut values: Vec<f64> = pack.levels.iter().filter_map(|level| charts.value(level)).collect();
        values.sort_unstable_by(f64::total_cmp);
        charts.range = (*values.get(values.len() / 20)?, *values.last()?);
        Some(charts)
    }

    fn value(&self, level: &Level) -> Option<f64> {
        if self.is_measured {
            level.feel().map(|feel| feel.difficulty)
        } else {
            level.moves().map(|moves| moves as f64)
        }
    }

    fn spread(&self, levels: &[Level]) -> Option<Spread> {
        Spread::of(levels.iter().filter_map(|level| self.value(level)))
    }

    fn plot(&self, title: &str, key: &str, height: f64, places: usize, levels: &[Level]) -> Plot {
        let low = self.spread(levels).map_or(self.range.0, |spread| spread.min.min(self.range.0));
        let (measure, bands) = if self.is_measured { ("difficulty", &BANDS[..]) } else { ("moves", &[][..]) };
        Plot::new(&format!("{title}: {measure}"), key, height, places, (low, self.range.1), bands)
    }

    /// Marks the levels that aren't solvable and the worst-paced ones, by shape as well as by color.
    fn mark<'l>(&self, plot: &mut Plot, levels: &'l [Level]) {
        const MOST_CROSSES: usize = 200;
        let broken = levels.iter().enumerate().filter(|(_, level)| level.verdict() != Verdict::Solvable);
        for (place, _) in broken.take(MOST_CROSSES) {
            let (x, y) = (plot.x(place as f64) - 4.0, plot.floor() - 10.0);
            plot.add(format_args!(
                r#"<path d="M{x:.1} {y}l8 8m0-8l-8 8" stroke="{ALERT}" stroke-width="2"/>"#
            ));
        }
        let ranked = |(place, level): (usize, &'l Level)| {
            Some((plot.x(place as f64), plot.y(self.value(level)?), self.ranks.get(level.id())?, level))
        };
        let ranked: Vec<_> = levels.iter().enumerate().filter_map(ranked).collect();
        // The middle, the baseline and half the width of whatever a label must keep clear of.
        let mut taken: Vec<(f64, f64, f64)> = ranked.iter().map(|&(x, y, ..)| (x, y + 3.0, 7.0)).collect();
        for (x, y, rank, level) in ranked {
            let label = format!("#{rank} {}", clip(level.id()).chars().take(16).collect::<String>());
            let half = 3.8 * label.chars().count() as f64;
            let (middle, mut line) = (x.clamp(half, WIDTH - half), y - 11.0);
            while taken
                .iter()
                .any(|other| (other.0 - middle).abs() < other.2 + half && (other.1 - line).abs() < 12.0)
            {
                line -= 12.0;
            }
            taken.push((middle, line, half));
            plot.add(format_args!(r#"<path d="M{x:.1} {:.1}l7 7l-7 7l-7-7z" fill="{ALERT}"/>"#, y - 7.0));
            plot.text(
                middle,
                line,
                &format!(r#"text-anchor="middle" font-weight="700" fill="{ALERT}""#),
                &label,
            );
        }
    }

    fn key(&self, levels: &[Level], lead: &str) -> String {
        let has_ranked = levels.iter().any(|level| self.ranks.contains_key(level.id()));
        let has_broken = levels.iter().any(|level| level.verdict() != Verdict::Solvable);
        let parts =
            [(true, lead), (has_ranked, "◆ worst paced: rank and ID"), (has_broken, "× not solvable")];
        parts.iter().filter(|part| part.0).map(|part| part.1).collect::<Vec<_>>().join("  ·  ")
    }

    /// The whole pack. Two reports show it.
    pub fn campaign(&self) -> &str {
        self.campaign.get_or_init(|| self.draw_campaign())
    }

    fn draw_campaign(&self) -> String {
        let levels = &self.pack.levels;
        let (merged, reach) = (levels.len().div_ceil(MOST_POINTS), (levels.len() / 40).max(3));
        let thin =
            if merged == 1 { "each level".into() } else { format!("the mean of each {merged} levels") };
        let key = self.key(levels, &format!("Thin line: {thin}  ·  thick line: the running mean"));
        let mut plot =
            self.plot(&format!("Pack {}", clip(self.pack.name())), &key, 340.0, levels.len(), levels);
        for section in self.sections.iter().step_by(self.sections.len().div_ceil(12)) {
            plot.divider(section.first);
            plot.caption(section.first as f64 + (section.levels.len() - 1) as f64 / 2.0, 1, &section.label);
        }
        let means = |step: usize, before: usize, after: usize| {
            let mean = move |at: usize| {
                self.spread(&levels[at.saturating_sub(before)..levels.len().min(at + after)])
            };
            (0..levels.len()).step_by(step).filter_map(move |at| Some((at as f64, mean(at)?.mean)))
        };
        plot.line(means(merged, 0, merged), &format!(r#"stroke="{DATA}" opacity=".75""#));
        plot.line(
            means(levels.len().div_ceil(100), reach, reach + 1),
            &format!(r#"stroke="{INK}" stroke-width="3" stroke-linecap="round""#),
        );
        self.mark(&mut plot, levels);
        plot.finish()
    }

    pub fn sawtooth(&self, section: &Section) -> String {
        let levels = section.levels;
        let is_tagged = levels.iter().any(|level| level.entry.tag.is_some());
        let lead = if is_tagged {
            "Under each level, its tag: Tutorial, Easy, Medium, Hard, Challenge"
        } else {
            "One dot for each level"
        };
        let mut plot = self.plot(&section.title, &self.key(levels, lead), 260.0, levels.len(), levels);
        let points = || {
            levels.iter().enumerate().filter_map(|(place, level)| Some((place as f64, self.value(level)?)))
        };
        plot.line(points(), &format!(r#"stroke="{DATA}" stroke-width="1.5""#));
        for (place, value) in points() {
            plot.add(format_args!(
                r#"<circle cx="{:.1}" cy="{:.1}" r="3.5" fill="{DATA}"/>"#,
                plot.x(place),
                plot.y(value)
            ));
        }
        for (place, level) in levels.iter().enumerate() {
            if plot.place_width() > 22.0 || level.entry.place.index % 5 == 0 {
                plot.caption(place as f64, 1 + u8::from(is_tagged), &level.entry.place.index.to_string());
            }
            level
                .entry
                .tag
                .iter()
                .for_each(|tag| plot.caption(place as f64, 1, &tag.name()[..1].to_uppercase()));
        }
        self.mark(&mut plot, levels);
        plot.finish()
    }

    /// `None` for a pack of one section.
    pub fn comparison(&self) -> Option<String> {
        let columns = self.sections.chunks(self.sections.len().div_ceil(MOST_COLUMNS));
        let key = "Bar: from the easiest level to the hardest  ·  dot and number: the mean";
        let mut plot = (columns.len() > 1)
            .then(|| self.plot("Chapter against chapter", key, 300.0, columns.len(), &self.pack.levels))?;
        let (labelled, mut means) = (columns.len().div_ceil(12), Vec::new());
        for (index, group) in columns.enumerate() {
            let (place, count) = (index as f64, group.iter().map(|section| section.levels.len()).sum());
            let Some(spread) = self.spread(&self.pack.levels[group[0].first..][..count]) else { continue };
            let (x, y, top, bottom) =
                (plot.x(place), plot.y(spread.mean), plot.y(spread.max), plot.y(spread.min));
            plot.add(format_args!(
                r#"<path d="M{x:.1} {top:.1}V{bottom:.1}" stroke="{DATA}" stroke-width="12" opacity=".35"/>"#
            ));
            plot.add(format_args!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="{DATA}"/>"#));
            if index % labelled == 0 {
                plot.text(x + 9.0, y - 7.0, "", &format!("{:.0}", spread.mean));
                plot.caption(place, 1, &group[0].label);
            }
            means.push((place, spread.mean));
        }
        plot.line(means.into_iter(), &format!(r#"stroke="{DATA}" stroke-width="1.5""#));
        Some(plot.finish())
    }
}
