//! Maps `only`, `role`, `opens`, `finished` and `onto`.
//!
//! The native reader passes over a value that can't be ours, since it may be a field of the studio's own. Here the
//! user has said what the field is, so each value is checked before it is written.

use super::super::level::MOST_BOTTLES;
use super::super::notation::label;
use super::keys::Fields;
use super::lookup::{Found, Owner, Source, WholeOrParts, is_blank};
use super::slots::color_name;
use crate::doc::{Builder, Kind, Node};
use crate::finding::{Code, Problem};
use crate::words;

pub const ROLES: [&str; 3] = ["sink", "source", "storage"];
pub const CONDITIONS: [&str; 3] = ["color", "finished", "bottles"];
pub const FINISHED: [&str; 3] = ["stays", "capped", "empties"];
pub const ONTO: [&str; 2] = ["same", "any"];

/// A bottle's.
#[derive(Default)]
pub struct Mechanics<'a> {
    only: Option<Found<'a>>,
    role: Option<&'static str>,
    opening_color: Option<Found<'a>>,
    /// 0 if no number of finished bottles opens it.
    opening_count: usize,
    opening_bottles: Vec<usize>,
}

impl<'a> Mechanics<'a> {
    pub fn read(bottle: &mut Owner<'a, '_, '_>, fields: &Fields) -> Result<Self, Problem> {
        let mut mechanics = Mechanics::default();
        if let Some(only) = bottle.one("only", fields.only.as_ref())? {
            mechanics.only = color(only, "its only color", fields)?;
        }
        if let Some(role) = &fields.role {
            mechanics.role = role_of(bottle, role)?;
        }
        let conditions = fields.opens.as_ref().map(|opens| conditions(bottle, opens)).transpose()?;
        for (condition, found) in
            conditions.into_iter().flatten().filter(|(_, found)| !is_blank(found.node()))
        {
            match condition {
                "color" => mechanics.opening_color = color(found, "the color that opens it", fields)?,
                "finished" => {
                    let what = "the number of finished bottles that opens it";
                    mechanics.opening_count = found.node().whole(what, 0..=MOST_BOTTLES as u32)? as usize;
                }
                _ => mechanics.opening_bottles.push(bottle.numbering.index_of(found.node())?),
            }
        }
        Ok(mechanics)
    }

    fn is_shut(&self) -> bool {
        self.opening_color.is_some() || self.opening_count > 0 || !self.opening_bottles.is_empty()
    }

    pub fn is_plain(&self) -> bool {
        self.only.is_none() && self.role.is_none() && !self.is_shut()
    }

    pub fn write(&self, native: &mut Builder) {
        if let Some(color) = &self.only {
            native.key("only").copy(color.node());
        }
        if let Some(role) = self.role {
            native.key("role").text(role);
        }
        if !self.is_shut() {
            return;
        }
        native.key("opens").object(|native| {
            if let Some(color) = &self.opening_color {
                native.key("color").copy(color.node());
            }
            if self.opening_count > 0 {
                native.key("finished").number(self.opening_count);
            }
            if !self.opening_bottles.is_empty() {
                let labels = self.opening_bottles.iter().map(|&index| label(index));
                native.key("bottles").list(|native| labels.for_each(|label| native.text(&label)));
            }
        });
    }
}

pub fn write_rules(level: &mut Owner, fields: &Fields, native: &mut Builder) -> Result<(), Problem> {
    for (key, source, names) in [("finished", &fields.finished, &FINISHED[..]), ("onto", &fields.onto, &ONTO)]
    {
        if let Some(found) = level.one(key, source.as_ref())?.filter(|found| !is_blank(found.node())) {
            native.at(found.node()).key(key).text(word(found.node(), key, names)?);
        }
    }
    Ok(())
}

fn word(value: Node, key: &str, names: &[&'static str]) -> Result<&'static str, Problem> {
    let choices: Vec<_> = names.iter().map(|&name| (name, name)).collect();
    value.choice(key, &choices).map_err(|problem| {
        problem.advise_further(&format!(
            "Or say what your values mean: {key} = {{ path = \"...\", values = {{ 1 = \"{}\" }}, none = [0] }}.",
            names[1]
        ))
    })
}

/// A marker of an empty slot stands for no color here too.
fn color<'a>(found: Found<'a>, what: &str, fields: &Fields) -> Result<Option<Found<'a>>, Problem> {
    if is_blank(found.node()) {
        return Ok(None);
    }
    let name = color_name(found.node()).ok_or_else(|| found.node().should_be(what, "a color"))?;
    Ok(match found {
        _ if fields.marks_empty(&name) => None,
        Found::Given(node) if node.kind() == Kind::Object => Some(Found::meaning(node, &name)),
        _ => Some(found.clone()),
    })
}

fn role_of(bottle: &mut Owner, role: &WholeOrParts) -> Result<Option<&'static str>, Problem> {
    let flags = match role {
        WholeOrParts::Whole(source) => {
            let found = bottle.one("role", Some(source))?.filter(|found| !is_blank(found.node()));
            return found.map(|found| word(found.node(), "role", &ROLES)).transpose();
        }
        WholeOrParts::Parts(flags) => flags,
    };
    let mut roles = Vec::new();
    for (role, source) in ROLES.into_iter().filter_map(|role| Some((role, flags.get(role)?))) {
        if bottle.flag("role", source, &format!("its mark of a {role}"))? {
            roles.push(role);
        }
    }
    if roles.len() > 1 {
        let facts = format!("it is marked as {}.", words::list(&roles, "and"));
        let at = bottle.own.unwrap_or(bottle.level).node;
        return Err(at.problem(Code::BadField, facts).advise("Give it one role."));
    }
    Ok(roles.pop())
}

/// Each value that opens a bottle, with the name of its condition.
fn conditions<'a>(
    bottle: &mut Owner<'a, '_, '_>,
    opens: &WholeOrParts,
) -> Result<Vec<(&'static str, Found<'a>)>, Problem> {
    let parts = match opens {
        WholeOrParts::Whole(source) => return native_conditions(bottle, source),
        WholeOrParts::Parts(parts) => parts,
    };
    let mut conditions = Vec::new();
    for (name, source) in CONDITIONS.into_iter().filter_map(|name| Some((name, parts.get(name)?))) {
        let found = match name {
            "bottles" => bottle.entries("opens", source)?,
            _ => bottle.one("opens", Some(source))?.into_iter().collect(),
        };
        conditions.extend(found.into_iter().map(|found| (name, found)));
    }
    Ok(conditions)
}

fn native_conditions<'a>(
    bottle: &mut Owner<'a, '_, '_>,
    source: &Source,
) -> Result<Vec<(&'static str, Found<'a>)>, Problem> {
    let not_ours = |value: Node| {
        let advice = "Say which condition the path gives, as in opens = { finished = \"$.after\" }. The others are \
                      color and bottles.";
        let facts = format!("opens is {}, which doesn't say what opens it.", value.describe());
        value.problem(Code::BadField, facts).advise(advice)
    };
    let opens = match bottle.one("opens", Some(source))?.filter(|found| !is_blank(found.node())) {
        Some(Found::Given(node)) if node.kind() == Kind::Object => node,
        Some(other) => return Err(not_ours(other.node())),
        None => return Ok(Vec::new()),
    };
    let mut conditions = Vec::new();
    for (key, value) in opens.members() {
        match CONDITIONS.into_iter().find(|&name| name == key).ok_or_else(|| not_ours(opens))? {
            "bottles" if value.kind() == Kind::List => {
                conditions.extend(value.elements().map(|name| ("bottles", Found::Given(name))));
            }
            name => conditions.push((name, Found::Given(value))),
        }
    }
    Ok(conditions)
}
