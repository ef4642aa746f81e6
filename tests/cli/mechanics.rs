//! Sort's mechanics, from the level file to each thing that shows or judges them.

use serde_json::{Value, json};

use crate::support::Project;

fn curtained() -> Value {
    json!({"id": "a", "capacity": 2, "finished": "capped", "bottles": [
        ["red", "blue"], ["blue", "green"], {"layers": ["green", "red"], "opens": {"color": "blue"}},
        {"layers": [], "role": "storage"}, {"layers": [], "only": "blue"},
    ]})
}

fn with(level: &Value) -> Project {
    let project = Project::new();
    project.write_json("a.json", level);
    project
}

#[test]
fn a_witness_is_refused_with_its_reason() {
    for (witness, reason) in [
        (json!(["C -> D"]), "C is still shut"),
        (json!(["B -> E"]), "E accepts only another color"),
        (json!(["A -> E", "B -> D", "B -> E", "E -> B"]), "E is finished and capped"),
    ] {
        let mut level = curtained();
        level["witness"] = witness;
        let report = with(&level).audit("a.json").has(1, &["witness-illegal"]);
        assert!(report.message("witness-illegal").contains(reason), "{}", report.json);
    }
}

#[test]
fn a_level_is_drawn_with_its_mechanics_and_can_be_sealed() {
    let project = with(&curtained());
    let drawn = project.run("solve a.json").exits(0);
    drawn.says("opens on finishing color blue").says("accepts only blue").says("must end empty");
    project.run("seal a.json").exits(0);
    let report = project.audit("a.json").has(0, &[]);
    assert_eq!(report.level("a")["witness"], "ok");
    assert!(report.level("a")["difficulty"].is_number());
}

#[test]
fn a_rule_of_the_pack_holds_unless_the_level_has_its_own() {
    let project = Project::new();
    let bottles = json!([[1, 2], [2, 1], {"layers": [], "capacity": 1, "role": "storage"}]);
    let levels = json!([
        {"id": "any", "capacity": 3, "bottles": [
            [1, 1, 2], [2, 2, 1], {"layers": [3], "capacity": 2}, {"layers": [], "capacity": 1, "opens": {"finished": 2}},
        ]},
        {"id": "same", "capacity": 3, "onto": "same", "bottles": [[1, 2, 1], [2, 2], [2, 1, 1], [2, 2], [1, 1]]},
        {"id": "stored", "capacity": 2, "bottles": bottles},
    ]);
    project.write_json("levels.json", &levels);
    project.write("config.toml", "[[pack]]\npath = \"levels.json\"\n[pack.rules]\nonto = \"any\"\n");
    let with_rule = project.audit("--playouts 0");
    project.remove("config.toml");
    let without = project.audit("levels.json --playouts 0");
    assert_eq!(with_rule.level("any")["verdict"], "solvable");
    assert_eq!(without.level("any")["verdict"], "needs-helpers");
    assert_eq!(with_rule.level("same")["moves"], without.level("same")["moves"]);
    assert_eq!(with_rule.level("stored")["moves"], 3);
}

#[test]
fn levels_that_differ_only_in_a_mechanic_are_no_duplicates() {
    let [mut other, mut twin] = [curtained(), curtained()];
    other["id"] = "other".into();
    other["bottles"][2]["opens"] = json!({"finished": 1});
    twin["id"] = "twin".into();
    twin["bottles"].as_array_mut().unwrap().reverse();
    let report = with(&json!([curtained(), other, twin])).audit("a.json --playouts 0");
    let duplicates = report.findings().iter().filter(|finding| finding["code"] == "duplicate-level");
    assert_eq!(duplicates.map(|finding| &finding["id"]).collect::<Vec<_>>(), ["twin"]);
}

#[test]
fn a_curtain_that_waits_for_what_is_behind_it_is_named() {
    let mut level = curtained();
    level["bottles"][2]["opens"] = json!({"color": "red"});
    let report = with(&level).audit("a.json");
    assert_eq!(report.level("a")["verdict"], "unsolvable");
    assert!(report.message("dead-mechanic").contains("bottle C"), "{}", report.json);
}

#[test]
fn a_value_that_is_not_ours_is_an_unknown_field_and_changes_nothing() {
    let level = json!({"id": "a", "capacity": 2, "finished": true, "bottles": [
        {"layers": [1, 2], "role": "boss"}, {"layers": [2, 1], "opens": "2024-01-01"}, {"layers": [], "only": false},
    ]});
    let report = with(&level).audit("a.json");
    assert_eq!(report.level("a")["moves"], 3);
    assert!(report.codes().contains(&"unknown-field"));
}

#[test]
fn pddl_refuses_a_mechanic_by_name() {
    with(&curtained()).run("pddl a.json --out pddl").exits(2).says("\"only\"");
}
