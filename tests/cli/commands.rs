//! `solve`, `replay`, `explain` and `generate`.

use serde_json::json;

use crate::support::{Project, Run, level};

#[test]
fn solve_draws_the_bottles_and_prints_moves_that_replay() {
    let project = Project::new();
    let mut level = level("a", 0);
    let run =
        Run::of(&mut project.command("solve -"), &level.to_string()).exits(0).says("a: solvable in 3 moves");
    let picture = "│ blue │ │ red  │ │      │\n│ red  │ │ blue │ │      │\n╰──────╯ ╰──────╯ ╰──────╯\n   A        B        C\n";
    assert!(run.stdout.contains(picture), "{}", run.stdout);
    level["witness"] = run.stdout.lines().filter(|line| line.contains(" -> ")).collect();
    project
        .write_json("a.json", &level)
        .run("replay a.json")
        .exits(0)
        .says("Move 3: ")
        .says("Won in 3 moves.");
}

#[test]
fn solve_says_first_that_a_helper_is_needed() {
    let level = json!({"capacity": 2, "bottles": [[1, 2], [2, 1], {"layers": [], "locked": true}]});
    let run = Project::new().write_json("a.json", &level).run("solve a.json").exits(1).says("-> C");
    assert!(run.stdout.starts_with("a: needs 1 helper bottle"), "{}", run.stdout);
}

#[test]
fn a_file_of_many_needs_an_id() {
    let project = Project::new();
    project.write_json("l.json", &json!([level("a", 0), level("b", 2)]));
    project.run("solve l.json").exits(2).says("a and b. Choose one with --id");
    project.run("solve l.json --id c").exits(2);
    project.run("solve l.json --id b").exits(0).says("in 4 moves");
}

#[test]
fn an_id_is_found_however_its_accent_is_spelled() {
    let project = Project::new();
    project.write_json("l.json", &json!([level("a", 0), level("e\u{301}", 2)]));
    for id in ["e\u{301}", "\u{e9}"] {
        project.run(&format!("solve l.json --id {id}")).exits(0).says("in 4 moves");
    }
    project.run("seal l.json").exits(0);
    project.write_json("l.json", &json!([level("a", 0)]));
    project.run("seal l.json --retire e\u{301}").exits(0).says("1 retired");
}

#[test]
fn replay_stops_at_the_illegal_move() {
    let mut level = level("a", 0);
    level["witness"] = json!(["A -> C", "B -> C"]);
    let project = Project::new();
    project
        .write_json("a.json", &level)
        .run("replay a.json")
        .exits(1)
        .says("move 2, B -> C: C is topped by blue, not red");
}

#[test]
fn explain_knows_every_code_and_suggests_one() {
    let project = Project::new();
    project.run("explain needs-helpers").exits(0).says("Fix: ");
    project.run("explain needs-helper").exits(2).says("Did you mean \"needs-helpers\"?");
    project.run("explain").exits(0).says("witness-overrun");
}

#[test]
fn generate_repeats_for_a_seed_and_passes_a_strict_audit() {
    generates("generate --game sort --chapters 4 --levels 7");
    generates("generate --game block --chapters 2 --levels 7");
}

fn generates(order: &str) {
    let project = Project::new();
    project.run(&format!("{order} --seed 5 --out one --jobs 1")).exits(0);
    project.run(&format!("{order} --seed 5 --out two --jobs 3")).exits(0);
    project.run(&format!("{order} --seed 6 --out other")).exits(0);
    assert!(
        project.snapshot("one") == project.snapshot("two")
            && project.snapshot("one") != project.snapshot("other")
    );
    let report = project.audit("one --strict");
    assert!(
        report.findings().is_empty() && report.levels().iter().all(|level| level["witness"] == "ok"),
        "{}",
        report.json
    );
    project.run(&format!("{order} --out one")).exits(2).says("isn't empty");
}

#[test]
fn solve_draws_an_invalid_level_with_its_faults() {
    let project = Project::new();
    project.write("l.json", r#"{"capacity": 2, "bottles": [[1, 2, 1], [2], []]}"#);
    project.run("solve l.json").exits(1).says("overfilled").says("│1! │\n│ 2 │").says("! = at fault");
    project.write(
        "l.json",
        r#"{"game": "block", "board": ["....", "rrrr", "....", "..."], "objective": {"lines": 1}}"#,
    );
    project.run("solve l.json").exits(1).says("1  r  r  r  r").says("3 ·! ·! ·! ·!");
}
