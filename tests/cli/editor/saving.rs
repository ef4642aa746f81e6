use serde_json::{Value, json};

use super::Editor;
use crate::support::Project;

fn samples() -> Vec<Project> {
    let configured = ["objects", "padded", "slots", "top-first", "wrapped"]
        .map(|name| Project::copy_of(&format!("tests/data/shapes/{name}")));
    let inferred = ["unity-rows", "digits", "sheet", "script", "flat-list"].map(|name| {
        let project = Project::copy_of("tests/data/formats");
        project.run(&format!("init {name} --yes")).exits(0);
        project
    });
    configured.into_iter().chain(inferred).collect()
}

/// Swaps the lowest layer of the first bottle with one of another color in the second.
fn swap_two_layers(request: &mut Value) {
    let layers = |bottle: &Value| bottle.get("layers").unwrap_or(bottle).as_array().unwrap().clone();
    let bottles = &mut request["draft"]["native"]["bottles"];
    let (mut first, mut second) = (layers(&bottles[0]), layers(&bottles[1]));
    let other = second.iter().position(|color| *color != first[0]).unwrap();
    std::mem::swap(&mut first[0], &mut second[other]);
    for (bottle, layers) in [first, second].into_iter().enumerate() {
        match &mut bottles[bottle] {
            Value::Object(fields) => fields["layers"] = layers.into(),
            plain => *plain = layers.into(),
        }
    }
}

#[test]
fn in_every_shape_the_audit_finds_what_the_editor_said() {
    for project in samples() {
        let config = project.read("config.toml");
        if config.contains("unsupported") {
            project.remove("levels/2.json");
        }
        let count = project.audit("--playouts 0").levels().len();
        let editor = Editor::start(&project);
        let origin = editor.first_level();
        let mut changed = editor.open(&origin).unwrap();
        swap_two_layers(&mut changed);
        let said = editor.call("check", &changed).unwrap()["verdict"].clone();
        let mut added = editor.open(&json!({"kind": "new", "pack": origin["pack"], "game": "sort"})).unwrap();
        added["draft"]["native"] = changed["draft"]["native"].clone();

        for request in [changed, added] {
            let saved = editor.save(request).unwrap_or_else(|why| panic!("{why}\n{config}"));
            let report = project.audit("");
            let level = report.level(saved["saved"]["origin"]["id"].as_str().unwrap());
            for column in ["verdict", "difficulty"] {
                assert_eq!(level[column], said[column], "{column}\n{config}");
            }
            let words = said["lead"]["words"].as_str().unwrap();
            assert!(
                level["moves"].is_null() || words.contains(&format!(" {} move", level["moves"])),
                "{words}"
            );
        }
        assert_eq!(project.audit("--playouts 0").levels().len(), count + 1, "{config}");
    }
}

#[test]
fn no_new_level_takes_its_shape_from_one_with_an_unsupported_mechanic() {
    let project = Project::copy_of("tests/data/shapes/slots");
    let why =
        Editor::start(&project).open(&json!({"kind": "new", "pack": "slots", "game": "sort"})).unwrap_err();
    assert!(why.contains("the shape of the pack's last") && why.contains("unsupported"), "{why}");
}

#[test]
fn a_level_that_is_saved_as_it_was_leaves_its_file_alone() {
    for project in samples() {
        let before = project.snapshot("");
        let editor = Editor::start(&project);
        editor.save(editor.open(&editor.first_level()).unwrap()).unwrap();
        assert!(project.snapshot("") == before, "{}", project.read("config.toml"));
    }
}

#[test]
fn an_outside_edit_of_another_level_in_the_file_is_kept() {
    let file = |first: u32, second: u32| {
        let level =
            |id, limit| format!(r#"{{"id": "{id}", "move_limit": {limit}, "bottles": [[1,1,1], [1]]}}"#);
        format!("[{},\n {}]", level("a", first), level("b", second))
    };
    let project = Project::new();
    project.write("config.toml", "[[pack]]\nname = 'p'\npath = 'all.json'\n").write("all.json", file(1, 2));
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    request["draft"]["native"]["move_limit"] = 5.into();
    project.write("all.json", file(1, 3));
    editor.save(request.clone()).unwrap();
    assert_eq!(project.read("all.json"), file(5, 3));

    project.write("all.json", file(4, 3));
    assert!(editor.save(request).unwrap_err().contains("changed on disk"));
    assert_eq!(project.read("all.json"), file(4, 3));
}

#[test]
fn a_change_that_the_file_has_no_place_for_is_refused() {
    let project = Project::copy_of("tests/data/formats");
    project.run("init digits --yes").exits(0);
    let before = project.snapshot("");
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    request["draft"]["native"]["move_limit"] = 50.into();
    assert!(editor.save(request).unwrap_err().contains("no place for this change to `move_limit`"));
    assert!(project.snapshot("") == before);
}

#[test]
fn a_pack_whose_reading_is_in_doubt_is_not_saved_into() {
    let level = r#"{"capacity": 2, "fuse": 3, "bottles": [[1, 2], [2, 1], []]}"#;
    for (settings, other_file, code) in [
        ("unconfirmed = ['the order of the layers']\nfields = { ignore = ['fuse'] }", level, "unconfirmed"),
        ("fields = { ignore = ['fuse'] }", "{", "unreadable"),
        ("fields = { ignore = [] }", level, "unmapped-field"),
        ("[checks]\nunknown-field = 'error'", level, "unknown-field"),
        (
            "fields = { ignore = ['fuse'], locked = '$.shut' }\n[checks]\nunmatched-path = 'error'",
            level,
            "unmatched-path",
        ),
    ] {
        let project = Project::new();
        project.write("config.toml", format!("[[pack]]\nname = 'p'\npath = 'levels'\n{settings}"));
        project.write("levels/1.json", level).write("levels/2.json", other_file);
        project.run("fix --write").exits(2).says(code);
        let before = project.snapshot("");
        let editor = Editor::start(&project);
        for origin in [editor.first_level(), json!({"kind": "new", "pack": "p", "game": "sort"})] {
            let mut request = editor.open(&origin).unwrap();
            swap_two_layers(&mut request);
            let preview = editor.call("check", &request).unwrap();
            assert!(preview["saving"]["refusal"].as_str().unwrap().contains(code), "{code}");
            assert!(editor.save(request).unwrap_err().contains(code), "{code}");
        }
        assert!(project.snapshot("") == before);
    }
}

#[test]
fn a_read_only_level_is_not_saved() {
    let project = Project::with_pack();
    crate::interrupted::make_read_only(&project.path("levels/a.json"));
    let before = project.snapshot("");
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    swap_two_layers(&mut request);
    assert!(editor.save(request).unwrap_err().contains("is read-only"));
    assert!(project.snapshot("") == before);
}

#[test]
fn a_new_asset_names_the_same_script() {
    let project = Project::copy_of("tests/data/trust/guid-counted");
    let editor = Editor::start(&project);
    let new = json!({"kind": "new", "pack": editor.first_level()["pack"], "game": "sort"});
    editor.save(editor.open(&new).unwrap()).unwrap();
    assert_eq!(
        project.read("levels/Level_7.asset"),
        project.read("levels/Level_6.asset").replace("Level_6", "Level_7")
    );
}
