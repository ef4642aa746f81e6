//! `extend --introduce`: levels that teach a new mechanic.

use serde_json::{Value, json};

use crate::laws::number;
use crate::support::{Project, read_json, repository};

fn project(levels: &[Value]) -> Project {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"l.json\"\n").write_json("l.json", &levels.into());
    project
}

fn first_levels(count: usize) -> Vec<Value> {
    read_json(&repository("tests/data/pacing/good.json")).as_array().unwrap()[..count].to_vec()
}

fn without(level: &Value, field: &str) -> Value {
    let mut level = level.clone();
    level.as_object_mut().unwrap().remove(field);
    for bottle in level.get_mut("bottles").and_then(Value::as_array_mut).into_iter().flatten() {
        bottle.as_object_mut().map(|bottle| bottle.remove(field));
    }
    level
}

/// Returns the new levels' difficulties.
#[track_caller]
fn teaches(old: &[Value], field: &str, count: usize) -> Vec<f64> {
    let taught = project(old);
    taught.run(&format!("extend --introduce {field} --levels {count} --max-nodes 1000000 --write")).exits(0);
    let written = read_json(&taught.path("l.json"));
    let (kept, new) = written.as_array().unwrap().split_at(old.len());
    assert_eq!((kept, new.len(), &new[0]["teaches"]), (old, count, &json!([field])));

    let with = taught.audit("");
    let plain = project(&Vec::from_iter(new.iter().map(|level| without(level, field)))).audit("--playouts 0");
    let rows = &with.levels()[old.len()..];
    for (with, plain) in rows.iter().zip(plain.levels()) {
        let is_longer = |one: &Value, other: &Value| {
            other["moves"].as_f64().is_some_and(|moves| number(one, "lower_bound") > moves)
        };
        assert!(
            plain["verdict"] == "unsolvable" || is_longer(with, plain) || is_longer(plain, with),
            "{field}: {with}\n{plain}"
        );
    }
    taught.run(&format!("extend --introduce {field}")).exits(2).says("already");
    rows.iter().map(|row| number(row, "difficulty")).collect()
}

#[test]
fn a_sort_mechanic_matters_in_each_level_of_a_ramp() {
    for field in ["bombs", "hidden", "only", "opens", "role"] {
        let ramp = teaches(&first_levels(14), field, 6);
        assert!(ramp[0] < 45.0 && ramp[0] + 5.0 < ramp[3], "{field}: {ramp:?}");
    }
}

#[test]
fn a_block_mechanic_matters_too() {
    let level = |number| {
        without(&read_json(&repository(&format!("packs/block/chapter-01/b-{number:03}.json"))), "hash")
    };
    let old = Vec::from_iter((1..=14).map(level));
    for field in ["hits", "holes"] {
        assert!(teaches(&old, field, 1)[0] < 60.0, "{field}");
    }
}

#[test]
fn a_name_that_is_no_mechanic_is_refused() {
    project(&first_levels(5)).run("extend --introduce bomb --write").exits(2).says("Did you mean \"bombs\"?");
}
