//! Rules that stand beside a file's list of levels, and hold for each of them.

use crate::doc::{Builder, Node};
use crate::puzzle::AnyGame;

pub struct FileRules {
    /// Every game, with these rules over the pack's.
    pub games: Vec<AnyGame>,
    /// The keys that were taken as rules.
    pub keys: Vec<&'static str>,
}

/// A value that can't be a rule is the studio's own, and is left unread like any other field.
pub fn read(root: Node, games: &[AnyGame], ignored: &[String]) -> Option<FileRules> {
    let with = |game: &AnyGame, keys: &[&str]| {
        let mut rules = Builder::new(root);
        rules.object(|rules| {
            for (key, value) in root.members().filter(|(key, _)| keys.contains(key)) {
                rules.key(key).copy(value);
            }
        });
        game.with_rules(rules.finish().root()).ok()
    };
    let mut file = FileRules { games: Vec::new(), keys: Vec::new() };
    for game in games {
        let mut keys = game.rule_names().to_vec();
        keys.retain(|&key| {
            root.get(key).is_some() && !ignored.iter().any(|it| it == key) && with(game, &[key]).is_some()
        });
        file.games.push(with(game, &keys)?);
        file.keys.extend(keys);
    }
    (!file.keys.is_empty()).then_some(file)
}
