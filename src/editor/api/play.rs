//! A play by hand: where it stands, what can be played, and whether it can still be won.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;
use crate::editor::Workspace;
use crate::editor::draft::{Draft, Sent};
use crate::editor::reply::Reply;
use crate::pack::Witness;
use crate::puzzle::luck::InPlay;
use crate::puzzle::{Position, Puzzle, replay};
use crate::report::web::{MOST_FRAMES, Recorder};
use crate::rules::{MOST_HELPERS, Move, NEVER};
use crate::words::printable;

#[derive(Deserialize)]
struct Request {
    draft: Sent,
    helpers: usize,
    deal: Option<u32>,
    /// Each is an index into the moves that were legal then.
    picks: Vec<usize>,
}

struct Play<'a> {
    puzzle: &'a dyn Puzzle,
    helpers: usize,
    moves: Vec<Move>,
}

enum Fate {
    /// By these moves, which were replayed. They may not be the fewest.
    Winnable {
        moves: Vec<Move>,
        is_optimal: bool,
    },
    Lost,
    Unknown,
}

pub fn call(workspace: &Workspace, request: &[u8], reply: &Reply) -> Result<(), Error> {
    let request: Request = super::parse(request)?;
    let draft = Draft::of(request.draft, workspace)?;
    let level =
        draft.entry.puzzle.as_deref().ok_or_else(|| Error::usage("an invalid level can't be played."))?;
    let deal = level.deals().map(|_| request.deal.unwrap_or(1).max(1));
    let puzzle = &*InPlay::of(level, deal);
    let helpers = puzzle.helpers_allowed().map_or(0, |_| request.helpers.min(MOST_HELPERS));

    let mut play = Play { puzzle, helpers, moves: Vec::new() };
    let mut position = puzzle.start(helpers);
    let most = puzzle.move_limit().map_or(MOST_FRAMES, |limit| MOST_FRAMES.min(limit as usize));
    let legal_at = |position: &dyn Position, played: usize| {
        if position.is_won() || played == most { Vec::new() } else { position.legal_moves() }
    };
    for &pick in &request.picks {
        let step = legal_at(&*position, play.moves.len()).get(pick).copied();
        let step = step.filter(|&step| position.play(step).is_ok());
        play.moves.push(step.ok_or_else(|| Error::usage("that move isn't legal."))?);
    }

    let legal = legal_at(&*position, play.moves.len());
    if let Some(failure) = puzzle.outside().and_then(|outside| outside.failure()) {
        return Err(Error::game(failure.message()));
    }
    let picture = position.picture(puzzle.stage(helpers));
    let offer = |&step: &Move| {
        let (name, areas) = (puzzle.caption_move(step), picture.areas(&position.aim(step)));
        json!({"name": printable(&name), "way": puzzle.way(step), "areas": areas})
    };
    let mut recorder = Recorder::with_colors(draft.colors.clone());
    let steps = (position.is_won() && helpers == 0).then(|| Witness::written(puzzle, deal, &play.moves));
    let (sketch, settings) = (&draft.base.sketch, draft.base.settings());
    let is_storable =
        steps.clone().is_some_and(|it| sketch.set_witness(&mut sketch.own.clone(), it, settings).is_ok());
    let told = json!({
        "play": recorder.play(puzzle, helpers, &play.moves),
        "texts": recorder.texts(),
        "legal": legal.iter().map(offer).collect::<Vec<_>>(),
        "limit": puzzle.move_limit(),
        "steps": steps,
        "isStorable": is_storable,
    });
    reply.tell("position", told);
    if !position.is_won() {
        let (game, max_nodes) = (draft.entry.game, draft.effort.max_nodes);
        let quick = game.quick_nodes(max_nodes);
        let fate = match play.fate_after(play.moves.len(), quick) {
            Fate::Unknown => play.fate_after(play.moves.len(), game.nodes(max_nodes)),
            known => known,
        };
        reply.tell("fate", play.describe(fate, &legal, quick));
    }
    Ok(())
}

impl Play<'_> {
    fn fate_after(&self, count: usize, nodes: u64) -> Fate {
        let played = &self.moves[..count];
        let left = self.puzzle.moves_left(count).unwrap_or(NEVER - 1);
        if left == 0 {
            return Fate::Lost;
        }
        let solve = self.puzzle.solve_after(self.helpers, played, nodes);
        let wins = |moves: &Vec<Move>| {
            moves.len() <= left as usize && replay::wins(self.puzzle, self.helpers, &[played, moves].concat())
        };
        let (is_optimal, is_lost) = (solve.is_settled(), solve.lower_bound > left);
        match solve.best.filter(wins) {
            Some(moves) => Fate::Winnable { moves, is_optimal },
            None if is_lost => Fate::Lost,
            None => Fate::Unknown,
        }
    }

    fn describe(&self, fate: Fate, legal: &[Move], nodes: u64) -> Value {
        match fate {
            Fate::Winnable { moves, is_optimal } => {
                let hint = legal.iter().position(|step| moves.first() == Some(step));
                json!({"kind": "winnable", "moves": moves.len(), "isOptimal": is_optimal, "hint": hint})
            }
            Fate::Lost => {
                let (after, is_exact) = self.first_lost(nodes);
                json!({"kind": "lost", "after": after, "isExact": is_exact})
            }
            Fate::Unknown => json!({"kind": "unknown"}),
        }
    }

    /// The fewest moves after which it is proven lost, and whether one fewer is known to leave a win.
    fn first_lost(&self, nodes: u64) -> (usize, bool) {
        let (mut low, mut lost, mut is_exact) = (0, self.moves.len(), true);
        while low < lost {
            let middle = low.midpoint(lost);
            match self.fate_after(middle, nodes) {
                Fate::Lost => lost = middle,
                fate => {
                    low = middle + 1;
                    is_exact = matches!(fate, Fate::Winnable { .. });
                }
            }
        }
        (lost, is_exact)
    }
}
