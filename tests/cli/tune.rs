//! `tune`: move limits and stars for a target win rate.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::laws::{number, sort_levels};
use crate::support::{Project, read_json};

fn project(count: usize, settings: &str) -> Project {
    let mut levels = sort_levels(count, 6..=9);
    levels.iter_mut().zip(1..).for_each(|(level, number)| {
        level["id"] = format!("l{number}").into();
        level["pour"] = "fit".into();
    });
    let project = Project::new();
    project
        .write("config.toml", format!("[[pack]]\npath = \"l.json\"\n{settings}"))
        .write_json("l.json", &levels.into());
    project
}

fn plans(project: &Project, flags: &str) -> Vec<Value> {
    project.json(&format!("tune {flags}"))["levels"].as_array().unwrap().clone()
}

#[test]
fn fresh_players_win_as_often_as_was_asked() {
    let project = project(30, "");
    let before = project.read("l.json");
    let proposed = plans(&project, "--win-rate 60%");
    assert_eq!(project.read("l.json"), before);
    assert_eq!(plans(&project, "--win-rate 0.6 --write"), proposed);

    let report = project.audit("--playouts 5000 --helpers 0");
    let written = read_json(&project.path("l.json"));
    let mut misses = Vec::new();
    for ((plan, row), level) in proposed.iter().zip(report.levels()).zip(written.as_array().unwrap()) {
        assert_eq!(
            (&row["verdict"], &row["move_limit"], &level["stars"]),
            (&json!("solvable"), &plan["move_limit"], &plan["stars"])
        );
        misses.extend((plan["reachable"] == true).then(|| (number(row, "win_rate") - 0.6).abs()));
    }
    let near = misses.iter().filter(|&&miss| miss <= 0.05).count();
    assert!(misses.len() >= 15 && near * 10 >= misses.len() * 9, "{misses:?}");
    assert!(!report.codes().contains(&"unreachable-stars"));
    assert!(plans(&project, "--win-rate 0.6").iter().all(|plan| plan["changed"] == false));
}

#[test]
fn where_no_limit_gives_the_rate_one_costs_few_wins_and_says_so() {
    let project = project(12, "");
    let free = project.audit("--playouts 2000");
    let plans = plans(&project, "--win-rate 100% --write");
    let limited = project.audit("--playouts 2000");
    assert!(
        plans.iter().any(|plan| plan["note"].as_str().is_some_and(|note| note.contains("costs few wins")))
    );
    for (free, limited) in free.levels().iter().zip(limited.levels()) {
        assert!(
            free["limit_for_win_rate"].is_number()
                && number(limited, "win_rate") >= 0.93 * number(free, "win_rate")
        );
    }
}

#[test]
fn no_limit_rules_out_the_stored_solution() {
    let project = Project::new();
    let detour = json!(["A -> C", "C -> D", "B -> A", "B -> D"]);
    let level = json!({"id": "x", "capacity": 2, "bottles": [[1, 2], [2, 1], [], []], "witness": detour});
    project.write_json("l.json", &level);
    let plan = &plans(&project, "l.json --win-rate 1% --write")[0];
    let report = project.audit("l.json");
    assert_eq!(
        json!([plan["move_limit"], report.level("x")["moves"], report.level("x")["witness"]]),
        json!([4, 3, "ok"])
    );
}

#[test]
fn peoples_moves_decide_where_there_are_enough() {
    let telemetry =
        "[pack.telemetry]\nfile = \"e.csv\"\noutcome = \"won\"\nwin = 1\nloss = 0\nmoves = \"moves\"\n";
    let project = project(3, telemetry);
    // Each number of moves from 41 to 80 wins one attempt in fifty.
    let mut log = String::from("level,won,moves\nl2,1,60\n");
    (0..500).for_each(|row| writeln!(log, "l1,{},{}", u8::from(row % 50 < 40), 41 + row % 50).unwrap());
    project.write("e.csv", log);
    let plans = plans(&project, "--win-rate 0.5");
    assert_eq!(
        json!([plans[0]["basis"], plans[0]["move_limit"], plans[1]["basis"]]),
        json!(["people", 65, "simulation"])
    );
    assert_eq!(project.audit("").level("l1")["limit_for_win_rate"], 65);
}

#[test]
fn a_studios_own_file_changes_only_in_its_limit() {
    let project = Project::new();
    let text = |limit: &Value| {
        format!("# First\nname: x\ntubes: [[1, 2, 1, 2], [2, 1, 2, 1], [], []]\nmaxMoves: {limit} # tight\n")
    };
    let config = "[[pack]]\npath = \"levels\"\ngame = \"sort\"\nformat = \"yaml\"\n[pack.fields]\nid = \"$.name\"\nbottles = \"$.tubes\"\n";
    project
        .write("config.toml", format!("{config}move_limit = \"$.maxMoves\"\n"))
        .write("levels/x.yaml", text(&json!(99)));
    let limit = plans(&project, "--win-rate 0.8 --write")[0]["move_limit"].clone();
    assert!(limit != 99 && project.read("levels/x.yaml") == text(&limit));

    project.write("config.toml", format!("{config}ignore = [\"maxMoves\"]\n"));
    project.run("tune --win-rate 0.8 --write").exits(1).says("no place for a move limit");
    assert_eq!(project.read("levels/x.yaml"), text(&limit));
}
