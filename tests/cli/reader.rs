//! Levels that a program prints. tests/js runs the example reader.
#![cfg(unix)]

use serde_json::json;

use crate::support::Project;

const PRINT: &str = r#"printf '[\n{"bottles": [[1, 2], [2, 1], []]},\n{"bottles": [[1, 2], [1, 2], []]}]'"#;

fn with_reader(script: &str) -> Project {
    let project = Project::new();
    let reader = json!(["sh", "-c", script]);
    project.write(
        "config.toml",
        format!(
            "[[pack]]\nname = \"main\"\npath = \"source\"\nreader = {reader}\nrules = {{ capacity = 2 }}\n"
        ),
    );
    project.write("source/package.json", "{}");
    project
}

#[test]
fn printed_levels_are_audited_solved_and_sealed_in_the_lock() {
    // What it leaves running holds its output open.
    let project = with_reader(&format!("echo log >&2; sleep 600 & {PRINT}"));
    project.run("solve source --id main#2").exits(0).says("3 moves");
    project.run("seal").exits(0);
    assert!(project.read("source/levels.lock").contains("main#2"));
    for path in ["", "source/package.json"] {
        assert_eq!(project.audit(path).has(0, &[]).levels().len(), 2);
    }
    project.write("config.toml", project.read("config.toml").replace("[2, 1], []", "[2, 1], [], []"));
    let report = project.audit("").has(1, &["changed-without-version"]);
    let finding = report.finding("changed-without-version");
    assert_eq!(json!([finding["file"], finding["line"], finding["id"]]), json!(["source", 1, "main#1"]));
}

#[test]
fn a_reader_that_fails_is_never_a_pass() {
    for (script, code, words) in [
        (
            &*format!("{PRINT}; echo 'TypeError: oops' >&2; exit 3"),
            "unreadable",
            "3, saying \"TypeError: oops\"",
        ),
        (&format!("{PRINT}; kill -9 $$"), "unreadable", "signal"),
        (&format!("{PRINT}; exec sleep 600 >&-"), "unreadable", "timed out after 0.2 s"),
        (&format!("echo; echo Loading; {PRINT}"), "unreadable", "line 2 of the reader's output"),
        ("exec cat", "unreadable", "printed nothing"),
        ("exec yes", "too-large", "limit of 64 MB"),
        ("echo []", "empty-pack", "no levels"),
    ] {
        let project = with_reader(script);
        if words.starts_with("timed out") {
            project.append("config.toml", "reader_timeout = 0.2\n");
        }
        let report = project.audit("").has(1, &[code]);
        assert!(report.message(code).contains(words), "{}", report.message(code));
        project.run("seal").exits(1);
    }
    let project = with_reader("");
    project.write("config.toml", project.read("config.toml").replace("\"sh\"", "\"./missing\""));
    project.run("audit").exits(1).says("can't be started");
}

#[test]
fn the_reader_of_a_revision_is_never_run() {
    let project = with_reader(&format!("touch ran; {PRINT}"));
    project.run("seal").exits(0);
    project.remove("ran").git("init -q").git("add -A").git("commit -qm release");
    project.run("diff HEAD HEAD").exits(2).says("never run for a revision");
    project.write("config.toml", project.read("config.toml").replace("touch ran; ", ""));
    project.audit("--since HEAD").has(0, &[]);
    assert!(!project.path("ran").exists());
}
