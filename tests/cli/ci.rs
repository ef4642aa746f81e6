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

#[track_caller]
fn assert_reports_name(project: &Project, path: &str) {
    assert_eq!(read_json(&project.path("reports/code-quality.json"))[0]["location"]["path"], path);
    assert!(project.read("reports/audit.sarif").contains(&format!("\"uri\":\"{path}\"")));
    let junit = project.read("reports/junit.xml");
    assert!(junit.contains(&format!("file=\"{path}\"")), "{junit}");
}

#[test]
fn reports_give_paths_from_the_top_of_the_repository() {
    // One is a level with a finding, and the other a file with no level to blame.
    for content in [broken(1).to_string(), "{".into()] {
        let project = Project::new();
        project.git("init -q").write("game/levels/l.json", content).run("game/levels").exits(1);
        assert_reports_name(&project, "game/levels/l.json");
    }
}

#[test]
fn a_submodule_counts_from_the_repository_that_holds_it_and_a_nested_clone_does_not() {
    let project = Project::new();
    project.git("init -q").git("init -q game/data").write_json("game/data/levels/l.json", &broken(1));
    project.git("-C game/data add -A").git("-C game/data commit -qm levels");
    project.run("game/data/levels").exits(1);
    assert_reports_name(&project, "levels/l.json");

    project.git("submodule add ./game/data game/data").git("submodule absorbgitdirs");
    project.run("game/data/levels").exits(1);
    assert_reports_name(&project, "game/data/levels/l.json");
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

    let sarif = read_json(&project.path("reports/audit.sarif"));
    for (index, fingerprint) in first.iter().enumerate() {
        assert_eq!(
            sarif["runs"][0]["results"][index]["partialFingerprints"],
            json!({"levelaudit/v1": fingerprint})
        );
    }
}

#[test]
fn completions_and_schemas_are_printed() {
    let project = Project::new();
    project.run("completions bash").exits(0).says("--max-nodes");
    project.run("schema level").exits(0).says("\"helpers_allowed\"");
}

#[test]
fn junit_keeps_its_names_and_counts_and_spells_out_control_characters() {
    let project = Project::with_pack();
    project.edit("levels/a.json", |a| a["id"] = "a\u{1b}[2J\u{ffff}<".into());
    project.edit("levels/b.json", |b| b["move_limit"] = 1.into()).run("").exits(1);
    let junit = project.read("reports/junit.xml");
    for part in [
        r#"<testsuites name="levelaudit" tests="3" skipped="0" failures="1" errors="0">"#,
        r#"<testsuite name="main" tests="3" skipped="0" errors="0" failures="1">"#,
        r#"<testcase name="a\u{1b}[2J\u{ffff}&lt;" classname="main" file="levels/a.json"/>"#,
        r#"<testcase name="b" classname="main" file="levels/b.json">"#,
        r#" type="over-limit">"#,
    ] {
        assert!(junit.contains(part), "{part} is not in {junit}");
    }
}

#[test]
fn the_committed_schemas_are_fresh() {
    for name in ["level", "config"] {
        let file = format!("schemas/{name}.schema.json");
        let printed: serde_json::Value =
            serde_json::from_str(&Project::new().run(&format!("schema {name}")).stdout).unwrap();
        let committed = crate::support::read_json(&crate::support::repository(&file));
        assert!(printed == committed, "run `cargo run -- schema {name} > {file}`");
    }
}

#[test]
fn a_pull_request_gets_annotations_only_for_what_it_caused() {
    let project = Project::new();
    let levels = read_json(&crate::support::repository("tests/data/pacing/spike.json"));
    project.write("config.toml", "[[pack]]\npath = \"l.json\"\n").write_json("l.json", &levels);
    project.git("init -q").git("add -A").git("commit -qm levels");
    let annotations = |run: &Run| {
        Vec::from_iter(run.stdout.lines().filter(|line| line.starts_with("::")).map(str::to_owned))
    };
    assert!(annotations(&project.run("--format github")).iter().any(|line| line.contains("title=spike")));

    project.edit("l.json", |levels| levels[4]["move_limit"] = 1.into());
    let run = project
        .run("--format github --since HEAD")
        .exits(1)
        .says("Before this change there were already 3 warnings");
    assert!(
        matches!(&annotations(&run)[..], [only] if only.contains("title=over-limit::p05")),
        "{}",
        run.stdout
    );
}
