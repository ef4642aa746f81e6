//! The block puzzle, through the same commands as sort.

use serde_json::{Value, json};

use crate::support::{Project, repository};

fn level() -> Value {
    let mut board = ["........"; 8];
    board[0] = "rrrrr...";
    json!({
        "id": "b", "game": "block", "board": board, "items": [{"item": "star", "row": 0, "col": 2}],
        "objective": {"collect": {"star": 1}}, "move_limit": 3, "batches": [["##/#.", "###", "#"]], "seed": 7,
        "witness": [{"slot": 1, "row": 0, "col": 5}],
    })
}

fn with(key: &str, value: Value) -> Project {
    let (project, mut level) = (Project::new(), level());
    level[key] = value;
    project.write_json("b.json", &level);
    project
}

#[test]
fn the_report_has_the_slack_and_no_helper_columns() {
    let report = with("move_limit", 5.into()).audit("b.json").has(0, &[]);
    let row = report.level("b");
    assert_eq!(
        json!([row["moves"], row["slack"], row["moves_plus1"], row["solution"]]),
        json!([1, 4, null, level()["witness"]])
    );
}

#[test]
fn layout_faults_get_their_codes() {
    for (key, value, code) in [
        ("items", json!([{"item": "star", "row": 8, "col": 0}]), "bad-field"),
        ("batches", json!([["#", "#"]]), "bad-field"),
        ("batches", json!([["#", "#", "##/#"]]), "bad-field"),
        ("objective", json!({"clear": "g"}), "already-won"),
        ("objective", json!({"collect": {"star": 0}}), "already-won"),
        ("objective", json!({"collect": {"stars": 1}}), "impossible-objective"),
        ("seed", json!(u64::MAX), "bad-field"),
    ] {
        assert_eq!(with(key, value).audit("b.json").has(1, &[code]).level("b")["verdict"], "invalid");
    }
    with("seed", u64::MAX.to_string().into()).audit("b.json").has(0, &[]);
}

#[test]
fn ads_revives_and_boosters_are_help() {
    for step in
        [json!("ad"), json!({"type": "revive"}), json!({"booster": "hammer", "slot": 1, "row": 0, "col": 5})]
    {
        with("witness", json!([step])).audit("b.json").has(1, &["witness-uses-help"]);
    }
    with("witness", json!([{"slot": 1, "row": 0, "col": 5, "ad": false}])).audit("b.json").has(0, &[]);
}

#[test]
fn a_win_past_the_limit_says_what_limit_would_do() {
    let project = with("batches", json!([["#", "#", "#"]]));
    project.edit("b.json", |b| (b["move_limit"], b["witness"]) = (2.into(), Value::Null));
    let report = project.audit("b.json").has(1, &["over-limit"]);
    assert!(
        report.message("over-limit").contains("takes 3 moves")
            && report.level("b")["verdict"] == "unsolvable"
    );
}

#[test]
fn a_mirrored_level_is_a_duplicate_only_with_mirrored_pieces() {
    let project = with("id", "b".into());
    let mut mirrored = level();
    (mirrored["id"], mirrored["witness"], mirrored["items"][0]["col"]) = ("m".into(), Value::Null, 5.into());
    mirrored["board"][0] = "...ggggg".into();
    project.write_json("m.json", &mirrored).audit(".").has(0, &[]);
    mirrored["batches"] = json!([["#", "##/.#", "###"]]);
    project.write_json("m.json", &mirrored).audit(".").has(0, &["duplicate-level"]);
}

#[test]
fn solve_and_replay_draw_the_board_the_batch_and_the_score() {
    let project = with("id", "b".into());
    project
        .run("solve b.json")
        .exits(0)
        .says("r  r rS  r  r  ·")
        .says("slot 2")
        .says("slot 1 at row 0, column 5\n");
    project
        .run("replay b.json")
        .exits(0)
        .says("star 0 of 1, score 0, 3 moves left")
        .says("star 1 of 1, score 13");
}

#[test]
fn a_change_of_rules_that_breaks_a_sample_level_fails_the_audit() {
    let project = Project::new();
    let pack = format!("[[pack]]\npath = {}\n", json!(repository("packs/block")));
    let chapter = repository("packs/block/chapter-10");
    project.write("config.toml", pack).audit_path(&chapter, "").has(0, &[]);
    project.append("config.toml", "[pack.rules]\ncatalog = [\"###/###/###\"]\n");
    let report = project.audit_path(&chapter, "--max-nodes 20000");
    assert!(report.status == 1 && report.codes().contains(&"witness-illegal"), "{:?}", report.codes());
}

#[test]
fn mirrored_boards_are_duplicates_only_if_their_drawn_pieces_mirror_too() {
    let project = Project::copy_of("tests/data/cases");
    let is_duplicate = || project.audit("not-duplicates.json").codes().contains(&"duplicate-level");
    assert!(!is_duplicate());
    project
        .write("config.toml", "[[pack]]\npath = 'not-duplicates.json'\nrules = { catalog = ['#', '###'] }\n");
    assert!(is_duplicate());
}

#[test]
fn a_level_that_takes_hundreds_of_moves_is_won() {
    // A dot fills one cell, so each line takes about eight moves.
    let lines = json!({"id": "long", "game": "block", "board": (["........"; 8]), "objective": {"lines": 90}, "catalog": ["#"]});
    for limit in [Value::Null, 900.into()] {
        let project = Project::new();
        project.write_json("b.json", &lines).edit("b.json", |b| b["move_limit"] = limit);
        let report = project.audit("b.json --max-nodes 100000").has(0, &[]);
        let row = report.level("long");
        assert!(row["verdict"] == "solvable" && row["moves"].as_u64() > Some(600), "{}", row["moves"]);
    }
}

#[test]
fn a_goal_that_no_budget_reaches_is_not_blamed_on_the_budget() {
    let project = with("objective", json!({"lines": 100_000}));
    project.edit("b.json", |b| (b["move_limit"], b["witness"]) = (Value::Null, Value::Null));
    let report = project.audit("b.json --max-nodes 20000").has(1, &["undecided"]);
    assert_eq!(
        report.message("undecided"),
        "it can't be won in 10000 moves, and longer games aren't searched. Ease the goal."
    );
    let report = project.edit("b.json", |b| b["move_limit"] = 5000.into()).audit("b.json --max-nodes 20000");
    assert_eq!(report.level("b")["verdict"], "unsolvable");
}
