//! Levels on which one slip in a rule loses the shortest win. Too few random levels show that.

use super::super::DEFAULT_NODES;
use super::puzzle;
use crate::games::sort::testing::{fewest_moves, level};
use crate::puzzle::Puzzle;
use crate::rules::{NEVER, Table};

const SHELTERED: [&str; 5] = [
    r#"{"capacity": 5, "bottles": [[], [2,1,2,1,1], [3,3,0,1,0], [2,0,3,3,0], [3,2,2,1,0]]}"#,
    r#"{"capacity": 4, "bottles": [[], [3,5,5,0], [0,2,3,4], [1,4,4,5], [3,2,1,4], [1,2,0,5], [0,1,2,3]]}"#,
    r#"{"capacity": 3, "bottles": [[3,1], [0], [4,7,2], [7,6,0], [5,0,7], [6,5,4], [2,3,1], [6,4,3], [5,2,1]]}"#,
    // The first color has to give up its bottle, and some of its shelter is in one that is shut.
    r#"{"capacity": 4, "bottles": [[1], {"layers": [1,2,2,2], "opens": {"color": 3}}, [2,3,1], [1,3,3,3]]}"#,
    r#"{"capacity": 4, "pour": "whole", "bottles": [[1], {"layers": [3,3,3,1], "opens": {"finished": 1}}, [3,2,1], [1,2,2,2]]}"#,
];

/// A color with a home has to finish the short bottle first. In the second level, its home is a sink.
const OPENED_BY_A_SHORT_BOTTLE: [&str; 2] = [
    r#"{"capacity": 5, "pour": "whole", "bottles": [[0], [1,2,2], {"layers": [0,0,2], "opens": {"finished": 2}},
        [1,2,1,1,1], {"layers": [2,0,0], "capacity": 3}, []]}"#,
    r#"{"capacity": 4, "bottles": [{"layers": [0], "role": "sink"}, [1,1,0,0], {"layers": [], "capacity": 2},
        {"layers": [0,1,1], "opens": {"color": 0}}]}"#,
];

fn assert_shortest_win_is_found(text: &str) {
    let truth = fewest_moves(&Table::new(&level(text), 0));
    assert_ne!(truth, NEVER);
    let solve = puzzle(level(text)).solve(0, DEFAULT_NODES).remove(0);
    assert_eq!((solve.lower_bound, solve.best_length()), (truth, truth), "{text}");
}

#[test]
fn a_win_that_needs_all_of_a_colors_shelter_is_found() {
    SHELTERED.into_iter().for_each(assert_shortest_win_is_found);
}

#[test]
fn a_win_that_finishes_a_short_bottle_for_a_while_is_found() {
    OPENED_BY_A_SHORT_BOTTLE.into_iter().for_each(assert_shortest_win_is_found);
}
