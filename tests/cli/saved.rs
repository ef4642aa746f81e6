//! Files as people save and type them give the same result as clean ones.

use serde_json::json;

use crate::support::Project;

const CLEAN: &str = r#"{
"id": 7, "capacity": 2, "move_limit": 3,
"bottles": [["red", 1], [1, "red"], []],
"witness": ["A -> C", "B -> A", "B -> C"]
}"#;

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn every_way_to_save_a_level_reads_alike() {
    let project = Project::new();
    let hash = project.write("p/1.json", CLEAN).audit("p").level("7")["hash"].clone();
    let same_content: [Vec<u8>; 8] = [
        format!("\u{feff}{CLEAN}").into(),
        utf16(CLEAN, u16::to_le_bytes),
        utf16(CLEAN, u16::to_be_bytes),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', " // note\r").into(),
        CLEAN.replace("[]]", "[], /* end */ ]").into(),
        CLEAN.replace("2,", "2.0,").replace("7,", "7.0,").replace("[1,", "[1.0,").into(),
        CLEAN.replace("A -> C", "a->c").replace("B -> A", "B → A").into(),
    ];
    let same_meaning = [
        CLEAN.replace("2,", "\"2\",").replace("3,", "\" 3\",").replace("[1,", "[\"1\",").into(),
        CLEAN.replace("[1,", "[\"1.0\",").into(),
        CLEAN.replacen("red", "ros\u{e9}", 1).replace("red", "rose\u{301}").into(),
        CLEAN.replacen("red", " синий", 1).replace("red", "синий ").into(),
    ];
    for (index, bytes) in same_content.into_iter().chain(same_meaning).enumerate() {
        let report = Project::new().write("уровни/第一.JSON", bytes).audit("уровни").has(0, &[]);
        let row = report.level("7");
        assert_eq!(
            json!([row["moves"], row["witness"], row["file"]]),
            json!([3, "ok", "уровни/第一.JSON"]),
            "{index}"
        );
        assert_eq!(row["hash"] == hash, index < 8, "{index}");
    }
}

#[test]
fn text_in_another_encoding_is_refused_by_name() {
    let latin1: Vec<u8> =
        CLEAN.replace("red", "r#d").bytes().map(|byte| if byte == b'#' { 0xe9 } else { byte }).collect();
    let report = Project::new().write("1.json", latin1).audit("1.json").has(1, &["unreadable"]);
    assert!(
        report.message("unreadable").contains("Save it as UTF-8")
            && report.finding("unreadable")["line"] == 3
    );
}

#[test]
fn a_config_and_a_lock_from_windows_work() {
    let project = Project::new();
    let config = "[[pack]]\r\npath = '.\\my levels\\main'\r\nexclude = ['drafts\\**']\r\n";
    project.write("my levels/main/1.json", CLEAN).write("my levels/main/drafts/x.json", "{");
    project.write("config.toml", utf16(config, u16::to_le_bytes)).run("seal").exits(0);
    let lock = "my levels/main/levels.lock";
    project.write(lock, format!("\u{feff}{}", project.read(lock).replace('\n', "\r\n")));
    assert_eq!(project.audit("--strict").has(0, &[]).level("7")["file"], "my levels/main/1.json");
    project
        .write("config.toml", "[[pack]]\npath = \"my levels\\main\"\n")
        .run("")
        .exits(2)
        .says("'single quotes'");
}
