//! Levels that are played by a studio's own code. tests/engine is that code.

mod changing;
#[path = "../../engine/games.rs"]
mod games;
mod releases;
mod shares;
mod solving;
mod trust;
mod understudy;
mod windows;

use serde_json::{Value, json};

use crate::support::{Project, example};

/// Won in 8 moves, by way of the key.
const MAZE: [&str; 3] = ["@.D.E", ".####", "k...."];

fn maze(id: &str, more: Value) -> Value {
    let mut level = json!({"id": id, "maze": MAZE});
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    level
}

/// The config's line for the engine, with these arguments.
fn engine(arguments: &str) -> String {
    let program = example("test-engine");
    format!(
        "engine = {}\n",
        Value::from_iter([program.to_str().unwrap()].into_iter().chain(arguments.split_whitespace()))
    )
}

fn configure(project: &Project, arguments: &str) {
    project.write(
        "config.toml",
        format!("[[pack]]\npath = \"levels.json\"\ngame = \"engine\"\n{}", engine(arguments)),
    );
}

fn project(levels: Value, arguments: &str) -> Project {
    let project = Project::new();
    configure(project.write_json("levels.json", &levels), arguments);
    project
}

/// What an engine with the argument `log` has had since the last call.
fn take_requests(project: &Project) -> Vec<Value> {
    let requests =
        project.read("requests.log").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    project.write("requests.log", "");
    requests
}

fn expanded(requests: &[Value]) -> Vec<&Value> {
    requests.iter().filter_map(|request| request["states"].as_array()).flatten().collect()
}
