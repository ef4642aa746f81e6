//! `init` on block levels.

use std::path::Path;

use serde_json::{Value, json};

use crate::answers::corpus;
use crate::init::{flags, init_at};
use crate::support::{Project, Run, read_json, repository};

const GRID_ANSWERS: &str = "shapes=dot=#,pair_h=##,pair_v=#/#,square=##/## draw=random scoring=usual";
const UNITY_ANSWERS: &str = "objective_collect=yes draw=random catalog=usual";

fn assert_formats(folder: &Path, deals_won: &Value) {
    for (name, answers) in [("block-grid", GRID_ANSWERS), ("block-unity", UNITY_ANSWERS)] {
        let project = Project::new();
        Run::of(project.command("init").arg(folder.join(name)), "").exits(0).says("--answer draw=random");
        assert!(project.read("config.toml").contains("game = \"block\""));
        project.audit("").has(1, &["bad-field", "unconfirmed"]);

        Run::of(project.command(&format!("init {}", flags(answers))).arg(folder.join(name)), "")
            .says("Now run");
        let report = project.audit("--playouts 0").has(1, &["luck-bound"]);
        let won: Value = report.levels().iter().map(|level| level["deals_won"].clone()).collect();
        assert!(name != "block-grid" || won == *deals_won, "{won}");
    }
}

#[test]
fn init_and_a_few_answers_read_each_format() {
    assert_formats(&repository("tests/data/formats"), &json!([4, 29]));
}

#[test]
#[ignore = "needs LEVELAUDIT_CORPUS"]
fn init_and_a_few_answers_read_the_corpus() {
    let folder = corpus().join("formats");
    assert_formats(&folder, &read_json(&folder.join("expected.json"))["block-grid"]);
}

const BOARDS: [[&str; 6]; 2] = [
    ["110110", "000000", "010010", "001000", "100001", "011100"],
    ["000100", "101101", "000000", "010000", "000110", "100000"],
];

/// Two levels that `shape` makes of the rows of a board.
fn with_boards(shape: impl Fn(Vec<Vec<u32>>) -> Value) -> Project {
    let rows =
        |board: [&str; 6]| board.map(|row| row.chars().filter_map(|it| it.to_digit(10)).collect()).into();
    let project = Project::new();
    project.write_json("levels/l.json", &json!({"all": BOARDS.map(rows).map(shape)}));
    project
}

/// With the likeliest answers the audit passes, and the config has these lines.
#[track_caller]
fn assert_reads(shape: impl Fn(Vec<Vec<u32>>) -> Value, lines: &[&str]) {
    let project = with_boards(shape);
    project.run("init levels --yes").exits(0);
    let config = project.read("config.toml");
    assert!(config.contains("game = \"block\"") && lines.iter().all(|it| config.contains(it)), "{config}");
    let report = project.audit("--playouts 0 --deals 2");
    assert_eq!(report.status, 0, "{config}{:?}", report.codes());
}

/// `init` prints these words, and the audit fails while they have no answer.
#[track_caller]
fn assert_asks(shape: impl Fn(Vec<Vec<u32>>) -> Value, words: &[&str]) {
    let project = with_boards(shape);
    words.iter().fold(project.run("init levels").exits(0).says("block levels"), |run, it| run.says(it));
    assert_eq!(project.audit("--playouts 0 --deals 2").status, 1);
}

fn each<T>(rows: &[Vec<u32>], cell: impl Fn(u32) -> T) -> Vec<Vec<T>> {
    rows.iter().map(|row| row.iter().copied().map(&cell).collect()).collect()
}

fn filled(rows: &[Vec<u32>]) -> impl Iterator<Item = (usize, usize)> {
    (0..36).map(|at| (at / 6, at % 6)).filter(|&(row, column)| rows[row][column] == 1)
}

#[test]
fn init_finds_each_form_of_board() {
    assert_reads(
        |rows| json!({"cols": 6, "cells": rows.concat(), "targetScore": 9}),
        &["\nwidth = \"$.cols\"", "\nobjective_score"],
    );
    let texts = |rows: Vec<Vec<u32>>| {
        each(&rows, |it| ["-", "X"][it as usize]).iter().map(|it| it.concat()).collect::<Value>()
    };
    assert_reads(
        |rows| json!({"art": texts(rows), "linesToClear": 1}),
        &["\nempty = [\"-\"]", "\nobjective_lines"],
    );
    assert_reads(
        |rows| json!({"map": each(&rows, |it| json!({"color": it, "gem": it})), "goal": {"type": "collect", "target": 1}}),
        &["\ncolor = \"$.color\"", "\nitems = { value = \"$.gem\" }", "kind = \"$.goal.type\""],
    );
    assert_reads(
        |rows| {
            let blocks: Value = filled(&rows).map(|(y, x)| json!({"x": x, "y": y})).collect();
            let gems: Value = filled(&rows).map(|(y, x)| json!({"x": x, "y": y, "type": "ruby"})).collect();
            json!({"size": 6, "blocks": blocks, "gems": gems, "targets": [{"type": "ruby", "count": 1}]})
        },
        &["\nblocks = {", "\nitems = {", "ruby = { collect = \"ruby\" }"],
    );
}

#[test]
fn init_leaves_open_what_the_files_do_not_say() {
    assert_asks(|rows| json!({"grid": rows}), &["--answer objective_score=KIND:AMOUNT"]);
    assert_asks(|rows| json!(rows), &["--answer objective_score=KIND:AMOUNT"]);
    assert_asks(|rows| json!({"grid": rows, "goalType": 2, "goalValue": 5}), &["--answer goals=2=GOAL"]);
    assert_asks(
        |rows| json!({"grid": each(&rows, |it| -(it as i32)), "targetScore": 9}),
        &["--answer legend=-1=MEANING"],
    );
    assert_asks(|rows| json!({"grid": rows, "bombs": [3], "targetScore": 9}), &["--answer ignore=bombs"]);
    assert_asks(|rows| json!({"grid": rows, "pieces": ["#"], "targetScore": 9}), &["--answer reading=right"]);
}

#[test]
fn init_doubts_what_would_change_the_puzzle() {
    assert_asks(|rows| json!({"grid": rows, "size": 5, "targetScore": 9}), &["$.size is not the size"]);
    assert_asks(
        |rows| json!({"grid": rows, "lines": 2, "targetScore": 9}),
        &["--answer objective_lines=yes"],
    );
    assert_asks(|rows| json!({"grid": rows, "gems": [[5, 5]], "targetScore": 9}), &["add fills = true"]);
    let with_pool = |pool: Value| move |rows| json!({"grid": rows, "pool": pool, "targetScore": 9});
    assert_asks(with_pool(json!([[[0, 0], [0, 1]]])), &["--answer shape_form=col-row"]);
    assert_reads(with_pool(json!([[[1, 1]], [[1, 1], [1, 1]]])), &["shape_form = \"rows\""]);
}

#[test]
fn init_takes_a_list_of_cells_with_no_goal_for_a_board() {
    let level = |rows: Vec<Vec<u32>>| {
        let cells: Value =
            filled(&rows).map(|(y, x)| json!({"x": x, "y": y, "spriteName": "stone"})).collect();
        json!({"boardSize": 6, "filledCells": cells, "script": "Assembly::BoardLayoutDef"})
    };
    assert_asks(level, &["\"$.boardSize\"", "legend=stone=MEANING", "objective_score=KIND"]);
}

#[test]
fn init_finds_a_layer_that_the_first_level_lacks() {
    let level = |rows: Vec<Vec<u32>>| {
        let is_first = rows[0][0] == 1;
        let line = |row| if is_first { json!({"cells": row}) } else { json!({"cells": row, "gems": row}) };
        json!({"lines": rows.iter().map(line).collect::<Value>(), "targetScore": 9})
    };
    assert_reads(level, &["\nitems = \"$.lines[*].gems\""]);
}

#[test]
fn a_legend_takes_what_the_user_says_of_each_value() {
    let grid = json!([[1, 2, 0, 0], [0, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 0]]);
    let project = Project::new();
    project.write_json(
        "levels/l.json",
        &json!({"levels": [{"grid": grid, "goal": "clear_jewels", "target": 1}]}),
    );
    project.run("init levels").exits(0).says("--answer legend=-1=MEANING");
    project.run("init levels --yes --answer legend=-1=hits:2,2=item:jewel --answer carry=0").says("Now run");
    let config = project.read("config.toml");
    assert!(config.contains("-1 = { hits = 2 }, 1 = \"block\", 2 = { item = \"jewel\" }"), "{config}");
    assert!(!config.contains("carry"), "{config}");
}

#[test]
fn a_grid_of_bytes_that_is_not_unpacked_gets_that_advice() {
    let project = init_at(&repository("tests/data/formats/block-unity"), UNITY_ANSWERS);
    project.write("config.toml", project.read("config.toml").replace("\npacked", "\n# packed"));
    assert!(project.audit("").message("bad-field").contains("= \"u8\""));
}

#[test]
fn init_reads_grids_in_text_files() {
    let project = Project::new();
    for (number, board) in BOARDS.iter().enumerate() {
        project.write(&format!("levels/{number}.txt"), board.join("\n"));
    }
    project
        .run("init levels")
        .exits(0)
        .says("game = \"block\"")
        .says("Found 2 block levels")
        .says("boards, but no goal");
}

#[test]
fn init_takes_no_bottles_for_a_board() {
    let bottles = json!([[1, 2, 3, 0], [2, 3, 1, 0], [3, 1, 2, 0], [1, 2, 3, 0], [0, 0, 0, 0]]);
    let hidden = json!([[0, 1, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]);
    let colors = [1, 2, 3, 2, 1, 3, 3, 1, 2, 1, 2, 3];
    let nut = |at: usize| json!({"x": at / 4, "y": at % 4, "color": colors[at]});
    let in_columns = json!({"size": 5, "cells": (0..12).map(nut).collect::<Value>()});
    for level in [
        in_columns,
        json!({"grid": bottles, "targetScore": 50}),
        json!({"tubes": bottles, "fogCells": hidden}),
    ] {
        Project::new()
            .write_json("levels/l.json", &level)
            .run("init levels")
            .exits(0)
            .says("game = \"sort\"");
    }
}

#[test]
fn init_gives_paths_to_native_fields_once_a_pack_is_mapped() {
    let level = json!({"board": ["aa..", "....", "....", "...."], "objective": {"lines": 1}, "catalog": ["##"], "draw": "random"});
    let project = Project::new();
    project.write_json("levels/l.json", &json!({"stages": [level]})).run("init levels --yes").exits(0);
    assert_eq!(project.audit("").has(0, &[]).levels()[0]["deals_won"], 32);
}
