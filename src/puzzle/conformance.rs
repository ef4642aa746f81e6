//! Tests that a game keeps the promises of [`Rules`](super::Rules), on one level.
//!
//! It walks the known wins and then every position near them and near the start, without the game's lower bound.
//! A win that it reaches is a real one, so no bound may rule it out. It can show that a game is wrong, but never
//! that it is right.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::{Puzzle, replay};
use crate::doc::Document;
use crate::rules::{Game, Move, NEVER};
use crate::search::generic;
use crate::words::count;

const MOST_POSITIONS: usize = 5000;
const SEARCH_NODES: u64 = 20_000;
/// The moves of other positions that are tried in each, to see that they are refused where they aren't listed.
const MOST_STRANGERS: usize = 50;

/// A promise that the game broke.
pub struct Breach {
    /// The moves that lead to where it did.
    after: Vec<Move>,
    what: String,
}

impl Breach {
    pub fn describe(&self, puzzle: &dyn Puzzle) -> String {
        let names: Vec<String> = self.after.iter().map(|&step| puzzle.name_move(step)).collect();
        let place =
            if names.is_empty() { "at the start".into() } else { format!("after {}", names.join("; ")) };
        format!("{place}: {}", self.what)
    }
}

struct Visit<P> {
    position: P,
    /// The position before it, and the move from there.
    reached_by: Option<(usize, Move)>,
    /// Every walked position that has a move to it.
    parents: Vec<usize>,
}

struct Walk<'a, R: Game> {
    rules: &'a R,
    puzzle: &'a dyn Puzzle,
    visits: Vec<Visit<R::Position>>,
    known: HashMap<R::Position, usize>,
    moves_met: BTreeSet<Move>,
}

/// `witness` needn't win, or be legal.
pub fn check<R: Game>(rules: &R, puzzle: &dyn Puzzle, witness: &[Move]) -> Result<(), Breach> {
    let start = rules.start();
    let mut walk = Walk {
        rules,
        puzzle,
        visits: vec![Visit { position: start.clone(), reached_by: None, parents: Vec::new() }],
        known: HashMap::from([(start.clone(), 0)]),
        moves_met: BTreeSet::new(),
    };
    walk.expect(0, rules.start() == start, "`start` gave another position the second time")?;
    // The searches below trust these promises.
    walk.expand(0)?;

    let fast = rules.solve_fast(SEARCH_NODES).or_else(|| rules.shortcut()?.solves(0, SEARCH_NODES).pop());
    let searched = generic::solve(rules, &start, None, SEARCH_NODES);
    for line in [Some(witness), searched.best.as_deref(), fast.as_ref().and_then(|it| it.best.as_deref())] {
        walk.follow(line.unwrap_or_default())?;
    }
    let mut next = 1;
    while next < walk.visits.len() && walk.visits.len() < MOST_POSITIONS {
        walk.expand(next)?;
        next += 1;
    }

    let distances = walk.distances();
    walk.check_bounds(&distances)?;
    let Some(fast) = fast else { return Ok(()) };
    let wins = fast.best.as_deref().is_none_or(|moves| replay::wins(puzzle, 0, moves));
    walk.expect(0, wins, "the solution from `solve_fast` doesn't win")?;
    let what = format!("`solve_fast` rules out a win in {}, and there is one", count(distances[0], "move"));
    walk.expect(0, fast.lower_bound <= distances[0], &what)
}

impl<R: Game> Walk<'_, R> {
    fn expect(&self, mut index: usize, holds: bool, what: &str) -> Result<(), Breach> {
        if holds {
            return Ok(());
        }
        let mut after = Vec::new();
        while let Some((before, step)) = self.visits[index].reached_by {
            after.push(step);
            index = before;
        }
        after.reverse();
        Err(Breach { after, what: what.into() })
    }

    fn after(&self, position: &R::Position, step: Move) -> R::Position {
        let mut next = position.clone();
        self.rules.play(&mut next, step);
        next
    }

    /// Walks a line of play for as long as it is legal.
    fn follow(&mut self, line: &[Move]) -> Result<(), Breach> {
        let mut index = 0;
        for &step in line {
            let position = &self.visits[index].position;
            if self.rules.is_won(position) || !self.rules.moves(position).contains(&step) {
                break;
            }
            index = self.take(index, step)?;
        }
        Ok(())
    }

    /// Makes a move, and returns the index of where it leads.
    fn take(&mut self, from: usize, step: Move) -> Result<usize, Breach> {
        let rules = self.rules;
        let next = self.after(&self.visits[from].position, step);
        let repeats = next == self.after(&self.visits[from].position, step);
        self.expect(from, repeats, "`play` gave another position the second time")?;

        let index = *self.known.entry(next.clone()).or_insert(self.visits.len());
        if let Some(Visit { position: twin, .. }) = self.visits.get(index) {
            let moves = rules.moves(twin);
            let plays_alike = rules.is_won(twin) == rules.is_won(&next)
                && moves == rules.moves(&next)
                && moves.iter().all(|&step| self.after(twin, step) == self.after(&next, step));
            self.expect(index, plays_alike, "other moves lead to an equal position that plays differently")?;
        } else {
            self.visits.push(Visit { position: next, reached_by: Some((from, step)), parents: Vec::new() });
        }
        self.visits[index].parents.push(from);
        Ok(index)
    }

    fn expand(&mut self, index: usize) -> Result<(), Breach> {
        let rules = self.rules;
        let position = self.visits[index].position.clone();
        self.check_drawing(index)?;
        if rules.is_won(&position) {
            return Ok(());
        }
        let moves = rules.moves(&position);
        let distinct: HashSet<Move> = moves.iter().copied().collect();
        self.expect(index, moves == rules.moves(&position), "`moves` gave another list the second time")?;
        self.expect(index, distinct.len() == moves.len(), "`moves` lists a move twice")?;
        self.expect(index, moves == rules.moves(&rules.seen(&position)), "`seen` changes the legal moves")?;
        for step in self.moves_met.iter().take(MOST_STRANGERS).chain(&moves) {
            let agrees = rules.check(&position, *step).is_ok() == distinct.contains(step);
            self.expect(index, agrees, "a replay and `moves` disagree on what is legal")?;
        }
        for step in moves {
            if self.moves_met.insert(step) {
                self.check_notation(index, step)?;
            }
            self.take(index, step)?;
        }
        Ok(())
    }

    fn check_notation(&self, index: usize, step: Move) -> Result<(), Breach> {
        let written = self.puzzle.write_move(step).to_string();
        let read = Document::parse(&written).ok().and_then(|it| self.puzzle.read_move(it.root()).ok());
        self.expect(
            index,
            read == Some(step),
            &format!("the move {written} isn't read back as it was written"),
        )
    }

    fn check_drawing(&self, index: usize) -> Result<(), Breach> {
        let mut cells = Vec::new();
        self.rules.paint(&self.visits[index].position, &mut cells);
        let room: usize = self.puzzle.stage(0).panels.iter().map(|panel| panel.rows * panel.columns).sum();
        self.expect(index, cells.len() == room, "the drawing doesn't fill its panels")
    }

    /// From each position, the shortest win among the moves that were walked.
    fn distances(&self) -> Vec<u32> {
        let mut distances = vec![NEVER; self.visits.len()];
        let won = (0..self.visits.len()).filter(|&index| self.rules.is_won(&self.visits[index].position));
        let mut waiting: VecDeque<(usize, u32)> = won.map(|index| (index, 0)).collect();
        while let Some((index, distance)) = waiting.pop_front() {
            if distances[index] == NEVER {
                distances[index] = distance;
                waiting.extend(self.visits[index].parents.iter().map(|&parent| (parent, distance + 1)));
            }
        }
        distances
    }

    fn check_bounds(&self, distances: &[u32]) -> Result<(), Breach> {
        for (index, (visit, &distance)) in self.visits.iter().zip(distances).enumerate() {
            let bound = self.rules.lower_bound(&visit.position);
            if bound.unwrap_or(NEVER) > distance {
                let what =
                    format!("`lower_bound` is {bound:?}, but it is won in {}", count(distance, "move"));
                return self.expect(index, false, &what);
            }
        }
        Ok(())
    }
}
