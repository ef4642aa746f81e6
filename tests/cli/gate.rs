//! Ordinary ways to get "Ready to release" for a pack that is broken, each of which must fail.

use serde_json::json;

use crate::support::{Project, repository};

#[test]
fn a_booster_in_a_sort_witness_is_help_in_any_shape() {
    let case = repository("tests/data/cases/witness-with-booster.json");
    Project::new().audit_path(&case, "").has(1, &["witness-uses-help"]);

    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'l.json'\n[pack.fields]\nwitness = '$.hint'\n");
    project.append("config.toml", "move_from = '$[0]'\nmove_to = '$[1]'\n");
    let mut level =
        json!({"capacity": 2, "bottles": [[1, 2], [2, 1], []], "hint": [[0, 2, 1], [1, 0], [1, 2]]});
    project.write_json("l.json", &level).audit("").has(0, &[]);
    level["hint"][0][2] = "hammer".into();
    project.write_json("l.json", &level).audit("").has(1, &["witness-uses-help"]);
}
