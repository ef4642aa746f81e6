//! `progress`.

use serde_json::{Value, json};

use crate::support::{Project, level, repository};

fn standing(project: &Project, save: Value) -> Value {
    serde_json::from_str(
        &project.write_json("save.json", &save).run("progress save.json --format json").exits(0).stdout,
    )
    .unwrap()
}

#[test]
fn first_wins_earn_pieces_and_unlock_the_next_chapter() {
    let project = Project::with_pack();
    project
        .append("config.toml", "chapter_size = 2\n")
        .write_json("levels/d.json", &level("d", 3))
        .run("seal")
        .exits(0);
    project.remove("levels/d.json").run("seal --retire d").exits(0);
    let some = standing(&project, json!(["b", "b", "d", 404]));
    assert_eq!(json!([some["chapters"][0]["pieces"], some["chapters"][1]["unlocked"]]), json!([[2], false]));
    assert_eq!(json!([some["repeated"], some["retired"], some["unknown"]]), json!([["b"], ["d"], ["404"]]));
    assert_eq!(standing(&project, json!(["b", "a"]))["chapters"][1]["unlocked"], true);
    project.run("progress save.json levels").exits(0).says("chapter 2: unlocked, 0 of 1 picture pieces");
    project.write("save.json", "{}").run("progress save.json").exits(2).says("Make it a list");
}

#[test]
fn adding_level_301_changes_no_existing_save() {
    let project = Project::new();
    project.write("config.toml", "[[pack]]\npath = \"pack\"\nchapter_size = 30\n");
    let pack = repository("packs/sort");
    for file in
        walkdir::WalkDir::new(&pack).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file())
    {
        project.write(
            &format!("pack/{}", file.path().strip_prefix(&pack).unwrap().display()),
            std::fs::read(file.path()).unwrap(),
        );
    }
    let earned = || {
        [0, 1, 29, 30, 31, 150, 299, 300].map(|wins| {
            let standing = standing(&project, (1..=wins).map(|number| format!("s-{number:03}")).collect());
            standing["chapters"].as_array().unwrap()[..10]
                .iter()
                .map(|it| json!([it["unlocked"], it["pieces"]]))
                .collect::<Value>()
        })
    };
    let before = earned();
    for (chapter, index) in [(11, 1), (10, 31), (1, 31)] {
        let mut new = level("s-301", 0);
        (new["chapter"], new["index"]) = (chapter.into(), index.into());
        project.write_json("pack/s-301.json", &new);
        assert_eq!(earned(), before);
    }
}
