//! Drafts what the values in a board's cells mean.

use std::collections::BTreeMap;

use super::super::mapping::{is_negative, is_void};
use super::guess::Guess;
use super::layers::layer_key;
use super::vocabulary::MECHANICS;
use crate::doc::Node;
use crate::fields::inference::names::has_word;
use crate::fields::inference::{Table, toml_name, toml_table};
use crate::words::quoted;

/// More values than this are colors, and get no legend.
const MOST_MEANINGS: usize = 12;
const MOST_COLORS: usize = 8;
const GUID_LENGTH: usize = 32;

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
            self.set("empty", format!("[{}]", toml_name(name)), "marks an empty cell");
            if !sounds_empty(name) {
                self.is_full = 3 * uses[name] < uses.values().sum();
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
        let is_symbol = |name: &&String| name.chars().count() == 1 && name.parse::<u8>().is_err();
        let numbers = blocks.iter().filter(|name| name.parse::<u8>().is_ok()).count();
        self.has_symbols = blocks.iter().filter(is_symbol).count() > 1 || numbers > MOST_COLORS;
        let mut tried = Vec::new();
        let mut shown = Vec::new();
        let mut special = Vec::new();
        for name in &blocks {
            let told = self.words_for_cells.get(name);
            let word = told.unwrap_or(name);
            let is_special = has_word(word, MECHANICS) || layer_key(word).is_some();
            if is_special && !is_negative(name) {
                special.push(word.clone());
            }
            if told.is_some() && layer_key(word) == Some("items") {
                self.items.insert(word.clone());
                tried.push((name, toml_table([("item", quoted(word))])));
                shown.push((name, toml_table([("item", quoted(word))])));
            } else {
                tried.push((name, quoted("block")));
                shown.push((name, quoted(if is_special || is_negative(name) { "" } else { "block" })));
            }
        }
        // A GUID tells the user nothing, and the assets that cells refer to are nearly always colors.
        let are_few =
            (2..=MOST_MEANINGS).contains(&blocks.len()) && blocks.iter().all(|name| name.len() < GUID_LENGTH);
        if are_few || !special.is_empty() || blocks.iter().any(|name| is_negative(name)) {
            self.ask(Table::Fields, "legend", (toml_table(tried), toml_table(shown)));
        }
    }
}

/// What a file says of its cells in a table such as `"legend": {"0": "empty", "2": "jewel"}`.
pub fn words_for_cells(files: &[Node]) -> BTreeMap<String, String> {
    let legends = files.iter().flat_map(|file| file.members()).filter(|(key, _)| has_word(key, &["legend"]));
    let entries = legends.take(1).flat_map(|(_, legend)| legend.members());
    entries.filter_map(|(name, word)| Some((name.to_owned(), word.as_text()?.to_owned()))).collect()
}
