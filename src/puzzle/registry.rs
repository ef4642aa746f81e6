//! The games that a run knows.

use super::any::AnyGame;
use crate::finding::{Code, Problem};
use crate::rules::Game;
use crate::words;

/// The games that levels may be of. The default has those that come with the tool.
#[derive(Clone, Debug)]
pub struct Games {
    /// The first is the game of a level that names none.
    makers: Vec<fn() -> AnyGame>,
    /// The game whose rules are a pack's `engine`. Only such a pack has it.
    of_engine: fn() -> AnyGame,
}

impl Games {
    /// Adds a game of your own. It takes the place of any game that has its name.
    #[must_use]
    pub fn with<G: Game>(mut self) -> Self {
        let make = AnyGame::of::<G>;
        match find(&self.all(), G::NAME) {
            Ok(namesake) => self.makers[namesake] = make,
            Err(_) => self.makers.push(make),
        }
        self
    }

    /// None but the one that an engine plays.
    pub(crate) fn of_engine<G: Game>() -> Self {
        Games { makers: Vec::new(), of_engine: AnyGame::of::<G> }
    }

    pub(crate) fn engine_game(&self) -> AnyGame {
        let mut game = (self.of_engine)();
        game.id.is_engine = true;
        game
    }

    /// Each game, with its default rules.
    pub(crate) fn all(&self) -> Vec<AnyGame> {
        self.makers.iter().map(|make| make()).collect()
    }
}

/// The index of a game, in any letter case.
pub fn find(games: &[AnyGame], name: &str) -> Result<usize, Problem> {
    games.iter().position(|game| game.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let names: Vec<&str> = games.iter().map(|game| game.name()).collect();
        Problem::new(Code::BadField, 1, format!("{} is not a known game.", words::quote(name)))
            .advise(words::suggest(name, &names))
    })
}
