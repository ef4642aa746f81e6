//! How the action and the pre-commit hook come by the program. A folder stands in for the releases' server.
#![cfg(unix)]

use std::fs;

use crate::scripts::{self, write_executable};
use crate::support::{Project, Run, repository};

const SOURCES: [&str; 7] = [
    "Cargo.lock",
    ".cargo/config.toml",
    "src/a/b.rs",
    "docs/a.md",
    "kits/a.py",
    "examples/a.js",
    "schemas/a",
];
const RELEASE: &str = "server/releases/download/v1.2.3";
const TARGETS: [&str; 4] =
    ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "x86_64-apple-darwin", "aarch64-apple-darwin"];

/// Of the tool's repository, on a machine whose rustup only says what it is asked.
fn checkout() -> Project {
    let tool = Project::new();
    for script in fs::read_dir(repository("action")).unwrap().map(Result::unwrap) {
        tool.write(&format!("action/{}", script.file_name().display()), fs::read(script.path()).unwrap());
    }
    SOURCES.iter().for_each(|file| _ = tool.write(file, "one"));
    tool.write("Cargo.toml", "[package]\nversion = \"1.2.3\"\n");
    write_executable(
        &tool,
        "bin/rustup",
        "#!/bin/sh\necho \"$RUSTUP_HOME [$RUSTFLAGS] $RUSTUP_TOOLCHAIN: $*\"",
    );
    tool
}

fn shell(tool: &Project, script: &str) -> Run {
    let mut command = scripts::command(tool, "bash");
    command.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64")]);
    command.envs([("RUSTUP_TOOLCHAIN", "1.60"), ("RUSTFLAGS", "-Ctarget-cpu=native")]);
    Run::of(command.args(["-ec", script]), "")
}

/// The same, with a release as the workflow makes it.
fn released() -> Project {
    let tool = checkout();
    write_executable(&tool, "packed/folder/levelaudit", "#!/bin/sh\necho \"prebuilt $*\"");
    shell(&tool, &format!("mkdir -p {RELEASE}; bash action/source-digest.sh >{RELEASE}/SOURCE")).exits(0);
    for target in TARGETS {
        shell(&tool, &format!("tar -czf {RELEASE}/levelaudit-1.2.3-{target}.tar.gz -C packed folder"))
            .exits(0);
    }
    shell(&tool, &format!("cd {RELEASE}; sums=$(shasum -a 256 *); echo \"$sums\" >SHA256SUMS")).exits(0);
    tool
}

fn install(tool: &Project) -> Run {
    shell(tool, r#"bash action/install.sh "file://$PWD/server" "$PWD/out""#)
}

#[test]
fn a_released_version_is_downloaded_and_not_built() {
    let tool = released();
    assert_eq!(install(&tool).exits(0).stdout, "");
    shell(&tool, "out/bin/levelaudit --version").says("prebuilt --version");
}

#[test]
fn an_archive_that_fails_its_checksum_is_never_installed() {
    let tool = released();
    shell(&tool, &format!("for archive in {RELEASE}/*.gz; do echo >>$archive; done")).exits(0);
    install(&tool).exits(2).says("doesn't match its checksum");
    assert!(!tool.path("out").exists());
}

#[test]
fn source_that_was_not_released_is_built_even_if_its_version_was() {
    let later = released();
    later.write("src/a/b.rs", "two");
    for tool in [checkout(), later] {
        install(&tool).exits(0).says("No prebuilt").says("cargo install");
        assert!(!tool.path("out/bin").exists());
    }
}

#[test]
fn the_hook_installs_once_from_where_it_was_cloned() {
    let tool = released();
    shell(&tool, r#"git init -q; git remote add origin "file://$PWD/server.git""#).exits(0);
    let hook = "cd docs; GIT_DIR=elsewhere bash ../action/hook.sh --playouts 0";
    shell(&tool, hook).exits(0).says("prebuilt --playouts 0");
    fs::remove_dir_all(tool.path("server")).unwrap();
    shell(&tool, hook).exits(0).says("prebuilt --playouts 0");
}

#[test]
fn the_cache_key_follows_what_the_program_is_made_of() {
    let tool = checkout();
    let key = || shell(&tool, "bash action/cache-key.sh").exits(0).says("key=levelaudit-Linux-X64-").stdout;
    let mut last = key();
    tool.write("README.md", "one");
    assert_eq!(key(), last);
    for file in SOURCES.into_iter().chain(["Cargo.toml", "action/build.sh"]) {
        tool.write(file, "two");
        let next = key();
        assert_ne!(next, last, "{file}");
        last = next;
    }
}

#[test]
fn the_build_ignores_the_toolchain_and_flags_of_the_game() {
    let tool = checkout();
    write_executable(&tool, "bin/cargo", "#!/bin/sh\necho \"plain cargo $*\"");
    let build = || shell(&tool, "bash action/build.sh /runner/levelaudit").exits(0);
    build().says("/runner/levelaudit-rustup [] stable: run stable cargo install");
    write_executable(&tool, "bin/rustup", "#!/bin/sh\nexit 1");
    build().says("plain cargo install");
}
