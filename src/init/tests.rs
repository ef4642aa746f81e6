//! `init` on a game that only declares its fields.

use serde_json::{Value, json};

use super::{Answers, Checklist, Prompt, User, set_up};
use crate::fields::{Field, Type};
use crate::puzzle::Games;
use crate::rules::{Game, Move, Rules};

/// Add the steps in any order, to reach the goal from the start.
#[derive(serde::Deserialize)]
struct Sums {
    steps: Vec<u32>,
    start: u32,
    goal: u32,
}

impl Rules for Sums {
    type Position = u32;

    fn start(&self) -> u32 {
        self.start
    }

    fn moves(&self, sum: &u32) -> Vec<Move> {
        self.steps.iter().filter(|&step| sum + step <= self.goal).map(|&step| Move(step)).collect()
    }

    fn play(&self, sum: &mut u32, step: Move) {
        *sum += step.0;
    }

    fn is_won(&self, sum: &u32) -> bool {
        *sum == self.goal
    }
}

impl Game for Sums {
    const NAME: &str = "sums";
    type Setup = Sums;

    fn fields() -> Vec<Field> {
        const NUMBER: Type = Type::Whole(0, 99);
        vec![
            Field::new("steps", Type::List(&NUMBER, 9), "What may be added."),
            Field::new("start", NUMBER, "The first sum.").also_called(&["from"]),
            Field::new("goal", NUMBER, "The sum that wins."),
        ]
    }

    fn new(level: Sums) -> Result<Self, String> {
        Ok(level)
    }
}

/// Leaves every question open, and notes the flags that would answer it.
impl User for Vec<String> {
    fn tell(&mut self, _: &str) {}

    fn answer(&mut self, prompt: &Prompt, _: &dyn Fn(&str) -> bool) -> Option<String> {
        self.extend(prompt.question.replies.iter().map(|reply| format!("{}{}", prompt.flag, reply.value)));
        None
    }

    fn pick_out(&mut self, _: &Checklist) -> Option<Vec<usize>> {
        None
    }
}

/// The flags that `init` offers, and the config that it writes.
fn init(level: Value, given: &[(&str, &str)]) -> (Vec<String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let (levels, config) = (folder.path().join("l.json"), folder.path().join("config.toml"));
    std::fs::write(&levels, level.to_string()).unwrap();
    let given = given.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    let (answers, mut offered) = (Answers { given, takes_likeliest: false }, Vec::new());
    set_up(&levels, &config, &Games::default().with::<Sums>(), &answers, &mut offered).unwrap();
    (offered, std::fs::read_to_string(config).unwrap())
}

#[test]
fn names_and_types_settle_the_fields() {
    let (offered, config) = init(json!({"Goal": 9, "coins": [2, 3], "from": 1}), &[]);
    assert!(offered.is_empty(), "{offered:?}");
    for line in ["steps = \"$.coins\"", "start = \"$.from\"", "goal = \"$.Goal\""] {
        assert!(config.contains(line), "{config}");
    }
}

#[test]
fn fields_that_could_trade_places_are_asked_about() {
    let level = json!({"coins": [2, 3], "a": 9, "b": 1});
    let (offered, config) = init(level.clone(), &[]);
    assert_eq!(offered, ["start=a", "start=b", "goal=b", "goal=a"]);
    assert!(config.contains("unconfirmed") && !config.contains("start ="), "{config}");

    let (offered, config) = init(level, &[("start", "b")]);
    assert_eq!(offered, ["goal=a"]);
    assert!(config.contains("start = \"$.b\""), "{config}");
}
