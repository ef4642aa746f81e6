//! Measured difficulty, and the findings that rest on it.

use serde_json::{Value, json};

use crate::laws::sort_levels;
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
fn solve_marks_the_pressure_points_and_numbers_the_moves() {
    let project = Project::new();
    project.write_json("l.json", &pack("spike")[16]);
    let run = project
        .run("solve l.json")
        .exits(0)
        .says("  ^ the tightest step")
        .says("  ^ finishes the first color");
    let run = run.says("Helper bottle: ");
    let moves = run.stdout.lines().filter(|line| line.contains("->") && line.len() == "10. A -> B".len());
    let numbers: Vec<u64> = moves.map(|line| line[..2].trim().parse().unwrap()).collect();
    assert_eq!(numbers, Vec::from_iter(1..=project.audit("l.json").levels()[0]["moves"].as_u64().unwrap()));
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

#[test]
fn a_pack_with_no_order_has_no_campaign_findings_and_is_not_reordered() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"l.json\"\n[pack.pacing]\nordered = false\n");
    for name in ["flat", "spike"] {
        let report = project.write_json("l.json", &json!(pack(name))).audit("--strict").has(0, &[]);
        assert!(report.levels().iter().all(|level| level["difficulty"].is_number()));
        assert_eq!(project.json("reorder")["packs"][0]["moves"], json!([]));
    }
}

#[test]
fn pacing_md_leads_with_what_a_producer_needs_and_stays_short() {
    let mut levels = sort_levels(600, 3..=7);
    levels.iter_mut().step_by(7).for_each(|level| level["move_limit"] = 2.into());
    let project = Project::new();
    project.write_json("l.json", &levels.into());
    for chapter_size in [3, 30] {
        project
            .write("config.toml", format!("[[pack]]\npath = \"l.json\"\nchapter_size = {chapter_size}\n"))
            .run("")
            .exits(1);
        let page = project.read("reports/pacing.md");
        let (first_screen, _) = page.split_once("pacing-1-campaign.svg").unwrap();
        assert!(first_screen.contains("Not ready to release") && first_screen.contains("\n5. **"), "{page}");
        assert!(first_screen.lines().count() < 20 && page.split_whitespace().count() < 2500, "{page}");
    }
}
