//! Reading a studio's record of real plays.

use serde_json::{Value, json};

use crate::support::{Project, Report, level};

const TOTALS: &str = "level,attempts,wins\na,1000,400\nb,10,10\na,200,50\n";
const EVENTS: &str = "outcome = \"status\"\nwin = [\"Complete\"]\nloss = [\"Fail\"]\n";

fn project(settings: &str, plays: impl AsRef<[u8]>) -> Project {
    let project = Project::with_pack();
    project.append("config.toml", &format!("[pack.telemetry]\nfile = \"plays.csv\"\n{settings}"));
    project.write("plays.csv", plays);
    project
}

fn observed(report: &Report) -> Value {
    report.levels().iter().map(|row| json!([row["observed_attempts"], row["observed_win_rate"]])).collect()
}

#[track_caller]
fn reads_as_the_totals(settings: &str, plays: impl AsRef<[u8]>) {
    let report = project(settings, plays).audit("--playouts 0").has(0, &[]);
    assert_eq!(observed(&report), json!([[1200, 0.375], [10, 1.0], [null, null]]));
    assert!(
        report.findings().iter().all(|finding| finding["file"] != "plays.csv"),
        "{:?}",
        report.findings()
    );
}

/// Expects that no play counts, and that the error says these words.
#[track_caller]
fn asks(project: &Project, words: &str) {
    let report = project.audit("--playouts 0").has(1, &["bad-telemetry"]);
    assert!(report.message("bad-telemetry").contains(words), "{}", report.message("bad-telemetry"));
    assert!(report.levels().iter().all(|row| row["observed_attempts"].is_null()));
}

/// What is observed with one more line under `[pack.telemetry]`.
#[track_caller]
fn observed_with(project: &Project, line: &str) -> Value {
    let config = project.read("config.toml");
    let report = project.append("config.toml", &format!("\n{line}\n")).audit("--playouts 0").has(0, &[]);
    project.write("config.toml", config);
    observed(&report)
}

fn with_ids(project: &Project, ids: [&str; 3]) {
    for (variant, (file, id)) in ["a", "b", "c"].into_iter().zip(ids).enumerate() {
        project.write_json(&format!("levels/{file}.json"), &level(id, variant));
    }
}

#[test]
fn totals_read_the_same_however_they_were_saved() {
    for text in [
        TOTALS.into(),
        format!("\u{feff}{}", TOTALS.replace('\n', "\r\n")),
        TOTALS.replace('\n', "\r"),
        TOTALS.replace(',', "\t"),
        TOTALS.replace(',', ", ").trim_end().into(),
        format!("sep=;\n{}", TOTALS.replace(',', ";").replace("1000", "1.000")),
        format!("# Export\n# 2026-01-01 to 2026-02-01\n\n{}\n,,\n", TOTALS.replace("1000", "\"1,000\"")),
        TOTALS.replace("level,attempts,wins", "\"Level\",ATTEMPTS, Wins,").replace("400", "400.0"),
        TOTALS.replace("b,", "\u{feff}level,attempts,wins\nb,"),
    ] {
        reads_as_the_totals("", text);
    }
    let wide: Vec<u8> = format!("\u{feff}{TOTALS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    reads_as_the_totals("", wide);
}

#[test]
fn other_columns_and_events_give_the_same_sums() {
    reads_as_the_totals(
        "level = \"id\"\nwins = \"won\"\nlosses = \"lost\"",
        "lost,won,id\n750,450,a\n0,10,b\n",
    );
    reads_as_the_totals("by_position = true", TOTALS.replace("a,", "1,").replace("b,", "2,"));
    let events =
        ["a,Complete\n".repeat(450), "a,Start\n".into(), "a,FAIL\n".repeat(750), "b,complete\n".repeat(10)];
    reads_as_the_totals(&format!("{EVENTS}skip = \"Start\""), format!("level,status\n{}", events.concat()));
    let counted = "level,status,events\na,Complete,450\na,Fail,750\nb,Complete,10\n";
    reads_as_the_totals(&format!("{EVENTS}count = \"events\""), counted);
}

#[test]
fn every_row_that_does_not_count_is_named() {
    let report = project("", format!("{TOTALS}a,5,6\nb,many,1\n,3,1\nc,4\nz,9,1\nc,-1,0\n"))
        .audit("")
        .has(0, &["bad-row"]);
    let named = |code: &str| -> Vec<&Value> {
        report.findings().iter().filter(|it| it["code"] == code).map(|it| &it["line"]).collect()
    };
    assert_eq!(
        (json!(named("bad-row")), json!(named("unknown-level"))),
        (json!([5, 6, 7, 8, 10]), json!([9]))
    );
    assert_eq!(report.finding("unknown-level")["id"], "z");
    assert_eq!(observed(&report), json!([[1200, 0.375], [10, 1.0], [null, null]]));

    let report = project("", format!("{TOTALS}{}", "a,1,2\n".repeat(500))).audit("");
    assert!(report.findings().iter().any(|it| it["message"].as_str().unwrap().contains("400 more bad rows")));
}

#[test]
fn rows_for_another_version_stay_apart() {
    let project = project("", "level,level_version,attempts,wins\na,1,100,5\na,2,40,30\nb,1,10,1\n");
    let report = project.edit("levels/a.json", |level| level["version"] = 2.into()).audit("").has(0, &[]);
    assert_eq!(observed(&report), json!([[40, 0.75], [10, 0.1], [null, null]]));
    assert_eq!(report.level("a")["other_version_attempts"], 100);
    assert!(report.message("rows-set-aside").contains("another version"));
}

#[test]
fn a_file_that_is_of_no_use_fails_the_audit_and_not_the_seal() {
    for (plays, words) in [
        ("lvl,attempts,wins\n", "The header has \"lvl\""),
        ("", "no rows"),
        ("level,attempts,wins\n", "no plays"),
        ("level,attempts,wins\na,9,1\nlevel,wins,attempts\na,9,9\n", "a second header"),
        ("level,attempts,wins\na,1,1\n\"b,1,1\nc,1,1\n", "never closed"),
        ("version https://git-lfs.github.com/spec/v1\n", "LFS"),
        ("PK\u{3}\u{4}\0\0", "Save it as CSV"),
    ] {
        let report = project("", plays).audit("").has(1, &["bad-telemetry"]);
        assert!(report.message("bad-telemetry").contains(words), "{}", report.message("bad-telemetry"));
        assert!(report.level("a")["observed_attempts"].is_null());
    }
    let project = project("", "");
    project.remove("plays.csv").audit("levels/a.json").has(1, &["bad-telemetry"]);
    project.run("seal").exits(0);
    project.append("config.toml", "outcome = \"status\"").run("").exits(2).says("needs win and loss");
}

#[test]
fn an_id_that_a_spreadsheet_made_a_number_still_matches() {
    let project = project("", "level,attempts,wins\n7,10,5\n");
    let report = project.write_json("levels/a.json", &level("007", 0)).audit("");
    assert_eq!(report.level("007")["observed_attempts"], 10);
}

#[test]
fn the_file_is_no_level_in_a_pack_of_text_files() {
    let project = Project::new();
    let config = "[[pack]]\npath = \"levels\"\nformat = \"text\"\n[pack.text]\nlevel = \"\\n\"\nbottle = \";\"\nlayer = \",\"\n\
                  [pack.rules]\ncapacity = 2\n[pack.telemetry]\nfile = \"./levels/plays.csv\"\nby_position = true";
    project.write("config.toml", config).write("levels/all.csv", "1,2;2;1\n");
    let report = project.write("levels/plays.csv", "level,attempts,wins\n1,4,1\n").audit("").has(0, &[]);
    assert_eq!(observed(&report), json!([[4, 0.25]]));
}

#[test]
fn a_column_named_version_is_asked_about_if_the_sums_depend_on_it() {
    let case = Project::copy_of("tests/data/trust/app-version");
    asks(&case, "add version = \"version\" if it is the level's, or version = \"\" if it is the app's");
    let by_app = observed_with(&case, "version = \"\"");
    assert_eq!((&by_app[0][0], (1000.0 * by_app[0][1].as_f64().unwrap()).round()), (&json!(5100), 135.0));
    assert_eq!(
        observed_with(&case, "version = \"version\""),
        json!([[100, 0.9], [null, null], [null, null]])
    );

    asks(&project("", "level,Version,attempts,wins\na,2.0,9,1\na,2.1,9,1\n"), "version = \"Version\"");
    reads_as_the_totals("", "level,version,attempts,wins\na,1,1200,450\nb,1.4.2,10,10\n");
    reads_as_the_totals("", "level,version,level_version,attempts,wins\na,7,1,1200,450\nb,8,1,10,10\n");
}

#[test]
fn an_export_that_counts_from_0_is_asked_about() {
    for (settings, ids, names) in [
        ("by_position = true", ["a", "b", "c"], ["0", "1"]),
        ("", ["1", "2", "3"], ["0", "1"]),
        ("", ["001", "002", "003"], ["0.0", "1.0"]),
        ("", ["s-01", "s-02", "s-03"], ["s-00", "s-01"]),
    ] {
        let project =
            project(settings, format!("level,attempts,wins\n{},10,9\n{},20,5\n", names[0], names[1]));
        with_ids(&project, ids);
        asks(&project, "counts_from = 0");
        assert_eq!(observed_with(&project, "counts_from = 0"), json!([[10, 0.9], [20, 0.25], [null, null]]));
        assert_eq!(
            observed_with(&project, "counts_from = 1"),
            json!([[20, 0.25], [null, null], [null, null]])
        );
    }
    project("counts_from = 2", TOTALS).run("").exits(2).says("Make it 0 or 1");
}

#[test]
fn a_pack_that_counts_from_0_is_asked_about_if_its_first_level_has_no_rows() {
    let project = project("", "level,attempts,wins\n1,10,9\n2,20,5\n");
    with_ids(&project, ["0", "1", "2"]);
    asks(&project, "counts_from = 1");
    assert_eq!(observed_with(&project, "counts_from = 1"), json!([[10, 0.9], [20, 0.25], [null, null]]));
    assert_eq!(observed_with(&project, "counts_from = 0"), json!([[null, null], [10, 0.9], [20, 0.25]]));
    project.append("plays.csv", "0,4,4\n");
    assert_eq!(observed_with(&project, ""), json!([[4, 1.0], [10, 0.9], [20, 0.25]]));
}

#[test]
fn an_export_that_matches_no_level_fails() {
    let case = Project::copy_of("tests/data/trust/plays-match-nothing");
    asks(&case, "the file has \"Stage_1\", and the pack's IDs are like \"l1\"");
    asks(&project("by_position = true", TOTALS), "remove by_position");
}

#[test]
fn plays_with_no_version_do_not_count_for_a_level_that_has_changed() {
    let project = project("", TOTALS);
    let report = project.edit("levels/a.json", |a| a["version"] = 2.into()).audit("").has(0, &[]);
    let without_a = json!([[null, null], [10, 1.0], [null, null]]);
    assert_eq!(
        (observed(&report), &report.level("a")["other_version_attempts"]),
        (without_a.clone(), &json!(1200))
    );
    assert_eq!(observed_with(&project, "version = \"\""), without_a);

    let line = "played_version.\"a\" = 2";
    assert!(report.message("rows-set-aside").contains(line));
    assert_eq!(observed_with(&project, line)[0], json!([1200, 0.375]));
    project.edit("levels/a.json", |a| a["version"] = 3.into());
    assert_eq!(observed_with(&project, line), without_a);
}

#[test]
fn an_outcome_that_is_not_listed_is_asked_about() {
    let project = project(EVENTS, "level,status\na,Complete\na,Quit\nlevel,status\na,Quit\na,Fail\n");
    asks(&project, "how to count \"Quit\", in 2 rows");
    assert_eq!(observed_with(&project, "skip = [\"Quit\"]")[0], json!([2, 0.5]));
}

#[test]
fn a_column_that_may_count_events_is_asked_about() {
    let project = project(EVENTS, "level,status,Count\na,Complete,30\na,Fail,10\n");
    asks(&project, "count = \"Count\"");
    assert_eq!(observed_with(&project, "count = \"Count\"")[0], json!([40, 0.75]));
    assert_eq!(observed_with(&project, "count = \"\"")[0], json!([2, 0.5]));
}
