//! The pacing rules that need only the designer's own tags.

use std::collections::HashSet;

use super::super::Inspection;
use crate::audit::Level;
use crate::finding::{Code, Problem};
use crate::pack::Tag;
use crate::words::{self, clip, count, quote};

const PUT_ONE_BETWEEN: &str = "Put an easier level between them.";

pub fn check(inspection: &mut Inspection) {
    if inspection.pack.pack.settings.pacing.ordered {
        one_idea_at_a_time(inspection);
        breathers(inspection);
    }
    chapters(inspection);
}

/// Each of these first levels that brings in several ideas, by its index among them, with those ideas.
pub fn overloads<'a>(lessons: impl Iterator<Item = &'a Level>) -> Vec<(usize, Vec<&'a String>)> {
    let mut taught = HashSet::new();
    let new_in = |level: &'a Level| {
        Vec::from_iter(level.entry.teaches.iter().filter(|idea| taught.insert(idea.to_lowercase())))
    };
    lessons.map(new_in).enumerate().filter(|(_, new)| new.len() > 1).collect()
}

fn one_idea_at_a_time(inspection: &mut Inspection) {
    let pack = inspection.pack;
    for (index, new) in overloads(pack.levels.iter().take(pack.pack.settings.pacing.tutorial_length)) {
        let ideas = words::list(new.iter().map(|idea| quote(idea)), "and");
        let facts = format!("it brings in {} new ideas at once: {ideas}.", new.len());
        inspection.report(index, Code::TutorialOverload, &facts, "Give each its own level.");
    }
}

fn demanding(tag: Option<Tag>) -> Option<&'static str> {
    tag.filter(|&tag| tag >= Tag::Hard).map(Tag::name)
}

/// A spike is a hard level, whatever its own tag says.
pub fn breather_before_spike(levels: &[Level], index: usize) -> Option<Problem> {
    let before = levels[..index].last()?;
    let tag = demanding(before.entry.tag)?;
    let facts = format!("it is a spike, and comes straight after {}, tagged {tag}.", clip(before.id()));
    Some(levels[index].problem(Code::NoBreather, facts).advise(PUT_ONE_BETWEEN))
}

fn breathers(inspection: &mut Inspection) {
    for (index, level) in inspection.levels().skip(1) {
        let before = &inspection.pack.levels[index - 1];
        if let Some(first) = demanding(before.entry.tag)
            && let Some(second) = demanding(level.entry.tag)
        {
            let facts = format!(
                "it is tagged {second} and comes straight after {}, tagged {first}.",
                clip(before.id())
            );
            inspection.report(index, Code::NoBreather, &facts, PUT_ONE_BETWEEN);
        }
    }
}

fn chapters(inspection: &mut Inspection) {
    let pack = inspection.pack;
    let settings = &pack.pack.settings;
    let mut passed = 0;
    for levels in pack.chapters() {
        passed += levels.len();
        let last = passed - 1;
        let finale = &pack.levels[last];
        let number = finale.entry.place.chapter;
        if let Some(size) = settings.chapter_size
            && size as usize != levels.len()
            && !pack.has_unread_levels
        {
            let facts = format!("chapter {number} has {}, not {size}.", count(levels.len(), "level"));
            inspection.report(last, Code::ChapterSize, &facts, "Add or move levels.");
        }
        let is_lesson = finale.entry.tag == Some(Tag::Tutorial) && last < settings.pacing.tutorial_length;
        if let Some(tag) = finale.entry.tag
            && tag != Tag::Challenge
            && levels.len() > 1
            && !is_lesson
            && settings.pacing.ordered
        {
            let facts = format!("chapter {number} ends on a level tagged {}.", tag.name());
            inspection.report(last, Code::WeakFinale, &facts, "End it on a challenge.");
        }
    }
}
