//! Block levels in a studio's own shape.

use serde_json::{Value, json};

use crate::support::{Project, Report};

const BOARD: &str = "board = '$.grid[*]'\n";
const ONE_LINE: &str = "objective_lines = 1\n";

fn project(level: &Value, fields: &str) -> Project {
    let project = Project::new();
    let pack = "[[pack]]\nname = 'p'\npath = 'levels'\ngame = 'block'\n[pack.rules]\ncatalog = ['##']\n";
    project.write_json("levels/l.json", level).write("config.toml", format!("{pack}[pack.fields]\n{fields}"));
    project
}

fn audit(level: Value, fields: &str) -> Report {
    project(&level, fields).audit("--playouts 0")
}

/// Of the level as it is played.
fn hash(level: Value, fields: &str) -> Value {
    let report = audit(level, fields);
    assert_eq!(report.level("l")["verdict"], "solvable", "{fields}: {:?}", report.findings());
    assert!(report.level("l")["hash"].is_string());
    report.level("l")["hash"].clone()
}

fn grid() -> Value {
    json!([[1, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]])
}

fn native(more: Value) -> Value {
    let mut level = json!({"board": ["ab..", "....", "....", "...a"], "objective": {"lines": 1}});
    level.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let project = project(&level, "");
    project.write("config.toml", project.read("config.toml").replace("[pack.fields]", ""));
    project.audit("--playouts 0").level("l")["hash"].clone()
}

#[test]
fn the_manuals_examples_are_won_in_one_move() {
    let manual = include_str!("../../docs/block-files.md").replace("\r\n", "\n");
    let blocks = |language| manual.split("```").filter_map(move |it| it.strip_prefix(language));
    assert_eq!(blocks("json\n").count(), 4);
    for (level, fields) in blocks("json\n").zip(blocks("toml\n")) {
        let report = audit(serde_json::from_str(level).unwrap(), &format!("{fields}ignore = []"));
        assert_eq!((report.status, &report.level("l")["moves"]), (0, &json!(1)), "{:?}", report.findings());
    }
}

#[test]
fn every_form_of_a_board_gives_the_native_level() {
    let cell = |color| json!({"paint": color});
    let forms = [
        (grid(), BOARD),
        (grid(), "board = '$.grid'\n"),
        (json!(["12..", "....", "0000", "...1"]), BOARD),
        (json!("12../..../..../...1"), "board = '$.grid'\n"),
        (json!(["1,2,0,0", "0,0,0,0", ",,,", "0,0,0,1"]), "board = '$.grid[*]'\ncell_separator = ','\n"),
        (
            json!(["1,2,0,0,", "0,0,0,0,", "0,0,0,0,", "0,0,0,1,"]),
            "board = '$.grid[*]'\ncell_separator = ','\n",
        ),
        (json!("1|2|0|0\n0|0|0|0\n0|0|0|0\n0|0|0|1"), "board = '$.grid'\ncell_separator = '|'\n"),
        (json!("  12..\n  .... \n  ....\n  ...1\n"), "board = '$.grid'\n"),
        (json!(["12  ", "    ", "    ", "   1"]), BOARD),
        (json!([1, 2, null, false, "", ".", 0, 0, 0, 0, 0, 0, 0, 0, {"fileID": 0}, 1]), BOARD),
        (
            json!(["---1", "----", "----", "12--"]),
            "board = '$.grid[*]'\nrow_order = 'bottom-first'\nempty = ['-']\n",
        ),
        (
            json!([[cell(1), cell(2), {}, null], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, cell(0), cell(1)]]),
            "board = '$.grid[*]'\ncolor = '$.paint'\n",
        ),
        (
            json!([[1, 1], [2, 2], [16, 1]]),
            "width = 4\nblocks = { path = '$.grid', index = '$[0]', value = '$[1]', first = 1 }\n",
        ),
    ];
    let expected = native(json!({}));
    for (grid, fields) in forms {
        assert_eq!(hash(json!({"grid": grid}), &format!("{fields}{ONE_LINE}")), expected, "{fields}");
    }
}

#[test]
fn every_form_of_items_and_hits_gives_the_native_level() {
    let expected = native(json!({
        "items": [{"item": "gem", "row": 0, "col": 1}], "hits": [{"row": 3, "col": 3, "hits": 2}],
    }));
    let level = json!({
        "grid": grid(), "gems": ["0700", "0000", "0000", "0000"], "hp": "1100000000000002",
        "loot": [{"x": 1, "y": 0, "name": "gem"}], "ice": [15], "none": [],
    });
    for layers in [
        "items = { path = '$.gems', values = { 7 = 'gem' } }\nhits = '$.hp'",
        "items = { path = '$.loot[*]', row = '$.y', col = '$.x', value = '$.name' }\n\
         hits = { path = '$.ice[*]', index = '$', each = 2 }",
        "items = ['$.none', { path = '$.gems', each = 'gem' }]\n\
         hits = [{ path = '$.none[*]', index = '$', each = 3 }, { path = '$.ice[*]', index = '$', each = 2 }]",
        "legend = { 1 = 'block', 2 = { item = 'gem' } }\nhits = '$.hp'",
    ] {
        assert_eq!(hash(level.clone(), &format!("{BOARD}{ONE_LINE}{layers}")), expected, "{layers}");
    }
}

#[test]
fn every_form_of_a_piece_gives_the_native_level() {
    let expected = native(json!({"catalog": ["##", "##/#."]}));
    let spot = |x, y| json!({"x": x, "y": y});
    let forms = [
        (json!(["##", "##/#."]), ""),
        (json!([4, "ell"]), "shapes = { 4 = '##', ell = '##/#.' }"),
        (json!(["pair", "ell"]), "shapes = '$.table'"),
        (json!([[[1, 1]], [[0, 1, 1], [0, 1, 0]]]), ""),
        (json!([[[0, 0], [1, 0]], [[0, 0], [1, 0], [0, 1]]]), "shape_form = 'col-row'"),
        (json!([{"at": [spot(0, 0), spot(-1, 0)]}, {"at": ["XX", "X."]}]), "shape = '$.at'"),
    ];
    for (pool, fields) in forms {
        let level = json!({"grid": grid(), "pool": pool, "table": {"pair": "##", "ell": [[1, 1], [1, 0]]}});
        assert_eq!(
            hash(level, &format!("{BOARD}{ONE_LINE}catalog = '$.pool[*]'\n{fields}")),
            expected,
            "{fields}"
        );
    }
}

#[test]
fn a_filter_or_a_table_tells_the_kind_of_a_goal() {
    let filters = "objective_score = \"$[?@.goal == 'score'].amount\"\nobjective_lines = \"$[?@.goal == 'lines'].amount\"";
    for kind in ["score", "lines"] {
        let expected = native(json!({"objective": {kind: 1}}));
        for goals in [filters, "goals = { kind = '$.goal', amount = '$.amount' }"] {
            let (level, fields) =
                (json!({"grid": grid(), "goal": kind, "amount": 1}), format!("{BOARD}{goals}\nignore = []"));
            assert_eq!(hash(level.clone(), &fields), expected);
            assert_eq!(audit(level, &fields).status, 0);
        }
    }
}

#[test]
fn a_slip_in_one_of_several_layers_is_named() {
    let level = json!({"grid": grid(), "hp": "1100000000000002", "armor": "2000000000000000"});
    let report = audit(level, &format!("{BOARD}{ONE_LINE}hits = ['$.hp', '$.armour']"));
    assert!(report.message("bad-field").contains("Did you mean \"armor\""));
}

#[test]
fn kinds_that_are_taken_for_one_item_add_up() {
    let gem = |col| json!({"item": "gem", "row": 0, "col": col});
    let goals = json!([{"kind": "red", "n": 1}, {"kind": "blue", "n": 1}, {"kind": "green", "n": 0}]);
    let fields = "goals = { path = '$.goals[*]', kind = '$.kind', amount = '$.n', values = \
                  { red = { collect = 'gem' }, blue = { collect = 'gem' }, green = { collect = 'gem' } } }";
    assert_eq!(
        hash(json!({"grid": grid(), "items": [gem(0), gem(1)], "goals": goals}), &format!("{BOARD}{fields}")),
        native(json!({"items": [gem(0), gem(1)], "objective": {"collect": {"gem": 2}}}))
    );
}

#[test]
fn a_total_beside_its_parts_asks_for_nothing_more() {
    let fields =
        format!("{BOARD}goals = {{ amount = '$.total' }}\nobjective_collect = '$.quota'\ncarry = '$.carry'");
    let level = |total| json!({"grid": grid(), "total": total, "quota": {"red": 1, "blue": 1}, "carry": 1});
    let expected = native(json!({"objective": {"collect": {"red": 1, "blue": 1}}, "carry": 1}));
    assert_eq!(hash(level(2), &fields), expected);
    assert!(audit(level(3), &fields).message("bad-field").contains("several kinds"));
}

#[test]
fn a_goal_of_any_item_counts_those_that_pieces_bring() {
    let pool = json!([{"shape": "##", "items": [{"item": "star", "row": 0, "col": 0}]}]);
    let level = json!({"grid": grid(), "pool": pool, "gems": "1000000000000000"});
    let fields = format!("{BOARD}objective_collect = 1\ncatalog = '$.pool[*]'\n");
    let expected = native(json!({"objective": {"collect": {"star": 1}}, "catalog": pool}));
    assert_eq!(hash(level.clone(), &fields), expected);
    assert!(
        audit(level, &format!("{fields}items = '$.gems'")).message("bad-field").contains("several kinds")
    );
}

#[test]
fn what_the_config_does_not_explain_is_an_error() {
    let level = json!({
        "grid": grid(), "goal": "combo", "amount": 3, "pool": ["dot"], "pairs": [[[0, 0], [0, 1]]],
        "walled": ["....", "....", "....", [-1, 0, 0, 0]], "ragged": ["....", "...", "....", "...."],
        "flat": vec![0; 36], "gems": ["010", "000"], "both": [{"n": 1}, {"n": 2}],
        "corner": [[[0, 1], [1, 1], [1, 0]]], "drawn": [{"rows": ["#.", "##"]}], "gaps": [[[1, 1, 1], [-1, 1, -1]]],
        "hp": "2000000000000000", "armor": "3000000000000000",
    });
    let with = |fields: &str| format!("{BOARD}{ONE_LINE}{fields}");
    let cases = [
        (BOARD.to_owned(), "no goal is mapped"),
        (format!("{BOARD}objective_score = '$.amont'"), "Did you mean \"amount\""),
        (with("goals = { kind = '$.goal', amount = '$.amount' }"), "\"combo\", and the config doesn't say"),
        (with("goals = { path = '$.both', amount = '$.n' }"), "two goals count items of any kind"),
        (with("catalog = '$.pool[*]'"), "\"dot\" has no shape"),
        (with("catalog = '$.pairs[*]'"), "Set shape_form"),
        (with("catalog = '$.corner[*]'"), "Set shape_form"),
        (with("catalog = '$.gaps[*]'"), "with 0 for a gap"),
        (with("catalog = '$.drawn[*]'\nshape = '$.rows[*]'"), "the path for shape matches 2 values"),
        (with("goals = { amount = '$.both[*].n' }"), "the path for amount matches 2 values"),
        (with("objective_clear = '$.pool'"), "the color to clear"),
        (with("hits = ['$.hp', '$.armor']"), "is in hits twice"),
        (with("objective_collect = 1"), "set carry"),
        (with("batches = '$.drawn[*].rows[*]'"), "a list of 3 pieces"),
        (with("legend = { 1 = 'block' }"), "\"2\", and the config doesn't say"),
        (with("items = '$.gems[*]'"), "2 rows of 3"),
        (with("rows = 5"), "the board has 4 rows"),
        (format!("{ONE_LINE}board = '$.walled[*]'"), "\"-1\", and the config doesn't say"),
        (format!("{ONE_LINE}board = '$.ragged[*]'"), "row 1 of the board has 3 cells"),
        (format!("{ONE_LINE}board = '$.flat[*]'"), "Set width"),
        (format!("{ONE_LINE}board = '$.gird[*]'"), "Did you mean \"grid\""),
    ];
    for (fields, message) in cases {
        let report = audit(level.clone(), &fields);
        let says =
            |it: &Value| it["severity"] == "error" && it["message"].as_str().unwrap().contains(message);
        assert!(report.findings().iter().any(says), "{fields}: {:?}", report.findings());
    }
    project(&level, &with("shapes = { dot = '' }")).run("").exits(2).says("the shape of \"dot\"");
}

#[test]
fn a_field_with_our_name_and_another_form_is_unread() {
    let level = json!({"grid": grid(), "items": ["hammer"], "draw": "random"});
    let report = audit(level.clone(), &format!("{BOARD}{ONE_LINE}ignore = ['draw']"));
    assert!(report.has(1, &["unmapped-field"]).message("unmapped-field").contains("items"));
    assert_eq!(hash(level, &format!("{BOARD}{ONE_LINE}ignore = ['items', 'draw']")), native(json!({})));
}

#[test]
fn a_mapping_from_the_first_release_keeps_its_hashes() {
    let level = json!({
        "board": ["ab..", "....", "....", "...a"], "objective": {"lines": 1}, "turns": 5, "catalog": ["#"], "fair": true,
    });
    assert_eq!(hash(level, "move_limit = '$.turns'\nempty = ['a']"), native(json!({"move_limit": 5})));
}

#[test]
fn a_filter_at_the_start_of_any_path_may_test_the_level_itself() {
    let fields = format!(
        "{BOARD}{ONE_LINE}unsupported = '$[?@.bombs > 0]'\nmove_limit = '$[?@.timed == false].moves'\nignore = []"
    );
    let level = |bombs: u32, timed: bool| json!({"grid": grid(), "bombs": bombs, "timed": timed, "moves": 7});
    audit(level(3, false), &fields).has(1, &["unsupported"]);
    assert_eq!(audit(level(0, false), &fields).has(0, &[]).level("l")["move_limit"], 7);
    assert!(audit(level(0, true), &fields).has(0, &[]).level("l")["move_limit"].is_null());
}

#[test]
fn a_filter_on_a_list_does_not_read_the_levels_key_of_the_same_name() {
    let fields = format!("{BOARD}{ONE_LINE}unsupported = '$.traps[?@.kind != 1]'\nignore = []");
    audit(json!({"grid": grid(), "traps": [{"kind": 1}]}), &fields).has(0, &[]);
    audit(json!({"grid": grid(), "traps": [], "kind": 2}), &fields).has(1, &["unmapped-field"]);
}

#[test]
fn goals_may_be_parallel_lists_in_texts() {
    let fields = format!(
        "{BOARD}goals = {{ kind = '$.kinds', amount = '$.counts', separator = '#', values = {{ 2 = 'lines', 3 = 'score' }} }}"
    );
    let level = |kinds: Value, counts: Value| json!({"grid": grid(), "kinds": kinds, "counts": counts});
    let both = native(json!({"objective": {"lines": 1, "score": 6}}));
    assert_eq!(hash(level(json!("2#3"), json!("1#6")), &fields), both);
    assert_eq!(hash(level(json!("3 # 2#"), json!("6#1")), &fields), both);
    assert_eq!(hash(level(json!(2), json!("1")), &fields), native(json!({})));
    assert!(
        audit(level(json!("2#3"), json!(1)), &fields).message("bad-field").contains("same number of values")
    );
}

#[test]
fn a_piece_may_be_a_list_of_cell_numbers() {
    let fields = format!("{BOARD}{ONE_LINE}batches = '$.deal[*]'\nshape_form = 'indexes'\n");
    let pieces = json!([[0, 1, 5], [7, 8], [4, 9, 14]]);
    let wanted = native(json!({"batches": [["##/#.", "##", "#/#/#"]]}));
    for deal in [json!([pieces]), pieces.clone()] {
        assert_eq!(hash(json!({"grid": grid(), "deal": deal}), &format!("{fields}shape_width = 5")), wanted);
    }
    assert!(
        audit(json!({"grid": grid(), "deal": pieces}), &fields).message("bad-field").contains("shape_width")
    );
}

#[test]
fn a_board_may_be_looked_up_in_another_file() {
    let other = json!([[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]);
    let looked_up = |table: Value, how: &str, by: Value| {
        let lookup =
            format!("lookup = {{ board = {{ file = 'levels/boards.json', by = '$.board'{how} }} }}\n");
        let project = project(&json!({"board": by}), &format!("{lookup}{ONE_LINE}board = '$.board.grid[*]'"));
        project.write_json("levels/boards.json", &table);
        project
    };
    let numbered =
        |more: Value| json!({"all": [{"no": 7, "grid": other}, {"no": 12, "grid": grid(), "fog": more}]});
    let by_number = ", path = '$.all[*]', key = '$.no'";
    for project in [
        looked_up(numbered(Value::Null), by_number, json!("12")),
        looked_up(json!([{"grid": other}, {"grid": grid()}]), "", json!(1)),
        looked_up(json!({"hall": {"grid": grid()}, "yard": {"grid": other}}), "", json!("hall")),
    ] {
        let report = project.audit("--playouts 0").has(0, &[]);
        assert_eq!((report.levels().len(), &report.level("l")["hash"]), (1, &native(json!({}))));
    }
    let missing = looked_up(numbered(Value::Null), by_number, json!(3)).audit("");
    assert!(missing.message("bad-field").contains("levels/boards.json has no entry \"3\""));
    looked_up(numbered(json!(true)), by_number, json!(12)).audit("").has(1, &["unmapped-field"]);
    looked_up(json!({"all": [{"no": 1}, {"no": 1}]}), by_number, json!(1))
        .run("")
        .exits(2)
        .says("two entries");
    let gone = looked_up(json!([]), "", json!(0));
    gone.remove("levels/boards.json").run("").exits(2).says("levels/boards.json");
}
