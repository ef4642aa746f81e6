//! One level of any game, as the audit holds it.

use serde_json::Value;

use super::engine::{Engine, Position};
use super::luck::Deals;
use super::pressure::Pressure;
use super::replay::Refusal;
use crate::doc::Node;
use crate::picture::stage::Stage;
use crate::players::{Playouts, Rating, Sampling};
use crate::rules::{Move, Solve};

/// One level, with a layout that has passed the checks.
pub trait Puzzle: Send + Sync {
    /// Its plain rules.
    fn engine(&self) -> &dyn Engine;

    fn move_limit(&self) -> Option<u32>;

    /// How many helpers the designer means the level to need; `None` in a game without helpers.
    fn helpers_allowed(&self) -> Option<usize> {
        None
    }

    /// What a helper is in this game.
    fn helper_name(&self) -> &'static str {
        "helper"
    }

    /// Only if the game deals it differently each time. It plays as its first deal, but its players get new ones.
    fn deals(&self) -> Option<&dyn Deals> {
        None
    }

    /// The names of the ideas in it that a player has to learn.
    fn mechanics(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Equal for levels that differ only in how they are written down.
    fn fingerprint(&self) -> blake3::Hash;

    fn read_move(&self, step: Node) -> Result<Move, Refusal>;

    /// The move in the witness's notation.
    fn write_move(&self, step: Move) -> Value;

    /// The move as a person reads it.
    fn name_move(&self, step: Move) -> String;

    /// Whether [`Puzzle::name_move`] is the same in every level of the game, so that names can be reused.
    fn names_moves_like_other_levels(&self) -> bool {
        false
    }

    /// The move within a sentence, where it mustn't be taken for a step of a solution.
    fn describe_move(&self, step: Move) -> String;

    /// The level as another engine gets it: in the native form, with every default filled in.
    fn export(&self) -> Value;

    fn export_move(&self, step: Move) -> Value {
        self.write_move(step)
    }

    /// The error says what has no PDDL form.
    fn planning(&self) -> Result<Planning, String> {
        Err("this level's game".into())
    }

    fn stage(&self, helpers: usize) -> Stage;

    fn start(&self, helpers: usize) -> Box<dyn Position + '_> {
        self.engine().table(helpers)
    }

    /// Searches with no helper, then with each count up to `helpers`, expanding at most `max_nodes` each time.
    fn solve(&self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        self.engine().solves(helpers, self.move_limit(), max_nodes)
    }

    /// What is left of the move limit after so many moves.
    fn moves_left(&self, played: usize) -> Option<u32> {
        self.move_limit().map(|limit| limit.saturating_sub(played as u32))
    }

    /// Searches on from some legal moves that haven't won. Its win and its bound count from there.
    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Solve {
        self.engine().solve_after(helpers, played, self.moves_left(played.len()), max_nodes)
    }

    /// How the simulated players fare. It mustn't depend on the move limit.
    fn playouts(&self, sampling: Sampling) -> Playouts {
        self.engine().plain_playouts(sampling)
    }

    /// `shortest` is as for [`Rating::of`].
    fn rating(&self, shortest: Option<u32>, sampling: Sampling) -> Rating {
        Rating::of(self.playouts(sampling), shortest, self.move_limit())
    }

    /// Judges the other moves along a solution. A `thoroughness` of 1 is quick enough for a whole pack.
    fn pressure(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
        let choices = self.engine().choices(helpers, self.move_limit(), solution, thoroughness);
        Pressure { choices, ..Pressure::default() }
    }
}

/// A level for a planner.
pub struct Planning {
    pub domain: &'static str,
    pub problem: String,
    /// The level under the rules that the domain has.
    pub puzzle: Box<dyn Puzzle>,
    pub read_action: fn(&str) -> Result<Move, Refusal>,
}
