//! One level of any game, as the audit holds it. The methods that say nothing are those of [`Game`](crate::Game).

use serde_json::Value;

use crate::doc::Node;
use crate::picture::stage::Stage;
use crate::players::Rating;
use crate::rules::pressure::Pressure;
use crate::rules::tweak::Tweak;
use crate::rules::{Move, Outside, Planning, Playouts, Position, Random, Refusal, Sampling, Shortcut, Solve};

/// Its layout has passed the checks.
pub trait Puzzle: Send + Sync {
    fn move_limit(&self) -> Option<u32>;
    fn helpers_allowed(&self) -> Option<usize>;
    fn outside(&self) -> Option<&dyn Outside>;

    fn helper_name(&self) -> &'static str;
    fn mechanics(&self) -> Vec<&'static str>;
    fn fingerprint(&self) -> blake3::Hash;
    fn export(&self) -> Value;
    fn planning(&self) -> Result<Planning<Box<dyn Puzzle>>, String>;
    fn tweaks(&self, level: &Value, random: &mut Random) -> Vec<Tweak>;

    fn read_move(&self, step: Node) -> Result<Move, Refusal>;
    fn write_move(&self, step: Move) -> Value;
    fn name_move(&self, step: Move) -> String;
    fn names_moves_like_other_levels(&self) -> bool;
    fn caption_move(&self, step: Move) -> String;
    fn describe_move(&self, step: Move) -> String;
    fn way(&self, step: Move) -> Option<String>;
    fn export_move(&self, step: Move) -> Value;

    fn stage(&self, helpers: usize) -> Stage;
    fn start(&self, helpers: usize) -> Box<dyn Position + '_>;

    /// Only if the game deals it differently each time. It plays as its first deal, but its players get new ones.
    fn deals(&self) -> Option<&dyn Deals>;

    /// Searches with no helper, then with each count up to `helpers`, expanding at most `max_nodes` each time.
    fn solve(&self, helpers: usize, max_nodes: u64) -> Vec<Solve>;

    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>>;

    /// Searches on from some legal moves that haven't won. Its win and its bound count from there.
    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Solve;

    fn playouts(&self, sampling: Sampling) -> Playouts;

    /// Judges the other moves along a solution. A `thoroughness` of 1 is quick enough for a whole pack.
    fn pressure(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure;

    /// The first promise of [`Rules`](crate::Rules) that the game breaks in this level.
    fn breach(&self, witness: &[Move]) -> Option<String>;

    /// Frees what it has kept from its searches.
    fn rest(&self) {
        self.outside().inspect(|outside| outside.rest());
    }

    /// What is left of the move limit after so many moves.
    fn moves_left(&self, played: usize) -> Option<u32> {
        self.move_limit().map(|limit| limit.saturating_sub(played as u32))
    }

    /// `shortest` is as for [`Rating::of`].
    fn rating(&self, shortest: Option<u32>, sampling: Sampling) -> Rating {
        let move_limit = self.move_limit();
        Rating::of(self.playouts(Sampling { move_limit, ..sampling }), shortest, move_limit)
    }
}

/// The deals of one level, numbered from 1.
pub trait Deals {
    /// The level with that deal fixed.
    fn deal(&self, number: u32) -> Box<dyn Puzzle>;

    /// Any win of a deal or a proof that it has none, on a small part of the nodes that a whole solve would get.
    fn settle(&self, number: u32, max_nodes: u64) -> Solve;

    /// A lower bound that holds for every possible deal. It has no win.
    fn bound(&self, max_nodes: u64) -> Solve;
}
