//! The generic search, for levels that the fast solver can't play but whose terms are known.
//!
//! It plays by the plain rules, but puts interchangeable bottles in order after each move, and has a better bound.
//! If the fast solver can play an easier form of the level, that gives a lower bound, and often the win too.

use super::bottle::Bottle;
use super::fast::Fast;
use super::level::{Bottles, Level, MOST_COLORS, Pour, Settings};
use super::scene;
use super::terms::Terms;
use crate::rules::pressure::Choice;
use crate::rules::{Move, Playouts, Position, Rules, Sampling, Shortcut, Solve, Table};
use crate::search::graph::START;
use crate::search::local::Local;
use crate::search::{generic, traps, with_more_and_more_help};

/// A node here takes about as long as this many of the fast solver's. Where colors mix, it has ten times the moves.
const NODE_COST: u64 = 40;
const NODE_COST_IF_COLORS_MIX: u64 = 400;
/// Small levels are settled within this, so a small budget isn't divided.
const LEAST_NODES: u64 = 5000;
const MOST_THOROUGHNESS: u64 = 4;

pub struct OrderedSearch<'a> {
    pub level: &'a Level,
    pub terms: Terms,
    pub easier: Option<Fast<'a>>,
}

impl OrderedSearch<'_> {
    /// From where some legal moves lead. `easier` is what the fast solver found from there.
    fn solve(&self, helpers: usize, played: &[Move], easier: Solve, max_nodes: u64) -> Solve {
        if self.terms.is_hopeless(self.level, helpers) {
            return Solve::unsolvable(0);
        }
        let table = Table::after(self.level, helpers, played);
        let wins = |moves: &Vec<Move>| {
            let mut table = table.clone();
            moves.iter().all(|&step| table.play(step).is_ok()) && table.is_won()
        };
        let known = Solve::new(easier.best.filter(wins), easier.lower_bound, easier.nodes);
        let cost = if self.terms.mixes { NODE_COST_IF_COLORS_MIX } else { NODE_COST };
        let nodes =
            (max_nodes / cost).max(max_nodes.min(LEAST_NODES)).min(max_nodes.saturating_sub(known.nodes));
        let moves_left =
            self.level.settings.move_limit.map(|limit| limit.saturating_sub(played.len() as u32));

        let rules = Ordered::new(self.level, &self.terms, table.position);
        let graph = &mut Local::graph(&rules, rules.start());
        let mut solve = generic::improve(graph, START, known.clone(), moves_left, nodes);
        if solve.best != known.best {
            solve.best = solve.best.map(|moves| rules.in_own_bottles(&moves));
        }
        solve
    }
}

impl Shortcut for OrderedSearch<'_> {
    fn solves(&self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        let easier = self.easier.as_ref().map(|fast| fast.solves(helpers, max_nodes / 2)).unwrap_or_default();
        with_more_and_more_help(helpers, self.level.settings.move_limit, max_nodes, |helpers, nodes| {
            self.solve(helpers, &[], easier.get(helpers).cloned().unwrap_or_default(), nodes)
        })
    }

    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Option<Solve> {
        Some(self.solve(helpers, played, Solve::default(), max_nodes))
    }

    fn playouts(&self, sampling: Sampling) -> Option<Playouts> {
        Some(scene::playouts(self.level, sampling))
    }

    fn choices(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Option<Vec<Choice>> {
        let (table, limit) = (Table::new(self.level, helpers), self.level.settings.move_limit);
        let ordered = Ordered::new(self.level, &self.terms, table.position.clone());
        Some(traps::along(table, &ordered, limit, solution, thoroughness.min(MOST_THOROUGHNESS)))
    }
}

struct Ordered {
    level: Level,
    start: Bottles,
    /// Each list is of bottles that no mechanic tells apart.
    groups: Vec<Vec<usize>>,
    smallest: u16,
}

impl Ordered {
    fn new(level: &Level, terms: &Terms, start: Bottles) -> Self {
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
    fn put_in_order<T>(&self, items: &mut [T], is_in_order: impl Fn(&T, &T) -> bool) {
        for group in &self.groups {
            for last in 1..group.len() {
                for pair in group[..=last].windows(2).rev() {
                    if is_in_order(&items[pair[0]], &items[pair[1]]) {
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
            self.put_in_order(&mut origins, |&one, &other| {
                bottles[usize::from(one)] <= bottles[usize::from(other)]
            });
            own
        };
        moves.iter().map(own_move).collect()
    }
}

impl Rules for Ordered {
    type Position = Bottles;

    fn start(&self) -> Bottles {
        self.start.clone()
    }

    fn moves(&self, bottles: &Bottles) -> Vec<Move> {
        self.level.moves(bottles)
    }

    fn play(&self, bottles: &mut Bottles, step: Move) {
        self.level.play(bottles, step);
        self.put_in_order(bottles, Bottle::le);
    }

    fn is_won(&self, bottles: &Bottles) -> bool {
        self.level.is_won(bottles)
    }

    /// Everything above a bottom run has to be poured off it, and a pour takes from one run only. So does each bottom
    /// run of a color past the number of bottles that the color can fill.
    fn lower_bound(&self, bottles: &Bottles) -> Option<u32> {
        let Settings { pour, reveal, .. } = self.level.settings;
        let mut pours = 0;
        // The one more is what a hidden layer is seen as.
        let mut layers = [0_u16; MOST_COLORS + 1];
        let mut bottoms = [0_u16; MOST_COLORS + 1];
        for bottle in bottles.iter() {
            bottle.layers().iter().for_each(|&color| layers[usize::from(color)] += 1);
            bottle.layers().first().into_iter().for_each(|&color| bottoms[usize::from(color)] += 1);
            pours += bottle.pours_until_pure(pour, reveal);
        }
        let surplus = |color: usize| u32::from(bottoms[color].saturating_sub(layers[color] / self.smallest));
        let usual = pours + (0..self.level.colors.len()).map(surplus).sum::<u32>();
        self.level.remembering(bottles).try_fold(usual, |most, (mechanic, memory)| {
            Some(most.max(mechanic.lower_bound(&self.level, bottles, memory, usual)?))
        })
    }

    fn estimate(&self, bottles: &Bottles) -> u32 {
        self.lower_bound(bottles).unwrap_or_default()
    }
}
