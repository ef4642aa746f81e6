//! `fix`: the smallest edits that mend each finding.

use serde_json::{Value, json};

use crate::laws::number;
use crate::own_game::SOKOBAN;
use crate::support::{Project, read_json, repository};

fn data(name: &str) -> Value {
    read_json(&repository(&format!("tests/data/{name}.json")))
}

fn tight(count: usize) -> Value {
    data("known/sort-tight").as_array().unwrap()[..count].into()
}

fn with(levels: &Value) -> Project {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"l.json\"\n").write_json("l.json", levels);
    project
}

#[test]
fn each_planted_fault_that_it_names_is_mended() {
    for (name, edit) in [
        ("needs-helpers", "Swap"),
        ("over-limit", "move limit"),
        ("color-count", "layer"),
        ("color-spelling", "Spell"),
        ("duplicate-level", "Swap"),
        ("witness-illegal", "stored solution"),
        ("witness-overrun", "stored solution"),
        ("block-over-limit", "stored solution"),
        ("block-unsolvable", "> 1."),
        ("block-witness-illegal", "stored solution"),
    ] {
        let project = Project::new();
        for (path, bytes) in Project::copy_of(&format!("tests/data/faults/{name}")).snapshot("") {
            project.write(&format!("levels/{}", path.display()), bytes);
        }
        project.run("levels --no-reports").says("`levelaudit fix`");
        let before = project.snapshot("levels");
        project.run("fix levels").exits(0).says(edit).says("Add --write");
        assert!(project.snapshot("levels") == before, "{name}");
        project.run("fix levels --write").exits(0);
        project.audit("levels").has(0, &[]);
    }
}

#[test]
fn an_unwinnable_level_keeps_its_bottles_and_all_but_the_swapped_layers() {
    let before = tight(7);
    let project = with(&before);
    let mends = project.json("fix --write")["levels"].clone();
    assert_eq!(mends.as_array().unwrap().len(), 4);
    assert!(project.audit("").levels().iter().all(|level| level["verdict"] == "solvable"));

    let layers = |level: &Value| -> Vec<Value> {
        level["bottles"].as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap().clone()).collect()
    };
    for (old, new) in
        before.as_array().unwrap().iter().zip(read_json(&project.path("l.json")).as_array().unwrap())
    {
        let mend = mends.as_array().unwrap().iter().find(|mend| mend["id"] == old["id"]);
        let edits = mend.map_or(0, |mend| mend["choices"][0]["edits"].as_array().unwrap().len());
        let changed = layers(old).iter().zip(layers(new)).filter(|(a, b)| *a != b).count();
        assert!(
            edits <= 2
                && changed <= 2 * edits
                && old["bottles"].as_array().unwrap().len() == new["bottles"].as_array().unwrap().len()
        );
    }
}

#[test]
fn the_same_seed_gives_the_same_result_on_any_threads() {
    let project = with(&tight(7));
    let runs = ["--jobs 1", "--jobs 4", "--seed 2"].map(|flags| project.json(&format!("fix {flags}")));
    assert!(runs[0] == runs[1] && runs[0] != runs[2]);
}

#[test]
fn a_level_is_brought_to_a_difficulty_and_the_audit_agrees() {
    for wanted in [62.0, 80.0] {
        let project = with(&data("pacing/good"));
        let mends = project.json(&format!("fix --id p25 --difficulty {wanted} --choice 2 --write"));
        let choice = &mends["levels"][0]["choices"][1];
        assert!((number(choice, "fresh_difficulty") - wanted).abs() <= 3.0, "{mends}");
        let audited = number(project.audit("").level("p25"), "difficulty");
        assert!((audited - wanted).abs() <= 3.0 && audited == number(choice, "difficulty"));
    }
    with(&data("pacing/good")).run("fix --id p99").exits(2).says("no level has the ID");
}

#[test]
fn pacing_findings_are_mended_unless_they_are_allowed() {
    let project = with(&data("pacing/spike"));
    project
        .append("config.toml", "[[allow]]\ncode = \"spike\"\n")
        .run("fix")
        .exits(0)
        .says("nothing for fix to mend");
    let project = with(&data("pacing/spike"));
    project.run("fix --write").exits(0).says("Mended 1 of 1");
    assert!(!project.audit("").codes().contains(&"spike"));

    let project = with(&data("pacing/good").as_array().unwrap()[17..27].into());
    project.append("config.toml", "[pack.pacing]\ntutorial_length = 0\ncurve = [[1, 62]]\noff_curve = 5\n");
    assert!(project.audit("").codes().contains(&"off-curve"));
    project.run("fix --write");
    assert!(!project.audit("").codes().contains(&"off-curve"));
}

#[test]
fn a_level_that_nothing_mends_is_said_to_be_and_left_alone() {
    let project = with(&json!([{"capacity": 2, "bottles": [[1, 2], [2, 1], []], "stars": [1]}]));
    project
        .run("fix --difficulty 150 --write")
        .exits(1)
        .says("Not mended: no small edit")
        .says("The stars go from 1 to 3");
    assert_eq!(
        read_json(&project.path("l.json")),
        json!([{"capacity": 2, "bottles": [[1, 2], [2, 1], []], "stars": [3]}])
    );
}

#[test]
fn a_changed_released_level_is_left_for_seal() {
    let project = with(&data("pacing/spike"));
    project.run("seal").exits(0);
    let lock = project.snapshot("").into_iter().find(|(path, _)| path.ends_with("levels.lock"));
    let before = project.snapshot("");
    project.run("fix --write").exits(0).says("p17 (spike)").says("add --released");
    project.run("fix --id p03 --difficulty 70 --write").exits(0).says("p03 (--difficulty)");
    assert_eq!(project.json("fix --write")["released_held"][0]["findings"], json!(["spike"]));
    assert!(project.snapshot("") == before);

    project.run("fix --released --write").exits(0).says("`levelaudit seal --bump`");
    assert!(project.snapshot("").contains(&lock.unwrap()));
    assert_eq!(project.audit("").status, 1);
    project.run("seal --bump").exits(0).says("p17 is now version 2");
    assert_eq!(project.audit("").level("p17")["witness"], "ok");
}

#[test]
fn a_pack_that_may_be_misread_is_refused() {
    let project =
        with(&json!([{"frozen": 1, "capacity": 2, "bottles": [[1, 2], [2, 1], []], "move_limit": 1}]));
    project.append("config.toml", "[pack.fields]\nignore = []\n");
    for command in ["fix", "reorder", "extend --levels 1"] {
        project.run(&format!("{command} --write")).exits(2).says("unmapped-field");
    }
}

#[test]
fn a_studios_own_game_is_mended_and_extended_by_its_edits() {
    let rows = ["#######", "#  #  #", "#@$# .#", "#  #  #", "#######"];
    let project = with(&json!([{"id": "s1", "game": "sokoban", "rows": rows}])).running(&SOKOBAN);
    project.run("fix --write").exits(0).says("Put ' ' at 2,3");
    project.run("extend --levels 2 --write").exits(0);
    assert_eq!(project.audit("").has(0, &[]).level("s3")["verdict"], "solvable");
}

#[test]
fn only_an_error_changes_a_released_level_even_if_its_lock_is_lost() {
    let level =
        |id: &str| json!({"id": id, "capacity": 3, "bottles": [[1, 2, 3], [2, 3, 1], [3, 1, 2], [], []]});
    let project = with(&json!([level("a"), level("b")]));
    project.run("seal").exits(0);
    let (sealed, lock) = (project.read("l.json"), project.read("levels.lock"));
    project.remove("levels.lock").run("fix --write").exits(2).says("lock-missing");
    project.write("levels.lock", lock).run("fix --write").exits(0).says("b (duplicate-level)");
    assert_eq!(project.read("l.json"), sealed);

    project.append("config.toml", "[checks]\nduplicate-level = 'error'\n");
    project.run("fix --write").exits(0).says("Mended 1 of 1");
    project.run("seal --bump").exits(0).says("b is now version 2");
}

#[test]
fn unlocking_a_bottle_is_offered_beside_the_swaps() {
    let project = Project::new();
    let tight =
        json!([[1, 2, 3, 4], [4, 3, 2, 1], [1, 2, 3, 4], [4, 3, 2, 1], [], {"layers": [], "locked": true}]);
    project
        .write_json("l.json", &json!({"bottles": tight}))
        .run("fix l.json")
        .says("1. Swap")
        .says("3. Unlock bottle F");
    let lost =
        json!([[1, 2, 3, 1], [2, 3, 1, 2], [3, 4, 4, 3], [4, 1, 2, 4], {"layers": [], "locked": true}]);
    project
        .write_json("l.json", &json!({"bottles": lost}))
        .run("fix l.json --write")
        .exits(0)
        .says("1. Unlock bottle E");
    assert_eq!(project.audit("l.json").levels()[0]["verdict"], "solvable");
}
