//! `fix`: the smallest edits that mend each level's findings.

mod needs;
mod plan;
mod record;
mod released;
mod search;

pub use released::{Held, HeldBack};
pub use search::{CHOICES, Choice};

use std::collections::HashSet;

use super::trial::Tester;
use super::work::{self, UNREADABLE, Work};
use super::write::Writing;
use crate::Error;
use crate::audit::{Outcome, Progress};
use crate::finding::Code;
use crate::threads::with_threads;

pub struct Request {
    /// Empty for all.
    pub codes: Vec<Code>,
    pub difficulty: Option<f64>,
    /// Which of each level's choices to take, from 0, or its last if it has fewer.
    pub choice: usize,
    /// Whether a released level may change for less than an error.
    pub changes_released: bool,
    pub seed: u64,
    pub write: bool,
}

/// What can be done about one level.
#[derive(Default)]
pub struct Mend {
    /// Indexes into the audit.
    pub pack: usize,
    pub level: usize,
    pub codes: Vec<Code>,
    /// The difficulty that it is to have.
    pub range: Option<(f64, f64)>,
    /// Empty where only what the level stores changes.
    pub choices: Vec<Choice>,
    pub chosen: usize,
    /// What changes beside the puzzle.
    pub upkeep: Vec<String>,
    /// What the user has to see to.
    pub cautions: Vec<String>,
    /// Why it isn't mended. What it stores may be put right all the same.
    pub failure: Option<String>,
    pub needs_bump: bool,
}

impl Mend {
    pub fn choice(&self) -> Option<&Choice> {
        self.choices.get(self.chosen)
    }

    pub fn changes_file(&self) -> bool {
        self.failure.is_none() || !self.upkeep.is_empty()
    }
}

pub fn fix(
    work: &mut Work,
    request: &Request,
    progress: &dyn Progress,
) -> Result<(Vec<Mend>, HeldBack), Error> {
    with_threads(work.audit.jobs, || {
        let mut writing = Writing::default();
        let (mut mends, mut held) = (Vec::new(), HeldBack::new());
        for index in 0..work.audit.packs.len() {
            let mut planned = plan::plan(work, index, request, &mut held, progress)?;
            let pack = &work.audit.packs[index];
            for revision in record::revise(pack, &mut planned)? {
                if request.write {
                    writing.add(&revision)?;
                }
            }
            mends.append(&mut planned);
        }
        writing.finish().map(|()| (mends, held))
    })?
}

/// The choices for one level that is in no audit. It is made winnable, near `preferred`, unless it is to have a
/// `difficulty`. `taken` has the fingerprints of the other levels.
pub fn choices(
    tester: Tester,
    outcome: &Outcome,
    difficulty: Option<f64>,
    preferred: Option<f64>,
    taken: &HashSet<blake3::Hash>,
) -> Vec<Choice> {
    let goal = &search::Goal {
        range: difficulty.map(needs::Need::around),
        preferred: difficulty.or(preferred),
        most_lost_deals: tester.settings.pacing.lost_deals,
    };
    let mut search =
        search::Search { tester, goal, taken, most_cost: search::MOST_COST, random: work::random(1, 0) };
    search.run(&tester.sketch.native, &[], outcome)
}
