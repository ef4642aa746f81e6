//! Makes a [`Puzzle`] of a level of any game. What its shortcut doesn't do, the generic search does.

use std::sync::OnceLock;

use serde_json::{Map, Value};

use super::conformance;
use super::erased::{Deals, Puzzle};
use crate::doc::Node;
use crate::fields::MOVE_LIMIT;
use crate::picture::stage::Stage;
use crate::players;
use crate::rules::pressure::Pressure;
use crate::rules::tweak::Tweak;
use crate::rules::{
    Game, Move, Outside, Planning, Playouts, Position, Random, Refusal, Sampling, Shortcut, Solve, Table,
};
use crate::search::{generic, traps, with_more_and_more_help};

pub struct Playable<G> {
    pub game: G,
    move_limit: Option<u32>,
    /// What it was made from, for a game that doesn't export its levels itself.
    fields: Map<String, Value>,
    is_random: bool,
    fingerprint: OnceLock<blake3::Hash>,
}

impl<G: Game> Playable<G> {
    pub fn new(game: G, move_limit: Option<u32>, fields: Map<String, Value>) -> Self {
        Playable {
            is_random: game.dealt(1).is_some(),
            game,
            move_limit,
            fields,
            fingerprint: OnceLock::new(),
        }
    }

    fn search(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Solve {
        let start = Table::after(&self.game, helpers, played).position;
        generic::solve(&self.game, &start, self.moves_left(played.len()), max_nodes)
    }

    fn dealt(&self, number: u32) -> Self {
        let game = self.game.dealt(number).expect("only a level that is dealt has deals");
        Playable::new(game, self.move_limit, self.fields.clone())
    }
}

impl<G: Game> Puzzle for Playable<G> {
    fn move_limit(&self) -> Option<u32> {
        self.move_limit
    }

    fn outside(&self) -> Option<&dyn Outside> {
        self.game.outside()
    }

    fn helper_name(&self) -> &'static str {
        G::HELPER
    }

    fn names_moves_like_other_levels(&self) -> bool {
        G::SHARES_WORDS
    }

    fn helpers_allowed(&self) -> Option<usize> {
        self.game.helpers_allowed()
    }

    fn mechanics(&self) -> Vec<&'static str> {
        self.game.mechanics()
    }

    fn tweaks(&self, level: &Value, random: &mut Random) -> Vec<Tweak> {
        self.game.tweaks(level, random)
    }

    fn read_move(&self, step: Node) -> Result<Move, Refusal> {
        self.game.read_step(step)
    }

    fn write_move(&self, step: Move) -> Value {
        self.game.write_step(step)
    }

    fn name_move(&self, step: Move) -> String {
        self.game.name_move(step)
    }

    fn caption_move(&self, step: Move) -> String {
        self.game.caption_move(step)
    }

    fn describe_move(&self, step: Move) -> String {
        self.game.describe_move(step)
    }

    fn way(&self, step: Move) -> Option<String> {
        self.game.way(step)
    }

    fn export_move(&self, step: Move) -> Value {
        self.game.export_move(step)
    }

    fn stage(&self, helpers: usize) -> Stage {
        self.game.stage(helpers)
    }

    fn fingerprint(&self) -> blake3::Hash {
        let of_export = || blake3::hash(self.export().to_string().as_bytes());
        *self.fingerprint.get_or_init(|| self.game.fingerprint().unwrap_or_else(of_export))
    }

    fn export(&self) -> Value {
        self.game.export().unwrap_or_else(|| {
            let mut fields = self.fields.clone();
            fields.insert(MOVE_LIMIT.name.into(), self.move_limit.into());
            fields.into()
        })
    }

    fn planning(&self) -> Result<Planning<Box<dyn Puzzle>>, String> {
        let Planning { domain, problem, puzzle, move_limit, read_action } = self.game.planning()?;
        let puzzle = Box::new(Playable::new(puzzle, move_limit, self.fields.clone()));
        Ok(Planning { domain, problem, puzzle, move_limit, read_action })
    }

    fn start(&self, helpers: usize) -> Box<dyn Position + '_> {
        Box::new(Table::new(&self.game, helpers))
    }

    fn deals(&self) -> Option<&dyn Deals> {
        self.is_random.then_some(self)
    }

    fn solve(&self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        if let Some(shortcut) = self.game.shortcut() {
            return shortcut.solves(helpers, max_nodes);
        }
        with_more_and_more_help(helpers, self.move_limit, max_nodes, |helpers, nodes| {
            let own = if helpers == 0 { self.game.solve_fast(nodes) } else { None };
            own.unwrap_or_else(|| self.search(helpers, &[], nodes))
        })
    }

    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>> {
        self.game.shortcut()
    }

    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Solve {
        let own = self.game.shortcut().and_then(|it| it.solve_after(helpers, played, max_nodes));
        own.unwrap_or_else(|| self.search(helpers, played, max_nodes))
    }

    fn playouts(&self, sampling: Sampling) -> Playouts {
        let own = self.game.shortcut().and_then(|it| it.playouts(sampling));
        own.unwrap_or_else(|| players::by_rules(&self.game, sampling))
    }

    fn pressure(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
        let own = self.game.shortcut().and_then(|it| it.choices(helpers, solution, thoroughness));
        let generic = || {
            traps::along(Table::new(&self.game, helpers), &self.game, self.move_limit, solution, thoroughness)
        };
        let mut pressure = Pressure { choices: own.unwrap_or_else(generic), ..Pressure::default() };
        self.game.remark(helpers, solution, &mut pressure);
        pressure
    }

    fn breach(&self, witness: &[Move]) -> Option<String> {
        conformance::check(&self.game, self, witness).err().map(|breach| breach.describe(self))
    }
}

impl<G: Game> Deals for Playable<G> {
    fn deal(&self, number: u32) -> Box<dyn Puzzle> {
        Box::new(self.dealt(number))
    }

    fn settle(&self, number: u32, max_nodes: u64) -> Solve {
        let deal = self.dealt(number);
        let own = deal.game.shortcut().and_then(|it| it.any_win(max_nodes));
        own.unwrap_or_else(|| deal.search(0, &[], max_nodes))
    }

    fn bound(&self, max_nodes: u64) -> Solve {
        self.game.shortcut().and_then(|it| it.bound_for_any_deal(max_nodes)).unwrap_or_default()
    }
}
