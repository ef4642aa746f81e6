//! The checks that need no search. They turn a setup into a level, so the rules never meet bad data.

use super::bottle::{Bottle, MOST_LAYERS};
use super::color_names::{sounds_empty, spelled_alike};
use super::level::{Bottles, Level, can_fill};
use super::notation::label;
use super::read::{Setup, SetupBottle};
use super::terms::Terms;
use crate::fields::Remarks;
use crate::finding::{Area, Code, Mark, Problem, Suggestion};
use crate::rules::{MOST_HELPERS, Rules};
use crate::search::bits;
use crate::sorting::{Sorting, sorted, sorted_set};
use crate::words::{self, clip, count};

/// The first error is returned, and any others join the remarks.
pub fn check(setup: Setup, remarks: &mut Remarks) -> Result<Level, Problem> {
    let mut totals = vec![0; setup.colors.len()];
    setup.bottles.iter().flat_map(|bottle| &bottle.layers).for_each(|&color| totals[usize::from(color)] += 1);
    let level = level(&setup);
    let terms = level.terms();
    let layout = Layout { setup: &setup, totals, capacities: final_capacities(&level, terms.as_ref()) };

    let mut errors: Vec<Problem> = layout.overfilled().chain(layout.miscounted()).collect();
    if errors.is_empty() {
        errors.extend(layout.already_won(&level).or_else(|| layout.no_open_slot(&level)));
    }
    if !errors.is_empty() {
        let mut first = errors.remove(0);
        if let Some(advice) = layout.padding_advice().filter(|_| first.code != Code::AlreadyWon) {
            // If the marker is at fault, no suggestion about the layers holds.
            first = Problem { suggestion: None, ..first.advise_further(&advice) };
        }
        remarks.problems.append(&mut errors);
        return Err(first);
    }
    remarks.problems.extend(layout.padded_end());
    remarks.problems.extend(layout.multi_bottle_colors());
    if let Some(terms) = terms.filter(|_| !level.is_plain()) {
        remarks.problems.extend(layout.dead_mechanics(&level, &terms));
    }
    Ok(level)
}

fn level(setup: &Setup) -> Level {
    let mut bottles = Vec::with_capacity(setup.bottles.len());
    for given in &setup.bottles {
        let mut bottle = Bottle::empty(given.capacity);
        bottle.slots[..given.layers.len()].copy_from_slice(&given.layers);
        bottles.push(Bottle {
            height: given.layers.len() as u8,
            hidden: given.hidden,
            locked: given.locked,

            ..bottle
        });
    }
    let mut level = Level {
        settings: setup.settings,
        bottles: Bottles { all: Vec::new(), memory: Vec::new() },
        colors: setup.colors.iter().map(|name| name.to_string()).collect(),
        positions: setup.positions.clone(),
        mechanics: setup.mechanics.clone(),
    };
    level.each_mechanic().for_each(|mechanic| mechanic.set_up(&mut bottles));
    let mut bottles = Bottles { all: bottles, memory: vec![0; level.mechanics.len()] };
    // An overfilled bottle is refused, and the rules never meet it.
    if bottles.iter().all(|bottle| bottle.height <= bottle.capacity) {
        bottles.iter_mut().for_each(|bottle| bottle.reveal_top(level.settings.reveal));
        level.settle(&mut bottles);
    }
    level.bottles = bottles;
    level
}

/// The sizes of the bottles that colors can fill, each as often as it can be filled.
fn final_capacities(level: &Level, terms: Option<&Terms>) -> Vec<u8> {
    let may_end_full = |&at: &usize| terms.is_none_or(|terms| terms.bottles[at].ends_with != 0);
    let mut sizes: Vec<u8> =
        (0..level.bottles.len()).filter(may_end_full).map(|at| level.bottles[at].capacity).collect();
    // Where roles leave too few bottles, the count isn't at fault, and the solver tells what helpers would do.
    let helpers =
        if sizes.len() < level.bottles.len() { MOST_HELPERS } else { level.settings.helpers_allowed };
    sizes.extend(std::iter::repeat_n(level.settings.capacity, helpers));
    if terms.is_some_and(|terms| terms.empties) {
        let times = |size: u8| level.bottles.len() * MOST_LAYERS / usize::from(size);
        let each_size = sorted_set(sizes).into_iter();
        return each_size.flat_map(|size| std::iter::repeat_n(size, times(size))).collect();
    }
    sizes
}

struct Layout<'a> {
    setup: &'a Setup<'a>,
    /// The layers of each color.
    totals: Vec<usize>,
    capacities: Vec<u8>,
}

impl Layout<'_> {
    fn capacities(&self) -> impl Iterator<Item = u8> {
        self.capacities.iter().copied()
    }

    fn fills_one_bottle(&self, layers: usize) -> bool {
        self.capacities().any(|capacity| usize::from(capacity) == layers)
    }

    fn fills_bottles(&self, layers: usize) -> bool {
        self.fills_one_bottle(layers) || can_fill(self.capacities(), layers)
    }

    fn name(&self, color: usize) -> std::borrow::Cow<'_, str> {
        clip(&self.setup.colors[color])
    }

    fn mark(&self, color: usize) -> Mark {
        Mark::Color(self.setup.colors[color].as_ref().into())
    }

    /// The indexes of the bottles that hold a color.
    fn holders(&self, color: usize) -> impl Iterator<Item = usize> {
        (0..self.setup.bottles.len())
            .filter(move |&at| self.setup.bottles[at].layers.contains(&(color as u8)))
    }

    fn line_of(&self, color: usize) -> u32 {
        self.holders(color).next().map_or(self.setup.line, |at| self.setup.bottles[at].node.line())
    }

    /// A level with an empty bottle too many is valid, and easier than the real one.
    fn padded_end(&self) -> Option<Problem> {
        let is_void = |bottle: &&SetupBottle| bottle.layers.is_empty() && bottle.node.may_be_padding();
        let voids: Vec<&SetupBottle> = self.setup.bottles.iter().rev().take_while(is_void).collect();
        let first = voids.last()?;
        let facts = format!(
            "it ends in {}, but a spreadsheet also saves empty cells that are only padding.",
            words::count(voids.len(), "empty bottle")
        );
        let advice = "Say how many empty bottles a level has, with add_empty under [pack.fields] or by answering \
                      `levelaudit init`. If each empty row is one, add empty_rows = \"empty\" under [pack.text].";
        Some(first.node.problem(Code::Unconfirmed, facts).advise(advice))
    }

    fn overfilled(&self) -> impl Iterator<Item = Problem> {
        let bottles = self.setup.bottles.iter().enumerate();
        let mut overfilled = bottles.filter(|(_, bottle)| bottle.layers.len() > bottle.capacity.into());
        let surplus = |(panel, bottle): (usize, &SetupBottle)| {
            let rows = bottle.layers.len() - usize::from(bottle.capacity);
            Mark::Area(Area { panel, top: 0, left: 0, rows, columns: 1 })
        };
        let marks: Vec<Mark> = overfilled.clone().map(surplus).collect();
        let first = overfilled.next().map(|(index, bottle)| {
            let others = match overfilled.count() {
                0 => String::new(),
                others => format!(", and the same goes for {}", count(others, "more bottle")),
            };
            let facts = format!(
                "bottle {} has {} layers but holds {}{others}.",
                label(index),
                bottle.layers.len(),
                bottle.capacity
            );
            Problem::new(Code::Overfilled, bottle.node.line(), facts)
                .advise("Remove layers, or set capacity.")
                .marking(marks)
        });
        first.into_iter()
    }

    fn miscounted(&self) -> Vec<Problem> {
        let mut wrong: Vec<usize> =
            (0..self.totals.len()).filter(|&color| !self.fills_bottles(self.totals[color])).collect();
        wrong.order_by_key(|&color| (self.totals[color], std::cmp::Reverse(color)));
        let mut problems = Vec::new();
        let mut unexplained = Vec::new();
        while let Some(usual) = wrong.pop() {
            let slips: Vec<usize> = wrong
                .iter()
                .copied()
                .filter(|&rare| spelled_alike(&self.name(rare), &self.name(usual)))
                .collect();
            let together = self.totals[usual] + slips.iter().map(|&rare| self.totals[rare]).sum::<usize>();
            if self.fills_bottles(together) {
                wrong.retain(|color| !slips.contains(color));
                problems.extend(slips.into_iter().map(|rare| self.misspelled(rare, usual)));
            } else {
                unexplained.push(usual);
            }
        }
        problems.extend(self.color_count(&sorted(unexplained)));
        problems
    }

    fn misspelled(&self, rare: usize, usual: usize) -> Problem {
        let facts = format!(
            "\"{}\" in bottle {} looks like \"{}\", and as one color they would fill a bottle.",
            self.name(rare),
            words::list(self.holders(rare).map(label), "and"),
            self.name(usual)
        );
        let [from, to] = [rare, usual].map(|color| self.setup.colors[color].to_string());
        Problem::new(Code::ColorSpelling, self.line_of(rare), facts)
            .advise("Spell them alike.")
            .suggest(Suggestion::Respell { from, to })
            .marking([self.mark(rare)])
    }

    fn color_count(&self, colors: &[usize]) -> Option<Problem> {
        let line = self.line_of(*colors.first()?);
        let sizes = sorted_set(self.capacities());
        let tally =
            |&color: &usize| format!("color {} has {}", self.name(color), count(self.totals[color], "layer"));
        let advice = match self.totals[0] {
            each if self.totals.len() > 1 && self.totals.iter().all(|&total| total == each) => {
                format!("If bottles hold {each}, set capacity to that.")
            }
            _ => "Add, remove or recolor layers.".into(),
        };
        let facts = format!(
            "{}, which can't fill whole bottles of {}.",
            words::list(colors.iter().map(tally), "and"),
            words::list(sizes, "or")
        );
        Some(
            Problem::new(Code::ColorCount, line, facts)
                .advise(advice)
                .marking(colors.iter().map(|&color| self.mark(color))),
        )
    }

    fn already_won(&self, level: &Level) -> Option<Problem> {
        let facts = "every bottle is already empty or full of one color.";
        level
            .is_won(&level.bottles)
            .then(|| Problem::new(Code::AlreadyWon, self.setup.line, facts).advise("Mix the layers."))
    }

    fn no_open_slot(&self, level: &Level) -> Option<Problem> {
        let facts = "every bottle is full, so nothing can be poured.";
        let advice = "Add an empty bottle, or set add_empty under [pack.fields] if your game adds them.";
        (level.bottles.iter().all(|bottle| bottle.room() == 0))
            .then(|| Problem::new(Code::NoOpenSlot, self.setup.line, facts).advise(advice))
    }

    /// The solver gives the verdict. These say why, and name a curtain that is only scenery.
    fn dead_mechanics(&self, level: &Level, terms: &Terms) -> Vec<Problem> {
        let never_opening = terms.never_opening(level);
        let problem = |at: usize| {
            let (what, advice) = if never_opening >> at & 1 == 1 {
                ("can never open: what opens it can't be finished while it is shut", "Change what opens it.")
            } else {
                ("can't be poured from, and holds what it can't end with", "Change its layers or its role.")
            };
            let facts = format!("bottle {} {what}.", label(at));
            self.setup.bottles[at]
                .node
                .problem(Code::DeadMechanic, facts)
                .advise(advice)
                .marking([Mark::Panel(at)])
        };
        bits(never_opening | terms.spoiled(level)).map(problem).collect()
    }

    fn multi_bottle_colors(&self) -> Option<Problem> {
        let mut colors =
            (0..self.totals.len()).filter(|&color| !self.fills_one_bottle(self.totals[color])).peekable();
        let line = self.line_of(*colors.peek()?);
        let facts = format!(
            "more than one bottle is filled by color {}.",
            words::list(
                colors.map(|color| format!("{} ({} layers)", self.name(color), self.totals[color])),
                "and"
            )
        );
        Some(
            Problem::new(Code::MultiBottleColor, line, facts)
                .advise("If that is meant, turn this check off."),
        )
    }

    /// Names a "color" that only ever stands at one end of a bottle, and without which the counts are right.
    fn padding_advice(&self) -> Option<String> {
        let pads = |marker: usize, top_first: bool| {
            self.setup.bottles.iter().all(|bottle| {
                bottle.layers.is_sorted_by_key(|&color| (usize::from(color) == marker) != top_first)
            })
        };
        let rest_is_right = |marker: usize| {
            (0..self.totals.len()).all(|color| color == marker || self.fills_bottles(self.totals[color]))
        };
        let marker = (0..self.totals.len())
            .filter(|&color| {
                self.totals.len() > 1 && (pads(color, false) || pads(color, true)) && rest_is_right(color)
            })
            .filter(|&color| {
                sounds_empty(&self.setup.colors[color])
                    || self.setup.bottles.iter().all(|bottle| bottle.layers.len() >= bottle.capacity.into())
            })
            .max_by_key(|&color| (sounds_empty(&self.setup.colors[color]), self.totals[color]))?;
        let name = self.name(marker);
        let value =
            if name.parse::<i64>().is_ok() { name.to_string() } else { serde_json::json!(name).to_string() };
        Some(format!(
            "But {value} looks like the marker of an empty slot, and was read as a color: if so, add \
             `empty = [{value}]` under [pack.fields] in config.toml instead."
        ))
    }
}
