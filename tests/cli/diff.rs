//! `diff`.

use serde_json::{Value, json};

use crate::support::{Project, level, read_json, repository};

#[test]
fn each_kind_of_change_has_its_section() {
    let project = Project::with_pack();
    project.run("--out old").exits(0);
    project.run("diff old old").exits(0).says("No changes in 3 levels.");
    let hard = read_json(&repository("tests/data/faults/others-loop/1.json"))["bottles"].clone();
    project.remove("levels/a.json").write_json("levels/d.json", &level("d|x", 3));
    project
        .write_json("levels/b.json", &json!({"id": "b", "bottles": hard}))
        .edit("levels/c.json", |c| c["move_limit"] = 1.into());
    project.run("--out new").exits(1);

    let text = project.run("diff old new").exits(0).stdout;
    let section = |title: &str| {
        text.split("### ")
            .find(|section| section.starts_with(title))
            .unwrap_or_else(|| panic!("{title}: {text}"))
    };
    for (title, row) in [
        ("New findings (1)", "over-limit"),
        ("Verdicts that changed (1)", "solvable → unsolvable"),
        ("Levels added (1)", "| d\\|x |"),
        ("Levels removed (1)", "| a |"),
        ("Levels changed (2)", "3 → 31"),
        ("Levels moved (2)", "1.2 → 1.1"),
        ("Difficulty that shifted", "| b |"),
        ("Chapters (1)", "3.3 → 17.0"),
    ] {
        assert!(section(title).contains(row), "{title}: {text}");
    }
    project.run("diff new old").says("Findings gone (1)");
    project.run("diff old nowhere").exits(2);
}

#[test]
fn it_names_other_solver_versions_and_fits_a_comment() {
    let project = Project::with_pack();
    project.run("--out old").exits(0);
    project.edit("old/audit.json", |audit| {
        audit["levels"].as_array_mut().unwrap().iter_mut().for_each(|it| it["solver"] = "sort-0".into())
    });
    let many: Value =
        (0..2000).map(|id| json!({"id": format!("{id}{}", "<".repeat(900)), "bottles": [[1], []]})).collect();
    project.write_json("levels/z.json", &many).run("--out new").exits(1);
    assert!(
        project.run("diff old new").says("different solver versions (sort-0 → ").says(" more.").stdout.len()
            < 65_536
    );
}

#[test]
fn a_git_revision_is_audited_with_its_own_config() {
    let project = Project::sealed();
    project
        .write_json("one.json", &json!([level("n", 0)]))
        .append("config.toml", "[[pack]]\npath = 'one.json'\n");
    project.run("seal").exits(0);
    project.git("init -q").git("add -A").git("commit -qm first").git("branch levels").run("").exits(0);
    project.run("diff levels reports").exits(0).says("No changes in 4 levels.");

    project
        .append("config.toml", "engine = ['./missing']\nrules = { move_limit = 1 }\n")
        .remove("levels/c.json");
    project.git("commit -qam second").git("checkout -q levels");
    let changes =
        project.run("diff HEAD @{-1}").exits(0).says("Levels removed (1)").says("solvable → unsolvable");
    assert!(
        changes.stdout.contains("id-removed") && !changes.stdout.contains("engine"),
        "{}",
        changes.stdout
    );
    project.run("diff HEAD v9").exits(2).says("git has no revision \"v9\"");
}

#[test]
fn difficulties_of_another_player_model_are_not_shifts() {
    let project = Project::with_pack();
    project.run("--out new").exits(0);
    project.write("old/audit.json", project.read("new/audit.json")).edit("old/audit.json", |audit| {
        for level in audit["levels"].as_array_mut().unwrap() {
            level.as_object_mut().unwrap().remove("model");
            level["difficulty"] = 99.into();
        }
    });
    project.run("diff old new").exits(0).says("different player models (player-1 → ").says("No changes");
}

#[test]
fn a_finding_that_only_moves_in_or_out_of_the_list_is_neither_new_nor_gone() {
    let project = Project::new();
    project.write_json("l.json", &read_json(&repository("tests/data/pacing/spike.json")));
    let audit = |pacing: &str, out: &str| {
        project.write("config.toml", format!("[[pack]]\npath = 'l.json'\n[pack.pacing]\n{pacing}"));
        let report = project.audit(&format!("--out {out}"));
        report.findings().iter().filter(|finding| finding["code"] == "flat").count()
    };
    assert_eq!(audit("flat_length = 2\nmost_findings = 1", "few"), 1);
    assert!(audit("flat_length = 2\nmost_findings = 50", "all") > 1);
    project.run("diff few all").says("No changes");
    project.run("diff all few").says("No changes");
    // This also drops the spike, and the finding about the breather before it.
    assert_eq!(audit("flat_length = 2\nmost_findings = 0", "zero"), 0);
    project.run("diff zero all").says("No changes");

    assert_eq!(audit("flat_length = 99\nmost_findings = 1", "none"), 0);
    project.run("diff none few").says("New findings");
    project.run("diff few none").says("Findings gone");
}
