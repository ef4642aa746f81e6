//! A position together with its rules.

use serde_json::Value;

use super::Move;
use super::game::Game;
use super::plain::Rules;
use super::refusal::Refusal;
use crate::finding::Mark;
use crate::picture::Picture;
use crate::picture::stage::{Cell, Countdown, Stage};

/// A level of any game in play. The methods are those of [`Game`].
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
    fn redraw(&self, played: Move, cells: &mut Vec<Cell>);
    fn countdowns(&self) -> Vec<Countdown>;

    fn picture(&self, stage: Stage) -> Picture {
        let mut cells = Vec::new();
        self.draw(&mut cells);
        Picture { stage, cells }
    }
}

pub struct Table<'a, R: Rules> {
    pub rules: &'a R,
    pub position: R::Position,
}

impl<R: Rules> Clone for Table<'_, R> {
    fn clone(&self) -> Self {
        Table { rules: self.rules, position: self.position.clone() }
    }
}

impl<'a, R: Game> Table<'a, R> {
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

impl<R: Game> Position for Table<'_, R> {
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
        self.rules.export_position(&self.position)
    }

    fn draw(&self, cells: &mut Vec<Cell>) {
        self.rules.paint(&self.position, cells);
    }

    fn redraw(&self, played: Move, cells: &mut Vec<Cell>) {
        self.rules.repaint(&self.position, played, cells);
    }

    fn countdowns(&self) -> Vec<Countdown> {
        self.rules.countdowns(&self.position)
    }
}
