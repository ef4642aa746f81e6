//! The generic search, for levels that the fast solver can't take but whose terms are known: pours onto any color.
//!
//! It plays by the plain rules, but puts interchangeable bottles in order after each move, and has a better bound.

use super::level::{Bottle, Level, MOST_COLORS, Pour, PourRule};
use super::terms::Terms;
use crate::players::{self, PlainScene, Playouts, Sampling};
use crate::rules::{Move, Rules, Solve};
use crate::search::{generic, nodes_with_more_help};

/// A node here takes about as long as this many of the fast solver's, and keeps dozens of whole positions.
const NODE_COST: u64 = 400;
/// Small levels are settled within this, so a small budget isn't divided.
const LEAST_NODES: u64 = 5000;

struct Ordered {
    level: Level,
    start: Vec<Bottle>,
    /// Each list is of bottles that no mechanic tells apart.
    groups: Vec<Vec<usize>>,
    smallest: usize,
}

pub fn solves(level: &Level, terms: &Terms, most_helpers: usize, max_nodes: u64) -> Vec<Solve> {
    let move_limit = level.settings.move_limit;
    let mut solves: Vec<Solve> = Vec::new();
    for helpers in 0..=most_helpers {
        let nodes = nodes_with_more_help(&solves, move_limit, max_nodes);
        let rules = Ordered::new(level, terms, helpers);
        let mut solve = if terms.is_hopeless(level, helpers) {
            Solve::unsolvable(0)
        } else {
            generic::solve(&rules, &rules.start, move_limit, (nodes / NODE_COST).max(nodes.min(LEAST_NODES)))
        };
        solve.best = solve.best.map(|moves| rules.in_own_bottles(&moves));
        if let Some(with_fewer) = solves.last().and_then(|fewer| fewer.best.clone()) {
            solve.offer(with_fewer);
        }
        solves.push(solve);
    }
    solves
}

pub fn playouts(level: &Level, terms: &Terms, sampling: Sampling) -> Playouts {
    players::follow(PlainScene::new(&Ordered::new(level, terms, 0)), sampling)
}

impl Ordered {
    fn new(level: &Level, terms: &Terms, helpers: usize) -> Self {
        let start = level.with_helpers(helpers);
        let kind = |at: usize| (terms.bottles[at], terms.watchers(at));
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for at in 0..start.len() {
            match groups.iter_mut().find(|group| kind(group[0]) == kind(at)) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        let smallest = start.iter().map(|bottle| bottle.capacity.into()).min().unwrap_or(1);
        Ordered { level: level.clone(), start, groups, smallest }
    }

    /// Sorts each group by its bottles. The items may carry more than that.
    fn put_in_order<T: Copy>(&self, items: &mut [T], bottle: impl Fn(&T) -> Bottle) {
        for group in &self.groups {
            for last in 1..group.len() {
                for pair in group[..=last].windows(2).rev() {
                    if bottle(&items[pair[0]]) <= bottle(&items[pair[1]]) {
                        break;
                    }
                    items.swap(pair[0], pair[1]);
                }
            }
        }
    }

    fn in_own_bottles(&self, moves: &[Move]) -> Vec<Move> {
        let mut bottles = self.start.clone();
        let mut origins: Vec<u8> = (0..bottles.len() as u8).collect();
        let own_move = |&step: &Move| {
            let Pour { from, to } = step.into();
            let own = Pour { from: origins[usize::from(from)], to: origins[usize::from(to)] }.into();
            self.level.play(&mut bottles, own);
            self.put_in_order(&mut origins, |&origin| bottles[usize::from(origin)]);
            own
        };
        moves.iter().map(own_move).collect()
    }
}

impl Rules for Ordered {
    type Position = Vec<Bottle>;

    fn start(&self) -> Vec<Bottle> {
        self.start.clone()
    }

    fn moves(&self, bottles: &Vec<Bottle>) -> Vec<Move> {
        self.level.moves(bottles)
    }

    fn play(&self, bottles: &mut Vec<Bottle>, step: Move) {
        self.level.play(bottles, step);
        self.put_in_order(bottles, |&bottle| bottle);
    }

    fn is_won(&self, bottles: &Vec<Bottle>) -> bool {
        self.level.is_won(bottles)
    }

    /// Everything above a bottom run has to be poured off it, and a pour takes from one run only. So does each bottom
    /// run of a color past the number of bottles that the color can fill.
    fn lower_bound(&self, bottles: &Vec<Bottle>) -> Option<u32> {
        let mut pours = 0;
        // The one more is what a hidden layer is seen as.
        let mut layers = [0; MOST_COLORS + 1];
        let mut bottoms = [0_usize; MOST_COLORS + 1];
        for bottle in bottles {
            for (height, run) in bottle.layers().chunk_by(|a, b| a == b).enumerate() {
                layers[usize::from(run[0])] += run.len();
                if height == 0 {
                    bottoms[usize::from(run[0])] += 1;
                } else {
                    pours += if self.level.settings.pour == PourRule::Unit { run.len() } else { 1 };
                }
            }
        }
        let surplus = |color: usize| bottoms[color].saturating_sub(layers[color] / self.smallest);
        Some((pours + (0..self.level.colors.len()).map(surplus).sum::<usize>()) as u32)
    }

    fn estimate(&self, bottles: &Vec<Bottle>) -> u32 {
        self.lower_bound(bottles).unwrap_or_default()
    }

    fn seen(&self, bottles: &Vec<Bottle>) -> Vec<Bottle> {
        self.level.seen(bottles)
    }
}
