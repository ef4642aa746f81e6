//! Water sort and ball sort.

mod canonical;
mod deal;
mod fast;
mod infer;
mod layout;
mod level;
mod mapping;
mod mechanics;
mod notation;
mod pddl;
mod player;
mod pressure;
mod read;
mod rules;
mod schema;
mod shapes;
mod shown;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

use schemars::SchemaGenerator;
use serde_json::{Value, json};

use crate::doc::{Document, Node};
use crate::finding::Problem;
use crate::game::Remarks;
use crate::game::deal::{Brief, Dealer, Draft};
use crate::game::engine::Engine;
use crate::game::inference::Inference;
use crate::game::mapping::{Keys, Mapping};
use crate::game::players::Player;
use crate::game::pressure::Pressure;
use crate::game::replay::Refusal;
use crate::game::schema::Schemas;
use crate::game::search::{Solve, bits};
use crate::game::stage::{Frame, Panel, Stage};
use crate::game::{AnyGame, GameId, Move, Planning, Puzzle, Random};
use canonical::Canonical;
use level::{Level, Pour, PourRule, Reveal};
use notation::label;

/// The game, holding the settings that a level has unless it gives its own.
#[derive(Clone, Copy, Debug)]
pub struct Sort {
    capacity: u8,
    pour: PourRule,
    reveal: Reveal,
    helpers_allowed: usize,
    move_limit: Option<u32>,
}

impl Sort {
    pub const DEFAULT: Sort = Sort {
        capacity: 4,
        pour: PourRule::Fit,
        reveal: Reveal::Layer,
        helpers_allowed: 0,
        move_limit: None,
    };
}

impl AnyGame for Sort {
    fn id(&self) -> GameId {
        GameId { name: "sort", solver_version: fast::VERSION, default_nodes: fast::DEFAULT_NODES }
    }

    fn fields(&self) -> &'static [&'static str] {
        &["bottles", "capacity", "pour", "reveal", "helpers_allowed", "move_limit", "positions"]
    }

    fn rule_names(&self) -> &'static [&'static str] {
        &["capacity", "pour", "reveal", "helpers_allowed", "move_limit"]
    }

    fn with_rules(&self, rules: Node) -> Result<Box<dyn AnyGame>, Problem> {
        Ok(Box::new(read::settings(self, rules)?))
    }

    fn rules(&self) -> Vec<(&'static str, String)> {
        let spelled = |it: &Sort| {
            [
                ("capacity", it.capacity.to_string()),
                ("pour", PourRule::NAMED[it.pour as usize].0.into()),
                ("reveal", Reveal::NAMED[it.reveal as usize].0.into()),
                ("helpers_allowed", it.helpers_allowed.to_string()),
                ("move_limit", it.move_limit.unwrap_or(0).to_string()),
            ]
        };
        crate::game::unlike_defaults(spelled(self), spelled(&Sort::DEFAULT))
    }

    fn schemas(&self, generator: &mut SchemaGenerator) -> Schemas {
        schema::schemas(generator)
    }

    fn aliases(&self) -> &'static [&'static str] {
        &shapes::ALIASES
    }

    fn adopt<'a>(&self, level: Node<'a>) -> Result<Option<Document<'a>>, Problem> {
        shapes::adopt(level)
    }

    fn read(&self, level: Node, remarks: &mut Remarks) -> Result<Box<dyn Puzzle>, Problem> {
        let level = layout::check(read::setup(self, level, remarks)?, remarks)?;
        Ok(Box::new(SortPuzzle::new(level)))
    }

    fn is_part(&self, object: Node) -> bool {
        object.get("layers").is_some()
    }

    fn mapping_keys(&self) -> &[&'static str] {
        mapping::NAMES
    }

    fn mapping(&self, keys: Keys) -> Result<Box<dyn Mapping>, serde_json::Error> {
        Ok(Box::new(serde_json::from_value::<mapping::Fields>(keys.into())?))
    }

    fn inference(&self) -> Option<&dyn Inference> {
        Some(self)
    }

    fn dealer(&self) -> Option<&dyn Dealer> {
        Some(self)
    }
}

impl Dealer for Sort {
    fn lessons(&self) -> &'static [&'static str] {
        &deal::LESSONS
    }

    fn deal(&self, brief: Brief, random: &mut Random) -> Draft {
        deal::deal(brief, random)
    }
}

struct SortPuzzle {
    level: Level,
    canonical: Canonical,
    fingerprint: blake3::Hash,
}

impl SortPuzzle {
    fn new(level: Level) -> Self {
        let canonical = Canonical::of(&level);
        let Level { settings, bottles, mechanics, .. } = &level;
        let fingerprint = if fast::applies(&level) {
            canonical.fingerprint(settings)
        } else {
            // The canonical form knows nothing of this level's mechanics, so only its very copy is the same.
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
        json!({
            "capacity": settings.capacity, "pour": PourRule::NAMED[settings.pour as usize].0,
            "reveal": Reveal::NAMED[settings.reveal as usize].0, "move_limit": settings.move_limit,
            "bottles": bottles.iter().map(bottle).collect::<Value>(),
        })
    }

    fn export_move(&self, step: Move) -> Value {
        let Pour { from, to } = step.into();
        json!({"from": from, "to": to})
    }

    fn planning(&self) -> Option<Planning> {
        // A limit that counts whole pours says nothing about single layers.
        let move_limit = self.move_limit().filter(|_| self.level.settings.pour == PourRule::Unit);
        let level = Level {
            settings: Sort { pour: PourRule::Unit, move_limit, ..self.level.settings },
            ..self.level.clone()
        };
        let problem = pddl::problem(&level);
        let puzzle = Box::new(SortPuzzle::new(level));
        Some(Planning { domain: pddl::DOMAIN, problem, puzzle, read_action: pddl::read_action })
    }

    fn stage(&self, helpers: usize) -> Stage {
        let level = &self.level;
        let panel = |(index, bottle): (usize, &level::Bottle)| Panel {
            label: notation::label(index),
            note: match level.bottles.get(index) {
                Some(original) if !original.locked => None,
                _ if bottle.locked => Some("locked"),
                _ => Some("helper"),
            },
            frame: Frame::Vessel,
            columns: 1,
            rows: bottle.capacity.into(),
            position: level.positions.get(index).copied(),
        };
        let panels = level.with_helpers(helpers).iter().enumerate().map(panel).collect();
        Stage { panels, colors: level.colors.clone(), paints: Vec::new(), items: Vec::new() }
    }

    fn solve(&self, helpers: usize, max_nodes: u64) -> Vec<Solve> {
        fast::solves(&self.level, &self.canonical, helpers, max_nodes)
            .unwrap_or_else(|| self.level.solves(helpers, self.move_limit(), max_nodes))
    }

    /// Sort's own player leans on the same properties as the fast solver.
    fn player(&self) -> Box<dyn Player + '_> {
        if fast::applies(&self.level) {
            Box::new(player::SortPlayer::new(self.canonical.bottles(0), &self.level.settings))
        } else {
            self.level.plain_player(self.move_limit())
        }
    }

    fn pressure(&self, helpers: usize, solution: &[Move], thoroughness: u64) -> Pressure {
        pressure::along(self, helpers, solution, thoroughness)
    }
}
