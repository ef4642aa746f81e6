//! An engine that is a `.cmd` file, as `npx` is.
#![cfg(windows)]

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use super::maze;
use crate::support::{Project, Run, example};

/// Like npm's programs, it has a shell script of the same name beside it.
fn project(command: Value, level: Value, seconds: u32) -> Project {
    let project = Project::new();
    project.write("my tools/serve", "#!/bin/sh\n");
    project.write("my tools/serve.cmd", format!("@\"{}\" %*\r\n", example("test-engine").display()));
    let engine = format!("engine = {command}\nengine_timeout = {seconds}\n");
    project.write("config.toml", format!("[[pack]]\npath = 'levels.json'\ngame = 'engine'\n{engine}"));
    project.write_json("levels.json", &json!([maze("a", level)]));
    project
}

fn eventually(holds: impl Fn() -> bool) -> bool {
    let after_a_pause = || {
        std::thread::sleep(Duration::from_millis(50));
        holds()
    };
    std::iter::repeat_with(after_a_pause).take(600).any(|held| held)
}

/// It has its log open for as long as it runs.
fn engine_has_ended(project: &Project) -> bool {
    eventually(|| File::options().read(true).share_mode(0).open(project.path("requests.log")).is_ok())
}

#[test]
fn it_is_found_on_the_path_and_in_the_project_without_its_extension() {
    for name in ["serve", "serve.cmd", "./my tools/serve", r"my tools\serve.cmd"] {
        let project = project(json!([name]), json!({}), 60);
        let folders = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths(std::env::split_paths(&folders).chain([project.path("my tools")]));
        Run::of(project.command("").env("PATH", path.unwrap()), "").exits(0).says("1 solvable");
    }
}

#[test]
fn its_arguments_stay_text() {
    let project = project(json!(["./my tools/serve", "a&mkdir made"]), json!({}), 60);
    project.run("").exits(0);
    assert!(!project.path("made").exists());
}

#[test]
fn what_it_has_started_ends_when_it_hangs() {
    let project = project(json!(["./my tools/serve", "log"]), json!({"quirk": "hang"}), 3);
    project.run("").exits(1).says("timed out");
    assert!(engine_has_ended(&project));
}

#[test]
fn what_it_has_started_ends_when_the_audit_is_killed() {
    let project = project(json!(["./my tools/serve", "log"]), json!({"quirk": "hang"}), 600);
    let mut audit = project.write("requests.log", "").command("").stdout(Stdio::null()).spawn().unwrap();
    let hangs = eventually(|| project.read("requests.log").contains("expand"));
    audit.kill().unwrap();
    audit.wait().unwrap();
    assert!(hangs && engine_has_ended(&project));
}
