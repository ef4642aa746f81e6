//! A game outside the crate can read its level by hand, draw its own picture and bring its own search.

use levelaudit::interface::{Cell, Frame, FromFields, Given, Panel, Problem, Shortcut, Stage};
use levelaudit::{Auditor, Field, Game, Games, Move, Rules, Solve, Type, Verdict};

const COINS: Field = Field::new("coins", Type::Whole(1, 9), "The height of the pile.").required();

/// Take a pile of coins, one at a time.
struct Pile(u32);

impl FromFields for Pile {
    fn from_fields(given: &mut Given) -> Result<Pile, Problem> {
        match given.get(&COINS)? {
            Some(7) | None => Err(given.level.should_be("the pile", "lucky").advise("Add a coin.")),
            Some(coins) => Ok(Pile(coins)),
        }
    }
}

impl Rules for Pile {
    type Position = u32;

    fn start(&self) -> u32 {
        self.0
    }

    fn moves(&self, &left: &u32) -> Vec<Move> {
        Vec::from_iter((left > 0).then_some(Move(1)))
    }

    fn play(&self, left: &mut u32, _: Move) {
        *left -= 1;
    }

    fn is_won(&self, &left: &u32) -> bool {
        left == 0
    }
}

impl Shortcut for &Pile {
    fn solves(&self, _helpers: usize, _max_nodes: u64) -> Vec<Solve> {
        vec![Solve::new(Some(vec![Move(1); self.0 as usize]), self.0, 0)]
    }
}

impl Game for Pile {
    const NAME: &str = "pile";

    type Setup = Pile;

    fn new(pile: Pile) -> Result<Pile, String> {
        Ok(pile)
    }

    fn fields() -> Vec<Field> {
        vec![COINS]
    }

    fn stage(&self, _helpers: usize) -> Stage {
        let pile = Panel { label: "the purse".into(), ..Panel::new(Frame::Vessel, self.0 as usize, 1) };
        Stage { panels: vec![pile], colors: vec!["gold".into()], ..Stage::default() }
    }

    fn paint(&self, &left: &u32, cells: &mut Vec<Cell>) {
        cells.extend((0..self.0).rev().map(|height| Cell::new((height < left).then_some(0), None, false)));
    }

    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>> {
        Some(Box::new(self))
    }
}

#[test]
fn each_part_of_it_is_used() {
    let levels = r#"[{"game": "pile", "coins": 9}, {"game": "pile", "coins": 7}]"#;
    let auditor = Auditor::new().games(Games::default().with::<Pile>()).text("piles.json", levels);
    // The generic search couldn't win on one node.
    let audit = auditor.max_nodes(1).run().unwrap();
    let verdicts: Vec<_> = audit.levels().map(|level| (level.verdict(), level.moves())).collect();
    assert_eq!(verdicts, [(Verdict::Solvable, Some(9)), (Verdict::Invalid, None)]);
    assert!(audit.findings()[0].message().ends_with("Add a coin."));

    let folder = tempfile::tempdir().unwrap();
    audit.write_reports(folder.path()).unwrap();
    assert!(std::fs::read_to_string(folder.path().join("report.html")).unwrap().contains("the purse"));
}
