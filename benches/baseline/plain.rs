//! The baseline: sort as a textbook would write it, left to the generic search, which is A*.

use levelaudit::{Game, Move, Rules};
use serde::Deserialize;

const MOST_LAYERS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bottle {
    slots: [u8; MOST_LAYERS],
    height: u8,
}

impl Bottle {
    fn layers(&self) -> &[u8] {
        &self.slots[..self.height.into()]
    }

    fn runs(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.layers().chunk_by(|a, b| a == b)
    }

    fn push(&mut self, color: u8) {
        self.slots[usize::from(self.height)] = color;
        self.height += 1;
    }

    fn pop(&mut self) -> u8 {
        self.height -= 1;
        std::mem::take(&mut self.slots[usize::from(self.height)])
    }
}

#[derive(Deserialize)]
pub struct Setup {
    bottles: Vec<Vec<u8>>,
    capacity: u8,
    pour: String,
}

pub struct PlainSort {
    start: Vec<Bottle>,
    capacity: u8,
    is_balls: bool,
    colors: usize,
}

impl PlainSort {
    /// The layers that a pour moves, or 0 if it is illegal.
    fn amount(&self, from: &Bottle, to: &Bottle) -> usize {
        let Some(run) = from.runs().next_back() else { return 0 };
        if to.layers().last().is_some_and(|&top| top != run[0]) {
            return 0;
        }
        let wanted = if self.is_balls { 1 } else { run.len() };
        wanted.min((self.capacity - to.height).into())
    }

    fn moves_to_shift(&self, run: &[u8]) -> u32 {
        if self.is_balls { run.len() as u32 } else { 1 }
    }
}

impl Rules for PlainSort {
    /// Kept sorted, so that the order of the bottles makes no new position.
    type Position = Vec<Bottle>;

    fn start(&self) -> Vec<Bottle> {
        self.start.clone()
    }

    fn moves(&self, bottles: &Vec<Bottle>) -> Vec<Move> {
        let pairs = (0..bottles.len()).flat_map(|from| (0..bottles.len()).map(move |to| (from, to)));
        let legal = pairs.filter(|&(from, to)| from != to && self.amount(&bottles[from], &bottles[to]) > 0);
        legal.map(|(from, to)| Move((from * bottles.len() + to) as u32)).collect()
    }

    fn play(&self, bottles: &mut Vec<Bottle>, Move(step): Move) {
        let (from, to) = (step as usize / bottles.len(), step as usize % bottles.len());
        for _ in 0..self.amount(&bottles[from], &bottles[to]) {
            let color = bottles[from].pop();
            bottles[to].push(color);
        }
        bottles.sort_unstable();
    }

    fn is_won(&self, bottles: &Vec<Bottle>) -> bool {
        bottles.iter().flat_map(Bottle::runs).all(|run| run.len() == usize::from(self.capacity))
    }

    /// The usual bound: every run must move, except one bottom run of each color.
    fn lower_bound(&self, bottles: &Vec<Bottle>) -> Option<u32> {
        let mut spared = vec![0; self.colors];
        for bottom in bottles.iter().filter_map(|bottle| bottle.runs().next()) {
            let most = &mut spared[usize::from(bottom[0])];
            *most = self.moves_to_shift(bottom).max(*most);
        }
        let all: u32 = bottles.iter().flat_map(Bottle::runs).map(|run| self.moves_to_shift(run)).sum();
        Some(all - spared.iter().sum::<u32>())
    }
}

impl Game for PlainSort {
    const NAME: &'static str = "plain-sort";
    const FIELDS: &'static [&'static str] = &["bottles", "capacity", "pour"];
    type Setup = Setup;

    fn new(Setup { bottles, capacity, pour }: Setup) -> Result<Self, String> {
        let layers = bottles.concat();
        let fills_one_bottle =
            |color| layers.iter().filter(|&it| it == color).count() == usize::from(capacity);
        if usize::from(capacity) > MOST_LAYERS || pour == "whole" || !layers.iter().all(fills_one_bottle) {
            return Err("the baseline only plays plain levels with one bottle to a color".into());
        }
        let mut start = vec![Bottle::default(); bottles.len()];
        for (bottle, colors) in start.iter_mut().zip(bottles) {
            colors.into_iter().for_each(|color| bottle.push(color));
        }
        start.sort_unstable();
        let colors = layers.iter().max().map_or(0, |&last| usize::from(last) + 1);
        Ok(PlainSort { start, capacity, is_balls: pour == "unit", colors })
    }
}
