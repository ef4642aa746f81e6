//! The GitHub action's scripts, on clones such as actions/checkout makes, for each event.
#![cfg(unix)]

use crate::release::mapped_and_released;
use crate::scripts::{self, ask_git, commit, lose_a_level, released, released_in_submodule};
use crate::support::{Project, Run, level, repository};

const ZEROS: &str = "0000000000000000000000000000000000000000";

/// A workspace with one commit of `origin` in `path`, without its history.
fn checkout(origin: &Project, commit: &str, path: &str) -> Project {
    let workspace = Project::new();
    workspace.git(&format!("init -q {path}"));
    workspace.git(&format!("-C {path} remote add origin file://{}", origin.path("").display()));
    workspace.git(&format!("-C {path} fetch -q --depth=1 origin {commit}"));
    workspace.git(&format!("-C {path} checkout -q FETCH_HEAD"));
    workspace
}

fn audit(workspace: &Project, event: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = scripts::command(workspace, "bash");
    command.arg(repository("action/audit.sh"));
    command.envs([
        ("CONFIG", "config.toml"),
        ("OUT", "reports"),
        ("STRICT", "false"),
        ("DEFAULT_BRANCH", "main"),
    ]);
    command.envs(["SINCE", "PULL_BASE", "PULL_HEAD", "PUSH_BEFORE"].map(|name| (name, "")));
    command.env("GITHUB_EVENT_NAME", event).env("GITHUB_STEP_SUMMARY", workspace.path("summary.md"));
    Run::of(command.envs(variables.iter().copied()), "")
}

fn push(workspace: &Project, before: &str) -> Run {
    audit(workspace, "push", &[("SINCE", before), ("PUSH_BEFORE", before)])
}

/// A pull request whose base has gained the level `d` since it branched off.
struct PullRequest {
    origin: Project,
    base: String,
    head: String,
    merge: String,
}

impl PullRequest {
    fn new(change: impl FnOnce(&Project)) -> Self {
        let origin = released();
        origin.git("checkout -qb topic");
        change(&origin);
        commit(&origin);
        let head = commit(&origin);
        origin.git("checkout -q main").write_json("levels/d.json", &level("d", 3)).run("seal").exits(0);
        let base = commit(&origin);
        origin.git("checkout -qb merged").git("merge -q --no-edit -X theirs topic");
        let merge = ask_git(&origin, "rev-parse HEAD");
        PullRequest { origin, base, head, merge }
    }

    fn audit(&self, workspace: &Project, event: &str) -> Run {
        let default_checkout = if event == "pull_request" { &self.merge } else { &self.base };
        let variables = [
            ("SINCE", &*self.base),
            ("PULL_BASE", &self.base),
            ("PULL_HEAD", &self.head),
            ("GITHUB_SHA", default_checkout),
        ];
        audit(workspace, event, &variables)
    }
}

#[test]
fn a_pull_request_is_annotated_and_compared_with_its_base() {
    let pull = PullRequest::new(|origin| _ = origin.edit("levels/a.json", |a| a["move_limit"] = 2.into()));
    let workspace = checkout(&pull.origin, &pull.merge, ".");
    pull.audit(&workspace, "pull_request")
        .exits(1)
        .says("::error file=levels/a.json,line=1,title=over-limit::a: ");
    let summary = workspace.read("summary.md");
    assert!(
        summary.contains("Not ready to release") && summary.contains("solvable → unsolvable"),
        "{summary}"
    );
    assert!(summary.ends_with(&workspace.read("reports/diff.md")));
}

#[test]
fn a_checkout_of_the_head_is_compared_with_where_it_branched_off() {
    let harmless = PullRequest::new(|origin| _ = origin.write("notes.txt", "hello"));
    let harmful = PullRequest::new(lose_a_level);
    for event in ["pull_request", "pull_request_target"] {
        harmless.audit(&checkout(&harmless.origin, &harmless.head, "."), event).exits(0);
        harmful.audit(&checkout(&harmful.origin, &harmful.head, "."), event).exits(1).says("id-removed::c: ");
    }
}

#[test]
fn a_run_that_compares_nothing_says_so() {
    let pull = PullRequest::new(lose_a_level);
    let workspace = checkout(&pull.origin, &pull.base, ".");
    audit(&workspace, "schedule", &[]).exits(0).says("Nothing was compared");
    push(&workspace, ZEROS).exits(0).says("Nothing was compared");
    audit(&workspace, "schedule", &[("SINCE", "main")]).exits(0).says("compared with itself");
    audit(&workspace, "schedule", &[("SINCE", "v9")]).exits(2).says("v9");
}

#[test]
fn a_checkout_that_lacks_the_pull_request_fails() {
    let pull = PullRequest::new(lose_a_level);
    let workspace = checkout(&pull.origin, &pull.base, ".");
    for event in ["pull_request_target", "pull_request"] {
        pull.audit(&workspace, event)
            .exits(2)
            .says("::error title=levelaudit::The pull request was NOT audited");
    }
    assert!(workspace.read("summary.md").contains("NOT audited"));
    for since in ["", "main"] {
        let variables = [("SINCE", since), ("PULL_HEAD", &pull.head), ("GITHUB_SHA", &pull.base)];
        audit(&workspace, "pull_request_target", &variables).exits(2).says("NOT audited");
    }
}

#[test]
fn a_push_whose_past_is_out_of_reach_fails() {
    let origin = released();
    let head = ask_git(&origin, "rev-parse HEAD");
    let rewritten = "1".repeat(40);
    push(&checkout(&origin, &head, "."), &rewritten).exits(2).says("If the push was forced");
    push(&Project::sealed(), &head).exits(2).says("no file in a git checkout");
    let on_a_branch = commit(origin.git("checkout -qb topic"));
    push(&checkout(&origin, &on_a_branch, "."), &rewritten).exits(0).says("compared with the default branch");
}

#[test]
fn every_run_after_a_lock_is_lost_fails_until_the_pack_is_sealed_again() {
    let origin = mapped_and_released();
    origin.git("config uploadpack.allowFilter true");
    let sealed = ask_git(&origin, "rev-parse HEAD");
    let lost = commit(origin.remove("levels/levels.lock"));
    let later = commit(&origin);
    push(&checkout(&origin, &lost, "."), &sealed).exits(1).says("its lock is gone");
    push(&checkout(&origin, &later, "."), &lost).exits(1).says("deleted its lock");
    push(&checkout(&origin, &later, "."), ZEROS).exits(1).says("deleted its lock");
    audit(&checkout(&origin, &later, "."), "schedule", &[]).exits(1).says("deleted its lock");
    origin.run("seal").exits(0);
    push(&checkout(&origin, &commit(&origin), "."), &later).exits(0);
}

#[test]
fn a_pack_that_was_never_sealed_passes_in_a_shallow_clone() {
    let origin = Project::with_pack();
    commit(origin.git("init -q -b main"));
    let before = commit(&origin);
    let run = push(&checkout(&origin, &commit(&origin), "."), &before).exits(0);
    assert!(!run.stderr.contains("shallow"), "{run:?}");
}

#[test]
fn a_misspelt_strict_is_not_taken_for_false() {
    audit(&released(), "schedule", &[("STRICT", "yes")]).exits(2).says("must be true or false");
}

#[test]
fn a_push_and_a_merge_group_are_compared_with_what_came_before() {
    let origin = released();
    let before = ask_git(&origin, "rev-parse HEAD");
    lose_a_level(origin.git("checkout -qb topic"));
    let after = commit(&origin);
    push(&checkout(&origin, &after, "."), &before).exits(1).says("id-removed");
    push(&checkout(&origin, &after, "."), ZEROS).exits(1).says("id-removed");
    audit(&checkout(&origin, &after, "."), "merge_group", &[("SINCE", &before)]).exits(1).says("id-removed");
}

#[test]
fn the_checkout_may_be_in_a_folder_and_the_config_absolute() {
    let origin = released();
    origin.git("tag v1").edit("levels/a.json", |a| a["move_limit"] = 2.into());
    let after = commit(&origin);
    for is_absolute in [false, true] {
        let workspace = checkout(&origin, &after, "game");
        let config = if is_absolute { workspace.path("game/config.toml") } else { "game/config.toml".into() };
        let run = audit(&workspace, "push", &[("SINCE", "v1"), ("CONFIG", config.to_str().unwrap())]);
        run.exits(1).says("::error file=levels/a.json,");
        assert!(workspace.read("reports/diff.md").contains("solvable → unsolvable"));
        audit(&workspace, "push", &[("SINCE", "v1")]).exits(2).says("start 'config' with it");
    }
}

#[test]
fn a_full_clone_stays_full() {
    let origin = released();
    let workspace = Project::new();
    workspace.git(&format!("clone -q --no-local {} .", origin.path("").display()));
    let unfetched = commit(&origin);
    audit(&workspace, "push", &[("SINCE", &unfetched)]).exits(0);
    assert_eq!(ask_git(&workspace, "rev-parse --is-shallow-repository"), "false");
}

#[test]
fn the_earlier_levels_of_a_shallow_submodule_are_fetched() {
    let origin = released_in_submodule();
    let before = ask_git(&origin, "rev-parse HEAD");
    lose_a_level(&origin);
    origin.git("-C levels commit -qam lost");
    let workspace = checkout(&origin, &commit(&origin), ".");
    workspace.git(&format!("config submodule.levels.url file://{}", origin.path("levels").display()));
    workspace.git("-c protocol.file.allow=always submodule update -q --init --depth=1");
    push(&workspace, &before).exits(1).says("::error file=levels/levels.lock,").says("id-removed");
    assert!(workspace.read("reports/diff.md").contains("removed"));
}
