//! A game that uses only the names in the first release's manual. It must go on compiling as it stands.

use levelaudit::{Auditor, Game, Games, Move, Rules, Verdict};
use serde_json::{Value, json};

/// A frog jumps along a lane, by up to `reach` cells at a time, and never lands in water.
#[derive(serde::Deserialize)]
struct Frog {
    lane: Vec<String>,
    reach: Option<u32>,
}

impl Rules for Frog {
    type Position = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, &at: &usize) -> Vec<Move> {
        let lands = |jump: &u32| self.lane[0].as_bytes().get(at + *jump as usize) == Some(&b'o');
        (1..=self.reach.unwrap_or(1)).filter(lands).map(Move).collect()
    }

    fn play(&self, at: &mut usize, jump: Move) {
        *at += jump.0 as usize;
    }

    fn is_won(&self, &at: &usize) -> bool {
        at + 1 == self.lane[0].len()
    }
}

impl Game for Frog {
    const NAME: &str = "frog";
    const FIELDS: &[&str] = &["lane", "reach"];
    const RULES: &[&str] = &["reach"];
    const TILES: &[(char, &str)] = &[('o', "green"), ('~', "#3366ff"), ('F', "yellow")];

    type Setup = Frog;

    fn new(frog: Frog) -> Result<Self, String> {
        if frog.lane.len() == 1 { Ok(frog) } else { Err("it needs one lane".into()) }
    }

    fn name_move(&self, jump: Move) -> String {
        format!("jump {}", jump.0)
    }

    fn read_move(&self, name: &str) -> Option<Move> {
        name.strip_prefix("jump ")?.parse().ok().map(Move)
    }

    fn edits(&self) -> Vec<(String, Value)> {
        vec![("drain a cell".into(), json!({"lane": [self.lane[0].replacen('~', "o", 1)]}))]
    }

    fn draw(&self, &at: &usize) -> Vec<String> {
        vec![format!("{}F{}", &self.lane[0][..at], &self.lane[0][at + 1..])]
    }
}

#[test]
fn its_fields_rules_moves_and_tiles_are_used() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("config.toml", "[[pack]]\npath = \"levels.json\"\ngame = \"frog\"\nrules.reach = 2\n");
    let levels = json!([
        {"lane": ["o~o~o"], "witness": ["jump 2", "jump 2"]},
        {"lane": ["o~o~o"], "reach": 1},
        {"lane": []},
    ]);
    write("levels.json", &levels.to_string());
    let games = Games::default().with::<Frog>();
    let audit = Auditor::new().games(games).config(folder.path().join("config.toml")).run().unwrap();

    let verdicts: Vec<_> = audit.levels().map(|level| (level.verdict(), level.moves())).collect();
    assert_eq!(
        verdicts,
        [(Verdict::Solvable, Some(2)), (Verdict::Unsolvable, None), (Verdict::Invalid, None)]
    );
    assert!(audit.findings().iter().all(|finding| !finding.code().starts_with("witness")));
    audit.write_reports(folder.path().join("reports")).unwrap();
    let page = std::fs::read_to_string(folder.path().join("reports/report.html")).unwrap();
    assert!(page.contains("jump 2") && page.contains("[51,102,255]"));
}
