//! Bombs, uncover, holes, rotate and no draw in mappings, `fix` and the editor. Their answers are among the known ones.

use serde_json::{Value, json};

use super::Editor;
use super::mapped_block::saved;
use crate::support::Project;

const TIMED: &str = "bottles = '$.jars[*]'\ncapacity = '$.size'\nuncover = '$.showAll'\n\
                     bombs = { path = '$.timers[*]', color = '$.hue', fuse = '$.turns' }";

fn timed(timers: Value) -> Project {
    let project = Project::new();
    let level = json!({"size": 2, "jars": [[1, 2], [2, 1], []], "showAll": 0, "timers": timers});
    project
        .write_json("levels/l.json", &level)
        .write("config.toml", format!("[[pack]]\npath = 'levels'\n[pack.fields]\n{TIMED}"));
    project
}

fn level_of(project: &Project) -> Value {
    project.read("levels/l.json").parse().unwrap()
}

#[test]
fn fix_lengthens_a_mapped_fuse() {
    let project = timed(json!([{"hue": 1, "turns": 1}]));
    project.audit("").has(1, &["unsolvable"]);
    project.run("fix --write").exits(0).says("fuse");
    assert_eq!(level_of(&project)["timers"], json!([{"hue": 1, "turns": 2}]));
    project.audit("").has(0, &[]);
}

#[test]
fn the_editor_adds_a_bomb_and_a_rule_to_a_mapped_level() {
    let project = timed(json!([]));
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    request["draft"]["native"]["bombs"] = json!([{"color": 2, "fuse": 5}]);
    request["draft"]["native"]["uncover"] = true.into();
    editor.save(request).unwrap();
    let level = level_of(&project);
    assert_eq!((&level["timers"], &level["showAll"]), (&json!([{"hue": 2, "turns": 5}]), &json!(1)));
}

#[test]
fn fix_takes_out_a_hole_that_is_in_the_way() {
    let project = Project::new();
    let fields =
        "board = '$.grid[*]'\nlegend = { 0 = 'empty', 1 = 'block', 9 = 'hole' }\nobjective_lines = 1\n";
    let rules = "draw = 'none'\nmove_limit = 1";
    let level = json!({"grid": ["0090", "0000", "0909", "9000"], "deal": [["####"]]});
    let blocked = json!({"grid": ["0090", "0900", "0009", "9000"], "deal": level["deal"]});
    project.write("config.toml", format!("[[pack]]\npath = 'levels'\ngame = 'block'\n[pack.rules]\n{rules}\n[pack.fields]\n{fields}batches = '$.deal[*]'"));
    project.write_json("levels/l.json", &level).audit("").has(0, &[]);
    project.write_json("levels/l.json", &blocked).audit("").has(1, &["unsolvable"]);
    project.run("fix --write").exits(0);
    project.audit("").has(0, &[]);
}

#[test]
fn the_editor_writes_holes_turns_and_the_draw_in_each_form() {
    let grid = json!(["1100", "0000", "0000", "0000"]);
    let change = json!({"holes": [{"row": 3, "col": 1}], "rotate": true, "draw": "none"});
    let rest = "board = '$.grid[*]'\nobjective_lines = 1\nbatches = '$.deal[*]'\nrotate = '$.spin'\n\
                draw = { path = '$.mode', values = { 0 = 'seeded', 2 = 'none' } }";
    for (holes, key, old, new) in [
        (
            "legend = { 0 = 'empty', 1 = 'block', 9 = 'hole' }",
            "grid",
            grid.clone(),
            json!(["1100", "0000", "0000", "0900"]),
        ),
        (
            "holes = { path = '$.walls[*]', row = '$.y', col = '$.x' }",
            "walls",
            json!([]),
            json!([{"y": 3, "x": 1}]),
        ),
        (
            "holes = '$.walls[*]'",
            "walls",
            json!(["0001", "0000", "0000", "0000"]),
            json!(["0000", "0000", "0000", "0100"]),
        ),
    ] {
        let mut level = json!({"grid": grid, "deal": [["##", "#", "#"]], "spin": false, "mode": 0});
        level[key] = old;
        let after = saved(level, &format!("{rest}\n{holes}"), change.clone()).unwrap();
        assert_eq!([&after[key], &after["spin"], &after["mode"]], [&new, &json!(true), &json!(2)], "{holes}");
    }
}
