//! Maps what a win takes.

use std::collections::BTreeSet;

use super::board::ITEM;
use super::grid::{is_void, value_name};
use super::keys::{Fields, Number};
use super::layout::Layout;
use super::native_items;
use super::wanted::{Aim, Wanted, amount_of};
use crate::doc::{Builder, Kind, Node};
use crate::fields::mapping::{Match, PathOr, Query, Routes, Usage};
use crate::finding::{Code, Problem};
use crate::games::block::fields::OBJECTIVE;
use crate::games::block::read::objective::nothing_to_clear;
use crate::words::capitalized;

fn numbers(fields: &Fields) -> [(&'static str, Aim, Option<&Number>); 3] {
    [
        ("objective_score", Aim::Score, fields.objective_score.as_ref()),
        ("objective_lines", Aim::Lines, fields.objective_lines.as_ref()),
        ("objective_collect", Aim::AnyItem, fields.objective_collect.as_ref()),
    ]
}

pub fn are_mapped(fields: &Fields) -> bool {
    numbers(fields).iter().any(|(.., number)| number.is_some())
        || fields.objective_clear.is_some()
        || fields.collect_all
        || fields.goals.is_some()
}

/// `carried` are the items that pieces bring.
pub fn write(
    level: Match,
    fields: &Fields,
    layout: &mut Layout,
    carried: &BTreeSet<String>,
    usage: &mut Usage,
    native: &mut Builder,
) -> Result<(), Problem> {
    if !are_mapped(fields) {
        let is_native = level.node.get("objective").is_some_and(|it| OBJECTIVE.kind.fits(it));
        let advice = "Set objective_score, objective_lines, objective_collect or goals under [pack.fields].";
        let unmapped = level.node.problem(Code::BadField, "the level has a board, but no goal is mapped.");
        return if is_native || !fields.lays_out() { Ok(()) } else { Err(unmapped.advise(advice)) };
    }
    let mut wanted = Wanted::default();
    for (key, aim, number) in numbers(fields) {
        match number {
            Some(Number::Other(amount)) => wanted.add(aim, *amount, level.node),
            Some(Number::Path(query)) => add_by_path(level, (key, aim), query, usage, &mut wanted)?,
            None => {}
        }
    }
    if let Some(goals) = &fields.goals {
        goals.add_to(&mut wanted, level, usage)?;
    }
    let on_board = items_on_board(level.node, fields, layout);
    if fields.collect_all {
        for kind in &on_board {
            let amount = on_board.iter().filter(|&it| it == kind).count();
            wanted.add(Aim::Item(kind.clone()), amount as u32, level.node);
        }
    }
    name_any_item(&mut wanted, &on_board, carried, fields, layout)?;
    let letter = letter_to_clear(level, fields, layout, usage)?;
    if wanted.is_empty() && letter.is_none() {
        let facts = "no goal that is mapped asks for anything in this level.";
        let advice = match numbers(fields).into_iter().find_map(|(key, ..)| usage.take_miss(key)) {
            Some(miss) => capitalized(&miss.message()),
            None => "Give it one, or map its goal under [pack.fields].".into(),
        };
        return Err(level.node.problem(Code::BadField, facts).advise(advice));
    }
    native.at(level.node).key("objective").object(|native| {
        wanted.write(native);
        if let Some(letter) = &letter {
            native.key("clear").text(letter);
        }
    });
    Ok(())
}

fn letter_to_clear(
    level: Match,
    fields: &Fields,
    layout: &Layout,
    usage: &mut Usage,
) -> Result<Option<String>, Problem> {
    let Some(found) = usage.one(level, "objective_clear", fields.objective_clear.as_ref())? else {
        return Ok(None);
    };
    let name = value_name(found.node)
        .ok_or_else(|| found.node.should_be("the color to clear", "a name or a number"))?;
    match layout.letter(&name) {
        Some(letter) => Ok(Some(letter.into())),
        None if is_void(&name) => Ok(None),
        None if !fields.lays_out() => Ok(Some(name.into_owned())),
        None => Err(nothing_to_clear(found.node, &name)),
    }
}

fn add_by_path<'a>(
    level: Match<'a, '_>,
    (key, aim): (&'static str, Aim),
    query: &Query,
    usage: &mut Usage,
    wanted: &mut Wanted<'a>,
) -> Result<(), Problem> {
    usage.expect_all_picked(level, query);
    match usage.one(level, key, Some(query))?.map(|found| found.node) {
        Some(counts) if aim == Aim::AnyItem && counts.kind() == Kind::Object => {
            for (name, count) in counts.pairs() {
                wanted.add(Aim::Item(name.name("an item to collect")?.into()), amount_of(count)?, count);
            }
        }
        Some(amount) => wanted.add(aim, amount_of(amount)?, amount),
        None => {}
    }
    Ok(())
}

/// A name for each item.
fn items_on_board(level: Node, fields: &Fields, layout: &mut Layout) -> Vec<String> {
    if fields.maps_items() {
        layout.items().map(|name| name.clone()).collect()
    } else {
        native_items(level).collect()
    }
}

/// Turns a goal that counts items of any kind into one that names its item, as a native level must.
fn name_any_item(
    wanted: &mut Wanted,
    on_board: &[String],
    carried: &BTreeSet<String>,
    fields: &Fields,
    layout: &mut Layout,
) -> Result<(), Problem> {
    let Some((amount, origin)) = wanted.take(&Aim::AnyItem) else { return Ok(()) };
    let named_amount: u64 = wanted.items().map(|(_, amount, _)| u64::from(amount)).sum();
    if named_amount >= amount.into() {
        // It is only the total of the other goals.
        return Ok(());
    }
    let named = wanted.items().map(|(name, ..)| name);
    let kinds: BTreeSet<String> = on_board.iter().chain(carried).chain(named).cloned().collect();
    let may_rename = fields.maps_items() && named_amount == 0 && carried.is_empty();
    // A grid of flags names no item.
    let are_flags = kinds.contains("1");
    let name = match kinds.first() {
        None => ITEM.into(),
        Some(_) if may_rename && (kinds.len() > 1 || are_flags) => ITEM.into(),
        Some(kind) if kinds.len() == 1 => kind.clone(),
        Some(_) => {
            let facts = "the goal counts items of any kind, and the level tells several kinds apart.";
            return Err(origin
                .problem(Code::BadField, facts)
                .advise("Name its item in goals under [pack.fields]."));
        }
    };
    layout.items().for_each(|item| item.clone_from(&name));
    wanted.add(Aim::Item(name), amount, origin);
    Ok(())
}

pub fn add_routes(fields: &Fields, routes: &mut Routes) {
    for query in numbers(fields).into_iter().filter_map(|(.., number)| number.and_then(PathOr::path)) {
        routes.add(&[], Some(query));
    }
    routes.add(&[], fields.objective_clear.as_ref());
    if let Some(goals) = &fields.goals {
        goals.add_routes(routes);
    }
}
