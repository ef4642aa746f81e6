//! Move limits and star thresholds.

use serde_json::{Value, json};

use crate::support::{Project, read_json, repository};

/// Its optimum is 13.
fn starred(stars: Value) -> Value {
    let mut level = read_json(&repository("tests/data/cases/stars.json"));
    level["stars"] = stars;
    level
}

#[test]
fn a_star_below_the_optimum_is_unreachable() {
    let project = Project::new();
    let audit = |stars| project.write_json("l.json", &starred(stars)).audit("l.json");
    let report = audit(json!([5, 12, 13])).has(0, &["unreachable-stars"]);
    assert!(report.message("unreachable-stars").contains("in 5 or 12, but the shortest takes 13 moves"));
    audit(json!([13, 20, 0])).has(0, &[]);
    for own in [json!(3), json!(["gold"]), json!([1.5]), json!({"3": 5})] {
        audit(own).has(1, &["unknown-field"]);
    }
}

#[test]
fn a_star_that_is_not_proven_unreachable_passes() {
    let mut level = starred(json!([12]));
    level["helpers_allowed"] = 2.into();
    let project = Project::new();
    project.write_json("l.json", &level).audit("l.json --helpers 0").has(0, &[]);
}

#[test]
fn a_mapped_pack_reads_stars_only_through_a_path() {
    let project = Project::new();
    project.write_json("l.json", &starred(json!([5, 20])));
    let with = |fields: &str| {
        project
            .write("config.toml", format!("[[pack]]\npath = \"l.json\"\n[pack.fields]\n{fields}"))
            .audit("")
    };
    with("bottles = \"$.bottles[*]\"\nstars = \"$.stars\"").has(0, &["unreachable-stars"]);
    with("bottles = \"$.bottles[*]\"").has(1, &["unmapped-field"]);
    with("ignore = [\"stars\"]").has(0, &[]);
}

#[test]
fn the_proposed_limit_is_the_lowest_that_gives_the_win_rate() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"l.json\"\n[pack.pacing]\ntarget_win_rate = 0.4");
    let mut level = read_json(&repository("tests/data/pacing/good.json"))[11].clone();
    let free = project.write_json("l.json", &level).audit("").levels()[0].clone();
    let [moves, median, most, limit] = ["moves", "moves_p50", "moves_p90", "limit_for_win_rate"]
        .map(|column| free[column].as_u64().unwrap());
    assert!(moves <= median && median <= most && limit <= median, "{free}");
    project.run("solve l.json --win-rate 40%").exits(0).says(&format!("lets 40% win is {limit}."));
    project.run("solve l.json --win-rate 40").exits(2).says("0.6 or 60%");

    let mut win_rate = |limit: u64| {
        level["move_limit"] = limit.into();
        project.write_json("l.json", &level).audit("").levels()[0]["win_rate"].as_f64().unwrap()
    };
    assert!(win_rate(limit) >= 0.4 && win_rate(limit - 1) < 0.4);
}

#[test]
fn a_level_says_why_it_is_hard() {
    let project = Project::new();
    let why = |level: &Value| project.write_json("l.json", level).run("solve l.json").exits(0);
    why(&json!({"capacity": 2, "bottles": [[1, 2], [2, 1], []]})).says("mostly from its length");
    why(&read_json(&repository("tests/data/pacing/spike.json"))[16])
        .says("mostly from how easily it is lost");
    let mut roomy = read_json(&repository("tests/data/pacing/good.json"))[29].clone();
    roomy["bottles"].as_array_mut().unwrap().extend([json!([]), json!([])]);
    roomy["move_limit"] = project.write_json("l.json", &roomy).audit("l.json").levels()[0]["moves"].clone();
    why(&roomy).says("Without the limit of");
}

#[test]
fn a_star_past_the_move_limit_is_flagged_and_one_at_the_limit_is_not() {
    let project = Project::new();
    let audit = |stars| {
        let mut level = starred(stars);
        level["move_limit"] = 16.into();
        project.write_json("l.json", &level).audit("l.json")
    };
    let report = audit(json!([13, 17, 20])).has(0, &["unreachable-stars"]);
    assert!(report.message("unreachable-stars").contains("in 17 or 20, but the game ends after 16 moves"));
    audit(json!([13, 16, 0])).has(0, &[]);
}

#[test]
fn fix_lowers_a_star_to_the_move_limit() {
    let project = Project::new();
    let mut level = starred(json!([13, 16, 40]));
    level["move_limit"] = 20.into();
    project.write_json("l.json", &level).run("fix l.json --write").exits(0).says("to 13, 16 and 20");
    project.audit("l.json --strict").has(0, &[]);
}
