//! Studios' own shapes: `[pack.fields]`, and `init`, which writes it.

use serde_json::{Value, json};

use crate::support::{Project, Report, read_json, repository};

fn shape(name: &str) -> Project {
    Project::copy_of(&format!("tests/data/shapes/{name}"))
}

/// Each level's moves, or its verdict where it has none.
fn results(report: &Report) -> Value {
    let result = |level: &Value| {
        if level["moves"].is_null() { level["verdict"].clone() } else { level["moves"].clone() }
    };
    report.levels().iter().map(|level| (level["id"].as_str().unwrap(), result(level))).collect()
}

fn expected(name: &str) -> Value {
    read_json(&repository("tests/data/shapes/expected.json"))[name].clone()
}

fn mapped(fields: &str, file: Value) -> Report {
    let project = Project::new();
    project.write("config.toml", format!("[[pack]]\npath = \"l.json\"\n[pack.fields]\n{fields}\n"));
    project.write_json("l.json", &file).audit("")
}

fn after_init(file: Value) -> (String, Report) {
    let project = Project::new();
    project.write_json("levels/l.json", &file).run("init levels").exits(0);
    (project.read("config.toml"), project.audit(""))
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
fn init_reads_each_shape_as_far_as_the_data_tells() {
    let init = |name| {
        let project = shape(name);
        let run = project.remove("config.toml").run("init levels").exits(0).says("reads as");
        (project, run)
    };
    for name in ["wrapped", "padded"] {
        assert_eq!(results(&init(name).0.audit("")), expected(name));
    }
    let (project, _) = init("top-first");
    project
        .write("config.toml", project.read("config.toml").replacen("\"bottom-first\"", "\"top-first\"", 1));
    assert_eq!(results(&project.audit("")), expected("top-first"));

    let (project, run) = init("slots");
    run.says("kind in a bottle").says("closed in a slot").says("covered in a slot").says("timer in a file");
    assert_eq!(project.audit("").level("1#1")["moves"], 7);
    let (project, run) = init("objects");
    run.says("fog in a bottle");
    assert_eq!(project.audit("").level("1")["witness"], "ok");
}

#[test]
fn init_never_overwrites_and_leaves_native_packs_native() {
    let project = Project::with_pack();
    project.run("init levels").exits(2).says("never overwrites");
    project
        .remove("config.toml")
        .write("levels/settings.json", r#"{"music": true}"#)
        .run("init levels")
        .exits(0);
    assert!(!project.read("config.toml").contains("[pack.fields]\n"));
    project.audit("").has(0, &[]);
    project.write("none/a.json", "{}").run("init none --config other.toml").exits(2).says("found no levels");
}

#[test]
fn init_finds_nested_keyed_and_top_padded_levels() {
    let (a, b) = (json!([[-1, 7, 8], [8, 7, 8], [-1, -1, 7]]), json!([[5, 6, 5], [6, 5, 6], [-1, -1, -1]]));
    let stage = |code, jars| json!({"code": code, "data": {"the jars": jars}, "reward": [1, 2]});
    let (config, report) =
        after_init(json!({"worlds": [{"stages": [stage("x", &a)]}, {"stages": [stage("y", &b)]}]}));
    assert!(config.contains("order = \"top-first\"") && config.contains("empty = [-1]"), "{config}");
    assert_eq!(results(&report)["y"], 5);

    let (_, report) =
        after_init(json!({"level1": [[1, 2, 1, 2, 1], [2, 1, 2, 1, 2], []], "level2": [[1, 2], [2, 1], []]}));
    assert_eq!(results(&report.has(0, &[])), json!({"l#1": 9, "l#2": 3}));
}

#[test]
fn init_finds_sizes_and_witness_pairs() {
    let jar = |size, fill| json!({"room": size, "fill": fill});
    let jars = [jar(3, json!(["a", "a", "b"])), jar(2, json!(["b", "a"])), jar(2, json!([]))];
    let (config, report) = after_init(json!({"jars": jars, "best": [[1, 3], [2, 1], [2, 3]]}));
    assert!(
        config.contains("bottle_capacity = \"$.room\"") && config.contains("first_bottle = 1"),
        "{config}"
    );
    assert_eq!(report.has(0, &[]).level("l")["witness"], "ok");
}

#[test]
fn a_path_that_matches_nothing_shows_the_keys_that_are_there() {
    let file = json!({"jars": [{"fill": [1], "closed": false}, {"fill": [1, 1, 1], "closed": false}]});
    let report = mapped("bottles = '$.cups[*]'", file.clone()).has(1, &["bad-field"]);
    assert!(report.message("bad-field").contains("matches nothing. The keys there are \"jars\""));
    let report = mapped("bottles = '$.jars[*]'\nlayers = '$.balls[*]'", file.clone()).has(1, &["bad-field"]);
    assert!(report.message("bad-field").contains("\"fill\" and \"closed\""));
    let found = "bottles = '$.jars'\nlayers = '$.fill'";
    mapped(found, file.clone()).has(0, &[]);
    mapped(&format!("{found}\nlocked = '$.clsoed'"), file.clone()).has(1, &["bad-field"]);
    mapped(&format!("{found}\nlocked = '$.ad'"), file.clone()).has(0, &["unmatched-path"]);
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
    assert_eq!((blocks("json\n").len(), blocks("toml\n").len()), (5, 5));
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
        assert_eq!(unread(&mapped(fields, file.clone()).has(0, &[])), [(key, "note")]);
        let report = mapped(&ignoring(""), file.clone()).has(1, &["unmapped-field"]);
        assert_eq!((unread(&report), &report.levels()[0]["moves"]), (vec![(key, "error")], &json!(3)));
        assert_eq!(unread(&mapped(&ignoring(&format!("'{key}'")), file).has(0, &[])), []);
    }
    let mut file = file;
    file["timer"] = 60.into();
    assert_eq!(unread(&mapped(&ignoring(""), file).has(0, &[])), [("timer", "note")]);
}

#[test]
fn the_verdict_line_says_when_fields_went_unread() {
    let project = Project::with_pack();
    assert!(!project.run("").exits(0).stdout.contains("unread"));
    project.edit("levels/a.json", |a| a["frozen"] = 4.into());
    project.run("").exits(0).says("Ready to release: 0 errors, 1 warning. 1 field went unread");
    assert!(project.read("reports/pacing.md").contains("1 field went unread"));
}

#[test]
fn ignoring_alone_leaves_a_pack_native() {
    let project = Project::with_pack();
    let many: Vec<String> = (0..20).map(|number| format!("own{number}")).collect();
    project.edit("levels/a.json", |a| many.iter().for_each(|key| a[key] = 1.into())).run("seal").exits(0);
    project.append("config.toml", &format!("[pack.fields]\nignore = {}\n", json!(many)));
    project.audit("--strict").has(0, &[]);
    project
        .edit("levels/a.json", |a| a["frozen"] = 4.into())
        .run("seal --bump")
        .exits(1)
        .says("unmapped-field");
}

#[test]
fn init_ignores_what_is_there_today_and_nothing_that_comes_later() {
    let bottles = json!([[1, 2, 1, 2], [2, 1, 2, 1], []]);
    for key in ["bottles", "tubes", "flasks"] {
        let project = Project::new();
        project.write_json("levels/1.json", &json!({key: bottles, "music": "calm", "reward": {"coins": 5}}));
        project.run("init levels").exits(0).says("ignore = [\"music\", \"reward\"]");
        assert!(!project.run("--strict").exits(0).stdout.contains("field"), "{key}");
        project
            .edit("levels/1.json", |level| level["frozen"] = 4.into())
            .audit("")
            .has(1, &["unmapped-field"]);
    }
    let (config, report) = after_init(json!({"flasks": bottles}));
    assert!(config.contains("ignore = []") && report.status == 0);
    after_init(json!({"flasks": bottles, "move_limt": 2})).1.has(1, &["unmapped-field"]);
}
