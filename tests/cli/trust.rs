//! An audit passes only on what it has read and understood, and no command harms a file that isn't its own.
//!
//! The cases about telemetry and about counting in `extend` are with those commands' tests.

use serde_json::{Value, json};

use crate::init::flags;
use crate::support::{Project, Run, level};

fn case(name: &str) -> Project {
    Project::copy_of(&format!("tests/data/trust/{name}"))
}

fn sealed_and_then_changed(name: &str) -> Project {
    let project = case(name);
    project.run("seal").exits(0);
    for (path, bytes) in project.snapshot("later") {
        project.write(path.to_str().unwrap(), bytes);
    }
    project
}

#[test]
fn the_order_is_not_guessed() {
    let project = case("order-guessed");
    project.run("init levels --answer pour=fit").exits(0).says("--answer order=top-first");
    project.audit("").has(1, &["unconfirmed"]);
    project.run("init levels --answer order=top-first").exits(0).says("Now run");
    assert_ne!(project.audit("").has(1, &["needs-helpers"]).level("1")["verdict"], "solvable");
}

#[test]
fn the_pour_is_not_guessed() {
    let total = |pour| {
        let project = case("pour-guessed");
        project.run("init levels --answer order=bottom-first").exits(0).says("--answer pour=unit");
        project.audit("").has(1, &["unconfirmed"]);
        project.run(&format!("init levels --answer pour={pour}")).exits(0);
        let report = project.audit("").has(0, &[]);
        report.levels().iter().map(|level| level["moves"].as_u64().unwrap()).sum::<u64>()
    };
    assert!(total("unit") > total("fit"));
}

#[test]
fn a_field_that_may_be_a_rule_is_waived_only_by_name() {
    let project = case("rule-ignored");
    project.run("init levels --yes").exits(0).says("--answer ignore=fuse");
    project.audit("").has(1, &["unmapped-field"]);
    project.run("init levels --answer ignore=fuse").exits(0);
    project.audit("").has(0, &[]);
}

#[test]
fn what_was_not_read_fails_the_audit() {
    for (name, path, codes, message) in [
        ("rule-misspelt", "levels", &["unknown-field"][..], "Did you mean \"move_limit\"?"),
        ("path-unmatched", "", &["unmatched-path", "unmapped-field"], "matches nothing"),
        ("rule-beside-levels", "", &["unmapped-field"], "under [pack.fields]"),
        ("second-literal", "", &["unread-file"], "exclude = [\"all.js#HARD\"]"),
        ("sibling-skipped", "levels", &["unread-file"], "exclude = [\"2.json.txt\"]"),
        ("asset-skipped", "", &["unread-file"], "exclude = [\"Level_2.asset\"]"),
        ("sheet-padding", "", &["unconfirmed"], "add_empty"),
        ("mostly-lost", "levels", &["luck-bound"], "25 of 32 deals"),
    ] {
        let report = case(name).audit(&format!("{path} --playouts 0"));
        assert_eq!(report.status, 1, "{name}");
        assert!(codes.iter().all(|code| report.finding(code)["severity"] == "error"), "{name}");
        assert!(report.message(codes[0]).contains(message), "{name}: {}", report.message(codes[0]));
    }
}

#[test]
fn the_line_that_a_message_gives_waives_it() {
    for (name, line) in [("second-literal", "all.js#HARD"), ("asset-skipped", "Level_2.asset")] {
        let project = case(name);
        let with_line = format!("[[pack]]\nexclude = [\"{line}\"]");
        project.write("config.toml", project.read("config.toml").replace("[[pack]]", &with_line));
        project.audit("").has(0, &[]);
    }
}

#[test]
fn any_file_that_may_hold_levels_counts_and_no_other() {
    for (name, content, status) in [
        ("levels/d.yml", "bottles:\n- [1, 2]\n- [2, 1]\n", 1),
        ("levels/old/d.json.bak", "{\"bottles\": [[1, 2], [2, 1]]}", 1),
        ("levels/more.csv", "1,2,1,2\n2,1,2,1\n", 1),
        ("levels/d.xml", "<level><tube>1,2,1,2</tube><tube>2,1,2,1</tube></level>", 1),
        ("levels/more.xlsx", "PK\u{3}\u{4}\0\0", 1),
        ("levels/c.txt", "eyJqYXJzIjogW1sxLCAxLCAyLCAyXV19", 1),
        (
            "levels/d.prefab",
            "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  Tubes:\n  - Balls: 0100000002000000\n",
            1,
        ),
        ("levels/Thumbs.db", "\0\0", 0),
        ("levels/README.txt", "These are the levels, in order. Ask before you edit them.", 0),
        ("levels/a.json.meta", "guid: 0000000011111111\n", 0),
    ] {
        assert_eq!(Project::with_pack().write(name, content).audit("").status, status, "{name}");
    }
}

#[test]
fn the_user_says_how_much_of_a_sheet_is_padding() {
    let project = case("sheet-padding");
    project.run("init levels --answer add_empty=1").exits(0);
    assert_eq!(project.audit("").has(1, &["needs-helpers"]).level("1")["verdict"], "needs-helpers");
}

#[test]
fn a_lost_lock_fails() {
    let project = case("lock-lost");
    project.run("seal").exits(0);
    project.remove("levels/levels.lock").remove("levels/3.json").audit("").has(1, &["lock-missing"]);

    // These files carry no hashes.
    let project = case("edit-behind-mapping");
    project.run("seal").exits(0);
    project.git("init -q").git("add -A").git("commit -qm release");
    project.remove("levels/levels.lock").audit("").has(1, &["lock-missing"]);
}

#[test]
fn a_subfolder_has_the_verdict_of_the_folder_above() {
    let project = case("subfolder");
    Run::of(project.command("audit .").current_dir(project.path("levels")), "").exits(1).says("over-limit");
}

#[test]
fn a_new_mapping_hides_no_edit() {
    let project = sealed_and_then_changed("edit-behind-mapping");
    project.run("seal").exits(1).says("changed-without-version");
    project.run("seal --bump").exits(0).says("is now version 2");
    let versions: Value = project.audit("").levels().iter().map(|level| level["version"].clone()).collect();
    assert_eq!(versions, json!([2, 1, 1]));
}

#[test]
fn a_new_mapping_leaves_the_same_puzzles_their_versions() {
    let project = case("mapping-grows");
    project.run("seal").exits(0);
    project.git("init -q").git("add -A").git("commit -qm release");
    for (path, bytes) in project.snapshot("later") {
        project.write(path.to_str().unwrap(), bytes);
    }
    project.run("seal").exits(0);
    let report = project.audit("--since HEAD").has(0, &[]);
    assert!(report.levels().len() == 4 && report.levels().iter().all(|level| level["version"] == 1));
}

#[test]
fn reports_replace_only_reports() {
    let project = case("report-over-levels");
    let levels = project.read("levels.csv");
    project.run("audit --out .").exits(2).says("won't replace levels.csv (levelaudit didn't write it)");
    assert_eq!(project.read("levels.csv"), levels);

    let project = Project::with_pack();
    project.write("reports/pacing.md", "# My notes\n").write("reports/pacing-sketch.svg", "<svg/>");
    project.run("").exits(2).says("won't replace pacing.md");
    assert_eq!(
        project.read("reports/pacing.md") + &project.read("reports/pacing-sketch.svg"),
        "# My notes\n<svg/>"
    );
    project.remove("reports/pacing.md").run("").exits(0);
    project.run("--excel").exits(0);
    project.run("").exits(0);
}

#[test]
fn a_text_pack_does_not_read_its_own_reports() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = '.'\nformat = 'text'\ntext = { bottle = ';' }\n");
    project.write("1.txt", "1,2,1,2;2,1,2,1;;");
    let first = project.audit("--out .");
    let second = project.audit("");
    assert_eq!((first.levels().len(), first.findings()), (1, second.findings()));
}

#[test]
fn an_unsupported_level_ships_only_on_purpose_and_is_never_solvable() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'levels'\nfields = { unsupported = '$.portals[*]' }\n");
    project.write_json("levels/a.json", &level("a", 0)).write_json("levels/b.json", &level("b", 1));
    project.edit("levels/b.json", |b| b["portals"] = json!([1])).audit("").has(1, &["unsupported"]);

    project.append("config.toml", "[[allow]]\ncode = 'unsupported'\nid = 'b'\nreason = 'played by QA'\n");
    project.run("seal").exits(0).says("2 added");
    let report = project.audit("--strict").has(0, &[]);
    assert_eq!(
        (&report.level("b")["verdict"], &report.finding("unverified")["id"]),
        (&json!("unknown"), &json!("b"))
    );
    project.run("").exits(0).says("lets 1 level ship unverified");
    project
        .edit("levels/b.json", |b| b["portals"] = json!([2]))
        .audit("")
        .has(1, &["changed-without-version"]);
}

#[test]
fn line_ends_in_a_template_literal_leave_the_hash_alone() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'l.js'\n");
    let script = "export default [{bottles: [[`a\nb`, 2], [2, `a\nb`], []], capacity: 2}];\n";
    project.write("l.js", script).run("seal").exits(0);
    project.write("l.js", script.replace('\n', "\r\n")).audit("--strict").has(0, &[]);
}

#[test]
fn a_column_of_remarks_is_named_as_the_cause() {
    let project = Project::new();
    project.write("levels/1.csv", "1,2,1,2,too easy?\n2,1,2,1,\n,,,,spare\n");
    project
        .write("config.toml", "[[pack]]\npath = 'levels'\nformat = 'text'\n[pack.fields]\nadd_empty = 1\n");
    project.run("").exits(1).says("column of remarks, leave that out with layers = \"$[:4]\"");
    let report = project.append("config.toml", "layers = '$[:4]'\n").audit("").has(0, &[]);
    assert_eq!(report.level("1")["moves"], 7);
}

#[test]
fn a_config_pasted_from_a_page_is_read_or_the_cause_is_named() {
    let project = Project::with_pack();
    project
        .write("config.toml", "[[pack]]\n\u{a0}\u{a0}path\u{a0}=\u{a0}\"levels\"\u{a0}\n")
        .audit("")
        .has(0, &[]);
    project
        .write("config.toml", "[[pack]]\npath = “levels”\n")
        .run("")
        .exits(2)
        .says("curly quotation marks");
}

#[test]
fn a_line_with_too_many_cells_is_refused_unread() {
    let project = Project::new();
    project.write("l.txt", format!("1{}1\n", ",".repeat(240_000)).repeat(3));
    project.audit("l.txt").has(1, &["too-large"]);
}

#[test]
fn other_genres_are_refused() {
    case("other-genre").run("init levels").exits(2).says("no sort or block levels");

    let room = |turn: usize| {
        let rows = ["########", "#  .$  #", "# $@ . #", "#  #$  #", "#.  #  #", "########"];
        (0..rows.len()).map(|row| format!("{}\n", rows[(row + turn) % rows.len()])).collect::<String>()
    };
    let project = Project::new();
    project.write("levels/all.txt", [0, 1, 2].map(room).join("\n"));
    project.run("init levels").exits(2).says("found no levels that it knows");
    assert!(!project.path("config.toml").exists());
}

#[test]
fn a_hint_is_no_id() {
    let project = Project::new();
    let levels = json!([
        {"hint": "Start on the left", "jars": [[1, 2, 1, 2], [2, 1, 2, 1], []]},
        {"hint": "Keep one free", "jars": [[1, 1, 2, 2], [2, 2, 1, 1], []]},
    ]);
    project.write_json("l.json", &levels).run(&format!("init l.json --yes{}", flags("ignore=hint"))).exits(0);
    assert_eq!(project.audit("").has(0, &[]).levels()[1]["id"], "l#2");
}

#[test]
fn levels_that_a_script_computes_or_keeps_as_text_are_noticed() {
    let first = "export const A = [{bottles: [[1, 2, 1, 2], [2, 1, 2, 1], []]}];\n";
    for (further, status) in [
        (r#"export const B = JSON.parse('[{"bottles": [[1, 1, 2, 2], [2, 2, 1, 1]]}]');"#, 1),
        (r#"export const B = [level("1122", "4133", "4123", "3244", "")];"#, 1),
        (r#"export const TITLE = "Pour and sort"; console.log("Ready");"#, 0),
    ] {
        let project = Project::new();
        assert_eq!(
            project.write("l.js", format!("{first}{further}")).audit("l.js").status,
            status,
            "{further}"
        );
    }
}

#[test]
fn an_asset_that_is_named_like_the_levels_is_never_passed_over() {
    let project = case("asset-skipped");
    let level = project.read("levels/Level_1.asset");
    let other = format!("{}  seed: 5\n", level.split_once("  Tubes:").unwrap().0);
    project.write("levels/Level_2.asset", other).audit("").has(1, &["unread-file"]);
}
