//! Levels that are small or quickly won must get their verdict, on a part of the budget.

use serde_json::Value;

use crate::support::{Project, Report, repository};

fn case(name: &str, arguments: &str) -> Report {
    Project::new().audit_path(&repository(&format!("tests/data/cases/{name}.json")), arguments)
}

fn number(row: &Value, column: &str) -> u64 {
    row[column].as_u64().unwrap_or_else(|| panic!("no {column} in {row}"))
}

#[test]
fn helpers_that_a_level_does_not_need_get_few_nodes_and_still_report_a_win() {
    for (name, moves) in [("tall-and-short", 28), ("slow-only-for-helpers", 106)] {
        let report = case(name, "--playouts 0").has(0, &[]);
        let row = &report.levels()[0];
        assert_eq!((number(row, "moves"), &row["optimal"]), (moves, &true.into()));
        assert_eq!(row["optimal_plus1"], true);
        for helpers in ["plus1", "plus2"] {
            assert!(number(row, &format!("nodes_{helpers}")) <= 200_000, "{row}");
            let best = number(row, &format!("moves_{helpers}"));
            assert!(number(row, &format!("lower_bound_{helpers}")) <= best && best <= moves, "{row}");
        }
    }
}

#[test]
fn the_first_win_of_a_tight_level_is_brought_near_the_bound() {
    let report = case("tight", "--helpers 0 --playouts 0 --max-nodes 1000000").has(0, &[]);
    // Their first wins take 115 and 309 moves.
    for (id, most_moves) in [("dear-bound", 107), ("many-dead-ends", 295)] {
        assert!(number(report.level(id), "moves") <= most_moves, "{}", report.level(id));
    }
}

#[test]
fn a_small_level_that_is_stuck_is_proven_so() {
    let report = case("stuck", "").has(1, &["needs-helpers"]);
    assert_eq!(
        (number(&report.levels()[0], "helpers_needed"), number(&report.levels()[0], "moves_plus1")),
        (1, 8)
    );
    assert_eq!(case("stuck-with-helpers", "").levels()[0]["verdict"], "unsolvable");
}

#[test]
fn the_largest_level_that_mixes_colors_keeps_to_a_small_budget() {
    let report = case("onto-any-large", "--max-nodes 20000").has(1, &["undecided"]);
    for column in ["nodes_expanded", "nodes_plus1", "nodes_plus2"] {
        assert!(number(&report.levels()[0], column) <= 20_000);
    }
    assert!(report.message("undecided").contains("search longer with --max-nodes"));
}
