//! A scratch git repository, through a release and every way to break it.

use serde_json::json;

use crate::support::{Project, Run, level};

fn released() -> Project {
    let project = Project::sealed();
    project.git("init -q").git("add -A").git("commit -qm release").git("tag v1");
    project
}

/// Its files carry no hashes, so only the lock shows that it was sealed.
pub fn mapped_and_released() -> Project {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'levels'\n[pack.fields]\nbottles = '$.tubes[*]'\n");
    project.append("config.toml", "[pack.rules]\ncapacity = 2\n");
    project.write_json("levels/1.json", &json!({"tubes": level("", 0)["bottles"]})).run("seal").exits(0);
    project.git("init -q -b main").git("add -A").git("commit -qm release");
    project
}

#[test]
fn each_change_after_a_release_is_stopped_with_its_code() {
    let project = released();
    let audit = || project.audit("--since v1");
    let restore = || project.git("checkout -q v1 -- .").git("clean -qfd");
    audit().has(0, &[]);

    project.edit("levels/a.json", |a| a["move_limit"] = 9.into());
    let hash = audit().has(1, &["changed-without-version", "hash-mismatch"]).level("a")["hash"].clone();

    let old = crate::support::read_json(&project.path("levels/a.json"))["hash"].clone();
    for file in ["levels/a.json", "levels/levels.lock"] {
        project.write(file, project.read(file).replace(&old.to_string(), &hash.to_string()));
    }
    project.audit("").has(0, &[]);
    assert!(
        audit()
            .has(1, &["changed-without-version"])
            .message("changed-without-version")
            .starts_with("since v1")
    );

    restore().remove("levels/c.json");
    assert_eq!(audit().has(1, &["id-removed"]).findings().len(), 1);
    project.remove("levels/levels.lock").run("seal").exits(0);
    audit().has(1, &["id-removed"]);

    restore().edit("levels/c.json", |c| c["id"] = "c2".into());
    audit().has(1, &["renumbered"]);
    project.remove("levels/levels.lock").run("seal").exits(0);
    audit().has(1, &["renumbered"]);

    restore().write_json("levels/d.json", &level("d", 3));
    audit().has(1, &["unsealed", "witness-missing"]);
    project.run("seal").exits(0);
    audit().has(0, &[]);
}

#[test]
fn a_proper_bump_and_a_retirement_pass_and_the_retirement_must_stay() {
    let project = released();
    project
        .edit("levels/a.json", |a| a["move_limit"] = 9.into())
        .remove("levels/c.json")
        .run("seal --bump --retire c")
        .exits(0);
    project.audit("--since v1 --strict").has(0, &[]);
    project
        .git("commit -qam second")
        .remove("levels/levels.lock")
        .audit("--since HEAD")
        .has(1, &["lock-missing", "unsealed"]);
    project.run("seal").exits(0);
    project.audit("--since HEAD").has(1, &["id-removed"]);
    project.write_json("levels/c.json", &level("c", 3)).run("seal").exits(0);
    project.audit("--since HEAD").has(1, &["id-reused"]);
}

#[test]
fn a_new_pack_is_fine_and_a_moved_one_is_still_checked() {
    let project = released();
    project
        .write_json("new/1.json", &json!([level("n", 0)]))
        .append("config.toml", "[[pack]]\npath = \"new\"\n");
    project.audit("--since v1").has(0, &[]);
    project.git("mv levels moved").write("config.toml", "[[pack]]\nname = \"main\"\npath = \"moved\"\n");
    project.remove("moved/c.json").remove("moved/levels.lock").run("seal").exits(0);
    project.audit("--since v1").has(1, &["id-removed"]);
}

#[test]
fn a_revision_that_is_missing_says_how_to_get_it() {
    let project = released();
    project.run("--since v9").exits(2).says("git has no revision \"v9\"");
    project.git("commit -q --allow-empty -m later").git("clone -q --depth 1 --no-local . shallow");
    Run::of(project.command("--since v1").current_dir(project.path("shallow")), "")
        .exits(2)
        .says("git fetch --unshallow");
}

#[test]
fn seal_merges_a_lock_that_two_branches_changed() {
    for style in ["merge", "diff3"] {
        let project = released();
        project.git("checkout -qb theirs").write_json("levels/e.json", &level("e", 4));
        project.edit("levels/c.json", |c| c["move_limit"] = 9.into()).run("seal --bump").exits(0);
        project.git("add -A").git("commit -qm theirs").git("checkout -qb ours v1");
        project
            .write_json("levels/d.json", &level("d", 3))
            .remove("levels/b.json")
            .run("seal --retire b")
            .exits(0);
        project.git("add -A").git("commit -qm ours");
        project.try_git(&format!("-c merge.conflictStyle={style} merge theirs")).exits(1).says("levels.lock");

        assert!(project.audit("").has(1, &["unreadable"]).message("unreadable").contains("levelaudit seal"));
        project.run("seal").exits(0);
        assert_eq!(project.audit("--strict").has(0, &[]).level("c")["version"], 2);
        project.audit("--since ours").has(0, &[]);
        project.audit("--since theirs").has(0, &["moved"]);
    }
}

#[test]
fn a_swap_that_is_meant_is_released_as_new_versions() {
    for key in ["bottles", "tubes"] {
        let project = Project::new();
        let layout = |variant| json!({"capacity": 2, key: level("", variant)["bottles"]});
        project.write_json("p/1.json", &layout(0)).write_json("p/2.json", &layout(1)).run("seal p").exits(0);
        project.edit("p/1.json", |first| first["move_limit"] = 9.into()).run("seal p --bump").exits(0);
        project.git("init -q").git("add -A").git("commit -qm release");

        let (first, second) = (project.read("p/1.json"), project.read("p/2.json"));
        project.write("p/1.json", second).write("p/2.json", first);
        project.run("seal p --bump").exits(1).says("seal --bump --renumber");
        project.run("seal p --bump --renumber").exits(0).says("1 is now version 3 and 2 is now version 2");
        project.audit("p --strict --since HEAD").has(0, &[]);

        // It is no way to lose an ID.
        project.git("mv p/2.json p/3.json").run("seal p --bump --renumber").exits(1).says("seal --retire 2");
    }
}

/// Loses `c` in a way that today's lock doesn't show.
fn lose_a_level(project: &Project, lock: &str) {
    let kept: Vec<String> =
        project.read(lock).lines().filter(|it| !it.starts_with("\"c\"")).map(Into::into).collect();
    project.remove("levels/c.json").write(lock, kept.join("\n")).audit("").has(0, &[]);
}

#[test]
fn a_pack_dropped_from_the_config_is_missed_and_a_renamed_one_is_not() {
    let project = Project::with_pack();
    let main = project.read("config.toml");
    project
        .write_json("bonus.json", &json!([level("n", 0)]))
        .append("config.toml", "[[pack]]\npath = 'bonus.json'\n");
    project.run("seal").exits(0);
    project.write_json("next/1.json", &level("x", 0)).append("config.toml", "[[pack]]\npath = 'next'\n");
    project.git("init -q").git("add -A").git("commit -qm release");

    let report = project.write("config.toml", &main).audit("--since HEAD").has(1, &["pack-removed"]);
    assert!(report.findings().len() == 1 && report.message("pack-removed").contains("\"bonus\""));
    project
        .git("rm -q bonus.json levels.lock")
        .audit(". --since HEAD")
        .has(1, &["outside-packs", "pack-removed"]);

    project.git("mv levels moved").write("config.toml", "[[pack]]\npath = 'moved'\n");
    project.append("config.toml", "[[allow]]\ncode = 'pack-removed'\npack = 'bonus'\n");
    project.audit("--since HEAD --strict").has(0, &[]);
    project.audit("--strict").has(0, &[]);
    project.remove("moved/c.json").remove("moved/levels.lock").run("seal").exits(0);
    project.audit("--since HEAD").has(1, &["id-removed"]);
}

#[test]
fn the_revision_is_the_projects_and_not_its_submodules() {
    let project = Project::sealed();
    project.git("-C levels init -q").git("-C levels add -A").git("-C levels commit -qm release");
    project
        .git("init -q")
        .git("submodule --quiet add ./levels levels")
        .git("add -A")
        .git("commit -qm release");
    project.git("tag v1").audit("--since v1").has(0, &[]);

    lose_a_level(&project, "levels/levels.lock");
    project.git("-C levels commit -qam lost").git("-C levels tag v1");
    project.audit("--since HEAD").has(1, &["id-removed"]);
    project.audit("--since v1").has(1, &["id-removed"]);
    project.git("commit -qam lost").run("diff v1 HEAD").exits(0).says("Levels removed (1)");
    Run::of(project.command(". --since v1").current_dir(project.path("levels")), "").exits(0);
}

#[cfg(unix)]
#[test]
fn a_lock_that_is_a_link_is_read_as_it_was() {
    let project = Project::sealed();
    project.write("locks/main.lock", project.read("levels/levels.lock")).remove("levels/levels.lock");
    std::os::unix::fs::symlink("../locks/main.lock", project.path("levels/levels.lock")).unwrap();
    project.git("init -q").git("add -A").git("commit -qm release").audit("--since HEAD").has(0, &[]);
    lose_a_level(&project, "locks/main.lock");
    project.audit("--since HEAD").has(1, &["id-removed"]);
}

#[test]
fn a_lock_in_lfs_is_read_from_the_store_or_named_as_missing() {
    let project = Project::sealed();
    let (lock, id) = (project.read("levels/levels.lock"), "ab".repeat(32));
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize {}\n", lock.len());
    project.write("levels/levels.lock", pointer).git("init -q").git("add -A").git("commit -qm release");
    assert!(project.audit("").has(1, &["unreadable"]).message("unreadable").contains("git lfs pull"));

    project.write("levels/levels.lock", &lock).run("--since HEAD").exits(2).says("git lfs fetch");
    project.write(&format!(".git/lfs/objects/ab/ab/{id}"), lock);
    lose_a_level(&project, "levels/levels.lock");
    project.audit("--since HEAD").has(1, &["id-removed"]);
}

#[test]
fn a_lock_that_was_lost_before_the_revision_is_missed_until_the_pack_is_sealed_again() {
    let project = mapped_and_released();
    project.git("rm -q levels/levels.lock").git("commit -qm lost").git("commit -q --allow-empty -m later");
    project.audit("").has(0, &[]);
    let report = project.audit("--since HEAD").has(1, &["unsealed"]);
    assert!(report.message("unsealed").contains("deleted its lock"));

    project.git("clone -q --depth 2 --no-local . shallow");
    let mut in_shallow_clone = project.command("--since HEAD");
    Run::of(in_shallow_clone.current_dir(project.path("shallow")), "").exits(2).says("git fetch --unshallow");

    project
        .git("mv levels moved")
        .write("config.toml", project.read("config.toml").replace("levels", "moved"));
    project.git("commit -qam moved").audit("--since HEAD").has(1, &["unsealed"]);
    project.run("seal").exits(0);
    project.audit("--since HEAD").has(0, &[]);
}

#[test]
fn the_lost_lock_of_another_pack_is_not_held_against_a_new_one() {
    let project = released();
    project.git("rm -qr levels").write_json("new/1.json", &level("n", 3));
    project.write("config.toml", "[[pack]]\npath = 'new'\n").git("add -A").git("commit -qm anew");
    project.audit("--since HEAD").has(0, &[]);
}
