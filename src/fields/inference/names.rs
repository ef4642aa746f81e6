//! What the names of keys suggest. A name only counts where it can hardly mean anything else.

/// The last key of a path. A key is its own.
pub fn last_key(path: &str) -> &str {
    let path = path.trim_end_matches("[*]");
    path.rsplit(['.', '[']).next().unwrap_or(path).trim_matches(['"', ']'])
}

/// The same in lower case and without separators.
pub fn bare(path: &str) -> String {
    last_key(path).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Its words in lower case, without a plural's s: `lockedJars` is "locked" and "jar".
pub fn words(path: &str) -> Vec<String> {
    let letters: Vec<char> = last_key(path).chars().collect();
    let together = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(together).filter(|word| word[0].is_alphabetic());
    let singular = |word: String| match word.strip_suffix('s') {
        Some(stem) if stem.len() > 1 && !stem.ends_with('s') => stem.into(),
        _ => word,
    };
    words.map(|word| singular(String::from_iter(word).to_lowercase())).collect()
}

pub fn has_word(path: &str, any: &[&str]) -> bool {
    words(path).iter().any(|word| any.contains(&word.as_str()))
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
    "mname",
    "name",
];
pub const NEVER_IDS: &[&str] =
    &["difficulty", "tier", "par", "stars", "seed", "colors", "version", "chapter", "hash"];
pub const CHAPTERS: &[&str] =
    &["chapter", "chapterid", "chapterno", "world", "worldid", "worldno", "episode", "id", "no", "number"];
pub const MOVE_LIMITS: &[&str] = &[
    "movelimit",
    "moveslimit",
    "limitmoves",
    "maxmoves",
    "maxmove",
    "movesallowed",
    "steplimit",
    "maxsteps",
];
pub const STARS: &[&str] = &["stars", "starmoves", "starthresholds", "movesforstars"];

/// These say that the number is the optimum.
pub const CLAIMS: &[&str] =
    &["minmoves", "minimummoves", "optimalmoves", "minsteps", "optimalsteps", "fewestmoves", "optimum"];
/// Words beside which it may be, if the numbers bear that out.
pub const PARS: &[&str] = &[
    "par", "move", "step", "optimal", "best", "record", "min", "minimum", "shortest", "perfect", "solution",
    "target", "ideal", "length",
];

/// Words for how many there are of something.
pub const COUNTS: &[&str] = &["count", "cnt", "num", "number", "amount", "total", "n", "nb", "qty"];
/// Words for a recorded win.
pub const SOLUTIONS: &[&str] =
    &["solution", "hint", "move", "step", "answer", "witness", "walkthrough", "replay"];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_into_its_words() {
        assert_eq!(words("$.data.lockedJars[*]"), ["locked", "jar"]);
        assert_eq!(words("$[\"MAX_glass2 count\"]"), ["max", "glass", "count"]);
    }
}
