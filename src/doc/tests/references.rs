use serde_json::json;

use super::{at, edited, read, refused, set};
use crate::doc::Edit;
use crate::doc::json::Json;

const DOTNET: Json = Json { has_references: true };
const JARS: &str = r#"{"$id": "1", "Jars": {"$id": "2", "$values": [
  {"$id": "3", "$values": [{"$id": "4", "Name": "red"}, {"$id": "5", "Name": "blue"}]},
  {"$id": "6", "$type": "List", "$values": [{"$ref": "5"}, {"$ref": "4"}]}
]}}"#;

#[test]
fn references_are_resolved_only_if_the_config_says_so() {
    let [red, blue] = ["red", "blue"].map(|name| json!({"Name": name}));
    assert_eq!(read(&DOTNET, JARS), json!({"Jars": [[red, blue], [blue, red]]}));
    assert_eq!(read(&Json::default(), JARS), serde_json::from_str::<serde_json::Value>(JARS).unwrap());
}

#[test]
fn faults_and_excesses_are_refused_on_their_line() {
    let twice =
        |n: usize| format!(r#",{{"$id": "{}", "$values": [{{"$ref": "{n}"}}, {{"$ref": "{n}"}}]}}"#, n + 1);
    let doubling = format!(r#"[{{"$id": "0"}}{}]"#, (0..40).map(twice).collect::<String>());
    for (text, line, words) in [
        ("[\n{\"$ref\": \"7\"}]", 2, "$ref \"7\" has no $id"),
        ("{\"$id\": \"1\", \"Parent\":\n{\"$ref\": \"1\"}}", 2, "inside the value"),
        ("[{\"$id\": \"1\"},\n{\"$id\": \"1\"}]", 2, "two values"),
        (r#"[{"$id": "1"}, {"$ref": "1", "Locked": true}]"#, 1, "other keys"),
        (r#"{"Locked": true, "$values": []}"#, 1, "other keys"),
        (r#"{"$values": 3}"#, 1, "a list"),
        (&doubling, 1, "references stand for"),
        (&r#"{"$values": ["#.repeat(100_000), 1, "deep"),
    ] {
        refused(&DOTNET, text, line, words);
    }
}

#[test]
fn a_shared_value_is_written_as_a_reference_or_not_at_all() {
    let red = json!({"Name": "red"});
    assert_eq!(
        set(&DOTNET, JARS, "Jars 1 0", red.clone()).unwrap(),
        JARS.replace(r#""$ref": "5""#, r#""$ref": "4""#)
    );
    let longer = edited(&DOTNET, JARS, |root| Edit::Insert {
        into: at(root, "Jars 1"),
        before: None,
        key: None,
        value: red.clone(),
    });
    assert_eq!(longer.unwrap(), JARS.replace(r#""4"}]"#, r#""4"}, {"$ref": "4"}]"#));
    for (path, new) in [
        ("Jars 0 0 Name", json!("lime")),
        ("Jars 1 0 Name", json!("lime")),
        ("Jars 1 0", json!({"Name": "lime"})),
        ("Jars 0", json!([])),
    ] {
        assert!(set(&DOTNET, JARS, path, new).is_err(), "{path}");
    }
}
