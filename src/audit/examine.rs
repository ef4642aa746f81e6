//! One level on its own: replay its witness, solve it, and give the verdict.

use crate::finding::{Code, Problem};
use crate::game::players::{DEFAULT_PLAYOUTS, Feel};
use crate::game::pressure::Pressure;
use crate::game::replay::{self, Ending};
use crate::game::search::{NEVER, Solve};
use crate::game::{GAMES, MOST_HELPERS, Move, Puzzle};
use crate::pack::Entry;

/// Whether a level can be won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A win with no help was replayed through the engine.
    Solvable,
    /// Proven unwinnable as it stands, and won with one or two helpers.
    NeedsHelpers,
    /// Proven unwinnable within the move limit, with every number of helpers tried.
    Unsolvable,
    /// The node budget ran out.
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

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    pub helpers: usize,
    /// `None` is each game's default.
    pub max_nodes: Option<u64>,
    /// 0 turns off the search for traps too.
    pub playouts: u32,
    /// Of the search for traps.
    pub thoroughness: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Effort { helpers: MOST_HELPERS, max_nodes: None, playouts: DEFAULT_PLAYOUTS, thoroughness: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Default)]
pub struct Outcome {
    pub verdict: Verdict,
    /// `None` for a level that couldn't be played.
    pub witness: Option<WitnessState>,
    pub witness_problem: Option<Problem>,
    /// By number of helpers. Each solution has been replayed.
    pub solves: Vec<Solve>,
    pub move_limit: Option<u32>,
    /// The length of a win with no help that is past the limit.
    pub late_win: Option<u32>,
    pub feel: Option<Feel>,
    /// Along [`Outcome::easiest_win`].
    pub pressure: Option<Pressure>,
}

impl Outcome {
    fn most_moves(&self) -> u32 {
        self.move_limit.unwrap_or(NEVER - 1)
    }

    /// The solver's best win within the move limit.
    pub fn solution(&self, helpers: usize) -> Option<&[Move]> {
        self.solves.get(helpers).filter(|solve| solve.best_length() <= self.most_moves())?.best.as_deref()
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

pub fn examine(entry: &Entry, effort: &Effort) -> Outcome {
    let Some(puzzle) = entry.puzzle.as_deref() else { return Outcome::default() };
    let mut outcome = Outcome { move_limit: puzzle.move_limit(), ..Outcome::default() };
    let witness_win = replay_witness(entry, puzzle, &mut outcome);

    let helpers = if puzzle.helpers_allowed().is_some() { effort.helpers } else { 0 };
    outcome.solves = puzzle.solve(helpers, effort.max_nodes.unwrap_or(GAMES[entry.game].default_nodes()));
    let mut shortest = witness_win.unwrap_or(NEVER);
    for (helpers, solve) in outcome.solves.iter_mut().enumerate() {
        // The plain engine has the last word: a claim that it contradicts is dropped, never reported.
        let rejected = solve.best.take_if(|moves| !replay::wins(puzzle, helpers, moves));
        shortest = shortest.min(solve.best_length());
        debug_assert!(
            rejected.is_none() && solve.lower_bound <= shortest,
            "the solver is wrong on {}",
            entry.id
        );
        if solve.lower_bound > shortest {
            solve.lower_bound = 0;
        }
    }

    let unhelped = outcome.solves[0].best_length().min(witness_win.unwrap_or(NEVER));
    outcome.late_win = (unhelped != NEVER && unhelped > outcome.most_moves()).then_some(unhelped);
    outcome.verdict = if unhelped <= outcome.most_moves() {
        Verdict::Solvable
    } else if outcome.is_proven_lost(helpers) {
        Verdict::Unsolvable
    } else if outcome.is_proven_lost(0) && outcome.easiest_win().is_some() {
        Verdict::NeedsHelpers
    } else {
        Verdict::Unknown
    };
    outcome.feel = Feel::of(puzzle, effort.playouts);
    let win = outcome.easiest_win().filter(|_| effort.playouts > 0);
    outcome.pressure = win.map(|(helpers, moves)| puzzle.pressure(helpers, moves, effort.thoroughness));
    outcome
}

/// Returns the move on which the witness wins, even if that is past the limit.
fn replay_witness(entry: &Entry, puzzle: &dyn Puzzle, outcome: &mut Outcome) -> Option<u32> {
    outcome.witness = Some(WitnessState::None);
    let witness = entry.witness.as_ref()?;
    let ending = replay::replay(puzzle, 0, witness.steps.iter().map(|(_, step)| step.clone()), |_, _| {});
    outcome.witness_problem = ending.flaw(witness.length, outcome.move_limit).map(|flaw| {
        let advice = match flaw.code {
            Code::WitnessOverrun => "Remove what follows the win.",
            _ if entry.is_native => "Record it again, or let `levelaudit seal --bump` replace it.",
            _ => "Record it again; `levelaudit solve` prints one.",
        };
        Problem::new(flaw.code, witness.steps[flaw.step].0, format!("{}. {advice}", flaw.what))
    });
    let win = if let Ending::Won(moves) = ending { Some(moves as u32) } else { None };
    let in_time = win.filter(|&moves| moves <= outcome.most_moves());
    outcome.witness = Some(in_time.map_or(WitnessState::Failed, |moves| WitnessState::Ok(moves as usize)));
    win
}
