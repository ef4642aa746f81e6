//! Curtains and locks: a bottle that is shut both ways until something is finished, and then open for good.

use serde::Deserialize;
use serde_json::json;

use super::mechanic::{Color, Fit, Kind, Mechanic, Note, Stated};
use crate::fields::{Field, Scope, Type};
use crate::games::sort::bottle::{Bottle, MOST_LAYERS};
use crate::games::sort::level::{Level, MOST_BOTTLES, Pour};
use crate::games::sort::notation::label;
use crate::games::sort::terms::{Gate, Terms};
use crate::words::{self, count};

pub const KIND: Kind = Kind::of::<Opens>(
    Field::new(
        "opens",
        Type::Object(CONDITIONS),
        "Nothing can be poured in or out until a condition is met, and from then on the bottle stays open.",
    )
    .scope(Scope::Part)
    .label("Shut"),
);

const CONDITIONS: &[Field] = &[
    Field::new("color", Type::Color, "A bottle of this color is finished.")
        .label("Until this color is finished"),
    Field::new(
        "finished",
        Type::Whole(0, (MOST_BOTTLES * MOST_LAYERS) as u32),
        "This many bottles are finished at one time.",
    )
    .label("or so many bottles"),
    Field::new(
        "bottles",
        Type::List(&Type::Part, MOST_BOTTLES),
        "One of the bottles with these labels is finished.",
    )
    .label("or one of these"),
];

#[derive(Debug, Deserialize)]
struct Condition {
    color: Option<Color>,
    finished: Option<u32>,
    #[serde(default)]
    bottles: Vec<usize>,
}

/// Each such bottle, with what opens it.
#[derive(Debug, Deserialize)]
struct Opens(Vec<(usize, Condition)>);

fn emptied(bottles: &[Bottle]) -> u32 {
    bottles.iter().map(|bottle| u32::from(bottle.emptied)).sum()
}

impl Condition {
    /// Bottles open before any empties, so only the count has to remember those that did.
    fn holds(&self, level: &Level, bottles: &[Bottle]) -> bool {
        let mut finished = (0..bottles.len()).filter(|&bottle| level.is_finished(bottles, bottle));
        let count = finished.clone().count() as u32 + emptied(bottles);
        let has_color = |bottle: usize| self.color.as_ref().is_some_and(|it| it.is(bottles[bottle].slots[0]));
        self.finished.is_some_and(|needed| count >= needed)
            || finished.any(|bottle| self.bottles.contains(&bottle) || has_color(bottle))
    }

    fn in_words(&self, level: &Level) -> String {
        let mut ways = Vec::new();
        ways.extend(self.color.as_ref().map(|color| format!("color {}", color.name(level))));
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
    fn set_up(&self, bottles: &mut [Bottle]) {
        self.0.iter().for_each(|&(bottle, _)| bottles[bottle].is_shut = true);
    }

    fn forbids(&self, _: &Level, bottles: &[Bottle], _: u64, pour: Pour) -> Option<(u8, &'static str)> {
        let shut = [pour.from, pour.to].into_iter().find(|&bottle| bottles[usize::from(bottle)].is_shut)?;
        Some((shut, "is still shut"))
    }

    fn settle(&self, level: &Level, bottles: &mut [Bottle], _: &mut u64) -> bool {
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
            text: condition.in_words(level),
            color: condition.color.as_ref().and_then(Color::index),
        };
        self.shut_at_start(level).map(note).collect()
    }

    fn fit(&self) -> Fit {
        Fit::Exact
    }

    fn state(&self, terms: &mut Terms) {
        for (bottle, condition) in &self.0 {
            terms.bottles[*bottle].gate = Some(Gate {
                colors: condition.color.as_ref().map_or(0, Color::as_set),
                finished: condition.finished,
                bottles: condition.bottles.iter().fold(0, |set, bottle| set | 1 << bottle),
            });
        }
    }

    /// What opened at the start is gone, and so are the bottles that emptied then.
    fn restated(&self, level: &Level) -> Option<Stated> {
        let restated = |(bottle, Condition { color, finished, bottles }): &(usize, Condition)| {
            let finished = finished.map(|needed| needed - emptied(&level.bottles));
            (Some(*bottle), json!({"color": color, "finished": finished, "bottles": bottles}))
        };
        Some(self.shut_at_start(level).map(restated).collect())
    }
}
