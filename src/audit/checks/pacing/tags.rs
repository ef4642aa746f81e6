//! The pacing rules that need only the designer's own tags.

use std::collections::HashSet;

use super::super::Inspection;
use crate::finding::Code;
use crate::pack::Tag;
use crate::words::{self, clip, count, quote};

pub fn check(inspection: &mut Inspection) {
    one_idea_at_a_time(inspection);
    breathers(inspection);
    chapters(inspection);
}

fn one_idea_at_a_time(inspection: &mut Inspection) {
    let mut taught = HashSet::new();
    for (index, level) in inspection.levels().take(inspection.pack.pack.settings.pacing.tutorial_length) {
        let new: Vec<&String> =
            level.entry.teaches.iter().filter(|idea| taught.insert(idea.to_lowercase())).collect();
        if new.len() > 1 {
            let ideas = words::list(new.iter().map(|idea| quote(idea)), "and");
            let message =
                format!("it brings in {} new ideas at once: {ideas}. Give each its own level.", new.len());
            inspection.flag(index, Code::TutorialOverload, message);
        }
    }
}

fn breathers(inspection: &mut Inspection) {
    let demanding = |tag: Option<Tag>| tag.filter(|&tag| tag >= Tag::Hard).map(Tag::name);
    for ((_, before), (index, level)) in inspection.levels().zip(inspection.levels().skip(1)) {
        if let Some((first, second)) = demanding(before.entry.tag).zip(demanding(level.entry.tag)) {
            let message = format!(
                "it is tagged {second} and comes straight after {}, tagged {first}. Put an easier level between them.",
                clip(before.id())
            );
            inspection.flag(index, Code::NoBreather, message);
        }
    }
}

fn chapters(inspection: &mut Inspection) {
    let settings = &inspection.pack.pack.settings;
    for (first, levels) in inspection.chapters() {
        let (last, finale) = (first + levels.len() - 1, &levels[levels.len() - 1].entry);
        let number = finale.place.chapter;
        if let Some(size) = settings.chapter_size
            && size as usize != levels.len()
            && !inspection.pack.has_unread_levels
        {
            let message = format!(
                "chapter {number} has {}, not {size}. Add or move levels.",
                count(levels.len(), "level")
            );
            inspection.flag(last, Code::ChapterSize, message);
        }
        let is_lesson = finale.tag == Some(Tag::Tutorial) && last < settings.pacing.tutorial_length;
        if let Some(tag) = finale.tag.filter(|&tag| tag != Tag::Challenge && levels.len() > 1 && !is_lesson) {
            let message =
                format!("chapter {number} ends on a level tagged {}. End it on a challenge.", tag.name());
            inspection.flag(last, Code::WeakFinale, message);
        }
    }
}
