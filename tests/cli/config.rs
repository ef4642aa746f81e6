//! Settings, default IDs and places, and the pacing rules that go by tags.

use serde_json::json;

use crate::support::{Project, level};

#[test]
fn what_stops_an_audit_exits_2_and_says_why() {
    Project::new().run("").exits(2).says("no config.toml");
    Project::new().run("missing").exits(2).says("can't read missing");
    Project::with_pack().run("--helpers 3").exits(2);
    Project::with_pack().write("file", "").run("--out file/reports").exits(2).says("can't write");
    for (added, message) in [
        ("chapter_sise = 3", "config.toml:4: unknown key \"chapter_sise\". Did you mean \"chapter_size\"?"),
        ("[pack.rules]\npoor = \"fit\"", "Did you mean \"pour\"?"),
        ("[pack.rules]\npour = \"all\"", "\"fit\", \"whole\" or \"unit\""),
        ("[checks]\nunsolveable = \"off\"", "Did you mean \"unsolvable\"?"),
        ("[checks]\nflat = \"warn\"", "Did you mean \"warning\"?"),
        ("[[pack]]\npath = \"gone\"", "can't find pack \"gone\""),
    ] {
        Project::with_pack().append("config.toml", added).run("").exits(2).says(message);
    }
}

#[test]
fn checks_and_allows_decide_what_a_finding_counts_for() {
    let project = Project::with_pack();
    project.write_json("levels/d.json", &level("d", 0)).audit("--strict").has(1, &["duplicate-level"]);
    project
        .append("config.toml", "[checks]\nduplicate-level = \"error\"\n")
        .audit("")
        .has(1, &["duplicate-level"]);
    project
        .append("config.toml", "[[allow]]\ncode = \"duplicate-level\"\nid = \"d\"\nreason = \"a reprise\"\n");
    project.audit("--strict").has(0, &[]);
    let report = project.remove("levels/d.json").audit("").has(0, &["unused-allow"]);
    assert_eq!(report.finding("unused-allow")["line"], 6);
    project.audit("levels/a.json").has(0, &[]);
}

#[test]
fn pack_rules_are_defaults_that_a_path_inside_the_pack_takes_too() {
    let project = Project::with_pack();
    project
        .write("levels/d.json", "[[1, 1, 2], [2, 2, 1], []]")
        .append("config.toml", "exclude = [\"drafts/**\"]\n");
    project
        .write("levels/drafts/x.json", "{")
        .append("config.toml", "[pack.rules]\ncapacity = 3\npour = \"unit\"\n");
    assert_eq!(project.audit("").has(0, &[]).level("d")["moves"], 3);
    assert_eq!(project.audit("levels/d.json").level("d")["pack"], "main");
}

#[test]
fn a_rule_is_judged_by_the_pack_s_own_game() {
    let project = Project::with_pack();
    project.append("config.toml", "game = \"block\"\nrules.capacity = 20\n");
    project.run("").exits(2).says("\"capacity\" in [pack.rules] is no rule of block");
}

#[test]
fn default_places_follow_folders_natural_order_and_chapter_size() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"p\"\nchapter_size = 2\n");
    for name in ["w10/only", "w2/level_10", "w2/level_2"] {
        project.write(&format!("p/{name}.json"), "[[1], [1, 1, 1]]");
    }
    let report = project.write("p/w2/level_3.json", r#"{"levels": [[[1], [1, 1, 1]]]}"#).audit("");
    let places: Vec<_> =
        report.levels().iter().map(|it| json!([it["id"], it["chapter"], it["index"]])).collect();
    let expected =
        json!([["w2/level_2", 1, 1], ["w2/level_3#1", 1, 2], ["w2/level_10", 2, 1], ["w10/only", 3, 1]]);
    assert_eq!(json!(places), expected);
    assert!(report.message("chapter-size").contains("chapter 2 has 1 level, not 2"));
}

#[test]
fn every_shape_hashes_as_its_native_form() {
    let project = Project::new();
    let bottle = |colors, hidden| json!({"position": {"x": 0, "y": 0}, "colors": colors, "hideCnt": hidden, "ad": false});
    let bottles = json!([[1], [1, 1, 1]]);
    let editor = json!({"level": [bottle(json!([1]), 0), bottle(json!([1, 1, 1]), 0)]});
    project.write_json(
        "l.json",
        &json!([{"bottles": bottles}, {"tubes": bottles}, {"stacks": bottles}, bottles, editor]),
    );
    let report = project.audit("l.json").has(0, &["duplicate-level"]);
    assert!(report.levels().iter().all(|level| level["hash"] == report.levels()[0]["hash"]));
}

#[test]
fn findings_point_at_the_line_and_each_level_with_an_unknown_field_fails() {
    let text = "[{\"id\": 1, \"move_limt\": 1, \"bottles\": [[1], [1, 1, 1]],\n\"witness\": [\n\"A -> A\"]},\n\
                {\"id\": 2, \"move_limt\": 1, \"bottles\": [\n[],\n[1, 1, 1, 1, 1]]}]";
    let report = Project::new().write("l.json", text).audit("l.json");
    assert_eq!(
        (&report.finding("witness-illegal")["line"], &report.finding("overfilled")["line"]),
        (&json!(3), &json!(6))
    );
    assert_eq!(report.findings().iter().filter(|finding| finding["code"] == "unknown-field").count(), 2);
    assert!(report.message("unknown-field").contains("Did you mean \"move_limit\"?"));
}

#[test]
fn a_chapter_must_end_on_a_challenge() {
    let project = Project::with_pack();
    project.edit("levels/c.json", |c| c["difficulty"] = "hard".into()).audit("").has(0, &["weak-finale"]);
    project.edit("levels/c.json", |c| c["difficulty"] = "CHALLENGE".into()).audit("").has(0, &[]);
}

#[test]
fn a_folder_without_levels_never_passes() {
    Project::new().write("p/notes.txt", "").audit("p").has(1, &["empty-pack"]);
}

#[test]
fn solve_and_replay_follow_checks_and_allows() {
    let project = Project::with_pack();
    project.edit("levels/a.json", |a| a["move_limit"] = 2.into()).run("solve levels/a.json").exits(1);
    project.edit("levels/b.json", |b| b["witness"] = json!(["A -> C"])).run("replay levels/b.json").exits(1);
    project.edit("levels/c.json", |c| c["music"] = 1.into()).run("solve levels/c.json").exits(1);

    project.append("config.toml", "[checks]\nover-limit = 'warning'\nunknown-field = 'warning'\n");
    project.append("config.toml", "[[allow]]\ncode = 'witness-incomplete'\nid = 'b'\n");
    project.run("solve levels/a.json").exits(0).says("a: unsolvable");
    project.run("replay levels/b.json").exits(0).says("note[witness-incomplete]");
    project.run("solve levels/c.json").exits(0).says("warning[unknown-field]");
}
