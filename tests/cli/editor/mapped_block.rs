//! Whatever a mapping reads of a block board, the editor writes.

use serde_json::{Value, json};

use super::Editor;
use crate::support::Project;

/// Saves a change to the native form of a level, and gives the level as its file has it then.
#[track_caller]
pub fn saved(level: Value, fields: &str, change: Value) -> Result<Value, String> {
    let project = Project::new();
    let pack = "[[pack]]\npath = 'levels'\ngame = 'block'\n[pack.rules]\ncatalog = ['##']\nmove_limit = 9\n";
    project
        .write_json("levels/l.json", &level)
        .write("config.toml", format!("{pack}[pack.fields]\n{fields}"));
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    request["draft"]["native"].as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
    editor.save(request).map(|_| project.read("levels/l.json").parse().unwrap())
}

#[test]
fn a_board_is_resized_and_painted_in_each_form() {
    let change = json!({"board": ["a...c", ".....", ".....", ".....", "..b.."]});
    let flat = |size: usize, filled: &[(usize, u8)]| {
        Value::from_iter((0..size).map(|at| filled.iter().find(|it| it.0 == at).map_or(0, |it| it.1)))
    };
    let objects = |rows: &[&str]| {
        let row = |row: &&str| json!({"cells": Value::from_iter(row.chars().map(|it| json!({"paint": it.to_digit(10)})))});
        Value::from_iter(rows.iter().map(row))
    };
    let (old, new) = (["1200", "0000", "0000", "0000"], ["10003", "00000", "00000", "00000", "00200"]);
    for (old, new, fields) in [
        (json!(old), json!(new), "board = '$.grid[*]'"),
        (json!(old.join("\n") + "\n"), json!(new.join("\n") + "\n"), "board = '$.grid'"),
        (flat(16, &[(0, 1), (1, 2)]), flat(25, &[(0, 1), (4, 3), (22, 2)]), "board = '$.grid[*]'"),
        (objects(&old), objects(&new), "board = '$.grid[*]'\ncells = '$.cells[*]'\ncolor = '$.paint'"),
        (
            json!([{"x": 0, "y": 3, "c": 1}, {"x": 1, "y": 3, "c": 2}]),
            json!([{"x": 2, "y": 0, "c": 2}, {"x": 0, "y": 4, "c": 1}, {"x": 4, "y": 4, "c": 3}]),
            "blocks = { path = '$.grid[*]', row = '$.y', col = '$.x', value = '$.c' }\nrow_order = 'bottom-first'",
        ),
    ] {
        let fields = format!("{fields}\nwidth = '$.w'\nrows = '$.h'\nobjective_lines = 1");
        let level = json!({"w": 4, "h": 4, "grid": old});
        assert_eq!(
            saved(level, &fields, change.clone()),
            Ok(json!({"w": 5, "h": 5, "grid": new})),
            "{fields}"
        );
    }
}

#[test]
fn items_hits_and_goals_go_where_they_are_read() {
    let level = json!({
        "grid": ["11..", "....", "....", "...1"], "gems": [{"at": 0, "kind": 7}], "ice": ["0000", "0000", "0000", "0002"],
        "need": {"ruby": 1}, "points": 0,
    });
    let fields = "board = '$.grid[*]'\nhits = '$.ice[*]'\nobjective_collect = '$.need'\nobjective_score = '$.points'\n\
                  items = { path = '$.gems[*]', index = '$.at', value = '$.kind', values = { 7 = 'ruby', 8 = 'opal' } }";
    let change = json!({
        "items": [{"row": 0, "col": 0, "item": "ruby"}, {"row": 3, "col": 3, "item": "opal"}],
        "hits": [{"row": 0, "col": 1, "hits": 3}],
        "objective": {"collect": {"opal": 1}, "score": 20},
    });
    let wanted = json!({
        "grid": level["grid"], "gems": [{"at": 0, "kind": 7}, {"at": 15, "kind": 8}], "ice": ["0300", "0000", "0000", "0000"],
        "need": {"opal": 1}, "points": 20,
    });
    assert_eq!(saved(level.clone(), fields, change), Ok(wanted));
    assert!(saved(level, fields, json!({"objective": {"lines": 1}})).unwrap_err().contains("`objective`"));
}

#[test]
fn the_amount_of_a_listed_goal_changes() {
    let level =
        |lines| json!({"grid": ["11..", "....", "....", "...."], "goals": [{"type": "lines", "n": lines}]});
    let fields = "board = '$.grid[*]'\ngoals = { path = '$.goals[*]', kind = '$.type', amount = '$.n' }";
    assert_eq!(saved(level("1"), fields, json!({"objective": {"lines": 2}})), Ok(level("2")));
}

const GRID: [&str; 4] = ["12..", "....", "....", "...."];

fn with_grid(mut level: Value) -> Value {
    level["grid"] = json!(GRID);
    level
}

#[test]
fn goals_come_and_go_in_each_form() {
    let listed = "goals = { path = '$.goals[*]', kind = '$.type', amount = '$.n', values = { 1 = 'lines', 2 = 'score', 3 = 'none' } }";
    let single = "goals = { kind = '$.goal', amount = '$.n', values = { rows = 'lines', points = 'score' } }";
    let joined = "goals = { kind = '$.kinds', amount = '$.n', separator = '#', values = { 2 = 'lines', 3 = 'score' } }";
    let entry = |kind: u8, amount: u8| json!({"type": kind, "n": amount});
    for (fields, old, objective, new) in [
        (
            listed,
            json!({"goals": [entry(3, 9), entry(1, 1)]}),
            json!({"lines": 1, "score": 20}),
            json!({"goals": [entry(3, 9), entry(1, 1), entry(2, 20)]}),
        ),
        (
            listed,
            json!({"goals": [entry(1, 1), entry(2, 5)]}),
            json!({"score": 5}),
            json!({"goals": [entry(2, 5)]}),
        ),
        (single, json!({"goal": "rows", "n": 1}), json!({"score": 20}), json!({"goal": "points", "n": 20})),
        (
            joined,
            json!({"kinds": "2", "n": "1"}),
            json!({"lines": 2, "score": 20}),
            json!({"kinds": "2#3", "n": "2#20"}),
        ),
        ("objective_clear = '$.color'", json!({"color": 1}), json!({"clear": "b"}), json!({"color": 2})),
    ] {
        let fields = format!("board = '$.grid[*]'\n{fields}");
        assert_eq!(
            saved(with_grid(old), &fields, json!({"objective": objective})),
            Ok(with_grid(new)),
            "{fields}"
        );
    }
}

#[test]
fn a_new_piece_is_written_as_the_others_are() {
    let cells = |spots: &[(u8, u8)]| Value::from_iter(spots.iter().map(|(y, x)| json!({"x": x, "y": y})));
    for (form, bar, corner) in [
        ("", json!("##"), json!("##/#.")),
        ("shapes = { bar = '##', corner = '##/#.' }", json!("bar"), json!("corner")),
        ("shape_form = 'rows'", json!([[1, 1]]), json!([[1, 1], [1, 0]])),
        ("shape_form = 'rows'", json!(["XX"]), json!(["XX", "X."])),
        ("shape_form = 'col-row'", json!([[0, 0], [1, 0]]), json!([[0, 0], [1, 0], [0, 1]])),
        ("shape_form = 'indexes'\nshape_width = 5", json!([0, 1]), json!([0, 1, 5])),
        (
            "shape = '$.cells'",
            json!({"cells": cells(&[(0, 0), (0, 1)])}),
            json!({"cells": cells(&[(0, 0), (0, 1), (1, 0)])}),
        ),
    ] {
        let fields = format!(
            "board = '$.grid[*]'\nobjective_lines = 1\nbatches = '$.hand[*]'\ncatalog = '$.bag[*]'\n{form}"
        );
        let change =
            json!({"batches": [["##", "##/#.", "##"], ["##/#.", "##", "##"]], "catalog": ["##", "##/#."]});
        let (old, new) = (json!([[bar, bar, bar]]), json!([[bar, corner, bar], [corner, bar, bar]]));
        let flat = |batches: &Value| {
            Value::from_iter(batches.as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap().clone()))
        };
        for (old, new) in [(flat(&old), flat(&new)), (old, new)] {
            let wanted = with_grid(json!({"hand": new, "bag": [bar, corner]}));
            assert_eq!(
                saved(with_grid(json!({"hand": old, "bag": [bar]})), &fields, change.clone()),
                Ok(wanted),
                "{form}"
            );
        }
    }
}

#[test]
fn an_item_moves_where_the_legend_has_one_value_for_it() {
    let fields = "board = '$.grid[*]'\nobjective_collect = 1\nlegend = { 1 = 'block', 2 = { item = 'gem' } }";
    let change = json!({"items": [{"row": 0, "col": 0, "item": "gem"}]});
    assert_eq!(saved(with_grid(json!({})), fields, change).unwrap()["grid"][0], "21..");
}
