//! An engine of protocol 2 for the tests. It misbehaves as a level's `quirk` says, and as its arguments do:
//!
//! - `log` appends each request to `requests.log`.
//! - `farewell` writes `farewell.txt` a moment after its input ends.
//! - `helpers` offers one helper.
//! - `edits` offers to take a wall out of a maze.
//! - `without=MOVE` never allows that move.

mod games;

use std::io::{BufRead, Write};

use serde_json::{Value, json};

struct Engine {
    arguments: Vec<String>,
    level: Value,
    expansions: u64,
}

fn main() {
    let mut engine = Engine { arguments: std::env::args().collect(), level: Value::Null, expansions: 0 };
    let log = || std::fs::File::options().create(true).append(true).open("requests.log").unwrap();
    let mut log = engine.has("log").then(log);
    for line in std::io::stdin().lock().lines().map(Result::unwrap) {
        log.iter_mut().for_each(|log| log.write_all(format!("{line}\n").as_bytes()).unwrap());
        let request: Value = serde_json::from_str(&line).unwrap();
        let mut answer = engine.reply(&request);
        answer["request"] = request["request"].clone();
        println!("{answer}");
    }
    if engine.has("farewell") {
        std::thread::sleep(std::time::Duration::from_millis(20));
        std::fs::write("farewell.txt", "").unwrap();
    }
}

impl Engine {
    fn has(&self, argument: &str) -> bool {
        self.arguments.iter().any(|own| own == argument)
    }

    fn quirk(&self) -> &str {
        self.level["quirk"].as_str().unwrap_or_default()
    }

    fn reply(&mut self, request: &Value) -> Value {
        match request["type"].as_str().unwrap() {
            "hello" => json!({"type": "ready", "protocol": 2, "helpers": u8::from(self.has("helpers"))}),
            "start" => {
                self.level = request["level"].clone();
                self.told(games::start(&self.level, request["helpers"].as_u64().unwrap()), &Value::Null)
            }
            "expand" => {
                json!({"next": Value::from_iter(request["states"].as_array().unwrap().iter().map(|it| self.expand(it)))})
            }
            "edits" if self.has("edits") => json!({"edits": self.edits()}),
            _ => json!({"error": "unknown request"}),
        }
    }

    fn expand(&mut self, state: &Value) -> Value {
        self.expansions += 1;
        match self.quirk() {
            "crash" => {
                eprintln!("TypeError: the maze has no floor");
                std::process::exit(3)
            }
            "hang" => {
                eprintln!("still thinking");
                std::thread::park();
            }
            "flood" => while std::io::stdout().write_all(&[b'['; 4096]).is_ok() {},
            "chatter" => println!("loading textures"),
            "no-won" => return json!([{"move": "up", "state": 1}]),
            _ => {}
        }
        let mut children = games::children(&self.level, state);
        children.retain(|(step, _)| {
            !self.has(&format!("without={}", step.as_str().unwrap_or(&step.to_string())))
        });
        if self.quirk() == "dice" && !children.is_empty() {
            children.remove((self.expansions * self.expansions / 3) as usize % children.len());
        }
        let child = |(step, next): games::Child| {
            let mut told = self.told(next, state);
            told["move"] = step;
            told
        };
        children.into_iter().map(child).collect()
    }

    fn told(&self, mut state: Value, before: &Value) -> Value {
        let mut told = json!({"won": games::is_won(&self.level, &state)});
        match self.quirk() {
            "counter" | "keyed-counter" => {
                told["key"] = if self.quirk() == "counter" { Value::Null } else { state.clone() };
                state["moves"] = before["moves"].as_u64().map_or(0, |moves| moves + 1).into();
            }
            "forgetful-key" => told["key"] = state["at"].clone(),
            "any-order" => {
                let mut bottles = Vec::from_iter(state.as_array().unwrap().iter().map(Value::to_string));
                bottles.sort_unstable();
                told["key"] = bottles.concat().into();
            }
            "high-bound" => told["lower_bound"] = 50.into(),
            "good-bound" => {
                told["lower_bound"] = state.as_str().unwrap().matches('1').count().div_ceil(3).into()
            }
            "bad-estimate" => told["estimate"] = (100 - state.as_str().unwrap().matches('1').count()).into(),
            "drawn" => told["rows"] = json!([state]),
            _ => {}
        }
        told["state"] = state;
        told
    }

    fn edits(&self) -> Vec<Value> {
        let rows: Vec<String> = serde_json::from_value(self.level["maze"].clone()).unwrap();
        let mut edits = Vec::new();
        for (row, tiles) in rows.iter().enumerate() {
            for (column, tile) in tiles.match_indices(['#', '.']) {
                let mut maze = rows.clone();
                maze[row].replace_range(column..=column, if tile == "#" { "." } else { "#" });
                edits.push(
                    json!({"what": format!("toggle the wall at {row}, {column}"), "level": {"maze": maze}}),
                );
            }
        }
        edits
    }
}
