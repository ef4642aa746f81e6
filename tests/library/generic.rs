//! What a game gets from its rules alone, against exhaustive search on random mazes.

use levelaudit::{Auditor, Game, Games, Level, Move, Rules, Verdict};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const ROOMS: usize = 120;

/// One-way doors between rooms. The first room is the start, and the last the exit.
#[derive(serde::Deserialize)]
struct Maze {
    doors: Vec<Vec<u32>>,
    /// Each is sound, but they needn't agree from one room to the next.
    bounds: Vec<Option<u32>>,
    /// These are rough.
    estimates: Vec<u32>,
}

impl Rules for Maze {
    type Position = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &room: &usize) -> Vec<Move> {
        self.doors[room].iter().copied().map(Move).collect()
    }

    fn play(&self, room: &mut usize, door: Move) {
        *room = door.0 as usize;
    }

    fn is_won(&self, &room: &usize) -> bool {
        room == ROOMS - 1
    }

    fn lower_bound(&self, &room: &usize) -> Option<u32> {
        self.bounds[room]
    }

    fn estimate(&self, &room: &usize) -> u32 {
        self.estimates[room]
    }
}

impl Game for Maze {
    const NAME: &str = "maze";
    const FIELDS: &[&str] = &["doors", "bounds", "estimates"];
    type Setup = Maze;

    fn new(setup: Maze) -> Result<Self, String> {
        Ok(setup)
    }
}

/// The fewest doors from each room to the exit.
fn distances(doors: &[Vec<usize>]) -> Vec<Option<u32>> {
    let mut distances = vec![None; ROOMS];
    distances[ROOMS - 1] = Some(0);
    for _ in 0..ROOMS {
        for room in 0..ROOMS - 1 {
            distances[room] = doors[room].iter().filter_map(|&next| Some(distances[next]? + 1)).min();
        }
    }
    distances
}

/// A level, and its optimum if that is within its limit.
fn random_maze(random: &mut rand_pcg::Pcg64Mcg) -> (Value, Option<usize>) {
    let mut doors = vec![Vec::new(); ROOMS];
    for (room, doors) in doors.iter_mut().enumerate() {
        doors.extend((room.saturating_sub(4)..ROOMS.min(room + 8)).filter(|_| random.random_bool(0.3)));
    }
    let distances = distances(&doors);
    let mut bound = |distance: &Option<u32>| match distance {
        Some(distance) => Some(random.random_range(0..=*distance)),
        None => random.random_bool(0.5).then_some(1),
    };
    let bounds: Vec<Option<u32>> = distances.iter().map(&mut bound).collect();
    let estimates: Vec<u32> =
        (0..ROOMS as u32).rev().map(|left| left / 4 + random.random_range(0..3)).collect();
    let limit = random.random_bool(0.5).then(|| random.random_range(20..30));
    let optimum = distances[0].filter(|&moves| moves <= limit.unwrap_or(u32::MAX));
    let level = json!({"game": "maze", "doors": doors, "bounds": bounds, "estimates": estimates, "move_limit": limit});
    (level, optimum.map(|moves| moves as usize))
}

fn mazes() -> (Auditor, Vec<Option<usize>>) {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let (levels, optima): (Vec<Value>, _) = (0..200).map(|_| random_maze(&mut random)).unzip();
    (
        Auditor::new().games(Games::default().with::<Maze>()).text("mazes.json", json!(levels).to_string()),
        optima,
    )
}

#[test]
fn the_search_proves_every_maze() {
    let (auditor, optima) = mazes();
    auditor.check_rules().unwrap();
    let audit = auditor.run().unwrap();
    assert!((50..150).contains(&optima.iter().flatten().count()));
    for (level, optimum) in audit.levels().zip(optima) {
        let verdict = if optimum.is_some() { Verdict::Solvable } else { Verdict::Unsolvable };
        assert_eq!(
            (level.verdict(), level.moves(), level.is_optimal()),
            (verdict, optimum, optimum.is_some())
        );
        assert_eq!(level.difficulty().is_some(), optimum.is_some());
    }
}

#[test]
fn a_small_budget_says_less_but_nothing_false() {
    let (auditor, optima) = mazes();
    let mut unknown = 0;
    let mut unproven = 0;
    for nodes in [10, 30, 50, 70, 90] {
        let audit = auditor.clone().max_nodes(nodes).playouts(0).run().unwrap();
        let levels: Vec<&Level> = audit.levels().collect();
        for (level, &optimum) in levels.into_iter().zip(&optima) {
            match level.verdict() {
                Verdict::Unknown => unknown += 1,
                Verdict::Solvable if !level.is_optimal() => {
                    unproven += 1;
                    assert!(optimum.is_some() && level.moves() >= optimum);
                }
                _ => assert_eq!(level.moves(), optimum, "{} on {nodes} nodes", level.id()),
            }
        }
    }
    assert!(unknown > 100 && unproven > 10, "{unknown} unknown, {unproven} unproven");
}
