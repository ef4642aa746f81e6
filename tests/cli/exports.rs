//! Event logs in the forms that analytics services export.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::support::{Project, level};

/// A player, a level's number and whether it was won.
const EVENTS: [(&str, u32, bool); 6] =
    [("p1", 1, false), ("p1", 1, true), ("p2", 1, true), ("p3", 1, false), ("p1", 2, false), ("p2", 2, true)];

fn project(settings: &str) -> Project {
    let project = Project::new();
    project.write("config.toml", format!("[[pack]]\npath = \"l.json\"\n[pack.telemetry]\n{settings}"));
    project.write_json("l.json", &json!([level("1", 0), level("2", 1), level("3", 2)]));
    project
}

fn lines(events: &[(&str, u32, bool)], line: impl Fn(&str, u32, &str) -> String) -> String {
    let status = |is_won| if is_won { "Complete" } else { "Fail" };
    events.iter().map(|&(player, level, is_won)| line(player, level, status(is_won)) + "\n").collect()
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
fn has_the_events(project: &Project) {
    let report = project.audit("--playouts 0").has(0, &[]);
    let figures = |row: &Value| {
        json!([row["observed_attempts"], row["observed_win_rate"], row["reached"], row["churn"]])
    };
    assert_eq!(
        report.levels().iter().map(figures).collect::<Value>(),
        json!([[4, 0.5, 3, 0.3333], [2, 0.5, 2, 0.5], [null, null, 0, null]])
    );
}

const PLAIN: &str = "outcome = \"status\"\nwin = \"Complete\"\nloss = \"Fail\"\nplayer = \"who\"\n";

fn as_csv(events: &[(&str, u32, bool)]) -> String {
    "who,level,status\n".to_owned()
        + &lines(events, |who, level, status| format!("{who},Level_{level},{status}"))
}

#[test]
fn many_files_of_any_form_are_one_export_in_any_order() {
    let as_json = |events| {
        lines(events, |who, level, status| json!({"status": status, "level": level, "who": who}).to_string())
    };
    for files in ["\"logs/**/day-*\"", "[\"logs/b/*\", \"logs/day-1.csv\", \"logs/day-*\"]"] {
        let project = project(&format!("file = {files}\n{PLAIN}"));
        project
            .write("logs/day-1.csv", as_csv(&EVENTS[4..]))
            .write("logs/day-2.csv.gz", gzipped(&as_csv(&EVENTS[1..2])));
        project
            .write("logs/b/day-3.ndjson", as_json(&EVENTS[2..4]))
            .write("logs/b/day-4.json.gz", gzipped(&as_json(&EVENTS[..1])));
        has_the_events(project.write("logs/day-5.csv", ""));
    }
}

#[test]
fn a_level_may_be_split_over_gameanalytics_columns() {
    let project = project(
        "file = \"e.csv\"\nlevel = [\"progression_1\", \"progression_2\", \"progression_3\"]\nplayer = \"user_id\"\n\
         outcome = \"progression_status\"\nwin = \"Complete\"\nloss = \"Fail\"\nskip = \"Start\"\n",
    );
    let rows = lines(&EVENTS, |who, level, status| {
        format!("{who},Start,World_1,Level_{level:02},\n{who},{status},World_1,Level_{level:02},")
    });
    has_the_events(project.write(
        "e.csv",
        format!("user_id,progression_status,progression_1,progression_2,progression_3\n{rows}"),
    ));
}

#[test]
fn the_raw_events_of_gameanalytics_and_firebase_are_read() {
    let project = project(
        "file = \"e.json\"\nlevel = \"data.event_id\"\noutcome = \"data.event_id\"\nwin = \"Complete\"\nloss = \"Fail\"\n\
         player = \"data.user_id\"\nonly.\"data.category\" = \"progression\"\n",
    );
    let event = |who: &str, category: &str, id: String| json!({"data": {"user_id": who, "category": category, "event_id": id}});
    let rows = lines(&EVENTS, |who, level, status| {
        format!(
            "{}\n{}",
            event(who, "design", "Shop:Open".into()),
            event(who, "progression", format!("{status}:Main:Level_{level}"))
        )
    });
    has_the_events(project.write("e.json", rows));

    let project = self::project(
        "file = \"e.json\"\nlevel = \"event_params.level_name\"\noutcome = \"event_params.success\"\nwin = 1\nloss = 0\n\
         player = \"user_pseudo_id\"\nonly.event_name = \"level_end\"\n",
    );
    let rows = lines(&EVENTS, |who, level, status| {
        let parameters = json!([
            {"key": "level_name", "value": {"string_value": format!("level {level}"), "int_value": null}},
            {"key": "success", "value": {"int_value": if status == "Complete" { "1" } else { "0" }}},
        ]);
        json!({"event_name": "level_end", "user_pseudo_id": who, "event_params": parameters}).to_string()
    });
    has_the_events(project.write("e.json", rows));
}

#[test]
fn an_export_that_is_cut_short_or_missing_counts_for_nothing() {
    let project = project(&format!("file = \"logs/*.gz\"\n{PLAIN}"));
    project.audit("--playouts 0").has(1, &["bad-telemetry"]);
    let whole = gzipped(&as_csv(&EVENTS));
    project.write("logs/1.gz", &whole).write("logs/2.gz", &whole[..whole.len() - 12]);
    let report = project.audit("--playouts 0").has(1, &["bad-telemetry"]);
    assert!(
        report.finding("bad-telemetry")["file"] == "logs/2.gz"
            && report.level("1")["observed_attempts"].is_null()
    );
}

#[test]
fn a_players_id_in_the_wrong_column_reaches_no_report() {
    let project = project(&format!("file = \"e.csv\"\ntime = \"when\"\n{PLAIN}"));
    let rows = ["secret-1,1,Fail,5", "x,secret-1,Fail,5", "y,1,Fail,secret-1", "secret-2,1,Fail,5,5"];
    project.write("e.csv", format!("who,level,status,when\n{}\n", rows.join("\n")));
    let run = project.run("--playouts 0").says("bad-row");
    assert!(!run.stdout.contains("secret"), "{}", run.stdout);
    for (file, bytes) in project.snapshot("reports") {
        assert!(!String::from_utf8(bytes).unwrap().contains("secret"), "{}", file.display());
    }
}
