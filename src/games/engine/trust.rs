//! Checks, on a sample, what every proof takes the engine's word for: that play repeats, that states with one key
//! play alike, and that no lower bound is too high. It can show that an engine is wrong, never that it is right.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::json::{self, Key, parsed};
use super::link::{Children, Link, State};
use super::states::States;
use crate::search::graph::Graph;
use crate::search::space::Space;
use crate::words::count;

/// How many states to ask about.
struct Sample {
    repeats: usize,
    twins: usize,
}

/// `is_lost` says that the verdict rests on a proof, which gets the harder test.
pub fn check(link: &Link, graph: &Graph<States>, is_lost: bool, nodes: u64) {
    let expanded: Vec<u32> =
        (0..graph.chart.positions() as u32).filter(|&it| graph.chart.is_expanded(it)).collect();
    let size = expanded.len();
    let sample = match is_lost {
        true => Sample { repeats: (4 + size / 16).min(64), twins: (32 + size).min(1000) },
        false => Sample { repeats: (2 + size / 50).min(16), twins: (32 + size / 10).min(200) },
    };
    let nodes = usize::try_from(nodes).unwrap_or(usize::MAX);
    let repeats = sample.repeats.min(size).min(nodes.div_ceil(2));
    bounds(link, graph);
    let numbers = (0..repeats).map(|index| expanded[(2 * index + 1) * size / (2 * repeats)]);
    let repeated = Vec::from_iter(numbers.map(|number| (number, &graph.space.first[number as usize])));
    for batch in repeated.chunks(graph.space.batch()) {
        ask_about(link, graph, batch);
    }
    twins(link, graph, sample.twins.min(nodes - repeats));
}

/// Notes a doubt unless a state's children are the positions that the graph has after its own.
pub fn compare(link: &Link, graph: &Graph<States>, number: u32, state: &State, children: &Children) {
    let states = &graph.space.first;
    let outcome = |state: &State| (state.key, state.is_won);
    let expected: HashSet<(Key, bool)> =
        graph.chart.edges(number).iter().map(|it| outcome(&states[it.to as usize])).collect();
    if expected != children.iter().map(|(_, child)| outcome(child)).collect() {
        note_difference(link, &states[number as usize], state);
    }
}

/// Notes a doubt unless the graph has a move that has been played.
pub fn expect_move(link: &Link, graph: &Graph<States>, number: u32, from: &State, to: &State) {
    let states = &graph.space.first;
    if graph.chart.edges(number).iter().all(|edge| states[edge.to as usize].key != to.key) {
        note_difference(link, &states[number as usize], from);
    }
}

/// For two states of one position that didn't play alike.
fn note_difference(link: &Link, first: &State, other: &State) {
    let (first, other) = (parsed(&first.json), parsed(&other.json));
    link.note_doubt(if first == other {
        "play doesn't repeat: it gave other moves or results when it was asked about one state again".into()
    } else {
        format!("two states have one key, but don't play alike ({})", json::changes_in_words(&first, &other))
    });
}

fn bounds(link: &Link, graph: &Graph<States>) {
    for (state, distance) in graph.space.first.iter().zip(graph.chart.distances()) {
        if let Some(bound) =
            state.lower_bound.filter(|&bound| !state.is_won && bound.floor() > distance.into())
        {
            link.note_doubt(format!(
                "it gives a lower_bound of {bound} for a state that is won in {}",
                count(distance, "move")
            ));
        }
    }
}

/// Asks the engine about some states, and compares each with its position. Returns their children.
fn ask_about(link: &Link, graph: &Graph<States>, batch: &[(u32, &State)]) -> Vec<Children> {
    let states: Vec<&State> = batch.iter().map(|&(_, state)| state).collect();
    let all = link.expand(graph.space.helpers, &states, false).unwrap_or_default();
    for (&(number, state), children) in batch.iter().zip(&all) {
        compare(link, graph, number, state, children);
    }
    all
}

/// What a key leaves out may matter only some moves later, as when the player has picked up a key to a far door. So
/// the twins that a twin leads to are followed too.
fn twins(link: &Link, graph: &Graph<States>, mut nodes: usize) {
    let mut waiting = Twins { graph, waiting: BTreeMap::new(), met: HashSet::new(), uses: HashMap::new() };
    graph.space.twins.values().for_each(|(number, twin)| waiting.add(*number, twin));
    while link.doubt.get().is_none() {
        let next = std::iter::from_fn(|| waiting.waiting.pop_first().map(|(_, twin)| twin));
        let batch: Vec<(u32, State)> = next.take(graph.space.batch().min(nodes)).collect();
        if batch.is_empty() {
            return;
        }
        nodes -= batch.len();
        let batch: Vec<_> = batch.iter().map(|(number, twin)| (*number, twin)).collect();
        for (_, child) in ask_about(link, graph, &batch).iter().flatten() {
            graph.space.number(&child.key).inspect(|&number| waiting.add(number, child));
        }
    }
}

/// The twins that are yet to be tried. Each way to differ from the first state takes its turn, so that a counter
/// which differs everywhere doesn't use up the sample.
struct Twins<'g> {
    graph: &'g Graph<States>,
    waiting: BTreeMap<(usize, usize), (u32, State)>,
    /// Each position, with the paths at which a twin differed.
    met: HashSet<(u32, Vec<String>)>,
    uses: HashMap<Vec<String>, usize>,
}

impl Twins<'_> {
    fn add(&mut self, number: u32, twin: &State) {
        let first = &self.graph.space.first[number as usize];
        if !self.graph.chart.is_expanded(number) || first.json.get() == twin.json.get() {
            return;
        }
        let (first, own) = (parsed(&first.json), parsed(&twin.json));
        let paths: Vec<String> = json::changes(&first, &own).into_iter().map(|(path, ..)| path).collect();
        if !paths.is_empty() && self.met.insert((number, paths.clone())) {
            let uses = self.uses.entry(paths).or_default();
            *uses += 1;
            self.waiting.insert((*uses, self.met.len()), (number, twin.clone()));
        }
    }
}
