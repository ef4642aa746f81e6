//! `[pack.text]`, and the messages that name its keys.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::words::quoted;

/// What a spreadsheet may put between cells.
pub(super) const USUAL: [&str; 3] = [",", ";", "\t"];

const MOST_SEPARATORS: usize = 16;
const LONGEST_SEPARATOR: usize = 64;

/// How a text file is divided. In a separator, "\n" stands for any line break.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Separators {
    /// Between levels. By default a file is one level.
    pub level: Option<Texts>,
    /// Between bottles. By default a line break.
    #[serde(rename = "bottle")]
    pub row: Option<Texts>,
    /// Between layers, or "" for one character each. By default a comma, a semicolon or a tab.
    #[serde(rename = "layer")]
    pub cell: Option<Texts>,
    /// How many lines to skip at the top of each file.
    pub skip_lines: usize,
    /// What a blank line is, where each line is a bottle.
    pub blank_lines: Option<BlankLines>,
    /// What a spreadsheet's empty row is. At the end of a level, "skip" needs add_empty or bottle_count too.
    pub empty_rows: Option<BlankLines>,
}

/// A string, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "a separator is a string or a list of strings, such as \";\" or [\";\", \"|\"]"
)]
pub enum Texts {
    One(String),
    Any(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BlankLines {
    /// Nothing.
    Skip,
    /// An empty bottle.
    Empty,
}

/// What a separator divides, from the widest down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Level,
    Row,
    Cell,
}

impl Tier {
    pub fn key(self) -> &'static str {
        ["level", "bottle", "layer"][self as usize]
    }
}

fn listed(texts: &Option<Texts>) -> Option<Vec<String>> {
    let texts = match texts.as_ref()? {
        Texts::One(text) => std::slice::from_ref(text),
        Texts::Any(texts) => texts,
    };
    Some(texts.iter().map(|text| text.replace("\r\n", "\n").replace('\r', "\n")).collect())
}

impl Separators {
    pub(super) fn meaning_of_empty_rows(&self) -> Option<BlankLines> {
        self.empty_rows.or(self.blank_lines.filter(|&it| it == BlankLines::Empty))
    }

    /// Each separator with what it divides, the defaults included.
    pub(super) fn all(&self) -> Vec<(Tier, String)> {
        let levels = listed(&self.level).unwrap_or_default();
        let rows = listed(&self.row).unwrap_or_else(|| vec!["\n".into()]);
        let is_free = |text: &String| !levels.contains(text) && !rows.contains(text);
        let cells = listed(&self.cell)
            .unwrap_or_else(|| USUAL.map(String::from).into_iter().filter(is_free).collect());
        let tiers = [(Tier::Level, levels), (Tier::Row, rows), (Tier::Cell, cells)];
        tiers.into_iter().flat_map(|(tier, texts)| texts.into_iter().map(move |text| (tier, text))).collect()
    }

    /// Fails for separators that can't be told apart.
    pub fn check(&self) -> Result<(), String> {
        let all = self.all();
        if all.len() > MOST_SEPARATORS || all.iter().any(|(_, text)| text.len() > LONGEST_SEPARATOR) {
            return Err(format!(
                "[pack.text] may have {MOST_SEPARATORS} separators of {LONGEST_SEPARATOR} bytes."
            ));
        }
        for tier in [Tier::Row, Tier::Cell] {
            if all.iter().all(|(other, _)| *other != tier) {
                return Err(format!("{} under [pack.text] needs a separator.", tier.key()));
            }
        }
        for (tier, text) in &all {
            if text.is_empty() && *tier != Tier::Cell {
                return Err(format!("{} under [pack.text] can't be \"\": only layer can.", tier.key()));
            }
            if let Some((other, _)) = all.iter().find(|(other, same)| other > tier && same == text) {
                let (tier, other, text) = (tier.key(), other.key(), quoted(text));
                return Err(format!(
                    "{text} would separate both {tier}s and {other}s. Set each under [pack.text]."
                ));
            }
        }
        Ok(())
    }
}

/// A text format, with all that a pack says about it.
pub struct Delimited {
    pub separators: Separators,
    /// Whether the empty cells that end a row are left out. Only a mapping knows what to do with them.
    pub drops_padding: bool,
    /// A spreadsheet saves every row and column that was ever touched, so its empty ones prove nothing.
    pub is_sheet: bool,
}
