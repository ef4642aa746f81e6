//! Sort as a [`Game`].

use serde_json::{Value, json};

use super::bottle::{Bottle, PourRule};
use super::canonical::Canonical;
use super::fast::{self, Fast};
use super::level::{Bottles, Level, Pour, Settings};
use super::notation::{self, label};
use super::ordered::OrderedSearch;
use super::{deal, edits, fields, introduce, layout, likeness, pddl, portrait, pressure, read, shapes};
use crate::doc::Node;
use crate::fields::mapping::Shapes;
use crate::fields::{Field, FromFields, Given, Type};
use crate::finding::{Mark, Problem};
use crate::picture::Picture;
use crate::picture::stage::{Cell, Countdown, Stage};
use crate::rules::deal::{Brief, Draft};
use crate::rules::pressure::Pressure;
use crate::rules::tweak::{Contrast, Tweak};
use crate::rules::{Asset, Game, Move, Planning, Random, Refusal, Rules, Shortcut, Solver, assets};
use crate::search::bits;
use crate::words::{self, count};

/// A status names this many unsorted bottles, and counts more.
const MOST_NAMED: u32 = 4;

impl FromFields for Level {
    fn from_fields(given: &mut Given) -> Result<Level, Problem> {
        layout::check(read::setup(given)?, given.remarks)
    }
}

impl Game for Level {
    const NAME: &str = "sort";
    const SHAPES: &dyn Shapes = &shapes::SortShapes;
    const SHARES_WORDS: bool = true;
    const HELPER: &str = "helper bottle";
    const SOLVER: Solver = Solver { version: fast::VERSION, default_nodes: fast::DEFAULT_NODES };
    const LESSONS: &[&str] = &deal::LESSONS;
    const MORE_MECHANICS: &[&str] = &[fields::HIDDEN.name, fields::LOCKED.name];
    const BUILDER: &[Asset] =
        assets!["games/sort/editor/": "builder.js", "bottles.js", "layers.js", "form.js"];

    /// It is checked as it is read, so that each problem has its line.
    type Setup = Level;

    fn new(level: Level) -> Result<Level, String> {
        Ok(level)
    }

    fn fields() -> Vec<Field> {
        fields::all()
    }

    fn export(&self) -> Option<Value> {
        let bottle = |it: &Bottle| {
            let hidden: Vec<usize> = bits(it.hidden.into()).collect();
            json!({"layers": it.names(&self.colors), "capacity": it.capacity, "hidden": hidden, "locked": it.locked})
        };
        let Settings { capacity, pour, reveal, move_limit, .. } = self.settings;
        let bottles: Value = self.bottles.iter().map(bottle).collect();
        let mut fields = json!({"capacity": capacity, "pour": pour, "reveal": reveal, "move_limit": move_limit, "bottles": bottles});
        for (field, bottle, mut value) in self.stated_mechanics() {
            field.kind.each_leaf(&mut value, &mut |kind, leaf| {
                if let (Type::Color, Some(color)) = (kind, leaf.as_u64()) {
                    *leaf = self.colors[color as usize].as_str().into();
                }
            });
            match bottle {
                Some(bottle) => fields["bottles"][bottle][field.name] = value,
                None => fields[field.name] = value,
            }
        }
        Some(fields)
    }

    /// A mechanic that nothing is known of may tell any two bottles apart, so only the level's very copy is the same.
    fn fingerprint(&self) -> Option<blake3::Hash> {
        if self.is_plain() {
            return Some(Canonical::of(self).fingerprint(&self.settings));
        }
        self.terms().map(|_| likeness::fingerprint(self))
    }

    fn mechanics(&self) -> Vec<&'static str> {
        let locked = self.bottles.iter().any(|bottle| bottle.locked).then_some("locked");
        let hidden = self.bottles.iter().any(|bottle| bottle.hidden != 0).then_some("hidden");
        locked.into_iter().chain(hidden).chain(self.mechanics.iter().map(|it| it.field.name)).collect()
    }

    fn name_move(&self, step: Move) -> String {
        notation::write(step.into())
    }

    fn describe_move(&self, step: Move) -> String {
        let Pour { from, to } = step.into();
        format!("{} into {}", label(from.into()), label(to.into()))
    }

    fn step_schema() -> Value {
        notation::schema()
    }

    fn read_step(&self, step: Node) -> Result<Move, Refusal> {
        notation::read(step).map(Move::from)
    }

    fn export_move(&self, step: Move) -> Value {
        let Pour { from, to } = step.into();
        json!({"from": from, "to": to})
    }

    fn usual_step(step: &Value) -> Option<Value> {
        notation::usual(step)
    }

    fn stage(&self, helpers: usize) -> Stage {
        self.staged(helpers)
    }

    fn portray(given: &Given) -> Option<Picture> {
        portrait::portray(given)
    }

    fn helpers_allowed(&self) -> Option<usize> {
        Some(self.settings.helpers_allowed)
    }

    fn start_with(&self, helpers: usize) -> Bottles {
        self.with_helpers(helpers)
    }

    fn check(&self, bottles: &Bottles, step: Move) -> Result<(), Refusal> {
        let pour = Pour::from(step);
        self.flow(bottles, pour).map(drop).map_err(|fault| self.refusal(bottles, pour, fault))
    }

    fn status(&self, bottles: &Bottles) -> String {
        let unsorted = self.unsorted(bottles);
        let of_bottles = match unsorted.count_ones() {
            0 => "every bottle is sorted".into(),
            1..=MOST_NAMED => format!("{} still unsorted", words::list(bits(unsorted).map(label), "and")),
            many => format!("{} still unsorted", count(many, "bottle")),
        };
        let of_mechanics =
            self.remembering(bottles).filter_map(|(mechanic, memory)| mechanic.status(self, memory));
        Vec::from_iter([of_bottles].into_iter().chain(of_mechanics)).join(", ")
    }

    /// The set of bottles where they are named, and else their number, inverted so that no set equals it.
    fn status_key(&self, bottles: &Bottles) -> Option<u64> {
        let unsorted = self.unsorted(bottles);
        let key =
            if unsorted.count_ones() <= MOST_NAMED { unsorted } else { !u64::from(unsorted.count_ones()) };
        self.is_plain().then_some(key)
    }

    fn export_position(&self, bottles: &Bottles) -> Value {
        json!({"bottles": bottles.iter().map(|bottle| bottle.names(&self.colors)).collect::<Vec<_>>()})
    }

    fn countdowns(&self, bottles: &Bottles) -> Vec<Countdown> {
        self.remembering(bottles).flat_map(|(mechanic, memory)| mechanic.countdowns(memory)).collect()
    }

    fn paint(&self, bottles: &Bottles, cells: &mut Vec<Cell>) {
        for index in 0..bottles.len() {
            let first = cells.len();
            cells.resize(first + usize::from(bottles[index].capacity), Cell::default());
            self.paint_bottle(bottles, index, &mut cells[first..]);
        }
    }

    /// Only a mechanic can change a third bottle.
    fn repaint(&self, bottles: &Bottles, step: Move, cells: &mut Vec<Cell>) {
        if !self.is_plain() {
            cells.clear();
            return self.paint(bottles, cells);
        }
        let Pour { from, to } = step.into();
        for index in [from, to].map(usize::from) {
            let first: usize = bottles[..index].iter().map(|bottle| usize::from(bottle.capacity)).sum();
            self.paint_bottle(bottles, index, &mut cells[first..][..bottles[index].capacity.into()]);
        }
    }

    fn aim(&self, _: &Bottles, step: Move) -> Vec<Mark> {
        let Pour { from, to } = step.into();
        vec![Mark::Panel(from.into()), Mark::Panel(to.into())]
    }

    fn clears(&self, bottles: &Bottles, step: Move) -> Vec<Mark> {
        if self.is_plain() {
            return Vec::new();
        }
        let mut after = bottles.clone();
        self.play(&mut after, step);
        (0..bottles.len()).filter(|&at| after[at].emptied > bottles[at].emptied).map(Mark::Panel).collect()
    }

    fn remark(&self, helpers: usize, solution: &[Move], pressure: &mut Pressure) {
        pressure::remark(self, helpers, solution, pressure);
    }

    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>> {
        Some(match Fast::of(self) {
            Some(fast) if fast.is_exact() => Box::new(fast),
            easier => Box::new(OrderedSearch { level: self, terms: self.terms()?, easier }),
        })
    }

    fn planning(&self) -> Result<Planning<Level>, String> {
        if let Some(mechanic) = self.mechanics.first() {
            return Err(format!("the mechanic \"{}\"", mechanic.field.name));
        }
        // A limit that counts whole pours says nothing about single layers.
        let move_limit = self.settings.move_limit.filter(|_| self.settings.pour == PourRule::Unit);
        let puzzle = Level {
            settings: Settings { pour: PourRule::Unit, move_limit, ..self.settings },
            ..self.clone()
        };
        let problem = pddl::problem(&puzzle);
        Ok(Planning { domain: pddl::DOMAIN, problem, puzzle, move_limit, read_action: pddl::read_action })
    }

    fn tweaks(&self, level: &Value, random: &mut Random) -> Vec<Tweak> {
        edits::tweaks(level, random)
    }

    fn corrections(level: &Value) -> Vec<Tweak> {
        edits::corrections(level)
    }

    fn variation(level: &Value, strength: f64, random: &mut Random) -> Option<Value> {
        Some(edits::variation(level, strength, random))
    }

    fn with_mechanic(
        level: &Value,
        mechanic: &Field,
        strength: f64,
        random: &mut Random,
    ) -> Option<Contrast> {
        introduce::with_mechanic(level, mechanic, strength, random)
    }

    fn generate(brief: &mut Brief) -> Option<Draft> {
        Some(deal::deal(brief))
    }
}
