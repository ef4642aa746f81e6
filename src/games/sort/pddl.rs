//! A level as a planning problem, and a planner's actions as pours.

use super::bottle::Bottle;
use super::level::{Level, Pour};
use super::notation::{index_of, label};
use crate::rules::{Move, Refusal};
use crate::words::{clip, printable, quote};

pub const DOMAIN: &str = include_str!("domain.pddl");

fn name(bottle: usize) -> String {
    format!("bottle-{}", label(bottle).to_lowercase())
}

fn grade(is_sorted: bool) -> &'static str {
    if is_sorted { "sorted" } else { "unsorted" }
}

fn bottle_facts(index: usize, bottle: &Bottle) -> String {
    let b = name(index);
    let mut facts = vec![format!(
        "(filled-to {b} h{}) (graded {b} {}) (color-at {b} h0 floor) (kind-at {b} h0 pure)",
        bottle.height,
        grade(bottle.is_done())
    )];
    for (height, color) in (1..).zip(bottle.layers()) {
        let kind =
            if bottle.layers()[..height].iter().all(|below| below == color) { "pure" } else { "mixed" };
        facts.push(format!("(color-at {b} h{height} color-{color}) (kind-at {b} h{height} {kind})"));
    }
    for height in 1..=bottle.capacity {
        facts.push(format!(
            "(grade-filled {b} h{height} pure {}) (grade-filled {b} h{height} mixed unsorted)",
            grade(height == bottle.capacity)
        ));
    }
    facts.join("\n    ")
}

/// Locked bottles are left out, and the move limit isn't expressed.
pub fn problem(level: &Level) -> String {
    let open = || level.bottles.iter().enumerate().filter(|(_, bottle)| !bottle.locked);
    let (colors, tallest) =
        (0..level.colors.len(), open().map(|(_, bottle)| bottle.capacity).max().unwrap_or(0));
    let spaced = |words: &mut dyn Iterator<Item = String>| words.collect::<Vec<_>>().join(" ");
    let key: String = colors
        .clone()
        .map(|it| format!("; color-{it} is {}\n", printable(&clip(&level.colors[it]))))
        .collect();

    let mut facts: Vec<String> = open().map(|(index, bottle)| bottle_facts(index, bottle)).collect();
    facts.extend(open().map(|(a, _)| {
        spaced(&mut open().filter(|&(b, _)| a != b).map(|(b, _)| format!("(other {} {})", name(a), name(b))))
    }));
    facts.extend(
        (0..tallest).map(|h| format!("(next h{h} h{}) (grade-drained h{h} {})", h + 1, grade(h == 0))),
    );
    facts.extend(colors.clone().map(|it| {
        format!("(stacks floor pure color-{it} pure) (stacks color-{it} pure color-{it} pure) (stacks color-{it} mixed color-{it} mixed)")
    }));
    format!(
        "{key}(define (problem level)\n  (:domain sort)\n  (:objects\n    {} - bottle\n    floor {} - color\n    {} - height)\n  \
         (:init\n    {})\n  (:goal (and {})))\n",
        spaced(&mut open().map(|(index, _)| name(index))),
        spaced(&mut colors.map(|it| format!("color-{it}"))),
        spaced(&mut (0..=tallest).map(|height| format!("h{height}"))),
        facts.join("\n    "),
        spaced(&mut open().map(|(index, _)| format!("(graded {} sorted)", name(index)))),
    )
}

/// Reads a line such as `(pour bottle-a bottle-c …)`, with or without a step number before it.
pub fn read_action(line: &str) -> Result<Move, Refusal> {
    let lower = line.to_lowercase();
    let mut words = lower
        .split(['(', ')', ' ', '\t', ','])
        .filter(|word| !word.is_empty())
        .skip_while(|&word| word != "pour")
        .skip(1);
    let mut bottle = || index_of(words.next()?.strip_prefix("bottle-")?);
    let pour = bottle().zip(bottle()).map(|(from, to)| Pour { from, to }.into());
    pour.ok_or_else(|| {
        Refusal::illegal(format!(": {} is not an action like (pour bottle-a bottle-c …)", quote(line)))
    })
}
