//! Water sort and ball sort.

mod canonical;
mod deal;
mod edits;
mod fast;
mod infer;
mod layout;
mod level;
mod likeness;
mod mapping;
mod mechanics;
mod notation;
mod ordered;
mod pddl;
mod portrait;
mod pressure;
mod puzzle;
mod read;
mod rules;
mod schema;
mod shapes;
mod shown;
mod terms;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod written;

use std::sync::LazyLock;

use schemars::SchemaGenerator;
use serde_json::Value;

use crate::doc::{Document, Node};
use crate::fields::Remarks;
use crate::fields::inference::Inference;
use crate::fields::mapping::{Keys, Mapping};
use crate::fields::schema::Schemas;
use crate::finding::Problem;
use crate::picture::Picture;
use crate::puzzle::{AnyGame, GameId, Puzzle};
use crate::rules::deal::{Brief, Dealer, Draft};
use crate::rules::tweak::Tweak;
use crate::rules::{Asset, Random, assets};
use level::{PourRule, Reveal};
use mechanics::KINDS;
use puzzle::SortPuzzle;

/// The first and the last aren't rules.
static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut fields = vec!["bottles", "capacity", "pour", "reveal", "helpers_allowed", "move_limit"];
    fields.extend(mechanics::rules().map(|(_, rule)| rule.name));
    fields.push("positions");
    fields
});

/// The game, holding the settings that a level has unless it gives its own.
#[derive(Clone, Copy, Debug)]
pub struct Sort {
    capacity: u8,
    pour: PourRule,
    reveal: Reveal,
    helpers_allowed: usize,
    move_limit: Option<u32>,
    /// A level's `capacity` is only the size of its largest bottle, which nobody chose as the size of a helper.
    is_capacity_measured: bool,
    /// For each kind of mechanic, which of its rule's words holds.
    choices: [u8; KINDS.len()],
}

impl Sort {
    pub const DEFAULT: Sort = Sort {
        capacity: 4,
        pour: PourRule::Fit,
        reveal: Reveal::Layer,
        helpers_allowed: 0,
        move_limit: None,
        is_capacity_measured: false,
        choices: [0; KINDS.len()],
    };

    /// The value of a mechanic's rule.
    fn word(&self, name: &str) -> &'static str {
        let rule = mechanics::rules().find(|(_, rule)| rule.name == name);
        rule.map_or("", |(kind, rule)| rule.words[usize::from(self.choices[kind])])
    }
}

impl AnyGame for Sort {
    fn id(&self) -> GameId {
        GameId { name: "sort", solver_version: fast::VERSION, default_nodes: fast::DEFAULT_NODES }
    }

    fn fields(&self) -> &'static [&'static str] {
        &FIELDS
    }

    fn rule_names(&self) -> &'static [&'static str] {
        &FIELDS[1..FIELDS.len() - 1]
    }

    fn with_rules(&self, rules: Node) -> Result<Box<dyn AnyGame>, Problem> {
        Ok(Box::new(read::rules(self, rules)?))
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
        let mut rules = crate::puzzle::unlike_defaults(spelled(self), spelled(&Sort::DEFAULT));
        let chosen = mechanics::rules().filter(|&(kind, _)| self.choices[kind] != 0);
        rules.extend(chosen.map(|(_, rule)| (rule.name, self.word(rule.name).into())));
        rules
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

    fn give_back(&self, own: &Value, native: &Value, sources: &[Option<usize>]) -> Option<Value> {
        shapes::give_back(own, native, sources)
    }

    fn portray(&self, level: Node) -> Option<Picture> {
        portrait::portray(self, level)
    }

    fn builder(&self) -> &'static [Asset] {
        assets!["games/sort/editor/": "builder.js", "bottles.js", "layers.js", "form.js"]
    }

    fn is_part(&self, object: Node) -> bool {
        object.get("layers").is_some()
    }

    fn mapping_keys(&self) -> &[&'static str] {
        mapping::NAMES
    }

    fn set_mapping(&mut self, keys: Keys) -> Result<Box<dyn Mapping>, serde_json::Error> {
        let fields = mapping::Fields::read(keys)?;
        self.is_capacity_measured = fields.capacity_from_slots && fields.capacity.is_none();
        Ok(Box::new(fields))
    }

    fn inference(&self) -> Option<&dyn Inference> {
        Some(self)
    }

    fn tweaks(&self, level: &Value, random: &mut Random) -> Vec<Tweak> {
        edits::tweaks(level, random)
    }

    fn corrections(&self, level: &Value) -> Vec<Tweak> {
        edits::corrections(level)
    }

    fn variation(&self, level: &Value, strength: f64, random: &mut Random) -> Option<Value> {
        Some(edits::variation(level, strength, random))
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
