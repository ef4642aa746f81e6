use serde_json::json;

use super::{maze, project};

#[test]
fn an_engine_that_fails_costs_only_that_level_its_verdict() {
    for (quirk, code, words) in [
        (
            "crash",
            "engine-failed",
            "it stopped without an answer, saying \"TypeError: the maze has no floor\"",
        ),
        ("hang", "engine-failed", "(see engine_timeout), saying \"still thinking\""),
        ("flood", "engine-failed", "a line of more than 16 MB"),
        ("chatter", "engine-failed", "it printed \"loading textures\", which is not JSON"),
        ("no-won", "engine-failed", "missing field `won`"),
        ("counter", "undecided", "give it a key"),
    ] {
        let broken = json!({"id": "b", "maze": ["@.#E"], "quirk": quirk});
        let project = project(json!([maze("a", json!({})), broken, maze("c", json!({"theme": 1}))]), "");
        project.append(
            "config.toml",
            if quirk == "hang" { "engine_timeout = 3\n" } else { "engine_timeout = 60\n" },
        );
        let report = project.audit("--jobs 1 --max-nodes 500").has(1, &[code]);
        assert!(report.message(code).contains(words), "{}", report.message(code));
        assert_eq!(
            ["a", "b", "c"].map(|id| report.level(id)["verdict"].clone()),
            ["solvable", "unknown", "solvable"]
        );
    }
}

#[test]
fn a_witness_is_not_blamed_for_a_crash() {
    let report = project(json!([maze("a", json!({"quirk": "crash", "witness": ["down"]}))]), "").audit("");
    assert_eq!(report.has(1, &["engine-failed"]).level("a")["verdict"], "unknown");
}

#[test]
fn an_engine_that_contradicts_itself_proves_nothing() {
    for (level, words) in [
        (maze("a", json!({"quirk": "dice"})), "play doesn't repeat"),
        (json!({"id": "a", "maze": ["@..", "...", "###", "E.."], "quirk": "dice"}), "play doesn't repeat"),
        // By its key it can't be won, and the two states part ways only far from where they first differ.
        (maze("a", json!({"quirk": "forgetful-key"})), "don't play alike (has_key: false → true)"),
        (maze("a", json!({"quirk": "high-bound"})), "a lower_bound of 50"),
    ] {
        let report = project(json!([level]), "").audit("").has(1, &["engine-inconsistent"]);
        let (message, row) = (report.message("engine-inconsistent"), report.level("a"));
        assert!(message.contains(words), "{message}");
        assert!(row["verdict"] != "unsolvable" && row["optimal"] != true && row["traps"].is_null(), "{row}");
    }
}

#[test]
fn a_level_that_starts_won_is_invalid() {
    let report = project(json!([{"id": "a", "lights": "000"}]), "").audit("").has(1, &["already-won"]);
    assert_eq!(report.level("a")["verdict"], "invalid");
}

#[test]
fn an_engine_that_cannot_start_is_never_a_pass() {
    let project = project(json!([maze("a", json!({}))]), "");
    project.write(
        "config.toml",
        "[[pack]]\npath = \"levels.json\"\ngame = \"engine\"\nengine = [\"./missing\"]\n",
    );
    assert!(
        project.audit("").has(1, &["engine-failed"]).message("engine-failed").contains("can't be started")
    );
    project.run("seal").exits(1);
    assert!(!project.path("levels.lock").exists());
}

#[test]
fn an_engine_gets_time_to_exit_by_itself() {
    for command in ["", "solve levels.json", "seal"] {
        let project = project(json!([maze("a", json!({}))]), "farewell");
        project.run(command).exits(0);
        assert!(project.path("farewell.txt").exists(), "{command}");
    }
}
