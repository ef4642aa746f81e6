//! Engines that misbehave. tests/js runs the example engine, as it is and with a rule changed.
#![cfg(unix)]

use serde_json::json;

use crate::support::Project;

const GREET: &str = r#"read -r line; echo '{"type": "ready", "protocol": 1}'; read -r line"#;

#[test]
fn an_engine_that_fails_is_never_a_pass() {
    for (script, words) in [
        (
            "echo 'TypeError: oops' >&2; exit 3".into(),
            "stopped without an answer, saying \"TypeError: oops\"",
        ),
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
