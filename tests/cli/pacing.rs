//! Measured difficulty, and the findings that rest on it.

use serde_json::{Value, json};

use crate::support::{Project, Report, read_json, repository};

fn pack(name: &str) -> Vec<Value> {
    read_json(&repository(&format!("tests/data/pacing/{name}.json"))).as_array().unwrap().clone()
}

fn untagged(name: &str) -> Vec<Value> {
    let mut levels = pack(name);
    levels.iter_mut().for_each(|level| level["difficulty"] = Value::Null);
    levels
}

fn audit(levels: &[Value], arguments: &str) -> Report {
    Project::new().write_json("l.json", &json!(levels)).audit(&format!("l.json {arguments}"))
}

#[test]
fn the_planted_faults_are_found_with_or_without_tags() {
    for levels in [pack, untagged] {
        audit(&levels("good"), "--strict").has(0, &[]);
        assert_eq!(audit(&levels("spike"), "").finding("spike")["id"], "p17");
    }
    let report = audit(&pack("spike"), "").has(0, &["no-breather", "spike", "tag-mismatch"]);
    assert!(report.findings().iter().all(|it| it["id"] == "p17" || it["code"] == "no-lock"));
    assert!(audit(&pack("flat"), "").has(0, &["flat"]).message("flat").contains("all play alike"));
}

#[test]
fn noise_raises_nothing_however_few_the_playouts() {
    for playouts in [0, 1, 2, 3, 5, 9, 20, 60, 1000] {
        audit(&untagged("good"), &format!("--playouts {playouts}")).has(0, &[]);
        audit(&pack("good"), &format!("--playouts {playouts}")).has(0, &[]);
    }
}

#[test]
fn a_suggested_swap_mends_the_finding() {
    let mut levels = untagged("good");
    levels.swap(28, 29);
    let report = audit(&levels, "").has(0, &["weak-finale"]);
    let partner = &report.finding("weak-finale")["suggestion"]["with"];
    let other = levels.iter().position(|level| &level["id"] == partner).unwrap();
    levels.swap(other, 29);
    audit(&levels, "").has(0, &[]);
}

#[test]
fn thresholds_and_the_number_of_findings_come_from_the_config() {
    let project = Project::new();
    project.write_json("l.json", &json!(untagged("spike")));
    let with = |pacing: &str| {
        project
            .write("config.toml", format!("[[pack]]\npath = \"l.json\"\n[pack.pacing]\n{pacing}"))
            .audit("")
    };
    with("spike = 40\nbreather = 40").has(0, &[]);
    let report = with("spike = 0\nbreather = 40\nflat_length = 2\nmost_findings = 1");
    assert!(
        report.findings().len() == 3 && report.message("flat").contains("milder one"),
        "{}",
        report.json["findings"]
    );
}

#[test]
fn a_levels_figures_depend_on_the_puzzle_alone() {
    let level = pack("good")[21].clone();
    let recolor = |bottle: &Value| {
        bottle.as_array().unwrap().iter().map(|color| format!("c{color}")).collect::<Value>()
    };
    let disguised = json!({"id": "x", "bottles": level["bottles"].as_array().unwrap().iter().rev().map(recolor).collect::<Value>()});
    let (alone, among) = (audit(&[disguised], "--jobs 1"), audit(&pack("good"), "--jobs 4"));
    for column in
        ["win_rate", "win_rate_low", "difficulty", "band", "traps", "tightest_move", "nodes_expanded"]
    {
        assert!(
            !alone.level("x")[column].is_null() && alone.level("x")[column] == among.level("p22")[column],
            "{column}"
        );
    }
    assert!(audit(&[level], "--playouts 0").level("p22")["traps"].is_null());
}

#[test]
fn solve_marks_the_pressure_points_and_keeps_the_move_lines_plain() {
    let project = Project::new();
    project.write_json("l.json", &pack("spike")[16]);
    let run = project
        .run("solve l.json")
        .exits(0)
        .says("  ^ the tightest step")
        .says("  ^ finishes the first color");
    let moves = run
        .says("Helper bottle: ")
        .stdout
        .lines()
        .filter(|line| line.contains("->"))
        .map(str::len)
        .collect::<Vec<_>>();
    assert_eq!(
        json!(moves),
        json!(vec![6; project.audit("l.json").levels()[0]["moves"].as_u64().unwrap() as usize])
    );
}

#[test]
fn every_chart_that_the_page_names_exists_and_stale_ones_go() {
    let project = Project::new();
    project.write("reports/pacing-7-part-09.svg", "").write("reports/pacing-mine.svg", "");
    project.write_json("l.json", &json!(pack("spike"))).audit("l.json");
    let page = project.read("reports/pacing.md");
    let charts: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("![")?.split(['(', ')']).nth(1)).collect();
    assert!(
        charts.len() == 2
            && charts.iter().all(|chart| project.read(&format!("reports/{chart}")).contains("#1 p17"))
    );
    assert!(
        !project.path("reports/pacing-7-part-09.svg").exists()
            && project.path("reports/pacing-mine.svg").exists()
    );
}
