//! What to tell a designer about the moves along a solution.

use super::Puzzle;
use crate::rules::pressure::Choice;
pub use crate::rules::pressure::Pressure;
use crate::words::count;

impl Pressure {
    /// What to say beside each move of the solution.
    pub fn marks(&self, puzzle: &dyn Puzzle) -> Vec<Vec<String>> {
        const MOST_NAMED: usize = 4;
        let tightest = self.tightest();
        let mark = |(step, choice): (usize, &Choice)| {
            let mut marks = Vec::new();
            if !choice.traps.is_empty() {
                let named = choice.traps.iter().map(|&trap| puzzle.describe_move(trap));
                let which = if choice.traps.len() <= MOST_NAMED {
                    format!(": {}", named.collect::<Vec<_>>().join("; "))
                } else {
                    String::new()
                };
                marks.push(format!(
                    "{} among {} legal moves here{which}",
                    count(choice.traps.len(), "trap"),
                    choice.legal()
                ));
            }
            marks.extend(
                (Some(step) == tightest)
                    .then(|| format!("the tightest step, with {}", count(choice.safe, "safe move"))),
            );
            marks.extend(
                (choice.unproven > 0)
                    .then(|| format!("{} not proven safe or losing", count(choice.unproven, "move"))),
            );
            marks.extend(self.remarks.iter().filter(|(at, _)| *at == step).map(|(_, remark)| remark.clone()));
            marks
        };
        self.choices.iter().enumerate().map(mark).collect()
    }
}
