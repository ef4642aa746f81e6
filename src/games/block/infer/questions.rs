//! What only the user knows of a block game.

use crate::game::inference::Draft;

const GOAL_KEYS: [&str; 4] = ["objective_score", "objective_lines", "objective_collect", "goals"];

/// Commented lines for `[pack.rules]`.
pub fn hints(draft: &Draft) -> Vec<&'static str> {
    let hints = [
        ("draw", "# draw = \"random\"                  # CHECK: if your game deals differently each time"),
        ("fair", "# fair = true                      # CHECK: if it deals again until a piece fits"),
        (
            "catalog",
            "# catalog = [\"#\", \"##\", \"##/#.\"]   # CHECK: its pieces, if they aren't the usual 41",
        ),
        ("", "# cell_points = 1                  # CHECK: for each cell placed"),
        ("", "# clear_points = [10, 30, 60]      # CHECK: for 1, 2, 3... lines at once"),
    ];
    let is_own_shape = draft.has("board") || draft.has("blocks");
    hints.into_iter().filter(|(key, _)| is_own_shape && !draft.has(key)).map(|(_, hint)| hint).collect()
}

pub fn open(draft: &Draft) -> Vec<&'static str> {
    let has_no_goal = GOAL_KEYS.iter().any(|key| draft.assumes(key))
        && GOAL_KEYS.iter().all(|key| draft.assumes(key) || !draft.has(key));
    let questions = [
        (
            has_no_goal,
            "The levels have boards, but no goal that the files make plain. The drawing's is a stand-in. The \
                 audit fails until you map it under [pack.fields]: start from the commented line, and see \
                 docs/block-files.md.",
        ),
        (
            !has_no_goal && GOAL_KEYS.iter().any(|key| draft.assumes(key)),
            "The levels may have a further goal. The audit fails until you take the # off its line under \
             [pack.fields], or add its field to `ignore`.",
        ),
        (
            draft.assumes("shapes"),
            "The pieces have names, and the files don't give their shapes. The drawing shows each as one cell. The \
                 audit fails until you fill in `shapes`.",
        ),
        (
            draft.assumes("carry"),
            "Some goals want more items than their boards have. Those levels fail until you mark the items in \
                 `legend` or `items`, or set `carry` if pieces bring them.",
        ),
        (
            draft.assumes("legend"),
            "Cells have values that the files don't explain. If one is an item, a wall or a block that takes several hits, say so in \
                 `legend`: until then each is a plain block, and a negative one is an error.",
        ),
        (
            !draft.has("draw"),
            "If your game deals at random, set `draw = \"random\"` under [pack.rules]. Without it, each verdict is \
                 about one fixed deal of ours. Set it too if your game has seeds of its own, which give other pieces \
 here, or else map its `batches`.",
        ),
        (!draft.has("catalog"), "Pieces are drawn from the usual 41 until you set `catalog`."),
        (true, "Confirm the scoring if a goal is a score: docs/block.md has the defaults."),
        (true, "If the drawing is upside down, set `row_order = \"bottom-first\"` under [pack.fields]."),
    ];
    let is_own_shape = draft.has("board") || draft.has("blocks");
    questions.into_iter().filter(|(is_open, _)| is_own_shape && *is_open).map(|(_, it)| it).collect()
}
