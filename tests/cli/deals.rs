//! Block levels with the newer goals, and those that are dealt differently each time.

use serde_json::{Value, json};

use crate::support::Project;

/// One move, which wins if the batch has the domino.
fn gamble() -> Value {
    json!({
        "id": "g", "game": "block", "board": ["rr..", "....", "....", "...."], "objective": {"lines": 1},
        "move_limit": 1, "catalog": ["#", "#", "#", "#", "##"], "draw": "random",
    })
}

/// Fewer than half of its deals are lost.
fn milder_gamble() -> Value {
    changed(json!({"catalog": ["#", "#", "##"]}))
}

fn with(level: &Value) -> Project {
    let project = Project::new();
    project.write_json("g.json", level);
    project
}

fn changed(changes: Value) -> Value {
    let mut level = gamble();
    changes.as_object().unwrap().iter().for_each(|(key, value)| level[key] = value.clone());
    level
}

#[test]
fn each_deal_is_the_level_with_that_seed() {
    let seeded: Value =
        (1..=20).map(|seed| changed(json!({"id": seed, "draw": "seeded", "seed": seed}))).collect();
    let one_by_one = with(&seeded).audit("g.json --playouts 0");
    let won: Vec<&Value> = one_by_one.levels().iter().filter(|row| row["verdict"] == "solvable").collect();
    assert!((5..15).contains(&won.len()));

    let report = with(&gamble()).audit("g.json --deals 20").has(1, &["luck-bound"]);
    let row = report.level("g");
    assert_eq!([&row["deals"], &row["deals_won"], &row["deals_lost"]], [20, won.len(), 20 - won.len()]);
    assert_eq!(
        (row["solution_deal"].to_string().as_str(), &row["lost_by"]),
        (won[0]["id"].as_str().unwrap(), &"luck".into())
    );
    // Each game is dealt anew: 1 - 0.8³ of them have the domino.
    assert!((0.35..0.62).contains(&row["win_rate"].as_f64().unwrap()), "{row}");
}

#[test]
fn a_pack_sets_how_many_deals_may_be_lost_short_of_half() {
    let project = with(&milder_gamble());
    project.audit("g.json").has(0, &["luck-bound"]);
    project.write("config.toml", "[[pack]]\npath = \"g.json\"\n[pack.pacing]\nlost_deals = 0.9\n");
    project.audit("").has(0, &[]);
    project.run("solve g.json").exits(0);
    project.write_json("g.json", &gamble()).audit("").has(1, &["luck-bound"]);
    project.run("solve g.json").exits(1);
}

#[test]
fn only_a_proof_for_every_deal_makes_it_unsolvable() {
    let hopeless = with(&changed(json!({"catalog": ["#", "#/#"]}))).audit("g.json").has(1, &["unsolvable"]);
    assert!(hopeless.message("unsolvable").contains("whatever is dealt"));

    let rare: Vec<&str> = ["#"].repeat(999).into_iter().chain(["##"]).collect();
    let report = with(&changed(json!({"catalog": rare}))).audit("g.json --deals 3");
    assert_eq!((report.status, &report.level("g")["verdict"]), (1, &"unknown".into()));
    assert!(report.message("undecided").contains("3 are proven lost"));
}

#[test]
fn a_sealed_witness_names_its_deal_and_fails_in_another() {
    let project = with(&milder_gamble());
    let row = project.audit("g.json").level("g").clone();
    project.run("seal g.json").exits(0);
    let sealed: Value = serde_json::from_str(&project.read("g.json")).unwrap();
    assert_eq!(sealed["witness"], json!([{"deal": row["solution_deal"]}, row["solution"][0]]));
    assert_eq!(project.audit("g.json").level("g")["witness_moves"], 1);
    project.run("replay g.json").exits(0).says(&format!("g, deal {}", row["solution_deal"]));

    let is_lost = |deal: &u32| {
        project.audit("g.json").message("luck-bound").contains(&format!("first is deal {deal}."))
    };
    let lost = (1..).find(is_lost).unwrap();
    project.run(&format!("solve g.json --deal {lost}")).exits(1).says(&format!("g, deal {lost}: unsolvable"));
    project.edit("g.json", |level| level["witness"][0]["deal"] = lost.into());
    assert_eq!(project.audit("g.json").level("g")["witness"], "failed");
}

#[test]
fn a_seeded_level_has_no_deals() {
    let project = with(&changed(json!({"draw": "seeded", "batches": [["##", "#", "#"]]})));
    assert_eq!(project.audit("g.json").level("g")["deals"], Value::Null);
    project.run("solve g.json --deal 2").exits(2).says("same in every game");
}

#[test]
fn a_table_of_points_replaces_the_formula() {
    let level = json!({
        "id": "g", "game": "block", "board": ["rrr.", "rrr.", "....", "...."], "objective": {"score": 200},
        "move_limit": 2, "batches": [["#", "#", "#"]],
    });
    for (rules, verdict) in [
        ("clear_points = [98]", "unsolvable"),
        ("clear_points = [99]", "solvable"),
        ("clear_points = [66]\ntable_combo = true", "solvable"),
    ] {
        let project = with(&level);
        project.write("config.toml", format!("[[pack]]\npath = \"g.json\"\n[pack.rules]\n{rules}\n"));
        assert_eq!(project.audit("--playouts 0").level("g")["verdict"], verdict, "{rules}");
    }
}

#[test]
fn a_value_that_is_not_ours_is_an_unknown_field() {
    let own =
        json!({"draw": 3, "carry": "left", "hits": 12, "catalog": "summer", "batches": [["##", "#", "#"]]});
    let report = with(&changed(own)).audit("g.json").has(1, &["unknown-field"]);
    assert_eq!(report.findings().iter().filter(|finding| finding["code"] == "unknown-field").count(), 4);
}

#[test]
fn slips_in_the_new_fields_are_named() {
    for (changes, cause) in [
        (json!({"board": ["rr..", "....", ".....", "...."]}), "row 2 of the board"),
        (json!({"board": ["r..", "...", "...", "..."]}), "4 to 10 characters"),
        (json!({"hits": [{"row": 3, "col": 3, "hits": 2}]}), "has hits but no block"),
        (json!({"catalog": ["##", "#x"]}), "a piece"),
        (
            json!({"catalog": [{"shape": "#.", "items": [{"item": "a", "row": 0, "col": 1}]}]}),
            "no free block at row 0, column 1",
        ),
    ] {
        let report = with(&changed(changes)).audit("g.json");
        assert!(report.message("bad-field").contains(cause), "{}", report.json);
    }
}

#[test]
fn generated_levels_have_the_extras_that_are_asked_for() {
    let project = Project::new();
    project.run("generate --game block --chapters 1 --levels 14 --with score,lines --out pack").exits(0);
    let levels = [11, 12].map(|number| project.read(&format!("pack/chapter-01/b-0{number}.json")));
    assert!(levels[0].contains("\"score\"") && levels[1].contains("\"lines\""));
    project.run("generate --game block --with ice --out other").exits(2).says("score, lines");
}
