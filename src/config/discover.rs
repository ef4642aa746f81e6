//! Finds the config that a command is meant to go by, wherever it is run.

use std::path::Path;

use super::DEFAULT_FILE;
use crate::files::Text;

/// Many programs have a config.toml. Ours has packs, even if it has a mistake too.
pub fn is_ours(file: &Path) -> bool {
    let has_pack = |line: &str| line.split_whitespace().collect::<String>().starts_with("[[pack]]");
    file.ends_with(DEFAULT_FILE) && Text::open(file).is_ok_and(|text| text.content.lines().any(has_pack))
}
