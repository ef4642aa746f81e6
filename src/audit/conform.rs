//! The test of a game's rules that its author calls.

use rayon::prelude::*;

use super::Auditor;
use crate::Error;
use crate::pack::{Entry, Witness};
use crate::puzzle::luck::InPlay;
use crate::threads::with_threads;

impl Auditor {
    /// Tests that each level's game keeps the promises of [`Rules`](crate::Rules) in that level: that play
    /// repeats, that equal positions play alike, that moves are read as they are named, and that no bound or
    /// solver rules out a real win. It walks a few thousand positions of each, so small levels test the most.
    ///
    /// A broken promise is an error of the kind [`Game`](crate::ErrorKind::Game), which names the level and the
    /// moves that lead to it. Invalid levels are passed over, but one at least must be valid.
    pub fn check_rules(&self) -> Result<(), Error> {
        let (_, scope) = self.select_as_found()?;
        with_threads(self.jobs, || {
            let packs = self.load(scope.selections)?;
            let entries = packs.iter().flat_map(|pack| &pack.entries);
            let playable: Vec<&Entry> =
                entries.filter(|it| it.source.is_selected && it.puzzle.is_some()).collect();
            if playable.is_empty() {
                return Err(Error::usage("there is no valid level to test the rules on. An audit says why."));
            }
            playable.into_par_iter().find_map_first(breach).map_or(Ok(()), Err)
        })?
    }
}

fn breach(entry: &Entry) -> Option<Error> {
    let puzzle =
        &*InPlay::of(entry.puzzle.as_deref()?, entry.witness.as_ref().and_then(|witness| witness.deal));
    let witness = entry.witness.as_ref().map(Witness::moves).unwrap_or_default();
    let what = puzzle.breach(&witness)?;
    Some(Error::game(format!("{}:{}: {}, {what}.", entry.source.shown, entry.line, entry.id)))
}
