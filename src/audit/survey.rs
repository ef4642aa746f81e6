//! Solves the deals of a level whose draw is random.

use crate::puzzle::luck::{Deals, Luck};
use crate::puzzle::replay;
use crate::rules::{NEVER, Solve};

/// While no deal is won the verdict is open, so undecided ones are tried again on this many times the nodes. That gets
/// one part in as many of the budget, and so does the bound for every deal.
const BOOST: u64 = 8;

pub struct Survey {
    pub luck: Luck,
    /// The win of the first deal that was won, with a bound for every deal.
    pub solve: Solve,
    /// What the solver got wrong, if the plain engine contradicts it.
    pub fault: Option<String>,
}

/// `witnessed` is the deal that the witness wins, and in how many moves.
pub fn survey(
    deals: &dyn Deals,
    count: u32,
    move_limit: Option<u32>,
    witnessed: Option<(u32, u32)>,
    max_nodes: u64,
) -> Survey {
    let most_moves = move_limit.unwrap_or(NEVER - 1);
    let is_won = |solve: &Solve| solve.best_length() <= most_moves;
    let is_lost = |solve: &Solve| solve.lower_bound > most_moves;
    let mut solves: Vec<Solve> = (1..=count).map(|number| deals.settle(number, max_nodes)).collect();
    let mut nodes: u64 = solves.iter().map(|solve| solve.nodes).sum();

    let mut has_win = solves.iter().any(is_won);
    let mut retried = 0;
    for (number, solve) in (1..).zip(&mut solves).filter(|(_, solve)| !is_lost(solve)) {
        if has_win || retried >= max_nodes / BOOST {
            break;
        }
        *solve = deals.settle(number, max_nodes.saturating_mul(BOOST));
        retried += solve.nodes;
        has_win = is_won(solve);
    }
    let bound = deals.bound(if has_win { 0 } else { max_nodes / BOOST });
    nodes += retried + bound.nodes;

    let mut luck = Luck { deals: count, ..Luck::default() };
    let mut fault = None;
    for (number, solve) in (1..).zip(&solves) {
        let by_witness = witnessed.filter(|&(deal, _)| deal == number).map_or(NEVER, |(_, moves)| moves);
        let shortest = solve.best_length().min(by_witness);
        if solve.best.as_ref().is_some_and(|moves| !replay::wins(&*deals.deal(number), 0, moves)) {
            fault = Some(format!("its solution of deal {number} doesn't win when it is replayed"));
        } else if solve.lower_bound.max(bound.lower_bound) > shortest {
            fault = Some(format!("it rules out a win of deal {number} that was replayed"));
        }
        if is_won(solve) {
            luck.first_won.get_or_insert(number);
        }
        if shortest <= most_moves {
            luck.won += 1;
        } else if is_lost(solve) || is_lost(&bound) {
            luck.lost += 1;
            luck.first_lost.get_or_insert(number);
        }
    }
    let best = luck.first_won.and_then(|number| solves[number as usize - 1].best.take());
    Survey { luck, solve: Solve::new(best, bound.lower_bound, nodes), fault }
}
