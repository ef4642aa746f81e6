//! Has an engine of protocol 1 replay each witness and solution, and compares it with our rules move by move.

use serde::Deserialize;
use serde_json::{Value, json};

use super::plays::{ADVICE, Play, plays};
use crate::Level;
use crate::finding::Code;
use crate::program::{Engine, Failure};
use crate::puzzle::Puzzle;
use crate::puzzle::luck::InPlay;
use crate::rules::Move;
use crate::values::text_of;
use crate::words::clip;

#[derive(Deserialize)]
struct Answer {
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    legal: bool,
    won: Option<bool>,
    state: Option<Value>,
}

/// The error says on which level the engine failed, and how.
pub fn check<'l>(engine: &Engine, levels: impl Iterator<Item = &'l mut Level>) -> Result<(), String> {
    for level in levels {
        let facts = disagreement(engine, level)
            .map_err(|it| format!("on {}: {}", clip(level.id()), it.into_words()))?;
        level.outcome.disagreement =
            facts.map(|facts| level.problem(Code::EngineDisagrees, facts).advise(ADVICE));
    }
    Ok(())
}

fn disagreement(engine: &Engine, level: &Level) -> Result<Option<String>, Failure> {
    let Some(puzzle) = level.entry.puzzle.as_deref() else { return Ok(None) };
    for Play { name, helpers, deal, moves } in plays(level) {
        let puzzle = &*InPlay::of(puzzle, deal);
        let request = json!({
            "id": level.id(),
            "file": level.entry.source.shown,
            "game": level.game(),
            "level": puzzle.export(),
            "helpers": helpers,
            "moves": moves.iter().map(|&step| puzzle.export_move(step)).collect::<Value>(),
        });
        let Answer { steps } = engine.ask_alone("replay", &request)?;
        if let Some((step, what)) = first_difference(puzzle, helpers, &moves, &steps) {
            return Ok(Some(format!(
                "move {} of {name}, {}: {what}.",
                step + 1,
                puzzle.name_move(moves[step])
            )));
        }
    }
    Ok(None)
}

/// The index of the move, and what differs there.
fn first_difference(
    puzzle: &dyn Puzzle,
    helpers: usize,
    moves: &[Move],
    steps: &[Step],
) -> Option<(usize, String)> {
    let mut position = puzzle.start(helpers);
    for (index, &step) in moves.iter().enumerate() {
        let Some(theirs) = steps.get(index) else {
            return Some((index, "your engine stopped before it".into()));
        };
        let difference = match (position.play(step).is_ok(), theirs.legal) {
            (false, false) => return None,
            (true, false) => Some("your engine refuses it, and ours allows it".into()),
            (false, true) => Some("your engine allows it, and ours refuses it".into()),
            (true, true) => {
                differ("state", &position.export(), theirs.state.as_ref().unwrap_or(&Value::Null))
                    .or_else(|| differ("won", &position.is_won().into(), &theirs.won.into()))
            }
        };
        if difference.is_some() || position.is_won() {
            return difference.map(|what| (index, what));
        }
    }
    None
}

/// An object must have our first key and may leave out the others. A number equals its text.
fn differ(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(given)) => {
            let mut compared =
                ours.iter().enumerate().filter(|(at, (key, _))| *at == 0 || given.contains_key(*key));
            compared.find_map(|(_, (key, value))| differ(key, value, &theirs[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => ours
            .iter()
            .zip(theirs)
            .enumerate()
            .find_map(|(at, (ours, theirs))| differ(&format!("{path}[{at}]"), ours, theirs)),
        _ if text_of(ours) == text_of(theirs) => None,
        _ => Some(format!(
            "{path} is {} in your engine and {} in ours",
            clip(&theirs.to_string()),
            clip(&ours.to_string())
        )),
    }
}
