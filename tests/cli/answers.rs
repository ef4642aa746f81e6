//! Levels whose true answers are known, and packs with one planted fault each.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::own_game::SOKOBAN;
use crate::support::{Project, read_json, repository};

/// A level's row against its answers: a number is a proven optimum, and `null` a proof that there is no win.
fn assert_answers(row: &Value, answers: &Value) {
    for (key, answer) in answers.as_object().unwrap() {
        match key.strip_prefix("moves") {
            Some(helpers) => {
                assert_eq!(&row[key], answer, "{key} of {row}");
                assert_eq!(row[format!("optimal{helpers}")] == true, !answer.is_null(), "{row}");
            }
            None if key == "at_most" => {
                assert!(row["moves"].as_u64().unwrap() <= answer.as_u64().unwrap(), "{row}")
            }
            None => assert_eq!(&row[key], answer, "{row}"),
        }
    }
    assert!(row["verdict"] != "unknown" && row["witness"] != "failed", "{row}");
}

fn assert_known(folder: &Path) {
    for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let report = Project::new().audit_path(&file, "--playouts 0");
        for level in read_json(&file).as_array().unwrap() {
            assert_answers(report.level(level["id"].as_str().unwrap()), &level["meta"]);
        }
    }
}

/// A folder of larger answer sets that aren't part of the repository.
pub fn corpus() -> PathBuf {
    std::fs::canonicalize(std::env::var_os("LEVELAUDIT_CORPUS").expect("LEVELAUDIT_CORPUS names a folder"))
        .unwrap()
}

#[test]
fn known_answers_are_matched() {
    assert_known(&repository("tests/data/known"));
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn the_corpus_answers_are_matched() {
    assert_known(&corpus().join("known"));
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn full_size_levels_with_mechanics_are_settled() {
    let file = corpus().join("mechanics/sort-mechanics-full-size.json");
    let report = Project::new().audit_path(&file, "--playouts 0");
    for level in read_json(&file).as_array().unwrap() {
        let row = report.level(level["id"].as_str().unwrap());
        assert!(row["optimal"] == true || row["verdict"] == "needs-helpers", "{row}");
    }
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn full_size_levels_with_one_more_rule_are_decided() {
    type Change = fn(&mut Value);
    let changes: [(&str, Change); 5] = [
        ("sort-12x4", |level| level["bombs"] = json!([{"color": 1, "fuse": 12}, {"color": 2, "fuse": 25}])),
        ("sort-12x4", |level| {
            level["uncover"] = true.into();
            for at in 0..12 {
                level["bottles"][at] = json!({"layers": level["bottles"][at], "hidden": at % 4});
            }
        }),
        ("block-long", |level| {
            let first_gap = |row: usize| level["board"][row].as_str().unwrap().find('.');
            let hole = |row| Some(json!({"row": row, "col": first_gap(row)?}));
            level["holes"] = [0, 7].into_iter().filter_map(hole).collect();
        }),
        ("block-long", |level| level["rotate"] = true.into()),
        ("block-long", |level| level["draw"] = "none".into()),
    ];
    for (family, change) in changes {
        let known = read_json(&corpus().join(format!("known/{family}.json")));
        let mut levels = known.as_array().unwrap()[..10].to_vec();
        for level in &mut levels {
            level.as_object_mut().unwrap().remove("witness");
            change(level);
        }
        let report = Project::new().write_json("l.json", &levels.into()).audit("l.json --playouts 0");
        for row in report.levels() {
            assert!(row["verdict"] != "unknown" && row["verdict"] != "invalid", "{row}");
        }
    }
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn real_packs_are_read_with_no_config() {
    let reports =
        ["tubes", "editor"].map(|pack| Project::new().audit_path(&corpus().join("real").join(pack), ""));
    assert_eq!(reports.each_ref().map(|report| report.codes().contains(&"unknown-field")), [true, false]);
    for (key, answers) in read_json(&corpus().join("real/answers.json")).as_object().unwrap() {
        let (pack, id) = key.split_once('/').unwrap();
        assert_answers(reports[usize::from(pack == "editor")].level(id), answers);
    }
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn the_example_proves_and_seals_the_sokoban_levels() {
    let levels = read_json(&corpus().join("real/sokoban/levels.json"));
    let project = Project::new().running(&SOKOBAN);
    project.write_json("levels.json", &levels).run("seal levels.json").exits(0);
    let report = project.audit("levels.json --playouts 0").has(0, &[]);
    for level in levels.as_array().unwrap() {
        let row = report.level(level["id"].as_str().unwrap());
        assert_answers(row, &json!({"moves": level["meta"]["moves"], "witness": "ok"}));
    }
}

#[test]
fn each_planted_fault_gives_its_codes_and_no_other() {
    let faults = repository("tests/data/faults");
    for (name, expected) in read_json(&faults.join("expected.json")).as_object().unwrap() {
        let report = Project::new().audit_path(&faults.join(name), "");
        assert_eq!(report.status, expected["exit"], "{name}: {}", report.json);
        let wanted: BTreeSet<&str> =
            expected["codes"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let mut found = BTreeSet::new();
        for finding in report.findings().iter().filter(|finding| finding["code"] != "no-lock") {
            let [code, facts, advice] = ["code", "facts", "advice"].map(|key| finding[key].as_str().unwrap());
            assert!(finding["line"].as_u64() >= Some(1) && !advice.is_empty(), "{name}: {finding}");
            assert!(finding["message"].as_str().unwrap().starts_with(&format!("{facts} {advice}")));
            found.insert(code);
        }
        assert_eq!(found, wanted, "{name}");
        for (column, value) in expected["l1"].as_object().into_iter().flatten() {
            assert_eq!(&report.level("l1")[column], value, "{name}: {column}");
        }
    }
}

#[test]
fn a_spent_budget_is_unknown_unless_a_witness_wins() {
    let project = Project::new();
    let hard = repository("tests/data/faults/others-give-up");
    let report = project.audit_path(&hard, "--max-nodes 5").has(1, &["undecided"]);
    let row = report.level("l1");
    assert_eq!((&row["verdict"], &row["moves"]), (&"unknown".into(), &Value::Null));
    assert!(row["lower_bound"].as_u64() <= Some(37) && row["nodes_expanded"].as_u64() <= Some(5));

    let mut level = read_json(&hard.join("1.json"));
    level["witness"] = project.audit_path(&hard, "").level("l1")["solution"].clone();
    let report = project.write_json("l.json", &level).audit("l.json --max-nodes 5").has(0, &[]);
    assert_eq!(report.level("l1")["verdict"], "solvable");
}
