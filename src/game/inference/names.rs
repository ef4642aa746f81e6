//! What the names of keys suggest. A name only counts where it can hardly mean anything else.

/// The last key of a path, in lower case and without separators.
pub fn bare(path: &str) -> String {
    let last = path.rsplit(['.', '[']).next().unwrap_or(path);
    last.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn rank_in(names: &[&str], path: &str) -> Option<usize> {
    let bare = bare(path);
    names.iter().position(|name| *name == bare)
}

/// The likeliest first.
pub const IDS: &[&str] = &[
    "id",
    "levelid",
    "uid",
    "uuid",
    "guid",
    "key",
    "code",
    "levelnumber",
    "levelno",
    "number",
    "no",
    "num",
    "nr",
    "level",
    "lvl",
    "stage",
    "index",
    "name",
];
pub const NEVER_IDS: &[&str] =
    &["difficulty", "tier", "par", "stars", "seed", "colors", "version", "chapter", "hash"];
pub const MOVE_LIMITS: &[&str] = &["movelimit", "moveslimit", "maxmoves"];
pub const CLAIMS: &[&str] = &["minmoves", "minimummoves", "optimalmoves"];
