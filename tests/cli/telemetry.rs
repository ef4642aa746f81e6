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

    let report = project(EVENTS, "level,status\na,Complete\na,Quit\na,Quit\n").audit("").has(0, &[]);
    assert!(
        report.message("rows-set-aside").contains("2 rows counted as neither a win nor a loss: \"Quit\"")
    );
    let report = project("", format!("{TOTALS}{}", "a,1,2\n".repeat(500))).audit("");
    assert!(report.findings().iter().any(|it| it["message"].as_str().unwrap().contains("400 more bad rows")));
}

#[test]
fn rows_for_another_version_stay_apart() {
    let project = project("", "level,version,attempts,wins\na,1,100,5\na,2,40,30\nb,1,10,1\n");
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
