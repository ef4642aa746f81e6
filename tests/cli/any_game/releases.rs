use serde_json::json;

use super::{configure, expanded, maze, project, take_requests};
use crate::support::{Project, level, read_json};

#[test]
fn the_lock_keeps_each_win_and_a_change_of_the_rules_that_breaks_one_shows_the_move() {
    let project = project(json!([{"id": "a", "maze": ["@.", ".E"]}, maze("b", json!({}))]), "log");
    let (file, before) = (project.read("levels.json"), project.audit(""));
    project.run("seal").exits(0).says("2 added, 2 given a witness");
    assert_eq!(project.read("levels.json"), file);
    assert!(project.read("levels.lock").contains(r#"witness = '["down","right"]'"#));
    let after = project.audit("").has(0, &[]);
    for column in ["moves", "optimal", "difficulty", "traps", "hash"] {
        assert_eq!(after.level("b")[column], before.level("b")[column], "{column}");
    }
    project.run("seal").exits(0).says("2 unchanged");
    project.run("replay levels.json --id b").exits(0).says("Won in 8 moves");

    take_requests(&project);
    let report = project.audit("--max-nodes 0 --playouts 0").has(0, &[]);
    assert_eq!((&report.level("b")["witness"], expanded(&take_requests(&project)).len()), (&json!("ok"), 10));

    configure(&project, "without=down");
    let run = project.run("").exits(1);
    assert!(
        run.stderr.contains("a: the win that it was released with no longer works: move 1, down"),
        "{run:?}"
    );
    project.run("seal").exits(1);
}

#[test]
fn seal_replaces_a_kept_win_only_when_it_is_told_to() {
    let project = project(json!([{"id": "a", "jugs": [3, 3], "wanted": 3}]), "");
    project.run("seal").exits(0);
    configure(&project, r#"without=["fill",0]"#);
    project.audit("").has(1, &["witness-illegal"]);
    project.run("fix --write").exits(0);
    project.run("seal").exits(1);
    project.run("seal --bump").exits(0).says("1 given a witness");
    assert_eq!(project.audit("").has(0, &[]).level("a")["version"], 1);
}

#[test]
fn a_changed_level_is_not_held_to_its_old_win() {
    let project = project(json!([maze("a", json!({}))]), "");
    project.run("seal").exits(0);
    project.edit("levels.json", |levels| levels[0]["maze"] = json!(["@.E"]));
    project.audit("").has(1, &["changed-without-version"]);
    project.run("seal --bump").exits(0);
    assert_eq!(project.audit("").has(0, &[]).level("a")["witness_moves"], 2);
}

#[test]
fn a_level_with_a_place_for_its_win_gets_it_there() {
    let project = project(json!([{"id": "a", "maze": ["@.E"], "witness": []}]), "");
    project.run("seal").exits(0);
    assert_eq!(read_json(&project.path("levels.json"))[0]["witness"], json!(["right", "right"]));
    assert!(!project.read("levels.lock").contains("witness"));
    project.audit("").has(0, &[]);
}

#[test]
fn the_lock_keeps_the_wins_of_a_mapped_pack_too() {
    let project = Project::new();
    project
        .write_json("levels.json", &json!([{"id": "a", "capacity": 2, "tubes": level("a", 2)["bottles"]}]));
    project
        .write("config.toml", "[[pack]]\npath = \"levels.json\"\n[pack.fields]\nbottles = \"$.tubes[*]\"\n");
    project.run("seal").exits(0).says("1 given a witness");
    assert_eq!(project.audit("--max-nodes 0").has(0, &[]).level("a")["witness"], "ok");
}

#[test]
fn diff_plays_a_revision_by_the_engine_of_today() {
    let project = project(json!([maze("a", json!({}))]), "");
    project.git("init -q").git("add .").git("commit -qm one");
    project.edit("levels.json", |levels| levels[0]["maze"] = json!(["@#E"])).git("commit -qam two");
    project.run("diff HEAD~1 HEAD").exits(0).says("unsolvable");
}
