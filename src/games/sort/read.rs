//! Reads a level's fields into a setup that nothing has yet checked for sense.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::bottle::{MOST_LAYERS, lowest};
use super::color_names::{sounds_empty, spelled_alike};
use super::fields::{self, BOTTLE_CAPACITY, CAPACITY, HELPERS_ALLOWED, LOCKED, POSITIONS, POUR, REVEAL};
use super::level::{MOST_BOTTLES, MOST_COLORS, Settings};
use super::mechanics::{self, InUse, KINDS, Stated};
use super::notation::{index_of, label};
use crate::doc::{Kind, Node};
use crate::fields::{Field, Given, MOVE_LIMIT, Scope, Type, as_written};
use crate::finding::{Code, Mark, Problem, Suggestion};
use crate::words;

pub struct Setup<'a> {
    pub settings: Settings,
    pub bottles: Vec<SetupBottle<'a>>,
    pub colors: Vec<Cow<'a, str>>,
    pub positions: Vec<(f64, f64)>,
    pub mechanics: Vec<InUse>,
    pub line: u32,
}

pub struct SetupBottle<'a> {
    pub node: Node<'a>,
    pub layers: Vec<u8>,
    pub capacity: u8,
    pub hidden: u16,
    pub locked: bool,
}

/// Room for so many, and for as many colors, spares most levels any growing of their lists.
const USUAL_BOTTLES: usize = 16;

static BOTTLE_KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| fields::of_a_bottle().iter().map(|field| field.name).collect());

pub fn in_bottle(problem: Problem, index: usize) -> Problem {
    problem.within(&format!("bottle {}", label(index))).marking([Mark::Panel(index)])
}

pub fn setup<'a>(given: &mut Given<'a, '_>) -> Result<Setup<'a>, Problem> {
    let settings = Settings {
        capacity: given.get(&CAPACITY)?,
        pour: given.get(&POUR)?,
        reveal: given.get(&REVEAL)?,
        helpers_allowed: given.get(&HELPERS_ALLOWED)?,
        move_limit: given.get(&MOVE_LIMIT)?,
    };
    let list = given.level.required("bottles", "the level")?;
    let mut setup = Setup {
        settings,
        bottles: Vec::with_capacity(USUAL_BOTTLES),
        colors: Vec::with_capacity(USUAL_BOTTLES),
        positions: Vec::new(),
        mechanics: Vec::new(),
        line: list.line(),
    };
    for node in list.list("bottles", MOST_BOTTLES)? {
        let bottle = setup.bottle(node, given).map_err(|problem| in_bottle(problem, setup.bottles.len()))?;
        setup.bottles.push(bottle);
    }
    let Some(largest) = setup.bottles.iter().map(|bottle| bottle.capacity).max() else {
        return Err(list.problem(Code::BadField, "the level has no bottles.").advise("Add them."));
    };
    for kind in KINDS {
        let mechanic = setup.mechanic(kind, given)?;
        setup.mechanics.extend(mechanic);
    }

    // A helper shouldn't come in a size that the level never mentions.
    if given.level.get(CAPACITY.name).is_none() || given.rules.measured.contains(&CAPACITY.name) {
        let usual = given.rules.value(&CAPACITY);
        let of_usual_size = setup.bottles.iter().map(|bottle| bottle.capacity).find(|&size| usual == size);
        setup.settings.capacity = of_usual_size.unwrap_or(largest);
    }
    if let Some(node) = given.level.get(POSITIONS.name) {
        match positions(node, setup.bottles.len()) {
            Ok(positions) => setup.positions = positions,
            Err(problem) => given.remarks.push(problem),
        }
    }
    Ok(setup)
}

impl<'a> Setup<'a> {
    fn bottle(&mut self, node: Node<'a>, given: &mut Given) -> Result<SetupBottle<'a>, Problem> {
        let slots = match node.kind() {
            Kind::List => node,
            Kind::Object => node.required("layers", "it")?,
            _ => return Err(node.should_be("it", "a list of colors, bottom first")),
        };
        given.remarks.unknown_fields(node, &[&BOTTLE_KEYS]);
        let layers = self.layers(slots)?;
        let capacity = given.stated(node, &BOTTLE_CAPACITY, &as_written)?.and_then(|size| size.as_u64());
        let locked = given.stated(node, &LOCKED, &as_written)? == Some(true.into());
        if locked && !layers.is_empty() {
            return Err(node
                .problem(Code::BadField, "it is locked but holds layers.")
                .advise("Empty it or unlock it."));
        }
        let hidden =
            node.get("hidden").map_or(Ok(0), |hidden| hidden_slots(hidden, slots.elements().count()))?;
        Ok(SetupBottle {
            node,
            capacity: capacity.map_or(self.settings.capacity, |size| size as u8),
            hidden: hidden & lowest(layers.len()),
            layers,
            locked,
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

    /// `None` if the level doesn't use it.
    fn mechanic(&self, kind: &'static mechanics::Kind, given: &mut Given) -> Result<Option<InUse>, Problem> {
        let field = &kind.field;
        let stated = match field.scope {
            Scope::Part => self.in_bottles(field, given)?,
            _ => Vec::from_iter(
                given
                    .unless_usual(field, &|kind, node, what| self.named(kind, node, what))?
                    .map(|value| (None, value)),
            ),
        };
        let value = match &stated[..] {
            [] => return Ok(None),
            [(None, value)] => value.clone(),
            _ => json!(stated),
        };
        let rules =
            (kind.build)(value).map_err(|_| given.level.should_be(field.name, &field.kind.wanted()))?;
        Ok(Some(InUse { field, stated, rules }))
    }

    fn in_bottles(&self, field: &Field, given: &mut Given) -> Result<Stated, Problem> {
        let mut stated = Vec::new();
        let objects = self.bottles.iter().enumerate().filter(|(_, it)| it.node.kind() == Kind::Object);
        for (index, bottle) in objects {
            let value = given.stated(bottle.node, field, &|kind, node, what| self.named(kind, node, what));
            let Some(value) = value.map_err(|problem| in_bottle(problem, index))? else { continue };
            if bottle.locked {
                let facts =
                    format!("it is locked and has \"{}\", but a helper is a plain bottle.", field.name);
                return Err(in_bottle(
                    bottle.node.problem(Code::BadField, facts).advise("Remove one of the two."),
                    index,
                ));
            }
            stated.push((Some(index), value));
        }
        Ok(stated)
    }

    /// The index of a color or of a bottle. A color that no layer has stays a name.
    fn named(&self, kind: Type, node: Node, what: &str) -> Result<Value, Problem> {
        if let Type::Part = kind {
            // A number could count from 0 or from 1, so only labels will do.
            let index =
                node.as_text().and_then(index_of).filter(|&index| usize::from(index) < self.bottles.len());
            let wanted = format!("a label from \"A\" to \"{}\"", label(self.bottles.len() - 1));
            return index.map(Value::from).ok_or_else(|| node.should_be(what, &wanted));
        }
        let name = node.name(what)?;
        if let Some(index) = self.colors.iter().position(|color| *color == name) {
            return Ok(index.into());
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
        if sounds_empty(&name) {
            Err(node.should_be(what, "one of the level's colors"))
        } else {
            Ok(name.into())
        }
    }
}

/// A bit for each, among so many slots.
fn hidden_slots(hidden: Node, slots: usize) -> Result<u16, Problem> {
    if hidden.kind() != Kind::List {
        return Ok(lowest(hidden.whole("hidden", 0..=slots as u32)? as usize));
    }
    hidden.elements().try_fold(0, |mask, index| {
        let wrong =
            || index.should_be("a hidden layer's index", &format!("less than {slots}, counting from 0"));
        Ok(mask | 1 << index.as_whole().filter(|&index| index < slots as u64).ok_or_else(wrong)?)
    })
}

pub fn position(point: Node) -> Option<(f64, f64)> {
    point.get("x")?.as_number().zip(point.get("y")?.as_number())
}

fn positions(node: Node, bottles: usize) -> Result<Vec<(f64, f64)>, Problem> {
    if node.elements().count() != bottles {
        return Err(node.should_be("positions", &format!("a list of {bottles}, one for each bottle")));
    }
    let point =
        |it: Node| position(it).ok_or_else(|| it.should_be("a position", "like {\"x\": 0, \"y\": 0}"));
    node.elements().map(point).collect()
}
