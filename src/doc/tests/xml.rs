use serde_json::json;

use super::{at, edited, read, refused, set, takes_any_edits};
use crate::doc::Edit;
use crate::doc::format::Format;
use crate::doc::xml::Xml;

const DOTNET: &str = include_str!("../../../fuzz/seeds/xml/dotnet.xml");
const MAP: &str = include_str!("../../../fuzz/seeds/xml/map.xml");
const RACK: &str = r#"<rack><jar><drop hue="1"/><drop hue='2'/><lid/><lid/></jar><jar/><jar></jar></rack>"#;

/// With the settings that `init` gives it.
fn xml(text: &str) -> Xml {
    Xml::default().setting_for(&[text]).map(|it| it.value.try_into().unwrap()).unwrap_or_default()
}

#[test]
fn a_list_has_one_shape_however_many_entries_it_has() {
    let jars = [json!([1, 2]), json!([2]), json!([])].map(|drops| json!({"Drops": {"int": drops}}));
    assert_eq!(
        read(&xml(DOTNET), DOTNET),
        json!({"Title": "Salt & pepper", "Capacity": 2, "Reward": null, "Jars": {"Jar": jars}})
    );
    assert_eq!(read(&xml(RACK), "<rack><jar/></rack>"), json!({"jar": [{"drop": [], "lid": []}]}));
    let tubes = r#"<a><tube shut="true">1,2</tube><tube>07<!-- c -->1</tube><tube/></a>"#;
    assert_eq!(
        read(&xml(tubes), tubes),
        json!({"tube": [{"shut": true, "#text": "1,2"}, {"#text": "071"}, {"#text": ""}]})
    );
}

#[test]
fn order_and_text_are_never_dropped() {
    assert_eq!(
        read(&xml(MAP), MAP),
        json!({"width": 2, "name": "a > b", "#children": [
            {"#name": "layer", "id": 1, "data": {"encoding": "csv", "#text": "1,2,\n2,1"}},
            {"#name": "group", "id": 2, "object": [{"x": 1}, {"x": 2}]},
            {"#name": "layer", "id": 3, "data": {"#text": "0,0"}},
            {"#name": "hint", "#text": "Pour <b>red</b> first"},
        ]})
    );
    assert_eq!(
        read(&Xml::default(), "<a id='1'><id>2</id><shut/></a>"),
        json!({"@id": 1, "id": 2, "shut": ""})
    );
}

#[test]
fn faults_and_excesses_are_refused_on_their_line() {
    let deep = "<a>".repeat(100_000) + &"</a>".repeat(100_000);
    for (text, line, words) in [
        (" ", 1, "empty"),
        ("<rack>\n<jar>", 2, "cut short"),
        ("<rack>\n</jar>", 2, "valid XML"),
        ("\n<!DOCTYPE a [<!ENTITY b SYSTEM 'other.xml'>]><a>&b;</a>", 2, "DOCTYPE"),
        ("<a>&b;</a>", 1, "entity"),
        ("<rack><cup/>\n<cup/></rack>", 2, "Add \"rack/cup\""),
        ("<jar><drop/><lid/>\n<drop/></jar>", 2, "Add \"jar/*\""),
        ("<rack>\n3<jar/></rack>", 2, "the text \"3\""),
        (&deep, 1, "deep"),
        (&format!("<rack>{}</rack>", "<jar/>".repeat(250_001)), 1, "limit"),
    ] {
        refused(&xml(RACK), text, line, words);
    }
    refused(&Xml::default(), RACK, 1, r#"xml = { lists = ["jar/drop", "jar/lid", "rack/jar"] }"#);
    assert!(Xml::default().setting_for(&[&deep]).is_none());
}

#[test]
fn only_what_differs_is_written() {
    for (text, path, new, from, to) in [
        (DOTNET, "Title", json!("<a> & b"), "Salt &amp; pepper", "&lt;a&gt; &amp; b"),
        (DOTNET, "Capacity", json!("3"), "<Capacity>2", "<Capacity>3"),
        (
            DOTNET,
            "Jars Jar 2 Drops int",
            json!([3]),
            "<Drops />",
            "<Drops>\n        <int>3</int>\n      </Drops>",
        ),
        (DOTNET, "Jars Jar 1 Drops int", json!([]), "\n        <int>2</int>\n", "\n"),
        (
            DOTNET,
            "Jars Jar 2",
            json!({"Drops": {"int": []}, "Shut": true}),
            "<Drops />",
            "<Drops />\n      <Shut>true</Shut>",
        ),
        (RACK, "jar 0 drop 1 hue", json!("it's\n\"x\""), "'2'", "'it&apos;s&#10;\"x\"'"),
        (
            RACK,
            "jar 1",
            json!({"drop": [{"hue": 3}], "lid": [], "size": 4}),
            "<jar/>",
            r#"<jar size="4"><drop hue="3"/></jar>"#,
        ),
        (RACK, "jar 2 lid", json!([""]), "<jar></jar>", "<jar><lid/></jar>"),
        (MAP, "#children 0 data #text", json!("0"), "1,2,\n2,1", "0"),
        (
            MAP,
            "#children 0 #name",
            json!("floor"),
            "layer id=\"1\"><data encoding=\"csv\">\n1,2,\n2,1\n</data></layer",
            "floor id=\"1\"><data encoding=\"csv\">\n1,2,\n2,1\n</data></floor",
        ),
        ("<a b='1' c='2'/>", "", json!({"c": 2}), " b='1'", ""),
    ] {
        let text = text.replace("\r\n", "\n");
        assert_eq!(set(&xml(&text), &text, path, new).unwrap(), text.replace(from, to), "{path}");
    }
    for new in [json!([[1]]), json!({"a b=\"1\" c": 1}), json!("\u{1}")] {
        assert!(set(&xml(RACK), RACK, "jar 0 drop 0", new).is_err());
    }
}

#[test]
fn comments_go_with_their_entries() {
    let text = "<a>\n <!-- One. -->\n <b>1</b>\n <b>2</b> <!-- Two. -->\n</a>";
    let moved = edited(&xml(text), text, |root| Edit::Move {
        within: at(root, "b"),
        value: at(root, "b 0"),
        before: None,
    });
    assert_eq!(moved.unwrap(), "<a>\n <b>2</b> <!-- Two. -->\n <!-- One. -->\n <b>1</b>\n</a>");
}

#[test]
fn any_list_takes_any_edit() {
    takes_any_edits(&xml(DOTNET), DOTNET, "<!--", |_| true);
    let rack = RACK.replace("<lid/><lid/>", "<!-- c -->");
    takes_any_edits(&xml(&rack), &rack, "<!--", |_| true);
}
