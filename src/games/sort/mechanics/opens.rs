//! Curtains and locks: a bottle that is shut both ways until something is finished, and then open for good.

use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::{Value, json};

use super::{Found, Kind, Mechanic, Note, Property};
use crate::doc::{self, Node};
use crate::fields::Remarks;
use crate::fields::schema::{Name, properties};
use crate::finding::Problem;
use crate::games::sort::level::{Bottle, Level, MOST_BOTTLES, MOST_LAYERS, Pour};
use crate::games::sort::notation::{index_of, label};
use crate::games::sort::read::{NamedColor, Setup};
use crate::games::sort::rules::Fault;
use crate::games::sort::terms::{Gate, Terms};
use crate::words::{self, clip, count};

pub const KIND: Kind = Kind { bottle_fields: properties::<BottleFields>, rule: None, read };

const KEYS: [&str; 3] = ["color", "finished", "bottles"];

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes")]
struct BottleFields {
    /// It is shut until one of these holds.
    opens: Option<Opening>,
}

#[derive(JsonSchema)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "it only describes")]
struct Opening {
    /// A bottle of this color is finished.
    color: Option<Name>,
    /// This many bottles are finished at once.
    finished: Option<u32>,
    /// One of the bottles with these labels is finished.
    bottles: Option<Vec<String>>,
}

#[derive(Debug)]
struct Condition {
    color: Option<NamedColor>,
    finished: Option<u32>,
    bottles: Vec<usize>,
}

/// Each such bottle, with what opens it.
#[derive(Debug)]
struct Opens(Vec<(usize, Condition)>);

fn read(setup: &mut Setup, remarks: &mut Remarks) -> Found {
    let wanted = "an object with \"color\", \"finished\" or \"bottles\"";
    let shut =
        setup.bottle_field("opens", wanted, remarks, |node, remarks| condition(node, setup, remarks))?;
    for &(bottle, _) in &shut {
        setup.bottles[bottle].is_shut = true;
    }
    Ok((!shut.is_empty()).then(|| Arc::new(Opens(shut)) as _))
}

fn condition(node: Node, setup: &Setup, remarks: &mut Remarks) -> Result<Option<Condition>, Problem> {
    if KEYS.iter().all(|key| node.get(key).is_none()) {
        return Ok(None);
    }
    remarks.unknown_fields(node, &[&KEYS]);
    let color = |color: Node, _: &str| {
        setup
            .named_color(color)?
            .ok_or_else(|| color.should_be("the color that opens it", "one of the level's"))
    };
    let finished = |number: Node, _: &str| {
        number.whole("the number that opens it", 0..=(MOST_BOTTLES * MOST_LAYERS) as u32)
    };
    Ok(Some(Condition {
        color: node.optional("color", color)?,
        finished: node.optional("finished", finished)?,
        bottles: node.optional("bottles", |list, _| labels(list, setup.bottles.len()))?.unwrap_or_default(),
    }))
}

/// A number could count from 0 or from 1, so only labels will do.
fn labels(list: Node, bottles: usize) -> Result<Vec<usize>, Problem> {
    let read = |node: Node| {
        let index = node.as_text().and_then(index_of).map(usize::from).filter(|&index| index < bottles);
        let wanted = format!("a label from \"A\" to \"{}\"", label(bottles - 1));
        index.ok_or_else(|| node.should_be("a bottle that opens it", &wanted))
    };
    match list.kind() {
        doc::Kind::Text => Ok(vec![read(list)?]),
        _ => list.list("the bottles that open it", MOST_BOTTLES)?.map(read).collect(),
    }
}

fn emptied(bottles: &[Bottle]) -> u32 {
    bottles.iter().map(|bottle| u32::from(bottle.emptied)).sum()
}

impl Condition {
    /// Bottles open before any empties, so only the count has to remember those that did.
    fn holds(&self, level: &Level, bottles: &[Bottle]) -> bool {
        let mut finished = (0..bottles.len()).filter(|&bottle| level.is_finished(bottles, bottle));
        let count = finished.clone().count() as u32 + emptied(bottles);
        let has_color =
            |bottle: usize| self.color.as_ref().is_some_and(|it| it.index == bottles[bottle].top());
        self.finished.is_some_and(|needed| count >= needed)
            || finished.any(|bottle| self.bottles.contains(&bottle) || has_color(bottle))
    }

    fn in_words(&self) -> String {
        let mut ways = Vec::new();
        ways.extend(self.color.as_ref().map(|color| format!("color {}", clip(&color.name))));
        ways.extend(self.bottles.iter().map(|&bottle| label(bottle)));
        ways.extend(self.finished.map(|bottles| count(bottles, "bottle")));
        if ways.is_empty() {
            "never opens".into()
        } else {
            format!("opens on finishing {}", words::list(ways, "or"))
        }
    }
}

impl Opens {
    fn shut_at_start<'a>(&'a self, level: &'a Level) -> impl Iterator<Item = &'a (usize, Condition)> {
        self.0.iter().filter(|(bottle, _)| level.bottles[*bottle].is_shut)
    }
}

impl Mechanic for Opens {
    fn name(&self) -> &'static str {
        "opens"
    }

    /// It only forbids pours.
    fn keeps(&self) -> &'static [Property] {
        &[Property::Pouring]
    }

    fn state(&self, terms: &mut Terms) -> bool {
        for (bottle, condition) in &self.0 {
            terms.bottles[*bottle].gate = Some(Gate {
                colors: condition.color.as_ref().map_or(0, NamedColor::as_set),
                finished: condition.finished,
                bottles: condition.bottles.iter().fold(0, |set, bottle| set | 1 << bottle),
            });
        }
        true
    }

    fn check(&self, _: &Level, bottles: &[Bottle], pour: Pour) -> Result<(), Fault> {
        match [pour.from, pour.to].into_iter().find(|&bottle| bottles[usize::from(bottle)].is_shut) {
            Some(bottle) => Err(Fault::Mechanic { bottle, what: "is still shut", is_help: false }),
            None => Ok(()),
        }
    }

    fn settle(&self, level: &Level, bottles: &mut [Bottle]) -> bool {
        let mut has_opened = false;
        for (bottle, condition) in &self.0 {
            if bottles[*bottle].is_shut && condition.holds(level, bottles) {
                bottles[*bottle].is_shut = false;
                has_opened = true;
            }
        }
        has_opened
    }

    fn closes(&self, _: &Level, bottles: &[Bottle], bottle: usize) -> bool {
        bottles[bottle].is_shut
    }

    fn notes(&self, level: &Level) -> Vec<Note> {
        let note = |(bottle, condition): &(usize, Condition)| Note {
            bottle: Some((*bottle, "opens")),
            text: condition.in_words(),
        };
        self.shut_at_start(level).map(note).collect()
    }

    /// The other engine gets the start after it has settled, and doesn't know what emptied before that.
    fn export(&self, level: &Level, fields: &mut Value) {
        for (bottle, condition) in self.shut_at_start(level) {
            fields["bottles"][bottle]["opens"] = json!({
                "color": condition.color.as_ref().map(|color| &color.name),
                "finished": condition.finished.map(|needed| needed - emptied(&level.bottles)),
                "bottles": condition.bottles,
            });
        }
    }
}
