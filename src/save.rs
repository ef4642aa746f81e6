//! What a player has earned, derived from the IDs in their save and nothing else.

use std::collections::HashSet;

use serde::Serialize;

use crate::pack::{Entry, Pack};
use crate::sorting::{Sorting, sorted_set};

#[derive(Serialize)]
pub struct Standing {
    pub chapters: Vec<ChapterStanding>,
    /// Each of these earns nothing.
    pub repeated: Vec<String>,
    pub retired: Vec<String>,
    pub unknown: Vec<String>,
}

#[derive(Serialize)]
pub struct ChapterStanding {
    pub pack: String,
    pub chapter: u32,
    pub unlocked: bool,
    pub levels: usize,
    /// The revealed pieces of the chapter's picture. A level's piece has its index.
    pub pieces: Vec<u32>,
}

pub fn standing(completed: &[String], packs: &[Pack]) -> Standing {
    let mut won = HashSet::new();
    let (firsts, repeated): (Vec<String>, Vec<String>) =
        completed.iter().cloned().partition(|id| won.insert(id.clone()));
    let repeated = sorted_set(repeated);

    let mut chapters = Vec::new();
    for pack in packs {
        let mut is_earned = true;
        let mut released: Vec<&Entry> = pack.entries.iter().filter(|level| !level.is_draft).collect();
        released.order_by_key(|level| level.released_place);
        for levels in released.chunk_by(|a, b| a.released_place.chapter == b.released_place.chapter) {
            let pieces: Vec<u32> = levels
                .iter()
                .filter(|level| won.contains(&level.id))
                .map(|level| level.released_place.index)
                .collect();
            // A win in a chapter shows that it was open, whatever has been added before it since.
            let unlocked = is_earned || !pieces.is_empty();
            is_earned = pieces.len()
                >= levels.len().min(pack.settings.chapter_size.map_or(usize::MAX, |size| size as usize));
            chapters.push(ChapterStanding {
                pack: pack.settings.name.clone(),
                chapter: levels[0].released_place.chapter,
                unlocked,
                levels: levels.len(),
                pieces,
            });
        }
    }

    let live: HashSet<&String> = packs
        .iter()
        .flat_map(|pack| &pack.entries)
        .filter(|level| !level.is_draft)
        .map(|level| &level.id)
        .collect();
    let is_retired = |id: &String| {
        packs.iter().filter_map(|pack| pack.sound_lock()).any(|lock| lock.retired.contains_key(id))
    };
    let (retired, unknown) = firsts.into_iter().filter(|id| !live.contains(id)).partition(is_retired);
    Standing { chapters, repeated, retired, unknown }
}
