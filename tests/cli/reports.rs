//! What the reports hold, and that they never vary.

use crate::support::{Project, Run, repository};

#[test]
fn reports_are_the_same_on_any_threads_and_from_any_directory() {
    let project = Project::new();
    let run = |folder: &str, arguments: &str, last: &str| {
        std::fs::create_dir_all(project.path(folder)).unwrap();
        let mut command = project.command(arguments);
        Run::of(command.arg(repository(last)).current_dir(project.path(folder)), "").exits(0);
        project.snapshot(&format!("{folder}/reports"))
    };
    assert!(run("a", "--jobs 1 --config", "config.toml") == run("b/c", "--jobs 8 --config", "config.toml"));
}

#[test]
fn a_search_that_threads_share_counts_the_same_on_any_number() {
    let project = Project::copy_of("tests/data/cases");
    let [one, four] = [1, 4].map(|jobs| {
        project
            .audit(&format!("long-searches.json --helpers 0 --playouts 0 --max-nodes 1500000 --jobs {jobs}"))
    });
    for level in one.levels() {
        // A search that ends unproven has been through every stage that threads share.
        assert!(level["optimal"] != true && level["nodes_expanded"].as_u64() > Some(1_000_000), "{level}");
    }
    assert_eq!(one.json, four.json);
}

#[test]
fn a_path_reads_the_same_however_it_is_typed() {
    let project = Project::with_pack();
    project.remove("config.toml").run("./levels/ --out one").exits(0);
    Run::of(project.command(". --out ../two").current_dir(project.path("levels")), "").exits(0);
    assert!(project.snapshot("one") == project.snapshot("two"));
    assert!(project.read("one/levels.csv").contains(",levels/a.json,"));
}

#[test]
fn the_columns_keep_their_names_and_json_has_the_same() {
    let project = Project::sealed();
    let report = project.audit("--helpers 1");
    let csv = project.read("reports/levels.csv");
    let header = csv.lines().next().unwrap();
    assert!(header.starts_with(
        "pack,id,version,chapter,index,game,tag,file,hash,verdict,helpers_needed,witness,witness_moves,move_limit,\
         moves,optimal,lower_bound,nodes_expanded,moves_plus1,optimal_plus1,nodes_plus1,moves_plus2,optimal_plus2,\
         nodes_plus2,errors,warnings"
    ));
    assert!(header.split(',').all(|column| report.level("a").get(column).is_some()));
    assert!(csv.contains(",solvable,0,ok,3,,3,true,3,") && report.level("a")["moves_plus2"].is_null());
    assert_eq!(
        project.read("reports/findings.csv"),
        "severity,code,pack,id,file,line,message,facts,advice,players_lost\n"
    );
    assert!(project.read("reports/chapters.csv").contains("\nmain,1,3,3,0,"));
    assert_eq!(crate::support::read_json(&project.path("reports/audit.json")), report.json);
}

#[test]
fn pacing_opens_with_the_verdict_and_what_to_fix() {
    let project = Project::with_pack();
    project.edit("levels/b.json", |b| b["move_limit"] = 1.into()).run("").exits(1);
    let page = project.read("reports/pacing.md");
    let order = ["Not ready to release: 1 error", "## Fix first", "| b | `over-limit` |", "## Pack main"];
    assert!(order.map(|text| page.find(text).unwrap()).is_sorted(), "{page}");
}

#[test]
fn reports_inside_the_pack_are_not_read_as_levels() {
    let project = Project::with_pack();
    project.remove("config.toml").audit(".").has(0, &[]);
    assert_eq!(project.audit(".").has(0, &[]).levels().len(), 3);
}

#[test]
fn a_report_that_cannot_be_replaced_hides_nothing_else() {
    let project = Project::with_pack();
    project.edit("levels/b.json", |b| b["move_limit"] = 1.into()).run("--out free").exits(1);
    // No system lets a file replace a folder, so one stands in for a file that is open in Excel.
    let stuck = ["levels.csv", "pacing-1-campaign.svg"];
    for name in stuck {
        std::fs::create_dir_all(project.path("reports").join(name)).unwrap();
    }
    let run = project.run("").exits(2).says("over-limit").says("Not ready to release").says("Excel");
    assert!(stuck.iter().all(|name| run.stderr.contains(name)), "{}", run.stderr);

    let mut others = project.snapshot("free");
    others.retain(|(path, _)| !stuck.iter().any(|name| path.ends_with(name)));
    assert!(project.snapshot("reports") == others);
    project.audit("").has(2, &["over-limit"]);
    project.run("--format github").exits(2).says("::error file=levels/b.json");
}

#[test]
fn csv_for_excel_keeps_text_as_text() {
    let long = "é".repeat(256);
    let cases = [
        ("001", r#"="001""#),
        ("forêt, 1-2", r#"="forêt, 1-2""#),
        (r#"a"&NOW()&""#, r#"="a""&NOW()&""""#),
        ("=NOW()", "'=NOW()"),
        (&long, &long),
    ];
    let project = Project::new();
    for (variant, (id, _)) in cases.iter().enumerate() {
        project.write_json(&format!("levels/{variant}.json"), &crate::support::level(id, variant));
    }
    project.run("levels --out plain").exits(0);
    project.run("levels --excel").exits(0);
    for name in ["levels.csv", "chapters.csv", "findings.csv"] {
        assert!(project.read(&format!("reports/{name}")).starts_with('\u{feff}'));
        assert!(!project.read(&format!("plain/{name}")).starts_with('\u{feff}'));
    }
    assert!(project.read("plain/levels.csv").contains("\nlevels,001,1,"));

    let table = csv::Reader::from_path(project.path("reports/levels.csv")).unwrap();
    let rows: Vec<_> = table.into_records().map(Result::unwrap).collect();
    for (index, (_, cell)) in cases.iter().enumerate() {
        assert_eq!(&rows[index][1], *cell);
        assert_eq!(&rows[index][2], "1", "a number stays one");
    }
}

#[test]
fn markup_in_a_name_stays_text_in_the_page_and_the_charts() {
    let project = Project::with_pack();
    project.write("config.toml", "[[pack]]\nname = \"<u a=\\\"&\\u0001\"\npath = \"levels\"\n");
    project.edit("levels/a.json", |a| a["id"] = "</script><u>".into()).run("").exits(0);
    for name in ["report.html", "pacing-1-campaign.svg"] {
        let text = project.read(&format!("reports/{name}"));
        assert!(text.contains(r"Pack &lt;u a=&quot;&amp;\u{1}: difficulty"), "{name}");
        assert!(!text.contains("<u ") && !text.contains("<u>") && !text.contains('\u{1}'), "{name}");
    }
    assert!(project.read("reports/report.html").contains(r#""id":"\u003c/script\u003e\u003cu\u003e""#));
}
