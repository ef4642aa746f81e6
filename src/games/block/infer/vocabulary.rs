//! What studios call the parts of a block level. Words are in lower case and in the singular.

use crate::fields::inference::Vocabulary;

pub const BOARDS: &[&str] = &[
    "board",
    "grid",
    "cell",
    "tile",
    "map",
    "layout",
    "field",
    "matrix",
    "row",
    "block",
    "prefill",
    "prefilled",
    "filled",
    "preset",
    "initial",
    "square",
];
pub const ITEMS: &[&str] = &[
    "item",
    "gem",
    "jewel",
    "bonus",
    "bonu",
    "star",
    "diamond",
    "coin",
    "crystal",
    "fruit",
    "collectible",
    "collectable",
    "treasure",
    "pickup",
];
pub const HITS: &[&str] = &["hit", "hp", "health", "durability", "strength", "hardness", "live", "life"];
/// Cells that can't be played on, which the rules lack.
pub const HOLES: &[&str] = &["disabled", "hole", "wall", "blocked", "void", "unplayable"];
pub const COLORS: &[&str] =
    &["color", "colour", "filled", "occupied", "block", "tile", "value", "type", "kind", "state", "v", "c"];
pub const PIECES: &[&str] = &["piece", "shape", "figure", "polyomino", "tetromino", "pool", "catalog", "bag"];
pub const GOALS: &[&str] = &[
    "goal",
    "target",
    "objective",
    "mission",
    "task",
    "quest",
    "requirement",
    "required",
    "win",
    "wanted",
    "need",
    "needed",
    "collect",
    "quota",
    "reach",
    "pass",
    "clear",
];
pub const KINDS: &[&str] = &["type", "kind", "mode"];

pub const VOCABULARY: Vocabulary =
    Vocabulary { parts: &["row", "cell", "tile", "grid", "board", "piece", "shape", "block"], looks: &[] };

/// A cell with such a name is more than a color.
pub const MECHANICS: &[&str] =
    &["goal", "target", "ice", "frozen", "bomb", "stone", "rock", "crate", "chain", "obstacle", "blocker"];
