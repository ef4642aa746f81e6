//! One model of a player, for every game.
//!
//! The player picks each move by chance, and favors those that look nearer to a win. It never makes one that plainly
//! loses, sees through some of those that lose later, and never undoes. A game adds only how a position looks, what
//! is visible, and what its solver knows: see [`Scene`].

mod crowd;
mod plain;
mod rating;
mod thin;

pub use crate::rules::{Playouts, Sampling};
pub use crowd::follow;
pub use plain::{by_rules, on_graph};
pub use rating::{BANDS, Cause, Rating};

use crate::rules::Random;

/// Scores compare only within one version.
pub const MODEL: &str = "player-2";
pub const DEFAULT_PLAYOUTS: u32 = 240;

/// A move that looks one move further from a win is picked e to this power times less often.
const KEENNESS: f32 = 0.4;
/// What is left of a losing move's appeal, where all that it takes to see the loss is visible.
const BLINDNESS: f64 = 0.5;
/// A move that looks this many moves worse than the best would be picked once in 400 times, and is left out.
const UNTHINKABLE: f32 = 15.0;

/// A level as the player meets it. Nothing in it may depend on the move limit.
pub trait Scene {
    type Position: Clone;

    /// One player in this many is followed, where the solver's knowledge makes up for the rest.
    fn stride(&self) -> u32;

    /// The moves after which a player gives up.
    fn patience(&self) -> u32;

    /// One start, or one for each player if the game deals differently each time.
    fn starts(&mut self, players: usize, random: &mut Random) -> Vec<Self::Position>;

    /// Told of the positions that are about to be offered, for rules that are quicker with many at once.
    fn prepare(&mut self, _positions: &mut dyn Iterator<Item = &Self::Position>) {}

    /// Offers each move that isn't plainly pointless or plainly lost.
    fn offer(&mut self, position: &Self::Position, ideas: &mut Ideas<Self::Position>);

    /// What the solver makes of a position that was just offered.
    fn fate(&mut self, position: &Self::Position) -> Fate;

    /// Whether the level has proved so costly to play that only the fewest groups are followed from here on.
    fn is_out_of_nodes(&self) -> bool {
        false
    }

    /// The share of lost positions among all that the solver had to look at, if it looks.
    fn lost_share(&self) -> Option<f64> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    /// Winnable, or not known to be lost.
    Open,
    Lost,
    /// Lost, for a reason that the player can't see yet.
    LostUnseen,
}

pub struct Idea<P> {
    pub next: P,
    /// Equal for positions that play alike.
    pub key: u64,
    /// About how many moves a win is away. It only directs the sampling, so it may use what is hidden.
    pub to_go: f32,
}

/// The moves on offer at one position.
pub struct Ideas<P> {
    /// Each with its look.
    kept: Vec<(f32, Idea<P>)>,
    best_look: f32,
    offered: usize,
}

impl<P> Ideas<P> {
    fn new() -> Self {
        Ideas { kept: Vec::new(), best_look: f32::INFINITY, offered: 0 }
    }

    fn clear(&mut self) {
        self.kept.clear();
        self.best_look = f32::INFINITY;
        self.offered = 0;
    }

    /// `look` is in moves, on what is visible, and less is better. Only its differences at one position count.
    #[inline]
    pub fn offer(&mut self, look: f32, idea: impl FnOnce() -> Option<Idea<P>>) {
        self.offered += 1;
        if look < self.best_look + UNTHINKABLE
            && let Some(idea) = idea()
        {
            self.best_look = self.best_look.min(look);
            self.kept.push((look, idea));
        }
    }

    /// Each idea that a player might act on, with its appeal.
    fn drain(&mut self) -> impl Iterator<Item = (f64, Idea<P>)> {
        let best = self.best_look;
        let thinkable = self.kept.drain(..).filter(move |(look, _)| *look < best + UNTHINKABLE);
        thinkable.map(move |(look, idea)| (libm::expf(KEENNESS * (best - look)).into(), idea))
    }
}
