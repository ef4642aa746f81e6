//! How `init` asks, and what it does to a config that is there.

use serde_json::{Value, json};

use crate::init::flags;
use crate::support::Project;

fn with_jars() -> Project {
    let project = Project::new();
    let level =
        json!({"jars": [[1, 1, 2, 3], [2, 3, 3, 1], [2, 2, 1, 3], [], []], "fuse": 3, "title": "One"});
    project.write_json("levels/1.json", &level);
    project
}

fn board() -> Value {
    json!({"board": ["aa..", "....", "....", "...."], "objective": {"lines": 1}, "batches": [["##", "#", "#"]], "move_limit": 1})
}

/// What `init levels` shows on a terminal where these lines are typed.
#[cfg(unix)]
fn on_a_terminal(project: &Project, typed: &str) -> String {
    use std::fs::File;
    use std::io::{Read, Write};

    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&ours).and_then(|()| unlockpt(&ours)).unwrap();
    let name = ptsname(&ours, Vec::new()).unwrap().into_string().unwrap();
    let theirs = || File::options().read(true).write(true).open(&name).unwrap();
    let mut child =
        project.command("init levels").env("NO_COLOR", "1").stdin(theirs()).stdout(theirs()).spawn().unwrap();
    let mut ours = File::from(ours);
    // Empty lines after the answers keep a surplus question from waiting for ever.
    ours.write_all(format!("{typed}\n\n\n\n").as_bytes()).unwrap();
    let mut shown = Vec::new();
    // On Linux the end of a terminal's output is an error.
    _ = ours.read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    String::from_utf8(shown).unwrap()
}

#[cfg(unix)]
#[test]
fn on_a_terminal_it_draws_both_ways_and_asks_only_what_is_open() {
    let project = with_jars();
    let shown = on_a_terminal(&project, "what?\nB\n\nnone");
    let (bottom_first, top_first) = shown.split_once("b) The files list the top layer first").unwrap();
    assert!(bottom_first.contains("│ 3 │ │ 1 │ │ 3 │") && top_first.contains("│ 1 │ │ 2 │ │ 2 │"), "{shown}");
    assert!(
        shown.contains("isn't one of the answers") && shown.contains("1) fuse in a level, such as 3"),
        "{shown}"
    );
    let config = project.read("config.toml");
    assert!(config.contains("order = \"top-first\"") && config.contains("[\"title\", \"fuse\"]"), "{config}");
    assert!(project.audit("").has(1, &["unconfirmed"]).message("unconfirmed").contains("pour"));

    let shown = on_a_terminal(&project, "unit");
    assert_eq!(shown.matches("Your answer").count(), 1, "{shown}");
    project.audit("").has(0, &[]);
    assert!(!on_a_terminal(&project, "").contains("Your answer"));
}

#[test]
fn answers_settle_the_config_that_is_there_and_keep_the_rest_of_it() {
    let project = with_jars();
    project.run("init levels").exits(0).says("--answer order=top-first").says("--answer ignore=fuse");
    let own = "\n[checks]\n# Ours are meant.\nflat = \"off\"\n";
    project.write("config.toml", (project.read("config.toml") + own).replace('\n', "\r\n"));
    let answers = flags("order=top-first pour=unit ignore=fuse finished=stays game=sort ignore=absent");
    project.run(&format!("init levels {answers}")).exits(0).says("Now run");
    let config = project.read("config.toml");
    assert!(config.ends_with(&own.replace('\n', "\r\n")) && !config.contains("unconfirmed"), "{config}");
    assert_eq!(config.matches('\n').count(), config.matches("\r\n").count());
    project.audit("").has(0, &[]);

    project.run("init levels").exits(0);
    assert_eq!(project.read("config.toml"), config);
}

#[test]
fn a_wrong_answer_or_key_changes_nothing() {
    let project = with_jars();
    project.run("init levels --answer order=sideways").exits(2).says("bottom-first or top-first");
    project.run("init levels --answer oder=top-first").exits(2).says("order");
    assert!(!project.path("config.toml").exists());
}

#[test]
fn yes_prints_what_it_takes() {
    let run = with_jars().run("init levels --yes").exits(0);
    run.says("Taken: --answer order=bottom-first")
        .says("Taken: --answer pour=fit")
        .says("--answer ignore=fuse");
}

#[test]
fn a_read_only_config_stays() {
    let project = with_jars();
    project.run("init levels").exits(0);
    let before = project.read("config.toml");
    let mut permissions = project.path("config.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("config.toml"), permissions).unwrap();
    project.run("init levels --yes").exits(2).says("read-only");
    assert_eq!(project.read("config.toml"), before);
}

#[test]
fn a_second_pack_joins_the_config_under_its_own_game() {
    let project = Project::with_pack();
    let before = project.read("config.toml");
    project.write_json("boards/1.json", &board()).run("init boards").exits(0);
    let config = project.read("config.toml");
    assert!(config.starts_with(&before) && config.contains("game = \"block\""), "{config}");
    assert_eq!(project.audit("").has(0, &[]).levels().len(), 4);
}

#[test]
fn two_games_in_one_folder_become_two_packs() {
    let project = Project::new();
    project.write_json("levels/sort/1.json", &json!({"jars": [[1, 2, 1, 2], [2, 1, 2, 1], []]}));
    project.write_json("levels/block/1.json", &board()).run("init levels --yes").exits(0);
    let report = project.audit("").has(0, &[]);
    let packs: Value = report.levels().iter().map(|level| json!([level["pack"], level["game"]])).collect();
    assert_eq!(packs, json!([["block", "block"], ["sort", "sort"]]));
}
