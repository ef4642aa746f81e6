use serde_json::json;

use super::{engine, maze, project, take_requests};
use crate::support::{Project, level};

/// An engine's levels, with a crash and a broken witness among them, beside levels that our own rules play.
fn two_packs() -> Project {
    let levels = json!([
        maze("a", json!({})),
        maze("b", json!({"quirk": "crash"})),
        maze("c", json!({"witness": ["down", "left"], "theme": 1})),
        {"id": "d", "lights": "11011011", "quirk": "drawn", "move_limit": 9},
        {"id": "e", "maze": ["@#E"]},
    ]);
    let project = project(levels, "log");
    let mut frozen = level("g", 3);
    frozen["frozen"] = 3.into();
    let dealt = json!({"game": "block", "id": "h", "board": vec!["....", "###.", "....", "...."], "objective": {"lines": 1}, "move_limit": 2, "draw": "random"});
    project.write_json("known.json", &json!([level("f", 2), frozen])).write_json("dealt.json", &dealt);
    project.append(
        "config.toml",
        &format!("[[pack]]\npath = \"known.json\"\n{}[[pack]]\npath = \"dealt.json\"\n", engine("log")),
    );
    project
}

#[test]
fn merged_shares_give_the_reports_of_the_whole_audit_with_no_engine() {
    let project = two_packs();
    project.run("--out whole --max-nodes 900").exits(1);
    for (number, levels) in [(1, 3), (2, 3), (3, 2)] {
        project
            .run(&format!("audit --shard {number}/3 --out s{number} --max-nodes 900"))
            .exits(0)
            .says(&format!("Solved {levels} levels"));
    }
    take_requests(&project);
    project.run("audit --merge s3 s1 s2 --out merged").exits(1).says("engine-failed");
    assert_eq!(take_requests(&project).len(), 0);
    let reports = |folder| {
        Vec::from_iter(
            project.snapshot(folder).into_iter().map(|(name, bytes)| (name, String::from_utf8(bytes))),
        )
    };
    assert_eq!(reports("merged"), reports("whole"));
}

#[test]
fn shares_that_do_not_make_one_whole_audit_are_refused() {
    let project = project(json!([maze("a", json!({})), {"id": "b", "maze": ["@.E"]}]), "");
    for arguments in [
        "1/2 --out s1",
        "2/2 --out s2",
        "2/2 --out cheap --max-nodes 5",
        "2/3 --out third",
        "2/2 --out again",
    ] {
        project.run(&format!("--shard {arguments}")).exits(0);
    }
    project.run("--merge s1 s2").exits(0);
    project.run("--merge s1").exits(2).says("lacks 1 share of 2: 2");
    project.run("--merge s1 s2 again").exits(2).says("the same share");
    project.run("--merge s1 cheap").exits(2).says("different options");
    project.run("--merge s1 third").exits(2).says("different numbers of shares");
    project.run("--merge s1 reports").exits(2).says("has no share");
    project.run("--shard 0/2").exits(2).says("counting from 1");
    project.edit("levels.json", |levels| levels[1]["maze"] = json!(["@#E"]));
    project.run("--merge s1 s2").exits(2).says("other levels");
    project.write("s2/share-2-of-2.json", "{").run("--merge s1 s2").exits(2).says("is damaged");
}
