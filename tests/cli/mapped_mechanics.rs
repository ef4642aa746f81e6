//! Sort's mechanics, as studios write them.

use serde_json::{Value, json};

use crate::mapping::{assert_reads_as, mapped};
use crate::support::Project;

/// A level whose third bottle has these fields, and whose fourth has those.
fn level(third: Value, others: Value) -> Value {
    let bottle = |layers: Value, fields: &Value| match fields.as_object().filter(|fields| !fields.is_empty())
    {
        Some(fields) => fields.clone().into_iter().chain([("layers".into(), layers)]).collect(),
        None => layers,
    };
    let bottles = [
        bottle(json!([1, 2, 1, 2]), &others),
        bottle(json!([2, 1, 2, 1]), &others),
        bottle(json!([]), &third),
        bottle(json!([]), &others),
        bottle(json!([]), &others),
    ];
    json!({"bottles": bottles})
}

fn with(third: Value) -> Value {
    level(third, json!({}))
}

fn beside(key: &str, value: Value) -> Value {
    let mut level = with(json!({}));
    level[key] = value;
    level
}

#[test]
fn a_path_reads_the_native_values() {
    for field in [json!({"only": 1}), json!({"role": "storage"}), json!({"opens": {"bottles": ["A"]}})] {
        let key = field.as_object().unwrap().keys().next().unwrap();
        assert_reads_as(&format!("{key} = '$.{key}'"), with(field.clone()), with(field.clone()));
    }
    assert_reads_as("onto = '$.mix'", beside("mix", json!("any")), beside("onto", json!("any")));
}

#[test]
fn without_a_path_they_are_the_studios_own_fields() {
    let mut file = with(json!({"role": "sink"}));
    file["finished"] = "empties".into();
    let report = mapped("empty = [0]\nignore = []", file).has(1, &["unmapped-field"]);
    assert_eq!(report.level("l")["hash"], mapped("empty = [0]", with(json!({}))).level("l")["hash"]);

    let file = with(json!({"role": "hero", "fixed": true}));
    let report = mapped("role = { sink = '$.fixed' }\nignore = ['role']", file).has(0, &[]);
    let native = mapped("role = '$.role'", with(json!({"role": "sink"})));
    assert_eq!(report.level("l")["hash"], native.level("l")["hash"]);
    let stuck = json!({"bottles": [{"layers": [1, 2, 1, 2], "fixed": 1}, [2, 1, 2, 1], [], []]});
    assert_eq!(
        mapped("role = { sink = '$.fixed' }\nignore = ['role']", stuck).level("l")["verdict"],
        "unsolvable"
    );
}

#[test]
fn codes_and_flags_are_translated() {
    let sink = || with(json!({"role": "sink"}));
    let by_code = "role = { path = '$.kind', values = { 1 = 'sink', 2 = 'storage' }, none = [0] }";
    assert_reads_as(by_code, level(json!({"kind": 1}), json!({"kind": 0})), sink());
    assert_reads_as(
        "role = { sink = '$.fixed' }",
        level(json!({"fixed": true}), json!({"fixed": false})),
        sink(),
    );
    let only = level(json!({"takes": 2}), json!({"takes": -1}));
    assert_reads_as("only = { path = '$.takes', none = [-1] }", only, with(json!({"only": 2})));
    let caps = "finished = { path = '$.corks', values = { true = 'capped' } }";
    assert_reads_as(caps, beside("corks", json!(true)), beside("finished", json!("capped")));
    assert_reads_as(caps, beside("corks", json!(false)), with(json!({})));
}

#[test]
fn a_list_beside_the_bottles_names_them() {
    let curtains = beside("curtains", json!([{"jar": 3, "key": 1}]));
    let fields =
        "opens = { color = { beside = '$.curtains', bottle = '$.jar', path = '$.key' } }\nfirst_bottle = 1";
    assert_reads_as(fields, curtains, with(json!({"opens": {"color": 1}})));
    let fixed = "role = { sink = { beside = '$.fixed', bottle = '$' } }";
    assert_reads_as(fixed, beside("fixed", json!([2])), with(json!({"role": "sink"})));
    mapped(fixed, beside("fixed", json!([5]))).has(1, &["bad-field"]);
    let in_order = "only = { beside = '$.takes', none = [0] }";
    assert_reads_as(in_order, beside("takes", json!([0, 0, 2])), with(json!({"only": 2})));

    let mut named = level(json!({"after": ["left"]}), json!({"after": []}));
    for (bottle, id) in named["bottles"].as_array_mut().unwrap().iter_mut().zip(["up", "left", "c", "d", "e"])
    {
        bottle["id"] = id.into();
    }
    let neighbor = with(json!({"opens": {"bottles": ["B"]}}));
    assert_reads_as("bottle_id = '$.id'\nopens = { bottles = '$.after' }", named, neighbor);
}

#[test]
fn an_obstacle_of_another_kind_is_noticed() {
    let fields = "opens = { finished = '$.covers[?@.type == 4].after' }";
    let covered = |kind| level(json!({"covers": [{"type": kind, "after": 1}]}), json!({"covers": []}));
    assert_reads_as(fields, covered(4), with(json!({"opens": {"finished": 1}})));
    let report = mapped(&format!("{fields}\nignore = []"), covered(5)).has(1, &["unmapped-field"]);
    assert!(report.message("unmapped-field").contains("no filter picks this entry of \"covers\""));
    mapped(&format!("{fields}\nignore = ['covers']"), covered(5)).has(0, &[]);
    let both = format!("{fields}\nlocked = '$.covers[?@.type == 5].after'\nignore = []");
    mapped(&both, covered(5)).has(0, &[]);
}

#[test]
fn a_value_that_cannot_be_ours_is_an_error() {
    for (fields, file, advice) in [
        ("role = '$.kind'", with(json!({"kind": 3})), "values = {"),
        ("role = { path = '$.kind', values = { 1 = 'sink' } }", with(json!({"kind": 3})), "Add it to values"),
        ("role = { sink = '$.a', source = '$.b' }", with(json!({"a": 1, "b": 1})), "one role"),
        ("only = '$.takes'", with(json!({"takes": true})), "a color"),
        ("only = '$.takes'", with(json!({"takes": -1})), "none"),
        ("opens = '$.after'", with(json!({"after": 2})), "a path for color, finished or bottles"),
        (
            "opens = '$.lock'",
            with(json!({"lock": {"color": 1, "keys": 2}})),
            "doesn't say what each value is",
        ),
        ("finished = '$.done'", beside("done", json!(true)), "capped"),
    ] {
        let report = mapped(fields, file).has(1, &["bad-field"]);
        assert!(report.message("bad-field").contains(advice), "{}", report.message("bad-field"));
        assert_eq!(report.level("l")["verdict"], "invalid");
    }
}

#[test]
fn a_table_that_makes_no_sense_is_refused_with_its_line() {
    for (fields, complaint) in [
        ("opens = { colour = '$.a' }", "Did you mean \"color\""),
        ("only = { path = '$.a', nothing = [0] }", "unknown key \"nothing\""),
        ("only = { bottle = '$.a' }", "needs beside"),
        ("onto = { beside = '$.a' }", "a field of a whole level"),
    ] {
        let project = Project::with_pack();
        project.append("config.toml", &format!("[pack.fields]\n{fields}\n"));
        project.run("").exits(2).says("config.toml:5").says(complaint);
    }
}
