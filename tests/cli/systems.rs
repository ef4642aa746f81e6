//! What differs between Windows, macOS and Linux must make no difference.

use std::path::PathBuf;

use crate::support::{Project, level};

fn in_chapters() -> Project {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'Assets\\My Levels'\n");
    for (variant, file) in ["one/a", "one/größe", "two/関"].into_iter().enumerate() {
        let mut level = level("", variant);
        level.as_object_mut().unwrap().remove("id");
        project.write_json(&format!("Assets/My Levels/{file}.json"), &level);
    }
    project.run("seal").exits(0);
    project
}

fn reports(project: &Project, path: Option<PathBuf>) -> Vec<(PathBuf, Vec<u8>)> {
    assert!(project.command("").args(path).output().unwrap().status.success());
    project.snapshot("reports")
}

#[test]
fn ids_and_files_are_named_with_slashes() {
    let project = in_chapters();
    assert_eq!(project.audit("").level("two/関")["file"], "Assets/My Levels/two/関.json");
    assert!(project.read("Assets/My Levels/levels.lock").contains("\"one/größe\""));
    project.edit("Assets/My Levels/two/関.json", |level| level["move_limit"] = 1.into());
    project.run("").exits(1).says("Assets/My Levels/two/関.json:");
}

#[test]
fn a_checkout_with_windows_line_ends_gives_the_same_reports_and_needs_no_seal() {
    let project = in_chapters();
    let expected = reports(&project, None);
    for (file, bytes) in project.snapshot("") {
        project.write(file.to_str().unwrap(), String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
    }
    assert!(reports(&project, None) == expected);
    let before = project.snapshot("");
    project.run("seal").exits(0);
    assert!(project.snapshot("") == before);
}

#[test]
fn any_spelling_of_a_packs_path_gives_the_same_reports() {
    let project = in_chapters();
    let expected = reports(&project, Some("Assets/My Levels".into()));
    let whole = project.path("Assets").join("My Levels");
    let mut spellings = vec![whole.canonicalize().unwrap(), whole, "./Assets/../Assets/My Levels/".into()];
    if cfg!(windows) {
        spellings.extend([r".\Assets\My Levels\", r"ASSETS\my levels"].map(PathBuf::from));
    }
    for path in spellings {
        assert!(reports(&project, Some(path.clone())) == expected, "{}", path.display());
    }
}

#[test]
fn a_new_level_never_takes_the_file_of_one_whose_name_differs_in_case() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = 'levels'\nexclude = ['LEVEL-4.json']\n");
    project.write("levels/LEVEL-4.json", "mine");
    for number in 1..=3 {
        let id = format!("level-{number}");
        project
            .write_json(&format!("levels/{id}.json"), &crate::laws::sort_levels(number, 4..=4)[number - 1]);
    }
    let is_one_name = project.path("levels/level-4.json").exists();
    project.run("extend --levels 1 --write").exits(if is_one_name { 2 } else { 0 });
    assert_eq!(project.read("levels/LEVEL-4.json"), "mine");
}

#[cfg(windows)]
mod open_elsewhere {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    /// As Excel and many editors have a file: others may only read it.
    fn hold(project: &Project, name: &str) -> File {
        const FILE_SHARE_READ: u32 = 1;
        File::options().read(true).share_mode(FILE_SHARE_READ).open(project.path(name)).unwrap()
    }

    #[test]
    fn a_level_stops_the_whole_change() {
        let project = Project::with_pack();
        let before = project.snapshot("");
        let held = hold(&project, "levels/c.json");
        project.run("seal").exits(2).says("levels/c.json").says("No file was changed");
        assert!(project.snapshot("") == before);
        drop(held);
        project.run("seal").exits(0);
    }

    #[test]
    fn a_report_leaves_the_others_up_to_date() {
        let project = Project::with_pack();
        project.run("").exits(0);
        let _held = hold(&project, "reports/levels.csv");
        project.write_json("levels/d.json", &level("newcomer", 3));
        project.run("").exits(2).says("can't replace levels.csv").says("Excel");
        assert!(project.read("reports/audit.json").contains("newcomer"));
    }
}
