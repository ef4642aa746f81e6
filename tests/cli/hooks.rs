//! The two git hooks: the one for the pre-commit framework, and the example.
#![cfg(unix)]

use std::fs;

use crate::scripts::{self, released, released_in_submodule, write_executable};
use crate::support::{Project, Run, repository};

#[test]
fn the_framework_hook_sees_a_deletion_and_writes_nothing() {
    let manifest = fs::read_to_string(repository(".pre-commit-hooks.yaml")).unwrap();
    assert!(manifest.contains("\n  always_run: true\n"));
    let flags = manifest.lines().find_map(|line| line.strip_prefix("  entry: action/hook.sh ")).unwrap();

    let project = Project::sealed();
    let before = project.snapshot("");
    project.run(flags).exits(0).says("Ready to release");
    assert!(project.snapshot("") == before);
    project.remove("levels/c.json").run(flags).exits(1).says("id-removed");
}

/// Has git itself run the example hook, in the environment that it gives hooks.
fn commit_with_hook(project: &Project, flags: &[&str]) -> Run {
    let hook = fs::read_to_string(repository("examples/ci/pre-commit")).unwrap();
    write_executable(project, ".git/hooks/pre-commit", &hook);
    let mut git = scripts::command(project, "git");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]);
    Run::of(git.args(["commit", "--allow-empty", "-m", "change"]).args(flags), "")
}

#[test]
fn the_example_hook_audits_what_is_staged() {
    let project = released();
    project.remove("levels/c.json").write("levels/untracked.json", "{");
    commit_with_hook(&project, &[]).exits(0);
    commit_with_hook(&project, &["--all"]).exits(1).says("id-removed");
}

#[test]
fn the_example_hook_gives_an_engine_its_ignored_files() {
    let project = released();
    project.write(".gitignore", "node_modules/\nreports/\n").write("reports/pacing.md", "mine");
    project.write("my tools/node_modules/engine.sh", "echo 'Error: the engine ran' >&2");
    project.append("config.toml", r#"engine = ["sh", "my tools/node_modules/engine.sh"]"#);
    commit_with_hook(project.git("add -A"), &[]).exits(1).says("the engine ran");
    assert_eq!(project.read("reports/pacing.md"), "mine");
    assert!(project.path("my tools/node_modules/engine.sh").exists());
}

#[test]
fn the_example_hook_audits_a_submodule_at_its_staged_commit() {
    let project = released_in_submodule();
    project.remove("levels/c.json").git("-C levels commit -qam lost");
    commit_with_hook(&project, &[]).exits(0).says("3 levels");
    commit_with_hook(&project, &["--all"]).exits(1).says("id-removed");
}

#[test]
fn the_example_hook_stops_the_loss_of_a_lock() {
    let project = crate::release::mapped_and_released();
    project.git("rm -q levels/levels.lock");
    commit_with_hook(&project, &[]).exits(1).says("deletes levels/levels.lock");
}
