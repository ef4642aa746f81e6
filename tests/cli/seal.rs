//! Identity through a release: `seal`, then each way to break what it recorded.

use serde_json::json;

use crate::support::{Project, level, read_json};

fn change_layout(project: &Project) {
    project.edit("levels/a.json", |a| a["bottles"] = json!([[], ["red", "blue"], ["blue", "red"], [], []]));
}

#[test]
fn sealing_records_hash_and_witness_and_a_second_seal_changes_nothing() {
    let project = Project::with_pack();
    assert_eq!(project.audit("").has(0, &[]).finding("no-lock")["severity"], "note");
    project.run("seal").exits(0).says("3 added");
    let sealed = project.snapshot("levels");
    let report = project.audit("--strict");
    assert!(report.findings().is_empty() && report.levels().iter().all(|level| level["witness"] == "ok"));
    assert_eq!(read_json(&project.path("levels/a.json"))["hash"], report.level("a")["hash"]);
    project.run("seal --bump").exits(0).says("3 unchanged");
    assert_eq!(project.snapshot("levels"), sealed);
}

#[test]
fn an_edit_needs_a_bump_which_also_replaces_the_witness() {
    let project = Project::sealed();
    change_layout(&project);
    project.audit("").has(1, &["changed-without-version", "hash-mismatch", "witness-illegal"]);
    let edited = project.snapshot("levels");
    project.run("seal").exits(1).says("changed-without-version");
    assert_eq!(project.snapshot("levels"), edited);
    project.run("seal --bump").exits(0).says("a is now version 2");
    assert_eq!(project.audit("").has(0, &[]).level("a")["version"], 2);

    project.edit("levels/a.json", |a| a["version"] = 1.into()).audit("").has(1, &["version-decreased"]);
    project.run("seal --bump").exits(1);
}

#[test]
fn a_version_raised_by_hand_is_sealed_as_it_is() {
    let project = Project::sealed();
    project.edit("levels/a.json", |a| (a["version"], a["move_limit"]) = (5.into(), 9.into()));
    project.audit("").has(1, &["hash-mismatch", "unsealed"]);
    project.run("seal").exits(0);
    assert_eq!(project.audit("").has(0, &[]).level("a")["version"], 5);
}

#[test]
fn labels_and_formatting_are_free_to_change() {
    let project = Project::sealed();
    project.edit("levels/a.json", |a| (a["meta"], a["difficulty"]) = (json!({"by": "x"}), "Easy".into()));
    project.write("levels/b.json", read_json(&project.path("levels/b.json")).to_string());
    project.audit("--strict").has(0, &[]);
}

#[test]
fn a_removed_id_must_be_retired_and_then_never_returns() {
    let project = Project::sealed();
    let report = project.remove("levels/c.json").audit("").has(1, &["id-removed"]);
    let line = report.finding("id-removed")["line"].as_u64().unwrap() as usize;
    assert!(project.read("levels/levels.lock").lines().nth(line - 1).unwrap().starts_with("\"c\""));
    project.run("seal").exits(1);
    project.run("seal --retire nobody").exits(2);
    project.run("seal --retire c").exits(0);
    project.audit("").has(0, &[]);
    project.write_json("levels/c.json", &level("c", 3));
    assert_eq!(project.audit("").finding("id-reused")["id"], "c");
    project.run("seal --bump").exits(1);
}

#[test]
fn renumbered_and_swapped_ids_are_stopped_even_with_bump() {
    let project = Project::sealed();
    project.edit("levels/c.json", |c| c["id"] = "z".into()).audit("").has(1, &["renumbered"]);
    project.edit("levels/c.json", |c| c["id"] = "a".into()).edit("levels/a.json", |a| a["id"] = "c".into());
    project.audit("").has(1, &["renumbered"]);
    project.run("seal --bump").exits(1);
}

#[test]
fn a_new_level_passes_once_sealed_and_a_bad_one_is_refused_alone() {
    let project = Project::sealed();
    project.write_json("levels/b2.json", &level("new", 3));
    project.audit("").has(1, &["moved", "unsealed", "witness-missing"]);
    project.write_json("levels/d.json", &json!({"id": "bad", "bottles": [[1, 2], []]}));
    project.run("seal").exits(1).says("1 added").says("color-count");
    assert!(!project.read("levels/levels.lock").contains("bad"));
    project.remove("levels/d.json").audit("--strict").has(0, &[]);
}

#[test]
fn a_broken_file_does_not_make_its_level_look_removed() {
    let report = Project::sealed().write("levels/a.json", "{").audit("").has(1, &["unreadable"]);
    assert_eq!(report.level("b")["index"], 2);
}

#[test]
fn part_of_a_sealed_pack_is_audited_in_its_place() {
    let project = Project::sealed();
    assert_eq!(project.audit("levels/c.json").has(0, &[]).levels()[0]["index"], 3);
    assert_eq!(
        project.remove("config.toml").audit("levels/a.json levels/c.json").has(0, &[]).levels().len(),
        2
    );
}

#[test]
fn other_shapes_are_never_edited_and_the_lock_holds_their_versions() {
    let project = Project::new();
    project
        .write("p/1.json", r#"{"version": 3, "tubes": [[1, 2, 1, 2], [2, 1, 2, 1], []]}"#)
        .run("seal p")
        .exits(0);
    let edited = r#"{"version": 3, "tubes": [[1, 2, 1, 2], [2, 1, 2, 1], [], []]}"#;
    project.write("p/1.json", edited).audit("p").has(1, &["changed-without-version"]);
    project.run("seal p --bump").exits(0);
    assert_eq!(project.audit("p").has(0, &[]).level("1")["version"], 4);
    assert_eq!(project.read("p/1.json"), edited);
}

#[test]
fn files_in_one_folder_can_be_packs_with_a_lock_each() {
    let project = Project::new();
    project.write_json("x.json", &json!([level("a", 0)])).write_json("y.json", &json!([level("b", 1)]));
    project.run("seal x.json y.json").exits(0);
    assert!(project.audit("x.json y.json").findings().is_empty());
}

#[test]
fn sealing_keeps_comments_line_ends_and_encoding() {
    let text = "// intro\r\n{\r\n\t\"capacity\": 2, /* short */\r\n\t\"bottles\": [[1, 2], [2, 1], []] // last\r\n}\r\n";
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let project = Project::new();
    project.write("p/1.json", utf16(text)).run("seal p").exits(0);
    let row = project.audit("p").has(0, &[]).level("1").clone();
    let witness = row["solution"].to_string().replace(',', ", ");
    let added = format!("[]], // last\r\n\t\"witness\": {witness},\r\n\t\"hash\": {}\r\n", row["hash"]);
    assert_eq!(
        std::fs::read(project.path("p/1.json")).unwrap(),
        utf16(&text.replace("[]] // last\r\n", &added))
    );
}

#[test]
fn a_damaged_lock_is_a_finding_and_is_never_overwritten() {
    let project = Project::sealed();
    let report = project.append("levels/levels.lock", "<<<<<<< HEAD\n").audit("").has(1, &["unreadable"]);
    assert!(report.message("unreadable").contains("merge conflict"));
    project.run("seal").exits(2);
}

#[cfg(unix)]
#[test]
fn files_keep_their_owner_and_a_new_lock_gets_its_folders() {
    use std::os::unix::fs::{MetadataExt, chown};
    let project = Project::with_pack();
    let owner = |name| std::fs::metadata(project.path(name)).map(|it| (it.uid(), it.gid())).unwrap();
    // Only root can give files away. For anyone else they stay their own, before and after.
    _ = chown(project.path("levels/a.json"), Some(1234), Some(4321));
    _ = chown(project.path("levels"), Some(777), Some(888));
    let before = owner("levels/a.json");
    project.run("seal").exits(0).says("3 given a witness");
    assert_eq!((owner("levels/a.json"), owner("levels/levels.lock")), (before, owner("levels")));
}

#[test]
fn runs_at_once_lose_no_update() {
    let project = Project::sealed();
    let names: Vec<String> = (0..8).map(|number| format!("levels/n{number}.json")).collect();
    for (name, limit) in names.iter().zip(10..) {
        project.write_json(name, &level(name, 3)).edit(name, |level| level["move_limit"] = limit.into());
    }
    std::thread::scope(|scope| {
        for name in &names {
            scope.spawn(|| project.run(&format!("seal {}", *name)).exits(0).says("1 added"));
        }
    });
    assert_eq!(project.audit("--playouts 0").has(0, &[]).levels().len(), 11);
}

#[test]
fn no_place_is_recorded_that_was_counted_past_an_unreadable_file() {
    let project = Project::with_pack();
    let pair = json!([level("p", 3), level("q", 4)]);
    project
        .remove("levels/c.json")
        .write("levels/a2.json", "[{")
        .run("seal")
        .exits(1)
        .says("Held back 1 new");
    project.write_json("levels/a2.json", &pair).run("seal").exits(0).says("3 added");

    let (lock, whole) = (project.read("levels/levels.lock"), project.read("levels/a2.json"));
    project.write("levels/a2.json", "[{").run("seal").exits(1);
    assert_eq!(project.read("levels/levels.lock"), lock);
    project.write("levels/a2.json", whole).audit("--strict").has(0, &[]);
}

#[test]
fn a_new_chapter_size_moves_no_level_but_hides_no_move() {
    let project = Project::with_pack();
    project.write_json("levels/d.json", &level("d", 3)).run("seal").exits(0);
    let config = project.read("config.toml");
    let with_size = |size: u32| project.write("config.toml", format!("{config}chapter_size = {size}\n"));
    with_size(2).audit("--strict").has(0, &[]);
    project.run("seal").exits(0);
    with_size(1).audit("--strict").has(0, &[]);
    project.write("config.toml", &config).audit("--strict").has(0, &[]);

    project.write("levels/e.json", project.read("levels/c.json")).remove("levels/c.json");
    let report = with_size(4).audit("").has(0, &["moved"]);
    assert_eq!(report.findings().iter().map(|it| &it["id"]).collect::<Vec<_>>(), ["d", "c"]);
}
