//! JSON with the `$id` and `$ref` that .NET writes.

use crate::support::{Project, read_json};
use crate::xml::optima;

#[test]
fn init_turns_them_on_and_the_audit_asks_for_them() {
    let project = Project::copy_of("tests/data/formats/dotnet-references");
    project.run("init levels --yes").exits(0).says("references = true").says("Now run");
    assert_eq!(optima(&project), read_json(&project.path("optima.json")));

    project.write("config.toml", project.read("config.toml").replace("references = true", ""));
    project.run("audit").exits(1).says("add references = true");
}
