//! The requests about one level, and what has gone wrong with them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::json::{Key, key_of, key_of_raw, parsed};
use crate::finding::{Code, Problem};
use crate::mutex::locked;
use crate::program::{Failure, Opaque, Opening};
use crate::rules::{MOST_HELPERS, Move};
use crate::values::{spoken, text_of};

pub struct Link {
    pub level: Opaque,
    /// By the number of helpers.
    openings: [OnceLock<Opening>; MOST_HELPERS + 1],
    moves: Mutex<Moves>,
    /// The states that have been sent to `expand`.
    sent: AtomicU64,
    /// For one of those.
    slowest_micros: AtomicU64,
    /// After a failure the engine is asked nothing more, and every position seems to have no moves.
    pub failure: OnceLock<Problem>,
    pub doubt: OnceLock<String>,
}

/// Each move that has come up, numbered in that order.
#[derive(Default)]
struct Moves {
    written: Vec<Value>,
    by_key: HashMap<Key, Move>,
    by_spelling: HashMap<Box<str>, Move>,
}

/// A position, as the engine has told it. The default stands in for the start of a level that it has failed on.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct State {
    pub json: Box<RawValue>,
    pub key: Key,
    /// The engine's own key, if that says more about the position than the state does.
    essence: Option<Box<RawValue>>,
    pub is_won: bool,
    pub estimate: Option<f64>,
    pub lower_bound: Option<f64>,
    pub rows: Vec<String>,
}

pub type Children = Vec<(Move, State)>;

/// A state in an answer, with what stands beside it.
#[derive(Deserialize)]
struct Told {
    #[serde(rename = "move", default, deserialize_with = "even_if_null")]
    step: Option<Box<RawValue>>,
    state: Box<RawValue>,
    won: bool,
    key: Option<Box<RawValue>>,
    estimate: Option<f64>,
    lower_bound: Option<f64>,
    rows: Option<Vec<String>>,
}

fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Box::deserialize(deserializer).map(Some)
}

#[derive(Deserialize)]
struct Expansion {
    next: Vec<Vec<Told>>,
}

#[derive(Deserialize)]
pub struct Edit {
    pub what: String,
    pub level: Value,
}

#[derive(Deserialize)]
struct Edits {
    edits: Vec<Edit>,
}

impl State {
    /// What to take apart, and to show.
    pub fn described(&self) -> Value {
        parsed(self.essence.as_ref().unwrap_or(&self.json))
    }

    pub fn bytes(&self) -> usize {
        size_of::<State>() + self.json.get().len() + self.essence.as_ref().map_or(0, |key| key.get().len())
    }
}

impl Link {
    pub fn new(level: Opaque) -> Link {
        let (failure, doubt) = (OnceLock::new(), OnceLock::new());
        Link {
            level,
            openings: Default::default(),
            moves: Mutex::default(),
            sent: 0.into(),
            slowest_micros: 0.into(),
            failure,
            doubt,
        }
    }

    pub fn sent(&self) -> u64 {
        self.sent.load(Ordering::Relaxed)
    }

    pub fn most_helpers(&self) -> usize {
        self.level.engine.greeting().map_or(0, |greeting| greeting.helpers)
    }

    /// Only the first is kept.
    pub fn note_doubt(&self, what: String) {
        _ = self.doubt.set(what);
    }

    fn opening(&self, helpers: usize) -> &Opening {
        self.openings[helpers].get_or_init(|| self.level.opening(helpers))
    }

    fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Option<T> {
        if self.failure.get().is_some() {
            return None;
        }
        let fail = |failure: Failure| {
            let facts = format!("your engine failed on it: {}.", failure.into_words());
            let advice = "Have a programmer mend that. `levelaudit solve` tries this level alone.";
            _ = self.failure.set(Problem::new(Code::EngineFailed, 1, facts).advise(advice));
        };
        work().map_err(fail).ok()
    }

    pub fn start(&self, helpers: usize) -> State {
        let start = self.attempt(|| {
            if self.level.engine.greeting().is_ok_and(|greeting| greeting.protocol < 2) {
                return Err(Failure::Declined("it speaks only protocol 1, which can't solve a level".into()));
            }
            self.state(self.level.engine.start(self.opening(helpers))?)
        });
        if start.as_ref().is_some_and(|start| start.is_won) && helpers == 0 {
            let problem = Problem::new(Code::AlreadyWon, 1, "it is won before the first move.");
            _ = self.failure.set(problem.advise("Change the layout."));
        }
        start.unwrap_or_default()
    }

    /// The moves of each state. `is_shown` asks for drawings too.
    pub fn expand(&self, helpers: usize, mut states: &[&State], is_shown: bool) -> Option<Vec<Children>> {
        let mut all = Vec::new();
        while !states.is_empty() {
            let (some, rest) = states.split_at(self.states_in_time().min(states.len()));
            all.extend(self.attempt(|| self.expand_at_once(helpers, some, is_shown))?);
            states = rest;
        }
        Some(all)
    }

    /// A slow engine gets a batch in several requests, so that none comes near its timeout. That changes no result.
    fn states_in_time(&self) -> usize {
        const MARGIN: u128 = 10;
        let slowest = u128::from(self.slowest_micros.load(Ordering::Relaxed)).max(1);
        (self.level.engine.program.timeout.as_micros() / MARGIN / slowest).clamp(1, 1 << 20) as usize
    }

    fn expand_at_once(
        &self,
        helpers: usize,
        states: &[&State],
        is_shown: bool,
    ) -> Result<Vec<Children>, Failure> {
        self.sent.fetch_add(states.len() as u64, Ordering::Relaxed);
        let listed = Vec::from_iter(states.iter().map(|state| state.json.get())).join(",");
        let members = format!(r#""states":[{listed}]{}"#, if is_shown { r#","rows":true"# } else { "" });
        let asked = Instant::now();
        let Expansion { next } = self.level.engine.ask(self.opening(helpers), "expand", &members)?;
        self.slowest_micros
            .fetch_max(asked.elapsed().as_micros() as u64 / states.len() as u64, Ordering::Relaxed);
        if next.len() != states.len() {
            return Err(breach(format!("{} lists of moves for {} states", next.len(), states.len())));
        }
        next.into_iter().map(|told| self.children(told)).collect()
    }

    fn children(&self, told: Vec<Told>) -> Result<Children, Failure> {
        let mut children = Children::with_capacity(told.len());
        let mut keys: HashMap<Move, Key> = HashMap::with_capacity(told.len());
        for mut told in told {
            let step = told.step.take().ok_or_else(|| breach("a state with no \"move\"".into()))?;
            let (step, state) = (self.number_spelled(&step), self.state(told)?);
            match keys.insert(step, state.key) {
                None => children.push((step, state)),
                Some(key) if key == state.key => {}
                Some(_) => self.note_doubt(format!(
                    "it lists the move {} twice for one state, with different results",
                    spoken(&self.written(step))
                )),
            }
        }
        Ok(children)
    }

    fn state(&self, told: Told) -> Result<State, Failure> {
        let Told { state, won, key, estimate, lower_bound, rows, .. } = told;
        let digest = key_of_raw(key.as_ref().unwrap_or(&state));
        let replays = || self.level.engine.greeting().is_ok_and(|greeting| greeting.replays);
        Ok(State {
            key: digest.map_err(|cause| breach(format!("a state that can't be read ({cause})")))?,
            json: state,
            essence: key.filter(|key| key.get().starts_with(['[', '{']) || replays()),
            is_won: won,
            estimate,
            lower_bound,
            rows: rows.unwrap_or_default(),
        })
    }

    /// An engine that doesn't know the request has none.
    pub fn edits(&self) -> Vec<Edit> {
        let answer = self.level.engine.ask(self.opening(0), "edits", "");
        answer.map_or(Vec::new(), |Edits { edits }| edits)
    }

    fn number_spelled(&self, spelled: &RawValue) -> Move {
        let known = locked(&self.moves).by_spelling.get(spelled.get()).copied();
        known.unwrap_or_else(|| {
            let step = self.number(parsed(spelled));
            locked(&self.moves).by_spelling.insert(spelled.get().into(), step);
            step
        })
    }

    pub fn number(&self, step: Value) -> Move {
        let step = (self.level.notation)(&step).unwrap_or(step);
        let Moves { written, by_key, .. } = &mut *locked(&self.moves);
        *by_key.entry(key_of(&step)).or_insert_with(|| {
            written.push(step);
            Move(written.len() as u32 - 1)
        })
    }

    pub fn written(&self, step: Move) -> Value {
        locked(&self.moves).written.get(step.0 as usize).cloned().unwrap_or_default()
    }

    pub fn name(&self, step: Move) -> String {
        text_of(&self.written(step))
    }

    /// In the order of their numbers.
    pub fn all_moves(&self) -> Vec<Value> {
        locked(&self.moves).written.clone()
    }
}

fn breach(what: String) -> Failure {
    Failure::Declined(format!("its answer breaks the protocol, with {what}"))
}
