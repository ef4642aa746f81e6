//! `check_rules` passes the real games, and catches each promise that a toy game breaks.

use std::sync::atomic::{AtomicU32, Ordering};

use levelaudit::{Auditor, ErrorKind, Game, Games, Move, Rules, Solve, Verdict};

use crate::sokoban::Sokoban;

/// Count down from 7 to 0 by ones and twos, which takes four moves.
#[derive(serde::Deserialize)]
struct Countdown {
    flaw: String,
    #[serde(skip)]
    calls: AtomicU32,
}

/// Two are equal whatever their `moves`.
#[derive(Clone, Eq)]
struct Count {
    left: u32,
    moves: u32,
}

impl PartialEq for Count {
    fn eq(&self, other: &Self) -> bool {
        self.left == other.left
    }
}

impl std::hash::Hash for Count {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.left.hash(hasher);
    }
}

impl Rules for Countdown {
    type Position = Count;

    fn start(&self) -> Count {
        Count { left: 7, moves: 0 }
    }

    fn moves(&self, count: &Count) -> Vec<Move> {
        let mut moves: Vec<Move> = (1..=count.left.min(2)).map(Move).collect();
        match self.flaw.as_str() {
            "shuffles" if self.calls.fetch_add(1, Ordering::Relaxed).is_multiple_of(2) => moves.reverse(),
            "repeats" if count.left == 3 => moves.push(Move(1)),
            "remembers" if count.moves > 4 => moves.truncate(0),
            _ => {}
        }
        moves
    }

    fn play(&self, count: &mut Count, step: Move) {
        *count = Count { left: count.left - step.0, moves: count.moves + 1 };
    }

    fn is_won(&self, count: &Count) -> bool {
        count.left == 0
    }

    fn lower_bound(&self, count: &Count) -> Option<u32> {
        match self.flaw.as_str() {
            "overestimates" => Some(count.left),
            "despairs" if count.left == 4 => None,
            _ => Some(count.left.div_ceil(2)),
        }
    }

    fn seen(&self, count: &Count) -> Count {
        Count { left: if self.flaw == "hides" { 1 } else { count.left }, ..*count }
    }

    fn solve_fast(&self, _max_nodes: u64) -> Option<Solve> {
        match self.flaw.as_str() {
            "stops short" => Some(Solve::new(Some(vec![Move(2); 3]), 3, 1)),
            "gives up" => Some(Solve::unsolvable(1)),
            _ => None,
        }
    }
}

impl Game for Countdown {
    const NAME: &str = "countdown";
    const FIELDS: &[&str] = &["flaw"];
    type Setup = Countdown;

    fn new(setup: Countdown) -> Result<Self, String> {
        Ok(setup)
    }

    fn name_move(&self, step: Move) -> String {
        if self.flaw == "misnames" { "1".into() } else { step.0.to_string() }
    }
}

fn countdown(flaw: &str, witness: &str) -> Auditor {
    let level = format!(r#"{{"game": "countdown", "flaw": "{flaw}", "witness": [{witness}]}}"#);
    Auditor::new().games(Games::default().with::<Countdown>()).text("toy.json", level)
}

#[test]
fn each_broken_promise_is_named_with_the_way_there() {
    countdown("none", "").check_rules().unwrap();
    for (flaw, words) in [
        ("shuffles", "at the start: `moves` gave another list"),
        ("repeats", "`moves` lists a move twice"),
        ("remembers", "an equal position that plays differently"),
        ("overestimates", "at the start: `lower_bound` is Some(7), but it is won in 4 moves"),
        ("despairs", "`lower_bound` is None, but it is won in 2 moves"),
        ("hides", "`seen` changes the legal moves"),
        ("stops short", "`solve_fast` doesn't win"),
        ("gives up", "`solve_fast` rules out a win in 4 moves"),
        ("misnames", "isn't read back"),
    ] {
        let error = countdown(flaw, "1, 1, 1, 1, 1, 1, 1").check_rules().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Game);
        assert!(error.to_string().starts_with("toy.json:1: toy, "), "{error}");
        assert!(error.to_string().contains(words), "{flaw}: {error}");
    }
}

#[test]
fn a_solver_that_the_rules_contradict_gives_no_verdict() {
    for (flaw, witness) in [("stops short", ""), ("gives up", "2, 2, 2, 1")] {
        let audit = countdown(flaw, witness).run().unwrap();
        assert_eq!(audit.levels().next().unwrap().verdict(), Verdict::Unknown);
        assert_eq!((audit.passed(), audit.findings()[0].code()), (false, "solver-fault"));
    }
}

#[test]
fn the_games_keep_their_promises() {
    let level =
        serde_json::json!({"game": "sokoban", "rows": ["######", "#    #", "# $$ #", "#@ ..#", "######"]});
    let auditor = Auditor::new().games(Games::default().with::<Sokoban>());
    let auditor = auditor.text("boxes.json", level.to_string());
    auditor.path("packs/sort/chapter-01").path("packs/block/chapter-01").check_rules().unwrap();
}

#[test]
fn nothing_to_test_is_no_pass() {
    let error = Auditor::new().text("empty.json", "{}").check_rules().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
}
