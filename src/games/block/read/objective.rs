//! What a win takes.

use crate::doc::{Kind, Node};
use crate::fields::Remarks;
use crate::finding::{Code, Mark, Problem};
use crate::games::block::level::{Aim, Goal, Level, MOST_CARRIED_KINDS};
use crate::games::block::piece::Held;
use crate::words::{self, count, quote};

const KEYS: [&str; 4] = ["collect", "clear", "lines", "score"];

pub fn read(objective: Node, level: &mut Level, remarks: &mut Remarks) -> Result<(), Problem> {
    let malformed = || {
        let forms = "{\"collect\": {ITEM: COUNT}}, {\"clear\": COLOR}, {\"lines\": N} or {\"score\": N}";
        objective.should_be("objective", &format!("{forms}, or several of those keys"))
    };
    if let Some(wanted) = objective.get("collect") {
        if wanted.kind() != Kind::Object {
            return Err(malformed());
        }
        for (name, number) in wanted.pairs() {
            collect(&name.name("an item to collect")?, number, level)?;
        }
    }
    if let Some(color) = objective.get("clear") {
        level.goals.push(clear(objective, color, level)?);
    }
    for (key, aim) in [("lines", Aim::Lines), ("score", Aim::Score)] {
        let Some(node) = objective.get(key).filter(|_| !remarks.is_ignored(key)) else { continue };
        match node.whole(&format!("the {key} to reach"), 0..=u32::MAX) {
            Ok(0) => {}
            Ok(wanted) => level.goals.push(Goal { aim, wanted }),
            Err(problem) if level.goals.is_empty() => return Err(problem),
            Err(_) => remarks.not_ours(objective, key, "a whole number"),
        }
    }
    if KEYS.iter().all(|key| objective.get(key).is_none()) {
        return Err(malformed());
    }
    if level.goals.is_empty() {
        let nothing = if objective.get("collect").is_some() { "no items" } else { "nothing" };
        let facts = format!("the objective asks for {nothing}.");
        return Err(objective.problem(Code::AlreadyWon, facts).advise("Ask for at least one."));
    }
    let kinds = level.carried_kinds().len();
    if kinds > MOST_CARRIED_KINDS {
        let facts =
            format!("pieces bring {kinds} kinds of wanted item, and the limit is {MOST_CARRIED_KINDS}.");
        return Err(objective.problem(Code::TooLarge, facts).advise("Ask for fewer kinds."));
    }
    remarks.unknown_fields(objective, &[&KEYS]);
    Ok(())
}

fn clear(objective: Node, color: Node, level: &Level) -> Result<Goal, Problem> {
    let letter = color.as_text().map(str::trim).filter(|text| text.chars().count() == 1 && *text != ".");
    let letter = letter.ok_or_else(|| color.should_be("the color to clear", "one letter from the board"))?;
    let index = level.colors.iter().position(|(name, _)| name == letter);
    let index = index.ok_or_else(|| nothing_to_clear(objective, letter))?;
    Ok(Goal { aim: Aim::Clear(index), wanted: level.colors[index].1.count_ones() })
}

pub fn nothing_to_clear(goal: Node, color: &str) -> Problem {
    let facts = format!("the board has no {} block to clear.", quote(color));
    goal.problem(Code::AlreadyWon, facts).advise("Add some, or name a color that it has.")
}

fn collect(name: &str, number: Node, level: &mut Level) -> Result<(), Problem> {
    let wanted = number.whole(&format!("the number of {} to collect", quote(name)), 0..=u32::MAX)?;
    if wanted == 0 {
        return Ok(());
    }
    let known = level.item_named(name);
    let on_board = known.map_or(0, |item| level.items[item].1.count_ones());
    let brought = |pieces: &mut dyn Iterator<Item = &Held>| {
        pieces.flat_map(|held| &held.cargo).filter(|(_, item)| **item == *name).count() as u32
    };
    let listed = brought(&mut level.batches.iter().flatten());
    let is_endless = level.settings.carry > 0.0 || brought(&mut level.catalog().iter()) > 0;
    if on_board + listed < wanted && !is_endless {
        let near = words::nearest(name, level.items.iter().map(|(name, _)| name.as_str()))
            .filter(|_| known.is_none());
        let advice = match near {
            Some(near) => format!("Did you mean {}?", quote(near)),
            None => "Add some, or ask for fewer. If drawn pieces bring them, set carry.".into(),
        };
        let holders = if listed == 0 { "the board has" } else { "the board and the pieces have" };
        let facts = format!(
            "the objective asks for {wanted} of {}, and {holders} {}.",
            quote(name),
            count(on_board + listed, "such item")
        );
        return Err(number
            .problem(Code::ImpossibleObjective, facts)
            .advise(advice)
            .marking([Mark::Item(near.unwrap_or(name).into())]));
    }
    let aim = Aim::Collect(super::add_item(&mut level.items, name, 0, number)?);
    // Two spellings of one name ask for the larger number.
    match level.goals.iter_mut().find(|goal| goal.aim == aim) {
        Some(goal) => goal.wanted = goal.wanted.max(wanted),
        None => level.goals.push(Goal { aim, wanted }),
    }
    Ok(())
}
