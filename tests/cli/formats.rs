//! Levels in YAML, Unity assets, delimited text and scripts.

use crate::support::{Project, Report};

const UNITY: &str = r#"format = "yaml"
[pack.fields]
packed = { fill = "i32" }
bottles = "$['upperShelf','lowerShelf'][*]"
layers = "$.fill[*]"
ignore = []"#;
const DIGITS: &str = "format = \"text\"\ntext = { bottle = [\";\", \"|\"], layer = \"\" }";
const SHEET: &str = "format = \"text\"\ntext = { layer = \";\", skip_lines = 1, empty_rows = \"empty\" }";
const SCRIPT: &str =
    "include = [\"*.js\"]\nfields = { id = \"$.no\", bottles = \"$.vials[*]\", ignore = [\"note\"] }";

fn configured(project: Project, path: &str, settings: &str) -> Project {
    project.write("config.toml", format!("[[pack]]\nname = \"main\"\npath = \"{path}\"\n{settings}\n"));
    project
}

fn sample(folder: &str, settings: &str) -> Project {
    configured(Project::copy_of("tests/data/formats"), folder, settings)
}

fn audit(project: &Project) -> Report {
    project.audit("--playouts 0")
}

fn moves(report: &Report) -> Vec<u64> {
    report.levels().iter().map(|level| level["moves"].as_u64().unwrap_or_default()).collect()
}

#[test]
fn each_format_gives_the_known_moves() {
    for (folder, settings, expected) in [
        ("unity-rows", UNITY, [6, 12, 15]),
        ("digits", DIGITS, [6, 13, 14]),
        ("sheet", SHEET, [7, 11, 15]),
        ("script", SCRIPT, [10, 13, 13]),
    ] {
        assert_eq!(moves(&audit(&sample(folder, settings)).has(0, &[])), expected, "{folder}");
    }
}

#[test]
fn only_json_is_looked_for_unless_the_config_says() {
    let project = Project::with_pack();
    for name in ["notes.txt", "plays.csv", "ci.yml", "Theme.asset", "export.js"] {
        project.write(&format!("levels/{name}"), "a, b");
    }
    assert_eq!(audit(&project).has(0, &[]).levels().len(), 3);
    let report =
        audit(project.append("config.toml", "format = \"yaml\"\nexclude = [\"ci.yml\", \"*.asset\"]"));
    assert!(report.message("empty-pack").contains("no yaml files"));
}

#[test]
fn json_is_read_under_any_extension() {
    for extension in ["txt", "csv", "asset", "yaml", "js", "bytes"] {
        let project = configured(Project::new(), "levels", &format!("include = [\"*.{extension}\"]"));
        let level = "// One.\n{\"capacity\": 2, \"bottles\": [[1, 2], [2, 1], []],}";
        project.write(&format!("levels/1.{extension}"), level);
        assert_eq!(moves(&audit(&project).has(0, &[])), [3], "{extension}");
    }
}

#[test]
fn an_asset_that_is_no_level_gets_a_note() {
    let project = sample("unity-rows", UNITY);
    let level = project.read("unity-rows/Stage1.asset");
    let head = &level[..level.find("  upperShelf").unwrap()];
    project.write("unity-rows/Blank.asset", head.replace("guid: 0a", "guid: ff"));
    project.write("unity-rows/Mesh.asset", head.replace("MonoBehaviour", "Mesh"));
    let report = audit(&project).has(0, &[]);
    let notes = report.findings().iter().filter(|finding| finding["code"] == "not-a-level");
    let files: Vec<_> = notes.map(|finding| finding["file"].as_str().unwrap()).collect();
    assert_eq!(files, ["unity-rows/Blank.asset", "unity-rows/Mesh.asset", "unity-rows/Theme.asset"]);
    assert_eq!(report.level("Stage1")["index"], 1);
}

#[test]
fn a_level_that_is_cut_short_is_never_taken_for_another_asset() {
    let project = sample("unity-rows", UNITY);
    let level = project.read("unity-rows/Stage1.asset");
    let line_ends = level.match_indices('\n').map(|(at, _)| at + 1);
    for end in line_ends.take(12).chain([0, 60, 68, 100, 130, 215, 240]) {
        let report = audit(project.write("unity-rows/Stage1.asset", &level[..end]));
        let is_reported =
            |it: &serde_json::Value| it["file"] == "unity-rows/Stage1.asset" && it["severity"] == "error";
        assert!(report.findings().iter().any(is_reported), "{}", &level[..end]);
    }
}

#[test]
fn hex_that_isnt_declared_or_is_damaged_is_named() {
    let undeclared = audit(&sample(
        "unity-rows/Stage1.asset",
        &UNITY.replace("packed", "# packed").replace("fill[*]", "fill"),
    ));
    let advice = "add packed = { fill = \"i32\" }";
    assert!(undeclared.findings()[0]["message"].as_str().unwrap().contains(advice), "{}", undeclared.json);

    let project = sample("unity-rows", UNITY);
    let level = project.read("unity-rows/Stage1.asset").replace("fill: 01000000", "fill: 1000000");
    let report = audit(project.write("unity-rows/Stage1.asset", level)).has(1, &["unreadable"]);
    assert_eq!(report.finding("unreadable")["line"], 12);
}

#[test]
fn a_finding_in_a_one_line_file_names_the_level_and_the_bottle() {
    let project = configured(
        Project::new(),
        "all.txt",
        "text = { level = \"#\", bottle = \"/\" }\nrules = { capacity = 2 }",
    );
    project.write("all.txt", "1,2/2,1/#1,2/2,1,1/#1,2/,1/2#");
    let report = audit(&project);
    for (code, id) in [("overfilled", "all#2"), ("bad-field", "all#3")] {
        assert_eq!(report.finding(code)["id"], id);
        assert!(report.message(code).contains("bottle B"), "{}", report.message(code));
    }
}

#[test]
fn settings_that_contradict_each_other_are_refused() {
    for (settings, words) in [
        ("format = \"yml\"", "Did you mean \"yaml\""),
        ("format = \"yaml\"\ntext = {}", "[pack.text] is for"),
        ("text = { level = \"\\n\" }", "both levels and bottles"),
        ("text = { bottle = \"\" }", "only layer can"),
        ("text = { bottle = [] }", "needs a separator"),
        ("text = { layer = 4 }", "a string or a list"),
        ("fields = { packed = { fill = \"i16\" } }", "i32"),
    ] {
        sample("digits", settings).run("audit").exits(2).says(words);
    }
}

#[test]
fn seal_writes_into_native_yaml_and_leaves_the_rest_alone() {
    let level = "# One.\r\ncapacity: 2\r\nbottles:\r\n  - [1, 2] # Left.\r\n  - [2, 1]\r\n  - []\r\n";
    let project = configured(
        Project::new(),
        "levels",
        "include = [\"*\"]\nlock = \"levels.lock\"\nrules = { capacity = 2 }\ntext = { empty_rows = \"empty\" }",
    );
    let asset = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &1\nMonoBehaviour:\n  bottles: [[1, 2], [1, 2], []]\n";
    let others = [
        ("levels/b.asset", asset),
        ("levels/c.js", "x = {bottles: [[1, 2], [2, 1], [], []]}"),
        ("levels/d.csv", "1,2\n1,2\n,\n,\n"),
    ];
    for (name, text) in others {
        project.write(name, text);
    }
    project.write("levels/a.yml", level).run("seal").exits(0);
    let sealed = project.read("levels/a.yml");
    let added: Vec<&str> = sealed.strip_prefix(level).unwrap().split_terminator("\r\n").collect();
    assert!(
        added.len() == 2 && added[0].starts_with("witness: [") && added[1].starts_with("hash: "),
        "{sealed}"
    );
    assert!(others.iter().all(|(name, text)| project.read(name) == *text));
    assert_eq!(audit(&project).has(0, &[]).levels().len(), 4);

    project.write("levels/d.csv", "1,2\n1,2\n,\n,\n,\n");
    audit(&project).has(1, &["changed-without-version"]);
    project.run("seal --bump").exits(0);
    assert_eq!(audit(&project).has(0, &[]).level("d")["version"], 2);
}

#[test]
fn a_separator_or_a_title_that_the_config_lacks_is_named() {
    sample("one-line", "format = \"text\"").run("audit").exits(1).says("If \"2/2\" is more than one cell");
    let report = audit(&sample("sheet", "format = \"text\"")).has(1, &["color-count"]);
    assert!(report.message("color-count").contains("If \"Level 1\" is in a title"), "{}", report.json);
}

#[test]
fn a_script_that_is_no_level_gets_a_note() {
    let project = sample("script", &SCRIPT.replace("include = [\"*.js\"]", "format = \"json\""));
    project.write("script/types.ts", "export interface Stage { vials: number[][] }");
    project.write("script/index.js", "const options = { sound: true };");
    let report = audit(&project).has(0, &[]);
    assert_eq!(report.findings().iter().filter(|it| it["code"] == "not-a-level").count(), 2);

    for damaged in ["", "export const MORE = [{ no: 4, vials: [[1,", "x = { no: 4, vials: [RED] }"] {
        audit(project.write("script/more.js", damaged)).has(1, &["unreadable"]);
    }
    project.remove("script/more.js").write("script/old/stages.js", "export const STAGES =");
    audit(&project).has(1, &["unreadable"]);
}

#[test]
fn where_empty_bottles_are_written_out_a_last_separator_adds_none() {
    let settings =
        "text = { bottle = \";\", layer = \"\" }\nfields = { empty = [0] }\nrules = { capacity = 2 }";
    let project = configured(Project::new(), "l.txt", settings);
    let hash = |text| audit(project.write("l.txt", text)).level("l")["hash"].clone();
    for (text, same) in [("12;21;00;\n", "12;21;"), ("12;21;00;;;", "12;21;"), ("12;21;;00", "12;21;;")] {
        assert_eq!(hash(text), hash(same), "{text}");
    }
    assert_ne!(hash("12;21;"), hash("12;21;;"));
}

#[test]
fn bottles_may_be_columns() {
    let settings = "fields = { columns = true, order = \"top-first\", capacity_from_slots = true }";
    let project = configured(Project::new(), "l.csv", settings);
    assert_eq!(moves(&audit(project.write("l.csv", "2,1,\n1,2,\n"))), [3]);
    let report = audit(project.write("l.csv", "2,,\n1,2\n")).has(1, &["bad-field"]);
    assert_eq!(report.finding("bad-field")["line"], 2);
}
