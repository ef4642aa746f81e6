//! Levels from memory, and what an audit tells of each.

use std::fs;

use levelaudit::{Auditor, ErrorKind, Level, Verdict};

const EASY: &str = r#"{"id": "easy", "capacity": 2, "bottles": [[1, 2], [2, 1], []]}"#;

#[test]
fn a_level_from_memory_has_its_solution_difficulty_and_place() {
    let stuck = r#"{"chapter": 2, "capacity": 3, "bottles": [[1, 2, 1], [2, 1], [2]], "pour": "whole", "move_limit": 1}"#;
    let audit = Auditor::new().text("draft.json", format!("[{EASY},\n{stuck}]")).run().unwrap();
    let levels: Vec<&Level> = audit.levels().collect();
    let places: Vec<_> =
        levels.iter().map(|it| (it.id(), it.chapter(), it.index(), it.file(), it.line())).collect();
    assert_eq!(places, [("easy", 1, 1, "draft.json", 1), ("draft#2", 2, 1, "draft.json", 2)]);

    let solution = levels[0].solution().unwrap();
    assert_eq!((solution.len(), levels[0].helpers_needed()), (3, Some(0)));
    assert!(levels[0].difficulty() > Some(0.0));
    assert_eq!(
        (levels[1].verdict(), levels[1].solution(), levels[1].difficulty()),
        (Verdict::Unsolvable, None, None)
    );

    let witnessed = EASY.replace('}', &format!(", \"witness\": {solution:?}}}"));
    assert!(Auditor::new().text("draft.json", witnessed).strict(true).run().unwrap().passed());
}

#[test]
fn text_in_a_pack_has_its_rules_and_neighbors_and_touches_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::create_dir(at("levels")).unwrap();
    fs::write(at("config.toml"), "[[pack]]\npath = \"levels\"\nrules.capacity = 2").unwrap();
    fs::write(at("levels/1.json"), EASY).unwrap();
    fs::write(at("levels/3.json"), "damaged").unwrap();

    let auditor = Auditor::new().config(at("config.toml"));
    let auditor = auditor.text(at("levels/2.json"), "[[3, 4], [4, 3], []]");
    let audit = auditor.text(at("levels/3.json"), "[[1, 2], [1, 2], []]").run().unwrap();
    let levels: Vec<_> = audit.levels().map(|it| (it.id(), it.index(), it.verdict())).collect();
    assert_eq!(levels, [("2", 2, Verdict::Solvable), ("3", 3, Verdict::Solvable)]);
    assert!(audit.findings().iter().any(|it| it.code() == "duplicate-level" && it.id() == Some("2")));
    assert!(!at("levels/2.json").exists() && fs::read(at("levels/3.json")).unwrap() == b"damaged");
}

#[test]
fn an_error_says_what_kind_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config.toml");
    fs::write(&config, "[[pack]]\npath = 3").unwrap();
    let kind = |auditor: Auditor| auditor.run().err().map(|error| error.kind());
    assert_eq!(kind(Auditor::new().config(&config)), Some(ErrorKind::Config));
    fs::remove_file(config).unwrap();
    assert_eq!(kind(Auditor::new().path(folder.path().join("none"))), Some(ErrorKind::Io));
    assert_eq!(kind(Auditor::new().text("level.json", "not JSON")), None);
}
