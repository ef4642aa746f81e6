use serde_json::json;

use super::Editor;
use crate::support::{Project, level};

#[test]
fn only_its_own_page_is_answered() {
    let project = Project::with_pack();
    let editor = Editor::start(&project);
    let (host, secret) = (editor.host.as_str(), editor.secret.as_str());
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let other_secret = Editor::start(&project).secret.clone();
    let own = format!("Host: {host}");
    let from = |origin: &str| vec![own.clone(), format!("Origin: {origin}")];

    for (path, headers, status) in [
        (secret, vec![own.clone()], 200),
        (secret, vec![format!("Host: localhost:{port}")], 200),
        (secret, from(&format!("http://{host}")), 200),
        ("", vec![own.clone()], 403),
        (&secret[1..], vec![own.clone()], 403),
        (&other_secret, vec![own.clone()], 403),
        (secret, vec![], 403),
        (secret, vec![format!("Host: example.com:{port}")], 403),
        (secret, vec![format!("Host: localhost.example.com:{port}")], 403),
        (secret, from("http://example.com"), 403),
        (secret, from("http://127.0.0.1:1"), 403),
        (secret, from("null"), 403),
    ] {
        assert_eq!(editor.request(&format!("GET /{path}/"), &headers, "").0, status, "{path} {headers:?}");
        let headers = [headers, vec!["Content-Length: 2".into()]].concat();
        assert_eq!(editor.request(&format!("POST /{path}/api/packs"), &headers, "{}").0, status);
    }
}

#[test]
fn a_request_past_the_limit_is_refused_before_it_is_read() {
    let project = Project::with_pack();
    let editor = Editor::start(&project);
    let headers = [format!("Host: {}", editor.host), "Content-Length: 5000000".into()];
    let answer = editor.request(&format!("POST /{}/api/check", editor.secret), &headers, "");
    assert_eq!(answer, (413, "That is past the limit of 4 MB.".into()));
}

#[test]
fn nothing_outside_a_pack_is_read_or_written() {
    let project = Project::with_pack();
    project.write_json("outside.json", &level("out", 3));
    let before = project.snapshot("");
    let editor = Editor::start(&project);

    for path in ["../outside.json", "%2e%2e/outside.json", "outside.json", "levels/a.json"] {
        let target = format!("GET /{}/{path}", editor.secret);
        assert_eq!(editor.request(&target, &[format!("Host: {}", editor.host)], "").0, 404);
    }
    for file in ["../outside.json", project.path("outside.json").to_str().unwrap()] {
        let origin = json!({"kind": "stored", "pack": "main", "file": file, "id": "out", "repeat": 0});
        assert!(editor.open(&origin).unwrap_err().contains("has no level"));
        let mut request = editor.open(&editor.first_level()).unwrap();
        request["draft"]["origin"] = origin;
        assert!(editor.save(request).unwrap_err().contains("has no level"));
    }
    for id in ["../new", "../../new", "x/../../new", "..\\new"] {
        let mut request = editor.open(&json!({"kind": "new", "pack": "main", "game": "sort"})).unwrap();
        request["draft"]["id"] = id.into();
        assert!(editor.save(request).unwrap_err().contains("is to name a file"), "{id}");
    }
    assert_eq!(project.snapshot(""), before);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_a_pack_is_not_followed() {
    let project = Project::with_pack();
    project.write_json("outside.json", &level("0", 3));
    std::os::unix::fs::symlink(project.path("outside.json"), project.path("levels/0.json")).unwrap();
    let editor = Editor::start(&project);
    assert!(editor.open(&editor.first_level()).unwrap_err().contains("leads out of its pack"));
}

#[cfg(unix)]
#[test]
fn the_engine_is_never_started() {
    let project = Project::with_pack();
    project.append("config.toml", "engine = ['touch', 'started']\n");
    let editor = Editor::start(&project);
    let mut request = editor.open(&editor.first_level()).unwrap();
    request["draft"]["native"]["move_limit"] = 1.into();
    assert_eq!(editor.call("check", &request).unwrap()["verdict"]["verdict"], "unsolvable");
    editor.call("mend", &request).unwrap();
    editor.save(request).unwrap();
    assert!(!project.path("started").exists());
    project.run("");
    assert!(project.path("started").exists(), "an audit does start it");
}

#[test]
fn unsaved_work_is_kept_outside_the_pack_and_only_under_a_plain_name() {
    let project = Project::with_pack();
    let (editor, before) = (Editor::start(&project), project.snapshot("levels"));
    let draft = |name: &str| json!({"name": name, "origin": editor.first_level()});
    assert!(editor.call("unsaved", &json!({"keep": [draft("../../../levels/a")]})).is_err());
    assert!(editor.call("unsaved", &json!({"forget": ["../../../../levels/a"]})).is_err());
    editor.call("unsaved", &json!({"keep": [draft("1a")]})).unwrap();
    let drafts = Editor::start(&project).call("unsaved", &json!({})).unwrap()["drafts"].clone();
    assert!(drafts == json!([draft("1a")]) && project.snapshot("levels") == before);
}
