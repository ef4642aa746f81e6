//! A studio's engine, as one process for each thread that needs it. docs/protocol.md describes what is said.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::thread::{self, ThreadId};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Program;
use super::process::Process;
use crate::mutex::locked;
use crate::values::text_of;
use crate::words::{clip, clip_at, quote};

const NEWEST_PROTOCOL: u32 = 2;
/// Godot and Unity print a few lines of their own before any script runs.
const LONGEST_BANNER: usize = 200;
/// Of an error that the engine reports.
const LONGEST_REPORT: usize = 300;

pub struct Engine {
    pub program: Program,
    greeting: OnceLock<Result<Greeting, String>>,
    pool: Mutex<Pool>,
}

/// What the engine says of itself.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Greeting {
    pub protocol: u32,
    /// The most that the game has.
    #[serde(default)]
    pub helpers: usize,
    /// Its states are only the moves so far, so its keys say more about a position.
    #[serde(default)]
    pub replays: bool,
}

/// Gives a move in the one form that a game's witnesses have, if it is in any form that the game knows.
pub type Notation = fn(&Value) -> Option<Value>;

/// A level that only its engine understands.
#[derive(Clone)]
pub struct Opaque {
    pub engine: Arc<Engine>,
    /// These two are empty for a level that has been changed in memory, which no loader could find.
    pub id: String,
    pub file: String,
    pub game: &'static str,
    pub notation: Notation,
    /// As its file has it.
    pub level: Value,
    pub seed: u32,
    /// Equal for levels that differ only in their labels, and in what they store about their solution.
    pub fingerprint: blake3::Hash,
}

/// One way to start a level. A process plays the one that it was told of last.
pub struct Opening {
    number: u64,
    members: String,
}

pub enum Failure {
    /// It has answered with an error, and runs on.
    Declined(String),
    Broken(String),
}

#[derive(Default)]
struct Pool {
    idle: Vec<Worker>,
    busy: usize,
}

struct Worker {
    process: Process,
    thread: ThreadId,
    /// The number of the opening that it plays.
    playing: Option<u64>,
    requests: u64,
}

#[derive(Deserialize)]
struct Envelope {
    request: Option<Value>,
    error: Option<Value>,
}

/// An object as JSON, without its braces.
fn members_of(object: &Value) -> String {
    let text = object.to_string();
    text[1..text.len() - 1].to_owned()
}

impl Opaque {
    pub fn opening(&self, helpers: usize) -> Opening {
        static OPENINGS: AtomicU64 = AtomicU64::new(0);
        let Opaque { id, file, game, level, seed, .. } = self;
        let start =
            json!({"id": id, "file": file, "game": game, "level": level, "helpers": helpers, "seed": seed});
        Opening { number: OPENINGS.fetch_add(1, Ordering::Relaxed), members: members_of(&start) }
    }
}

impl Failure {
    /// It follows "the engine failed: ".
    pub fn into_words(self) -> String {
        let (Failure::Declined(words) | Failure::Broken(words)) = self;
        words
    }
}

impl Engine {
    /// Nothing runs until it is needed.
    pub fn new(program: Program) -> Engine {
        Engine { program, greeting: OnceLock::new(), pool: Mutex::default() }
    }

    /// The first call starts the engine. If that fails, it isn't tried again.
    pub fn greeting(&self) -> Result<Greeting, String> {
        let greet = || {
            let (worker, greeting) = Worker::start(&self.program)?;
            self.pool().idle.push(worker);
            Ok(greeting)
        };
        self.greeting.get_or_init(greet).clone()
    }

    pub fn can_solve(&self) -> bool {
        self.greeting().is_ok_and(|greeting| greeting.protocol >= 2)
    }

    /// The greeting, if there has been one.
    pub fn known_greeting(&self) -> Option<Result<Greeting, String>> {
        self.greeting.get().cloned()
    }

    /// Takes another run's word for it.
    pub fn assume(&self, greeting: Result<Greeting, String>) {
        _ = self.greeting.set(greeting);
    }

    /// Lets its processes exit in their own time. Others are started if it is needed again.
    pub fn dismiss(&self) {
        let idle = std::mem::take(&mut self.pool().idle);
        drop(idle);
    }

    /// Starts a level afresh.
    pub fn start<T: DeserializeOwned>(&self, opening: &Opening) -> Result<T, Failure> {
        self.with_worker(Some(opening), |worker| worker.open(opening))
    }

    /// A request about a level. `members` are its JSON without the braces.
    pub fn ask<T: DeserializeOwned>(
        &self,
        opening: &Opening,
        kind: &str,
        members: &str,
    ) -> Result<T, Failure> {
        self.with_worker(Some(opening), |worker| {
            if worker.playing != Some(opening.number) {
                worker.open::<Envelope>(opening)?;
            }
            worker.ask(kind, members)
        })
    }

    /// A request of protocol 1, which stands alone.
    pub fn ask_alone<T: DeserializeOwned>(&self, kind: &str, request: &Value) -> Result<T, Failure> {
        self.with_worker(None, |worker| worker.ask(kind, &members_of(request)))
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        locked(&self.pool)
    }

    fn with_worker<T>(
        &self,
        opening: Option<&Opening>,
        work: impl FnOnce(&mut Worker) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.greeting().map_err(Failure::Broken)?;
        let idle = self.pool().lend(opening);
        let worker = idle.map_or_else(|| Worker::start(&self.program).map(|(worker, _)| worker), Ok);
        let (result, kept) = match worker {
            Ok(mut worker) => match work(&mut worker) {
                Err(Failure::Broken(what)) => (Err(Failure::Broken(worker.process.fail(what))), None),
                result => (result, Some(Worker { thread: thread::current().id(), ..worker })),
            },
            Err(what) => (Err(Failure::Broken(what)), None),
        };
        let mut pool = self.pool();
        pool.busy -= 1;
        pool.idle.extend(kept);
        result
    }
}

impl Pool {
    /// `None` if another is to be started. A thread keeps to its own, so that none loses its level to another.
    fn lend(&mut self, opening: Option<&Opening>) -> Option<Worker> {
        let has_room = opening.is_some() && self.idle.len() + self.busy < rayon::current_num_threads();
        self.busy += 1;
        let playing = self.idle.iter().position(|it| it.playing == opening.map(|opening| opening.number));
        let own = || self.idle.iter().position(|it| it.thread == thread::current().id());
        let unused = || self.idle.iter().position(|it| it.requests == 0);
        let any = (!has_room && !self.idle.is_empty()).then_some(0);
        Some(self.idle.remove(playing.or_else(own).or_else(unused).or(any)?))
    }
}

fn not_json(line: &str) -> String {
    format!("it printed {}, which is not JSON (logs go to standard error)", quote(line))
}

impl Worker {
    fn start(program: &Program) -> Result<(Worker, Greeting), String> {
        let mut process = Process::start(program)?;
        match greet(&mut process) {
            Ok(greeting) => {
                Ok((Worker { process, thread: thread::current().id(), playing: None, requests: 0 }, greeting))
            }
            Err(what) => Err(process.fail(what)),
        }
    }

    fn open<T: DeserializeOwned>(&mut self, opening: &Opening) -> Result<T, Failure> {
        self.playing = None;
        let answer = self.ask("start", &opening.members)?;
        self.playing = Some(opening.number);
        Ok(answer)
    }

    fn ask<T: DeserializeOwned>(&mut self, kind: &str, members: &str) -> Result<T, Failure> {
        self.requests += 1;
        let (request, comma) = (self.requests, if members.is_empty() { "" } else { "," });
        self.process.send(format!(r#"{{"type":"{kind}","request":{request}{comma}{members}}}"#));
        let line = self.process.receive().map_err(Failure::Broken)?;
        let breach = |cause: serde_json::Error| {
            Failure::Broken(match cause.is_data() {
                true => format!("its answer to {kind} breaks the protocol ({})", clip(&cause.to_string())),
                false => not_json(&line),
            })
        };
        let envelope: Envelope = serde_json::from_str(&line).map_err(breach)?;
        if let Some(error) = envelope.error {
            let report = clip_at(&text_of(&error), LONGEST_REPORT).into_owned();
            return Err(Failure::Declined(format!("it reported \"{report}\"")));
        }
        match envelope.request.unwrap_or_default() {
            answered if answered.as_f64() == Some(request as f64) => {
                serde_json::from_str(&line).map_err(breach)
            }
            other => Err(Failure::Broken(format!(
                "it answered request {} when asked request {request}",
                clip(&other.to_string())
            ))),
        }
    }
}

fn greet(process: &mut Process) -> Result<Greeting, String> {
    process.send(json!({"type": "hello", "protocol": 1, "up_to": NEWEST_PROTOCOL}).to_string());
    let mut banner = Vec::new();
    let answer: Value = loop {
        let line =
            process.receive().map_err(|what| banner.first().map_or(what, |line: &String| not_json(line)))?;
        match serde_json::from_str(&line) {
            Ok(answer) => break answer,
            Err(_) if banner.len() < LONGEST_BANNER => banner.push(clip(&line).into_owned()),
            Err(_) => return Err(not_json(&banner[0])),
        }
    };
    match (Greeting::deserialize(&answer).ok().filter(|_| answer["type"] == "ready"), banner.first()) {
        (Some(Greeting { protocol: 1, .. }), Some(line)) => Err(not_json(line)),
        (Some(greeting @ Greeting { protocol: 1..=NEWEST_PROTOCOL, .. }), _) => Ok(greeting),
        _ => Err(format!(
            r#"it answered {} rather than {{"type": "ready", "protocol": {NEWEST_PROTOCOL}}}"#,
            clip(&answer.to_string())
        )),
    }
}
