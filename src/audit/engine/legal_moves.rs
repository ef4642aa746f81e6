//! Compares our legal moves with those of an engine of protocol 2, at each step of each witness and solution. That
//! catches a rule which we lack or have wrong, even where no solution happens to break it.

use std::collections::HashMap;

use super::plays::{ADVICE, Play, plays};
use crate::Level;
use crate::doc::Document;
use crate::finding::{Code, Problem};
use crate::puzzle::Puzzle;
use crate::puzzle::luck::InPlay;
use crate::rules::Move;
use crate::words::clip;

pub fn disagreement(level: &Level) -> Option<Problem> {
    let (puzzle, understudy) = level.entry.puzzle.as_deref().zip(level.entry.understudy.as_ref())?;
    let greeting = understudy.opaque.engine.greeting().ok().filter(|greeting| greeting.protocol >= 2)?;
    let mut plays = plays(level);
    plays.retain(|play| play.helpers <= greeting.helpers);
    if plays.iter().all(|play| play.helpers > 0) {
        plays.push(Play {
            name: "the level".into(),
            helpers: 0,
            deal: puzzle.deals().map(|_| 1),
            moves: Vec::new(),
        });
    }
    plays.iter().find_map(|play| {
        let theirs = match understudy.puzzle(play.deal.unwrap_or(1)) {
            Ok(theirs) => theirs,
            Err(problem) => return Some(problem),
        };
        let difference = first_difference(&*InPlay::of(puzzle, play.deal), &*theirs, play);
        let disagreement =
            difference.map(|facts| Problem::new(Code::EngineDisagrees, 1, facts).advise(ADVICE));
        let failure = theirs.outside().and_then(|outside| outside.failure());
        failure.filter(|failure| failure.code != Code::AlreadyWon).or(disagreement)
    })
}

fn first_difference(ours: &dyn Puzzle, theirs: &dyn Puzzle, play: &Play) -> Option<String> {
    let (mut our_position, mut their_position) = (ours.start(play.helpers), theirs.start(play.helpers));
    for index in 0..=play.moves.len() {
        let place = match index.checked_sub(1) {
            None => format!("at the start of {}", play.name),
            Some(last) => {
                format!("after move {index} of {}, {}", play.name, ours.name_move(play.moves[last]))
            }
        };
        match (our_position.is_won(), their_position.is_won()) {
            (true, true) => return None,
            (true, false) => {
                return Some(format!("{place}: it is won by our rules, but not in your engine."));
            }
            (false, true) => {
                return Some(format!("{place}: it is won in your engine, but not by our rules."));
            }
            (false, false) => {}
        }
        let legal = our_position.legal_moves();
        let mut agreed: HashMap<Move, Move> = HashMap::new();
        for their_move in their_position.legal_moves() {
            let written = theirs.write_move(their_move).to_string();
            let own = Document::parse(&written).ok().and_then(|step| ours.read_move(step.root()).ok());
            let Some(own) = own.filter(|own| legal.contains(own)) else {
                let name = own.map_or_else(|| theirs.name_move(their_move), |own| ours.name_move(own));
                return Some(format!("{place}: your engine allows {}, and our rules don't.", clip(&name)));
            };
            agreed.insert(own, their_move);
        }
        if let Some(&step) = legal.iter().find(|step| !agreed.contains_key(step)) {
            return Some(format!(
                "{place}: our rules allow {}, and your engine doesn't.",
                ours.name_move(step)
            ));
        }
        // Both refuse a move that isn't among these.
        let (&step, &their_move) = agreed.get_key_value(play.moves.get(index)?)?;
        our_position.play(step).and(their_position.play(their_move)).ok()?;
    }
    None
}
