use std::collections::{HashSet, VecDeque};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{MAZE, expanded, games, maze, project, take_requests};

type Random = rand_pcg::Pcg64Mcg;

/// The fewest moves that win from a state.
fn breadth_first(level: &Value, start: Value) -> Option<u64> {
    let mut met = HashSet::from([start.to_string()]);
    let mut waiting = VecDeque::from([(start, 0)]);
    while let Some((state, moves)) = waiting.pop_front() {
        if games::is_won(level, &state) {
            return Some(moves);
        }
        let unmet =
            games::children(level, &state).into_iter().filter(|(_, next)| met.insert(next.to_string()));
        waiting.extend(unmet.map(|(_, next)| (next, moves + 1)));
    }
    None
}

fn random_level(index: usize, random: &mut Random) -> Value {
    let mut level = match index % 4 {
        0 => {
            json!({"jugs": Vec::from_iter((0..2).map(|_| random.random_range(2..14))), "wanted": random.random_range(1..9)})
        }
        1 => {
            let lights: String =
                (0..8).map(|at| if at == 0 || random.random() { '1' } else { '0' }).collect();
            json!({"lights": lights, "quirk": (["", "good-bound", "bad-estimate"].choose(random))})
        }
        2 => {
            let mut tiles = [&b"@kEDD>>>"[..], &[b'#'; 10], &[b'.'; 18]].concat();
            tiles.shuffle(random);
            let rows = Vec::from_iter(tiles.chunks(6).map(String::from_utf8_lossy));
            json!({"maze": rows, "quirk": (["", "keyed-counter"].choose(random))})
        }
        _ => {
            let mut layers = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4];
            layers.shuffle(random);
            let bottles = Vec::from_iter(layers.chunks(3).chain([&[][..]]));
            json!({"bottles": bottles, "capacity": 3, "quirk": (["", "any-order"].choose(random))})
        }
    };
    level["move_limit"] = random.random_bool(0.3).then(|| random.random_range(3..10)).into();
    level
}

/// Each with its optimum, if that is within its limit.
fn random_levels() -> (Vec<Value>, Vec<Option<u64>>) {
    let mut random = Random::seed_from_u64(1);
    let with_optimum = |index| {
        let level = random_level(index, &mut random);
        let limit = level["move_limit"].as_u64().unwrap_or(u64::MAX);
        let optimum = breadth_first(&level, games::start(&level, 0)).filter(|&moves| moves <= limit);
        (level, optimum)
    };
    (0..120).map(with_optimum).unzip()
}

#[test]
fn small_levels_of_four_games_get_the_answers_and_the_traps_of_breadth_first_search() {
    let (levels, optima) = random_levels();
    assert!((20..100).contains(&optima.iter().flatten().count()));
    let report = project(json!(levels), "").audit("");
    for ((level, optimum), row) in levels.iter().zip(optima).zip(report.levels()) {
        let verdict = if optimum.is_some() { "solvable" } else { "unsolvable" };
        assert_eq!((&row["verdict"], row["moves"].as_u64()), (&json!(verdict), optimum), "{level}");
        assert_eq!((&row["rules"], row["optimal"] == true), (&json!("engine"), optimum.is_some()), "{level}");
        let Some(solution) = row["solution"].as_array() else { continue };

        let (mut state, mut traps) = (games::start(level, 0), 0);
        for (played, step) in (1..).zip(solution) {
            let left = level["move_limit"].as_u64().map_or(u64::MAX, |limit| limit - played);
            let children = games::children(level, &state);
            traps += children
                .iter()
                .filter(|it| breadth_first(level, it.1.clone()).is_none_or(|moves| moves > left))
                .count();
            state = children.into_iter().find(|(own, _)| own == step).unwrap().1;
        }
        assert!(games::is_won(level, &state), "{level}");
        assert_eq!((&row["traps"], &row["unproven_moves"]), (&json!(traps), &json!(0)), "{level}");
        assert!(row["difficulty"].is_number(), "{level}");
    }
}

#[test]
fn a_small_budget_says_less_but_nothing_false() {
    let (levels, optima) = random_levels();
    let project = project(json!(levels), "");
    let mut undecided = 0;
    for nodes in [0, 1, 8, 30, 100] {
        for (row, optimum) in
            project.audit(&format!("--max-nodes {nodes} --playouts 0")).levels().iter().zip(&optima)
        {
            match row["verdict"].as_str().unwrap() {
                "unknown" => undecided += 1,
                "solvable" if row["optimal"] == false => {
                    assert!(optimum.is_some() && row["moves"].as_u64() >= *optimum)
                }
                _ => assert_eq!(row["moves"].as_u64(), *optimum, "{row}"),
            }
            assert!(row["lower_bound"].as_u64() <= optimum.or(Some(u64::MAX)), "{row}");
        }
    }
    assert!(undecided > 200, "{undecided}");
}

#[test]
fn a_full_size_level_is_won_well_within_the_budget_and_no_position_is_expanded_twice() {
    let bottles = "7,6,12,9 7,8,12,2 3,2,5,5 5,9,11,9 11,1,8,11 12,1,8,10 9,4,1,7 6,6,12,3 8,10,11,3 10,7,3,4 2,4,1,4 5,2,6,10  ";
    let layers = |bottle: &str| Vec::from_iter(bottle.split(',').flat_map(str::parse::<u8>));
    let (level, optimum) =
        (json!({"capacity": 4, "bottles": Vec::from_iter(bottles.split(' ').map(layers))}), 38);
    let project = project(json!([level]), "log");
    let report = project.audit("--max-nodes 4000 --playouts 0");
    let (row, requests) = (&report.levels()[0], take_requests(&project));
    let moves = row["moves"].as_u64().unwrap();
    assert!(10 * moves <= 12 * optimum, "{row}");
    assert_eq!((&row["optimal"], &row["nodes_expanded"]), (&json!(false), &json!(expanded(&requests).len())));
    assert!((3500..=4000).contains(&expanded(&requests).len()) && requests.len() < 1500, "{row}");

    // The replay of the win asks again, and so does the test that play repeats.
    project.audit("--max-nodes 4000");
    let requests = take_requests(&project);
    let states = expanded(&requests);
    let repeats = states.len() - HashSet::<_>::from_iter(states.iter().map(|state| state.to_string())).len();
    assert!(states.len() > 5000 && repeats as u64 <= moves + 16, "{repeats} of {}", states.len());
}

#[test]
fn the_engine_gets_the_level_as_it_is_and_a_process_for_each_job() {
    let level =
        maze("7", json!({"difficulty": 3, "game": "labyrinth", "seed": u64::MAX, "meta": {"by": "me"}}));
    let project = project(
        json!([level, maze("8", json!({})), maze("9", json!({"a": 1})), maze("10", json!({"a": 2}))]),
        "log",
    );
    project.audit("--jobs 1").has(0, &[]);
    let requests = take_requests(&project);
    assert_eq!(requests[0], json!({"type": "hello", "protocol": 1, "up_to": 2}));
    let start = json!({"type": "start", "request": 1, "id": "7", "file": "levels.json", "game": "engine", "level": level, "helpers": 0, "seed": 1});
    assert_eq!(requests[1], start);
    let processes = |requests: Vec<Value>| requests.iter().filter(|it| it["type"] == "hello").count();
    assert_eq!(processes(requests), 1);
    project.audit("--jobs 2");
    assert!(processes(take_requests(&project)) <= 2);
}

#[test]
fn any_json_is_a_level_and_a_mapping_finds_its_labels() {
    let project = project(json!(MAZE), "");
    assert_eq!(project.audit("").has(0, &[]).level("levels")["moves"], 8);

    let stages = json!({"stages": [{"name": "first", "maze": MAZE, "steps": 7, "par": 8}]});
    project.write_json("levels.json", &stages);
    project.append("config.toml", "[pack.fields]\nlevels = \"$.stages[*]\"\nid = \"$.name\"\nmove_limit = \"$.steps\"\nclaimed_moves = \"$.par\"\n");
    assert!(project.audit("").has(1, &["over-limit"]).level("first")["hash"].is_string());
}

#[test]
fn the_hash_covers_all_but_the_labels_the_witness_and_meta() {
    let hash =
        |more: Value| project(json!([maze("a", more)]), "").audit("--playouts 0").levels()[0]["hash"].clone();
    let plain = hash(json!({}));
    let labels = json!({"id": "b", "version": 2, "difficulty": "hard", "teaches": ["keys"], "witness": ["up"], "meta": 1});
    assert_eq!(hash(labels), plain);
    let contents = [
        json!({"positions": [1]}),
        json!({"difficulty": 3}),
        json!({"move_limit": 9}),
        json!({"seed": u64::MAX}),
        json!({"seed": u64::MAX - 1}),
    ];
    let hashes: HashSet<String> =
        contents.map(hash).into_iter().chain([plain]).map(|it| it.as_str().unwrap().into()).collect();
    assert_eq!(hashes.len(), 6);
}

#[test]
fn helpers_are_tried_as_far_as_the_engine_has_them() {
    let levels = json!([{"id": "a", "maze": ["@D.E"]}, {"id": "b", "maze": ["@.DE"], "helpers_allowed": 1}]);
    assert_eq!(project(levels.clone(), "").audit("").level("a")["verdict"], "unsolvable");
    let report = project(levels, "helpers").audit("").has(1, &["needs-helpers"]);
    assert_eq!(
        (&report.level("a")["moves_plus1"], &report.level("a")["moves_plus2"]),
        (&json!(3), &Value::Null)
    );
    assert_eq!((&report.level("a")["errors"], &report.level("b")["errors"]), (&json!(1), &json!(0)));
}

#[test]
fn a_play_is_shown_by_its_drawings_or_else_by_what_changes() {
    let lights = json!({"id": "b", "lights": "110", "quirk": "drawn", "witness": [0]});
    let project = project(json!([maze("a", json!({"witness": ["down", "down", "left"]})), lights]), "");
    project
        .run("solve levels.json --id a")
        .exits(0)
        .says("solvable in 8 moves (proven optimal")
        .says("\n1. down\n2. down\n3. up\n");
    let replay = project.run("replay levels.json --id a").exits(1);
    replay
        .says("at[0]: 1 → 2; has_key: false → true")
        .says("move 3, left: your engine doesn't allow it there");
    project
        .run("replay levels.json --id b")
        .exits(0)
        .says("0  1  1  0")
        .says("0  0  0  0")
        .says("Won in 1 move.");
    project.run("").exits(1);
    assert!(project.read("reports/report.html").contains("has_key: false → true"));
}

#[test]
fn init_shows_the_way_to_a_game_that_it_does_not_know() {
    let project = crate::support::Project::new();
    project.write_json("levels/1.json", &json!({"arrows": [{"x": 1, "y": 2, "heading": "up"}]}));
    let run = project.run("init levels").exits(2);
    run.says("levelaudit kit js > levelaudit.mjs")
        .says("from \"./levelaudit.mjs\"")
        .says("game = \"engine\"");
    project
        .write("project.godot", "")
        .run("init levels --answer game=engine")
        .exits(2)
        .says("levelaudit kit gdscript");
    project.run("kit python").exits(0).says("def serve(");
    project
        .write("config.toml", "[[pack]]\npath = \"levels\"\ngame = \"engine\"\n")
        .run("")
        .exits(2)
        .says("needs the program too");
}
