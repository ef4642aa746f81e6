//! A change is written in the studio's own shape, and nothing else in the file differs.

use serde_json::{Value, json};

use crate::support::Project;

fn project(name: &str, text: &str, settings: &str) -> Project {
    let project = Project::new();
    project
        .write(name, text)
        .write("config.toml", format!("[[pack]]\nname = 'p'\npath = '{name}'\n{settings}"));
    project
}

/// The text must hold one level twice. Returns it once `fix` has swapped two layers of the second.
#[track_caller]
fn mended_twin(name: &str, text: &str, settings: &str) -> String {
    let project = project(name, text, settings);
    project.audit("").has(0, &["duplicate-level"]);
    project.run("fix --write").exits(0);
    let mended = project.read(name);
    project.run("extend --levels 2 --write").exits(0);
    assert_eq!(project.audit("").has(0, &[]).levels().len(), 4, "{}", project.read(name));
    assert_eq!(project.read(name).matches("# one").count(), text.matches("# one").count());
    mended
}

#[test]
fn two_characters_change_in_every_format() {
    let rules = "rules = { capacity = 3 }\n";
    let twice = |level: &str, between: &str| format!("{level}{between}{level}");
    for (name, text, settings) in [
        (
            "l.json",
            format!(
                "\u{feff}[ // all\r\n{}\r\n]",
                twice("{\"bottles\": [[1,2,3], /* b */ [2,3,1], [3,1,2], [], []]}", ",\r\n")
            ),
            "",
        ),
        (
            "l.js",
            format!(
                "// Ours.\nvar levels = [{}];\n",
                twice("[['a','b','c'],['b','c','a'],['c','a','b'],[],[]]", ",\n")
            ),
            "",
        ),
        (
            "l.yaml",
            twice(
                "# one\n- bottles:\n  - [a, b, c]  # low\n  - [b, c, a]\n  - [c, a, b]\n  - []\n  - []\n",
                "\n",
            ),
            "",
        ),
        ("l.txt", twice("abc|bca|cab||\n", ""), "text = { level = \"\\n\", bottle = '|', layer = '' }"),
        (
            "l.json",
            format!("[{}]", twice(r#"{"cups": ["a-b-c", "b-c-a", "c-a-b", "", ""]}"#, ", ")),
            "fields = { bottles = '$.cups[*]', layer_separator = '-', order = 'top-first' }",
        ),
        (
            "l.json",
            format!(
                "[{}]",
                twice(
                    r#"{"cups": [{"s": [{"c": 1}, {"c": 2}, {"c": 3}]}, {"s": [{"c": 2}, {"c": 3}, {"c": 1}]}, {"s": [{"c": 3}, {"c": 1}, {"c": 2}]}]}"#,
                    ", "
                )
            ),
            "fields = { bottles = '$.cups[*]', layers = '$.s[*]', color = '$.c', add_empty = 2 }",
        ),
    ] {
        let mended = mended_twin(name, &text, &format!("{rules}{settings}"));
        let changed = text.chars().zip(mended.chars()).filter(|(old, new)| old != new).count();
        assert!(changed == 2 && text.len() == mended.len(), "{mended}");
    }
}

#[test]
fn a_color_of_three_channels_is_written_as_one() {
    let [r, g, b] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|[r, g, b]| json!({"r": r, "g": g, "b": b}));
    let level = json!({"cups": [[r, g, b], [g, b, r], [b, r, g], [], []]});
    let settings = "rules = { capacity = 3 }\nfields = { bottles = '$.cups[*]' }";
    let mended = mended_twin("l.json", &json!([level, level]).to_string(), settings);
    assert_eq!(mended.matches(r#"{"r":1,"g":0,"b":0}"#).count(), 6);
}

#[test]
fn a_mapped_block_board_changes_in_its_own_values() {
    let rules = "game = 'block'\nrules = { catalog = ['##'], move_limit = 1 }\n";
    for (grid, wanted) in [
        (json!([[7, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]), '7'),
        (json!(["X---", "----", "----", "----"]), 'X'),
    ] {
        let fields = "fields = { board = '$.grid[*]', objective_lines = 1, empty = [0, '-'] }";
        let project = project("l.json", &json!({"grid": grid}).to_string(), &format!("{rules}{fields}"));
        project.run("fix --write").exits(0).says("Add a block");
        assert_eq!(project.read("l.json").matches(wanted).count(), 2);
        project.audit("").has(0, &[]);
    }
}

#[test]
fn a_stored_par_stars_and_solution_stay_true() {
    let level = json!({"cups": [[1, 2], [2, 1], []], "par": "4", "stars": [2, 5], "hint": "1>3 2>1 2>2"});
    let settings = "rules = { capacity = 2 }\n[pack.fields]\nbottles = '$.cups[*]'\nclaimed_moves = '$.par'\nstars = '$.stars'\n\
                    witness = '$.hint'\nfirst_bottle = 1";
    let project = project("l.json", &json!([level]).to_string(), settings);
    project.run("fix --code wrong-claim --write").exits(0);
    project.audit("").has(1, &["unreachable-stars", "witness-illegal"]);
    project.run("fix --write").exits(0);
    project.run("extend --levels 1 --write").exits(0);
    let levels: Value = serde_json::from_str(&project.read("l.json")).unwrap();
    assert_eq!((&levels[0]["par"], &levels[0]["stars"]), (&json!("3"), &json!([3, 5])));
    assert!(levels[1]["hint"].as_str().unwrap().split(' ').all(|pour| pour.len() == 3 && pour.contains('>')));
    assert!(project.audit("").has(0, &[]).levels().iter().all(|level| level["witness"] == "ok"));
}

#[cfg(unix)]
#[test]
fn a_pack_from_a_reader_gets_the_proposal_and_no_write() {
    let level = r#"[{"capacity": 2, "bottles": [[1, 2], [2, 1], []], "move_limit": 2}]"#;
    let project = project("l.json", level, "reader = ['cat', 'l.json']");
    project.run("fix").exits(0).says("> 1.").says("comes from a reader");
    project.run("fix --write").exits(2).says("> 1.").says("nothing was written");
    assert_eq!(project.read("l.json"), level);
}
