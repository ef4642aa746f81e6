//! Studios' own shapes: `[pack.fields]`.

use serde_json::{Value, json};

use crate::support::{Project, Report, read_json, repository};

pub fn shape(name: &str) -> Project {
    Project::copy_of(&format!("tests/data/shapes/{name}"))
}

/// Each level's moves, or its verdict where it has none.
pub fn results(report: &Report) -> Value {
    let result = |level: &Value| {
        if level["moves"].is_null() { level["verdict"].clone() } else { level["moves"].clone() }
    };
    report.levels().iter().map(|level| (level["id"].as_str().unwrap(), result(level))).collect()
}

pub fn expected(name: &str) -> Value {
    read_json(&repository("tests/data/shapes/expected.json"))[name].clone()
}

pub fn mapped(fields: &str, file: Value) -> Report {
    let project = Project::new();
    project.write("config.toml", format!("[[pack]]\npath = \"l.json\"\n[pack.fields]\n{fields}\n"));
    project.write_json("l.json", &file).audit("")
}

#[test]
fn each_shape_gives_its_results() {
    for (name, codes) in [
        ("wrapped", &["wrong-claim"][..]),
        ("padded", &[]),
        ("top-first", &[]),
        ("slots", &["needs-helpers", "unsupported"]),
        ("objects", &["needs-helpers", "weak-finale"]),
    ] {
        let report = shape(name).audit("");
        assert_eq!((results(&report), &report.codes()[..]), (expected(name), codes), "{name}");
    }
    let level = shape("objects").audit("").level("1").clone();
    assert_eq!((&level["witness"], &level["tag"]), (&json!("ok"), &json!("easy")));
}

#[test]
fn a_path_that_matches_nothing_shows_the_keys_that_are_there() {
    let file = json!({"jars": [{"fill": [1], "closed": false}, {"fill": [1, 1, 1], "closed": false}]});
    let report = mapped("bottles = '$.cups[*]'", file.clone()).has(1, &["bad-field"]);
    assert!(report.message("bad-field").contains("matches nothing. The keys there are \"jars\""));
    let report = mapped("bottles = '$.jars[*]'\nlayers = '$.balls[*]'", file.clone()).has(1, &["bad-field"]);
    assert!(report.message("bad-field").contains("\"fill\" and \"closed\""));
    let found = "bottles = '$.jars'\nlayers = '$.fill'\nignore = ['closed']";
    mapped(found, file.clone()).has(0, &[]);
    mapped(&format!("{found}\nlocked = '$.clsoed'"), file.clone()).has(1, &["bad-field"]);
    mapped(&format!("{found}\nlocked = '$.ad'"), file.clone()).has(1, &["unmatched-path"]);
    mapped(&format!("{found}\nunsupported = '$.portals[*]'"), file).has(0, &[]);
}

#[test]
fn hidden_indexes_count_in_the_order_of_the_file() {
    let native = Project::new()
        .write("l.json", r#"[{"layers": [2, 1, 1, 1], "hidden": [1]}, [1, 2, 2, 2], []]"#)
        .audit("l.json");
    let file = json!([{"s": [1, 1, 1, 2], "fog": [2]}, {"s": [2, 2, 2, 1]}, {}]);
    let report =
        mapped("bottles = '$[*]'\nlayers = '$.s[*]'\nhidden_indexes = '$.fog[*]'\norder = 'top-first'", file);
    assert_eq!((&report.level("l")["moves"], &native.level("l")["moves"]), (&json!(4), &json!(4)));
}

#[test]
fn the_advice_on_padding_works_as_given() {
    let file = json!({"tubes": [[1, 2, 1, 0], [2, 1, 2, 0], [1, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]});
    let report = Project::new().write_json("l.json", &file).audit("l.json");
    assert!(report.findings()[0]["message"].as_str().unwrap().contains("`empty = [0]` under [pack.fields]"));
    assert_eq!(mapped("empty = [0]", file).has(0, &[]).level("l")["verdict"], "solvable");
}

#[test]
fn findings_keep_their_line_and_sealing_leaves_the_files_alone() {
    let project = shape("padded");
    let before = project.read("levels/stage2.json");
    project.write("levels/.cache/junk.json", "{").run("seal").exits(0);
    assert_eq!(project.read("levels/stage2.json"), before);
    project.audit("--strict").has(0, &[]);
    project.write("levels/stage2.json", "{\"flasks\": [\n[\"A\", \"A\", \"A\"],\n[\"NONE\",\n\"A\"]]}");
    assert_eq!(project.audit("").finding("bad-field")["line"], 4);
}

#[test]
fn the_manuals_examples_work() {
    let manual = std::fs::read_to_string(repository("docs/own-files.md")).unwrap();
    let blocks = |language: &str| -> Vec<&str> {
        manual.split("```").filter_map(|it| it.strip_prefix(language)).collect()
    };
    assert_eq!((blocks("json\n").len(), blocks("toml\n").len()), (7, 7));
    for (file, fields) in blocks("json\n").into_iter().zip(blocks("toml\n")) {
        assert_eq!(
            mapped(fields, serde_json::from_str(file).unwrap()).has(0, &[]).levels()[0]["moves"],
            3,
            "{fields}"
        );
    }
}

#[test]
fn slots_size_the_bottles_but_not_the_helper() {
    // The only pour that fits anywhere is the run of five, into a helper that is large enough.
    let bottles = json!([[2, 1, 1, 1, 1, 1], [1, 2, 2, 2, 2, 2], [3, 3, 3, 3], [0]]);
    let with_rules = |rules: &str| {
        let fields =
            format!("empty = [0]\ncapacity_from_slots = true\n[pack.rules]\npour = 'whole'\n{rules}");
        mapped(&fields, json!({"bottles": bottles})).level("l").clone()
    };
    let (usual, tall) = (with_rules(""), with_rules("capacity = 6"));
    assert_eq!((&usual["verdict"], &tall["verdict"]), (&json!("unsolvable"), &json!("needs-helpers")));
    assert_eq!(usual["hash"], tall["hash"]);
}

/// The fields that an audit says nothing reads, with the severity of each.
fn unread(report: &Report) -> Vec<(&str, &str)> {
    let findings = report.findings().iter().filter(|it| it["code"] == "unmapped-field");
    findings
        .map(|it| {
            (it["message"].as_str().unwrap().split('"').nth(1).unwrap(), it["severity"].as_str().unwrap())
        })
        .collect()
}

#[test]
fn a_new_field_is_noticed_wherever_it_stands() {
    let fields = "levels = '$.stages[*]'\nbottles = '$.data.cups'\nlayers = '$.slots[*]'\ncolor = '$.paint'\n\
                  hidden_indexes = '$.fog[*]'\ncapacity = '$.size'\nunsupported = '$..[?@.kind == 2]'\n";
    let cup = |paints: &[u8]| json!({"kind": 1, "fog": [], "slots": paints.iter().map(|it| json!({"paint": it})).collect::<Value>()});
    let cups = [cup(&[1, 2]), cup(&[2, 1]), cup(&[])];
    let file = json!({"stages": [{"size": 2, "music": null, "meta": {"by": "x"}, "data": {"cups": cups}}]});
    let ignoring = |list: &str| format!("{fields}ignore = [{list}]");
    assert_eq!(unread(&mapped(&ignoring(""), file.clone()).has(0, &[])), []);

    for (owner, key) in [
        ("/stages/0", "frozen"),
        ("/stages/0", "capacity"),
        ("/stages/0/data", "frozen"),
        ("/stages/0/data/cups/2", "size"),
        ("/stages/0/data/cups/1", "paint"),
        ("/stages/0/data/cups/1/slots/0", "frozen"),
    ] {
        let mut file = file.clone();
        file.pointer_mut(owner).unwrap()[key] = if key == "frozen" { json!([4]) } else { json!(4) };
        let report = mapped(fields, file.clone()).has(1, &["unmapped-field"]);
        assert_eq!((unread(&report), &report.levels()[0]["moves"]), (vec![(key, "error")], &json!(3)));
        assert_eq!(unread(&mapped(&ignoring(&format!("'{key}'")), file).has(0, &[])), []);
    }
    let mut file = file;
    file["timer"] = 60.into();
    assert_eq!(unread(&mapped(fields, file).has(1, &["unmapped-field"])), [("timer", "error")]);
}

#[test]
fn the_verdict_line_says_when_fields_went_unread() {
    let project = Project::with_pack();
    assert!(!project.run("").exits(0).stdout.contains("unread"));
    project.edit("levels/a.json", |a| a["frozen"] = 4.into());
    project.run("").exits(1).says("1 error, 0 warnings. 1 field went unread");
    assert!(project.read("reports/pacing.md").contains("1 field went unread"));
}

#[test]
fn ignoring_alone_leaves_a_pack_native() {
    let project = Project::with_pack();
    let many: Vec<String> = (0..20).map(|number| format!("own{number}")).collect();
    project.edit("levels/a.json", |a| many.iter().for_each(|key| a[key] = 1.into())).run("seal").exits(1);
    project.append("config.toml", &format!("[pack.fields]\nignore = {}\n", json!(many)));
    project.run("seal").exits(0).says("1 added, 1 given a witness");
    project.audit("--strict").has(0, &[]);
    project
        .edit("levels/a.json", |a| a["frozen"] = 4.into())
        .run("seal --bump")
        .exits(1)
        .says("unmapped-field");
}

/// Whether a mapped level is the native one, by the hash of its content.
#[track_caller]
pub fn assert_reads_as(fields: &str, file: Value, native: Value) {
    let report = mapped(&format!("{fields}\nignore = []"), file);
    let plain = Project::new().write_json("l.json", &native).audit("l.json");
    assert_eq!(
        (report.status, report.codes()),
        (plain.status, plain.codes()),
        "{:#}",
        report.json["findings"]
    );
    let (mapped, native) = (&report.levels()[0], &plain.levels()[0]);
    assert!(native["hash"].is_string() && native["verdict"] != "invalid", "{}", plain.json);
    assert_eq!(mapped["hash"], native["hash"], "{fields}");
}

#[test]
fn bottles_are_gathered_from_several_lists_and_counts() {
    let native = || json!({"bottles": [[1, 2, 1, 2], [2, 1, 2, 1], [], []]});
    let full = json!([[1, 2, 1, 2], [2, 1, 2, 1]]);
    let rows = json!({"top": [full[0]], "low": {"jars": [full[1], [], []]}});
    assert_reads_as("bottles = ['$.top[*]', '$.low.jars']", rows, native());
    assert_reads_as("add_empty = 2", full.clone(), native());
    assert_reads_as("add_empty = '$.spare'", json!({"tubes": full, "spare": 2}), native());
    assert_reads_as("bottle_count = '$.all'", json!({"tubes": full, "all": 4}), native());
    let list = json!({"balls": [1, 2, 1, 2, 2, 1, 2, 1]});
    assert_reads_as("pieces = '$.balls'\nslots_per_bottle = 4\nadd_empty = 2", list, native());

    mapped("bottle_count = 1", full.clone()).has(1, &["bad-field"]);
    mapped("add_empty = 200", full.clone()).has(1, &["too-large"]);
    assert!(mapped("order = 'top-first'", full).message("no-open-slot").contains("add_empty"));
}

#[test]
fn pieces_name_their_bottle_and_height() {
    let fields = "pieces = '$.nuts[*]'\npiece_bottle = '$.b'\nheight = '$.h'\ncolor = '$.c'\n\
                  bottle_count = '$.n'\ncapacity = '$.size'\nfirst_bottle = 1";
    let file = |nuts: [[u8; 3]; 4]| json!({"n": 4, "size": 2, "nuts": nuts.map(|[b, h, c]| json!({"b": b, "h": h, "c": c}))});
    let native = json!({"capacity": 2, "bottles": [[7, 8], [], [8, 7], []]});
    assert_reads_as(fields, file([[3, 2, 7], [1, 1, 7], [3, 1, 8], [1, 2, 8]]), native);
    for (last, complaint) in [([1, 1, 8], "no other slot"), ([5, 1, 8], "from 1 to 4"), ([2, 2, 8], "floats")]
    {
        let report = mapped(fields, file([[3, 2, 7], [1, 1, 7], [3, 1, 8], last])).has(1, &["bad-field"]);
        assert!(report.message("bad-field").contains(complaint), "{}", report.json);
    }
}

#[test]
fn slots_come_in_many_forms() {
    let native = |a: &str, b: &str| json!({"bottles": [[a, a, b, b], [b, b, a, a], []]});
    assert_reads_as(
        "layer_separator = ''\nempty = ['.']",
        json!({"tubes": ["RRGG", "GGRR", "...."]}),
        native("R", "G"),
    );
    assert_reads_as("layer_separator = ','", json!({"tubes": ["R,R, G,G", "G,G,R,R", ""]}), native("R", "G"));

    let run = |color| json!({"c": color, "n": 2});
    let runs = json!({"tubes": [[run("R"), run("G")], [run("G"), run("R")], [{"n": 4}]]});
    assert_reads_as("bottles = '$.tubes'\ncolor = '$.c'\namount = '$.n'", runs.clone(), native("R", "G"));
    assert!(mapped("color = '$.hue'", runs).message("bad-field").contains("matches nothing"));

    let (red, teal) = (json!({"r": 1, "g": 0, "b": 0, "a": 1}), json!({"r": 0, "g": 0.5, "b": 0.5, "a": 1}));
    let paints = json!({"jars": [[red, red, teal, teal], [teal, teal, red, red], []]});
    assert_reads_as("bottles = '$.jars'", paints, native("#ff0000", "#008080"));
}

#[test]
fn a_level_can_hide_all_but_its_top_layers() {
    let file = |fog| json!({"fog": fog, "bottles": [[1, 2, 1, 2], [2, 1, 2], [1], []]});
    let hidden = json!([{"layers": [1, 2, 1, 2], "hidden": 3}, {"layers": [2, 1, 2], "hidden": 2}, [1], []]);
    assert_reads_as("all_hidden = '$.fog'", file(2), json!({"bottles": hidden}));
    assert_reads_as("all_hidden = '$.fog'", file(0), json!({"bottles": file(0)["bottles"]}));
}

#[test]
fn a_path_from_the_file_keeps_to_the_levels_own_group() {
    let level = |id, bottles| json!({"id": id, "bottles": bottles});
    let file = json!({"size": 2, "worlds": [
        {"no": 4, "tier": "hard", "levels": [level("a", json!([[1, 2], [2, 1], []]))]},
        {"no": 7, "levels": [level("b", json!([[1, 2], [1, 2], []])), level("c", json!([[1, 2], [2, 1], [], []]))]},
    ]});
    let fields = "levels = '$.worlds[*].levels[*]'\ncapacity = '^.size'\nchapter = '^$.worlds[*].no'\n\
                  difficulty = '^.worlds[*].tier'\nignore = []";
    let report = mapped(fields, file.clone());
    let labels =
        |id| json!([report.level(id)["chapter"], report.level(id)["tag"], report.level(id)["moves"]]);
    assert_eq!(
        ["a", "b", "c"].map(labels),
        [json!([4, "hard", 3]), json!([7, null, 3]), json!([7, null, 3])]
    );
    assert_eq!(unread(&report), []);
    assert!(mapped(&fields.replace("tier", "teir"), file).message("bad-field").contains("\"tier\""));
}

#[test]
fn stars_are_numbers_of_moves() {
    let file = |stars| json!({"stars": stars, "capacity": 2, "bottles": [[1, 2], [2, 1], []]});
    mapped("stars = '$.stars'\nignore = []", file(json!([3, 5, 8]))).has(0, &[]);
    assert_eq!(
        mapped("stars = '$.stars'", file(json!([3, "gold"]))).has(1, &["bad-field"]).level("l")["moves"],
        3
    );
}

#[test]
fn a_recorded_win_may_be_one_text_or_a_flat_list() {
    let witness = |win: Value| {
        let file = json!({"win": win, "limit": 0, "capacity": 2, "bottles": [[1, 2], [2, 1], []]});
        let report = mapped("witness = '$.win'\nmove_limit = '$.limit'", file);
        (report.level("l")["witness"].clone(), report.codes().join(" "))
    };
    let wins = [
        json!("f0t2,f1t0,f1t2"),
        json!("A->C; B->A; B->C"),
        json!(["0-2", "1-0", "1-2"]),
        json!([0, 2, 1, 0, 1, 2]),
    ];
    for win in wins {
        assert_eq!(witness(win), (json!("ok"), String::new()));
    }
    assert_eq!(witness(json!("0>2 1>0 1>9")).1, "witness-illegal");
    assert_eq!(witness(json!("0>2 undo 1>0 1>2")).1, "witness-uses-help");
    assert_eq!(witness(json!("")).1, "");
}

#[test]
fn one_text_may_hold_all_the_bottles() {
    let played = |rack: &str, fields: &str| {
        let project = Project::new();
        let config = format!(
            "[[pack]]\npath = 'levels'\n[pack.rules]\ncapacity = 2\n[pack.fields]\nbottles = '$.rack'\n{fields}"
        );
        project.write_json("levels/l.json", &json!({"rack": rack})).write("config.toml", config);
        project.audit("--playouts 0").has(0, &[]).level("l")["hash"].clone()
    };
    let by_commas = "bottle_separator = ';'\nlayer_separator = ','\n";
    let one_empty = played("a,b;b,a;", by_commas);
    assert_ne!(played("a,b;b,a;;", by_commas), one_empty);
    assert_eq!(played("\n a,b ; b,a ;\n", by_commas), one_empty);
    assert_eq!(played("a,b;b,a;0,0;", &format!("{by_commas}empty = [0]")), one_empty);
    assert_eq!(played("ab  ba --", "bottle_separator = ' '\nlayer_separator = ''\nempty = ['-']"), one_empty);
}
