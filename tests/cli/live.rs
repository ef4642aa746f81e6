//! What the audit makes of a live game's events, on seeded logs with planted problems.

use std::fmt::Write;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::laws::{number, sort_levels};
use crate::support::{Project, Report};

const LIVE_CODES: [&str; 3] = ["churn-spike", "booster-wall", "variant-differs"];
const CONFIG: &str = r#"
[[pack]]
path = "l.json"
[pack.telemetry]
file = "events.csv"
outcome = "status"
win = "won"
loss = "lost"
player = "who"
time = "when"
boosters = "boosters"
"#;

/// How people take one level.
#[derive(Clone)]
struct Truth {
    /// In each arm.
    win_rate: [f64; 2],
    leaving_on_a_loss: f64,
    boosters: f64,
}

fn usual(levels: usize, seed: u64) -> Vec<Truth> {
    let mut random = Pcg64::seed_from_u64(seed);
    let truth =
        |_| Truth { win_rate: [random.random_range(0.6..0.8); 2], leaving_on_a_loss: 0.01, boosters: 0.06 };
    (0..levels).map(truth).collect()
}

/// The game ends a month after everyone has stopped playing.
fn log(levels: &[Truth], players: usize, seed: u64) -> String {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut log =
        String::from("who,when,level,status,boosters,variant\nlast-one,2026-03-01T00:00:00Z,1,won,0,A\n");
    for player in 0..players {
        let (arm, mut level) = (player % 2, 0);
        while let Some(truth) = levels.get(level) {
            let is_won = random.random_bool(truth.win_rate[arm]);
            let (status, boosters) =
                (if is_won { "won" } else { "lost" }, u8::from(random.random_bool(truth.boosters)));
            let arm = ["A", "B"][arm];
            writeln!(log, "secret-{player},1767225600,Level_{},{status},{boosters},{arm}", level + 1)
                .unwrap();
            level += usize::from(is_won);
            if random.random_bool(if is_won { 0.003 } else { truth.leaving_on_a_loss }) {
                break;
            }
        }
    }
    log
}

fn project(truths: &[Truth], players: usize, seed: u64) -> Project {
    project_of(sort_levels(truths.len(), 5..=5), truths, players, seed)
}

fn project_of(mut levels: Vec<Value>, truths: &[Truth], players: usize, seed: u64) -> Project {
    levels.iter_mut().zip(1..).for_each(|(level, number)| level["id"] = json!(number));
    let project = Project::new();
    project.write("config.toml", CONFIG).write_json("l.json", &levels.into());
    project.write("events.csv", log(truths, players, seed));
    project
}

fn live_findings(report: &Report) -> Vec<Value> {
    let live = report.findings().iter().filter(|it| LIVE_CODES.iter().any(|code| it["code"] == *code));
    live.map(|it| json!([it["code"], it["id"]])).collect()
}

fn planted() -> Project {
    let mut truths = usual(120, 1);
    truths[19].leaving_on_a_loss = 0.3;
    truths[39].boosters = 0.6;
    truths[9].win_rate = [0.55, 0.75];
    truths[59].win_rate = [0.15; 2];
    truths[114].win_rate = [0.12; 2];
    project(&truths, 3000, 1)
}

#[test]
fn planted_problems_are_found_and_ranked_by_the_players_that_they_cost() {
    let project = planted();
    let report = project.audit("--helpers 0");
    let found = live_findings(&report);
    for planted in
        [["churn-spike", "20"], ["booster-wall", "40"], ["variant-differs", "10"], ["churn-spike", "60"]]
    {
        assert!(found.contains(&json!(planted)), "{planted:?} is not in {found:?}");
    }
    assert!(found.len() <= 5, "{found:?}");
    assert!(
        (number(report.level("20"), "churn") - 0.11).abs() < 0.06
            && number(report.level("40"), "booster_rate") > 0.5
    );

    let costs: Vec<u64> =
        report.findings().iter().map(|it| it["players_lost"].as_u64().unwrap_or(0)).collect();
    assert!(costs.is_sorted_by(|a, b| a >= b) && report.findings()[0]["id"] == "20", "{costs:?}");
    let page = project.read("reports/pacing.md");
    let first_things: Vec<&str> =
        page.lines().filter_map(|line| line.split_once(". **")?.1.split("**").next()).collect();
    assert_eq!(first_things[..2], ["20", "60"]);
    assert!(first_things.contains(&"40") && first_things.contains(&"10"), "{page}");
    assert!(
        page.contains("(pacing-1-funnel.svg)")
            && project.read("reports/pacing-1-funnel.svg").contains("<svg")
    );
}

#[test]
fn a_level_has_one_difficulty_and_no_report_names_a_player() {
    let project = planted();
    let report = project.audit("--helpers 0");
    let hard = report.level("60");
    assert_eq!(
        (&hard["difficulty_from"], &hard["difficulty"]),
        (&json!("people"), &hard["observed_difficulty"])
    );
    let spike = report.findings().iter().find(|it| it["code"] == "spike" && it["id"] == "60").unwrap();
    assert!(
        spike["message"].as_str().unwrap().contains(&format!("{:.0}", number(hard, "difficulty"))),
        "{spike}"
    );
    for (file, bytes) in project.snapshot("reports") {
        assert!(!String::from_utf8(bytes).unwrap().contains("secret"), "{}", file.display());
    }
}

#[test]
fn the_arms_of_a_test_are_kept_apart() {
    let project = planted();
    let report = project.audit("--playouts 0");
    let arms = report.json["variants"].as_array().unwrap();
    let arm = |name: &str| arms.iter().find(|arm| arm["id"] == "10" && arm["variant"] == name).unwrap();
    assert!((number(arm("A"), "win_rate") - 0.55).abs() < 0.04 && arm("A")["difference"].is_null());
    assert!(
        (number(arm("B"), "difference_low")..number(arm("B"), "difference_high")).contains(&0.2),
        "{}",
        arm("B")
    );
    assert_eq!(arms.iter().filter(|arm| arm["differs"] == true).count(), 1);
    assert_eq!(project.read("reports/variants.csv").lines().count(), 1 + 2 * 120);
}

#[test]
fn a_log_with_nothing_wrong_raises_at_most_one_finding_for_500_levels() {
    let even = vec![Truth { win_rate: [0.7; 2], leaving_on_a_loss: 0.01, boosters: 0.06 }; 500];
    let subjects = |project: &Project| -> Vec<Value> {
        project.audit("--helpers 0").findings().iter().map(|it| json!([it["code"], it["id"]])).collect()
    };
    for (truths, seed) in [(usual(500, 2), 2), (usual(500, 3), 3), (even, 4)] {
        let project = project_of(sort_levels(500, 3..=7), &truths, 1500, seed);
        let mut raised = subjects(&project);
        let without_the_log = subjects(project.write("config.toml", "[[pack]]\npath = \"l.json\"\n"));
        raised.retain(|it| !without_the_log.contains(it));
        assert!(raised.len() <= 1, "{raised:?}");
    }
}

#[test]
fn a_player_who_is_still_active_has_not_left() {
    let project = project(&usual(2, 0), 0, 0);
    let rows =
        ["gone,2026-01-01,1,lost", "back,2026-01-01,1,lost", "back,2026-01-20,,login", "on,2026-01-25,1,won"];
    project.write("events.csv", format!("who,when,level,status,boosters\n{},0\n", rows.join(",0\n")));
    let funnel = || {
        let report = project.audit("--playouts 0");
        json!([report.level("1")["reached"], report.level("1")["churn"]])
    };
    assert_eq!(funnel(), json!([3, 0.3333]));
    project.append("config.toml", "active_days = 2\n");
    assert_eq!(funnel(), json!([3, 0.6667]));
}
