//! Levels that are committed but not released.

use serde_json::json;

use crate::support::{Project, level};

#[test]
fn a_draft_is_audited_but_changes_and_goes_freely_until_it_is_released() {
    let project = Project::sealed();
    let mut draft = level("new", 3);
    draft["draft"] = true.into();
    project.write_json("levels/a2.json", &draft);
    assert_eq!(project.audit("--strict").has(0, &[]).level("new")["draft"], true);
    let before = project.snapshot("levels");
    project.run("seal").exits(0).says("3 unchanged").says("Left out 1 draft");
    assert_eq!(project.snapshot("levels"), before);

    project.edit("levels/a2.json", |it| it["move_limit"] = 1.into()).audit("").has(1, &["over-limit"]);
    project.run("seal").exits(0);
    project.remove("levels/a2.json").audit("--strict").has(0, &[]);

    project.write_json("levels/d.json", &level("new", 4)).run("seal").exits(0).says("1 added");
    assert_eq!(project.audit("--strict").has(0, &[]).level("new")["version"], 1);
}

#[test]
fn a_glob_or_a_path_marks_drafts_too() {
    let project = Project::sealed();
    project.append("config.toml", "drafts = ['0-next']\n").write_json("levels/0-next/n.json", &level("n", 3));
    project.audit("--strict").has(0, &[]);
    project.write("save.json", "[\"n\"]").run("progress save.json").says("Unknown IDs");

    let mapped = Project::new();
    mapped.write(
        "config.toml",
        "[[pack]]\npath = 'l.json'\nfields = { bottles = '$.jars[*]', draft = '$.wip', ignore = ['draft'] }\n",
    );
    let jars = json!([[1], [1, 1, 1]]);
    mapped.write_json("l.json", &json!([{"jars": jars, "draft": true}, {"jars": jars, "wip": 1}]));
    mapped.run("seal").exits(0).says("1 added").says("Left out 1 draft");
    assert!(mapped.read("levels.lock").contains("l#1"));
}

#[test]
fn a_released_level_cannot_hide_as_a_draft() {
    let project = Project::sealed();
    project.git("init -q").git("add -A").git("commit -qm release");
    project.edit("levels/c.json", |c| c["draft"] = true.into()).audit("").has(1, &["draft-released"]);
    project.run("seal --bump").exits(1);
    project.remove("levels/levels.lock").run("seal").exits(0);
    project.audit("--since HEAD").has(1, &["draft-released"]);

    project.git("checkout -q .").append("config.toml", "drafts = ['c.*']\n");
    project.audit("").has(1, &["draft-released"]);
}

#[test]
fn a_studios_own_draft_field_is_not_ours() {
    let project = Project::with_pack();
    project.edit("levels/a.json", |a| a["draft"] = 3.into()).audit("").has(1, &["unknown-field"]);
    project.append("config.toml", "fields = { ignore = ['draft'] }\n").run("seal").exits(0).says("3 added");

    // As a release from before drafts would have sealed it.
    let old = project.audit("").level("a")["hash"].to_string();
    let new =
        project.edit("levels/a.json", |a| a["draft"] = true.into()).audit("").level("a")["hash"].to_string();
    for file in ["levels/a.json", "levels/levels.lock"] {
        project.write(file, project.read(file).replace(&old, &new));
    }
    assert_eq!(project.audit("--strict").has(0, &[]).level("a")["draft"], false);
}
