//! Cuts a pack into the parts that each get a chart.

use super::plot::{Plot, Shape};
use crate::Level;
use crate::audit::AuditedPack;

/// A longer chapter is charted in stretches of the second length.
const LONGEST_SECTION: usize = 60;
const STRETCH: usize = 50;

/// A chapter, or a stretch of a long one.
pub struct Section<'a> {
    pub title: String,
    /// Short enough for an axis.
    pub label: String,
    /// Its first level's place in the pack.
    pub first: usize,
    pub levels: &'a [Level],
}

pub fn sections(pack: &AuditedPack) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    let mut first = 0;
    for chapter in pack.chapters() {
        let number = chapter[0].entry.place.chapter;
        let length = if chapter.len() > LONGEST_SECTION { STRETCH } else { chapter.len() };
        for levels in chapter.chunks(length) {
            let span =
                format!("{}–{}", levels[0].entry.place.index, levels[levels.len() - 1].entry.place.index);
            let (title, label) = if levels.len() == chapter.len() {
                (format!("Chapter {number}"), format!("ch. {number}"))
            } else if chapter.len() == pack.levels.len() {
                (format!("Levels {span}"), span)
            } else {
                (format!("Chapter {number}, levels {span}"), format!("{number}: {span}"))
            };
            sections.push(Section { title, label, first, levels });
            first += levels.len();
        }
    }
    sections
}

/// Marks the sections along the axis of a plot of the whole pack.
pub fn caption(plot: &mut Plot, sections: &[Section]) {
    for section in sections.iter().step_by(sections.len().div_ceil(plot.most_captions())) {
        let first = section.first as f64;
        plot.add(Shape::Divider { x: plot.x(first - 0.5) });
        plot.caption(first + (section.levels.len() - 1) as f64 / 2.0, 1, &section.label);
    }
}
