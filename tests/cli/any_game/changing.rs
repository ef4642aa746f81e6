use serde_json::{Value, json};

use super::{configure, maze, project};
use crate::support::read_json;

#[test]
fn fix_takes_the_edits_that_the_engine_offers() {
    let project = project(
        json!([{"id": "a", "maze": ["@##", ".#E"], "theme": "ice"}, maze("b", json!({"move_limit": 7}))]),
        "",
    );
    project.run("fix --write").exits(1).says("Set the move limit to");
    project.audit("").has(1, &["unsolvable"]);

    configure(&project, "edits");
    project.run("fix --write").exits(0).says("Toggle the wall at 1, 1");
    assert_eq!(
        read_json(&project.path("levels.json"))[0],
        json!({"id": "a", "maze": ["@##", "..E"], "theme": "ice"})
    );
    assert_eq!(project.audit("").status, 0);
}

#[test]
fn fix_keeps_a_mapped_limit_par_and_witness_true() {
    let stage = json!({"name": "a", "maze": ["@#E"], "steps": 5, "par": 1, "route": ["right"]});
    let project = project(json!([stage]), "edits");
    project.append("config.toml", "[pack.fields]\nid = \"$.name\"\nmove_limit = \"$.steps\"\nclaimed_moves = \"$.par\"\nwitness = \"$.route[*]\"\n");
    project.run("fix --write").exits(0);
    let mended = json!({"name": "a", "maze": ["@.E"], "steps": 5, "par": 2, "route": ["right", "right"]});
    assert_eq!(read_json(&project.path("levels.json"))[0], mended);
}

fn corridor(number: usize, length: usize) -> Value {
    let maze = [format!("@{}E", ".".repeat(length)), "#".repeat(length + 2), ".".repeat(length + 2)];
    json!({"id": format!("level-{number}"), "maze": maze})
}

#[test]
fn extend_goes_on_with_new_winnable_levels() {
    let project = project(Value::from_iter((1..4).map(|number| corridor(number, number + 2))), "edits");
    project.run("extend --levels 2 --write").exits(0);
    let report = project.audit("");
    assert_eq!((report.levels().len(), &report.level("level-5")["verdict"]), (5, &json!("solvable")));
    assert!(report.status == 0 && !report.codes().contains(&"duplicate-level"), "{:?}", report.codes());
}

#[test]
fn reorder_and_telemetry_go_by_the_levels_that_the_engine_plays() {
    let project = project(Value::from_iter((1..=16).map(|number| corridor(number, 18 - number))), "");
    project.run("reorder --write").exits(0);
    let report = project.audit("");
    assert!(report.levels()[0]["moves"].as_u64() < report.levels()[15]["moves"].as_u64());

    project.write("plays.csv", "level,attempts,wins\nlevel-3,200,50\n");
    project.append("config.toml", "[pack.telemetry]\nfile = \"plays.csv\"\n");
    assert_eq!(project.audit("").level("level-3")["observed_win_rate"], 0.25);
}
