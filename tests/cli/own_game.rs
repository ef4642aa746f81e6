//! The whole command line with a studio's own game: examples/sokoban.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::{Project, example};

pub static SOKOBAN: LazyLock<PathBuf> = LazyLock::new(|| example("sokoban"));

fn project() -> Project {
    let project = Project::new().running(&SOKOBAN);
    project.write("config.toml", "[[pack]]\npath = \"levels\"\ngame = \"sokoban\"\n");
    project.write_json("levels/a.json", &json!({"rows": ["######", "#@$ .#", "######"]}));
    let rows = ["######", "#    #", "# $$ #", "#@ ..#", "######"];
    project.write_json("levels/b.json", &json!({"rows": rows}));
    project
}

#[test]
fn its_pack_is_solved_sealed_replayed_and_viewed() {
    let project = project();
    let report = project.audit("").has(0, &[]);
    let row = report.level("b");
    assert_eq!((&row["moves"], &row["optimal"]), (&json!(4), &json!(true)));
    assert!(row["traps"].as_u64() > Some(0) && row["win_rate"].as_f64() > Some(0.0), "{row}");
    assert!(project.read("reports/report.html").contains("1,3 right"));

    project.run("seal").exits(0);
    assert!(project.read("levels/a.json").contains(r#""witness": ["1,2 right", "1,3 right"]"#));
    project.run("replay levels/a.json").exits(0).says("1,3 right");
    project.run("solve levels/b.json").exits(0).says("4 moves");

    project.edit("levels/a.json", |level| level["rows"][1] = "#@ $.#".into());
    project.audit("").has(1, &["changed-without-version", "hash-mismatch", "witness-illegal"]);
}

#[test]
fn its_faults_are_findings_like_any_game_s() {
    for (level, code, words) in [
        (json!({"rows": ["#####", "#$@.#", "#####"]}), "unsolvable", ""),
        (json!({"rows": ["######", "#@$ .#", "######"], "move_limit": 1}), "over-limit", "2"),
        (json!({"rows": ["####", "#@*#", "####"]}), "already-won", ""),
        (json!({"rows": ["#####", "# $.#", "#####"]}), "bad-field", "one player"),
        (json!({"rows": ["#####", 7]}), "bad-field", "an entry of rows"),
        (json!({"rows": ["#@$.#"], "witness": ["0,2 left"]}), "witness-illegal", "0,2 left"),
    ] {
        let project = project();
        let report = project.write_json("levels/b.json", &level).audit("").has(1, &[code]);
        assert!(report.message(code).contains(words), "{}", report.message(code));
    }
}

#[test]
fn it_is_mapped_by_a_path_for_each_field() {
    let project = project();
    project
        .write("config.toml", "[[pack]]\npath = \"own.json\"\ngame = \"sokoban\"\nfields.rows = \"$.map\"");
    project.write_json("own.json", &json!([{"map": ["#@$ .#"]}]));
    assert_eq!(project.audit("").has(0, &[]).level("own#1")["moves"], 2);
}

#[test]
fn a_generated_pack_of_it_passes_its_audit() {
    let project = Project::new().running(&SOKOBAN);
    project.run("generate --game sokoban --chapters 1 --levels 4 --out rooms").exits(0);
    let report = project.audit("rooms --strict").has(0, &[]);
    let difficulty = |id| report.level(id)["difficulty"].as_f64().unwrap();
    assert!(difficulty("s-001") < difficulty("s-004"));
}

#[test]
fn the_plain_tool_does_not_know_it() {
    let project = project().running(Path::new(env!("CARGO_BIN_EXE_levelaudit")));
    project.run("").exits(2).says("\"sokoban\" is not a known game");
}

#[test]
fn init_finds_its_field_and_asks_where_two_would_do() {
    let (short, long) = (["#####", "#@$.#", "#####"], ["######", "#@$ .#", "######"]);
    let rooms = |rooms: Value| {
        let project = Project::new().running(&SOKOBAN);
        project.write_json("l.json", &json!({"rooms": rooms}));
        project
    };
    let project = rooms(json!([{"no": 7, "map": short}, {"no": 8, "map": long}]));
    project.run("init l.json").exits(0).says("2 sokoban levels").says("Now run");
    assert_eq!(project.audit("").has(0, &[]).level("8")["moves"], 2);

    let project = rooms(json!([{"no": 7, "easy": short, "hard": long}]));
    project.run("init l.json --yes").exits(0).says("--answer rows=easy").says("--answer rows=hard");
    project.run("init l.json --answer rows=hard --answer ignore=easy").says("Now run");
    assert_eq!(project.audit("").has(0, &[]).level("7")["moves"], 2);
}
