//! Reads a level's fields into a setup that nothing has yet checked for sense.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use super::Sort;
use super::layout::{sounds_empty, spelled_alike};
use super::level::{MOST_BOTTLES, MOST_COLORS, MOST_LAYERS, PourRule, Reveal};
use super::mechanics::{self, KINDS, Mechanic, Rule};
use super::notation::label;
use crate::doc::{Kind, Node};
use crate::fields::Remarks;
use crate::finding::{Code, Mark, Problem, Suggestion};
use crate::puzzle::read_move_limit;
use crate::rules::MOST_HELPERS;
use crate::words;

pub struct Setup<'a> {
    pub settings: Sort,
    pub bottles: Vec<SetupBottle<'a>>,
    pub colors: Vec<Cow<'a, str>>,
    pub positions: Vec<(f64, f64)>,
    pub mechanics: Vec<Arc<dyn Mechanic>>,
    pub line: u32,
}

pub struct SetupBottle<'a> {
    pub node: Node<'a>,
    pub layers: Vec<u8>,
    /// How many it lists, empty ones included.
    pub slots: usize,
    pub capacity: u8,
    pub hidden: u16,
    pub locked: bool,
    pub is_shut: bool,
}

/// A color that a mechanic names. It has no index if no layer has it.
#[derive(Debug)]
pub struct NamedColor {
    pub name: String,
    pub index: Option<u8>,
}

impl NamedColor {
    pub fn as_set(&self) -> u64 {
        self.index.map_or(0, |index| 1 << index)
    }
}

static BOTTLE_FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let added = KINDS.iter().flat_map(|kind| (kind.bottle_fields)(&mut Default::default()));
    ["layers", "capacity"].into_iter().chain(added.map(|(name, _)| &*name.leak())).collect()
});

pub fn in_bottle(problem: Problem, index: usize) -> Problem {
    problem.within(&format!("bottle {}", label(index))).marking([Mark::Panel(index)])
}

/// The defaults, overridden by a pack's rules.
pub fn rules(defaults: &Sort, rules: Node) -> Result<Sort, Problem> {
    let mut settings = settings(defaults, rules)?;
    for (kind, rule) in mechanics::rules() {
        if let Some(node) = rules.get(rule.name) {
            settings.choices[kind] = choice(node, rule)?;
        }
    }
    Ok(settings)
}

fn choice(node: Node, rule: &Rule) -> Result<u8, Problem> {
    node.choice(rule.name, &rule.words.iter().copied().zip(0..).collect::<Vec<_>>())
}

/// The same for a level, where a studio may have a field of its own under a mechanic's name.
fn settings_of_level(defaults: &Sort, level: Node, remarks: &mut Remarks) -> Result<Sort, Problem> {
    let mut settings = settings(defaults, level)?;
    for (kind, rule) in mechanics::rules() {
        match level.get(rule.name).filter(|_| !remarks.is_ignored(rule.name)).map(|node| choice(node, rule)) {
            Some(Ok(choice)) => settings.choices[kind] = choice,
            Some(Err(_)) => remarks.not_ours(
                level,
                rule.name,
                &words::list(rule.words.iter().map(|it| words::quote(it)), "or"),
            ),
            None => {}
        }
    }
    Ok(settings)
}

fn settings(defaults: &Sort, fields: Node) -> Result<Sort, Problem> {
    let helpers =
        fields.optional("helpers_allowed", |node, what| node.whole(what, 0..=MOST_HELPERS as u32))?;
    Ok(Sort {
        capacity: fields.optional("capacity", capacity)?.unwrap_or(defaults.capacity),
        pour: fields
            .optional("pour", |node, what| node.choice(what, &PourRule::NAMED))?
            .unwrap_or(defaults.pour),
        reveal: fields
            .optional("reveal", |node, what| node.choice(what, &Reveal::NAMED))?
            .unwrap_or(defaults.reveal),
        helpers_allowed: helpers.map_or(defaults.helpers_allowed, |helpers| helpers as usize),
        move_limit: read_move_limit(fields)?.or(defaults.move_limit),
        ..*defaults
    })
}

fn capacity(node: Node, what: &str) -> Result<u8, Problem> {
    node.limited(what, 1..=MOST_LAYERS as u32).map(|capacity| capacity as u8)
}

pub fn setup<'a>(defaults: &Sort, level: Node<'a>, remarks: &mut Remarks) -> Result<Setup<'a>, Problem> {
    let settings = settings_of_level(defaults, level, remarks)?;
    let list = level.required("bottles", "the level")?;
    let mut setup = Setup {
        settings,
        bottles: Vec::new(),
        colors: Vec::new(),
        positions: Vec::new(),
        mechanics: Vec::new(),
        line: list.line(),
    };
    for node in list.list("bottles", MOST_BOTTLES)? {
        let bottle =
            setup.bottle(node, remarks).map_err(|problem| in_bottle(problem, setup.bottles.len()))?;
        setup.bottles.push(bottle);
    }
    for kind in KINDS {
        let mechanic = (kind.read)(&mut setup, remarks)?;
        setup.mechanics.extend(mechanic);
    }
    let Some(largest) = setup.bottles.iter().map(|bottle| bottle.capacity).max() else {
        return Err(list.problem(Code::BadField, "the level has no bottles.").advise("Add them."));
    };
    // A helper shouldn't come in a size that the level never mentions.
    if level.get("capacity").is_none() || settings.is_capacity_measured {
        let has_usual_size = setup.bottles.iter().any(|bottle| bottle.capacity == defaults.capacity);
        setup.settings.capacity = if has_usual_size { defaults.capacity } else { largest };
    }
    if let Some(node) = level.get("positions") {
        match positions(node, setup.bottles.len()) {
            Ok(positions) => setup.positions = positions,
            Err(problem) => remarks.push(problem),
        }
    }
    Ok(setup)
}

impl<'a> Setup<'a> {
    pub fn each_bottle(
        &mut self,
        read: impl Fn(&mut SetupBottle<'a>) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        for (index, bottle) in self.bottles.iter_mut().enumerate() {
            read(bottle).map_err(|problem| in_bottle(problem, index))?;
        }
        Ok(())
    }

    /// Reads a mechanic's field in each bottle that has it. `read` gives `None` for a value that can't be what is
    /// `wanted`, and so must be the studio's own.
    pub fn bottle_field<T>(
        &self,
        key: &str,
        wanted: &str,
        remarks: &mut Remarks,
        read: impl Fn(Node<'a>, &mut Remarks) -> Result<Option<T>, Problem>,
    ) -> Result<Vec<(usize, T)>, Problem> {
        let mut found = Vec::new();
        for (index, bottle) in self.bottles.iter().enumerate() {
            let Some(node) = bottle.node.get(key).filter(|_| !remarks.is_ignored(key)) else { continue };
            let in_bottle = |problem: Problem| in_bottle(problem, index);
            match read(node, remarks).map_err(in_bottle)? {
                None => remarks.not_ours(bottle.node, key, wanted),
                Some(_) if bottle.locked => {
                    let facts = format!("it is locked and has \"{key}\", but a helper is a plain bottle.");
                    return Err(in_bottle(
                        node.problem(Code::BadField, facts).advise("Remove one of the two."),
                    ));
                }
                Some(value) => found.push((index, value)),
            }
        }
        Ok(found)
    }

    /// `None` for a value that is no color: one of another type, or a marker such as -1 that no layer has.
    pub fn named_color(&self, node: Node) -> Result<Option<NamedColor>, Problem> {
        let Some(name) = node.as_name().filter(|name| !name.is_empty()) else { return Ok(None) };
        if let Some(index) = self.colors.iter().position(|color| *color == name) {
            return Ok(Some(NamedColor { name: name.into(), index: Some(index as u8) }));
        }
        if let Some(near) = self.colors.iter().find(|color| spelled_alike(color, &name)) {
            let facts =
                format!("no layer is {}, which looks like {}.", words::quote(&name), words::quote(near));
            let respell = Suggestion::Respell { from: name.into(), to: near.to_string() };
            return Err(node
                .problem(Code::ColorSpelling, facts)
                .advise("Spell them alike.")
                .suggest(respell));
        }
        Ok((!sounds_empty(&name)).then(|| NamedColor { name: name.into(), index: None }))
    }

    fn bottle(&mut self, node: Node<'a>, remarks: &mut Remarks) -> Result<SetupBottle<'a>, Problem> {
        let slots = match node.kind() {
            Kind::List => node,
            Kind::Object => node.required("layers", "it")?,
            _ => return Err(node.should_be("it", "a list of colors, bottom first")),
        };
        remarks.unknown_fields(node, &[&BOTTLE_FIELDS]);
        Ok(SetupBottle {
            node,
            layers: self.layers(slots)?,
            slots: slots.elements().count(),
            capacity: node.optional("capacity", capacity)?.unwrap_or(self.settings.capacity),
            hidden: 0,
            locked: false,
            is_shut: false,
        })
    }

    fn layers(&mut self, slots: Node<'a>) -> Result<Vec<u8>, Problem> {
        let mut layers = Vec::new();
        for (index, slot) in slots.list("its list of layers", MOST_LAYERS)?.enumerate() {
            if slot.kind() == Kind::Null || slot.as_text().is_some_and(|text| text.trim().is_empty()) {
                continue;
            }
            let name = slot.name("a color")?;
            if index > layers.len() {
                let facts = format!("{} floats above an empty slot.", words::clip(&name));
                let advice = "List layers bottom first, or set order = \"top-first\" under [pack.fields].";
                return Err(slot.problem(Code::BadField, facts).advise(advice));
            }
            let color = self.colors.iter().position(|known| *known == name).unwrap_or(self.colors.len());
            if color == MOST_COLORS {
                let facts = format!("the level has more colors than the limit of {MOST_COLORS}.");
                return Err(slot.problem(Code::TooLarge, facts).advise("Use fewer."));
            }
            if color == self.colors.len() {
                self.colors.push(name);
            }
            layers.push(color as u8);
        }
        Ok(layers)
    }
}

fn positions(node: Node, bottles: usize) -> Result<Vec<(f64, f64)>, Problem> {
    if node.elements().count() != bottles {
        return Err(node.should_be("positions", &format!("a list of {bottles}, one for each bottle")));
    }
    let point = |point: Node| {
        let axis = |name| point.get(name).and_then(Node::as_number);
        axis("x").zip(axis("y")).ok_or_else(|| point.should_be("a position", "like {\"x\": 0, \"y\": 0}"))
    };
    node.elements().map(point).collect()
}
