//! `pddl` and `replay --plan`.

use std::process::Command;

use serde_json::json;

use crate::support::{Project, Run, read_json, repository};

#[test]
fn a_plan_is_played_one_layer_to_a_pour() {
    let project = Project::new();
    project.write("l.json", "[[1, 1], [1, 1]]").run("pddl l.json --out p").exits(0);
    assert!(
        project.read("p/domain.pddl").contains(":strips :typing")
            && project.read("p/problem.pddl").contains("(graded bottle-b sorted)")
    );
    let pour = "(pour bottle-a bottle-b color-0)\n";
    project
        .write("plan", format!("{pour}1: (POUR BOTTLE-A BOTTLE-B)\n; cost = 2\n"))
        .run("replay l.json --plan plan")
        .exits(0)
        .says("Won in 2 moves");
    project.write("plan", pour).run("replay l.json --plan plan").exits(1).says("not won after 1 move");
    project.write("plan", "(fly a b)").run("replay l.json --plan plan").exits(1).says("is not an action");
}

#[test]
#[ignore = "needs FAST_DOWNWARD, the path of fast-downward.py"]
fn fast_downward_finds_the_same_optimum_and_the_same_dead_ends() {
    let (project, planner) = (Project::new(), std::env::var("FAST_DOWNWARD").unwrap());
    let known = read_json(&repository("tests/data/known/sort-small.json"));
    let balls = known
        .as_array()
        .unwrap()
        .iter()
        .filter(|level| level["pour"] == "unit" && level["bottles"].as_array().unwrap().len() <= 5);
    let (lost, won): (Vec<_>, Vec<_>) = balls.cloned().partition(|level| level["meta"]["moves"].is_null());
    let odd_sizes = json!({"pour": "unit", "capacity": 2, "bottles": [{"layers": [1, 2, 1], "capacity": 3, "hidden": 2}, [2, 1], [], {"layers": [], "locked": true}]});
    assert!(lost.len() >= 3 && won.len() >= 10);
    for level in lost.iter().take(4).chain(won.iter().take(10)).chain([&odd_sizes]) {
        project.write_json("l.json", level).run("pddl l.json --out .").exits(0);
        let moves = project.audit("l.json --helpers 0").levels()[0]["moves"].clone();
        let mut command = Command::new("python3");
        command
            .args([&planner, "domain.pddl", "problem.pddl", "--search", "astar(blind())"])
            .current_dir(project.path(""));
        let run = Run::of(&mut command, "");
        if moves.is_null() {
            // The translator's and the search's codes for a proof that there is no plan.
            assert!(matches!(run.status, Some(10 | 11)), "{level}: {run:?}");
        } else {
            run.exits(0).says(&format!("Plan length: {moves} step"));
            project.run("replay l.json --plan sas_plan").exits(0).says(&format!("Won in {moves} move"));
        }
    }
}
