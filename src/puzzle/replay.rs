//! Plays recorded moves through a game's plain engine. This is the judge of every witness and solution.

use super::{Position, Puzzle};
use crate::finding::Code;
use crate::rules::{Move, Refusal};
use crate::words::count;

/// How a replay ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// Won after this many moves, which may be past the limit and may leave steps unplayed.
    Won(usize),
    /// The step with this index was refused.
    Refused(usize, Refusal),
    /// Every step was played, and this is left to do.
    Unfinished(String),
}

/// Plays until the win, calling `watch` after each move.
pub fn replay(
    puzzle: &dyn Puzzle,
    helpers: usize,
    steps: impl IntoIterator<Item = Result<Move, Refusal>>,
    mut watch: impl FnMut(Move, &dyn Position),
) -> Ending {
    let mut position = puzzle.start(helpers);
    for (index, step) in steps.into_iter().enumerate() {
        match step.and_then(|step| position.play(step).map(|()| step)) {
            Ok(step) => watch(step, &*position),
            Err(refusal) => return Ending::Refused(index, refusal),
        }
        if position.is_won() {
            return Ending::Won(index + 1);
        }
    }
    Ending::Unfinished(position.status())
}

/// Whether the last of the moves wins.
pub fn wins(puzzle: &dyn Puzzle, helpers: usize, moves: &[Move]) -> bool {
    replay(puzzle, helpers, moves.iter().copied().map(Ok), |_, _| {}) == Ending::Won(moves.len())
}

/// What is wrong with a recording.
pub struct Flaw {
    pub code: Code,
    /// The index of the step to point at.
    pub step: usize,
    pub what: String,
}

impl Ending {
    pub fn flaw(&self, steps: usize, limit: Option<u32>) -> Option<Flaw> {
        let (code, step, what) = match (self, limit) {
            (Ending::Refused(index, Refusal { is_help, reason }), _) => {
                let code = if *is_help { Code::WitnessUsesHelp } else { Code::WitnessIllegal };
                (code, *index, format!("move {}{reason}", index + 1))
            }
            (Ending::Unfinished(status), _) => {
                let what = format!("not won after {}: {status}", count(steps, "move"));
                (Code::WitnessIncomplete, steps.saturating_sub(1), what)
            }
            (&Ending::Won(moves), Some(limit)) if moves > limit as usize => {
                (Code::WitnessOverLimit, limit as usize, format!("won at move {moves}, limit {limit}"))
            }
            (&Ending::Won(moves), _) if moves < steps => {
                let what =
                    format!("won at move {moves}, with {} after it", count(steps - moves, "more step"));
                (Code::WitnessOverrun, moves, what)
            }
            (Ending::Won(_), _) => return None,
        };
        Some(Flaw { code, step, what })
    }
}
