//! Follows all the players of a level at once, move by move.
//!
//! Counting the wins of separate games says nothing about a level that one player in a million wins. So the players
//! are a crowd that divides at each choice by its chances. Those who reach one position walk on as one group, and
//! those who are lost drop out with their share. Where the groups get too many, a fair sample stands for them all.
//!
//! The crowd knows nothing of the move limit, which only cuts its games short afterwards.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use rand::SeedableRng;

use super::thin::{Group, Thinner};
use super::{BLINDNESS, Fate, Ideas, Playouts, Sampling, Scene};
use crate::rules::Random;

/// The crowd is left once those still playing are this few beside the winners.
const STRAGGLERS: f64 = 0.003;
/// As players win, fewer groups are followed, down to this many. With fewer, the error can't be told.
const FEWEST_GROUPS: usize = 6;
/// Where no win was seen, each move that one is short of it counts as this chance.
pub const CHANCE_OF_A_MOVE: f64 = 0.2;

/// Where the players who make a move end up.
#[derive(Clone, Copy)]
enum Target {
    Win,
    Loss,
    UnseenLoss,
    /// An index into the next groups.
    Group(usize),
}

struct Crowd<S: Scene> {
    scene: S,
    next: Vec<Group<S::Position>>,
    targets: HashMap<u64, Target>,
    ideas: Ideas<S::Position>,
    /// Of one group.
    appeals: Vec<(f64, Target)>,
    games: Playouts,
}

pub fn follow<S: Scene>(mut scene: S, sampling: Sampling) -> Playouts {
    let mut width = FEWEST_GROUPS.max(sampling.playouts.div_ceil(scene.stride()) as usize);
    let mut random = Random::seed_from_u64(sampling.seed);
    let starts = scene.starts(width, &mut random);
    let share = 1.0 / starts.len() as f64;
    let games =
        Playouts { won_by: vec![0.0], sample: (starts.len() > 1).then_some(width), ..Playouts::default() };
    let mut groups: Vec<_> =
        starts.into_iter().map(|position| Group { position, share, to_go: 0.0 }).collect();
    let mut crowd = Crowd {
        scene,
        next: Vec::new(),
        targets: HashMap::new(),
        ideas: Ideas::new(),
        appeals: Vec::new(),
        games,
    };
    let mut thinner = Thinner::default();
    let mut nearest = NearestMiss { moves: 1, share: share * CHANCE_OF_A_MOVE };
    let mut playing = 1.0;
    for moves in 1..=crowd.scene.patience() {
        crowd.scene.prepare(&mut groups.iter().map(|group| &group.position));
        let winners: f64 = groups.drain(..).map(|group| crowd.divide(&group)).sum();
        let still_playing: f64 = crowd.next.iter().map(|group| group.share).sum();
        crowd.record(moves, winners, 1.0 - (winners + still_playing) / playing);
        playing = still_playing;

        let won = crowd.games.won_by[moves as usize];
        if playing <= STRAGGLERS * won {
            crowd.games.won_by[moves as usize] += playing;
            break;
        }
        if won == 0.0 {
            nearest.update(moves, &crowd.next);
        }
        if crowd.scene.is_out_of_nodes() {
            width = FEWEST_GROUPS;
        }
        let wanted = ((width as f64 * playing / (playing + won)) as usize).max(FEWEST_GROUPS);
        if crowd.next.len() > wanted {
            crowd.games.sample = Some(width);
            thinner.thin(&mut crowd.next, wanted, &mut random);
        }
        std::mem::swap(&mut groups, &mut crowd.next);
        crowd.targets.clear();
    }

    let mut games = Playouts { lost_share: crowd.scene.lost_share(), ..crowd.games };
    if games.won_by.last() == Some(&0.0) {
        games.won_by.resize(nearest.moves, 0.0);
        games.won_by.push(nearest.share.max(f64::MIN_POSITIVE));
    }
    games
}

impl<S: Scene> Crowd<S> {
    /// Sends a group's players on by their chances. Returns the share that wins.
    fn divide(&mut self, group: &Group<S::Position>) -> f64 {
        self.ideas.clear();
        self.scene.offer(&group.position, &mut self.ideas);
        if self.games.won_by.len() == 1 {
            self.games.choices = self.games.choices.max(self.ideas.offered);
        }
        self.appeals.clear();
        for (appeal, idea) in self.ideas.drain() {
            let target = match self.targets.entry(idea.key) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(match self.scene.fate(&idea.next) {
                    Fate::Won => Target::Win,
                    Fate::Lost => Target::Loss,
                    Fate::LostUnseen => Target::UnseenLoss,
                    Fate::Open => {
                        self.next.push(Group { position: idea.next, share: 0.0, to_go: idea.to_go });
                        Target::Group(self.next.len() - 1)
                    }
                }),
            };
            let noticed = if matches!(target, Target::Loss) { BLINDNESS } else { 1.0 };
            self.appeals.push((appeal * noticed, target));
        }
        // Nobody passes up a win.
        if self.appeals.iter().any(|(_, target)| matches!(target, Target::Win)) {
            return group.share;
        }
        let share_per_appeal = group.share / self.appeals.iter().map(|(appeal, _)| appeal).sum::<f64>();
        for &(appeal, target) in &self.appeals {
            match target {
                Target::Group(index) => self.next[index].share += appeal * share_per_appeal,
                Target::UnseenLoss => self.games.has_unseen_losses = true,
                Target::Win | Target::Loss => {}
            }
        }
        0.0
    }

    fn record(&mut self, moves: u32, winners: f64, lost_part: f64) {
        const LEAST_WORTH_NAMING: f64 = 0.01;
        self.next.retain(|group| group.share > 0.0);
        let games = &mut self.games;
        let won_before = games.won_by[moves as usize - 1];
        games.won_by.push(won_before + winners);
        if moves == 1 {
            games.apparent_moves =
                self.next.iter().map(|group| group.to_go).reduce(f32::min).unwrap_or(0.0).into();
        }
        if won_before == 0.0 && lost_part > games.worst_move.map_or(LEAST_WORTH_NAMING, |(_, part)| part) {
            games.worst_move = Some((moves, lost_part));
        }
    }
}

/// The likeliest win that could have followed, for a crowd in which nobody won.
struct NearestMiss {
    moves: usize,
    share: f64,
}

impl NearestMiss {
    fn update<P>(&mut self, moves: u32, groups: &[Group<P>]) {
        let Some(group) = groups.iter().min_by(|a, b| a.to_go.total_cmp(&b.to_go)) else { return };
        let to_go = group.to_go.clamp(1.0, 100.0).ceil();
        let share = group.share * libm::pow(CHANCE_OF_A_MOVE, to_go.into());
        if moves == 1 || share > self.share {
            *self = NearestMiss { moves: moves as usize + to_go as usize, share };
        }
    }
}
