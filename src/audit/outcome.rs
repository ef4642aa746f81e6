//! What is known of one level once it has been examined.

use serde::{Deserialize, Serialize};

use crate::fields::LONGEST_PLAY;
use crate::finding::{Code, Problem};
use crate::players::{Rating, Sampling};
use crate::puzzle::Puzzle;
use crate::puzzle::luck::Luck;
use crate::puzzle::pressure::Pressure;
use crate::rules::{Move, NEVER, Solve};

/// Whether a level can be won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Verdict {
    /// A win with no help was replayed through the engine.
    Solvable,
    /// Proven unwinnable as it stands, and won with one or two helpers.
    NeedsHelpers,
    /// Proven unwinnable within the move limit, with every number of helpers tried.
    Unsolvable,
    /// The node budget ran out, or the solver was caught in a mistake.
    Unknown,
    /// The level's data is wrong, so it wasn't searched.
    #[default]
    Invalid,
}

impl Verdict {
    pub(crate) const ALL: [Verdict; 5] =
        [Verdict::Solvable, Verdict::NeedsHelpers, Verdict::Unsolvable, Verdict::Unknown, Verdict::Invalid];

    /// The name used in reports.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Solvable => "solvable",
            Verdict::NeedsHelpers => "needs-helpers",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Unknown => "unknown",
            Verdict::Invalid => "invalid",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum WitnessState {
    None,
    /// It wins in this many moves.
    Ok(usize),
    Failed,
}

impl WitnessState {
    pub fn name(self) -> &'static str {
        match self {
            WitnessState::None => "none",
            WitnessState::Ok(_) => "ok",
            WitnessState::Failed => "failed",
        }
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Outcome {
    pub verdict: Verdict,
    /// `None` for a level that couldn't be played.
    pub witness: Option<WitnessState>,
    pub witness_problem: Option<Problem>,
    /// By number of helpers. Each solution has been replayed.
    pub solves: Vec<Solve>,
    /// What the solver got wrong, if the plain engine contradicts it.
    pub solver_fault: Option<String>,
    /// Why the pack's engine leaves the level without a verdict, or without proofs.
    pub engine_problem: Option<Problem>,
    /// Where an engine of protocol 1 plays a witness or a solution differently.
    pub disagreement: Option<Problem>,
    #[serde(skip)]
    pub helper_name: &'static str,
    pub move_limit: Option<u32>,
    /// The length of a win with no help that is past the limit.
    pub late_win: Option<u32>,
    /// Only if the draw is random. The solution is then one deal's, and the lower bound every deal's.
    pub luck: Option<Luck>,
    /// Only of a solvable level.
    pub rating: Option<Box<Rating>>,
    /// Players were wanted, but the level is proven lost as it stands.
    pub stumps_players: bool,
    /// Along [`Outcome::easiest_win`].
    pub pressure: Option<Pressure>,
}

impl Outcome {
    pub(super) fn before(puzzle: &dyn Puzzle) -> Outcome {
        Outcome { move_limit: puzzle.move_limit(), helper_name: puzzle.helper_name(), ..Outcome::default() }
    }

    /// Takes back all that was found, since the rules that it was found by can't be trusted.
    pub fn withhold(&mut self, problem: Problem) {
        let solves = self.solves.iter().map(|solve| Solve::new(None, 0, solve.nodes)).collect();
        *self = Outcome {
            verdict: if problem.code == Code::AlreadyWon { Verdict::Invalid } else { Verdict::Unknown },
            witness: Some(WitnessState::None),
            solves,
            engine_problem: Some(problem),
            helper_name: self.helper_name,
            move_limit: self.move_limit,
            ..Outcome::default()
        };
    }

    /// Goes by what has gone wrong so far with the engine that plays the puzzle, if one does.
    pub(super) fn heed_engine(&mut self, puzzle: &dyn Puzzle, line: u32) {
        let Some(outside) = puzzle.outside() else { return };
        if let Some(failure) = outside.failure() {
            self.withhold(Problem { line, ..failure });
        } else if let Some(doubt) = outside.doubt() {
            self.solves.iter_mut().for_each(|solve| solve.lower_bound = 0);
            if self.verdict != Verdict::Solvable {
                self.verdict = Verdict::Unknown;
            }
            (self.rating, self.pressure, self.stumps_players) = (None, None, false);
            self.engine_problem = Some(Problem { line, ..doubt });
        }
    }

    /// How the puzzle that this is about plays, if it is solvable.
    pub fn play(&self, puzzle: &dyn Puzzle, sampling: Sampling) -> Option<Rating> {
        let shortest = self.shortest_win().filter(|_| self.luck.is_none());
        (self.verdict == Verdict::Solvable).then(|| puzzle.rating(shortest, sampling))
    }

    pub(super) fn most_moves(&self) -> u32 {
        self.move_limit.unwrap_or(NEVER - 1)
    }

    /// The deal that the solution is for.
    pub fn deal(&self) -> Option<u32> {
        self.luck?.first_won
    }

    /// The solver's best win within the move limit.
    pub fn solution(&self, helpers: usize) -> Option<&[Move]> {
        self.solves.get(helpers).filter(|solve| solve.best_length() <= self.most_moves())?.best.as_deref()
    }

    /// The length of the shortest win with no help, which may be the witness's, or past the limit.
    pub fn shortest_win(&self) -> Option<u32> {
        let solved = self.solves.first()?.best_length();
        let shortest = match self.witness {
            Some(WitnessState::Ok(moves)) => solved.min(moves as u32),
            _ => solved,
        };
        (shortest != NEVER).then_some(shortest)
    }

    pub fn is_optimal(&self, helpers: usize) -> Option<bool> {
        self.solution(helpers).map(|_| self.solves[helpers].is_settled())
    }

    /// The moves to spare after the solver's best win.
    pub fn slack(&self) -> Option<u32> {
        Some(self.move_limit? - self.solution(0)?.len() as u32)
    }

    pub fn is_proven_lost(&self, helpers: usize) -> bool {
        self.solves.get(helpers).is_some_and(|solve| solve.lower_bound > self.most_moves())
    }

    /// Whether a larger budget could settle a solve that is still open.
    pub fn could_use_more_nodes(&self) -> bool {
        let is_open = |solve: &&Solve| solve.leaves_open(self.most_moves());
        self.solves
            .iter()
            .find(is_open)
            .is_some_and(|solve| !solve.is_at_its_limit && solve.lower_bound <= LONGEST_PLAY)
    }

    /// The fewest helpers with which the solver won, and that win.
    pub fn easiest_win(&self) -> Option<(usize, &[Move])> {
        (0..self.solves.len()).find_map(|helpers| Some((helpers, self.solution(helpers)?)))
    }

    /// Known only where one helper fewer is proven not to be enough.
    pub fn helpers_needed(&self) -> Option<usize> {
        match self.verdict {
            Verdict::Solvable => Some(0),
            Verdict::NeedsHelpers => self
                .easiest_win()
                .map(|(helpers, _)| helpers)
                .filter(|&helpers| self.is_proven_lost(helpers - 1)),
            _ => None,
        }
    }
}
