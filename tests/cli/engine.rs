//! Engines that misbehave. tests/js runs the example engine, as it is and with a rule changed.
#![cfg(unix)]

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::{Project, Run};

const GREET: &str = r#"read -r line; echo '{"type": "ready", "protocol": 1}'; read -r line"#;

#[test]
fn an_engine_that_fails_is_never_a_pass() {
    for (script, words) in [
        (
            "echo 'TypeError: oops' >&2; exit 3".into(),
            "stopped without an answer, saying \"TypeError: oops\"",
        ),
        ("printf 'Error [ERR_X]: oops\\nNode.js v20\\n' >&2".into(), "saying \"Error [ERR_X]: oops\""),
        ("exec sleep 30".into(), "timed out"),
        ("exec yes".into(), "printed \"y\", which is not JSON"),
        ("exec cat".into(), "rather than"),
        (GREET.into(), "failed on a: it stopped"),
        (format!("{GREET}; echo '{{\"request\": 9, \"steps\": []}}'"), "answered request 9"),
        (format!("{GREET}; echo '{{\"request\": 1, \"steps\": []}}'"), "stopped before it"),
        (
            format!("{GREET}; echo '{{\"request\": 1, \"steps\": [{{\"legal\": true}}]}}'"),
            "state is null in your engine",
        ),
    ] {
        let project = Project::with_pack();
        let seconds = if words == "timed out" { 0.2 } else { 30.0 };
        project.append(
            "config.toml",
            &format!("engine = {}\nengine_timeout = {seconds}\n", json!(["sh", "-c", script])),
        );
        let report = project.audit("").has(1, &["engine-disagrees"]);
        assert!(report.message("engine-disagrees").contains(words), "{}", report.message("engine-disagrees"));
    }
    let report = Project::with_pack()
        .append("config.toml", "engine = [\"./missing\"]")
        .audit("")
        .has(1, &["engine-disagrees"]);
    assert!(report.message("engine-disagrees").contains("can't be started"));
}

/// Starts an audit whose engine runs `script` beside a child. The child holds a named pipe open for as long as it
/// lives, and writes to it again if it is left to finish. Returns once the child is running.
fn audit_with_grandchild(project: &Project, script: &str, seconds: u32) -> (Child, BufReader<File>) {
    Run::of(Command::new("mkfifo").arg(project.path("pipe")), "").exits(0);
    let script = format!("exec 3>pipe; (sleep 60; echo survived) >&3 2>&3 & echo started >&3; {script}");
    project.append("config.toml", &format!("engine = {}\n", json!(["sh", "-c", script])));
    project.append("config.toml", &format!("engine_timeout = {seconds}\n"));
    let audit = project.command("").stdout(Stdio::null()).spawn().unwrap();
    let mut pipe = BufReader::new(File::open(project.path("pipe")).unwrap());
    let mut line = String::new();
    pipe.read_line(&mut line).unwrap();
    assert_eq!(line, "started\n");
    (audit, pipe)
}

#[track_caller]
fn assert_grandchild_was_killed(mut pipe: BufReader<File>) {
    let mut rest = String::new();
    pipe.read_to_string(&mut rest).unwrap();
    assert_eq!(rest, "");
}

#[test]
fn an_engine_that_hangs_or_exits_leaves_no_children() {
    for script in ["wait", "read -r line"] {
        let project = Project::with_pack();
        let (mut audit, pipe) = audit_with_grandchild(&project, script, 2);
        assert_eq!(audit.wait().unwrap().code(), Some(1));
        assert_grandchild_was_killed(pipe);
    }
}

#[test]
fn an_audit_that_is_stopped_leaves_no_engine() {
    for signal in ["TERM", "KILL"] {
        let project = Project::with_pack();
        // The greeting shows that the audit has finished starting the engine.
        let script = format!("read -r line; kill -s {signal} $PPID; wait");
        let (mut audit, pipe) = audit_with_grandchild(&project, &script, 600);
        assert_eq!(audit.wait().unwrap().code(), None);
        assert_grandchild_was_killed(pipe);
    }
}
