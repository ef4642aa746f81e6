//! Follows docs/start.md, and holds each transcript on that page against what the tool prints.

use crate::support::{Project, on_a_terminal, repository};

/// Without the lines that vary, and without what the reader types.
fn transcripts() -> Vec<Vec<String>> {
    let page = std::fs::read_to_string(repository("docs/start.md")).unwrap();
    let printed = |line: &str| {
        let prompt = line.rsplit_once(" > ").map(|(prompt, _)| prompt);
        (!line.starts_with("Done in")).then(|| prompt.unwrap_or(line).to_owned())
    };
    let blocks = page.split("```text").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.map(|block| block.lines().filter_map(printed).collect()).collect()
}

#[test]
fn the_tool_prints_what_the_page_shows() {
    let project = Project::copy_of("tests/data/shapes/objects");
    project.remove("config.toml");
    let mut transcripts = transcripts().into_iter();
    let mut is_next = |printed: &str| {
        for line in transcripts.next().unwrap() {
            assert!(printed.contains(&line), "{line:?} is not in:\n{printed}");
        }
    };

    let interview = on_a_terminal(&project, "c\n1\na");
    (0..3).for_each(|_| is_next(&interview));
    is_next(&project.run("").exits(1).stdout);
    is_next(&project.run("fix").stdout);
    project.run("fix --write").exits(0);
    is_next(&project.run("").exits(0).stdout);
    is_next(&project.run("seal").exits(0).stdout);
    project.edit("levels/b.json", |level| level["glasses"][0]["bottomUp"].as_array_mut().unwrap().swap(0, 1));
    is_next(&project.run("").exits(1).stdout);
    is_next(&project.run("seal --bump").exits(0).stdout);
    project.run("").exits(0);
    assert_eq!(transcripts.next(), None);
}
