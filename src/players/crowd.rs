//! Lets a crowd play a level, from the careless to the careful, and counts its wins under every move limit at once.
//!
//! A player's dice depend on their number alone, and no player knows the limit. So a limit only cuts the same games short.
//!
//! A rare win takes more players to measure. So the share who win within some moves is counted among the usual number
//! of players, or among as many more as it takes to see enough such wins. That share is the same whichever limit the
//! level has, and never falls as the moves rise.

use super::atlas::Atlas;
use super::player::{Go, MOST_MOVES, Player};
use super::scene::Scene;
use crate::rules::{Playouts, Sampling};
use crate::search::mix;

/// Enough wins are one for so many of the usual number of players.
pub const PLAYERS_FOR_A_WIN: u32 = 10;
/// Times the usual number.
const MOST_PLAYERS: u32 = 10;
/// Its multiples spread evenly between 0 and 1, however many are taken.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;

pub fn play<S: Scene>(scene: S, sampling: Sampling) -> Playouts {
    let usual = sampling.playouts as usize;
    let enough = sampling.playouts.div_ceil(PLAYERS_FOR_A_WIN) as usize;
    let limit = sampling.move_limit.unwrap_or(MOST_MOVES).min(MOST_MOVES);
    let mut atlas = Atlas::new(scene);
    let mut player = Player::new();
    let mut goes: Vec<Go> = Vec::new();
    // The moves that the quickest wins needed, in order, and enough of them at most.
    let mut quickest: Vec<u32> = Vec::new();
    for number in 0..usual * MOST_PLAYERS as usize {
        let enough_within = quickest.get(enough - 1).copied();
        let is_extra = number >= usual;
        if (is_extra && enough_within.is_some_and(|moves| moves <= limit))
            || (number > 0 && atlas.scene.is_spent())
        {
            break;
        }
        let seed = mix(mix(sampling.seed) ^ number as u64);
        let care = (0.5 + number as f64 * GOLDEN_RATIO).fract();
        // Longer wins have been seen often enough.
        let most_moves = enough_within.filter(|_| is_extra).map_or(MOST_MOVES, |moves| moves - 1);
        let go = player.go(&mut atlas, care, seed, most_moves);
        if let Some(needs) = go.needs {
            quickest.insert(quickest.partition_point(|&moves| moves <= needs), needs);
            quickest.truncate(enough);
        }
        goes.push(go);
    }

    let start = atlas.start(0);
    let usual_goes = &goes[..usual.min(goes.len())];
    let mut stuck: Vec<u32> = usual_goes.iter().filter_map(|go| go.first_stuck).collect();
    stuck.sort_unstable();
    let (won_by, ease_by) = shares(&goes, usual_goes.len(), enough).into_iter().unzip();
    Playouts {
        won_by,
        ease_by,
        players: [usual_goes.len() as u32, goes.len() as u32],
        choices: atlas.ways_from(start).map_or(1, |ways| ways.len()),
        apparent_moves: atlas.scene.apparent_moves(),
        stuck_share: stuck.len() as f64 / usual_goes.len() as f64,
        stuck_after: stuck.get(stuck.len() / 2).copied(),
    }
}

/// For each number of moves: the share of players who win within it, and the same with each win divided by the tries that it
/// took, where every undo and restart starts a new try.
fn shares(goes: &[Go], usual: usize, enough: usize) -> Vec<(f32, f32)> {
    let within = |moves: u32| {
        let (mut players, mut wins, mut ease) = (0, 0, 0.0);
        for go in goes {
            if players >= usual && wins >= enough {
                break;
            }
            players += 1;
            let has_won = go.needs.unwrap_or(u32::MAX) <= moves;
            wins += usize::from(has_won);
            ease += f32::from(has_won) / (1.0 + go.setbacks as f32);
        }
        (wins as f32 / players as f32, ease / players as f32)
    };
    // They only change at the lengths of the wins.
    let mut lengths: Vec<u32> = goes.iter().filter_map(|go| go.needs).collect();
    lengths.sort_unstable();
    lengths.dedup();
    let mut shares = vec![(0.0, 0.0)];
    for moves in lengths {
        shares.resize(moves as usize, shares[shares.len() - 1]);
        shares.push(within(moves));
    }
    shares
}
