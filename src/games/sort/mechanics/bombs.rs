//! Bombs: the level is lost unless a bottle of some color is finished in time.

use serde::Deserialize;

use super::mechanic::{Color, Fit, Kind, Mechanic, Note};
use crate::fields::{Field, LONGEST_PLAY, Type};
use crate::games::sort::bottle::{Bottle, PourRule};
use crate::games::sort::level::{Level, Pour};
use crate::picture::stage::Countdown;
use crate::words::{count, list};

pub const KIND: Kind = Kind::of::<Bombs>(
    Field::new(
        "bombs",
        Type::List(&Type::Object(BOMB), MOST_BOMBS),
        "The level is lost unless a bottle of each bomb's color is finished before its fuse burns down.",
    )
    .label("Bombs"),
);

const BOMB: &[Field] = &[
    Field::new("color", Type::Color, "Finishing a bottle of this color defuses it.")
        .required()
        .label("Color"),
    Field::new("fuse", Type::Size(1, LONGEST_PLAY), "The last move on which that is in time.")
        .required()
        .allowance()
        .label("Fuse"),
];

/// The memory has a bit for each bomb that is defused. Above those, it counts the moves while any is live.
const MOST_BOMBS: usize = 48;

#[derive(Debug, Deserialize)]
struct Bomb {
    color: Color,
    fuse: u32,
}

#[derive(Debug, Deserialize)]
struct Bombs(Vec<Bomb>);

impl Bombs {
    /// Each with its bit in the memory, and the moves that are left to defuse it.
    fn live(&self, memory: u64) -> impl Iterator<Item = (u64, &Bomb, u32)> {
        let played = (memory >> MOST_BOMBS) as u32;
        let all = self
            .0
            .iter()
            .enumerate()
            .map(move |(at, bomb)| (1 << at, bomb, bomb.fuse.saturating_sub(played)));
        all.filter(move |(bit, ..)| memory & bit == 0)
    }
}

/// The fewest pours that finish a bottle of the color, or `None` if no layer has it.
///
/// Where that takes all its layers, each has to be dug out and poured, except for those at the bottom of one bottle.
fn pours_to_finish(level: &Level, bottles: &[Bottle], color: &Color) -> Option<u32> {
    let &Color::Index(color) = color else { return None };
    let layers = bottles.iter().flat_map(Bottle::layers).filter(|&&layer| layer == color).count();
    let may_hold_it = |&(at, bottle): &(usize, &Bottle)| !bottle.locked && level.allows_end(at, color);
    if bottles.iter().enumerate().filter(may_hold_it).any(|(_, bottle)| usize::from(bottle.capacity) < layers)
    {
        return Some(1);
    }
    let (mut pours, mut most_spared) = (0, 0);
    for bottle in bottles {
        let Some(lowest) = bottle.layers().iter().position(|&layer| layer == color) else { continue };
        let runs = bottle.layers()[lowest..].chunk_by(|a, b| a == b);
        let mut costs = runs.map(|run| if level.settings.pour == PourRule::Unit { run.len() } else { 1 });
        if lowest == 0 {
            let of_bottom_run = costs.next().unwrap_or(0);
            most_spared = most_spared.max(of_bottom_run);
            pours += of_bottom_run;
        }
        pours += costs.sum::<usize>();
    }
    Some((pours - most_spared) as u32)
}

impl Mechanic for Bombs {
    fn forbids(&self, _: &Level, _: &[Bottle], memory: u64, pour: Pour) -> Option<(u8, &'static str)> {
        let has_gone_off = self.live(memory).any(|(.., left)| left == 0);
        has_gone_off.then_some((pour.from, "can't be poured from, since a bomb has gone off"))
    }

    fn after_pour(&self, memory: &mut u64) {
        if self.live(*memory).next().is_some() {
            *memory += 1 << MOST_BOMBS;
        }
    }

    fn settle(&self, level: &Level, bottles: &mut [Bottle], memory: &mut u64) -> bool {
        for (bit, bomb, _) in self.live(*memory) {
            if (0..bottles.len())
                .any(|at| bomb.color.is(bottles[at].slots[0]) && level.is_finished(bottles, at))
            {
                *memory |= bit;
            }
        }
        // From then on, positions that differ only in the moves that led to them are one.
        if self.live(*memory).next().is_none() {
            *memory &= (1 << MOST_BOMBS) - 1;
        }
        false
    }

    fn allows_win(&self, memory: u64) -> bool {
        self.live(memory).next().is_none()
    }

    /// It only forbids pours and wins, and cares for no bottle more than for another.
    fn fit(&self) -> Fit {
        Fit::Easier
    }

    fn lower_bound(&self, level: &Level, bottles: &[Bottle], memory: u64, usual: u32) -> Option<u32> {
        let is_in_time = |(_, bomb, left): (u64, &Bomb, u32)| {
            pours_to_finish(level, bottles, &bomb.color).is_some_and(|pours| pours.max(1) <= left)
        };
        self.live(memory).all(is_in_time).then_some(usual)
    }

    fn notes(&self, level: &Level) -> Vec<Note> {
        let note = |(_, bomb, fuse): (u64, &Bomb, u32)| {
            let text = format!(
                "a bomb goes off unless color {} is finished within {}",
                bomb.color.name(level),
                count(fuse, "move")
            );
            Note::of_level(text)
        };
        self.live(0).map(note).collect()
    }

    fn countdowns(&self, memory: u64) -> Vec<Countdown> {
        self.live(memory).map(|(_, bomb, moves)| Countdown { color: bomb.color.index(), moves }).collect()
    }

    fn status(&self, level: &Level, memory: u64) -> Option<String> {
        let status = |(_, bomb, left): (u64, &Bomb, u32)| match left {
            0 => format!("the bomb on color {} has gone off", bomb.color.name(level)),
            _ => format!("{} left to finish color {}", count(left, "move"), bomb.color.name(level)),
        };
        Some(list(self.live(memory).map(status), "and")).filter(|text| !text.is_empty())
    }
}
