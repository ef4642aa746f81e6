//! A finding's facts, advice and suggestion, as a program reads them.

use serde_json::json;

use crate::support::{Project, level};

#[test]
fn a_suggested_value_mends_the_level() {
    let mut tight = level("a", 0);
    tight["move_limit"] = 2.into();
    let stuck = json!({"capacity": 2, "bottles": [[1, 2], [2, 1], {"layers": [], "locked": true}]});
    for (mut level, code) in [(tight, "over-limit"), (stuck, "needs-helpers")] {
        let project = Project::new();
        let report = project.write_json("l.json", &level).audit("l.json");
        let suggestion = &report.finding(code)["suggestion"];
        assert_eq!(suggestion["action"], "set");
        level[suggestion["field"].as_str().unwrap()] = suggestion["value"].clone();
        project.write_json("l.json", &level).audit("l.json").has(0, &[]);
    }
}

#[test]
fn a_slip_is_respelled() {
    let project = Project::new();
    let slips = json!({"capacity": 2, "move_limt": 9, "bottles": [["red", "blue"], ["Blue", "red"], []]});
    let report = project.write_json("l.json", &slips).audit("l.json");
    let respell = |from: &str, to: &str| json!({"action": "respell", "from": from, "to": to});
    assert_eq!(report.finding("color-spelling")["suggestion"], respell("Blue", "blue"));
    assert_eq!(report.finding("unknown-field")["suggestion"], respell("move_limt", "move_limit"));
}

#[test]
fn since_keeps_an_id_with_a_full_stop_whole() {
    let project = Project::with_pack();
    project.write_json("levels/c.json", &level("2. Intro", 2)).run("seal").exits(0);
    project.git("init -q").git("add -A").git("commit -qm release");
    project.remove("levels/levels.lock").edit("levels/c.json", |level| level["id"] = "c".into());
    project.run("seal").exits(0);
    let report = project.audit("--since HEAD");
    let finding = report.finding("renumbered");
    assert_eq!(finding["facts"], "since HEAD: it was released as 2. Intro, and saves go by ID.");
    assert!(!report.message("renumbered").contains("--retire"), "{finding}");
}
