//! The changes that `fix` and `extend` make to a sort level. Layers are swapped long before a bottle is added.

use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use super::color_names::spelled_alike;
use super::fields::LOCKED;
use super::notation::label;
use crate::rules::Random;
use crate::rules::tweak::{PLAIN_COST, Tweak};
use crate::values::{elements, spoken, text_of};

const COST_OF_UNLOCKING: u32 = 2 * PLAIN_COST + 5;
const COST_OF_A_BOTTLE: u32 = 6 * PLAIN_COST + 5;
/// A larger level offers a random few of its swaps.
const MOST_SWAPS: usize = 1500;
const FEW_COLORS: usize = 4;

struct Layer<'a> {
    bottle: usize,
    height: usize,
    pointer: String,
    color: &'a Value,
}

impl Layer<'_> {
    fn place(&self) -> String {
        format!("bottle {}, layer {}", label(self.bottle), self.height + 1)
    }
}

/// Each bottle's list of layers, with the pointer to it.
fn lists(level: &Value) -> impl Iterator<Item = (String, &[Value])> {
    elements(&level["bottles"]).iter().enumerate().map(|(index, bottle)| match bottle.get("layers") {
        Some(layers) => (format!("/bottles/{index}/layers"), elements(layers)),
        None => (format!("/bottles/{index}"), elements(bottle)),
    })
}

fn layers(level: &Value) -> Vec<Layer<'_>> {
    let mut layers = Vec::new();
    for (bottle, (list, slots)) in lists(level).enumerate() {
        let filled = slots
            .iter()
            .enumerate()
            .filter(|(_, color)| !color.is_null() && !spoken(color).trim().is_empty());
        layers.extend(filled.map(|(height, color)| Layer {
            bottle,
            height,
            pointer: format!("{list}/{height}"),
            color,
        }));
    }
    layers
}

/// The color of each layer.
pub fn colors(level: &Value) -> Vec<Value> {
    layers(level).iter().map(|layer| layer.color.clone()).collect()
}

pub fn tweaks(level: &Value, random: &mut Random) -> Vec<Tweak> {
    let layers = layers(level);
    let mut colors: Vec<&Value> = layers.iter().map(|layer| layer.color).collect();
    let mut pairs = Vec::new();
    for first in 0..layers.len() {
        pairs.extend(
            (first + 1..layers.len())
                .filter(|&second| colors[second] != colors[first])
                .map(|second| (first, second)),
        );
    }
    let (pairs, _) = pairs.partial_shuffle(random, MOST_SWAPS);
    let swap = |&(first, second): &(usize, usize)| {
        let before = tidiness(&layers, &colors, [first, second]);
        colors.swap(first, second);
        let easing = tidiness(&layers, &colors, [first, second]) - before;
        colors.swap(first, second);
        let (a, b) = (&layers[first], &layers[second]);
        Tweak {
            what: format!(
                "swap {} ({}) with {} ({})",
                spoken(a.color),
                a.place(),
                spoken(b.color),
                b.place()
            ),
            cost: PLAIN_COST,
            easing,
            is_way_out: false,
            sets: vec![(a.pointer.clone(), b.color.clone()), (b.pointer.clone(), a.color.clone())],
        }
    };
    pairs.iter().map(swap).chain(unlockings(level)).chain([another_bottle(level)]).collect()
}

/// A locked bottle is usually meant to be, so a few swaps come first.
fn unlockings(level: &Value) -> impl Iterator<Item = Tweak> {
    elements(&level["bottles"]).iter().enumerate().filter_map(|(index, bottle)| {
        let mut open = bottle.as_object()?.clone();
        open.shift_remove(LOCKED.name)
            .filter(|flag| !["false", "0", ""].contains(&text_of(flag).as_str()))?;
        let open = if open.len() == 1 { open.shift_remove("layers")? } else { open.into() };
        let what = format!("unlock bottle {}", label(index));
        Some(Tweak {
            is_way_out: true,
            ..Tweak::set(what, COST_OF_UNLOCKING, format!("/bottles/{index}"), open)
        })
    })
}

/// A layer is easy to bring to the others of its color if it touches one, or lies at their height.
fn tidiness(layers: &[Layer], colors: &[&Value], of: [usize; 2]) -> i32 {
    let pair = |a: &Layer, b: &Layer| match a.height.abs_diff(b.height) {
        1 if a.bottle == b.bottle => 4,
        0 if a.bottle != b.bottle => 2,
        1 => 1,
        _ => 0,
    };
    let alike = |own: usize| {
        (0..layers.len()).filter(move |&other| colors[other] == colors[own]).map(move |other| (own, other))
    };
    of.into_iter().flat_map(alike).map(|(own, other)| pair(&layers[own], &layers[other])).sum()
}

pub fn another_bottle(level: &Value) -> Tweak {
    let with =
        |key: &str, entry: Value| (format!("/{key}"), [elements(&level[key]), &[entry]].concat().into());
    let mut sets = vec![with("bottles", json!([]))];
    if let [.., before, last] = elements(&level["positions"]) {
        let x = |point: &Value| point["x"].as_f64().unwrap_or(0.0);
        sets.push(with("positions", json!({"x": x(last) + (x(last) - x(before)).abs(), "y": last["y"]})));
    }
    Tweak::sets("add an empty bottle".into(), COST_OF_A_BOTTLE, sets)
}

/// Each way to respell a color, or to recolor, remove or add one layer. Among many colors, only those with an unusual count are tried.
pub fn corrections(level: &Value) -> Vec<Tweak> {
    let layers = layers(level);
    let total = |color: &Value| layers.iter().filter(|layer| layer.color == color).count();
    let mut colors: Vec<&Value> = Vec::new();
    for layer in &layers {
        colors.extend(Some(layer.color).filter(|color| !colors.contains(color)));
    }
    let totals: Vec<usize> = colors.iter().map(|color| total(color)).collect();
    let colors_with = |count: usize| totals.iter().filter(|&&other| other == count).count();
    if let Some(usual) = totals
        .iter()
        .copied()
        .max_by_key(|&count| colors_with(count))
        .filter(|&it| colors_with(it) > FEW_COLORS)
    {
        colors.retain(|color| total(color) != usual);
    }

    let lists: Vec<(String, &[Value])> = lists(level).collect();
    let mut tweaks = Vec::new();
    for (&slip, &meant) in colors.iter().flat_map(|slip| colors.iter().map(move |meant| (slip, meant))) {
        if slip != meant && total(slip) <= total(meant) && spelled_alike(&spoken(slip), &spoken(meant)) {
            let sets = layers
                .iter()
                .filter(|it| it.color == slip)
                .map(|it| (it.pointer.clone(), meant.clone()))
                .collect();
            let what = format!("spell {} as {}", spoken(slip), spoken(meant));
            tweaks.push(Tweak::sets(what, PLAIN_COST - 1, sets));
        }
    }
    for layer in layers.iter().filter(|layer| colors.contains(&layer.color)) {
        let (name, place) = (spoken(layer.color), layer.place());
        for &color in colors.iter().filter(|&&color| color != layer.color) {
            let what = format!("turn {name} ({place}) into {}", spoken(color));
            tweaks.push(Tweak::set(what, PLAIN_COST, &layer.pointer, color.clone()));
        }
        let (list, slots) = &lists[layer.bottle];
        let without = [&slots[..layer.height], &slots[layer.height + 1..]].concat();
        tweaks.push(Tweak::set(format!("remove {name} ({place})"), PLAIN_COST + 1, list, without));
    }
    for (bottle, (list, slots)) in lists.iter().enumerate() {
        let height = layers.iter().filter(|layer| layer.bottle == bottle).count();
        for &color in &colors {
            let with =
                [&slots[..height], std::slice::from_ref(color), slots.get(height + 1..).unwrap_or_default()]
                    .concat();
            // An empty bottle is most likely meant to be one.
            let cost = PLAIN_COST + if height == 0 { 2 } else { 1 };
            tweaks.push(Tweak::set(
                format!("add {} to bottle {}", spoken(color), label(bottle)),
                cost,
                list,
                with,
            ));
        }
    }
    tweaks
}

/// Deals some of the layers again. Those of a bottle that keeps what it has stay.
pub fn variation(level: &Value, strength: f64, random: &mut Random) -> Value {
    let keeps = |bottle: &Value| bottle.get("only").is_some() || bottle["role"] == "sink";
    let mut dealt = layers(level);
    dealt.retain(|layer| !keeps(&level["bottles"][layer.bottle]) && random.random_bool(strength));
    let mut colors: Vec<&Value> = dealt.iter().map(|layer| layer.color).collect();
    colors.shuffle(random);
    let sets = dealt.into_iter().zip(colors).map(|(layer, color)| (layer.pointer, color.clone())).collect();
    Tweak::sets(String::new(), 0, sets).applied_to(level)
}
