//! `[pack.rules]`. Each key belongs to the games that know it.

use crate::doc::{Document, Node};
use crate::finding::Problem;
use crate::puzzle::AnyGame;
use crate::words::{self, quote};

pub type RulesTable = serde_json::Map<String, serde_json::Value>;

/// The games that a pack's levels can be of.
pub struct PackGames {
    /// With the pack's rules.
    pub games: Vec<AnyGame>,
    /// Which of them is the game of a level that names none.
    pub default: usize,
    /// The games that can't take the value which a rule has for the pack's own game, each with the reason.
    refused: Vec<(&'static str, Problem)>,
}

impl PackGames {
    pub fn new(all: Vec<AnyGame>, named: Option<&str>, table: &RulesTable) -> Result<Self, String> {
        let own =
            &all[named.map_or(Ok(0), |name| crate::puzzle::find(&all, name)).map_err(|it| it.message())?];
        // A pack may mix games, so it may have another's rules too.
        for (key, value) in table.iter().filter(|(key, _)| !own.rule_names().contains(&key.as_str())) {
            let rule = RulesTable::from_iter([(key.clone(), value.clone())]);
            let owners = all.iter().filter(|game| game.rule_names().contains(&key.as_str()));
            let results: Vec<_> = owners.map(|game| with_rules(game, &rule)).collect();
            if results.iter().any(Result::is_ok) {
                continue;
            }
            return Err(match results.into_iter().find_map(Result::err) {
                Some(reason) if named.is_none() => format!("in [pack.rules], {}", reason.message()),
                Some(_) => format!(
                    "{} in [pack.rules] is no rule of {}. Use {}.",
                    quote(key),
                    own.name(),
                    words::list(own.rule_names(), "or")
                ),
                None => {
                    let known: Vec<&str> = all.iter().flat_map(AnyGame::rule_names).collect();
                    let is_near = words::nearest(key, known.iter().copied()).is_some();
                    let advice = words::suggest(key, &if is_near { known } else { own.rule_names() });
                    format!("unknown key {} in [pack.rules]. {advice}", quote(key))
                }
            });
        }

        let mut pack = PackGames { games: Vec::new(), default: 0, refused: Vec::new() };
        for game in &all {
            let is_own = game.name() == own.name();
            if is_own {
                pack.default = pack.games.len();
            }
            match with_rules(game, table) {
                Ok(game) => pack.games.push(game),
                Err(reason) if is_own => return Err(format!("in [pack.rules], {}", reason.message())),
                Err(reason) => pack.refused.push((game.name(), reason)),
            }
        }
        Ok(pack)
    }

    /// An index into `games`.
    pub fn find(&self, name: &str) -> Result<usize, Problem> {
        match self.refused.iter().find(|(refused, _)| refused.eq_ignore_ascii_case(name.trim())) {
            Some((name, reason)) => {
                Err(reason.clone().within(&format!("the pack's rules don't suit a {name} level")))
            }
            None => crate::puzzle::find(&self.games, name),
        }
    }

    /// The index of the game that the pack's engine plays.
    pub fn of_engine(&self) -> Option<usize> {
        self.games.iter().position(|game| game.id.is_engine)
    }

    /// Whether all its levels are its engine's, whatever they look like or call themselves.
    pub fn are_opaque(&self) -> bool {
        self.games[self.default].id.is_engine
    }

    /// Those whose shapes tell a level from a part of one.
    pub fn in_use(&self) -> &[AnyGame] {
        if self.are_opaque() { &self.games[self.default..=self.default] } else { &self.games }
    }

    /// The game that a level names, if it names one of these, and else the pack's.
    pub fn of_level(&self, level: Node) -> usize {
        let named = level.get("game").filter(|_| !self.are_opaque());
        named.and_then(|name| self.find(name.as_text()?).ok()).unwrap_or(self.default)
    }
}

fn with_rules(game: &AnyGame, table: &RulesTable) -> Result<AnyGame, Problem> {
    let json = serde_json::Value::from(table.clone()).to_string();
    Document::parse(&json).and_then(|rules| game.with_rules(rules.root()))
}
