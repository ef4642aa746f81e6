//! An engine of protocol 2 in a pack of a game that the tool knows.

use serde_json::{Value, json};

use super::engine;
use crate::support::{Project, level, read_json};

fn pack(levels: Value, arguments: &str) -> Project {
    let project = Project::new();
    project.write_json("levels.json", &levels);
    project.write("config.toml", format!("[[pack]]\npath = \"levels.json\"\n{}", engine(arguments)));
    project
}

fn frozen(id: &str, bottle: usize) -> Value {
    let mut level = level(id, 3);
    level["frozen"] = bottle.into();
    level
}

#[test]
fn a_legal_move_that_only_one_side_has_is_caught_though_no_solution_makes_it() {
    let levels = json!([level("a", 0), level("b", 3)]);
    assert_eq!(pack(levels.clone(), "helpers").audit("").has(0, &[]).level("a")["rules"], "built-in");

    let report = pack(levels.clone(), r#"without={"from":1,"to":3}"#).audit("").has(1, &["engine-disagrees"]);
    assert!(report.message("engine-disagrees").contains("our rules allow B -> D, and your engine doesn't"));
    assert_eq!(
        (&report.level("a")["verdict"], &report.level("b")["verdict"]),
        (&json!("solvable"), &json!("unknown"))
    );

    let report = pack(levels, "").append("config.toml", "[pack.rules]\nfinished = \"capped\"\n").audit("");
    assert!(report.message("engine-disagrees").contains("your engine allows"));
}

#[test]
fn a_level_with_a_field_that_our_rules_lack_is_solved_by_the_engine() {
    let project = pack(json!([level("a", 0), frozen("b", 0), frozen("c", 3)]), "");
    let report = project.audit("").has(1, &["unsolvable"]);
    let row = |id| ["game", "rules", "verdict"].map(|column| report.level(id)[column].clone());
    assert_eq!(row("a"), ["sort", "built-in", "solvable"]);
    assert_eq!(row("b"), ["sort", "engine", "unsolvable"]);
    assert_eq!(row("c"), ["sort", "engine", "solvable"]);

    project.write_json("levels.json", &json!([frozen("c", 3)])).run("seal").exits(0);
    assert_eq!(read_json(&project.path("levels.json"))[0]["witness"][0], "A -> C");
    assert_eq!(project.audit("").has(0, &[]).level("c")["witness"], "ok");
}

#[test]
fn in_a_mapped_pack_the_hash_of_such_a_level_covers_what_no_path_reads() {
    for unsupported in ["", "unsupported = \"$.frozen\"\n"] {
        let project = pack(json!([level("a", 0), frozen("b", 3)]), "");
        project.append("config.toml", &format!("[pack.fields]\nbottles = \"$.bottles[*]\"\n{unsupported}"));
        project.run("seal").exits(0);
        assert_eq!(project.audit("").has(0, &[]).level("b")["rules"], "engine");
        project.edit("levels.json", |levels| levels[1]["frozen"] = 2.into());
        project.audit("").has(1, &["changed-without-version"]);
    }
}

#[test]
fn a_block_pack_is_checked_and_helped_out_too() {
    let plain = json!({"game": "block", "id": "a", "board": ["rr..", "....", "....", "...."], "batches": [["#", "#", "#"]],
        "draw": "none", "objective": {"lines": 1}, "move_limit": 3});
    let mut with_fog = plain.clone();
    let more = json!({"id": "b", "fog": true, "witness": [{"slot": 2, "row": 0, "col": 3}, {"slot": 0, "row": 0, "col": 2}]});
    with_fog.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let report = pack(json!([plain, with_fog]), "").audit("").has(0, &[]);
    assert_eq!(
        ["game", "rules", "witness"].map(|column| report.level("b")[column].clone()),
        ["block", "engine", "ok"]
    );

    let report = pack(json!([plain]), r#"without={"slot":1,"row":3,"col":0,"turns":0}"#).audit("");
    assert!(report.message("engine-disagrees").contains("our rules allow slot 1 at row 3, column 0"));
}
