//! `extend`: levels that continue a pack.

use serde_json::{Value, json};

use crate::laws::number;
use crate::support::{Project, read_json, repository};

#[test]
fn a_generated_pack_gains_a_chapter_that_passes() {
    for game in ["sort", "block"] {
        let project = Project::new();
        project.run(&format!("generate --game {game} --chapters 3 --levels 8 --out pack")).exits(0);
        let before = project.snapshot("pack");
        let proposal = project.json("extend pack --levels 8 --jobs 1");
        assert!(project.snapshot("pack") == before);
        assert_eq!(project.json("extend pack --levels 8 --jobs 3 --write")["levels"], proposal["levels"]);
        let after = project.snapshot("pack");
        assert!(after.len() == before.len() + 8 && before.iter().all(|file| after.contains(file)));

        project.run("seal pack").exits(0).says("8 added");
        let report = project.audit("pack --strict").has(0, &[]);
        let (old, new) = report.levels()[16..].split_at(8);
        for ((old, new), proposed) in old.iter().zip(new).zip(proposal["levels"].as_array().unwrap()) {
            assert_eq!(
                (&new["chapter"], &new["index"], &new["tag"]),
                (&json!(4), &old["index"], &old["tag"])
            );
            assert_eq!(
                (&new["id"], &new["file"], &new["difficulty"]),
                (&proposed["id"], &proposed["file"], &proposed["difficulty"])
            );
            assert!(
                new["file"].as_str().unwrap().contains("chapter-04/")
                    && (number(new, "difficulty") - number(old, "difficulty")).abs() < 8.0
            );
        }
    }
}

#[test]
fn new_levels_have_their_models_sizes_and_mechanics_and_follow_the_curve() {
    let levels = read_json(&repository("tests/data/known/sort-mechanics.json"));
    let project = Project::new();
    project
        .write("config.toml", "[[pack]]\npath = \"l.json\"\n[pack.pacing]\ncurve = [[1, 45]]\n")
        .write_json("l.json", &levels);
    let added = project.json("extend --levels 6 --write");
    let written = read_json(&project.path("l.json"));
    let find = |id: &Value| written.as_array().unwrap().iter().find(|level| &level["id"] == id).unwrap();
    let outline = |level: &Value| {
        let mut letters: Vec<char> = level["bottles"].to_string().chars().collect();
        letters.sort_unstable();
        (letters, level["finished"].clone(), level["onto"].clone())
    };
    let report = project.audit("");
    for level in added["levels"].as_array().unwrap() {
        assert_eq!(outline(find(&level["id"])), outline(find(&level["model"])));
        assert!(
            report.level(level["id"].as_str().unwrap())["verdict"] == "solvable"
                && (number(level, "aim") - 45.0).abs() <= 6.0
        );
        assert!(
            report
                .findings()
                .iter()
                .all(|finding| finding["id"] != level["id"] || finding["code"] != "duplicate-level")
        );
    }
}

#[test]
fn a_unity_asset_counts_on_and_says_what_it_copied() {
    let project = Project::new();
    for (number, balls) in [(8, ["010203", "020301", "030102"]), (9, ["010102", "030202", "030301"])] {
        let tubes: String =
            balls.iter().chain(&["000000"; 2]).map(|hex| format!("  - Balls: {hex}\r\n")).collect();
        let asset = format!(
            "%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n--- !u!114 &11400000\r\nMonoBehaviour:\r\n  m_Name: L_0{number}\r\n  \
             Title: Level {number}\r\n  Gold: 40\r\n  Tubes:\r\n{tubes}"
        );
        project
            .write(&format!("levels/L_0{number}.asset"), asset)
            .write(&format!("levels/L_0{number}.asset.meta"), "guid: 1");
    }
    let fields = "packed = { Balls = 'u8' }\nbottles = '$.Tubes[*]'\nlayers = '$.Balls[*]'\nempty = [0]\nignore = ['Title', 'Gold']";
    project.write(
        "config.toml",
        format!(
            "[[pack]]\npath = 'levels'\nformat = 'yaml'\nrules = {{ capacity = 3 }}\n[pack.fields]\n{fields}"
        ),
    );
    project
        .run("extend --levels 2 --write")
        .exits(0)
        .says("numbering: \"Title\"")
        .says("check them: \"Gold\"");
    assert!(
        project.read("levels/L_11.asset").contains("  m_Name: L_11\r\n  Title: Level 11\r\n  Gold: 40\r\n")
    );
    assert_eq!((project.snapshot("levels").len(), project.audit("").has(0, &[]).levels().len()), (6, 4));
}

#[test]
fn no_retired_id_is_used_again() {
    let project = Project::new();
    let levels = read_json(&repository("tests/data/pacing/good.json"));
    project
        .write("config.toml", "[[pack]]\npath = \"l.json\"\n")
        .write_json("l.json", &levels)
        .run("seal")
        .exits(0);
    project
        .edit("l.json", |levels| _ = levels.as_array_mut().unwrap().pop())
        .run("seal --retire p30")
        .exits(0);
    assert_eq!(project.json("extend --levels 1")["levels"][0]["id"], "p31");
}

#[test]
fn it_says_when_it_cannot_go_on() {
    let project = Project::new();
    let tiny = json!({"capacity": 2, "bottles": [[1, 2], [2, 1], []]});
    project.write_json("one.json", &tiny).run("extend one.json --levels 1 --write").exits(2).says("no list");
    project
        .write_json("list.json", &json!([tiny]))
        .run("extend list.json --levels 9 --write")
        .exits(2)
        .says("found no new");
    assert_eq!(read_json(&project.path("list.json")), json!([tiny]));
}

#[test]
fn an_id_that_counts_is_not_taken_from_a_file_name_that_does_not() {
    let project = Project::copy_of("tests/data/shapes/objects");
    project.run("extend --levels 2 --write").exits(0);
    // The sample has a level that needs a helper.
    let report = project.audit("").has(1, &["needs-helpers", "weak-finale"]);
    let mut ids: Vec<_> = report.levels().iter().map(|level| level["id"].as_str().unwrap()).collect();
    ids.sort_unstable();
    assert_eq!(ids, ["1", "2", "3", "4", "5"]);
}

#[test]
fn a_new_asset_names_the_same_script() {
    let project = Project::copy_of("tests/data/trust/guid-counted");
    assert_eq!(project.json("extend --levels 2 --write")["counted"], json!([]));
    let head = |number: u32| {
        project.read(&format!("levels/Level_{number}.asset")).split("Tubes").next().map(String::from)
    };
    for number in [7, 8] {
        assert_eq!(head(number), head(6).map(|head| head.replace("Level_6", &format!("Level_{number}"))));
    }
}

#[test]
fn only_what_counts_goes_on_and_a_levels_own_guid_is_new() {
    let guid = |number: usize| format!("0000000{number}-aaaa-4bbb-8ccc-00000000000{number}");
    let mut levels = crate::laws::sort_levels(6, 4..=5);
    for (level, number) in levels.iter_mut().zip(1..) {
        level["id"] = guid(number).into();
        level["meta"] = json!({
            "title": format!("Level {number} of set 1"), "uuid": guid(number + 1),
            "schema": 1, "build": "1.0.1", "made": format!("2024-01-0{number}"), "tint": format!("#00000{number}"),
            "picture": guid(number + 2), "music": {"fileID": 100 + number},
        });
    }
    let project = Project::new();
    project
        .write("config.toml", "[[pack]]\npath = 'l.json'\nchapter_size = 6\n")
        .write_json("l.json", &levels.into());
    let added = project.json("extend --levels 2 --write");
    assert_eq!((&added["counted"], &added["new_guids"]), (&json!(["meta.title"]), &json!(["meta.uuid"])));

    let levels = read_json(&project.path("l.json"));
    let levels = levels.as_array().unwrap();
    for (number, proposed) in (7..).zip(added["levels"].as_array().unwrap()) {
        let new = &levels[number - 1];
        let mut meta = levels.iter().find(|level| level["id"] == proposed["model"]).unwrap()["meta"].clone();
        meta["title"] = format!("Level {number} of set 1").into();
        meta["uuid"] = new["meta"]["uuid"].clone();
        assert_eq!(new["meta"], meta);
        for pointer in ["/id", "/meta/uuid"] {
            let own = new.pointer(pointer).unwrap().as_str().unwrap();
            assert!(own.len() == 36 && !own.contains("-aaaa-"), "{own}");
            assert_eq!(levels.iter().filter(|level| level.pointer(pointer).unwrap() == own).count(), 1);
        }
    }
}

#[test]
fn a_long_run_has_no_duplicates_and_is_the_same_on_any_threads() {
    let project = Project::new();
    project.write_json("l.json", &crate::laws::sort_levels(8, 4..=4).into());
    let proposal = project.json("extend l.json --levels 70 --jobs 1");
    assert_eq!(project.json("extend l.json --levels 70 --jobs 3 --write")["levels"], proposal["levels"]);
    assert_eq!(project.audit("l.json --playouts 0").has(0, &[]).levels().len(), 78);
}
