//! What CI systems read. tests/js checks the same files against their schemas.

use serde_json::{Value, json};

use crate::support::{Project, Run, read_json};

fn broken(count: usize) -> Value {
    (0..count).map(|_| json!({"id": "100%\n::stop-commands::x ##[error]", "bottles": [[1], []]})).collect()
}

#[test]
fn annotations_are_escaped_capped_and_from_the_top_of_the_repository() {
    let project = Project::new();
    project.git("init -q").write_json("game/a,b/l.json", &broken(13));
    let mut command = project.command("a,b --format github");
    let run = Run::of(
        command.current_dir(project.path("game")).env("GITHUB_STEP_SUMMARY", project.path("s.md")),
        "",
    )
    .exits(1);
    let commands: Vec<&str> = run.stdout.lines().filter(|line| line.starts_with("::")).collect();
    assert!(
        commands[0].starts_with("::error file=game/a%2Cb/l.json,line=5,title=color-count::100%25\\n::stop"),
        "{}",
        commands[0]
    );
    assert!(commands.len() == 11 && commands[10].starts_with("::notice ") && !run.stdout.contains("##["));
    run.says("15 more errors left out");
    assert!(project.read("s.md").contains("**Not ready to release: 25 errors"));
}

#[test]
fn fingerprints_are_unique_and_survive_moved_lines() {
    let project = Project::new();
    let fingerprints = |padding: &str| -> Vec<Value> {
        project.write("l.json", format!("{padding}{:#}", broken(3))).run("l.json").exits(1);
        read_json(&project.path("reports/code-quality.json"))
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["fingerprint"].clone())
            .collect()
    };
    let first = fingerprints("");
    assert_eq!(first.iter().map(Value::to_string).collect::<std::collections::HashSet<_>>().len(), 6);
    assert_eq!(fingerprints("\n\n"), first);
}

#[test]
fn completions_and_schemas_are_printed() {
    let project = Project::new();
    project.run("completions bash").exits(0).says("--max-nodes");
    project.run("schema level").exits(0).says("\"helpers_allowed\"");
}
