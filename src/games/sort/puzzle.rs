//! A sort level as the audit holds it. It picks the fast parts where the level's mechanics allow them.

use serde_json::{Value, json};

use super::canonical::Canonical;
use super::level::{self, Level, Pour, PourRule, Reveal};
use super::mechanics::Property;
use super::notation::{self, label};
use super::{Sort, fast, likeness, ordered, pddl, pressure};
use crate::doc::Node;
use crate::picture::stage::Stage;
use crate::players::{Playouts, Sampling};
use crate::puzzle::engine::Engine;
use crate::puzzle::pressure::Pressure;
use crate::puzzle::replay::Refusal;
use crate::puzzle::{Planning, Puzzle};
use crate::rules::{Move, Solve};
use crate::search::bits;

/// A node of the generic search takes as long as hundreds of the fast solver's.
const MOST_GENERIC_THOROUGHNESS: u64 = 4;

pub struct SortPuzzle {
    pub level: Level,
    pub canonical: Canonical,
    fingerprint: blake3::Hash,
}

impl SortPuzzle {
    pub fn new(level: Level) -> Self {
        let canonical = Canonical::of(&level);
        let Level { settings, bottles, mechanics, .. } = &level;
        let fingerprint = if level.is_plain() {
            canonical.fingerprint(settings)
        } else if let Some(terms) = level.terms() {
            likeness::fingerprint(&level, &terms)
        } else {
            // Nothing else knows what this level's mechanics mean, so only its very copy is the same.
            blake3::hash(format!("{settings:?} {bottles:?} {mechanics:?}").as_bytes())
        };
        SortPuzzle { level, canonical, fingerprint }
    }
}

impl Puzzle for SortPuzzle {
    fn engine(&self) -> &dyn Engine {
        &self.level
    }

    fn move_limit(&self) -> Option<u32> {
        self.level.settings.move_limit
    }

    fn helpers_allowed(&self) -> Option<usize> {
        Some(self.level.settings.helpers_allowed)
    }

    fn helper_name(&self) -> &'static str {
        "helper bottle"
    }

    fn mechanics(&self) -> Vec<&'static str> {
        self.level.mechanics.iter().map(|mechanic| mechanic.name()).collect()
    }

    fn fingerprint(&self) -> blake3::Hash {
        self.fingerprint
    }

    fn read_move(&self, step: Node) -> Result<Move, Refusal> {
        notation::read(step).map(Move::from)
    }

    fn names_moves_like_other_levels(&self) -> bool {
        true
    }

    fn write_move(&self, step: Move) -> Value {
        self.name_move(step).into()
    }

    fn name_move(&self, step: Move) -> String {
        notation::write(step.into())
    }

    fn describe_move(&self, step: Move) -> String {
        let Pour { from, to } = step.into();
        format!("{} into {}", label(from.into()), label(to.into()))
    }

    fn export(&self) -> Value {
        let Level { settings, bottles, colors, .. } = &self.level;
        let bottle = |it: &level::Bottle| {
            let hidden: Vec<usize> = bits(it.hidden.into()).collect();
            json!({"layers": it.names(colors), "capacity": it.capacity, "hidden": hidden, "locked": it.locked})
        };
        let mut fields = json!({
            "capacity": settings.capacity, "pour": PourRule::NAMED[settings.pour as usize].0,
            "reveal": Reveal::NAMED[settings.reveal as usize].0, "move_limit": settings.move_limit,
            "bottles": bottles.iter().map(bottle).collect::<Value>(),
        });
        self.level.mechanics.iter().for_each(|mechanic| mechanic.export(&self.level, &mut fields));
        fields
    }

    fn export_move(&self, step: Move) -> Value {
        let Pour { from, to } = step.into();
        json!({"from": from, "to": to})
    }

    fn planning(&self) -> Result<Planning, String> {
        if let Some(mechanic) = self.level.mechanics.iter().find(|it| it.keeps() != Property::ALL) {
            return Err(format!("the mechanic \"{}\"", mechanic.name()));
        }
        // A limit that counts whole pours says nothing about single layers.
        let move_limit = self.move_limit().filter(|_| self.level.settings.pour == PourRule::Unit);
        let level = Level {
            settings: Sort { pour: PourRule::Unit, move_limit, ..self.level.settings },
            ..self.level.clone()
        };
        let problem = pddl::problem(&level);
        let puzzle = Box::new(SortPuzzle::new(level));
        Ok(Planning { domain: pddl::DOMAIN, problem, puzzle, read_action: pddl::read_action })
    }

    fn stage(&self, helpers: usize) -> Stage {
        self.level.stage(helpers)
    }

    fn solve(&self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        let level = &self.level;
        fast::solves(level, &self.canonical, helpers, max_nodes).unwrap_or_else(|| {
            match level.terms().filter(|_| level.keeps(&[Property::Pouring])) {
                Some(terms) => ordered::solves(level, &terms, helpers, max_nodes),
                None => level.solves(helpers, self.move_limit(), max_nodes),
            }
        })
    }

    fn solve_after(&self, helpers: usize, played: &[Move], max_nodes: u64) -> Solve {
        fast::solve_after(&self.level, &self.canonical, helpers, played, max_nodes).unwrap_or_else(|| {
            self.level.solve_after(helpers, played, self.moves_left(played.len()), max_nodes)
        })
    }

    fn playouts(&self, sampling: Sampling) -> Playouts {
        let level = &self.level;
        if fast::applies(level) {
            return fast::playouts(&self.canonical, &level.settings, sampling);
        }
        match level.terms().filter(|_| level.keeps(&[Property::Pouring])) {
            Some(terms) => ordered::playouts(level, &terms, sampling),
            None => level.plain_playouts(sampling),
        }
    }

    fn pressure(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
        let most = if fast::applies(&self.level) { u64::MAX } else { MOST_GENERIC_THOROUGHNESS };
        pressure::along(self, helpers, solution, thoroughness.min(most))
    }
}
