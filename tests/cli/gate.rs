//! Ordinary ways to get "Ready to release" for a pack that is broken, each of which must fail.

use serde_json::json;

use crate::support::{Project, Run, level, repository};

#[test]
fn a_booster_in_a_sort_witness_is_help_in_any_shape() {
    let case = repository("tests/data/cases/witness-with-booster.json");
    Project::new().audit_path(&case, "").has(1, &["witness-uses-help"]);

    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'l.json'\n[pack.fields]\nwitness = '$.hint'\n");
    project.append("config.toml", "move_from = '$[0]'\nmove_to = '$[1]'\n");
    let mut level =
        json!({"capacity": 2, "bottles": [[1, 2], [2, 1], []], "hint": [[0, 2, 1], [1, 0], [1, 2]]});
    project.write_json("l.json", &level).audit("").has(0, &[]);
    level["hint"][0][2] = "hammer".into();
    project.write_json("l.json", &level).audit("").has(1, &["witness-uses-help"]);
}

#[test]
fn a_path_around_configured_packs_selects_them() {
    let project = Project::with_pack();
    project.append("config.toml", "[pack.rules]\npour = 'unit'\n").write("package.json", "{}");
    project.write_json("levels/d.json", &json!({"id": "d", "bottles": [[1, 1, 2, 2], [2, 2, 1, 1], []]}));
    project.run("seal .").exits(0).says("Pack main: 4 added");
    assert!(!project.path("levels.lock").exists());
    let report = project.audit(". --strict").has(0, &[]);
    assert_eq!((&report.level("d")["witness_moves"], report.findings().len()), (&json!(6), 0));
    let report = project.write_json("bonus/e.json", &level("e", 0)).audit(".").has(1, &["outside-packs"]);
    assert!(report.finding("outside-packs")["file"].as_str().unwrap().ends_with("e.json"));
    project.remove("bonus/e.json");

    project.remove("levels/c.json").audit(". --strict").has(1, &["id-removed", "moved"]);
    std::fs::remove_dir_all(project.path("levels")).unwrap();
    project.run(".").exits(2).says("can't find pack \"main\"");
}

#[test]
fn a_path_around_a_sealed_folder_is_held_to_its_lock() {
    let project = Project::sealed();
    project.remove("config.toml").audit(". --strict").has(0, &[]);
    project.write_json("more/n.json", &level("n", 3)).remove("levels/c.json");
    assert_eq!(project.audit(".").has(1, &["id-removed"]).level("n")["verdict"], "solvable");
}

#[test]
fn a_rule_beside_the_levels_applies_to_them() {
    let project = Project::copy_of("tests/data/cases");
    project.audit("rule-beside-levels.json").has(1, &["over-limit"]);
    project.write("config.toml", "[[pack]]\npath = 'rule-beside-levels.json'\nfields = { empty = [0] }\n");
    project.audit("").has(1, &["over-limit"]);
    project.edit("rule-beside-levels.json", |file| file["levels"][0]["move_limit"] = 3.into());
    project.audit("").has(0, &[]);

    // No limit can be 0, so this one is the studio's own.
    project.write_json("own.json", &json!({"move_limit": 0, "pour": "unit", "levels": [level("a", 0)]}));
    let report = project.audit("own.json").has(1, &["unknown-field"]);
    assert!(report.message("unknown-field").contains("\"move_limit\""));
}

#[test]
fn a_lost_lock_is_noticed() {
    let project = Project::sealed();
    project.remove("levels/levels.lock").audit("--strict").has(1, &["lock-missing"]);
    project.remove("config.toml").audit("levels --strict").has(0, &[]);
    Project::with_pack().append("config.toml", "lock = 'main.lock'\n").audit("").has(1, &["lock-missing"]);
}

#[test]
fn new_rules_for_a_released_level_must_be_accepted() {
    let project = Project::sealed();
    project.git("init -q").git("add -A").git("commit -qm release");
    // Each level has a capacity of its own, and the pour is the default.
    project.append("config.toml", "[pack.rules]\ncapacity = 9\npour = 'FIT'\nline_points = 5\n");
    project.audit("--strict").has(0, &[]);
    let report = project.append("config.toml", "move_limit = 50\n").audit("").has(1, &["rules-changed"]);
    assert!(report.message("rules-changed").contains("move_limit was the default and is now 50"));
    project.run("seal").exits(0).says("3 under new rules");
    assert_eq!(project.audit("--strict --since HEAD").has(0, &[]).level("a")["version"], 1);

    // A lock that forgets the rules hides nothing from --since.
    project.git("commit -qam rules").write("config.toml", project.read("config.toml").replace("50", "60"));
    project
        .write("levels/levels.lock", project.read("levels/levels.lock").replace("format = 3", "format = 1"));
    project.audit("").has(0, &[]);
    project.audit("--since HEAD").has(1, &["rules-changed"]);
}

#[test]
fn a_rule_beside_the_levels_is_sealed_too() {
    let project = Project::new();
    project
        .write_json("l.json", &json!({"move_limit": 9, "levels": [level("a", 0)]}))
        .run("seal l.json")
        .exits(0);
    project.edit("l.json", |file| file["move_limit"] = 3.into()).audit("l.json").has(1, &["rules-changed"]);
}

#[test]
fn a_new_mapping_must_be_accepted_and_versions_what_it_reads_differently() {
    let project = Project::new();
    let levels = json!([{"jars": [[1, 1, 1, 2], [2, 2, 2, 1], []]}, {"jars": [[1], [1, 1, 1]]}]);
    project.write_json("l.json", &levels).write("config.toml", "[[pack]]\npath = 'l.json'\n[pack.fields]\n");
    project.append("config.toml", "bottles = '$.jars[*]'\n").run("seal").exits(0);
    project
        .append("config.toml", "order = 'bottom-first'\nignore = ['music']\n")
        .audit("--strict")
        .has(0, &[]);

    project.write("config.toml", project.read("config.toml").replace("bottom-first", "top-first"));
    project.audit("").has(1, &["changed-without-version", "rules-changed"]);
    project.run("seal").exits(1).says("1 under new rules").says("l#1: the content differs");
    project.run("seal --bump").exits(0).says("l#1 is now version 2");
    project.audit("--strict").has(0, &[]);
}

#[test]
fn a_packs_config_is_found_from_any_folder() {
    let project = Project::with_pack();
    project.append("config.toml", "rules = { move_limit = 3 }\n");
    project.write_json("elsewhere/e.json", &level("e", 0));
    let run_in =
        |folder, arguments| Run::of(project.command(arguments).current_dir(project.path(folder)), "");
    for (folder, arguments) in [
        ("levels", ". --no-reports"),
        ("levels", "solve c.json"),
        ("levels", "seal ."),
        ("elsewhere", "../levels/c.json --no-reports"),
    ] {
        run_in(folder, arguments).exits(1).says("the limit of 3");
    }
    run_in("elsewhere", ".").exits(0);
    run_in("elsewhere", "e.json ../levels").exits(2).says("../config.toml is the config for the levels");

    // The working directory's own config knows nothing of them.
    project.write("elsewhere/config.toml", "[[pack]]\npath = 'e.json'\n");
    run_in("elsewhere", "../levels").exits(1).says("over-limit");

    project.append("config.toml", "engine = ['no-such-engine']\n");
    run_in("levels", ".").exits(2).says("It runs a program, so name it with --config");
}
