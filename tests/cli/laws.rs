//! What common sense asks of difficulty, on seeded random levels of each game.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::own_game::SOKOBAN;
use crate::support::{Project, read_json, repository};

const FIGURES: [&str; 8] = [
    "difficulty",
    "band",
    "win_rate",
    "win_rate_low",
    "win_rate_high",
    "moves_p50",
    "moves_p90",
    "predicted_win_rate",
];

pub fn sort_levels(count: usize, colors: std::ops::RangeInclusive<usize>) -> Vec<Value> {
    let mut random = Pcg64::seed_from_u64(14);
    let level = |_| {
        let mut layers: Vec<usize> =
            (0..4 * random.random_range(colors.clone())).map(|at| 1 + at / 4).collect();
        layers.shuffle(&mut random);
        let bottles: Vec<&[usize]> = layers.chunks(4).chain([&[][..], &[]]).collect();
        json!({"capacity": 4, "pour": (["fit", "unit", "whole"][random.random_range(0..3)]), "bottles": bottles})
    };
    (0..count).map(level).collect()
}

fn known(name: &str, count: usize) -> Vec<Value> {
    let levels = read_json(&repository(&format!("tests/data/known/{name}.json")));
    let levels = levels.as_array().unwrap();
    levels.iter().step_by(levels.len() / count).cloned().collect()
}

fn mixed_levels() -> Vec<Value> {
    let rows = ["#######", "#     #", "# $ $ #", "#@ .. #", "#######"];
    let own = json!({"game": "sokoban", "rows": rows});
    [
        sort_levels(40, 3..=12),
        known("sort-mechanics", 30),
        known("block-short", 6),
        known("block-goals", 6),
        vec![own],
    ]
    .concat()
}

fn rows(levels: &[Value]) -> Vec<Value> {
    let project = Project::new().running(&SOKOBAN);
    let unplaced = |level: &Value| {
        let mut level = level.clone();
        level.as_object_mut().unwrap().retain(|key, _| !["chapter", "index"].contains(&key.as_str()));
        level
    };
    project
        .write_json("l.json", &levels.iter().map(unplaced).collect())
        .audit("l.json --helpers 0")
        .levels()
        .to_vec()
}

/// The solvable levels with no limit, and their rows.
fn unlimited(mut levels: Vec<Value>) -> (Vec<Value>, Vec<Value>) {
    levels.iter_mut().for_each(|level| level["move_limit"] = Value::Null);
    let rows = rows(&levels);
    levels.into_iter().zip(rows).filter(|(_, row)| row["optimal"] == true).unzip()
}

fn with_slack(levels: &[Value], free: &[Value], slack: i64) -> Vec<Value> {
    let limited = levels.iter().zip(free).map(|(level, row)| {
        let mut level = level.clone();
        level["move_limit"] = (row["moves"].as_i64().unwrap() + slack).max(1).into();
        level
    });
    rows(&limited.collect::<Vec<_>>())
}

pub fn number(row: &Value, column: &str) -> f64 {
    row[column].as_f64().unwrap_or_else(|| panic!("no {column} in {row}"))
}

#[test]
fn a_limit_only_ever_cuts_the_same_games_short() {
    let (levels, free) = unlimited(mixed_levels());
    assert!(levels.len() > 60);
    let by_slack = [0, 1, 3, 10, 900].map(|slack| with_slack(&levels, &free, slack));
    for (index, free) in free.iter().enumerate() {
        for pair in by_slack.windows(2) {
            let (lower, higher) = (&pair[0][index], &pair[1][index]);
            assert!(0.0 < number(lower, "win_rate") && 0.0 < number(lower, "predicted_win_rate"), "{lower}");
            for rate in ["win_rate", "predicted_win_rate"] {
                assert!(number(lower, rate) <= number(higher, rate), "{lower}\n{higher}");
            }
            assert!(number(lower, "difficulty") >= number(higher, "difficulty"), "{lower}\n{higher}");
        }
        FIGURES
            .iter()
            .for_each(|column| assert_eq!(by_slack[4][index][column], free[column], "{column} of {free}"));
    }
}

#[test]
fn an_unwinnable_level_has_no_band() {
    let (levels, free) = unlimited(sort_levels(10, 3..=6));
    for row in with_slack(&levels, &free, -1) {
        assert_eq!((&row["verdict"], number(&row, "win_rate")), (&json!("unsolvable"), 0.0));
        assert!(
            ["band", "difficulty", "predicted_win_rate"].iter().all(|column| row[column].is_null()),
            "{row}"
        );
    }
}

#[test]
fn an_empty_bottle_is_almost_never_harder() {
    let (mut levels, before) = unlimited(sort_levels(100, 5..=12));
    levels.iter_mut().for_each(|level| level["bottles"].as_array_mut().unwrap().push(json!([])));
    let rise = |(before, after): (&Value, Value)| number(&after, "difficulty") - number(before, "difficulty");
    let rises: Vec<f64> = before.iter().zip(rows(&levels)).map(rise).collect();
    let above = |points: f64| rises.iter().filter(|&&rise| rise > points).count();
    // A level that everyone wins already has nothing to gain.
    assert!(rises.len() > 80 && above(0.0) <= 10 && above(1.0) == 0, "{rises:?}");

    let case = |name| read_json(&repository(&format!("tests/data/cases/extra-bottle-{name}.json")));
    let pair = rows(&[case("before"), case("after")]);
    assert!(number(&pair[1], "difficulty") <= number(&pair[0], "difficulty"));
}

#[test]
fn no_win_rate_is_finer_than_one_in_a_thousand() {
    let (levels, free) = unlimited(sort_levels(20, 12..=14));
    let rates: Vec<f64> = with_slack(&levels, &free, 0).iter().map(|row| number(row, "win_rate")).collect();
    assert!(rates.contains(&0.001) && rates.iter().all(|&rate| rate >= 0.001), "{rates:?}");
}

#[test]
fn a_rule_that_never_comes_into_play_changes_no_figure() {
    let (plain, free) = unlimited(sort_levels(12, 4..=9));
    for (field, idle) in [("bombs", json!([{"color": 1, "fuse": 999}])), ("uncover", json!(true))] {
        let mut levels = plain.clone();
        levels.iter_mut().for_each(|level| level[field] = idle.clone());
        for (with, without) in rows(&levels).iter().zip(&free) {
            FIGURES[..7]
                .iter()
                .for_each(|column| assert_eq!(with[column], without[column], "{column} of {with}"));
        }
    }
    let pair = rows(read_json(&repository("tests/data/cases/idle-rule.json")).as_array().unwrap());
    FIGURES.iter().for_each(|column| assert_eq!(pair[0][column], pair[1][column], "{column}"));
}

/// One game of water sort, by a player who picks among the pours that aren't pointless and never undoes.
fn wins_at_random(level: &Value, random: &mut Pcg64) -> bool {
    let mut bottles: Vec<Vec<u8>> = serde_json::from_value(level["bottles"].clone()).unwrap();
    let is_pure = |bottle: &[u8]| bottle.iter().all(|&color| color == bottle[0]);
    for _ in 0..120 {
        let mut pours = Vec::new();
        for (from, source) in bottles.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            for (to, target) in bottles.iter().enumerate().filter(|(to, it)| *to != from && it.len() < 4) {
                if target.last().map_or(!is_pure(source), |top| Some(top) == source.last()) {
                    pours.push((from, to));
                }
            }
        }
        let Some(&(from, to)) = pours.choose(random) else { break };
        let color = bottles[from][bottles[from].len() - 1];
        while bottles[from].last() == Some(&color) && bottles[to].len() < 4 {
            bottles[from].pop();
            bottles[to].push(color);
        }
    }
    bottles.iter().all(|bottle| bottle.is_empty() || (bottle.len() == 4 && is_pure(bottle)))
}

#[test]
fn on_the_hardest_levels_the_players_do_no_worse_than_chance() {
    let mut levels = sort_levels(120, 11..=12);
    levels.iter_mut().for_each(|level| level["pour"] = "fit".into());
    let (levels, rows) = unlimited(levels);
    let mut hardest: Vec<(&Value, f64)> =
        levels.iter().zip(rows.iter().map(|row| number(row, "win_rate"))).collect();
    hardest.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut random = Pcg64::seed_from_u64(26);
    for (level, win_rate) in &hardest[..10] {
        let by_chance = (0..500).filter(|_| wins_at_random(level, &mut random)).count() as f64 / 500.0;
        assert!(*win_rate >= by_chance, "{win_rate} against {by_chance} on {level}");
    }
}

#[test]
fn every_mixture_of_mechanics_is_played() {
    for row in rows(&known("sort-mechanics", 240)) {
        assert_eq!(row["difficulty"].is_number(), row["verdict"] == "solvable", "{row}");
    }
}

#[test]
fn a_sample_of_the_crowd_stands_for_a_far_larger_one() {
    let project = Project::new();
    project.write_json("l.json", &sort_levels(60, 6..=10).into());
    let [few, many] =
        [100, 3000].map(|playouts| project.audit(&format!("l.json --helpers 0 --playouts {playouts}")));
    let pairs: Vec<_> =
        few.levels().iter().zip(many.levels()).filter(|(row, _)| row["verdict"] == "solvable").collect();
    let is_held = |(few, many): &&(&Value, &Value)| {
        (number(few, "win_rate_low")..=number(few, "win_rate_high")).contains(&number(many, "win_rate"))
    };
    let held = pairs.iter().filter(is_held).count();
    assert!(pairs.len() > 50 && held * 100 >= pairs.len() * 85, "{held} of {}", pairs.len());
}

#[test]
fn a_level_that_repeats_another_gets_what_it_would_get_alone() {
    let first = sort_levels(1, 8..=8).remove(0);
    let mut disguised = first.clone();
    let bottles = disguised["bottles"].as_array_mut().unwrap();
    bottles.rotate_left(3);
    for layer in bottles.iter_mut().flat_map(|bottle| bottle.as_array_mut().unwrap()) {
        *layer = format!("color {layer}").into();
    }
    let mut limited = first.clone();
    limited["move_limit"] = 3.into();
    let results = |levels: &[Value]| -> Vec<Value> {
        let report = Project::new().write_json("l.json", &levels.into()).audit("l.json");
        let columns = ["verdict", "solution", "moves_plus1", "nodes_expanded", "traps"];
        report
            .levels()
            .iter()
            .map(|row| columns.iter().map(|column| row.get(column).unwrap().clone()).collect())
            .collect()
    };
    let levels = [first.clone(), disguised, first, limited];
    assert_eq!(results(&levels), levels.chunks(1).flat_map(results).collect::<Vec<_>>());
}
