//! Runs the shell scripts that the project ships, for the tests of the action and the hooks.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::support::{Project, Run};

/// A program in the project's folder that finds the `levelaudit` under test, and none of the machine's git settings.
pub fn command(project: &Project, program: &str) -> Command {
    let tool = Path::new(env!("CARGO_BIN_EXE_levelaudit")).parent().unwrap();
    let path =
        format!("{}:{}:{}", project.path("bin").display(), tool.display(), std::env::var("PATH").unwrap());
    let mut command = Command::new(program);
    command.current_dir(project.path("")).env_clear().env("PATH", path).env("GIT_CONFIG_NOSYSTEM", "1");
    command
}

/// What git prints. The arguments are split at spaces.
pub fn ask_git(project: &Project, arguments: &str) -> String {
    Run::of(command(project, "git").args(arguments.split_whitespace()), "").exits(0).stdout.trim().into()
}

pub fn write_executable(project: &Project, name: &str, script: &str) {
    // Writing it from this process could leave it open in another test's fork, and so too busy to run.
    project.write(name, "");
    Run::of(command(project, "sh").args(["-c", "cat >\"$0\" && chmod +x \"$0\"", name]), script).exits(0);
}

pub fn commit(project: &Project) -> String {
    project.git("add -A").git("commit -q --allow-empty -m change");
    ask_git(project, "rev-parse HEAD")
}

/// A sealed pack, committed on `main`.
pub fn released() -> Project {
    let project = Project::sealed();
    project.git("init -q -b main");
    commit(&project);
    project
}

/// The same, with the folder `levels` as a submodule.
pub fn released_in_submodule() -> Project {
    let project = Project::sealed();
    project.git("init -q -b main").git("init -q -b main levels");
    project.git("-C levels add -A").git("-C levels commit -qm levels");
    project.git(&format!("submodule add {} levels", project.path("levels").display()));
    commit(&project);
    project
}

/// Drops a released level and seals afresh, which only a comparison with an earlier commit can see.
pub fn lose_a_level(project: &Project) {
    project.remove("levels/c.json").remove("levels/levels.lock").run("seal").exits(0);
}
