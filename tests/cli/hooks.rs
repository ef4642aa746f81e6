//! The two git hooks: the one for the pre-commit framework, and the example.
#![cfg(unix)]

use std::fs;

use crate::support::{Project, repository};

#[test]
fn the_framework_hook_sees_a_deletion_and_writes_nothing() {
    let manifest = fs::read_to_string(repository(".pre-commit-hooks.yaml")).unwrap();
    assert!(manifest.contains("\n  always_run: true\n"));
    let flags = manifest.lines().find_map(|line| line.strip_prefix("  entry: levelaudit ")).unwrap();

    let project = Project::sealed();
    let before = project.snapshot("");
    project.run(flags).exits(0).says("Ready to release");
    assert!(project.snapshot("") == before);
    project.remove("levels/c.json").run(flags).exits(1).says("id-removed");
}
