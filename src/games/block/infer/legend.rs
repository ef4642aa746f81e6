//! Drafts what the values in a board's cells mean.

use std::collections::BTreeMap;

use super::super::mapping::is_void;
use super::guess::Guess;
use super::layers::layer_key;
use super::vocabulary::VOCABULARY;
use crate::game::inference::names::has_word;
use crate::game::inference::{Table, toml_name, toml_table};
use crate::words::quoted;

/// More values than this are colors, and get no legend.
const MOST_MEANINGS: usize = 12;

impl Guess {
    /// Says which values are empty, and asks about those that may be more than a color.
    pub fn explain(&mut self, names: Vec<String>) {
        let mut uses = BTreeMap::<String, usize>::new();
        names.into_iter().for_each(|name| *uses.entry(name).or_default() += 1);
        let voids: usize = uses.iter().filter(|(name, _)| is_void(name)).map(|(_, uses)| uses).sum();
        let sounds_empty =
            |name: &str| ["-1", "-", "_", "none", "empty", "null"].contains(&&*name.to_lowercase());
        let commonest = |fits: &dyn Fn(&str) -> bool| {
            uses.iter().filter(|&(name, &count)| fits(name) && count > voids).max_by_key(|(_, count)| **count)
        };
        let marker =
            commonest(&sounds_empty).or_else(|| commonest(&|_| voids == 0)).map(|(name, _)| name.clone());
        if let Some(name) = &marker {
            self.set("empty", format!("[{}]", toml_name(name)), "CHECK: marks an empty cell");
            if !sounds_empty(name) {
                self.doubts.push(format!(
                    "{} is taken for an empty cell only because it is the commonest",
                    quoted(name)
                ));
            }
        }
        uses.retain(|name, _| match &marker {
            Some(marker) => name != marker && !["", "false"].contains(&&**name),
            None => !is_void(name),
        });
        self.ask_legend(uses.into_keys().collect());
    }

    pub fn ask_legend(&mut self, blocks: Vec<String>) {
        let is_negative = |name: &str| name.parse::<i64>().is_ok_and(|number| number < 0);
        let is_special = |name: &str| has_word(name, VOCABULARY.mechanics) || layer_key(name).is_some();
        if let Some(name) = blocks.iter().find(|name| is_special(name)) {
            self.doubts.push(format!("a cell that is {} is read as a plain block", quoted(name)));
        }
        // A GUID tells the user nothing, and the assets that cells refer to are nearly always colors.
        let are_few =
            (2..=MOST_MEANINGS).contains(&blocks.len()) && blocks.iter().all(|name| name.len() < 32);
        if are_few || blocks.iter().any(|name| is_negative(name)) {
            let with = |meaning: &dyn Fn(&str) -> &'static str| {
                toml_table(blocks.iter().map(|name| (name, quoted(meaning(name)))))
            };
            let shown = with(&|name| if is_negative(name) || is_special(name) { "" } else { "block" });
            let comment = "CHECK: or \"empty\", \"unsupported\", { item = \"gem\" }, { hits = 2 }";
            self.ask(Table::Fields, "legend", (with(&|_| "block"), shown), comment);
        }
    }
}
