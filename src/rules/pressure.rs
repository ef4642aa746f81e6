//! Where along a solution a player can go wrong.

use super::Move;
use crate::words::{self, count};

/// What a move does to the chance of a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Safety {
    /// The level can still be won after it.
    Safe,
    /// Proven: it can't, at least not within the move limit.
    Trap,
    /// The search could not tell.
    Unproven,
}

/// The legal moves at one position of the solution.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Choice {
    pub(crate) safe: u32,
    pub(crate) traps: Vec<Move>,
    pub(crate) unproven: u32,
}

impl Choice {
    /// Counts one of them.
    pub fn add(&mut self, step: Move, safety: Safety) {
        match safety {
            Safety::Safe => self.safe += 1,
            Safety::Trap => self.traps.push(step),
            Safety::Unproven => self.unproven += 1,
        }
    }

    pub(crate) fn legal(&self) -> u32 {
        self.safe + self.traps.len() as u32 + self.unproven
    }
}

/// What is known of each step of a solution.
#[derive(Clone, Debug, Default, serde::Deserialize, serde::Serialize)]
pub struct Pressure {
    /// One for each move of the solution, made at the position before it.
    pub choices: Vec<Choice>,
    /// What the game has to say of some of the moves, by index.
    pub remarks: Vec<(usize, String)>,
    /// The most moves in a row during which taking a spare place loses.
    pub kept_free: Option<usize>,
    /// The index of the move that first completes part of the goal.
    pub first_finish: Option<usize>,
}

impl Pressure {
    pub(crate) fn traps(&self) -> usize {
        self.choices.iter().map(|choice| choice.traps.len()).sum()
    }

    pub(crate) fn unproven(&self) -> u32 {
        self.choices.iter().map(|choice| choice.unproven).sum()
    }

    pub(crate) fn first_trap(&self) -> Option<usize> {
        self.choices.iter().position(|choice| !choice.traps.is_empty())
    }

    /// Among the steps with a trap, the one with the fewest moves that may be safe, and then the most traps.
    pub(crate) fn tightest(&self) -> Option<usize> {
        let risky = (0..self.choices.len()).filter(|&step| !self.choices[step].traps.is_empty());
        risky.min_by_key(|&step| {
            (
                self.choices[step].safe + self.choices[step].unproven,
                std::cmp::Reverse(self.choices[step].traps.len()),
            )
        })
    }

    /// All of it in one sentence.
    pub(crate) fn summary(&self) -> String {
        let traps = match (self.traps(), self.unproven()) {
            (traps, 0) => count(traps, "trap"),
            (0, _) => "No trap was found".into(),
            (traps, _) => format!("At least {}", count(traps, "trap")),
        };
        let mut parts = vec![format!("{traps} along the solution")];
        parts.extend(self.first_trap().map(|step| format!("the first at move {}", step + 1)));
        parts.extend(self.tightest().map(|step| format!("the tightest step at move {}", step + 1)));
        let unproven = match self.unproven() {
            0 => String::new(),
            moves => format!(" Safety wasn't proven for {}.", count(moves, "other move")),
        };
        format!("{}.{unproven}", words::list(parts, "and"))
    }
}
