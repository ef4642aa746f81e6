//! The games that a run knows.

use super::own::Own;
use super::{AnyGame, Game};
use crate::finding::{Code, Problem};
use crate::words;

/// The games that levels may be of. The default has those that come with the tool.
#[derive(Clone, Debug)]
pub struct Games {
    /// The first is the game of a level that names none.
    makers: Vec<fn() -> Box<dyn AnyGame>>,
}

impl Games {
    /// Adds a game of your own. It takes the place of any game that has its name.
    #[must_use]
    pub fn with<G: Game>(mut self) -> Self {
        let make = || Box::new(Own::<G>::new()) as Box<dyn AnyGame>;
        match find(&self.all(), G::NAME) {
            Ok(namesake) => self.makers[namesake] = make,
            Err(_) => self.makers.push(make),
        }
        self
    }

    pub(crate) fn of(makers: &[fn() -> Box<dyn AnyGame>]) -> Self {
        Games { makers: makers.into() }
    }

    /// Each game, with its default rules.
    pub(crate) fn all(&self) -> Vec<Box<dyn AnyGame>> {
        self.makers.iter().map(|make| make()).collect()
    }
}

/// The index of a game, in any letter case.
pub fn find(games: &[Box<dyn AnyGame>], name: &str) -> Result<usize, Problem> {
    games.iter().position(|game| game.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let names: Vec<&str> = games.iter().map(|game| game.name()).collect();
        Problem::new(Code::BadField, 1, format!("{} is not a known game.", words::quote(name)))
            .advise(words::suggest(name, &names))
    })
}
