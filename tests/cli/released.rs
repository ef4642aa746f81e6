//! What users stored with an earlier release opens whole. Each folder of `tests/data/released` was sealed and
//! audited by the release that brought in its format, and is never changed.

use crate::support::{Project, read_json};

const FORMATS: [&str; 2] = ["format-1", "format-2"];

/// The columns that say what a level is. Node counts and difficulty belong to one version.
const LASTING: [&str; 16] = [
    "pack",
    "id",
    "version",
    "chapter",
    "index",
    "game",
    "tag",
    "file",
    "line",
    "hash",
    "verdict",
    "witness",
    "move_limit",
    "moves",
    "moves_plus1",
    "moves_plus2",
];

fn projects() -> impl Iterator<Item = Project> {
    FORMATS.into_iter().map(upgraded)
}

/// With the one step that the changelog asks for.
fn upgraded(format: &str) -> Project {
    let project = Project::copy_of(&format!("tests/data/released/{format}"));
    let config = project.read("config.toml");
    project
        .write("config.toml", config.replacen("[pack.fields]\n", "[pack.fields]\nignore = ['music']\n", 1));
    project
}

#[test]
fn a_field_that_passed_unread_is_all_that_fails_and_the_message_has_the_line_to_add() {
    for format in FORMATS {
        let project = Project::copy_of(&format!("tests/data/released/{format}"));
        let report = project.audit("--out now").has(1, &["unmapped-field"]);
        assert!(report.message("unmapped-field").contains("add ignore = [\"music\"] under [pack.fields]"));
    }
}

fn assert_as_released(project: &Project, columns: &[&str]) {
    let then = read_json(&project.path("reports/audit.json"));
    let now = project.audit("--strict --out now").has(0, &[]);
    assert_eq!(now.levels().len(), then["levels"].as_array().unwrap().len());
    for (now, then) in now.levels().iter().zip(then["levels"].as_array().unwrap()) {
        for column in columns {
            assert_eq!(now[column], then[column], "{column} of {}", then["id"]);
        }
    }
}

#[test]
fn released_packs_pass_as_they_did() {
    projects().for_each(|project| assert_as_released(&project, &LASTING));
}

#[test]
fn sealing_again_changes_no_level_and_loses_no_record() {
    for project in projects() {
        let level_files = || {
            let mut files = project.snapshot("");
            files.retain(|(path, _)| path.extension().is_none_or(|it| it != "lock"));
            files
        };
        let before = level_files();
        project.run("seal").exits(0).says("4 unchanged");
        assert_eq!(level_files(), before);
        // The lock now has a win for each level whose file has none.
        assert_as_released(
            &project,
            &Vec::from_iter(LASTING.into_iter().filter(|it| !it.starts_with("witness"))),
        );
        project.edit("retired/1.json", |level| level["id"] = "gone".into());
        project.audit("").has(1, &["id-removed", "id-reused"]);
    }
}

#[test]
fn a_released_lock_still_guards_every_pack() {
    for project in projects() {
        project.remove("native/world-1/first.json").remove("shapes/stacks.json");
        project.edit("one-file.json", |levels| levels[0]["move_limit"] = 9.into());
        project.edit("mapped/stages.json", |file| {
            file["stages"][1]["cups"][0]["slots"][0]["covered"] = false.into()
        });
        let report = project.audit("");
        for (pack, code) in [
            ("native", "id-removed"),
            ("shapes", "id-removed"),
            ("one-file", "changed-without-version"),
            ("mapped", "changed-without-version"),
        ] {
            assert!(report.findings().iter().any(|it| it["pack"] == pack && it["code"] == code), "{pack}");
        }
    }
}

#[test]
fn report_columns_keep_their_places_and_a_stored_audit_can_be_compared() {
    for project in projects() {
        project.run("--out now").exits(0);
        for table in ["levels.csv", "chapters.csv", "findings.csv"] {
            let header =
                |folder| project.read(&format!("{folder}/{table}")).lines().next().unwrap().to_owned();
            assert!(format!("{},", header("now")).starts_with(&format!("{},", header("reports"))), "{table}");
        }
        let changes = project.run("diff reports now").exits(0).stdout;
        assert!(!changes.contains("### Levels") && !changes.contains("### Verdicts"), "{changes}");
    }
}

#[test]
fn a_lock_of_format_1_claims_no_rules_until_each_level_is_sealed_again() {
    let project = upgraded("format-1");
    let with_points =
        |points| project.write("config.toml", project.read("config.toml").replace("line_points = ", points));
    with_points("line_points = 1").audit("--strict").has(0, &[]);
    project.run("seal native/world-1").exits(0);
    with_points("line_points = 1").audit("--strict").has(0, &[]);
    project.run("seal").exits(0);
    with_points("line_points = 1").audit("").has(1, &["rules-changed"]);
}
