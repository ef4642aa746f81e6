//! Has the studio's own engine replay each witness and solution, and compares it with ours move by move.
//! docs/engine.md describes the protocol.

mod process;

use crate::values::text_of;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Inspection;
use crate::Level;
use crate::audit::examine::with_helpers;
use crate::finding::{Code, Problem};
use crate::program::Program;
use crate::puzzle::Puzzle;
use crate::puzzle::luck::InPlay;
use crate::rules::Move;
use crate::words::{clip, quote};
use process::Process;

const PROTOCOL: u32 = 1;

#[derive(Deserialize)]
struct Answer {
    request: u64,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    legal: bool,
    won: Option<bool>,
    state: Option<Value>,
}

pub fn check(inspection: &mut Inspection) {
    let settings = &inspection.pack.pack.settings;
    let Some(engine) = &settings.engine else { return };
    if inspection.policy.severity(Code::EngineDisagrees).is_none() {
        return;
    }
    // A failure goes on the pack, so that exempting one level can't hide that the rest went unchecked.
    if let Err(failure) = compare_pack(inspection, engine) {
        let problem = Problem::new(Code::EngineDisagrees, 1, format!("the engine failed {failure}."))
            .advise("Fix it: the levels from there on are unchecked.");
        inspection.raise_on_pack(problem);
    }
}

fn compare_pack(inspection: &mut Inspection, engine: &Program) -> Result<(), String> {
    let mut process = greet(engine).map_err(|failure| format!("at the start: {failure}"))?;
    let mut request = 0;
    for (index, level) in inspection.levels().filter(|(_, level)| level.entry.source.is_selected) {
        let Some(puzzle) = level.entry.puzzle.as_deref() else { continue };
        for Play { name, helpers, deal, moves } in plays(level) {
            let puzzle = &*InPlay::of(puzzle, deal);
            request += 1;
            let steps = replay(&mut process, request, level, puzzle, helpers, &moves)
                .map_err(|failure| format!("on {}: {failure}", clip(level.id())))?;
            if let Some((step, what)) = first_difference(puzzle, helpers, &moves, &steps) {
                let facts =
                    format!("move {} of {name}, {}: {what}.", step + 1, puzzle.name_move(moves[step]));
                let advice = "Bring the two sets of rules back in line.";
                inspection.report(index, Code::EngineDisagrees, &facts, advice);
                break;
            }
        }
    }
    Ok(())
}

fn greet(engine: &Program) -> Result<Process, String> {
    let mut process = Process::start(engine)?;
    match process.ask(&json!({"type": "hello", "protocol": PROTOCOL}))? {
        answer if answer["type"] == "ready" && answer["protocol"] == PROTOCOL => Ok(process),
        answer => Err(format!(
            "it answered {} rather than {{\"type\": \"ready\", \"protocol\": {PROTOCOL}}}",
            clip(&answer.to_string())
        )),
    }
}

struct Play {
    name: String,
    helpers: usize,
    deal: Option<u32>,
    moves: Vec<Move>,
}

/// Each distinct list of moves.
fn plays(level: &Level) -> Vec<Play> {
    let witness = level.entry.witness.iter().map(|witness| Play {
        name: "the witness".into(),
        helpers: 0,
        deal: witness.deal,
        moves: witness.moves(),
    });
    let mut plays: Vec<Play> = witness.collect();
    let deal = level.outcome.deal();
    for helpers in 0..level.outcome.solves.len() {
        let name = format!("our solution{}", with_helpers(helpers));
        let is_new = |moves: &&[Move]| plays.iter().all(|known| known.moves != *moves || known.deal != deal);
        plays.extend(level.outcome.solution(helpers).filter(is_new).map(|moves| Play {
            name,
            helpers,
            deal,
            moves: moves.to_vec(),
        }));
    }
    plays.retain(|play| !play.moves.is_empty());
    plays
}

fn replay(
    process: &mut Process,
    request: u64,
    level: &Level,
    puzzle: &dyn Puzzle,
    helpers: usize,
    moves: &[Move],
) -> Result<Vec<Step>, String> {
    let answer = process.ask(&json!({
        "type": "replay", "request": request, "id": level.id(), "file": level.entry.source.shown,
        "game": level.game(), "level": puzzle.export(), "helpers": helpers,
        "moves": moves.iter().map(|&step| puzzle.export_move(step)).collect::<Value>(),
    }))?;
    if let Some(error) = answer["error"].as_str() {
        return Err(format!("it reported {}", quote(error)));
    }
    match Answer::deserialize(&answer) {
        Ok(answer) if answer.request == request => Ok(answer.steps),
        Ok(answer) => Err(format!("it answered request {} when asked request {request}", answer.request)),
        Err(cause) => Err(format!("its answer breaks the protocol ({})", clip(&cause.to_string()))),
    }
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
