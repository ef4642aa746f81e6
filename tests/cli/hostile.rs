//! Bad input, users' text that looks like code, and writes that fail.

use serde_json::json;

use crate::support::{Project, level};

#[test]
fn each_bad_file_gets_its_finding_and_the_rest_are_audited() {
    let bottles = |count| json!({"bottles": vec![[1, 2, 3, 4]; count]}).to_string();
    let cases: [(Vec<u8>, &str); 12] = [
        (Vec::new(), "unreadable"),
        (r#"{"bottles": [[1, 2"#.into(), "unreadable"),
        ((0..=255).rev().collect(), "unreadable"),
        ("[".repeat(100_000).into(), "unreadable"),
        ("[]".into(), "empty-pack"),
        ("42".into(), "bad-field"),
        (r#"{"capacity": 1e999, "bottles": [[]]}"#.into(), "bad-field"),
        (r#"{"capacity": 99999999999999999999, "bottles": [[]]}"#.into(), "too-large"),
        (r#"{"bottles": [[1e30], [1e30, 1e30, 1e30]]}"#.into(), "bad-field"),
        (bottles(1000).into(), "too-large"),
        (json!(vec![1; 250_001]).to_string().into(), "too-large"),
        (json!([vec![1; 1000]]).to_string().into(), "too-large"),
    ];
    for (bytes, code) in cases {
        let report = Project::with_pack().write("levels/bad.json", bytes).audit("").has(1, &[code]);
        assert!(["a", "b", "c"].iter().all(|id| report.level(id)["verdict"] == "solvable"));
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let project = Project::with_pack();
    std::fs::File::create(project.path("levels/big.json")).unwrap().set_len((64 << 20) + 1).unwrap();
    assert_eq!(project.audit("").has(1, &["too-large"]).levels().len(), 3);
}

#[test]
fn users_text_stays_text() {
    let project = Project::new();
    let id = "=1+1|<img src=x></script>\u{1b}[2J\n::error::x";
    let bad = json!({"id": "@all", "bottles": [["\u{1b}]0;x\u{7}"], []]});
    let mut lost = level(id, 0);
    lost["move_limit"] = 1.into();
    let mut command = project.write_json("-l.json", &json!([lost, bad, level("-5", 1)])).command("./-l.json");
    let run = crate::support::Run::of(command.env("CLICOLOR_FORCE", "1"), "").exits(1);
    assert!(run.stdout.contains("\\u{1b}]0;x\\u{7}") && !run.stdout.contains("\u{1b}]"));

    let csv = project.read("reports/levels.csv");
    assert!(
        csv.contains("\n'-l,'=1+1|")
            && csv.contains(",'@all,")
            && csv.contains(",-5,")
            && !csv.contains('\u{1b}')
    );
    let page = project.read("reports/pacing.md");
    assert!(page.contains("=1+1\\|&lt;img src=x>") && !page.contains("<img") && !page.contains("\n::error"));
    assert_eq!(project.audit("./-l.json").levels()[0]["id"], id);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Stdio};

    use super::*;
    use crate::support::Run;

    #[test]
    fn a_link_that_loops_or_dangles_is_a_finding() {
        let project = Project::with_pack();
        symlink(".", project.path("levels/loop")).unwrap();
        symlink("gone", project.path("levels/dangling.json")).unwrap();
        let report = project.audit("").has(1, &["unreadable"]);
        assert_eq!(
            (report.levels().len(), report.findings().iter().filter(|it| it["code"] == "unreadable").count()),
            (3, 2)
        );
    }

    #[test]
    fn sealing_keeps_links_and_permissions() {
        let project = Project::with_pack();
        project.write_json("shared.json", &level("d", 3));
        std::fs::set_permissions(project.path("shared.json"), std::fs::Permissions::from_mode(0o640))
            .unwrap();
        symlink("../shared.json", project.path("levels/d.json")).unwrap();
        project.run("seal").exits(0);
        assert!(
            project.path("levels/d.json").is_symlink() && project.read("shared.json").contains("blake3:")
        );
        assert_eq!(project.path("shared.json").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }

    /// The file size limit stops the process in the middle of a write: by a signal, or with an error like a full disk's.
    #[test]
    fn a_seal_that_is_killed_or_out_of_disk_leaves_whole_files_and_can_be_finished() {
        for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
            let [project, undisturbed] = [(); 2].map(|()| {
                let project = Project::sealed();
                project.edit("levels/a.json", |a| a["move_limit"] = 9.into());
                project.edit("levels/c.json", |c| {
                    (c["move_limit"], c["meta"]) = (9.into(), "x".repeat(4000).into())
                });
                project
            });
            let files =
                || ["a.json", "c.json", "levels.lock"].map(|name| project.read(&format!("levels/{name}")));
            let before = files();
            let script = format!("{trap} ulimit -c 0; ulimit -f 2; exec \"$0\" seal --bump");
            let mut command = Command::new("sh");
            command.args(["-c", &script, env!("CARGO_BIN_EXE_levelaudit")]).current_dir(project.path(""));
            assert_eq!(Run::of(&mut command, "").status, status);
            assert_eq!(files(), before);

            // As if it had been killed between two renames.
            undisturbed.run("seal --bump").exits(0);
            project.write("levels/a.json", undisturbed.read("levels/a.json"));
            project.run("seal --bump").exits(0);
            assert!(project.snapshot("levels") == undisturbed.snapshot("levels"));
        }
    }

    #[test]
    fn a_closed_pipe_changes_neither_the_status_nor_the_reports() {
        let project = Project::with_pack();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = project.command("--format json").stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(
            output.status.success()
                && output.stderr.is_empty()
                && project.path("reports/audit.json").exists()
        );
    }
}
