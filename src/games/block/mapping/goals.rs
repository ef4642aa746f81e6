//! Maps what a win takes.

use std::collections::BTreeSet;

use super::board::ITEM;
use super::grid::{is_void, value_name};
use super::has_native_form;
use super::keys::{Fields, Number};
use super::layout::Layout;
use super::wanted::{Aim, Wanted, amount_of};
use crate::doc::{Builder, Kind, Node};
use crate::finding::{Code, Problem};
use crate::game::mapping::{PathOr, Query, Routes, Scope, Usage, mirror};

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

pub fn write(
    level: Scope,
    fields: &Fields,
    layout: &mut Layout,
    usage: &mut Usage,
    native: &mut Builder,
) -> Result<(), Problem> {
    if !are_mapped(fields) {
        let is_native = level.node.get("objective").is_some_and(|it| has_native_form("objective", it));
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
    name_items(level.node, fields, layout, &mut wanted)?;
    let color = usage.one(level, "objective_clear", fields.objective_clear.as_ref())?;
    let color = color.and_then(|it| Some((value_name(it.node)?, it.node)));
    let color = color.filter(|(name, _)| !is_void(name) || layout.letter(name).is_some());
    if wanted.0.is_empty() && color.is_none() {
        let missed = numbers(fields).into_iter().find_map(|(key, ..)| usage.take_miss(key));
        let facts = "no goal that is mapped asks for anything in this level.";
        let hint = missed
            .map(|it| it.message())
            .unwrap_or("Give it one, or map its goal under [pack.fields].".into());
        return Err(level.node.problem(Code::BadField, facts).advise(crate::words::capitalized(&hint)));
    }

    let mut letter = None;
    if let Some((name, origin)) = color {
        let absent = || {
            let facts = format!("the board has no {} block to clear.", crate::words::quote(&name));
            origin.problem(Code::AlreadyWon, facts).advise("Add some, or name a color that it has.")
        };
        let own = if fields.lays_out() {
            layout.letter(&name).ok_or_else(absent)?.into()
        } else {
            name.to_string()
        };
        letter = Some(own);
    }
    native.at(level.node).key("objective").object(|native| {
        let mut items = Vec::new();
        for (aim, &(amount, origin)) in &wanted.0 {
            match aim {
                Aim::Score => native.at(origin).key("score").number(amount as usize),
                Aim::Lines => native.at(origin).key("lines").number(amount as usize),
                Aim::Item(name) => items.push((name, amount, origin)),
                Aim::AnyItem => {}
            }
        }
        if !items.is_empty() {
            native.key("collect").object(|native| {
                items
                    .iter()
                    .for_each(|&(name, amount, origin)| native.at(origin).key(name).number(amount as usize));
            });
        }
        if let Some(letter) = &letter {
            native.key("clear").text(letter);
        }
    });
    Ok(())
}

/// A filter picks among what a value holds. One at the very start of a goal's path may pick the level itself.
fn may_pick_level(query: &Query) -> bool {
    query.text.strip_prefix("$[").is_some_and(|rest| rest.trim_start().starts_with('?'))
}

fn add_by_path<'a>(
    level: Scope<'a, '_>,
    (key, aim): (&'static str, Aim),
    query: &Query,
    usage: &mut Usage,
    wanted: &mut Wanted<'a>,
) -> Result<(), Problem> {
    usage.expect_all_picked(level, query);
    if may_pick_level(query) && level.select(query).is_empty() {
        let mut list = Builder::new(level.node);
        list.list(|list| list.copy(level.node));
        let list = list.finish();
        let value = mirror(list.root(), usize::MAX)?;
        if let Some(found) = Scope::new(list.root(), &value).select(query).first() {
            wanted.add(aim, amount_of(found.node)?, level.node);
        }
        return Ok(());
    }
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

/// Turns "any item" and "every item" into goals that name theirs.
fn name_items<'a>(
    level: Node<'a>,
    fields: &Fields,
    layout: &mut Layout,
    wanted: &mut Wanted<'a>,
) -> Result<(), Problem> {
    let mut on_board: Vec<String> = layout.items().map(|name| name.clone()).collect();
    if !fields.maps_items() {
        let listed = level.get("items").into_iter().flat_map(Node::elements);
        on_board.extend(listed.filter_map(|entry| Some(entry.get("item")?.as_name()?.into_owned())));
    }
    let kinds: BTreeSet<&String> = on_board.iter().collect();
    for &kind in kinds.iter().filter(|_| fields.collect_all) {
        wanted.add(Aim::Item(kind.clone()), on_board.iter().filter(|&it| it == kind).count() as u32, level);
    }
    let Some((amount, origin)) = wanted.0.remove(&Aim::AnyItem) else { return Ok(()) };
    let names_one = wanted.0.keys().any(|aim| matches!(aim, Aim::Item(_)));
    let name = match kinds.first() {
        Some(&kind) if kinds.len() == 1 && (names_one || !fields.maps_items() || kind != "1") => kind.clone(),
        // A grid of flags names no item.
        Some(_) if kinds.len() == 1 => ITEM.into(),
        Some(_) if names_one || !fields.maps_items() => {
            let facts = "the goal counts items of any kind, and the level tells several kinds apart.";
            return Err(origin
                .problem(Code::BadField, facts)
                .advise("Name its item in goals under [pack.fields]."));
        }
        _ => ITEM.into(),
    };
    layout.items().for_each(|item| item.clone_from(&name));
    wanted.add(Aim::Item(name), amount, origin);
    Ok(())
}

pub fn add_routes(fields: &Fields, routes: &mut Routes) {
    for query in numbers(fields).into_iter().filter_map(|(.., number)| number.and_then(PathOr::path)) {
        routes.add(&[], Some(query));
        if may_pick_level(query) {
            routes.end_at(query.segments().split_off(1), !query.ends_in_filter());
        }
    }
    routes.add(&[], fields.objective_clear.as_ref());
    if let Some(goals) = &fields.goals {
        goals.add_routes(routes);
    }
}
