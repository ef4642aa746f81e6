//! The rules that a pack or a level sets.

use std::sync::Arc;

use super::pieces;
use crate::doc::Node;
use crate::fields::Remarks;
use crate::finding::Problem;
use crate::games::block::Block;
use crate::puzzle::read_move_limit;

const MOST_POINTS: u32 = 1_000_000;
const MOST_LINES_AT_ONCE: usize = 20;

/// Sets a rule that a level may have too. Each comes with what its value has to be.
type Setter = fn(&mut Block, Node, &mut Remarks) -> Result<(), Problem>;

const OF_A_LEVEL: [(&str, &str, Setter); 4] = [
    ("catalog", "a list of pieces", |rules, node, remarks| {
        rules.catalog = Some(pieces::catalog(node, remarks)?);
        Ok(())
    }),
    ("carry", CHANCE, |rules, node, _| {
        let chance = node.as_number().filter(|chance| (0.0..=1.0).contains(chance));
        rules.carry = chance.ok_or_else(|| node.should_be("carry", CHANCE))?;
        Ok(())
    }),
    ("draw", "\"seeded\" or \"random\"", |rules, node, _| {
        rules.is_random = node.choice("draw", &[("seeded", false), ("random", true)])?;
        Ok(())
    }),
    ("fair", "true or false", |rules, node, _| {
        rules.is_fair = node.flag("fair")?;
        Ok(())
    }),
];
const CHANCE: &str = "a chance from 0 to 1";

pub fn of_pack(defaults: &Block, rules: Node) -> Result<Block, Problem> {
    let points = |node: Node, what: &str| node.whole(what, 0..=MOST_POINTS);
    let number = |key, default| Ok(rules.optional(key, points)?.unwrap_or(default));
    let table = |node: Node, what: &str| {
        let entries =
            node.list(what, MOST_LINES_AT_ONCE)?.map(|entry| points(entry, "an entry of clear_points"));
        let table: Arc<[u32]> = entries.collect::<Result<_, _>>()?;
        if table.is_empty() {
            Err(node.should_be(what, "the points for 1 line, 2 lines and so on"))
        } else {
            Ok(table)
        }
    };
    let mut settings = Block {
        move_limit: read_move_limit(rules)?.or(defaults.move_limit),
        cell_points: number("cell_points", defaults.cell_points)?,
        line_points: number("line_points", defaults.line_points)?,
        combo_moves: number("combo_moves", defaults.combo_moves)?,
        clear_points: rules.optional("clear_points", table)?.or_else(|| defaults.clear_points.clone()),
        table_combo: rules.optional("table_combo", Node::flag)?.unwrap_or(defaults.table_combo),
        ..defaults.clone()
    };
    for (key, _, set) in OF_A_LEVEL {
        if let Some(node) = rules.get(key) {
            set(&mut settings, node, &mut Remarks::default())?;
        }
    }
    Ok(settings)
}

/// A studio may have a field of its own under one of these names, so a value that can't be ours is only noted.
pub fn of_level(defaults: &Block, level: Node, remarks: &mut Remarks) -> Result<Block, Problem> {
    let mut settings =
        Block { move_limit: read_move_limit(level)?.or(defaults.move_limit), ..defaults.clone() };
    for (key, wanted, set) in OF_A_LEVEL {
        let Some(node) = level.get(key).filter(|_| !remarks.is_ignored(key)) else { continue };
        match set(&mut settings, node, remarks) {
            Err(slip) if node.elements().any(pieces::is_piece) => return Err(slip),
            Err(_) => remarks.not_ours(level, key, wanted),
            Ok(()) => {}
        }
    }
    Ok(settings)
}
