//! The block puzzle as a [`Game`].

use serde_json::{Map, Value, json};

use super::level::{Aim, Level, Placement};
use super::mapping::BlockShapes;
use super::piece::Held;
use super::portrait::{self, mark_cell, mark_line};
use super::rules::{Board, Fault, covered};
use super::{cells, deal, edits, fast, fields, likeness, notation, read};
use crate::doc::Node;
use crate::fields::mapping::Shapes;
use crate::fields::{Field, FromFields, Given};
use crate::finding::{Mark, Problem};
use crate::picture::Picture;
use crate::picture::stage::{Cell, Stage};
use crate::rules::deal::{Brief, Draft};
use crate::rules::pressure::Pressure;
use crate::rules::tweak::{Contrast, Tweak};
use crate::rules::{Asset, Game, Move, Random, Refusal, Rules, Shortcut, Solver, assets};
use crate::words::clip;

impl FromFields for Level {
    fn from_fields(given: &mut Given) -> Result<Level, Problem> {
        read::level(given)
    }
}

impl Level {
    fn export_objective(&self) -> Value {
        let mut objective = json!({});
        for goal in &self.goals {
            let value = &mut objective[goal.aim.key()];
            match goal.aim {
                Aim::Collect(item) => value[&self.items[item].0] = goal.wanted.into(),
                Aim::Clear(color) => *value = self.colors[color].0.as_str().into(),
                Aim::Lines | Aim::Score => *value = goal.wanted.into(),
            }
        }
        objective
    }

    /// Those that only some levels have.
    fn export_extras(&self) -> Map<String, Value> {
        let settings = &self.settings;
        let hits =
            self.hits.iter().map(|&((row, column), hits)| json!({"row": row, "col": column, "hits": hits}));
        let catalog = settings.catalog.as_ref().filter(|it| !it.is_empty());
        let extras = [
            ("hits", (!self.hits.is_empty()).then(|| hits.collect())),
            ("catalog", catalog.map(|pieces| pieces.iter().map(Held::written).collect())),
            ("carry", (settings.carry > 0.0).then(|| settings.carry.into())),
            ("fair", settings.is_fair.then(|| true.into())),
        ];
        let of_mechanics = self.mechanics.iter().map(|it| (it.kind.field.name, Some(it.value.clone())));
        extras.into_iter().chain(of_mechanics).filter_map(|(key, value)| Some((key.into(), value?))).collect()
    }
}

impl Game for Level {
    const NAME: &str = "block";
    const SHAPES: &dyn Shapes = &BlockShapes;
    const SHARES_WORDS: bool = true;
    const SOLVER: Solver = Solver { version: fast::VERSION, default_nodes: fast::DEFAULT_NODES };
    const LIMIT_COST: u32 = edits::COST_OF_THE_LIMIT;
    const LESSONS: &[&str] = &deal::LESSONS;
    const EXTRAS: &[&str] = &deal::EXTRAS;
    const BUILDER: &[Asset] = assets!["games/block/editor/": "builder.js", "pieces.js", "form.js"];

    /// It is checked as it is read, so that each problem has its line.
    type Setup = Level;

    fn new(level: Level) -> Result<Level, String> {
        Ok(level)
    }

    fn fields() -> Vec<Field> {
        fields::all()
    }

    fn export(&self) -> Option<Value> {
        let letter = |at| {
            let color = self.colors.iter().find(|&&(_, blocks)| cells::has(blocks, at));
            color.and_then(|(name, _)| name.chars().next()).unwrap_or('.')
        };
        let items = self.items.iter().flat_map(|(item, set)| {
            cells::spots(*set).map(move |(row, column)| json!({"item": item, "row": row, "col": column}))
        });
        let batches: Vec<_> =
            self.batches.iter().map(|batch| Vec::from_iter(batch.iter().map(Held::written))).collect();
        let mut fields = json!({
            "board": self.size.text(letter), "items": items.collect::<Value>(), "objective": self.export_objective(),
            "move_limit": self.settings.move_limit, "batches": batches, "seed": self.seed.to_string(),
        });
        for (key, value) in self.export_extras() {
            fields[key] = value;
        }
        Some(fields)
    }

    fn fingerprint(&self) -> Option<blake3::Hash> {
        let is_one_deal_on_eight = fast::eight::takes(self) && !self.settings.is_random;
        if is_one_deal_on_eight { Some(fast::eight::fingerprint(self)) } else { likeness::fingerprint(self) }
    }

    fn mechanics(&self) -> Vec<&'static str> {
        let goals = self.goals.iter().map(|goal| goal.aim.key());
        let has_cargo = self.settings.carry > 0.0 || self.pieces().any(|held| !held.cargo.is_empty());
        let goals =
            goals.chain((!self.hits.is_empty()).then_some("hits")).chain(has_cargo.then_some("cargo"));
        goals.chain(self.mechanics.iter().map(|mechanic| mechanic.kind.field.name)).collect()
    }

    fn name_move(&self, step: Move) -> String {
        Placement::from(step).to_string()
    }

    fn caption_move(&self, step: Move) -> String {
        Placement::from(step).in_words()
    }

    fn describe_move(&self, step: Move) -> String {
        format!("the {}", self.caption_move(step))
    }

    fn step_schema() -> Value {
        notation::schema()
    }

    fn write_step(&self, step: Move) -> Value {
        notation::write(self, step.into())
    }

    fn read_step(&self, step: Node) -> Result<Move, Refusal> {
        notation::read(self, step).map(Move::from)
    }

    fn usual_step(step: &Value) -> Option<Value> {
        notation::usual(step)
    }

    fn stage(&self, _helpers: usize) -> Stage {
        self.staged()
    }

    fn paint(&self, board: &Board, cells: &mut Vec<Cell>) {
        self.draw_board(board, cells);
    }

    fn portray(given: &Given) -> Option<Picture> {
        portrait::portray(given.level)
    }

    fn status(&self, board: &Board) -> String {
        self.progress(board)
    }
    fn check(&self, board: &Board, step: Move) -> Result<(), Refusal> {
        let placement = Placement::from(step);
        let why = match self.fit(board, placement) {
            Ok(()) => return Ok(()),
            Err(Fault::AlreadyPlayed) => "names a piece that has been played already".into(),
            Err(Fault::OffTheBoard) => "runs off the board".into(),
            Err(Fault::Mechanic((row, column), what)) => {
                format!("covers {what} at row {row}, column {column}")
            }
            Err(Fault::Overlaps((row, column))) => format!("overlaps row {row}, column {column}"),
        };
        Err(Refusal::illegal(format!(": {placement} {why}")))
    }

    fn export_position(&self, board: &Board) -> Value {
        let rows = self.size.text(|at| if board.square(at).is_filled { '#' } else { '.' });
        let batch = board.batch.each_ref().map(|held| held.as_ref().map(Held::written));
        json!({"board": rows, "batch": batch, "score": board.score})
    }

    fn way(&self, step: Move) -> Option<String> {
        let Placement { way, .. } = step.into();
        self.ways().filter(|_| way > 0).map(|ways| (ways.words)(way))
    }

    /// A piece that has been played has no shape any more, so only its corner is marked.
    fn aim(&self, board: &Board, step: Move) -> Vec<Mark> {
        let Placement { slot, row, column, .. } = step.into();
        let mut marks = vec![Mark::Panel(1 + usize::from(slot)), mark_cell((row, column))];
        if let Some(held) = self.piece_of(board, step.into()) {
            marks.splice(1.., covered(held.piece, (row, column)).map(mark_cell));
        }
        marks
    }

    fn clears(&self, board: &Board, step: Move) -> Vec<Mark> {
        let Placement { row, column, .. } = step.into();
        let Some(held) = self.piece_of(board, step.into()) else { return Vec::new() };
        let lines = self.completed_lines(board, covered(held.piece, (row, column)));
        lines.into_iter().map(|line| mark_line(line, self.size)).collect()
    }

    fn remark(&self, _helpers: usize, solution: &[Move], pressure: &mut Pressure) {
        let mut board = self.start();
        for (index, &step) in solution.iter().enumerate() {
            self.play(&mut board, step);
            let Some(goal) = self.goals.iter().find(|goal| self.missing(&board, goal) == 0) else { continue };
            pressure.first_finish = Some(index);
            if !self.is_won(&board) {
                pressure
                    .remarks
                    .push((index, format!("meets the first goal, {}", clip(&self.name_of(goal)))));
            }
            return;
        }
    }

    fn dealt(&self, number: u32) -> Option<Level> {
        self.settings.is_random.then(|| self.with_seed(number.into()))
    }

    fn shortcut(&self) -> Option<Box<dyn Shortcut + '_>> {
        fast::shortcut(self)
    }

    fn tweaks(&self, level: &Value, random: &mut Random) -> Vec<Tweak> {
        edits::tweaks(self, level, random)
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
        edits::with_mechanic(level, mechanic, strength, random)
    }

    fn generate(brief: &mut Brief) -> Option<Draft> {
        Some(deal::deal(brief))
    }
}
