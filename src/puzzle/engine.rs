//! A level's rules with their position's type hidden, so that the audit can hold levels of any game.

use serde_json::Value;

use super::pressure::Choice;
use super::replay::Refusal;
use super::{Puzzle, conformance, traps};
use crate::finding::Mark;
use crate::picture::Picture;
use crate::picture::stage::{Cell, Stage};
use crate::players::{self, PlainScene, Playouts, Sampling};
use crate::rules::{Move, Rules, Solve};
use crate::search::{generic, nodes_with_more_help};

/// What people and other engines are told of a position.
pub trait Shown: Rules {
    /// The start with some helpers, in a game that has them.
    fn start_with(&self, _helpers: usize) -> Self::Position {
        self.start()
    }

    /// Why a move isn't one of [`Rules::moves`], if it isn't.
    fn check(&self, position: &Self::Position, step: Move) -> Result<(), Refusal>;

    /// What is left to do, in the game's terms.
    fn status(&self, position: &Self::Position) -> String;

    /// Equal only where [`Shown::status`] is equal, in any level of the game. It spares a long playback the
    /// wording of each status.
    fn status_key(&self, _position: &Self::Position) -> Option<u64> {
        None
    }

    /// What another engine must agree on: an object whose first key matters most.
    fn export(&self, position: &Self::Position) -> Value;

    /// Appends the cells of each panel of the stage, top row first.
    fn draw(&self, position: &Self::Position, cells: &mut Vec<Cell>);

    /// Where a move is made, legal or not.
    fn aim(&self, _position: &Self::Position, _step: Move) -> Vec<Mark> {
        Vec::new()
    }

    /// What vanishes with a legal move.
    fn clears(&self, _position: &Self::Position, _step: Move) -> Vec<Mark> {
        Vec::new()
    }
}

/// A level in play. The methods are those of [`Shown`].
pub trait Position {
    /// Makes a legal move, or changes nothing.
    fn play(&mut self, step: Move) -> Result<(), Refusal>;
    /// The same, and tells what vanished.
    fn play_and_mark(&mut self, step: Move) -> Result<Vec<Mark>, Refusal>;
    fn aim(&self, step: Move) -> Vec<Mark>;
    fn legal_moves(&self) -> Vec<Move>;
    fn is_won(&self) -> bool;
    fn status(&self) -> String;
    fn status_key(&self) -> Option<u64>;
    fn export(&self) -> Value;
    fn draw(&self, cells: &mut Vec<Cell>);

    fn picture(&self, stage: Stage) -> Picture {
        let mut cells = Vec::new();
        self.draw(&mut cells);
        Picture { stage, cells }
    }
}

/// A position together with its rules.
pub struct Table<'a, R: Rules> {
    pub rules: &'a R,
    pub position: R::Position,
}

impl<R: Rules> Clone for Table<'_, R> {
    fn clone(&self) -> Self {
        Table { rules: self.rules, position: self.position.clone() }
    }
}

impl<'a, R: Shown> Table<'a, R> {
    pub fn new(rules: &'a R, helpers: usize) -> Self {
        Table { rules, position: rules.start_with(helpers) }
    }

    /// The moves must be legal.
    pub fn after(rules: &'a R, helpers: usize, played: &[Move]) -> Self {
        let mut table = Table::new(rules, helpers);
        played.iter().for_each(|&step| rules.play(&mut table.position, step));
        table
    }

    /// Each legal move, with what it leads to.
    pub fn successors(&self) -> impl Iterator<Item = (Move, Self)> {
        self.rules.moves(&self.position).into_iter().map(|step| {
            let mut next = self.clone();
            self.rules.play(&mut next.position, step);
            (step, next)
        })
    }
}

impl<R: Shown> Position for Table<'_, R> {
    fn play(&mut self, step: Move) -> Result<(), Refusal> {
        self.rules.check(&self.position, step)?;
        self.rules.play(&mut self.position, step);
        Ok(())
    }

    fn play_and_mark(&mut self, step: Move) -> Result<Vec<Mark>, Refusal> {
        self.rules.check(&self.position, step)?;
        let cleared = self.rules.clears(&self.position, step);
        self.rules.play(&mut self.position, step);
        Ok(cleared)
    }

    fn aim(&self, step: Move) -> Vec<Mark> {
        self.rules.aim(&self.position, step)
    }

    fn legal_moves(&self) -> Vec<Move> {
        self.rules.moves(&self.position)
    }

    fn is_won(&self) -> bool {
        self.rules.is_won(&self.position)
    }

    fn status(&self) -> String {
        self.rules.status(&self.position)
    }

    fn status_key(&self) -> Option<u64> {
        self.rules.status_key(&self.position)
    }

    fn export(&self) -> Value {
        self.rules.export(&self.position)
    }

    fn draw(&self, cells: &mut Vec<Cell>) {
        self.rules.draw(&self.position, cells);
    }
}

/// What every game gets from its rules alone.
pub trait Engine {
    fn table(&self, helpers: usize) -> Box<dyn Position + '_>;

    /// With no helper, then with each count up to `helpers`.
    fn solves(&self, helpers: usize, move_limit: Option<u32>, max_nodes: u64) -> Vec<Solve>;

    /// From where some legal moves lead, with a limit of `moves_left` from there.
    fn solve_after(&self, helpers: usize, played: &[Move], moves_left: Option<u32>, max_nodes: u64) -> Solve;

    fn plain_playouts(&self, sampling: Sampling) -> Playouts;

    fn choices(
        &self,
        helpers: usize,
        move_limit: Option<u32>,
        solution: &[Move],
        thoroughness: u64,
    ) -> Vec<Choice>;

    /// The first promise of [`Rules`] that the game breaks in this level, which is `puzzle`'s.
    fn breach(&self, puzzle: &dyn Puzzle, witness: &[Move]) -> Option<String>;
}

impl<R: Shown> Engine for R {
    fn table(&self, helpers: usize) -> Box<dyn Position + '_> {
        Box::new(Table::new(self, helpers))
    }

    fn solves(&self, helpers: usize, move_limit: Option<u32>, max_nodes: u64) -> Vec<Solve> {
        let search = |helpers, nodes| generic::solve(self, &self.start_with(helpers), move_limit, nodes);
        let mut solves = vec![self.solve_fast(max_nodes).unwrap_or_else(|| search(0, max_nodes))];
        for helpers in 1..=helpers {
            let mut solve = search(helpers, nodes_with_more_help(&solves, move_limit, max_nodes));
            if let Some(with_fewer) = &solves[helpers - 1].best {
                solve.offer(with_fewer.clone());
            }
            solves.push(solve);
        }
        solves
    }

    fn solve_after(&self, helpers: usize, played: &[Move], moves_left: Option<u32>, max_nodes: u64) -> Solve {
        generic::solve(self, &Table::after(self, helpers, played).position, moves_left, max_nodes)
    }

    fn plain_playouts(&self, sampling: Sampling) -> Playouts {
        players::follow(PlainScene::new(self), sampling)
    }

    fn choices(
        &self,
        helpers: usize,
        move_limit: Option<u32>,
        solution: &[Move],
        thoroughness: u64,
    ) -> Vec<Choice> {
        traps::along(Table::new(self, helpers), move_limit, solution, thoroughness)
    }

    fn breach(&self, puzzle: &dyn Puzzle, witness: &[Move]) -> Option<String> {
        conformance::check(self, puzzle, witness).err().map(|breach| breach.describe(puzzle))
    }
}
