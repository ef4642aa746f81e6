//! How `init` asks, and what it does to a config that is there.

use serde_json::{Value, json};

use crate::init::flags;
#[cfg(unix)]
use crate::support::on_a_terminal;
use crate::support::{Project, Run};

fn with_jars() -> Project {
    let project = Project::new();
    let level =
        json!({"jars": [[1, 1, 2, 3], [2, 3, 3, 1], [2, 2, 1, 3], [], []], "fuse": 3, "title": "One"});
    project.write_json("levels/1.json", &level);
    project
}

fn board() -> Value {
    json!({"board": ["aa..", "....", "....", "...."], "objective": {"lines": 1}, "batches": [["##", "#", "#"]], "move_limit": 1})
}

#[cfg(unix)]
#[test]
fn on_a_terminal_it_draws_both_ways_and_asks_only_what_is_open() {
    let project = with_jars();
    let shown = on_a_terminal(&project, "what?\nB\n\nnone");
    let (bottom_first, top_first) = shown.split_once("b) The files list the top layer first").unwrap();
    assert!(bottom_first.contains("│ 3 │ │ 1 │ │ 3 │") && top_first.contains("│ 1 │ │ 2 │ │ 2 │"), "{shown}");
    assert!(
        shown.contains("isn't one of the answers") && shown.contains("1) fuse in a level, such as 3"),
        "{shown}"
    );
    let config = project.read("config.toml");
    assert!(config.contains("order = \"top-first\"") && config.contains("[\"title\", \"fuse\"]"), "{config}");
    assert!(project.audit("").has(1, &["unconfirmed"]).message("unconfirmed").contains("pour"));
    project.run("").says("A question about the levels is open, so the verdicts may be wrong.");

    let shown = on_a_terminal(&project, "unit");
    assert_eq!(shown.matches("Your answer").count(), 1, "{shown}");
    project.audit("").has(0, &[]);
    assert!(!on_a_terminal(&project, "").contains("Your answer"));
}

#[test]
fn answers_settle_the_config_that_is_there_and_keep_the_rest_of_it() {
    let project = with_jars();
    project.run("init levels").exits(0).says("--answer order=top-first").says("--answer ignore=fuse");
    let own = "\n[checks]\n# Ours are meant.\nflat = \"off\"\n";
    project.write("config.toml", (project.read("config.toml") + own).replace('\n', "\r\n"));
    let answers = flags("order=top-first pour=unit ignore=fuse finished=stays game=sort ignore=absent");
    project.run(&format!("init levels {answers}")).exits(0).says("Now run");
    let config = project.read("config.toml");
    assert!(config.ends_with(&own.replace('\n', "\r\n")) && !config.contains("unconfirmed"), "{config}");
    assert_eq!(config.matches('\n').count(), config.matches("\r\n").count());
    project.audit("").has(0, &[]);

    project.run("init levels").exits(0);
    assert_eq!(project.read("config.toml"), config);
}

#[test]
fn a_wrong_answer_or_key_changes_nothing() {
    let project = with_jars();
    project.run("init levels --answer order=sideways").exits(2).says("bottom-first or top-first");
    project.run("init levels --answer oder=top-first").exits(2).says("order");
    assert!(!project.path("config.toml").exists());
}

#[test]
fn yes_prints_what_it_takes() {
    let run = with_jars().run("init levels --yes").exits(0);
    run.says("Taken: --answer order=bottom-first")
        .says("Taken: --answer pour=fit")
        .says("--answer ignore=fuse");
}

#[test]
fn a_read_only_config_stays() {
    let project = with_jars();
    project.run("init levels").exits(0);
    let before = project.read("config.toml");
    let mut permissions = project.path("config.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("config.toml"), permissions).unwrap();
    project.run("init levels --yes").exits(2).says("read-only");
    assert_eq!(project.read("config.toml"), before);
}

#[test]
fn a_second_pack_joins_the_config_under_its_own_game() {
    let project = Project::with_pack();
    let before = project.read("config.toml");
    project.write_json("boards/1.json", &board()).run("init boards").exits(0);
    let config = project.read("config.toml");
    assert!(config.starts_with(&before) && config.contains("game = \"block\""), "{config}");
    assert_eq!(project.audit("").has(0, &[]).levels().len(), 4);
}

#[test]
fn two_games_in_one_folder_become_two_packs() {
    let project = Project::new();
    project.write_json("levels/sort/1.json", &json!({"jars": [[1, 2, 1, 2], [2, 1, 2, 1], []]}));
    project.write_json("levels/block/1.json", &board()).run("init levels --yes").exits(0);
    let report = project.audit("").has(0, &[]);
    let packs: Value = report.levels().iter().map(|level| json!([level["pack"], level["game"]])).collect();
    assert_eq!(packs, json!([["block", "block"], ["sort", "sort"]]));
}

/// Two levels as rows of text, each after what `above` gives for its number.
fn with_texts(above: impl Fn(usize) -> String, last_label: &str) -> Project {
    let project = Project::new();
    for (number, rows) in [(1, ["1,2,3,2", "1,3,2,1", "3,1,2,3"]), (2, ["1,1,2,3", "2,3,3,1", "2,2,1,3"])] {
        let label = |row| if last_label.is_empty() { String::new() } else { format!("Tube{row},") };
        let full: String = (0..3).map(|row| format!("{}{}\n", label(row), rows[row])).collect();
        let text = format!("{}{full}{}0,0,0,0\n{last_label}0,0,0,0\n", above(number), label(3));
        project.write(&format!("levels/{number}.txt"), text);
    }
    project
}

#[test]
fn text_that_may_be_a_rule_is_never_dropped_as_a_title_or_a_label() {
    let numbered = |firsts: [u8; 2]| {
        let project = Project::new();
        let text = format!("{}:1212;2121;0000\n{}:1122;2211;0000\n", firsts[0], firsts[1]);
        project.write("levels/all.txt", text);
        project
    };
    for (project, is_doubted) in [
        (with_texts(|number| format!("Level {number}\n"), ""), false),
        (with_texts(|_| "maxMoves=3\n".into(), ""), true),
        (with_texts(|number| format!("Level {number} in 3 moves\n"), ""), true),
        (with_texts(|_| String::new(), "Tube4,"), false),
        (with_texts(|_| String::new(), "locked,"), true),
        (numbered([7, 8]), false),
        (numbered([20, 5]), true),
    ] {
        project.run("init levels --yes").exits(0);
        let config = project.read("config.toml");
        let has_doubt =
            config.lines().any(|line| line.contains("\"reading: ") && line.contains("change no rule"));
        assert_eq!(has_doubt, is_doubted, "{config}");
    }
}

#[test]
fn a_field_that_counts_up_by_chance_or_sounds_like_a_place_is_asked_about() {
    for field in ["levelMoves", "lockedIndex", "key", "keyPosition"] {
        let project = Project::new();
        let levels = json!([
            {"jars": [[1, 2, 1, 2], [2, 1, 2, 1], []], field: 3},
            {"jars": [[1, 1, 2, 2], [2, 2, 1, 1], []], field: 4},
        ]);
        project
            .write_json("l.json", &levels)
            .run("init l.json --yes")
            .says(&format!("--answer ignore={field}"));
    }
}

#[test]
fn our_name_for_the_bottles_proves_nothing_beside_a_studios_own_fields() {
    let project = Project::new();
    let level = json!({"levelName": "One", "bottles": [[1, 1, 2, 3], [2, 3, 3, 1], [2, 2, 1, 3], [], []]});
    project.write_json("levels/1.json", &level).run("init levels").says("--answer order=top-first");
    project.run("init levels --answer pour=fit").says("--answer order=top-first");
    project.audit("").has(1, &["unconfirmed"]);
}

#[test]
fn yes_adds_no_empty_bottles_to_what_may_be_another_game() {
    let project = Project::new();
    project.write_json("levels/1.json", &json!({"plates": [[1, 2, 3], [2, 3, 1], [3, 1, 2]]}));
    project.run("init levels --yes").exits(0).says("--answer add_empty=2");
    assert_eq!(project.audit("").status, 1);
    project.run("init levels --yes --answer add_empty=1").exits(0).says("add_empty = 1");
    project.run("init levels --answer add_empty=2").exits(0).says("add_empty = 2");
}

#[test]
fn in_a_subfolder_it_goes_by_the_config_above() {
    let project = with_jars();
    project.run("init levels").exits(0);
    let mut command = project.command("init . --yes --answer ignore=fuse");
    Run::of(command.current_dir(project.path("levels")), "").exits(0).says("Now in ../config.toml");
    assert!(!project.path("levels/config.toml").exists());
    project.audit("").has(0, &[]);
}

#[test]
fn loose_files_of_one_game_are_not_taken_into_the_pack_of_another() {
    let with_boards_in = |folder: &str| {
        let project = Project::new();
        for number in 1..=3 {
            let mut jars = vec![vec![1, 1, 2, 3], vec![2, 3, 3, 1], vec![2, 2, 1, 3]];
            jars.resize(4 + number, Vec::new());
            project.write_json(&format!("levels/s{number}.json"), &json!({"jars": jars}));
            let mut grid = [[0; 8]; 8];
            grid[number][..5].fill(1);
            project.write_json(
                &format!("levels/{folder}b{number}.json"),
                &json!({"grid": grid, "targetLines": 1}),
            );
        }
        project
    };
    let project = with_boards_in("boards/");
    project.run("init levels --yes").exits(0).says("3 sort levels").says("3 block levels");
    assert_eq!(project.audit("--playouts 0 --deals 2").has(0, &[]).levels().len(), 6);
    with_boards_in("").run("init levels").exits(2).says("Give each game a folder of its own");
}

#[test]
fn a_board_of_hash_marks_is_mapped_though_its_keys_are_ours() {
    let project = Project::new();
    let rows =
        ["........", "........", "........", "........", "........", "........", "#....###", "##..##.#"];
    project.write_json("levels/1.json", &json!({"board": rows, "objective": {"lines": 1}, "move_limit": 20}));
    project.run("init levels --yes").exits(0).says("1 block level");
    project.audit("--playouts 0 --deals 2").has(0, &[]);
}
