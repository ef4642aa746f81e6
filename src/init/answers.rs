//! `--answer` and `--yes`.

use super::topics;
use crate::Error;
use crate::puzzle::{self, Games};
use crate::words::{self, quote};

pub const READING: &str = "reading";
pub const IGNORE: &str = "ignore";
pub const EXCLUDE: &str = "exclude";
/// `rule=FIELD:MEANING`.
pub const RULE: &str = "rule";
const GAME: &str = "game";

pub struct Answers {
    /// Each key with its value.
    pub given: Vec<(String, String)>,
    pub takes_likeliest: bool,
}

impl Answers {
    pub(super) fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.given.iter().filter(move |(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    /// As with any flag, the last counts.
    pub(super) fn last(&self, key: &str) -> Option<&str> {
        self.all(key).last()
    }

    /// Whether a key that may be repeated, or given a list, names this.
    pub(super) fn names(&self, key: &str, name: &str) -> bool {
        self.all(key).any(|value| value == name || value.split(',').any(|part| part.trim() == name))
    }

    pub(super) fn want_engine(&self, games: &Games) -> bool {
        self.last(GAME).is_some_and(|name| name.eq_ignore_ascii_case(games.engine_game().name()))
    }

    pub(super) fn game(&self, games: &Games) -> Result<Option<&'static str>, Error> {
        let all = games.all();
        let find = |name| puzzle::find(&all, name).map(|index| all[index].name());
        self.last(GAME).map(find).transpose().map_err(|problem| Error::usage(problem.message()))
    }

    pub(super) fn expect_known_keys(&self, games: &Games) -> Result<(), Error> {
        let mut known = vec![GAME];
        known.extend(games.all().iter().flat_map(topics::keys));
        known.extend([IGNORE, RULE, EXCLUDE, READING]);
        match self.given.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => Err(Error::usage(format!(
                "init has no question {}. {}",
                quote(key),
                words::suggest(key, &known)
            ))),
            None => Ok(()),
        }
    }
}
