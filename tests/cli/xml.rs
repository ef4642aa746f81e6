//! Levels in XML, from `init` to the commands that change them.

use serde_json::{Value, json};

use crate::support::{Project, read_json};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"utf-16\"?>\n";
const NAMESPACE: &str = "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"";
const JARS: [&[u8]; 5] = [&[1, 3, 1, 2], &[2, 1, 3, 2], &[3, 3, 1, 2], &[], &[]];

pub fn optima(project: &Project) -> Value {
    project.audit("--playouts 0").has(0, &[]).levels().iter().map(|level| level["moves"].clone()).collect()
}

/// As .NET writes a list of numbers.
fn numbers(name: &str, numbers: &[u8]) -> String {
    let entries: String = numbers.iter().map(|number| format!("<int>{number}</int>")).collect();
    if numbers.is_empty() { format!("<{name} />") } else { format!("<{name}>{entries}</{name}>") }
}

#[test]
fn init_reads_elements_and_the_commands_write_them() {
    let project = Project::copy_of("tests/data/formats/xml-elements");
    project.run("init levels --yes").exits(0).says("Now run");
    assert_eq!(optima(&project), read_json(&project.path("optima.json")));

    let third = project.read("levels/3.xml");
    project.write("levels/1.xml", project.read("levels/1.xml").replacen("hue=\"3\"", "hue=\"2\"", 1));
    project.audit("").has(1, &["color-count"]);
    project.run("fix --write").exits(0).says("Mended 1 of 1");
    project.run("extend --levels 1 --write").exits(0);
    assert_eq!(optima(&project).as_array().unwrap().len(), 4);
    assert_eq!(project.read("levels/3.xml"), third);
    assert!(project.read("levels/4.xml").contains("<rack><jar><drop hue="));
}

#[test]
fn init_reads_what_dotnet_serializes() {
    let jars = JARS.map(|jar| format!("\n<Jar>{}</Jar>", numbers("Drops", jar))).concat();
    let arrays = JARS.map(|jar| numbers("ArrayOfInt", jar)).concat();
    for text in [
        format!(
            "<Level {NAMESPACE}><capacity>4</capacity><Gift xsi:nil=\"true\"/><Jars>{jars}</Jars></Level>"
        ),
        format!("<ArrayOfLevel {NAMESPACE}><Level><tubes>{arrays}</tubes></Level></ArrayOfLevel>"),
    ] {
        let project = Project::new();
        project.write("levels/all.xml", format!("{DECLARATION}{text}")).run("init levels --yes").exits(0);
        assert_eq!(optima(&project), json!([9]), "{}", project.read("config.toml"));
    }
}

#[test]
fn an_element_that_nothing_reads_fails_the_audit_on_its_line() {
    let project = Project::copy_of("tests/data/formats/xml-elements");
    project.run("init levels --yes").exits(0);
    project.write(
        "levels/1.xml",
        project.read("levels/1.xml").replace("<jar></jar></rack>", "\n<jar><lid/></jar></rack>"),
    );
    assert_eq!(project.audit("").has(1, &["unmapped-field"]).finding("unmapped-field")["line"], 3);
}

#[test]
fn json_and_text_under_the_extension_are_still_read_as_such() {
    for (settings, text) in [
        ("", r#"{"bottles": [[1, 2], [2, 1], []], "capacity": 2}"#),
        ("text = { bottle = ';' }\nrules = { capacity = 2 }", "1,2;2,1;"),
    ] {
        let project = Project::new();
        project.write("config.toml", format!("[[pack]]\npath = 'levels'\ninclude = ['*.xml']\n{settings}"));
        assert_eq!(optima(project.write("levels/1.xml", text)), json!([3]));
    }
}
